//! Keeps a rocket's node where its flight is, and its flight where the game puts the node.

use crate::{
    scene::{physics::set_velocity, pose::world_matrix},
    scripts::prelude::*,
    sim::{
        geometry::{is_finite, origin, point_through, rotation_of, Matrix, Rotation, Space},
        rocket::{flight::Flight, state::on_layer},
    },
    workarounds::{dead_zone::may_be_ignored, half_turn::overwrite_pose},
};
use fyrox::scene::transform::Transform;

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
    /// For a node that is not plain, the turn from the flight's rotation to the node's. See
    /// [`is_plain`].
    pub model_turn: Option<Rotation>,
    pub has_body: bool,
    pub has_avoidance: bool,
    pub has_cluster: bool,
    /// The node has a Pierce, Bounce or Converge script.
    pub has_abilities: bool,
    /// The team that the Target script on the same node was last given, if there is such a script.
    pub shared_team: Option<u32>,
    /// The sweep radius of the rockets that its Cluster releases, once that prefab has been read.
    #[visit(skip)]
    pub cluster_radius: Option<f32>,
    pub written: Vec3,
    /// How far physics may carry the node from `written` in one step.
    pub leeway: f32,
}

/// Whether a transform's position and rotation alone say where it is and which way it points. An
/// imported model may also have a pre-rotation or offsets, and a flipped one a negative scale.
pub fn is_plain(transform: &Transform) -> bool {
    let offsets = [
        transform.rotation_offset(),
        transform.rotation_pivot(),
        transform.scaling_offset(),
        transform.scaling_pivot(),
    ];
    offsets.iter().all(|offset| ***offset == Vec3::zeros())
        && [transform.pre_rotation(), transform.post_rotation()].iter().all(|it| it.angle() == 0.0)
        && transform.scale().min() >= 0.0
}

/// Gives a transform that is not plain this origin, and this rotation with its pre-rotation included.
pub fn place_exactly(transform: &mut Transform, position: Vec3, rotation: Rotation) {
    let rotation = transform.pre_rotation().inverse() * rotation;
    let offset =
        origin(&transform.set_position(position).set_rotation(rotation).matrix()) - position;
    transform.set_position(position - offset);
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
    /// The nose, of length 1, in the model's axes.
    pub forward: Vec3,
    /// How far the tip is ahead of the node, in world units.
    pub nose: f32,
    /// The length of the tick after the time scale, and before it.
    pub dt: f32,
    pub real_dt: f32,
    /// False for a first tick that started late.
    pub is_whole_tick: bool,
    /// Give a body the angular velocity of the turn.
    pub spins: bool,
}

impl NodeBinding {
    /// Makes the flight go on from wherever the game has put the node, if the game has moved it.
    /// `nose` runs from the node to the tip, in the model's axes. True if it was moved.
    #[inline]
    pub fn accept_teleport(
        &mut self,
        graph: &Graph,
        node: NodeHandle,
        nose: Vec3,
        flight: &mut Flight,
    ) -> bool {
        let moved = **graph[node].local_transform().position() - self.written;
        if moved.norm_squared() <= self.leeway.powi(2) {
            return false;
        }
        let position = origin(&world_matrix(graph, node));
        if is_finite(position) {
            flight.position = flight.space.flatten(position + flight.rotation * nose);
            self.layer = position.z;
        }
        true
    }

    /// Stops the node for a pause. With `stays`, undoes the physics step that it was last sent on.
    #[cold]
    pub fn hold(&mut self, graph: &mut Graph, node: NodeHandle, step: &Move, stays: bool) {
        let (shown, leeway) = (self.written, self.leeway);
        self.write_pose(graph, node, step);
        set_velocity(&mut graph[node], Vec3::zeros(), Vec3::zeros());
        if stays {
            graph[node].local_transform_mut().set_position(shown);
            // The engine may leave the body where that step took it, which is no teleport.
            (self.written, self.leeway) = (shown, leeway);
        }
    }

    /// Shows the pose from the start of the tick, as the engine does for every body, and gives a
    /// body the rocket's velocity.
    #[inline]
    pub fn write_pose(&mut self, graph: &mut Graph, node: NodeHandle, step: &Move) {
        let node_position = |pose: TipPose| {
            let mut position = pose.tip;
            if step.nose != 0.0 {
                position -= pose.rotation * step.forward * step.nose;
            }
            on_layer(position, step.flight.space, self.layer)
        };
        let (mut position, mut rotation) = (node_position(step.from), step.from.rotation);
        self.leeway = 1e-3;
        if self.has_body && step.dt > 0.0 {
            let velocity = if step.is_whole_tick {
                (node_position(TipPose::of(step.flight)) - position) / step.dt
            } else {
                step.flight.velocity(step.forward)
            };
            let mut spin = Vec3::zeros();
            if step.spins {
                spin = (step.flight.rotation * rotation.inverse()).scaled_axis() / step.dt;
            }
            // Physics knows nothing of the time scale, unless the game has fixed its step to suit.
            let fixed_dt = physics_step(graph, step.flight.space);
            let scale = if fixed_dt.is_some() { 1.0 } else { step.dt / step.real_dt };
            // The flight is in charge, so however far physics carries the body is no teleport.
            self.leeway = 2.0 * velocity.norm() * fixed_dt.unwrap_or(step.dt) + 0.05;
            set_velocity(&mut graph[node], velocity * scale, spin * scale);
        }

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
        let (last_written, carried_to) = (self.written, **node.local_transform().position());
        match self.model_turn {
            None => overwrite_pose(node, position, rotation),
            Some(turn) => place_exactly(node.local_transform_mut(), position, rotation * turn),
        }
        self.written = **node.local_transform().position();
        // A rocket that leaves at the end of a long tick has not moved, though its body has.
        if self.has_body && may_be_ignored(last_written, self.written) {
            self.leeway += (carried_to - self.written).norm();
        }
        if self.has_body && self.model_turn.is_some() {
            // The engine writes a body's pose back as if the node had no offsets.
            self.leeway += (self.written - position).norm();
        }
    }
}

/// The length of a physics step, if the scene has fixed one in place of the tick's.
#[inline]
fn physics_step(graph: &Graph, space: Space) -> Option<f32> {
    match space {
        Space::ThreeD => graph.physics.integration_parameters.dt,
        Space::TwoD => graph.physics2d.integration_parameters.dt,
    }
}
