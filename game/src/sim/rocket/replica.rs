//! What a replica does at the end of each step, once it has heard from its server.

use super::{ending::Finish, spec::RocketSpec, state::RocketState};
use crate::{
    api::messages::{Cause, Ending},
    sim::geometry::Rotation,
};

/// Seconds for which a replica on a bad link waits at its own ending for the server's.
const PATIENCE: f32 = 0.4;
/// Seconds in which most of a correction is shown.
const EASE_SECONDS: f32 = 0.1;

pub fn is_waiting(state: &RocketState) -> bool {
    state.link().is_some_and(|link| link.own_ending.is_some())
}

/// Eases a correction in, and holds back an ending that may be wrong. `flown` is how the step went.
#[cold]
pub fn end_step(
    rocket: &RocketSpec,
    state: &mut RocketState,
    flown: Result<(), Finish>,
    dt: f32,
) -> Result<(), Finish> {
    let is_told = state.orders.as_ref().is_some_and(|orders| orders.detonate);
    let Some(link) = state.abilities.as_mut().and_then(|abilities| abilities.link.as_mut()) else {
        return flown;
    };
    let kept = (-dt / EASE_SECONDS).exp();
    link.lag *= kept;
    link.turn = Rotation::from_scaled_axis(link.turn.scaled_axis() * kept);

    match (flown, link.own_ending) {
        (Err(finish), _)
            if link.is_doubtful && finish.ending != Ending::Exploded(Cause::Commanded) =>
        {
            link.waited = dt - finish.delay;
            link.own_ending = Some(finish.as_told());
            state.flight.is_parked = true;
            Ok(())
        }
        (_, Some(ending)) if link.waited >= PATIENCE || is_told => {
            Err(Finish::from_server(rocket, state, &ending))
        }
        (_, Some(_)) => {
            link.waited += dt;
            Ok(())
        }
        (flown, None) => flown,
    }
}
