//! Where nodes are now. The engine's global transforms and flags are those of the last frame drawn,
//! so these are composed from local ones.

use super::physics::Body;
use crate::sim::{
    geometry::{origin, Matrix, Vec3},
    node_map::NodeHandle,
    tracking::Sighting,
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, transform::Transform},
};

/// A node, its parent, and so on up to the root. Empty for a dead handle.
pub fn ancestors(graph: &Graph, node: NodeHandle) -> impl Iterator<Item = (NodeHandle, &Node)> {
    let get = |handle| Some((handle, graph.try_get_node(handle).ok()?));
    std::iter::successors(get(node), move |(_, node)| get(node.parent()))
}

/// A node and everything under it. Empty for a dead handle.
pub fn subtree(graph: &Graph, node: NodeHandle) -> impl Iterator<Item = (NodeHandle, &Node)> {
    graph.is_valid_handle(node).then(|| graph.traverse_iter(node)).into_iter().flatten()
}

pub fn is_under(graph: &Graph, node: NodeHandle, root: NodeHandle) -> bool {
    root.is_some() && ancestors(graph, node).any(|(handle, _)| handle == root)
}

/// Whether a node exists, and neither it nor an ancestor is disabled.
pub fn is_active(graph: &Graph, node: NodeHandle) -> bool {
    graph.is_valid_handle(node) && ancestors(graph, node).all(|(_, node)| node.is_enabled())
}

pub fn name_of(graph: &Graph, node: NodeHandle) -> &str {
    graph.try_get_node(node).map_or("", |node| node.name())
}

pub fn world_matrix(graph: &Graph, node: NodeHandle) -> Matrix {
    world_matrix_with(graph, node, |_, _| None)
}

/// The world matrix that a node would have if `replace` gave some nodes other local transforms.
#[inline]
pub fn world_matrix_with(
    graph: &Graph,
    node: NodeHandle,
    replace: impl Fn(NodeHandle, &Transform) -> Option<Transform>,
) -> Matrix {
    let local_matrix = |(handle, node): (NodeHandle, &Node)| {
        let transform = node.local_transform();
        replace(handle, transform).map_or_else(|| transform.matrix(), |other| other.matrix())
    };
    let matrices = ancestors(graph, node).map(local_matrix);
    matrices.reduce(|below, above| above * below).unwrap_or_else(Matrix::identity)
}

/// The velocity of the simulated body that is or carries a node.
pub fn carried_velocity(graph: &Graph, node: NodeHandle) -> Option<Vec3> {
    let mut bodies = ancestors(graph, node).filter_map(|(_, node)| Body::of(node));
    bodies.find(Body::is_simulated).map(|body| body.velocity)
}

/// A look at a node's origin. None if the node is gone or disabled.
pub fn sighting(graph: &Graph, node: NodeHandle) -> Option<Sighting> {
    is_active(graph, node).then(|| Sighting {
        latest: origin(&world_matrix(graph, node)),
        drawn: graph[node].global_position(),
        body_velocity: carried_velocity(graph, node),
    })
}
