//! Whom a detonation hurts, and what it pushes.

use super::{attack::Attack, cover::BlastCover};
use crate::sim::{
    action::Action,
    battlefield::{
        colliders::{Collider, Layer},
        Battlefield,
    },
    geometry::{on_layer, rounding_at, unit, Space, Vec3},
    hit::line::HitSite,
    node_map::NodeHandle,
};
use fyrox::fxhash::FxHashMap;

/// A blast starts this share of its radius off a struck surface, so that the surface is no cover for
/// its own side.
const STAND_OFF: f32 = 0.005;

/// Where and how an attack goes off.
#[derive(Debug, Clone, Copy)]
pub struct Blast<'a> {
    /// On its drawing layer in 2D.
    pub point: Vec3,
    /// Of the surface that it is on. Zero in the open.
    pub normal: Vec3,
    /// The way the shot was going.
    pub direction: Vec3,
    /// 0 hurts only what is struck.
    pub radius: f32,
    /// The collider that takes the full damage, and the point on it.
    pub struck: Option<(NodeHandle, Vec3)>,
    /// The victims that the attack has hurt already.
    pub spared: &'a [NodeHandle],
}

impl Blast<'_> {
    pub fn in_the_open(point: Vec3, radius: f32) -> Self {
        let none = Vec3::zeros();
        Self { point, normal: none, direction: none, radius, struck: None, spared: &[] }
    }
}

/// The nearest point of something that a blast reaches.
#[derive(Clone, Copy)]
struct BlastHit<'a> {
    collider: &'a Collider,
    point: Vec3,
    /// None for what was struck.
    distance: Option<f32>,
}

impl BlastHit<'_> {
    fn order(&self, other: &Self) -> std::cmp::Ordering {
        let by_distance = self.distance.unwrap_or(-1.0).total_cmp(&other.distance.unwrap_or(-1.0));
        by_distance.then(self.collider.rank.cmp(&other.collider.rank))
    }
}

/// What a blast reaches, each thing once, by its nearest point.
#[derive(Default)]
struct ReachedNodes<'a>(FxHashMap<NodeHandle, BlastHit<'a>>);

impl<'a> ReachedNodes<'a> {
    fn add(&mut self, node: NodeHandle, reached: BlastHit<'a>) {
        let known = self.0.entry(node).or_insert(reached);
        if reached.order(known).is_lt() {
            *known = reached;
        }
    }

    fn nearest_first(self) -> Vec<(NodeHandle, BlastHit<'a>)> {
        let mut nodes: Vec<_> = self.0.into_iter().collect();
        nodes.sort_by(|(_, a), (_, b)| a.order(b));
        nodes
    }
}

