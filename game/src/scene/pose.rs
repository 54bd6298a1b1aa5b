//! Where nodes are now. The engine's global transforms and flags are those of the last frame drawn,
//! so these are composed from local ones.

use crate::sim::{
    geometry::{origin, Matrix, Vec3},
    node_map::NodeHandle,
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, ragdoll::Ragdoll, transform::Transform},
};

/// A node, its parent, and so on up to the root. Empty for a dead handle.
pub fn ancestors(graph: &Graph, node: NodeHandle) -> impl Iterator<Item = (NodeHandle, &Node)> {
    let get = |handle| Some((handle, graph.try_get_node(handle).ok()?));
    std::iter::successors(get(node), move |(_, node)| get(node.parent()))
}

/// As [`ancestors`], but goes on from a Ragdoll to the character that it belongs to. The editor's wizard
/// puts a Ragdoll under the scene's root.
pub fn holders(graph: &Graph, node: NodeHandle) -> impl Iterator<Item = (NodeHandle, &Node)> {
    let get = |handle| Some((handle, graph.try_get_node(handle).ok()?));
    // A character may be under its own ragdoll, so only one such link is followed.
    let mut has_followed = false;
    std::iter::successors(get(node), move |(handle, node)| {
        let ragdoll = if has_followed { None } else { node.cast::<Ragdoll>() };
        let character = ragdoll.map(|ragdoll| ragdoll.character_rigid_body.to_base());
        match character.filter(|character| !is_under(graph, *handle, *character)).and_then(get) {
            Some(character) => {
                has_followed = true;
                Some(character)
            }
            None => get(node.parent()),
        }
    })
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
    matrices
        .reduce(|below, above| if is_identity(&above) { below } else { above * below })
        .unwrap_or_else(Matrix::identity)
}

/// With no early exit, so that it takes a few vector instructions. Most parents are a root that has not moved.
#[inline]
pub fn is_identity(matrix: &Matrix) -> bool {
    let identity = Matrix::identity();
    matrix
        .as_slice()
        .iter()
        .zip(identity.as_slice())
        .fold(true, |is_same, (a, b)| is_same & (a == b))
}

pub fn world_position(graph: &Graph, node: NodeHandle) -> Vec3 {
    origin(&world_matrix(graph, node))
}

/// The last parent that was looked at, in a pass over many nodes. Most of them share a few.
#[derive(Default)]
pub struct LastParent {
    node: Option<NodeHandle>,
    pub matrix: Matrix,
    pub is_active: bool,
}

impl LastParent {
    #[inline]
    pub fn read(&mut self, graph: &Graph, node: NodeHandle) -> &Self {
        if self.node.replace(node) != Some(node) {
            self.matrix = world_matrix(graph, node);
            self.is_active = node.is_none() || is_active(graph, node);
        }
        self
    }
}
