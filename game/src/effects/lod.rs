//! The engine's levels of detail, for nodes that the library draws itself.

use crate::{
    scene::pose::ancestors,
    sim::{geometry::Vec3, node_map::NodeHandle},
};
use fyrox::{renderer::observer::ObserverPosition, scene::graph::Graph};

/// The shares of a camera's depth between which a node is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LodRange([f32; 2]);

impl LodRange {
    /// None if no level of a group above the node has it or one of its ancestors.
    pub fn of(graph: &Graph, node: NodeHandle) -> Option<Self> {
        let groups = ancestors(graph, node).filter_map(|(_, holder)| holder.lod_group());
        let mut levels = groups.flat_map(|group| &group.levels);
        let level = levels
            .find(|level| ancestors(graph, node).any(|(it, _)| level.objects.contains(&it)))?;
        Some(Self([level.begin(), level.end()]))
    }

    /// Goes by the nearest of some places.
    pub fn is_shown(self, places: impl Iterator<Item = Vec3>, observer: &ObserverPosition) -> bool {
        let squares = places.map(|place| (place - observer.translation).norm_squared());
        let distance = squares.fold(f32::INFINITY, f32::min).sqrt();
        let share = (distance - observer.z_near) / (observer.z_far - observer.z_near);
        (self.0[0]..=self.0[1]).contains(&share)
    }
}
