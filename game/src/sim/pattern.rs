//! The directions in which a salvo leaves.

use super::{
    geometry::{tilt, Space},
    random::roll,
    Vec3,
};
use crate::settings::prelude::*;
use std::f32::consts::TAU;

choice! {
    /// The shape of a salvo.
    pub enum Pattern = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b07" {
        /// Along the muzzle.
        Straight,
        /// Evenly from one side to the other.
        Fan,
        /// Evenly around the muzzle's line. In 2D, all the way round the launcher.
        Ring,
        /// Straight up, whichever way the muzzle points.
        Vertical,
    }
}

choice! {
    /// How a salvo shares out targets.
    pub enum Sharing = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b08" {
        /// Every rocket goes for the same target.
        Concentrate,
        /// Each rocket takes the target with the fewest on their way.
        Spread,
    }
}

settings! {
    /// How a salvo leaves the launcher.
    pub struct Formation {
        /// Straight along the muzzle, a Fan from side to side, a Ring around it, or Vertical.
        pub pattern: Pattern = Pattern::Straight,
        /// Degrees from the muzzle's line to the edge of a fan or a ring.
        #[reflect(min_value = 0.0, max_value = 180.0, step = 5.0)]
        pub angle: f32 = 30.0,
        /// The most that each rocket strays at random, in degrees.
        #[reflect(min_value = 0.0, max_value = 180.0, step = 1.0)]
        pub spread: f32 = 0.0,
        /// Concentrate on one target, or Spread the rockets over several.
        pub sharing: Sharing = Sharing::Concentrate,
    }
}

impl Formation {
    /// The heading of rocket `index` in a salvo of `count`.
    pub(crate) fn heading(&self, muzzle: Vec3, index: u32, count: u32, space: Space) -> Vec3 {
        let angle = self.angle.to_radians();
        let around = TAU * index as f32 / count as f32;
        match (*self.pattern, space) {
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

    /// `heading` moved at random, evenly over the spread.
    pub(crate) fn scatter(&self, heading: Vec3, seed: u64, space: Space) -> Vec3 {
        let out = match space {
            Space::ThreeD => roll(seed, 1).sqrt(),
            Space::TwoD => roll(seed, 1),
        };
        tilt(heading, self.spread.to_radians() * out, TAU * roll(seed, 2), space)
    }
}
