use super::prelude::*;
use crate::sim::{
    geometry::{tilt, Space},
    random::derive_seed,
};
use std::f32::consts::TAU;

/// How many times rockets can release rockets. A prefab that releases itself stops here.
pub(crate) const DEEPEST_CLUSTER: u32 = 3;

choice! {
    /// When a cluster opens.
    pub enum Release = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b0b" {
        /// Within Distance of its target.
        NearTarget,
        /// Delay seconds after launch.
        AfterDelay,
        /// When it detonates.
        OnDetonation,
    }
}

settings! {
    /// Makes the Rocket on the same node release other rockets, which keep its team. They can
    /// release more in turn, three times at most.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e406")]
    pub struct Cluster {
        /// The rocket prefab to release.
        pub rocket: Option<ModelResource> = None,
        /// How many.
        #[reflect(min_value = 1.0, max_value = 32.0, step = 1.0)]
        pub count: u32 = 5,
        /// Degrees from its heading at which they leave.
        #[reflect(min_value = 0.0, max_value = 180.0, step = 5.0)]
        pub angle: f32 = 35.0,
        /// Open Near Target, After Delay, or On Detonation.
        pub release: Release = Release::NearTarget,
        /// For Near Target: how near.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
        pub distance: f32 = 20.0,
        /// Seconds after launch before it can open in flight.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
        pub delay: f32 = 0.3,
    }
}

impl Cluster {
    /// The way that rocket `index` leaves: around `axis` in 3D, and fanned across it in 2D.
    pub(crate) fn heading(&self, axis: Vec3, index: u32, space: Space) -> Vec3 {
        let (angle, index, count) = (self.angle.to_radians(), index as f32, *self.count as f32);
        match space {
            _ if *self.count == 1 => axis,
            Space::ThreeD => tilt(axis, angle, TAU * index / count, space),
            Space::TwoD => tilt(axis, angle * (2.0 * index / (count - 1.0) - 1.0), 0.0, space),
        }
    }

    pub(crate) fn seed(carrier_seed: u64, index: u32) -> u64 {
        derive_seed(carrier_seed, 100 + u64::from(index))
    }

    pub(crate) fn opens_in_flight(&self, age: f32, target_distance: Option<f32>) -> bool {
        age >= *self.delay
            && match *self.release {
                Release::NearTarget => target_distance.is_some_and(|it| it <= *self.distance),
                Release::AfterDelay => true,
                Release::OnDetonation => false,
            }
    }
}

impl Inherit for Cluster {}

impl ScriptTrait for Cluster {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        stage::start(self, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        stage::update(self, ctx);
        Ok(())
    }
}
