//! A rocket's step: seek, split, fly, end.

use super::{
    cluster::MAX_CLUSTER_DEPTH,
    collision::{Contact, RocketCollisions},
    converge::Approach,
    ending::{end, Finish},
    flight::Flight,
    flight_inputs::{FlightGoal, FlightSettings},
    launch::Departure,
    orders::follow_team,
    pierce_and_bounce::{bounce, pierce},
    pilot::Stop,
    prediction::{can_steer, predict_impact},
    replica, resting,
    seeker::{self, NewLock, SeekResult},
    spec::RocketSpec,
    state::RocketState,
};
use crate::{
    api::{
        events::EventKind,
        messages::{Cause, Ending},
        rocket_id::RocketId,
    },
    settings::steering::Guidance,
    sim::{
        action::Action,
        battlefield::Battlefield,
        geometry::is_finite,
        prefab_field::Holder,
        rocket::{boundary::keep_within, collision::TimeOffset},
        tracking::Sighting,
    },
};
use std::ops::Range;

/// One step of one rocket.
pub struct Step<'a> {
    pub rocket: &'a RocketSpec,
    pub state: &'a mut RocketState,
    pub battlefield: &'a Battlefield,
    /// Where the rocket's target is, if the battlefield does not hold that node.
    pub sighting: Option<&'a Sighting>,
    pub offset: TimeOffset<'a>,
    pub actions: &'a mut Vec<Action>,
    /// How much of the step's search budget the rocket has used.
    pub search_work: i32,
}

