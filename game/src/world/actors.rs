//! Nodes that can be aimed at or hurt, and whose side they are on.

use super::{table::Table, tree::Trees, NodeHandle};
use crate::sim::{geometry::Space, Motion, Vec3};

/// The radius at which a target with no collider is hit, unless it says otherwise.
pub const DEFAULT_HIT_RADIUS: f32 = 0.5;

/// A tag or a kind's name, reduced to something quick to compare.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Name(u64);

impl Name {
    pub fn of(text: &str) -> Self {
        Self(if text.is_empty() { 0 } else { fyrox::fxhash::hash64(text) })
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Ground,
    Air,
    Rocket,
    Custom(Name),
    /// A target only by its tag, so of no stated kind.
    Unstated,
    Decoy,
}

#[derive(Debug, Clone, Copy)]
pub struct Profile {
    /// None for a node that is a target only by its tag.
    pub team: Option<u32>,
    pub class: Class,
    pub aim_offset: Vec3,
    pub hit_radius: f32,
    pub priority: f32,
    pub max_chasers: Option<u32>,
    pub is_targetable: bool,
}

impl Profile {
    pub const TAGGED: Self = Self {
        team: None,
        class: Class::Unstated,
        aim_offset: Vec3::new(0.0, 0.0, 0.0),
        hit_radius: DEFAULT_HIT_RADIUS,
        priority: 0.0,
        max_chasers: None,
        is_targetable: true,
    };
}

/// What a decoy offers a seeker.
#[derive(Debug, Clone, Copy)]
pub struct Lure {
    pub strength: f32,
    pub range: f32,
    pub seed: u64,
}

/// What a node's scripts say about it.
#[derive(Debug, Default, Clone, Copy)]
pub struct Traits {
    pub profile: Option<Profile>,
    pub health: Option<f32>,
    /// Dead, and about to be removed.
    pub is_dying: bool,
    pub is_rocket: bool,
    pub lure: Option<Lure>,
}

/// Who is shooting.
#[derive(Debug, Default, Clone, Copy)]
pub struct Allegiance {
    pub team: u32,
    pub enemy_tag: Name,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Enemy,
    Friend,
    Scenery,
}

#[derive(Debug, Default, Clone)]
pub struct Actor {
    pub node: NodeHandle,
    /// The parent or child that holds its Health script, if it is not on the node itself.
    pub health_node: NodeHandle,
    pub traits: Traits,
    pub tag: Name,
    /// None for a target with no collider that could belong to either space.
    pub space: Option<Space>,
    /// Of the aim point.
    pub motion: Motion,
    /// How far the surface is from the aim point, at least.
    pub girth: f32,
    pub is_active: bool,
    /// The collider that stands for it, and that collider's distance from the node.
    pub(super) main_solid: Option<(NodeHandle, f32)>,
    pub(super) origin: Vec3,
    /// The aim point, if the designer has moved it.
    pub(super) chosen_aim: Option<Vec3>,
}

impl Actor {
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.is_active && self.traits.health.is_none_or(|health| health > 0.0)
    }

    #[inline]
    pub fn relation(&self, shooter: Allegiance) -> Relation {
        match self.traits.profile.filter(|_| self.is_alive()).map(|profile| profile.team) {
            Some(Some(team)) if team == shooter.team => Relation::Friend,
            Some(Some(_)) => Relation::Enemy,
            Some(None) if self.tag == shooter.enemy_tag => Relation::Enemy,
            _ => Relation::Scenery,
        }
    }

    /// Whether a seeker may hold a lock on it.
    #[inline]
    pub fn can_be_locked(&self) -> bool {
        self.is_alive() && self.profile().is_targetable
    }

    #[inline]
    pub fn profile(&self) -> &Profile {
        self.traits.profile.as_ref().unwrap_or(&Profile::TAGGED)
    }

    #[inline]
    pub fn motion_in(&self, space: Space) -> Motion {
        self.motion.flattened(space)
    }
}

#[derive(Default)]
pub struct Actors {
    pub(super) table: Table<Actor>,
    pub(super) trees: Trees,
    pub(super) decoys: Vec<NodeHandle>,
    pub(super) has_new_decoy: bool,
}

impl Actors {
    #[inline]
    pub fn get(&self, node: NodeHandle) -> Option<&Actor> {
        self.table.get(node)
    }

    /// Everything that can be aimed at, decoys apart.
    pub fn targets(&self) -> impl Iterator<Item = &Actor> {
        self.table.values().filter(|it| it.traits.profile.is_some() && it.traits.lure.is_none())
    }

    /// Targets that can be locked within about `range` of a point.
    pub fn near(&self, space: Space, point: Vec3, range: f32) -> impl Iterator<Item = &Actor> {
        self.trees.along(space, point, point, range).filter_map(|slot| self.table.at_slot(slot))
    }

    /// The target with the lowest cost, where a cost is never less than the distance from `point`.
    pub fn cheapest(
        &self,
        space: Space,
        point: Vec3,
        limit: f32,
        cost: impl Fn(&Actor) -> Option<f32>,
    ) -> Option<&Actor> {
        let cost = |slot| cost(self.table.at_slot(slot)?);
        self.table.at_slot(self.trees.cheapest(space, point, limit, cost)?)
    }

    pub fn decoys(&self) -> impl Iterator<Item = &Actor> {
        self.decoys.iter().filter_map(|decoy| self.get(*decoy))
    }

    /// Whether a decoy has appeared since the last tick.
    pub fn has_new_decoy(&self) -> bool {
        self.has_new_decoy
    }
}
