//! One thread's turn at some of the batch's rockets.

use super::{
    rocket::BatchedRocket,
    visuals::{TrailPoint, Visuals},
};
use crate::sim::{
    action::Action,
    battlefield::{
        incoming::{ExpectedBlast, ExpectedDamage},
        Battlefield,
    },
    node_map::NodeHandle,
    prefetch::fetch,
    rocket::collision::TimeOffset,
};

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

/// What one share of the rockets leaves to be done on the main thread. With this, nothing reads the
/// rockets a second time in a step, by when they would have left the cache.
#[derive(Default)]
#[repr(align(128))]
pub struct Share {
    /// What the rocket that is being stepped asks for.
    actions: Vec<Action>,
    /// The rows that need a full step. Kept between steps only for its memory.
    deciding: Vec<usize>,
    pub(super) queued: Vec<QueuedAction>,
    pub(super) ended: Vec<NodeHandle>,
    pub(super) skipped: Vec<NodeHandle>,
    pub(super) reports: Vec<(NodeHandle, ExpectedDamage)>,
    pub(super) blasts: Vec<ExpectedBlast>,
    /// The rockets that have yet to report.
    pub(super) unreported: Vec<NodeHandle>,
    pub(super) trail_points: Vec<TrailPoint>,
}

impl Share {
    /// `newest` is the generation of the last rocket to be launched.
    #[inline]
    pub(super) fn step(
        &mut self,
        rows: &mut [(NodeHandle, BatchedRocket)],
        view: &Battlefield,
        newest: u32,
    ) {
        // All the short steps go first, since each kind of step is quicker in a run of its own.
        let mut deciding = std::mem::take(&mut self.deciding);
        for row in 0..rows.len() {
            rows.get(row + ROWS_AHEAD).map(fetch);
            let (id, rocket) = &mut rows[row];
            let live = &mut rocket.live;
            if live.is_flying() && live.cruise(view, &mut self.actions) {
                self.record(*id, rocket, view, newest);
            } else {
                deciding.push(row);
            }
        }
        for row in deciding.drain(..) {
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
            self.record(*id, rocket, view, newest);
        }
        self.deciding = deciding;
    }

    /// Keeps what a rocket's step has left to be done.
    #[inline(always)]
    fn record(&mut self, id: NodeHandle, rocket: &BatchedRocket, view: &Battlefield, newest: u32) {
        if !self.actions.is_empty() {
            let seniority = newest.wrapping_sub(id.generation());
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
                self.reports.push((id, expected));
                if let Some(blast) = blast {
                    self.blasts.push(blast);
                }
            }
            None => self.unreported.push(id),
        }
        if let Some(point) = Visuals::trail_point(rocket, view.clock.dt) {
            self.trail_points.push(point);
        }
    }
}
