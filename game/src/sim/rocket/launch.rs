//! A request for a new rocket, from a launcher, a cluster or the game's code.

use crate::sim::{
    geometry::{Space, Vec3},
    launch_target::LaunchTarget,
    node_map::NodeHandle,
};
use fyrox::core::visitor::prelude::*;

/// Whose shot a rocket is. This lasts for the whole flight, and a cluster passes it on.
#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct LaunchOrigin {
    pub launcher: NodeHandle,
    pub turret: NodeHandle,
    /// The rocket passes through this node and all under it.
    pub shooter: NodeHandle,
    /// How many clusters have opened to release the rocket.
    pub depth: u8,
    /// The game's own number.
    pub payload: u64,
    /// The rocket hurts nothing and releases nothing.
    pub is_replica: bool,
    /// The team for which `shooter` fired.
    pub team: u32,
}

/// How a rocket leaves. Its first step uses this up.
#[derive(Debug, Default, Clone, Copy, PartialEq, Visit)]
#[visit(optional)]
pub struct Departure {
    /// Where the rocket's node starts, on its drawing layer in 2D.
    pub position: Vec3,
    /// The way it points. Zero for a rocket that was placed, and points as its node does.
    pub heading: Vec3,
    /// The cluster rocket that released this one.
    pub parent: NodeHandle,
    /// The enemy whose hit released it. It passes through that one, and never seeks it.
    pub spared: NodeHandle,
    /// The normal of the surface that it was released on, which it must start clear of.
    pub surface: Option<Vec3>,
    /// Seconds into its first step at which the rocket leaves.
    pub delay: f32,
    /// None leaves it to the prefab, or else to the scene.
    pub space: Option<Space>,
    pub seed: Option<u64>,
    /// The launcher's velocity.
    pub velocity: Vec3,
    /// The point that the muzzle sticks out from.
    pub pivot: Option<Vec3>,
    /// The line that a pattern, a spread or a cluster has turned the rocket away from, if one has.
    pub axis: Option<Vec3>,
    /// The game's starting velocity. Motor > Inherit Velocity does not scale this.
    pub added_velocity: Vec3,

    pub salvo: Option<SalvoPlace>,
}

/// A rocket's place among those that leave together.
#[derive(Debug, Default, Clone, Copy, PartialEq, Visit, serde::Serialize, serde::Deserialize)]
#[visit(optional)]
pub struct SalvoPlace {
    /// The same for each rocket of one salvo.
    pub id: u64,
    pub index: u32,
    pub count: u32,
    /// Seconds until the salvo's last rocket leaves.
    pub until_last: f32,
}

#[derive(Debug, Clone, Copy)]
pub struct LaunchRequest {
    pub origin: LaunchOrigin,
    pub departure: Departure,
    /// None takes the prefab's.
    pub team: Option<u32>,
    pub target: LaunchTarget,
}
