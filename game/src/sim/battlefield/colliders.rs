//! The colliders where they are in this tick, and what a moving ball touches among them.

pub use super::collider::{Collider, Surface, Sweep, SweepHit};
use super::{bvh::SpaceBvh, ground_heights::GroundHeights};
use crate::sim::{
    geometry::{Space, Vec3},
    motion::Motion,
    node_map::{slot_of, NodeHandle, NodeMap},
};
use std::cmp::Ordering;

/// Each layer has a tree of its own, so that a search never meets a crowd that is nothing to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    /// With dead targets and shields.
    Scenery,
    Targets,
    /// Decoys, and rockets that are targets.
    Projectiles,
}

impl Layer {
    /// What can stand in the way of a shot or of a view.
    pub const SOLID: [Self; 2] = [Self::Scenery, Self::Targets];
    pub const ALL: [Self; 3] = [Self::Scenery, Self::Targets, Self::Projectiles];
}

#[derive(Clone)]
struct ColliderSlot {
    collider: Collider,
    /// None until the collider is in a tree.
    layer: Option<Layer>,
}

#[derive(Default, Clone)]
pub struct Colliders {
    by_node: NodeMap<ColliderSlot>,
    /// By [`Layer`].
    trees: [SpaceBvh; 3],
    /// The colliders that the trees have yet to hear of, each with the length of its tick.
    moved: Vec<(NodeHandle, f32)>,
    /// Most battles have none, and need never look for one.
    shields: NodeMap<()>,
    ground: GroundHeights,
}

impl Colliders {
    #[inline]
    pub fn get(&self, node: NodeHandle) -> Option<&Collider> {
        self.by_node.get(node).map(|entry| &entry.collider)
    }

    pub fn set_rank(&mut self, node: NodeHandle, rank: u64) {
        if let Some(entry) = self.by_node.get_mut(node) {
            entry.collider.rank = rank;
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Collider> {
        self.by_node.values().map(|entry| &entry.collider)
    }

    #[inline]
    pub fn has_shields(&self) -> bool {
        !self.shields.is_empty()
    }

    pub fn has_any_in(&self, layer: Layer) -> bool {
        !self.trees[layer as usize].is_empty()
    }

    /// False only if no scenery has a floor, a slope or a ceiling between two heights.
    #[inline]
    pub fn may_have_ground(&self, low: f32, high: f32) -> bool {
        self.ground.has_any_between(low, high)
    }

    /// True only if no collider is within `reach` of a line.
    #[inline(always)]
    pub fn is_plainly_clear(&self, space: Space, from: Vec3, to: Vec3, reach: f32) -> bool {
        let [scenery, targets, projectiles] = &self.trees;
        scenery.is_clear(space, from, to, reach)
            && targets.is_clear(space, from, to, reach)
            && projectiles.is_clear(space, from, to, reach)
    }

    /// Visits the colliders of some layers that may be within `reach` of a sweep's line.
    #[inline(always)]
    pub fn for_each_along<'a>(
        &'a self,
        layers: &[Layer],
        sweep: &Sweep,
        reach: f32,
        mut visit: impl FnMut(&'a Collider),
    ) {
        for layer in layers {
            if !self.trees[*layer as usize].is_clear(sweep.space, sweep.from, sweep.to, reach) {
                self.visit_along(*layer, sweep, reach, &mut visit);
            }
        }
    }

    /// Out of line, since most steps of a flight have nothing near them.
    #[inline(never)]
    fn visit_along<'a>(
        &'a self,
        layer: Layer,
        sweep: &Sweep,
        reach: f32,
        visit: impl FnMut(&'a Collider),
    ) {
        self.along(layer, sweep, reach).for_each(visit);
    }

    #[inline]
    fn along(&self, layer: Layer, sweep: &Sweep, reach: f32) -> impl Iterator<Item = &Collider> {
        let slots = self.trees[layer as usize].along(sweep.space, sweep.from, sweep.to, reach);
        slots.filter_map(|slot| Some(&self.by_node.at_slot(slot)?.collider))
    }

    /// The colliders of some layers that may be within `reach` of a point.
    pub fn around<'a>(
        &'a self,
        layers: &'a [Layer],
        space: Space,
        point: Vec3,
        reach: f32,
    ) -> impl Iterator<Item = &'a Collider> {
        let sweep = Sweep::line(space, point, point, 0.0);
        layers.iter().flat_map(move |layer| self.along(*layer, &sweep, reach))
    }

