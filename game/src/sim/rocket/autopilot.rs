//! Which way a steering rocket wants to point: the guidance law, then deviation, a go-around, the
//! seeker's cone, avoidance and the ground, each with the last word over those before it.

use super::{
    avoidance::{AvoidanceQuery, PLAN_INTERVAL},
    course::Course,
    flight::DRIFT_SECONDS,
    flight_inputs::{FlightGoal, FlightSettings, Surroundings},
    ground::{GroundGuard, Intent, Turning},
    guidance::{self, Engagement},
    intercept::{self, Meeting},
};
use crate::{
    settings::steering::{Guidance, Overshoot, TurnMode},
    sim::{
        geometry::{about, from_simd, to_simd, turn_between, unit, Space, Vec3},
        motion::Trend,
    },
};
use fyrox::core::visitor::prelude::*;

/// The share of the seeker's cone that lead and deviation may use.
const USABLE_CONE: f32 = 0.85;
/// The quickest way back ends in the tightest turn, which leaves nothing in hand for a dodge. So a
/// rocket that has missed plans its return as if it turned this much more widely.
const WIDER_RETURN: f32 = 1.7;
/// The share of the lead that is taken on a target that may reverse at any moment. The rocket can
/// then still turn onto it whichever way it goes.
const LEAD_ON_DODGER: f32 = 0.4;
/// A direction is kept for this share of the rest of the flight, within these seconds, and for at most this share
/// of a deviation's period.
const HOLD_SHARE: f32 = 0.08;
const HOLD_SECONDS: [f32; 2] = [0.08, 0.12];
const HOLD_SHARE_OF_PERIOD: f32 = 1.0 / 6.0;
/// Within this many seconds of its target, a rocket keeps a direction only if it is already flying that way.
const FINAL_APPROACH: f32 = 0.4;
const LINED_UP_COSINE: f32 = 0.999;
/// A turn of more radians than this is made at the full rate, and not spread.
const MAX_SPREAD_TURN: f32 = 0.35;

/// A flight at the start of one step. The speed and the age are those at the step's end.
pub struct FlightSample {
    pub space: Space,
    pub position: Vec3,
    pub heading: Vec3,
    /// Braking lowers this.
    pub speed: f32,
    pub drift: Vec3,
    pub age: f32,
    pub seed: u64,
    pub dt: f32,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Autopilot {
    pub(crate) swinging_wide: bool,
    /// The rocket has tried for its goal and missed.
    pub(crate) has_missed: bool,
    /// The rocket has passed its target with `Overshoot::FlyOn`.
    pub(crate) gave_up: bool,
    pub(crate) was_closing: bool,
    pub(crate) detour: Option<Box<Detour>>,
    pub(crate) course: Course,
    pub(crate) ground: GroundGuard,
}

/// What Avoidance last decided.
#[derive(Debug, Default, Clone, Copy, PartialEq, Visit)]
#[visit(optional)]
pub(crate) struct Detour {
    pub direction: Option<Vec3>,
    /// The age at which Avoidance plans again.
    pub next_plan: f32,
}

/// For how long a direction may be kept.
enum Hold {
    Never,
    UntilGroundSweep,
    Whole,
}

/// What guidance asks for.
struct GuidanceOutput {
    direction: Vec3,
    /// Where the rocket expects to hit, from the rocket.
    aim: Vec3,
    /// The target is so near that the turn circle matters.
    is_tight: bool,
}

impl Autopilot {
    /// Forgets how the approach to the previous goal was going.
    pub fn new_approach(&mut self) {
        self.swinging_wide = false;
        self.has_missed = false;
    }

    /// Call when the rocket has passed close by its goal.
    pub fn note_pass(&mut self) {
        self.has_missed |= !self.swinging_wide;
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        self.course.shift(offset);
        self.ground.shift(offset);
    }

