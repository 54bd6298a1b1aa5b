//! The Beam script's fields and its public methods.

use crate::{
    api::{
        commands::BeamCommand,
        events::{BeamEvent, BeamStrike},
    },
    scripts::{modifiers::modifier_methods, prelude::*},
    settings::{
        axes::{Axis, Dimension},
        modifier::{Modifier, Stat},
        side::Side,
    },
    sim::{
        heat::{HeatState, HeatTiming},
        modifiers::ModifierStack,
    },
};
use fyrox::{core::color::Color, scene::collider::BitMask};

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
        /// How many more enemies it jumps to from the one that it strikes. Each is the nearest in view.
        #[reflect(min_value = 0.0, max_value = 32.0, step = 1.0)]
        pub chain: u32 = 0,
        /// How far it jumps.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m")]
        pub chain_range: f32 = 8.0,
        /// The share of its damage that it keeps at each jump.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        pub chain_share: f32 = 0.7,
        /// The node that it leaves from. Left empty, it leaves from this node.
        pub muzzle: Handle<Node> = Handle::NONE,
        /// The way the muzzle points. Auto is the turret's Forward, else +Z in 3D and +X in 2D.
        pub forward: Axis = Axis::Auto,
        /// Its colour. The middle burns whiter.
        pub color: Color = Color::opaque(70, 200, 255),
        /// How wide it is drawn. It hits as a thin line.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.05, tag = "m")]
        pub width: f32 = 0.5,
        /// How far it is drawn to each side of its line, as lightning is.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.1, tag = "m")]
        pub zigzag: f32 = 0.0,
        /// A prefab with the flash and sound of each pulse, or of a held beam lighting.
        pub flash: Option<ModelResource> = None,
        /// A prefab to show where it strikes. A held beam shows it ten times a second.
        pub impact: Option<ModelResource> = None,
        /// A looping Sound node, which plays while it charges or fires.
        pub hum: Handle<Node> = Handle::NONE,
        /// Whether it hurts its own team. A friend in its way stops it either way.
        pub friendly_fire: bool = false,
        /// A name of your own, such as "laser", for Armour and for the victim's scripts.
        pub damage_type: String = String::new(),
        /// It strikes only colliders that are members of one of these collision groups.
        pub hit_mask: BitMask = BitMask(u32::MAX),
        /// It passes through this node and all under it. Left empty, that is the highest moving
        /// body or target that carries it.
        pub shooter: Handle<Node> = Handle::NONE,
        /// 3D or 2D. Auto goes by the turret, else by the nodes around it or its scene.
        pub dimension: Dimension = Dimension::Auto,
        /// Changes to its numbers, after those of its turret.
        pub modifiers: Vec<Modifier> = Vec::new(),
    }
    groups {
        /// Who its enemies are, unless a turret works it.
        pub side: Side,
    }
    state {
        pub(super) state: HeatState,
        /// Seconds for which the last strike still shows.
        pub(super) lit_for: f32,
        pub(super) until_impact: f32,
        pub(super) replica: Option<Replica>,
        /// Counts its pulses, for the dice.
        pub(super) pulses: u64,
        /// All that reach it, as of its last step.
        #[visit(skip)]
        pub(super) stack: ModifierStack,
    }
}

/// What a server has said of its beam.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub(super) struct Replica {
    /// The strike to show in the next tick, and where the beam went on from there.
    pub strike: Option<BeamStrike>,
    pub onward: Vec<BeamStrike>,
    pub has_stopped: bool,
    pub is_shown: bool,
}

modifier_methods!(Beam);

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
        match event {
            BeamEvent::Struck(strike) => {
                replica.strike = Some(strike);
                replica.onward.clear();
                replica.is_shown = false;
            }
            BeamEvent::WentOn(strike) => replica.onward.push(strike),
            _ if replica.is_shown => replica.strike = None,
            _ => {}
        }
    }

    pub(crate) fn obey(&mut self, command: BeamCommand) {
        match command {
            BeamCommand::Trigger(held) => self.set_trigger(held),
            BeamCommand::Replicate(event) => self.replicate(event),
        }
    }

    pub(super) fn timing(&self) -> HeatTiming {
        HeatTiming {
            pulse_interval: self.pulse_interval.map(|base| self.stack.apply(Stat::Interval, base)),
            warm_up: *self.warm_up,
            overheat_time: *self.overheat_time,
            cool_down: *self.cool_down,
        }
    }
}
