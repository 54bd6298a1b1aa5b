//! Scripts whose settings come straight from one table's keys.

use super::{
    schema,
    values::{assign, Bounds::*, Checked, Table},
};
use fyrox::scene::base::BaseBuilder;
use fyrox_homing::*;
use fyrox_homing_tools::{parts, Vec3};

pub fn with_health(base: BaseBuilder, table: &Table, max: Option<f64>) -> Checked<BaseBuilder> {
    let mut health = Health::default();
    table.set("health", max, AtLeast(0.001, 1e12), &mut health.max)?;
    Ok(if max.is_some() { base.with_script(health) } else { base })
}

pub fn decoy(table: &Table, strength: Option<f64>, lifetime: Option<f64>) -> Checked<Decoy> {
    let mut decoy = Decoy::default();
    table.set("strength", strength, Between(0.0, 1.0), &mut decoy.strength)?;
    table.set("lifetime", lifetime, AtLeast(0.0, 3600.0), &mut decoy.lifetime)?;
    Ok(decoy)
}

pub fn dispenser(keys: &schema::Flares, table: &Table) -> Checked<Dispenser> {
    let flare = parts::named("flare", Vec3::zeros()).with_script(decoy(
        table,
        keys.strength,
        keys.lifetime,
    )?);
    let mut dispenser = Dispenser::default();
    *dispenser.decoy = Some(parts::prefab(parts::scene_rooted_at(parts::pivot(flare)).0));
    *dispenser.bursts = table.count("bursts", keys.bursts, 0.0, 1e6)?;
    assign(&mut dispenser.count, table.count("count", keys.count, 1.0, 32.0)?);
    Ok(dispenser)
}

pub fn turret(keys: &schema::Turret, table: &Table) -> Checked<Turret> {
    let mut turret = Turret::default();
    *turret.dimension = table.space.into();
    table.set("range", keys.range, AtLeast(0.0, 1e6), &mut turret.range)?;
    let traverse = &mut turret.traverse;
    table.set("turn_rate", keys.turn_rate, AtLeast(0.0, 36000.0), &mut traverse.yaw_rate)?;
    *traverse.pitch_rate = *traverse.yaw_rate;
    *traverse.idle_sweep = table.float("idle_sweep", keys.idle_sweep, AtLeast(0.0, 36000.0))?;
    if let Some(limits) = table.limits("yaw_limits", &keys.yaw_limits, 360.0)? {
        [*traverse.yaw_min, *traverse.yaw_max] = limits;
    }
    if let Some(limits) = table.limits("pitch_limits", &keys.pitch_limits, 180.0)? {
        [*traverse.pitch_min, *traverse.pitch_max] = limits.map(|it| it.clamp(-90.0, 90.0));
    }
    assign(
        &mut turret.targeting.avoid_overkill,
        keys.avoid_overkill.or(keys.rocket.as_ref().and_then(|it| it.avoid_overkill)),
    );
    assign(&mut turret.targeting.line_of_sight, keys.line_of_sight);
    assign(&mut turret.targeting.preference, table.choice("preference", keys.preference.as_ref())?);
    if let Some(names) = &keys.kinds {
        let mut names: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
        let mut take = |kind: &str| names.extract_if(.., |name| name == kind).count() > 0;
        let kinds = &mut turret.kinds;
        (*kinds.ground, *kinds.air, *kinds.rockets) = (take("ground"), take("air"), take("rocket"));
        (*kinds.custom, *kinds.custom_names) = (!names.is_empty(), names.join(","));
    }
    Ok(turret)
}

pub fn launcher(keys: &schema::Turret, table: &Table) -> Checked<Launcher> {
    let mut launcher = Launcher::default();
    let Launcher { firing, formation, .. } = &mut launcher;
    table.set("interval", keys.interval, AtLeast(0.001, 3600.0), &mut firing.interval)?;
    table.set("salvo_gap", keys.salvo_gap, AtLeast(0.0, 3600.0), &mut firing.salvo_gap)?;
    assign(&mut firing.salvo, table.count("salvo", keys.salvo, 1.0, 1000.0)?);
    table.set("pattern_angle", keys.pattern_angle, Between(0.0, 180.0), &mut formation.angle)?;
    table.set("spread", keys.spread, Between(0.0, 180.0), &mut formation.spread)?;
    assign(&mut formation.pattern, table.choice("pattern", keys.pattern.as_ref())?);
    assign(&mut formation.sharing, table.choice("sharing", keys.sharing.as_ref())?);
    assign(&mut formation.trajectory, table.choice("trajectory", keys.trajectory.as_ref())?);
    Ok(launcher)
}

pub fn beam(keys: &schema::Beam, table: &Table) -> Checked<Beam> {
    let mut beam = Beam::default();
    table.set(
        "damage_per_second",
        keys.damage_per_second,
        Between(0.0, 1e9),
        &mut beam.damage_per_second,
    )?;
    table.set("warm_up", keys.warm_up, AtLeast(0.0, 3600.0), &mut beam.warm_up)?;
    table.set("cool_down", keys.cool_down, AtLeast(0.0, 3600.0), &mut beam.cool_down)?;
    table.set("length", keys.length, AtLeast(0.0, 1e6), &mut beam.length)?;
    *beam.pulse_interval =
        table.float("pulse_interval", keys.pulse_interval, AtLeast(0.01, 3600.0))?;
    *beam.overheat_time =
        table.float("overheat_time", keys.overheat_time, AtLeast(0.01, 3600.0))?;
    Ok(beam)
}
