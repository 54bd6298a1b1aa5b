//! Flies a rocket that has not been fired, on a copy of the battlefield, to see where it would go.

use crate::{
    api::{events::EventKind, messages::Ending},
    sim::{
        action::Action, battlefield::Battlefield, clock::Clock, geometry::Vec3, motion::Motion,
        node_map::NodeHandle, rocket::live::LiveRocket, tracking::Sighting,
    },
};

/// The game's own tick may be slowed or paused, and the path must not depend on that.
const STEP_SECONDS: f32 = 1.0 / 60.0;
const MAX_SECONDS: f32 = 60.0;

/// Where a launcher's next rocket would fly.
#[derive(Debug, Default, Clone, PartialEq)]
#[non_exhaustive]
pub struct PredictedPath {
    /// The rocket's tip at launch, and then 60 times a second.
    pub points: Vec<Vec3>,
    /// The time of flight to the last point.
    pub seconds: f32,
    /// How the flight ends. None if the rocket is still flying at the last point.
    pub ending: Option<Ending>,
}

/// Flies a rocket that has been launched. Targets keep their velocities, and all else stands still.
/// `sighting` is where the rocket's target is, if the battlefield does not hold that node.
pub fn predict(
    mut rocket: LiveRocket,
    battlefield: &Battlefield,
    sighting: Option<&Sighting>,
    seconds: f32,
) -> PredictedPath {
    let battlefield = &mut battlefield.clone();
    battlefield.clock = Clock { dt: STEP_SECONDS, ..Clock::default() };
    let moving = battlefield.actors.all().filter(|actor| actor.motion.velocity != Vec3::zeros());
    let moving: Vec<_> = moving.map(|actor| actor.node).collect();

    let mut actions = Vec::new();
    let space = rocket.known_space().unwrap_or_default();
    rocket.take_off(battlefield, space, rocket.launch_pose(space), || 0, &mut actions);
    let tip = |rocket: &LiveRocket| rocket.state.on_layer(rocket.state.flight.position);
    let mut path = PredictedPath { points: vec![tip(&rocket)], ..PredictedPath::default() };
    for _ in 0..(seconds.clamp(0.0, MAX_SECONDS) / STEP_SECONDS).round() as u32 {
        battlefield.clock.advance(STEP_SECONDS);
        rocket.step_and_report(battlefield, sighting, &mut actions);
        for action in actions.drain(..) {
            if let Action::Event { delay, kind: EventKind::Ended(outcome) } = action {
                path.points.push(outcome.position);
                path.seconds += delay;
                path.ending = Some(outcome.ending);
                return path;
            }
        }
        path.points.push(tip(&rocket));
        path.seconds += STEP_SECONDS;

        for node in &moving {
            move_on(battlefield, *node);
        }
        // Starting a step is most of the cost, and changes nothing in a still scene.
        if !moving.is_empty() || rocket.state.lock.is_searching {
            battlefield.end_step(STEP_SECONDS);
            battlefield.begin_step();
        }
    }
    path
}

fn move_on(battlefield: &mut Battlefield, node: NodeHandle) {
    let Some(actor) = battlefield.actors.get_mut(node) else {
        return;
    };
    let velocity = actor.motion.velocity;
    let later = |position: Vec3| Motion::steady(position + velocity * STEP_SECONDS, velocity);
    actor.motion = later(actor.motion.position);
    for collider in &actor.colliders {
        if let Some(position) =
            battlefield.colliders.get(*collider).map(|collider| collider.motion.position)
        {
            battlefield.colliders.set_motion(*collider, later(position), STEP_SECONDS);
        }
    }
}
