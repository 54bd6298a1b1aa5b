//! The short way through a step in which a rocket has nothing to decide, as in most of its steps. It
//! follows the plan that the last full step left, and flies just as a full step would.

use super::{
    collision::RocketCollisions,
    flight::Flight,
    flight_inputs::{FlightGoal, PathSegment, Surroundings},
    motor::MotorPhase,
    pilot::is_one_step,
    prediction::{can_steer, predict_impact},
    seeker::{ask_for_search, goal_of, keep_lock_on},
    spec::RocketSpec,
    state::RocketState,
    step::flight_settings,
};
use crate::{
    settings::abilities::Abilities,
    sim::{
        battlefield::Battlefield,
        geometry::{is_finite, to_simd, Vec3},
    },
};

/// Whether a rocket's abilities act only where it strikes something. Any other needs the full step.
pub fn can_cruise(abilities: &Abilities) -> bool {
    let others = Abilities {
        pierce: None,
        bounce: None,
        status: None,
        critical: None,
        falloff: None,
        lasting_area: None,
        ..abilities.clone()
    };
    others == Abilities::default()
}

/// Takes the step. None, with the flight as it was, if the full step is needed.
#[inline(always)]
pub fn cruise(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    dt: f32,
) -> Option<()> {
    let age = state.flight.age;
    let is_routine = rocket.can_cruise
        && state.departure.is_none()
        && state.orders.is_none()
        && !state.lock.is_searching
        && !state.origin.is_replica
        && state.origin.team == state.team
        && is_one_step(dt)
        && age > rocket.motor.ignition_delay
        && rocket.motor.lifetime - age > dt;
    if !is_routine {
        return None;
    }
    if !state.lock.target.is_set() {
        return follow_plan(rocket, state, battlefield, None, dt);
    }

    let target = battlefield.actors.target(state.lock.target.node)?;
    // A rocket that is keeping a direction has a full step soon, which its review can wait for.
    let is_review_due = state.lock.until_review <= dt
        && !(can_steer(rocket, state) && age < state.pilot.autopilot.course.steer_at);
    if target.has_new_decoy || !state.lock.is_announced || is_review_due {
        return None;
    }
    let target = state.lock.target.follow_actor(target)?;
    let goal = keep_lock_on(target, rocket, state, battlefield, 0.0)?;
    follow_plan(rocket, state, battlefield, Some(&goal), dt)
}

#[inline(always)]
fn follow_plan(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    goal: Option<&FlightGoal>,
    dt: f32,
) -> Option<()> {
    let settings = flight_settings(rocket, state, battlefield);
    let mut flight = state.flight.clone();
    let Flight { position: from, age, .. } = state.flight;
    flight.age += dt;
    flight.is_parked = false;
    let moved = match rocket.motor.phase(age + 0.5 * dt) {
        MotorPhase::Burning => {
            let heading = flight.heading(settings.forward);
            let plan = state.pilot.kept_plan(&flight, heading, &settings, goal, dt)?;
            flight.burn(&settings, heading, plan, dt)
        }
        phase => flight.coast(&settings, phase, dt),
    };
    flight.position = from + moved;
    if !is_finite(flight.position) {
        return None;
    }

    let mut is_leaving = false;
    if let Some(goal) = goal {
        let closing = to_simd(flight.position) - to_simd(from) - to_simd(goal.motion.velocity) * dt;
        let ahead = (to_simd(goal.motion.position) - to_simd(from)).dot(closing);
        let is_closing = ahead >= closing.length_squared().max(1e-20);
        // The step in which the rocket passes its goal, or turns back to it, is a full one.
        if is_closing != state.pilot.autopilot.was_closing {
            return None;
        }
        is_leaving = ahead < 0.0 && !rocket.steering.can_turn() && !rocket.motor.falls();
    }

    let segment = PathSegment { from, to: flight.position, start: 0.0, duration: dt, age };
    if !RocketCollisions::is_plainly_clear(rocket, battlefield, flight.space, &segment)
        && touches(rocket, state, battlefield, flight.position, dt)
    {
        return None;
    }

    state.flight = flight;
    state.lock.until_review -= dt;
    let is_on_course = can_steer(rocket, state) && state.flight.age > rocket.steering.delay + dt;
    match &mut state.lock.time_to_impact {
        Some(seconds) if is_on_course && goal.is_some() => *seconds = (*seconds - dt).max(0.0),
        None if is_leaving => {}
        _ if goal.is_none() => predict_impact(rocket, state, battlefield, None, dt),
        _ => predict_afresh(rocket, state, battlefield, dt),
    }
    ask_for_search(rocket, state, battlefield);
    Some(())
}

/// Finds the goal again, so that the usual step can keep its own in registers.
#[inline(never)]
fn predict_afresh(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    dt: f32,
) {
    let target = state.lock.target.follow(battlefield, None);
    let goal = target.map(|target| goal_of(target, rocket, state, 0.0));
    predict_impact(rocket, state, battlefield, goal.as_ref(), dt);
}

#[inline(never)]
fn touches(
    rocket: &RocketSpec,
    state: &RocketState,
    battlefield: &Battlefield,
    to: Vec3,
    dt: f32,
) -> bool {
    let Flight { position: from, age, .. } = state.flight;
    let segment = &PathSegment { from, to, start: 0.0, duration: dt, age };
    let mut collisions = RocketCollisions::new(rocket, state, battlefield);
    collisions.pierced = state.pierced();
    collisions.first_contact(segment).is_some()
}
