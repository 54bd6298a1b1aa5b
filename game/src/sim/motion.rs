//! Where something is, and where it is expected to go.

use super::{
    geometry::{Space, Vec3},
    oscillation::Oscillation,
};

/// Seconds for which a present acceleration is trusted, unless it is part of an oscillation.
const MANOEUVRE_SECONDS: f32 = 0.35;

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Motion {
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// Set while the mover weaves or circles.
    pub oscillation: Option<Oscillation>,
}

impl Motion {
    pub fn still(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    pub fn steady(position: Vec3, velocity: Vec3) -> Self {
        Self { position, velocity, ..Self::default() }
    }

    #[inline]
    pub fn flattened(&self, space: Space) -> Self {
        Self {
            position: space.flatten(self.position),
            velocity: space.flatten(self.velocity),
            acceleration: space.flatten(self.acceleration),
            oscillation: self
                .oscillation
                .map(|it| Oscillation { jerk: space.flatten(it.jerk), ..it }),
        }
    }

    /// The same motion a fraction of a tick later.
    #[inline]
    pub fn after(&self, seconds: f32) -> Self {
        Self {
            position: self.position + self.mean_velocity(seconds) * seconds,
            velocity: self.velocity + self.acceleration * seconds,
            ..*self
        }
    }

    #[inline]
    pub fn mean_velocity(&self, seconds: f32) -> Vec3 {
        self.velocity + self.acceleration * (0.5 * seconds)
    }

    /// How far the mover is expected to go in `seconds`, which may be a whole flight.
    #[inline]
    pub fn travel(&self, seconds: f32) -> Vec3 {
        let swerve = match &self.oscillation {
            Some(oscillation) => oscillation.swerve(self.acceleration, seconds),
            None => {
                let trust = 1.0 / (1.0 + 0.25 * (seconds / MANOEUVRE_SECONDS).powi(2));
                self.acceleration * (0.5 * seconds * seconds * trust)
            }
        };
        self.velocity * seconds + swerve
    }
}
