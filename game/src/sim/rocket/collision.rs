//! What a rocket can run into, and when its proximity fuse goes off.

use super::{
    flight::{PathSegment, Surroundings},
    state::{RocketSettings, RocketState},
};
use crate::sim::{
    battlefield::{
        actors::{Relation, TargetKind},
        colliders::{Collider, Sweep, SweepHit},
        Battlefield,
    },
    geometry::{Space, Vec3},
    node_map::NodeHandle,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contact {
    pub hit: SweepHit,
    pub relation: Relation,
    /// Set off by the proximity fuse, without touching.
    pub is_near_miss: bool,
}

/// The battlefield's colliders, as one rocket meets them.
pub struct RocketCollisions<'a> {
    pub field: &'a Battlefield,
    pub rocket: &'a RocketSettings<'a>,
    pub shooter: NodeHandle,
    pub target: NodeHandle,
    pub space: Space,
}

impl<'a> RocketCollisions<'a> {
    #[inline]
    pub fn new(rocket: &'a RocketSettings, state: &RocketState, field: &'a Battlefield) -> Self {
        let (shooter, target) = (state.origin.shooter, state.lock.target.node);
        Self { field, rocket, shooter, target, space: state.flight.space }
    }

    /// What a collider is to this rocket, or None if the rocket passes through it.
    pub fn relation(&self, collider: &Collider) -> Option<Relation> {
        let is_own = collider.is_under(self.shooter) || collider.is_under(self.rocket.node);
        if is_own || collider.groups & self.rocket.hit_mask == 0 {
            return None;
        }
        let Some(actor) = self.field.actors.get(collider.owner) else {
            return Some(Relation::Scenery);
        };

        let relation = actor.relation(self.rocket.side);
        let is_enemy = relation == Relation::Enemy;
        let is_chased = actor.node == self.target;
        let is_solid = match actor.kind() {
            TargetKind::Decoy => is_chased,
            TargetKind::Rocket => is_enemy && (is_chased || *self.rocket.kinds.rockets),
            _ => is_enemy || is_chased || !collider.is_stand_in(),
        };
        is_solid.then_some(relation)
    }

    /// Whether scenery other than `victim` lies between two points.
    pub fn is_behind_cover(&self, from: Vec3, to: Vec3, victim: NodeHandle) -> bool {
        self.field.colliders.is_blocked(&Sweep::line(self.space, from, to, 0.0), |collider| {
            ![collider.owner, collider.body].contains(&victim)
                && self.relation(collider) == Some(Relation::Scenery)
        })
    }

    /// How near an enemy sets the rocket off at this age.
    #[inline]
    fn fuse_radius(&self, age: f32) -> f32 {
        let warhead = self.rocket.warhead;
        if age >= *warhead.arming_delay {
            warhead.proximity_fuse.max(self.rocket.radius)
        } else {
            self.rocket.radius
        }
    }

    fn contact(&self, collider: &Collider, sweep: &Sweep, fuse_radius: f32) -> Option<Contact> {
        let relation = self.relation(collider)?;
        if relation == Relation::Enemy && fuse_radius > sweep.radius {
            if let Some(hit) = collider.hit_by(sweep, fuse_radius) {
                let tip = sweep.from.lerp(&sweep.to, hit.fraction);
                if !self.is_behind_cover(tip, hit.point, collider.owner) {
                    return Some(Contact { hit, relation, is_near_miss: true });
                }
            }
        }
        Some(Contact { hit: collider.hit_by(sweep, sweep.radius)?, relation, is_near_miss: false })
    }

    /// What lies between a launcher's pivot and a muzzle that pokes through a wall.
    pub fn contact_in_barrel(&self, pivot: Vec3, tip: Vec3) -> Option<Contact> {
        let sweep = Sweep::line(self.space, pivot, tip, 0.0);
        let colliders = self.field.colliders.along(&sweep, 0.0);
        colliders
            .filter(|collider| !collider.contains(self.space, pivot))
            .filter_map(|collider| self.contact(collider, &sweep, 0.0))
            .min_by(|a, b| a.hit.fraction.total_cmp(&b.hit.fraction))
    }
}

impl Surroundings for RocketCollisions<'_> {
    type Contact = Contact;

    #[inline]
    fn first_contact(&self, segment: &PathSegment) -> Option<(f32, Contact)> {
        let &PathSegment { from, to, start, duration, age } = segment;
        let sweep =
            Sweep { space: self.space, from, to, radius: self.rocket.radius, start, duration };
        let fuse_radius = self.fuse_radius(age);
        if self.field.colliders.are_far_from(&sweep, fuse_radius) {
            return None;
        }
        let colliders = self.field.colliders.along(&sweep, fuse_radius);
        colliders
            .filter_map(|collider| self.contact(collider, &sweep, fuse_radius))
            .map(|contact| (contact.hit.fraction, contact))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn is_clear(&self, from: Vec3, to: Vec3, margin: f32) -> bool {
        let sweep = Sweep::line(self.space, from, to, self.rocket.radius + margin);
        !self.field.colliders.is_blocked(&sweep, |collider| {
            let is_target = collider.owner.is_some() && collider.owner == self.target;
            !is_target && self.relation(collider).is_some_and(|it| it != Relation::Enemy)
        })
    }
}
