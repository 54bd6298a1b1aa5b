//! One rocket's movement through a tick: thrust, turning and falling.

use super::{
    autopilot::{Autopilot, FlightNow, DRIFT_SECONDS},
    flight_inputs::{FlightSettings, Goal, PathSegment, Surroundings},
    motor::Phase,
};
use crate::{
    settings::{
        seeker::Arrival,
        steering::{Overshoot, TurnMode},
    },
    sim::geometry::{about, shortest_turn, turn_between, unit, Rotation, Space, Vec3},
};
use fyrox::core::{algebra::Quaternion, visitor::prelude::*};
use std::ops::Range;

/// Longer ticks are split, so that a slow frame flies the same curve.
const MAX_STEP_SECONDS: f32 = 1.0 / 60.0;
const MAX_STEPS: f32 = 600.0;
/// Radians of error that are not worth a turn.
const LINED_UP: f32 = 5e-5;
/// A turn of fewer radians than this is made with no trigonometry.
const SMALL_TURN: f32 = 0.09;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FlightEnd<C> {
    Touched(C),
    Overshot,
    Arrived,
    Expired,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Flight {
    pub space: Space,
    /// The tip. Z is 0 in the plane.
    pub position: Vec3,
    /// The model's rotation. A body's own cannot be read back: see `workarounds::half_turn`.
    pub rotation: Rotation,
    pub speed: f32,
    /// Velocity that is not along the nose: inherited, or from falling.
    pub drift: Vec3,
    pub age: f32,
    pub seed: u64,
    /// Passed its target with `Overshoot::FlyOn`.
    pub gave_up: bool,
    /// Has stopped on its goal.
    #[visit(skip)]
    pub is_parked: bool,
    was_closing: bool,
    autopilot: Autopilot,
}

impl Flight {
    pub fn new(space: Space, position: Vec3, rotation: Rotation, speed: f32, seed: u64) -> Self {
        let position = space.flatten(position);
        Self { space, position, rotation, speed, seed, ..Self::default() }
    }

    #[inline]
    pub fn heading(&self, forward: Vec3) -> Vec3 {
        self.space.flatten(self.rotation * forward)
    }

    #[inline]
    pub fn velocity(&self, forward: Vec3) -> Vec3 {
        self.heading(forward) * self.speed + self.drift
    }

    /// Forgets how the approach to the previous goal was going.
    pub fn new_approach(&mut self) {
        (self.was_closing, self.gave_up) = (false, false);
        self.autopilot.new_approach();
    }

    /// Rebounds from a surface, keeping a share of the speed. `forward` is the model's nose.
    pub fn rebound(&mut self, forward: Vec3, normal: Vec3, share: f32) {
        let velocity = self.velocity(forward);
        let rebound = (velocity - normal * (2.0 * velocity.dot(&normal))) * share;
        let heading = unit(rebound).unwrap_or(normal);
        self.turn_by(shortest_turn(self.heading(forward), heading, self.space));
        (self.speed, self.drift) = (rebound.norm(), Vec3::zeros());
        self.new_approach();
    }

    /// Flies from `start` to `end` seconds into a tick, at whose beginning `goal` was seen. Says
    /// when and why the flight ended, if it did.
    pub fn advance<S: Surroundings>(
        &mut self,
        rocket: &FlightSettings,
        goal: Option<&Goal>,
        Range { start, end }: Range<f32>,
        surroundings: &S,
    ) -> Option<(f32, FlightEnd<S::Contact>)> {
        let steps = ((end - start) / MAX_STEP_SECONDS - 0.01).ceil().clamp(1.0, MAX_STEPS);
        let step = (end - start) / steps;
        for index in 0..steps as u32 {
            let start = start + step * index as f32;
            let life_left = (*rocket.motor.lifetime - self.age).max(0.0);
            let duration = step.min(life_left);
            let later;
            let mut goal = goal;
            if let Some(seen) = goal.filter(|_| start > 0.0) {
                later = Goal { motion: seen.motion.after(start), ..*seen };
                goal = Some(&later);
            }
            if let Some((share, stop)) = self.step(rocket, goal, start, duration, surroundings) {
                return Some((start + share * duration, stop));
            }
            if life_left <= step {
                return Some((start + duration, FlightEnd::Expired));
            }
        }
        None
    }

    #[inline]
    fn step<S: Surroundings>(
        &mut self,
        rocket: &FlightSettings,
        goal: Option<&Goal>,
        start: f32,
        dt: f32,
        surroundings: &S,
    ) -> Option<(f32, FlightEnd<S::Contact>)> {
        let (from, age) = (self.position, self.age);
        self.age += dt;
        self.is_parked = goal.is_some_and(|goal| {
            goal.arrival == Arrival::Stop
                && (goal.motion.position - from).norm() <= goal.radius + rocket.radius
        });
        let mut to = from;
        if !self.is_parked {
            to += match rocket.motor.phase(age + 0.5 * dt) {
                Phase::Burning => self.burn(rocket, goal, dt, surroundings),
                phase => self.coast(rocket, phase, dt),
            };
        }

        let mut end = goal.and_then(|goal| self.pass_goal(rocket, goal, &mut to, dt));

        let segment = PathSegment { from, to, start, duration: dt, age };
        if let Some((share, contact)) = surroundings.first_contact(&segment) {
            if end.as_ref().is_none_or(|(other, _)| share <= *other) {
                end = Some((share, FlightEnd::Touched(contact)));
            }
        }
        self.position = to;
        if let Some((share, _)) = end {
            (self.position, self.age) = (from.lerp(&to, share), age + share * dt);
        }
        end
    }

    /// Deals with reaching or overshooting the goal on the way to `to`, which this may shorten.
    /// Returns the share of that way at which the flight ends, if it does.
    #[inline]
    fn pass_goal<C>(
        &mut self,
        rocket: &FlightSettings,
        goal: &Goal,
        to: &mut Vec3,
        dt: f32,
    ) -> Option<(f32, FlightEnd<C>)> {
        let offset = goal.motion.position - self.position;
        let closing = *to - self.position - goal.motion.velocity * dt;
        let closest = offset.dot(&closing) / closing.norm_squared().max(1e-12);
        let was_closing = std::mem::replace(&mut self.was_closing, closest >= 1.0);
        if closest >= 1.0 {
            return None;
        }

        let closest = closest.max(0.0);
        let miss = (offset - closing * closest).norm();
        let reach = goal.radius + rocket.radius;
        if miss <= reach {
            match goal.arrival {
                Arrival::Detonate => return Some((closest, FlightEnd::Arrived)),
                Arrival::Stop => *to = self.position.lerp(to, closest),
                Arrival::FlyThrough => {}
            }
        }

        let near_enough = 2.0 * rocket.steering.turn_radius(self.speed) + closing.norm() + reach;
        if was_closing && miss < near_enough {
            match *rocket.steering.overshoot {
                Overshoot::Detonate => return Some((closest, FlightEnd::Overshot)),
                Overshoot::FlyOn => self.gave_up = true,
                Overshoot::GoAround if miss < 4.0 * reach => self.autopilot.note_pass(),
                Overshoot::GoAround | Overshoot::Brake => {}
            }
        }
        None
    }

    /// Steers and thrusts. Returns the distance moved.
    #[inline]
    fn burn(
        &mut self,
        rocket: &FlightSettings,
        goal: Option<&Goal>,
        dt: f32,
        surroundings: &impl Surroundings,
    ) -> Vec3 {
        let steering = rocket.steering;
        let heading = self.heading(rocket.forward);
        let old_speed = self.speed;
        self.speed = rocket.motor.thrust(old_speed, dt).min(rocket.speed_limit);
        let mut along = heading;
        if steering.can_turn() && self.age > *steering.delay {
            if let Some(goal) = goal.filter(|_| !self.gave_up) {
                let &mut Self { space, position, speed, drift, age, seed, .. } = self;
                let mut now = FlightNow { space, position, heading, speed, drift, age, seed, dt };
                let wanted = self.autopilot.direction(rocket, &mut now, goal, surroundings);
                self.speed = now.speed;
                along = self.steer(rocket, heading, wanted, dt);
            }
            self.drift /= 1.0 + dt / DRIFT_SECONDS;
            if self.drift.norm_squared() < 1e-8 {
                self.drift = Vec3::zeros();
            }
        }
        let speed = match *rocket.motor.launch_speed {
            Some(_) => 0.5 * (old_speed + self.speed),
            None => self.speed,
        };
        (along * speed + self.drift) * dt
    }

    /// Turns towards `wanted`. Returns the move that this gives, for each unit of path.
    #[inline]
    fn steer(&mut self, rocket: &FlightSettings, heading: Vec3, wanted: Vec3, dt: f32) -> Vec3 {
        let error_squared = (wanted - heading).norm_squared();
        if error_squared < LINED_UP.powi(2) {
            return heading;
        }
        let small = (0.999 * rocket.steering.turn_rate.to_radians() * dt).min(SMALL_TURN);
        if *rocket.steering.turn_mode == TurnMode::RotateTowards && error_squared < small * small {
            let turn = Quaternion::from_parts(
                1.0 - 0.125 * error_squared,
                heading.cross(&wanted) * (0.5 + error_squared / 16.0),
            );
            self.turn_by(Rotation::new_unchecked(turn));
            return chord(heading, wanted, error_squared);
        }
        let (axis, angle) = rocket.steering.turn(heading, wanted, self.space, dt);
        self.turn_by(about(axis, angle));
        let turned = self.heading(rocket.forward);
        match *rocket.steering.turn_mode {
            TurnMode::Instant => turned,
            _ => chord(heading, turned, angle * angle),
        }
    }

    /// Falls with the motor off. Returns the distance moved.
    fn coast(&mut self, rocket: &FlightSettings, phase: Phase, dt: f32) -> Vec3 {
        let before = self.velocity(rocket.forward);
        let velocity = before - Vec3::y() * (*rocket.motor.gravity * dt);
        if let Some(path) = unit(velocity).filter(|_| phase == Phase::BurntOut) {
            let (axis, angle) = turn_between(self.heading(rocket.forward), path, self.space);
            let limit = match rocket.steering.turn_rate.to_radians() {
                // A shell has no turn rate, yet still noses over.
                0.0 => angle,
                rate => rate * dt,
            };
            self.turn_by(about(axis, angle.min(limit)));
        }
        self.drift = velocity - self.heading(rocket.forward) * self.speed;
        (before + velocity) * (0.5 * dt)
    }

    #[inline]
    fn turn_by(&mut self, turn: Rotation) {
        self.rotation = turn * self.rotation;
        self.rotation.renormalize_fast();
    }
}

/// The chord of an arc of length 1 that turns from one heading to another.
#[inline]
fn chord(from: Vec3, to: Vec3, angle_squared: f32) -> Vec3 {
    (from + to) * (0.5 + angle_squared / 24.0)
}
