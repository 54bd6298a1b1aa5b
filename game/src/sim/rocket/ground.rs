//! Keeps a guided rocket from flying into a floor, a slope or a ceiling of its own accord.
//!
//! Up to twenty times a second the rocket sweeps the path that its guidance wants. If that path meets the
//! ground, the surface there is kept as a plane, and each step is held to what the rocket can still
//! pull out of. Only a dive that ends on the target may be steeper. Walls are left alone, and so is
//! a floor that plainly stands between the rocket and its target.

use super::guidance::{ahead_and_aside, depth_in_turn_circle, turn_and_run};
use crate::sim::{
    battlefield::floors::MIN_GROUND_NORMAL,
    geometry::{about, angle_between, atan2, rotate, turn_between, unit, Space, Vec3},
};
use fyrox::core::visitor::prelude::*;
use std::f32::consts::TAU;

/// Seconds between sweeps.
const LOOK_INTERVAL: f32 = 0.05;
/// Seconds of straight flight that are swept, beyond the room that is needed to pull out.
const LOOK_AHEAD: f32 = 0.15;
/// The most radians of a turn that one straight sweep stands for.
const MAX_ARC_PIECE: f32 = 0.45;
/// Pulling out is planned with a turn this much wider than the tightest.
const TURN_SLACK: f32 = 1.3;
/// The sine of the angle, to a surface, beyond which a target behind that surface is not reached by
/// following the surface.
const MAX_SKIMMING_SINE: f32 = 0.75;
/// Radians by which an escape asks the nose to turn, which is enough to turn at the full rate.
const HARD_TURN: f32 = 0.8;
/// Radians from its axis within which a new rocket is taken to be heading for its target.
const NEAR_AXIS: f32 = 0.2;

/// A piece of ground, taken to be flat.
#[derive(Debug, Clone, Copy)]
pub struct Plane {
    pub point: Vec3,
    pub normal: Vec3,
}

/// The scenery around one rocket.
pub trait Scenery {
    /// The first scenery that the rocket would touch on a straight line, with `margin` around it.
    fn first_scenery(&self, from: Vec3, to: Vec3, margin: f32) -> Option<Plane>;
    /// False only if there is no floor, slope or ceiling between two heights.
    fn may_have_ground(&self, low: f32, high: f32) -> bool;
}

/// Where a rocket is, and how tightly it can turn.
#[derive(Debug, Clone, Copy)]
pub struct Turning {
    pub space: Space,
    pub position: Vec3,
    pub heading: Vec3,
    pub speed: f32,
    pub turn_radius: f32,
    /// The rocket's own.
    pub radius: f32,
}

impl Turning {
    /// The height at which the rocket levels out.
    fn clearance(&self) -> f32 {
        2.0 * self.radius + 0.06 * self.turn_radius
    }
}

/// What a rocket's guidance is trying to do. Points are measured from the rocket.
#[derive(Debug, Clone, Copy)]
pub struct Intent {
    pub wanted: Vec3,
    /// Where the rocket expects to hit.
    pub aim: Vec3,
    /// Where the target is now.
    pub target: Vec3,
    pub target_radius: f32,
    /// The rocket is turning away in order to come round again.
    pub is_swinging_wide: bool,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct GroundGuard {
    /// The normal of the ground ahead, which is zero if there is none, and how far along that
    /// normal the ground is from the origin.
    normal: Vec3,
    level: f32,
    /// The age at which the rocket sweeps again.
    next_look: f32,
}

impl GroundGuard {
    /// The direction to steer in: the wanted one, unless that would end on the ground.
    pub fn steer(
        &mut self,
        rocket: &Turning,
        intent: &Intent,
        age: f32,
        scenery: &impl Scenery,
    ) -> Vec3 {
        if age >= self.next_look {
            self.next_look = age + LOOK_INTERVAL - 1e-3;
            let found = ground_on_path(rocket, intent, intent.wanted, scenery).map(|plane| {
                // The way past one piece of ground may run into another.
                let corrected = NearGround::new(rocket, plane).safe_direction(intent);
                ground_on_path(rocket, intent, corrected, scenery).unwrap_or(plane)
            });
            self.normal = found.map_or(Vec3::zeros(), |plane| plane.normal);
            self.level = found.map_or(0.0, |plane| plane.point.dot(&plane.normal));
        }
        if self.is_clear() {
            return intent.wanted;
        }
        let plane = Plane { point: self.normal * self.level, normal: self.normal };
        NearGround::new(rocket, plane).safe_direction(intent)
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        self.level += self.normal.dot(&offset);
    }

