//! A player's lock-on: see what is in view, keep or lose locks, gather new ones, and fire.

use super::{
    battlefield::{actor::Actor, hunter::Hunter, viewer::Viewer, Battlefield},
    geometry::{angle_between, Space, Vec3},
    hit::query::degrees_to_edge,
    node_map::NodeHandle,
};
use crate::settings::side::{KindsSpec, SideSpec};
use fyrox::core::visitor::prelude::*;

/// Sight rays are expensive, so only this many enemies are looked at, from the middle outwards.
const MAX_CANDIDATES: usize = 64;
/// A lock that is building waits this many seconds for a target that passes behind something.
const MAX_HIDDEN_SECONDS: f32 = 0.3;
/// Keeps rounding from adding a tick to a lock.
const SLACK: f32 = 1e-5;

/// A view of a LockOn script's settings, and of where it looks from.
pub struct LockOnSettings {
    pub node: NodeHandle,
    pub space: Space,
    /// The tip of the cone, flat in 2D.
    pub eye: Vec3,
    pub heading: Vec3,
    /// How far along the heading the player is. What lies nearer to a camera behind the player is not locked.
    pub near: f32,
    /// Where sight rays start, flat in 2D.
    pub sight_from: Vec3,
    /// Degrees from the heading.
    pub cone: f32,
    pub range: f32,
    /// The collision groups that hide a target.
    pub sight_mask: u32,
    pub lock_time: f32,
    pub hold_time: f32,
    pub max_locks: u32,
    pub is_automatic: bool,
    pub side: SideSpec,
    pub kinds: KindsSpec,
    /// What carries the launcher. It is no target, and hides none.
    pub shooter: NodeHandle,
    /// The last volley has yet to start, and more locks would only pile up behind it.
    pub is_launcher_behind: bool,
}

/// An enemy that a [`LockOn`](crate::LockOn) can see, or still holds a lock on.
#[derive(Debug, Default, Clone, Copy, PartialEq, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Candidate {
    /// The target's node.
    pub node: NodeHandle,
    /// Its aim point in the world, for a reticle.
    pub position: Vec3,
    /// How far away it is.
    pub distance: f32,
    /// Degrees from the middle of the cone.
    pub angle: f32,
    /// From 0 to 1, which is locked.
    pub progress: f32,
    /// False for a lock that lasts only until Hold Time runs out, and for one that waits to go on building.
    pub is_in_view: bool,
}

impl Candidate {
    /// Whether firing now would send a rocket at it.
    pub fn is_locked(&self) -> bool {
        self.progress >= 1.0
    }
}

#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct HeldLock {
    pub target: NodeHandle,
    seconds_unseen: f32,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct LockOnState {
    /// Nearest to the middle of the cone first.
    pub candidates: Vec<Candidate>,
    /// Oldest first.
    pub locks: Vec<HeldLock>,
    /// The candidate that is being locked, or is next to be.
    pub selected: NodeHandle,
    seconds_on_selected: f32,
    /// Seconds for which that candidate has been in the cone and behind scenery.
    seconds_hidden: f32,
    /// The targets whose rockets have been ordered, and have yet to leave.
    pub waiting: Vec<NodeHandle>,
    is_trigger_held: bool,
    pub is_told_to_fire: bool,
    /// Candidates to move on by in the next step. Positive is clockwise.
    pub cycles: i32,
}

impl LockOnState {
    /// Letting go fires.
    pub fn set_trigger(&mut self, held: bool) {
        self.is_told_to_fire |= self.is_trigger_held && !held;
        self.is_trigger_held = held;
    }

    pub fn clear(&mut self) {
        self.locks.clear();
        self.select(NodeHandle::NONE);
        self.candidates.retain(|candidate| candidate.is_in_view);
        for candidate in &mut self.candidates {
            candidate.progress = 0.0;
        }
    }

    fn select(&mut self, target: NodeHandle) {
        self.selected = target;
        self.seconds_on_selected = 0.0;
        self.seconds_hidden = 0.0;
    }

    fn has_lock_on(&self, target: NodeHandle) -> bool {
        self.locks.iter().any(|lock| lock.target == target)
    }

    fn lockable(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates
            .iter()
            .filter(|candidate| candidate.is_in_view && !self.has_lock_on(candidate.node))
    }

