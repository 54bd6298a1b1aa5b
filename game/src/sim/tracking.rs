//! Measures velocities by watching nodes, so that whatever moves a node, its motion is known.
//!
//! "Now" is the pose that will be drawn this tick. Physics and animation have already put that pose
//! in a node's local transform. A script that runs after ours has not, so its move is predicted.

use super::{
    geometry::{is_finite, origin, Matrix, Vec3},
    motion::{Motion, Trend},
    oscillation::{Oscillation, OscillationDetector},
    stepping::StepDetector,
};
use fyrox::core::visitor::prelude::*;

/// A change of velocity in one tick that is taken for a teleport.
pub const TELEPORT_SPEED: f32 = 60.0;
/// Seconds for which a node must accelerate across its path before it is taken to be circling.
const MIN_TURN_SECONDS: f32 = 0.25;
/// The least downward acceleration that is taken for gravity.
const MIN_GRAVITY: f32 = 1.0;
/// Seconds after a sudden reversal for which another is expected.
const DODGE_MEMORY: f32 = 2.5;

#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct Clock {
    /// Counts the ticks in which the scene was read. The count skips one after a gap.
    pub tick: u64,
    pub dt: f32,
    pub last_dt: f32,
}

/// One look at a point on a node.
#[derive(Debug, Clone, Copy)]
pub struct Sighting {
    /// Composed from local transforms.
    pub latest: Vec3,
    /// From the global transform of the last tick.
    pub drawn: Vec3,
    /// The velocity of the body that carries the node, if the physics step moves that body.
    pub body_velocity: Option<Vec3>,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Tracker {
    tick: Option<u64>,
    latest: Vec3,
    drawn: Vec3,
    measured: Vec3,
    velocity: Vec3,
    change: Vec3,
    /// Ticks of measured velocity in a row, up to 2.
    samples: u8,
    /// In the last tick, the node had already moved when it was read.
    moved_early: bool,
    /// Seconds for which the acceleration has been across the path.
    time_turning: f32,
    /// Seconds for which the node still counts as dodging, and its velocity two ticks ago.
    dodging_for: f32,
    earlier_velocity: Vec3,
    detector: OscillationDetector,
    steps: StepDetector,
    /// False after loading a saved game.
    #[visit(skip)]
    is_running: bool,
}

impl Tracker {
    pub fn follow(&mut self, seen: &Sighting, clock: Clock) -> Motion {
        let is_continuous = self.tick.replace(clock.tick).is_some_and(|it| it + 1 == clock.tick);
        let was_loaded = !std::mem::replace(&mut self.is_running, true) && is_continuous;
        // Loading brings global transforms up to date, which hides a body's last step.
        let drawn =
            if was_loaded && seen.body_velocity.is_some() { self.latest } else { seen.drawn };
        let last_drawn = std::mem::replace(&mut self.drawn, drawn);
        let last_latest = std::mem::replace(&mut self.latest, seen.latest);

        let reported = seen.body_velocity.filter(|it| is_finite(*it)).unwrap_or_default();
        let step = seen.latest - drawn;
        // The two positions differ by rounding alone when they were composed in different orders.
        let moves_early = step.amax() > 4e-7 * seen.latest.amax().max(1.0);
        let moved_early = std::mem::replace(&mut self.moved_early, moves_early);
        if !is_continuous || clock.last_dt <= 0.0 || clock.dt <= 0.0 {
            (self.velocity, self.measured, self.samples) = (reported, reported, 0);
            return Motion::steady(seen.latest, reported);
        }

        let moves_late = !moves_early && !moved_early;
        let measured = if moves_late {
            (drawn - last_drawn) / clock.last_dt
        } else if seen.body_velocity.is_some() {
            step / clock.last_dt
        } else {
            step / clock.dt
        };
        let last_measured = std::mem::replace(&mut self.measured, measured);
        if let Some((velocity, steps)) = self.steps.update(seen.latest - last_latest, clock.last_dt)
        {
            (self.velocity, self.samples) = (Vec3::zeros(), 0);
            return Motion {
                trend: Trend::Stepping(steps),
                ..Motion::steady(seen.latest, velocity)
            };
        }
        let is_near = |other: Vec3| (measured - other).norm() <= TELEPORT_SPEED;
        if !is_near(last_measured) && !is_near(reported) {
            self.samples = 0;
            return Motion::steady(seen.latest, self.velocity);
        }

        let motion = self.estimate(seen.latest, measured, clock.last_dt);
        if moves_late {
            motion.after(clock.dt)
        } else {
            motion
        }
    }

