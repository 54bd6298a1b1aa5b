//! The engine's downward routing of a script message panics if the node is removed before the
//! message is delivered. So each node is sent its own copy.

use crate::sim::node_map::NodeHandle;
use fyrox::{
    graph::SceneGraph,
    scene::graph::Graph,
    script::{ScriptMessagePayload, ScriptMessageSender},
};

/// Sends a message to every script on or under `root`.
pub fn send_down(
    sender: &ScriptMessageSender,
    graph: &Graph,
    root: NodeHandle,
    message: impl ScriptMessagePayload + Copy,
) {
    if !graph.is_valid_handle(root) {
        return;
    }
    for (node, _) in graph.traverse_iter(root).filter(|(_, it)| it.script_count() > 0) {
        sender.send_to_target(node, message);
    }
}
