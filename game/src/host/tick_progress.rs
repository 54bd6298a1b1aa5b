//! How far a tick has got, and what its steps have left for its end.

use crate::{
    api::messages::Damage,
    sim::node_map::{NodeHandle, NodeMap},
};
use fyrox::core::visitor::prelude::*;

/// A weapon's script, by its node and its slot there.
#[derive(Debug, Default, Clone, Copy, PartialEq, Visit)]
pub struct WeaponSlot {
    pub node: NodeHandle,
    pub slot: u32,
}

/// Tells one tick of the engine from the next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TickStamp {
    /// The engine's clock.
    pub elapsed: f32,
    /// Counts the plugin's updates, which tells ticks apart once the engine's 32-bit clock has stopped,
    /// after some days.
    pub updates: u32,
}

/// The tick that the engine is running.
#[derive(Debug, Clone, Copy)]
pub struct Tick {
    pub stamp: TickStamp,
    pub real_dt: f32,
    pub time_scale: f32,
    /// Some script of the library's has had its update in this tick.
    pub has_scripts: bool,
}

/// Where a tick goes on from in its next round.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum TickPhase {
    #[default]
    Start,
    Launching,
    Showing,
}

#[derive(Default)]
pub struct TickProgress {
    pub phase: TickPhase,
    pub rounds: u32,
    pub last_tick: Option<Tick>,
    /// The last tick was paused, or had nothing to do.
    pub was_stopped: bool,
    pub is_paused: bool,
    pub has_unstarted_scripts: bool,
    /// The damage of this step, which is taken at its end.
    pub damage: Vec<Damage>,
    /// What this tick has dealt to each target whose health is the game's, which hears of it afterwards.
    pub unreported_damage: NodeMap<f32>,
    /// The nodes whose Health needs a look: they are dying, or have been killed by a lower Max.
    pub ailing: Vec<NodeHandle>,
    /// The nodes that have died, and whose scripts have yet to hear of it.
    pub new_corpses: Vec<NodeHandle>,
    /// Those that are disabled for the later steps of this tick.
    pub hidden_corpses: Vec<NodeHandle>,
    /// The beams that have been shown in this step, and the sounds that have been kept playing in this tick.
    pub lit_beams: Vec<WeaponSlot>,
    pub looping_sounds: Vec<NodeHandle>,
}

impl TickProgress {
    pub fn is_mid_tick(&self) -> bool {
        self.phase != TickPhase::Start
    }

    /// Whether physics may have run on since the last step.
    pub fn follows_gap(&self, tick: &Tick) -> bool {
        self.was_stopped
            || self.last_tick.is_none_or(|last| {
                let TickStamp { elapsed, .. } = tick.stamp;
                elapsed - last.stamp.elapsed
                    >= 1.5 * last.real_dt.max(tick.real_dt) + 1e-6 * elapsed
            })
    }
}
