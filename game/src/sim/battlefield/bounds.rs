//! The boxes that keep rockets in.

use crate::sim::{
    geometry::{Rotation, Space, Vec3},
    node_map::NodeHandle,
};

/// A Boundary script, where it is in one step.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs)]
pub struct Bounds {
    pub node: NodeHandle,
    pub centre: Vec3,
    pub rotation: Rotation,
    pub half_size: Vec3,
    pub bounces: bool,
    pub team: Option<u32>,
}

impl Bounds {
    /// How far a point is outside, along each of the box's own axes.
    #[inline]
    pub(crate) fn excess(&self, space: Space, point: Vec3) -> Vec3 {
        let local = self.rotation.inverse_transform_vector(&space.flatten(point - self.centre));
        local - local.sup(&-self.half_size).inf(&self.half_size)
    }
}
