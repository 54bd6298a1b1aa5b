//! Nodes in the order in which they joined the battle.
//!
//! A node's slot in the engine's pool depends on every other node that has come and gone. So
//! whatever needs an order, or a seed, goes by a node's serial number on a roll, which is saved.

use super::node_map::{NodeHandle, NodeMap};
use fyrox::core::visitor::prelude::*;

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Roll {
    serials: NodeMap<u64>,
    next_serial: u64,
    /// By serial number, and with some nodes that have left. Empty after loading, until it is asked for.
    #[visit(skip)]
    order: Vec<NodeHandle>,
    #[visit(skip)]
    is_sorted: bool,
}

impl Roll {
    pub fn len(&self) -> usize {
        self.serials.len()
    }

    pub fn is_empty(&self) -> bool {
        self.serials.is_empty()
    }

    #[inline]
    pub fn serial_of(&self, node: NodeHandle) -> Option<u64> {
        self.serials.get(node).copied()
    }

    /// The node's serial number, which is the next one if the node is new.
    pub fn enrol(&mut self, node: NodeHandle) -> u64 {
        *self.serials.entry(node, || {
            if self.is_sorted {
                self.order.push(node);
            }
            self.next_serial += 1;
            self.next_serial - 1
        })
    }

    /// Gives a copy the place of the original that it has replaced.
    pub fn replace(&mut self, original: NodeHandle, copy: NodeHandle) {
        if let Some(serial) = self.serials.remove(original) {
            *self.serials.entry(copy, || serial) = serial;
            self.is_sorted = false;
        }
    }

    pub fn remove(&mut self, node: NodeHandle) {
        self.serials.remove(node);
    }

    /// Drops the nodes for which `keep` is false.
    pub fn retain(&mut self, keep: impl Fn(NodeHandle) -> bool) {
        self.serials.retain(|node, _| keep(node));
    }

    /// In no particular order.
    pub fn nodes(&self) -> impl Iterator<Item = NodeHandle> + '_ {
        self.serials.iter().map(|(node, _)| node)
    }

    /// Fills `nodes` with those on the roll, oldest first.
    pub fn list(&mut self, nodes: &mut Vec<NodeHandle>) {
        if self.is_sorted && self.order.len() != self.serials.len() {
            self.order.retain(|node| self.serials.get(*node).is_some());
        }
        // A node that left and came back between two calls is listed twice.
        if !self.is_sorted || self.order.len() != self.serials.len() {
            self.order = self.serials.iter().map(|(node, _)| node).collect();
            self.order.sort_by_key(|node| self.serials.get(*node));
            self.is_sorted = true;
        }
        nodes.clone_from(&self.order);
    }
}
