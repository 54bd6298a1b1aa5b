//! Sends rockets back, in slow motion. Put it beside the player's Target script.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_homing::{HomingPlugin, RocketCommand};

/// Slows time when a rocket is about to land, and parries it at the last moment.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2a9f0c35-6d1e-4b78-8c42-d05e71b3a913")]
pub struct Sword {
    /// The team of the player's Target.
    pub team: u32,
}

impl ScriptTrait for Sword {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let homing = ctx.plugins.get_mut::<HomingPlugin>();
        let inbound = homing.inbound(ctx.scene_handle, &ctx.scene.graph, ctx.handle);
        let is_near = inbound.first().is_some_and(|it| it.time_to_impact < 0.3);
        homing.set_time_scale(ctx.scene_handle, if is_near { 0.25 } else { 1.0 });

        for it in inbound.iter().filter(|it| it.time_to_impact < 0.1) {
            let parry = RocketCommand::Parry { by: ctx.handle, team: self.team };
            it.rocket.command(&mut ctx.scene.graph, parry);
        }
        Ok(())
    }
}
