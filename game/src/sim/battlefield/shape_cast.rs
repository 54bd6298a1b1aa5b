//! Moves a ball along a line until it touches a shape. All points are in the shape's own frame.
//!
//! Parry's casts serve only where they are as quick and as exact, which is a ray against a box. Its
//! shape cast is several times slower than `cast_on_convex`, and centimetres out on a large floor.
//! Its ray is slower on capsules and cylinders, loses a small ball at long range, slips between a
//! mesh's triangles, and misses a tile map, in whose plane it lies.

use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::Vector,
    query::{PointQuery, Ray, RayCast},
    shape::{Cuboid, Shape, Triangle},
};

/// A gap this small counts as contact.
const TOUCHING: f32 = 2e-4;

#[derive(Debug, Clone, Copy)]
pub struct Impact {
    /// How much of the line lies before the impact, from 0 to 1.
    pub fraction: f32,
    pub point: Vector,
    pub normal: Vector,
}

pub fn cast_ball(shape: &dyn Shape, from: Vector, to: Vector, radius: f32) -> Option<Impact> {
    if shape.is_convex() {
        if radius == 0.0 && from != to {
            if let Some(cuboid) = shape.as_cuboid() {
                return cast_ray_on_cuboid(cuboid, from, to);
            }
        }
        return cast_on_convex(shape, from, to, radius);
    }
    if let Some(compound) = shape.as_compound() {
        let bounds = Aabb::new(from.min(to), from.max(to)).loosened(radius + TOUCHING);
        let impacts = compound.bvh().intersect_aabb(&bounds).filter_map(|index| {
            let (pose, part) = &compound.shapes()[index as usize];
            let [from, to] = [from, to].map(|point| pose.inverse_transform_point(point));
            let Impact { fraction, point, normal } = cast_ball(&**part, from, to, radius)?;
            Some(Impact { fraction, point: pose * point, normal: pose.rotation * normal })
        });
        return impacts.min_by(|a, b| a.fraction.total_cmp(&b.fraction));
    }
    // A long line is searched in pieces, because the box around the whole line holds too many triangles.
    let pieces = (from.distance(to) / 4.0).ceil().clamp(1.0, 256.0);
    let mut first: Option<Impact> = None;
    for piece in 0..pieces as u32 {
        let [start, end] = [piece, piece + 1].map(|piece| piece as f32 / pieces);
        let (a, b) = (from.lerp(to, start), from.lerp(to, end));
        let bounds = Aabb::new(a.min(b), a.max(b)).loosened(radius + TOUCHING);
        for_triangles(shape, &bounds, |triangle| {
            let impact = cast_on_convex(triangle, from, to, radius);
            if impact.is_some_and(|new| first.is_none_or(|old| new.fraction < old.fraction)) {
                first = impact;
            }
        });
        if first.is_some_and(|impact| impact.fraction <= end) {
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
    if shape.as_heightfield().is_some() {
        let bounds = Aabb::from_half_extents(point, Vector::splat(reach));
        for_triangles(shape, &bounds, |it| consider(it.project_local_point(point, true).point));
    } else {
        consider(shape.project_local_point(point, true).point);
    }
    best
}

fn for_triangles(shape: &dyn Shape, bounds: &Aabb, mut visit: impl FnMut(&Triangle)) {
    if let Some(mesh) = shape.as_trimesh() {
        mesh.bvh().intersect_aabb(bounds).for_each(|index| visit(&mesh.triangle(index)));
    } else if let Some(field) = shape.as_heightfield() {
        field.map_elements_in_local_aabb(bounds, &mut |_, triangle| visit(triangle));
    }
}

fn cast_ray_on_cuboid(cuboid: &Cuboid, from: Vector, to: Vector) -> Option<Impact> {
    let ray = Ray::new(from, to - from);
    if !ray.dir.is_finite() {
        return None;
    }
    let hit = cuboid.cast_local_ray_and_get_normal(&ray, 1.0, true)?;
    // A ray that starts inside has no normal.
    let normal = hit.normal.normalize_or(-ray.dir.normalize_or(Vector::Y));
    Some(Impact { fraction: hit.time_of_impact, point: ray.point_at(hit.time_of_impact), normal })
}

/// Newton's method on the distance, which is convex along the line and so is never overshot.
fn cast_on_convex<S: PointQuery + ?Sized>(
    shape: &S,
    from: Vector,
    to: Vector,
    radius: f32,
) -> Option<Impact> {
    let line = to - from;
    let tolerance = TOUCHING + 1e-6 * from.abs().max_element();
    let mut impact = Impact { fraction: 0.0, point: from, normal: -line.normalize_or(Vector::Y) };
    for _ in 0..24 {
        let centre = from + line * impact.fraction;
        impact.point = shape.project_local_point(centre, true).point;
        let distance = centre.distance(impact.point);
        if !distance.is_finite() {
            return None;
        }
        if distance <= tolerance {
            return Some(impact);
        }
        impact.normal = (centre - impact.point) / distance;
        let closing = -line.dot(impact.normal);
        // Leaving or sliding past something that the ball already overlaps is no impact.
        if closing <= 1e-4 * line.length() {
            return None;
        }
        if distance - radius <= tolerance {
            return Some(impact);
        }
        impact.fraction += (distance - radius) / closing;
        if impact.fraction > 1.0 {
            return None;
        }
    }
    None
}
