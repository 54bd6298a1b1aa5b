//! The rocket prefabs.

use crate::{draft::*, models, palette::*, sprites, studio::Studio};
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_homing::{
    tools::{parts::Form, Space, Vec3},
    *,
};

/// A paint, and its name in file names.
pub type Trim = (&'static str, Paint);
pub const PLAIN: Trim = ("teal", TEAL);
pub const FIERY: Trim = ("amber", AMBER);
pub const CLEVER: Trim = ("violet", VIOLET);
pub const HOSTILE: Trim = ("red", RED);

fn script(
    studio: &Studio,
    space: Space,
    effects: [&str; 2],
    tune: impl FnOnce(&mut Rocket),
) -> Rocket {
    tuned(|it: &mut Rocket| {
        let effect = |name| studio.prefab(&in_space(name, space));
        (*it.effects.hit, *it.effects.explosion) = (effect(effects[0]), effect(effects[1]));
        (*it.effects.expiry, *it.motor.lifetime) = (effect("expiry"), 6.0);
        tune(it);
        let unit = unit(space);
        for length in [&mut it.motor.speed, &mut it.motor.acceleration, &mut it.motor.gravity] {
            **length *= unit;
        }
        *it.motor.launch_speed = it.motor.launch_speed.map(|speed| speed * unit);
        *it.warhead.blast_radius *= unit;
        *it.warhead.proximity_fuse *= unit;
    })
}

/// A rocket on a rigid body. `tune` gives lengths as for 3D.
pub fn heavy(
    studio: &mut Studio,
    space: Space,
    (color, paint): Trim,
    tune: impl FnOnce(&mut Rocket),
) -> Draft {
    let unit = unit(space);
    let mut draft =
        Draft::solid("Rocket", space, RigidBodyType::Dynamic, ORIGIN, Form::Ball(0.16 * unit));
    let (look, nose, tail) = match space {
        Space::ThreeD => {
            let base = at("Model", ORIGIN).with_cast_shadows(false);
            (studio.mesh(base, &format!("rocket_{color}"), models::rocket(paint)), 0.6, -0.9)
        }
        Space::TwoD => {
            let (base, file) = (at("Sprite", [0.0, 0.0, -0.1]), format!("rocket_{color}_2d"));
            (studio.picture(base, &file, sprites::rocket(paint), 1.0), 0.5, -0.3)
        }
    };
    draft.add(look);
    let mut rocket = script(studio, space, ["hit_explosion", "environment_explosion"], tune);
    *rocket.shape.nose_offset = nose;
    draft.with(rocket).with(tuned(|it: &mut Trail| {
        *it.offset = Axis::Auto.vector(space) * tail;
        (*it.start_width, *it.end_width, *it.duration) = (0.35 * unit, 1.2 * unit, 2.0);
    }))
}

/// A rocket of one node, with no rigid body.
pub fn light(
    studio: &mut Studio,
    space: Space,
    (color, paint): Trim,
    tune: impl FnOnce(&mut Rocket),
) -> Draft {
    let base = at("Rocket", ORIGIN);
    let root = match space {
        Space::ThreeD => studio.mesh(
            base.with_cast_shadows(false),
            &format!("dart_{color}"),
            models::dart(paint),
        ),
        Space::TwoD => {
            studio.picture(base, &format!("rocket_{color}_2d"), sprites::rocket(paint), 0.55)
        }
    };
    let mut rocket = script(studio, space, ["spark"; 2], tune);
    (*rocket.shape.dimension, *rocket.effects.expiry) = (space.into(), None);
    Draft::rooted_at(root).with(rocket).with(tuned(|it: &mut Trail| {
        (*it.duration, *it.offset) = (0.5, Vec3::zeros());
        (*it.start_width, *it.end_width) = (0.18 * unit(space), 0.4 * unit(space));
    }))
}

pub fn make(studio: &mut Studio, space: Space) {
    let publish =
        |studio: &mut Studio, name: &str, draft| studio.publish(&in_space(name, space), draft);

    let plain = heavy(studio, space, PLAIN, |it| *it.motor.speed = 25.0);
    publish(studio, "rocket", plain);

    let dumb_fire = heavy(studio, space, FIERY, |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (60.0, 3.0, 0.0);
        *it.warhead.blast_radius = 4.0;
    });
    publish(studio, "rocket_dumb_fire", dumb_fire);

    let heat_seeker = heavy(studio, space, FIERY, |it| {
        (*it.motor.speed, *it.motor.launch_speed) = (34.0, Some(14.0));
        (*it.steering.guidance, *it.seeker.cone) = (Guidance::Proportional, 70.0);
        *it.warhead.proximity_fuse = 0.75;
    });
    publish(studio, "rocket_heat_seeker", heat_seeker);

    let swarm = light(studio, space, CLEVER, |it| {
        (*it.motor.speed, *it.steering.turn_rate, *it.steering.delay) = (22.0, 260.0, 0.2);
        (*it.warhead.damage, *it.deviation.corkscrew, *it.deviation.frequency) = (20.0, 18.0, 1.4);
    });
    let swarm = publish(studio, "rocket_swarm", swarm);

    let top_attack = heavy(studio, space, PLAIN, |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (24.0, 8.0, 240.0);
        (*it.deviation.loft, *it.warhead.damage) = (60.0, 200.0);
    });
    publish(studio, "rocket_top_attack", top_attack);

    let carrier =
        heavy(studio, space, CLEVER, |it| (*it.motor.speed, *it.deviation.loft) = (22.0, 35.0));
    let cluster = tuned(|it: &mut Cluster| {
        (*it.rocket, *it.count, *it.distance) = (swarm, 6, 18.0 * unit(space));
    });
    publish(studio, "rocket_cluster", carrier.with(cluster));

    let interceptor = light(studio, space, PLAIN, |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (55.0, 1.5, 720.0);
        (*it.warhead.proximity_fuse, *it.warhead.damage) = (0.75, 25.0);
        (*it.kinds.rockets, *it.kinds.ground, *it.kinds.air) = (true, false, false);
    });
    publish(studio, "rocket_interceptor", interceptor);

    let dodgeable = heavy(studio, space, HOSTILE, |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (13.0, 8.0, 60.0);
        (*it.steering.lead, *it.steering.overshoot) = (0.0, Overshoot::FlyOn);
    });
    let target = tuned(|it: &mut Target| *it.kind = Kind::Rocket);
    publish(
        studio,
        "rocket_dodgeable",
        dodgeable.with(target).with(tuned(|it: &mut Health| *it.max = 20.0)),
    );
}
