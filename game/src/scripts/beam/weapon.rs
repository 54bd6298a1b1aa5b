//! The Beam script as a weapon.

use super::{
    fields::Beam,
    path::{trace, Leg, Reach},
};
use crate::{
    api::events::BeamStrike,
    provide_weapon,
    settings::{
        bounds::Settings,
        modifier::{Modifier, Stat},
    },
    sim::{
        action::BeamLook,
        heat::HeatState,
        hit::attack::Attack,
        modifiers::ModifierStack,
        weapon::{
            context::WeaponContext,
            stats::WeaponStats,
            weapon_trait::{Mounting, Weapon, WeaponProblems},
        },
    },
};

/// Seconds for which a pulse and a held beam are seen after they strike.
const PULSE_FADE: f32 = 0.16;
const HELD_FADE: f32 = 0.07;
/// The least seconds between two plays of the Impact prefab.
const IMPACT_INTERVAL: f32 = 0.1;
/// What one shot of a held beam lasts, for counting how many are worth firing.
const USUAL_TICK: f32 = 1.0 / 60.0;
/// How many times as wide as the beam its muzzle glows when it is about to fire.
const CHARGE_WIDTH: f32 = 3.0;
const CHARGE_FADE: f32 = 0.05;

provide_weapon!(Beam);

impl Beam {
    /// One pulse, or some seconds of a held beam. A shorter interval leaves each pulse as strong.
    fn attack(&self, seconds: f32) -> Attack {
        let attack = match *self.pulse_interval {
            Some(interval) => Attack::new(*self.damage_per_second * interval),
            None => Attack::per_second(*self.damage_per_second, seconds),
        };
        attack
            .share(self.held_rate())
            .damage_type(&self.damage_type)
            .friendly_fire(*self.friendly_fire)
            .hit_mask(self.hit_mask.0)
    }

    /// A held beam has no interval to shorten, and deals its damage faster instead.
    fn held_rate(&self) -> f32 {
        match *self.pulse_interval {
            Some(_) => 1.0,
            None => 1.0 / self.stack.apply(Stat::Interval, 1.0),
        }
    }

    fn reach(&self, report: &mut dyn FnMut(String)) -> Reach {
        Reach {
            length: self.stack.apply_and_report(Stat::Range, *self.length, report),
            pierces: self.stack.count(Stat::Pierce, 0, report),
            bounces: self.stack.count(Stat::Bounce, 0, report),
            jumps: self.stack.count(Stat::Split, *self.chain, report),
            jump_range: *self.chain_range,
            jump_share: *self.chain_share,
        }
    }

    /// Runs the timers, and deals the damage of each pulse that is due. True if there was one.
    fn fire(&mut self, context: &mut WeaponContext) -> bool {
        let is_triggered = self.state.is_trigger_held && !context.is_stunned();
        let wanted = if is_triggered { u32::MAX } else { context.shots_wanted() };
        if context.takes_turns() {
            self.state.stay_warm();
        }
        let mut pulses = Vec::new();
        self.state.advance(&self.timing(), wanted, context.dt, |delay, seconds| {
            pulses.push((delay, seconds))
        });
        if pulses.is_empty() {
            return false;
        }
        let Some(muzzle) = context.muzzle() else {
            return false;
        };
        let blast_radius = self.stack.apply(Stat::BlastRadius, 0.0);
        for (delay, seconds) in pulses {
            self.pulses += 1;
            let attack = self.attack(seconds).delay(delay).seed(self.pulses);
            let legs = trace(context, muzzle, &attack, self.reach(&mut |_| {}));
            let strikes = legs.iter().map(|leg| BeamStrike::new(leg.start, leg.length, leg.hit));
            self.show(context, strikes, delay);
            for Leg { hit, share, .. } in legs {
                let attack = attack.clone().share(share * self.held_rate());
                match hit {
                    Some(hit) if blast_radius > 0.0 => {
                        context.explode_on(hit, blast_radius, &attack)
                    }
                    Some(hit) => _ = context.deal_damage(hit, &attack),
                    None => {}
                }
            }
        }
        true
    }

