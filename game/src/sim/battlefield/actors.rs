//! Nodes that can be aimed at or hurt, and whose side they are on.

use super::{
    bvh::SpaceBvh,
    colliders::{Colliders, Layer, Surface},
    rules::{default_stance, Stance, TargetRules},
};
use crate::{
    settings::{
        armour::ArmourSpec,
        name::NameHash,
        route::RouteEnd,
        side::{KindsSpec, SideSpec},
    },
    sim::{
        battlefield::{collider::Collider, routes::PatrolPlace},
        geometry::{Space, Vec3},
        motion::{yardstick, Motion},
        node_map::{is_batched, slot_of, NodeHandle, NodeMap},
    },
};
use std::cell::Cell;

/// The radius at which a target with no collider is hit, unless its Target script gives another.
pub const DEFAULT_HIT_RADIUS: f32 = 0.5;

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

impl KindsSpec {
    #[inline]
    pub(crate) fn accepts(&self, kind: TargetKind) -> bool {
        match kind {
            TargetKind::Ground => self.ground,
            TargetKind::Air => self.air,
            TargetKind::Unstated => self.ground || self.air,
            TargetKind::Rocket => self.rockets,
            TargetKind::Custom(name) => {
                let names = self.custom_names.as_str().trim();
                let is_listed =
                    || names.split(',').any(|listed| NameHash::of(listed.trim()) == name);
                self.custom && (names.is_empty() || is_listed())
            }
            TargetKind::Decoy => false,
        }
    }
}

/// What a Target script, a Decoy script or a tag says about a node.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TargetInfo {
    /// None for a node that is a target only by its tag.
    pub team: Option<u32>,
    pub kind: TargetKind,
    pub aim_offset: Vec3,
    pub hit_radius: f32,
    pub priority: f32,
    pub max_chasers: Option<u32>,
    pub is_targetable: bool,
    pub is_invulnerable: bool,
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
        is_invulnerable: false,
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

impl DecoyInfo {
    /// Whether the decoy has appeared since the tick before this one of `dt`.
    pub fn is_new(&self, dt: f32) -> bool {
        self.age <= 1.5 * dt
    }
}

/// How an actor heals.
#[derive(Debug, Default, Clone, Copy)]
pub struct Regrowth {
    pub per_second: f32,
    /// The health that it has lost.
    pub missing: f32,
}

/// What a node's scripts say about it.
#[derive(Debug, Default, Clone)]
pub struct ActorInfo {
    pub target: Option<TargetInfo>,
    pub decoy: Option<DecoyInfo>,
    pub health: Option<f32>,
    /// The health is a game's own.
    pub is_health_reported: bool,
    pub regrowth: Regrowth,
    pub armour: Option<Box<ArmourSpec>>,
    /// Dead, and about to be removed.
    pub is_dying: bool,
    /// Counts the times that it has been brought back to life.
    pub revivals: u32,
    pub is_rocket: bool,
    /// From `Target::report_progress`.
    pub reported_progress: Option<f32>,
    /// How much of its route a Patrol has left.
    pub distance_to_end: Option<f32>,
    /// Set while a Patrol is on its route.
    pub patrol: Option<PatrolPlace>,
    /// The node's children are the points of a route.
    pub is_route: bool,
    /// Counts only on a collider.
    pub surface: Surface,
}

impl ActorInfo {
    pub fn is_actor(&self) -> bool {
        self.target.is_some() || self.health.is_some()
    }
}

/// What something is to a shooter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    /// A living target of a hostile team.
    Enemy,
    /// A living target of the shooter's team, or of an allied one.
    Friend,
    /// Anything else: a wall, a crate with Health, a wreck or a neutral.
    Scenery,
}

/// A target, a decoy, or scenery that has health.
#[derive(Debug, Default, Clone)]
pub struct Actor {
    pub node: NodeHandle,
    /// The parent or child that holds its Health script, if that is not on the node itself.
    pub health_node: NodeHandle,
    /// Settles a tie between actors, in favour of the lower.
    pub rank: u64,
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
    /// It has died and come back since the last step. It cannot be locked in this one, so that
    /// whatever was after its former life loses it.
    pub is_reborn: bool,
    /// A decoy has just appeared nearby, which its chasers are to consider at once.
    pub has_new_decoy: bool,
    /// The stances that the game has set between its team and others.
    pub stances: Vec<(u32, Stance)>,
    /// As of the last commit.
    pub group: Option<Group>,
}

