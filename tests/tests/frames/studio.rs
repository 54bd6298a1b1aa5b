//! A world with a window, the props to put in it, and the pictures that it takes.

use fyrox::{
    asset::Resource,
    core::color::Color,
    engine::GraphicsContext,
    event_loop::ActiveEventLoop,
    graphics::framebuffer::ReadTarget,
    material::{Material, MaterialResource},
    renderer::{QualitySettings, Renderer},
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, Exposure},
        mesh::{
            surface::{SurfaceBuilder, SurfaceData},
            MeshBuilder, RenderPath,
        },
        Scene,
    },
    window::WindowAttributes,
};
use tests::*;

pub const WIDTH: usize = 480;
pub const HEIGHT: usize = 270;
/// A change of less than this in each channel is not seen.
const VISIBLE: u8 = 12;

/// Rows of pixels, from the bottom up.
#[derive(Clone)]
pub struct Picture(pub Vec<[u8; 3]>);

fn gap(a: [u8; 3], b: [u8; 3]) -> u8 {
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap_or(0)
}

impl Picture {
    /// The share of the pixels that look different.
    pub fn change(&self, other: &Self) -> f32 {
        let changed = self.0.iter().zip(&other.0).filter(|(a, b)| gap(**a, **b) >= VISIBLE);
        changed.count() as f32 / self.0.len() as f32
    }

    pub fn share(&self, test: impl Fn([u8; 3]) -> bool) -> f32 {
        self.0.iter().filter(|pixel| test(**pixel)).count() as f32 / self.0.len() as f32
    }

    /// The largest change from a pixel to its neighbour.
    pub fn hardest_edge(&self) -> u8 {
        let across =
            self.0.chunks(WIDTH).flat_map(|row| row.windows(2)).map(|it| gap(it[0], it[1]));
        let up = self.0.iter().zip(&self.0[WIDTH..]).map(|(a, b)| gap(*a, *b));
        across.chain(up).max().unwrap_or(0)
    }

    pub fn middle(&self) -> [u8; 3] {
        self.0[HEIGHT / 2 * WIDTH + WIDTH / 2]
    }
}

pub struct Studio {
    pub world: World,
    case: &'static str,
    pictures: usize,
}

pub fn paint(color: Color) -> MaterialResource {
    let mut material = Material::standard();
    material.set_property("diffuseColor", color);
    Resource::new_embedded(material)
}

pub fn block(base: BaseBuilder, size: Vec3, material: MaterialResource, path: RenderPath) -> Node {
    let data = SurfaceData::make_cube(fyrox::core::algebra::Matrix4::new_nonuniform_scaling(&size));
    let surface = SurfaceBuilder::new(Resource::new_embedded(data)).with_material(material);
    MeshBuilder::new(base).with_surfaces(vec![surface.build()]).with_render_path(path).build_node()
}

impl Studio {
    pub fn open(event_loop: &ActiveEventLoop) -> Self {
        let mut world = World::new(Space::ThreeD, Way::Body).with_assets();
        let engine = &mut world.headless.engine;
        if let GraphicsContext::Uninitialized(params) = &mut engine.graphics_context {
            let size = fyrox::dpi::PhysicalSize::new(WIDTH as u32, HEIGHT as u32);
            params.window_attributes = WindowAttributes::default().with_inner_size(size);
            params.vsync = false;
        }
        engine.initialize_graphics_context(event_loop).expect("a window opens");
        let renderer = &mut engine.graphics_context.as_initialized_mut().renderer;
        renderer.set_quality_settings(&QualitySettings::low()).expect("the settings are valid");
        Self { world, case: "", pictures: 0 }
    }

    pub fn start_case(&mut self, name: &'static str) {
        (self.case, self.pictures) = (name, 0);
    }

    /// Starts an empty scene, with an even light and a plain dark backdrop.
    pub fn clear(&mut self, space: Space, way: Way) -> &mut World {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        let options = &mut *scene.rendering_options;
        options.clear_color = Some(Color::opaque(20, 20, 20));
        options.ambient_lighting_color = Color::WHITE;
        options.environment_lighting_source = fyrox::scene::EnvironmentLightingSource::AmbientColor;
        self.world.switch_to(scene);
        (self.world.space, self.world.way) = (space, way);
        &mut self.world
    }

    /// A camera that looks from one point to another, and fills the picture.
    pub fn camera(&mut self, from: Vec3, to: Vec3) -> Handle<Node> {
        let up = if (to - from).xz().norm() < 1e-3 { Vec3::z() } else { Vec3::y() };
        let base = parts::posed("Camera", from, Rotation::face_towards(&(to - from), &up));
        let camera = CameraBuilder::new(base).with_exposure(Exposure::Manual(1.0));
        self.world.add(Handle::NONE, camera.build_node())
    }

    /// A camera that draws to a texture, as a minimap's does.
    pub fn minimap(&mut self, from: Vec3, to: Vec3) -> Handle<Node> {
        let camera = self.camera(from, to);
        let texture = TextureResource::new_render_target(WIDTH as u32, HEIGHT as u32);
        self.world.graph_mut()[camera].as_camera_mut().set_render_target(Some(texture));
        camera
    }

    pub fn renderer(&self) -> &Renderer {
        &self.world.headless.engine.graphics_context.as_initialized_ref().renderer
    }

    pub fn draw(&mut self) {
        self.world.prepare_frame();
        self.world.headless.engine.render().expect("the frame is drawn");
    }

    pub fn picture(&mut self) -> Picture {
        self.picture_from(Handle::NONE)
    }

    /// What a minimap sees, or for any other node what the window shows.
    pub fn picture_from(&mut self, camera: Handle<Node>) -> Picture {
        self.draw();
        let scene = &self.renderer().scene_data_map[&self.world.scene];
        let frame =
            &scene.camera_data.get(&camera).unwrap_or(&scene.scene_data).ldr_scene_framebuffer;
        let bytes = frame.read_pixels(ReadTarget::Color(0)).expect("the frame can be read");
        let picture =
            Picture(bytes.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect());
        assert_eq!(picture.0.len(), WIDTH * HEIGHT);

        if let Some(folder) = std::env::var_os("FRAMES") {
            let mut file = format!("P6 {WIDTH} {HEIGHT} 255\n").into_bytes();
            file.extend(picture.0.chunks(WIDTH).rev().flatten().flatten());
            let name = format!("{}_{:02}.ppm", self.case, self.pictures);
            std::fs::write(std::path::Path::new(&folder).join(name), file)
                .expect("FRAMES is a folder");
        }
        self.pictures += 1;
        picture
    }

    /// Runs for a time, and then takes a picture.
    pub fn after(&mut self, seconds: f32) -> Picture {
        self.world.run(seconds);
        self.picture()
    }
}
