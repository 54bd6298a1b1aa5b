//! A map from nodes to values that is as quick to walk as to look up.

use super::NodeHandle;

const ABSENT: u32 = u32::MAX;

#[derive(Debug)]
pub struct Table<T> {
    row_of_slot: Vec<u32>,
    rows: Vec<(NodeHandle, T)>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { row_of_slot: Vec::new(), rows: Vec::new() }
    }
}

impl<T> Table<T> {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    fn row(&self, slot: u32) -> usize {
        self.row_of_slot.get(slot as usize).copied().unwrap_or(ABSENT) as usize
    }

    /// Whatever is stored for a slot of the node pool, of any generation.
    #[inline]
    pub fn at_slot(&self, slot: u32) -> Option<&T> {
        self.rows.get(self.row(slot)).map(|(_, value)| value)
    }

    #[inline]
    pub fn get(&self, node: NodeHandle) -> Option<&T> {
        self.rows.get(self.row(node.index())).filter(|row| row.0 == node).map(|row| &row.1)
    }

    #[inline]
    pub fn get_mut(&mut self, node: NodeHandle) -> Option<&mut T> {
        let row = self.row(node.index());
        self.rows.get_mut(row).filter(|row| row.0 == node).map(|row| &mut row.1)
    }

    /// The node's value, made if need be. It replaces that of a dead node in the same slot.
    #[inline]
    pub fn entry(&mut self, node: NodeHandle, make: impl FnOnce() -> T) -> &mut T {
        let (slot, mut row) = (node.index() as usize, self.row(node.index()));
        match self.rows.get_mut(row) {
            Some(found) if found.0 == node => {}
            Some(stale) => *stale = (node, make()),
            None => {
                row = self.rows.len();
                if self.row_of_slot.len() <= slot {
                    self.row_of_slot.resize(slot + 1, ABSENT);
                }
                self.row_of_slot[slot] = row as u32;
                self.rows.push((node, make()));
            }
        }
        &mut self.rows[row].1
    }

    pub fn retain(&mut self, mut keep: impl FnMut(NodeHandle, &mut T) -> bool) {
        let mut row = 0;
        while let Some((node, value)) = self.rows.get_mut(row) {
            if keep(*node, value) {
                row += 1;
                continue;
            }
            self.row_of_slot[node.index() as usize] = ABSENT;
            self.rows.swap_remove(row);
            if let Some((moved, _)) = self.rows.get(row) {
                self.row_of_slot[moved.index() as usize] = row as u32;
            }
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.rows.iter().map(|(_, value)| value)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (NodeHandle, &mut T)> {
        self.rows.iter_mut().map(|(node, value)| (*node, value))
    }
}
