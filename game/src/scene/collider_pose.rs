//! Where the engine's physics puts a collider. That is not always where its node is drawn: a body
//! has no scale, and in 2D it turns only about Z.

use super::pose::{ancestors, world_matrix};
use crate::sim::{
    geometry::{about, origin, rotation_of, Matrix, Rotation, Space, Vec3},
    node_map::NodeHandle,
};
use fyrox::{
    core::algebra::{Isometry3, Matrix3, Rotation3},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

pub type ColliderPose = Isometry3<f32>;

/// The engine gives up its search for a body's rotation after this many steps.
const ENGINE_ITERATIONS: usize = 16;
/// Outside these scales that search may never end.
const SEARCHABLE_SCALES: std::ops::Range<f32> = 1e-4..1e5;

/// The last answer of the engine's search, which is too slow to repeat on every tick.
#[derive(Default)]
pub struct RotationCache(Option<(Matrix3<f32>, Rotation)>);

/// The pose of a collider whose body has the world matrix `body`.
pub fn collider_pose(
    graph: &Graph,
    collider: &Node,
    body: &Matrix,
    space: Space,
    cache: &mut RotationCache,
) -> ColliderPose {
    let basis = basis_of(body);
    let rotation = match cache.0 {
        Some((known, rotation)) if known == basis => rotation,
        _ => cache.0.insert((basis, body_rotation(graph, collider.parent(), body, space))).1,
    };
    let local = collider.local_transform();
    let turn = match space {
        Space::TwoD if local.rotation().i != 0.0 || local.rotation().j != 0.0 => {
            about(Vec3::z(), local.rotation().euler_angles().2)
        }
        _ => **local.rotation(),
    };
    ColliderPose::from_parts(origin(body).into(), rotation)
        * ColliderPose::from_parts((**local.position()).into(), turn)
}

/// The matrix that takes the meshes or tiles of a collider at `pose` from the world into its shape.
pub fn world_to_shape(graph: &Graph, collider: NodeHandle, pose: &ColliderPose) -> Matrix {
    // The engine measures from a frame that leaves out all scale. Where that frame is not even at
    // the body, the engine misplaces the shape, and what is drawn is followed instead.
    let body = graph[collider].parent();
    let drawn = origin(&world_matrix(graph, body));
    let is_at_body = graph.is_valid_handle(body)
        && (origin(&graph.isometric_global_transform(body)) - drawn).amax()
            <= 1e-5 * drawn.amax().max(10.0);
    let engine_frame = is_at_body.then(|| graph.isometric_global_transform(collider).try_inverse());
    engine_frame.flatten().unwrap_or_else(|| pose.inverse().to_homogeneous())
}

fn basis_of(matrix: &Matrix) -> Matrix3<f32> {
    matrix.fixed_view::<3, 3>(0, 0).into()
}

fn body_rotation(graph: &Graph, body: NodeHandle, matrix: &Matrix, space: Space) -> Rotation {
    let drawn = rotation_of(matrix);
    let basis = basis_of(matrix);
    let stretch = drawn.to_rotation_matrix().matrix().tr_mul(&basis);
    let scale = stretch.diagonal();
    let tolerance = 1e-4 * basis.amax();
    let is_turned_and_scaled =
        scale.min() > 0.0 && (stretch - Matrix3::from_diagonal(&scale)).amax() <= tolerance;
    let is_in_space = space == Space::ThreeD || (drawn.i == 0.0 && drawn.j == 0.0);

    // The search agrees with what is drawn if the scale is even, and fails at a half turn.
    let is_even = scale.max() - scale.min() <= tolerance;
    let is_half_turn = drawn.w.abs() < 1e-3;
    if is_turned_and_scaled && is_in_space && (is_even || is_half_turn) {
        return drawn;
    }

    let found = if SEARCHABLE_SCALES.contains(&basis.amax()) {
        // A mirrored matrix has many nearest rotations, and rounding picks one. So the search is
        // given the very numbers that the engine gives it.
        let basis = basis_of(&compose_from_root(graph, body));
        Rotation3::from_matrix_eps(&basis, f32::EPSILON, ENGINE_ITERATIONS, Rotation3::identity())
    } else {
        drawn.to_rotation_matrix()
    };
    match space {
        Space::ThreeD => Rotation::from_rotation_matrix(&found),
        Space::TwoD => about(Vec3::z(), found.euler_angles().2),
    }
}

/// A world matrix, multiplied out in the engine's order.
fn compose_from_root(graph: &Graph, node: NodeHandle) -> Matrix {
    match ancestors(graph, node).next() {
        Some((_, link)) => {
            compose_from_root(graph, link.parent()) * link.local_transform().matrix()
        }
        None => Matrix::identity(),
    }
}
