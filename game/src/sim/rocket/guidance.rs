//! Guidance laws: pure functions from an engagement to where the nose should point.

use crate::sim::{
    geometry::{atan2, unit, Vec3},
    motion::{Floor, Motion, Trend},
};
use std::{collections::BTreeMap, f32::consts::TAU};

/// What a guidance law knows. Vectors are in world space, and lie in the XY plane in 2D.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Engagement {
    /// From the rocket's tip to the target's aim point.
    pub offset: Vec3,
    /// The way the nose points, of length 1.
    pub heading: Vec3,
    /// The rocket's speed along its nose.
    pub speed: f32,
    /// The radius of the rocket's tightest turn.
    pub turn_radius: f32,
    /// The target's velocity, less any sideways drift of the rocket.
    pub target_velocity: Vec3,
    /// The target's acceleration.
    pub target_acceleration: Vec3,
    /// The length of this step in seconds.
    pub dt: f32,
    pub(crate) trend: Trend,
    pub(crate) floor: Option<Floor>,
}

/// A guidance law of your own. It returns the direction to steer in, of any length. The rocket's
/// turn rate still applies, and an answer that is zero or not finite flies straight.
pub type GuidanceLaw = fn(&Engagement) -> Vec3;

/// The game's own guidance laws, by name.
pub type GuidanceLaws = BTreeMap<String, GuidanceLaw>;

impl Engagement {
    /// How far the target is expected to move in `seconds`.
    #[inline(always)]
    pub fn travel(&self, seconds: f32) -> Vec3 {
        let motion = Motion {
            position: self.offset,
            velocity: self.target_velocity,
            acceleration: self.target_acceleration,
            trend: self.trend,
            floor: self.floor,
        };
        motion.travel(seconds)
    }
}

/// When a shot flying straight at `speed` can first meet a target at `offset`.
#[inline]
pub fn intercept_time(offset: Vec3, velocity: Vec3, speed: f32) -> Option<f32> {
    let margin = speed * speed - velocity.norm_squared();
    let receding = offset.dot(&velocity);
    let distance_squared = offset.norm_squared();
    let root = (receding * receding + margin * distance_squared).sqrt();
    // This form of the quadratic stays exact when the two speeds are equal.
    let time = distance_squared / (root - receding);
    (time >= 0.0 && time.is_finite()).then_some(time)
}

/// A point's distance ahead of the nose and to its side.
#[inline]
pub fn ahead_and_aside(point: Vec3, heading: Vec3) -> (f32, f32) {
    let ahead = point.dot(&heading);
    (ahead, (point - heading * ahead).norm())
}

/// How far inside the turn circle a point lies. Negative outside it.
#[inline]
pub fn depth_in_turn_circle(point: Vec3, heading: Vec3, radius: f32) -> f32 {
    let (ahead, aside) = ahead_and_aside(point, heading);
    radius - (ahead * ahead + (aside - radius).powi(2)).sqrt()
}

/// How much longer the way to a point is for having to turn towards it first.
#[inline]
fn detour_length(point: Vec3, heading: Vec3, radius: f32) -> f32 {
    let (ahead, aside) = ahead_and_aside(point, heading);
    if aside < 0.05 * ahead || radius == 0.0 {
        return 0.0;
    }
    (turn_and_run(ahead, aside, radius) - point.norm()).max(0.0)
}

/// The length of a turn and a straight run to a point. Inside the turn circle, of the turn that
/// passes it.
#[inline]
pub fn turn_and_run(ahead: f32, aside: f32, radius: f32) -> f32 {
    let straight = (ahead * ahead + aside * (aside - 2.0 * radius)).max(0.0).sqrt();
    let inward = radius - aside;
    let arc = atan2(ahead * radius - inward * straight, inward * radius + ahead * straight);
    straight + radius * if arc < -1e-3 { arc + TAU } else { arc }
}

/// Where the target is now.
#[inline]
pub fn pursuit(engagement: &Engagement) -> Vec3 {
    engagement.offset
}

/// Where rocket and target will meet, allowing for the time spent turning. `share` of the way
/// there, from where the target is now. A good `guess` of the seconds until then saves half the work.
#[inline]
pub fn lead(engagement: &Engagement, share: f32, guess: Option<f32>) -> Vec3 {
    let &Engagement { offset, heading, speed, turn_radius, .. } = engagement;
    let speed = speed.max(1e-6);
    let meet = |offset: Vec3, velocity: Vec3| {
        intercept_time(offset, velocity, speed).unwrap_or_else(|| offset.norm() / speed)
    };
    let mut time = guess.unwrap_or_else(|| meet(offset, engagement.target_velocity));
    let mut travel = engagement.travel(time);
    for _ in 0..4 {
        let velocity = travel / time.max(1e-6);
        let delay = detour_length(offset + travel, heading, turn_radius) / speed;
        let is_steady = || (velocity - engagement.target_velocity).norm() < 1e-3 * speed;
        if guess.is_none() && delay == 0.0 && is_steady() {
            break;
        }
        time = delay + meet(offset + velocity * delay, velocity);
        let last = std::mem::replace(&mut travel, engagement.travel(time));
        if (travel - last).norm_squared() < 1e-6 * offset.norm_squared() {
            break;
        }
    }
    offset + travel * share
}

/// Turns `gain` times as fast as the line of sight does.
pub fn proportional(engagement: &Engagement, gain: f32) -> Vec3 {
    let &Engagement { offset, heading, .. } = engagement;
    let closing = engagement.target_velocity - heading * engagement.speed;
    // The law only holds a course that is already roughly right.
    if unit(offset).is_none_or(|sight| sight.dot(&heading) < 0.5) || closing.dot(&offset) >= 0.0 {
        return offset;
    }
    let sight_rate = offset.cross(&closing) / offset.norm_squared();
    heading + sight_rate.cross(&heading) * (gain * engagement.dt)
}
