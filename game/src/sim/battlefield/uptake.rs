//! How much of each hit a game's own health really loses. The game may have armour of its own, so this
//! is learnt by comparing the damage that was dealt with the health that is reported afterwards.

use crate::sim::{
    battlefield::{actor::Actor, actors::Actors},
    node_map::NodeMap,
};
use fyrox::core::visitor::prelude::*;

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
struct Victim {
    share: Option<f32>,
    /// The damage whose result has yet to be seen, and the health before it.
    dealt: f32,
    health_before: f32,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Uptake {
    victims: NodeMap<Victim>,
    /// The share that was seen last, which stands for enemies that have yet to be hit.
    latest: Option<f32>,
}

impl Uptake {
    /// The share of its damage that an actor can be counted on to lose. Until a scene has shown what
    /// the game does with a hit that is none of it, unless the actor has Armour to say so.
    #[inline]
    pub fn share_of(&self, actor: &Actor) -> f32 {
        if !actor.info.is_health_reported {
            return 1.0;
        }
        let own = self.victims.get(actor.node).and_then(|victim| victim.share);
        let declared = actor.info.armour.is_some().then_some(1.0);
        own.or(declared).or(self.latest).unwrap_or(0.0)
    }

    pub fn note_damage(&mut self, actor: &Actor, amount: f32) {
        if let (Some(health), true) = (actor.info.health, actor.info.is_health_reported) {
            let victim = self.victims.entry(actor.node, Victim::default);
            if victim.dealt <= 0.0 {
                victim.health_before = health;
            }
            victim.dealt = (victim.dealt + amount).max(0.0);
        }
    }

    /// Call once in each tick, when the game has had its chance to report.
    #[inline]
    pub fn observe(&mut self, actors: &Actors) {
        let mut lowest = None;
        let mut has_kill = false;
        self.victims.retain(|node, victim| {
            let health = actors.get(node).and_then(|actor| actor.info.health);
            let Some(health) = health.filter(|health| *health > 0.0) else {
                has_kill |= victim.dealt > 0.0;
                return false;
            };
            if victim.dealt > 0.0 {
                let share = (victim.health_before - health) / victim.dealt;
                let share = if share > 0.999 { 1.0 } else { share.max(0.0) };
                victim.share = Some(share);
                lowest = Some(share.min(lowest.unwrap_or(share)));
                // A game may report some ticks late.
                if share > 0.0 {
                    victim.dealt = 0.0;
                }
            }
            true
        });
        self.latest = lowest.or(self.latest).or(has_kill.then_some(1.0));
    }
}
