//! Steps the flying rockets on every core. All that they ask for is then passed on oldest rocket first, as
//! for rockets on nodes, so the number of threads changes nothing.

use super::{
    share::{Common, Share, SHARE},
    store::Batch,
    threads,
    visuals::Visuals,
};
use crate::sim::{action::Action, battlefield::Battlefield, node_map::NodeHandle};
use fyrox::core::parking_lot::Mutex;
use std::cmp::Reverse;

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
        let mut reports = std::mem::take(&mut battlefield.incoming.reports);
        let common = Common {
            view: battlefield,
            newest: self.generation,
            reports: Mutex::new(&mut reports),
            visuals: Mutex::new(&mut self.visuals),
        };
        let shares = rows.chunks_mut(SHARE).zip(&mut self.shares);
        threads::for_each(shares, |(rows, share)| share.step(rows, &common));
        battlefield.incoming.reports = reports;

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

    /// Records what the threads could not, with the `skipped` rockets. Call it before any new rocket takes its first
    /// step.
    pub(crate) fn record_flying(&mut self, battlefield: &mut Battlefield, skipped: &[NodeHandle]) {
        let Self { rockets, shares, visuals, .. } = self;
        let dt = battlefield.clock.dt;
        for share in shares {
            battlefield.incoming.reported_blasts.append(&mut share.blasts);
            for rocket in share.unreported.drain(..).filter_map(|id| rockets.get(id)) {
                rocket.live.report(battlefield);
            }
        }
        for rocket in skipped.iter().filter_map(|id| rockets.get(*id)) {
            rocket.live.report(battlefield);
            if Visuals::is_trail_point_due(rocket, dt) {
                visuals.lay_trails(&[Visuals::trail_point(rocket, dt)]);
            }
        }
    }
}
