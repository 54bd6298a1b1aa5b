//! Deciding: gives a flight its plan for each step, and says where the flight stops.

use super::{
    autopilot::{Autopilot, FlightSample},
    flight::{Flight, Plan},
    flight_inputs::{FlightGoal, FlightSettings, PathSegment, Surroundings},
    motor::MotorPhase,
};
use crate::{
    settings::{seeker::Arrival, steering::Overshoot},
    sim::geometry::Vec3,
};
use fyrox::core::visitor::prelude::*;
use std::ops::Range;

/// Longer steps are split, so that a slow frame flies the same curve.
const MAX_STEP_SECONDS: f32 = 1.0 / 60.0;
const MAX_STEPS: f32 = 600.0;

#[inline]
pub fn is_one_step(seconds: f32) -> bool {
    seconds <= 1.01 * MAX_STEP_SECONDS
}

/// Why a flight stops.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stop<C> {
    Touched(C),
    Overshot,
    Arrived,
    Expired,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Pilot {
    pub seed: u64,

    pub(crate) autopilot: Autopilot,
}

impl Pilot {
    /// Forgets how the approach to the previous goal was going.
    pub fn new_approach(&mut self) {
        self.autopilot.was_closing = false;
        self.autopilot.gave_up = false;
        self.autopilot.new_approach();
    }

    /// Whether the rocket has passed its target with `Overshoot::FlyOn`.
    #[inline]
    pub fn has_given_up(&self) -> bool {
        self.autopilot.gave_up
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        self.autopilot.shift(offset);
    }

    /// Flies from `start` to `end` seconds into a step, at whose beginning `goal` was seen. Says
    /// when and why the flight ended, if it did.
    pub fn advance<S: Surroundings>(
        &mut self,
        flight: &mut Flight,
        rocket: &FlightSettings,
        goal: Option<&FlightGoal>,
        Range { start, end }: Range<f32>,
        surroundings: &S,
    ) -> Option<(f32, Stop<S::Contact>)> {
        let mut steps = 1.0;
        // Rounding up is a call, and nearly every step is short.
        if !is_one_step(end - start) {
            steps = ((end - start) / MAX_STEP_SECONDS - 0.01).ceil().clamp(1.0, MAX_STEPS);
        }
        let step = (end - start) / steps;
        for index in 0..steps as u32 {
            let start = start + step * index as f32;
            let life_left = (rocket.motor.lifetime - flight.age).max(0.0);
            let duration = step.min(life_left);
            let later;
            let mut goal = goal;
            if let (Some(seen), true) = (goal, start > 0.0) {
                later = FlightGoal { motion: seen.motion.after(start), ..*seen };
                goal = Some(&later);
            }
            if let Some((share, stop)) =
                self.step(flight, rocket, goal, start, duration, surroundings)
            {
                return Some((start + share * duration, stop));
            }
            if life_left <= step {
                return Some((start + duration, Stop::Expired));
            }
        }
        None
    }

    #[inline]
    fn step<S: Surroundings>(
        &mut self,
        flight: &mut Flight,
        rocket: &FlightSettings,
        goal: Option<&FlightGoal>,
        start: f32,
        dt: f32,
        surroundings: &S,
    ) -> Option<(f32, Stop<S::Contact>)> {
        let from = flight.position;
        let age = flight.age;
        flight.age += dt;
        flight.is_parked = goal.is_some_and(|goal| {
            goal.arrival == Arrival::Stop
                && (goal.motion.position - from).norm() <= goal.radius + rocket.radius
        });
        let mut to = from;
        if !flight.is_parked {
            to += match rocket.motor.phase(age + 0.5 * dt) {
                MotorPhase::Burning => {
                    let heading = flight.heading(rocket.forward);
                    let plan = self.plan(flight, heading, rocket, goal, dt, surroundings);
                    flight.burn(rocket, heading, plan, dt)
                }
                phase => flight.coast(rocket, phase, dt),
            };
        }

        let mut end = goal.and_then(|goal| self.pass_goal(flight, rocket, goal, &mut to, dt));

        let segment = PathSegment { from, to, start, duration: dt, age };
        if let Some((share, contact)) = surroundings.first_contact(&segment) {
            if end.as_ref().is_none_or(|(other, _)| share <= *other) {
                end = Some((share, Stop::Touched(contact)));
            }
        }
        flight.position = to;
        if let Some((share, _)) = end {
            flight.position = from.lerp(&to, share);
            flight.age = age + share * dt;
        }
        end
    }

