//! Looks at nodes for the trackers: where each is, and what is known of how it moves.

use super::{
    physics::{physics_seconds, Body},
    pose::{ancestors, is_active},
};
use crate::{
    scene::pose::world_matrix,
    settings::axes::Axis,
    sim::{
        battlefield::{actor::ActorInfo, Battlefield},
        clock::Clock,
        geometry::{origin, vector_through, Space, Vec3},
        node_map::{NodeHandle, NodeMap},
        tracking::Sighting,
    },
};
use fyrox::scene::{graph::Graph, node::Node};

/// How the library moves a node in every step.
#[derive(Debug, Clone, Copy)]
pub enum Drive {
    /// The node has made the step's move already.
    Placed,
    /// The node is where the step starts, as a body is, and has this velocity.
    Body(Vec3),
    /// The same for a rocket, whose motion needs no measuring.
    Rocket(Vec3),
}

pub type DrivenNodes = NodeMap<Drive>;

#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub graph: &'a Graph,
    pub clock: Clock,
    pub driven: &'a DrivenNodes,
}

impl Observer<'_> {
    /// A look at a point that moves with a node, on something that is `size` thick.
    #[inline]
    pub fn sighting(&self, node: NodeHandle, position: Vec3, size: f32) -> Sighting {
        let mut seen = Sighting { position, size, ..Sighting::default() };
        for (handle, ancestor) in ancestors(self.graph, node) {
            if let Some(drive) = self.driven.get(handle) {
                seen.is_stepped = true;
                seen.is_steady = matches!(drive, Drive::Rocket(_));
                if let Drive::Body(velocity) | Drive::Rocket(velocity) = drive {
                    seen.body_velocity = Some(*velocity);
                }
                break;
            }
            if let Some(body) = Body::of(ancestor).filter(Body::is_simulated) {
                seen.body_velocity = Some(body.velocity * self.physics_rate(body.space));
                break;
            }
        }
        seen
    }

    /// A look at a node's origin. None if the node is gone or disabled.
    pub fn locate(&self, node: NodeHandle) -> Option<Sighting> {
        is_active(self.graph, node).then(|| {
            let matrix = world_matrix(self.graph, node);
            let forward = [Space::ThreeD, Space::TwoD]
                .map(|space| vector_through(&matrix, Axis::Auto.vector(space)));
            Sighting { forward, ..self.sighting(node, origin(&matrix), 0.0) }
        })
    }

    /// Seconds of physics in a second of the game. Physics knows nothing of the time scale, unless the
    /// game has fixed its step to suit.
    pub fn physics_rate(&self, space: Space) -> f32 {
        if self.clock.dt <= 0.0 {
            return 1.0;
        }
        physics_seconds(self.graph, space, self.clock.real_dt) / self.clock.tick_seconds()
    }
}

/// Reads a node's scripts, which this layer knows nothing of.
pub type Describe = fn(&Node) -> ActorInfo;

/// What one refresh reads from and writes to.
pub struct Refresh<'a> {
    pub observer: Observer<'a>,
    pub describe: Describe,
    pub battlefield: &'a mut Battlefield,
}