    /// The targets that are locked or being locked, which are to be warned.
    pub fn threatened(&self) -> impl Iterator<Item = NodeHandle> + '_ {
        self.candidates
            .iter()
            .filter(|candidate| candidate.progress > 0.0)
            .map(|candidate| candidate.node)
    }
}

/// Runs one tick. Returns the targets to fire one rocket at, oldest lock first.
pub fn step(
    lock_on: &LockOnSettings,
    state: &mut LockOnState,
    battlefield: &Battlefield,
    dt: f32,
) -> Vec<NodeHandle> {
    find_candidates(lock_on, state, battlefield);
    keep_locks(lock_on, state, dt);

    let cycles = std::mem::take(&mut state.cycles);
    for _ in 0..cycles.unsigned_abs().min(MAX_CANDIDATES as u32) {
        cycle(lock_on, state, cycles > 0);
    }

    let mut volley = Vec::new();
    if std::mem::take(&mut state.is_told_to_fire) {
        volley.extend(state.locks.iter().map(|lock| lock.target));
    }
    if !volley.is_empty() {
        state.clear();
    } else if (state.is_trigger_held || lock_on.is_automatic) && !lock_on.is_launcher_behind {
        gather_locks(lock_on, state, dt);
    } else if state.seconds_on_selected > 0.0 {
        state.select(NodeHandle::NONE);
    }

    show_progress(lock_on, state);
    volley
}

fn find_candidates(lock_on: &LockOnSettings, state: &mut LockOnState, battlefield: &Battlefield) {
    let mut candidates = std::mem::take(&mut state.candidates);
    candidates.clear();
    let near = battlefield.actors.near(lock_on.space, lock_on.eye, lock_on.range, &lock_on.kinds);
    let others = near.filter(|actor| !state.has_lock_on(actor.node));
    candidates.extend(
        others
            .filter_map(|actor| measure(lock_on, actor, battlefield, false))
            .filter(|candidate| candidate.is_in_view),
    );
    let from_the_middle = |a: &Candidate, b: &Candidate| {
        let rank =
            |candidate: &Candidate| battlefield.actors.get(candidate.node).map(|actor| actor.rank);
        a.angle
            .total_cmp(&b.angle)
            .then(a.distance.total_cmp(&b.distance))
            .then_with(|| rank(a).cmp(&rank(b)))
    };
    candidates.sort_by(from_the_middle);
    candidates.truncate(MAX_CANDIDATES);

    let locked = state.locks.iter().filter_map(|lock| battlefield.actors.target(lock.target));
    candidates.extend(locked.filter_map(|actor| measure(lock_on, actor, battlefield, true)));
    candidates.sort_by(from_the_middle);
    let &LockOnSettings { space, sight_from: eye, side, sight_mask, shooter, .. } = lock_on;
    let viewer = Viewer { space, eye, side, sight_mask, shooter, hinge: NodeHandle::NONE };
    let mut is_selected_hidden = false;
    for candidate in candidates.iter_mut().filter(|candidate| candidate.is_in_view) {
        let actor = battlefield.actors.get(candidate.node);
        candidate.is_in_view = actor.is_some_and(|actor| viewer.sees(battlefield, actor));
        is_selected_hidden |= candidate.node == state.selected && !candidate.is_in_view;
    }
    state.seconds_hidden =
        if is_selected_hidden { state.seconds_hidden + battlefield.clock.dt } else { 0.0 };
    state.candidates = candidates;
}

/// None for what cannot be locked wherever it is. Sight is not yet allowed for.
fn measure(
    lock_on: &LockOnSettings,
    actor: &Actor,
    battlefield: &Battlefield,
    is_locked: bool,
) -> Option<Candidate> {
    let &LockOnSettings { node, shooter, side, kinds, space, eye, .. } = lock_on;
    let current = if is_locked { actor.node } else { NodeHandle::NONE };
    let hunter = Hunter { node, shooter, side, kinds, space, position: eye, current };
    if !hunter.may_take(&battlefield.actors, actor) {
        return None;
    }

    let offset = lock_on.space.flatten(actor.motion.position) - lock_on.eye;
    let distance = offset.norm();
    let angle = angle_between(offset, lock_on.heading).to_degrees();
    // A big target counts as soon as its edge is inside.
    let is_in_view = distance - actor.radius <= lock_on.range
        && offset.dot(&lock_on.heading) + actor.radius >= lock_on.near
        && degrees_to_edge(offset, lock_on.heading, actor.radius) <= lock_on.cone;
    let node = actor.node;
    let position = actor.motion.position;
    Some(Candidate { node, position, distance, angle, progress: 0.0, is_in_view })
}

