//! The Bounce script. Its rules are in `sim/rocket/glance.rs`.

use super::prelude::*;
use crate::{settings::bounds::Settings, sim::rocket::state::BounceSettings};

settings! {
    /// Makes the Rocket on the same node bounce off scenery that has no health.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e417")]
    pub struct Bounce {
        /// How many times it bounces. It detonates on the next scenery that it touches.
        #[reflect(min_value = 0.0, max_value = 64.0, step = 1.0)]
        pub count: u32 = 2,
        /// It detonates on a surface that it meets more steeply than this, in degrees. 90 always
        /// bounces, and 25 only ricochets.
        #[reflect(min_value = 0.0, max_value = 90.0, step = 5.0)]
        pub max_angle: f32 = 90.0,
        /// The share of its speed that it keeps. A motor that is still burning makes up the loss.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        pub elasticity: f32 = 1.0,
        /// A prefab to show at each bounce.
        pub effect: Option<ModelResource> = None,
    }
}

impl Bounce {
    pub(crate) fn settings(&self) -> BounceSettings {
        // The Rocket script may run first in a tick, before this one has repaired a bad value.
        let mut repaired = self.clone();
        repaired.repair("", &mut |_| {});
        BounceSettings {
            count: *repaired.count,
            max_angle: *repaired.max_angle,
            elasticity: *repaired.elasticity,
        }
    }
}

impl HomingScript for Bounce {
    const NAME: &'static str = "Bounce";
}

impl Inherit for Bounce {}

impl ScriptTrait for Bounce {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::start(self, ctx, |_, _| {})
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::update(self, ctx, |_, _| {})
    }
}
