//! A rocket in flight, as plain data.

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
}
