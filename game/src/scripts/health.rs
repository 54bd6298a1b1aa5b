//! The Health script. Its rules are in `sim/health.rs`.

use super::{context::PrefabField, effect::play_effect, prelude::*};
use crate::{
    events::EventKind,
    messages::{Damage, Died},
    scene::{
        pose::world_matrix,
        spawn::{self, Pose},
    },
    sim::{
        geometry::{is_finite, origin},
        health,
    },
};

settings! {
    /// Takes damage and dies. A game with its own health leaves this off and listens for Damage.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e402")]
    pub struct Health {
        /// The health that it starts with. Lowering this to the damage taken so far kills it.
        #[reflect(min_value = 0.001, max_value = 1000000000000.0, step = 10.0)]
        pub max: f32 = 100.0,
        /// A prefab to show where it dies.
        pub death_effect: Option<ModelResource> = None,
        /// Removes the node when it dies. Otherwise it stays, as scenery.
        pub remove_on_death: bool = true,
    }
    state {
        lost: f32,
        /// As of its last tick or blow. Lowering Max can kill it between those.
        is_alive: bool,
        /// The node to remove on the next tick, once other scripts have heard of the death.
        corpse: NodeHandle,
    }
}

impl Health {
    /// The health that is left.
    pub fn current(&self) -> f32 {
        health::remaining(*self.max, self.lost)
    }

    /// Restores full health, even to a node that has died and is still there.
    pub fn refill(&mut self) {
        (self.lost, self.corpse) = (0.0, Handle::NONE);
    }

    pub(crate) fn is_dying(&self) -> bool {
        self.corpse.is_some()
    }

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

/// Hurts a script that may be a copy, with no scene to tell. True if the blow kills.
pub fn take_damage(script: &mut Health, amount: f32) -> bool {
    health::take_damage(*script.max, &mut script.lost, amount)
}

impl HomingScript for Health {
    const NAME: &'static str = "Health";
}

impl Inherit for Health {}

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
