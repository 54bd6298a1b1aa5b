//! One collider where it is in this tick, and where a moving ball touches it.

use super::shape_cast;
use crate::sim::{
    geometry::{rounding_at, Rotation, Space, Vec3},
    motion::Motion,
    node_map::NodeHandle,
};
use fyrox::core::algebra::Isometry3;
use parry3d::shape::SharedShape;

/// A sweep past a turning collider is cut into straight pieces of this many radians.
const MAX_TURN_PER_PIECE: f32 = 0.05;
const MAX_PIECES: f32 = 64.0;

/// What a collider's scripts make of it.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub enum Surface {
    #[default]
    Plain,
    HitBox {
        multiplier: f32,
    },
    Shield {
        open_to_team: Option<u32>,
    },
}

impl Surface {
    #[inline]
    pub fn is_hit_box(self) -> bool {
        matches!(self, Self::HitBox { .. })
    }

    #[inline]
    pub fn is_shield(self) -> bool {
        matches!(self, Self::Shield { .. })
    }

    pub fn damage_multiplier(self) -> f32 {
        match self {
            Self::HitBox { multiplier } => multiplier,
            Self::Plain | Self::Shield { .. } => 1.0,
        }
    }
}

/// A solid collider, a hit box, a shield, or the ball that stands in for a target that has none.
#[derive(Clone)]
pub struct Collider {
    pub node: NodeHandle,
    /// None for a stand-in ball.
    pub body: NodeHandle,
    /// The actor that the collider belongs to, if any.
    pub owner: NodeHandle,
    /// The node itself, its parent, and so on up to the root.
    pub ancestors: Vec<NodeHandle>,
    /// The collision groups that the collider is a member of.
    pub groups: u32,
    /// Settles a tie between colliders that are touched at once, in favour of the lower.
    pub rank: u64,
    /// Physics pushes its body about.
    pub is_dynamic: bool,
    /// Its body is not static.
    pub is_movable: bool,
    pub surface: Surface,
    /// None for a stand-in ball that could belong to either space.
    pub space: Option<Space>,
    pub shape: SharedShape,
    /// Where the shape's origin is.
    pub position: Vec3,
    pub rotation: Rotation,
    /// The angular velocity about `position`, in radians a second.
    pub spin: Vec3,
    /// The motion of the middle of the shape.
    pub motion: Motion,
}

/// A ball's move during part of a tick.
#[derive(Debug, Clone, Copy)]
pub struct Sweep {
    pub space: Space,
    pub from: Vec3,
    pub to: Vec3,
    pub radius: f32,
    /// Seconds into the tick at which the ball is at `from`.
    pub start: f32,
    pub duration: f32,
}

