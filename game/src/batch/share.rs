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
};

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
        for (id, rocket) in rows {
            let live = &mut rocket.live;
            if !live.is_flying() || live.is_new() {
                continue;
            }
            if live.state.orders.is_some() || live.untracked_target(view).is_some() {
                self.skipped.push(*id);
                continue;
            }
            live.step(view, None, &mut self.actions);
            if !self.actions.is_empty() {
                let seniority = newest.wrapping_sub(id.generation());
                let asked = self.actions.drain(..).enumerate();
                self.queued.extend(asked.map(|(index, action)| QueuedAction {
                    seniority,
                    index,
                    action,
                }));
            }
            if live.has_ended() {
                self.ended.push(*id);
                continue;
            }
            match live.brief_report() {
                Some((expected, _)) if expected.target.is_none() => {}
                Some((expected, blast)) => {
                    self.reports.push((*id, expected));
                    self.blasts.extend(blast);
                }
                None => self.unreported.push(*id),
            }
            if let Some(point) = Visuals::trail_point(rocket, view.clock.dt) {
                self.trail_points.push(point);
            }
        }
    }
}
