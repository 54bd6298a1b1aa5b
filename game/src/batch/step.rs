//! Steps the flying rockets on every core. All that they ask for is then passed on oldest rocket first, as
//! for rockets on nodes, so the number of threads changes nothing.

use super::{
    rocket::BatchedRocket,
    store::{Batch, QueuedAction, Share},
    threads,
};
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
        let step_share = |(rows, share): (&mut [(NodeHandle, BatchedRocket)], &mut Share)| {
            for (id, BatchedRocket { live, .. }) in
                rows.iter_mut().filter(|(_, rocket)| is_under_way(rocket))
            {
                if live.state.orders.is_some() || live.untracked_target(view).is_some() {
                    share.skipped.push(*id);
                    continue;
                }
                live.step(view, None, &mut share.actions);
                if !share.actions.is_empty() {
                    let seniority = newest.wrapping_sub(id.generation());
                    let asked = share.actions.drain(..).enumerate();
                    share.queued.extend(asked.map(|(index, action)| QueuedAction {
                        seniority,
                        index,
                        action,
                    }));
                }
                if live.has_ended() {
                    share.ended.push(*id);
                }
            }
        };
        threads::for_each(rows.chunks_mut(SHARE).zip(&mut self.shares), step_share);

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

    /// Tells the battlefield and the trails where a step has left the rockets. Call it before any new
    /// rocket takes its first step.
    pub(crate) fn record_flying(&mut self, battlefield: &mut Battlefield) {
        let flying = || self.rockets.values().filter(|rocket| is_under_way(rocket));
        let mut report = || flying().for_each(|rocket| rocket.live.report(battlefield));
        let mut lay_trails = || flying().for_each(|rocket| self.visuals.lay_trail(rocket));
        if self.rockets.len() <= SHARE {
            report();
            lay_trails();
        } else {
            let jobs: [&mut (dyn FnMut() + Send); 2] = [&mut report, &mut lay_trails];
            threads::for_each(jobs.into_iter(), |job| job());
        }
    }
}

#[inline]
fn is_under_way(rocket: &BatchedRocket) -> bool {
    rocket.live.is_flying() && !rocket.live.is_new()
}
