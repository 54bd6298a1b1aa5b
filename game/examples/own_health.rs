//! Takes damage with a game's own health. Put it beside a Target script.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use fyrox_homing::{Damage, Target};

/// Something that rockets wear down.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2a9f0c35-6d1e-4b78-8c42-d05e71b3a901")]
pub struct Hull {
    /// What it has left.
    pub points: f32,
}

impl Hull {
    /// This is optional. It lets turrets stop firing once enough rockets are on their way.
    fn report(&self, node: &mut Node) {
        if let Some(target) = node.try_get_script_mut::<Target>() {
            target.report_health(self.points);
        }
    }
}

impl ScriptTrait for Hull {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        self.report(&mut ctx.scene.graph[ctx.handle]);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(damage) = message.downcast_ref::<Damage>() {
            self.points -= damage.amount;
            self.report(&mut ctx.scene.graph[ctx.handle]);
            if self.points <= 0.0 {
                ctx.scene.graph.remove_node(ctx.handle);
            }
        }
        Ok(())
    }
}
