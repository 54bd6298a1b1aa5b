//! What the 3D scenes share: ground, light, camera, props and enemies.

use crate::{
    asset_writer::AssetWriter, models, palette::*, procedural_mesh::ProceduralMesh,
    scene_builder::*, starter::enemy_with_health,
};
use fyrox::{
    core::color::Color,
    scene::{
        camera::{CameraBuilder, PerspectiveProjection, Projection},
        light::{
            directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions},
            BaseLightBuilder,
        },
        node::Node,
        rigidbody::RigidBodyType,
        sound::listener::ListenerBuilder,
    },
};
use fyrox_homing::{Kind, Target};
use fyrox_homing_tools::{
    parts::{self, Form},
    Rotation, Space, Vec3,
};

const SPACE: Space = Space::ThreeD;
const TILES: [i32; 2] = [34, 24];
const TILE: f32 = 5.0;

/// The ground, light and trees of a level.
pub struct Climate {
    /// What its files' names end with.
    suffix: &'static str,
    ground: [Paint; 2],
    tree: fn() -> ProceduralMesh,
    sky: [u8; 3],
    ambient: [u8; 3],
    sun: [u8; 3],
    /// In degrees: the sun's bearing, and how far it is from overhead.
    sun_angles: [f32; 2],
}

pub const MEADOW: Climate = Climate {
    suffix: "",
    ground: [GRASS, MOSS],
    tree: models::tree,
    sky: [40, 85, 150],
    ambient: [150, 158, 184],
    sun: [255, 242, 220],
    sun_angles: [-55.0, 38.0],
};
pub const AUTUMN: Climate = Climate {
    suffix: "_autumn",
    ground: [HEATH, BRACKEN],
    tree: models::autumn_tree,
    sky: [120, 110, 100],
    ambient: [156, 152, 164],
    sun: [255, 228, 190],
    sun_angles: [60.0, 46.0],
};
pub const TUNDRA: Climate = Climate {
    suffix: "_tundra",
    ground: [FROST, RIME],
    tree: models::snowy_tree,
    sky: [110, 130, 160],
    ambient: [165, 174, 196],
    sun: [190, 200, 215],
    sun_angles: [-20.0, 44.0],
};
pub const DESERT: Climate = Climate {
    suffix: "_desert",
    ground: [DUNE, CLAY],
    tree: models::cactus,
    sky: [170, 80, 50],
    ambient: [144, 146, 176],
    sun: [255, 228, 186],
    sun_angles: [-80.0, 58.0],
};
pub const NIGHT: Climate = Climate {
    suffix: "_night",
    ground: [STEEL, SLATE],
    tree: models::tree,
    sky: [3, 5, 16],
    ambient: [118, 126, 158],
    sun: [110, 130, 180],
    sun_angles: [40.0, 50.0],
};

pub fn make_props(assets: &mut AssetWriter) {
    let mut rock = SceneBuilder::rigid_body(
        "Rock",
        SPACE,
        RigidBodyType::Static,
        [0.0, 1.2, 0.0],
        Form::Ball(1.8),
    );
    rock.add(assets.mesh_node(at("Model", ORIGIN), "rock", models::rock()));
    assets.save_scene("prefabs/rock", rock);

    let tank = assets.mesh_node(at("Model", [0.0, 0.9, 0.0]), "tank", models::tank(RED));
    assets.save_scene("prefabs/tank", enemy_with_health(assets, SPACE, "Tank", tank, 1.1));
    let brute = scaled(
        assets.mesh_node(at("Model", [0.0, 1.3, 0.0]), "brute", models::tank(WINE)),
        [1.45; 3],
    );
    assets.save_scene("prefabs/brute", enemy_with_health(assets, SPACE, "Brute", brute, 1.5));

    for (name, has_flares) in [("prefabs/jet", false), ("prefabs/jet_with_flares", true)] {
        let model = assets.mesh_node(at("Model", ORIGIN), "jet", models::jet());
        let mut jet = enemy_with_health(assets, SPACE, "Jet", model, 1.1);
        *jet.script::<Target>(jet.root).kind = Kind::Air;
        if has_flares {
            jet.place(
                jet.root,
                &assets.prefab("flare_dispenser_3d"),
                "Flares",
                [0.0, -0.4, -0.6],
                0.0,
            );
        }
        assets.save_scene(name, jet);
    }
}

fn pitched(degrees: f32) -> Rotation {
    Rotation::from_scaled_axis(Vec3::x() * degrees.to_radians())
}

/// `slant` is how many degrees it is from overhead.
pub fn sun(bearing: f32, slant: f32, color: Color) -> Node {
    let sun = parts::posed("Sun", Vec3::y() * 30.0, yawed(bearing) * pitched(-slant));
    let sun = BaseLightBuilder::new(sun).with_color(color).with_scatter_enabled(false);
    let mut shadows = CsmOptions::default();
    shadows.split_options = FrustumSplitOptions::Absolute { far_planes: [45.0, 70.0, 130.0] };
    shadows.set_shadow_bias(0.001);
    DirectionalLightBuilder::new(sun.with_intensity(2.2)).with_csm_options(shadows).build_node()
}

