//! Moving: a rocket's thrust, turn and fall through one step. It follows a [`Plan`], and decides
//! nothing.

use super::{flight_inputs::FlightSettings, motor::MotorPhase};
use crate::{
    settings::steering::TurnMode,
    sim::geometry::{
        about, from_simd, is_zero, rotate, shortest_turn, to_simd, turn_between, unit, Rotation,
        Space, Vec3,
    },
};
use fyrox::core::{algebra::Quaternion, visitor::prelude::*};
use parry3d::math::{Rotation as Quat, Vec3A};

/// Seconds in which a steering rocket sheds most of its sideways drift.
pub const DRIFT_SECONDS: f32 = 1.0;
/// Radians of error that are not worth a turn.
const LINED_UP: f32 = 5e-5;
/// A turn of fewer radians than this is made with no trigonometry.
const SMALL_TURN: f32 = 0.09;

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
    /// Has stopped on its goal.
    #[visit(skip)]
    pub is_parked: bool,
}

/// What a burning rocket does in one step.
#[derive(Debug, Clone, Copy)]
pub struct Plan {
    /// The way to turn. None flies straight.
    pub direction: Option<Vec3>,
    /// At the end of the step.
    pub speed: f32,
    /// A rocket that steers sheds its drift.
    pub is_steering: bool,
}

impl Flight {
    pub fn new(space: Space, position: Vec3, rotation: Rotation, speed: f32) -> Self {
        Self { space, position: space.flatten(position), rotation, speed, ..Self::default() }
    }

    #[inline(always)]
    pub fn heading(&self, forward: Vec3) -> Vec3 {
        self.space.flatten(rotate(self.rotation, forward))
    }

    #[inline]
    pub fn velocity(&self, forward: Vec3) -> Vec3 {
        self.heading(forward) * self.speed + self.drift
    }

    /// Turns the nose at once. `forward` is the model's nose.
    pub fn point_along(&mut self, forward: Vec3, direction: Vec3) {
        if let Some(direction) = unit(self.space.flatten(direction)) {
            self.turn_by(shortest_turn(self.heading(forward), direction, self.space));
        }
    }

    /// Rebounds from a surface that is moving at `carried`, keeping a share of the speed against it.
    pub fn rebound(&mut self, forward: Vec3, normal: Vec3, carried: Vec3, share: f32) {
        let closing = self.velocity(forward) - carried;
        let rebound = (closing - normal * (2.0 * closing.dot(&normal))) * share + carried;
        self.point_along(forward, unit(rebound).unwrap_or(normal));
        self.speed = rebound.norm();
        self.drift = Vec3::zeros();
    }

    /// Turns and thrusts. Returns the distance moved.
    #[inline(always)]
    pub fn burn(&mut self, rocket: &FlightSettings, heading: Vec3, plan: Plan, dt: f32) -> Vec3 {
        let along = match plan.direction {
            Some(wanted) => self.steer(rocket, heading, wanted, dt),
            None => to_simd(heading),
        };
        if plan.is_steering && !is_zero(self.drift) {
            self.drift /= 1.0 + dt / DRIFT_SECONDS;
            if self.drift.norm_squared() <= (3e-6 * plan.speed).powi(2) {
                self.drift = Vec3::zeros();
            }
        }
        let old_speed = std::mem::replace(&mut self.speed, plan.speed);
        let speed = match rocket.motor.launch_speed {
            Some(_) => 0.5 * (old_speed + self.speed),
            None => self.speed,
        };
        from_simd((along * speed + to_simd(self.drift)) * dt)
    }

    /// Turns towards `wanted`. Returns the move that this gives, for each unit of path.
    #[inline(always)]
    fn steer(&mut self, rocket: &FlightSettings, heading: Vec3, wanted: Vec3, dt: f32) -> Vec3A {
        let [from, to] = [to_simd(heading), to_simd(wanted)];
        let error_squared = (to - from).length_squared();
        if error_squared < LINED_UP.powi(2) {
            return from;
        }
        let small = (0.999 * rocket.steering.turn_rate.to_radians() * dt).min(SMALL_TURN);
        if rocket.steering.turn_mode == TurnMode::RotateTowards && error_squared < small * small {
            let axis = from.cross(to) * (0.5 + error_squared / 16.0);
            self.turn_by_quat(Quat::from_vec4(axis.extend(1.0 - 0.125 * error_squared)));
            return chord(from, to, error_squared);
        }
        let (axis, angle) = rocket.steering.turn(heading, wanted, self.space, dt);
        self.turn_by(about(axis, angle));
        let turned = to_simd(self.heading(rocket.forward));
        match rocket.steering.turn_mode {
            TurnMode::Instant => turned,
            _ => chord(from, turned, angle * angle),
        }
    }

    /// Falls with the motor off. Returns the distance moved.
    #[inline(always)]
    pub fn coast(&mut self, rocket: &FlightSettings, phase: MotorPhase, dt: f32) -> Vec3 {
        let before = self.velocity(rocket.forward);
        let velocity = before - Vec3::y() * (rocket.motor.gravity * dt);
        if let (MotorPhase::BurntOut, Some(path)) = (phase, unit(velocity)) {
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

    #[inline(always)]
    fn turn_by(&mut self, turn: Rotation) {
        self.turn_by_quat(Quat::from_array(turn.coords.into()));
    }

    #[inline(always)]
    fn turn_by_quat(&mut self, turn: Quat) {
        let turned = turn * Quat::from_array(self.rotation.coords.into());
        // The length is so near 1 that one step of Newton's method normalises it.
        let [i, j, k, w] = (turned * (1.5 - 0.5 * turned.length_squared())).to_array();
        self.rotation = Rotation::new_unchecked(Quaternion::new(w, i, j, k));
    }
}

/// The chord of an arc of length 1 that turns from one heading to another.
#[inline]
fn chord(from: Vec3A, to: Vec3A, angle_squared: f32) -> Vec3A {
    (from + to) * (0.5 + angle_squared / 24.0)
}
