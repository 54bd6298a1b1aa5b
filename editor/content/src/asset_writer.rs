//! Writes each asset once, with its .meta file, and hands out references to it.

use crate::{
    canvas::Canvas,
    palette,
    procedural_mesh::ProceduralMesh,
    scene_builder::SceneBuilder,
    sounds::{SoundSpec, SAMPLE_RATE},
};
use fyrox::{
    asset::{untyped::ResourceKind, Resource, ResourceData, TypedResourceData},
    core::{color::Color, uuid::Uuid, visitor::Visitor},
    fxhash::hash64,
    graph::{NodeMapping, SceneGraph},
    material::{Material, MaterialResource},
    resource::{
        model::{Model, ModelResource},
        texture::TextureResource,
    },
    scene::{mesh::surface::SurfaceResource, sound::SoundBufferResource},
};
use std::{
    any::Any,
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

const SPRITE_PIXELS: usize = 128;

pub struct AssetWriter {
    root: PathBuf,
    /// The folder under `data/` that new assets go into.
    pub subfolder: &'static str,
    written: HashMap<String, Box<dyn Any>>,
}

fn write_png(path: &Path, [width, height]: [usize; 2], pixels: &[Color]) {
    let file = fs::File::create(path).expect("the folder can be written");
    let mut encoder = png::Encoder::new(file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let bytes: Vec<_> = pixels.iter().flat_map(|it| [it.r, it.g, it.b, it.a]).collect();
    encoder.write_header().and_then(|mut it| it.write_image_data(&bytes)).expect("the size fits");
}

fn saved<T: ResourceData>(mut data: T, path: &Path) -> Option<T> {
    data.save(path).expect("the folder can be written");
    Some(data)
}

impl AssetWriter {
    pub fn new(root: PathBuf) -> Self {
        Self { root, subfolder: "homing", written: HashMap::new() }
    }

    /// `write` makes the file, and returns its data if later steps read it.
    fn asset<T: TypedResourceData>(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut Self, &Path) -> Option<T>,
    ) -> Resource<T> {
        if let Some(written) =
            self.written.get(name).and_then(|it| it.downcast_ref::<Resource<T>>())
        {
            return written.clone();
        }
        let path = self.root.join(self.subfolder).join(name);
        let id = Uuid::from_u64_pair(hash64(&("fyrox-homing", name)), hash64(name));
        fs::create_dir_all(path.parent().unwrap_or(&self.root)).expect("the folder can be made");
        let meta = format!("(\n    resource_id: \"{id}\",\n)");
        fs::write(format!("{}.meta", path.display()), meta).expect("the folder can be written");
        let resource = match write(self, &path) {
            Some(data) => Resource::new_ok(id, ResourceKind::External, data),
            None => Resource::new_pending(id, ResourceKind::External),
        };
        self.written.insert(name.to_owned(), Box::new(resource.clone()));
        resource
    }

    fn texture(
        &mut self,
        name: &str,
        size: [usize; 2],
        pixels: impl FnOnce() -> Vec<Color>,
    ) -> TextureResource {
        self.asset(&format!("art/{name}.png"), |_, path| {
            write_png(path, size, &pixels());
            None
        })
    }

    /// The one material of every model.
    pub fn palette(&mut self) -> MaterialResource {
        self.asset("art/palette.material", |assets, path| {
            let mut material = Material::standard();
            material
                .bind("diffuseTexture", assets.texture("palette", palette::SIZE, palette::colors));
            material.bind(
                "emissionTexture",
                assets.texture("palette_glow", palette::SIZE, palette::glow),
            );
            saved(material, path)
        })
    }

    pub fn surface(&mut self, name: &str, mesh: ProceduralMesh) -> SurfaceResource {
        self.asset(&format!("art/{name}.surface"), |_, path| saved(mesh.finish(), path))
    }

    pub fn sprite(&mut self, name: &str, canvas: Canvas) -> MaterialResource {
        self.asset(&format!("art/{name}.material"), |assets, path| {
            let texture = assets.texture(name, [SPRITE_PIXELS; 2], || canvas.pixels(SPRITE_PIXELS));
            let mut material = Material::standard_2d();
            material.bind("diffuseTexture", texture);
            saved(material, path)
        })
    }

    pub fn sound(&mut self, spec: &SoundSpec) -> SoundBufferResource {
        self.asset(&format!("art/{}.wav", spec.name), |_, path| {
            let sample_format = hound::SampleFormat::Int;
            let wav_spec = hound::WavSpec {
                channels: 1,
                sample_rate: SAMPLE_RATE,
                bits_per_sample: 16,
                sample_format,
            };
            let mut writer =
                hound::WavWriter::create(path, wav_spec).expect("the folder can be written");
            spec.samples()
                .into_iter()
                .try_for_each(|it| writer.write_sample(it))
                .expect("there is room");
            None
        })
    }

    /// Writes a prefab or a scene.
    pub fn save_scene(&mut self, name: &str, mut builder: SceneBuilder) -> Option<ModelResource> {
        Some(self.asset(&format!("{name}.rgs"), |_, path| {
            // The trees go last, so that they do not bury the turrets in the World Viewer.
            if let Some((trees, _)) = builder.scene.graph.find_by_name_from_root("Woods") {
                builder.scene.graph.link_nodes(trees, builder.root);
            }
            // The engine gives each prefab that it loads its own copy of the sky, which is 4.7 MB.
            if !builder.scene.graph.linear_iter().any(|it| it.is_camera()) {
                builder.set_lighting(Color::opaque(90, 110, 135), Color::WHITE);
            }
            builder.scene.graph.update_hierarchical_data();
            let mut visitor = Visitor::new();
            builder.scene.save("Scene", &mut visitor).expect("every node can be saved");
            visitor.save_ascii_to_file(path).expect("the folder can be written");
            Some(Model::new(NodeMapping::UseHandles, builder.scene))
        }))
    }

    /// A prefab that `save_scene` has written.
    pub fn prefab(&self, name: &str) -> Option<ModelResource> {
        self.written[&format!("{name}.rgs")].downcast_ref().cloned()
    }
}
