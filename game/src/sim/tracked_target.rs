//! Follows whatever a turret or rocket is going for: a target, any other node, or a point.

use super::{
    battlefield::{actor::Actor, Battlefield},
    geometry::{is_finite, is_zero, Vec3},
    motion::Motion,
    node_map::NodeHandle,
    tracking::{Sighting, Tracker},
};
use crate::sim::launch_target::{Guide, LaunchTarget};
use fyrox::core::visitor::prelude::*;

/// Seconds after which a point that is given again is a new order.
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
    pub guide: Option<Guide>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Visit)]
#[visit(optional)]
pub(crate) struct PointMotion {
    /// The point in the last step.
    last_point: Option<Vec3>,
    /// As the game gave it. A crosshair's own motion says nothing of where a shot should go.
    given_velocity: Vec3,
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
    pub fn point(motion: Motion) -> Self {
        Self { motion, radius: 0.0, is_solid: false }
    }

    /// The part of an actor that is `offset` from its aim point.
    #[inline(always)]
    pub fn of(actor: &Actor, offset: Vec3) -> Self {
        let mut target = Self { motion: actor.motion, radius: actor.radius, is_solid: true };
        if !is_zero(offset) {
            target.motion.position += offset;
            target.radius = (actor.radius - offset.norm()).max(PART_DEPTH * actor.radius);
        }
        target
    }
}

impl TrackedTarget {
    pub fn of_node(node: NodeHandle) -> Self {
        Self { node, ..Self::default() }
    }

    pub fn is_set(&self) -> bool {
        self.node.is_some() || self.point.is_some()
    }

    /// The point then moves on at `velocity`. One that is not finite is ignored.
    pub fn move_to(&mut self, point: Vec3, velocity: Vec3) {
        if is_finite(point + velocity) {
            self.node = NodeHandle::NONE;
            self.offset = Vec3::zeros();
            self.point = Some(point);
            let watched = self.watched.get_or_insert_default();
            watched.point.given_velocity = velocity;
            watched.point.since_order = 0.0;
            watched.guide = None;
        }
    }

    pub fn point_velocity(&self) -> Vec3 {
        self.watched.as_ref().map(|watched| watched.point.given_velocity).unwrap_or_default()
    }

    /// How far the game has moved the point since the last step, beyond any velocity that it gave.
    pub fn point_jump(&self) -> f32 {
        let last = self.watched.as_ref().and_then(|watched| watched.point.last_point);
        last.zip(self.point).map_or(0.0, |(last, point)| (point - last).norm())
    }

    #[inline]
    pub fn guide(&self) -> Option<Guide> {
        self.watched.as_ref()?.guide
    }

    /// `point` is where the guide leads now.
    pub fn guide_to(&mut self, guide: Guide, point: Vec3) {
        self.move_to(point, Vec3::zeros());
        self.watched.get_or_insert_default().guide = Some(guide);
    }

    /// Whether `point` is only this tick's place of a point that the game keeps giving. One
    /// that has moved faster than `jump_speed` is a new point.
    pub fn is_continued_by(&self, point: Vec3, jump_speed: f32) -> bool {
        let since_order = self.watched.as_ref().map_or(0.0, |watched| watched.point.since_order);
        let is_near = |last: Vec3| (point - last).norm() <= jump_speed * since_order;
        since_order <= POINT_REST && self.point.is_some_and(is_near)
    }

    /// The guide, or the tracked node if the battlefield does not hold it. The caller of a step looks that
    /// node up in the scene, and passes in its [`Sighting`].
    #[inline]
    pub fn untracked_node(&self, battlefield: &Battlefield) -> Option<NodeHandle> {
        if self.node.is_none() {
            return self.guide().map(|guide| guide.node);
        }
        battlefield.actors.target(self.node).is_none().then_some(self.node)
    }

    /// Call once in each step. None if the node is gone, disabled, dead or cloaked.
    #[inline(always)]
    pub fn follow(
        &mut self,
        battlefield: &Battlefield,
        sighting: Option<&Sighting>,
    ) -> Option<TargetState> {
        if let Some(actor) = battlefield.actors.target(self.node) {
            return self.follow_actor(actor);
        }
        self.follow_other(battlefield, sighting)
    }

    /// The same, for a caller that has already found the node's actor.
    #[inline(always)]
    pub fn follow_actor(&self, actor: &Actor) -> Option<TargetState> {
        if !actor.can_be_locked() {
            return None;
        }
        Some(TargetState::of(actor, self.offset))
    }

    #[inline(never)]
    fn follow_other(
        &mut self,
        battlefield: &Battlefield,
        sighting: Option<&Sighting>,
    ) -> Option<TargetState> {
        let motion = match self.point {
            Some(point) => Motion::steady(point, self.point_velocity()),
            None => {
                let seen = sighting?;
                let watched = self.watched.get_or_insert_default();
                watched.tracker.get_or_insert_default().follow(seen, battlefield.clock)
            }
        };
        is_finite(motion.position).then_some(TargetState::point(motion))
    }

    /// Moves a point on at the end of a step.
    #[inline]
    pub fn end_step(&mut self, dt: f32) {
        if let Some((watched, point)) = self.watched.as_mut().zip(self.point.as_mut()) {
            *point += watched.point.given_velocity * dt;
            watched.point.last_point = Some(*point);
            watched.point.since_order += dt;
        }
    }

    /// The request that gives a new rocket this point or guide, if there is one.
    pub fn point_for_launch(&self) -> Option<LaunchTarget> {
        let point = || Some(LaunchTarget::at(self.point?, self.point_velocity()));
        self.guide().map(LaunchTarget::Guided).or_else(point)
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