impl Step<'_> {
    #[inline(never)]
    pub fn run(&mut self, dt: f32) {
        let is_replica = self.state.origin.is_replica;
        let mut result =
            if is_replica && replica::is_waiting(self.state) { Ok(()) } else { self.fly(dt) };
        if is_replica {
            result = replica::end_step(self.rocket, self.state, result, dt);
        }
        if let Err(finish) = result {
            end(self.rocket, self.state, self.battlefield, &finish, self.actions);
        } else if !self.battlefield.boundaries.is_empty() {
            keep_within(self.rocket, self.state, &self.battlefield.boundaries, dt, self.actions);
        }
    }

    /// An error is how the flight ends.
    #[inline(always)]
    fn fly(&mut self, dt: f32) -> Result<(), Finish> {
        let rocket = self.rocket;
        let mut start = 0.0;
        if let Some(departure) = self.state.departure.take() {
            start = departure.delay.min(dt);
            self.depart(&departure, start)?;
        }
        let explode = |state: &RocketState, cause| {
            Finish::in_the_air(rocket, state, Ending::Exploded(cause), start)
        };
        if self.state.orders.as_ref().is_some_and(|orders| orders.detonate) {
            return Err(explode(self.state, Cause::Commanded));
        }

        follow_team(rocket, self.state, self.battlefield);
        if let Some(&rest) = self.state.rest() {
            return resting::wait(rocket, self.state, self.battlefield, rest, dt - start);
        }
        let mut found = SeekResult::default();
        let (sighting, elapsed) = (self.sighting, self.offset.seconds);
        seeker::seek(rocket, self.state, self.battlefield, sighting, elapsed, dt, &mut found)
            .map_err(|cause| explode(self.state, cause))?;
        self.search_work = found.search_work;
        if let Some(NewLock { target, is_decoy }) = found.new_lock {
            let rocket_id = RocketId::from(self.state.id);
            let kind = EventKind::Locked { rocket: rocket_id.node(), rocket_id, target, is_decoy };
            self.actions.push(Action::Event { delay: start, kind });
        }
        if self.should_split(found.goal.as_ref()) {
            return Err(explode(self.state, Cause::Split));
        }

        let Flight { position, rotation, age, .. } = self.state.flight;
        let mut settings = flight_settings(rocket, self.state, self.battlefield);
        let paced;
        let mut goal = found.goal.as_ref();
        let mut salvo_time = None;
        if self.state.abilities.is_some() {
            let mut own = found.goal;
            salvo_time = self.keep_pace(&mut settings, &mut own, dt - start);
            paced = own;
            goal = paced.as_ref();
        }
        let to_stop = resting::seconds_to_stop(rocket, self.state, self.battlefield, goal);
        let stops_at = to_stop.map(|seconds| start + seconds).filter(|time| *time <= dt);
        let mut stop = self.advance(&settings, goal, start..stops_at.unwrap_or(dt));

        let flight = &mut self.state.flight;
        if (age..flight.age).contains(&rocket.motor.ignition_delay) {
            self.actions.push(Action::Ignited(self.state.id));
        }
        if !is_finite(flight.position) || !flight.rotation.norm_squared().is_finite() {
            flight.position = position;
            flight.rotation = rotation;
            self.warn("its flight left the range of numbers. Use less extreme settings.".into());
            stop = Some((start, Stop::Expired));
        }
        if let Some((delay, stop)) = stop {
            return Err(Finish::of_stop(rocket, self.state, self.battlefield, stop, delay));
        }

        if stops_at.is_some() && self.state.rest().is_none() {
            resting::stop_in_the_air(rocket, self.state);
        }
        if let Some(rest) = self.state.rest().copied() {
            // The rest of this step counts towards its fuse.
            self.state.flight.age = (age + dt - start).max(rest.since);
            return Ok(());
        }
        predict_impact(rocket, self.state, self.battlefield, found.goal.as_ref(), dt);
        if let Some((seconds, salvo_time)) = self.state.lock.time_to_impact.as_mut().zip(salvo_time)
        {
            *seconds = seconds.max(salvo_time);
        }
        seeker::ask_for_search(rocket, self.state, self.battlefield);
        Ok(())
    }

    /// What only a first step does.
    #[cold]
    fn depart(&mut self, departure: &Departure, start: f32) -> Result<(), Finish> {
        let rocket = self.rocket;
        let law = &rocket.steering.custom_law;
        if rocket.steering.guidance == Guidance::Custom && !self.battlefield.laws.contains_key(law)
        {
            self.warn(format!(
                "Steering > Custom Law is \"{law}\", which the game has not added, so Lead is used \
                 instead. Add it with HomingPlugin::with_guidance, or choose another Guidance."
            ));
        }
        if let (Some(place), Some(_)) = (departure.salvo, &rocket.abilities.converge) {
            if place.count > 1 {
                self.state.abilities.get_or_insert_default().approach = Some(Approach::new(place));
            }
        }

        let tip = self.state.flight.position;
        if let Some(pivot) = departure.pivot.filter(|pivot| *pivot != tip) {
            let Self { battlefield, .. } = *self;
            loop {
                let mut collisions = RocketCollisions::new(rocket, self.state, battlefield);
                collisions.pierced = self.state.pierced();
                let Some(contact) = collisions.contact_in_barrel(pivot, tip) else {
                    break;
                };
                if resting::land(rocket, self.state, battlefield, &contact) {
                    break;
                }
                if !pierce(rocket, self.state, battlefield, &contact, start, self.actions) {
                    let stop = Stop::Touched(contact);
                    return Err(Finish::of_stop(rocket, self.state, battlefield, stop, start));
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn warn(&mut self, problem: String) {
        let holder = Holder::Named(self.rocket.source.name.clone());
        self.actions.push(Action::Warn { script: "Rocket", holder, problem });
    }

    #[inline]
    fn should_split(&self, goal: Option<&FlightGoal>) -> bool {
        let Some(cluster) = &self.rocket.abilities.cluster else {
            return false;
        };
        let flight = &self.state.flight;
        let distance = goal.map(|goal| (goal.motion.position - flight.position).norm());
        self.rocket.can_release
            && self.state.origin.depth < MAX_CLUSTER_DEPTH
            && cluster.opens_in_flight(flight.age, distance)
    }

    /// Swings out and slows down a rocket that converges. Returns its salvo's time to impact.
    #[cold]
    fn keep_pace(
        &mut self,
        settings: &mut FlightSettings,
        goal: &mut Option<FlightGoal>,
        dt: f32,
    ) -> Option<f32> {
        let is_steering = can_steer(self.rocket, self.state);
        let state = &mut *self.state;
        let approach = state.abilities.as_mut()?.approach.as_mut()?;
        approach.seconds_needed = None;
        if !is_steering {
            return None;
        }
        let converge = self.rocket.abilities.converge.as_ref()?;
        let needed =
            self.battlefield.pacing.seconds_needed((approach.place.id, state.lock.target.node));
        let paced = approach.pace(converge, settings, &state.flight, goal.as_ref()?, needed, dt)?;
        *goal = Some(paced.goal);
        settings.speed_limit = paced.speed_limit;
        Some(paced.time_to_impact)
    }

    /// Flies through some seconds of the step, and goes on from each contact that the rocket
    /// survives. Says when and why the flight stopped, if it did.
    #[inline]
    fn advance(
        &mut self,
        settings: &FlightSettings,
        mut goal: Option<&FlightGoal>,
        Range { mut start, end }: Range<f32>,
    ) -> Option<(f32, Stop<Contact>)> {
        let Self { rocket, battlefield, .. } = *self;
        let state = &mut *self.state;
        loop {
            let mut collisions = RocketCollisions::new(rocket, state, battlefield);
            collisions.offset = self.offset;
            if let Some(abilities) = &state.abilities {
                collisions.pierced = &abilities.pierced;
            }
            let (delay, stop) =
                state.pilot.advance(&mut state.flight, settings, goal, start..end, &collisions)?;
            let Stop::Touched(contact) = &stop else {
                return Some((delay, stop));
            };

            let target = state.lock.target.node;
            let survives = pierce(rocket, state, battlefield, contact, delay, self.actions)
                || bounce(rocket, state, battlefield, contact, delay, self.actions);
            if !survives {
                return (!resting::land(rocket, state, battlefield, contact))
                    .then_some((delay, stop));
            }
            if state.lock.target.node != target {
                goal = None;
            }
            start = delay;
        }
    }
}

#[inline(always)]
pub fn flight_settings<'a>(
    rocket: &'a RocketSpec,
    state: &RocketState,
    battlefield: &Battlefield,
) -> FlightSettings<'a> {
    let mut custom_law = None;
    if rocket.steering.guidance == Guidance::Custom {
        custom_law = battlefield.laws.get(&rocket.steering.custom_law).copied();
    }
    // Only a lock of the seeker's own can be lost by looking away.
    let is_own_lock = state.lock.was_in_view && !state.lock.is_ordered;
    FlightSettings {
        motor: &rocket.motor,
        steering: &rocket.steering,
        deviation: &rocket.deviation,
        avoidance: rocket.abilities.avoidance.as_ref(),
        custom_law,
        forward: rocket.forward(state.flight.space),
        radius: rocket.radius,
        cone: if is_own_lock { rocket.seeker.cone } else { 180.0 },
        speed_limit: f32::INFINITY,
    }
}
