//! Where nodes are now. The engine's global transforms and flags are up to a tick old, so these
//! are composed from local ones.

use super::NodeHandle;
use crate::sim::{geometry::unit, Rotation, Vec3};
use fyrox::{
    core::algebra::{Matrix3, Matrix4, Rotation3},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

pub type Matrix = Matrix4<f32>;

/// A node, its parent, and so on up to the root. Empty for a dead handle.
pub fn lineage(graph: &Graph, node: NodeHandle) -> impl Iterator<Item = (NodeHandle, &Node)> {
    let get = |handle| Some((handle, graph.try_get_node(handle).ok()?));
    std::iter::successors(get(node), move |(_, node)| get(node.parent()))
}

/// A node and everything under it. Empty for a dead handle.
pub fn subtree(graph: &Graph, node: NodeHandle) -> impl Iterator<Item = (NodeHandle, &Node)> {
    graph.is_valid_handle(node).then(|| graph.traverse_iter(node)).into_iter().flatten()
}

pub fn is_under(graph: &Graph, node: NodeHandle, root: NodeHandle) -> bool {
    root.is_some() && lineage(graph, node).any(|(handle, _)| handle == root)
}

/// Whether a node exists and neither it nor an ancestor is disabled.
pub fn is_active(graph: &Graph, node: NodeHandle) -> bool {
    graph.is_valid_handle(node) && lineage(graph, node).all(|(_, node)| node.is_enabled())
}

pub fn name_of(graph: &Graph, node: NodeHandle) -> &str {
    graph.try_get_node(node).map_or("", |node| node.name())
}

pub fn world_matrix(graph: &Graph, node: NodeHandle) -> Matrix {
    world_matrix_with(graph, node, &[])
}

/// The world matrix that a node would have if some nodes had other local rotations.
pub fn world_matrix_with(
    graph: &Graph,
    node: NodeHandle,
    turned: &[(NodeHandle, Rotation)],
) -> Matrix {
    lineage(graph, node)
        .map(|(handle, node)| match turned.iter().find(|(hinge, _)| *hinge == handle) {
            Some((_, rotation)) => node.local_transform().clone().set_rotation(*rotation).matrix(),
            None => node.local_transform().matrix(),
        })
        .reduce(|below, above| above * below)
        .unwrap_or_else(Matrix::identity)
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

/// The rotation of a matrix that may be scaled. Unlike the engine's, it is exact at a half turn.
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
