//! The view of a battle that every step reads: targets, colliders and incoming fire.
//!
//! A step sees the battle as it was at the start of the tick, so the order in which rockets are
//! stepped cannot change what they do. Only launches and a rocket's first lock count at once.

pub mod actors;
mod bvh;
pub mod colliders;
pub mod floors;
pub mod incoming;
mod occupancy;
pub mod rules;
pub mod search;
mod shape_cast;

use super::tracking::Clock;
use actors::Actors;
use colliders::Colliders;
use incoming::IncomingFire;
use search::Searches;

#[derive(Default, Clone)]
pub struct Battlefield {
    pub clock: Clock,
    pub actors: Actors,
    pub colliders: Colliders,
    pub incoming: IncomingFire,
    pub searches: Searches,
    /// Whether any collider is not a target's. With none, nobody need look for the ground.
    pub has_scenery: bool,
}

// Steps may run on several threads at once.
const _: fn(&Battlefield) -> &dyn Sync = |field| field;

impl Battlefield {
    /// Call once the actors and colliders have been placed for the tick, and before any step.
    pub fn begin_tick(&mut self) {
        self.colliders.commit();
        self.has_scenery = self.colliders.all().any(|it| self.actors.target(it.owner).is_none());
        for actor in self.actors.all_mut() {
            let needs_floor = self.has_scenery && actor.info.target.is_some();
            actor.motion.floor =
                if needs_floor { floors::floor_under(actor, &self.colliders) } else { None };
        }
        self.actors.commit(&self.colliders);
        self.incoming.tally();
        self.searches.answer(&self.actors, &mut self.incoming);
    }
}