    /// Deals with reaching or overshooting the goal on the way to `to`, which this may shorten.
    /// Returns the share of that way at which the flight ends, if it does.
    #[inline]
    fn pass_goal<C>(
        &mut self,
        flight: &Flight,
        rocket: &FlightSettings,
        goal: &FlightGoal,
        to: &mut Vec3,
        dt: f32,
    ) -> Option<(f32, Stop<C>)> {
        let offset = goal.motion.position - flight.position;
        let closing = *to - flight.position - goal.motion.velocity * dt;
        let closest = offset.dot(&closing) / closing.norm_squared().max(1e-20);
        let was_closing = std::mem::replace(&mut self.autopilot.was_closing, closest >= 1.0);
        if closest >= 1.0 {
            return None;
        }

        let closest = closest.max(0.0);
        let miss = (offset - closing * closest).norm();
        let reach = goal.radius + rocket.radius;
        if miss <= reach {
            match goal.arrival {
                Arrival::Detonate => return Some((closest, Stop::Arrived)),
                Arrival::Stop => *to = flight.position.lerp(to, closest),
                Arrival::FlyThrough => {}
            }
        }

        let near_enough = 2.0 * rocket.steering.turn_radius(flight.speed) + closing.norm() + reach;
        if was_closing && miss < near_enough {
            match rocket.steering.overshoot {
                Overshoot::Detonate => return Some((closest, Stop::Overshot)),
                Overshoot::FlyOn => self.autopilot.gave_up = true,
                Overshoot::GoAround if miss < 4.0 * reach => self.autopilot.note_pass(),
                Overshoot::GoAround | Overshoot::Brake => {}
            }
        }
        None
    }

    /// The plan for a burning rocket, whose age is already that at the end of the step.
    #[inline]
    fn plan(
        &mut self,
        flight: &Flight,
        heading: Vec3,
        rocket: &FlightSettings,
        goal: Option<&FlightGoal>,
        dt: f32,
        surroundings: &impl Surroundings,
    ) -> Plan {
        let (mut plan, mut now) = self.straight_plan(flight, heading, rocket, dt);
        if let Some(goal) = self.steered_goal(&plan, goal) {
            plan.direction = Some(self.autopilot.direction(rocket, &mut now, goal, surroundings));
            plan.speed = now.speed;
        }
        plan
    }

    /// The same plan, if it takes no deciding.
    #[inline(always)]
    pub fn kept_plan(
        &self,
        flight: &Flight,
        heading: Vec3,
        rocket: &FlightSettings,
        goal: Option<&FlightGoal>,
        dt: f32,
    ) -> Option<Plan> {
        let (mut plan, now) = self.straight_plan(flight, heading, rocket, dt);
        if let Some(goal) = self.steered_goal(&plan, goal) {
            plan.direction = Some(self.autopilot.kept_direction(rocket, &now, goal)?);
        }
        Some(plan)
    }

    #[inline(always)]
    fn straight_plan(
        &self,
        flight: &Flight,
        heading: Vec3,
        rocket: &FlightSettings,
        dt: f32,
    ) -> (Plan, FlightSample) {
        let &Flight { space, position, drift, age, .. } = flight;
        let speed = rocket.motor.thrust(flight.speed, dt).min(rocket.speed_limit);
        let is_steering = rocket.steering.can_turn() && age > rocket.steering.delay;
        let now = FlightSample { space, position, heading, speed, drift, age, seed: self.seed, dt };
        (Plan { direction: None, speed, is_steering }, now)
    }

    #[inline(always)]
    fn steered_goal<'a>(
        &self,
        plan: &Plan,
        goal: Option<&'a FlightGoal>,
    ) -> Option<&'a FlightGoal> {
        if plan.is_steering && !self.has_given_up() {
            goal
        } else {
            None
        }
    }
}
