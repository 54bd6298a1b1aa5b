//! Follows one collider node from tick to tick, and copies it into the battlefield.

use super::{
    collider_pose::{collider_pose, world_to_shape, ColliderPose, RotationCache},
    observer::Observer,
    physics::{spin_of, Body, ColliderNode, ShapeCopy},
    pose::{ancestors, holders, is_active, world_matrix},
    shape_sources::{source_nodes, SourceReader, SourceStamp},
    shapes,
};
use crate::{
    scene::pose::LastParent,
    sim::{
        battlefield::{
            colliders::{Collider, Surface},
            Battlefield,
        },
        clock::Clock,
        geometry::{is_finite, origin, point_through, rotate, Matrix, Vec3},
        motion::Motion,
        node_map::{NodeHandle, NodeMap},
        tracking::{Sighting, Tracker},
    },
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use parry3d::shape::SharedShape;

/// A collider node, and the tick in which it is read.
#[derive(Clone, Copy)]
pub struct ColliderReading<'a> {
    pub observer: Observer<'a>,
    pub handle: NodeHandle,
    pub node: &'a Node,
    pub surface: Surface,
    /// Read the collider as a game that started now would, whatever came before.
    pub is_fresh_start: bool,
}

#[derive(Default)]
pub struct ColliderRecord {
    owner: NodeHandle,
    /// Set while the collider is scenery that has not moved since the last tick.
    rest: Option<RestingCollider>,
    built: Option<BuiltShape>,
    pub sources: SourceReader,
    was_left_out: bool,
    /// False while the collider is not solid, and its shape is left as it was.
    has_read_sources: bool,
    rotation_cache: RotationCache,
    /// The way down to the collider from its owner, by each node's place among its siblings.
    pub path: Vec<usize>,
}

struct RestingCollider {
    /// The world matrix of the body's parent, and the local ones of the body and the collider.
    above: Matrix,
    body: Matrix,
    own: Matrix,
    kind: RigidBodyType,
    groups: u32,
}

/// Whether a body is static, or is a dynamic one that lies still.
#[inline]
fn is_at_rest(body: &Body, node: &Node) -> bool {
    match body.kind {
        RigidBodyType::Static => true,
        RigidBodyType::Dynamic => body.velocity == Vec3::zeros() && spin_of(node) == Vec3::zeros(),
        _ => false,
    }
}

/// A shape, and what it was built from.
struct BuiltShape {
    shape: Option<MeasuredShape>,
    settings: ShapeCopy,
    stamp: SourceStamp,
    /// Where each source was in the shape's frame.
    source_matrices: Vec<Matrix>,
    /// The placement of the sources when they were last read.
    last_placement: u64,
    /// The last tick in which that placement changed.
    moved_in: Option<u64>,
}

struct MeasuredShape {
    shape: SharedShape,
    /// The middle of its box, in its own frame.
    middle: Vec3,
    /// Its least width, which for a flat shape is measured in its plane.
    thickness: f32,
}

impl MeasuredShape {
    fn new(shape: SharedShape) -> Self {
        let bounds = shape.compute_local_aabb();
        let mut sides: [f32; 3] = bounds.extents().into();
        sides.sort_by(f32::total_cmp);
        let thickness = if sides[0] > 0.0 { sides[0] } else { sides[1] };
        Self { shape, middle: bounds.center().into(), thickness }
    }
}

impl ColliderRecord {
    /// Call whenever the collider or one of its ancestors has a new tag, script or parent.
    pub fn set_owner(&mut self, graph: &Graph, handle: NodeHandle, owner: NodeHandle) {
        self.owner = owner;
        self.rest = None;
        self.path.clear();
        if owner.is_none() {
            return;
        }
        for (step, node) in ancestors(graph, handle).take_while(|(step, _)| *step != owner) {
            let siblings =
                graph.try_get_node(node.parent()).map_or(&[][..], |parent| parent.children());
            self.path.extend(siblings.iter().position(|sibling| *sibling == step));
        }
        self.path.reverse();
    }

    /// Makes the next reading take the collider's place as it finds it, and not as a move.
    pub fn forget_rest(&mut self) {
        self.rest = None;
    }

