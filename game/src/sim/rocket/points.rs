//! What a rocket flies at when it has a point, a laser spot or a line of sight, and no target.

use super::{flight_inputs::FlightGoal, spec::RocketSpec, state::RocketState};
use crate::{
    settings::seeker::Arrival,
    sim::{geometry::unit, motion::Motion, tracking::Sighting},
};

/// A rocket that rides a line steers for the place on it that is this many seconds of flight ahead, or a
/// turn radius if that is more. Any nearer, and it would weave across the line.
const RIDE_AHEAD: f32 = 0.15;

/// A point that is not led has always moved on a little. So a rocket has arrived within this many of the
/// point's last moves, but no more than this many seconds of its own flight.
const ARRIVAL_MOVES: f32 = 4.0;
const ARRIVAL_SECONDS: f32 = 0.04;

/// `sighting` is of the rocket's guide. None if it has a guide and that is gone.
pub fn goal_at_point(
    rocket: &RocketSpec,
    state: &mut RocketState,
    sighting: Option<&Sighting>,
) -> Option<FlightGoal> {
    let RocketState { lock, flight, .. } = state;
    let space = flight.space;
    let mut arrival = if lock.is_ordered { rocket.seeker.on_arrival } else { Arrival::Detonate };
    if let Some(guide) = lock.target.guide() {
        let seen = sighting?;
        let mut point = space.flatten(seen.position);
        if guide.is_sight {
            let line = unit(space.flatten(seen.forward[space as usize]))?;
            let ahead = (RIDE_AHEAD * flight.speed).max(rocket.steering.turn_radius(flight.speed));
            point += line * ((flight.position - point).dot(&line).max(0.0) + ahead);
            arrival = Arrival::FlyThrough;
        }
        lock.target.guide_to(guide, point);
    }
    let motion = Motion::steady(lock.target.point?, lock.target.point_velocity()).flattened(space);
    lock.last_seen = Some(motion.position);
    let radius = (ARRIVAL_MOVES * lock.target.point_jump()).min(ARRIVAL_SECONDS * flight.speed);
    Some(FlightGoal { motion, radius, arrival })
}
