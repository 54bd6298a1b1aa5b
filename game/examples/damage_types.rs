//! Reads what hit what. Put it beside a Target script.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use fyrox_homing::Damage;

/// Catches fire, and counts the hits on its collider named Head.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2a9f0c35-6d1e-4b78-8c42-d05e71b3a911")]
pub struct Troll {
    /// Seconds for which it has been set alight.
    pub burning: u64,
    /// Direct hits on its head.
    pub head_shots: u32,
}

impl ScriptTrait for Troll {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(damage) = message.downcast_ref::<Damage>() {
            if damage.payload.damage_type == "fire" {
                self.burning += damage.payload.value;
            }
            let part = ctx.scene.graph.try_get_node(damage.collider);
            self.head_shots +=
                u32::from(damage.is_direct && part.is_ok_and(|it| it.name() == "Head"));
        }
        Ok(())
    }
}
