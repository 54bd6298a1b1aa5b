//! The mortar, the beam, the gun, the converging salvo and the sentry, with what they fire.

use crate::{
    asset_writer::AssetWriter,
    models,
    palette::*,
    rockets::{self, AMBER_ACCENT, GREEN_ACCENT, RED_ACCENT, STEEL_ACCENT, WINE_ACCENT},
    scene_builder::*,
    sounds, sprites,
    turrets::{mount, turret, Barrel},
};
use fyrox::{resource::model::ModelResource, scene::sound::SoundBuilder};
use fyrox_homing::*;
use fyrox_homing_tools::Space;

pub fn starter(assets: &AssetWriter, name: &str, space: Space) -> Option<ModelResource> {
    assets.prefab(&in_space(name, space))
}

pub fn trail(
    space: Space,
    color: fyrox::core::color::Color,
    duration: f32,
    widths: [f32; 2],
) -> Trail {
    tuned(|it: &mut Trail| {
        (*it.color, *it.duration, *it.offset) = (color, duration, smoke_layer(space));
        [*it.start_width, *it.end_width] = widths.map(|it| it * length_scale(space));
    })
}

fn ammunition(assets: &mut AssetWriter, space: Space) {
    let base = at("Shell", ORIGIN);
    let node = match space {
        Space::ThreeD => assets.mesh_node(base, "shell", models::shell()),
        Space::TwoD => assets.sprite_node(base, "shell_2d", sprites::shell(), 0.45),
    };
    let shell = rockets::script(assets, space, ["enemy_explosion", "shell_explosion"], |it| {
        (*it.motor.speed, *it.motor.gravity, *it.motor.lifetime) = (34.0, 24.0, 10.0);
        (*it.motor.burn_time, *it.steering.turn_rate) = (Some(0.0), 0.0);
        (*it.warhead.damage, *it.warhead.blast_radius, *it.shape.dimension) =
            (120.0, 5.0, space.into());
    });
    let smoke = trail(space, WHITE.with_alpha(150), 0.7, [0.3, 0.6]);
    assets.save_scene(
        &in_space("rocket_shell", space),
        SceneBuilder::rooted_at(node).with(shell).with(smoke),
    );

    let bullet = rockets::script(assets, space, ["spark", "dust"], |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (80.0, 0.6, 0.0);
        (*it.warhead.damage, *it.shape.dimension, *it.effects.expiry) = (10.0, space.into(), None);
    });
    let pierce = tuned(|it: &mut Pierce| *it.effect = starter(assets, "spark", space));
    let bounce = tuned(|it: &mut Bounce| {
        (*it.count, *it.max_angle, *it.effect) = (1, 40.0, starter(assets, "ricochet", space));
    });
    let mut tracer =
        rockets::flame(space, 0.0, 0.6 * length_scale(space), 2.2 * length_scale(space));
    *tracer.color = AMBER.color();
    let bullet = SceneBuilder::rooted_at(pivot("Bullet", ORIGIN))
        .with(bullet)
        .with(pierce)
        .with(bounce)
        .with(tracer);
    assets.save_scene(&in_space("rocket_bullet", space), bullet);

    let converging = rockets::with_body(assets, space, WINE_ACCENT, |it| {
        (*it.motor.speed, *it.steering.turn_rate, *it.warhead.damage) = (28.0, 420.0, 60.0);
        // Each rocket keeps to its salvo's target, even if the others would kill that without it.
        *it.seeker.avoid_overkill = false;
    });
    assets.save_scene(&in_space("rocket_converge", space), converging.with(Converge::default()));
}

pub fn mortar(
    assets: &mut AssetWriter,
    space: Space,
    tune: impl FnOnce(&mut Turret, &mut Launcher),
) -> SceneBuilder {
    let [shell, flash] = ["rocket_shell", "mortar_flash"].map(|it| starter(assets, it, space));
    turret(assets, space, Barrel::Mortar, GREEN_ACCENT, |turret, it| {
        (*turret.min_range, *turret.targeting.line_of_sight, *turret.kinds.air) =
            (5.0, false, false);
        (*turret.targeting.preference, *turret.traverse.rest_delay) = (Preference::Densest, None);
        (*it.rocket, *it.flash, *it.firing.interval) = (shell, flash, 2.5);
        *it.formation.trajectory = Trajectory::High;
        tune(turret, it);
    })
}

