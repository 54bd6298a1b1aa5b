//! A turret's hinges. The maths is done in each hinge's own frame, so tilted, mirrored and unevenly
//! scaled mounts need no special case.

use crate::{
    scripts::prelude::*,
    sim::{
        aim::{Angles, Gimbal},
        geometry::{unit, Space},
        Rotation,
    },
    world::pose::{is_under, origin, point_through, vector_through, world_matrix_with, Matrix},
};

/// A hinge node and the rotation that the designer left it at.
#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct Rest {
    pub node: NodeHandle,
    pub rotation: Rotation,
}

#[derive(Debug, Clone)]
enum Pitch {
    /// It cannot tilt, and leaves height to its rockets.
    Fixed,
    /// The node that yaws also tilts.
    Shared,
    Hinged {
        rest: Rest,
        gimbal: Gimbal,
        from_yaw_frame: Matrix,
    },
}

#[derive(Debug, Clone)]
pub struct Rig {
    pub yaw: Rest,
    pub gimbal: Gimbal,
    pitch: Pitch,
    /// The point that the barrel swings about, in the yaw frame at rest.
    pivot: Vec3,
}

/// A rig's place in the world in one tick.
#[derive(Debug, Clone, Copy)]
pub struct Stance {
    pub frame: Matrix,
    inverse: Matrix,
}

impl Rest {
    pub fn of(graph: &Graph, node: NodeHandle) -> Self {
        let rotation = graph.try_get_node(node).map(|node| **node.local_transform().rotation());
        Self { node, rotation: rotation.unwrap_or_default() }
    }

    /// The hinge's frame at rest, within its parent's. Its own scale comes after its rotation.
    fn frame(&self, graph: &Graph, parent: &Matrix) -> Matrix {
        let local = graph[self.node].local_transform();
        let turned = (**local.pre_rotation() * self.rotation).to_homogeneous();
        parent * turned.append_translation(local.position())
    }
}

impl Rig {
    /// `pitch` is ignored unless it is under `yaw`. None if the mount has a scale of 0.
    pub fn new(
        graph: &Graph,
        turret: NodeHandle,
        [yaw, pitch]: [Rest; 2],
        forward: Vec3,
        space: Space,
    ) -> Option<Self> {
        let at_rest = [(yaw.node, yaw.rotation), (pitch.node, pitch.rotation)];
        let frame_of = |hinge: &Rest| {
            hinge.frame(graph, &world_matrix_with(graph, graph[hinge.node].parent(), &at_rest))
        };
        let own = world_matrix_with(graph, turret, &at_rest);
        let gimbal_in = |to_frame: &Matrix| {
            let direction = |axis| vector_through(to_frame, vector_through(&own, axis));
            let forward_here = unit(space.flatten(direction(forward)))?;
            let up = match space {
                Space::ThreeD => direction(space.turn_axis(forward)),
                Space::TwoD => Vec3::z(),
            };
            Some(Gimbal {
                forward: forward_here,
                up: unit(up - forward_here * up.dot(&forward_here))?,
            })
        };
        let yaw_frame = frame_of(&yaw);
        let to_yaw_frame = yaw_frame.try_inverse()?;
        let mut rig = Self {
            yaw,
            gimbal: gimbal_in(&to_yaw_frame)?,
            pitch: Pitch::Fixed,
            pivot: Vec3::zeros(),
        };
        if space == Space::TwoD {
            return Some(rig);
        }
        if pitch.node != yaw.node && is_under(graph, pitch.node, yaw.node) {
            let frame = frame_of(&pitch);
            let to_frame = frame.try_inverse()?;
            rig.pivot = point_through(&to_yaw_frame, origin(&frame));
            let from_yaw_frame = to_frame * yaw_frame;
            rig.pitch =
                Pitch::Hinged { rest: pitch, gimbal: gimbal_in(&to_frame)?, from_yaw_frame };
        } else if pitch.node == yaw.node {
            rig.pitch = Pitch::Shared;
        }
        Some(rig)
    }

    pub fn can_pitch(&self) -> bool {
        !matches!(self.pitch, Pitch::Fixed)
    }

    /// `parent` is the world matrix of the yaw hinge's parent.
    pub fn stance(&self, graph: &Graph, parent: &Matrix) -> Option<Stance> {
        let frame = self.yaw.frame(graph, parent);
        let inverse = frame.try_inverse().filter(|it| it.norm_squared().is_finite())?;
        Some(Stance { frame, inverse })
    }

    pub fn pivot(&self, stance: &Stance, angles: Angles) -> Vec3 {
        point_through(&stance.frame, self.gimbal.yaw(angles.yaw) * self.pivot)
    }

    /// The angles that point at a place in the world.
    pub fn angles(&self, stance: &Stance, point: Vec3, present: Angles) -> Angles {
        let local = point_through(&stance.inverse, point);
        let angles = self.gimbal.angles_from(self.pivot, local, present);
        match self.can_pitch() {
            _ if !(angles.yaw + angles.pitch).is_finite() => present,
            true => angles,
            false => Angles { pitch: 0.0, ..angles },
        }
    }

    /// The local rotation of each hinge at these angles. A missing hinge has no handle.
    pub fn rotations(&self, angles: Angles) -> [(NodeHandle, Rotation); 2] {
        let yawed = self.yaw.rotation * self.gimbal.yaw(angles.yaw);
        let none = (Handle::NONE, Rotation::identity());
        match &self.pitch {
            Pitch::Fixed => [(self.yaw.node, yawed), none],
            Pitch::Shared => [(self.yaw.node, yawed * self.gimbal.pitch(angles.pitch)), none],
            Pitch::Hinged { rest, gimbal, from_yaw_frame } => {
                let barrel = self.gimbal.direction(Angles { yaw: 0.0, ..angles });
                let pitch = gimbal.angles(vector_through(from_yaw_frame, barrel), angles).pitch;
                [(self.yaw.node, yawed), (rest.node, rest.rotation * gimbal.pitch(pitch))]
            }
        }
    }
}
