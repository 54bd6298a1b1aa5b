//! The starter prefabs: effects, the enemy and its flares, and then the weapons.

use crate::{
    arsenal, asset_writer::AssetWriter, effects, models, palette::*, rockets, scene_builder::*,
    sprites, turrets,
};
use fyrox::scene::{node::Node, rigidbody::RigidBodyType};
use fyrox_homing::{Decoy, Dispenser, Health, Patrol, RouteEnd, Target, Trail};
use fyrox_homing_tools::{parts::Form, Space};

pub fn make(assets: &mut AssetWriter, space: Space) {
    effects::make(assets, space);
    enemy(assets, space);
    flares(assets, space);
    rockets::make(assets, space);
    turrets::make(assets, space);
    arsenal::make(assets, space);
}

/// A target with health, around a model.
pub fn enemy_with_health(
    assets: &AssetWriter,
    space: Space,
    name: &str,
    visual: Node,
    radius: f32,
) -> SceneBuilder {
    let (middle, kind) =
        (**visual.local_transform().position(), RigidBodyType::KinematicPositionBased);
    let mut builder =
        SceneBuilder::rigid_body(name, space, kind, middle.into(), Form::Ball(radius));
    builder.add(visual);
    let explosion = assets.prefab(&in_space("enemy_explosion", space));
    builder.with(Target::default()).with(tuned(|it: &mut Health| *it.death_effect = explosion))
}

fn enemy(assets: &mut AssetWriter, space: Space) {
    let (visual, radius) = match space {
        Space::ThreeD => {
            (assets.mesh_node(at("Model", [0.0, 1.4, 0.0]), "drone", models::drone()), 1.0)
        }
        Space::TwoD => (
            assets.sprite_node(
                at("Sprite", [0.0, 0.0, layer::BODY]),
                "drone_2d",
                sprites::drone(),
                1.3,
            ),
            0.55,
        ),
    };
    let enemy = enemy_with_health(assets, space, "Enemy", visual.clone(), radius);
    assets.save_scene(&in_space("enemy", space), enemy);

    let mut builder = SceneBuilder::rooted_at(pivot("Patrol", ORIGIN));
    let points = [[-9.0, -4.0], [9.0, -4.0], [9.0, 4.0], [-9.0, 4.0]].map(|[x, z]| match space {
        Space::ThreeD => [x, 0.0, z],
        Space::TwoD => [0.35 * x, 0.35 * z, 0.0],
    });
    let route = builder.route("Route", &points);
    let walker = enemy_with_health(assets, space, "Enemy", visual, radius);
    let (enemy, _) = walker.scene.graph.copy_node(
        walker.root,
        &mut builder.scene.graph,
        false,
        &mut |_, _| true,
        &mut |_, _| {},
        &mut |_, _, _| {},
    );
    builder.scene.graph[enemy].set_position(points[0].into());
    *builder.script::<Health>(enemy).max = 500.0;
    builder.scene.graph[enemy].add_script(tuned(|it: &mut Patrol| {
        (*it.route, *it.speed, *it.at_end) = (route, 4.0 * length_scale(space), RouteEnd::Loop);
    }));
    assets.save_scene(&in_space("enemy_patrol", space), builder);
}

fn flares(assets: &mut AssetWriter, space: Space) {
    let length_scale = length_scale(space);
    let mut flare = SceneBuilder::rooted_at(pivot("Flare", ORIGIN));
    let glow = at("Glow", ORIGIN);
    flare.add(match space {
        Space::ThreeD => scaled(
            assets.mesh_node(glow.with_cast_shadows(false), "puff_spark", models::puff(SPARK)),
            [0.4; 3],
        ),
        Space::TwoD => assets.dot_sprite(glow, SPARK, 235, 0.2),
    });
    let flare = flare.with(tuned(|it: &mut Decoy| *it.range *= length_scale)).with(tuned(
        |it: &mut Trail| {
            (*it.color, *it.duration) = (SPARK.with_alpha(230), 0.9);
            (*it.start_width, *it.end_width) = (0.5 * length_scale, 0.15 * length_scale);
            *it.offset += smoke_layer(space);
        },
    ));
    let flare = assets.save_scene(&in_space("flare", space), flare);

    let mut dispenser = SceneBuilder::rooted_at(pivot("Flare Dispenser", ORIGIN));
    dispenser.add(match space {
        Space::ThreeD => assets.mesh_node(at("Model", ORIGIN), "dispenser", models::dispenser()),
        Space::TwoD => assets.sprite_node(
            at("Sprite", [0.0, 0.0, layer::DISPENSER]),
            "dispenser_2d",
            sprites::dispenser(),
            0.3,
        ),
    });
    let dispenser = dispenser
        .with(tuned(|it: &mut Dispenser| (*it.decoy, *it.speed) = (flare, 12.0 * length_scale)));
    assets.save_scene(&in_space("flare_dispenser", space), dispenser);
}
