//! A barrel that kicks back and slides home.

use crate::{
    scene::pose::world_matrix,
    scripts::prelude::*,
    sim::geometry::{is_finite, vector_through},
};

const RECOVERY_SECONDS: f32 = 0.3;

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Recoil {
    barrel: NodeHandle,
    home: Vec3,
    offset: Vec3,
    /// From 1 just after a shot to 0 at home.
    left: f32,
}

impl Recoil {
    pub fn start(&mut self, graph: &Graph, barrel: NodeHandle, world_offset: Vec3) {
        let Ok(node) = graph.try_get_node(barrel) else {
            return;
        };
        let to_parent = world_matrix(graph, node.parent()).try_inverse();
        let offset =
            to_parent.map(|it| vector_through(&it, world_offset)).filter(|it| is_finite(*it));
        if self.left <= 0.0 || self.barrel != barrel {
            self.home = **node.local_transform().position();
        }
        (self.barrel, self.offset, self.left) = (barrel, offset.unwrap_or_default(), 1.0);
    }

    /// Where `node` is at rest, if it is the barrel and has kicked back.
    pub fn home_of(&self, node: NodeHandle) -> Option<Vec3> {
        (self.left > 0.0 && node == self.barrel).then_some(self.home)
    }

    #[inline]
    pub fn recover(&mut self, graph: &mut Graph, dt: f32) {
        if self.left > 0.0 {
            self.left = (self.left - dt / RECOVERY_SECONDS).max(0.0);
            if let Ok(node) = graph.try_get_node_mut(self.barrel) {
                node.local_transform_mut()
                    .set_position(self.home + self.offset * self.left.powi(2));
            }
        }
    }
}