    /// The direction to turn towards. It is worked out only when the last one no longer holds.
    #[inline]
    pub fn direction(
        &mut self,
        rocket: &FlightSettings,
        now: &mut FlightSample,
        goal: &FlightGoal,
        surroundings: &impl Surroundings,
    ) -> Vec3 {
        let age = now.age - now.dt;
        let is_on_course = self.course.holds(&goal.motion, age, now.speed);
        if !is_on_course || age >= self.course.steer_at {
            // A course that is about to end is renewed now, which saves a full step then.
            let hold = hold_seconds(rocket, now, goal);
            let is_kept = is_on_course && !self.course.ends_before(age + hold);
            self.course.steer_at = match self.solve(rocket, now, goal, is_kept, surroundings) {
                Hold::Never => 0.0,
                Hold::UntilGroundSweep => self.ground.next_sweep(age) - now.dt,
                Hold::Whole => age + hold,
            };
        }
        self.eased_direction(rocket, now)
    }

    /// The direction to turn towards, if the last one still holds.
    #[inline(always)]
    pub fn kept_direction(
        &self,
        rocket: &FlightSettings,
        now: &FlightSample,
        goal: &FlightGoal,
    ) -> Option<Vec3> {
        let age = now.age - now.dt;
        if age < self.course.steer_at && self.course.holds(&goal.motion, age, now.speed) {
            Some(self.eased_direction(rocket, now))
        } else {
            None
        }
    }

    /// A weave looks smooth only if each turn is spread over the time until the next.
    #[inline(always)]
    fn eased_direction(&self, rocket: &FlightSettings, now: &FlightSample) -> Vec3 {
        let heading = to_simd(now.heading);
        let gap = to_simd(self.course.direction) - heading;
        let seconds = self.course.steer_at - (now.age - now.dt);
        let can_turn_in_time = || {
            gap.length_squared()
                < (rocket.steering.turn_rate.to_radians() * seconds).min(MAX_SPREAD_TURN).powi(2)
        };
        if rocket.deviation.is_on() && seconds > now.dt && can_turn_in_time() {
            let direction = heading + gap * (now.dt / seconds);
            // The direction's length is so near 1 that one step of Newton's method normalises it.
            return from_simd(direction * (1.5 - 0.5 * direction.length_squared()));
        }
        self.course.direction
    }

    /// Works out the course's direction.
    #[inline(never)]
    fn solve(
        &mut self,
        rocket: &FlightSettings,
        now: &mut FlightSample,
        goal: &FlightGoal,
        is_on_course: bool,
        surroundings: &impl Surroundings,
    ) -> Hold {
        let guided = self.guide(rocket, now, goal, is_on_course);
        self.course.direction = self.keep_safe(rocket, now, goal, &guided, surroundings);
        let is_far = guided.aim.norm_squared() > (FINAL_APPROACH * now.speed).powi(2);
        if guided.is_tight || !self.ground.is_clear() || !steers_by_lead_alone(rocket) {
            Hold::Never
        } else if is_far {
            Hold::Whole
        } else if self.course.direction.dot(&now.heading) > LINED_UP_COSINE {
            Hold::UntilGroundSweep
        } else {
            Hold::Never
        }
    }

    /// Bends what guidance asks for, to keep the lock and to stay off the scenery.
    #[inline]
    fn keep_safe(
        &mut self,
        rocket: &FlightSettings,
        now: &FlightSample,
        goal: &FlightGoal,
        guided: &GuidanceOutput,
        surroundings: &impl Surroundings,
    ) -> Vec3 {
        let &GuidanceOutput { direction: mut wanted, aim, .. } = guided;
        if rocket.cone < 180.0 {
            wanted = keep_in_view(wanted, rocket.cone, now, goal);
        }
        if let Some(detour) = self.avoid(rocket, now, goal, wanted, surroundings) {
            return detour;
        }
        if !(rocket.steering.avoid_ground && surroundings.has_scenery()) {
            return wanted;
        }

        let turning = Turning {
            space: now.space,
            position: now.position,
            heading: now.heading,
            speed: now.speed,
            // A rocket that is still speeding up will turn more widely than it does now.
            turn_radius: rocket
                .steering
                .turn_radius(rocket.motor.thrust(now.speed, 0.1).max(now.speed)),
            radius: rocket.radius,
        };
        let intent = Intent {
            wanted,
            aim,
            target: goal.motion.position - now.position,
            target_radius: goal.radius,
            is_swinging_wide: self.swinging_wide,
        };
        self.ground.steer(&turning, &intent, now.age, surroundings)
    }

