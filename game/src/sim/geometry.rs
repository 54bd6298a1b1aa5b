//! Directions, turns and transforms, in space or in the plane.

use crate::settings::axes::{Axis, Dimension};
use fyrox::core::{
    algebra::{Matrix3, Matrix4, Quaternion, Rotation3, UnitQuaternion, Vector3},
    visitor::prelude::*,
};
use parry3d::math::{Rotation as Quat, Vec3A, Vector};
use std::f32::consts::{FRAC_1_PI, FRAC_PI_2, PI};

/// A point or a direction.
pub type Vec3 = Vector3<f32>;
/// An orientation or a turn.
pub type Rotation = UnitQuaternion<f32>;
/// A transform, which may be scaled or mirrored.
pub type Matrix = Matrix4<f32>;

/// Adding this to a number leaves the nearest whole one in the low bits, which is much quicker than a cast.
pub const ROUNDER: f32 = (3 << 22) as f32;

/// Which physics world something lives in. Saved games hold a variant's position.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Visit, serde::Serialize, serde::Deserialize,
)]
pub enum Space {
    /// 3D physics.
    #[default]
    ThreeD,
    /// 2D physics in the XY plane. Z is only a drawing layer.
    TwoD,
}

impl Space {
    /// Drops the part of a vector that this space does not measure.
    #[inline]
    pub fn flatten(self, vector: Vec3) -> Vec3 {
        match self {
            Self::ThreeD => vector,
            Self::TwoD => Vec3::new(vector.x, vector.y, 0.0),
        }
    }

    /// The axis that a level turn goes around.
    pub fn yaw_axis(self) -> Vec3 {
        match self {
            Self::ThreeD => Vec3::y(),
            Self::TwoD => Vec3::z(),
        }
    }

    /// A unit axis at right angles to `heading`, for a turn that could go any way.
    pub fn turn_axis(self, heading: Vec3) -> Vec3 {
        let axis = self.yaw_axis();
        unit(axis - heading * heading.dot(&axis)).unwrap_or_else(Vec3::x)
    }
}

impl Dimension {
    /// The space that the designer chose, if any.
    #[doc(hidden)]
    pub fn chosen(self) -> Option<Space> {
        match self {
            Self::Auto => None,
            Self::ThreeD => Some(Space::ThreeD),
            Self::TwoD => Some(Space::TwoD),
        }
    }
}

impl From<Space> for Dimension {
    fn from(space: Space) -> Self {
        match space {
            Space::ThreeD => Self::ThreeD,
            Space::TwoD => Self::TwoD,
        }
    }
}

impl Axis {
    /// The unit vector, in the model's own frame.
    #[inline(always)]
    #[doc(hidden)]
    pub fn vector(self, space: Space) -> Vec3 {
        match (self, space) {
            // Z is no direction in the plane.
            (Self::PlusX, _) | (Self::Auto | Self::PlusZ | Self::MinusZ, Space::TwoD) => Vec3::x(),
            (Self::PlusZ, _) | (Self::Auto, Space::ThreeD) => Vec3::z(),
            (Self::MinusX, _) => -Vec3::x(),
            (Self::PlusY, _) => Vec3::y(),
            (Self::MinusY, _) => -Vec3::y(),
            (Self::MinusZ, _) => -Vec3::z(),
        }
    }
}

#[inline(always)]
pub fn is_finite(vector: Vec3) -> bool {
    vector.norm_squared().is_finite()
}

#[inline(always)]
pub fn is_zero(vector: Vec3) -> bool {
    to_simd(vector) == Vec3A::ZERO
}

/// The direction of a vector, unless it is too short or not finite.
#[inline(always)]
pub fn unit(vector: Vec3) -> Option<Vec3> {
    let length = vector.norm();
    (length > 1e-6 && length.is_finite()).then(|| vector / length)
}

