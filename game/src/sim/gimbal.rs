//! Yaw and pitch angles, and the directions that they point in.

use super::geometry::{about, angle_between, unit, Rotation, Vec3};
use fyrox::core::visitor::prelude::*;

/// Degrees from rest.
#[derive(Debug, Default, Clone, Copy, PartialEq, Visit)]
#[visit(optional)]
pub struct Angles {
    pub yaw: f32,
    pub pitch: f32,
}

/// A turret's axes in its own frame.
#[derive(Debug, Clone, Copy)]
pub struct Gimbal {
    pub forward: Vec3,
    pub up: Vec3,
}

impl Gimbal {
    pub fn yaw(&self, degrees: f32) -> Rotation {
        about(self.up, degrees.to_radians())
    }

    pub fn pitch(&self, degrees: f32) -> Rotation {
        about(self.forward.cross(&self.up), degrees.to_radians())
    }

    pub fn direction(&self, angles: Angles) -> Vec3 {
        self.yaw(angles.yaw) * (self.pitch(angles.pitch) * self.forward)
    }

    /// The angles that point along `direction`. Straight up or down keeps the present yaw.
    pub fn angles(&self, direction: Vec3, present: Angles) -> Angles {
        let Some(direction) = unit(direction) else {
            return present;
        };
        let ahead = direction.dot(&self.forward);
        let aside = direction.dot(&self.up.cross(&self.forward));
        let level = ahead.hypot(aside);
        Angles {
            yaw: if level > 1e-4 { aside.atan2(ahead).to_degrees() } else { present.yaw },
            pitch: direction.dot(&self.up).atan2(level).to_degrees(),
        }
    }

    /// The angles that point a barrel at `point`, when the barrel pitches about a `pivot` that
    /// swings round the yaw axis. The barrel's length plays no part, so a close target is steady.
    pub fn angles_from(&self, pivot: Vec3, point: Vec3, present: Angles) -> Angles {
        let direct = self.angles(point, present);
        let level = (point - self.up * point.dot(&self.up)).norm();
        let aside = pivot.dot(&self.up.cross(&self.forward)).clamp(-level, level);
        let ahead = (level * level - aside * aside).sqrt();
        let rise = (point - pivot).dot(&self.up);
        Angles {
            yaw: direct.yaw - aside.atan2(ahead).to_degrees(),
            pitch: rise.atan2((ahead - pivot.dot(&self.forward)).max(0.0)).to_degrees(),
        }
    }

    /// Degrees between two aims.
    pub fn error(&self, a: Angles, b: Angles) -> f32 {
        angle_between(self.direction(a), self.direction(b)).to_degrees()
    }
}