    #[inline]
    fn guide(
        &mut self,
        rocket: &FlightSettings,
        now: &mut FlightSample,
        goal: &FlightGoal,
        is_on_course: bool,
    ) -> GuidanceOutput {
        let steering = rocket.steering;
        let age = now.age - now.dt;
        let kept = is_on_course.then(|| self.course.meeting - now.position);
        let mut engagement = engagement(rocket, now, goal);
        // `lead` is the share of the target's movement that the law allows for.
        let lead = match (steering.guidance, rocket.custom_law) {
            (Guidance::Pursuit, _) => 0.0,
            (Guidance::Proportional, _) | (Guidance::Custom, Some(_)) => 1.0,
            (Guidance::Lead | Guidance::Custom, _) => steering.lead,
        };
        let mut aim = match steering.guidance {
            Guidance::Pursuit => guidance::pursuit(&engagement),
            _ => kept.unwrap_or_else(|| {
                let guess = self.course.meeting_time(&goal.motion, now.position, age, now.speed);
                guidance::lead(&engagement, lead, guess)
            }),
        };
        let answer = match (steering.guidance, rocket.custom_law) {
            (Guidance::Proportional, _) => guidance::proportional(&engagement, steering.gain),
            (Guidance::Custom, Some(law)) => now.space.flatten(law(&engagement)),
            _ => aim,
        };
        let mut direction = unit(answer).unwrap_or(now.heading);
        if rocket.deviation.is_on() {
            direction = rocket.deviation.bend(direction, &engagement, now.age, now.seed, now.space);
        }

        let reach = goal.radius + rocket.radius;
        if self.has_missed && steering.overshoot == Overshoot::GoAround {
            engagement.turn_radius *= WIDER_RETURN;
        }
        let closer = self.close_in(rocket, &engagement, lead, aim, reach, now);
        if let Some((point, to_point)) = closer.and_then(|point| Some((point, unit(point)?))) {
            direction = to_point;
            if !self.swinging_wide {
                aim = point;
            }
        }

        if kept.is_none() && lead == 1.0 && self.is_cruising(rocket, now) {
            self.course = Course::new(
                now.position + aim,
                steers_by_lead_alone(rocket) && !rocket.deviation.is_on(),
                &goal.motion,
                age,
                now.speed,
                aim.norm(),
            );
        }
        GuidanceOutput { direction, aim, is_tight: closer.is_some() }
    }

    /// The way round an obstacle, for a rocket that has an Avoidance script and needs one.
    #[inline]
    fn avoid(
        &mut self,
        rocket: &FlightSettings,
        now: &FlightSample,
        goal: &FlightGoal,
        wanted: Vec3,
        surroundings: &impl Surroundings,
    ) -> Option<Vec3> {
        let avoidance = rocket.avoidance?;
        let detour = self.detour.get_or_insert_default();
        if now.age >= detour.next_plan {
            detour.next_plan = now.age + PLAN_INTERVAL - 0.5 * now.dt;
            let query = AvoidanceQuery {
                engagement: &engagement(rocket, now, goal),
                position: now.position,
                wanted,
                target_radius: goal.radius,
                previous_detour: detour.direction,
                space: now.space,
            };
            detour.direction = avoidance
                .detour(&query, |from, to, margin| surroundings.is_clear(from, to, margin));
        }
        detour.direction
    }

    /// Whether nothing that the rocket itself is doing will move the meeting point.
    #[inline]
    fn is_cruising(&self, rocket: &FlightSettings, now: &FlightSample) -> bool {
        rocket.steering.overshoot != Overshoot::Brake
            && now.speed == rocket.motor.speed
            && now.drift == Vec3::zeros()
            && !self.swinging_wide
    }

