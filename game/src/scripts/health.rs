use super::prelude::*;
use crate::{
    events::EventKind,
    messages::{Damage, Died},
    sim::{geometry::is_finite, Rotation},
    world::{
        pose::{origin, world_matrix},
        spawn,
    },
};

settings! {
    /// Takes damage and dies. A game with its own health leaves this off and listens for Damage.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e402")]
    pub struct Health {
        /// The health that it starts with.
        #[reflect(min_value = 0.001, max_value = 1000000000000.0, step = 10.0)]
        pub max: f32 = 100.0,
        /// A prefab to show where it dies.
        pub death_effect: Option<ModelResource> = None,
        /// Removes the node when it dies. Otherwise it stays, as scenery.
        pub remove_on_death: bool = true,
    }
    state {
        lost: f32,
        /// The node to remove on the next tick, once other scripts have heard of the death.
        corpse: NodeHandle,
    }
}

impl Health {
    /// The health that is left.
    pub fn current(&self) -> f32 {
        let left = *self.max - self.lost;
        // The margin keeps three thirds from falling short of the whole.
        if left <= 1e-6 * *self.max {
            0.0
        } else {
            left
        }
    }

    /// Restores full health, even to a node that has died and is still there.
    pub fn refill(&mut self) {
        (self.lost, self.corpse) = (0.0, Handle::NONE);
    }

    pub(crate) fn is_dying(&self) -> bool {
        self.corpse.is_some()
    }

    fn die(&mut self, blow: Damage, stage: &mut Stage) {
        let graph = &stage.scene.graph;
        let actors = &stage.world.index.actors;
        // This script may be on a child of the target that it serves.
        let parent = graph.try_get_node(stage.node).map_or(Handle::NONE, |node| node.parent());
        let serves_parent = actors.get(parent).is_some_and(|it| it.health_node == stage.node);
        let victim = if serves_parent { parent } else { stage.node };
        let position = Some(origin(&world_matrix(graph, victim))).filter(|it| is_finite(*it));
        let died = Died { victim, position: position.unwrap_or_default(), blow };
        if *self.remove_on_death {
            self.corpse = victim;
        }
        let pose = (died.position, Rotation::identity());
        stage.play::<Self>((stage.node, "Death Effect"), &self.death_effect, pose);
        stage.emit(blow.delay, EventKind::Killed(died));
        stage.sender.send_to_target(victim, died);
        if serves_parent {
            stage.sender.send_to_target(stage.node, died);
        }
    }
}

impl Inherit for Health {}

impl ScriptTrait for Health {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        stage::start(self, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        stage::update(self, ctx);
        if self.is_dying() {
            spawn::remove(&mut ctx.scene.graph, self.corpse);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let blow = message.downcast_ref::<Damage>().filter(|blow| !blow.amount.is_nan());
        if let Some(blow) = blow.filter(|_| self.current() > 0.0) {
            self.lost = (self.lost + blow.amount).max(0.0).min(*self.max);
            if let Some(mut stage) = stage::message(ctx).filter(|_| self.current() <= 0.0) {
                self.die(*blow, &mut stage);
            }
        }
        Ok(())
    }
}
