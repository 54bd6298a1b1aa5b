//! What a line strikes, and where an attack reaches a victim.

use crate::sim::{
    battlefield::{
        actor::{Actor, Relation},
        colliders::{Collider, Layer, Sweep, SweepHit},
        Battlefield,
    },
    geometry::{on_layer, unit, Space, Vec3},
    hit::attack::Attack,
    node_map::NodeHandle,
};

/// What a line strikes.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct LineHit {
    /// On the surface.
    pub point: Vec3,
    /// The way that surface faces.
    pub normal: Vec3,
    /// The collider, or the target itself if that has none.
    pub collider: NodeHandle,
    /// The target, or the scenery with Health, that the collider belongs to. None for a plain wall.
    pub victim: NodeHandle,
    /// What that is to the attacker.
    pub relation: Relation,
    /// The way the line went.
    pub direction: Vec3,
}

/// What to deal damage to. It is made from a node's handle or from a [`LineHit`].
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Victim {
    /// A target, anything with Health, or one of their colliders.
    Node(NodeHandle),
    /// The very spot that a line has struck.
    Struck(LineHit),
}

impl From<NodeHandle> for Victim {
    fn from(node: NodeHandle) -> Self {
        Self::Node(node)
    }
}

impl From<LineHit> for Victim {
    fn from(hit: LineHit) -> Self {
        Self::Struck(hit)
    }
}

/// Where an attack reaches a victim.
#[derive(Debug, Clone, Copy)]
pub struct HitSite {
    pub victim: NodeHandle,
    pub collider: NodeHandle,
    pub point: Vec3,
    pub normal: Vec3,
    pub direction: Vec3,
    /// The share of the damage that a blast has left there. None for a direct hit.
    pub blast_share: Option<f32>,
}

impl Attack {
    pub(crate) fn space_in(&self, battlefield: &Battlefield) -> Space {
        self.space.or(battlefield.colliders.majority_space()).unwrap_or_default()
    }

    /// The first thing that stops the attack on a line, of the colliders that `counts` accepts.
    pub(crate) fn cast_line(
        &self,
        battlefield: &Battlefield,
        from: Vec3,
        to: Vec3,
        counts: impl Fn(&Collider) -> bool,
    ) -> Option<LineHit> {
        let space = self.space_in(battlefield);
        let line = Sweep { start: self.delay, ..Sweep::line(space, from, to, 0.0) };
        let direction = unit(line.to - line.from)?;
        let relation = |collider: &Collider| self.filter.relation(battlefield, collider);
        let stops = |collider: &Collider| relation(collider).is_some() && counts(collider);
        let SweepHit { point, normal, collider, owner, .. } =
            battlefield.colliders.first_hit(&Layer::ALL, &line, stops)?;
        Some(LineHit {
            point: on_layer(point, space, from.z),
            normal,
            collider,
            victim: owner,
            relation: relation(battlefield.colliders.get(collider)?)?,
            direction,
        })
    }

    /// Where a direct hit lands, which is on a shield if one is in the way.
    pub(crate) fn site_on(&self, battlefield: &Battlefield, victim: Victim) -> Option<HitSite> {
        match victim {
            Victim::Struck(hit) => Some(hit.into()),
            Victim::Node(node) => self.site_in(battlefield, node),
        }
    }

    /// Where the attack reaches a node: on the collider that was named, or else on the one that is
    /// nearest to the attack's origin. None if a wall is in the way.
    fn site_in(&self, battlefield: &Battlefield, node: NodeHandle) -> Option<HitSite> {
        let Battlefield { actors, colliders, .. } = battlefield;
        let named = colliders.get(node);
        let victim = actors.get(named.map_or(node, |collider| collider.owner))?;
        let middle = named.map_or(victim.motion.position, |collider| collider.motion.position);
        let collider = named.map_or(NodeHandle::NONE, |collider| collider.node);
        let mut site = HitSite { point: middle, ..HitSite::on(victim, collider) };
        let Some(origin) = self.origin else {
            return Some(site);
        };

        let space = self.space_in(battlefield);
        let start = space.flatten(origin);
        let reach = (space.flatten(middle) - start).norm();
        let parts = victim.colliders.iter().filter_map(|part| colliders.get(*part));
        let parts = parts.filter(|part| named.is_none_or(|named| named.node == part.node));
        let points =
            parts.filter_map(|part| Some((part.node, part.nearest(space, start, reach, 0.0)?)));
        let nearest =
            points.min_by(|(_, a), (_, b)| (a - start).norm().total_cmp(&(b - start).norm()));
        if let Some((collider, point)) = nearest {
            site.collider = collider;
            site.point = on_layer(point, space, middle.z);
        }
        site.direction = unit(space.flatten(site.point - origin)).unwrap_or_default();
        site.normal = -site.direction;

        let is_shield = |other: &Collider| other.surface.is_shield() && other.node != victim.node;
        let is_wall = |other: &Collider| {
            self.filter.relation(battlefield, other) == Some(Relation::Scenery)
                && !other.surface.is_shield()
                && !other.is_under(victim.node)
        };
        let shield = self.cast_line(battlefield, origin, site.point, is_shield);
        let is_hidden = |point| self.cast_line(battlefield, origin, point, is_wall).is_some();
        // A victim's nearest point may be down on the floor while its middle is in plain view.
        let is_sheltered = self.cover
            && match shield {
                Some(shield) => is_hidden(shield.point),
                None => is_hidden(site.point) && is_hidden(middle),
            };
        (!is_sheltered).then(|| shield.map_or(site, HitSite::from))
    }
}

impl From<LineHit> for HitSite {
    fn from(hit: LineHit) -> Self {
        let LineHit { victim, collider, point, normal, direction, .. } = hit;
        Self { victim, collider, point, normal, direction, blast_share: None }
    }
}

impl HitSite {
    /// On a collider of an actor, or with no collider on the actor as a whole.
    pub fn on(victim: &Actor, collider: NodeHandle) -> Self {
        Self {
            victim: victim.node,
            collider,
            point: victim.motion.position,
            normal: Vec3::zeros(),
            direction: Vec3::zeros(),
            blast_share: None,
        }
    }
}
