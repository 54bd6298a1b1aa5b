//! The starter prefabs: effects, the enemy and its flares, and then the weapons.

use crate::{
    draft::*,
    models,
    palette::*,
    rockets,
    sounds::{self, Recipe},
    sprites,
    studio::Studio,
    turrets,
};
use fyrox::scene::{
    base::BaseBuilder,
    node::Node,
    rigidbody::RigidBodyType,
    sound::{SoundBuilder, Status},
};
use fyrox_homing::{
    tools::{
        parts::{self, Form},
        Space, Vec3,
    },
    Decoy, Dispenser, Health, Puff, Target, Trail,
};

/// A paint with the name of its model, a radius, a duration and a drift.
type Cloud = ((&'static str, Paint), f32, f32, [f32; 3]);

const HOT: (&str, Paint) = ("puff_spark", SPARK);
const FIRE: (&str, Paint) = ("puff_flame", FLAME);
const SMOKE: (&str, Paint) = ("puff_soot", SOOT);
const EARTH: (&str, Paint) = ("puff_dust", DUST);

pub fn make(studio: &mut Studio, space: Space) {
    effects(studio, space);
    enemy(studio, space);
    flares(studio, space);
    rockets::make(studio, space);
    turrets::make(studio, space);
}

fn ball(
    studio: &mut Studio,
    space: Space,
    base: BaseBuilder,
    (file, paint): (&str, Paint),
    radius: f32,
) -> Node {
    match space {
        Space::ThreeD => scaled(
            studio.mesh(base.with_cast_shadows(false), file, models::puff(paint)),
            [radius; 3],
        ),
        Space::TwoD => studio.dot(base, paint, 235, 0.5 * radius),
    }
}

fn effect(studio: &mut Studio, space: Space, file: &str, clouds: &[Cloud], sound: Option<&Recipe>) {
    let lifetime = clouds.iter().map(|it| it.2).fold(0.0, f32::max).max(if sound.is_some() {
        0.65
    } else {
        0.0
    });
    let mut draft =
        Draft::rooted_at(parts::pivot(at("Effect", ORIGIN).with_lifetime(lifetime + 0.05)));
    for (number, (paint, radius, duration, drift)) in (1..).zip(clouds) {
        let puff = tuned(|it: &mut Puff| {
            *it.duration = *duration;
            *it.drift =
                space.flatten(Vec3::from(*drift)) * if space == Space::TwoD { 0.5 } else { 1.0 };
        });
        // In 2D the first is drawn in front.
        let layer = if space == Space::TwoD { 0.01 * number as f32 - 0.5 } else { 0.0 };
        let base = at(&format!("Puff {number}"), [0.0, 0.0, layer]).with_script(puff);
        draft.add(ball(studio, space, base, *paint, *radius));
    }
    if let Some(recipe) = sound {
        let sound = SoundBuilder::new(at("Sound", ORIGIN)).with_buffer(Some(studio.sound(recipe)));
        draft
            .add(sound.with_status(Status::Playing).with_gain(0.35).with_radius(30.0).build_node());
    }
    studio.publish(&in_space(file, space), draft);
}

fn effects(studio: &mut Studio, space: Space) {
    let hit = [
        (HOT, 1.15, 0.25, ORIGIN),
        (FIRE, 0.8, 0.45, [1.0, 0.5, 0.3]),
        (FIRE, 0.7, 0.4, [-0.9, 0.6, -0.5]),
        (FIRE, 0.6, 0.5, [0.1, -0.8, 0.8]),
    ];
    let environment = [
        (FIRE, 0.5, 0.18, ORIGIN),
        (EARTH, 0.85, 0.8, [1.1, 0.6, 0.2]),
        (EARTH, 0.75, 0.7, [-1.0, 0.7, -0.4]),
        (SMOKE, 0.7, 1.0, [0.1, 2.0, 0.3]),
    ];
    let death = [
        (HOT, 1.7, 0.3, [0.0, 0.6, 0.0]),
        (FIRE, 1.25, 0.6, [1.5, 1.2, 0.5]),
        (FIRE, 1.15, 0.55, [-1.5, 1.0, -0.7]),
        (FIRE, 1.0, 0.6, [0.2, -0.9, 1.3]),
        (SMOKE, 1.0, 1.1, [0.4, 3.2, 0.0]),
    ];
    effect(studio, space, "hit_explosion", &hit, Some(&sounds::BLAST));
    effect(studio, space, "environment_explosion", &environment, Some(&sounds::THUD));
    effect(studio, space, "enemy_explosion", &death, Some(&sounds::BLAST));
    effect(studio, space, "expiry", &[(SMOKE, 0.45, 0.5, [0.0, 0.5, 0.0])], None);
    effect(studio, space, "spark", &[(HOT, 0.55, 0.18, ORIGIN)], None);
    let flash = [(HOT, 0.5, 0.12, ORIGIN), (EARTH, 0.35, 0.4, [0.0, 0.5, 0.0])];
    effect(studio, space, "muzzle_flash", &flash, Some(&sounds::LAUNCH));
}

/// A target with health, around a model.
pub fn mortal(studio: &Studio, space: Space, name: &str, look: Node, radius: f32) -> Draft {
    let (middle, kind) =
        (**look.local_transform().position(), RigidBodyType::KinematicPositionBased);
    let mut draft = Draft::solid(name, space, kind, middle.into(), Form::Ball(radius));
    draft.add(look);
    let explosion = studio.prefab(&in_space("enemy_explosion", space));
    draft.with(Target::default()).with(tuned(|it: &mut Health| *it.death_effect = explosion))
}

fn enemy(studio: &mut Studio, space: Space) {
    let (look, radius) = match space {
        Space::ThreeD => (studio.mesh(at("Model", [0.0, 1.4, 0.0]), "drone", models::drone()), 1.0),
        Space::TwoD => {
            (studio.picture(at("Sprite", ORIGIN), "drone_2d", sprites::drone(), 1.3), 0.55)
        }
    };
    studio.publish(&in_space("enemy", space), mortal(studio, space, "Enemy", look, radius));
}

fn flares(studio: &mut Studio, space: Space) {
    let unit = unit(space);
    let mut flare = Draft::rooted_at(pivot("Flare", ORIGIN));
    flare.add(ball(studio, space, at("Glow", ORIGIN), HOT, 0.4));
    let flare =
        flare.with(tuned(|it: &mut Decoy| *it.range *= unit)).with(tuned(|it: &mut Trail| {
            (*it.color, *it.duration) = (SPARK.with_alpha(230), 0.9);
            (*it.start_width, *it.end_width) = (0.5 * unit, 0.15 * unit);
        }));
    let flare = studio.publish(&in_space("flare", space), flare);

    let mut dispenser = Draft::rooted_at(pivot("Flare Dispenser", ORIGIN));
    dispenser.add(match space {
        Space::ThreeD => studio.mesh(at("Model", ORIGIN), "dispenser", models::dispenser()),
        Space::TwoD => studio.picture(
            at("Sprite", [0.0, 0.0, -0.01]),
            "dispenser_2d",
            sprites::dispenser(),
            0.3,
        ),
    });
    let dispenser =
        dispenser.with(tuned(|it: &mut Dispenser| (*it.decoy, *it.speed) = (flare, 12.0 * unit)));
    studio.publish(&in_space("flare_dispenser", space), dispenser);
}
