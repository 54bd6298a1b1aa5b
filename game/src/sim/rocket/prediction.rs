//! What a rocket expects to do to its target. The target is warned of any rocket that is coming
//! its way, but only one that will really arrive counts against overkill.

use super::{
    collision::RocketCollisions,
    flight_inputs::{FlightGoal, Surroundings},
    guidance::intercept_time,
    motor::MotorPhase,
    spec::RocketSpec,
    state::RocketState,
};
use crate::sim::{
    battlefield::{
        actors::Actor, floors::MIN_GROUND_NORMAL, incoming::ExpectedDamage, Battlefield,
    },
    geometry::{unit, Vec3},
    node_map::NodeHandle,
};

/// For a rocket that cannot steer, the miss that is put down to error in the prediction, and the miss
/// that is still worth a warning. Each is a share of the distance to the target.
const PREDICTION_ERROR: f32 = 0.02;
const ALARMING_MISS: f32 = 0.25;

#[inline]
pub fn can_steer(rocket: &RocketSpec, state: &RocketState) -> bool {
    rocket.steering.can_turn()
        && !state.pilot.has_given_up()
        && rocket.motor.phase(state.flight.age) != MotorPhase::BurntOut
}

/// Call after the rocket has moved. `goal` is as it was `dt` ago.
#[inline]
pub fn predict_impact(
    rocket: &RocketSpec,
    state: &mut RocketState,
    goal: Option<&FlightGoal>,
    dt: f32,
) {
    let impact = goal.and_then(|goal| {
        if can_steer(rocket, state) {
            Some(steered_impact(rocket, state, goal))
        } else {
            unsteered_impact(rocket, state, goal, dt)
        }
    });
    state.lock.time_to_impact = impact.map(|impact| impact.seconds);
    state.lock.will_miss = impact.is_some_and(|impact| {
        let age = state.flight.age + impact.seconds;
        !impact.can_reach || age > rocket.motor.lifetime + dt || age < rocket.warhead.arming_delay
    });
}

#[derive(Clone, Copy)]
struct ImpactEstimate {
    seconds: f32,
    can_reach: bool,
}

#[inline]
fn steered_impact(rocket: &RocketSpec, state: &RocketState, goal: &FlightGoal) -> ImpactEstimate {
    let offset = goal.motion.position - state.flight.position;
    let speed = rocket.motor.speed.max(1e-6);
    match intercept_time(offset, goal.motion.velocity, speed) {
        Some(seconds) => {
            // A rocket that burns out on its last stretch still coasts in.
            let has_fuel = state.flight.age + 0.75 * seconds <= rocket.motor.powered_seconds();
            ImpactEstimate { seconds, can_reach: has_fuel && !state.lock.is_walled_off }
        }
        None => ImpactEstimate { seconds: offset.norm() / speed, can_reach: false },
    }
}

/// None if the rocket is going nowhere near its goal.
fn unsteered_impact(
    rocket: &RocketSpec,
    state: &RocketState,
    goal: &FlightGoal,
    dt: f32,
) -> Option<ImpactEstimate> {
    let flight = &state.flight;
    let motor = &rocket.motor;
    let age = flight.age;
    let heading = state.heading(rocket);
    // The flight's drift already holds the speed that gravity has given it so far.
    let falling_speed = (motor.drop_after(age + 0.01) - motor.drop_after(age)) / 0.01;
    let gap_after = |seconds: f32| {
        let flown = motor.distance_after(age + seconds) - motor.distance_after(age);
        let drop =
            motor.drop_after(age + seconds) - motor.drop_after(age) - falling_speed * seconds;
        let tip = flight.position + heading * flown + flight.drift * seconds - Vec3::y() * drop;
        goal.motion.position + goal.motion.travel(seconds + dt) - tip
    };

    // Newton's method finds the closest approach.
    let closest_from = |mut seconds: f32| {
        let mut gap = gap_after(seconds);
        for _ in 0..4 {
            let closing = (gap - gap_after(seconds + 0.02)) / 0.02;
            let step = gap.dot(&closing) / closing.norm_squared().max(1e-12);
            seconds = (seconds + step).clamp(0.0, motor.lifetime);
            gap = gap_after(seconds);
            if step.abs() < 0.01 {
                break;
            }
        }
        (seconds, gap)
    };
    let distance = gap_after(0.0).norm();
    let (mut seconds, mut gap) = closest_from(0.0);

    // A shell on a high arc first draws away, and comes nearest as it falls to its target's height.
    if motor.phase(age) == MotorPhase::BurntOut && motor.gravity > 0.0 {
        let rise = state.velocity(rocket).y;
        let height = flight.position.y - goal.motion.position.y;
        let fall =
            (rise + (rise * rise + 2.0 * motor.gravity * height).max(0.0).sqrt()) / motor.gravity;
        let falling = closest_from(fall.clamp(0.0, motor.lifetime));
        if falling.1.norm() < gap.norm() {
            (seconds, gap) = falling;
        }
    }

    let miss = gap.norm() - goal.radius - rocket.radius.max(rocket.warhead.proximity_fuse);
    let is_alarming = seconds > 0.0 && miss < 2.0 * goal.radius + ALARMING_MISS * distance;
    is_alarming
        .then_some(ImpactEstimate { seconds, can_reach: miss <= PREDICTION_ERROR * distance })
}

/// Whether the rocket is flying straight at a wall that stands between it and its target.
pub fn is_walled_off(
    rocket: &RocketSpec,
    state: &RocketState,
    target: &Actor,
    battlefield: &Battlefield,
) -> bool {
    let flight = &state.flight;
    let goes_round = rocket.abilities.avoidance.is_some() || rocket.deviation.loft > 0.0;
    if goes_round || !battlefield.has_scenery {
        return false;
    }
    let aim_point = flight.space.flatten(target.motion.position + state.lock.target.offset);
    let Some(sight) = unit(aim_point - flight.position) else {
        return false;
    };
    let collisions = RocketCollisions::new(rocket, state, battlefield);
    let is_wall_before = |end: Vec3| {
        let scenery = collisions.first_scenery(flight.position, end, 0.0);
        scenery.is_some_and(|hit| hit.normal.y.abs() < MIN_GROUND_NORMAL)
    };
    let distance = (aim_point - flight.position).norm() - target.radius - rocket.radius;
    is_wall_before(flight.position + sight * distance)
        && is_wall_before(flight.position + state.heading(rocket) * distance)
}

#[inline]
pub fn expected_damage(rocket: &RocketSpec, state: &RocketState) -> ExpectedDamage {
    let time_to_impact = state.lock.time_to_impact;
    ExpectedDamage {
        target: time_to_impact.map_or(NodeHandle::NONE, |_| state.lock.target.node),
        team: state.team,
        damage: if state.lock.will_miss { 0.0 } else { state.damage(rocket) },
        time_to_impact: time_to_impact.unwrap_or_default(),
    }
}
