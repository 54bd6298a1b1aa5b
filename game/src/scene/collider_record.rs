//! Follows one collider node from tick to tick, and copies it into the battlefield.

use super::{
    collider_pose::{collider_pose, world_to_shape, ColliderPose, RotationCache},
    physics::{spin_of, Body, ColliderNode, ShapeCopy},
    pose::{ancestors, carried_velocity, is_active, world_matrix},
    shape_sources::{source_nodes, SourceReader, SourceStamp},
    shapes,
};
use crate::sim::{
    battlefield::{
        colliders::{Collider, Surface},
        Battlefield,
    },
    geometry::{is_finite, origin, Matrix, Rotation, Vec3},
    motion::Motion,
    node_map::{NodeHandle, NodeMap},
    tracking::{Clock, Sighting, Tracker},
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use parry3d::shape::SharedShape;

/// Radians a second below which a turn is taken for rounding.
const MIN_SPIN: f32 = 1e-3;

/// A collider node, and the tick in which it is read.
#[derive(Clone, Copy)]
pub struct ColliderReading<'a> {
    pub graph: &'a Graph,
    pub clock: Clock,
    pub handle: NodeHandle,
    pub node: &'a Node,
    pub surface: Surface,
    /// Read the collider as a game that started now would, whatever came before.
    pub is_fresh_start: bool,
}

#[derive(Default)]
pub struct ColliderRecord {
    owner: NodeHandle,
    /// Set while the collider is static scenery that has not moved since the last tick.
    rest: Option<Rest>,
    built: Option<BuiltShape>,
    sources: SourceReader,
    /// False while the collider is not solid, and its shape is left as it was.
    has_read_sources: bool,
    rotation_cache: RotationCache,
    last_turn: Option<Turn>,
}

struct Rest {
    drawn: Matrix,
    groups: u32,
}

/// A shape, and what it was built from.
struct BuiltShape {
    shape: Option<SharedShape>,
    settings: ShapeCopy,
    stamp: SourceStamp,
    /// Where each source was in the shape's frame.
    source_matrices: Vec<Matrix>,
    /// The placement of the sources when they were last read.
    last_placement: u64,
    /// The last tick in which that placement changed.
    moved_in: Option<u64>,
}

struct Turn {
    tick: u64,
    rotation: Rotation,
    spin: Vec3,
}

impl ColliderRecord {
    /// Call whenever the collider or one of its ancestors has a new tag, script or parent.
    pub fn set_owner(&mut self, owner: NodeHandle) {
        (self.owner, self.rest) = (owner, None);
    }

    /// Whether this is scenery at rest that the engine's physics has seen no change to. The engine
    /// updates global transforms and flags as it passes changes on, so no ancestor need be read.
    pub fn is_unchanged(&mut self, reading: ColliderReading) -> bool {
        let ColliderReading { graph, handle, node, .. } = reading;
        let (Some(rest), Some(built)) = (&self.rest, &self.built) else {
            return false;
        };
        let body = || graph.try_get_node(node.parent()).ok().and_then(Body::of);
        node.is_globally_enabled()
            && reading.surface == Surface::Plain
            && node.global_transform() == rest.drawn
            && body().is_some_and(|it| it.kind == RigidBodyType::Static)
            && ColliderNode::of(node).is_some_and(|it| {
                !it.is_sensor
                    && it.groups == rest.groups
                    && it.shape.matches(&built.settings)
                    && self.sources.stamp(graph, handle, it.shape) == built.stamp
            })
    }

    /// Whether the collider's meshes, terrain or tiles differ from those its shape was built from.
    pub fn has_stale_shape(&mut self, graph: &Graph, handle: NodeHandle) -> bool {
        let collider = graph.try_get_node(handle).ok().and_then(ColliderNode::of);
        self.has_read_sources
            && collider.zip(self.built.as_ref()).is_some_and(|(collider, built)| {
                self.sources.stamp(graph, handle, collider.shape) != built.stamp
            })
    }