/// Adds the damage of a blast, nearest victim first, and its pushes.
pub fn explode(
    battlefield: &Battlefield,
    attack: &Attack,
    blast: &Blast,
    actions: &mut Vec<Action>,
) {
    let space = attack.space_in(battlefield);
    let centre = space.flatten(blast.point);
    let mut victims = ReachedNodes::default();
    let mut bodies = ReachedNodes::default();
    if blast.radius > 0.0 {
        for reached in within_blast(battlefield, attack, blast, space) {
            let collider = reached.collider;
            let owner = battlefield.actors.get(collider.owner);
            if owner.is_some_and(|owner| !owner.has_hit_boxes || collider.surface.is_hit_box()) {
                victims.add(collider.owner, reached);
            }
            if collider.is_dynamic && !collider.surface.is_shield() {
                bodies.add(collider.body, reached);
            }
        }
    }
    let struck =
        blast.struck.and_then(|(node, point)| Some((battlefield.colliders.get(node)?, point)));
    if let Some((collider, point)) = struck {
        let reached = BlastHit { collider, point, distance: None };
        if collider.owner.is_some() {
            victims.add(collider.owner, reached);
        }
        if collider.is_dynamic {
            bodies.add(collider.body, reached);
        }
    }

    let share = |reached: &BlastHit| reached.distance.map(|distance| 1.0 - distance / blast.radius);
    let is_shooter = |reached: &BlastHit| {
        reached.collider.is_under(attack.filter.shooter) && !attack.friendly_fire
    };
    let normal = |reached: &BlastHit| unit(centre - reached.point).unwrap_or(blast.normal);
    for (victim, reached) in victims.nearest_first() {
        if blast.spared.contains(&victim) {
            continue;
        }
        let outwards = reached.distance.and_then(|_| unit(reached.point - centre));
        let site = HitSite {
            victim,
            collider: reached.collider.node,
            point: on_layer(reached.point, space, blast.point.z),
            normal: normal(&reached),
            direction: outwards.or(unit(blast.direction)).unwrap_or(-blast.normal),
            blast_share: share(&reached),
        };
        if !is_shooter(&reached) {
            attack.strike(battlefield, &site, actions);
        } else if attack.self_damage > 0.0 {
            let share = attack.share * attack.self_damage;
            let own = Attack { friendly_fire: true, share, extras: None, ..attack.clone() };
            own.strike(battlefield, &site, actions);
        }
    }

    if attack.impulse > 0.0 && !attack.is_replica {
        for (body, reached) in bodies.nearest_first() {
            let own_share = if is_shooter(&reached) { attack.self_push } else { 1.0 };
            let strength = attack.impulse * own_share * share(&reached).unwrap_or(1.0);
            if strength > 0.0 {
                actions.push(Action::Push { body, impulse: -normal(&reached) * strength });
            }
        }
    }
}

/// The colliders of actors and of dynamic bodies that are within the blast and not behind cover.
fn within_blast<'a>(
    battlefield: &'a Battlefield,
    attack: &Attack,
    blast: &Blast,
    space: Space,
) -> Vec<BlastHit<'a>> {
    let Battlefield { actors, colliders, .. } = battlefield;
    let filter = &attack.filter;
    let centre = space.flatten(blast.point);
    let spares_shooter = !attack.friendly_fire && attack.self_damage + attack.self_push == 0.0;
    let mut in_reach = Vec::new();
    for collider in colliders.around(&Layer::ALL, space, centre, blast.radius) {
        let is_spared = if collider.is_under(filter.shooter) {
            spares_shooter
        } else {
            actors.get(collider.owner).is_some_and(|owner| owner.target().is_invulnerable)
        };
        let can_be_reached = (actors.get(collider.owner).is_some() || collider.is_dynamic)
            && (collider.owner.is_none() || collider.owner != filter.own_node)
            && collider.groups & filter.hit_mask != 0
            && !(collider.surface.is_shield() && filter.relation(battlefield, collider).is_none());
        if is_spared || !can_be_reached {
            continue;
        }
        if let Some(point) = collider.nearest(space, centre, blast.radius, attack.delay) {
            in_reach.push(BlastHit { collider, point, distance: Some((point - centre).norm()) });
        }
    }

    let stand_off = STAND_OFF * blast.radius + 16.0 * rounding_at(centre);
    let start = centre + blast.normal * stand_off;
    let middles = in_reach
        .iter()
        .map(|reached| space.flatten(reached.collider.motion.position - start).norm());
    let reach = middles.fold(blast.radius + stand_off, f32::max);
    let cover = BlastCover::around(battlefield, filter, space, start, reach);
    in_reach.retain(|&BlastHit { collider, point, distance }| {
        let is_actor = actors.get(collider.owner).is_some();
        let whole = if is_actor { collider.owner } else { collider.body };
        // A victim's nearest point may be down on the floor while its middle is in plain view.
        let is_sheltered = attack.cover
            && cover.hides(point, whole)
            && cover.hides(collider.motion.position, whole);
        distance < Some(blast.radius) && !is_sheltered && !cover.shields(point, whole)
    });
    in_reach
}
