//! What a game or a server can do to a rocket, beyond giving it a target.

use super::{
    spec::RocketSpec,
    state::{RocketState, Stage},
};
use crate::{
    api::snapshot::RocketSnapshot,
    sim::{
        battlefield::{colliders::Layer, Battlefield},
        geometry::Vec3,
        node_map::NodeHandle,
    },
};
use fyrox::core::visitor::prelude::*;

/// Sends a rocket back at its shooter, as a shot of `by`.
pub fn parry(rocket: &RocketSpec, state: &mut RocketState, by: NodeHandle, team: u32) {
    state.team = team;
    // A game may see the rocket as inbound for one more tick, and parry it again.
    if state.origin.shooter == by && state.origin.team == team {
        return;
    }
    let former = std::mem::replace(&mut state.origin.shooter, by);
    state.origin.team = team;
    state.switch_target(NodeHandle::NONE);
    state.chase(former);
    state.flight.drift = Vec3::zeros();
    state.flight.point_along(rocket.forward(state.flight.space), -state.heading(rocket));
    if let (Some(departure), Stage::Launched) = (&mut state.departure, state.stage) {
        departure.heading = -departure.heading;
    }
}

/// Makes a rocket whose team has changed forget its shooter and its orders, once it is clear of
/// that shooter.
#[inline]
pub fn follow_team(rocket: &RocketSpec, state: &mut RocketState, battlefield: &Battlefield) {
    if state.origin.team == state.team {
        return;
    }
    let space = state.flight.space;
    let tip = state.flight.position;
    let reach = 2.0 * rocket.radius;
    let is_leaving =
        battlefield.colliders.around(&Layer::SOLID, space, tip, reach).any(|collider| {
            collider.is_under(state.origin.shooter)
                && collider.nearest(space, tip, reach, 0.0).is_some()
        });
    if is_leaving {
        return;
    }
    state.origin.team = state.team;
    state.origin.shooter = NodeHandle::NONE;
    // The seeker keeps an unordered target only while that is an enemy.
    if battlefield.actors.target(state.lock.target.node).is_some() {
        state.lock.is_ordered = false;
    }
}

pub fn snapshot(rocket: &RocketSpec, state: &RocketState) -> RocketSnapshot {
    let RocketState { flight, lock, origin, team, .. } = state;
    RocketSnapshot {
        position: flight.position,
        direction: state.heading(rocket),
        speed: flight.speed,
        drift: flight.drift,
        age: flight.age,
        team: *team,
        shooter: origin.shooter,
        target: lock.target.node,
        point: lock.target.point,
        is_ordered: lock.is_ordered,
        point_velocity: lock.target.point_velocity(),
        guide: lock.target.guide(),
        bounces: Some(state.abilities.as_ref().map_or(0, |abilities| abilities.bounces)),
        pierces: Some(state.pierced().len() as u32),
    }
}

/// Puts a flying rocket where a snapshot says, unless the snapshot is not all numbers.
pub fn correct(rocket: &RocketSpec, state: &mut RocketState, to: &RocketSnapshot) {
    if !to.is_finite() {
        return;
    }
    if let (Some(bounces), true) = (to.bounces, rocket.abilities.bounce.is_some()) {
        state.abilities.get_or_insert_default().bounces = bounces;
    }
    if let (Some(count), Some(pierce)) = (to.pierces, &rocket.abilities.pierce) {
        // The rocket's own id stands for an enemy that only the server's has been through.
        let count = count.min(pierce.count + 1) as usize;
        state.abilities.get_or_insert_default().pierced.resize(count, state.id);
    }
    let flight = &mut state.flight;
    let has_moved = flight.space.flatten(to.position - flight.position).norm() > rocket.radius;
    flight.position = flight.space.flatten(to.position);
    flight.drift = flight.space.flatten(to.drift);
    flight.speed = to.speed.max(0.0);
    flight.age = to.age.max(0.0);
    flight.point_along(rocket.forward(flight.space), to.direction);
    if let (Some(abilities), true) = (&mut state.abilities, to.speed > 0.0 || has_moved) {
        abilities.rest = None;
    }
    if let (Some(departure), true) = (&mut state.departure, to.age > 0.0) {
        // The server's rocket is out of its barrel.
        departure.pivot = None;
    }

    state.team = to.team;
    state.origin.team = to.team;
    state.origin.shooter = to.shooter;
    match to.point {
        Some(point) => match to.guide {
            Some(guide) => state.lock.target.guide_to(guide, point),
            None => state.lock.target.move_to(point, to.point_velocity),
        },
        None if state.lock.target.node != to.target || state.lock.target.point.is_some() => {
            state.switch_target(to.target);
        }
        None => {}
    }
    state.lock.is_ordered = to.is_ordered;
}

/// A bomb, which removes one team's rockets within a radius.
#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct Clearing {
    pub centre: Vec3,
    pub radius: f32,
    pub team: u32,
}

impl Clearing {
    pub fn takes(&self, rocket: &RocketState) -> bool {
        let offset = rocket.flight.space.flatten(rocket.flight.position - self.centre);
        rocket.team == self.team && offset.norm() <= self.radius
    }
}
