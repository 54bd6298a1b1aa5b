//! Moves a ball along a line until it touches a shape. All points are in the shape's own frame.
//!
//! Parry's casts serve only where they are as quick and as exact, which is a ray against a box. Its
//! shape cast is several times slower than `cast_on_convex`, and centimetres out on a large floor.
//! Its ray is slower on capsules and cylinders, loses a small ball at long range, slips between a
//! mesh's triangles, and misses a tile map, in whose plane it lies.

use super::large_mesh::LargeMesh;
use fyrox::core::algebra::Vector3;
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::Vector,
    query::{PointQuery, Ray, RayCast},
    shape::{Cuboid, Shape, Triangle},
};

/// A gap counts as contact if it is this share of the ball's radius, or of the shape's thickness.
const TOUCHING: f32 = 4e-4;
/// A line is searched for triangles in pieces of this share of their mesh's size.
const PIECE_SHARE: f32 = 1.0 / 64.0;

#[derive(Debug, Clone, Copy)]
pub struct ShapeHit {
    /// How much of the line lies before the touch, from 0 to 1.
    pub fraction: f32,
    pub point: Vector,
    pub normal: Vector,
}

pub fn cast_ball(shape: &dyn Shape, from: Vector, to: Vector, radius: f32) -> Option<ShapeHit> {
    if shape.is_convex() {
        if radius == 0.0 && from != to {
            if let Some(cuboid) = shape.as_cuboid() {
                return cast_ray_on_cuboid(cuboid, from, to);
            }
        }
        return match shape.as_triangle() {
            Some(triangle) => cast_on_triangle(triangle, from, to, radius),
            None => cast_on_convex(shape, from, to, radius, shape.ccd_thickness()),
        };
    }
    let margin = radius + TOUCHING * (radius + from.distance(to)) + 1e-6 * from.abs().max_element();
    if let Some(compound) = shape.as_compound() {
        let bounds = Aabb::new(from.min(to), from.max(to)).loosened(margin);
        let touches = compound.bvh().intersect_aabb(&bounds).filter_map(|index| {
            let (pose, part) = &compound.shapes()[index as usize];
            let [from, to] = [from, to].map(|point| pose.inverse_transform_point(point));
            let ShapeHit { fraction, point, normal } = cast_ball(&**part, from, to, radius)?;
            Some(ShapeHit { fraction, point: pose * point, normal: pose.rotation * normal })
        });
        return touches.min_by(|a, b| a.fraction.total_cmp(&b.fraction));
    }
    // A long line is searched in pieces, because the box around the whole line holds too many triangles.
    let piece_length = PIECE_SHARE * shape.compute_local_aabb().extents().max_element();
    let pieces = (from.distance(to) / piece_length).ceil().clamp(1.0, 256.0);
    let mut first: Option<ShapeHit> = None;
    for piece in 0..pieces as u32 {
        let [start, end] = [piece, piece + 1].map(|piece| piece as f32 / pieces);
        let a = from.lerp(to, start);
        let b = from.lerp(to, end);
        let bounds = Aabb::new(a.min(b), a.max(b)).loosened(margin);
        for_triangles(shape, &bounds, |triangle| {
            let touch = cast_on_triangle(triangle, from, to, radius);
            if touch.is_some_and(|new| first.is_none_or(|old| new.fraction < old.fraction)) {
                first = touch;
            }
        });
        if first.is_some_and(|touch| touch.fraction <= end) {
            break;
        }
    }
    first
}

/// The point of a shape nearest to `point`, if that is within `reach`. Inside the shape, the answer
/// is `point` itself.
pub fn nearest(shape: &dyn Shape, point: Vector, reach: f32) -> Option<Vector> {
    let mut best = None;
    let mut consider = |found: Vector| {
        if found.distance(point) <= best.map_or(reach, |best: Vector| best.distance(point)) {
            best = Some(found);
        }
    };
    if let Some(mesh) = shape.as_shape::<LargeMesh>() {
        return mesh.nearest(point, reach);
    } else if shape.as_heightfield().is_some() {
        let bounds = Aabb::from_half_extents(point, Vector::splat(reach));
        for_triangles(shape, &bounds, |triangle| {
            consider(triangle.project_local_point(point, true).point)
        });
    } else {
        consider(shape.project_local_point(point, true).point);
    }
    best
}

