//! The directions in which a salvo leaves.

use crate::{
    settings::firing::{FormationSpec, Pattern},
    sim::{
        geometry::{tilt, Space, Vec3},
        random::roll,
    },
};
use std::f32::consts::TAU;

impl FormationSpec {
    /// The heading of rocket `index` in a salvo of `count`, which the spin has turned by some degrees.
    pub(crate) fn heading(
        &self,
        mut muzzle: Vec3,
        index: u32,
        count: u32,
        turn: f32,
        space: Space,
    ) -> Vec3 {
        let angle = self.angle.to_radians();
        let mut around = TAU * index as f32 / count as f32;
        if self.pattern == Pattern::Ring {
            around += turn.to_radians();
        } else if turn != 0.0 {
            muzzle = tilt(muzzle, turn.to_radians(), 0.0, space);
        }
        match (self.pattern, space) {
            (Pattern::Vertical, _) => Vec3::y(),
            (Pattern::Fan, _) if count > 1 => {
                let across = 2.0 * index as f32 / (count - 1) as f32 - 1.0;
                tilt(muzzle, angle * across, 0.0, space)
            }
            (Pattern::Ring, Space::ThreeD) => tilt(muzzle, angle, around, space),
            (Pattern::Ring, Space::TwoD) => tilt(muzzle, around, 0.0, space),
            (Pattern::Straight | Pattern::Fan, _) => muzzle,
        }
    }

    /// The most degrees by which a rocket leaves off the muzzle's line.
    #[inline]
    pub(crate) fn widest_angle(&self) -> f32 {
        match self.pattern {
            Pattern::Straight | Pattern::Fan if self.spin != 0.0 => 180.0,
            Pattern::Straight | Pattern::Fan => self.spread,
            Pattern::Ring => self.spread + self.angle,
            Pattern::Vertical => 180.0,
        }
    }

    /// `heading` moved at random, evenly over the spread.
    pub(crate) fn scatter(&self, heading: Vec3, seed: u64, space: Space) -> Vec3 {
        scatter(heading, self.spread, seed, space)
    }
}

/// `heading` moved at random, evenly over a cone of some degrees.
pub fn scatter(heading: Vec3, degrees: f32, seed: u64, space: Space) -> Vec3 {
    let out = match space {
        Space::ThreeD => roll(seed, 1).sqrt(),
        Space::TwoD => roll(seed, 1),
    };
    tilt(heading, degrees.to_radians() * out, TAU * roll(seed, 2), space)
}
