//! Weave, corkscrew and loft, which fade in time for the hit.

use super::guidance::Engagement;
use crate::{
    settings::steering::DeviationSpec,
    sim::{
        geometry::{sin_cos, unit, Space, Vec3},
        random::roll,
    },
};
use std::f32::consts::TAU;

impl DeviationSpec {
    #[inline]
    pub(crate) fn is_on(&self) -> bool {
        self.weave + self.corkscrew + self.loft > 0.0
    }

    pub(crate) fn bend(
        &self,
        wanted: Vec3,
        engagement: &Engagement,
        age: f32,
        seed: u64,
        space: Space,
    ) -> Vec3 {
        // The last stretch is flown straight, and is long enough to turn out of any deviation.
        let straight = 1.2 * engagement.turn_radius + 0.15 * engagement.speed;
        let fade = (engagement.offset.norm() / straight.max(1e-6) - 1.0).clamp(0.0, 1.0);
        if fade == 0.0 {
            return wanted;
        }
        let (sin, cos) = sin_cos(TAU * (self.frequency * age + roll(seed, 0)));
        let axis = space.turn_axis(wanted);
        let skyward = Vec3::y() - wanted * wanted.y;
        let degrees = axis.cross(&wanted) * ((self.weave + self.corkscrew) * sin)
            + space.flatten(axis) * (self.corkscrew * cos)
            + skyward * self.loft;
        let (aside, ahead) = sin_cos((degrees.norm().min(75.0) * fade).to_radians());
        unit(degrees).map_or(wanted, |side| wanted * ahead + side * aside)
    }
}
