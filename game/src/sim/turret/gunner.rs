//! What a player who mans a turret asks of it.

use crate::sim::{
    geometry::{unit, Vec3},
    gimbal::Angles,
    tracked_target::TrackedTarget,
};
use fyrox::core::visitor::prelude::*;

/// What the player is doing. The aim is a point, or else a direction, or else the stick.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Gunner {
    pub point: TrackedTarget,
    pub(super) direction: Option<Vec3>,
    /// Shares of the turret's rates.
    pub(super) stick: Angles,
    /// Where the stick has got to, with no aim assist.
    pub(super) angles: Angles,
    is_trigger_held: bool,
    /// Since the last step, so that a tap between two steps still fires.
    was_pulled: bool,
}

impl Gunner {
    pub fn new(angles: Angles) -> Self {
        Self { angles, ..Self::default() }
    }

    pub fn aim_at(&mut self, point: Vec3, velocity: Vec3) {
        self.point.move_to(point, velocity);
    }

    /// A direction with no length is ignored, as a stick at rest gives one.
    pub fn aim_along(&mut self, direction: Vec3) {
        if let Some(direction) = unit(direction) {
            self.point = TrackedTarget::default();
            self.direction = Some(direction);
        }
    }

    pub fn swing(&mut self, right: f32, up: f32) {
        let share = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        self.point = TrackedTarget::default();
        self.direction = None;
        self.stick = Angles { yaw: -share(right), pitch: share(up) };
    }

    pub fn set_trigger(&mut self, held: bool) {
        self.is_trigger_held = held;
        self.was_pulled |= held;
    }

    /// Call once in each step.
    pub fn take_trigger(&mut self) -> bool {
        std::mem::take(&mut self.was_pulled) || self.is_trigger_held
    }
}