    /// Shows what a server's beam did. A held beam stays on between the server's messages.
    fn replay(&mut self, context: &mut WeaponContext) -> Option<()> {
        let replica = self.replica.as_mut()?;
        replica.is_shown = true;
        let is_last = replica.has_stopped || self.pulse_interval.is_some();
        let first = if is_last { replica.strike.take() } else { replica.strike }?;
        let strikes = [&[first], &replica.onward[..]].concat();
        self.show(context, strikes.iter().copied(), 0.0);
        for strike in strikes {
            let attack = self.attack(context.dt).origin(strike.start).cover(false).replica();
            context.deal_damage(strike.victim, &attack);
        }
        Some(())
    }

    fn show(
        &mut self,
        context: &mut WeaponContext,
        strikes: impl Iterator<Item = BeamStrike>,
        delay: f32,
    ) {
        let fade = if self.pulse_interval.is_some() { PULSE_FADE } else { HELD_FADE };
        let width = *self.width * self.stack.apply(Stat::Size, 1.0);
        let look = BeamLook::new(*self.color, width, fade).zigzag(*self.zigzag);
        let was_lit = std::mem::replace(&mut self.lit_for, fade + context.dt) > 0.0;
        if let (Some(muzzle), true) = (context.muzzle(), self.pulse_interval.is_some() || !was_lit)
        {
            context.play_flash("Flash", &self.flash, muzzle);
        }
        let shows_impacts = self.until_impact <= 0.0;
        for (index, strike) in strikes.enumerate() {
            if index == 0 {
                context.show_beam(strike, look, delay);
            } else {
                context.show_beam_onward(strike, look, delay);
            }
            if strike.collider.is_some() && shows_impacts {
                self.until_impact = IMPACT_INTERVAL;
                context.play_effect("Impact", &self.impact, strike.position, strike.normal);
            }
        }
    }
}

impl Weapon for Beam {
    fn prepare(&mut self, modifiers: &ModifierStack, problems: &mut WeaponProblems) {
        self.repair("", &mut |bad_value| problems.report(bad_value));
        self.stack.clone_from(modifiers);
        let report = &mut |problem| problems.report(problem);
        self.reach(report);
        let interval = self.pulse_interval.unwrap_or(1.0);
        for (stat, base) in
            [(Stat::Interval, interval), (Stat::Size, 1.0), (Stat::BlastRadius, 0.0)]
        {
            modifiers.apply_and_report(stat, base, report);
        }
    }

    fn stats(&self) -> WeaponStats {
        let Reach { length, jumps, jump_range, .. } = self.reach(&mut |_| {});
        let blast_radius = self.stack.apply(Stat::BlastRadius, 0.0);
        WeaponStats::new(length)
            .attack(self.attack(USUAL_TICK))
            .blast_radius(if jumps > 0 { jump_range.max(blast_radius) } else { blast_radius })
            .ready_in(Some(self.state.until_ready))
            .triggered(self.state.is_trigger_held || self.replica.is_some())
    }

    fn mounting(&self) -> Mounting<'_> {
        Mounting::default()
            .muzzles(std::slice::from_ref(&self.muzzle))
            .forward(*self.forward)
            .shooter(*self.shooter)
            .dimension(*self.dimension)
            .side(&self.side)
            .modifiers(&self.modifiers)
    }

    fn tick(&mut self, context: &mut WeaponContext) -> bool {
        self.lit_for = (self.lit_for - context.dt).max(0.0);
        self.until_impact = (self.until_impact - context.dt).max(0.0);
        let has_fired = match self.replica {
            None => self.fire(context),
            Some(_) => self.replay(context).is_some(),
        };

        let HeatState { time_idle, is_overheated, warmth, .. } = self.state;
        let is_charging =
            time_idle == 0.0 && !is_overheated && warmth > 0.0 && warmth < *self.warm_up;
        if is_charging && self.lit_for <= 0.0 {
            let width = CHARGE_WIDTH * *self.width * warmth / *self.warm_up;
            context.show_glow(BeamLook::new(*self.color, width, CHARGE_FADE));
        }
        context.play_loop(*self.hum, is_charging || self.lit_for > 0.0);
        Modifier::expire(&mut self.modifiers, context.dt);
        has_fired
    }
}
