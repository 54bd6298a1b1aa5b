//! Reads a turret's hinge nodes into a rig, and its muzzles into that rig's frame.

use super::{
    physics::Body,
    pose::{is_under, world_matrix_with},
};
use crate::sim::{
    geometry::{origin, vector_through, Matrix, Rotation, Space, Vec3},
    node_map::NodeHandle,
    rig::{HingeTurns, MountedMuzzle, MovedBy, PitchJoint, Rig},
};
use fyrox::{
    core::visitor::prelude::*,
    graph::SceneGraph,
    scene::{graph::Graph, transform::Transform},
};

/// A hinge node, and the rotation that the designer left it at.
#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct HingeRestPose {
    pub node: NodeHandle,
    pub rotation: Rotation,
    /// The rotation that the turret last gave the node or found it at.
    pub last_seen: Option<Rotation>,
}

impl HingeRestPose {
    pub fn of(graph: &Graph, node: NodeHandle) -> Self {
        let rotation =
            graph.try_get_node(node).ok().map(|node| **node.local_transform().rotation());
        Self { node, rotation: rotation.unwrap_or_default(), last_seen: rotation }
    }

    /// Whether something else has turned the node since its turret last did. A body never counts, since
    /// physics writes that back with errors.
    pub fn was_turned(&self, graph: &Graph) -> bool {
        graph.try_get_node(self.node).is_ok_and(|node| {
            self.last_seen.is_some_and(|seen| seen != **node.local_transform().rotation())
                && Body::of(node).is_none()
        })
    }

    /// The frame that the hinge turns in, given its parent's world matrix. The hinge's own scale
    /// comes after its turn, and so is left out.
    pub fn frame(&self, graph: &Graph, parent: &Matrix) -> Matrix {
        let local = graph[self.node].local_transform();
        let centre = **local.position() + **local.rotation_offset() + **local.rotation_pivot();
        let turned = (**local.pre_rotation() * self.rotation).to_homogeneous();
        parent * turned.append_translation(&centre)
    }
}

/// A turret's hinges. They are the same node if one does both jobs, and `pitch` has no node if the
/// turret cannot tilt.
#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct Hinges {
    pub yaw: HingeRestPose,
    pub pitch: HingeRestPose,
}

impl Hinges {
    /// A hinge's local transform at rest. None for any other node, or a hinge that is at rest now.
    fn at_rest(&self, node: NodeHandle, now: &Transform) -> Option<Transform> {
        let rest = [self.yaw, self.pitch].into_iter().find(|rest| rest.node == node)?;
        (**now.rotation() != rest.rotation).then(|| {
            let mut transform = now.clone();
            transform.set_rotation(rest.rotation);
            transform
        })
    }

    fn pitch_joint(&self, graph: &Graph) -> PitchJoint {
        if self.pitch.node == self.yaw.node {
            PitchJoint::Shared
        } else if is_under(graph, self.pitch.node, self.yaw.node) {
            PitchJoint::Hinged(self.frame_at_rest(graph, &self.pitch))
        } else {
            PitchJoint::Fixed
        }
    }

    fn frame_at_rest(&self, graph: &Graph, hinge: &HingeRestPose) -> Matrix {
        let parent = graph[hinge.node].parent();
        hinge.frame(graph, &world_matrix_with(graph, parent, |node, now| self.at_rest(node, now)))
    }

    /// `forward` is in the axes of the turret's node. None if the mount has a scale of 0.
    pub fn rig(
        &self,
        graph: &Graph,
        turret: NodeHandle,
        forward: Vec3,
        space: Space,
    ) -> Option<Rig> {
        let own = world_matrix_with(graph, turret, |node, now| self.at_rest(node, now));
        Rig::new(
            &own,
            &self.frame_at_rest(graph, &self.yaw),
            self.pitch_joint(graph),
            forward,
            space,
        )
    }

    /// Whether an animation or the game has turned a hinge since the turret last did.
    #[inline]
    pub fn were_turned(&self, graph: &Graph) -> bool {
        self.yaw.was_turned(graph) || self.pitch.was_turned(graph)
    }

    /// Changes `turns` to those that the hinges have been given from outside, for each hinge that has.
    pub fn take_outside_turns(&mut self, graph: &Graph, mut turns: HingeTurns) -> HingeTurns {
        let take = |hinge: &mut HingeRestPose| {
            let now = hinge
                .was_turned(graph)
                .then(|| **graph[hinge.node].local_transform().rotation())?;
            hinge.last_seen = Some(now);
            Some(hinge.rotation.inverse() * now)
        };
        turns.yaw = take(&mut self.yaw).unwrap_or(turns.yaw);
        let pitch = take(&mut self.pitch);
        turns.pitch = turns.pitch.map(|known| pitch.unwrap_or(known));
        turns
    }

    pub fn turn(&mut self, graph: &mut Graph, turns: HingeTurns) {
        let mut set = |hinge: &mut HingeRestPose, turn: Rotation| {
            let rotation = hinge.rotation * turn;
            hinge.last_seen = Some(rotation);
            if let Ok(node) = graph.try_get_node_mut(hinge.node) {
                if **node.local_transform().rotation() != rotation {
                    node.local_transform_mut().set_rotation(rotation);
                }
            }
        };
        set(&mut self.yaw, turns.yaw);
        match turns.pitch {
            Some(pitch) => set(&mut self.pitch, pitch),
            None => self.pitch.last_seen = None,
        }
    }
}

/// Reads muzzles into the frame that a weapon's orders will use.
pub struct MuzzleReader<'a> {
    pub graph: &'a Graph,
    /// None for a weapon with no turret.
    pub hinges: Option<&'a Hinges>,
    /// From the world to the frame that is wanted.
    pub from_world: Matrix,
}

impl MuzzleReader<'_> {
    /// `forward` is in the muzzle's own axes. `home` gives the position at rest of any node that is
    /// recoiling, because recoil is only for show.
    pub fn read(
        &self,
        muzzle: NodeHandle,
        forward: Vec3,
        home: impl Fn(NodeHandle) -> Option<Vec3>,
    ) -> MountedMuzzle {
        let at_rest = |node, now: &Transform| {
            let mut transform = self.hinges.and_then(|hinges| hinges.at_rest(node, now));
            if let Some(position) = home(node) {
                transform.get_or_insert_with(|| now.clone()).set_position(position);
            }
            transform
        };
        let matrix = self.from_world * world_matrix_with(self.graph, muzzle, at_rest);
        let moved_by = match self.hinges {
            Some(hinges) if is_under(self.graph, muzzle, hinges.yaw.node) => {
                if is_under(self.graph, muzzle, hinges.pitch.node) {
                    MovedBy::Pitch
                } else {
                    MovedBy::Yaw
                }
            }
            _ => MovedBy::Nothing,
        };
        MountedMuzzle {
            node: muzzle,
            position: origin(&matrix),
            direction: vector_through(&matrix, forward),
            moved_by,
        }
    }
}
