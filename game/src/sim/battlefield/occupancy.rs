//! A cheap bound that shows when nothing is near a short step, so that the tree need not be asked.

use crate::sim::geometry::ROUNDER;
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::{Vec3A, Vector},
};

/// A cell is this many times as wide as the usual box.
const CELL_WIDTHS: f32 = 1.5;
/// The table has about this many bits for each box, within these numbers of words.
const BITS_PER_BOX: usize = 512;
const WORDS: [usize; 2] = [1 << 13, 1 << 16];
/// A box that spans more cells than this is listed instead of being marked.
const MAX_CELLS_MARKED: i64 = 512;
/// A question about more cells than this is left to the tree.
const MAX_CELLS_ASKED: i64 = 64;
const MAX_LISTED: usize = 16;
/// Boxes are marked with a margin of this many cells, so that one cell answers for anything no larger.
const MARGIN: f32 = 0.16;
/// What rounding leaves of that.
const SURE_MARGIN: f32 = 0.95 * MARGIN;

/// The cells that boxes have touched, hashed into bits. The answer errs only towards "something is near".
#[derive(Default, Clone)]
pub struct Occupancy {
    bits: Vec<u64>,
    large: Vec<Aabb>,
    /// The lowest and the highest Y of those.
    large_heights: [f32; 2],
    /// 0 until there is a box to size the cells by.
    cells_per_unit: f32,
    /// How many bits apart the cells are along Y and Z. Cells share a bit only if the boxes need more than there are.
    strides: [u32; 2],
}

/// The middle one of a box's three sides, which in 2D is the shorter of its two.
pub fn width_of(sides: Vector) -> f32 {
    sides.x.max(sides.y).min(sides.x.min(sides.y).max(sides.z))
}

/// The numbers of the cell that holds a point which is measured in cells, counted from far away.
#[inline]
fn cell(point: Vec3A) -> [u32; 3] {
    (point + ROUNDER).max(Vec3A::ONE).to_array().map(f32::to_bits)
}

/// Tries `test` on each cell that a box touches, until it is true. None if there are more than
/// `limit` cells.
#[inline]
fn any_cell(
    low: Vec3A,
    high: Vec3A,
    limit: i64,
    mut test: impl FnMut([u32; 3]) -> bool,
) -> Option<bool> {
    let low = cell(low);
    let high = cell(high);
    let span = |axis: usize| (i64::from(high[axis]) - i64::from(low[axis]) + 1).clamp(0, limit + 1);
    if span(0) * span(1) * span(2) > limit {
        return None;
    }
    let range = |axis: usize| low[axis]..high[axis] + 1;
    Some(range(1).any(|y| range(2).any(|z| range(0).any(|x| test([x, y, z])))))
}

impl Occupancy {
    pub fn cell_size(&self) -> f32 {
        self.cells_per_unit.recip()
    }

    /// Sizes the cells to suit some boxes, which spoils the marks.
    pub fn size_for<'a>(&mut self, boxes: impl Iterator<Item = &'a Aabb> + Clone) {
        // The mean of the logarithms is not swayed by one huge floor, and needs no sorting.
        let widths = boxes.clone().map(|bounds| width_of(bounds.extents()));
        let widths = widths.filter(|width| width.is_normal());
        let (sum, count) =
            widths.fold((0.0, 0), |(sum, count), width| (sum + width.ln(), count + 1));
        self.cells_per_unit =
            if count > 0 { (-sum / count as f32).exp() / CELL_WIDTHS } else { 0.0 };

        let words = (count * BITS_PER_BOX / 64).next_power_of_two().clamp(WORDS[0], WORDS[1]);
        self.bits.resize(words, 0);
        let middles = boxes.fold(Aabb::new_invalid(), |mut all, bounds| {
            all.take_point(bounds.center());
            all
        });
        let cells = (middles.extents() * self.cells_per_unit)
            .clamp(Vector::splat(128.0), Vector::splat(2048.0));
        // Odd strides keep the layers that wrap round the table from lining up.
        let row = cells.x as u32 | 1;
        self.strides = [(row * cells.z as u32) | 1, row];
    }

    /// A cell's word and bit.
    #[inline(always)]
    fn place(&self, [x, y, z]: [u32; 3]) -> (usize, u64) {
        let [layer, row] = self.strides;
        let hash = x.wrapping_add(z.wrapping_mul(row)).wrapping_add(y.wrapping_mul(layer)) as usize;
        ((hash / 64) & self.bits.len().wrapping_sub(1), 1 << (hash % 64))
    }

    pub fn clear(&mut self) {
        self.bits.fill(0);
        self.large.clear();
        self.large_heights = [f32::INFINITY, f32::NEG_INFINITY];
    }

    pub fn mark(&mut self, bounds: &Aabb) {
        if self.bits.is_empty() {
            self.bits.resize(WORDS[0], 0);
        }
        let low = Vec3A::from(bounds.mins) * self.cells_per_unit - MARGIN;
        let high = Vec3A::from(bounds.maxs) * self.cells_per_unit + MARGIN;
        let set = |cell| {
            let (word, bit) = self.place(cell);
            self.bits[word] |= bit;
            false
        };
        if any_cell(low, high, MAX_CELLS_MARKED, set).is_none() {
            let [bottom, top] = self.large_heights;
            self.large_heights = [bottom.min(bounds.mins.y), top.max(bounds.maxs.y)];
            if self.large.len() <= MAX_LISTED {
                self.large.push(*bounds);
            }
        }
    }

    #[inline(always)]
    pub fn is_clear(&self, low: Vec3A, high: Vec3A) -> bool {
        let [bottom, top] = self.large_heights;
        // Most large boxes are floors, which the heights alone rule out.
        if low.y <= top && high.y >= bottom && self.is_near_large(low, high) {
            return false;
        }
        let middle = (low + high) * (0.5 * self.cells_per_unit);
        let overhang = (high - low) * (0.5 * self.cells_per_unit) - SURE_MARGIN;
        if overhang.cmplt(Vec3A::ZERO).all() {
            return !self.is_marked(cell(middle));
        }
        let overhang = overhang.max(Vec3A::ZERO);
        let is_marked = |cell| self.is_marked(cell);
        any_cell(middle - overhang, middle + overhang, MAX_CELLS_ASKED, is_marked) == Some(false)
    }

    #[inline(never)]
    fn is_near_large(&self, low: Vec3A, high: Vec3A) -> bool {
        let bounds = Aabb::new(low.into(), high.into());
        self.large.len() > MAX_LISTED || self.large.iter().any(|large| large.intersects(&bounds))
    }

    #[inline(always)]
    fn is_marked(&self, cell: [u32; 3]) -> bool {
        let (word, bit) = self.place(cell);
        self.bits.get(word).is_some_and(|bits| bits & bit != 0)
    }
}
