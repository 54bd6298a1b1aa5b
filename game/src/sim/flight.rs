//! One rocket's flight, a tick at a time.

use super::{
    avoidance::{Caution, Route, PLAN_INTERVAL},
    deviation::Deviation,
    geometry::{about, turn_between, unit, Space},
    guidance::{self, Engagement, GuidanceLaw},
    intercept::{self, Plan},
    motor::{Motor, Phase},
    steering::{Guidance, Overshoot, Steering, TurnMode},
    Motion, Rotation, Vec3,
};
use crate::settings::prelude::*;

/// Longer ticks are split, so that a slow frame flies the same curve.
const LONGEST_STEP: f32 = 1.0 / 60.0;
const MOST_STEPS: f32 = 600.0;
/// Seconds for which a course is trusted, at most.
const COURSE_SECONDS: f32 = 0.2;
/// Radians of error that are not worth a turn.
const LINED_UP: f32 = 5e-5;
/// Seconds in which a steering rocket sheds most of its sideways drift.
const DRIFT_SECONDS: f32 = 1.0;

choice! {
    /// What a rocket does on reaching a point that it was told to chase.
    pub enum Arrival = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b06" {
        /// Bursts there.
        Detonate,
        /// Waits there until the point moves.
        Stop,
        /// Flies through and comes round again.
        FlyThrough,
    }
}

/// Everything about a rocket that shapes its flight.
pub struct Airframe<'a> {
    pub motor: &'a Motor,
    pub steering: &'a Steering,
    pub deviation: &'a Deviation,
    pub caution: Option<Caution>,
    pub custom_law: Option<GuidanceLaw>,
    /// The model's nose, in its own frame.
    pub forward: Vec3,
    pub radius: f32,
}

/// What a rocket is flying at.
#[derive(Debug, Clone, Copy)]
pub struct Goal {
    pub motion: Motion,
    /// How far its surface is from the aim point, at least.
    pub girth: f32,
    pub arrival: Arrival,
}

/// A straight piece of the path.
pub struct Leg {
    pub from: Vec3,
    pub to: Vec3,
    /// Seconds into the tick at which it starts.
    pub start: f32,
    pub duration: f32,
    /// The rocket's age at its start.
    pub age: f32,
}

