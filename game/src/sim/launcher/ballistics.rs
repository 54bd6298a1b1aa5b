//! Where to point a launcher so that its rocket meets a target.

use crate::{
    settings::{
        firing::{FormationSpec, Pattern},
        motor::MotorSpec,
        warhead::WarheadSpec,
    },
    sim::{
        geometry::{rounding_at, unit, Vec3},
        motion::Motion,
        rocket::{flight::DRIFT_SECONDS, guidance::intercept_time},
    },
};

/// The search for a meeting moves on by at least this share of the time of flight so far.
const MIN_STRIDE: f32 = 0.04;
const MAX_STRIDES: u32 = 128;
/// The most refinements of the meeting time, and the miss at which they stop, as a share of the
/// distance.
const MAX_REFINEMENTS: u32 = 12;
const TOLERANCE: f32 = 3e-5;

/// What a weapon is asked to hit. Everything is in the world, and flat in 2D.
#[derive(Debug, Clone, Copy)]
pub struct AimProblem {
    pub muzzle: Vec3,
    pub target: Motion,
    pub mount_velocity: Vec3,
    /// How much of the target's movement to allow for, from 0 to 1.
    pub lead: f32,
    /// Asks for the higher of the two arcs that a falling shot has.
    pub is_high: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct FiringSolution {
    /// The point to aim the barrel at. For a shot that falls, this is above the target.
    pub aim_point: Vec3,
    /// The time of flight.
    pub seconds: f32,
}

/// How near the muzzle a target is struck before the rocket is armed. A rocket that leaves upwards
/// takes the long way to any target.
#[inline]
pub fn arming_distance(
    motor: &MotorSpec,
    warhead: &WarheadSpec,
    formation: &FormationSpec,
    nose: f32,
) -> f32 {
    if warhead.arming_delay == 0.0 || formation.pattern == Pattern::Vertical {
        return 0.0;
    }
    nose + motor.distance_after(warhead.arming_delay)
}

/// Leads a target roughly, for a rocket that steers out its own errors.
pub fn solve_guided(motor: &MotorSpec, problem: &AimProblem) -> FiringSolution {
    let offset = problem.target.position - problem.muzzle;
    let velocity = problem.target.velocity - problem.mount_velocity * motor.inherit_velocity;
    let mut seconds = offset.norm() / motor.speed.max(1e-6);
    let passes = if motor.launch_speed.is_some() { 3 } else { 1 };
    for _ in 0..passes {
        let mean_speed = motor.distance_after(seconds.max(1e-3)) / seconds.max(1e-3);
        seconds =
            intercept_time(offset, velocity, mean_speed).unwrap_or(seconds).min(motor.lifetime);
    }
    // The rocket sheds its drift once it steers.
    let coasting = seconds.min(motor.ignition_delay);
    let drifting = coasting + DRIFT_SECONDS * (1.0 - ((coasting - seconds) / DRIFT_SECONDS).exp());
    let inherited = problem.mount_velocity * (motor.inherit_velocity * drifting);
    let aim_point =
        problem.target.position + (problem.target.travel(seconds) - inherited) * problem.lead;
    FiringSolution { aim_point, seconds }
}

/// How far an unguided rocket is carried off its line of fire, by its launcher's velocity and by
/// gravity.
fn drift_after(motor: &MotorSpec, problem: &AimProblem, seconds: f32) -> Vec3 {
    problem.mount_velocity * (motor.inherit_velocity * seconds)
        - Vec3::y() * motor.drop_after(seconds)
}

/// The exact meeting for an unguided rocket, whose tip is `nose` ahead of the muzzle. None if the
/// target is out of reach.
///
/// The rocket's drift does not depend on where it is pointed. So at each time there is one aim
/// point, and the shot lands when the distance flown equals the distance to that point. For a
/// rocket that falls this happens twice: first on the low arc, and then on the high one.
pub fn solve_unguided(
    motor: &MotorSpec,
    nose: f32,
    problem: &AimProblem,
) -> Option<FiringSolution> {
    let aim_point = |seconds: f32| {
        let target = problem.target.position + problem.target.travel(seconds) * problem.lead;
        target - drift_after(motor, problem, seconds)
    };
    let shortfall = |seconds: f32| {
        (aim_point(seconds) - problem.muzzle).norm() - nose - motor.distance_after(seconds)
    };
    let gravity = if motor.falls() { motor.gravity } else { 0.0 };
    let search = MeetingSearch {
        closing_speed: motor.speed.max(motor.first_speed())
            + problem.target.velocity.norm()
            + problem.mount_velocity.norm() * motor.inherit_velocity,
        gravity,
        lifetime: motor.lifetime,
        tolerance: TOLERANCE * (problem.target.position - problem.muzzle).norm()
            + 2.0 * rounding_at(problem.muzzle),
    };

    let mut seconds = search.first_zero(&shortfall, 0.0)?;
    if problem.is_high && gravity > 0.0 {
        // At the edge of the rocket's reach the two arcs are one.
        let later = (1.0 + MIN_STRIDE) * seconds + 1e-3;
        if shortfall(later) < 0.0 {
            seconds = search.first_zero(&|seconds| -shortfall(seconds), later)?;
        }
    }
    Some(FiringSolution { aim_point: aim_point(seconds), seconds })
}

/// How fast a gap can close, and for how long.
struct MeetingSearch {
    closing_speed: f32,
    gravity: f32,
    lifetime: f32,
    tolerance: f32,
}

impl MeetingSearch {
    /// The first time from `start` on at which `gap` is 0 or less.
    fn first_zero(&self, gap: &impl Fn(f32) -> f32, start: f32) -> Option<f32> {
        let mut early = start;
        let mut early_gap = gap(start);
        if early_gap <= 0.0 {
            return Some(start);
        }
        for _ in 0..MAX_STRIDES {
            // No stride is longer than the gap could take to close, or it might skip both arcs.
            let speed = self.closing_speed.max(1e-6) + self.gravity * early;
            let last_speed = (speed * speed + 2.0 * self.gravity * early_gap).sqrt();
            let stride = (2.0 * early_gap / (speed + last_speed)).max(MIN_STRIDE * early);
            let late = (early + stride).min(self.lifetime);
            let late_gap = gap(late);
            if late_gap <= self.tolerance {
                let early = GapSample { seconds: early, gap: early_gap };
                let late = GapSample { seconds: late, gap: late_gap };
                return Some(refine(gap, self.tolerance, early, late));
            }
            if late >= self.lifetime || !late_gap.is_finite() {
                break;
            }
            early = late;
            early_gap = late_gap;
        }
        None
    }
}

#[derive(Clone, Copy)]
struct GapSample {
    seconds: f32,
    gap: f32,
}

/// The time between two samples at which `gap` is 0.
fn refine(
    gap: &impl Fn(f32) -> f32,
    tolerance: f32,
    mut early: GapSample,
    mut late: GapSample,
) -> f32 {
    let mut found = late;
    for _ in 0..MAX_REFINEMENTS {
        if found.gap.abs() <= tolerance {
            break;
        }
        let seconds =
            early.seconds + (late.seconds - early.seconds) * early.gap / (early.gap - late.gap);
        found = GapSample { seconds, gap: gap(seconds) };
        if found.gap > 0.0 {
            early = found;
        } else {
            late = found;
        }
    }
    found.seconds
}

/// Where an unguided rocket's tip is, `seconds` after it was fired by a solution.
pub fn unguided_position(
    motor: &MotorSpec,
    nose: f32,
    problem: &AimProblem,
    solution: &FiringSolution,
    seconds: f32,
) -> Vec3 {
    let heading = unit(solution.aim_point - problem.muzzle).unwrap_or_default();
    problem.muzzle
        + heading * (nose + motor.distance_after(seconds))
        + drift_after(motor, problem, seconds)
}

/// The point itself if a shot `reaches` it, or else the farthest that it does on the way there.
pub fn farthest_towards(from: Vec3, point: Vec3, reaches: impl Fn(Vec3) -> bool) -> Vec3 {
    if reaches(point) {
        return point;
    }
    let mut near = from;
    let mut far = point;
    // A crosshair on the sky may be a million times as far off as the shot goes.
    for _ in 0..40 {
        let middle = near.lerp(&far, 0.5);
        *(if reaches(middle) { &mut near } else { &mut far }) = middle;
        if (far - near).norm() < 1e-3 * (far - from).norm() {
            break;
        }
    }
    near
}
