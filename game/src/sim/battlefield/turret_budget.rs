//! The limit on how much searching turrets do in one step. Work is counted and not timed, so that a
//! battle goes the same way on every machine. A unit is about what it takes to weigh one enemy.

use std::cell::Cell;

/// The searches and the work that are always allowed in one step.
const MIN_SEARCHES: f32 = 16.0;
const MIN_WORK: f32 = 600.0;
/// Among many targets the work goes by their number. More is allowed for each search that a step has on average.
const WORK_PER_TARGET: f32 = 7.0;
const WORK_PER_SEARCH: f32 = 100.0;
/// A turret whose last search took less work than this is never kept waiting for the work of others.
const CHEAP_SEARCH: u32 = 300;

/// The work that one turret has done in a step.
#[derive(Debug, Default)]
pub struct WorkCount(Cell<u32>);

impl WorkCount {
    #[inline]
    pub fn add(&self, work: u32) {
        self.0.set(self.0.get().saturating_add(work));
    }

    #[inline]
    pub fn total(&self) -> u32 {
        self.0.get()
    }
}

#[derive(Debug, Default, Clone)]
pub struct TurretBudget {
    searches_done: f32,
    searches_allowed: f32,
    work_done: f32,
    work_allowed: f32,
    /// How many times their interval the turrets with dear searches wait.
    stretch: f32,
    /// The searches in a step, and their work, if turrets kept to their intervals and were evenly spread.
    pub searches_wanted: f32,
    pub work_wanted: f32,
}

impl TurretBudget {
    /// `last_work` is None before a turret's first search. An overdue turret draws on a reserve, or those
    /// that run before it could starve it.
    pub fn allows_search(&self, last_work: Option<u32>, is_overdue: bool) -> bool {
        let share = if is_overdue { 1.5 } else { 1.0 };
        let is_cheap = last_work.is_some_and(|work| work < CHEAP_SEARCH);
        self.searches_done < share * self.searches_allowed
            && (is_cheap || self.work_done < share * self.work_allowed)
    }

    /// The work after which one search leaves its other enemies to the next.
    pub fn work_per_search(&self) -> u32 {
        (self.work_allowed - self.work_done).max(0.25 * MIN_WORK) as u32
    }

    /// Seconds from a search that took some work to the next.
    pub fn wait_after(&self, work: u32, interval: f32) -> f32 {
        if work < CHEAP_SEARCH {
            interval
        } else {
            interval * self.stretch.max(1.0)
        }
    }

    /// `rate` is the turret's mean number of searches in a step, and `work` is that of its last.
    pub fn record(&mut self, rate: f32, work: u32, has_searched: bool) {
        self.searches_wanted += rate;
        self.work_wanted += rate * work as f32;
        if has_searched {
            self.searches_done += 1.0;
            self.work_done += work as f32;
        }
    }

    pub(super) fn renew(&mut self, targets: usize) {
        let work_allowed =
            MIN_WORK.max(WORK_PER_TARGET * targets as f32) + WORK_PER_SEARCH * self.searches_wanted;
        *self = Self {
            searches_allowed: MIN_SEARCHES.max(1.2 * self.searches_wanted),
            work_allowed,
            stretch: self.work_wanted / work_allowed,
            ..Self::default()
        };
    }
}