    /// Deals with a target so near that the turn circle matters. Turning alone can orbit the
    /// target for ever.
    #[inline]
    fn close_in(
        &mut self,
        rocket: &FlightSettings,
        engagement: &Engagement,
        share: f32,
        point: Vec3,
        reach: f32,
        now: &mut FlightSample,
    ) -> Option<Vec3> {
        let &Engagement { offset, heading, turn_radius, .. } = engagement;
        let was_swinging = std::mem::take(&mut self.swinging_wide);
        if offset.norm_squared() >= (5.0 * turn_radius).powi(2) {
            return None;
        }
        let (ahead, aside) = guidance::ahead_and_aside(point, heading);
        let depth = guidance::depth_in_turn_circle(point, heading, turn_radius);
        let is_lined_up = depth <= 0.0 && aside < 0.05 * ahead;
        // Planning is expensive, and changes nothing for a point that an easy turn reaches.
        let is_easy = || {
            [point, offset].iter().all(|place| {
                guidance::depth_in_turn_circle(*place, heading, 1.5 * turn_radius) < 0.0
            })
        };
        if !was_swinging && (is_lined_up || is_easy()) {
            return None;
        }
        match rocket.steering.overshoot {
            Overshoot::GoAround => {}
            Overshoot::Brake if depth > 0.0 => {
                let fitting_radius = point.norm_squared() / (2.0 * aside).max(1e-6);
                now.speed *= (0.9 * fitting_radius / turn_radius).clamp(0.02, 1.0);
                return None;
            }
            _ => return None,
        }
        // A shallow point is still grazed by the turn. Once swinging, leave more in hand.
        let graze = reach * if was_swinging { 0.6 } else { 0.95 };
        let fallback = Meeting { point, swing: if depth > graze { 1.0 } else { 0.0 } };
        let plan = intercept::plan(engagement, graze, share).unwrap_or(fallback);
        self.swinging_wide = plan.swing > 0.0;
        if self.swinging_wide {
            let (axis, _) = turn_between(heading, unit(plan.point)?, now.space);
            return Some(about(axis, -plan.swing.min(1.0)) * heading);
        }
        // A gentle law, the game's own law or a deviation gives way when the turn only just fits.
        let follows_meeting_point = rocket.steering.guidance != Guidance::Proportional
            && rocket.custom_law.is_none()
            && !rocket.deviation.is_on();
        let is_tight = guidance::depth_in_turn_circle(plan.point, heading, 1.5 * turn_radius) > 0.0;
        (follows_meeting_point || is_tight).then_some(plan.point)
    }
}

/// Whether the rocket's direction depends only on the meeting point and its deviation.
#[inline]
fn steers_by_lead_alone(rocket: &FlightSettings) -> bool {
    rocket.steering.guidance == Guidance::Lead
        && rocket.steering.turn_mode == TurnMode::RotateTowards
        && rocket.avoidance.is_none()
        && rocket.cone >= 180.0
}

#[inline]
fn hold_seconds(rocket: &FlightSettings, now: &FlightSample, goal: &FlightGoal) -> f32 {
    let seconds_to_go = (goal.motion.position - now.position).norm() / now.speed.max(1e-6);
    let frequency = if rocket.deviation.is_on() { rocket.deviation.frequency } else { 0.0 };
    let seconds = (HOLD_SHARE * seconds_to_go).clamp(HOLD_SECONDS[0], HOLD_SECONDS[1]);
    seconds.min(HOLD_SHARE_OF_PERIOD / frequency)
}

#[inline]
fn engagement(rocket: &FlightSettings, now: &FlightSample, goal: &FlightGoal) -> Engagement {
    let offset = goal.motion.position - now.position;
    let drift_share = 1.0 / (1.0 + offset.norm() / (now.speed.max(1e-6) * DRIFT_SECONDS));
    let mut velocity = goal.motion.velocity;
    let is_slow = || velocity.norm() < 0.5 * rocket.motor.speed;
    if goal.motion.trend == Trend::Dodging && rocket.custom_law.is_none() && is_slow() {
        velocity *= LEAD_ON_DODGER;
    }
    Engagement {
        offset,
        heading: now.heading,
        speed: now.speed,
        turn_radius: rocket.steering.turn_radius(now.speed),
        target_velocity: velocity - now.drift * drift_share,
        target_acceleration: goal.motion.acceleration,
        dt: now.dt,
        trend: goal.motion.trend,
        floor: goal.motion.floor,
    }
}

/// The direction nearest to `wanted` from which the seeker will still see the goal after this step.
fn keep_in_view(wanted: Vec3, cone: f32, now: &FlightSample, goal: &FlightGoal) -> Vec3 {
    let closing = goal.motion.velocity - now.heading * now.speed;
    let Some(sight) = unit(goal.motion.position - now.position + closing * now.dt) else {
        return wanted;
    };
    let (axis, angle) = turn_between(sight, wanted, now.space);
    let limit = USABLE_CONE * cone.to_radians();
    if angle > limit {
        about(axis, limit) * sight
    } else {
        wanted
    }
}
