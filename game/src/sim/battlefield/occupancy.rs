//! A cheap bound that shows when nothing is near a short step, so that the tree need not be asked.

use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::Vector,
};

const CELL_SIZE: f32 = 4.0;
const WORDS: usize = 8192;
/// A box that spans more cells than this is listed instead of being marked.
const MAX_CELLS_MARKED: i64 = 512;
/// A question about more cells than this is left to the tree.
const MAX_CELLS_ASKED: i64 = 64;
const MAX_LISTED: usize = 16;
/// Boxes are marked with this margin, so that one cell answers for anything no larger.
const MARGIN: f32 = 0.5;

/// The cells that boxes have touched, hashed into bits. The answer errs only towards "something is near".
#[derive(Default, Clone)]
pub struct Occupancy {
    bits: Vec<u64>,
    large: Vec<Aabb>,
}

/// The numbers of the cell that holds a point, counted from far away.
#[inline]
fn cell(point: Vector) -> [u32; 3] {
    // Adding this leaves a whole number in the low bits, which is much quicker than a cast.
    const ROUNDER: f32 = (3 << 22) as f32;
    (point / CELL_SIZE + ROUNDER).max(Vector::ONE).to_array().map(f32::to_bits)
}

/// A cell's word and bit.
#[inline]
fn place([x, y, z]: [u32; 3]) -> (usize, u64) {
    let hash = x.wrapping_add(z.wrapping_mul(131)).wrapping_add(y.wrapping_mul(17_209)) as usize;
    (hash / 64 % WORDS, 1 << (hash % 64))
}

/// Tries `test` on each cell that a box touches, until it is true. None if there are more than
/// `limit` cells.
fn any_cell(bounds: &Aabb, limit: i64, mut test: impl FnMut([u32; 3]) -> bool) -> Option<bool> {
    let (low, high) = (cell(bounds.mins), cell(bounds.maxs));
    let span = |axis: usize| (i64::from(high[axis]) - i64::from(low[axis]) + 1).clamp(0, limit + 1);
    if span(0) * span(1) * span(2) > limit {
        return None;
    }
    let range = |axis: usize| low[axis]..high[axis] + 1;
    Some(range(1).any(|y| range(2).any(|z| range(0).any(|x| test([x, y, z])))))
}

impl Occupancy {
    pub fn clear(&mut self) {
        self.bits.fill(0);
        self.large.clear();
    }

    pub fn mark(&mut self, bounds: &Aabb) {
        self.bits.resize(WORDS, 0);
        let set = |cell| {
            let (word, bit) = place(cell);
            self.bits[word] |= bit;
            false
        };
        if any_cell(&bounds.loosened(MARGIN), MAX_CELLS_MARKED, set).is_none()
            && self.large.len() <= MAX_LISTED
        {
            self.large.push(*bounds);
        }
    }

    #[inline(always)]
    pub fn is_clear(&self, bounds: &Aabb) -> bool {
        if self.large.len() > MAX_LISTED || self.large.iter().any(|it| it.intersects(bounds)) {
            return false;
        }
        if bounds.extents().max_element() < 1.9 * MARGIN {
            return !self.is_marked(cell(bounds.center()));
        }
        any_cell(bounds, MAX_CELLS_ASKED, |cell| self.is_marked(cell)) == Some(false)
    }

    #[inline]
    fn is_marked(&self, cell: [u32; 3]) -> bool {
        let (word, bit) = place(cell);
        self.bits.get(word).is_some_and(|it| it & bit != 0)
    }
}
