//! Spawners for the games, and the starters that a level is built from.

use crate::{
    asset_writer::AssetWriter, canvas::Canvas, landscape::sun, models, palette::*, scene_builder::*,
};
use fyrox::scene::{
    camera::{CameraBuilder, OrthographicProjection, Projection},
    collider::{ColliderBuilder, ColliderShape, GeometrySource},
    rigidbody::RigidBodyType,
    sound::listener::ListenerBuilder,
};
use fyrox_homing::{RouteEnd, Spawner, Waves};
use fyrox_homing_tools::{
    parts::{self, Form},
    Rotation, Space, Vec3,
};

/// What a Spawner script is made from. With no count, it never stops.
#[derive(Clone, Copy, Default)]
pub struct Group<'a> {
    pub prefab: &'a str,
    pub route: NodeHandle,
    pub speed: f32,
    pub gap: f32,
    pub delay: f32,
    pub count: Option<u32>,
    pub health: Option<f32>,
    pub scatter: Vec3,
    /// This many go round the route for ever, and each that dies is replaced.
    pub circling: Option<u32>,
    pub keeps_facing: bool,
}

impl<'a> Group<'a> {
    pub fn new(prefab: &'a str, route: NodeHandle, speed: f32, gap: f32) -> Self {
        Self { prefab, route, speed, gap, ..Self::default() }
    }

    pub fn spawner(self, assets: &AssetWriter) -> Spawner {
        tuned(|it: &mut Spawner| {
            (*it.enemy, *it.route, *it.speed) =
                (assets.prefab(self.prefab), self.route, Some(self.speed));
            (*it.count, *it.gap, *it.delay, *it.health) =
                (self.count, self.gap, self.delay, self.health);
            (*it.scatter, *it.max_alive, *it.face_ahead) =
                (self.scatter, self.circling, !self.keeps_facing);
            *it.at_end = if self.circling.is_some() { RouteEnd::Loop } else { RouteEnd::Remove };
        })
    }
}

fn route_points(space: Space) -> [[f32; 3]; 4] {
    [[24.0, 10.0], [4.0, 10.0], [4.0, -6.0], [-24.0, -6.0]].map(|[x, z]| match space {
        Space::ThreeD => [x, 0.0, z],
        Space::TwoD => [0.35 * x, 0.35 * z, 0.0],
    })
}

fn waves(assets: &mut AssetWriter, space: Space) {
    let mut builder = SceneBuilder::rooted_at(pivot("Waves", ORIGIN))
        .with(tuned(|it: &mut Waves| *it.pause = 3.0));
    let route = builder.route("Route", &route_points(space));
    let [plain, armoured] = ["enemy", "enemy_armoured"].map(|name| in_space(name, space));
    let group = |prefab, count, speed: f32, gap, delay| Group {
        count: Some(count),
        delay,
        ..Group::new(prefab, route, speed * length_scale(space), gap)
    };
    let waves = [
        vec![group(&plain, 6, 5.0, 2.0, 1.0)],
        vec![group(&plain, 16, 9.0, 0.6, 0.0)],
        vec![group(&armoured, 4, 5.0, 3.0, 0.0), group(&plain, 10, 7.0, 1.0, 4.0)],
    ];
    for (number, groups) in (1..).zip(waves) {
        let wave = builder.add(pivot(&format!("Wave {number}"), ORIGIN));
        for group in groups {
            builder.scene.graph[wave].add_script(group.spawner(assets));
        }
    }
    assets.save_scene(&in_space("waves", space), builder);
}

/// A static body whose collider is its own model, and so follows the body's scale.
fn solid_3d(assets: &mut AssetWriter, name: &str, model: crate::procedural_mesh::ProceduralMesh) {
    let mut builder = SceneBuilder::rooted_at(parts::body(
        at(name, ORIGIN),
        Space::ThreeD,
        RigidBodyType::Static,
    ));
    let file = format!("{}_3d", name.to_lowercase());
    let model = builder.add(assets.mesh_node(at("Model", ORIGIN), &file, model));
    let shape = ColliderShape::trimesh(vec![GeometrySource(model)]);
    builder.add(ColliderBuilder::new(at("Collider", ORIGIN)).with_shape(shape).build_node());
    assets.save_scene(&file, builder);
}

fn solid_2d(assets: &mut AssetWriter, name: &str, middle: [f32; 3], [width, height]: [f32; 2]) {
    let form = Form::Box(Vec3::new(width, height, 0.0));
    let mut builder =
        SceneBuilder::rigid_body(name, Space::TwoD, RigidBodyType::Static, middle, form);
    let square =
        Canvas::default().polygon(&[[-2.0, -2.0], [2.0, -2.0], [2.0, 2.0], [-2.0, 2.0]], STEEL);
    let sprite = assets.sprite_node(
        at("Sprite", [middle[0], middle[1], layer::GROUND]),
        "block_2d",
        square,
        1.0,
    );
    builder.add(scaled(sprite, [width, height, 1.0]));
    assets.save_scene(&format!("{}_2d", name.to_lowercase()), builder);
}

fn camera(assets: &mut AssetWriter, space: Space) {
    let mut builder = SceneBuilder::rooted_at(pivot("Camera", ORIGIN));
    let camera = match space {
        Space::ThreeD => {
            builder.add(sun(-55.0, 38.0, WHITE.color()));
            CameraBuilder::new(parts::posed(
                "View",
                Vec3::new(0.0, 22.0, -24.0),
                Rotation::from_scaled_axis(Vec3::x() * 0.75),
            ))
        }
        Space::TwoD => {
            let lens = OrthographicProjection { z_near: 0.0, z_far: 20.0, vertical_size: 7.0 };
            CameraBuilder::new(at("View", [0.0, 0.0, -5.0]))
                .with_projection(Projection::Orthographic(lens))
        }
    };
    let camera = builder.add(camera.build_node());
    builder.add_to(camera, ListenerBuilder::new(at("Listener", ORIGIN)).build_node());
    assets.save_scene(&in_space("camera", space), builder);
}

pub fn make(assets: &mut AssetWriter, space: Space) {
    waves(assets, space);
    camera(assets, space);
    let mut route =
        SceneBuilder::rooted_at(pivot("Route", ORIGIN)).with(fyrox_homing::Route::default());
    for (number, point) in (1..).zip(route_points(space)) {
        route.add(pivot(&format!("Point {number}"), point));
    }
    assets.save_scene(&in_space("route", space), route);
    match space {
        Space::ThreeD => {
            solid_3d(assets, "Floor", models::ground([14, 10], 5.0, [GRASS, MOSS]));
            solid_3d(assets, "Wall", models::clay().block([0.0, 2.0, 0.0], [8.0, 4.0, 1.0], STONE));
        }
        Space::TwoD => {
            solid_2d(assets, "Floor", [0.0, -5.0, 0.0], [26.0, 1.0]);
            solid_2d(assets, "Wall", ORIGIN, [0.5, 3.0]);
        }
    }
}