    /// The first hit among the colliders that `filter` accepts.
    #[inline]
    pub fn first_hit(
        &self,
        layers: &[Layer],
        sweep: &Sweep,
        filter: impl Fn(&Collider) -> bool,
    ) -> Option<SweepHit> {
        let mut first: Option<(SweepHit, u64)> = None;
        self.for_each_along(layers, sweep, sweep.radius, |collider| {
            if !filter(collider) {
                return;
            }
            if let Some(hit) = collider.hit_by(sweep, sweep.radius) {
                let order = (hit.fraction, collider.rank);
                if first.is_none_or(|(earliest, rank)| order < (earliest.fraction, rank)) {
                    first = Some((hit, collider.rank));
                }
            }
        });
        first.map(|(hit, _)| hit)
    }

    /// Whether a sweep touches a solid collider that `filter` accepts.
    pub fn is_blocked(&self, sweep: &Sweep, filter: impl Fn(&Collider) -> bool) -> bool {
        let mut near =
            Layer::SOLID.into_iter().flat_map(|layer| self.along(layer, sweep, sweep.radius));
        near.any(|collider| filter(collider) && collider.hit_by(sweep, sweep.radius).is_some())
    }

    /// The space with more colliders in it, if one has more.
    pub fn majority_space(&self) -> Option<Space> {
        let count = |space| self.trees.iter().map(|tree| tree.count(space)).sum::<usize>();
        match count(Space::TwoD).cmp(&count(Space::ThreeD)) {
            Ordering::Less => Some(Space::ThreeD),
            Ordering::Equal => None,
            Ordering::Greater => Some(Space::TwoD),
        }
    }

    /// Changes a node's collider, which `make` supplies if there is none, for a tick of `dt`.
    /// Searches see the change from the next `commit`.
    pub fn place(
        &mut self,
        node: NodeHandle,
        dt: f32,
        make: impl FnOnce() -> Collider,
        change: impl FnOnce(&mut Collider),
    ) {
        if let Some(dead) = self.by_node.other_in_slot(node) {
            self.remove(dead);
        }
        change(
            &mut self
                .by_node
                .entry(node, || ColliderSlot { collider: make(), layer: None })
                .collider,
        );
        self.moved.push((node, dt));
    }

    /// Moves a collider, if it is still there, so that its middle has this motion.
    pub fn set_motion(&mut self, node: NodeHandle, motion: Motion, dt: f32) {
        if let Some(ColliderSlot { collider, .. }) = self.by_node.get_mut(node) {
            collider.position += motion.position - collider.motion.position;
            collider.motion = motion;
            self.moved.push((node, dt));
        }
    }

    /// Makes the next `commit` work out a collider's layer again, as its owner has changed.
    pub fn review_layer(&mut self, node: NodeHandle, dt: f32) {
        self.moved.push((node, dt));
    }

    pub fn remove(&mut self, node: NodeHandle) {
        self.shields.remove(node);
        if let Some(layer) = self.by_node.remove(node).and_then(|entry| entry.layer) {
            self.trees[layer as usize].remove(slot_of(node));
        }
    }

    pub(super) fn commit(&mut self, layer_of_owner: impl Fn(NodeHandle) -> Layer) {
        for (node, dt) in self.moved.drain(..) {
            let Some(ColliderSlot { collider, layer }) = self.by_node.get_mut(node) else {
                continue;
            };
            if collider.surface.is_shield() {
                self.shields.entry(node, || ());
            } else {
                self.shields.remove(node);
            }
            let now = layer_of_owner(collider.owner);
            if let Some(before) = layer.replace(now).filter(|before| *before != now) {
                self.trees[before as usize].remove(slot_of(node));
            }
            let (min, max) = collider.swept_bounds(dt);
            self.trees[now as usize].place(slot_of(node), collider.space, min, max);
            if now == Layer::Scenery {
                self.ground.mark(collider);
            }
        }
        self.trees.iter_mut().for_each(SpaceBvh::commit);
        if self.ground.changes > 4 * self.by_node.len() {
            self.mark_ground_afresh();
        }
    }

    /// Forgets the heights that moving scenery has left.
    fn mark_ground_afresh(&mut self) {
        self.ground = GroundHeights::default();
        for slot in self.by_node.values().filter(|slot| slot.layer == Some(Layer::Scenery)) {
            self.ground.mark(&slot.collider);
        }
    }
}
