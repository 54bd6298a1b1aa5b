//! The starters that slow, chain, lay mines, support, burn and bounce, and the armoured enemy.

use crate::{
    arsenal::{starter, trail},
    asset_writer::AssetWriter,
    canvas::Canvas,
    effects::FIRE_RADIUS,
    models,
    palette::*,
    procedural_mesh::ProceduralMesh,
    rockets::{self, AMBER_ACCENT, GREEN_ACCENT, TEAL_ACCENT, VIOLET_ACCENT},
    scene_builder::*,
    sprites,
    starter::enemy_with_health,
    turrets::{mount, turret, Barrel},
};
use fyrox::core::color::Color;
use fyrox_homing::*;
use fyrox_homing_tools::Space;
use std::f32::consts::TAU;

/// How far the support turret's aura reaches, as for 3D.
pub const AURA_RADIUS: f32 = 10.0;
/// The node that shows that reach.
pub const AURA_RING: &str = "Aura Ring";

/// A shot of one node, with no rigid body. `size` is that of its sprite.
fn shot(
    assets: &mut AssetWriter,
    space: Space,
    name: &str,
    model: ProceduralMesh,
    sprite: Canvas,
    size: f32,
) -> SceneBuilder {
    let file = name.to_lowercase();
    let base = at(name, ORIGIN);
    SceneBuilder::rooted_at(match space {
        Space::ThreeD => assets.mesh_node(base, &file, model),
        Space::TwoD => assets.sprite_node(base, &in_space(&file, space), sprite, size),
    })
}

fn icicle(assets: &mut AssetWriter, space: Space) -> SceneBuilder {
    let rocket = rockets::script(assets, space, ["frost_burst"; 2], |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (36.0, 2.5, 360.0);
        (*it.warhead.damage, *it.warhead.blast_radius) = (15.0, 2.5);
        *it.warhead.damage_type = "frost".into();
        (*it.shape.dimension, *it.effects.expiry) = (space.into(), None);
    });
    let chill = tuned(|it: &mut StatusEffect| {
        (*it.name, *it.slow, *it.duration) = ("chilled".into(), 0.5, 2.0);
        *it.effect = starter(assets, "status_chilled", space);
    });
    let mist = trail(space, Color::from_rgba(170, 235, 255, 190), 0.35, [0.35, 0.1]);
    let builder = shot(assets, space, "Icicle", models::icicle(), sprites::icicle(), 0.6);
    builder.with(rocket).with(chill).with(mist)
}

/// It does not fall, so it stops where it was aimed and needs no floor.
fn mine(assets: &mut AssetWriter, space: Space) -> SceneBuilder {
    let rocket = rockets::script(assets, space, ["shrapnel_burst"; 2], |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.motor.gravity) = (22.0, 15.0, 0.0);
        (*it.warhead.damage, *it.warhead.blast_radius) = (90.0, 4.0);
        (*it.steering.turn_rate, *it.shape.dimension) = (0.0, space.into());
    });
    let mine = tuned(|it: &mut Mine| {
        *it.arming_time = 1.5;
        *it.trigger_radius = 2.0 * length_scale(space);
        *it.throw_distance = 8.0 * length_scale(space);
    });
    shot(assets, space, "Mine", models::mine(), sprites::mine(), 0.65).with(rocket).with(mine)
}

fn grenade(assets: &mut AssetWriter, space: Space) -> SceneBuilder {
    let rocket = rockets::script(assets, space, ["shrapnel_burst"; 2], |it| {
        (*it.motor.speed, *it.motor.gravity, *it.motor.lifetime) = (24.0, 12.0, 2.5);
        (*it.motor.burn_time, *it.steering.turn_rate) = (Some(0.0), 0.0);
        (*it.warhead.damage, *it.warhead.blast_radius) = (110.0, 5.0);
        (*it.shape.dimension, *it.shape.radius) = (space.into(), Some(0.35 * length_scale(space)));
    });
    let bounce = tuned(|it: &mut Bounce| {
        (*it.count, *it.elasticity, *it.effect) = (3, 0.45, starter(assets, "dust", space));
    });
    let fuse_smoke = trail(space, SPARK.with_alpha(170), 0.4, [0.12, 0.3]);
    let builder = shot(assets, space, "Grenade", models::grenade(), sprites::grenade(), 0.42);
    builder.with(rocket).with(bounce).with(TimedFuse::default()).with(fuse_smoke)
}

