//! The Beam script's hooks. A beam with no turret gives itself its order.

use super::fields::Beam;
use crate::{
    effects::streaks::{Streak, StreakEnd},
    messages::BeamCommand,
    scripts::{
        prelude::*,
        weapon::{fire_alone, follow_mount, WeaponScript, WeaponSlot},
    },
};
use fyrox::scene::sound::{Sound, Status};

/// How many times as wide as the beam its muzzle glows when it is about to fire.
const CHARGE_WIDTH: f32 = 3.0;
const CHARGE_FADE: f32 = 0.05;

impl Beam {
    fn tick(&mut self, context: &mut SceneContext) {
        self.cache.lit_for -= context.dt;
        self.cache.until_impact -= context.dt;
        match self.cache.ticks_handed_over.checked_sub(1) {
            Some(ticks) => self.cache.ticks_handed_over = ticks,
            None => {
                let (mount, side) = (follow_mount(&mut self.mount, context), self.side.clone());
                fire_alone(self, context, &side, mount);
            }
        }

        let state = &self.state;
        let is_wanted = state.time_idle == 0.0 && !state.is_overheated;
        let is_charging = is_wanted && state.warmth > 0.0 && state.warmth < *self.warm_up;
        if is_charging && self.cache.lit_for <= 0.0 {
            self.show_charge(context);
        }
        let status =
            if is_charging || self.cache.lit_for > 0.0 { Status::Playing } else { Status::Stopped };
        if let Ok(hum) = context.graph_mut().try_get_mut_of_type::<Sound>(*self.hum) {
            if hum.status() != status {
                hum.set_status(status);
            }
        }
    }

    fn show_charge(&self, context: &mut SceneContext) {
        let WeaponSlot { node, slot } = self.cache.place;
        let streak = Streak {
            space: context.field().colliders.majority_space().unwrap_or_default(),
            start: Vec3::zeros(),
            end: StreakEnd::FlameTip(Vec3::zeros()),
            width: CHARGE_WIDTH * *self.width * self.state.warmth / *self.warm_up,
            color: *self.color,
        };
        let muzzle = self.muzzle_node(context.graph());
        context.particles_mut().show((node, slot), muzzle, streak, CHARGE_FADE);
    }
}

impl ScriptTrait for Beam {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<BeamCommand>(ctx.handle);
        let place = WeaponSlot { node: ctx.handle, slot: ctx.script_index };
        context::start(self, ctx, |beam, context| {
            beam.start(place, 0);
            context.watch_enemies_of(&beam.side);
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
        if let Some(BeamCommand::Trigger(held)) = message.downcast_ref() {
            self.set_trigger(*held);
        }
        Ok(())
    }
}
