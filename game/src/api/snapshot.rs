//! A rocket in flight, as plain data.

use crate::sim::{geometry::is_finite, launch_target::Guide};
use fyrox::{
    core::{algebra::Vector3, pool::Handle, visitor::prelude::*},
    scene::node::Node,
};
use serde::{Deserialize, Serialize};

/// Where a rocket is in its flight, for correcting a replica.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct RocketSnapshot {
    /// Its tip.
    pub position: Vector3<f32>,
    /// The way its nose points.
    pub direction: Vector3<f32>,
    /// Its speed along its nose.
    pub speed: f32,
    /// The rest of its velocity.
    pub drift: Vector3<f32>,
    /// Seconds since its launch.
    pub age: f32,
    /// Its team.
    pub team: u32,
    /// The turret or vehicle that it passes through.
    pub shooter: Handle<Node>,
    /// The node that it is chasing, if any.
    pub target: Handle<Node>,
    /// The point that it is chasing, if any.
    pub point: Option<Vector3<f32>>,
    /// Whether the game chose that node or point.
    pub is_ordered: bool,
    #[serde(default)]
    pub(crate) point_velocity: Vector3<f32>,
    #[serde(default)]
    pub(crate) guide: Option<Guide>,
    /// How many it has had. None in a snapshot that does not say.
    #[serde(default)]
    pub(crate) bounces: Option<u32>,
    #[serde(default)]
    pub(crate) pierces: Option<u32>,
}

impl RocketSnapshot {
    /// Translates its nodes, for a scene whose nodes have other handles.
    pub fn map_nodes(mut self, mut map: impl FnMut(Handle<Node>) -> Handle<Node>) -> Self {
        let guide = self.guide.as_mut().map(|guide| &mut guide.node);
        let nodes = [&mut self.shooter, &mut self.target].into_iter().chain(guide);
        for node in nodes.filter(|node| node.is_some()) {
            *node = map(*node);
        }
        self
    }

    pub(crate) fn is_finite(&self) -> bool {
        let numbers = Vector3::new(self.speed, self.age, 0.0);
        is_finite(self.position + self.direction + self.drift + numbers)
    }
}
