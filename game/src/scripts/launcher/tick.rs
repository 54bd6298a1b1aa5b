//! The Launcher script's hooks. A launcher with no turret gives itself its order.

use super::fields::Launcher;
use crate::{
    messages::LauncherCommand,
    scene::{
        hinges::MuzzleReader,
        pose::{carried_velocity, world_matrix},
        space::space_of,
    },
    scripts::{
        prelude::*,
        weapon::{find_shooter, WeaponScript, WeaponSlot},
    },
    settings::axes::Axis,
    sim::{
        geometry::{origin, Matrix},
        weapon::{FireOrder, Weapon},
    },
};

impl Launcher {
    fn tick(&mut self, context: &mut SceneContext) {
        let dt = context.dt;
        self.barrel_recoil.recover(context.graph_mut(), dt);
        let graph = context.graph();
        self.state.refuse_lost_targets(context.field(), |node| graph.is_valid_handle(node));
        match self.cache.ticks_handed_over.checked_sub(1) {
            Some(ticks) => self.cache.ticks_handed_over = ticks,
            None => self.tick_without_turret(context),
        }

        if std::mem::take(&mut self.state.control.was_held_by_cap) {
            context.warn_of_rocket_cap();
        }
        for refusal in self.state.control.orders.take_refusals() {
            context.sender.send_to_target(context.node, refusal);
        }
    }

    fn tick_without_turret(&mut self, context: &mut SceneContext) {
        let (graph, node, dt) = (context.graph(), context.node, context.dt);
        let (latest, drawn) = (world_matrix(graph, node), graph[node].global_transform());
        let mount = self.mount.follow(
            &latest,
            &drawn,
            carried_velocity(graph, node),
            context.field().clock,
        );
        self.cache.mount_velocity = mount.velocity;
        context.warn_of_weapon(Self::NAME, node, self.prepare(Some(context.resources)));
        if !self.is_armed() {
            return;
        }
        if !(self.is_triggered() && self.summary().is_due(dt)) {
            return self.state.wait(&self.firing, dt);
        }

        let (graph, field) = (context.graph(), context.field());
        let side = self.side.clone();
        let order = FireOrder {
            shooter: find_shooter(graph, field, *self.shooter, node),
            side: &side,
            space: space_of(graph, node, self.space_hints(), &field.colliders),
            mount_velocity: mount.velocity,
            pivot: origin(&mount.predict(latest)),
            turret: None,
        };
        let reader =
            MuzzleReader { graph, hinges: None, from_world: mount.predict(Matrix::identity()) };
        if let Some(problem) = self.read_muzzles(&reader, Axis::Auto, order.space) {
            context.warn(Self::NAME, node, problem);
        }
        let shots = self.step(&order, context.field(), dt);
        self.apply(context, &order, &shots);
    }
}

impl ScriptTrait for Launcher {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<LauncherCommand>(ctx.handle);
        let place = WeaponSlot { node: ctx.handle, slot: ctx.script_index };
        context::start(self, ctx, |launcher, context| {
            launcher.start(place, context.node_seed::<Self>());
            context.watch_enemies_of(&launcher.side);
        })
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::step(self, ctx, Self::tick)
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        match message.downcast_ref::<LauncherCommand>() {
            Some(LauncherCommand::Fire) => self.fire(),
            Some(LauncherCommand::FireAt(target)) => self.fire_at(*target),
            Some(LauncherCommand::Trigger(held)) => self.set_trigger(*held),
            Some(LauncherCommand::Reload) => self.reload(),
            Some(LauncherCommand::Order(order)) => self.order(*order),
            Some(LauncherCommand::CancelOrders) => self.cancel_orders(),
            Some(LauncherCommand::StartReload) => _ = self.start_reload(),
            Some(LauncherCommand::AddRounds(rounds)) => _ = self.add_rounds(*rounds),
            None => {}
        }
        Ok(())
    }
}
