//! What a rocket can run into, and when its proximity fuse goes off.

use super::{
    flight_inputs::{PathSegment, Surroundings},
    ground::{Plane, Scenery},
    spec::RocketSpec,
    state::RocketState,
};
use crate::sim::{
    battlefield::{
        actor::{Actor, Relation},
        colliders::{Collider, Layer, Sweep, SweepHit},
        shot_filter::{is_cover_for, is_shield_for, ShotFilter},
        Battlefield,
    },
    geometry::{unit, Space, Vec3},
    node_map::NodeHandle,
};

/// A fuse reaches no further than this share of the blast radius, so that a hit always does damage.
const MAX_FUSE_SHARE: f32 = 0.9;
/// A rocket that has turned at the start of a segment may already be leaving by this share of its
/// speed, although that start was its closest approach.
const MAX_LEAVING_SHARE: f32 = 0.25;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contact {
    pub hit: SweepHit,
    pub relation: Relation,
    /// Set off by the proximity fuse, without touching.
    pub is_near_miss: bool,
}

/// The battlefield's colliders, as one rocket meets them.
pub struct RocketCollisions<'a> {
    pub battlefield: &'a Battlefield,
    pub rocket: &'a RocketSpec,
    pub filter: ShotFilter,
    pub space: Space,
    /// The rocket passes through these enemies.
    pub pierced: &'a [NodeHandle],
    pub offset: TimeOffset<'a>,
}

/// For a step that is not at the time that the battlefield shows: a prediction's, or a replica's that is
/// catching up.
#[derive(Default, Clone, Copy)]
pub struct TimeOffset<'a> {
    /// From that time to the start of the step.
    pub seconds: f32,
    /// The colliders that may have moved into the rocket's way since, where the trees do not find them.
    pub movers: &'a [&'a Collider],
}

/// What a rocket strikes, and what it passes through.
#[inline]
pub fn shot_filter(rocket: &RocketSpec, state: &RocketState) -> ShotFilter {
    ShotFilter {
        own_node: state.id,
        shooter: state.origin.shooter,
        target: state.lock.target.node,
        side: state.side(rocket),
        hit_mask: rocket.shape.hit_mask.0,
        meets_rockets: rocket.kinds.rockets,
    }
}

impl<'a> RocketCollisions<'a> {
    #[inline]
    pub fn new(rocket: &'a RocketSpec, state: &RocketState, battlefield: &'a Battlefield) -> Self {
        let filter = shot_filter(rocket, state);
        Self {
            battlefield,
            rocket,
            filter,
            space: state.flight.space,
            pierced: &[],
            offset: TimeOffset::default(),
        }
    }

    /// What a collider is to this rocket, or None if the rocket passes through it.
    pub fn relation(&self, collider: &Collider) -> Option<Relation> {
        let is_target =
            || self.battlefield.actors.target(collider.owner).is_some_and(Actor::is_alive);
        if self.pierced.contains(&collider.owner)
            || self.rocket.abilities.mine.is_some() && is_target()
        {
            return None;
        }
        self.filter.relation(self.battlefield, collider)
    }

    /// Whether neither scenery nor a shield lies between a point and one on `victim`.
    pub fn is_exposed(&self, from: Vec3, to: Vec3, victim: NodeHandle) -> bool {
        !self.battlefield.colliders.is_blocked(
            &Sweep::line(self.space, from, to, 0.0),
            |collider| {
                self.relation(collider).is_some_and(|relation| {
                    is_cover_for(victim, collider, relation) || is_shield_for(victim, collider)
                })
            },
        )
    }

    /// How near an enemy sets the rocket off at this age.
    #[inline]
    fn fuse_radius(rocket: &RocketSpec, age: f32) -> f32 {
        let warhead = &rocket.warhead;
        if warhead.proximity_fuse == 0.0 || age < warhead.arming_delay {
            return rocket.radius;
        }
        let limit = if warhead.blast_radius > 0.0 {
            MAX_FUSE_SHARE * warhead.blast_radius
        } else {
            f32::MAX
        };
        warhead.proximity_fuse.min(limit).max(rocket.radius)
    }

    /// True only if a segment has no first contact. It costs far less than looking for one.
    #[inline(always)]
    pub fn is_plainly_clear(
        rocket: &RocketSpec,
        battlefield: &Battlefield,
        space: Space,
        segment: &PathSegment,
    ) -> bool {
        let reach = Self::fuse_radius(rocket, segment.age);
        battlefield.colliders.is_plainly_clear(space, segment.from, segment.to, reach)
    }

    fn contact(&self, collider: &Collider, sweep: &Sweep, fuse_radius: f32) -> Option<Contact> {
        let relation = self.relation(collider)?;
        if let Some(hit) = collider.hit_by(sweep, sweep.radius) {
            return Some(Contact { hit, relation, is_near_miss: false });
        }
        if relation != Relation::Enemy
            || fuse_radius <= sweep.radius
            || collider.surface.is_shield()
        {
            return None;
        }
        let hit = closest_approach(collider, sweep, fuse_radius)?;
        let tip = sweep.from.lerp(&sweep.to, hit.fraction);
        let is_exposed = self.is_exposed(tip, hit.point, collider.owner);
        is_exposed.then_some(Contact { hit, relation, is_near_miss: true })
    }

    /// What lies between a launcher's pivot and a muzzle that pokes through a wall.
    pub fn contact_in_barrel(&self, pivot: Vec3, tip: Vec3) -> Option<Contact> {
        let sweep = Sweep::line(self.space, pivot, tip, 0.0);
        self.earliest_contact(&sweep, 0.0, |collider| !collider.contains(self.space, pivot))
    }

