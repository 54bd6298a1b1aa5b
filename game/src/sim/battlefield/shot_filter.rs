//! What a shot of any kind strikes, and what it passes through.

use super::{
    actor::{Relation, TargetKind},
    colliders::{Collider, Surface},
    rules::Stance,
    Battlefield,
};
use crate::{settings::side::SideSpec, sim::node_map::NodeHandle};
use fyrox::core::visitor::prelude::*;

#[derive(Debug, Clone, Copy, Visit)]
#[visit(optional)]
pub struct ShotFilter {
    /// The shot passes through these two nodes and all under them.
    pub own_node: NodeHandle,
    pub shooter: NodeHandle,
    /// What the shot is meant for.
    pub target: NodeHandle,
    pub side: SideSpec,
    pub hit_mask: u32,
    /// The shot strikes any enemy rocket, and not only its target.
    pub meets_rockets: bool,
}

impl ShotFilter {
    /// What a collider is to the shot, or None if the shot passes through it.
    #[inline]
    pub fn relation(&self, battlefield: &Battlefield, collider: &Collider) -> Option<Relation> {
        let is_own = collider.is_under(self.shooter) || collider.is_under(self.own_node);
        if is_own || collider.groups & self.hit_mask == 0 {
            return None;
        }
        if let Surface::Shield { open_to_team: Some(team) } = collider.surface {
            if battlefield.actors.rules.stance(team, self.side.team) == Stance::Allied {
                return None;
            }
        }
        let Some(actor) = battlefield.actors.get(collider.owner) else {
            return Some(Relation::Scenery);
        };
        let is_broken_shield = collider.surface.is_shield() && !actor.is_alive();
        let is_ghost = actor.target().is_invulnerable && !collider.surface.is_shield();
        if is_broken_shield || is_ghost || actor.has_hit_boxes && !collider.surface.is_hit_box() {
            return None;
        }

        let relation = actor.relation(self.side);
        let is_enemy = relation == Relation::Enemy;
        let is_chased = actor.node == self.target;
        let is_solid = match actor.kind() {
            TargetKind::Decoy => is_chased,
            TargetKind::Rocket => is_enemy && (is_chased || self.meets_rockets),
            _ => is_enemy || is_chased || !collider.is_stand_in(),
        };
        is_solid.then_some(relation)
    }
}

/// Whether a collider is scenery other than `victim`. `relation` is the collider's to the shot.
pub fn is_cover_for(victim: NodeHandle, collider: &Collider, relation: Relation) -> bool {
    relation == Relation::Scenery && ![collider.owner, collider.body].contains(&victim)
}

/// Whether a collider is a shield other than `victim`.
pub fn is_shield_for(victim: NodeHandle, collider: &Collider) -> bool {
    collider.surface.is_shield() && collider.node != victim
}
