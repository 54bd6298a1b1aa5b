//! Contacts that a rocket survives: it pierces an enemy, or bounces off scenery.

use super::{
    collision::{Contact, RocketCollisions},
    detonation::{is_armed, piercing_damage},
    flight::FlightEnd,
    flight_inputs::{FlightSettings, Goal},
    seeker::leave_pierced_target,
    state::{on_layer, RocketSettings, RocketState},
};
use crate::{
    messages::Damage,
    sim::{
        battlefield::{
            actors::{Relation, TargetKind},
            Battlefield,
        },
        geometry::{shortest_turn, unit, Rotation, Vec3},
        node_map::NodeHandle,
    },
};
use std::ops::Range;

/// How far off a surface a bounce leaves the rocket, so that its next sweep starts clear.
const STAND_OFF: f32 = 0.005;

/// Something for the caller of a step to show, and to deal.
#[derive(Debug, Clone, Copy)]
pub struct Glance {
    /// The enemy that was pierced. None for a bounce.
    pub victim: NodeHandle,
    /// Seconds into the tick.
    pub delay: f32,
    pub position: Vec3,
    /// For the effect, whose +Y points out of the surface.
    pub effect_rotation: Rotation,
    pub damage: Option<Damage>,
}

/// Flies through a tick as `Flight::advance` does, and goes on from each contact that the rocket
/// survives. Those are added to `glances`.
pub fn advance(
    (rocket, flight): (&RocketSettings, &FlightSettings),
    state: &mut RocketState,
    field: &Battlefield,
    mut goal: Option<&Goal>,
    Range { mut start, end }: Range<f32>,
    glances: &mut Vec<Glance>,
) -> Option<(f32, FlightEnd<Contact>)> {
    loop {
        let collisions = RocketCollisions::new(rocket, state, field);
        let pierced = state.abilities.as_ref().map_or(&[][..], |it| &it.pierced);
        let collisions = RocketCollisions { pierced, ..collisions };
        let (delay, stop) = state.flight.advance(flight, goal, start..end, &collisions)?;
        let FlightEnd::Touched(contact) = stop else {
            return Some((delay, stop));
        };

        let (hit, space) = (contact.hit, state.flight.space);
        let mut glance = Glance {
            victim: NodeHandle::NONE,
            delay,
            position: on_layer(hit.point, space, rocket.layer),
            effect_rotation: shortest_turn(Vec3::y(), unit(hit.normal).unwrap_or(Vec3::y()), space),
            damage: None,
        };
        if can_pierce(rocket, state, field, &contact) {
            glance.victim = hit.owner;
            glance.damage = piercing_damage(rocket, state, field, &hit, delay);
            state.abilities.get_or_insert_default().pierced.push(hit.owner);
            if hit.owner == state.lock.target.node {
                leave_pierced_target(rocket, state);
                goal = None;
            }
        } else if !bounce(rocket, state, field, &contact) {
            return Some((delay, stop));
        }
        glances.push(glance);
        start = delay;
    }
}

fn can_pierce(
    rocket: &RocketSettings,
    state: &RocketState,
    field: &Battlefield,
    contact: &Contact,
) -> bool {
    let is_decoy =
        field.actors.get(contact.hit.owner).is_some_and(|it| it.kind() == TargetKind::Decoy);
    let is_shield =
        field.colliders.get(contact.hit.collider).is_some_and(|it| it.surface.is_shield());
    state.pierced().len() < rocket.pierce as usize
        && contact.relation == Relation::Enemy
        && !(contact.is_near_miss || is_decoy || is_shield)
        && is_armed(rocket, state)
}

/// False if the rocket does not bounce off this.
fn bounce(
    rocket: &RocketSettings,
    state: &mut RocketState,
    field: &Battlefield,
    contact: &Contact,
) -> bool {
    let bounces = state.abilities.as_ref().map_or(0, |it| it.bounces);
    let Some(settings) = rocket.bounce.filter(|it| bounces < it.count) else {
        return false;
    };
    let Some((way, normal)) =
        unit(state.flight.velocity(rocket.forward)).zip(unit(contact.hit.normal))
    else {
        return false;
    };
    // Scenery that has health is there to be shot.
    let can_be_hurt = field.actors.get(contact.hit.owner).is_some_and(|it| it.is_alive());
    let steepness = (-way.dot(&normal)).min(1.0).asin().to_degrees();
    if contact.relation != Relation::Scenery
        || can_be_hurt
        || !(0.0..=settings.max_angle).contains(&steepness)
    {
        return false;
    }

    state.abilities.get_or_insert_default().bounces += 1;
    state.flight.rebound(rocket.forward, normal, settings.elasticity);
    state.flight.position += normal * STAND_OFF;
    true
}
