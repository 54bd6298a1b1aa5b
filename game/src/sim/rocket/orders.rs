//! What a game or a server can do to a rocket in flight, beyond giving it a target.

use super::state::{RocketSettings, RocketState};
use crate::{
    sim::{
        battlefield::{colliders::Layer, Battlefield},
        geometry::{is_finite, shortest_turn, unit, Vec3},
        node_map::NodeHandle,
    },
    snapshot::RocketSnapshot,
};

/// Sends a flying rocket back at its shooter, as a shot of `by`. `forward` is its model's nose.
pub fn parry(state: &mut RocketState, forward: Vec3, by: NodeHandle, team: u32) {
    // A game may see the rocket as inbound for one more tick, and parry it again.
    if state.origin.shooter == by && state.origin.team == Some(team) {
        return;
    }
    let former = std::mem::replace(&mut state.origin.shooter, by);
    state.origin.team = Some(team);
    state.lock.take(NodeHandle::NONE);
    state.chase(former);
    state.flight.drift = Vec3::zeros();
    point_along(state, forward, -state.flight.heading(forward));
}

/// Makes a rocket whose team has changed forget its shooter and its orders, once it is clear of
/// that shooter.
#[inline]
pub fn follow_team(rocket: &RocketSettings, state: &mut RocketState, field: &Battlefield) {
    if *state.origin.team.get_or_insert(rocket.side.team) == rocket.side.team {
        return;
    }
    let (space, tip, reach) = (state.flight.space, state.flight.position, 2.0 * rocket.radius);
    let is_leaving = field.colliders.around(&Layer::SOLID, space, tip, reach).any(|collider| {
        collider.is_under(state.origin.shooter)
            && collider.nearest(space, tip, reach, 0.0).is_some()
    });
    if is_leaving {
        return;
    }
    (state.origin.team, state.origin.shooter) = (Some(rocket.side.team), NodeHandle::NONE);
    // The seeker keeps an unordered target only while that is an enemy.
    if field.actors.target(state.lock.target.node).is_some() {
        state.lock.is_ordered = false;
    }
}

pub fn snapshot(state: &RocketState, forward: Vec3, team: u32) -> RocketSnapshot {
    let RocketState { flight, lock, origin, .. } = state;
    RocketSnapshot {
        position: flight.position,
        direction: flight.heading(forward),
        speed: flight.speed,
        drift: flight.drift,
        age: flight.age,
        team,
        shooter: origin.shooter,
        target: lock.target.node,
        point: lock.target.point,
        is_ordered: lock.is_ordered,
    }
}

/// Puts a flying rocket where a snapshot says. False for a snapshot that is not all numbers.
pub fn correct(state: &mut RocketState, forward: Vec3, to: &RocketSnapshot) -> bool {
    if !is_finite(to.position + to.direction + to.drift + Vec3::new(to.speed, to.age, 0.0)) {
        return false;
    }
    let flight = &mut state.flight;
    (flight.position, flight.drift) =
        (flight.space.flatten(to.position), flight.space.flatten(to.drift));
    (flight.speed, flight.age) = (to.speed.max(0.0), to.age.max(0.0));
    point_along(state, forward, to.direction);

    (state.origin.team, state.origin.shooter) = (Some(to.team), to.shooter);
    match to.point {
        Some(point) => state.lock.target.move_to(point),
        None if state.lock.target.node != to.target || state.lock.target.point.is_some() => {
            state.lock.take(to.target);
            state.flight.new_approach();
        }
        None => {}
    }
    state.lock.is_ordered = to.is_ordered;
    true
}

fn point_along(state: &mut RocketState, forward: Vec3, direction: Vec3) {
    let flight = &mut state.flight;
    if let Some(direction) = unit(flight.space.flatten(direction)) {
        let turn = shortest_turn(flight.heading(forward), direction, flight.space);
        flight.rotation = turn * flight.rotation;
    }
}
