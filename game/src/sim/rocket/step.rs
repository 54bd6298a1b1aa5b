//! A rocket's tick: seek, split, fly, detonate.

use super::{
    cluster::MAX_CLUSTER_DEPTH,
    collision::{Contact, RocketCollisions},
    converge::Approach,
    detonation::{end_flight, end_in_the_air, Detonation},
    flight::{Flight, FlightEnd},
    flight_inputs::{Goal, Surroundings},
    glance::{self, Glance},
    ground::{launch_heading, Turning},
    orders::follow_team,
    prediction::{can_steer, expected_damage, predict_impact},
    seeker::{self, NewLock},
    state::{RocketSettings, RocketState},
};
use crate::{
    messages::{Cause, Ending},
    sim::{
        battlefield::{incoming::ExpectedDamage, Battlefield},
        geometry::{is_finite, shortest_turn, unit, Rotation, Space, Vec3},
        tracking::Sighting,
    },
};

/// What happened to a rocket in one tick.
#[derive(Debug, Default, Clone)]
pub struct RocketTick {
    /// Seconds into the tick at which the rocket started to move. Only a first tick starts late.
    pub start: f32,
    pub new_lock: Option<NewLock>,
    pub has_ignited: bool,
    /// What the rocket has pierced or bounced off, in order.
    pub glances: Box<[Glance]>,
    /// Set if the rocket has ended.
    pub detonation: Option<Box<Detonation>>,
    /// The flight left the range of numbers, and so was ended.
    pub has_overflowed: bool,
    is_first: bool,
    search_work: i32,
}

impl RocketTick {
    /// Whether a default tick would tell the caller and the battlefield just as much.
    #[inline]
    pub fn is_uneventful(&self) -> bool {
        self.new_lock.is_none()
            && self.detonation.is_none()
            && self.glances.is_empty()
            && !self.is_first
    }
}

/// Where a rocket's node is as the flight starts.
pub struct StartPose {
    pub space: Space,
    pub position: Vec3,
    pub rotation: Rotation,
    /// How far the tip is ahead of the node.
    pub nose: f32,
}

/// Starts the flight. Call it once, before the first step.
pub fn take_off(
    rocket: &RocketSettings,
    state: &mut RocketState,
    field: &Battlefield,
    start: StartPose,
) {
    let StartPose { space, position, mut rotation, nose } = start;
    state.flight.space = space;
    let departure = state.departure.get();
    let guards_ground =
        rocket.steering.can_turn() && *rocket.steering.avoid_ground && field.has_scenery;
    let target = field.actors.get(state.lock.target.node).filter(|_| state.origin.turret.is_some());
    let to_target = target.and_then(|it| {
        unit(space.flatten(it.motion.position + state.lock.target.offset - position))
    });
    if let Some(axis) = to_target.or(departure.axis).filter(|_| guards_ground) {
        let (heading, speed) = (space.flatten(rotation * rocket.forward), *rocket.motor.speed);
        let turn_radius = rocket.steering.turn_radius(speed);
        let turning = Turning {
            space,
            position: space.flatten(position),
            heading,
            speed,
            turn_radius,
            radius: rocket.radius,
        };
        let straight = nose
            + rocket.motor.distance_after(rocket.steering.delay.max(*rocket.motor.ignition_delay));
        let collisions = RocketCollisions::new(rocket, state, field);
        let raised = launch_heading(&turning, axis, straight, |from, to, margin| {
            collisions.first_scenery(from, to, margin)
        });
        rotation = shortest_turn(heading, raised, space) * rotation;
    }

    let (tip, seed) =
        (position + rotation * rocket.forward * nose, departure.seed.unwrap_or_default());
    state.flight = Flight::new(space, tip, rotation, rocket.motor.first_speed(), seed);
    // With no barrel, the tip may still poke through a wall.
    state.departure.get_mut().pivot.get_or_insert(position);
    state.flight.drift = space
        .flatten(departure.velocity * *rocket.motor.inherit_velocity + departure.added_velocity);
    state.is_flying = true;
}

