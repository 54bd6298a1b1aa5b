//! Keeps a rocket's node where its flight is, and its flight where the game puts the node.

use crate::{
    scene::{
        physics::{has_coasted, physics_seconds, set_velocity, Body},
        pose::{is_identity, world_matrix, world_position},
    },
    scripts::prelude::*,
    settings::steering::TurnMode,
    sim::{
        clock::Clock,
        geometry::{
            facing, is_finite, origin, point_through, rotation_of, rounding_at, shortest_turn,
            unit, vector_through, Pose, Rotation, Space,
        },
        rocket::live::LiveRocket,
    },
    workarounds::{dead_zone, half_turn::overwrite_pose},
};
use fyrox::scene::transform::Transform;

/// What was measured at launch, and what was last written to the node.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
#[allow(missing_docs)]
pub struct NodeBinding {
    /// The sweep radius, unless Shape > Radius gives one.
    pub radius: f32,
    /// World units for each of the model's own, along its nose.
    pub length_scale: f32,
    /// For a node that is not simple, the turn from the flight's rotation to the node's. See
    /// [`is_simple`].
    pub model_turn: Option<Rotation>,
    pub has_body: bool,
    /// The colliders that are disabled while the rocket is in a heap. See `workarounds::heaped_bodies`.
    pub heaped_colliders: u32,
    /// The team that the Target script on the same node was last given, if there is such a script.
    pub shared_team: Option<u32>,
    /// The pose in the world that the node shows, which is that of the start of the tick.
    pub shown: Pose,
    /// The node's local rotation when it was launched.
    #[visit(skip)]
    pub launch_rotation: Option<Rotation>,
    /// The node's local position. None accepts any.
    pub written: Option<Vec3>,
    /// How far physics may carry the node from `written` in one step.
    pub leeway: f32,
}

/// Whether a transform's position and rotation alone say where it is and which way it points. An
/// imported model may also have a pre-rotation or offsets, and a flipped one a negative scale.
fn is_simple(transform: &Transform) -> bool {
    let offsets = [
        transform.rotation_offset(),
        transform.rotation_pivot(),
        transform.scaling_offset(),
        transform.scaling_pivot(),
    ];
    offsets.iter().all(|offset| ***offset == Vec3::zeros())
        && [transform.pre_rotation(), transform.post_rotation()]
            .iter()
            .all(|turn| turn.angle() == 0.0)
        && transform.scale().min() >= 0.0
}

/// Gives a transform that is not simple this origin, and this rotation with its pre-rotation included.
fn place_exactly(transform: &mut Transform, position: Vec3, rotation: Rotation) {
    let rotation = transform.pre_rotation().inverse() * rotation;
    let offset =
        origin(&transform.set_position(position).set_rotation(rotation).matrix()) - position;
    transform.set_position(position - offset);
}

impl NodeBinding {
    /// Finds the turn that makes a model point where its flight does. `forward` is the model's nose.
    pub fn fit_model(&mut self, graph: &Graph, node: NodeHandle, forward: Vec3, space: Space) {
        let transform = graph[node].local_transform();
        self.model_turn = (!is_simple(transform)).then(|| {
            // What the transform does to the nose apart from its rotation and pre-rotation.
            let rotation = **transform.pre_rotation() * **transform.rotation();
            let nose = rotation.inverse() * vector_through(&transform.matrix(), forward);
            shortest_turn(unit(space.flatten(nose)).unwrap_or(forward), forward, space)
        });
    }

    /// The pose of a flight that starts as the node is. None if that is not finite.
    pub fn read_pose(
        &mut self,
        graph: &Graph,
        node: NodeHandle,
        forward: Vec3,
        space: Space,
    ) -> Option<Pose> {
        let matrix = world_matrix(graph, node);
        if !matrix.norm_squared().is_finite() {
            return None;
        }
        let heading = unit(space.flatten(vector_through(&matrix, forward))).unwrap_or(forward);
        let rotation = match space {
            Space::ThreeD => {
                let rotation = rotation_of(&matrix);
                shortest_turn(rotation * forward, heading, space) * rotation
            }
            Space::TwoD => facing(forward, heading, space),
        };
        let transform = graph[node].local_transform();
        self.model_turn = (!is_simple(transform)).then(|| {
            let parent = rotation_of(&world_matrix(graph, graph[node].parent()));
            rotation.inverse() * parent * **transform.pre_rotation() * **transform.rotation()
        });
        Some(Pose { position: origin(&matrix), rotation })
    }

