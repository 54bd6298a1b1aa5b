//! One thread's turn at some of the batch's rockets.

use super::{
    rocket::BatchedRocket,
    visuals::{TrailPoint, Visuals},
};
use crate::sim::{
    action::Action,
    battlefield::{
        incoming::{ExpectedBlast, ExpectedDamage, Reports},
        Battlefield,
    },
    node_map::NodeHandle,
    prefetch::fetch,
    rocket::collision::TimeOffset,
};
use fyrox::core::{arrayvec::ArrayVec, parking_lot::Mutex};

/// The rockets that a thread takes at a time. One share is not worth waking another thread for.
pub const SHARE: usize = 256;
/// How many rockets ahead their memory is asked for.
const ROWS_AHEAD: usize = 6;

/// An action, with what puts it in order.
pub struct QueuedAction {
    /// How many rockets have been launched since the one that asks.
    pub(super) seniority: u32,
    /// Its place among that rocket's actions.
    pub(super) index: usize,
    pub(super) action: Action,
}

/// What the threads have in common. Each rocket has a place of its own behind the locks, so the order of the
/// writes changes nothing.
pub struct Common<'a> {
    pub view: &'a Battlefield,
    /// The generation of the last rocket to be launched.
    pub newest: u32,
    pub reports: Mutex<&'a mut Reports>,
    pub visuals: Mutex<&'a mut Visuals>,
}

/// What a share has for those locks, which it takes once each.
#[derive(Default)]
struct Writes {
    reports: ArrayVec<(NodeHandle, ExpectedDamage), SHARE>,
    trail_points: ArrayVec<TrailPoint, SHARE>,
}

/// What one share of the rockets leaves to be done on the main thread. With this, nothing reads the
/// rockets a second time in a step, by when they would have left the cache.
#[derive(Default)]
#[repr(align(128))]
pub struct Share {
    /// What the rocket that is being stepped asks for.
    actions: Vec<Action>,
    pub(super) queued: Vec<QueuedAction>,
    pub(super) ended: Vec<NodeHandle>,
    pub(super) skipped: Vec<NodeHandle>,
    pub(super) blasts: Vec<ExpectedBlast>,
    /// The rockets that have yet to report.
    pub(super) unreported: Vec<NodeHandle>,
}

impl Share {
    #[inline(always)]
    pub(super) fn step(&mut self, rows: &mut [(NodeHandle, BatchedRocket)], common: &Common) {
        let view = common.view;
        let mut writes = Writes::default();
        // All the short steps go first, since each kind of step is quicker in a run of its own.
        let mut deciding = ArrayVec::<usize, SHARE>::new();
        for row in 0..rows.len() {
            rows.get(row + ROWS_AHEAD).map(fetch);
            let (id, rocket) = &mut rows[row];
            let live = &mut rocket.live;
            if live.is_flying() && live.cruise(view, &mut self.actions) {
                self.record(*id, rocket, common, &mut writes);
            } else {
                deciding.push(row);
            }
        }
        for &row in &deciding {
            let (id, rocket) = &mut rows[row];
            let live = &mut rocket.live;
            if !live.is_flying() || live.is_new() {
                continue;
            }
            if live.state.orders.is_some() || live.untracked_target(view).is_some() {
                self.skipped.push(*id);
                continue;
            }
            live.step_at(TimeOffset::default(), view.clock.dt, view, None, &mut self.actions);
            self.record(*id, rocket, common, &mut writes);
        }

        if !writes.reports.is_empty() {
            let mut reports = common.reports.lock();
            for &(id, expected) in &writes.reports {
                reports.record(id, expected);
            }
        }
        if !writes.trail_points.is_empty() {
            common.visuals.lock().lay_trails(&writes.trail_points);
        }
    }

    /// Keeps what a rocket's step has left to be done.
    #[inline(always)]
    fn record(
        &mut self,
        id: NodeHandle,
        rocket: &BatchedRocket,
        common: &Common,
        writes: &mut Writes,
    ) {
        if !self.actions.is_empty() {
            let seniority = common.newest.wrapping_sub(id.generation());
            let asked = self.actions.drain(..).enumerate();
            self.queued.extend(asked.map(|(index, action)| QueuedAction {
                seniority,
                index,
                action,
            }));
        }
        if rocket.live.has_ended() {
            self.ended.push(id);
            return;
        }
        match rocket.live.brief_report() {
            Some((expected, _)) if expected.target.is_none() => {}
            Some((expected, blast)) => {
                writes.reports.push((id, expected));
                if let Some(blast) = blast {
                    self.blasts.push(blast);
                }
            }
            None => self.unreported.push(id),
        }
        if Visuals::is_trail_point_due(rocket, common.view.clock.dt) {
            writes.trail_points.push(Visuals::trail_point(rocket, common.view.clock.dt));
        }
    }
}
