//! The engine's physics keeps a pair for every two colliders that overlap, whatever their groups. So a
//! thousand rigid-body rockets that leave one muzzle together are half a million pairs. Only a few rockets
//! of such a heap keep their colliders enabled, until it has spread out. Their hits do not depend on that.

use crate::{
    scene::{physics::ColliderNode, pose::subtree},
    sim::{geometry::Vec3, node_map::NodeHandle},
};
use fyrox::{fxhash::FxHashMap, scene::graph::Graph};

/// With no more rockets on nodes than this in a scene, no heap of them matters.
pub const FEW_ROCKETS: usize = 32;
/// The rockets in one cell that keep their colliders.
const MAX_IN_CELL: u8 = 6;

/// Counts the rockets with colliders in the cells of a grid, for one tick.
#[derive(Default)]
pub struct Heaps {
    counts: FxHashMap<([i32; 3], u32), u8>,
}

impl Heaps {
    pub fn clear(&mut self) {
        self.counts.clear();
    }

    /// Whether a rocket of some size is to have its colliders. One that has none gets them back only in a
    /// cell of its own, so that they do not come and go.
    pub fn has_room(&mut self, position: Vec3, size: f32, has_colliders: bool) -> bool {
        let cell = (position / (2.0 * size)).map(|index| index.floor() as i32);
        let count = self.counts.entry((cell.into(), size.to_bits())).or_default();
        let has_room = *count < if has_colliders { MAX_IN_CELL } else { 1 };
        *count += u8::from(has_room);
        has_room
    }
}

/// The colliders under a rocket, each with a bit of its own.
fn colliders(graph: &Graph, rocket: NodeHandle) -> Vec<(NodeHandle, u32)> {
    let nodes = subtree(graph, rocket).filter(|(_, node)| ColliderNode::of(node).is_some());
    nodes.map(|(handle, _)| handle).zip((0..u32::BITS).map(|place| 1 << place)).collect()
}

/// Disables a rocket's colliders, and returns their bits. Those with children or scripts are left alone.
pub fn disable_colliders(graph: &mut Graph, rocket: NodeHandle) -> u32 {
    let mut disabled = 0;
    for (collider, bit) in colliders(graph, rocket) {
        let node = &mut graph[collider];
        if node.is_enabled() && node.children().is_empty() && node.script_count() == 0 {
            node.set_enabled(false);
            graph.update_hierarchical_data_for_descendants(collider);
            disabled |= bit;
        }
    }
    disabled
}

pub fn enable_colliders(graph: &mut Graph, rocket: NodeHandle, bits: u32) {
    for (collider, bit) in colliders(graph, rocket) {
        if bits & bit != 0 {
            graph[collider].set_enabled(true);
            graph.update_hierarchical_data_for_descendants(collider);
        }
    }
}
