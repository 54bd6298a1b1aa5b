//! Moves and turns a node for a Patrol, whether or not it is a body.
//!
//! A body that physics moves is given a velocity, so that it pushes and is stopped as any other is.
//! In a tick of several steps it is put where each step starts, and put back at the end.

use super::{
    physics::{has_coasted, physics_seconds, set_velocity, Body},
    pose::{world_matrix, world_position},
};
use crate::{
    sim::{
        clock::Clock,
        geometry::{
            about, point_through, rotation_of, rounding_at, turn_between, unit, vector_through,
            Matrix, Rotation, Space, Vec3,
        },
        node_map::NodeHandle,
    },
    workarounds::dead_zone,
};
use fyrox::{core::visitor::prelude::*, scene::graph::Graph};

/// In radians.
const NEARLY_ABOUT_TURN: f32 = 3.1;

/// Positions are in the frame of the node's parent.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Mover {
    /// Where the node has got to. None takes that from the node.
    position: Option<Vec3>,
    /// Where it was at the start of the tick.
    start: Vec3,
    /// A body's own rotation cannot be read back: see `workarounds::half_turn`.
    rotation: Option<Rotation>,
    was_moved_in_pause: bool,
}

/// How a mover faces the way that it goes.
pub struct Facing {
    pub space: Space,
    /// In the node's own axes.
    pub forward: Vec3,
    /// The most radians to turn.
    pub max_turn: f32,
}

impl Mover {
    pub fn has_position(&self) -> bool {
        self.position.is_some()
    }

    /// Makes the next tick take the node's position as it finds it.
    pub fn forget_position(&mut self) {
        self.position = None;
    }

    /// Finds where the node is, and undoes what physics has done to it by itself. True if something
    /// else has moved it.
    pub fn begin_tick(&mut self, graph: &Graph, handle: NodeHandle, clock: Clock) -> bool {
        let node = &graph[handle];
        let found = **node.local_transform().position();
        let expected = self.position.unwrap_or(found);
        let stride = expected - self.start;
        let offset = found - expected;
        let body = Body::of(node);
        let has_run_on = clock.follows_gap
            && body.is_some_and(|body| body.is_simulated())
            && has_coasted(offset, stride);
        // A saved game may be from before the tick's physics step.
        let is_behind = clock.follows_gap && found == self.start && body.is_some();
        // Physics holds the body's place in the world, where it may be much further from the origin.
        let rounding = rounding_at(found).max(rounding_at(world_position(graph, handle)));
        let is_on_course =
            has_run_on || is_behind || offset.norm() <= 1e-3 * stride.norm() + 8.0 * rounding;

        self.start = if is_on_course { expected } else { found };
        self.position = Some(self.start);
        if body.is_none() {
            self.rotation = None;
        }
        std::mem::take(&mut self.was_moved_in_pause)
            || !is_on_course && offset.norm() > 4.0 * stride.norm()
    }

    /// Where the node has got to in the world, whose parent has the world matrix `parent`.
    pub fn world_position(&self, parent: &Matrix) -> Vec3 {
        point_through(parent, self.position.unwrap_or(self.start))
    }

    /// Makes one step's `movement`, which is in the world. True if that is left to physics.
    pub fn step(
        &mut self,
        graph: &mut Graph,
        handle: NodeHandle,
        parent: &Matrix,
        movement: Vec3,
        facing: &Facing,
    ) -> bool {
        let is_simulated = Body::of(&graph[handle]).is_some_and(|body| body.is_simulated());
        let Some(to_parent) = parent.try_inverse() else {
            return is_simulated;
        };
        let before = self.position.unwrap_or(self.start);
        let after = before + vector_through(&to_parent, movement);
        self.position = Some(after);
        self.place(graph, handle, parent, if is_simulated { before } else { after });
        if facing.max_turn <= 0.0 {
            self.rotation = None;
            return is_simulated;
        }

        // The node turns only about its up axis, so that it stays upright on a slope.
        let transform = graph[handle].local_transform_mut();
        let mut rotation = self.rotation.unwrap_or(**transform.rotation());
        let up = facing.space.yaw_axis();
        let level = |direction: Vec3| unit(direction - up * direction.dot(&up));
        let nose =
            vector_through(&(parent * transform.set_rotation(rotation).matrix()), facing.forward);
        if let Some((nose, ahead)) = level(nose).zip(level(movement)) {
            let (axis, angle) = turn_between(nose, ahead, facing.space);
            // Rounding must not choose the way round at the end of a route.
            let side = if angle > NEARLY_ABOUT_TURN { 1.0 } else { axis.dot(&up).signum() };
            let axis = rotation_of(parent).inverse() * up * side;
            rotation = about(axis, angle.min(facing.max_turn)) * rotation;
            rotation.renormalize_fast();
            transform.set_rotation(rotation);
        }
        self.rotation = Some(rotation);
        is_simulated
    }

    /// Takes the place of [`begin_tick`](Self::begin_tick) and the steps in a pause. A move by the game is
    /// left for the next tick that runs to find.
    pub fn hold(&mut self, graph: &Graph, handle: NodeHandle, clock: Clock) {
        self.was_moved_in_pause = self.begin_tick(graph, handle, clock);
    }

    /// Sends a body that physics moves on the whole tick's move, which in a pause is none.
    pub fn end_tick(&self, graph: &mut Graph, handle: NodeHandle, real_dt: f32) {
        let Some(body) = Body::of(&graph[handle]) else {
            return;
        };
        if let Some(rotation) = self.rotation {
            graph[handle].local_transform_mut().set_rotation(rotation);
        }
        if body.is_simulated() {
            let parent = world_matrix(graph, graph[handle].parent());
            self.place(graph, handle, &parent, self.start);
            let movement =
                vector_through(&parent, self.position.unwrap_or(self.start) - self.start);
            let seconds = physics_seconds(graph, body.space, real_dt);
            let velocity = if seconds > 0.0 { movement / seconds } else { Vec3::zeros() };
            set_velocity(&mut graph[handle], velocity, Vec3::zeros());
        }
    }

    fn place(&self, graph: &mut Graph, handle: NodeHandle, parent: &Matrix, position: Vec3) {
        if **graph[handle].local_transform().position() == position {
            return;
        }
        if Body::of(&graph[handle]).is_some() {
            dead_zone::prepare_move(graph, handle, point_through(parent, position));
        }
        graph[handle].local_transform_mut().set_position(position);
    }
}
