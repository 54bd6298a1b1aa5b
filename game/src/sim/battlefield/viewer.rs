//! The one answer to "what blocks sight?", for turrets, lock-ons and laser sights.

use super::{
    actor::{Relation, TargetKind},
    colliders::Collider,
    Battlefield,
};
use crate::{
    settings::side::SideSpec,
    sim::{
        battlefield::{actor::Actor, collider::Sweep},
        geometry::{Space, Vec3},
        node_map::NodeHandle,
        turret::parts::other_parts,
    },
};

/// What stands between a viewer and its target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// This hides the target. The other two are only in the way of a shot.
    Scenery,
    Friend,
    /// The vehicle that carries the viewer.
    Hull,
}

/// Whoever is looking.
#[derive(Debug, Clone, Copy)]
pub struct Viewer {
    pub space: Space,
    pub eye: Vec3,
    pub side: SideSpec,
    /// The collision groups that can be in the way.
    pub sight_mask: u32,
    pub shooter: NodeHandle,
    /// Colliders on and under this node turn with the viewer, and are never in its way.
    pub hinge: NodeHandle,
}

impl Viewer {
    /// Whether scenery leaves any part of a target in sight.
    pub fn sees(&self, battlefield: &Battlefield, target: &Actor) -> bool {
        let Self { space, eye, .. } = *self;
        let hides = |collider: &Collider| {
            self.obstacle(battlefield, collider, target.node) == Some(Obstacle::Scenery)
        };
        let is_clear = |offset: Vec3| {
            let to = space.flatten(target.motion.position) + offset;
            !battlefield.colliders.is_blocked(&Sweep::line(space, eye, to, 0.0), hides)
        };
        self.sight_mask == 0
            || is_clear(Vec3::zeros())
            || other_parts(target, &battlefield.colliders, space, eye).any(is_clear)
    }

    /// What a collider is on the way to `target`. None if the viewer sees through it.
    pub fn obstacle(
        &self,
        battlefield: &Battlefield,
        collider: &Collider,
        target: NodeHandle,
    ) -> Option<Obstacle> {
        let owner = battlefield.actors.get(collider.owner);
        let is_see_through = collider.is_stand_in()
            || collider.surface.is_shield()
            || collider.groups & self.sight_mask == 0
            || owner.is_some_and(|owner| {
                matches!(owner.kind(), TargetKind::Rocket | TargetKind::Decoy)
                    || owner.target().is_invulnerable
            })
            || collider.is_under(target)
            || collider.is_under(self.hinge);
        if is_see_through {
            return None;
        }

        let obstacle = if collider.is_under(self.shooter) {
            Obstacle::Hull
        } else {
            match owner.map_or(Relation::Scenery, |owner| owner.relation(self.side)) {
                Relation::Friend => Obstacle::Friend,
                Relation::Enemy if !is_part_of(battlefield, target, collider.owner) => return None,
                Relation::Enemy | Relation::Scenery => Obstacle::Scenery,
            }
        };
        // An eye that is sunk into its own mount still sees out.
        (!collider.contains(self.space, self.eye)).then_some(obstacle)
    }
}

/// Whether a target is a part of another, as a weak point is of a boss.
fn is_part_of(battlefield: &Battlefield, part: NodeHandle, whole: NodeHandle) -> bool {
    let first = battlefield.actors.get(part).and_then(|actor| actor.colliders.first());
    first
        .and_then(|node| battlefield.colliders.get(*node))
        .is_some_and(|collider| collider.is_under(whole))
}
