//! Nodes that can be aimed at or hurt, and whose side they are on.

use super::{
    bvh::SpaceBvh,
    colliders::{Colliders, Surface},
    rules::{default_stance, Stance, TargetChoice, TargetRules},
};
use crate::{
    settings::side::{Kinds, Side},
    sim::{
        geometry::{Space, Vec3},
        motion::Motion,
        node_map::{NodeHandle, NodeMap},
    },
};

/// The radius at which a target with no collider is hit, unless its Target script gives another.
pub const DEFAULT_HIT_RADIUS: f32 = 0.5;

/// A tag or a kind's name, reduced to something quick to compare.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct NameHash(u64);

impl NameHash {
    pub fn of(text: &str) -> Self {
        Self(if text.is_empty() { 0 } else { fyrox::fxhash::hash64(text) })
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TargetKind {
    Ground,
    Air,
    Rocket,
    Custom(NameHash),
    /// A target only by its tag, so of no stated kind.
    Unstated,
    Decoy,
}

/// The [`Kinds`] setting, in a form that is quick to test and needs no borrow.
#[derive(Debug, Clone)]
pub struct KindFilter {
    ground: bool,
    air: bool,
    rockets: bool,
    custom: bool,
    /// Empty accepts every custom kind.
    custom_names: Vec<NameHash>,
}

impl KindFilter {
    pub fn of(kinds: &Kinds) -> Self {
        let mut custom_names = Vec::new();
        if !kinds.custom_names.trim().is_empty() {
            custom_names.extend(kinds.custom_names.split(',').map(|it| NameHash::of(it.trim())));
        }
        Self {
            ground: *kinds.ground,
            air: *kinds.air,
            rockets: *kinds.rockets,
            custom: *kinds.custom,
            custom_names,
        }
    }

    #[inline]
    pub fn accepts(&self, kind: TargetKind) -> bool {
        match kind {
            TargetKind::Ground => self.ground,
            TargetKind::Air => self.air,
            TargetKind::Unstated => self.ground || self.air,
            TargetKind::Rocket => self.rockets,
            TargetKind::Custom(name) => {
                self.custom && (self.custom_names.is_empty() || self.custom_names.contains(&name))
            }
            TargetKind::Decoy => false,
        }
    }
}

/// What a Target script, a Decoy script or a tag says about a node.
#[derive(Debug, Clone, Copy)]
pub struct TargetInfo {
    /// None for a node that is a target only by its tag.
    pub team: Option<u32>,
    pub kind: TargetKind,
    pub aim_offset: Vec3,
    pub hit_radius: f32,
    pub priority: f32,
    pub max_chasers: Option<u32>,
    pub is_targetable: bool,
}

impl TargetInfo {
    pub const TAGGED: Self = Self {
        team: None,
        kind: TargetKind::Unstated,
        aim_offset: Vec3::new(0.0, 0.0, 0.0),
        hit_radius: DEFAULT_HIT_RADIUS,
        priority: 0.0,
        max_chasers: None,
        is_targetable: true,
    };
}

#[derive(Debug, Clone, Copy)]
pub struct DecoyInfo {
    pub strength: f32,
    pub range: f32,
    pub seed: u64,
    /// Seconds since the decoy appeared.
    pub age: f32,
    /// The velocity that its own script moves it at, unless physics moves it.
    pub velocity: Option<Vec3>,
}

/// What a node's scripts say about it.
#[derive(Debug, Default, Clone, Copy)]
pub struct ActorInfo {
    pub target: Option<TargetInfo>,
    pub decoy: Option<DecoyInfo>,
    pub health: Option<f32>,
    /// Dead, and about to be removed.
    pub is_dying: bool,
    pub is_rocket: bool,
    /// Counts only on a collider.
    pub surface: Surface,
}

impl ActorInfo {
    pub fn is_actor(&self) -> bool {
        self.target.is_some() || self.health.is_some()
    }
}

/// The [`Side`] of whoever is shooting, in a form that is quick to compare.
#[derive(Debug, Default, Clone, Copy)]
pub struct ShooterSide {
    pub team: u32,
    pub enemy_tag: NameHash,
}

impl ShooterSide {
    pub fn of(side: &Side) -> Self {
        Self { team: *side.team, enemy_tag: NameHash::of(&side.enemy_tag) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Enemy,
    Friend,
    Scenery,
}

/// Whoever is choosing a target, as the game's rules are told of it.
#[derive(Debug, Clone, Copy)]
pub struct Chooser {
    pub node: NodeHandle,
    pub shooter: NodeHandle,
    pub team: u32,
    pub space: Space,
    pub position: Vec3,
    pub current: NodeHandle,
}

impl Chooser {
    pub fn weighing(&self, actor: &Actor) -> TargetChoice {
        TargetChoice {
            chooser: self.node,
            shooter: self.shooter,
            team: self.team,
            target: actor.node,
            target_team: actor.target().team,
            position: actor.motion.position,
            distance: self.space.flatten(actor.motion.position - self.position).norm(),
            health: actor.info.health,
            priority: actor.target().priority,
            is_current: actor.node == self.current,
        }
    }
}

/// A target, a decoy, or scenery that has health.
#[derive(Debug, Default, Clone)]
pub struct Actor {
    pub node: NodeHandle,
    /// The parent or child that holds its Health script, if that is not on the node itself.
    pub health_node: NodeHandle,
    pub info: ActorInfo,
    pub tag: NameHash,
    /// None for a target with no collider that could belong to either space.
    pub space: Option<Space>,
    /// The motion of the aim point.
    pub motion: Motion,
    /// How far the surface is from the aim point, at least.
    pub radius: f32,
    /// The actor's colliders, or the ball that stands in for them.
    pub colliders: Vec<NodeHandle>,
    /// Then `colliders` holds only those, and rockets pass through its others.
    pub has_hit_boxes: bool,
    pub is_active: bool,
    /// The stances that the game has set between its team and others.
    pub stances: Vec<(u32, Stance)>,
}

impl Actor {
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.is_active && self.info.health.is_none_or(|health| health > 0.0)
    }

    #[inline]
    pub fn relation(&self, shooter: ShooterSide) -> Relation {
        let Some(target) = self.info.target.as_ref().filter(|_| self.is_alive()) else {
            return Relation::Scenery;
        };
        match target.team {
            Some(team) => {
                let set = self.stances.iter().find(|(other, _)| *other == shooter.team);
                match set.map_or(default_stance(team, shooter.team), |(_, stance)| *stance) {
                    Stance::Allied => Relation::Friend,
                    Stance::Neutral => Relation::Scenery,
                    Stance::Hostile => Relation::Enemy,
                }
            }
            None if self.tag == shooter.enemy_tag => Relation::Enemy,
            None => Relation::Scenery,
        }
    }

    /// Whether a seeker may hold a lock on this actor.
    #[inline]
    pub fn can_be_locked(&self) -> bool {
        self.is_alive() && self.target().is_targetable
    }

    #[inline]
    pub fn target(&self) -> &TargetInfo {
        self.info.target.as_ref().unwrap_or(&TargetInfo::TAGGED)
    }

    #[inline]
    pub fn kind(&self) -> TargetKind {
        self.target().kind
    }

    /// The point of the actor's surface that is nearest to `point`, if that is within `reach`.
    pub fn nearest_point(
        &self,
        colliders: &Colliders,
        space: Space,
        point: Vec3,
        reach: f32,
    ) -> Option<Vec3> {
        let own = self.colliders.iter().filter_map(|it| colliders.get(*it));
        let points = own.filter_map(|collider| collider.nearest(space, point, reach, 0.0));
        points.min_by(|a, b| (a - point).norm_squared().total_cmp(&(b - point).norm_squared()))
    }
}

#[derive(Default, Clone)]
pub struct Actors {
    pub rules: TargetRules,
    by_node: NodeMap<Actor>,
    /// The targets that can be locked, without the decoys.
    bvh: SpaceBvh,
    decoys: Vec<NodeHandle>,
    youngest_decoy_age: Option<f32>,
}

impl Actors {
    #[inline]
    pub fn get(&self, node: NodeHandle) -> Option<&Actor> {
        self.by_node.get(node)
    }

    /// The node's actor, if that is a target or a decoy.
    #[inline]
    pub fn target(&self, node: NodeHandle) -> Option<&Actor> {
        self.get(node).filter(|actor| actor.info.target.is_some())
    }

    pub fn all(&self) -> impl Iterator<Item = &Actor> {
        self.by_node.values()
    }

    /// Everything that can be aimed at, decoys apart.
    pub fn targets(&self) -> impl Iterator<Item = &Actor> {
        self.by_node.values().filter(|it| it.info.target.is_some() && it.info.decoy.is_none())
    }

    /// Targets that can be locked, and whose surface may be within `range` of a point.
    pub fn near(&self, space: Space, point: Vec3, range: f32) -> impl Iterator<Item = &Actor> {
        self.bvh.along(space, point, point, range).filter_map(|slot| self.by_node.at_slot(slot))
    }

    /// The target with the lowest cost, where a cost is never less than the distance from `point`.
    pub fn cheapest(
        &self,
        space: Space,
        point: Vec3,
        limit: f32,
        cost: impl Fn(&Actor) -> Option<f32>,
    ) -> Option<&Actor> {
        let cost = |slot| cost(self.by_node.at_slot(slot)?);
        self.by_node.at_slot(self.bvh.cheapest(space, point, limit, cost)?)
    }

    pub fn decoys(&self) -> impl Iterator<Item = &Actor> {
        self.decoys.iter().filter_map(|decoy| self.get(*decoy))
    }

    /// Whether a decoy has appeared in the last `seconds`.
    #[inline]
    pub fn has_decoy_newer_than(&self, seconds: f32) -> bool {
        self.youngest_decoy_age.is_some_and(|age| age <= seconds)
    }

    /// The node's actor, made if need be. Searches see a change from the next `begin_tick`.
    pub fn entry(&mut self, node: NodeHandle) -> &mut Actor {
        self.by_node.entry(node, || Actor { node, ..Actor::default() })
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.by_node.iter_mut().map(|(_, actor)| actor)
    }

    pub fn get_mut(&mut self, node: NodeHandle) -> Option<&mut Actor> {
        self.by_node.get_mut(node)
    }

    pub fn remove(&mut self, node: NodeHandle) {
        if self.by_node.remove(node).is_some() {
            self.bvh.remove(node.index());
        }
    }

    pub(super) fn commit(&mut self, colliders: &Colliders) {
        self.decoys.clear();
        self.youngest_decoy_age = None;
        for (node, actor) in self.by_node.iter_mut() {
            actor.stances.clear();
            if let Some(team) = actor.target().team {
                actor.stances.extend(self.rules.stances_of(team));
            }
            let can_be_found = actor.info.target.is_some() && actor.can_be_locked();
            match actor.info.decoy {
                None if can_be_found => {
                    let (mut min, mut max) = (actor.motion.position, actor.motion.position);
                    for (low, high) in
                        actor.colliders.iter().filter_map(|it| Some(colliders.get(*it)?.bounds()))
                    {
                        (min, max) = (min.inf(&low), max.sup(&high));
                    }
                    self.bvh.place(node.index(), actor.space, min, max);
                }
                Some(decoy) if can_be_found => {
                    self.bvh.remove(node.index());
                    self.decoys.push(node);
                    let youngest = self.youngest_decoy_age.get_or_insert(decoy.age);
                    *youngest = youngest.min(decoy.age);
                }
                _ => self.bvh.remove(node.index()),
            }
        }
        self.bvh.commit();
    }
}