    /// The age at which the rocket is next to sweep. One that never does is given the usual wait.
    #[inline]
    pub fn next_sweep(&self, age: f32) -> f32 {
        if self.next_look > age {
            self.next_look
        } else {
            age + LOOK_INTERVAL
        }
    }

    /// Whether the last sweep found no ground.
    #[inline]
    pub fn is_clear(&self) -> bool {
        self.normal == Vec3::zeros()
    }
}

/// The heading for a new rocket that flies `straight` before it can steer. `axis` is the line to its
/// turret's target, or the line that a pattern, a spread or a cluster has turned it away from.
pub fn launch_heading(rocket: &Turning, axis: Vec3, straight: f32, scenery: &impl Scenery) -> Vec3 {
    // A heading that clears one piece of rolling ground may run into the next.
    let mut rocket = *rocket;
    for _ in 0..3 {
        let raised = raise_once(&rocket, axis, straight, scenery);
        if std::mem::replace(&mut rocket.heading, raised) == raised {
            break;
        }
    }
    rocket.heading
}

fn raise_once(rocket: &Turning, axis: Vec3, straight: f32, scenery: &impl Scenery) -> Vec3 {
    let radius = TURN_SLACK * rocket.turn_radius;
    let scenery_along = |heading: Vec3, length: f32, margin| {
        scenery.first_scenery(rocket.position, rocket.position + heading * length, margin)
    };
    let Some(plane) =
        scenery_along(rocket.heading, straight + radius, rocket.clearance() - rocket.radius)
    else {
        return rocket.heading;
    };
    let is_near_axis = angle_between(rocket.heading, axis) < NEAR_AXIS;
    if !is_ground(&plane) {
        // A barrel that just clears a ledge must not clip its edge for the sake of lead.
        let length = straight + 0.25 * radius;
        let only_axis_is_clear = || {
            scenery_along(rocket.heading, length, 0.0).is_some()
                && scenery_along(axis, length, 0.0).is_none()
        };
        return if is_near_axis && only_axis_is_clear() { axis } else { rocket.heading };
    }

    let ground = NearGround::new(rocket, plane);
    let room = ground.height - rocket.clearance();
    // The steepest descent solves `straight * sin + radius * (1 - cos) = room`.
    let sine_of_sum = ((room - radius) / straight.hypot(radius).max(1e-6)).clamp(-1.0, 1.0);
    let steepest = (sine_of_sum.asin() + radius.atan2(straight)).clamp(0.0, 0.25 * TAU).sin();
    // A rocket that is heading for its target may dive as steeply as the target lies.
    let allowed = if is_near_axis { steepest.max(ground.descent(axis)) } else { steepest };
    ground.limit_descent(rocket.heading, allowed)
}

fn is_ground(plane: &Plane) -> bool {
    plane.normal.y.abs() >= MIN_GROUND_NORMAL
}

fn points_at(direction: Vec3, point: Vec3) -> bool {
    direction.dot(&point) > 0.9995 * point.norm()
}

/// Radians through which a rocket turns before it points at `point`, or passes it if `point` is
/// inside the turn.
fn turn_to_point(point: Vec3, heading: Vec3, radius: f32) -> f32 {
    let (ahead, aside) = ahead_and_aside(point, heading);
    if radius == 0.0 {
        return atan2(aside, ahead);
    }
    let straight = (ahead * ahead + aside * (aside - 2.0 * radius)).max(0.0).sqrt();
    ((turn_and_run(ahead, aside, radius) - straight) / radius).clamp(0.0, TAU)
}

/// The ground that the rocket would meet by turning to `direction` and flying on.
fn ground_on_path(
    rocket: &Turning,
    intent: &Intent,
    direction: Vec3,
    scenery: &impl Scenery,
) -> Option<Plane> {
    let &Turning { space, heading, turn_radius, .. } = rocket;
    let (axis, mut angle) = turn_between(heading, direction, space);
    let mut length = intent.aim.norm();
    let mut margin = rocket.clearance() - rocket.radius;
    if points_at(direction, intent.aim) {
        angle = turn_to_point(intent.aim, heading, turn_radius);
        let (ahead, aside) = ahead_and_aside(intent.aim, heading);
        length = turn_and_run(ahead, aside, turn_radius);
        margin = 0.5 * rocket.radius;
    }
    let look_ahead = TURN_SLACK * turn_radius + LOOK_AHEAD * rocket.speed;
    let mut left = (length - intent.target_radius).min(angle * turn_radius + look_ahead);

    // The path starts along the heading, and turns inwards. That bounds how it climbs and dives.
    let mut slopes = [-1.0, 1.0];
    if angle < 1.0 {
        let inward = axis.cross(&heading).y * angle;
        slopes = [heading.y.min(0.0) + inward.min(0.0), heading.y.max(0.0) + inward.max(0.0)];
    }
    let [low, high] = slopes.map(|slope| rocket.position.y + slope * left);
    let width = 1.1 * (rocket.radius + margin) + 0.125 * turn_radius * MAX_ARC_PIECE.powi(2);
    if !scenery.may_have_ground(low - width, high + width) {
        return None;
    }

    let pieces = (angle / MAX_ARC_PIECE).ceil();
    let half_turn = about(axis, 0.5 * angle / pieces.max(1.0));
    let chord = turn_radius * angle / pieces.max(1.0);
    let mut from = rocket.position;
    let mut along = heading;
    for piece in 0..=pieces as u32 {
        let is_straight = piece == pieces as u32;
        let direction = if is_straight { along } else { rotate(half_turn, along) };
        let length = if is_straight { left } else { chord.min(left) };
        if length > 0.0 {
            let to = from + direction * length;
            // An arc bulges beyond its chord.
            let bulge = if is_straight { 0.0 } else { 0.125 * chord * angle / pieces };
            if let Some(plane) = scenery.first_scenery(from, to, margin + bulge) {
                return Some(plane)
                    .filter(|plane| is_ground(plane) && !stands_between(plane, rocket, intent));
            }
            from = to;
            left -= length;
        }
        along = rotate(half_turn, direction);
    }
    None
}

/// Whether the target is behind a surface, and too steeply so to be reached by following it.
fn stands_between(plane: &Plane, rocket: &Turning, intent: &Intent) -> bool {
    let target_height = (rocket.position + intent.target - plane.point).dot(&plane.normal);
    let descent = -intent.target.dot(&plane.normal);
    target_height < -intent.target_radius && descent > MAX_SKIMMING_SINE * intent.target.norm()
}

/// A rocket above one plane. "Up" is that plane's normal, even for a ceiling.
struct NearGround<'a> {
    rocket: &'a Turning,
    up: Vec3,
    height: f32,
}

