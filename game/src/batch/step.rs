//! Steps the flying rockets on every core. All that they ask for is then passed on oldest rocket first, as
//! for rockets on nodes, so the number of threads changes nothing.

use super::{share::Share, store::Batch, threads, visuals::Visuals};
use crate::sim::{action::Action, battlefield::Battlefield, node_map::NodeHandle};
use std::cmp::Reverse;

/// The rockets that a thread takes at a time. One share is not worth waking another thread for.
const SHARE: usize = 256;

impl Batch {
    /// Steps the rockets that have taken their first step. Adds to `skipped` those that need
    /// the scene, which threads cannot share, for the caller to step.
    pub(crate) fn step_flying(
        &mut self,
        battlefield: &mut Battlefield,
        actions: &mut Vec<Action>,
        skipped: &mut Vec<NodeHandle>,
    ) {
        let rows = self.rockets.rows_mut();
        let count = rows.len().div_ceil(SHARE);
        self.shares.resize_with(count.max(self.shares.len()).max(1), Share::default);
        let view = &*battlefield;
        let newest = self.generation;
        let shares = rows.chunks_mut(SHARE).zip(&mut self.shares);
        threads::for_each(shares, |(rows, share)| share.step(rows, view, newest));

        let mut shares = std::mem::take(&mut self.shares);
        let mut queued = std::mem::take(&mut shares[0].queued);
        for share in &mut shares[..count] {
            queued.append(&mut share.queued);
            skipped.append(&mut share.skipped);
            for id in share.ended.drain(..) {
                battlefield.incoming.retire(id);
                self.remove(id, true);
            }
        }
        queued.sort_unstable_by_key(|entry| (Reverse(entry.seniority), entry.index));
        actions.extend(queued.drain(..).map(|entry| entry.action));
        shares[0].queued = queued;
        self.shares = shares;
    }

    /// Tells the battlefield and the trails where a step has left the rockets, and the `skipped` ones. Call
    /// it before any new rocket takes its first step.
    pub(crate) fn record_flying(&mut self, battlefield: &mut Battlefield, skipped: &[NodeHandle]) {
        let Self { rockets, shares, visuals, .. } = self;
        let dt = battlefield.clock.dt;
        for share in shares {
            for (id, expected) in share.reports.drain(..) {
                battlefield.incoming.report(id, expected);
            }
            battlefield.incoming.reported_blasts.append(&mut share.blasts);
            for rocket in share.unreported.drain(..).filter_map(|id| rockets.get(id)) {
                rocket.live.report(battlefield);
            }
            visuals.lay_trails(&share.trail_points);
            share.trail_points.clear();
        }
        for rocket in skipped.iter().filter_map(|id| rockets.get(*id)) {
            rocket.live.report(battlefield);
            visuals.lay_trails(Visuals::trail_point(rocket, dt).as_slice());
        }
    }
}
