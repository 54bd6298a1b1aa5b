//! Whether a scene's turrets and rockets are paused because its physics is off.

use crate::sim::geometry::Space;
use fyrox::{core::visitor::prelude::*, scene::graph::Graph};

/// The spaces in which a scene's rockets have flown.
#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct UsedSpaces {
    uses_3d: bool,
    uses_2d: bool,
}

impl UsedSpaces {
    #[inline]
    pub fn note(&mut self, space: Space) {
        self.uses_3d |= space == Space::ThreeD;
        self.uses_2d |= space == Space::TwoD;
    }

    /// A 2D game may keep 3D physics off for good, and the reverse, which is no pause. `most_colliders`
    /// is the space that has more colliders.
    pub fn is_physics_off(&self, graph: &Graph, most_colliders: Option<Space>) -> bool {
        match (*graph.physics.enabled, *graph.physics2d.enabled) {
            (true, true) => false,
            (false, false) => true,
            (false, true) => self.uses_3d || most_colliders == Some(Space::ThreeD),
            (true, false) => self.uses_2d || most_colliders == Some(Space::TwoD),
        }
    }
}
