//! Keeps a rocket's node where its flight is, and its flight where the game puts the node.

use crate::{
    scene::{physics::set_velocity, pose::world_matrix},
    scripts::prelude::*,
    sim::{
        geometry::{is_finite, origin, point_through, rotation_of, Matrix, Rotation},
        rocket::{flight::Flight, state::on_layer},
    },
    workarounds::half_turn::overwrite_pose,
};

/// What was measured at launch, and what was last written to the node.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct NodeBinding {
    pub radius: f32,
    /// World units for each of the model's own, along its nose.
    pub length_scale: f32,
    /// The Z that the rocket is drawn at, in 2D.
    #[visit(rename = "Z")]
    pub layer: f32,
    pub has_body: bool,
    pub has_avoidance: bool,
    pub has_cluster: bool,
    /// The sweep radius of the rockets that its Cluster releases, once that prefab has been read.
    #[visit(skip)]
    pub cluster_radius: Option<f32>,
    pub written: Vec3,
    /// How far physics may carry the node from `written` in one step.
    pub leeway: f32,
}

/// A rocket's tip and rotation at one moment.
#[derive(Debug, Clone, Copy)]
pub struct TipPose {
    pub tip: Vec3,
    pub rotation: Rotation,
}

impl TipPose {
    #[inline]
    pub fn of(flight: &Flight) -> Self {
        Self { tip: flight.position, rotation: flight.rotation }
    }
}

/// One tick's move, to be shown on a node.
pub struct Move<'a> {
    pub from: TipPose,
    pub flight: &'a Flight,
    /// From the node to the tip, in the model's axes and in world units.
    pub nose: Vec3,
    /// Seconds of flight. A first tick is only partly flown.
    pub seconds: f32,
    /// Give a body the angular velocity of the turn.
    pub spins: bool,
}

impl NodeBinding {
    /// Makes the flight go on from wherever the game has put the node, if the game has moved it.
    #[inline]
    pub fn accept_teleport(
        &mut self,
        graph: &Graph,
        node: NodeHandle,
        nose: Vec3,
        flight: &mut Flight,
    ) {
        let moved = **graph[node].local_transform().position() - self.written;
        if moved.norm_squared() <= self.leeway.powi(2) {
            return;
        }
        let position = origin(&world_matrix(graph, node));
        if is_finite(position) {
            flight.position = flight.space.flatten(position + flight.rotation * nose);
            self.layer = position.z;
        }
    }

    /// Shows the pose from the start of the tick, as the engine does for every body, and gives a
    /// body the velocity that carries it to the next pose.
    #[inline]
    pub fn write_pose(&mut self, graph: &mut Graph, node: NodeHandle, step: &Move) {
        let node_position = |pose: TipPose| {
            let tip_to_node =
                if step.nose == Vec3::zeros() { step.nose } else { pose.rotation * -step.nose };
            on_layer(pose.tip + tip_to_node, step.flight.space, self.layer)
        };
        let (mut position, mut rotation) = (node_position(step.from), step.from.rotation);
        let travel = node_position(TipPose::of(step.flight)) - position;
        self.leeway = if self.has_body { 2.0 * travel.norm() + 0.05 } else { 1e-3 };

        let parent = graph[node].parent();
        if graph.try_get_node(parent).is_ok_and(|it| it.global_transform() != Matrix::identity()) {
            let parent = world_matrix(graph, parent);
            let local = parent.try_inverse().map(|inverse| point_through(&inverse, position));
            let Some(local) = local.filter(|it| is_finite(*it)) else {
                return;
            };
            (position, rotation) = (local, rotation_of(&parent).inverse() * rotation);
            if self.has_body {
                self.leeway = f32::MAX;
            }
        }

        let node = &mut graph[node];
        overwrite_pose(node, position, rotation);
        self.written = position;
        if self.has_body && step.seconds > 0.0 {
            let mut turn = Vec3::zeros();
            if step.spins {
                turn = (step.flight.rotation * step.from.rotation.inverse()).scaled_axis();
            }
            set_velocity(node, travel / step.seconds, turn / step.seconds);
        }
    }
}
