//! What a rocket can be sent after.

use crate::sim::{geometry::Vec3, node_map::NodeHandle};
use fyrox::core::visitor::prelude::*;

/// A target, and the part of it to aim at.
#[derive(Debug, Default, Clone, Copy, PartialEq, Visit, serde::Serialize, serde::Deserialize)]
#[visit(optional)]
pub struct TargetPart {
    pub node: NodeHandle,
    /// From the target's aim point, in the world's axes.
    pub offset: Vec3,
}

/// A node that gives a rocket its point in each step.
#[derive(Debug, Default, Clone, Copy, PartialEq, Visit, serde::Serialize, serde::Deserialize)]
#[visit(optional)]
pub struct Guide {
    pub node: NodeHandle,
    /// The rocket rides the line that the node looks along. Otherwise the node is a laser spot.
    pub is_sight: bool,
}

/// What a new rocket goes for.
#[derive(Debug, Default, Clone, Copy, PartialEq, Visit, serde::Serialize, serde::Deserialize)]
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
    MovingPoint {
        point: Vec3,
        velocity: Vec3,
    },
    Guided(Guide),
}

impl LaunchTarget {
    pub fn at(point: Vec3, velocity: Vec3) -> Self {
        if velocity == Vec3::zeros() {
            Self::Point(point)
        } else {
            Self::MovingPoint { point, velocity }
        }
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        if let Self::Point(point) | Self::MovingPoint { point, .. } = self {
            *point += offset;
        }
    }

    pub fn node(self) -> NodeHandle {
        match self {
            Self::Chosen(part) | Self::Ordered(part) => part.node,
            _ => NodeHandle::NONE,
        }
    }
}