impl Actor {
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.is_active && self.info.health.is_none_or(|health| health > 0.0)
    }

    #[inline]
    pub fn relation(&self, shooter: SideSpec) -> Relation {
        let target = match &self.info.target {
            Some(target) if self.is_alive() => target,
            _ => return Relation::Scenery,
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
            None if self.tag == shooter.enemy_tag.hash() => Relation::Enemy,
            None => Relation::Scenery,
        }
    }

    /// Whether a seeker may hold a lock on this actor.
    #[inline]
    pub fn can_be_locked(&self) -> bool {
        self.is_alive() && self.target().is_targetable && !self.is_reborn
    }

    /// Seconds until a patrol gets to an end that it does not come back from.
    #[inline]
    pub fn seconds_to_exit(&self) -> f32 {
        match self.info.patrol.zip(self.info.distance_to_end) {
            Some((
                PatrolPlace { at_end: RouteEnd::Stop | RouteEnd::Remove, speed, .. },
                distance,
            )) if distance > 0.0 && speed > 0.0 => distance / speed,
            _ => f32::INFINITY,
        }
    }

    pub fn yardstick(&self) -> f32 {
        yardstick(2.0 * self.radius, self.motion.velocity)
    }

    #[inline]
    pub fn target(&self) -> &TargetInfo {
        self.info.target.as_ref().unwrap_or(&TargetInfo::TAGGED)
    }

    #[inline]
    pub fn kind(&self) -> TargetKind {
        self.target().kind
    }

    /// The layer that the actor's colliders are in.
    pub fn layer(&self) -> Layer {
        match self.kind() {
            TargetKind::Rocket | TargetKind::Decoy => Layer::Projectiles,
            _ if self.info.target.is_some() && self.is_alive() => Layer::Targets,
            _ => Layer::Scenery,
        }
    }

    /// The corners of the box around the aim point, the colliders and a decoy's range.
    fn bounds(&self, colliders: &Colliders) -> (Vec3, Vec3) {
        let point = self.motion.position;
        let range = self.info.decoy.map_or(0.0, |decoy| decoy.range);
        let own =
            self.colliders.iter().filter_map(|collider| Some(colliders.get(*collider)?.bounds()));
        own.fold((point.add_scalar(-range), point.add_scalar(range)), |(min, max), (low, high)| {
            (min.inf(&low), max.sup(&high))
        })
    }

    /// How far from the aim point its surface is, at most.
    pub fn outer_radius(&self, colliders: &Colliders) -> f32 {
        let own = self.colliders.iter().filter_map(|collider| colliders.get(*collider));
        let reach = |collider: &Collider| {
            let sphere = collider.shape.compute_local_bounding_sphere();
            (collider.position - self.motion.position).norm()
                + sphere.center.length()
                + sphere.radius
        };
        own.map(reach).fold(self.radius, f32::max)
    }

    /// The point of the actor's surface that is nearest to `point`, if that is within `reach`.
    pub fn nearest_point(
        &self,
        colliders: &Colliders,
        space: Space,
        point: Vec3,
        reach: f32,
    ) -> Option<Vec3> {
        let own = self.colliders.iter().filter_map(|collider| colliders.get(*collider));
        let points = own.filter_map(|collider| collider.nearest(space, point, reach, 0.0));
        points.min_by(|a, b| (a - point).norm_squared().total_cmp(&(b - point).norm_squared()))
    }
}

/// The rank of an actor that is on no roll. Batched rockets have their generations in the order of
/// their launches.
fn arrival_of(id: NodeHandle) -> u64 {
    (1 << 40) + u64::from(if is_batched(id) { id.generation() } else { id.index() })
}

/// Each group has a tree of its own, so that a search never meets a crowd that is nothing to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// Few shooters want rockets, and a salvo has them in a heap.
    Rockets,
    /// Each decoy's box holds its range.
    Decoys,
    /// The targets that have only a tag, or are of a later team.
    Others,
    Team(u8),
}

impl Group {
    const TEAMS: u8 = 4;
    const COUNT: usize = 3 + Self::TEAMS as usize;

    fn of(actor: &Actor) -> Option<Self> {
        let target = actor.info.target.as_ref().filter(|_| actor.can_be_locked())?;
        Some(match (target.kind, target.team) {
            (TargetKind::Rocket, _) => Self::Rockets,
            (TargetKind::Decoy, _) => Self::Decoys,
            (_, Some(team)) if team < Self::TEAMS.into() => Self::Team(team as u8),
            _ => Self::Others,
        })
    }

    fn index(self) -> usize {
        match self {
            Self::Rockets => 0,
            Self::Decoys => 1,
            Self::Others => 2,
            Self::Team(team) => 3 + usize::from(team),
        }
    }

    /// The groups of the targets that are neither rockets nor decoys.
    fn usual() -> impl Iterator<Item = Self> {
        (0..Self::TEAMS).map(Self::Team).chain([Self::Others])
    }

    fn wanted_by(kinds: &KindsSpec) -> impl Iterator<Item = Self> {
        let takes_usual = kinds.ground || kinds.air || kinds.custom;
        let usual = Self::usual().take(if takes_usual { Self::COUNT } else { 0 });
        usual.chain(kinds.rockets.then_some(Self::Rockets))
    }
}

#[derive(Default, Clone)]
pub struct Actors {
    pub rules: TargetRules,
    by_node: NodeMap<Actor>,
    /// Those that can be locked, by [`Group`].
    trees: [SpaceBvh; Group::COUNT],
    /// Kept between ticks only for its memory.
    tempted: Vec<u32>,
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

    pub fn len(&self) -> usize {
        self.by_node.len()
    }

    pub fn all(&self) -> impl Iterator<Item = &Actor> {
        self.by_node.values()
    }

