//! The rocket prefabs.

use crate::{
    asset_writer::AssetWriter, canvas::Canvas, models, palette::*, procedural_mesh::ProceduralMesh,
    scene_builder::*, sprites,
};
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_homing::*;
use fyrox_homing_tools::{parts::Form, Space};

/// A paint, and its name in file names.
pub type AccentColor = (&'static str, Paint);
pub const TEAL_ACCENT: AccentColor = ("teal", TEAL);
pub const AMBER_ACCENT: AccentColor = ("amber", AMBER);
pub const VIOLET_ACCENT: AccentColor = ("violet", VIOLET);
pub const RED_ACCENT: AccentColor = ("red", RED);
pub const GREEN_ACCENT: AccentColor = ("green", LEAF);
pub const WINE_ACCENT: AccentColor = ("wine", WINE);
pub const STEEL_ACCENT: AccentColor = ("steel", STEEL);

/// A Rocket script with these effects for a hit and an explosion. `tune` gives lengths as for 3D.
pub fn script(
    assets: &AssetWriter,
    space: Space,
    effects: [&str; 2],
    tune: impl FnOnce(&mut Rocket),
) -> Rocket {
    tuned(|it: &mut Rocket| {
        let effect = |name| assets.prefab(&in_space(name, space));
        (*it.effects.hit, *it.effects.explosion) = (effect(effects[0]), effect(effects[1]));
        (*it.effects.expiry, *it.motor.lifetime) = (effect("expiry"), 6.0);
        tune(it);
        let length_scale = length_scale(space);
        for length in [&mut it.motor.speed, &mut it.motor.acceleration, &mut it.motor.gravity] {
            **length *= length_scale;
        }
        *it.motor.launch_speed = it.motor.launch_speed.map(|speed| speed * length_scale);
        *it.warhead.blast_radius *= length_scale;
        *it.warhead.proximity_fuse *= length_scale;
    })
}

/// A flame that starts `behind` the node.
pub fn flame(space: Space, behind: f32, width: f32, length: f32) -> Flame {
    let back = -Axis::Auto.vector(space);
    tuned(|it: &mut Flame| {
        (*it.nozzle, *it.tip, *it.width) = (back * behind, back * (behind + length), width)
    })
}

/// The flame of a rocket that has no body.
fn small_flame(space: Space) -> Flame {
    match space {
        Space::ThreeD => flame(space, 0.3, 0.75, 1.2),
        Space::TwoD => flame(space, 0.12, 0.25, 0.45),
    }
}

/// A rocket on a rigid body. `tune` gives lengths as for 3D.
pub fn with_body(
    assets: &mut AssetWriter,
    space: Space,
    (color, paint): AccentColor,
    tune: impl FnOnce(&mut Rocket),
) -> SceneBuilder {
    let file = format!("rocket_{color}");
    with_body_and_art(assets, space, &file, models::rocket(paint), sprites::rocket(paint), tune)
}

/// The same, with art of its own that is as long as the common rocket's.
pub fn with_body_and_art(
    assets: &mut AssetWriter,
    space: Space,
    file: &str,
    model: ProceduralMesh,
    sprite: Canvas,
    tune: impl FnOnce(&mut Rocket),
) -> SceneBuilder {
    let length_scale = length_scale(space);
    let mut builder = SceneBuilder::rigid_body(
        "Rocket",
        space,
        RigidBodyType::Dynamic,
        ORIGIN,
        Form::Ball(0.16 * length_scale),
    );
    let (visual, nose, tail) = match space {
        Space::ThreeD => {
            let base = at("Model", ORIGIN).with_cast_shadows(false);
            (assets.mesh_node(base, file, model), 0.6, -0.9)
        }
        Space::TwoD => {
            let base = at("Sprite", [0.0, 0.0, layer::ROCKET]);
            (assets.sprite_node(base, &in_space(file, space), sprite, 1.0), 0.5, -0.3)
        }
    };
    builder.add(visual);
    let mut rocket = script(assets, space, ["hit_explosion", "environment_explosion"], tune);
    *rocket.shape.nose_offset = nose;
    let exhaust = match space {
        Space::ThreeD => flame(space, 0.75, 1.1, 2.2),
        Space::TwoD => flame(space, 0.22, 0.4, 0.8),
    };
    let trail = tuned(|it: &mut Trail| {
        *it.offset = Axis::Auto.vector(space) * tail + smoke_layer(space);
        (*it.start_width, *it.end_width, *it.duration) =
            (0.35 * length_scale, 1.2 * length_scale, 2.0);
    });
    builder.with(rocket).with(trail).with(exhaust)
}

/// A rocket of one node, with no rigid body.
pub fn bodiless(
    assets: &mut AssetWriter,
    space: Space,
    (color, paint): AccentColor,
    tune: impl FnOnce(&mut Rocket),
) -> SceneBuilder {
    let base = at("Rocket", ORIGIN);
    let root = match space {
        Space::ThreeD => assets.mesh_node(
            base.with_cast_shadows(false),
            &format!("dart_{color}"),
            models::dart(paint),
        ),
        Space::TwoD => {
            assets.sprite_node(base, &format!("rocket_{color}_2d"), sprites::rocket(paint), 0.55)
        }
    };
    let mut rocket = script(assets, space, ["spark", "dust"], tune);
    (*rocket.shape.dimension, *rocket.effects.expiry) = (space.into(), None);
    SceneBuilder::rooted_at(root).with(rocket).with(tuned(|it: &mut Trail| {
        (*it.duration, *it.offset) = (0.5, smoke_layer(space));
        (*it.start_width, *it.end_width) = (0.18 * length_scale(space), 0.4 * length_scale(space));
    }))
}

pub fn make(assets: &mut AssetWriter, space: Space) {
    let save_scene = |assets: &mut AssetWriter, name: &str, builder| {
        assets.save_scene(&in_space(name, space), builder)
    };

    let plain = with_body(assets, space, TEAL_ACCENT, |it| *it.motor.speed = 25.0);
    save_scene(assets, "rocket", plain);

    let dumb_fire = with_body(assets, space, AMBER_ACCENT, |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (60.0, 3.0, 0.0);
        *it.warhead.blast_radius = 4.0;
    });
    save_scene(assets, "rocket_dumb_fire", dumb_fire);

    let heat_seeker = with_body(assets, space, AMBER_ACCENT, |it| {
        (*it.motor.speed, *it.motor.launch_speed) = (34.0, Some(14.0));
        (*it.steering.guidance, *it.seeker.cone) = (Guidance::Proportional, 70.0);
        *it.warhead.proximity_fuse = 0.75;
    });
    save_scene(assets, "rocket_heat_seeker", heat_seeker);

    let swarming = |it: &mut Rocket| {
        (*it.motor.speed, *it.steering.turn_rate, *it.steering.delay) = (22.0, 260.0, 0.2);
        (*it.warhead.damage, *it.deviation.corkscrew, *it.deviation.frequency) = (20.0, 18.0, 1.4);
    };
    let swarm = bodiless(assets, space, VIOLET_ACCENT, swarming);
    let swarm = save_scene(assets, "rocket_swarm", swarm.with(small_flame(space)));

    let spark = assets.prefab(&in_space("spark_batched", space));
    let dust = assets.prefab(&in_space("dust_batched", space));
    let mut batched = bodiless(assets, space, TEAL_ACCENT, |it| {
        swarming(it);
        (*it.effects.hit, *it.effects.explosion) = (spark, dust);
    });
    if let Some(trail) = batched.scene.graph[batched.root].try_get_script_mut::<Trail>() {
        // Thousands of dense trails would hide the rockets and their targets.
        trail.color.a = 60;
        *trail.start_width *= 0.6;
        *trail.end_width *= 0.6;
    }
    save_scene(assets, "rocket_batched", batched.with(Batched::default()));

    let top_attack = with_body(assets, space, TEAL_ACCENT, |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (24.0, 8.0, 240.0);
        (*it.deviation.loft, *it.warhead.damage) = (60.0, 200.0);
    });
    save_scene(assets, "rocket_top_attack", top_attack);

    let carrier = with_body(assets, space, VIOLET_ACCENT, |it| {
        (*it.motor.speed, *it.deviation.loft) = (22.0, 35.0)
    });
    let cluster = tuned(|it: &mut Cluster| {
        (*it.rocket, *it.count, *it.distance) = (swarm, 6, 18.0 * length_scale(space));
    });
    save_scene(assets, "rocket_cluster", carrier.with(cluster));

    let interceptor = bodiless(assets, space, TEAL_ACCENT, |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (55.0, 1.5, 720.0);
        (*it.warhead.proximity_fuse, *it.warhead.damage) = (0.75, 25.0);
        (*it.kinds.rockets, *it.kinds.ground, *it.kinds.air) = (true, false, false);
        // A flare is no rocket.
        *it.seeker.decoy_resistance = 1.0;
    });
    save_scene(assets, "rocket_interceptor", interceptor.with(small_flame(space)));

    let dodgeable = with_body(assets, space, RED_ACCENT, |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (13.0, 8.0, 60.0);
        (*it.steering.lead, *it.steering.overshoot) = (0.0, Overshoot::FlyOn);
    });
    let target = tuned(|it: &mut Target| *it.kind = Kind::Rocket);
    save_scene(
        assets,
        "rocket_dodgeable",
        dodgeable.with(target).with(tuned(|it: &mut Health| *it.max = 20.0)),
    );
}