impl Sweep {
    /// A move that takes no time.
    pub fn line(space: Space, from: Vec3, to: Vec3, radius: f32) -> Self {
        let from = space.flatten(from);
        let to = space.flatten(to);
        Self { space, from, to, radius, start: 0.0, duration: 0.0 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SweepHit {
    /// How much of the move lies before the hit, from 0 to 1.
    pub fraction: f32,
    /// On the surface of the collider.
    pub point: Vec3,
    pub normal: Vec3,
    pub collider: NodeHandle,
    pub owner: NodeHandle,
}

impl Collider {
    /// A collider at the origin that belongs to nothing.
    pub fn new(node: NodeHandle, shape: SharedShape) -> Self {
        Self {
            node,
            body: NodeHandle::NONE,
            owner: NodeHandle::NONE,
            ancestors: vec![node],
            groups: u32::MAX,
            rank: u64::MAX / 2 + u64::from(node.index()),
            is_dynamic: false,
            is_movable: false,
            surface: Surface::Plain,
            space: None,
            shape,
            position: Vec3::zeros(),
            rotation: Rotation::identity(),
            spin: Vec3::zeros(),
            motion: Motion::default(),
        }
    }

    /// The ball that stands in for a target with no collider.
    pub fn stand_in(target: NodeHandle, space: Option<Space>, motion: Motion, radius: f32) -> Self {
        let ball = Self::new(target, SharedShape::ball(radius));
        Self { owner: target, space, position: motion.position, motion, ..ball }
    }

    pub fn is_stand_in(&self) -> bool {
        self.body.is_none()
    }

    /// Whether the collider is on or under `node`.
    #[inline]
    pub fn is_under(&self, node: NodeHandle) -> bool {
        self.ancestors.contains(&node)
    }

    /// How far the surface is from the middle, at least.
    pub fn inner_radius(&self) -> f32 {
        if self.shape.is_convex() {
            self.shape.ccd_thickness()
        } else {
            0.0
        }
    }

    fn position_at(&self, seconds: f32, space: Space) -> Vec3 {
        space.flatten(self.position + self.motion.mean_velocity(seconds) * seconds)
    }

    #[inline]
    fn rotation_at(&self, seconds: f32) -> Rotation {
        if self.spin == Vec3::zeros() {
            return self.rotation;
        }
        Rotation::from_scaled_axis(self.spin * seconds) * self.rotation
    }

    /// Where a ball of `radius` first touches the collider, allowing for the collider's own move
    /// and turn. A shield is touched only on the way in.
    pub fn hit_by(&self, sweep: &Sweep, radius: f32) -> Option<SweepHit> {
        let hit = self.hit_from_any_side(sweep, radius)?;
        (!self.surface.is_shield() || self.is_entered_at(&hit, sweep)).then_some(hit)
    }

    fn is_entered_at(&self, hit: &SweepHit, sweep: &Sweep) -> bool {
        let closing = sweep.to - sweep.from - self.motion.velocity * sweep.duration;
        // A dome of triangles has no inside, but its inner face looks towards its middle.
        let outwards = hit.point - self.motion.position;
        let is_outer_face = hit.normal.dot(&outwards) >= -self.surface_tolerance(hit.point);
        is_outer_face && hit.normal.dot(&closing) < 0.0 && !self.contains(sweep.space, sweep.from)
    }

    fn hit_from_any_side(&self, sweep: &Sweep, radius: f32) -> Option<SweepHit> {
        if self.spin == Vec3::zeros() {
            return self.hit_by_piece(sweep, radius);
        }
        // Seen from a turning collider, a straight move is a curve.
        let turn = self.spin.norm() * sweep.duration;
        let pieces = (turn / MAX_TURN_PER_PIECE).ceil().clamp(1.0, MAX_PIECES);
        (0..pieces as u32).find_map(|index| {
            let before = index as f32 / pieces;
            let after = (index + 1) as f32 / pieces;
            let piece = Sweep {
                from: sweep.from.lerp(&sweep.to, before),
                to: sweep.from.lerp(&sweep.to, after),
                start: sweep.start + sweep.duration * before,
                duration: sweep.duration / pieces,
                ..*sweep
            };
            let hit = self.hit_by_piece(&piece, radius)?;
            Some(SweepHit { fraction: before + hit.fraction / pieces, ..hit })
        })
    }

    fn hit_by_piece(&self, sweep: &Sweep, radius: f32) -> Option<SweepHit> {
        let space = sweep.space;
        let end_time = sweep.start + sweep.duration;
        let start = self.position_at(sweep.start, space);
        let end = self.position_at(end_time, space);
        let from = self.rotation_at(sweep.start).inverse_transform_vector(&(sweep.from - start));
        let to = self.rotation_at(end_time).inverse_transform_vector(&(sweep.to - end));

        let touch = shape_cast::cast_ball(&*self.shape, from.into(), to.into(), radius)?;
        let rotation = self.rotation_at(sweep.start + sweep.duration * touch.fraction);
        let point = start.lerp(&end, touch.fraction) + rotation * Vec3::from(touch.point);
        Some(SweepHit {
            fraction: touch.fraction,
            point: space.flatten(point),
            normal: space.flatten(rotation * Vec3::from(touch.normal)),
            collider: self.node,
            owner: self.owner,
        })
    }

    /// The collider's nearest point to `point` at `seconds` into the tick, if within `reach`.
    pub fn nearest(&self, space: Space, point: Vec3, reach: f32, seconds: f32) -> Option<Vec3> {
        let position = self.position_at(seconds, space);
        let rotation = self.rotation_at(seconds);
        let local = rotation.inverse_transform_vector(&(space.flatten(point) - position));
        let found = shape_cast::nearest(&*self.shape, local.into(), reach)?;
        Some(space.flatten(position + rotation * Vec3::from(found)))
    }

    pub fn contains(&self, space: Space, point: Vec3) -> bool {
        self.nearest(space, point, self.surface_tolerance(point), 0.0).is_some()
    }

    /// How near to the surface a point counts as on it.
    fn surface_tolerance(&self, point: Vec3) -> f32 {
        let half_size: Vec3 = self.shape.compute_local_aabb().half_extents().into();
        2e-5 * self.space.unwrap_or_default().flatten(half_size).amax() + 4.0 * rounding_at(point)
    }

    /// The velocity of the collider's surface at a point.
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.motion.mean_velocity(0.0) + self.spin.cross(&(point - self.position))
    }

    /// The lowest and highest corner of the upright box around the collider.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let pose = Isometry3::from_parts(self.position.into(), self.rotation);
        let bounds = self.shape.compute_aabb(&pose.into());
        (bounds.mins.into(), bounds.maxs.into())
    }

    /// The corners of the box that the collider sweeps in a tick of `dt`.
    pub(super) fn swept_bounds(&self, dt: f32) -> (Vec3, Vec3) {
        let (mut min, mut max) = self.bounds();
        if self.spin != Vec3::zeros() {
            let farthest = (min - self.position).abs().sup(&(max - self.position).abs());
            let reach = self.space.unwrap_or_default().flatten(farthest).norm();
            let swing = reach * (self.spin.norm() * dt).min(2.0);
            min = min.add_scalar(-swing);
            max = max.add_scalar(swing);
        }
        let step = self.motion.mean_velocity(dt) * dt;
        (min.inf(&(min + step)), max.sup(&(max + step)))
    }
}