    /// Notes whether a reading has placed the collider. True for a sensor or a disabled collider that belongs
    /// to no actor, and was left out the last time too.
    pub fn note_placed(&mut self, is_placed: bool) -> bool {
        std::mem::replace(&mut self.was_left_out, !is_placed) && !is_placed && self.owner.is_none()
    }

    /// Whether this is scenery at rest that nothing has changed.
    #[inline]
    pub fn is_unchanged(&mut self, reading: ColliderReading, parent: &mut LastParent) -> bool {
        let ColliderReading { observer: Observer { graph, .. }, handle, node, .. } = reading;
        let (Some(rest), Some(built)) = (&self.rest, &self.built) else {
            return false;
        };
        let Ok(body_node) = graph.try_get_node(node.parent()) else {
            return false;
        };
        let above = parent.read(graph, body_node.parent());
        reading.surface == Surface::Plain
            && node.local_transform().matrix() == rest.own
            && body_node.local_transform().matrix() == rest.body
            && above.matrix == rest.above
            && above.is_active
            && body_node.is_enabled()
            && node.is_enabled()
            && Body::of(body_node)
                .is_some_and(|body| body.kind == rest.kind && is_at_rest(&body, body_node))
            && ColliderNode::of(node).is_some_and(|collider| {
                !collider.is_sensor
                    && collider.groups == rest.groups
                    && collider.shape.matches(&built.settings)
                    && self.sources.stamp(graph, handle, collider.shape) == built.stamp
            })
    }

    /// Whether the collider's meshes, terrain or tiles differ from those its shape was built from.
    pub fn has_stale_shape(&mut self, graph: &Graph, handle: NodeHandle) -> bool {
        let collider = graph.try_get_node(handle).ok().and_then(ColliderNode::of);
        self.sources.forget_tiles();
        self.has_read_sources
            && collider.zip(self.built.as_ref()).is_some_and(|(collider, built)| {
                self.sources.stamp(graph, handle, collider.shape) != built.stamp
            })
    }

