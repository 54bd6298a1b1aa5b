//! Flies a rocket that has not been fired, on a copy of the battlefield, to see where it would go.

use crate::{
    messages::Ending,
    sim::{
        battlefield::Battlefield,
        geometry::Vec3,
        motion::Motion,
        node_map::NodeHandle,
        rocket::{
            state::{on_layer, RocketSettings, RocketState},
            step::{self, StartPose},
        },
        tracking::Sighting,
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

/// Targets keep their velocities, and all else stands still. `plain_node` is where the rocket's
/// target is, if the battlefield does not hold that node.
pub fn predict(
    rocket: &RocketSettings,
    state: &mut RocketState,
    start: StartPose,
    field: &Battlefield,
    plain_node: Option<&Sighting>,
    seconds: f32,
) -> PredictedPath {
    let (field, space) = (&mut field.clone(), start.space);
    (field.clock.dt, field.clock.last_dt) = (STEP_SECONDS, STEP_SECONDS);
    let moving = field.actors.all().filter(|it| it.motion.velocity != Vec3::zeros());
    let moving: Vec<_> = moving.map(|actor| actor.node).collect();

    step::take_off(rocket, state, field, start);
    let mut path = PredictedPath::default();
    path.points.push(on_layer(state.flight.position, space, rocket.layer));
    for _ in 0..(seconds.clamp(0.0, MAX_SECONDS) / STEP_SECONDS).round() as u32 {
        let tick = step::step(rocket, state, field, plain_node, STEP_SECONDS);
        step::report(rocket, state, &tick, field);
        if let Some(detonation) = tick.detonation {
            path.points.push(detonation.outcome.position);
            path.seconds += detonation.delay;
            path.ending = Some(detonation.outcome.ending);
            break;
        }
        path.points.push(on_layer(state.flight.position, space, rocket.layer));
        path.seconds += STEP_SECONDS;

        field.clock.tick += 1;
        for node in &moving {
            move_on(field, *node);
        }
        // Starting a tick is most of the cost, and changes nothing in a still scene.
        if !moving.is_empty() || state.lock.is_searching {
            field.begin_tick();
        }
    }
    path
}

fn move_on(field: &mut Battlefield, node: NodeHandle) {
    let Some(actor) = field.actors.get_mut(node) else {
        return;
    };
    let velocity = actor.motion.velocity;
    let later = |position: Vec3| Motion::steady(position + velocity * STEP_SECONDS, velocity);
    actor.motion = later(actor.motion.position);
    for collider in &actor.colliders {
        if let Some(position) = field.colliders.get(*collider).map(|it| it.motion.position) {
            field.colliders.set_motion(*collider, later(position), STEP_SECONDS);
        }
    }
}
