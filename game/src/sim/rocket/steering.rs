//! From a guidance law's answer to this step's turn.

use crate::{
    settings::steering::{SteeringSpec, TurnMode},
    sim::geometry::{turn_between, Space, Vec3},
};
use std::f32::consts::FRAC_PI_2;

impl SteeringSpec {
    /// False for an unguided rocket.
    #[inline]
    pub fn can_turn(&self) -> bool {
        self.turn_rate > 0.0 || self.turn_mode == TurnMode::Instant
    }

    /// The radius of the tightest turn at `speed`. Infinite for a rocket that flies straight.
    #[inline]
    pub fn turn_radius(&self, speed: f32) -> f32 {
        match self.turn_mode {
            TurnMode::Instant => 0.0,
            _ => speed.max(1e-6) / self.turn_rate.to_radians(),
        }
    }

    /// The axis and angle to turn through in `dt`.
    #[inline]
    pub(crate) fn turn(&self, heading: Vec3, wanted: Vec3, space: Space, dt: f32) -> (Vec3, f32) {
        let (axis, error) = turn_between(heading, wanted, space);
        let full = self.turn_rate.to_radians() * dt;
        let limit = match self.turn_mode {
            TurnMode::RotateTowards => full,
            TurnMode::Instant => error,
            // The cross product shrinks again past a quarter turn, and would never turn to a target astern.
            TurnMode::AngularVelocity => full * (self.gain * error.min(FRAC_PI_2).sin()).min(1.0),
        };
        (axis, error.min(limit))
    }
}