/// `y.atan2(x)` to within rounding. The C library's version would take a sixth of a swarm's tick.
#[inline]
pub fn atan2(y: f32, x: f32) -> f32 {
    // Abramowitz and Stegun, formula 4.4.49.
    const TERMS: [f32; 8] = [
        -0.333_331_45,
        0.199_935_5,
        -0.142_089,
        0.106_562_64,
        -0.075_289_64,
        0.042_909_61,
        -0.016_165_737,
        0.002_866_225_7,
    ];
    let is_steep = y.abs() > x.abs();
    let (small, large) = if is_steep { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    let ratio = if large == 0.0 { 0.0 } else { small / large };
    let square = ratio * ratio;
    let fourth = ratio.powi(4);
    let pair = |first: usize| TERMS[first] + TERMS[first + 1] * square;
    let series = pair(0) + pair(2) * fourth + (pair(4) + pair(6) * fourth) * (fourth * fourth);
    let angle = ratio + ratio * square * series;
    let angle = if is_steep { FRAC_PI_2 - angle } else { angle };
    (if x < 0.0 { PI - angle } else { angle }).copysign(y)
}

/// `radians.sin_cos()` to within rounding, with no call and no branch.
#[inline(always)]
pub fn sin_cos(radians: f32) -> (f32, f32) {
    let half_turns = radians * FRAC_1_PI + ROUNDER;
    let angle =
        (f64::from(radians) - f64::from(half_turns - ROUNDER) * std::f64::consts::PI) as f32;
    let square = angle * angle;
    let series = |terms: [f32; 5]| {
        let fourth = square * square;
        terms[0] + terms[1] * square + (terms[2] + terms[3] * square + terms[4] * fourth) * fourth
    };
    let sin = angle
        + angle
            * square
            * series([-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -2.46e-8]);
    let cos = 1.0 + square * series([-0.5, 1.0 / 24.0, -1.0 / 720.0, 2.479e-5, -2.656e-7]);
    let with_sign = |value: f32| f32::from_bits(value.to_bits() ^ (half_turns.to_bits() << 31));
    (with_sign(sin), with_sign(cos))
}

/// A vector in one vector register, for the arithmetic of every rocket's every step.
#[inline(always)]
pub fn to_simd(vector: Vec3) -> Vec3A {
    Vec3A::new(vector.x, vector.y, vector.z)
}

#[inline(always)]
pub fn from_simd(vector: Vec3A) -> Vec3 {
    Vec3::from(vector.to_array())
}

/// `rotation * vector`. The compiler does not inline nalgebra's, and every step of a flight has several.
#[inline(always)]
pub fn rotate(rotation: Rotation, vector: Vec3) -> Vec3 {
    let axis = Vec3A::from_vec4(Quat::from_array(rotation.coords.into()).into());
    let vector = to_simd(vector);
    let twice = axis.cross(vector) * 2.0;
    from_simd(twice * rotation.w + axis.cross(twice) + vector)
}

/// The angle between two vectors in radians, accurate near 0 and a half turn.
#[inline]
pub fn angle_between(a: Vec3, b: Vec3) -> f32 {
    atan2(a.cross(&b).norm(), a.dot(&b))
}

#[inline(always)]
pub fn about(unit_axis: Vec3, radians: f32) -> Rotation {
    let half = 0.5 * radians;
    let square = 0.25 * radians * radians;
    // A tick's turn is so small that the first terms of the series are exact.
    let (sin, cos) = if square < 0.01 {
        let sin = half - half * square * (1.0 / 6.0 - square / 120.0);
        (sin, 1.0 - square * (0.5 - square / 24.0))
    } else {
        sin_cos(half)
    };
    Rotation::new_unchecked(Quaternion::from_parts(cos, unit_axis * sin))
}

/// The axis and angle of the shortest turn between two unit vectors.
#[inline(always)]
pub fn turn_between(from: Vec3, to: Vec3, space: Space) -> (Vec3, f32) {
    let cross = match space {
        Space::ThreeD => from.cross(&to),
        Space::TwoD => Vec3::new(0.0, 0.0, from.x * to.y - from.y * to.x),
    };
    let sin = cross.norm();
    let cos = from.dot(&to);
    // Near a half turn the cross product is mostly rounding error.
    let is_reliable = sin > if cos < 0.0 { 1e-4 } else { 1e-12 };
    let axis = if is_reliable { cross / sin } else { space.turn_axis(from) };
    (axis, atan2(sin, cos))
}

/// The shortest turn between two unit vectors.
pub fn shortest_turn(from: Vec3, to: Vec3, space: Space) -> Rotation {
    let (axis, angle) = turn_between(from, to, space);
    about(axis, angle)
}

/// The rotation that points a model's `forward` along `heading`, upright where it can be.
pub fn facing(forward: Vec3, heading: Vec3, space: Space) -> Rotation {
    let frame = |ahead: Vec3| {
        let up = space.turn_axis(ahead);
        Matrix3::from_columns(&[up.cross(&ahead), up, ahead])
    };
    let matrix = frame(heading) * frame(forward).transpose();
    Rotation::from_rotation_matrix(&Rotation3::from_matrix_unchecked(matrix))
}

/// The share of `way`, starting at `from`, that is nearest to the origin.
#[inline]
pub fn closest_share(from: Vec3, way: Vec3) -> f32 {
    (-from.dot(&way) / way.norm_squared().max(1e-20)).clamp(0.0, 1.0)
}

/// The share of the way from one point to another that is nearest to the origin, and that distance.
#[inline]
pub fn closest_on(from: Vec3, to: Vec3) -> (f32, f32) {
    let way = to - from;
    let share = closest_share(from, way);
    (share, (from + way * share).norm())
}

/// Tilts `heading` by `angle` radians. `around` picks the side: 0 is level, a quarter turn is up.
/// In the plane `around` only chooses between left and right.
pub fn tilt(heading: Vec3, angle: f32, around: f32, space: Space) -> Vec3 {
    let up = space.turn_axis(heading);
    let level = up.cross(&heading);
    let side = match space {
        Space::ThreeD => level * around.cos() + up * around.sin(),
        Space::TwoD => level * around.cos().signum(),
    };
    heading * angle.cos() + side * angle.sin()
}

#[inline]
pub fn origin(matrix: &Matrix) -> Vec3 {
    Vec3::new(matrix[12], matrix[13], matrix[14])
}

#[inline]
pub fn point_through(matrix: &Matrix, point: Vec3) -> Vec3 {
    vector_through(matrix, point) + origin(matrix)
}

#[inline]
pub fn vector_through(matrix: &Matrix, vector: Vec3) -> Vec3 {
    matrix.fixed_view::<3, 3>(0, 0) * vector
}

/// The rotation of a matrix that may be scaled. Unlike the engine's conversion, this one is exact
/// at a half turn.
pub fn rotation_of(matrix: &Matrix) -> Rotation {
    let axes = || {
        let z = unit(vector_through(matrix, Vec3::z()))?;
        let x = unit(vector_through(matrix, Vec3::y()).cross(&z))?;
        Some(Matrix3::from_columns(&[x, z.cross(&x), z]))
    };
    axes().map_or_else(Rotation::identity, |axes| {
        Rotation::from_rotation_matrix(&Rotation3::from_matrix_unchecked(axes))
    })
}

pub fn scale_of(matrix: &Matrix) -> Vec3 {
    Vec3::from_fn(|axis, _| matrix.fixed_view::<3, 1>(0, axis).norm())
}

/// Whether a triangle is wider than the rounding of its corners. Parry finds every point to be
/// inside one that is not.
pub fn has_area([a, b, c]: [Vector; 3]) -> bool {
    let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
    let farthest = a.abs().max(b.abs()).max(c.abs()).max_element();
    (b - a).cross(c - a).length() > 1e-6 * longest * longest.max(farthest)
}

/// How far rounding alone can move a point that is this far from the origin.
#[inline]
pub fn rounding_at(point: Vec3) -> f32 {
    f32::EPSILON * to_simd(point).abs().max_element()
}

/// A point of a flight, moved onto a drawing layer if the flight is in 2D.
#[inline]
pub fn on_layer(point: Vec3, space: Space, layer: f32) -> Vec3 {
    match space {
        Space::ThreeD => point,
        Space::TwoD => Vec3::new(point.x, point.y, layer),
    }
}

/// A place and an orientation in the world.
#[derive(Debug, Default, Clone, Copy, PartialEq, Visit)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Rotation,
}

impl Pose {
    pub fn upright(position: Vec3) -> Self {
        Self { position, rotation: Rotation::identity() }
    }

    /// For an effect, whose +Y points out of the surface that was struck.
    pub fn on_surface(position: Vec3, normal: Vec3, space: Space) -> Self {
        let normal = unit(space.flatten(normal)).unwrap_or(Vec3::y());
        Self { position, rotation: shortest_turn(Vec3::y(), normal, space) }
    }

    #[inline]
    pub fn matrix(&self) -> Matrix {
        self.rotation.to_homogeneous().append_translation(&self.position)
    }
}
