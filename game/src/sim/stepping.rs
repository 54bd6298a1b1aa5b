//! Recognises a target that is moved only a few times a second, as a network or a slow AI does.

use super::{geometry::Vec3, motion::Steps};
use fyrox::core::visitor::prelude::*;

/// Moves that are further apart than this many seconds are separate teleports.
const MAX_PERIOD: f32 = 0.6;
/// Moves that are closer together than this are not predicted one by one.
const MIN_REGULAR_PERIOD: f32 = 0.09;

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct StepDetector {
    since_move: f32,
    /// Ticks in a row in which the node moved the last time that it did, up to 2.
    moves_in_a_row: u8,
    /// Seconds between the last two moves, and between the two before. 0 if not stepping.
    period: f32,
    last_period: f32,
    last_step: Vec3,
}

impl StepDetector {
    /// Takes the node's move in the last `dt`. Gives its mean velocity and timing, if it is stepping.
    pub fn update(&mut self, step: Vec3, dt: f32) -> Option<(Vec3, Steps)> {
        self.since_move += dt;
        if step != Vec3::zeros() {
            let gap = std::mem::take(&mut self.since_move);
            let was_still = gap > 1.5 * dt;
            let is_a_step = was_still && self.moves_in_a_row == 1 && gap <= MAX_PERIOD;
            self.last_period =
                std::mem::replace(&mut self.period, if is_a_step { gap } else { 0.0 });
            self.moves_in_a_row = if was_still { 1 } else { 2 };
            self.last_step = step;
        }
        let has_stopped = self.since_move > 1.5 * self.period + dt;
        if self.period == 0.0 || has_stopped {
            return None;
        }

        // A timer that is not a whole number of ticks gives periods that differ by one.
        let is_even = self.last_period == 0.0 || (self.period - self.last_period).abs() < 1.5 * dt;
        let period = if is_even && self.last_period > 0.0 {
            0.5 * (self.period + self.last_period)
        } else {
            self.period
        };
        let is_regular = is_even && period >= MIN_REGULAR_PERIOD;
        // The half tick keeps a move that is due now from being counted before it is seen.
        let since_last = self.since_move.min(period - 0.5 * dt);
        Some((self.last_step / period, Steps { period, since_last, is_regular }))
    }
}
