//! Finds the nodes whose tag, parent or number of scripts has changed. The engine reports none of
//! these, so nodes are compared with a small stamp: all of them in every tick, or in a large scene in turns.

use super::{pose::ancestors, prefetch::fetch_base};
use crate::{settings::name::NameHash, sim::node_map::NodeHandle};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::ops::Range;

/// A scan compares this many nodes, or in a larger scene enough to get round them in that many ticks.
const NODES_PER_SCAN: u32 = 512;
const TICKS_PER_ROUND: u32 = 64;
/// How many nodes ahead their memory is asked for.
const LOOK_AHEAD: u32 = 6;

#[derive(Default, Clone, Copy, PartialEq)]
struct NodeStamp {
    node: NodeHandle,
    parent: NodeHandle,
    tag: NameHash,
    script_count: u32,
    is_current: bool,
}

#[derive(Default)]
pub struct NodeChanges {
    /// By slot of the node pool.
    stamps: Vec<NodeStamp>,
    /// The changed nodes whose descendants have yet to be listed.
    pending: Vec<NodeHandle>,
    /// The nodes that are known to be new or changed, oldest first.
    marked: Vec<NodeHandle>,
    has_scanned: bool,
    /// The slot that the next scan starts at.
    next_slot: u32,
}

impl NodeChanges {
    /// Makes a node count as changed.
    pub fn mark(&mut self, node: NodeHandle) {
        self.forget(node);
        self.marked.push(node);
    }

    /// Makes the next scan find a node, if it is there.
    pub fn forget(&mut self, node: NodeHandle) {
        if let Some(stamp) = self.stamps.get_mut(node.index() as usize) {
            stamp.is_current = false;
        }
    }

    /// Makes every node count as new.
    pub fn mark_all(&mut self) {
        self.stamps.clear();
        self.has_scanned = false;
    }

    /// Whether any node is known to have changed.
    pub fn has_news(&self) -> bool {
        !self.marked.is_empty() || !self.has_scanned
    }

    /// Makes the next scan also compare some nodes and their ancestors, if it will not get round the scene.
    pub fn watch(&mut self, graph: &Graph, nodes: impl Iterator<Item = NodeHandle>) {
        if graph.capacity() > NODES_PER_SCAN {
            self.marked.extend(nodes.flat_map(|node| ancestors(graph, node)).map(|(node, _)| node));
        }
    }

    /// Lists the nodes that are new or changed since the last call, and those under a changed one.
    /// Unless it `scans`, it looks only at the nodes that have been marked.
    pub fn collect(&mut self, graph: &Graph, scans: bool, changed: &mut Vec<NodeHandle>) {
        self.stamps.resize(graph.capacity() as usize, NodeStamp::default());
        let mut marked = std::mem::take(&mut self.marked);
        // Marked nodes go first, since the order in which they were made does not depend on their slots.
        if self.has_scanned {
            for handle in &marked {
                if let Ok(node) = graph.try_get_node(*handle) {
                    self.compare(*handle, node, changed);
                }
            }
        }
        marked.clear();
        self.marked = marked;
        let slots = graph.capacity();
        if !std::mem::replace(&mut self.has_scanned, true) {
            self.scan(graph, 0..slots, changed);
        } else if scans {
            let first = if self.next_slot < slots { self.next_slot } else { 0 };
            self.next_slot = slots.min(first + NODES_PER_SCAN.max(slots / TICKS_PER_ROUND));
            self.scan(graph, first..self.next_slot, changed);
        }

        while let Some(handle) = self.pending.pop() {
            if let Ok(node) = graph.try_get_node(handle) {
                self.pending.extend(node.children());
                changed.push(handle);
            }
        }
    }

    fn scan(&mut self, graph: &Graph, slots: Range<u32>, changed: &mut Vec<NodeHandle>) {
        let is_large = graph.capacity() > NODES_PER_SCAN;
        for slot in slots {
            if let (true, Ok(coming)) =
                (is_large, graph.try_get_node(graph.handle_from_index(slot + LOOK_AHEAD)))
            {
                fetch_base(coming);
            }
            let handle = graph.handle_from_index(slot);
            if let Ok(node) = graph.try_get_node(handle) {
                self.compare(handle, node, changed);
            }
        }
    }

    #[inline]
    fn compare(&mut self, handle: NodeHandle, node: &Node, changed: &mut Vec<NodeHandle>) {
        let base = &**node;
        let now = NodeStamp {
            node: handle,
            parent: base.parent(),
            tag: NameHash::of(base.tag()),
            script_count: base.script_count() as u32,
            is_current: true,
        };
        let stamp = &mut self.stamps[handle.index() as usize];
        if *stamp == now {
            return;
        }
        // The children of a new node are new too, or have a new parent, and so list themselves.
        if stamp.node == handle {
            self.pending.extend(base.children());
        }
        *stamp = now;
        changed.push(handle);
    }
}