    /// The motion now, given the mean velocity over the last `dt`.
    fn estimate(&mut self, position: Vec3, measured: Vec3, dt: f32) -> Motion {
        if self.samples == 0 {
            self.detector = OscillationDetector::default();
        }
        // One sudden change is a bounce or a new order, not an acceleration that will last.
        let change = (measured - self.velocity) / dt;
        let is_lasting = self.samples == 2 && change.dot(&self.change) > 0.0;
        let lasting = if is_lasting {
            change * (self.change.norm() / change.norm()).min(1.0)
        } else {
            Vec3::zeros()
        };
        // A reversal in the middle of a tick is spread over two.
        let earlier = std::mem::replace(&mut self.earlier_velocity, self.velocity);
        let has_reversed = self.samples == 2 && earlier.dot(&measured) < -1.0;
        self.dodging_for = if has_reversed { DODGE_MEMORY } else { self.dodging_for - dt };
        (self.velocity, self.change) = (measured, change);
        self.samples = 2.min(self.samples + 1);

        let (acceleration, trend) = match self.detector.update(measured, dt) {
            Some((acceleration, oscillation)) => (acceleration, Trend::Oscillating(oscillation)),
            None => (lasting, self.trend_of(measured, lasting, dt)),
        };
        let velocity = measured + acceleration * (0.5 * dt);
        Motion { position, velocity, acceleration, trend, floor: None }
    }

    /// Recognises a fall, a dodge, or a circle that is too slow for the oscillation detector.
    fn trend_of(&mut self, velocity: Vec3, acceleration: Vec3, dt: f32) -> Trend {
        let (speed, pull) = (velocity.norm(), acceleration.norm());
        let is_turning =
            speed > 0.5 && pull > 0.2 && velocity.dot(&acceleration).abs() < 0.1 * speed * pull;
        self.time_turning = if is_turning { self.time_turning + dt } else { 0.0 };
        if self.time_turning >= MIN_TURN_SECONDS {
            let frequency = pull / speed;
            Trend::Oscillating(Oscillation { frequency, jerk: -velocity * frequency.powi(2) })
        } else if -acceleration.y > MIN_GRAVITY.max(0.99 * pull) {
            Trend::Falling
        } else if self.dodging_for > 0.0 {
            Trend::Dodging
        } else {
            Trend::None
        }
    }
}

/// Follows what a turret or launcher stands on, rotation included.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct MountTracker {
    point: Tracker,
    drawn: Matrix,
}

/// How the thing that carries a turret or launcher is moving.
#[derive(Debug, Default, Clone, Copy)]
pub struct MountMotion {
    /// The move that a later script is expected to make this tick, in world space.
    pub pending: Option<Matrix>,
    pub velocity: Vec3,
}

impl MountMotion {
    /// Where a world matrix on the mount will be once the pending move is made.
    pub fn predict(&self, matrix: Matrix) -> Matrix {
        self.pending.map_or(matrix, |pending| pending * matrix)
    }
}

impl MountTracker {
    pub fn follow(
        &mut self,
        latest: &Matrix,
        drawn: &Matrix,
        body_velocity: Option<Vec3>,
        clock: Clock,
    ) -> MountMotion {
        let seen = Sighting { latest: origin(latest), drawn: origin(drawn), body_velocity };
        let moved_early = self.point.moved_early;
        let velocity = self.point.follow(&seen, clock).velocity;
        let last_drawn = std::mem::replace(&mut self.drawn, *drawn);
        // A hull can turn on the spot, which the tracked point does not show.
        let turn = (latest - drawn).fixed_view::<3, 3>(0, 0).amax();
        self.point.moved_early |= turn > 1e-6 * latest.amax().min(1.0);

        let moves_late = !self.point.moved_early && !moved_early && last_drawn != *drawn;
        let mut pending = None;
        if moves_late && self.point.samples > 0 {
            let last_move = last_drawn.try_inverse().map(|inverse| drawn * inverse);
            pending = last_move.filter(|it| it.norm_squared().is_finite());
        }
        MountMotion { pending, velocity }
    }
}
