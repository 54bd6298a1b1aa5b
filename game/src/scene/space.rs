//! The one answer to "2D or 3D?", for the game, the checker and the editor's tools alike.
//!
//! The first of these that says anything decides:
//!
//! 1. The script's Dimension.
//! 2. A body or collider on, under or above the node.
//! 3. The node's art. Rectangles alone mean 2D. Meshes mean 3D among mostly 3D colliders, since a
//!    mesh can also be the look of something in a 2D game.
//! 4. For a weapon, what it fires.
//! 5. The kind that most of the scene's colliders are.
//! 6. 3D.

use super::{
    physics::physics_space,
    pose::{ancestors, subtree},
};
use crate::{
    settings::axes::Dimension,
    sim::{battlefield::colliders::Colliders, geometry::Space, node_map::NodeHandle},
};
use fyrox::scene::graph::Graph;

/// What a node's scripts say about its space.
#[derive(Debug, Default, Clone, Copy)]
pub struct SpaceHints {
    pub dimension: Dimension,
    /// The space of what the node fires.
    pub ammunition: Option<Space>,
}

pub fn space_of(
    graph: &Graph,
    node: NodeHandle,
    hints: SpaceHints,
    colliders: &Colliders,
) -> Space {
    let majority = colliders.majority_space();
    known_space(graph, node, hints.dimension, majority)
        .or(hints.ammunition)
        .or(majority)
        .unwrap_or_default()
}

/// Steps 1 to 3. A target for which these say nothing can be shot at in both spaces.
pub fn known_space(
    graph: &Graph,
    node: NodeHandle,
    dimension: Dimension,
    majority: Option<Space>,
) -> Option<Space> {
    declared_space(graph, node, dimension).or_else(|| {
        let has_mesh = subtree(graph, node).any(|(_, part)| part.is_mesh());
        if has_mesh {
            majority.filter(|space| *space == Space::ThreeD)
        } else {
            subtree(graph, node).any(|(_, part)| part.is_rectangle()).then_some(Space::TwoD)
        }
    })
}

/// Steps 1 and 2. A rocket prefab for which these say nothing flies in its launcher's space.
pub fn declared_space(graph: &Graph, node: NodeHandle, dimension: Dimension) -> Option<Space> {
    dimension.chosen().or_else(|| {
        let mut family = subtree(graph, node).chain(ancestors(graph, node));
        family.find_map(|(_, node)| physics_space(node))
    })
}
