//! The Flame script, whose streak `effects/streaks.rs` draws.

use super::{
    prelude::*,
    rocket::fields::{exhaust, Rocket},
};
use crate::{
    effects::streaks::{Streak, StreakEnd},
    scene::pose::ancestors,
    sim::geometry::Space,
};
use fyrox::core::color::Color;

const FADE_SECONDS: f32 = 0.1;

settings! {
    /// An exhaust flame. On or under a Rocket, it shows only while the motor burns.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e41c")]
    pub struct Flame {
        /// Its colour. The middle burns whiter.
        pub color: Color = Color::opaque(255, 140, 40),
        /// How wide it is at the nozzle.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.05)]
        pub width: f32 = 0.6,
        /// Where it starts, measured from this node.
        #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.05)]
        pub nozzle: Vector3<f32> = Vector3::zeros(),
        /// Where it ends, measured from this node.
        #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.05)]
        pub tip: Vector3<f32> = -Vector3::z(),
    }
}

impl Flame {
    pub(crate) fn streak(&self, space: Space) -> Streak {
        let end = StreakEnd::FlameTip(*self.tip);
        Streak { space, start: *self.nozzle, end, width: *self.width, color: *self.color }
    }

    fn tick(&self, context: &mut SceneContext, slot: usize) {
        let node = context.node;
        let rocket =
            ancestors(context.graph(), node).find_map(|(_, it)| it.try_get_script::<Rocket>());
        let without_rocket =
            || Some(context.field().colliders.majority_space().unwrap_or_default());
        if let Some(space) = rocket.map_or_else(without_rocket, exhaust) {
            context.particles_mut().show((node, slot), node, self.streak(space), FADE_SECONDS);
        }
    }
}

impl HomingScript for Flame {
    const NAME: &'static str = "Flame";
}

impl Inherit for Flame {}

impl ScriptTrait for Flame {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::start(self, ctx, |_, _| {})
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let slot = ctx.script_index;
        context::update(self, ctx, |flame, context| flame.tick(context, slot))
    }
}
