//! Writes each asset once, with its .meta file, and hands out references to it.

use crate::{
    canvas::Canvas,
    draft::Draft,
    palette,
    sculpt::Sculpt,
    sounds::{Recipe, SAMPLE_RATE},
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

pub struct Studio {
    root: PathBuf,
    /// The folder under `data/` that new assets go into.
    pub shelf: &'static str,
    made: HashMap<String, Box<dyn Any>>,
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

impl Studio {
    pub fn new(root: PathBuf) -> Self {
        Self { root, shelf: "homing", made: HashMap::new() }
    }

    /// `write` makes the file, and returns its data if later steps read it.
    fn asset<T: TypedResourceData>(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut Self, &Path) -> Option<T>,
    ) -> Resource<T> {
        if let Some(made) = self.made.get(name).and_then(|it| it.downcast_ref::<Resource<T>>()) {
            return made.clone();
        }
        let path = self.root.join(self.shelf).join(name);
        let id = Uuid::from_u64_pair(hash64(&("fyrox-homing", name)), hash64(name));
        fs::create_dir_all(path.parent().unwrap_or(&self.root)).expect("the folder can be made");
        let meta = format!("(\n    resource_id: \"{id}\",\n)");
        fs::write(format!("{}.meta", path.display()), meta).expect("the folder can be written");
        let resource = match write(self, &path) {
            Some(data) => Resource::new_ok(id, ResourceKind::External, data),
            None => Resource::new_pending(id, ResourceKind::External),
        };
        self.made.insert(name.to_owned(), Box::new(resource.clone()));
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
        self.asset("art/palette.material", |studio, path| {
            let mut material = Material::standard();
            material
                .bind("diffuseTexture", studio.texture("palette", palette::SIZE, palette::colors));
            material.bind(
                "emissionTexture",
                studio.texture("palette_glow", palette::SIZE, palette::glow),
            );
            saved(material, path)
        })
    }

    pub fn surface(&mut self, name: &str, sculpt: Sculpt) -> SurfaceResource {
        self.asset(&format!("art/{name}.surface"), |_, path| saved(sculpt.finish(), path))
    }

    pub fn sprite(&mut self, name: &str, canvas: Canvas) -> MaterialResource {
        self.asset(&format!("art/{name}.material"), |studio, path| {
            let texture = studio.texture(name, [SPRITE_PIXELS; 2], || canvas.pixels(SPRITE_PIXELS));
            let mut material = Material::standard_2d();
            material.bind("diffuseTexture", texture);
            saved(material, path)
        })
    }

    pub fn sound(&mut self, recipe: &Recipe) -> SoundBufferResource {
        self.asset(&format!("art/{}.wav", recipe.name), |_, path| {
            let sample_format = hound::SampleFormat::Int;
            let spec = hound::WavSpec {
                channels: 1,
                sample_rate: SAMPLE_RATE,
                bits_per_sample: 16,
                sample_format,
            };
            let mut writer =
                hound::WavWriter::create(path, spec).expect("the folder can be written");
            recipe
                .samples()
                .into_iter()
                .try_for_each(|it| writer.write_sample(it))
                .expect("there is room");
            None
        })
    }

    /// Writes a prefab or a scene.
    pub fn publish(&mut self, name: &str, mut draft: Draft) -> Option<ModelResource> {
        Some(self.asset(&format!("{name}.rgs"), |_, path| {
            // Listed last, it does not bury the turrets in the World Viewer.
            if let Some((woods, _)) = draft.scene.graph.find_by_name_from_root("Woods") {
                draft.scene.graph.link_nodes(woods, draft.root);
            }
            draft.scene.graph.update_hierarchical_data();
            let mut visitor = Visitor::new();
            draft.scene.save("Scene", &mut visitor).expect("every node can be saved");
            visitor.save_ascii_to_file(path).expect("the folder can be written");
            Some(Model::new(NodeMapping::UseHandles, draft.scene))
        }))
    }

    /// A prefab that has been published.
    pub fn prefab(&self, name: &str) -> Option<ModelResource> {
        self.made[&format!("{name}.rgs")].downcast_ref().cloned()
    }
}
