//! Flares: when a dispenser throws them, and how they drift.

use super::{
    battlefield::{actor::Actor, Battlefield},
    geometry::{tilt, unit, Space, Vec3},
    random::{derive_seed, roll},
};
use fyrox::core::visitor::prelude::*;
use std::f32::consts::TAU;

/// Radians from straight astern at which decoys are thrown.
const THROW_ANGLE: f32 = 1.1;

pub struct DispenserSettings {
    pub count: u32,
    pub speed: f32,
    pub reaction_time: f32,
    pub cooldown: f32,
    pub bursts: Option<u32>,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct DispenserState {
    pub until_ready: f32,
    pub bursts_used: u32,
    pub seed: Option<u64>,
    /// The game has asked for a burst.
    pub is_asked: bool,
}

/// One decoy to spawn.
pub struct Throw {
    pub velocity: Vec3,
    pub seed: u64,
}

/// Runs a dispenser's timer for a tick. True if it should throw a burst to protect `owner`.
pub fn step_dispenser(
    dispenser: &DispenserSettings,
    state: &mut DispenserState,
    owner: Option<&Actor>,
    battlefield: &Battlefield,
    dt: f32,
) -> bool {
    state.until_ready = (state.until_ready - dt).max(0.0);
    let is_asked = std::mem::take(&mut state.is_asked);
    let Some(owner) = owner.filter(|owner| owner.is_alive()) else {
        return false;
    };
    let time_to_impact = battlefield.incoming.warning_time(owner.node);
    let is_threatened = time_to_impact.is_some_and(|time| time < dispenser.reaction_time);
    let has_bursts = dispenser.bursts.is_none_or(|bursts| state.bursts_used < bursts);
    state.until_ready <= 0.0 && has_bursts && (is_asked || is_threatened)
}

/// Spends a burst, which leaves back and out to the sides of its owner.
pub fn throw_burst(
    dispenser: &DispenserSettings,
    state: &mut DispenserState,
    owner: &Actor,
    space: Space,
    seed: u64,
) -> Vec<Throw> {
    let seed = derive_seed(*state.seed.get_or_insert(seed), state.bursts_used.into());
    state.until_ready = dispenser.cooldown;
    state.bursts_used = state.bursts_used.saturating_add(1);

    let carried = space.flatten(owner.motion.velocity);
    let astern = unit(-carried).unwrap_or_else(Vec3::y);
    let throw = |index: u32| {
        let around = TAU * (index as f32 / dispenser.count as f32 + 0.2 * roll(seed, 0));
        Throw {
            velocity: carried * 0.5 + tilt(astern, THROW_ANGLE, around, space) * dispenser.speed,
            seed: derive_seed(seed, u64::from(index) + 1),
        }
    };
    (0..dispenser.count).map(throw).collect()
}

/// Slows a thrown decoy for a tick. Returns how far it moves.
pub fn drift(velocity: &mut Vec3, drag: f32, dt: f32) -> Vec3 {
    let before = *velocity;
    *velocity *= (-drag * dt).exp();
    (before + *velocity) * (0.5 * dt)
}
