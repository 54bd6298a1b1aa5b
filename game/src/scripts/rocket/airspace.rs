//! What a rocket can run into.

use super::Rocket;
use crate::{
    scripts::prelude::*,
    sim::{
        flight::{Leg, Surroundings},
        geometry::Space,
    },
    world::{
        actors::{Allegiance, Class, Relation},
        index::Index,
        pose::{is_active, is_under},
        solids::{Probe, Solid, Touch},
    },
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contact {
    pub touch: Touch,
    pub relation: Relation,
    /// Set off by the proximity fuse, without touching.
    pub is_near_miss: bool,
}

pub struct Airspace<'a> {
    pub graph: &'a Graph,
    pub index: &'a Index,
    pub rocket: &'a Rocket,
    pub node: NodeHandle,
    pub shooter: NodeHandle,
    pub target: NodeHandle,
    pub allegiance: Allegiance,
    pub space: Space,
    pub radius: f32,
}

impl Rocket {
    #[inline]
    pub(super) fn airspace<'a>(&'a self, stage: &'a Stage) -> Airspace<'a> {
        Airspace {
            graph: &stage.scene.graph,
            index: &stage.world.index,
            rocket: self,
            node: stage.node,
            shooter: self.source.shooter,
            target: self.lock.watch.node,
            allegiance: self.allegiance(),
            space: self.flight.space,
            radius: self.radius(),
        }
    }
}

impl Airspace<'_> {
    /// What a solid is to this rocket, or None if it passes through.
    pub fn relation(&self, solid: &Solid) -> Option<Relation> {
        if solid.groups & self.rocket.shape.hit_mask.0 == 0 {
            return None;
        }
        let actor = self.index.actors.get(solid.owner);
        let relation = actor.map_or(Relation::Scenery, |actor| actor.relation(self.allegiance));
        let is_chased = solid.owner == self.target && solid.owner.is_some();
        let is_enemy = relation == Relation::Enemy;
        let is_tangible = match actor.map(|actor| actor.profile().class) {
            Some(Class::Decoy) => is_chased,
            Some(Class::Rocket) => is_enemy && (is_chased || *self.rocket.kinds.rockets),
            _ => is_enemy || is_chased || !solid.is_stand_in(),
        };
        // The index is from the start of the tick, and the solid may have gone since.
        let is_there = || solid.node.is_none() || is_active(self.graph, solid.node);
        let is_own =
            || [self.shooter, self.node].iter().any(|it| is_under(self.graph, solid.node, *it));
        (is_tangible && !is_own() && is_there()).then_some(relation)
    }

    /// Whether scenery lies between two points.
    pub fn is_screened(&self, from: Vec3, to: Vec3, victim: NodeHandle) -> bool {
        self.index.solids.is_blocked(&Probe::line(self.space, from, to, 0.0), |solid| {
            ![solid.owner, solid.body].contains(&victim)
                && self.relation(solid) == Some(Relation::Scenery)
        })
    }

    #[inline]
    pub fn probe(&self, leg: &Leg) -> Probe {
        let times = [leg.start, leg.start + leg.duration];
        Probe { space: self.space, from: leg.from, to: leg.to, radius: self.radius, times }
    }

    /// How near an enemy sets it off at this age.
    #[inline]
    pub fn fuse(&self, age: f32) -> f32 {
        let warhead = &self.rocket.warhead;
        if age >= *warhead.arming_delay {
            warhead.proximity_fuse.max(self.radius)
        } else {
            self.radius
        }
    }

    pub fn contact(
        &self,
        solid: &Solid,
        relation: Relation,
        probe: &Probe,
        fuse: f32,
    ) -> Option<Contact> {
        if relation == Relation::Enemy && fuse > probe.radius {
            let near = solid.touch(probe, fuse).filter(|touch| {
                !self.is_screened(probe.from.lerp(&probe.to, touch.share), touch.point, solid.owner)
            });
            if let Some(touch) = near {
                return Some(Contact { touch, relation, is_near_miss: true });
            }
        }
        Some(Contact { touch: solid.touch(probe, probe.radius)?, relation, is_near_miss: false })
    }

    /// What lies between a launcher's pivot and a muzzle that pokes through it.
    pub fn contact_on_leaving(&self, pivot: Vec3, tip: Vec3) -> Option<Contact> {
        let probe = Probe::line(self.space, pivot, tip, 0.0);
        let solids = self.index.solids.along(&probe, 0.0);
        solids
            .filter(|solid| !solid.contains(self.space, pivot))
            .filter_map(|solid| self.contact(solid, self.relation(solid)?, &probe, 0.0))
            .min_by(|a, b| a.touch.share.total_cmp(&b.touch.share))
    }
}

impl Surroundings for Airspace<'_> {
    type Contact = Contact;

    #[inline]
    fn first_contact(&self, leg: &Leg) -> Option<(f32, Contact)> {
        let (probe, fuse) = (self.probe(leg), self.fuse(leg.age));
        if self.index.solids.are_far_from(&probe, fuse) {
            return None;
        }
        let solids = self.index.solids.along(&probe, fuse);
        solids
            .filter_map(|solid| self.contact(solid, self.relation(solid)?, &probe, fuse))
            .map(|contact| (contact.touch.share, contact))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn is_clear(&self, from: Vec3, to: Vec3, margin: f32) -> bool {
        let probe = Probe::line(self.space, from, to, self.radius + margin);
        !self.index.solids.is_blocked(&probe, |solid| {
            (solid.owner != self.target || solid.owner.is_none())
                && self.relation(solid).is_some_and(|relation| relation != Relation::Enemy)
        })
    }
}
