//! A rocket's state in formats 1 to 3, on a node or in a batch.

use super::{read, read_into, within};
use crate::sim::{
    geometry::Vec3,
    rocket::{
        autopilot::Detour,
        launch::Departure,
        pilot::Pilot,
        state::{AbilityState, Lock, RocketState, Stage, WaitingOrders},
    },
    tracked_target::{TrackedTarget, WatchedMotion},
};
use fyrox::core::visitor::prelude::*;

/// Reads a struct whose fields lie among those of the present region.
macro_rules! read_fields {
    ($place:expr, $visitor:expr, { $($field:ident: $name:literal),* $(,)? }) => {
        $($crate::saved::read_into(&mut $place.$field, $name, $visitor);)*
    };
}
pub(super) use read_fields;

pub fn read_tracked_target(visitor: &mut Visitor) -> TrackedTarget {
    let mut target: TrackedTarget = read("Watch", visitor);
    // The point's motion has its fields beside the target's own.
    let mut watched = WatchedMotion { point: read("Watch", visitor), ..WatchedMotion::default() };
    within("Watch", visitor, |visitor| read_into(&mut watched.tracker, "Tracker", visitor));
    if target.point.is_some() || watched.tracker.is_some() {
        target.watched = Some(Box::new(watched));
    }
    target
}

fn read_pilot(visitor: &mut Visitor) -> Pilot {
    let mut pilot: Pilot = read("Flight", visitor);
    within("Flight", visitor, |visitor| {
        let mut detour = Detour::default();
        read_fields!(pilot.autopilot, visitor, { swinging_wide: "SwingingWide", has_missed: "HasMissed", gave_up: "GaveUp", was_closing: "WasClosing", course: "Course", ground: "Ground" });
        read_fields!(detour, visitor, { direction: "Detour", next_plan: "NextPlan" });
        pilot.autopilot.detour = (detour != Detour::default()).then(|| Box::new(detour));
    });
    pilot
}

/// The id, the team, the layer and the health are left for the caller.
pub fn read_state(visitor: &mut Visitor) -> RocketState {
    let mut state = RocketState {
        flight: read("Flight", visitor),
        pilot: read_pilot(visitor),
        origin: read("Source", visitor),
        ..RocketState::default()
    };
    state.lock = Lock { target: TrackedTarget::default(), ..read("Lock", visitor) };
    within("Lock", visitor, |visitor| {
        state.lock.target = read_tracked_target(visitor);
        state.lock.time_to_impact = read("Eta", visitor);
    });
    let mut departure = Departure::default();
    let mut heading: Option<Vec3> = None;
    within("Source", visitor, |visitor| {
        read_fields!(departure, visitor, {
            parent: "Carrier", delay: "Delay", space: "Space", seed: "Seed", velocity: "Velocity", pivot: "Pivot",
            axis: "Axis", added_velocity: "AddedVelocity", salvo: "Salvo",
        });
        heading = read("Heading", visitor);
        state.origin.depth = read::<u32>("Depth", visitor).try_into().unwrap_or(u8::MAX);
    });

    state.stage = match (read("HasEnded", visitor), read("IsFlying", visitor)) {
        (true, _) => Stage::Ended,
        (false, true) => Stage::Flying,
        (false, false) if heading.is_some() => Stage::Launched,
        (false, false) => Stage::Placed,
    };
    if departure != Departure::default() || heading.is_some() {
        departure.position = state.flight.position;
        departure.heading = heading.unwrap_or_default();
        state.departure = Some(Box::new(departure));
    }
    state.abilities = read::<Option<Box<AbilityState>>>("Abilities", visitor);
    if read("IsToldToDetonate", visitor) {
        state.orders = Some(Box::new(WaitingOrders { detonate: true, ..WaitingOrders::default() }));
    }
    state
}
