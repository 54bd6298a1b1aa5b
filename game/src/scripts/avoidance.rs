//! The Avoidance script. Its rules are in `sim/rocket/avoidance.rs`.

use super::prelude::*;
use crate::sim::rocket::avoidance::AvoidanceSettings;

settings! {
    /// Makes the Rocket on the same node steer around walls and over terrain. It is no path
    /// finder: a maze defeats it.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e405")]
    pub struct Avoidance {
        /// How many seconds of flight it looks ahead. Longer sees wide walls in time.
        #[reflect(min_value = 0.1, max_value = 20.0, step = 0.25)]
        pub look_ahead: f32 = 3.0,
        /// The gap that it tries to keep from scenery.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.25)]
        pub clearance: f32 = 1.0,
    }
}

impl Avoidance {
    pub(crate) fn settings(&self) -> AvoidanceSettings {
        AvoidanceSettings { look_ahead: *self.look_ahead, clearance: *self.clearance }
    }
}

impl HomingScript for Avoidance {
    const NAME: &'static str = "Avoidance";
}

impl Inherit for Avoidance {}

impl ScriptTrait for Avoidance {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::start(self, ctx, |_, _| {})
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::update(self, ctx, |_, _| {})
    }
}
