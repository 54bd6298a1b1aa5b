//! Measures velocities by watching nodes, so that whatever moves a node, its motion is known.
//!
//! The scene is read once every other script has had its update, so "now" is the pose that will be
//! drawn in this tick. Lengths are judged in yardsticks: see [`yardstick`].

use super::{
    clock::Clock,
    geometry::{is_finite, rounding_at, Rotation, Vec3},
    motion::{yardstick, Motion, Trend},
    oscillation::{Oscillation, OscillationDetector},
    stepping::StepDetector,
};
use fyrox::core::visitor::prelude::*;

/// A change of velocity in one tick that is taken for a teleport, in yardsticks a second.
const TELEPORT_SPEED: f32 = 60.0;
/// Seconds for which a node must accelerate across its path before it is taken to be circling.
const MIN_TURN_SECONDS: f32 = 0.25;
/// The least acceleration that is taken for gravity or a weave, in yardsticks a second squared.
const MIN_ACCELERATION: f32 = 0.5;
/// Seconds after a sudden reversal for which another is expected.
const DODGE_MEMORY: f32 = 2.5;
/// Radians a second below which a turn is taken for rounding.
const MIN_SPIN: f32 = 1e-3;

/// One look at a point on a node.
#[derive(Debug, Default, Clone, Copy)]
pub struct Sighting {
    pub position: Vec3,
    /// The velocity of the body that carries the node, if the physics step moves that body.
    pub body_velocity: Option<Vec3>,
    /// How thick the thing is. 0 for a bare node.
    pub size: f32,
    /// The library moves the node in every step. Anything else moves only once a tick.
    pub is_stepped: bool,
    /// `body_velocity` is the whole of its motion. So a rocket on a node is seen as a batched one is.
    pub is_steady: bool,
    /// The way that a located node looks, by [`Space`](super::geometry::Space).
    pub forward: [Vec3; 2],
}

impl Sighting {
    /// The game seconds that the node's move since its last sample stands for. Physics has made the
    /// last tick's move, and a script this tick's.
    fn seconds_moved(&self, clock: Clock) -> f32 {
        match (self.is_stepped, self.body_velocity) {
            (true, Some(_)) => clock.last_dt,
            (true, None) => clock.dt,
            (false, Some(_)) => clock.last_dt * (1 + clock.last_extra_steps) as f32,
            (false, None) => clock.tick_seconds(),
        }
    }

    /// How far this step is ahead of the pose that the node has, in game seconds. Physics has yet to
    /// make the tick's move, and a script has made all of it already.
    pub fn seconds_ahead(&self, clock: Clock) -> f32 {
        match (self.is_stepped, self.body_velocity) {
            (true, _) => 0.0,
            (false, Some(_)) => clock.seconds_into_tick(),
            (false, None) => clock.seconds_into_tick() - clock.extra_steps as f32 * clock.dt,
        }
    }

    /// False in the later steps of a tick for a node that will not move until the next.
    fn is_fresh(&self, clock: Clock) -> bool {
        clock.substep == 0 || self.is_stepped
    }
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Tracker {
    tick: Option<u64>,
    latest: Vec3,
    measured: Vec3,
    velocity: Vec3,
    change: Vec3,
    /// Samples of measured velocity in a row, up to 2.
    samples: u8,
    /// Seconds for which the acceleration has been across the path.
    time_turning: f32,
    /// Seconds for which the node still counts as dodging, and its velocity two samples ago.
    dodging_for: f32,
    earlier_velocity: Vec3,
    detector: OscillationDetector,
    steps: StepDetector,
    pub turn: TurnTracker,
    /// The last answer, which the later steps of a tick go on from.
    #[visit(skip)]
    motion: Motion,
}

impl Tracker {
    /// Call once in each step.
    pub fn follow(&mut self, seen: &Sighting, clock: Clock) -> Motion {
        let reported =
            seen.body_velocity.filter(|velocity| is_finite(*velocity)).unwrap_or_default();
        if seen.is_steady {
            return Motion::steady(seen.position, reported);
        }
        if clock.dt <= 0.0 {
            let velocity = if self.tick.is_some() { self.velocity } else { reported };
            return Motion::steady(seen.position, velocity);
        }

        let is_continuous = self.tick.replace(clock.tick) == Some(clock.tick.wrapping_sub(1));
        self.motion = if !is_continuous || clock.last_dt <= 0.0 {
            self.latest = seen.position;
            self.velocity = reported;
            self.measured = reported;
            self.samples = 0;
            Motion::steady(seen.position, reported)
        } else if seen.is_fresh(clock) {
            let motion = self.sample(seen, reported, clock);
            match seen.seconds_ahead(clock) {
                seconds if seconds < 0.0 && !matches!(motion.trend, Trend::Stepping(_)) => {
                    motion.after(seconds)
                }
                _ => motion,
            }
        } else {
            self.motion.after(clock.dt)
        };
        self.motion
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        self.latest += offset;
    }

