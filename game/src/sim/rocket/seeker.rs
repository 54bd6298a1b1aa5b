//! How a rocket finds a target, keeps its lock, and loses it.

use super::{
    flight_inputs::FlightGoal,
    prediction::{can_steer, is_walled_off},
    spec::RocketSpec,
    state::RocketState,
};
use crate::{
    api::messages::Cause,
    settings::seeker::{Arrival, OnLost},
    sim::{
        battlefield::{
            actor::{Actor, Relation, TargetKind},
            hunter::Hunter,
            search::{FieldOfView, SearchRequest, SEEKER_WORK_PER_TICK},
            Battlefield,
        },
        geometry::Vec3,
        node_map::NodeHandle,
        random::roll,
        rocket::{points::goal_at_point, prediction::target_on_course, warhead::sure_damage},
        tracked_target::TargetState,
        tracking::Sighting,
    },
};

/// Seconds between a seeker's repeat searches, and between reviews of the target that it has.
const REVIEW_INTERVAL: f32 = 0.25;
/// The looks that unguided rockets take in one step, at what they are about to hit among many targets.
/// In a swarm that would need more, each looks less often.
const LOOKS_PER_STEP: f32 = 128.0;
/// Among fewer targets than this a look is cheaper in proportion.
const MANY_TARGETS: f32 = 64.0;

/// A rocket has taken a target.
#[derive(Debug, Clone, Copy)]
pub struct NewLock {
    pub target: NodeHandle,
    pub is_decoy: bool,
}

#[derive(Default)]
pub struct SeekResult {
    /// What to fly at in this tick.
    pub goal: Option<FlightGoal>,
    pub new_lock: Option<NewLock>,
    /// How much of the tick's search budget was used.
    pub search_work: i32,
}

/// The seeker's part of a step. An error is a reason to detonate. The step starts `elapsed` seconds after
/// the time that the battlefield shows.
#[inline(always)]
pub fn seek(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    sighting: Option<&Sighting>,
    elapsed: f32,
    dt: f32,
    result: &mut SeekResult,
) -> Result<(), Cause> {
    state.lock.until_review -= dt;
    if std::mem::take(&mut state.lock.is_searching) && !state.lock.is_ordered {
        if let Some(found) = battlefield.searches.answer_for(state.id) {
            accept_search(state, found);
        }
    }

    if state.lock.target.is_set() {
        result.goal = keep_lock(rocket, state, battlefield, sighting, elapsed);
        if result.goal.is_none() {
            lose_lock(rocket, state)?;
            // On Lost may have left the rocket a point to fly to.
            result.goal = keep_new_lock(rocket, state, battlefield, elapsed);
        }
    }

    if result.goal.is_some() {
        if let Some(decoy) = review_and_find_decoy(rocket, state, battlefield, dt) {
            state.switch_target(decoy);
            result.goal = keep_new_lock(rocket, state, battlefield, elapsed);
        }
    } else if state.flight.age == 0.0 && may_search(rocket, state) {
        result.search_work = search_now(rocket, state, battlefield);
        result.goal = keep_new_lock(rocket, state, battlefield, elapsed);
    }

    let target = state.lock.target.node;
    if result.goal.is_some() && !state.lock.is_announced && target.is_some() {
        state.lock.is_announced = true;
        let is_decoy =
            battlefield.actors.get(target).is_some_and(|actor| actor.info.decoy.is_some());
        result.new_lock = Some(NewLock { target, is_decoy });
        review_damage(rocket, state, battlefield);
    }
    state.lock.target.end_step(dt);
    Ok(())
}

/// Searches without waiting a step, which would be enough for a new rocket to lose a close shot. Returns
/// how much of the search budget that took.
#[cold]
pub fn search_now(rocket: &RocketSpec, state: &mut RocketState, battlefield: &Battlefield) -> i32 {
    state.lock.is_searching = false;
    let request = search_request(rocket, state);
    if looks_only_ahead(rocket) {
        return look_ahead(rocket, state, battlefield, &request);
    }
    let is_thorough = battlefield.searches.has_seeker_budget();

    let found = request.run(&battlefield.actors, &battlefield.incoming, is_thorough);
    accept_search(state, found.target);
    found.work
}

/// The search of an unguided rocket. Returns how much of the search budget that took.
fn look_ahead(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    request: &SearchRequest,
) -> i32 {
    // Only first steps are taken in turn, and so can draw on the budget.
    let may_look = state.flight.age > 0.0 || battlefield.searches.has_seeker_budget();
    let found = may_look.then(|| target_on_course(rocket, state, battlefield, request));
    accept_search(state, found.unwrap_or_default());

    let share = (battlefield.actors.len() as f32 / MANY_TARGETS).min(1.0) / LOOKS_PER_STEP;
    if !state.lock.target.is_set() {
        let steps = share * battlefield.incoming.rockets_in_flight() as f32;
        state.lock.until_review *= (steps * battlefield.clock.dt / REVIEW_INTERVAL).max(1.0);
    }
    (share * SEEKER_WORK_PER_TICK as f32) as i32
}

