//! One rocket's whole flight, in a scene where only its target moves.

use super::{Fate, Path, Quarry};
use crate::{
    scripts::{
        cluster::DEEPEST_CLUSTER,
        rocket::{Airspace, Ammo, Contact, Source},
    },
    sim::{
        flight::{Flight, Goal, Leg, Stop, Surroundings},
        geometry::{facing, is_finite},
        motor::Phase,
        Motion, Vec3,
    },
    tools::emplacement::Emplacement,
    world::{actors::Relation, index::Index, solids::Probe},
    Arrival, Avoidance, Cause, Cluster, Ending, OnLost,
};
use fyrox::scene::graph::Graph;

pub const TICK: f32 = 1.0 / 60.0;
const LONGEST_FLIGHT_TICKS: u32 = 1200;
/// A cluster of clusters would otherwise make thousands.
const MOST_PATHS: usize = 64;

pub struct Rehearsal<'a> {
    pub graph: &'a Graph,
    pub index: &'a Index,
    pub site: &'a Emplacement,
    pub quarry: &'a Quarry<'a>,
    pub paths: Vec<Path>,
}

#[derive(Default)]
pub struct Start {
    pub position: Vec3,
    pub heading: Vec3,
    pub seed: u64,
    pub pivot: Option<Vec3>,
    /// The rest is for a rocket that a cluster releases.
    pub velocity: Vec3,
    pub seconds: f32,
    pub depth: u32,
}

/// The scene, with the target where it will be after `seconds`.
struct Future<'a> {
    airspace: Airspace<'a>,
    quarry: &'a Quarry<'a>,
    seconds: f32,
}

impl Surroundings for Future<'_> {
    type Contact = Contact;

    fn first_contact(&self, leg: &Leg) -> Option<(f32, Contact)> {
        let Self { airspace, quarry, seconds } = self;
        let (probe, fuse) = (airspace.probe(leg), airspace.fuse(leg.age));
        let others = (airspace.index.solids.along(&probe, fuse))
            .filter(|solid| solid.owner.is_none() || solid.owner != quarry.node)
            .filter_map(|solid| Some((solid, airspace.relation(solid)?)))
            .filter(|(_, relation)| !(quarry.is_alone && *relation == Relation::Enemy))
            .filter_map(|(solid, relation)| airspace.contact(solid, relation, &probe, fuse));
        let later = Probe { times: probe.times.map(|time| time + seconds), ..probe };
        let own = (quarry.solids.iter())
            .filter(|solid| solid.groups & airspace.rocket.shape.hit_mask.0 != 0)
            .filter_map(|solid| airspace.contact(solid, Relation::Enemy, &later, fuse));
        others.chain(own).map(|it| (it.touch.share, it)).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn is_clear(&self, from: Vec3, to: Vec3, margin: f32) -> bool {
        self.airspace.is_clear(from, to, margin)
    }
}

/// A seeker that has only one target to find.
#[derive(Default)]
struct Eye {
    last_seen: Option<Vec3>,
    is_lost: bool,
}

impl Eye {
    /// What to fly at, or a reason to burst.
    fn goal(
        &mut self,
        ammo: &Ammo,
        flight: &Flight,
        forward: Vec3,
        target: Goal,
    ) -> Result<Option<Goal>, Fate> {
        let (seeker, point) = (&ammo.rocket.seeker, target.motion.position);
        let can_find = !self.is_lost || *seeker.on_lost == OnLost::FindAnother;
        if can_find && seeker.sees(point - flight.position, || flight.heading(forward)) {
            *self = Self { last_seen: Some(point), is_lost: false };
        } else {
            self.is_lost = self.last_seen.is_some();
        }
        match (self.last_seen.filter(|_| self.is_lost), *seeker.on_lost) {
            (None, _) => Ok(Some(target)),
            (_, OnLost::Detonate) => Err(Fate::LostLock),
            (Some(point), OnLost::LastPosition) => Ok(Some(Goal {
                motion: Motion::still(point),
                girth: 0.0,
                arrival: Arrival::Detonate,
            })),
            _ => Ok(None),
        }
    }
}