    /// Puts the collider into the battlefield. None if nothing can touch it in this tick.
    pub fn place(
        &mut self,
        reading: ColliderReading,
        field: &mut Battlefield,
        trackers: &mut NodeMap<Tracker>,
    ) -> Option<()> {
        let ColliderReading { graph, clock, handle, node, .. } = reading;
        self.rest = None;
        self.has_read_sources = false;
        let collider = ColliderNode::of(node)?;
        let body_node = graph.try_get_node(node.parent()).ok()?;
        let body = Body::of(body_node).filter(|it| it.space == collider.shape.space());
        let Some(body) = body.filter(|_| is_active(graph, handle)) else {
            // The engine drops its shape too, and builds a new one when the collider is back.
            self.built = None;
            return None;
        };
        let owner = field.actors.get_mut(self.owner);
        let surface = reading.surface;
        let is_solid =
            !collider.is_sensor || surface.is_shield() || surface.is_hit_box() && owner.is_some();
        if !is_solid || owner.as_ref().is_some_and(|it| it.info.is_dying) {
            return None;
        }

        let body_matrix = world_matrix(graph, node.parent());
        let pose = collider_pose(graph, node, &body_matrix, body.space, &mut self.rotation_cache);
        if !pose.to_homogeneous().norm_squared().is_finite() {
            return None;
        }
        self.update_shape(reading, collider, &pose);
        self.has_read_sources = true;
        let matrix = body_matrix * node.local_transform().matrix();
        let (rotation, spin) =
            self.follow_turn(reading, pose.rotation, &matrix, spin_of(body_node));
        let shape = self.built.as_ref()?.shape.as_ref()?;
        if let Some(owner) = owner {
            if surface.is_hit_box() && !std::mem::replace(&mut owner.has_hit_boxes, true) {
                owner.colliders.clear();
            }
            if surface.is_hit_box() == owner.has_hit_boxes {
                owner.colliders.push(handle);
            }
        }

        let seen = Sighting {
            latest: origin(&matrix),
            drawn: node.global_position(),
            body_velocity: carried_velocity(graph, node.parent()),
        };
        let motion = trackers.entry(handle, Tracker::default).follow(&seen, clock);
        let position = pose.translation.vector + (motion.position - seen.latest);
        let middle: Vec3 = shape.compute_local_aabb().center().into();

        let make = || Collider::new(handle, shape.clone());
        field.colliders.place(handle, clock.dt, make, |placed| {
            let is_still = placed.position == position
                && placed.rotation == rotation
                && motion.velocity == Vec3::zeros()
                && motion.acceleration == Vec3::zeros();
            if is_still
                && body.kind == RigidBodyType::Static
                && self.owner.is_none()
                && surface == Surface::Plain
            {
                self.rest = Some(Rest { drawn: node.global_transform(), groups: collider.groups });
            }
            if !std::sync::Arc::ptr_eq(&placed.shape.0, &shape.0) {
                placed.shape = shape.clone();
            }
            (placed.body, placed.owner) = (node.parent(), self.owner);
            (placed.position, placed.rotation) = (position, rotation);
            placed.spin = if shape.as_ball().is_some() { Vec3::zeros() } else { spin };
            placed.motion = Motion { position: position + rotation * middle, ..motion };
            (placed.groups, placed.surface) = (collider.groups, surface);
            placed.is_dynamic = body.kind == RigidBodyType::Dynamic;
            placed.space = Some(body.space);
            set_ancestors(graph, placed);
        });
        Some(())
    }

    fn update_shape(
        &mut self,
        reading: ColliderReading,
        collider: ColliderNode,
        pose: &ColliderPose,
    ) {
        let ColliderReading { graph, clock, handle, .. } = reading;
        let stamp = self.sources.stamp(graph, handle, collider.shape);
        let source_matrices = || {
            source_nodes(collider.shape)
                .map(|source| world_to_shape(graph, handle, pose) * world_matrix(graph, source))
        };

        let built = self.built.as_mut().filter(|it| collider.shape.matches(&it.settings));
        let mut moved_in = None;
        if let Some(built) = built {
            let has_moved = built.last_placement != stamp.placement;
            let is_animated = has_moved && built.moved_in.is_some_and(|it| it + 1 == clock.tick);
            moved_in = has_moved.then_some(clock.tick);
            (built.last_placement, built.moved_in) = (stamp.placement, moved_in);

            let is_current = if reading.is_fresh_start {
                let mut pairs = source_matrices().zip(&built.source_matrices);
                stamp == built.stamp && pairs.all(|(now, then)| (now - then).amax() < 1e-3)
            } else {
                // The engine's shape outlives its source, and does not follow an animated one.
                let is_lost = stamp.is_incomplete && !built.stamp.is_incomplete;
                is_lost
                    || stamp == built.stamp
                    || is_animated && stamp.content == built.stamp.content
            };
            if is_current {
                return;
            }
        }
        self.built = Some(BuiltShape {
            shape: shapes::build(graph, handle, pose),
            settings: collider.shape.copy(),
            stamp,
            source_matrices: source_matrices().collect(),
            last_placement: stamp.placement,
            moved_in,
        });
    }

    /// The collider's rotation in this tick, and its angular velocity. `reported` is its body's.
    fn follow_turn(
        &mut self,
        reading: ColliderReading,
        rotation: Rotation,
        matrix: &Matrix,
        reported: Vec3,
    ) -> (Rotation, Vec3) {
        let clock = reading.clock;
        let last = self.last_turn.take().filter(|it| it.tick + 1 == clock.tick);
        let (mut measured, mut lasting) = (Vec3::zeros(), Vec3::zeros());
        if let Some(last) = last.filter(|it| it.rotation != rotation && clock.last_dt > 0.0) {
            measured = (rotation * last.rotation.inverse()).scaled_axis() / clock.last_dt;
            // One sudden turn is a flip or a teleport, which will not go on.
            if measured.dot(&last.spin) > 0.0 && measured.norm() > MIN_SPIN {
                lasting = measured * (last.spin.norm() / measured.norm()).min(1.0);
            }
        }
        self.last_turn = Some(Turn { tick: clock.tick, rotation, spin: measured });

        if clock.dt > 0.0 && is_finite(reported) && reported.norm() > MIN_SPIN {
            return (rotation, reported);
        }
        if lasting == Vec3::zeros() {
            return (rotation, lasting);
        }
        // A script that runs after ours has not made this tick's turn yet.
        let turn_so_far =
            (matrix - reading.node.global_transform()).fixed_view::<3, 3>(0, 0).amax();
        let pending = if turn_so_far < 1e-6 { lasting * clock.dt } else { Vec3::zeros() };
        (Rotation::from_scaled_axis(pending) * rotation, lasting)
    }
}

pub fn set_ancestors(graph: &Graph, collider: &mut Collider) {
    collider.ancestors.clear();
    collider.ancestors.extend(ancestors(graph, collider.node).map(|(node, _)| node));
}
