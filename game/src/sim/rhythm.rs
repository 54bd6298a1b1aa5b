//! Recognises a target that weaves or circles, so that it can be led to where it will really be.
//!
//! Both are sinusoids. For one of angular frequency ω, evenly spaced changes of velocity obey
//! `before + after = 2 cos(ω h) * between`, which a running least-squares fit can test.

use super::Vec3;

/// Seconds between samples. Closer ones would be mostly rounding error.
const SPACING: f32 = 0.06;
/// How much of the fit is kept from one sample to the next.
const MEMORY: f32 = 0.7;
/// Slower swings than this, in radians per second, are left to the plain estimate.
const SLOWEST_BEAT: f32 = 0.6;
/// The share of the pattern that the fit may leave unexplained.
const MISFIT: f32 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rhythm {
    /// Radians per second.
    pub beat: f32,
    /// The rate of change of acceleration.
    pub jerk: Vec3,
}

impl Rhythm {
    /// How far it strays in `seconds` from the straight line of its present velocity.
    #[inline]
    pub fn swerve(&self, acceleration: Vec3, seconds: f32) -> Vec3 {
        let phase = self.beat * seconds;
        let (sin, cos) = phase.sin_cos();
        (acceleration * (1.0 - cos) + self.jerk * ((phase - sin) / self.beat)) / self.beat.powi(2)
    }
}

#[derive(Debug, Default, Clone)]
pub struct Listener {
    last_velocity: Vec3,
    /// The last two mean accelerations, older first.
    swings: [Vec3; 2],
    samples: u8,
    since: f32,
    spacing: f32,
    /// Running sums of bend · swing, swing², and bend².
    sums: [f32; 3],
}

impl Listener {
    /// Takes the mean velocity over the last `dt`. Gives the acceleration now, and its rhythm.
    pub fn hear(&mut self, velocity: Vec3, dt: f32) -> Option<(Vec3, Rhythm)> {
        self.since += dt;
        if self.since >= SPACING || self.samples == 0 {
            let swing = (velocity - self.last_velocity) / self.since;
            if self.samples >= 3 {
                let [before, between] = self.swings;
                let bend = before + swing - between * 2.0;
                let terms = [bend.dot(&between), between.norm_squared(), bend.norm_squared()];
                self.sums = std::array::from_fn(|it| MEMORY * self.sums[it] + terms[it]);
            }
            (self.swings, self.last_velocity) = ([self.swings[1], swing], velocity);
            (self.spacing, self.since, self.samples) = (self.since, 0.0, 3.min(self.samples + 1));
        }
        let [along, swing, bend] = self.sums;
        if swing < 1.0 || along >= 0.0 || along * along < (1.0 - MISFIT) * swing * bend {
            return None;
        }
        let cos = 1.0 + 0.5 * along / swing;
        let step = cos.acos();
        let beat = step / self.spacing;
        // The comparison also rules out a cosine beyond -1.
        (beat >= SLOWEST_BEAT && cos > 0.0).then(|| {
            let [before, last] = self.swings.map(|it| it * (0.5 * step / (0.5 * step).sin()));
            let quadrature = (last * cos - before) / step.sin();
            let (sin, cos) = (beat * (0.5 * (self.spacing + dt) + self.since)).sin_cos();
            (
                last * cos + quadrature * sin,
                Rhythm { beat, jerk: (quadrature * cos - last * sin) * beat },
            )
        })
    }
}
