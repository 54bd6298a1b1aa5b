//! Following whatever a turret or rocket was told to go for: a target, any other node, or a point.

use super::prelude::*;
use crate::{
    sim::{geometry::is_finite, Motion},
    world::{
        index::Index,
        physics::carried_velocity,
        pose::{is_active, origin, world_matrix},
        tracking::{Sighting, Tracker},
    },
};

/// Seconds over which a point's velocity is averaged. A mouse pointer moves in jerks.
const SMOOTHING: f32 = 0.05;

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Watch {
    pub node: NodeHandle,
    pub point: Option<Vec3>,
    last_point: Option<Vec3>,
    point_velocity: Vec3,
    #[visit(skip)]
    tracker: Option<Box<Tracker>>,
}

/// What is seen of the thing watched.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    pub motion: Motion,
    pub girth: f32,
    /// Whether it is a target, and so has something to collide with.
    pub is_target: bool,
}

impl Watch {
    pub fn of_node(node: NodeHandle) -> Self {
        Self { node, ..Self::default() }
    }

    pub fn is_set(&self) -> bool {
        self.node.is_some() || self.point.is_some()
    }

    /// A point that is not finite is ignored.
    pub fn move_to(&mut self, point: Vec3) {
        if is_finite(point) {
            (self.node, self.point) = (Handle::NONE, Some(point));
        }
    }

    /// Call once a tick. None if the node is gone, disabled, dead or cloaked.
    #[inline]
    pub fn follow(&mut self, graph: &Graph, index: &Index) -> Option<Mark> {
        match index.actors.get(self.node).filter(|actor| actor.traits.profile.is_some()) {
            Some(actor) => actor.can_be_locked().then_some(Mark {
                motion: actor.motion,
                girth: actor.girth,
                is_target: true,
            }),
            None => {
                let motion = self.follow_other(graph, index)?;
                Some(Mark { motion, girth: 0.0, is_target: false })
            }
        }
    }

    fn follow_other(&mut self, graph: &Graph, index: &Index) -> Option<Motion> {
        let dt = index.clock.dt.max(1e-6);
        if let Some(position) = self.point {
            let step = position - self.last_point.replace(position).unwrap_or(position);
            self.point_velocity = self.point_velocity.lerp(&(step / dt), (dt / SMOOTHING).min(1.0));
            return Some(Motion { velocity: self.point_velocity, ..Motion::still(position) });
        }
        let node = graph.try_get_node(self.node).ok().filter(|_| is_active(graph, self.node))?;
        let seen = Sighting {
            latest: origin(&world_matrix(graph, self.node)),
            drawn: node.global_position(),
            body_velocity: carried_velocity(graph, self.node),
        };
        let motion = self.tracker.get_or_insert_default().follow(&seen, index.clock);
        is_finite(motion.position).then_some(motion)
    }
}