    /// Whether the game has moved the node. A body that has only coasted on while the scripts were
    /// held back was not moved.
    #[inline]
    pub fn was_moved(&self, node: &Node, follows_gap: bool) -> bool {
        let Some(written) = self.written else {
            return false;
        };
        let offset = **node.local_transform().position() - written;
        if offset.norm_squared() <= self.leeway.powi(2) {
            return false;
        }
        let velocity = || Body::of(node).map(|body| body.velocity).unwrap_or_default();
        !(follows_gap && has_coasted(offset, velocity()))
    }

    /// Makes the flight go on from wherever the game has put the node.
    #[cold]
    pub fn accept_teleport(&mut self, graph: &Graph, node: NodeHandle, rocket: &mut LiveRocket) {
        let position = world_position(graph, node);
        if is_finite(position) {
            let tip = position + rocket.state.heading(&rocket.spec) * rocket.spec.nose;
            rocket.state.flight.position = rocket.state.flight.space.flatten(tip);
            rocket.state.layer = position.z;
        }
        self.written = None;
        self.shown = rocket.pose_before(0.0);
    }

    /// Shows the pose from the start of the tick, as the engine does for every body, and gives a body the
    /// rocket's velocity, which in a pause is none.
    #[inline]
    pub fn show(&mut self, graph: &mut Graph, node: NodeHandle, rocket: &LiveRocket, clock: Clock) {
        self.place(graph, node, self.shown);
        if !self.has_body {
            return;
        }
        let seconds = clock.tick_seconds();
        if seconds <= 0.0 {
            set_velocity(&mut graph[node], Vec3::zeros(), Vec3::zeros());
            return;
        }

        let now = rocket.pose_before(0.0);
        let flight = &rocket.state.flight;
        let has_started_late = flight.age < 0.999 * seconds;
        let velocity = if has_started_late {
            rocket.velocity()
        } else {
            (now.position - self.shown.position) / seconds
        };
        let mut spin = Vec3::zeros();
        if rocket.spec.steering.turn_mode == TurnMode::AngularVelocity {
            spin = (now.rotation * self.shown.rotation.inverse()).scaled_axis() / seconds;
        }
        // Physics knows nothing of the time scale, unless the game has fixed its step to suit.
        let physics_dt = physics_seconds(graph, flight.space, clock.real_dt);
        let scale = if physics_dt == clock.real_dt { seconds / clock.real_dt } else { 1.0 };
        set_velocity(&mut graph[node], velocity * scale, spin * scale);
        // The flight is in charge, so however far physics carries the body is no teleport.
        self.leeway += 2.0 * scale * velocity.norm() * physics_dt;
    }

    /// Puts the node at a pose in the world.
    #[inline]
    pub fn place(&mut self, graph: &mut Graph, node: NodeHandle, pose: Pose) {
        let Pose { mut position, mut rotation } = pose;
        let parent = graph[node].parent();
        let is_carried = graph.try_get_node(parent).is_ok_and(|parent| {
            !is_identity(&parent.global_transform())
                || !is_identity(&parent.local_transform().matrix())
        });
        if is_carried {
            let parent = world_matrix(graph, parent);
            let local = parent.try_inverse().map(|inverse| point_through(&inverse, position));
            let Some(local) = local.filter(|local| is_finite(*local)) else {
                return;
            };
            position = local;
            rotation = rotation_of(&parent).inverse() * rotation;
        }

        if self.has_body && **graph[node].local_transform().position() != position {
            dead_zone::prepare_move(graph, node, pose.position);
        }
        let node = &mut graph[node];
        match self.model_turn {
            None => overwrite_pose(node, position, rotation),
            Some(turn) => place_exactly(node.local_transform_mut(), position, rotation * turn),
        }
        let written = **node.local_transform().position();
        self.written = Some(written);
        self.leeway = 0.0;
        if self.has_body {
            // The engine writes a body's pose back as if the node had no offsets, and from the world.
            self.leeway =
                (written - position).norm() + 0.5 * self.radius + 16.0 * rounding_at(pose.position);
            if is_carried {
                self.written = None;
            }
        }
    }
}
