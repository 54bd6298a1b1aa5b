//! The name of a rocket, whether or not it has a node.

use crate::sim::node_map::is_batched;
use fyrox::{core::pool::Handle, scene::node::Node};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

/// Names a rocket of any kind in its scene. Events and messages carry it as `rocket_id`.
///
/// Where a batched rocket is a target or a victim, the handle that is given names no node.
/// `RocketId::from` turns that handle into the rocket's id.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RocketId(Handle<Node>);

impl RocketId {
    /// The node with the Rocket script. A batched rocket has none.
    #[inline]
    pub fn node(self) -> Handle<Node> {
        if self.is_batched() {
            Handle::NONE
        } else {
            self.0
        }
    }

    /// Whether the rocket flies with no node.
    #[inline]
    pub fn is_batched(self) -> bool {
        is_batched(self.0)
    }

    /// The handle by which a turret or another rocket can be told to attack this rocket.
    pub fn as_target(self) -> Handle<Node> {
        self.0
    }
}

// The order of handles ignores their generations, which would make two rockets one key of a map.
impl Ord for RocketId {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0.index(), self.0.generation()).cmp(&(other.0.index(), other.0.generation()))
    }
}

impl PartialOrd for RocketId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Handle<Node>> for RocketId {
    #[inline]
    fn from(node: Handle<Node>) -> Self {
        Self(node)
    }
}

impl PartialEq<Handle<Node>> for RocketId {
    fn eq(&self, node: &Handle<Node>) -> bool {
        self.0 == *node
    }
}
