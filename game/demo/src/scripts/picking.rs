//! What the pointer is on in a 3D scene, and the rings that mark it.

use super::prelude::*;
use fyrox::core::math::ray::Ray;
use fyrox_homing::Turret;

/// A click selects a turret if it passes within `PICK_RADIUS` of the point this far above its node.
pub const TURRET_MIDDLE: f32 = 1.3;
const PICK_RADIUS: f32 = 2.0;
pub const SELECTION_FRAME_PIXELS: f32 = 76.0;

/// The point under the pointer that is nearest to `point`.
pub fn abreast_of(pointer: &Ray, point: Vector3<f32>) -> Vector3<f32> {
    pointer.get_point(pointer.project_point(&point))
}

/// How far the pointer passes from a point.
pub fn gap(pointer: &Ray, point: Vector3<f32>) -> f32 {
    (abreast_of(pointer, point) - point).norm()
}

pub fn ground_under(pointer: &Ray) -> Option<Vector3<f32>> {
    (pointer.dir.y < 0.0).then(|| pointer.get_point(-pointer.origin.y / pointer.dir.y))
}

pub fn turret_middle(turret: &Node) -> Vector3<f32> {
    turret.global_position() + Vector3::y() * TURRET_MIDDLE
}

pub fn turret_under(graph: &Graph, pointer: &Ray) -> Option<Handle<Node>> {
    let turrets = graph.pair_iter().filter(|(_, node)| node.has_script::<Turret>());
    let gaps = turrets.map(|(handle, node)| (handle, gap(pointer, turret_middle(node))));
    let (nearest, gap) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
    (gap < PICK_RADIUS).then_some(nearest)
}

pub fn show_ring(graph: &mut Graph, ring: Handle<Node>, at: Vector3<f32>, range: f32) {
    if let Ok(ring) = graph.try_get_node_mut(ring) {
        ring.set_visibility(true);
        ring.local_transform_mut().set_position(at).set_scale(Vector3::new(range, 1.0, range));
    }
}