    /// Everything that can be aimed at, decoys apart.
    pub fn targets(&self) -> impl Iterator<Item = &Actor> {
        self.by_node
            .values()
            .filter(|actor| actor.info.target.is_some() && actor.info.decoy.is_none())
    }

    /// Targets that can be locked, and whose surface may be within `range` of a point.
    pub fn near(
        &self,
        space: Space,
        point: Vec3,
        range: f32,
        kinds: &KindsSpec,
    ) -> impl Iterator<Item = &Actor> {
        self.along(space, point, point, range, kinds)
    }

    /// The same for a line.
    pub fn along(
        &self,
        space: Space,
        from: Vec3,
        to: Vec3,
        range: f32,
        kinds: &KindsSpec,
    ) -> impl Iterator<Item = &Actor> {
        let slots = self
            .trees(Group::wanted_by(kinds))
            .flat_map(move |tree| tree.along(space, from, to, range));
        slots.filter_map(|slot| self.by_node.at_slot(slot))
    }

    fn trees(&self, groups: impl Iterator<Item = Group>) -> impl Iterator<Item = &SpaceBvh> {
        groups.map(|group| &self.trees[group.index()]).filter(|tree| !tree.is_empty())
    }

    /// A team's enemy with the lowest cost, and that cost, which is never less than the distance from
    /// `point`. The shape of the trees never settles a tie.
    pub fn cheapest(
        &self,
        space: Space,
        point: Vec3,
        team: u32,
        kinds: &KindsSpec,
        limit: f32,
        cost: impl Fn(&Actor) -> Option<f32>,
    ) -> Option<(&Actor, f32)> {
        let may_be_hostile = |group: &Group| match *group {
            Group::Team(other) => self.rules.stance(other.into(), team) == Stance::Hostile,
            _ => true,
        };
        let best: Cell<Option<(&Actor, f32)>> = Cell::new(None);
        for tree in self.trees(Group::wanted_by(kinds).filter(may_be_hostile)) {
            tree.visit_cheapest(space, point, limit, |slot| {
                let actor = self.by_node.at_slot(slot)?;
                let cost = cost(actor).filter(|cost| *cost < limit)?;
                if best.get().is_none_or(|(other, least)| (cost, actor.rank) < (least, other.rank))
                {
                    best.set(Some((actor, cost)));
                }
                Some(cost)
            });
        }
        best.get()
    }

    /// The decoys whose range may reach a point.
    pub fn decoys_near(&self, space: Space, point: Vec3) -> impl Iterator<Item = &Actor> {
        let point = space.flatten(point);
        let slots = self.trees[Group::Decoys.index()].along(space, point, point, 0.0);
        slots.filter_map(|slot| self.by_node.at_slot(slot))
    }

    /// The node's actor, made if need be. Searches see a change from the next `commit`.
    pub fn entry(&mut self, node: NodeHandle) -> &mut Actor {
        if let Some(dead) = self.by_node.other_in_slot(node) {
            self.remove(dead);
        }
        self.by_node.entry(node, || Actor { node, rank: arrival_of(node), ..Actor::default() })
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.by_node.iter_mut().map(|(_, actor)| actor)
    }

    pub fn get_mut(&mut self, node: NodeHandle) -> Option<&mut Actor> {
        self.by_node.get_mut(node)
    }

    pub fn remove(&mut self, node: NodeHandle) {
        if let Some(group) = self.by_node.remove(node).and_then(|actor| actor.group) {
            self.trees[group.index()].remove(slot_of(node));
        }
    }

    /// `dt` is the length of the tick.
    pub(super) fn commit(&mut self, colliders: &Colliders, dt: f32) {
        for (node, actor) in self.by_node.iter_mut() {
            actor.has_new_decoy = false;
            actor.stances.clear();
            if let Some(team) = actor.target().team {
                actor.stances.extend(self.rules.stances_of(team));
            }

            let group = Group::of(actor);
            let before = std::mem::replace(&mut actor.group, group);
            if let Some(before) = before.filter(|before| Some(*before) != group) {
                self.trees[before.index()].remove(slot_of(node));
            }
            if let Some(group) = group {
                let (min, max) = actor.bounds(colliders);
                self.trees[group.index()].place(slot_of(node), actor.space, min, max);
            }
        }
        self.trees.iter_mut().for_each(SpaceBvh::commit);
        self.mark_targets_near_new_decoys(dt);
    }

    fn mark_targets_near_new_decoys(&mut self, dt: f32) {
        if self.trees[Group::Decoys.index()].is_empty() {
            return;
        }
        for actor in self.by_node.values() {
            let Some(decoy) = actor.info.decoy.filter(|decoy| decoy.is_new(dt)) else {
                continue;
            };
            for space in [Space::ThreeD, Space::TwoD] {
                let point = space.flatten(actor.motion.position);
                for group in Group::usual().chain([Group::Rockets]) {
                    let tree = &self.trees[group.index()];
                    self.tempted.extend(tree.along(space, point, point, decoy.range));
                }
            }
        }
        for slot in self.tempted.drain(..) {
            if let Some(actor) = self.by_node.at_slot_mut(slot) {
                actor.has_new_decoy = true;
            }
        }
    }
}
