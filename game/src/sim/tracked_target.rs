//! Follows whatever a turret or rocket is going for: a target, any other node, or a point.

use super::{
    battlefield::{actors::Actor, Battlefield},
    geometry::{is_finite, Vec3},
    motion::Motion,
    node_map::NodeHandle,
    tracking::{Sighting, Tracker, TELEPORT_SPEED},
};
use crate::settings::declare::prelude::*;

/// Seconds over which a point's velocity is averaged. A mouse pointer moves in jerks.
const POINT_SMOOTHING: f32 = 0.05;
/// Seconds for which a point must rest for its next move to count as a jump to a new place.
const POINT_REST: f32 = 0.1;
/// How far inside its surface a part of a target is aimed at, as a share of the target's radius.
pub const PART_DEPTH: f32 = 0.2;

#[derive(Debug, Default, Clone)]
pub struct TrackedTarget {
    pub node: NodeHandle,
    /// From the node's own aim point to the part of it that is aimed at, in the world's axes.
    pub offset: Vec3,
    pub point: Option<Vec3>,
    /// Out of line, so that a swarm stays small.
    measured: Option<Box<Measured>>,
}

/// The motion of something that is no target, and so is not tracked by the battlefield.
#[derive(Debug, Default, Clone)]
struct Measured {
    point: PointMotion,
    node: Option<Box<Tracker>>,
}

// Released files hold all of these as one struct's fields. Every field is optional on loading.
impl Visit for TrackedTarget {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        let _ = self.node.visit("Node", &mut region);
        let _ = self.offset.visit("Offset", &mut region);
        let _ = self.point.visit("Point", &mut region);
        let mut measured = self.measured.take().unwrap_or_default();
        let _ = measured.point.visit("", &mut region);
        let _ = measured.node.visit("Tracker", &mut region);
        let is_used = measured.point != PointMotion::default() || measured.node.is_some();
        self.measured = is_used.then_some(measured);
        Ok(())
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
struct PointMotion {
    last_point: Option<Vec3>,
    velocity: Vec3,
    /// The point's velocity over its last move alone.
    last_move: Vec3,
    /// Seconds for which the point still counts as moving.
    moving_for: f32,
    /// Seconds since the point was last given.
    since_order: f32,
}

save_flattened!(PointMotion {
    last_point: "LastPoint",
    velocity: "PointVelocity",
    last_move: "LastMove",
    moving_for: "MovingFor",
    since_order: "SinceOrder",
});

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
#[derive(Debug, Default, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct TargetPart {
    pub node: NodeHandle,
    /// From the target's aim point, in the world's axes.
    pub offset: Vec3,
}

// Released files hold a turret's candidates as bare handles, so the offset is saved beside the handle.
impl Visit for TargetPart {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.node.visit(name, visitor)?;
        let _ = self.offset.visit(&format!("{name}Offset"), visitor);
        Ok(())
    }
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
            (self.node, self.offset, self.point) = (NodeHandle::NONE, Vec3::zeros(), Some(point));
            self.measured.get_or_insert_default().point.since_order = 0.0;
        }
    }

    /// Whether `point` is only this tick's place of a point that the game keeps giving.
    pub fn is_continued_by(&self, point: Vec3) -> bool {
        let since_order = self.measured.as_ref().map_or(0.0, |it| it.point.since_order);
        let is_near = |last: Vec3| (point - last).norm() <= TELEPORT_SPEED * since_order;
        since_order <= POINT_REST && self.point.is_some_and(is_near)
    }

    /// The tracked node, if the battlefield does not hold it. The caller of a step looks that node
    /// up in the scene, and passes in its [`Sighting`].
    #[inline]
    pub fn plain_node(&self, field: &Battlefield) -> Option<NodeHandle> {
        (self.node.is_some() && field.actors.target(self.node).is_none()).then_some(self.node)
    }

    /// Call once a tick. None if the node is gone, disabled, dead or cloaked.
    #[inline]
    pub fn follow(
        &mut self,
        field: &Battlefield,
        plain_node: Option<&Sighting>,
    ) -> Option<TargetState> {
        if let Some(actor) = field.actors.target(self.node) {
            return actor.can_be_locked().then(|| TargetState::of(actor, self.offset));
        }
        let motion = match self.point {
            Some(point) => {
                self.measured.get_or_insert_default().point.follow(point, field.clock.dt.max(1e-6))
            }
            None => {
                let seen = plain_node?;
                self.measured
                    .get_or_insert_default()
                    .node
                    .get_or_insert_default()
                    .follow(seen, field.clock)
            }
        };
        is_finite(motion.position).then_some(TargetState { motion, radius: 0.0, is_solid: false })
    }
}

impl PointMotion {
    fn follow(&mut self, point: Vec3, dt: f32) -> Motion {
        let step = point - self.last_point.replace(point).unwrap_or(point);
        let mut measured = step / dt;
        self.since_order += dt;
        self.moving_for -= dt;
        if measured != Vec3::zeros() {
            let was_resting = std::mem::replace(&mut self.moving_for, POINT_REST) <= 0.0;
            let last_move = std::mem::replace(&mut self.last_move, measured);
            if was_resting || (measured - last_move).norm() > TELEPORT_SPEED.max(last_move.norm()) {
                measured = self.velocity;
            }
        }
        let weight = (dt / POINT_SMOOTHING).min(1.0);
        self.velocity = self.velocity.lerp(&measured, weight);
        Motion::steady(point, self.velocity)
    }
}
