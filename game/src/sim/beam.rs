//! A beam's tick: warm up, strike, and overheat.
//!
//! A held beam is one whose pulses are as long as the tick.

use super::{
    battlefield::{
        actors::{Relation, ShooterSide},
        colliders::{Collider, Layer, Sweep, SweepHit},
        shot_filter::ShotFilter,
        Battlefield,
    },
    node_map::NodeHandle,
    rig::{MountedMuzzle, Muzzle},
    rocket::state::on_layer,
    weapon::{FireOrder, Shot, ShotKind, Strike},
};
use crate::{
    messages::{Cause, Damage, Ending, Outcome, Payload},
    rocket_id::RocketId,
};
use fyrox::core::visitor::prelude::*;

/// Seconds for which a beam stays warm, so that a short swing to the next target needs no warm-up.
const STAYS_WARM: f32 = 0.25;
/// Timers this close to the end of a tick belong to the next one, whatever the rounding.
const SLACK: f32 = 2e-5;
const MAX_PULSES_PER_TICK: u32 = 1000;

/// A view of a Beam script's settings.
pub struct BeamSettings<'a> {
    pub node: NodeHandle,
    pub muzzle: Option<&'a MountedMuzzle>,
    pub damage_per_second: f32,
    pub damage_type: &'a str,
    pub friendly_fire: bool,
    pub length: f32,
    pub hit_mask: u32,
    pub pulse_interval: Option<f32>,
    pub warm_up: f32,
    pub overheat_time: Option<f32>,
    pub cool_down: f32,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct BeamState {
    /// The game is holding the trigger.
    pub is_trigger_held: bool,
    /// What is left of the last pulse's interval, and of any cool-down.
    pub until_ready: f32,
    /// Seconds of warm-up so far.
    pub warmth: f32,
    /// Seconds of fire that have yet to cool.
    pub heat: f32,
    pub is_overheated: bool,
    /// Seconds for which the beam has been ready and not wanted.
    pub time_idle: f32,
}

impl BeamState {
    /// From 0 to 1.
    pub fn heat_share(&self, beam: &BeamSettings) -> f32 {
        let share = match beam.overheat_time {
            None => 0.0,
            Some(_) if self.is_overheated => self.until_ready / beam.cool_down.max(SLACK),
            Some(limit) => self.heat / limit,
        };
        share.clamp(0.0, 1.0)
    }

    /// Runs the timers, and calls `pulse` with the start and the length of each pulse, of which
    /// at most `wanted` are fired.
    pub fn advance(
        &mut self,
        beam: &BeamSettings,
        wanted: u32,
        dt: f32,
        mut pulse: impl FnMut(f32, f32),
    ) {
        let (mut now, end) = (0.0, dt - SLACK.min(0.5 * dt));
        for fired in 0..MAX_PULSES_PER_TICK {
            let wait = self.until_ready.min(dt - now);
            (self.until_ready, now) = (self.until_ready - wait, now + wait);
            if now >= end {
                return;
            }
            if std::mem::take(&mut self.is_overheated) {
                (self.heat, self.warmth) = (0.0, 0.0);
            }
            if fired >= wanted {
                return self.rest(beam, dt - now);
            }

            let warming = (beam.warm_up - self.warmth).max(0.0).min(dt - now);
            (self.warmth, self.time_idle, now) = (self.warmth + warming, 0.0, now + warming);
            if now >= end {
                return;
            }

            let until_too_hot = beam.overheat_time.map_or(f32::MAX, |it| (it - self.heat).max(0.0));
            let seconds = beam.pulse_interval.unwrap_or((dt - now).min(until_too_hot));
            pulse(now, seconds);
            self.until_ready = seconds;
            if beam.overheat_time.is_some() {
                self.heat += seconds;
                self.is_overheated = seconds >= until_too_hot - SLACK;
                self.until_ready += if self.is_overheated { beam.cool_down } else { 0.0 };
            }
        }
    }

