//! Scripts that stand in for a game's own.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use fyrox_homing::{Damage, Died, Outcome, RocketEvent, Threat};
use std::{
    fmt,
    sync::{Arc, Mutex},
};

type Act = dyn Fn(&mut Node, f32) + Send + Sync;

#[derive(Clone)]
struct Action(Arc<Act>);

impl fmt::Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Action")
    }
}

/// Does something to its node on every tick, given the time.
#[derive(Debug, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5c1d7a2-93b4-4c06-b8f1-5a2d6e0c4b01")]
pub struct Drive {
    #[visit(skip)]
    #[reflect(hidden)]
    action: Action,
    time: f64,
}

impl Drive {
    pub fn new(action: impl Fn(&mut Node, f32) + Send + Sync + 'static) -> Self {
        Self { action: Action(Arc::new(action)), time: 0.0 }
    }

    pub fn along(path: impl Fn(f32) -> crate::Vec3 + Send + Sync + 'static) -> Self {
        Self::new(move |node, time| {
            node.local_transform_mut().set_position(path(time));
        })
    }
}

impl ScriptTrait for Drive {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        (self.action.0)(&mut ctx.scene.graph[ctx.handle], self.time as f32);
        self.time += f64::from(ctx.dt);
        Ok(())
    }
}

/// Keeps the messages that its node is sent.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5c1d7a2-93b4-4c06-b8f1-5a2d6e0c4b02")]
pub struct Inbox {
    #[visit(skip)]
    #[reflect(hidden)]
    pub damage: Vec<Damage>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub deaths: Vec<Died>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub outcomes: Vec<Outcome>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub threats: Vec<Threat>,
}

impl ScriptTrait for Inbox {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Died>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Outcome>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Threat>(ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        self.damage.extend(message.downcast_ref::<Damage>());
        self.deaths.extend(message.downcast_ref::<Died>());
        self.outcomes.extend(message.downcast_ref::<Outcome>());
        self.threats.extend(message.downcast_ref::<Threat>());
        Ok(())
    }
}

/// Keeps what a rocket tells its scripts. Clones share one list, which outlives their nodes.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5c1d7a2-93b4-4c06-b8f1-5a2d6e0c4b22")]
pub struct RocketLog {
    #[visit(skip)]
    #[reflect(hidden)]
    events: Arc<Mutex<Vec<RocketEvent>>>,
}

impl RocketLog {
    /// The events since the last call.
    pub fn heard(&self) -> Vec<RocketEvent> {
        std::mem::take(&mut self.events.lock().unwrap())
    }
}

impl ScriptTrait for RocketLog {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<RocketEvent>(ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        self.events.lock().unwrap().extend(message.downcast_ref::<RocketEvent>());
        Ok(())
    }
}
