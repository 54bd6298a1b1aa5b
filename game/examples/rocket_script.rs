//! Acts on what a rocket does. Put it on a node under the rocket, such as its glow.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use fyrox_homing::RocketEvent;

/// Shows its node once the motor lights, and leaves it for two seconds where the rocket ends.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2a9f0c35-6d1e-4b78-8c42-d05e71b3a912")]
pub struct Ember {}

impl ScriptTrait for Ember {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<RocketEvent>(ctx.handle);
        ctx.scene.graph[ctx.handle].set_visibility(false);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let graph = &mut ctx.scene.graph;
        match message.downcast_ref::<RocketEvent>() {
            Some(RocketEvent::Ignited) => _ = graph[ctx.handle].set_visibility(true),
            Some(RocketEvent::Ended(outcome)) => {
                graph.link_nodes(ctx.handle, graph.get_root());
                graph[ctx.handle].set_position(outcome.position);
                graph[ctx.handle].set_lifetime(Some(2.0));
            }
            _ => {}
        }
        Ok(())
    }
}
