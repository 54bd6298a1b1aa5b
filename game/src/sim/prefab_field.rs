//! Names a script and its prefab field, for a message about them.

use super::node_map::NodeHandle;
use std::sync::Arc;

/// What a script is on, for a message.
#[derive(Debug, Clone)]
pub enum Holder {
    Node(NodeHandle),
    /// The node of this name in a prefab.
    Named(Arc<str>),
}

impl From<NodeHandle> for Holder {
    fn from(node: NodeHandle) -> Self {
        Self::Node(node)
    }
}

/// Names a script's prefab field in a message.
#[derive(Debug, Clone)]
pub struct PrefabField {
    pub script: &'static str,
    pub holder: Holder,
    pub label: &'static str,
}