/// A lock ends at once with its target, and after Hold Time out of view.
fn keep_locks(lock_on: &LockOnSettings, state: &mut LockOnState, dt: f32) {
    state.locks.retain_mut(|lock| {
        let Some(candidate) =
            state.candidates.iter().find(|candidate| candidate.node == lock.target)
        else {
            return false;
        };
        lock.seconds_unseen = if candidate.is_in_view { 0.0 } else { lock.seconds_unseen + dt };
        lock.seconds_unseen <= lock_on.hold_time
    });
    state.locks.truncate(lock_on.max_locks as usize);
    let is_briefly_hidden = state.seconds_hidden > 0.0
        && state.seconds_hidden <= lock_on.hold_time.min(MAX_HIDDEN_SECONDS);
    if !is_briefly_hidden && !state.lockable().any(|candidate| candidate.node == state.selected) {
        state.select(NodeHandle::NONE);
    }
}

/// Selects the next candidate round from the selected one, or from the newest lock. That lock is
/// given up if there is no room for another.
fn cycle(lock_on: &LockOnSettings, state: &mut LockOnState, is_clockwise: bool) {
    // Going by bearing keeps the order the same while the player's aim wanders.
    let left = lock_on.space.turn_axis(lock_on.heading).cross(&lock_on.heading);
    let bearing = |candidate: &Candidate| {
        let offset = lock_on.space.flatten(candidate.position) - lock_on.eye;
        let anticlockwise = offset.dot(&left).atan2(offset.dot(&lock_on.heading));
        (-anticlockwise, candidate.distance)
    };
    let newest_lock = state.locks.last().map(|lock| lock.target);
    let present = Some(state.selected).filter(|selected| selected.is_some()).or(newest_lock);

    let mut ring: Vec<_> = state.candidates.iter().collect();
    ring.sort_by(|a, b| {
        let a = bearing(a);
        let b = bearing(b);
        a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))
    });
    if !is_clockwise {
        ring.reverse();
    }
    let next = match ring.iter().position(|candidate| Some(candidate.node) == present) {
        Some(index) => {
            let mut round = ring[index + 1..].iter().chain(&ring[..index]).copied();
            round.find(|candidate| candidate.is_in_view && !state.has_lock_on(candidate.node))
        }
        None => state.lockable().next(),
    };

    if let Some(next) = next.map(|candidate| candidate.node) {
        state.locks.truncate((lock_on.max_locks as usize).saturating_sub(1));
        state.select(next);
    }
}

/// Locks one target after another. Time that is left over from one goes to the next.
fn gather_locks(lock_on: &LockOnSettings, state: &mut LockOnState, dt: f32) {
    let mut seconds = dt;
    while state.locks.len() < lock_on.max_locks as usize && state.seconds_hidden == 0.0 {
        if state.selected.is_none() {
            let Some(best) = state.lockable().next().map(|candidate| candidate.node) else {
                return;
            };
            state.select(best);
        }
        state.seconds_on_selected += seconds;
        if state.seconds_on_selected + SLACK < lock_on.lock_time {
            return;
        }
        seconds = (state.seconds_on_selected - lock_on.lock_time).clamp(0.0, seconds);
        state.locks.push(HeldLock { target: state.selected, seconds_unseen: 0.0 });
        state.select(NodeHandle::NONE);
    }
}

fn show_progress(lock_on: &LockOnSettings, state: &mut LockOnState) {
    let share = state.seconds_on_selected / lock_on.lock_time.max(SLACK);
    state.candidates.retain_mut(|candidate| {
        if state.locks.iter().any(|lock| lock.target == candidate.node) {
            candidate.progress = 1.0;
        } else if candidate.node == state.selected {
            candidate.progress = share.min(1.0 - f32::EPSILON);
        }
        candidate.is_in_view || candidate.progress > 0.0
    });
}
