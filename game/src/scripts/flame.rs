//! The Flame script, whose streak `effects/streaks.rs` draws.

use super::prelude::*;
use crate::{
    effects::streaks::{Streak, StreakEnd},
    sim::geometry::Space,
};
use fyrox::core::color::Color;

settings! {
    /// An exhaust flame. On or under a Rocket, it shows only while the motor burns.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e41c")]
    pub struct Flame {
        /// Its colour. The middle burns whiter.
        pub color: Color = Color::opaque(255, 140, 40),
        /// How wide it is at the nozzle.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.05, tag = "m")]
        pub width: f32 = 0.6,
        /// Where it starts, measured from this node.
        #[reflect(min_value = -1e8, max_value = 1e8, step = 0.05, tag = "m")]
        pub nozzle: Vector3<f32> = Vector3::zeros(),
        /// Where it ends, measured from this node.
        #[reflect(min_value = -1e8, max_value = 1e8, step = 0.05, tag = "m")]
        pub tip: Vector3<f32> = -Vector3::z(),
    }
}

impl Flame {
    pub(crate) fn streak(&self, space: Space) -> Streak {
        let end = StreakEnd::FlameTip(*self.tip);
        Streak {
            space,
            start: *self.nozzle,
            end,
            width: *self.width,
            color: *self.color,
            zigzag: 0.0,
            appearance: Default::default(),
        }
    }
}
