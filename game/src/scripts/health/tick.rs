//! The Health script's hooks: taking damage and dying.

use super::fields::{take_damage, Health};
use crate::{
    events::EventKind,
    messages::{Damage, Died},
    scene::{
        pose::world_matrix,
        spawn::{self, Pose},
    },
    scripts::{context::PrefabField, effect::play_effect, prelude::*},
    sim::geometry::{is_finite, origin},
};

impl Health {
    fn die(&mut self, blow: Damage, context: &mut SceneContext) {
        self.is_alive = false;
        let (graph, node) = (context.graph(), context.node);
        // This script may be on a child of the target that it serves.
        let parent = graph.try_get_node(node).map_or(Handle::NONE, |node| node.parent());
        let serves_parent =
            context.field().actors.get(parent).is_some_and(|it| it.health_node == node);
        let victim = if serves_parent { parent } else { node };
        let position = Some(origin(&world_matrix(graph, victim))).filter(|it| is_finite(*it));
        let died = Died { victim, position: position.unwrap_or_default(), blow };
        if *self.remove_on_death {
            self.corpse = victim;
        }

        let field = PrefabField::of::<Self>(node, "Death Effect");
        play_effect(context, field, &self.death_effect, Pose::upright(died.position));
        context.emit(blow.delay, EventKind::Killed(died));
        context.sender.send_to_target(victim, died);
        if serves_parent {
            context.sender.send_to_target(node, died);
        }
    }
}

impl ScriptTrait for Health {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        context::start(self, ctx, |_, context| context.reread_node())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::update(self, ctx, |health, context| {
            if health.is_dying() {
                spawn::remove(context.graph_mut(), health.corpse);
            } else if health.current() > 0.0 {
                health.is_alive = true;
            } else if health.is_alive {
                health.die(Damage { victim: context.node, ..Damage::new(0.0) }, context);
            }
        })
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        match message.downcast_ref::<Damage>() {
            Some(blow) if take_damage(self, blow.amount) => {
                context::message(ctx, |context| self.die(*blow, context))
            }
            _ => Ok(()),
        }
    }
}