/// What a rocket can run into.
pub trait Surroundings {
    type Contact;
    /// The first contact along a leg, and the share of the leg flown before it.
    fn first_contact(&self, leg: &Leg) -> Option<(f32, Self::Contact)>;
    /// Whether the rocket could fly a straight line with `margin` to spare from all scenery.
    fn is_clear(&self, from: Vec3, to: Vec3, margin: f32) -> bool;
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stop<C> {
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
    /// The model's rotation. It is kept here because the engine corrupts a body's at some headings.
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
    /// The age at which it is worked out again anyway.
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
    /// when and why it stopped, if it did.
    pub fn advance<S: Surroundings>(
        &mut self,
        frame: &Airframe,
        goal: Option<&Goal>,
        [start, end]: [f32; 2],
        surroundings: &S,
    ) -> Option<(f32, Stop<S::Contact>)> {
        let steps = ((end - start) / LONGEST_STEP - 0.01).ceil().clamp(1.0, MOST_STEPS);
        let step = (end - start) / steps;
        for index in 0..steps as u32 {
            let start = start + step * index as f32;
            let life_left = (*frame.motor.lifetime - self.age).max(0.0);
            let duration = step.min(life_left);
            let goal = goal.map(|goal| Goal { motion: goal.motion.after(start), ..*goal });
            if let Some((share, stop)) = self.step(frame, goal, start, duration, surroundings) {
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
        frame: &Airframe,
        goal: Option<Goal>,
        start: f32,
        dt: f32,
        surroundings: &S,
    ) -> Option<(f32, Stop<S::Contact>)> {
        let (from, age) = (self.position, self.age);
        self.age += dt;
        let reach = |goal: &Goal| goal.girth + frame.radius;
        let is_parked = goal.is_some_and(|goal| {
            goal.arrival == Arrival::Stop && (goal.motion.position - from).norm() <= reach(&goal)
        });
        let mut to = from;
        if !is_parked {
            to += match frame.motor.phase(age + 0.5 * dt) {
                Phase::Burning => self.burn(frame, goal.as_ref(), dt, surroundings),
                phase => self.coast(frame, phase, dt),
            };
        }

        let mut end = None;
        if let Some(goal) = &goal {
            let offset = goal.motion.position - from;
            let closing = to - from - goal.motion.velocity * dt;
            let nearest = offset.dot(&closing) / closing.norm_squared().max(1e-12);
            let miss = (offset - closing * nearest.clamp(0.0, 1.0)).norm();
            if nearest < 1.0 && miss <= reach(goal) {
                match goal.arrival {
                    Arrival::Detonate => end = Some((nearest.max(0.0), Stop::Arrived)),
                    Arrival::Stop => to = from.lerp(&to, nearest.max(0.0)),
                    Arrival::FlyThrough => {}
                }
            }
            let room = 2.0 * frame.steering.turn_radius(self.speed) + closing.norm() + reach(goal);
            if self.was_closing && nearest < 1.0 && miss < room && end.is_none() {
                match *frame.steering.overshoot {
                    Overshoot::Detonate => end = Some((nearest.max(0.0), Stop::Overshot)),
                    Overshoot::FlyOn => self.gave_up = true,
                    Overshoot::GoAround | Overshoot::Brake => {}
                }
            }
            self.was_closing = nearest >= 1.0;
        }

        let leg = Leg { from, to, start, duration: dt, age };
        if let Some((share, contact)) = surroundings.first_contact(&leg) {
            if end.as_ref().is_none_or(|(other, _)| share <= *other) {
                end = Some((share, Stop::Touched(contact)));
            }
        }
        self.position = to;
        if let Some((share, _)) = end {
            (self.position, self.age) = (from.lerp(&to, share), age + share * dt);
        }
        end
    }

    /// Steers and thrusts. Returns the distance moved.
    #[inline]
    fn burn(
        &mut self,
        frame: &Airframe,
        goal: Option<&Goal>,
        dt: f32,
        surroundings: &impl Surroundings,
    ) -> Vec3 {
        let steering = frame.steering;
        let heading = self.heading(frame.forward);
        let old_speed = self.speed;
        self.speed = frame.motor.thrust(old_speed, dt);
        let mut along = heading;
        if steering.can_turn() && self.age > *steering.delay {
            if let Some(goal) = goal.filter(|_| !self.gave_up) {
                let held = self
                    .course
                    .holds(&goal.motion, self.age - dt)
                    .then(|| unit(self.course.meeting - self.position));
                let wanted = held
                    .flatten()
                    .unwrap_or_else(|| self.guide(frame, goal, heading, dt, surroundings));
                along = self.steer(frame, heading, wanted, dt);
            }
            self.drift /= 1.0 + dt / DRIFT_SECONDS;
            if self.drift.norm_squared() < 1e-8 {
                self.drift = Vec3::zeros();
            }
        }
        let speed = match *frame.motor.launch_speed {
            Some(_) => 0.5 * (old_speed + self.speed),
            None => self.speed,
        };
        (along * speed + self.drift) * dt
    }

    /// Turns towards `wanted`. Returns the move that this gives, for each unit of path.
    #[inline]
    fn steer(&mut self, frame: &Airframe, heading: Vec3, wanted: Vec3, dt: f32) -> Vec3 {
        if (wanted - heading).norm_squared() < LINED_UP.powi(2) {
            return heading;
        }
        let (axis, angle) = frame.steering.turn(heading, wanted, self.space, dt);
        self.turn(axis, angle);
        let turned = self.heading(frame.forward);
        match *frame.steering.turn_mode {
            TurnMode::Instant => turned,
            // The chord of the arc.
            _ => (heading + turned) * (0.5 + angle * angle / 24.0),
        }
    }

    /// Falls with the motor off. Returns the distance moved.
    fn coast(&mut self, frame: &Airframe, phase: Phase, dt: f32) -> Vec3 {
        let before = self.velocity(frame.forward);
        let velocity = before - Vec3::y() * (*frame.motor.gravity * dt);
        if let Some(path) = unit(velocity).filter(|_| phase == Phase::BurntOut) {
            let (axis, angle) = turn_between(self.heading(frame.forward), path, self.space);
            let limit = match frame.steering.turn_rate.to_radians() {
                // A shell has no turn rate, yet still noses over.
                0.0 => angle,
                rate => rate * dt,
            };
            self.turn(axis, angle.min(limit));
        }
        self.drift = velocity - self.heading(frame.forward) * self.speed;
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
        frame: &Airframe,
        goal: &Goal,
        heading: Vec3,
        dt: f32,
        surroundings: &impl Surroundings,
    ) -> Vec3 {
        let steering = frame.steering;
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
            rhythm: goal.motion.rhythm,
        };
        // For laws that expect to hit at a point: how much they lead by, and that point.
        let (wanted, aim) = match (*steering.guidance, frame.custom_law) {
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
        if frame.deviation.is_on() {
            wanted = frame.deviation.bend(wanted, &engagement, self.age, self.seed, self.space);
        }
        let closer =
            aim.and_then(|aim| self.close_in(frame, &engagement, aim, goal.girth + frame.radius));
        if let Some((point, direction)) = closer.and_then(|point| Some((point, unit(point)?))) {
            (wanted, reach) = (direction, point.norm());
        }
        if self.flies_true(frame) {
            let (age, Motion { position, velocity, .. }) = (self.age - dt, goal.motion);
            self.course = Course {
                meeting: self.position + wanted * reach,
                target_velocity: velocity,
                target_origin: position - velocity * age,
                until: age + COURSE_SECONDS.min(0.25 * reach / self.speed.max(1e-3)),
            };
        }
        if let Some(caution) = frame.caution {
            if self.age >= self.next_plan {
                self.next_plan = self.age + PLAN_INTERVAL - 0.5 * dt;
                let route = Route {
                    engagement: &engagement,
                    position: self.position,
                    wanted,
                    girth: goal.girth,
                    previous_detour: self.detour,
                    space: self.space,
                };
                self.detour = caution.detour(&route, |a, b, gap| surroundings.is_clear(a, b, gap));
            }
            return self.detour.unwrap_or(wanted);
        }
        wanted
    }

    /// Whether it is simply making for the meeting point, at a steady speed.
    #[inline]
    fn flies_true(&self, frame: &Airframe) -> bool {
        let Airframe { steering, motor, deviation, caution, .. } = frame;
        (*steering.guidance, *steering.lead, *steering.turn_mode)
            == (Guidance::Lead, 1.0, TurnMode::RotateTowards)
            && *steering.overshoot != Overshoot::Brake
            && (self.speed, self.drift) == (*motor.speed, Vec3::zeros())
            && !(self.swinging_wide || deviation.is_on() || caution.is_some())
    }

    /// Deals with a target so near that the turn circle matters. Turning alone can orbit it for ever.
    #[inline]
    fn close_in(
        &mut self,
        frame: &Airframe,
        engagement: &Engagement,
        (share, point): (f32, Vec3),
        reach: f32,
    ) -> Option<Vec3> {
        let &Engagement { offset, heading, turn_radius, .. } = engagement;
        let was_swinging = std::mem::take(&mut self.swinging_wide);
        let (ahead, aside) = guidance::ahead_and_aside(point, heading);
        let depth = guidance::depth_in_turn_circle(point, heading, turn_radius);
        let is_lined_up = depth <= 0.0 && aside < 0.05 * ahead;
        // Planning is dear, and changes nothing for a point that an easy turn reaches.
        let is_easy = || {
            [point, offset]
                .iter()
                .all(|it| guidance::depth_in_turn_circle(*it, heading, 1.5 * turn_radius) < 0.0)
        };
        if offset.norm() >= 5.0 * turn_radius || !was_swinging && (is_lined_up || is_easy()) {
            return None;
        }
        match *frame.steering.overshoot {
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
        // A gentle law or a flourish gives way when the turn only just fits.
        let is_plain_lead =
            *frame.steering.guidance != Guidance::Proportional && !frame.deviation.is_on();
        let is_tight = guidance::depth_in_turn_circle(plan.point, heading, 1.5 * turn_radius) > 0.0;
        Some(plan.point).filter(|_| is_plain_lead || is_tight)
    }
}