/// An unguided rocket has no choice of target, unless it releases rockets near one.
#[inline]
fn looks_only_ahead(rocket: &RocketSpec) -> bool {
    !rocket.steering.can_turn() && !rocket.can_release
}

#[cold]
fn keep_new_lock(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    elapsed: f32,
) -> Option<FlightGoal> {
    keep_lock(rocket, state, battlefield, None, elapsed)
}

/// Follows the locked target. None means that the lock is lost: the target is gone, disabled, dead
/// or cloaked. A target that the game did not order is also lost when it is no longer an enemy,
/// when the game's filter refuses it, or when it leaves the cone or range after being in view.
#[inline(always)]
pub fn keep_lock(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    sighting: Option<&Sighting>,
    elapsed: f32,
) -> Option<FlightGoal> {
    if state.lock.target.point.is_some() {
        return goal_at_point(rocket, state, sighting);
    }
    let target = state.lock.target.follow(battlefield, sighting)?;
    keep_lock_on(target, rocket, state, battlefield, elapsed)
}

/// The same, once the target has been found.
#[inline(always)]
pub fn keep_lock_on(
    target: TargetState,
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    elapsed: f32,
) -> Option<FlightGoal> {
    let goal = goal_of(target, rocket, state, elapsed);
    let position = goal.motion.position;
    let node = state.lock.target.node;
    if !state.lock.is_ordered {
        let actor = battlefield.actors.get(node)?;
        let may_keep = match actor.info.decoy {
            Some(_) => actor.relation(state.side(rocket)) == Relation::Enemy,
            None => hunter(rocket, state).may_take(&battlefield.actors, actor),
        };
        if !may_keep {
            return None;
        }
        let is_in_view = sees_everything(rocket) || view(rocket, state).contains(position);
        if state.lock.was_in_view && !is_in_view {
            return None;
        }
        state.lock.was_in_view = is_in_view;
    }
    state.lock.last_seen = Some(position);
    Some(goal)
}

/// What a rocket flies at, to reach a target that was seen `elapsed` seconds ago.
#[inline(always)]
pub fn goal_of(
    target: TargetState,
    rocket: &RocketSpec,
    state: &RocketState,
    elapsed: f32,
) -> FlightGoal {
    let mut motion = target.motion.flattened(state.flight.space);
    if elapsed != 0.0 {
        motion = motion.after(elapsed);
    }
    let arrival = if target.is_solid {
        Arrival::FlyThrough
    } else if state.lock.is_ordered {
        rocket.seeker.on_arrival
    } else {
        Arrival::Detonate
    };
    FlightGoal { motion, radius: target.radius, arrival }
}

/// Does what Seeker > On Lost says.
#[cold]
fn lose_lock(rocket: &RocketSpec, state: &mut RocketState) -> Result<(), Cause> {
    let last_seen = state.lock.last_seen;
    state.switch_target(NodeHandle::NONE);
    let lock = &mut state.lock;
    lock.until_review = 0.0;

    let Some(last_seen) = last_seen else {
        // The rocket never saw this target, so it has lost nothing.
        lock.has_searched = false;
        return Ok(());
    };
    match rocket.seeker.on_lost {
        OnLost::FindAnother => lock.has_stopped_seeking = !rocket.steering.can_turn(),
        OnLost::LastPosition => lock.target.move_to(last_seen, Vec3::zeros()),
        OnLost::FlyStraight => lock.has_stopped_seeking = true,
        OnLost::Detonate => return Err(Cause::TargetLost),
    }
    Ok(())
}

/// Lets a rocket that has been through its target go for another, if it steers and may.
pub fn leave_pierced_target(rocket: &RocketSpec, state: &mut RocketState) {
    state.switch_target(NodeHandle::NONE);
    state.lock.until_review = 0.0;
    state.lock.has_stopped_seeking =
        !rocket.steering.can_turn() || rocket.seeker.on_lost != OnLost::FindAnother;
}

fn accept_search(state: &mut RocketState, found: NodeHandle) {
    state.lock.has_searched = true;
    schedule_review(state);
    if found.is_some() {
        state.switch_target(found);
    }
}

/// Waits a little more or less than the interval, so that a salvo's reviews drift apart.
fn schedule_review(state: &mut RocketState) {
    state.lock.until_review = REVIEW_INTERVAL * (0.5 + roll(state.pilot.seed, 3));
}

fn may_search(rocket: &RocketSpec, state: &RocketState) -> bool {
    let is_past_delay = state.flight.age + 1e-5 >= rocket.seeker.lock_delay;
    // An unguided mine stops where it was aimed, and must not choose that for itself.
    let is_laid = rocket.abilities.mine.is_some() && !rocket.steering.can_turn();
    !is_laid && !state.lock.has_stopped_seeking && (state.lock.has_searched || is_past_delay)
}

