//! Velocities from watching nodes, so that it does not matter what moves them.
//!
//! "Now" is the pose that will be drawn this tick. Physics and animation have already put it in a
//! node's local transform. A script that runs after ours has not, so its move is predicted.

use super::pose::{origin, Matrix};
use crate::sim::{geometry::is_finite, rhythm::Listener, Motion, Vec3};

/// A change of velocity in one tick that is taken for a teleport.
const JUMP: f32 = 60.0;

#[derive(Debug, Default, Clone, Copy)]
pub struct Clock {
    /// Counts the ticks in which the scene was looked at. It skips one after a gap.
    pub tick: u64,
    pub dt: f32,
    pub last_dt: f32,
}

/// One look at a point on a node.
pub struct Sighting {
    /// Composed from local transforms.
    pub latest: Vec3,
    /// From the global transform of the last tick.
    pub drawn: Vec3,
    /// The velocity of the body that carries it, if the physics step moves that body.
    pub body_velocity: Option<Vec3>,
}

#[derive(Debug, Default, Clone)]
pub struct Tracker {
    tick: Option<u64>,
    drawn: Vec3,
    measured: Vec3,
    velocity: Vec3,
    change: Vec3,
    /// Ticks of measured velocity in a row, up to 2.
    samples: u8,
    moved_early: bool,
    listener: Listener,
}

impl Tracker {
    pub fn follow(&mut self, seen: &Sighting, clock: Clock) -> Motion {
        let is_continuous = self.tick.replace(clock.tick).is_some_and(|it| it + 1 == clock.tick);
        let last_drawn = std::mem::replace(&mut self.drawn, seen.drawn);
        let reported = seen.body_velocity.filter(|it| is_finite(*it)).unwrap_or_default();
        let step = seen.latest - seen.drawn;
        // The two differ by rounding alone when they were composed in different orders.
        let moves_early = step.amax() > 4e-7 * seen.latest.amax().max(1.0);
        let moved_early = std::mem::replace(&mut self.moved_early, moves_early);
        if !is_continuous || clock.last_dt <= 0.0 || clock.dt <= 0.0 {
            (self.velocity, self.measured, self.samples) = (reported, reported, 0);
            return Motion { velocity: reported, ..Motion::still(seen.latest) };
        }

        let moves_late = !moves_early && !moved_early;
        let measured = match seen.body_velocity {
            _ if moves_late => (seen.drawn - last_drawn) / clock.last_dt,
            Some(_) => step / clock.last_dt,
            None => step / clock.dt,
        };
        let last_measured = std::mem::replace(&mut self.measured, measured);
        let is_near = |other: Vec3| (measured - other).norm() <= JUMP;
        if !is_near(last_measured) && !is_near(reported) {
            self.samples = 0;
            return Motion { velocity: self.velocity, ..Motion::still(seen.latest) };
        }

        if self.samples == 0 {
            self.listener = Listener::default();
        }
        // One sudden change is a bounce or a new order, not an acceleration that will last.
        let change = (measured - self.velocity) / clock.last_dt;
        let acceleration = match self.samples {
            2 if change.dot(&self.change) > 0.0 => {
                change * (self.change.norm() / change.norm()).min(1.0)
            }
            _ => Vec3::zeros(),
        };
        (self.velocity, self.change, self.samples) = (measured, change, 2.min(self.samples + 1));
        let heard = self.listener.hear(measured, clock.last_dt);
        let (acceleration, rhythm) =
            heard.map_or((acceleration, None), |(now, it)| (now, Some(it)));
        let velocity = measured + acceleration * (0.5 * clock.last_dt);
        let motion = Motion { position: seen.latest, velocity, acceleration, rhythm };
        if moves_late {
            motion.after(clock.dt)
        } else {
            motion
        }
    }
}

/// Follows what a turret or launcher stands on, rotation included.
#[derive(Debug, Default, Clone)]
pub struct MountTracker {
    point: Tracker,
    drawn: Matrix,
}

#[derive(Debug, Clone, Copy)]
pub struct Mount {
    /// The move that a later script is expected to make this tick, in world space.
    pub pending: Option<Matrix>,
    pub velocity: Vec3,
}

impl Mount {
    pub fn settle(&self, matrix: Matrix) -> Matrix {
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
    ) -> Mount {
        let seen = Sighting { latest: origin(latest), drawn: origin(drawn), body_velocity };
        let moved_early = self.point.moved_early;
        let velocity = self.point.follow(&seen, clock).velocity;
        let last_drawn = std::mem::replace(&mut self.drawn, *drawn);
        // A hull can turn on the spot, which the tracked point does not show.
        let turned =
            (latest - drawn).fixed_view::<3, 3>(0, 0).amax() > 1e-6 * latest.amax().min(1.0);
        self.point.moved_early |= turned;
        let moves_late = !self.point.moved_early && !moved_early && last_drawn != *drawn;
        let is_steady = self.point.samples > 0;
        let pending = (moves_late && is_steady).then(|| Some(drawn * last_drawn.try_inverse()?));
        let pending = pending.flatten().filter(|pending| pending.norm_squared().is_finite());
        Mount { pending, velocity }
    }
}