    /// Puts the collider into the battlefield. None if nothing can touch it in this tick.
    pub fn place(
        &mut self,
        reading: ColliderReading,
        battlefield: &mut Battlefield,
        trackers: &mut NodeMap<Tracker>,
    ) -> Option<()> {
        let ColliderReading { observer, handle, node, .. } = reading;
        let Observer { graph, clock, .. } = observer;
        let rest = self.rest.take();
        self.has_read_sources = false;
        let collider = ColliderNode::of(node)?;
        if collider.is_sensor && reading.surface == Surface::Plain && self.built.is_none() {
            return None;
        }
        let body_node = graph.try_get_node(node.parent()).ok()?;
        let is_live =
            |body: &Body| body.space == collider.shape.space() && is_active(graph, handle);
        let Some(body) = Body::of(body_node).filter(is_live) else {
            // The engine drops its shape too, and builds a new one when the collider is back.
            self.built = None;
            return None;
        };
        let owner = battlefield.actors.get_mut(self.owner);
        let surface = reading.surface;
        let is_solid =
            !collider.is_sensor || surface.is_shield() || surface.is_hit_box() && owner.is_some();
        if !is_solid || owner.as_ref().is_some_and(|owner| owner.info.is_dying) {
            return None;
        }

        let body_matrix = world_matrix(graph, node.parent());
        let pose = collider_pose(graph, node, &body_matrix, body.space, &mut self.rotation_cache);
        if !(is_finite(pose.translation.vector) && pose.rotation.norm_squared().is_finite()) {
            return None;
        }
        self.update_shape(reading, collider, &pose);
        self.has_read_sources = true;

        let &MeasuredShape { ref shape, middle, thickness } =
            self.built.as_ref()?.shape.as_ref()?;
        if let Some(owner) = owner {
            if surface.is_hit_box() && !std::mem::replace(&mut owner.has_hit_boxes, true) {
                owner.colliders.clear();
            }
            if surface.is_hit_box() == owner.has_hit_boxes {
                owner.colliders.push(handle);
            }
        }

        let own = node.local_transform().matrix();
        let seen =
            observer.sighting(node.parent(), point_through(&body_matrix, origin(&own)), thickness);
        let may_rest =
            self.owner.is_none() && surface == Surface::Plain && is_at_rest(&body, body_node);
        // Most scenery never moves, and is given a tracker only while it does.
        let resting = || RestingCollider {
            above: world_matrix(graph, body_node.parent()),
            body: body_node.local_transform().matrix(),
            own,
            kind: body.kind,
            groups: collider.groups,
        };
        let rested_at = rest.as_ref().map(|rest| origin(&(rest.above * rest.body * rest.own)));
        let has_moved = rest.as_ref().is_some_and(|rest| {
            let now = resting();
            (rest.above, rest.body, rest.own) != (now.above, now.body, now.own)
        });
        let mut motion = Motion::still(seen.position);
        let mut rotation = pose.rotation;
        let mut spin = Vec3::zeros();
        if !may_rest || has_moved || trackers.get(handle).is_some() {
            let tracker = trackers.entry(handle, Tracker::default);
            if let (Some(position), true) = (rested_at, clock.dt > 0.0) {
                tracker.follow(
                    &Sighting { position, ..seen },
                    Clock { tick: clock.tick.wrapping_sub(1), ..clock },
                );
            }
            motion = tracker.follow(&seen, clock);
            let reported = spin_of(body_node) * observer.physics_rate(body.space);
            (rotation, spin) = tracker.turn.follow(&seen, rotation, reported, clock);
        }
        let position = pose.translation.vector + (motion.position - seen.position);

        let make = || Collider::new(handle, shape.clone());
        battlefield.colliders.place(handle, clock.dt, make, |placed| {
            let is_still = clock.dt > 0.0
                && placed.position == position
                && placed.rotation == rotation
                && motion.velocity == Vec3::zeros()
                && motion.acceleration == Vec3::zeros();
            if may_rest && (is_still || trackers.get(handle).is_none()) {
                self.rest = Some(resting());
                trackers.remove(handle);
            }
            if !std::sync::Arc::ptr_eq(&placed.shape.0, &shape.0) {
                placed.shape = shape.clone();
            }
            placed.body = node.parent();
            placed.owner = self.owner;
            placed.position = position;
            placed.rotation = rotation;
            placed.spin = if shape.as_ball().is_some() { Vec3::zeros() } else { spin };
            placed.motion = Motion { position: position + rotate(rotation, middle), ..motion };
            placed.groups = collider.groups;
            placed.surface = surface;
            placed.is_movable = body.kind != RigidBodyType::Static;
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
        let ColliderReading { observer: Observer { graph, clock, .. }, handle, .. } = reading;
        if reading.is_fresh_start || self.built.is_none() {
            self.sources.forget_tiles();
        }
        let stamp = self.sources.stamp(graph, handle, collider.shape);
        let source_matrices = || {
            source_nodes(collider.shape)
                .map(|source| world_to_shape(graph, handle, pose) * world_matrix(graph, source))
        };

        let built = self.built.as_mut().filter(|built| collider.shape.matches(&built.settings));
        let mut moved_in = None;
        if let Some(built) = built {
            let has_moved = built.last_placement != stamp.placement;
            // The sources may be read several times in one tick.
            let is_recent =
                |tick: u64| clock.tick.saturating_sub(tick) <= 1 + u64::from(clock.extra_steps);
            let is_animated = built.moved_in.is_some_and(is_recent);
            moved_in = if has_moved { Some(clock.tick) } else { built.moved_in };
            built.last_placement = stamp.placement;
            built.moved_in = moved_in;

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
            shape: shapes::build(graph, handle, pose).map(MeasuredShape::new),
            settings: collider.shape.copy(),
            stamp,
            source_matrices: source_matrices().collect(),
            last_placement: stamp.placement,
            moved_in,
        });
    }
}

pub fn set_ancestors(graph: &Graph, collider: &mut Collider) {
    collider.ancestors.clear();
    collider.ancestors.extend(holders(graph, collider.node).map(|(node, _)| node));
}