fn incendiary(assets: &mut AssetWriter, space: Space) -> SceneBuilder {
    let burst = starter(assets, "fire_burst", space);
    let (model, sprite) = (models::fuel_rocket(), sprites::fuel_rocket());
    let mut builder =
        rockets::with_body_and_art(assets, space, "fuel_rocket", model, sprite, |it| {
            (*it.motor.speed, *it.warhead.damage, *it.warhead.blast_radius) =
                (24.0, 30.0, FIRE_RADIUS);
            *it.warhead.damage_type = "fire".into();
            (*it.effects.hit, *it.effects.explosion) = (burst.clone(), burst);
        });
    *builder.script::<Trail>(builder.root).color = Color::from_rgba(84, 70, 68, 210);
    let burn = tuned(|it: &mut StatusEffect| {
        (*it.name, *it.damage_per_second, *it.duration) = ("burning".into(), 12.0, 3.0);
        *it.effect = starter(assets, "status_burning", space);
    });
    let fire = tuned(|it: &mut LastingArea| {
        (*it.radius, *it.damage_per_second) = (FIRE_RADIUS * length_scale(space), 15.0);
        *it.effect = starter(assets, "lasting_fire", space);
    });
    builder.with(burn).with(fire)
}

/// The support turret's light shot.
fn pellet(assets: &mut AssetWriter, space: Space) -> SceneBuilder {
    let rocket = rockets::script(assets, space, ["spark", "dust"], |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (60.0, 1.6, 360.0);
        (*it.warhead.damage, *it.shape.dimension, *it.effects.expiry) = (10.0, space.into(), None);
    });
    let mut tracer =
        rockets::flame(space, 0.0, 0.6 * length_scale(space), 1.4 * length_scale(space));
    *tracer.color = LIME.color();
    SceneBuilder::rooted_at(pivot("Pellet", ORIGIN)).with(rocket).with(tracer)
}

pub fn frost(
    assets: &mut AssetWriter,
    space: Space,
    tune: impl FnOnce(&mut Turret, &mut Launcher),
) -> SceneBuilder {
    let [icicle, flash] = ["rocket_frost", "frost_flash"].map(|name| starter(assets, name, space));
    turret(assets, space, Barrel::FrostNozzle, TEAL_ACCENT, |turret, launcher| {
        (*turret.range, *turret.traverse.yaw_rate) = (26.0, 270.0);
        (*launcher.rocket, *launcher.flash, *launcher.firing.interval) = (icicle, flash, 0.8);
        *launcher.recoil *= 0.5;
        tune(turret, launcher);
    })
}

/// `tune` gives lengths as for 3D.
pub fn chain(
    assets: &mut AssetWriter,
    space: Space,
    tune: impl FnOnce(&mut Turret, &mut Beam),
) -> SceneBuilder {
    let (builder, mut turret, launcher) = mount(assets, space, Barrel::CoilOrb, VIOLET_ACCENT);
    let mut beam = tuned(|it: &mut Beam| {
        (*it.muzzle, *it.damage_per_second, *it.pulse_interval) =
            (launcher.muzzles[0], 60.0, Some(0.5));
        (*it.chain, *it.chain_range, *it.damage_type) = (3, 9.0, "shock".into());
        (*it.color, *it.width, *it.zigzag) = (Color::opaque(170, 120, 255), 0.45, 0.55);
        [*it.flash, *it.impact] =
            ["chain_flash", "chain_impact"].map(|name| starter(assets, name, space));
    });
    (*turret.range, *turret.traverse.yaw_rate, *turret.traverse.pitch_rate) = (24.0, 540.0, 540.0);
    tune(&mut turret, &mut beam);
    for length in [
        &mut turret.range,
        &mut beam.length,
        &mut beam.width,
        &mut beam.zigzag,
        &mut beam.chain_range,
    ] {
        **length *= length_scale(space);
    }
    builder.with(turret).with(beam)
}

