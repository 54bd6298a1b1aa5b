//! A row of the batch.

use crate::sim::{geometry::ROUNDER, rocket::live::LiveRocket};

/// One batched rocket.
#[derive(Debug, Clone)]
pub struct BatchedRocket {
    /// Its spec and state.
    pub live: LiveRocket,
    /// Its slot among the trails of its look, once it is flying.
    pub(super) trail: u32,
    pub(super) points_per_second: f32,
}

impl BatchedRocket {
    #[inline(always)]
    pub(super) fn points_laid_by(&self, age: f32) -> i32 {
        (age * self.points_per_second - 0.5 + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits())
            as i32
    }
}
