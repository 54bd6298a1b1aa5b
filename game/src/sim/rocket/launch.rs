//! A request for a new rocket, from a launcher, a cluster or the game's code.

use crate::settings::declare::prelude::*;
use crate::sim::{
    geometry::{Space, Vec3},
    node_map::NodeHandle,
    tracked_target::TargetPart,
};

/// Whose shot a rocket is. This lasts for the whole flight, and a cluster passes it on.
#[derive(Debug, Default, Clone, Copy)]
pub struct LaunchOrigin {
    pub launcher: NodeHandle,
    pub turret: NodeHandle,
    /// The rocket passes through this node and all under it.
    pub shooter: NodeHandle,
    /// How many clusters have opened to release the rocket.
    pub depth: u32,
    /// The game's own number.
    pub payload: u64,
    /// The rocket hurts nothing and releases nothing.
    pub is_replica: bool,
    /// The team for which `shooter` fired. None until the rocket's first step.
    pub team: Option<u32>,
}

save_flattened!(LaunchOrigin {
    launcher: "Launcher",
    turret: "Turret",
    shooter: "Shooter",
    depth: "Depth",
    payload: "Payload",
    is_replica: "IsReplica",
    team: "Team",
});

/// How a rocket leaves. Its first step uses this up.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Departure {
    /// The cluster rocket that released this one.
    pub carrier: NodeHandle,
    /// Seconds into its first tick at which the rocket leaves.
    pub delay: f32,
    /// None for a rocket that was placed in the scene, and not fired.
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
    /// The way to point, for a rocket that has no node, or was spawned before its space was known.
    pub heading: Option<Vec3>,
    pub salvo: Option<SalvoPlace>,
}

save_flattened!(Departure {
    carrier: "Carrier",
    delay: "Delay",
    space: "Space",
    seed: "Seed",
    velocity: "Velocity",
    pivot: "Pivot",
    axis: "Axis",
    added_velocity: "AddedVelocity",
    heading: "Heading",
    salvo: "Salvo",
});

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

/// What a new rocket goes for.
#[derive(Debug, Default, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum LaunchTarget {
    /// Whatever its seeker finds.
    #[default]
    Any,
    /// Whichever target its seeker finds with the fewest rockets on their way.
    LeastChased,
    /// A turret's choice, which the seeker may lose or swap.
    Chosen(TargetPart),
    /// The game's choice, which need not be a target.
    Ordered(TargetPart),
    Point(Vec3),
}

impl LaunchTarget {
    pub fn node(self) -> NodeHandle {
        match self {
            Self::Chosen(part) | Self::Ordered(part) => part.node,
            Self::Any | Self::LeastChased | Self::Point(_) => NodeHandle::NONE,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct LaunchRequest {
    pub origin: LaunchOrigin,
    pub departure: Departure,
    /// Where the rocket's node starts, on its drawing layer in 2D.
    pub position: Vec3,
    pub heading: Vec3,
    pub target: LaunchTarget,
}
