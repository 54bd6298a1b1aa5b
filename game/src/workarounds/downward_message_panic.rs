//! The engine's downward routing of a script message panics if the node is removed before the
//! message is delivered. So each node is sent its own copy.

use crate::{scene::pose::subtree, sim::node_map::NodeHandle};
use fyrox::scene::graph::Graph;

/// The nodes that a message which is sent down from `root` would reach.
pub fn receivers(graph: &Graph, root: NodeHandle) -> impl Iterator<Item = NodeHandle> + '_ {
    subtree(graph, root).filter(|(_, node)| node.script_count() > 0).map(|(handle, _)| handle)
}
