//! Which targets are in a ball or a cone.

use crate::{
    settings::{
        name::Name,
        side::{Kind, Kinds, KindsSpec, SideSpec},
    },
    sim::{
        battlefield::{
            actor::{Actor, Relation, TargetKind},
            Battlefield,
        },
        geometry::{angle_between, is_finite, Space, Vec3},
        node_map::NodeHandle,
    },
};

/// Asks for the living, uncloaked targets in a ball or a cone. A target counts as soon as its
/// surface is inside.
///
/// ```
/// # use fyrox::core::algebra::Vector3;
/// # use fyrox_homing::{Kind, TargetQuery};
/// # let (position, ahead) = (Vector3::zeros(), Vector3::z());
/// let query = TargetQuery::within(position, 12.0).cone(ahead, 30.0).enemies_of(0).kind(Kind::Air);
/// ```
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct TargetQuery {
    centre: Vec3,
    radius: f32,
    cone: Option<(Vec3, f32)>,
    team: Option<u32>,
    pub(crate) relation: Option<(SideSpec, Relation)>,
    pub(crate) kinds: Option<KindsSpec>,
}

impl TargetQuery {
    /// The targets within a radius of a point, of any team and of any kind but rockets.
    pub fn within(centre: Vec3, radius: f32) -> Self {
        Self { centre, radius, cone: None, team: None, relation: None, kinds: None }
    }

    /// Only those within some degrees of a direction.
    pub fn cone(self, direction: Vec3, degrees: f32) -> Self {
        Self { cone: Some((direction, degrees)), ..self }
    }

    /// Only those that a team would attack, with the nodes that are tagged "Enemy".
    pub fn enemies_of(self, team: u32) -> Self {
        Self { relation: Some((SideSpec::of_team(team), Relation::Enemy)), ..self }
    }

    /// Only those of a team and of its allies.
    pub fn friends_of(self, team: u32) -> Self {
        Self { relation: Some((SideSpec::of_team(team), Relation::Friend)), ..self }
    }

    /// Only those of exactly this team.
    pub fn team(self, team: u32) -> Self {
        Self { team: Some(team), ..self }
    }

    /// Only those of one kind.
    pub fn kind(self, kind: Kind) -> Self {
        let kinds = KindsSpec {
            ground: kind == Kind::Ground,
            air: kind == Kind::Air,
            rockets: kind == Kind::Rocket,
            custom: kind == Kind::Custom,
            custom_names: Name::default(),
        };
        Self { kinds: Some(kinds), ..self }
    }

    /// Only those that a turret with these Kinds would take.
    pub fn kinds(self, kinds: &Kinds) -> Self {
        Self { kinds: Some(kinds.into()), ..self }
    }
}

/// A target that a [`TargetQuery`] has found.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct FoundTarget {
    /// Its node. For a batched rocket, `RocketId::from` turns this into the rocket's id.
    pub node: NodeHandle,
    /// Its aim point.
    pub position: Vec3,
    /// Its velocity, however it is moved.
    pub velocity: Vec3,
    /// From the query's centre to its surface.
    pub distance: f32,
    /// None for a target that has only a tag.
    pub team: Option<u32>,
    /// None for a target that has only a tag.
    pub kind: Option<Kind>,
    /// Its health, if that is known.
    pub health: Option<f32>,
}

impl TargetQuery {
    /// The targets, nearest first.
    pub(crate) fn run(&self, battlefield: &Battlefield, space: Space) -> Vec<FoundTarget> {
        if !is_finite(self.centre) || self.radius.is_nan() {
            return Vec::new();
        }
        let kinds = self.kinds.unwrap_or_default();
        let near = battlefield.actors.near(space, space.flatten(self.centre), self.radius, &kinds);
        let wanted = near.filter(|actor| {
            actor.can_be_locked()
                && kinds.accepts(actor.kind())
                && self.team.is_none_or(|team| actor.target().team == Some(team))
                && self.relation.is_none_or(|(side, relation)| actor.relation(side) == relation)
        });
        let mut found: Vec<_> = wanted
            .filter_map(|actor| Some((self.measure(battlefield, space, actor)?, actor.rank)))
            .collect();
        found.sort_by(|(a, a_rank), (b, b_rank)| {
            a.distance.total_cmp(&b.distance).then(a_rank.cmp(b_rank))
        });
        found.into_iter().map(|(target, _)| target).collect()
    }

    /// None if the actor is outside the ball or the cone.
    fn measure(
        &self,
        battlefield: &Battlefield,
        space: Space,
        actor: &Actor,
    ) -> Option<FoundTarget> {
        let centre = space.flatten(self.centre);
        let surface = actor.nearest_point(&battlefield.colliders, space, centre, self.radius)?;
        let distance = (surface - centre).norm();
        if let Some((direction, degrees)) = self.cone {
            let direction = space.flatten(direction);
            let offset = space.flatten(actor.motion.position) - centre;
            let angle = degrees_to_edge(offset, direction, actor.radius)
                .min(angle_between(surface - centre, direction).to_degrees());
            if angle > degrees && distance > 0.0 {
                return None;
            }
        }
        Some(FoundTarget {
            node: actor.node,
            position: actor.motion.position,
            velocity: actor.motion.velocity,
            distance,
            team: actor.target().team,
            kind: match actor.kind() {
                TargetKind::Ground => Some(Kind::Ground),
                TargetKind::Air => Some(Kind::Air),
                TargetKind::Rocket => Some(Kind::Rocket),
                TargetKind::Custom(_) => Some(Kind::Custom),
                TargetKind::Unstated | TargetKind::Decoy => None,
            },
            health: actor.info.health,
        })
    }
}

/// Degrees from a direction to the edge of a ball at `offset`. Negative if the direction is on the ball.
pub fn degrees_to_edge(offset: Vec3, direction: Vec3, radius: f32) -> f32 {
    let half_width = (radius / offset.norm().max(f32::MIN_POSITIVE)).min(1.0).asin();
    (angle_between(offset, direction) - half_width).to_degrees()
}