impl Rehearsal<'_> {
    pub fn fly(&mut self, ammo: &Ammo, start: Start) {
        let (rocket, space, mark) = (&ammo.rocket, self.site.space, self.quarry.mark);
        let frame = rocket.airframe(
            space,
            ammo.radius,
            ammo.avoidance.as_ref().map(Avoidance::caution),
            None,
        );
        let source =
            Source { seed: Some(start.seed), velocity: start.velocity, ..Source::default() };
        let tip = start.position + start.heading * ammo.nose;
        let mut flight =
            rocket.first_flight(space, tip, facing(frame.forward, start.heading, space), &source);
        let airspace = self.site.airspace(self.graph, self.index, ammo, self.quarry.node);
        let mut stop =
            start.pivot.and_then(|it| airspace.contact_on_leaving(it, tip)).map(Stop::Touched);
        let mut future = Future { airspace, quarry: self.quarry, seconds: start.seconds };
        let cluster = ammo.cluster.as_ref().filter(|_| start.depth < DEEPEST_CLUSTER);
        let cluster = cluster.and_then(|it| Some((it, Ammo::read(&it.rocket, None).ok()?)));

        let (mut points, mut eye, mut fate) =
            (vec![flight.position], Eye::default(), Fate::StillFlying);
        for _ in 0..LONGEST_FLIGHT_TICKS {
            if stop.is_some() || !is_finite(flight.position) {
                break;
            }
            future.seconds = start.seconds + flight.age;
            let motion = mark.motion.flattened(space).after(future.seconds);
            let target = Goal { motion, girth: mark.girth, arrival: Arrival::FlyThrough };
            let distance = Some((motion.position - flight.position).norm());
            let opens =
                cluster.as_ref().is_some_and(|(it, _)| it.opens_in_flight(flight.age, distance));
            match if opens {
                Err(Fate::Split)
            } else {
                eye.goal(ammo, &flight, frame.forward, target)
            } {
                Ok(goal) => {
                    stop =
                        flight.advance(&frame, goal.as_ref(), [0.0, TICK], &future).map(|it| it.1)
                }
                Err(reason) => {
                    fate = reason;
                    break;
                }
            }
            points.push(flight.position);
        }
        if let Some(stop) = stop {
            if let Stop::Touched(Contact { touch, is_near_miss: false, .. }) = stop {
                points.push(touch.point);
            }
            fate = self.fate(ammo, &flight, &stop, eye.is_lost);
        }
        let layer = start.position - space.flatten(start.position);
        let points = points.into_iter().map(|point| point + layer).collect();
        let seconds = start.seconds + flight.age;
        self.paths.push(Path { points, fate, seconds });

        if let Some((cluster, load)) = cluster.filter(|_| fate == Fate::Split) {
            for index in 0..*cluster.count {
                let start = Start {
                    position: flight.position + layer,
                    heading: cluster.heading(flight.heading(frame.forward), index, space),
                    seed: Cluster::seed(start.seed, index),
                    pivot: None,
                    velocity: flight.velocity(frame.forward),
                    seconds,
                    depth: start.depth + 1,
                };
                // The coverage map needs only one hit, and has little time.
                let is_settled = self.quarry.is_alone && index > 1;
                if self.paths.len() < MOST_PATHS && !is_settled {
                    self.fly(&load, start);
                }
            }
        }
    }

    fn fate(&self, ammo: &Ammo, flight: &Flight, stop: &Stop<Contact>, is_lost: bool) -> Fate {
        match (ammo.rocket.ending(stop, flight.age, false), stop) {
            (Ending::Hit(enemy), _) if enemy == self.quarry.node => Fate::Hit,
            (Ending::Hit(enemy), _) => Fate::HitAnother(enemy),
            (Ending::Exploded(Cause::Unarmed), Stop::Touched(it))
                if it.relation == Relation::Enemy =>
            {
                Fate::NotArmed
            }
            _ if is_lost => Fate::LostLock,
            _ if flight.gave_up => Fate::Overshot,
            _ if ammo.rocket.motor.phase(flight.age) == Phase::BurntOut => Fate::OutOfFuel,
            (_, Stop::Touched(contact)) => Fate::Blocked(contact.touch.solid),
            (_, Stop::Expired) => Fate::OutOfFuel,
            (_, Stop::Overshot | Stop::Arrived) => Fate::Overshot,
        }
    }
}
