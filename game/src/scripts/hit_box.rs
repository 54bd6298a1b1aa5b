//! The Hit Box script.

use super::prelude::*;

settings! {
    /// Makes a collider, even a sensor, a part of the target above it that rockets hit. A target
    /// that has hit boxes is hit only on those, so they can lie inside its capsule.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e410")]
    pub struct HitBox {
        /// Multiplies the damage of a hit on it, and of a blast that is nearest to it.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.25)]
        pub multiplier: f32 = 1.0,
    }
}
