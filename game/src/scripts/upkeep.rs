//! The one owner of a scene's upkeep: missile warnings, batched rockets, smoke, particles, and the groups
//! that hold spawned nodes.
//!
//! The script is on a node of its own, so the upkeep goes on after the last turret and rocket have
//! gone. The node is added when there is work, put back if the game removes it, and removes itself
//! when all is done. A plugin's `update` could not do this job: an engine that is stepped by hand
//! never calls it.

use super::{batch::tick as batch, prelude::*};
use crate::{
    effects::copies::COPIES_NAME,
    events::EventKind,
    messages::Damage,
    scene::state::{SceneMemory, SceneState},
    workarounds::downward_message_panic::send_down,
};
use fyrox::{
    core::parking_lot::Mutex,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
    script::ScriptDeinitContext,
};
use std::sync::Arc;

const UPKEEP_NAME: &str = "Homing Upkeep";

#[derive(Debug, Default, Clone, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40e")]
pub(crate) struct Upkeep {
    /// Shared with the plugin, so that saving the scene saves it.
    #[reflect(hidden)]
    memory: Arc<Mutex<SceneMemory>>,
}

impl Visit for Upkeep {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.memory.lock().visit(name, visitor)
    }
}

pub(crate) fn upkeep_node(state: &SceneState) -> Node {
    let upkeep = Upkeep { memory: state.memory.clone() };
    PivotBuilder::new(BaseBuilder::new().with_name(UPKEEP_NAME).with_script(upkeep)).build_node()
}

/// The engine delivers messages once every script has had its update.
#[derive(Debug, ScriptMessagePayload)]
struct EndOfTick;

impl Upkeep {
    /// Takes over a scene that has come from a saved game.
    fn resume(&mut self, context: &mut SceneContext) {
        let node = context.node;
        let (state, graph) = context.scene_state_mut();
        if state.upkeep != node {
            // Particles are not saved, but the node of their mesh is.
            let mut meshes = graph[node].children().to_vec();
            meshes.retain(|it| graph[*it].name() == COPIES_NAME);
            meshes.into_iter().for_each(|it| graph.remove_node(it));
        }
        if state.upkeep.is_some() || state.field.clock.tick > 0 {
            return;
        }
        let saved = self.memory.lock().clone();
        saved.warnings.iter().for_each(|warning| state.field.incoming.restore_warning(warning));
        *state.memory.lock() = saved;
        self.memory = state.memory.clone();
        state.upkeep = node;
    }

    fn tick(&mut self, context: &mut SceneContext) {
        let (node, dt) = (context.node, context.dt);
        context.refresh_battlefield(self);
        if context.scene_state_mut().0.upkeep != node {
            return context.remove_own_node(UPKEEP_NAME);
        }
        self.announce_threats(context);
        if batch::begin_tick(context) {
            context.sender.send_to_target(node, EndOfTick);
        }

        let (state, graph) = context.scene_state_mut();
        state.spawner.remove_empty_groups(graph);
        state.smoke.age(dt);
        state.particles.age(dt);
        if state.smoke.is_empty() && graph.is_valid_handle(state.smoke.node) {
            graph.remove_node(state.smoke.node);
        }
        if !state.needs_upkeep() {
            state.upkeep = NodeHandle::NONE;
            context.remove_own_node(UPKEEP_NAME);
        }
    }

    fn announce_threats(&self, context: &mut SceneContext) {
        let changes = context.field_mut().incoming.take_threat_changes();
        if changes.is_empty() {
            return;
        }
        self.memory.lock().warnings = context.field().incoming.warnings().collect();
        for (target, threat) in changes {
            send_down(context.sender, context.graph(), target, threat);
            context.emit(0.0, EventKind::Threatened { target, threat });
        }
    }
}

impl ScriptTrait for Upkeep {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<EndOfTick>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        context::without_settings(ctx, |context| self.resume(context))
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::without_settings(ctx, |context| self.tick(context))
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        context::message(ctx, |context| match message.downcast_ref::<Damage>() {
            Some(blow) => batch::take_damage(context, blow),
            None if message.downcast_ref::<EndOfTick>().is_some() => batch::end_tick(context),
            None => {}
        })
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        context::deinit(ctx, |context| {
            let node = context.node;
            let (state, _) = context.scene_state_mut();
            if state.upkeep == node {
                state.upkeep = NodeHandle::NONE;
            }
        })
    }
}

/// Saved games of format 1 hold this script on two idle sensors, which it now removes.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40d")]
pub(crate) struct Ballast {}

impl ScriptTrait for Ballast {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::without_settings(ctx, |context| context.remove_own_node("Homing Ballast"))
    }
}
