//! How a replica takes a server's snapshots, which may be late, lost, repeated or out of order.

use super::{course::Course, orders, step::Step};
use crate::{
    api::snapshot::RocketSnapshot,
    sim::{
        action::Action,
        battlefield::Battlefield,
        rocket::{
            collision::TimeOffset,
            server_link::ServerLink,
            spec::RocketSpec,
            state::{RocketState, Stage},
        },
        tracking::Sighting,
    },
};

/// A snapshot that is later than this many seconds is of no more use.
const MAX_LATENESS: f32 = 2.0;
/// Ages that differ by less than this are the same tick's.
const SAME_AGE: f32 = 1e-3;
const CATCH_UP_STEP: f32 = 1.0 / 60.0;
/// A correction of more than this many seconds of flight is shown at once.
const MAX_EASED_SECONDS: f32 = 0.5;

fn link_mut(state: &mut RocketState) -> &mut ServerLink {
    state.abilities.get_or_insert_default().link.get_or_insert_default()
}

/// Goes on from a snapshot. A late one is flown forward to the replica's own age, and one that is older than
/// the last is dropped.
#[cold]
pub fn hear(
    rocket: &RocketSpec,
    state: &mut RocketState,
    snapshot: &RocketSnapshot,
    battlefield: &Battlefield,
    sighting: Option<&Sighting>,
    actions: &mut Vec<Action>,
) {
    let shown = state.pose_before(rocket, 0.0);
    let tip = state.flight.position;
    let known = state.link().cloned().unwrap_or_default();
    let lateness = state.flight.age + known.waited - snapshot.age;
    if !snapshot.is_finite() || snapshot.age < known.newest_age || lateness > MAX_LATENESS {
        return;
    }
    orders::correct(rocket, state, snapshot);
    let is_late = lateness > SAME_AGE;
    let has_moved = (state.flight.position - tip).norm() > rocket.radius;
    let is_doubtful = known.is_doubtful || is_late || has_moved;
    *link_mut(state) =
        ServerLink { newest_age: snapshot.age, is_doubtful, ..ServerLink::default() };
    state.flight.is_parked = false;
    if is_late {
        catch_up(rocket, state, lateness, battlefield, sighting, actions);
    }

    let now = state.pose_before(rocket, 0.0);
    let lag = shown.position - now.position;
    if lag.norm() <= MAX_EASED_SECONDS * rocket.motor.speed {
        let link = link_mut(state);
        link.lag = lag;
        link.turn = shown.rotation * now.rotation.inverse();
    }
}

/// Flies again the seconds that the replica has shown already, and so shows only an ending.
fn catch_up(
    rocket: &RocketSpec,
    state: &mut RocketState,
    seconds: f32,
    battlefield: &Battlefield,
    sighting: Option<&Sighting>,
    actions: &mut Vec<Action>,
) {
    state.pilot.autopilot.course = Course::default();
    let steps = (seconds / CATCH_UP_STEP - 0.01).ceil().max(1.0);
    let dt = seconds / steps;
    let mut shown = Vec::new();
    for index in 0..steps as u32 {
        shown.clear();
        let offset = TimeOffset { seconds: dt * index as f32 - seconds, movers: &[] };
        Step { rocket, state, battlefield, sighting, offset, actions: &mut shown, search_work: 0 }
            .run(dt);
        if state.stage == Stage::Ended {
            actions.append(&mut shown);
            return;
        }
    }
}
