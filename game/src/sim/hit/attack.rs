//! An attack, what a line of it strikes, and the damage that it does there.

use crate::{
    api::{
        messages::{Damage, Payload},
        rocket_id::RocketId,
    },
    settings::{name::Name, side::SideSpec},
    sim::{
        battlefield::{
            actors::{Relation, TargetKind},
            colliders::{Collider, Layer, Sweep, SweepHit},
            shot_filter::ShotFilter,
            Battlefield,
        },
        geometry::{on_layer, unit, Space, Vec3},
        node_map::NodeHandle,
    },
};

/// Who attacks, and with what: a sword's blow, a bullet or a barrel's blast.
///
/// ```
/// # use fyrox::core::{algebra::Vector3, pool::Handle};
/// # let (player, hand) = (Handle::NONE, Vector3::zeros());
/// let slash = fyrox_homing::Attack::new(25.0).damage_type("steel").shooter(player).origin(hand);
/// ```
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Attack {
    pub(crate) damage: f32,
    pub(crate) payload: Payload,
    pub(crate) filter: ShotFilter,
    pub(crate) launcher: NodeHandle,
    pub(crate) rocket: RocketId,
    pub(crate) friendly_fire: bool,
    pub(crate) cover: bool,
    pub(crate) impulse: f32,
    pub(crate) origin: Option<Vec3>,
    pub(crate) space: Option<Space>,
    pub(crate) delay: f32,
}

impl Attack {
    /// The team of an attack that has neither a team nor a shooter with one. It hurts every team.
    pub const NO_TEAM: u32 = u32::MAX;

    /// An attack that deals this much damage, before hit boxes.
    pub fn new(damage: f32) -> Self {
        let filter = ShotFilter {
            own_node: NodeHandle::NONE,
            shooter: NodeHandle::NONE,
            target: NodeHandle::NONE,
            side: SideSpec::of_team(Self::NO_TEAM),
            hit_mask: u32::MAX,
            meets_rockets: true,
        };
        Self {
            damage,
            payload: Payload::default(),
            filter,
            launcher: NodeHandle::NONE,
            rocket: RocketId::default(),
            friendly_fire: false,
            cover: true,
            impulse: 0.0,
            origin: None,
            space: None,
            delay: 0.0,
        }
    }

    /// Who is credited with it. The attack passes through this node and all under it, and takes the
    /// team of its Target script.
    pub fn shooter(mut self, shooter: NodeHandle) -> Self {
        self.filter.shooter = shooter;
        self
    }

    /// Its team, in place of the shooter's.
    pub fn team(mut self, team: u32) -> Self {
        self.filter.side.team = team;
        self
    }

    /// Where it comes from. A shield on the way from there takes the damage, and a wall stops it.
    pub fn origin(self, origin: Vec3) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// A name of your own, such as "fire", which comes back as [`Payload::damage_type`].
    pub fn damage_type(mut self, name: &str) -> Self {
        self.payload.damage_type = Name::new(name.trim()).as_str();
        self
    }

    /// A number of your own, which comes back as [`Payload::value`].
    pub fn payload(mut self, value: u64) -> Self {
        self.payload.value = value;
        self
    }

    /// Whether it hurts its own team. By default it does not.
    pub fn friendly_fire(self, friendly_fire: bool) -> Self {
        Self { friendly_fire, ..self }
    }

    /// Whether walls shelter its victims. By default they do.
    pub fn cover(self, cover: bool) -> Self {
        Self { cover, ..self }
    }

    /// The push that a blast gives to dynamic bodies at its centre.
    pub fn impulse(self, impulse: f32) -> Self {
        Self { impulse, ..self }
    }

    /// Makes it touch only the colliders that are members of one of these collision groups.
    pub fn hit_mask(mut self, groups: u32) -> Self {
        self.filter.hit_mask = groups;
        self
    }

    /// Makes it happen this many seconds into the tick, for a weapon that fires between ticks.
    pub fn delay(self, delay: f32) -> Self {
        Self { delay, ..self }
    }
}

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

    /// The damage done at a site. None if that hurts nobody, as on a wall, a flare or a spared friend.
    pub(crate) fn damage_of(&self, battlefield: &Battlefield, site: &HitSite) -> Option<Damage> {
        let victim = battlefield.actors.get(site.victim)?;
        let is_spared =
            victim.relation(self.filter.side) == Relation::Friend && !self.friendly_fire;
        if is_spared || victim.kind() == TargetKind::Decoy || self.damage.is_nan() {
            return None;
        }
        let surface = battlefield.colliders.get(site.collider).map(|collider| collider.surface);
        let multiplier = surface.unwrap_or_default().damage_multiplier();
        Some(Damage {
            amount: self.damage * multiplier * site.blast_share.unwrap_or(1.0),
            victim: site.victim,
            point: site.point,
            normal: site.normal,
            shooter: self.filter.shooter,
            team: self.filter.side.team,
            rocket: self.rocket.node(),
            rocket_id: self.rocket,
            is_direct: site.blast_share.is_none(),
            collider: site.collider,
            launcher: self.launcher,
            direction: site.direction,
            payload: self.payload,
            delay: self.delay,
            is_dealt: true,
        })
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

    /// The damage of a direct hit, which goes to a shield if one is in the way.
    pub(crate) fn damage_to(&self, battlefield: &Battlefield, victim: Victim) -> Option<Damage> {
        let site = match victim {
            Victim::Struck(hit) => HitSite::from(hit),
            Victim::Node(node) => self.site_in(battlefield, node)?,
        };
        self.damage_of(battlefield, &site)
    }

    /// Where the attack reaches a node: on the collider that was named, or else on the one that is
    /// nearest to the attack's origin. None if a wall is in the way.
    fn site_in(&self, battlefield: &Battlefield, node: NodeHandle) -> Option<HitSite> {
        let Battlefield { actors, colliders, .. } = battlefield;
        let named = colliders.get(node);
        let victim = actors.get(named.map_or(node, |collider| collider.owner))?;
        let middle = named.map_or(victim.motion.position, |collider| collider.motion.position);
        let mut site = HitSite {
            victim: victim.node,
            collider: named.map_or(NodeHandle::NONE, |collider| collider.node),
            point: middle,
            normal: Vec3::zeros(),
            direction: Vec3::zeros(),
            blast_share: None,
        };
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
