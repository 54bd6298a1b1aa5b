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
        let is_near =
            homing.time_to_impact(ctx.scene_handle, ctx.handle).is_some_and(|it| it < 0.3);
        homing.set_time_scale(ctx.scene_handle, if is_near { 0.25 } else { 1.0 });

        let here = ctx.scene.graph[ctx.handle].global_position();
        for (rocket, node) in fyrox::graph::SceneGraph::pair_iter(&ctx.scene.graph) {
            let chases = node
                .try_get_script::<fyrox_homing::Rocket>()
                .is_some_and(|it| it.target() == Some(ctx.handle));
            if chases && (node.global_position() - here).norm() < 3.0 {
                let parry = RocketCommand::Parry { by: ctx.handle, team: self.team };
                ctx.message_sender.send_to_target(rocket, parry);
            }
        }
        Ok(())
    }
}