/// Flies one tick. `plain_node` is where [`TrackedTarget::plain_node`] is, if there is such a node.
/// Pass the result to [`report`] before the next new rocket is stepped.
///
/// [`TrackedTarget::plain_node`]: crate::sim::tracked_target::TrackedTarget::plain_node
#[inline]
pub fn step(
    rocket: &RocketSettings,
    state: &mut RocketState,
    field: &Battlefield,
    plain_node: Option<&Sighting>,
    dt: f32,
) -> RocketTick {
    let departure = state.departure.take();
    let start = departure.as_ref().map_or(0.0, |it| it.delay).min(dt);
    let mut tick = RocketTick { start, is_first: state.flight.age == 0.0, ..RocketTick::default() };
    let explode = |state: &mut RocketState, cause| {
        Some(Box::new(end_in_the_air(rocket, state, field, Ending::Exploded(cause), start)))
    };

    let salvo = departure.as_ref().and_then(|it| it.salvo);
    if let Some(place) = salvo.filter(|it| it.count > 1 && rocket.converge.is_some()) {
        state.abilities.get_or_insert_default().approach = Some(Approach::new(place));
    }
    let pivot = departure.and_then(|it| it.pivot);
    if let Some(pivot) = pivot.filter(|it| tick.is_first && *it != state.flight.position) {
        let collisions = RocketCollisions::new(rocket, state, field);
        if let Some(contact) = collisions.contact_in_barrel(pivot, state.flight.position) {
            let end = FlightEnd::Touched(contact);
            tick.detonation = Some(Box::new(end_flight(rocket, state, field, end, start)));
            return tick;
        }
    }
    if state.is_told_to_detonate {
        tick.detonation = explode(state, Cause::Commanded);
        return tick;
    }

    follow_team(rocket, state, field);
    let goal = match seeker::seek(rocket, state, field, plain_node, dt) {
        Ok(found) => {
            (tick.new_lock, tick.search_work) = (found.new_lock, found.search_work);
            found.goal
        }
        Err(cause) => {
            tick.detonation = explode(state, cause);
            return tick;
        }
    };
    if should_split(rocket, state, goal.as_ref()) {
        tick.detonation = explode(state, Cause::Split);
        return tick;
    }

    let Flight { position, rotation, age, .. } = state.flight;
    let mut paced_time = None;
    let mut end = if rocket.pierce > 0 || rocket.bounce.is_some() || state.abilities.is_some() {
        advance_with_abilities(rocket, state, field, (goal, dt), &mut tick, &mut paced_time)
    } else {
        let collisions = RocketCollisions::new(rocket, state, field);
        state.flight.advance(&rocket.flight(&state.lock), goal.as_ref(), start..dt, &collisions)
    };
    tick.has_ignited = (age..state.flight.age).contains(&rocket.motor.ignition_delay);
    if !is_finite(state.flight.position) || !state.flight.rotation.norm_squared().is_finite() {
        (state.flight.position, state.flight.rotation) = (position, rotation);
        tick.has_overflowed = true;
        end = Some((start, FlightEnd::Expired));
    }
    if let Some((delay, end)) = end {
        tick.detonation = Some(Box::new(end_flight(rocket, state, field, end, delay)));
        return tick;
    }

    predict_impact(rocket, state, goal.as_ref(), dt);
    if let Some((seconds, paced)) = state.lock.time_to_impact.as_mut().zip(paced_time) {
        *seconds = seconds.max(paced);
    }
    seeker::ask_for_search(rocket, state);
    tick
}

/// The move of a rocket that pierces, bounces or converges. One that converges sets `paced_time` to
/// its salvo's time to impact.
#[cold]
fn advance_with_abilities(
    rocket: &RocketSettings,
    state: &mut RocketState,
    field: &Battlefield,
    (mut goal, dt): (Option<Goal>, f32),
    tick: &mut RocketTick,
    paced_time: &mut Option<f32>,
) -> Option<(f32, FlightEnd<Contact>)> {
    let mut flight = rocket.flight(&state.lock);
    let steers = can_steer(rocket, state);
    if let Some(approach) = state.abilities.as_mut().and_then(|it| it.approach.as_mut()) {
        approach.seconds_needed = None;
        let salvo_seconds =
            field.pacing.seconds_needed((approach.place.id, state.lock.target.node));
        let paced = rocket.converge.zip(goal).filter(|_| steers).and_then(|(settings, goal)| {
            approach.pace((settings, &flight), &state.flight, &goal, salvo_seconds, dt - tick.start)
        });
        if let Some(paced) = paced {
            (goal, flight.speed_limit) = (Some(paced.goal), paced.speed_limit);
            *paced_time = Some(paced.time_to_impact);
        }
    }

    let mut glances = Vec::new();
    let end = glance::advance(
        (rocket, &flight),
        state,
        field,
        goal.as_ref(),
        tick.start..dt,
        &mut glances,
    );
    tick.glances = glances.into();
    end
}

#[inline]
fn should_split(rocket: &RocketSettings, state: &RocketState, goal: Option<&Goal>) -> bool {
    let Some(cluster) = &rocket.cluster else {
        return false;
    };
    let distance = goal.map(|goal| (goal.motion.position - state.flight.position).norm());
    state.origin.depth < MAX_CLUSTER_DEPTH && cluster.opens_in_flight(state.flight.age, distance)
}

/// Tells the battlefield of a tick: what the rocket expects to hit, and any search that it wants.
/// A default `tick` serves for any but the first, and for a rocket that has come from a saved game.
#[inline]
pub fn report(
    rocket: &RocketSettings,
    state: &RocketState,
    tick: &RocketTick,
    field: &mut Battlefield,
) {
    field.searches.record_seeker_work(tick.search_work);
    if state.has_ended {
        return field.incoming.retire(rocket.node);
    }
    let expected = expected_damage(rocket, state);
    if tick.is_first {
        field.incoming.report_now(rocket.node, expected);
    } else {
        field.incoming.report(rocket.node, expected);
    }
    if let Some(approach) = state.abilities.as_ref().and_then(|it| it.approach.as_ref()) {
        let seconds = approach.seconds_needed.unwrap_or_default();
        field.pacing.report((approach.place.id, state.lock.target.node), seconds);
    }
    if state.lock.is_searching {
        field.searches.request(seeker::search_request(rocket, state));
    }
}

/// Counts a rocket that has just been fired from `position`, so that the next shot allows for it.
pub fn report_launch(
    rocket: &RocketSettings,
    state: &RocketState,
    position: Vec3,
    field: &mut Battlefield,
) {
    let target = state.lock.target.node;
    let distance =
        field.actors.get(target).map_or(0.0, |it| (it.motion.position - position).norm());
    let expected = ExpectedDamage {
        target,
        team: rocket.side.team,
        damage: rocket.warhead.damage.max(0.0),
        time_to_impact: distance / rocket.motor.speed.max(1e-3),
    };
    field.incoming.report_now(rocket.node, expected);
}
