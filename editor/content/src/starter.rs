//! The starter prefabs: effects, the enemy and its flares, and then the weapons.

use crate::{
    asset_writer::AssetWriter,
    models,
    palette::*,
    rockets,
    scene_builder::*,
    sounds::{self, SoundSpec},
    sprites, turrets,
};
use fyrox::scene::{
    base::BaseBuilder,
    node::Node,
    rigidbody::RigidBodyType,
    sound::{SoundBuilder, Status},
};
use fyrox_homing::{Batched, Decoy, Dispenser, Health, Puff, Target, Trail};
use fyrox_homing_tools::{
    parts::{self, Form},
    Space, Vec3,
};

/// A paint with the name of its model, a radius, a duration and a drift.
type PuffSpec = ((&'static str, Paint), f32, f32, [f32; 3]);

const SPARK_PUFF: (&str, Paint) = ("puff_spark", SPARK);
const FLAME_PUFF: (&str, Paint) = ("puff_flame", FLAME);
const SOOT_PUFF: (&str, Paint) = ("puff_soot", SOOT);
const DUST_PUFF: (&str, Paint) = ("puff_dust", DUST);

pub fn make(assets: &mut AssetWriter, space: Space) {
    effects(assets, space);
    enemy(assets, space);
    flares(assets, space);
    rockets::make(assets, space);
    turrets::make(assets, space);
}

fn ball(
    assets: &mut AssetWriter,
    space: Space,
    base: BaseBuilder,
    (file, paint): (&str, Paint),
    radius: f32,
) -> Node {
    match space {
        Space::ThreeD => scaled(
            assets.mesh_node(base.with_cast_shadows(false), file, models::puff(paint)),
            [radius; 3],
        ),
        Space::TwoD => assets.dot_sprite(base, paint, 235, 0.5 * radius),
    }
}

fn effect(
    assets: &mut AssetWriter,
    space: Space,
    puffs: &[PuffSpec],
    sound: Option<&SoundSpec>,
) -> SceneBuilder {
    let longest_puff = puffs.iter().map(|(_, _, duration, _)| *duration).fold(0.0, f32::max);
    let sound_seconds = if sound.is_some() { 0.65 } else { 0.0 };
    let lifetime = longest_puff.max(sound_seconds);
    let mut builder =
        SceneBuilder::rooted_at(parts::pivot(at("Effect", ORIGIN).with_lifetime(lifetime + 0.05)));
    for (number, (paint, radius, duration, drift)) in (1..).zip(puffs) {
        let puff = tuned(|it: &mut Puff| {
            *it.duration = *duration;
            *it.drift =
                space.flatten(Vec3::from(*drift)) * if space == Space::TwoD { 0.5 } else { 1.0 };
        });
        // In 2D the first puff is drawn in front.
        let depth = if space == Space::TwoD { layer::PUFF_STEP * number as f32 } else { 0.0 };
        let base = at(&format!("Puff {number}"), [0.0, 0.0, depth]).with_script(puff);
        builder.add(ball(assets, space, base, *paint, *radius));
    }
    if let Some(spec) = sound {
        let sound = SoundBuilder::new(at("Sound", ORIGIN)).with_buffer(Some(assets.sound(spec)));
        builder
            .add(sound.with_status(Status::Playing).with_gain(0.35).with_radius(30.0).build_node());
    }
    builder
}

fn effects(assets: &mut AssetWriter, space: Space) {
    let hit = [
        (SPARK_PUFF, 1.15, 0.25, ORIGIN),
        (FLAME_PUFF, 0.8, 0.45, [1.0, 0.5, 0.3]),
        (FLAME_PUFF, 0.7, 0.4, [-0.9, 0.6, -0.5]),
        (FLAME_PUFF, 0.6, 0.5, [0.1, -0.8, 0.8]),
    ];
    let environment = [
        (FLAME_PUFF, 0.5, 0.18, ORIGIN),
        (DUST_PUFF, 0.85, 0.8, [1.1, 0.6, 0.2]),
        (DUST_PUFF, 0.75, 0.7, [-1.0, 0.7, -0.4]),
        (SOOT_PUFF, 0.7, 1.0, [0.1, 2.0, 0.3]),
    ];
    let death = [
        (SPARK_PUFF, 1.7, 0.3, [0.0, 0.6, 0.0]),
        (FLAME_PUFF, 1.25, 0.6, [1.5, 1.2, 0.5]),
        (FLAME_PUFF, 1.15, 0.55, [-1.5, 1.0, -0.7]),
        (FLAME_PUFF, 1.0, 0.6, [0.2, -0.9, 1.3]),
        (SOOT_PUFF, 1.0, 1.1, [0.4, 3.2, 0.0]),
    ];
    let spark = [(SPARK_PUFF, 0.55, 0.18, ORIGIN)];
    let flash = [(SPARK_PUFF, 0.5, 0.12, ORIGIN), (DUST_PUFF, 0.35, 0.4, [0.0, 0.5, 0.0])];
    for (file, puffs, sound) in [
        ("hit_explosion", &hit[..], Some(&sounds::BLAST)),
        ("environment_explosion", &environment, Some(&sounds::THUD)),
        ("enemy_explosion", &death, Some(&sounds::BLAST)),
        ("expiry", &[(SOOT_PUFF, 0.45, 0.5, [0.0, 0.5, 0.0])], None),
        ("spark", &spark, None),
        ("muzzle_flash", &flash, Some(&sounds::LAUNCH)),
    ] {
        let builder = effect(assets, space, puffs, sound);
        assets.save_scene(&in_space(file, space), builder);
    }
    let batched = effect(assets, space, &spark, None).with(Batched::default());
    assets.save_scene(&in_space("spark_batched", space), batched);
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
    assets.save_scene(
        &in_space("enemy", space),
        enemy_with_health(assets, space, "Enemy", visual, radius),
    );
}

fn flares(assets: &mut AssetWriter, space: Space) {
    let length_scale = length_scale(space);
    let mut flare = SceneBuilder::rooted_at(pivot("Flare", ORIGIN));
    flare.add(ball(assets, space, at("Glow", ORIGIN), SPARK_PUFF, 0.4));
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