fn for_triangles(shape: &dyn Shape, bounds: &Aabb, mut visit: impl FnMut(&Triangle)) {
    if let Some(mesh) = shape.as_trimesh() {
        for index in mesh.bvh().intersect_aabb(bounds) {
            visit(&mesh.triangle(index));
        }
    } else if let Some(mesh) = shape.as_shape::<LargeMesh>() {
        mesh.for_triangles(bounds, visit);
    } else if let Some(height_field) = shape.as_heightfield() {
        height_field.map_elements_in_local_aabb(bounds, &mut |_, triangle| visit(triangle));
    }
}

fn cast_ray_on_cuboid(cuboid: &Cuboid, from: Vector, to: Vector) -> Option<ShapeHit> {
    let ray = Ray::new(from, to - from);
    if !ray.dir.is_finite() {
        return None;
    }
    let hit = cuboid.cast_local_ray_and_get_normal(&ray, 1.0, true)?;
    // A ray that starts inside has no normal.
    let normal = hit.normal.normalize_or(-ray.dir.normalize_or(Vector::Y));
    Some(ShapeHit { fraction: hit.time_of_impact, point: ray.point_at(hit.time_of_impact), normal })
}

/// The face is tested in 64 bits, since on a floor that is kilometres wide the nearest point is
/// millimetres out in 32. Only the edges are left to [`cast_on_convex`].
fn cast_on_triangle(
    triangle: &Triangle,
    from: Vector,
    to: Vector,
    radius: f32,
) -> Option<ShapeHit> {
    let precise = |point: Vector| Vector3::from(point.to_array()).cast::<f64>();
    let [a, b, c] = [triangle.a, triangle.b, triangle.c].map(precise);
    let start = precise(from);
    let line = precise(to) - start;
    let face = (b - a).cross(&(c - a)).normalize();
    let normal = face * face.dot(&(start - a)).signum();
    let gap = normal.dot(&(start - a)) - f64::from(radius);
    let closing = -normal.dot(&line);
    if gap > closing.max(0.0) + f64::from(TOUCHING * radius) {
        return None;
    }

    if closing > 1e-4 * line.norm() {
        let fraction = (gap / closing).clamp(0.0, 1.0);
        let centre = start + line * fraction;
        let point = centre - normal * normal.dot(&(centre - a));
        let is_inside = |(first, second): (Vector3<f64>, Vector3<f64>)| {
            let edge = second - first;
            edge.cross(&(point - first)).dot(&face) >= -1e-12 * edge.norm_squared()
        };
        if [(a, b), (b, c), (c, a)].into_iter().all(is_inside) {
            let [point, normal] = [point, normal].map(|vector| vector.cast::<f32>().into());
            return Some(ShapeHit { fraction: fraction as f32, point, normal });
        }
    }
    // In the plane of a tile map a line enters by an edge, to within the rounding of the corners.
    let thickness = 2e-3 * (triangle.a - from).length().min(100.0 * from.distance(to));
    cast_on_convex(triangle, from, to, radius, thickness)
}

/// Newton's method on the distance, which is convex along the line and so is never overshot.
fn cast_on_convex<S: PointQuery + ?Sized>(
    shape: &S,
    from: Vector,
    to: Vector,
    radius: f32,
    thickness: f32,
) -> Option<ShapeHit> {
    let line = to - from;
    let size = radius.max(thickness.min(line.length()));
    let tolerance = TOUCHING * size + 1e-6 * (from.abs().max_element() + line.length());
    let mut touch = ShapeHit { fraction: 0.0, point: from, normal: -line.normalize_or(Vector::Y) };
    for _ in 0..24 {
        let centre = from + line * touch.fraction;
        touch.point = shape.project_local_point(centre, true).point;
        let distance = centre.distance(touch.point);
        if !distance.is_finite() {
            return None;
        }
        if distance <= tolerance {
            return Some(touch);
        }
        touch.normal = (centre - touch.point) / distance;
        let closing = -line.dot(touch.normal);
        // Leaving or sliding past something that the ball already overlaps is no contact.
        if closing <= 1e-4 * line.length() {
            return None;
        }
        if distance - radius <= tolerance {
            return Some(touch);
        }
        touch.fraction += (distance - radius) / closing;
        if touch.fraction > 1.0 {
            return None;
        }
    }
    None
}
