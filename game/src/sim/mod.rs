//! The maths of flight and aiming. Plain values go in and come out: no scene, clock or log. That
//! lets the editor preview a shot with the code that flies it.

pub mod aim;
pub mod avoidance;
pub mod deviation;
pub mod firing;
pub mod flight;
pub mod geometry;
pub mod guidance;
mod intercept;
pub mod motor;
pub mod pattern;
pub mod random;
pub mod rhythm;
pub mod steering;
pub mod warhead;

#[cfg(test)]
mod properties;

use fyrox::core::algebra::{UnitQuaternion, Vector3};

/// A point or a direction.
pub type Vec3 = Vector3<f32>;
/// An orientation or a turn.
pub type Rotation = UnitQuaternion<f32>;

/// Where something is and how it moves.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Motion {
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// Set while it weaves or circles.
    pub rhythm: Option<rhythm::Rhythm>,
}

impl Motion {
    pub fn still(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    #[inline]
    pub fn flattened(&self, space: geometry::Space) -> Self {
        Self {
            position: space.flatten(self.position),
            velocity: space.flatten(self.velocity),
            acceleration: space.flatten(self.acceleration),
            rhythm: self.rhythm.map(|it| rhythm::Rhythm { jerk: space.flatten(it.jerk), ..it }),
        }
    }

    /// The same motion a short time later.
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
}
