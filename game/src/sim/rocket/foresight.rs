//! Flies a copy of a rocket ahead of the battle, to see where it will go. The battlefield is only read.

use super::{collision::TimeOffset, live::LiveRocket, seeker::search_now};
use crate::{
    api::{
        events::{EventKind, RocketContact},
        messages::Ending,
    },
    sim::{
        action::Action,
        battlefield::{actor::Actor, colliders::Collider, Battlefield},
        geometry::Vec3,
        tracking::Sighting,
    },
};

/// The game's own tick may be slowed or paused, and the path must not depend on that.
pub const STEP_SECONDS: f32 = 1.0 / 60.0;
const MAX_SECONDS: f32 = 60.0;
/// Steps between looks at which moving targets have come near.
const STEPS_PER_LOOK: u32 = 12;

/// Where a rocket would fly.
#[derive(Debug, Default, Clone, PartialEq)]
#[non_exhaustive]
pub struct PredictedPath {
    /// The rocket's tip at launch, and then 60 times a second.
    pub points: Vec<Vec3>,
    /// The time of flight to the last point.
    pub seconds: f32,
    /// How the flight ends. None if the rocket is still flying at the last point.
    pub ending: Option<Ending>,
    /// The first thing that it pierces or bounces off, with the seconds until then.
    pub first_contact: Option<(f32, RocketContact)>,
}

/// The moving targets of a battlefield, each with the radius that holds all its colliders.
pub struct Foresight<'a> {
    battlefield: &'a Battlefield,
    movers: Vec<(&'a Actor, f32)>,
}

impl<'a> Foresight<'a> {
    pub fn new(battlefield: &'a Battlefield) -> Self {
        let moving =
            battlefield.actors.all().filter(|actor| actor.motion.velocity != Vec3::zeros());
        let movers =
            moving.map(|actor| (actor, actor.outer_radius(&battlefield.colliders))).collect();
        Self { battlefield, movers }
    }

    /// Targets keep their velocities. `sighting` is where the rocket's target is, if the battlefield does
    /// not hold that node.
    pub fn fly(
        &self,
        mut rocket: LiveRocket,
        sighting: Option<&Sighting>,
        seconds: f32,
    ) -> PredictedPath {
        let battlefield = self.battlefield;
        let mut actions = Vec::new();
        if !rocket.is_flying() {
            let space = rocket.known_space().unwrap_or_default();
            rocket.take_off(battlefield, space, rocket.launch_pose(space), || 0, &mut actions);
        }
        let tip = |rocket: &LiveRocket| rocket.state.on_layer(rocket.state.flight.position);
        let mut path = PredictedPath { points: vec![tip(&rocket)], ..PredictedPath::default() };
        let mut movers = Vec::new();
        for step in 0..(seconds.clamp(0.0, MAX_SECONDS) / STEP_SECONDS).round() as u32 {
            if step % STEPS_PER_LOOK == 0 {
                self.find_movers(&rocket, path.seconds, &mut movers);
            }
            if rocket.state.lock.is_searching && !rocket.state.lock.target.is_set() {
                search_now(&rocket.spec, &mut rocket.state, battlefield);
            }
            let offset = TimeOffset { seconds: path.seconds, movers: &movers };
            rocket.step_at(offset, STEP_SECONDS, battlefield, sighting, &mut actions);
            for action in actions.drain(..) {
                match action {
                    Action::Event { delay, kind: EventKind::Ended(outcome) } => {
                        path.points.push(outcome.position);
                        path.seconds += delay;
                        path.ending = Some(outcome.ending);
                        return path;
                    }
                    Action::Event {
                        delay,
                        kind: EventKind::Pierced(contact) | EventKind::Bounced(contact),
                    } => {
                        path.first_contact.get_or_insert((path.seconds + delay, contact));
                    }
                    _ => {}
                }
            }
            path.points.push(tip(&rocket));
            path.seconds += STEP_SECONDS;
        }
        path
    }

    /// The colliders that could meet the rocket before the next look.
    fn find_movers(&self, rocket: &LiveRocket, elapsed: f32, found: &mut Vec<&'a Collider>) {
        let flight = &rocket.state.flight;
        let seconds = STEP_SECONDS * STEPS_PER_LOOK as f32;
        let speed = rocket.velocity().norm().max(rocket.spec.motor.speed);
        let reach = 1.5 * speed * seconds + rocket.spec.radius + rocket.spec.near_miss();
        let is_near = |(actor, radius): &&(&Actor, f32)| {
            let velocity = actor.motion.mean_velocity(elapsed);
            let gap =
                flight.space.flatten(actor.motion.position + velocity * elapsed - flight.position);
            gap.norm() <= reach + radius + 1.5 * velocity.norm() * seconds
        };
        let parts = self.movers.iter().filter(is_near).flat_map(|(actor, _)| &actor.colliders);
        found.clear();
        found.extend(parts.filter_map(|part| self.battlefield.colliders.get(*part)));
    }
}
