//! The one answer to "may I take this enemy?", for turrets, seekers, lock-ons, orders and the checker.

use super::{
    actor::{Actor, Relation},
    actors::Actors,
    rules::TargetChoice,
};
use crate::{
    api::rocket_id::RocketId,
    settings::side::{KindsSpec, SideSpec},
    sim::{
        geometry::{Space, Vec3},
        node_map::NodeHandle,
    },
};

/// Whoever is choosing a target.
#[derive(Debug, Clone, Copy)]
pub struct Hunter {
    /// The turret, rocket, weapon or lock-on.
    pub node: NodeHandle,
    /// The turret or vehicle that it fires for.
    pub shooter: NodeHandle,
    pub side: SideSpec,
    pub kinds: KindsSpec,
    pub space: Space,
    pub position: Vec3,
    /// Its target now, if any.
    pub current: NodeHandle,
}

/// Why a hunter may not take a target, wherever that is. The first that applies is given.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub enum Ineligible {
    /// It is dead, a friend, a neutral, or the hunter's own self.
    NoEnemy,
    OtherSpace,
    WrongKind,
    Cloaked,
    /// The game's filter rejects it.
    Filtered,
}

impl Hunter {
    #[inline(always)]
    pub fn check(&self, actors: &Actors, target: &Actor) -> Result<(), Ineligible> {
        let is_own = target.node == self.node || target.node == self.shooter;
        if is_own || target.relation(self.side) != Relation::Enemy {
            Err(Ineligible::NoEnemy)
        } else if target.space.is_some_and(|space| space != self.space) {
            Err(Ineligible::OtherSpace)
        } else if !self.kinds.accepts(target.kind()) {
            Err(Ineligible::WrongKind)
        } else if !target.can_be_locked() {
            Err(Ineligible::Cloaked)
        } else if !actors.rules.allows(|| self.choice(target)) {
            Err(Ineligible::Filtered)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub fn may_take(&self, actors: &Actors, target: &Actor) -> bool {
        self.check(actors, target).is_ok()
    }

    /// The game's score for a target as a cost, so that lower is better. None if it gives no scores.
    #[inline]
    pub fn game_cost(&self, actors: &Actors, target: &Actor) -> Option<f32> {
        actors.rules.cost(|| self.choice(target))
    }

    fn choice(&self, target: &Actor) -> TargetChoice {
        TargetChoice {
            chooser: RocketId::from(self.node).node(),
            shooter: self.shooter,
            team: self.side.team,
            target: target.node,
            target_team: target.target().team,
            position: target.motion.position,
            distance: self.space.flatten(target.motion.position - self.position).norm(),
            health: target.info.health,
            priority: target.target().priority,
            is_current: target.node == self.current,
        }
    }
}
