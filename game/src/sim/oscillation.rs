//! Recognises a target that weaves or circles, so that a shot can be led to where the target will
//! really be.
//!
//! Both motions are sinusoids. For one of angular frequency ω, evenly spaced accelerations obey
//! `before + after = 2 cos(ω h) * between`, which a running least-squares fit can test.

use super::geometry::{atan2, sin_cos, Vec3};
use fyrox::core::visitor::prelude::*;

/// Seconds between samples. Closer samples would be mostly rounding error.
const SAMPLE_SPACING: f32 = 0.06;
/// How much of the fit is kept from one sample to the next.
const MEMORY: f32 = 0.7;
/// Slower oscillations than this, in radians per second, are left to the plain estimate.
const MIN_FREQUENCY: f32 = 0.6;
/// The share of the pattern that the fit may leave unexplained.
const MAX_MISFIT: f32 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Oscillation {
    /// Radians per second.
    pub frequency: f32,
    /// The rate of change of acceleration.
    pub jerk: Vec3,
}

impl Oscillation {
    /// How far the target strays in `seconds` from the straight line of its present velocity.
    #[inline(always)]
    pub fn swerve(&self, acceleration: Vec3, seconds: f32) -> Vec3 {
        let phase = self.frequency * seconds;
        let (sin, cos) = sin_cos(phase);
        let from_jerk = self.jerk * ((phase - sin) / self.frequency);
        (acceleration * (1.0 - cos) + from_jerk) / self.frequency.powi(2)
    }
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct OscillationDetector {
    last_velocity: Vec3,
    /// The mean accelerations of the last two samples.
    older: Vec3,
    newer: Vec3,
    /// Samples so far, up to 3.
    samples: u8,
    since_sample: f32,
    spacing: f32,
    /// The fit's running sums. A bend is the second difference of the accelerations.
    bend_dot_acceleration: f32,
    acceleration_squared: f32,
    bend_squared: f32,
}

impl OscillationDetector {
    /// Takes the mean velocity over the last `dt`. Gives the acceleration now, and its oscillation.
    /// An acceleration under `least` is too weak to count.
    pub fn update(&mut self, velocity: Vec3, least: f32, dt: f32) -> Option<(Vec3, Oscillation)> {
        self.since_sample += dt;
        if self.since_sample >= SAMPLE_SPACING || self.samples == 0 {
            self.add_sample(velocity);
        }

        let along = self.bend_dot_acceleration;
        let fits =
            along * along >= (1.0 - MAX_MISFIT) * self.acceleration_squared * self.bend_squared;
        if self.acceleration_squared <= least * least || along >= 0.0 || !fits {
            return None;
        }
        let step_cos = 1.0 + 0.5 * along / self.acceleration_squared;
        let step_sin = ((1.0 - step_cos) * (1.0 + step_cos)).sqrt();
        let step = atan2(step_sin, step_cos);
        let frequency = step / self.spacing;
        if !(step_cos > 0.0 && frequency >= MIN_FREQUENCY) {
            return None;
        }

        // A sample is a mean over its interval, which is a little smaller than the middle value.
        let half_step_sin = (0.5 * (1.0 - step_cos)).sqrt();
        let gain = 0.5 * step / half_step_sin;
        let older = self.older * gain;
        let newer = self.newer * gain;
        let quadrature = (newer * step_cos - older) / step_sin;
        let (sin, cos) = sin_cos(frequency * (0.5 * (self.spacing + dt) + self.since_sample));
        let jerk = (quadrature * cos - newer * sin) * frequency;
        Some((newer * cos + quadrature * sin, Oscillation { frequency, jerk }))
    }

    fn add_sample(&mut self, velocity: Vec3) {
        let acceleration = (velocity - self.last_velocity) / self.since_sample;
        if self.samples >= 3 {
            let bend = self.older + acceleration - self.newer * 2.0;
            self.bend_dot_acceleration =
                MEMORY * self.bend_dot_acceleration + bend.dot(&self.newer);
            self.acceleration_squared =
                MEMORY * self.acceleration_squared + self.newer.norm_squared();
            self.bend_squared = MEMORY * self.bend_squared + bend.norm_squared();
        }
        self.older = std::mem::replace(&mut self.newer, acceleration);
        self.last_velocity = velocity;
        self.spacing = std::mem::take(&mut self.since_sample);
        self.samples = 3.min(self.samples + 1);
    }
}
