//! Where something is, and where it is expected to go.

use super::{
    geometry::{Space, Vec3},
    oscillation::Oscillation,
};

/// Seconds for which a present acceleration is trusted, unless it is part of a known trend.
const MANOEUVRE_SECONDS: f32 = 0.35;
/// A shot that lands within this many seconds of a stepping target's next move may find it on
/// either side of that move.
const STEP_UNCERTAINTY: f32 = 0.03;

/// The length by which to judge a mover, so that no rule depends on the game's units. It is the
/// mover's own size, or for a small or fast one the distance that it covers in a twentieth of a second.
#[inline]
pub fn yardstick(size: f32, velocity: Vec3) -> f32 {
    size.max(0.05 * velocity.norm())
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Motion {
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    pub trend: Trend,
    /// The ground under a target that is rising or falling.
    pub floor: Option<Floor>,
}

/// What has been recognised in a motion, beyond its velocity and acceleration.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub enum Trend {
    #[default]
    None,
    /// Jumping or falling under gravity.
    Falling,
    /// Has lately reversed all at once, as a strafing character does.
    Dodging,
    /// Weaving or circling.
    Oscillating(Oscillation),
    /// Moved only a few times a second, as by a network. The velocity is the mean.
    Stepping(Steps),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Steps {
    /// Seconds between moves, and since the last one.
    pub period: f32,
    pub since_last: f32,
    /// The moves are evenly spaced, and far enough apart to be predicted one by one.
    pub is_regular: bool,
}

impl Steps {
    /// How many seconds' worth of the mean velocity will have been applied after `seconds`.
    fn progress(&self, seconds: f32) -> f32 {
        if self.is_regular {
            return ((self.since_last + seconds) / self.period).floor() * self.period;
        }
        // The best guess is the middle of the step.
        seconds + (self.since_last - 0.5 * self.period) * (seconds / self.period).min(1.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Floor {
    pub normal: Vec3,
    /// How far the mover can go against the normal before it lands.
    pub gap: f32,
}

impl Motion {
    pub fn still(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    pub fn steady(position: Vec3, velocity: Vec3) -> Self {
        Self { position, velocity, ..Self::default() }
    }

    #[inline(always)]
    pub fn flattened(&self, space: Space) -> Self {
        if space == Space::ThreeD {
            return *self;
        }
        let mut trend = self.trend;
        if let Trend::Oscillating(oscillation) = &mut trend {
            oscillation.jerk = space.flatten(oscillation.jerk);
        }
        Self {
            position: space.flatten(self.position),
            velocity: space.flatten(self.velocity),
            acceleration: space.flatten(self.acceleration),
            trend,
            floor: self.floor.filter(|floor| floor.normal.z == 0.0),
        }
    }

    /// The same motion a little later.
    #[inline]
    pub fn after(&self, seconds: f32) -> Self {
        let mut later = *self;
        let step = self.mean_velocity(seconds) * seconds;
        later.position += step;
        later.velocity += self.acceleration * seconds.min(MANOEUVRE_SECONDS);
        if let Trend::Stepping(steps) = &mut later.trend {
            steps.since_last += seconds;
        }
        if let Some(floor) = &mut later.floor {
            floor.gap = (floor.gap + step.dot(&floor.normal)).max(0.0);
        }
        later
    }

    /// The mean velocity over the next `seconds`.
    #[inline]
    pub fn mean_velocity(&self, seconds: f32) -> Vec3 {
        match self.trend {
            Trend::Stepping(_) => Vec3::zeros(),
            _ if seconds <= MANOEUVRE_SECONDS => {
                self.velocity + self.acceleration * (0.5 * seconds)
            }
            _ => {
                let gaining = MANOEUVRE_SECONDS * (1.0 - 0.5 * MANOEUVRE_SECONDS / seconds);
                self.velocity + self.acceleration * gaining
            }
        }
    }

    /// How far the mover is expected to go in `seconds`, which may be a whole flight.
    #[inline(always)]
    pub fn travel(&self, seconds: f32) -> Vec3 {
        let coasting = self.velocity * seconds;
        let travel = match (&self.trend, self.floor) {
            (Trend::Oscillating(oscillation), _) => {
                coasting + oscillation.swerve(self.acceleration, seconds)
            }
            (Trend::Stepping(steps), _) => self.velocity * steps.progress(seconds),
            (Trend::Falling, Some(_)) => coasting + self.acceleration * (0.5 * seconds * seconds),
            (Trend::Falling | Trend::Dodging | Trend::None, _) => {
                let trust = 1.0 / (1.0 + 0.25 * (seconds / MANOEUVRE_SECONDS).powi(2));
                coasting + self.acceleration * (0.5 * seconds * seconds * trust)
            }
        };
        let Some(Floor { normal, gap }) = self.floor else {
            return travel;
        };
        // A mover that would be under the floor has landed straight above that place.
        let depth = (-travel.dot(&normal) - gap).max(0.0);
        travel + Vec3::y() * (depth / normal.y)
    }

    /// False if the mover is due to jump to another place at about that time.
    pub fn is_predictable_at(&self, seconds: f32) -> bool {
        match self.trend {
            Trend::Stepping(steps) if steps.is_regular => {
                steps.progress(seconds - STEP_UNCERTAINTY)
                    == steps.progress(seconds + STEP_UNCERTAINTY)
            }
            _ => true,
        }
    }
}
