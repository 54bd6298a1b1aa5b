//! Follows whatever a turret or rocket is going for: a target, any other node, or a point.

use super::{
    battlefield::{actors::Actor, Battlefield},
    geometry::{is_finite, Vec3},
    motion::Motion,
    node_map::NodeHandle,
    tracking::{Sighting, Tracker},
};
use fyrox::core::visitor::prelude::*;

/// Seconds over which a point's velocity is averaged. A mouse pointer moves in jerks.
const POINT_SMOOTHING: f32 = 0.05;
/// Seconds for which a point must rest for its next move to count as a jump to a new place.
const POINT_REST: f32 = 0.1;
/// How far inside its surface a part of a target is aimed at, as a share of the target's radius.
pub const PART_DEPTH: f32 = 0.2;

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct TrackedTarget {
    pub node: NodeHandle,
    /// From the node's own aim point to the part of it that is aimed at, in the world's axes.
    pub offset: Vec3,
    pub point: Option<Vec3>,
    /// Out of line, so that a swarm stays small.
    pub(crate) watched: Option<Box<WatchedMotion>>,
}

/// The motion of something that is no target, and so is not tracked by the battlefield.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub(crate) struct WatchedMotion {
    pub point: PointMotion,
    pub tracker: Option<Box<Tracker>>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Visit)]
#[visit(optional)]
pub(crate) struct PointMotion {
    last_point: Option<Vec3>,
    point_velocity: Vec3,
    /// The point's velocity over its last move alone.
    last_move: Vec3,
    /// Seconds for which the point still counts as moving.
    moving_for: f32,
    /// Seconds since the point was last given.
    since_order: f32,
}

/// Where the tracked thing is in this tick.
#[derive(Debug, Clone, Copy)]
pub struct TargetState {
    pub motion: Motion,
    /// How far its surface is from the aim point, at least.
    pub radius: f32,
    /// False for a point or a plain node, which have nothing to collide with.
    pub is_solid: bool,
}

impl TargetState {
    /// The part of an actor that is `offset` from its aim point.
    #[inline]
    pub fn of(actor: &Actor, offset: Vec3) -> Self {
        let mut target = Self { motion: actor.motion, radius: actor.radius, is_solid: true };
        if offset != Vec3::zeros() {
            target.motion.position += offset;
            target.radius = (actor.radius - offset.norm()).max(PART_DEPTH * actor.radius);
        }
        target
    }
}

/// A target, and the part of it to aim at.
#[derive(Debug, Default, Clone, Copy, PartialEq, Visit, serde::Serialize, serde::Deserialize)]
#[visit(optional)]
pub struct TargetPart {
    pub node: NodeHandle,
    /// From the target's aim point, in the world's axes.
    pub offset: Vec3,
}

impl TrackedTarget {
    pub fn of_node(node: NodeHandle) -> Self {
        Self { node, ..Self::default() }
    }

    pub fn is_set(&self) -> bool {
        self.node.is_some() || self.point.is_some()
    }

    /// A point that is not finite is ignored.
    pub fn move_to(&mut self, point: Vec3) {
        if is_finite(point) {
            self.node = NodeHandle::NONE;
            self.offset = Vec3::zeros();
            self.point = Some(point);
            self.watched.get_or_insert_default().point.since_order = 0.0;
        }
    }

    /// Whether `point` is only this tick's place of a point that the game keeps giving. One
    /// that has moved faster than `jump_speed` is a new point.
    pub fn is_continued_by(&self, point: Vec3, jump_speed: f32) -> bool {
        let since_order = self.watched.as_ref().map_or(0.0, |watched| watched.point.since_order);
        let is_near = |last: Vec3| (point - last).norm() <= jump_speed * since_order;
        since_order <= POINT_REST && self.point.is_some_and(is_near)
    }

    /// The tracked node, if the battlefield does not hold it. The caller of a step looks that node
    /// up in the scene, and passes in its [`Sighting`].
    #[inline]
    pub fn untracked_node(&self, battlefield: &Battlefield) -> Option<NodeHandle> {
        let is_untracked = self.node.is_some() && battlefield.actors.target(self.node).is_none();
        is_untracked.then_some(self.node)
    }

    /// Call once in each step. None if the node is gone, disabled, dead or cloaked. A point whose
    /// velocity changes by more than `jump_speed` at once has jumped, and is not led for that.
    #[inline]
    pub fn follow(
        &mut self,
        battlefield: &Battlefield,
        sighting: Option<&Sighting>,
        jump_speed: f32,
    ) -> Option<TargetState> {
        if let Some(actor) = battlefield.actors.target(self.node) {
            return actor.can_be_locked().then(|| TargetState::of(actor, self.offset));
        }
        let clock = battlefield.clock;
        let motion = match self.point {
            Some(point) => {
                let watched = self.watched.get_or_insert_default();
                watched.point.follow(point, jump_speed, clock.dt.max(1e-6))
            }
            None => {
                let seen = sighting?;
                let watched = self.watched.get_or_insert_default();
                watched.tracker.get_or_insert_default().follow(seen, clock)
            }
        };
        is_finite(motion.position).then_some(TargetState { motion, radius: 0.0, is_solid: false })
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        let Some(watched) = &mut self.watched else {
            return;
        };
        if let Some(tracker) = &mut watched.tracker {
            tracker.shift(offset);
        }
        // The game may have given its latest point before or after it moved the world.
        if let Some((last, point)) = watched.point.last_point.as_mut().zip(self.point.as_mut()) {
            if (*point - *last).norm() < (*point - *last - offset).norm() {
                *point += offset;
            }
            *last += offset;
        }
    }
}

impl PointMotion {
    fn follow(&mut self, point: Vec3, jump_speed: f32, dt: f32) -> Motion {
        let step = point - self.last_point.replace(point).unwrap_or(point);
        let mut measured = step / dt;
        self.since_order += dt;
        self.moving_for -= dt;
        if measured != Vec3::zeros() {
            let was_resting = std::mem::replace(&mut self.moving_for, POINT_REST) <= 0.0;
            let last_move = std::mem::replace(&mut self.last_move, measured);
            if was_resting || (measured - last_move).norm() > jump_speed.max(last_move.norm()) {
                measured = self.point_velocity;
            }
        }
        let weight = (dt / POINT_SMOOTHING).min(1.0);
        self.point_velocity = self.point_velocity.lerp(&measured, weight);
        Motion::steady(point, self.point_velocity)
    }
}
