//! One rocket's movement through a tick: thrust, steering and falling.

use super::{
    avoidance::{AvoidanceQuery, AvoidanceSettings, PLAN_INTERVAL},
    guidance::{self, Engagement, GuidanceLaw},
    intercept::{self, Plan},
    motor::Phase,
};
use crate::{
    settings::{
        motor::Motor,
        seeker::Arrival,
        steering::{Deviation, Guidance, Overshoot, Steering, TurnMode},
    },
    sim::{
        geometry::{about, turn_between, unit, Rotation, Space, Vec3},
        motion::Motion,
    },
};
use fyrox::core::visitor::prelude::*;
use std::ops::Range;

/// Longer ticks are split, so that a slow frame flies the same curve.
const MAX_STEP_SECONDS: f32 = 1.0 / 60.0;
const MAX_STEPS: f32 = 600.0;
/// Seconds for which a course is trusted, at most.
const COURSE_SECONDS: f32 = 0.2;
/// Radians of error that are not worth a turn.
const LINED_UP: f32 = 5e-5;
/// Seconds in which a steering rocket sheds most of its sideways drift.
const DRIFT_SECONDS: f32 = 1.0;

/// Everything about a rocket that shapes its flight.
pub struct FlightSettings<'a> {
    pub motor: &'a Motor,
    pub steering: &'a Steering,
    pub deviation: &'a Deviation,
    pub avoidance: Option<AvoidanceSettings>,
    pub custom_law: Option<GuidanceLaw>,
    /// The model's nose, in its own frame.
    pub forward: Vec3,
    pub radius: f32,
}

/// What a rocket is flying at.
#[derive(Debug, Clone, Copy)]
pub struct Goal {
    pub motion: Motion,
    /// How far the goal's surface is from the aim point, at least.
    pub radius: f32,
    pub arrival: Arrival,
}

/// A straight piece of the path.
pub struct PathSegment {
    pub from: Vec3,
    pub to: Vec3,
    /// Seconds into the tick at which the segment starts.
    pub start: f32,
    pub duration: f32,
    /// The rocket's age at the segment's start.
    pub age: f32,
}

/// What a rocket can run into.
pub trait Surroundings {
    type Contact;
    /// The first contact along a segment, and the share of the segment flown before it.
    fn first_contact(&self, segment: &PathSegment) -> Option<(f32, Self::Contact)>;
    /// Whether the rocket could fly a straight line with `margin` to spare from all scenery.
    fn is_clear(&self, from: Vec3, to: Vec3, margin: f32) -> bool;
}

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
    swinging_wide: bool,
    was_closing: bool,
    detour: Option<Vec3>,
    next_plan: f32,
    course: Course,
}

/// A meeting point, which holds for as long as the target keeps its velocity.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
struct Course {
    meeting: Vec3,
    target_velocity: Vec3,
    /// Where that velocity would have put the target at age 0.
    target_origin: Vec3,
    /// The age at which the course is worked out again anyway.
    until: f32,
}

