//! The Beam script. It is a weapon as a game's own is, and reaches the battle only through the public
//! API. Its timers are in `sim/beam.rs`.

use super::prelude::*;
use crate::{
    provide_weapon,
    settings::bounds::Settings,
    sim::beam::{BeamState, BeamTiming},
    Attack, Axis, BeamCommand, BeamEvent, BeamLook, BeamStrike, Dimension, Mounting, Side, Weapon,
    WeaponContext, WeaponProblems, WeaponStats,
};
use fyrox::{core::color::Color, scene::collider::BitMask};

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

settings! {
    /// A weapon that hits at once, held or in pulses. A Turret on or above its node works it, or the
    /// game does.
    #[derive(TypeUuidProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e419")]
    pub struct Beam {
        /// Damage for each second of fire.
        #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 5.0)]
        pub damage_per_second: f32 = 60.0,
        /// Seconds from one pulse to the next, each of which deals that many seconds' damage at
        /// once. Unset, it holds the beam.
        #[reflect(min_value = 0.01, max_value = 3600.0, step = 0.1, tag = "s")]
        pub pulse_interval: Option<f32> = None,
        /// Seconds for which it charges before it fires. It has to again after a quarter of a
        /// second without a target.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1, tag = "s")]
        pub warm_up: f32 = 0.0,
        /// Seconds of fire after which it must cool down. Unset, it never overheats.
        #[reflect(min_value = 0.01, max_value = 3600.0, step = 0.5, tag = "s")]
        pub overheat_time: Option<f32> = None,
        /// Seconds to lose all its heat. It also cools at that rate whenever it is not firing.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5, tag = "s")]
        pub cool_down: f32 = 2.0,
        /// How far it reaches from the muzzle.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m")]
        pub length: f32 = 100.0,
        /// The node that it leaves from. Left empty, it leaves from this node.
        pub muzzle: Handle<Node> = Handle::NONE,
        /// The way the muzzle points. Auto is the turret's Forward, else +Z in 3D and +X in 2D.
        pub forward: Axis = Axis::Auto,
        /// Its colour. The middle burns whiter.
        pub color: Color = Color::opaque(70, 200, 255),
        /// How wide it is drawn. It hits as a thin line.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.05, tag = "m")]
        pub width: f32 = 0.5,
        /// A prefab with the flash and sound of each pulse, or of a held beam lighting.
        pub flash: Option<ModelResource> = None,
        /// A prefab to show where it strikes. A held beam shows it ten times a second.
        pub impact: Option<ModelResource> = None,
        /// A looping Sound node, which plays while it charges or fires.
        pub hum: Handle<Node> = Handle::NONE,
        /// Whether it hurts its own team. A friend in its way stops it either way.
        pub friendly_fire: bool = false,
        /// A name of your own, such as "laser", that the victim's scripts read from the damage.
        pub damage_type: String = String::new(),
        /// It strikes only colliders that are members of one of these collision groups.
        pub hit_mask: BitMask = BitMask(u32::MAX),
        /// It passes through this node and all under it. Left empty, that is the highest moving
        /// body or target that carries it.
        pub shooter: Handle<Node> = Handle::NONE,
        /// 3D or 2D. Auto goes by the turret, else by the nodes around it or its scene.
        pub dimension: Dimension = Dimension::Auto,
    }
    groups {
        /// Who its enemies are, unless a turret works it.
        pub side: Side,
    }
    state {
        state: BeamState,
        /// Seconds for which the last strike still shows.
        lit_for: f32,
        until_impact: f32,
        replica: Option<Replica>,
    }
}

/// What a server has said of its beam.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
struct Replica {
    /// The strike to show in the next tick.
    strike: Option<BeamStrike>,
    has_stopped: bool,
    is_shown: bool,
}

provide_weapon!(Beam);

impl Beam {
    /// Keeps firing for as long as `held` stays true.
    pub fn set_trigger(&mut self, held: bool) {
        self.state.is_trigger_held = held;
    }

    /// How hot it is, from 0 to 1. Always 0 with no Overheat Time.
    pub fn heat(&self) -> f32 {
        self.state.heat_share(&self.timing())
    }

