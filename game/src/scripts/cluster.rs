//! The Cluster script. Its rules are in `sim/rocket/cluster.rs`.

use super::prelude::*;
use crate::{
    settings::{bounds::Settings, warhead::Release},
    sim::rocket::cluster::ClusterSettings,
};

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
    /// `rocket_radius` is the sweep radius of the prefab that this releases.
    pub(crate) fn settings(&self, rocket_radius: f32) -> ClusterSettings {
        // The Rocket script may run first in a tick, before this one has repaired a bad value.
        let mut repaired = self.clone();
        repaired.repair("", &mut |_| {});
        ClusterSettings {
            count: *repaired.count,
            angle: *repaired.angle,
            release: *repaired.release,
            distance: *repaired.distance,
            delay: *repaired.delay,
            rocket_radius,
        }
    }
}

impl HomingScript for Cluster {
    const NAME: &'static str = "Cluster";
}

impl Inherit for Cluster {}

impl ScriptTrait for Cluster {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::start(self, ctx, |_, _| {})
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::update(self, ctx, |_, _| {})
    }
}