pub fn mine_layer(
    assets: &mut AssetWriter,
    space: Space,
    tune: impl FnOnce(&mut Turret, &mut Launcher),
) -> SceneBuilder {
    let [mine, flash] = ["rocket_mine", "mine_flash"].map(|name| starter(assets, name, space));
    turret(assets, space, Barrel::MineChute, AMBER_ACCENT, |turret, launcher| {
        (*turret.range, *turret.kinds.air) = (26.0, false);
        (*launcher.rocket, *launcher.flash, *launcher.firing.interval) = (mine, flash, 1.5);
        tune(turret, launcher);
    })
}

/// Adds a dashed circle that shows how far an aura reaches. `radius` is as for 3D.
pub fn add_aura_ring(
    assets: &mut AssetWriter,
    builder: &mut SceneBuilder,
    space: Space,
    name: &str,
    radius: f32,
) -> NodeHandle {
    const DOTS: u32 = 36;
    if space == Space::ThreeD {
        let base = at(name, ORIGIN).with_cast_shadows(false);
        let ring = assets.mesh_node(base, "aura_ring", models::dashed_ring(LIME));
        return builder.add(scaled(ring, [radius, 1.0, radius]));
    }
    // One picture of the whole circle would be blurred at this size.
    let ring = builder.add(pivot(name, [0.0, 0.0, layer::GROUND]));
    let radius = radius * length_scale(space);
    for number in 1..=DOTS {
        let (sin, cos) = (TAU * number as f32 / DOTS as f32).sin_cos();
        let base = at(&format!("Dot {number}"), [radius * cos, radius * sin, 0.0]);
        builder.add_to(ring, assets.dot_sprite(base, LIME, 230, 0.055));
    }
    ring
}

pub fn support(
    assets: &mut AssetWriter,
    space: Space,
    tune: impl FnOnce(&mut Turret, &mut Launcher),
) -> SceneBuilder {
    let [pellet, flash] = ["rocket_pellet", "gun_flash"].map(|name| starter(assets, name, space));
    let mut builder = turret(assets, space, Barrel::LightGun, GREEN_ACCENT, |turret, launcher| {
        *turret.range = 22.0;
        (*launcher.rocket, *launcher.flash, *launcher.firing.interval) = (pellet, flash, 0.7);
        *launcher.recoil *= 0.3;
        tune(turret, launcher);
    });
    add_aura_ring(assets, &mut builder, space, AURA_RING, AURA_RADIUS);
    builder.with(tuned(|it: &mut Aura| {
        *it.radius = AURA_RADIUS * length_scale(space);
        *it.modifiers = vec![Modifier::multiply("support", Stat::Interval, 0.7)];
    }))
}

pub fn armoured_enemy(assets: &mut AssetWriter, space: Space) -> SceneBuilder {
    let (visual, radius) = match space {
        Space::ThreeD => {
            let base = at("Model", [0.0, 1.4, 0.0]);
            (assets.mesh_node(base, "armoured_drone", models::armoured_drone()), 1.25)
        }
        Space::TwoD => {
            let base = at("Sprite", [0.0, 0.0, layer::BODY]);
            (assets.sprite_node(base, "armoured_drone_2d", sprites::armoured_drone(), 1.5), 0.65)
        }
    };
    let mut builder = enemy_with_health(assets, space, "Armoured Enemy", visual, radius);
    *builder.script::<Health>(builder.root).max = 200.0;
    builder.with(tuned(|it: &mut Armour| *it.flat = 6.0))
}

pub fn make(assets: &mut AssetWriter, space: Space) {
    for (name, builder) in [
        ("rocket_frost", icicle(assets, space)),
        ("rocket_mine", mine(assets, space)),
        ("rocket_pellet", pellet(assets, space)),
        ("rocket_grenade", grenade(assets, space)),
        ("rocket_incendiary", incendiary(assets, space)),
    ] {
        assets.save_scene(&in_space(name, space), builder);
    }
    for (name, builder) in [
        ("turret_frost", frost(assets, space, |_, _| {})),
        ("turret_chain", chain(assets, space, |_, _| {})),
        ("turret_mine_layer", mine_layer(assets, space, |_, _| {})),
        ("turret_support", support(assets, space, |_, _| {})),
        ("enemy_armoured", armoured_enemy(assets, space)),
    ] {
        assets.save_scene(&in_space(name, space), builder);
    }
}
