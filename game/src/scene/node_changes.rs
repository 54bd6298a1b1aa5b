//! Finds the nodes whose tag, parent or number of scripts has changed. The engine reports none of
//! these, so every node is compared with a small stamp on every tick.

use crate::sim::{battlefield::actors::NameHash, node_map::NodeHandle};
use fyrox::{graph::SceneGraph, scene::graph::Graph};

#[derive(Default, Clone, Copy, PartialEq)]
struct Stamp {
    node: NodeHandle,
    parent: NodeHandle,
    tag: NameHash,
    script_count: u32,
    is_current: bool,
}

#[derive(Default)]
pub struct NodeChanges {
    /// By slot of the node pool.
    stamps: Vec<Stamp>,
    /// The changed nodes whose descendants have yet to be listed.
    pending: Vec<NodeHandle>,
}

impl NodeChanges {
    /// Makes a node count as changed.
    pub fn mark(&mut self, node: NodeHandle) {
        if let Some(stamp) = self.stamps.get_mut(node.index() as usize) {
            stamp.is_current = false;
        }
    }

    /// Makes every node count as new.
    pub fn mark_all(&mut self) {
        self.stamps.clear();
    }

    /// Lists the nodes that are new or changed since the last call, and those under a changed one.
    pub fn collect(&mut self, graph: &Graph, changed: &mut Vec<NodeHandle>) {
        self.stamps.resize(graph.capacity() as usize, Stamp::default());
        for (handle, node) in graph.pair_iter() {
            let base = &**node;
            let now = Stamp {
                node: handle,
                parent: base.parent(),
                tag: NameHash::of(base.tag()),
                script_count: base.script_count() as u32,
                is_current: true,
            };
            let stamp = &mut self.stamps[handle.index() as usize];
            if *stamp == now {
                continue;
            }
            // The children of a new node are new too, or have a new parent, and so list themselves.
            if stamp.node == handle {
                self.pending.extend(base.children());
            }
            *stamp = now;
            changed.push(handle);
        }

        while let Some(handle) = self.pending.pop() {
            if let Ok(node) = graph.try_get_node(handle) {
                self.pending.extend(node.children());
                changed.push(handle);
            }
        }
    }
}
