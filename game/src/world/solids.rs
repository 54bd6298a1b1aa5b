//! The scene's colliders where they are this tick, and what a moving ball touches among them.

use super::{
    physics::{carried_velocity, Body, Collider, ShapeCopy},
    pose::{is_active, origin, world_matrix},
    shapes::{self, Placement},
    sweep,
    table::Table,
    tracking::{Clock, Sighting, Tracker},
    tree::Trees,
    NodeHandle,
};
use crate::sim::{
    geometry::{is_finite, Space},
    Motion, Vec3,
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, rigidbody::RigidBodyType},
};
use parry3d::shape::SharedShape;

/// A collider, or the ball that stands in for a target that has none.
pub struct Solid {
    pub node: NodeHandle,
    pub body: NodeHandle,
    /// The actor that it belongs to, if any.
    pub owner: NodeHandle,
    pub groups: u32,
    pub is_dynamic: bool,
    /// Of the middle of the shape.
    pub motion: Motion,
    pub(super) space: Option<Space>,
    pub(super) is_active: bool,
    is_static: bool,
    pub(super) is_resting: bool,
    /// None for a stand-in ball.
    pub(super) source: Option<ShapeCopy>,
    shape: Option<SharedShape>,
    placement: Placement,
    tracker: Tracker,
}

/// A ball's move during part of a tick.
#[derive(Debug, Clone, Copy)]
pub struct Probe {
    pub space: Space,
    pub from: Vec3,
    pub to: Vec3,
    pub radius: f32,
    /// Seconds into the tick at which it is at `from` and at `to`.
    pub times: [f32; 2],
}

