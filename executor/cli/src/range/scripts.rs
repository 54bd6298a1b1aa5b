//! Scripts whose settings come straight from one table's keys.

use super::{
    schema,
    settings::{Excess::*, Scripts},
    values::{assign, Checked, Table},
};

use fyrox_homing::*;
use fyrox_homing_tools::{parts, Vec3};

pub fn add_health(scripts: &mut Scripts, table: &Table, max: Option<f64>) -> Checked<()> {
    if max.is_some() {
        table.set("health", max, scripts.get::<Health>(), "max", Cap)?;
    }
    Ok(())
}

pub fn decoy(table: &Table, strength: Option<f64>, lifetime: Option<f64>) -> Checked<Decoy> {
    let mut decoy = Decoy::default();
    table.set("strength", strength, &mut decoy, "strength", Refuse)?;
    table.set("lifetime", lifetime, &mut decoy, "lifetime", Cap)?;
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
    table.set("bursts", keys.bursts, &mut dispenser, "bursts", Refuse)?;
    table.set("count", keys.count, &mut dispenser, "count", Refuse)?;
    Ok(dispenser)
}

pub fn turret(keys: &schema::Turret, table: &Table) -> Checked<Turret> {
    let mut turret = Turret::default();
    *turret.dimension = table.space.into();
    table.set("range", keys.range, &mut turret, "range", Cap)?;

    table.set("turn_rate", keys.turn_rate, &mut turret, "traverse.yaw_rate", Cap)?;
    table.set("idle_sweep", keys.idle_sweep, &mut turret, "traverse.idle_sweep", Cap)?;
    let traverse = &mut turret.traverse;
    *traverse.pitch_rate = *traverse.yaw_rate;
    if let Some(limits) = table.limits("yaw_limits", &keys.yaw_limits, 360.0)? {
        [*traverse.yaw_min, *traverse.yaw_max] = limits;
    }
    if let Some(limits) = table.limits("pitch_limits", &keys.pitch_limits, 180.0)? {
        [*traverse.pitch_min, *traverse.pitch_max] = limits.map(|limit| limit.clamp(-90.0, 90.0));
    }
    assign(
        &mut turret.targeting.avoid_overkill,
        keys.avoid_overkill.or(keys.rocket.as_ref().and_then(|rocket| rocket.avoid_overkill)),
    );
    assign(&mut turret.targeting.line_of_sight, keys.line_of_sight);
    assign(&mut turret.targeting.preference, table.choice("preference", keys.preference.as_ref())?);
    if let Some(names) = &keys.kinds {
        let mut names: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
        let mut take = |kind: &str| names.extract_if(.., |name| name == kind).count() > 0;
        let kinds = &mut turret.kinds;
        *kinds.ground = take("ground");
        *kinds.air = take("air");
        *kinds.rockets = take("rocket");
        *kinds.custom = !names.is_empty();
        *kinds.custom_names = names.join(",");
    }
    Ok(turret)
}

pub fn launcher(keys: &schema::Turret, table: &Table) -> Checked<Launcher> {
    let mut launcher = Launcher::default();

    table.set("interval", keys.interval, &mut launcher, "firing.interval", Cap)?;
    table.set("salvo_gap", keys.salvo_gap, &mut launcher, "firing.salvo_gap", Cap)?;
    table.set("salvo", keys.salvo, &mut launcher, "firing.salvo", Refuse)?;
    table.set("pattern_angle", keys.pattern_angle, &mut launcher, "formation.angle", Refuse)?;
    table.set("spread", keys.spread, &mut launcher, "formation.spread", Refuse)?;
    let formation = &mut launcher.formation;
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
        &mut beam,
        "damage_per_second",
        Refuse,
    )?;
    table.set("warm_up", keys.warm_up, &mut beam, "warm_up", Cap)?;
    table.set("cool_down", keys.cool_down, &mut beam, "cool_down", Cap)?;
    table.set("length", keys.length, &mut beam, "length", Cap)?;
    table.set("pulse_interval", keys.pulse_interval, &mut beam, "pulse_interval", Cap)?;
    table.set("overheat_time", keys.overheat_time, &mut beam, "overheat_time", Cap)?;
    Ok(beam)
}