impl<'a> NearGround<'a> {
    fn new(rocket: &'a Turning, plane: Plane) -> Self {
        Self {
            rocket,
            up: plane.normal,
            height: (rocket.position - plane.point).dot(&plane.normal),
        }
    }

    /// The least height that a turn onto the target may pass through.
    fn least_height(&self) -> f32 {
        1.15 * self.rocket.radius
    }

    /// The sine of a direction's angle below level.
    fn descent(&self, direction: Vec3) -> f32 {
        -direction.dot(&self.up)
    }

    /// The steepest descent that the rocket can pull out of. Below the clearance, this is a climb.
    fn max_descent(&self) -> f32 {
        let room = (self.height - self.rocket.clearance())
            / (TURN_SLACK * self.rocket.turn_radius).max(self.rocket.clearance()).max(1e-6);
        if room < 0.0 {
            return (4.0 * room).max(-0.3);
        }
        (1.0 - (1.0 - room.min(1.0)).powi(2)).sqrt()
    }

    /// The level direction under `direction`.
    fn level(&self, direction: Vec3) -> Vec3 {
        let flatten = |vector: Vec3| unit(vector - self.up * vector.dot(&self.up));
        let any = || self.rocket.space.turn_axis(self.up).cross(&self.up);
        flatten(direction).or_else(|| flatten(self.rocket.heading)).unwrap_or_else(any)
    }

    fn with_descent(&self, direction: Vec3, descent: f32) -> Vec3 {
        self.level(direction) * (1.0 - descent * descent).max(0.0).sqrt() - self.up * descent
    }

    fn limit_descent(&self, direction: Vec3, max: f32) -> Vec3 {
        if self.descent(direction) <= max {
            direction
        } else {
            self.with_descent(direction, max)
        }
    }

    /// The lowest height in a turn through `angle` about `axis`.
    fn lowest_in_turn(&self, axis: Vec3, angle: f32) -> f32 {
        let ahead = self.rocket.heading.dot(&self.up);
        let inward = axis.cross(&self.rocket.heading).dot(&self.up);
        let rise = if atan2(-ahead, inward).rem_euclid(TAU) < angle {
            inward - ahead.hypot(inward)
        } else {
            let (sin, cos) = angle.sin_cos();
            ahead * sin + inward * (1.0 - cos)
        };
        self.height + self.rocket.turn_radius * rise.min(0.0)
    }