impl Probe {
    /// A move that takes no time.
    pub fn line(space: Space, from: Vec3, to: Vec3, radius: f32) -> Self {
        Self { space, from: space.flatten(from), to: space.flatten(to), radius, times: [0.0; 2] }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Touch {
    /// How much of the move lies before it.
    pub share: f32,
    /// On the surface of the solid.
    pub point: Vec3,
    pub normal: Vec3,
    pub solid: NodeHandle,
    pub owner: NodeHandle,
}

impl Solid {
    pub(super) fn new(node: NodeHandle) -> Self {
        Self {
            node,
            body: NodeHandle::NONE,
            owner: NodeHandle::NONE,
            groups: u32::MAX,
            is_dynamic: false,
            motion: Motion::default(),
            space: None,
            is_active: false,
            is_static: false,
            is_resting: false,
            source: None,
            shape: None,
            placement: Placement::identity(),
            tracker: Tracker::default(),
        }
    }

    /// A ball that belongs to no node.
    pub fn ball(motion: Motion, radius: f32) -> Self {
        let mut ball = Self::new(NodeHandle::NONE);
        ball.become_ball(motion, radius);
        ball
    }

    fn become_ball(&mut self, motion: Motion, radius: f32) {
        if self.shape.as_ref().and_then(|it| it.as_ball()).is_none_or(|it| it.radius != radius) {
            self.shape = Some(SharedShape::ball(radius));
        }
        (self.motion, self.placement) = (motion, motion.position.into());
        self.is_active = is_finite(motion.position);
    }

    pub(super) fn follow_as_ball(&mut self, seen: &Sighting, radius: f32, clock: Clock) {
        let motion = self.tracker.follow(seen, clock);
        self.become_ball(motion, radius);
    }

    /// Reads its collider again. False if that is gone or has another parent.
    pub(super) fn follow_collider(&mut self, graph: &Graph, clock: Clock) -> bool {
        let Some(node) = graph.try_get_node(self.node).ok().filter(|it| it.parent() == self.body)
        else {
            return false;
        };
        let body = graph.try_get_node(self.body).ok().and_then(Body::of);
        let (Some(collider), Some(body)) = (Collider::of(node), body) else {
            return false;
        };
        let body_matrix = world_matrix(graph, self.body);
        let mut placement = shapes::placement(&body_matrix, node);
        self.is_active = !collider.is_sensor
            && is_active(graph, self.node)
            && placement.to_homogeneous().norm_squared().is_finite();
        if !self.is_active {
            return true;
        }
        if !self.source.as_ref().is_some_and(|source| collider.shape.matches(source)) {
            self.source = Some(collider.shape.copy());
            self.shape = shapes::build(graph, collider.shape, &placement);
        }
        let Some(shape) = &self.shape else {
            self.is_active = false;
            return true;
        };
        let seen = Sighting {
            latest: origin(&(body_matrix * node.local_transform().matrix())),
            drawn: node.global_position(),
            body_velocity: carried_velocity(graph, self.body),
        };
        self.motion = self.tracker.follow(&seen, clock);
        placement.translation.vector += self.motion.position - seen.latest;
        let middle: Vec3 = shape.compute_local_aabb().center().into();
        self.motion.position = placement.translation.vector + placement.rotation * middle;
        self.is_static = body.kind == RigidBodyType::Static;
        self.is_resting = self.is_static && placement == self.placement;
        self.is_dynamic = body.kind == RigidBodyType::Dynamic;
        (self.placement, self.groups, self.space) = (placement, collider.groups, Some(body.space));
        true
    }

    /// The corners of the box around it, turned as it is.
    pub fn corners(&self) -> Option<[Vec3; 8]> {
        let corners = self.shape.as_ref()?.compute_local_aabb().vertices();
        Some(corners.map(|corner| {
            let corner = self.space.unwrap_or_default().flatten(corner.into());
            self.placement.translation.vector + self.placement.rotation * corner
        }))
    }

    pub fn is_stand_in(&self) -> bool {
        self.source.is_none()
    }

    /// How far its surface is from its middle, at least.
    pub fn girth(&self) -> f32 {
        self.shape.as_ref().filter(|it| it.is_convex()).map_or(0.0, |it| it.ccd_thickness())
    }

    pub(super) fn enter(&self, trees: &mut Trees, dt: f32) {
        let Some(shape) = self.shape.as_ref().filter(|_| self.is_active) else {
            return trees.remove(self.node.index());
        };
        let bounds = shape.compute_aabb(&self.placement.into());
        let (min, max): (Vec3, Vec3) = (bounds.mins.into(), bounds.maxs.into());
        let step = self.motion.mean_velocity(dt) * dt;
        trees.place(self.node.index(), self.space, min.inf(&(min + step)), max.sup(&(max + step)));
    }

    fn origin_at(&self, seconds: f32, space: Space) -> Vec3 {
        let moved = self.motion.mean_velocity(seconds) * seconds;
        space.flatten(self.placement.translation.vector + moved)
    }

    /// Where a ball of `radius` first touches it, allowing for the solid's own move.
    pub fn touch(&self, probe: &Probe, radius: f32) -> Option<Touch> {
        let (rotation, space) = (self.placement.rotation, probe.space);
        let [start, end] = probe.times.map(|seconds| self.origin_at(seconds, space));
        let [from, to] = [probe.from - start, probe.to - end]
            .map(|offset| rotation.inverse_transform_vector(&offset).into());
        let impact = sweep::sweep(&**self.shape.as_ref()?, from, to, radius)?;
        let point = start.lerp(&end, impact.share) + rotation * Vec3::from(impact.point);
        Some(Touch {
            share: impact.share,
            point: space.flatten(point),
            normal: space.flatten(rotation * Vec3::from(impact.normal)),
            solid: self.node,
            owner: self.owner,
        })
    }

    /// Its nearest point to `point` at `seconds` into the tick, if that is within `reach`.
    pub fn nearest(&self, space: Space, point: Vec3, reach: f32, seconds: f32) -> Option<Vec3> {
        let (rotation, origin) = (self.placement.rotation, self.origin_at(seconds, space));
        let local = rotation.inverse_transform_vector(&(space.flatten(point) - origin));
        let found = sweep::nearest(&**self.shape.as_ref()?, local.into(), reach)?;
        Some(space.flatten(origin + rotation * Vec3::from(found)))
    }

    pub fn contains(&self, space: Space, point: Vec3) -> bool {
        self.nearest(space, point, 1e-3, 0.0).is_some()
    }
}

#[derive(Default)]
pub struct Solids {
    pub(super) table: Table<Solid>,
    pub(super) trees: Trees,
}

impl Solids {
    pub fn get(&self, node: NodeHandle) -> Option<&Solid> {
        self.table.get(node)
    }

    pub fn active(&self) -> impl Iterator<Item = &Solid> {
        self.table.values().filter(|solid| solid.is_active)
    }

    pub fn fixed_scenery(&self, space: Space) -> impl Iterator<Item = &Solid> {
        self.active()
            .filter(move |it| it.is_static && it.owner.is_none() && it.space == Some(space))
    }

    /// Solids that may be within `reach` of the line from `from` to `to`.
    #[inline]
    pub fn along(&self, probe: &Probe, reach: f32) -> impl Iterator<Item = &Solid> {
        let slots = self.trees.along(probe.space, probe.from, probe.to, reach);
        slots.filter_map(|slot| self.table.at_slot(slot))
    }

    /// True only if `along` would find nothing. It is much cheaper to ask.
    #[inline]
    pub fn are_far_from(&self, probe: &Probe, reach: f32) -> bool {
        self.trees.is_clear(probe.space, probe.from, probe.to, reach)
    }

    /// The first touch among the solids that `matters` accepts.
    #[inline]
    pub fn first_touch(&self, probe: &Probe, matters: impl Fn(&Solid) -> bool) -> Option<Touch> {
        self.along(probe, probe.radius)
            .filter(|solid| matters(solid))
            .filter_map(|solid| solid.touch(probe, probe.radius))
            .min_by(|a, b| a.share.total_cmp(&b.share))
    }

    pub fn is_blocked(&self, probe: &Probe, blocks: impl Fn(&Solid) -> bool) -> bool {
        self.along(probe, probe.radius)
            .any(|it| blocks(it) && it.touch(probe, probe.radius).is_some())
    }

    /// The space with more colliders in it, if one has.
    pub fn usual_space(&self) -> Option<Space> {
        match self.trees.count(Space::TwoD).cmp(&self.trees.count(Space::ThreeD)) {
            std::cmp::Ordering::Less => Some(Space::ThreeD),
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => Some(Space::TwoD),
        }
    }
}