/// Call after the rocket has moved. A rocket with no target asks for a search when one is due.
#[inline(always)]
pub fn ask_for_search(rocket: &RocketSpec, state: &mut RocketState, battlefield: &Battlefield) {
    if !state.lock.target.is_set() && state.lock.until_review <= 0.0 {
        state.lock.is_searching = may_search(rocket, state);
        if state.lock.is_searching && looks_only_ahead(rocket) {
            search_now(rocket, state, battlefield);
        }
    }
}

/// From time to time, asks whether another target needs the rocket more, and looks for a decoy
/// that fools the seeker. Returns that decoy.
#[inline]
fn review_and_find_decoy(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    dt: f32,
) -> Option<NodeHandle> {
    let is_due = state.lock.until_review <= 0.0;
    if is_due {
        schedule_review(state);
        review_damage(rocket, state, battlefield);
    }
    let target = battlefield.actors.get(state.lock.target.node)?;
    let is_wanted = is_due || target.has_new_decoy;
    if !is_wanted || target.kind() == TargetKind::Decoy || !can_steer(rocket, state) {
        return None;
    }

    if is_due {
        stay_on_target(state, target, battlefield);
        state.lock.is_walled_off =
            target.info.health.is_some() && is_walled_off(rocket, state, target, battlefield);
    }
    let may_swap = rocket.seeker.avoid_overkill && !state.lock.is_ordered;
    state.lock.is_searching = is_due && may_swap && target.info.health.is_some();
    let decoys = battlefield.actors.decoys_near(state.flight.space, target.motion.position);
    let decoys =
        decoys.filter(|actor| is_due || actor.info.decoy.is_some_and(|decoy| decoy.is_new(dt)));
    let fooled_by =
        decoys.filter_map(|decoy| Some((decoy_roll(rocket, state, decoy, target)?, decoy.node)));
    fooled_by.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, decoy)| decoy)
}

fn review_damage(rocket: &RocketSpec, state: &mut RocketState, battlefield: &Battlefield) {
    let target = battlefield.actors.get(state.lock.target.node);
    let sure = target.and_then(|target| sure_damage(rocket, state, battlefield, target));
    if sure.is_some() || state.abilities.is_some() {
        state.abilities.get_or_insert_default().sure_damage = sure;
    }
}

/// Keeps the part that the rocket aims at on a big target, which may have turned since the launch.
fn stay_on_target(state: &mut RocketState, target: &Actor, battlefield: &Battlefield) {
    let space = state.flight.space;
    let offset = &mut state.lock.target.offset;
    if *offset != Vec3::zeros() {
        let centre = space.flatten(target.motion.position);
        let nearest =
            target.nearest_point(&battlefield.colliders, space, centre + *offset, offset.norm());
        *offset = nearest.map_or(Vec3::zeros(), |point| point - centre);
    }
}

/// The seeker's roll against a decoy, if the decoy fools it. The roll depends only on the two seeds,
/// so asking again cannot change the odds.
fn decoy_roll(
    rocket: &RocketSpec,
    state: &RocketState,
    decoy: &Actor,
    target: &Actor,
) -> Option<f32> {
    let info = decoy.info.decoy?;
    let space = state.flight.space;
    let position = space.flatten(decoy.motion.position);
    let is_tempting = decoy.relation(state.side(rocket)) == Relation::Enemy
        && (position - space.flatten(target.motion.position)).norm() <= info.range
        && view(rocket, state).contains(position);
    let chance = info.strength * (1.0 - rocket.seeker.decoy_resistance);
    is_tempting.then(|| roll(state.pilot.seed, info.seed)).filter(|roll| *roll < chance)
}

#[inline]
fn sees_everything(rocket: &RocketSpec) -> bool {
    rocket.seeker.cone >= 180.0 && rocket.seeker.range.is_none()
}

#[inline]
fn view(rocket: &RocketSpec, state: &RocketState) -> FieldOfView {
    FieldOfView {
        position: state.flight.position,
        heading: state.heading(rocket),
        cone: rocket.seeker.cone,
        range: rocket.seeker.range,
    }
}

#[inline]
pub fn hunter(rocket: &RocketSpec, state: &RocketState) -> Hunter {
    Hunter {
        node: state.id,
        shooter: state.origin.shooter,
        side: state.side(rocket),
        kinds: rocket.kinds,
        space: state.flight.space,
        position: state.flight.position,
        current: state.lock.target.node,
    }
}

pub fn search_request(rocket: &RocketSpec, state: &RocketState) -> SearchRequest {
    let flight = &state.flight;
    let fuel_range = flight.speed * (rocket.motor.powered_seconds() - flight.age);
    SearchRequest {
        hunter: hunter(rocket, state),
        pierced: state.pierced().into(),
        view: view(rocket, state),

        damage: state.damage(rocket),
        harm: rocket.harm,
        speed: rocket.motor.speed,
        avoids_overkill: rocket.seeker.avoid_overkill,
        spreads: state.lock.spreads,
        swap_within: state.lock.target.is_set().then_some(fuel_range),
        age: flight.age,
        seed: state.pilot.seed,
    }
}