    /// Whether a turn stays above `least`, or at any rate goes no lower than the rocket is now.
    fn is_turn_clear(&self, axis: Vec3, angle: f32, least: f32) -> bool {
        self.lowest_in_turn(axis, angle) >= least.min(self.height - 1e-4 * self.rocket.turn_radius)
    }

    fn safe_direction(&self, intent: &Intent) -> Vec3 {
        let heading = self.rocket.heading;
        let target_height = self.height + intent.target.dot(&self.up);
        let is_target_hidden = target_height < -intent.target_radius;
        let mut aim = intent.aim;
        if !is_target_hidden {
            let lowest_aim =
                (2.0 * self.rocket.radius).min(target_height + 0.8 * intent.target_radius);
            aim += self.up * (lowest_aim - self.height - aim.dot(&self.up)).max(0.0);
        }
        let Some(to_aim) = unit(aim) else {
            return intent.wanted;
        };
        let direct = (!is_target_hidden && self.can_turn_onto(aim, intent)).then_some(to_aim);

        if !points_at(intent.wanted, intent.aim) {
            // A weave or a swing goes on for as long as the rocket can pull out of it.
            let max = self.max_descent();
            let must_dive =
                direct.is_some() && self.descent(to_aim) > max && !intent.is_swinging_wide;
            let limited = self.limit_descent(intent.wanted, max);
            let (axis, angle) = turn_between(heading, limited, self.rocket.space);
            let is_safe = self.descent(heading) <= max + 0.02
                && self.is_turn_clear(axis, angle, self.least_height());
            if is_safe && !(must_dive && limited != intent.wanted) {
                return limited;
            }
        }
        direct.unwrap_or_else(|| self.escape(aim, intent))
    }

    /// Whether the shortest turn and a straight run reach the aim point without touching the ground.
    fn can_turn_onto(&self, aim: Vec3, intent: &Intent) -> bool {
        let &Turning { space, heading, turn_radius, radius, .. } = self.rocket;
        let reach = intent.target_radius + radius;
        let (axis, _) = turn_between(heading, aim.normalize(), space);
        // The turn ends early if it grazes the target.
        let angle = turn_to_point(aim, heading, turn_radius)
            .min((aim.norm() - reach).max(0.0) * TAU / turn_radius.max(1e-6));
        depth_in_turn_circle(aim, heading, turn_radius) <= reach
            && self.is_turn_clear(axis, angle, self.least_height())
    }

    /// A way on that stays off the ground, for a rocket that cannot yet turn onto its target.
    fn escape(&self, aim: Vec3, intent: &Intent) -> Vec3 {
        let &Turning { space, heading, turn_radius, .. } = self.rocket;
        let to_aim = aim.normalize();
        let max = self.max_descent();
        let descent = self.descent(heading);
        if descent > max + 0.02 {
            let pull_out = turn_radius * (1.0 - (1.0 - descent * descent).max(0.0).sqrt());
            // With no room to pull out, the rocket may as well end near its target.
            let has_room = descent <= 0.0 || self.height - pull_out >= self.rocket.radius;
            return if has_room {
                self.with_descent(heading, (max - 0.3).max(-0.5))
            } else {
                to_aim
            };
        }

        let level = self.level(heading);
        let level_aim = aim - self.up * aim.dot(&self.up);
        let towards_aim = |direction| self.with_descent(direction, self.descent(to_aim).min(max));
        let reach = intent.target_radius + self.rocket.radius;
        if space == Space::ThreeD {
            // Go round level, once the target is outside the level turn.
            if depth_in_turn_circle(level_aim, level, turn_radius) > 0.5 * reach {
                return towards_aim(level);
            }
            let side = level.cross(&level_aim).dot(&self.up).signum();
            return towards_aim(
                about(self.up * side, angle_between(level, level_aim).min(HARD_TURN)) * level,
            );
        }
        if level_aim.dot(&level) >= 0.0 {
            return towards_aim(level);
        }

        // In a plane the only way back is a loop over the top, once the target is outside that loop.
        let axis = unit(level.cross(&self.up)).unwrap_or_else(Vec3::z);
        let centre = axis.cross(&heading) * turn_radius;
        if (aim - centre).norm() > turn_radius {
            about(axis, HARD_TURN) * heading
        } else {
            self.limit_descent(heading, max)
        }
    }
}
