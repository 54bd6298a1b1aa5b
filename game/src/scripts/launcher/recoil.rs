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
    /// The barrel's position at rest, and its kick, in the frame of its parent.
    home: Vec3,
    offset: Vec3,
    /// From 1 just after a shot to 0 at home.
    left: f32,
    /// A kick in the world that has yet to be shown.
    #[visit(skip)]
    waiting: Option<Vec3>,
}

impl Recoil {
    pub fn start(&mut self, world_offset: Vec3) {
        self.waiting = Some(world_offset);
    }

    /// Where the barrel is at rest, if it has kicked back.
    pub fn home(&self) -> Option<Vec3> {
        (self.left > 0.0).then_some(self.home)
    }

    /// Moves the barrel for a step.
    #[inline]
    pub fn animate(&mut self, graph: &mut Graph, barrel: NodeHandle, dt: f32) {
        let kick = self.waiting.take();
        if kick.is_none() && self.left <= 0.0 || !graph.is_valid_handle(barrel) {
            return;
        }
        self.home = self.home().unwrap_or(**graph[barrel].local_transform().position());
        self.left = (self.left - dt / RECOVERY_SECONDS).max(0.0);
        if let Some(kick) = kick {
            let to_parent = world_matrix(graph, graph[barrel].parent()).try_inverse();
            let offset = to_parent.map(|to_parent| vector_through(&to_parent, kick));
            self.offset = offset.filter(|offset| is_finite(*offset)).unwrap_or_default();
            self.left = 1.0;
        }
        graph[barrel]
            .local_transform_mut()
            .set_position(self.home + self.offset * self.left.powi(2));
    }
}
