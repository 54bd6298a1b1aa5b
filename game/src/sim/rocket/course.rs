//! A meeting point and a direction that are kept for some ticks, since solving for them is most of a
//! rocket's step.

use crate::sim::{
    geometry::{rounding_at, to_simd, Vec3},
    motion::{Motion, Trend},
};
use fyrox::core::visitor::prelude::*;

/// For how many seconds, and for what share of the rest of the flight, a course is kept at most.
const STEADY_LIMITS: (f32, f32) = (0.26, 0.25);
/// The same for a rocket that is not flying straight, or a target that is not.
const CURVED_LIMITS: (f32, f32) = (0.26, 0.1);
/// Near the target, where those shares come to a step or two, these count instead.
const LEAST_LIMITS: (f32, f32) = (0.05, 0.5);

/// How far a target's velocity may stray from what was expected, as a share of the rocket's speed.
/// Its position may stray by a tenth of a second of that.
const TOLERANCE: f32 = 1.0 / 300.0;

/// Holds for as long as the target moves as was expected.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Course {
    pub meeting: Vec3,
    /// The way to point until the age `steer_at`, with nothing else worked out.
    pub direction: Vec3,
    pub steer_at: f32,
    target_position: Vec3,
    target_velocity: Vec3,
    /// The rocket's age when the course was solved, and when it is to be solved again anyway.
    since: f32,
    until: f32,
}

impl Course {
    #[inline]
    pub fn new(
        meeting: Vec3,
        is_direct: bool,
        target: &Motion,
        age: f32,
        speed: f32,
        distance: f32,
    ) -> Self {
        let seconds_to_go = distance / speed.max(1e-6);
        let is_steady = is_direct && target.acceleration.norm() < TOLERANCE * speed;
        let (seconds, share) = if is_steady { STEADY_LIMITS } else { CURVED_LIMITS };
        let least = LEAST_LIMITS.0.min(LEAST_LIMITS.1 * seconds_to_go);
        Self {
            meeting,
            target_position: target.position,
            target_velocity: target.velocity,
            since: age,
            until: age + seconds.min(share * seconds_to_go).max(least),
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn holds(&self, target: &Motion, age: f32, speed: f32) -> bool {
        age < self.until && self.has_foreseen(target, age, speed)
    }

    /// About how many seconds off the meeting is, if the course has only just ended and its target is turning.
    #[inline]
    pub fn meeting_time(&self, target: &Motion, from: Vec3, age: f32, speed: f32) -> Option<f32> {
        let is_useful = age < self.until + CURVED_LIMITS.0
            && matches!(target.trend, Trend::Oscillating(_))
            && self.has_foreseen(target, age, 4.0 * speed);
        is_useful.then(|| (self.meeting - from).norm() / speed)
    }

    #[inline(always)]
    fn has_foreseen(&self, target: &Motion, age: f32, speed: f32) -> bool {
        let elapsed = age - self.since;
        let first_velocity = to_simd(self.target_velocity);
        let velocity = first_velocity + to_simd(target.acceleration) * elapsed;
        let position =
            to_simd(self.target_position) + (first_velocity + velocity) * (0.5 * elapsed);
        let tolerance = TOLERANCE * speed + 60.0 * rounding_at(target.position);
        to_simd(target.velocity).distance_squared(velocity) < tolerance.powi(2)
            && to_simd(target.position).distance_squared(position) < (0.1 * tolerance).powi(2)
    }

    /// Whether a direction that was kept from now until an age would outlast the course.
    #[inline]
    pub fn ends_before(&self, age: f32) -> bool {
        self.steer_at > 0.0 && self.until < age
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        self.meeting += offset;
        self.target_position += offset;
    }
}