pub fn gun(
    assets: &mut AssetWriter,
    space: Space,
    tune: impl FnOnce(&mut Turret, &mut Launcher),
) -> SceneBuilder {
    let [bullet, flash] = ["rocket_bullet", "gun_flash"].map(|it| starter(assets, it, space));
    turret(assets, space, Barrel::TwinGuns, AMBER_ACCENT, |turret, it| {
        (*turret.range, *turret.traverse.yaw_rate, *turret.traverse.pitch_rate) =
            (26.0, 360.0, 360.0);
        (*it.rocket, *it.flash, *it.firing.interval) = (bullet, flash, 0.12);
        *it.recoil *= 0.3;
        tune(turret, it);
    })
}

pub fn converge(
    assets: &mut AssetWriter,
    space: Space,
    tune: impl FnOnce(&mut Turret, &mut Launcher),
) -> SceneBuilder {
    let [rocket, flash] =
        ["rocket_converge", "converge_flash"].map(|it| starter(assets, it, space));
    turret(assets, space, Barrel::Rack, WINE_ACCENT, |turret, it| {
        (*turret.targeting.aim_tolerance, *turret.targeting.avoid_overkill) = (10.0, false);
        (*it.rocket, *it.flash, *it.firing.interval) = (rocket, flash, 3.5);
        (*it.firing.salvo, *it.firing.salvo_gap) = (5, 0.08);
        tune(turret, it);
    })
}

/// `tune` gives lengths as for 3D.
pub fn beam(
    assets: &mut AssetWriter,
    space: Space,
    tune: impl FnOnce(&mut Turret, &mut Beam),
) -> SceneBuilder {
    let (mut builder, mut turret, launcher) = mount(assets, space, Barrel::Emitter, STEEL_ACCENT);
    let hum = SoundBuilder::new(at("Hum", ORIGIN)).with_buffer(Some(assets.sound(&sounds::HUM)));
    let hum = builder.add(hum.with_looping(true).with_gain(0.12).with_radius(30.0).build_node());
    let mut beam = tuned(|it: &mut Beam| {
        (*it.muzzle, *it.hum, *it.damage_per_second) = (launcher.muzzles[0], hum, 90.0);
        *it.width = 0.9;
        (*it.warm_up, *it.overheat_time, *it.cool_down) = (0.5, Some(4.0), 2.0);
        [*it.flash, *it.impact] =
            ["beam_flash", "beam_impact"].map(|it| starter(assets, it, space));
    });
    (*turret.range, *turret.traverse.yaw_rate, *turret.traverse.pitch_rate) = (28.0, 300.0, 300.0);
    tune(&mut turret, &mut beam);
    for length in [&mut turret.range, &mut beam.length, &mut beam.width] {
        **length *= length_scale(space);
    }
    builder.with(turret).with(beam)
}

/// A turret that sweeps its arc, and warns whom it is locking.
fn sentry(assets: &mut AssetWriter, space: Space) -> SceneBuilder {
    let [rocket, warning] =
        ["rocket_dodgeable", "lock_warning"].map(|it| starter(assets, it, space));
    let mut builder = turret(assets, space, Barrel::Gun, RED_ACCENT, |turret, it| {
        (*turret.targeting.lock_time, *turret.traverse.idle_sweep) = (1.5, Some(35.0));
        (*turret.traverse.yaw_min, *turret.traverse.yaw_max) = (-70.0, 70.0);
        (*turret.traverse.rest_delay, *it.rocket, *it.firing.interval) = (Some(0.5), rocket, 2.0);
    });
    let muzzle = builder.script::<Launcher>(builder.root).muzzles[0];
    let sight = tuned(|it: &mut LaserSight| {
        (*it.warning, *it.width) = (warning, 0.3 * length_scale(space))
    });
    builder.add_script_node(muzzle, "Laser Sight", sight);
    builder
}

pub fn make(assets: &mut AssetWriter, space: Space) {
    ammunition(assets, space);
    for (name, builder) in [
        ("turret_mortar", mortar(assets, space, |_, _| {})),
        ("turret_gun", gun(assets, space, |_, _| {})),
        ("turret_converge", converge(assets, space, |_, _| {})),
        ("turret_beam", beam(assets, space, |_, _| {})),
        ("turret_sentry", sentry(assets, space)),
    ] {
        assets.save_scene(&in_space(name, space), builder);
    }
}
