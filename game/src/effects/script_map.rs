//! A value for each of many scripts, found with no hashing or searching.

use crate::sim::node_map::{slot_of, NodeHandle, NodeMap};

/// A script, by its node and its slot there.
pub type ScriptKey = (NodeHandle, usize);

#[derive(Debug)]
pub struct ScriptMap<T> {
    by_slot: Vec<NodeMap<T>>,
}

impl<T> Default for ScriptMap<T> {
    fn default() -> Self {
        Self { by_slot: Vec::new() }
    }
}

impl<T> ScriptMap<T> {
    pub fn is_empty(&self) -> bool {
        self.by_slot.iter().all(NodeMap::is_empty)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.by_slot.iter().flat_map(NodeMap::values)
    }

    pub fn get_mut(&mut self, (node, slot): ScriptKey) -> Option<&mut T> {
        self.by_slot.get_mut(slot)?.get_mut(node)
    }

    /// The values of all a node's scripts.
    #[inline]
    pub fn rows_of(&self, node: NodeHandle) -> impl Iterator<Item = &T> {
        self.by_slot.iter().filter_map(move |nodes| nodes.at_slot(slot_of(node)))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.by_slot.iter_mut().flat_map(NodeMap::iter_mut).map(|(_, value)| value)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        for nodes in &mut self.by_slot {
            nodes.retain(|_, value| keep(value));
        }
    }

    /// Takes out the value of a dead node that [`entry`](Self::entry) would drop to make room for this one.
    #[inline]
    pub fn take_predecessor(&mut self, (node, slot): ScriptKey) -> Option<T> {
        let nodes = self.by_slot.get_mut(slot)?;
        nodes.remove(nodes.other_in_slot(node)?)
    }

    /// The script's value, made if need be.
    #[inline]
    pub fn entry(&mut self, (node, slot): ScriptKey, make: impl FnOnce() -> T) -> &mut T {
        if self.by_slot.len() <= slot {
            self.by_slot.resize_with(slot + 1, NodeMap::default);
        }
        self.by_slot[slot].entry(node, make)
    }
}