    /// Whether it has overheated, and is still cooling down.
    pub fn is_overheated(&self) -> bool {
        self.state.is_overheated
    }

    /// Shows what a server's beam did, with its effects and no damage. From the first call on, the
    /// beam fires only this way.
    pub fn replicate(&mut self, event: BeamEvent) {
        let replica = self.replica.get_or_insert_default();
        replica.has_stopped = event == BeamEvent::Stopped;
        if let BeamEvent::Struck(strike) = event {
            replica.strike = Some(strike);
            replica.is_shown = false;
        } else if replica.is_shown {
            replica.strike = None;
        }
    }

    pub(crate) fn obey(&mut self, command: BeamCommand) {
        match command {
            BeamCommand::Trigger(held) => self.set_trigger(held),
            BeamCommand::Replicate(event) => self.replicate(event),
        }
    }

    fn timing(&self) -> BeamTiming {
        BeamTiming {
            pulse_interval: *self.pulse_interval,
            warm_up: *self.warm_up,
            overheat_time: *self.overheat_time,
            cool_down: *self.cool_down,
        }
    }

    /// Runs the timers, and deals the damage of each pulse that is due. True if there was one.
    fn fire(&mut self, context: &mut WeaponContext) -> bool {
        let wanted = if self.state.is_trigger_held { u32::MAX } else { context.shots_wanted() };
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
        for (delay, seconds) in pulses {
            let attack = Attack::new(*self.damage_per_second * seconds)
                .damage_type(&self.damage_type)
                .friendly_fire(*self.friendly_fire)
                .hit_mask(self.hit_mask.0)
                .delay(delay);
            let hit = context.cast_from_muzzle(*self.length, &attack);
            self.show(context, BeamStrike::new(muzzle, *self.length, hit), delay);
            if let Some(hit) = hit {
                context.deal_damage(hit, &attack);
            }
        }
        true
    }

    fn show(&mut self, context: &mut WeaponContext, strike: BeamStrike, delay: f32) {
        let fade = if self.pulse_interval.is_some() { PULSE_FADE } else { HELD_FADE };
        context.show_beam(strike, BeamLook::new(*self.color, *self.width, fade), delay);

        let was_lit = std::mem::replace(&mut self.lit_for, fade + context.dt) > 0.0;
        if let (Some(muzzle), true) = (context.muzzle(), self.pulse_interval.is_some() || !was_lit)
        {
            context.play_flash("Flash", &self.flash, muzzle);
        }
        if strike.collider.is_some() && self.until_impact <= 0.0 {
            self.until_impact = IMPACT_INTERVAL;
            context.play_effect("Impact", &self.impact, strike.position, strike.normal);
        }
    }
}

impl Weapon for Beam {
    fn prepare(&mut self, problems: &mut WeaponProblems) {
        self.repair("", &mut |bad_value| problems.report(bad_value));
    }

    fn stats(&self) -> WeaponStats {
        WeaponStats::new(*self.length)
            .damage(*self.damage_per_second * self.pulse_interval.unwrap_or(USUAL_TICK))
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
    }

    fn tick(&mut self, context: &mut WeaponContext) -> bool {
        self.lit_for = (self.lit_for - context.dt).max(0.0);
        self.until_impact = (self.until_impact - context.dt).max(0.0);
        let has_fired = match &mut self.replica {
            None => self.fire(context),
            // A held beam stays on between a server's messages.
            Some(replica) => {
                replica.is_shown = true;
                let is_last = replica.has_stopped || self.pulse_interval.is_some();
                let strike = if is_last { replica.strike.take() } else { replica.strike };
                strike.map(|strike| self.show(context, strike, 0.0)).is_some()
            }
        };

        let BeamState { time_idle, is_overheated, warmth, .. } = self.state;
        let is_charging =
            time_idle == 0.0 && !is_overheated && warmth > 0.0 && warmth < *self.warm_up;
        if is_charging && self.lit_for <= 0.0 {
            let width = CHARGE_WIDTH * *self.width * warmth / *self.warm_up;
            context.show_glow(BeamLook::new(*self.color, width, CHARGE_FADE));
        }
        context.play_loop(*self.hum, is_charging || self.lit_for > 0.0);
        has_fired
    }
}
