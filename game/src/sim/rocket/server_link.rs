//! What a replica remembers of its server.

use crate::{
    api::messages::Ending,
    sim::{
        geometry::{Pose, Rotation, Vec3},
        node_map::NodeHandle,
    },
};
use fyrox::core::visitor::prelude::*;

/// Where and how a server says that a rocket has ended.
#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct ServerEnding {
    pub ending: Ending,
    pub position: Vec3,
    pub normal: Vec3,
    pub collider: NodeHandle,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct ServerLink {
    pub newest_age: f32,
    /// A snapshot has been late or has moved the replica, so its own ending may be wrong.
    pub is_doubtful: bool,
    /// From the flight's pose to the one that is shown.
    pub lag: Vec3,
    pub turn: Rotation,
    /// The ending that the replica has come to by itself, and the seconds since.
    pub own_ending: Option<ServerEnding>,
    pub waited: f32,
}

impl ServerLink {
    pub fn eased(&self, pose: Pose) -> Pose {
        Pose { position: pose.position + self.lag, rotation: self.turn * pose.rotation }
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        if let Some(ending) = &mut self.own_ending {
            ending.position += offset;
        }
    }
}
