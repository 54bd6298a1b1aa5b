//! When a field does nothing, and what an optional number starts from.

use crate::{survey::Survey, turret_model::TurretParts};
use fyrox::{graph::SceneGraph, scene::graph::Graph, script::Script};
use fyrox_homing::{
    internal::{turret_above, NodeHandle, RocketPrefab, Space},
    Aura, Stacking, StatusEffect, *,
};

/// What the fields of a node's scripts depend on, beyond those scripts.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct FieldContext {
    /// That of the turret on or above the node, if there is one.
    pub turret_space: Option<Space>,
}

impl FieldContext {
    pub fn of(graph: &Graph, survey: &Survey, node: NodeHandle) -> Self {
        let turret = if graph.is_valid_handle(node) { turret_above(graph, node) } else { None };
        Self {
            turret_space: turret
                .and_then(|turret| TurretParts::read(graph, &survey.battlefield, turret))
                .map(|parts| parts.space()),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoEffect {
    /// The field comes back when whatever it depends on changes.
    Hidden,
    /// A designer would look for the field, so these words take its place.
    Explained(&'static str),
}

/// None for a field that does something now.
pub fn no_effect(script: &Script, path: &str, around: FieldContext) -> Option<NoEffect> {
    let is_worked = around.turret_space.is_some()
        && (script.cast::<Launcher>().is_some() || script.cast::<Beam>().is_some());
    if is_worked && path == "side.team" {
        return Some(NoEffect::Explained("The turret's Team is used"));
    }
    let is_hidden = is_worked && path == "side.enemy_tag"
        || script.cast().is_some_and(|launcher| is_unused_by_launcher(launcher, path, is_worked))
        || script.cast().is_some_and(|turret| is_unused_by_turret(turret, path, around))
        || script.cast().is_some_and(|rocket| is_unused_by_rocket(rocket, path))
        || script.cast().is_some_and(|beam| is_unused_by_beam(beam, path, is_worked))
        || script
            .cast::<Target>()
            .is_some_and(|target| path == "custom_kind" && *target.kind != Kind::Custom)
        || script.cast::<LockOn>().is_some_and(|lock_on| {
            path == "sight_mask" && !*lock_on.line_of_sight || is_unused_kind(&lock_on.kinds, path)
        })
        || script
            .cast::<Cluster>()
            .is_some_and(|cluster| path == "distance" && *cluster.release != Release::NearTarget)
        || script
            .cast::<StatusEffect>()
            .is_some_and(|status| path == "max_stacks" && *status.stacking == Stacking::Refresh)
        || script.cast::<Aura>().is_some()
            && around.turret_space.is_some()
            && path.starts_with("side.");
    is_hidden.then_some(NoEffect::Hidden)
}

fn is_unused_kind(kinds: &Kinds, path: &str) -> bool {
    path == "kinds.custom_names" && !*kinds.custom
}

fn is_unused_by_launcher(launcher: &Launcher, path: &str, is_worked: bool) -> bool {
    match path {
        "firing.reload_time" => launcher.firing.magazine.is_none(),
        "firing.cool_down" => launcher.firing.overheat_time.is_none(),
        "firing.salvo_gap" => *launcher.firing.salvo == 1 && is_worked,
        "formation.angle" => !matches!(*launcher.formation.pattern, Pattern::Fan | Pattern::Ring),
        "formation.trajectory" => {
            let fires_shells = || {
                RocketPrefab::read(&launcher.rocket, None)
                    .is_ok_and(|prefab| prefab.spec.motor.falls())
            };
            *launcher.formation.trajectory == Trajectory::Direct && !(is_worked && fires_shells())
        }
        "recoil" => launcher.barrel.is_none(),
        // With a turret these only repeat its own, unless they have been set to differ.
        "forward" => is_worked && *launcher.forward == Axis::Auto,
        "dimension" => is_worked && *launcher.dimension == Dimension::Auto,
        _ => false,
    }
}

fn is_unused_by_beam(beam: &Beam, path: &str, is_worked: bool) -> bool {
    match path {
        "cool_down" => beam.overheat_time.is_none(),
        "chain_range" | "chain_share" => *beam.chain == 0,
        "forward" => is_worked && *beam.forward == Axis::Auto,
        "dimension" => is_worked && *beam.dimension == Dimension::Auto,
        _ => false,
    }
}

fn is_unused_by_turret(turret: &Turret, path: &str, around: FieldContext) -> bool {
    let is_flat = around.turret_space == Some(Space::TwoD);
    match path {
        "pitch_hinge" => is_flat,
        "traverse.pitch_rate" | "traverse.pitch_min" | "traverse.pitch_max" => {
            is_flat || turret.yaw_hinge.is_some() && turret.pitch_hinge.is_none()
        }
        _ => is_unused_kind(&turret.kinds, path),
    }
}

fn is_unused_by_rocket(rocket: &Rocket, path: &str) -> bool {
    let steering = &rocket.steering;
    let deviation = &rocket.deviation;
    let is_unguided = *steering.turn_rate == 0.0 && *steering.turn_mode != TurnMode::Instant;
    match path {
        "steering.turn_rate" | "steering.turn_mode" => false,
        _ if is_unguided && (path.starts_with("steering.") || path.starts_with("deviation.")) => {
            true
        }
        "steering.lead" => !matches!(*steering.guidance, Guidance::Lead | Guidance::Custom),
        "steering.gain" => {
            *steering.guidance != Guidance::Proportional
                && *steering.turn_mode != TurnMode::AngularVelocity
        }
        "steering.custom_law" => *steering.guidance != Guidance::Custom,
        "deviation.frequency" => *deviation.weave + *deviation.corkscrew == 0.0,
        "motor.acceleration" => rocket.motor.launch_speed.is_none(),
        "motor.gravity" => rocket.motor.burn_time.is_none() && *rocket.motor.ignition_delay == 0.0,
        "warhead.cover" => *rocket.warhead.blast_radius == 0.0,
        _ => is_unused_kind(&rocket.kinds, path),
    }
}

/// The value that an optional number takes when it is ticked. An override starts from the rocket's own.
pub fn start_value(script: &Script, path: &str) -> f32 {
    let fired = script
        .cast::<Launcher>()
        .and_then(|launcher| RocketPrefab::read(&launcher.rocket, None).ok());
    let rocket =
        fired.map(|prefab| prefab.script).or(script.cast::<Rocket>().cloned()).unwrap_or_default();
    match path {
        "overrides.damage" => *rocket.warhead.damage,
        "overrides.speed" => *rocket.motor.speed,
        "overrides.turn_rate" => *rocket.steering.turn_rate,
        "motor.launch_speed" => 0.5 * *rocket.motor.speed,
        "motor.burn_time" => 0.5 * *rocket.motor.lifetime,
        "seeker.range" => 2.0 * *rocket.motor.speed,
        "shape.radius" => 0.1,
        "firing.magazine" => 6.0,
        "traverse.idle_sweep" => 30.0,
        "pulse_interval" => 0.5,
        "open_to_team" => 0.0,
        _ => 3.0,
    }
}
