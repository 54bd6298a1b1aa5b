//! A bounding-box tree for each space, whose leaves are the slots of handles.

use super::occupancy::{width_of, Occupancy};
use crate::sim::geometry::{to_simd, Space, Vec3};
use parry3d::{
    bounding_volume::Aabb,
    math::Vector,
    partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace},
};

/// A box that has moved is padded by this share of its width, so that slow movers seldom disturb
/// the tree.
const PADDING: f32 = 0.125;
/// And by this share on the side that it is moving to.
const PADDING_AHEAD: f32 = 0.75;
/// Boxes are cut off this far from the origin, because parry panics on an endless one.
const LIMIT: f32 = 1e12;
/// Moves per leaf after which the tree is sorted again, because they spoil its shape.
const MOVES_PER_SORT: usize = 6;
const MIN_MOVES_PER_MARKING: usize = 64;
/// More new leaves than this in one tick get a new tree. Inserting a level one by one is quadratic.
const MAX_INSERTS: usize = 64;

#[derive(Default, Clone)]
struct Tree {
    bvh: Bvh,
    workspace: BvhWorkspace,
    boxes: Vec<Option<Aabb>>,
    occupancy: Occupancy,
    count: usize,
    added: usize,
    moved: usize,
    moved_when_marked: usize,
    /// The count when the occupancy's cells were last sized.
    count_when_sized: usize,
    is_dirty: bool,
}

#[derive(Default, Clone)]
pub struct SpaceBvh([Tree; 2]);

impl SpaceBvh {
    /// Puts a leaf in one space, or with `None` in both. Queries see it after `commit`.
    pub fn place(&mut self, slot: u32, space: Option<Space>, min: Vec3, max: Vec3) {
        for each in [Space::ThreeD, Space::TwoD] {
            let tree = &mut self.0[each as usize];
            if space.is_some_and(|space| space != each) {
                tree.remove(slot);
            } else {
                tree.place(slot, each.flatten(min).into(), each.flatten(max).into());
            }
        }
    }

    pub fn remove(&mut self, slot: u32) {
        for tree in self.0.iter_mut() {
            tree.remove(slot);
        }
    }

    pub fn commit(&mut self) {
        self.0.iter_mut().filter(|tree| tree.is_dirty).for_each(Tree::commit);
    }

    pub fn count(&self, space: Space) -> usize {
        self.0[space as usize].count
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|tree| tree.count == 0)
    }

    /// True only if `along` would find nothing.
    #[inline(always)]
    pub fn is_clear(&self, space: Space, from: Vec3, to: Vec3, reach: f32) -> bool {
        let [from, to] = [to_simd(from), to_simd(to)];
        let tree = &self.0[space as usize];
        tree.count == 0 || tree.occupancy.is_clear(from.min(to) - reach, from.max(to) + reach)
    }

    /// Leaves whose boxes come within `reach` of a segment.
    #[inline]
    pub fn along(
        &self,
        space: Space,
        from: Vec3,
        to: Vec3,
        reach: f32,
    ) -> impl Iterator<Item = u32> + '_ {
        let from: Vector = from.into();
        let to: Vector = to.into();
        let low = from.min(to) - reach;
        let high = from.max(to) + reach;
        let is_long =
            from.distance_squared(to) > self.0[space as usize].occupancy.cell_size().powi(2);
        let inverse = (to - from).recip().clamp(Vector::splat(-1e12), Vector::splat(1e12));
        self.0[space as usize].bvh.leaves(
            #[inline(always)]
            move |node| {
                let min = node.mins();
                let max = node.maxs();
                (min.cmple(high) & max.cmpge(low)).all()
                    && (!is_long || {
                        let a = (min - reach - from) * inverse;
                        let b = (max + reach - from) * inverse;
                        a.min(b).max_element() <= a.max(b).min_element()
                    })
            },
        )
    }

    /// Asks the cost of every leaf that could be the cheapest. A cost is never less than the
    /// distance from `point`.
    pub fn visit_cheapest(
        &self,
        space: Space,
        point: Vec3,
        limit: f32,
        cost: impl Fn(u32) -> Option<f32>,
    ) {
        let point: Vector = point.into();
        self.0[space as usize].bvh.find_best(
            limit,
            |node, _| point.max(node.mins()).min(node.maxs()).distance(point),
            |slot, best| cost(slot).filter(|cost| *cost < best),
        );
    }
}

impl Tree {
    fn place(&mut self, slot: u32, min: Vector, max: Vector) {
        if self.boxes.len() <= slot as usize {
            self.boxes.resize(slot as usize + 1, None);
        }
        let stored = &mut self.boxes[slot as usize];
        if stored.is_some_and(|old| (old.mins.cmple(min) & old.maxs.cmpge(max)).all()) {
            return;
        }
        let within = |length: f32| if length.is_nan() { 0.0 } else { length.clamp(-LIMIT, LIMIT) };
        let (min, max) = (min.map(within), max.map(within));
        let width = width_of(max - min);
        let share = if stored.is_some() { PADDING } else { 1e-3 };
        let padding = share * width + 8.0 * f32::EPSILON * max.abs().max_element();
        let way = stored.map_or(Vector::ZERO, |old| 0.5 * (min + max) - old.center());
        let ahead = way.normalize_or_zero() * (PADDING_AHEAD * width);
        let padded = Aabb::new(
            min - padding + ahead.min(Vector::ZERO),
            max + padding + ahead.max(Vector::ZERO),
        );
        if stored.replace(padded).is_none() {
            self.count += 1;
            self.added += 1;
        }
        self.occupancy.mark(&padded);
        self.moved += 1;
        // A move only widens the boxes above it. Narrowing them all again waits for many moves.
        self.is_dirty |= self.added > 0 || self.moved.is_multiple_of(self.count.max(4));
        if self.added <= MAX_INSERTS {
            self.bvh.insert(padded, slot);
        }
    }

    fn remove(&mut self, slot: u32) {
        if self.boxes.get_mut(slot as usize).and_then(Option::take).is_some() {
            self.count -= 1;
            self.is_dirty = true;
            self.bvh.remove(slot);
        }
    }

    /// Sizes the occupancy's cells to suit the leaves.
    fn mark_afresh(&mut self) {
        self.count_when_sized = self.count;
        self.occupancy.size_for(self.boxes.iter().flatten());
        self.mark_again();
    }

    /// Clears the marks that leaves have left where they no longer are.
    fn mark_again(&mut self) {
        self.moved_when_marked = self.moved;
        self.occupancy.clear();
        for bounds in self.boxes.iter().flatten() {
            self.occupancy.mark(bounds);
        }
    }

    fn commit(&mut self) {
        self.is_dirty = false;
        if std::mem::take(&mut self.added) > MAX_INSERTS {
            self.moved = 0;
            self.mark_afresh();
            let leaves = self.boxes.iter().enumerate().filter_map(|(slot, b)| Some((slot, (*b)?)));
            self.bvh = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
            return;
        }
        self.bvh.refit(&mut self.workspace);
        let is_spoilt = self.moved > self.count.max(4) * MOVES_PER_SORT;
        if is_spoilt || self.count > 2 * self.count_when_sized {
            self.mark_afresh();
        } else if self.moved >= self.moved_when_marked + self.count.max(MIN_MOVES_PER_MARKING) {
            self.mark_again();
        }
        if is_spoilt {
            self.moved = 0;
            self.moved_when_marked = 0;
            if self.count > 4 {
                self.bvh.rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
                self.bvh.refit(&mut self.workspace);
            }
        }
    }
}