    #[inline]
    fn earliest_contact(
        &self,
        sweep: &Sweep,
        fuse_radius: f32,
        filter: impl Fn(&Collider) -> bool,
    ) -> Option<Contact> {
        let Battlefield { actors, colliders, .. } = self.battlefield;
        let mut first: Option<(Contact, u64)> = None;
        let mut consider = |collider: &Collider| {
            if !filter(collider) {
                return;
            }
            if let Some(contact) = self.contact(collider, sweep, fuse_radius) {
                let order = (contact.hit.fraction, collider.rank);
                if first.is_none_or(|(earliest, rank)| order < (earliest.hit.fraction, rank)) {
                    first = Some((contact, collider.rank));
                }
            }
        };

        let meets_rockets = self.rocket.kinds.rockets;
        let layers: &[Layer] = if meets_rockets { &Layer::ALL } else { &Layer::SOLID };
        colliders.for_each_along(layers, sweep, fuse_radius, &mut consider);
        if !self.offset.movers.is_empty() {
            self.offset.movers.iter().for_each(|collider| consider(collider));
        }
        // Any other rocket passes through every projectile but the one that it is chasing.
        if !meets_rockets && colliders.has_any_in(Layer::Projectiles) {
            if let Some(chased) =
                actors.get(self.filter.target).filter(|chased| chased.layer() == Layer::Projectiles)
            {
                chased
                    .colliders
                    .iter()
                    .filter_map(|collider| colliders.get(*collider))
                    .for_each(consider);
            }
        }
        first.map(|(contact, _)| contact)
    }
}

impl Surroundings for RocketCollisions<'_> {
    type Contact = Contact;

    #[inline]
    fn first_contact(&self, segment: &PathSegment) -> Option<(f32, Contact)> {
        let &PathSegment { from, to, start, duration, age } = segment;
        let start = start + self.offset.seconds;
        let sweep =
            Sweep { space: self.space, from, to, radius: self.rocket.radius, start, duration };
        let contact =
            self.earliest_contact(&sweep, Self::fuse_radius(self.rocket, age), |_| true)?;
        Some((contact.hit.fraction, contact))
    }

    #[inline]
    fn has_scenery(&self) -> bool {
        self.battlefield.has_scenery
    }

    fn is_clear(&self, from: Vec3, to: Vec3, margin: f32) -> bool {
        let sweep = Sweep::line(self.space, from, to, self.rocket.radius + margin);
        !self.battlefield.colliders.is_blocked(&sweep, |collider| {
            let is_target = collider.owner.is_some() && collider.owner == self.filter.target;
            !is_target
                && !collider.surface.is_shield()
                && self.relation(collider).is_some_and(|relation| relation != Relation::Enemy)
        })
    }
}

impl Scenery for RocketCollisions<'_> {
    fn first_scenery(&self, from: Vec3, to: Vec3, margin: f32) -> Option<Plane> {
        let sweep = Sweep::line(self.space, from, to, self.rocket.radius + margin);

        let hit = self.battlefield.colliders.first_hit(&[Layer::Scenery], &sweep, |collider| {
            let is_target = collider.owner.is_some() && collider.owner == self.filter.target;
            !is_target
                && !collider.surface.is_shield()
                && self.relation(collider) == Some(Relation::Scenery)
        })?;
        if hit.fraction > 0.0 {
            return Some(Plane { point: hit.point, normal: hit.normal });
        }
        // A sweep that starts within its margin may report any triangle that it overlaps.
        let point = self.battlefield.colliders.get(hit.collider)?.nearest(
            self.space,
            from,
            1.01 * sweep.radius,
            0.0,
        )?;
        Some(Plane { point, normal: unit(sweep.from - point).unwrap_or(hit.normal) })
    }

    #[inline]
    fn may_have_ground(&self, low: f32, high: f32) -> bool {
        self.battlefield.colliders.may_have_ground(low, high)
    }
}

/// Where a sweep comes closest to a collider, if it does so within `reach` and then draws away.
fn closest_approach(collider: &Collider, sweep: &Sweep, reach: f32) -> Option<SweepHit> {
    let closing = sweep.to
        - sweep.from
        - sweep.space.flatten(collider.motion.mean_velocity(sweep.start)) * sweep.duration;
    let search_reach = reach + closing.norm();
    // The collider's nearest point, and the way to that from the tip.
    let nearest = |fraction: f32| {
        let tip = sweep.from.lerp(&sweep.to, fraction);
        let point = collider.nearest(
            sweep.space,
            tip,
            search_reach,
            sweep.start + fraction * sweep.duration,
        )?;
        Some((point, point - tip))
    };
    // The share of the closing speed that is towards the collider.
    let approach = |fraction: f32| {
        let (_, gap) = nearest(fraction)?;
        Some(gap.dot(&closing) / (gap.norm() * closing.norm()).max(1e-20))
    };
    // Alongside a flat face the approach is 0 but for rounding, and that is as close as it gets.
    let is_closing = |fraction: f32| approach(fraction).is_some_and(|share| share > 1e-3);
    if is_closing(1.0) || approach(0.0)? < -MAX_LEAVING_SHARE {
        return None;
    }

    let mut early = 0.0;
    let mut late = 1.0;
    for _ in 0..12 {
        let middle = 0.5 * (early + late);
        if is_closing(middle) {
            early = middle;
        } else {
            late = middle;
        }
    }
    let (point, gap) = nearest(early).filter(|(_, gap)| gap.norm() <= reach)?;
    let normal = unit(-gap).unwrap_or_default();
    Some(SweepHit {
        fraction: early,
        point,
        normal,
        collider: collider.node,
        owner: collider.owner,
    })
}
