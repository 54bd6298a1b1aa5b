//! Flourishes on the way that fade in time for the hit.

use super::{
    geometry::{unit, Space},
    guidance::Engagement,
    random::roll,
    Vec3,
};
use crate::settings::prelude::*;
use std::f32::consts::TAU;

settings! {
    /// Wobble and arc. All of it fades as the rocket closes in.
    pub struct Deviation {
        /// How far it snakes from side to side, in degrees.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 5.0)]
        pub weave: f32 = 0.0,
        /// How far it spirals, in degrees. In 2D a spiral looks like a weave.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 5.0)]
        pub corkscrew: f32 = 0.0,
        /// Weaves or spirals per second. Each rocket starts at a different point in the cycle.
        #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
        pub frequency: f32 = 1.0,
        /// How far above the direct line it climbs, in degrees, to come down from above.
        #[reflect(min_value = 0.0, max_value = 75.0, step = 5.0)]
        pub loft: f32 = 0.0,
    }
}

impl Deviation {
    #[inline]
    pub(crate) fn is_on(&self) -> bool {
        *self.weave + *self.corkscrew + *self.loft > 0.0
    }

    pub(crate) fn bend(
        &self,
        wanted: Vec3,
        engagement: &Engagement,
        age: f32,
        seed: u64,
        space: Space,
    ) -> Vec3 {
        // The last stretch is flown true, and is long enough to turn out of any flourish.
        let straight = 1.2 * engagement.turn_radius + 0.15 * engagement.speed;
        let fade = (engagement.offset.norm() / straight.max(1e-3) - 1.0).clamp(0.0, 1.0);
        let (sin, cos) = (TAU * (*self.frequency * age + roll(seed, 0))).sin_cos();
        let axis = space.turn_axis(wanted);
        let skyward = Vec3::y() - wanted * wanted.y;
        let degrees = axis.cross(&wanted) * ((*self.weave + *self.corkscrew) * sin)
            + space.flatten(axis) * (*self.corkscrew * cos)
            + skyward * *self.loft;
        let angle = (degrees.norm().min(75.0) * fade).to_radians();
        unit(degrees).map_or(wanted, |side| wanted * angle.cos() + side * angle.sin())
    }
}
