//! The Pierce script. Its rules are in `sim/rocket/glance.rs`.

use super::prelude::*;

const MAX_PIERCED: u32 = 64;

settings! {
    /// Makes the Rocket on the same node go through enemies. It hurts each once, with its Damage
    /// and no blast.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e416")]
    pub struct Pierce {
        /// How many enemies it goes through. It detonates on the next.
        #[reflect(min_value = 0.0, max_value = 64.0, step = 1.0)]
        pub count: u32 = 2,
        /// A prefab to show on each enemy that it goes through.
        pub effect: Option<ModelResource> = None,
    }
}

impl Pierce {
    /// The Rocket script may run first in a tick, before this one has repaired a bad value.
    pub(crate) fn settings(&self) -> u32 {
        self.count.min(MAX_PIERCED)
    }
}

impl HomingScript for Pierce {
    const NAME: &'static str = "Pierce";
}

impl Inherit for Pierce {}

impl ScriptTrait for Pierce {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::start(self, ctx, |_, _| {})
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::update(self, ctx, |_, _| {})
    }
}