    fn sample(&mut self, seen: &Sighting, reported: Vec3, clock: Clock) -> Motion {
        let seconds = seen.seconds_moved(clock);
        let mut step = seen.position - std::mem::replace(&mut self.latest, seen.position);
        // The library has put back whatever it moves itself.
        if clock.follows_gap && !seen.is_stepped {
            let has_run_on = (step - reported * seconds).norm() > 0.5 * seconds * reported.norm();
            if step.amax() <= 2.0 * rounding_at(seen.position) {
                step = Vec3::zeros();
            } else if seen.body_velocity.is_some() && has_run_on {
                step = reported * seconds;
            }
        }
        let measured = step / seconds;
        let last_measured = std::mem::replace(&mut self.measured, measured);

        if let Some((velocity, steps)) = self.steps.update(step, seconds) {
            self.velocity = Vec3::zeros();
            self.samples = 0;
            return Motion {
                trend: Trend::Stepping(steps),
                ..Motion::steady(seen.position, velocity)
            };
        }
        let is_near =
            |other: Vec3| (measured - other).norm() <= TELEPORT_SPEED * yardstick(seen.size, other);
        if !is_near(last_measured) && !is_near(reported) {
            self.samples = 0;
            return Motion::steady(seen.position, self.velocity);
        }
        self.estimate(seen, measured, seconds)
    }

    /// The motion now, given the mean velocity over the last `dt`.
    fn estimate(&mut self, seen: &Sighting, measured: Vec3, dt: f32) -> Motion {
        if self.samples == 0 {
            self.detector = OscillationDetector::default();
        }
        let yardstick = yardstick(seen.size, measured);
        let noise = rounding_at(seen.position) / dt;

        // One sudden change is a bounce or a new order, not an acceleration that will last.
        let change = (measured - self.velocity) / dt;
        let is_lasting =
            self.samples == 2 && change.dot(&self.change) > 0.0 && change.amax() * dt > noise;
        let lasting = if is_lasting {
            change * (self.change.norm() / change.norm()).min(1.0)
        } else {
            Vec3::zeros()
        };
        // A reversal in the middle of a tick is spread over two.
        let earlier = std::mem::replace(&mut self.earlier_velocity, self.velocity);
        let has_reversed = self.samples == 2 && earlier.dot(&measured) < -yardstick.powi(2);
        self.dodging_for = if has_reversed { DODGE_MEMORY } else { self.dodging_for - dt };
        self.velocity = measured;
        self.change = change;
        self.samples = 2.min(self.samples + 1);

        let least = MIN_ACCELERATION * yardstick;
        let (acceleration, trend) = match self.detector.update(measured, least + 20.0 * noise, dt) {
            Some((acceleration, oscillation)) => (acceleration, Trend::Oscillating(oscillation)),
            None => (lasting, self.trend_of(measured, lasting, least, dt)),
        };
        let velocity = measured + acceleration * (0.5 * dt);
        Motion { position: seen.position, velocity, acceleration, trend, floor: None }
    }

    /// Recognises a fall, a dodge, or a circle that is too slow for the oscillation detector.
    fn trend_of(&mut self, velocity: Vec3, acceleration: Vec3, least: f32, dt: f32) -> Trend {
        let speed = velocity.norm();
        let pull = acceleration.norm();
        let is_turning = speed > 0.5 * least
            && pull > 0.2 * least
            && velocity.dot(&acceleration).abs() < 0.1 * speed * pull;
        self.time_turning = if is_turning { self.time_turning + dt } else { 0.0 };
        if self.time_turning >= MIN_TURN_SECONDS {
            let frequency = pull / speed;
            Trend::Oscillating(Oscillation { frequency, jerk: -velocity * frequency.powi(2) })
        } else if -acceleration.y > least.max(0.99 * pull) {
            Trend::Falling
        } else if self.dodging_for > 0.0 {
            Trend::Dodging
        } else {
            Trend::None
        }
    }
}

/// Measures how fast a collider turns.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct TurnTracker {
    tick: Option<u64>,
    rotation: Rotation,
    measured: Vec3,
    #[visit(skip)]
    spin: Vec3,
}

impl TurnTracker {
    /// The rotation in this step, and the angular velocity. `reported` is that of the body.
    pub fn follow(
        &mut self,
        seen: &Sighting,
        rotation: Rotation,
        reported: Vec3,
        clock: Clock,
    ) -> (Rotation, Vec3) {
        if clock.dt <= 0.0 {
            return (rotation, Vec3::zeros());
        }
        let is_continuous = self.tick.replace(clock.tick) == Some(clock.tick.wrapping_sub(1));
        if !is_continuous || seen.is_fresh(clock) {
            self.sample(seen, rotation, reported, clock, is_continuous);
        }
        match seen.seconds_ahead(clock) {
            0.0 => (self.rotation, self.spin),
            seconds => (Rotation::from_scaled_axis(self.spin * seconds) * self.rotation, self.spin),
        }
    }

    fn sample(
        &mut self,
        seen: &Sighting,
        rotation: Rotation,
        reported: Vec3,
        clock: Clock,
        is_continuous: bool,
    ) {
        let last_rotation = std::mem::replace(&mut self.rotation, rotation);
        let last_measured = std::mem::take(&mut self.measured);
        self.spin = Vec3::zeros();
        if is_continuous && last_rotation != rotation && clock.last_dt > 0.0 {
            let turn = (rotation * last_rotation.inverse()).scaled_axis();
            self.measured = turn / seen.seconds_moved(clock);
            // One sudden turn is a flip or a teleport, which will not go on.
            if self.measured.dot(&last_measured) > 0.0 && self.measured.norm() > MIN_SPIN {
                self.spin = self.measured.cap_magnitude(last_measured.norm());
            }
        }
        if is_finite(reported) && reported.norm() > MIN_SPIN {
            self.spin = reported;
        }
    }
}