impl Course {
    #[inline]
    fn holds(&self, target: &Motion, age: f32) -> bool {
        let expected = self.target_origin + self.target_velocity * age;
        age < self.until
            && (target.velocity - self.target_velocity).norm_squared() < 1e-3
            && (target.position - expected).norm_squared() < 1e-4
    }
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
        (self.swinging_wide, self.was_closing, self.gave_up) = (false, false, false);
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
            let goal = goal.map(|goal| Goal { motion: goal.motion.after(start), ..*goal });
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
        goal: Option<Goal>,
        start: f32,
        dt: f32,
        surroundings: &S,
    ) -> Option<(f32, FlightEnd<S::Contact>)> {
        let (from, age) = (self.position, self.age);
        self.age += dt;
        let is_parked = goal.is_some_and(|goal| {
            goal.arrival == Arrival::Stop
                && (goal.motion.position - from).norm() <= goal.radius + rocket.radius
        });
        let mut to = from;
        if !is_parked {
            to += match rocket.motor.phase(age + 0.5 * dt) {
                Phase::Burning => self.burn(rocket, goal.as_ref(), dt, surroundings),
                phase => self.coast(rocket, phase, dt),
            };
        }

        let mut end = goal.and_then(|goal| self.pass_goal(rocket, &goal, &mut to, dt));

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
        self.speed = rocket.motor.thrust(old_speed, dt);
        let mut along = heading;
        if steering.can_turn() && self.age > *steering.delay {
            if let Some(goal) = goal.filter(|_| !self.gave_up) {
                let mut kept = None;
                if self.course.holds(&goal.motion, self.age - dt) {
                    kept = unit(self.course.meeting - self.position);
                }
                let wanted =
                    kept.unwrap_or_else(|| self.guide(rocket, goal, heading, dt, surroundings));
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
        if (wanted - heading).norm_squared() < LINED_UP.powi(2) {
            return heading;
        }
        let (axis, angle) = rocket.steering.turn(heading, wanted, self.space, dt);
        self.turn(axis, angle);
        let turned = self.heading(rocket.forward);
        match *rocket.steering.turn_mode {
            TurnMode::Instant => turned,
            // The chord of the arc.
            _ => (heading + turned) * (0.5 + angle * angle / 24.0),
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
            self.turn(axis, angle.min(limit));
        }
        self.drift = velocity - self.heading(rocket.forward) * self.speed;
        (before + velocity) * (0.5 * dt)
    }

    #[inline]
    fn turn(&mut self, axis: Vec3, angle: f32) {
        self.rotation = about(axis, angle) * self.rotation;
        self.rotation.renormalize_fast();
    }

    /// The direction to turn towards.
    #[inline]
    fn guide(
        &mut self,
        rocket: &FlightSettings,
        goal: &Goal,
        heading: Vec3,
        dt: f32,
        surroundings: &impl Surroundings,
    ) -> Vec3 {
        let steering = rocket.steering;
        let offset = goal.motion.position - self.position;
        let drift_share = 1.0 / (1.0 + offset.norm() / (self.speed.max(1e-3) * DRIFT_SECONDS));
        let engagement = Engagement {
            offset,
            heading,
            speed: self.speed,
            turn_radius: steering.turn_radius(self.speed),
            target_velocity: goal.motion.velocity - self.drift * drift_share,
            target_acceleration: goal.motion.acceleration,
            dt,
            oscillation: goal.motion.oscillation,
        };
        // For laws that expect to hit at a point: how much they lead by, and that point.
        let (wanted, aim) = match (*steering.guidance, rocket.custom_law) {
            (Guidance::Pursuit, _) => (guidance::pursuit(&engagement), Some((0.0, offset))),
            (Guidance::Proportional, _) => (
                guidance::proportional(&engagement, *steering.gain),
                Some((1.0, guidance::lead(&engagement, 1.0))),
            ),
            (Guidance::Custom, Some(law)) => (self.space.flatten(law(&engagement)), None),
            (Guidance::Lead | Guidance::Custom, _) => {
                let point = guidance::lead(&engagement, *steering.lead);
                (point, Some((*steering.lead, point)))
            }
        };
        let mut reach = wanted.norm();
        let mut wanted = unit(wanted).unwrap_or(heading);
        if rocket.deviation.is_on() {
            wanted = rocket.deviation.bend(wanted, &engagement, self.age, self.seed, self.space);
        }
        let closer = aim
            .and_then(|aim| self.close_in(rocket, &engagement, aim, goal.radius + rocket.radius));
        if let Some((point, direction)) = closer.and_then(|point| Some((point, unit(point)?))) {
            (wanted, reach) = (direction, point.norm());
        }
        if self.is_on_steady_course(rocket) {
            let (age, Motion { position, velocity, .. }) = (self.age - dt, goal.motion);
            self.course = Course {
                meeting: self.position + wanted * reach,
                target_velocity: velocity,
                target_origin: position - velocity * age,
                until: age + COURSE_SECONDS.min(0.25 * reach / self.speed.max(1e-3)),
            };
        }
        if let Some(avoidance) = rocket.avoidance {
            if self.age >= self.next_plan {
                self.next_plan = self.age + PLAN_INTERVAL - 0.5 * dt;
                let query = AvoidanceQuery {
                    engagement: &engagement,
                    position: self.position,
                    wanted,
                    target_radius: goal.radius,
                    previous_detour: self.detour,
                    space: self.space,
                };
                self.detour =
                    avoidance.detour(&query, |a, b, gap| surroundings.is_clear(a, b, gap));
            }
            return self.detour.unwrap_or(wanted);
        }
        wanted
    }

    /// Whether the rocket is simply making for the meeting point, at a steady speed.
    #[inline]
    fn is_on_steady_course(&self, rocket: &FlightSettings) -> bool {
        let FlightSettings { steering, motor, deviation, avoidance, .. } = rocket;
        (*steering.guidance, *steering.lead, *steering.turn_mode)
            == (Guidance::Lead, 1.0, TurnMode::RotateTowards)
            && *steering.overshoot != Overshoot::Brake
            && (self.speed, self.drift) == (*motor.speed, Vec3::zeros())
            && !(self.swinging_wide || deviation.is_on() || avoidance.is_some())
    }

    /// Deals with a target so near that the turn circle matters. Turning alone can orbit the
    /// target for ever.
    #[inline]
    fn close_in(
        &mut self,
        rocket: &FlightSettings,
        engagement: &Engagement,
        (share, point): (f32, Vec3),
        reach: f32,
    ) -> Option<Vec3> {
        let &Engagement { offset, heading, turn_radius, .. } = engagement;
        let was_swinging = std::mem::take(&mut self.swinging_wide);
        let (ahead, aside) = guidance::ahead_and_aside(point, heading);
        let depth = guidance::depth_in_turn_circle(point, heading, turn_radius);
        let is_lined_up = depth <= 0.0 && aside < 0.05 * ahead;
        // Planning is expensive, and changes nothing for a point that an easy turn reaches.
        let is_easy = || {
            [point, offset]
                .iter()
                .all(|it| guidance::depth_in_turn_circle(*it, heading, 1.5 * turn_radius) < 0.0)
        };
        if offset.norm() >= 5.0 * turn_radius || !was_swinging && (is_lined_up || is_easy()) {
            return None;
        }
        match *rocket.steering.overshoot {
            Overshoot::GoAround => {}
            Overshoot::Brake if depth > 0.0 => {
                let fitting_radius = point.norm_squared() / (2.0 * aside).max(1e-6);
                self.speed *= (0.9 * fitting_radius / turn_radius).clamp(0.02, 1.0);
                return None;
            }
            _ => return None,
        }
        // A shallow point is still grazed by the turn. Once swinging, leave more in hand.
        let graze = reach * if was_swinging { 0.6 } else { 0.95 };
        let fallback = Plan { point, swing: if depth > graze { 1.0 } else { 0.0 } };
        let plan = intercept::plan(engagement, graze, share).unwrap_or(fallback);
        self.swinging_wide = plan.swing > 0.0;
        if self.swinging_wide {
            let (axis, _) = turn_between(heading, unit(plan.point)?, self.space);
            return Some(about(axis, -plan.swing.min(1.0)) * heading);
        }
        // A gentle law or a deviation gives way when the turn only just fits.
        let is_plain_lead =
            *rocket.steering.guidance != Guidance::Proportional && !rocket.deviation.is_on();
        let is_tight = guidance::depth_in_turn_circle(plan.point, heading, 1.5 * turn_radius) > 0.0;
        Some(plan.point).filter(|_| is_plain_lead || is_tight)
    }
}
