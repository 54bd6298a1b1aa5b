//! A map from nodes to values that is as quick to walk as to look up.

use fyrox::{
    core::{pool::Handle, visitor::prelude::*},
    scene::node::Node,
};

/// In `sim` a handle is only an identity. Nothing here looks one up in a scene.
pub type NodeHandle = Handle<Node>;

/// A batched rocket has no node. Its handle has this bit in its index, and so names no node.
const BATCHED: u32 = 1 << 31;
const ABSENT: u32 = u32::MAX;
const MAX_SAVED_SLOT: u32 = 1 << 25;

pub fn batched_handle(index: u32, generation: u32) -> NodeHandle {
    NodeHandle::new(index | BATCHED, generation)
}

pub fn batched_index(handle: NodeHandle) -> u32 {
    handle.index() & !BATCHED
}

#[inline]
pub fn is_batched(handle: NodeHandle) -> bool {
    handle.index() & BATCHED != 0
}

/// A handle's place in a table. Nodes have the even slots, and batched rockets the odd ones.
#[inline]
pub fn slot_of(handle: NodeHandle) -> u32 {
    handle.index().rotate_left(1)
}

#[derive(Debug, Clone)]
pub struct NodeMap<T> {
    /// By index, for nodes and for batched rockets.
    row_of_index: [Vec<u32>; 2],
    rows: Vec<(NodeHandle, T)>,
}

impl<T> Default for NodeMap<T> {
    fn default() -> Self {
        Self { row_of_index: Default::default(), rows: Vec::new() }
    }
}

impl<T> NodeMap<T> {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    #[inline]
    fn row(&self, slot: u32) -> usize {
        let rows = &self.row_of_index[slot as usize % 2];
        rows.get(slot as usize / 2).copied().unwrap_or(ABSENT) as usize
    }

    #[inline]
    fn set_row(&mut self, node: NodeHandle, row: u32) {
        let slot = slot_of(node) as usize;
        let rows = &mut self.row_of_index[slot % 2];
        if rows.len() <= slot / 2 {
            rows.resize(slot / 2 + 1, ABSENT);
        }
        rows[slot / 2] = row;
    }

    /// Whatever is stored for a slot, of any generation.
    #[inline]
    pub fn at_slot(&self, slot: u32) -> Option<&T> {
        self.rows.get(self.row(slot)).map(|(_, value)| value)
    }

    pub fn at_slot_mut(&mut self, slot: u32) -> Option<&mut T> {
        let row = self.row(slot);
        self.rows.get_mut(row).map(|(_, value)| value)
    }

    #[inline]
    pub fn get(&self, node: NodeHandle) -> Option<&T> {
        self.rows.get(self.row(slot_of(node))).filter(|row| row.0 == node).map(|row| &row.1)
    }

    #[inline]
    pub fn get_mut(&mut self, node: NodeHandle) -> Option<&mut T> {
        let row = self.row(slot_of(node));
        self.rows.get_mut(row).filter(|row| row.0 == node).map(|row| &mut row.1)
    }

    /// A dead node whose value is still stored in the slot that `node` has taken.
    pub fn other_in_slot(&self, node: NodeHandle) -> Option<NodeHandle> {
        self.rows.get(self.row(slot_of(node))).map(|row| row.0).filter(|stored| *stored != node)
    }

    /// The node's value, made if need be. A dead node's value in the same slot is replaced.
    #[inline]
    pub fn entry(&mut self, node: NodeHandle, make: impl FnOnce() -> T) -> &mut T {
        let mut row = self.row(slot_of(node));
        match self.rows.get_mut(row) {
            Some(found) if found.0 == node => {}
            Some(stale) => *stale = (node, make()),
            None => {
                row = self.rows.len();
                self.set_row(node, row as u32);
                self.rows.push((node, make()));
            }
        }
        &mut self.rows[row].1
    }

    pub fn retain(&mut self, mut keep: impl FnMut(NodeHandle, &mut T) -> bool) {
        self.retain_ahead(|node, value, _| keep(node, value));
    }

    pub fn remove(&mut self, node: NodeHandle) -> Option<T> {
        self.get(node)?;
        Some(self.remove_row(self.row(slot_of(node))))
    }

    fn remove_row(&mut self, row: usize) -> T {
        let (node, value) = self.rows.swap_remove(row);
        self.set_row(node, ABSENT);
        if let Some(&(moved, _)) = self.rows.get(row) {
            self.set_row(moved, row as u32);
        }
        value
    }

    pub fn iter(&self) -> impl Iterator<Item = (NodeHandle, &T)> {
        self.rows.iter().map(|(node, value)| (*node, value))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.rows.iter().map(|(_, value)| value)
    }

    /// As [`retain`](Self::retain). `keep` is also given the rows that come after.
    #[inline]
    pub fn retain_ahead(
        &mut self,
        mut keep: impl FnMut(NodeHandle, &mut T, &[(NodeHandle, T)]) -> bool,
    ) {
        let mut row = 0;
        while let Some(((node, value), coming)) = self.rows[row..].split_first_mut() {
            if keep(*node, value, coming) {
                row += 1;
            } else {
                self.remove_row(row);
            }
        }
    }

    pub fn rows(&self) -> &[(NodeHandle, T)] {
        &self.rows
    }

    /// For sharing the values out among threads.
    pub fn rows_mut(&mut self) -> &mut [(NodeHandle, T)] {
        &mut self.rows
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (NodeHandle, &mut T)> {
        self.rows.iter_mut().map(|(node, value)| (*node, value))
    }
}

impl<T: Visit + Default + Clone + 'static> Visit for NodeMap<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let (mut nodes, mut values): (Vec<_>, Vec<_>) = self.rows.iter().cloned().unzip();
        let mut region = visitor.enter_region(name)?;
        nodes.visit("Nodes", &mut region)?;
        values.visit("Values", &mut region)?;
        if region.is_reading() {
            *self = Self::default();
            // A damaged handle must not make a table of gigabytes.
            let rows =
                nodes.into_iter().zip(values).filter(|(node, _)| slot_of(*node) < MAX_SAVED_SLOT);
            for (node, value) in rows {
                self.entry(node, || value);
            }
        }
        Ok(())
    }
}
