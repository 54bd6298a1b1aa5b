//! The Trail script, which lays the smoke that `effects/trails.rs` draws.

use super::prelude::*;
use crate::effects::trails::SmokeStyle;
use fyrox::core::color::Color;

settings! {
    /// Smoke that stays where it was laid, and fades after its node is gone.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e407")]
    pub struct Trail {
        /// The colour of fresh smoke. It fades to nothing from this.
        pub color: Color = Color::from_rgba(235, 235, 240, 200),
        /// Seconds that it takes to fade.
        #[reflect(min_value = 0.01, max_value = 60.0, step = 0.1, tag = "s")]
        pub duration: f32 = 1.5,
        /// How wide it is when fresh.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.05, tag = "m")]
        pub start_width: f32 = 0.15,
        /// How wide it is as it vanishes.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.05, tag = "m")]
        pub end_width: f32 = 0.8,
        /// Where it comes from, measured from this node.
        #[reflect(min_value = -1e8, max_value = 1e8, step = 0.05, tag = "m")]
        pub offset: Vector3<f32> = Vector3::zeros(),
    }
}

impl Trail {
    pub(crate) fn style(&self) -> SmokeStyle {
        SmokeStyle {
            color: *self.color,
            start_width: *self.start_width,
            end_width: *self.end_width,
            duration: *self.duration,
            offset: *self.offset,
        }
    }
}
