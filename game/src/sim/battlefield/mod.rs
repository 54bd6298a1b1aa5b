//! The view of a battle that every step reads: targets, colliders and incoming fire.
//!
//! A step sees the battle as it was at the start of the step, so the order in which rockets are
//! stepped cannot change what they do. Only launches and a rocket's first lock count at once.

pub mod actor;
pub mod actors;
pub mod boost;
pub mod bounds;
mod bvh;
mod collider;
pub mod colliders;
pub mod floors;
mod ground_heights;
pub mod hunter;
pub mod incoming;
pub mod large_mesh;
mod occupancy;
pub mod pacing;
pub mod routes;
pub mod rules;
pub mod score_cache;
pub mod search;
mod shape_cast;
pub mod shot_filter;
mod timeline;
pub mod turret_budget;
pub mod uptake;
pub mod viewer;

use super::{
    clock::Clock, geometry::Space, motion::Motion, node_map::NodeHandle,
    rocket::guidance::GuidanceLaws,
};
use crate::sim::{
    battlefield::{boost::Boost, bounds::Bounds, routes::RouteAhead},
    node_map::NodeMap,
};
use actor::{Actor, ActorInfo};
use actors::Actors;
use colliders::{Collider, Colliders, Layer};
use incoming::IncomingFire;
use pacing::SalvoPacing;
use routes::Routes;
use score_cache::ScoreCache;
use search::Searches;

#[derive(Default, Clone)]
pub struct Battlefield {
    pub clock: Clock,
    pub actors: Actors,
    pub colliders: Colliders,
    pub incoming: IncomingFire,
    pub searches: Searches,
    pub score_cache: ScoreCache,
    pub routes: Routes,
    pub pacing: SalvoPacing,
    pub laws: GuidanceLaws,
    /// The auras of this step.
    pub boosts: Vec<Boost>,
    pub boundaries: Vec<Bounds>,
    /// The share of its speed that each slowed or stunned actor has.
    pub speeds: NodeMap<f32>,
    /// Whether any collider is not a live target's. With none, nobody need look for the ground.
    pub has_scenery: bool,
}

// Steps may run on several threads at once.
const _: fn(&Battlefield) -> &dyn Sync = |battlefield| battlefield;

impl Battlefield {
    /// Makes queries see the actors and colliders where they have been placed.
    pub fn commit(&mut self) {
        self.score_cache.clear();
        self.colliders.commit(|owner| self.actors.get(owner).map_or(Layer::Scenery, Actor::layer));
        self.has_scenery = self.colliders.has_any_in(Layer::Scenery);
        for actor in self.actors.all_mut() {
            let needs_floor = self.has_scenery && actor.info.target.is_some();
            actor.motion.floor =
                if needs_floor { floors::floor_under(actor, &self.colliders) } else { None };
        }
        self.actors.commit(&self.colliders, self.clock.dt);
    }

    /// Call once the actors and colliders have been placed for a step, and before anything acts.
    pub fn begin_step(&mut self) {
        self.commit();
        self.searches.answer(&self.actors, &mut self.incoming);
    }

    /// Call once every rocket has reported, and the step's damage has been taken.
    pub fn end_step(&mut self, dt: f32) {
        self.incoming.tally(dt);
        self.pacing.end_step();
    }

    /// Adds or moves a target that has no node, as a ball of its Hit Radius.
    pub fn place_ball(
        &mut self,
        id: NodeHandle,
        info: ActorInfo,
        space: Option<Space>,
        motion: Motion,
    ) {
        let radius = info.target.map_or(0.0, |target| target.hit_radius);
        let actor = self.actors.entry(id);
        actor.info = info;
        actor.space = space;
        actor.motion = motion;
        actor.radius = radius;
        actor.is_active = true;
        actor.colliders.clear();
        actor.colliders.push(id);

        let rank = actor.rank << 8;
        let make = || Collider { rank, ..Collider::stand_in(id, space, motion, radius) };
        self.colliders.place(id, self.clock.dt, make, |ball| {
            ball.position = motion.position;
            ball.motion = motion;
        });
    }

    /// The way that an actor is about to go, if it is on a route.
    pub fn route_ahead(&self, node: NodeHandle, space: Space) -> Option<RouteAhead<'_>> {
        if self.routes.by_node.is_empty() {
            return None;
        }
        let actor = self.actors.get(node)?;
        let Some(mut patrol) = actor.info.patrol else {
            return self.routes.followed_by(space, &actor.motion, actor.yardstick());
        };
        let slowed = self.speeds.get(node);
        patrol.speed *= slowed.copied().unwrap_or(1.0);
        self.routes.ahead_of(space, patrol, slowed.is_none())
    }

    /// Takes away an actor with its colliders.
    pub fn remove_actor(&mut self, id: NodeHandle) {
        for collider in self.actors.get(id).into_iter().flat_map(|actor| &actor.colliders) {
            self.colliders.remove(*collider);
        }
        self.actors.remove(id);
    }
}
