//! What a rocket expects to do to its target. The target is warned of any rocket that is coming
//! its way, but only one that will really arrive counts against overkill.

use crate::sim::{
    battlefield::search::SearchRequest, geometry::closest_on, rocket::flight::Flight,
};

use super::{
    collision::RocketCollisions, flight_inputs::FlightGoal, ground::Scenery,
    guidance::intercept_time, motor::MotorPhase, spec::RocketSpec, state::RocketState,
};
use crate::sim::{
    battlefield::{
        actor::Actor,
        floors::MIN_GROUND_NORMAL,
        incoming::{ExpectedBlast, ExpectedDamage},
        routes::RouteAhead,
        Battlefield,
    },
    geometry::{unit, Vec3},
    node_map::NodeHandle,
    rocket::spec::POWERED_SHARE,
};

/// For a rocket that cannot steer, the miss that is put down to error in the prediction, and the miss
/// that is still worth a warning. Each is a share of the distance to the target.
const PREDICTION_ERROR: f32 = 0.02;
const ALARMING_MISS: f32 = 0.25;

/// A shot that cannot steer is in doubt if a target that may turn has more than this many seconds to do so.
const SURE_SECONDS: f32 = 1.0;

/// A shot that lands within this many seconds has no need to know of a route.
const STRAIGHT_SECONDS: f32 = 0.25;

/// An unguided rocket looks for what it will hit this many seconds ahead, in this many straight pieces, and
/// to each side by this share of the distance, for enemies that are walking into its way.
const LOOK_AHEAD_SECONDS: f32 = 6.0;
const COURSE_PIECES: u32 = 6;
const COURSE_SPREAD: f32 = 0.15;

#[inline]
pub fn can_steer(rocket: &RocketSpec, state: &RocketState) -> bool {
    rocket.steering.can_turn()
        && !state.pilot.has_given_up()
        && rocket.motor.phase(state.flight.age) != MotorPhase::BurntOut
}

/// Call after the rocket has moved. `goal` is as it was `dt` ago.
#[inline(always)]
pub fn predict_impact(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    goal: Option<&FlightGoal>,
    dt: f32,
) {
    let impact = match goal {
        None => None,
        Some(goal) if can_steer(rocket, state) => Some(steered_impact(rocket, state, goal)),
        Some(&goal) => {
            let is_near =
                state.lock.time_to_impact.is_some_and(|seconds| seconds < STRAIGHT_SECONDS);
            let route = || battlefield.route_ahead(state.lock.target.node, state.flight.space);
            unsteered_impact(rocket, state, &goal, if is_near { None } else { route() }, dt)
        }
    };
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

#[inline(always)]
fn steered_impact(rocket: &RocketSpec, state: &RocketState, goal: &FlightGoal) -> ImpactEstimate {
    let offset = goal.motion.position - state.flight.position;
    let speed = rocket.motor.speed.max(1e-6);
    match intercept_time(offset, goal.motion.velocity, speed) {
        Some(seconds) => {
            // A rocket that burns out on its last stretch still coasts in.
            let has_fuel =
                state.flight.age + POWERED_SHARE * seconds <= rocket.motor.powered_seconds();
            ImpactEstimate { seconds, can_reach: has_fuel && !state.lock.is_walled_off }
        }
        None => ImpactEstimate { seconds: offset.norm() / speed, can_reach: false },
    }
}

/// Where a rocket's tip will be in some seconds, if it does not turn or touch anything.
#[inline]
pub fn coasting<'a>(rocket: &'a RocketSpec, state: &RocketState) -> impl Fn(f32) -> Vec3 + 'a {
    let Flight { position, drift, age, .. } = state.flight;
    let motor = &rocket.motor;
    let heading = state.heading(rocket);
    let flown = motor.distance_after(age);
    let dropped = motor.drop_after(age);
    // The flight's drift already holds the speed that gravity has given it so far.
    let falling_speed = (motor.drop_after(age + 0.01) - dropped) / 0.01;
    move |seconds| {
        let drop = motor.drop_after(age + seconds) - dropped - falling_speed * seconds;
        position + heading * (motor.distance_after(age + seconds) - flown) + drift * seconds
            - Vec3::y() * drop
    }
}

