//! The Launcher script's hooks. A launcher with no turret gives itself its order.

use super::fields::Launcher;
use crate::{
    messages::LauncherCommand,
    scripts::{
        prelude::*,
        weapon::{fire_alone, follow_mount, WeaponScript, WeaponSlot},
    },
    sim::weapon::Weapon,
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
        let (node, dt) = (context.node, context.dt);
        let mount = follow_mount(&mut self.mount, context);
        self.cache.mount_velocity = mount.velocity;
        context.warn_of_weapon(Self::NAME, node, self.prepare(Some(context.resources)));
        if !self.is_armed() {
            return;
        }
        if !(self.is_triggered() && self.summary().is_due(dt)) {
            return self.state.wait(&self.firing, dt);
        }
        let side = self.side.clone();
        fire_alone(self, context, &side, mount);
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
