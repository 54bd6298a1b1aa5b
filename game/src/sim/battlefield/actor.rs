//! A node that can be aimed at or hurt, and whose side it is on.

use super::{
    colliders::{Colliders, Layer, Surface},
    rules::{default_stance, Stance},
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
        node_map::NodeHandle,
    },
};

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

    #[inline(always)]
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
    pub(super) fn bounds(&self, colliders: &Colliders) -> (Vec3, Vec3) {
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
    pub(super) const COUNT: usize = 3 + Self::TEAMS as usize;

    pub(super) fn of(actor: &Actor) -> Option<Self> {
        let target = actor.info.target.as_ref().filter(|_| actor.can_be_locked())?;
        Some(match (target.kind, target.team) {
            (TargetKind::Rocket, _) => Self::Rockets,
            (TargetKind::Decoy, _) => Self::Decoys,
            (_, Some(team)) if team < Self::TEAMS.into() => Self::Team(team as u8),
            _ => Self::Others,
        })
    }

    pub(super) fn index(self) -> usize {
        match self {
            Self::Rockets => 0,
            Self::Decoys => 1,
            Self::Others => 2,
            Self::Team(team) => 3 + usize::from(team),
        }
    }

    /// The groups of the targets that are neither rockets nor decoys.
    pub(super) fn usual() -> impl Iterator<Item = Self> {
        (0..Self::TEAMS).map(Self::Team).chain([Self::Others])
    }

    pub(super) fn wanted_by(kinds: &KindsSpec) -> impl Iterator<Item = Self> {
        let takes_usual = kinds.ground || kinds.air || kinds.custom;
        let usual = Self::usual().take(if takes_usual { Self::COUNT } else { 0 });
        usual.chain(kinds.rockets.then_some(Self::Rockets))
    }
}