    fn rest(&mut self, beam: &BeamSettings, seconds: f32) {
        let cooling = beam.overheat_time.unwrap_or(self.heat) * seconds / beam.cool_down.max(SLACK);
        self.heat = (self.heat - cooling).max(0.0);
        self.time_idle += seconds;
        if self.time_idle > STAYS_WARM {
            self.warmth = 0.0;
        }
    }
}

pub fn step(
    beam: &BeamSettings,
    state: &mut BeamState,
    order: &FireOrder,
    field: &Battlefield,
    dt: f32,
) -> Vec<Shot> {
    let by_turret = order.turret.as_ref().map_or(0, |turret| turret.shots_wanted);
    let wanted = if state.is_trigger_held { u32::MAX } else { by_turret };
    let mut shots = Vec::new();
    state.advance(beam, wanted, dt, |delay, seconds| {
        if let Some(muzzle) = beam.muzzle.and_then(|it| order.place(it)) {
            let strike = strike(beam, order, field, muzzle, (delay, seconds));
            shots.push(Shot { muzzle, starts_salvo: true, kind: ShotKind::Strike(strike) });
        }
    });
    shots
}

/// A pulse of some `seconds`, which starts `delay` into the tick.
fn strike(
    beam: &BeamSettings,
    order: &FireOrder,
    field: &Battlefield,
    muzzle: Muzzle,
    (delay, seconds): (f32, f32),
) -> Strike {
    let (space, side, turret) = (order.space, ShooterSide::of(order.side), order.turret.as_ref());
    let filter = ShotFilter {
        own_node: beam.node,
        shooter: order.shooter,
        target: turret.map_or(NodeHandle::NONE, |it| it.target.node),
        side,
        hit_mask: beam.hit_mask,
        meets_rockets: turret.is_none_or(|it| *it.kinds.rockets),
    };
    let is_solid = |it: &Collider| filter.relation(field, it).is_some();
    let line = |from, to| Sweep { start: delay, ..Sweep::line(space, from, to, 0.0) };

    // A barrel may poke through a wall.
    let end = muzzle.position + muzzle.heading * beam.length;
    let in_barrel = |it: &Collider| is_solid(it) && !it.contains(space, order.pivot);
    let hit =
        (field.colliders.first_hit(&Layer::SOLID, &line(order.pivot, muzzle.position), in_barrel))
            .or_else(|| {
                field.colliders.first_hit(&Layer::ALL, &line(muzzle.position, end), is_solid)
            });

    let struck = hit.and_then(|it| field.colliders.get(it.collider));
    let victim = struck.and_then(|it| field.actors.get(it.owner));
    let relation = victim.map_or(Relation::Scenery, |it| it.relation(side));
    let outcome = Outcome {
        ending: match (hit, relation) {
            (None, _) => Ending::Expired,
            (Some(SweepHit { owner, .. }), Relation::Enemy) => Ending::Hit(owner),
            (_, Relation::Friend) => Ending::Exploded(Cause::Friend),
            (_, Relation::Scenery) => Ending::Exploded(Cause::Environment),
        },
        rocket: NodeHandle::NONE,
        rocket_id: RocketId::default(),
        launcher: beam.node,
        shooter: order.shooter,
        team: side.team,
        position: on_layer(hit.map_or(end, |it| it.point), space, muzzle.position.z),
        normal: hit.map_or(-muzzle.heading, |it| it.normal),
        collider: hit.map_or(NodeHandle::NONE, |it| it.collider),
    };
    let is_spared = relation == Relation::Friend && !beam.friendly_fire;
    let damage = struck.zip(victim).filter(|_| !is_spared).map(|(collider, victim)| Damage {
        victim: victim.node,
        point: outcome.position,
        normal: outcome.normal,
        shooter: order.shooter,
        team: side.team,
        collider: collider.node,
        launcher: beam.node,
        direction: muzzle.heading,
        payload: Payload::new(beam.damage_type, 0),
        delay,
        ..Damage::new(beam.damage_per_second * seconds * collider.surface.damage_multiplier())
    });
    Strike { delay, target: filter.target, outcome, damage }
}