/// The first enemy that a rocket which cannot turn is about to hit or graze, if any.
pub fn target_on_course(
    rocket: &RocketSpec,
    state: &RocketState,
    battlefield: &Battlefield,
    SearchRequest { hunter, view, .. }: &SearchRequest,
) -> NodeHandle {
    let Flight { space, age, .. } = state.flight;
    let tip_after = coasting(rocket, state);

    let seconds = (rocket.motor.lifetime - age).min(LOOK_AHEAD_SECONDS);
    let piece = seconds / COURSE_PIECES as f32;
    let width = rocket.radius + rocket.near_miss();
    let first_in_piece = |index: u32| {
        let start = piece * index as f32;
        let [from, to] = [start, start + piece].map(&tip_after);
        let bulge = (tip_after(start + 0.5 * piece) - from.lerp(&to, 0.5)).norm();
        let reach = width + bulge + COURSE_SPREAD * (to - state.flight.position).norm();
        let near = battlefield.actors.along(space, from, to, reach, &rocket.kinds);
        let met = near.filter_map(|enemy| {
            let [first, last] = [start, start + piece].map(|seconds| {
                space.flatten(enemy.motion.position + enemy.motion.velocity * seconds)
            });
            let (share, miss) = closest_on(from - first, to - last);
            let is_met = miss <= 2.0 * enemy.radius + width + bulge
                && (index > 0 || share > 0.0)
                && hunter.may_take(&battlefield.actors, enemy)
                && !state.pierced().contains(&enemy.node)
                && view.contains(space.flatten(enemy.motion.position));
            is_met.then_some((share, enemy))
        });
        met.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.rank.cmp(&b.1.rank))).map(|(_, it)| it.node)
    };
    (0..COURSE_PIECES).find_map(first_in_piece).unwrap_or_default()
}

/// None if the rocket is going nowhere near its goal.
fn unsteered_impact(
    rocket: &RocketSpec,
    state: &RocketState,
    goal: &FlightGoal,
    route: Option<RouteAhead>,
    dt: f32,
) -> Option<ImpactEstimate> {
    let flight = &state.flight;
    let motor = &rocket.motor;
    let age = flight.age;
    let tip_after = coasting(rocket, state);
    let gap_after = |seconds: f32| {
        let tip = tip_after(seconds);
        let travel = match route {
            Some(route) => route.travel(seconds + dt),
            None => goal.motion.travel(seconds + dt),
        };
        goal.motion.position + travel - tip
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
    let may_turn_away = seconds > SURE_SECONDS
        && goal.motion.velocity.norm() * seconds > goal.radius
        && !route.is_some_and(|route| route.is_certain);
    let can_reach = miss <= PREDICTION_ERROR * distance && !may_turn_away;
    is_alarming.then_some(ImpactEstimate { seconds, can_reach })
}

/// Whether the rocket is flying straight at a wall that stands between it and its target.
pub fn is_walled_off(
    rocket: &RocketSpec,
    state: &RocketState,
    target: &Actor,
    battlefield: &Battlefield,
) -> bool {
    let flight = &state.flight;
    if rocket.goes_round() || !battlefield.has_scenery {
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
    let lock = &state.lock;
    let target = lock.time_to_impact.map_or(NodeHandle::NONE, |_| lock.target.node);
    let sure_damage = || state.abilities.as_ref()?.sure_damage;
    ExpectedDamage {
        target,
        team: state.team,
        damage: if lock.will_miss { 0.0 } else { sure_damage().unwrap_or(state.damage(rocket)) },
        time_to_impact: lock.time_to_impact.unwrap_or_default(),
    }
}

/// What a rocket that expects this of its target is sure to do around it.
#[inline]
pub fn expected_blast(
    rocket: &RocketSpec,
    state: &RocketState,
    expected: &ExpectedDamage,
) -> Option<ExpectedBlast> {
    // A proximity fuse may set it off that much further from the neighbours.
    let radius = rocket.warhead.blast_radius - rocket.warhead.proximity_fuse;
    // A rocket that pierces has no blast there, and one that opens in flight has none at all.
    let is_sure = radius > 0.0
        && expected.damage > 0.0
        && expected.target.is_some()
        && rocket.abilities.pierce.is_none()
        && !rocket.can_release;
    is_sure.then(|| {
        let least_share =
            rocket.abilities.falloff.as_ref().map_or(1.0, |falloff| falloff.far_share);
        ExpectedBlast {
            target: expected.target,
            team: expected.team,
            time_to_impact: expected.time_to_impact,
            radius,
            damage: state.damage(rocket) * least_share * radius / rocket.warhead.blast_radius,
            damage_type: rocket.damage_type,
        }
    })
}
