//! A part of a level, as a few boxes. One box around two distant fights would hold all that lies between them.

use crate::sim::geometry::Vec3;
use fyrox::core::arrayvec::ArrayVec;
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::Vector,
};

const MAX_BOXES: usize = 16;

pub const EVERYWHERE: Aabb = Aabb { mins: Vector::NEG_INFINITY, maxs: Vector::INFINITY };

#[derive(Debug, Default, Clone)]
pub struct Area(ArrayVec<Aabb, MAX_BOXES>);

impl Area {
    pub fn everywhere() -> Self {
        Self(ArrayVec::from_iter([EVERYWHERE]))
    }

    /// Takes in all that is within `reach` of a point.
    pub fn include(&mut self, centre: Vec3, reach: f32) {
        let centre = Vector::from(centre);
        let added = Aabb::from_half_extents(centre, Vector::splat(reach));
        let distance =
            |bounds: &Aabb| centre.max(bounds.mins).min(bounds.maxs).distance_squared(centre);
        let is_full = self.0.is_full();
        match self.0.iter_mut().min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some(nearest) if is_full || distance(nearest) == 0.0 => nearest.merge(&added),
            _ => self.0.push(added),
        }
    }

    /// Takes in every Z.
    pub fn extend_through_layers(&mut self) {
        for bounds in &mut self.0 {
            bounds.mins.z = f32::NEG_INFINITY;
            bounds.maxs.z = f32::INFINITY;
        }
    }

    /// With each box wider on every side by a share of its size.
    pub fn widened(&self, share: f32) -> Self {
        let widen = |bounds: &Aabb| {
            let margin = share * bounds.extents();
            Aabb::new(bounds.mins - margin, bounds.maxs + margin)
        };
        Self(self.0.iter().map(widen).collect())
    }

    #[inline]
    pub fn touches(&self, other: &Aabb) -> bool {
        self.0.iter().any(|bounds| bounds.intersects(other))
    }

    /// The answer errs only towards false.
    pub fn contains(&self, other: &Self) -> bool {
        other.0.iter().all(|inner| self.0.iter().any(|outer| outer.contains(inner)))
    }
}
