//! A rocket's warhead as an attack, and what it is sure to do to its target.

use super::collision::shot_filter;
use crate::sim::{
    battlefield::{actor::Actor, Battlefield},
    hit::{attack::Attack, forecast::is_unprotected},
    random::derive_seed,
    rocket::{spec::RocketSpec, state::RocketState},
};

/// A rocket's warhead, `delay` seconds into the step.
pub fn attack_of(rocket: &RocketSpec, state: &RocketState, delay: f32) -> Attack {
    let hits = state.pierced().len() as u64;
    Attack {
        damage: state.damage(rocket),
        payload: state.origin.payload,
        filter: shot_filter(rocket, state),
        launcher: state.origin.launcher,
        rocket: state.id,
        space: Some(state.flight.space),
        delay,
        seed: rocket.extras.is_some().then(|| derive_seed(state.pilot.seed, 50 + hits)),
        distance: Some(rocket.motor.distance_after(state.flight.age)),
        is_replica: state.origin.is_replica,
        ..rocket.attack()
    }
}

/// What the rocket is sure to deal to a target that it reaches. None if that is all that it has.
#[inline]
pub fn sure_damage(
    rocket: &RocketSpec,
    state: &RocketState,
    battlefield: &Battlefield,
    target: &Actor,
) -> Option<f32> {
    // A mine is laid in hope.
    if rocket.abilities.mine.is_some() {
        return Some(0.0);
    }
    if rocket.extras.is_none() && is_unprotected(battlefield, target) {
        return None;
    }
    Some(forecast(rocket, state, battlefield, target))
}

#[cold]
fn forecast(
    rocket: &RocketSpec,
    state: &RocketState,
    battlefield: &Battlefield,
    target: &Actor,
) -> f32 {
    let position = state.flight.position;
    let to_go = state.flight.space.flatten(target.motion.position - position).norm();
    let mut attack = attack_of(rocket, state, 0.0);
    attack.distance = attack.distance.map(|flown| flown + to_go);
    attack.forecast(battlefield, target, position, rocket.goes_round()).sure_damage
}
