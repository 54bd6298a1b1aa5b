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

/// The cells that boxes have touched, hashed into bits. The answer errs only towards "something is near".
#[derive(Default, Clone)]
pub struct Occupancy {
    bits: Vec<u64>,
    large: Vec<Aabb>,
}

/// Tries `test` on the word and bit of each cell that a box touches, until it is true. None if
/// there are more than `limit` cells.
#[inline]
fn any_cell(bounds: &Aabb, limit: i64, mut test: impl FnMut(usize, u64) -> bool) -> Option<bool> {
    // Truncating makes the cells round 0 larger, which does no harm.
    let cell = |point: Vector| (point / CELL_SIZE).to_array().map(|it| it as i32);
    let (low, high) = (cell(bounds.mins), cell(bounds.maxs));
    let mut test = |x: i32, y: i32, z: i32| {
        let hash =
            x.wrapping_add(z.wrapping_mul(131)).wrapping_add(y.wrapping_mul(17_209)) as usize;
        test(hash / 64 % WORDS, 1 << (hash % 64))
    };
    if low == high {
        return Some(test(low[0], low[1], low[2]));
    }

    let span = |axis: usize| (i64::from(high[axis]) - i64::from(low[axis]) + 1).clamp(0, limit + 1);
    if span(0) * span(1) * span(2) > limit {
        return None;
    }
    Some(
        (low[1]..=high[1])
            .any(|y| (low[2]..=high[2]).any(|z| (low[0]..=high[0]).any(|x| test(x, y, z)))),
    )
}

impl Occupancy {
    pub fn clear(&mut self) {
        self.bits.fill(0);
        self.large.clear();
    }

    pub fn mark(&mut self, bounds: &Aabb) {
        self.bits.resize(WORDS, 0);
        let set = |word: usize, bit| {
            self.bits[word] |= bit;
            false
        };
        if any_cell(bounds, MAX_CELLS_MARKED, set).is_none() && self.large.len() <= MAX_LISTED {
            self.large.push(*bounds);
        }
    }

    #[inline]
    pub fn is_clear(&self, bounds: &Aabb) -> bool {
        self.large.len() <= MAX_LISTED
            && !self.large.iter().any(|it| it.intersects(bounds))
            && any_cell(bounds, MAX_CELLS_ASKED, |word, bit| {
                self.bits.get(word).is_some_and(|it| it & bit != 0)
            }) == Some(false)
    }
}
