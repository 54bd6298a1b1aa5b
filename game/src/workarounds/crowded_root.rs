//! The engine adds each node under the root, and searches the root's children to move it from there. A large
//! level's root has thousands. `set_root` changes only where new nodes go, so a parent can stand in for it.

use crate::sim::node_map::NodeHandle;
use fyrox::{graph::SceneGraph, scene::graph::Graph};

/// Runs `add` so that the nodes that it adds go straight under `parent`.
pub fn add_under<T>(graph: &mut Graph, parent: NodeHandle, add: impl FnOnce(&mut Graph) -> T) -> T {
    let root = graph.get_root();
    graph.set_root(parent);
    let added = add(graph);
    graph.set_root(root);
    added
}
