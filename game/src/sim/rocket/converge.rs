//! A salvo that arrives together, from different sides.
//!
//! Each rocket has a direction to arrive in, and swings out until its target lies that way. Each
//! also tells the battlefield how long it needs, and slows down to match the slowest.

use super::{
    flight::Flight,
    flight_inputs::{FlightGoal, FlightSettings},
    launch::SalvoPlace,
};
use crate::{
    settings::{abilities::ConvergeSpec, seeker::Arrival},
    sim::{
        geometry::{about, tilt, turn_between, unit, Space, Vec3},
        motion::Motion,
    },
};
use fyrox::core::visitor::prelude::*;
use std::f32::consts::PI;

/// The rocket flies this many times as far off the line of sight as that line is off its last
/// direction. With 2 the path straightens as it ends.
const SWING_GAIN: f32 = 2.0;
/// In radians. Nearer to a right angle, the rocket would circle and not close in.
const MAX_SWING: f32 = 1.15;
/// The share of the seeker's cone that the swing may use.
const USABLE_CONE: f32 = 0.7;
/// No rocket waits for the others at less than this share of its speed.
const MIN_THROTTLE: f32 = 0.25;
const PATH_PIECES: u32 = 8;

/// One rocket's part in its salvo.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Approach {
    pub place: SalvoPlace,
    /// The direction to arrive in. None until the rocket has a target.
    last_direction: Option<Vec3>,
    /// The age by which the salvo's last rocket could arrive.
    earliest_age: f32,
    /// From the end of the last tick, at full speed. None while the rocket has no target.
    pub seconds_needed: Option<f32>,
}

/// What a converging rocket does in one tick.
pub struct ConvergeStep {
    pub goal: FlightGoal,
    pub speed_limit: f32,
    pub time_to_impact: f32,
}

impl Approach {
    pub fn new(place: SalvoPlace) -> Self {
        Self { place, ..Self::default() }
    }

    /// The rockets come in a fan in 2D, and in an arch in 3D, which keeps them off the ground.
    fn direction_for(&self, settings: &ConvergeSpec, line: Vec3, space: Space) -> Vec3 {
        let SalvoPlace { index, count, .. } = self.place;
        let share = index as f32 / (count.max(2) - 1) as f32;
        let angle = settings.angle.to_radians();
        match space {
            Space::TwoD => tilt(line, angle * (1.0 - 2.0 * share), 0.0, space),
            Space::ThreeD => tilt(line, angle, -PI * (0.04 + 0.92 * share), space),
        }
    }

    /// `salvo_seconds` is how long the salvo's slowest rocket needs.
    pub fn pace(
        &mut self,
        settings: &ConvergeSpec,
        rocket: &FlightSettings,
        flight: &Flight,
        goal: &FlightGoal,
        salvo_seconds: f32,
        dt: f32,
    ) -> Option<ConvergeStep> {
        let space = flight.space;
        let speed = rocket.motor.speed.max(1e-6);
        let direct = (goal.motion.position - flight.position).norm() / speed;
        let offset =
            goal.motion.position + goal.motion.travel(salvo_seconds.max(direct)) - flight.position;
        let sight = unit(offset)?;
        let distance = offset.norm();
        let is_first = self.last_direction.is_none();
        let last_direction =
            self.last_direction.unwrap_or_else(|| self.direction_for(settings, sight, space));
        self.last_direction = Some(last_direction);

        let turn_radius = rocket.steering.turn_radius(flight.speed);
        let curve = Curve {
            max_swing: MAX_SWING.min(USABLE_CONE * rocket.cone.to_radians()),
            straight: turn_radius + goal.radius + 0.05 * speed,
        };
        let (axis, error) = turn_between(last_direction, sight, space);
        let own_seconds =
            (curve.length(distance, error) - goal.radius - rocket.radius).max(0.0) / speed;
        if is_first {
            self.earliest_age = self.place.until_last + own_seconds;
        }
        let is_waiting = flight.age < self.place.until_last;
        let needed =
            if is_waiting { own_seconds.max(self.earliest_age - flight.age) } else { own_seconds };
        let time_to_impact = needed.max(salvo_seconds).max(1e-3);
        let throttle = (own_seconds / time_to_impact).clamp(MIN_THROTTLE, 1.0);
        self.seconds_needed = Some(needed - throttle * dt);

        let swing = curve.swing(distance, error);
        // The point is kept far off, so that the autopilot never tries to close in on it.
        let point = flight.position + about(axis, swing) * sight * distance.max(6.0 * turn_radius);
        let aside =
            FlightGoal { motion: Motion::still(point), radius: 0.0, arrival: Arrival::FlyThrough };
        let goal = if swing > 0.02 { aside } else { *goal };
        Some(ConvergeStep { goal, speed_limit: throttle * speed, time_to_impact })
    }
}

/// The path of a rocket that swings out.
struct Curve {
    max_swing: f32,
    /// The last stretch, which is flown straight at the target.
    straight: f32,
}

impl Curve {
    /// Radians off the line of sight, when that line is `error` off the last direction.
    fn swing(&self, distance: f32, error: f32) -> f32 {
        let fade = (distance / self.straight.max(1e-6) - 1.0).clamp(0.0, 1.0);
        (SWING_GAIN * error).min(self.max_swing) * fade
    }

    fn length(&self, distance: f32, mut error: f32) -> f32 {
        let step = distance / PATH_PIECES as f32;
        let piece = |index: u32| {
            let middle = distance - step * (index as f32 + 0.5);
            let swing = self.swing(middle, error);
            error = (error - swing.tan() * step / middle).max(0.0);
            step / swing.cos()
        };
        (0..PATH_PIECES).map(piece).sum()
    }
}
