//! The Converge script. Its rules are in `sim/rocket/converge.rs`.

use super::prelude::*;
use crate::{settings::bounds::Settings, sim::rocket::converge::ConvergeSettings};

settings! {
    /// Makes a salvo of the Rocket on the same node arrive together, from different sides. Each
    /// rocket swings out, and slows down to wait for the others. A lone rocket flies as usual.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e418")]
    pub struct Converge {
        /// Degrees from the line of fire at which the outermost rockets come in. 0 arrives together
        /// from one side.
        #[reflect(min_value = 0.0, max_value = 120.0, step = 5.0)]
        pub angle: f32 = 60.0,
    }
}

impl Converge {
    pub(crate) fn settings(&self) -> ConvergeSettings {
        // The Rocket script may run first in a tick, before this one has repaired a bad value.
        let mut repaired = self.clone();
        repaired.repair("", &mut |_| {});
        ConvergeSettings { angle: *repaired.angle }
    }
}

impl HomingScript for Converge {
    const NAME: &'static str = "Converge";
}

impl Inherit for Converge {}

impl ScriptTrait for Converge {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::start(self, ctx, |_, _| {})
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::update(self, ctx, |_, _| {})
    }
}
