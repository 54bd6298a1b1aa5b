//! Steps out of the way of shots and shells. Put it beside a Target script.

use fyrox::{
    core::{algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_homing::prelude::*;

/// Runs from whatever is about to land near it.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2a9f0c35-6d1e-4b78-8c42-d05e71b3a922")]
pub struct Dodger {
    /// The team whose shots it fears.
    pub foe: u32,
    /// Its velocity while it runs.
    pub escape: Vector3<f32>,
}

impl ScriptTrait for Dodger {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let here = ctx.scene.graph[ctx.handle].global_position();
        let homing = ctx.plugins.get::<HomingPlugin>();
        let dangers = homing.inbound_near(ctx.scene_handle, &ctx.scene.graph, here, 1.0, 1.5);
        if dangers.iter().any(|danger| danger.team == self.foe) {
            ctx.scene.graph[ctx.handle].local_transform_mut().offset(self.escape * ctx.dt);
        }
        Ok(())
    }
}
