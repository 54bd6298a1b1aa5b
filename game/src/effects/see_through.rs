//! The boxes around a scene's see-through things, such as water and glass.
//!
//! The engine sorts those by their origins, which says little of a lake, and most of them write depth.
//! So no place in its order suits an effect. The part of an effect that is behind one of these boxes is
//! drawn before them all, and the rest after them all.

use crate::sim::geometry::{Matrix, Vec3};
use fyrox::{
    core::math::aabb::AxisAlignedBoundingBox,
    renderer::bundle::RenderContext,
    scene::{
        mesh::{Mesh, RenderPath},
        node::Node,
        particle_system::{CoordinateSystem, ParticleSystem},
        sprite::Sprite,
    },
};

/// The shaders have this number too.
const MAX_BOXES: usize = 16;

/// A box, and the matrix that puts it into the world.
fn bounds_of(node: &Node) -> Option<(AxisAlignedBoundingBox, Matrix)> {
    if let Some(mesh) = node.cast::<Mesh>() {
        let is_see_through = mesh.render_path() == RenderPath::Forward;
        is_see_through.then(|| (node.local_bounding_box(), node.global_transform()))
    } else if let Some(sprite) = node.cast::<Sprite>() {
        let place = Matrix::new_translation(&node.global_position());
        Some((AxisAlignedBoundingBox::from_radius(sprite.size()), place))
    } else if let Some(system) = node.cast::<ParticleSystem>() {
        let mut bounds = AxisAlignedBoundingBox::default();
        for particle in system.particles() {
            bounds.add_point(particle.position.add_scalar(-particle.size));
            bounds.add_point(particle.position.add_scalar(particle.size));
        }
        let is_local = system.coordinate_system() == CoordinateSystem::Local;
        Some((bounds, if is_local { node.global_transform() } else { Matrix::identity() }))
    } else {
        let square = AxisAlignedBoundingBox::from_min_max(
            Vec3::new(-0.5, -0.5, 0.0),
            Vec3::new(0.5, 0.5, 0.0),
        );
        node.is_rectangle().then(|| (square, node.global_transform()))
    }
}

/// For the boxes that look largest to a camera, the matrices that take them to the cube from -1 to 1.
pub fn see_through_boxes(context: &RenderContext) -> Vec<Matrix> {
    let found = context.graph.linear_iter().filter_map(|node| {
        let (bounds, matrix) = bounds_of(node)?;
        let half = bounds.half_extents();
        if half.min() < 0.0 || !node.should_be_rendered(context.frustum, context.render_mask) {
            return None;
        }
        let half = half.sup(&Vec3::repeat(1e-5 * half.max()));
        let to_cube = (matrix
            * Matrix::new_translation(&bounds.center()).prepend_nonuniform_scaling(&half))
        .try_inverse()?;
        let world = bounds.transform(&matrix);
        let distance = (world.center() - context.observer_position.translation).norm();
        Some((distance / world.half_extents().norm(), to_cube))
    });
    let mut found: Vec<_> = found.collect();
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().take(MAX_BOXES).map(|(_, to_cube)| to_cube).collect()
}