/// A lit field ringed by trees, with a camera at `eye` looking down by `pitch` degrees. The
/// camera shows +X on the left.
pub fn field(
    assets: &mut AssetWriter,
    climate: &Climate,
    eye: [f32; 3],
    pitch: f32,
) -> SceneBuilder {
    let Climate { suffix, sun_angles: [bearing, slant], .. } = *climate;
    let [sky, ambient, sunlight] =
        [climate.sky, climate.ambient, climate.sun].map(|[r, g, b]| Color::opaque(r, g, b));
    let mut tree = SceneBuilder::rooted_at(pivot("Tree", ORIGIN));
    tree.add(assets.mesh_node(at("Model", ORIGIN), &format!("tree{suffix}"), (climate.tree)()));
    let tree = assets.save_scene(&format!("prefabs/tree{suffix}"), tree);

    let mut builder = SceneBuilder::level();
    builder.set_lighting(sky, ambient);
    let projection = PerspectiveProjection { fov: 40f32.to_radians(), z_near: 1.0, z_far: 220.0 };
    let camera = CameraBuilder::new(parts::posed("Camera", eye.into(), pitched(pitch)));
    let camera =
        builder.add(camera.with_projection(Projection::Perspective(projection)).build_node());
    builder.add_to(camera, ListenerBuilder::new(at("Listener", [0.0, 0.0, 25.0])).build_node());

    builder.add(sun(bearing, slant, sunlight));

    let ground =
        builder.add(parts::body(at("Ground", [0.0, 0.0, 25.0]), SPACE, RigidBodyType::Static));
    let size = Vec3::new(TILES[0] as f32 * TILE, 2.0, TILES[1] as f32 * TILE);
    builder.add_to(
        ground,
        parts::collider(at("Collider", [0.0, -1.0, 0.0]), SPACE, Form::Box(size), false),
    );
    // The ground is drawn just above the editor's grid, which would otherwise flicker through.
    let model = at("Model", [0.0, 0.03, 0.0]).with_cast_shadows(false);
    builder.add_to(
        ground,
        assets.mesh_node(
            model,
            &format!("ground{suffix}"),
            models::ground(TILES, TILE, climate.ground),
        ),
    );

    let (trees, mut rng) = (builder.add(pivot("Woods", ORIGIN)), oorandom::Rand32::new(3));
    let spots = std::iter::repeat_with(|| {
        [130.0 * rng.rand_float() - 65.0, 0.0, 70.0 * rng.rand_float() - 10.0]
    });
    let spots = spots
        .filter(|[x, _, z]| (*z > 25.0 || *z < 10.0 && x.abs() > 38.0) && x.abs() < 42.0 + 0.5 * z);
    for (number, spot) in (1..=60).zip(spots) {
        let tree = builder.place(trees, &tree, &format!("Tree {number}"), spot, 37.0 * spot[0]);
        builder.scene.graph[tree]
            .local_transform_mut()
            .set_scale(Vec3::repeat(0.9 + 0.13 * (number % 5) as f32));
    }
    builder
}

pub fn wall(
    assets: &mut AssetWriter,
    builder: &mut SceneBuilder,
    name: &str,
    [x, z]: [f32; 2],
    size: [f32; 3],
) {
    let body = builder.add(parts::body(at(name, [x, 0.0, z]), SPACE, RigidBodyType::Static));
    let collider = at("Collider", [0.0, 0.5 * size[1], 0.0]);
    builder.add_to(body, parts::collider(collider, SPACE, Form::Box(size.into()), false));
    builder
        .add_to(body, scaled(assets.mesh_node(at("Model", ORIGIN), "wall", models::wall()), size));
}

/// Lays a road of straight pieces that run along X or Z, and returns its route.
pub fn road(
    assets: &mut AssetWriter,
    builder: &mut SceneBuilder,
    points: &[[f32; 2]],
) -> NodeHandle {
    let paving = builder.add(pivot("Paving", ORIGIN));
    for (number, leg) in (1..).zip(points.windows(2)) {
        let ([ax, az], [bx, bz]) = (leg[0], leg[1]);
        let base = at(&format!("Piece {number}"), [0.5 * (ax + bx), 0.0, 0.5 * (az + bz)]);
        let piece = assets.mesh_node(base.with_cast_shadows(false), "paving", models::slab(SAND));
        builder.add_to(paving, scaled(piece, [(ax - bx).abs() + 3.6, 0.09, (az - bz).abs() + 3.6]));
    }
    builder.route("Road", &points.iter().map(|[x, z]| [*x, 0.0, *z]).collect::<Vec<_>>())
}

/// The points of an oval about `middle`.
pub fn oval([x, y, z]: [f32; 3], [width, depth]: [f32; 2]) -> Vec<[f32; 3]> {
    let turns = (0..12).map(|it| (it as f32 * 30f32.to_radians()).sin_cos());
    turns.map(|(sin, cos)| [x + width * cos, y, z + depth * sin]).collect()
}
