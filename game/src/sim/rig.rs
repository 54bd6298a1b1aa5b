//! A turret's hinges. The maths is done in each hinge's own frame, so tilted, mirrored and unevenly
//! scaled mounts need no special case.

use super::{
    geometry::{
        is_finite, origin, point_through, unit, vector_through, Matrix, Rotation, Space, Vec3,
    },
    gimbal::{Angles, Gimbal},
    node_map::NodeHandle,
};

/// How a turret tilts.
#[derive(Debug, Clone, Copy)]
pub enum PitchJoint {
    /// The turret cannot tilt, and leaves height to its rockets.
    Fixed,
    /// The node that yaws also tilts.
    Shared,
    /// A hinge under the yaw hinge, with its frame in the world at rest.
    Hinged(Matrix),
}

#[derive(Debug, Clone)]
enum Pitch {
    Fixed,
    Shared,
    Hinged { gimbal: Gimbal, from_yaw_frame: Matrix, to_yaw_frame: Matrix },
}

#[derive(Debug, Clone)]
pub struct Rig {
    pub gimbal: Gimbal,
    pitch: Pitch,
    /// The point that the barrel swings about, in the yaw frame at rest.
    pivot: Vec3,
}

/// The frame of a turret's yaw hinge at rest, where that is in the world in one tick.
#[derive(Debug, Clone, Copy)]
pub struct TurretFrame {
    pub to_world: Matrix,
    pub from_world: Matrix,
}

impl TurretFrame {
    /// None if the mount has a scale of 0, or is not finite.
    pub fn new(to_world: Matrix) -> Option<Self> {
        let from_world =
            to_world.try_inverse().filter(|inverse| inverse.norm_squared().is_finite())?;
        Some(Self { to_world, from_world })
    }
}

/// The turn of each hinge from rest, in that hinge's own frame.
#[derive(Debug, Clone, Copy)]
pub struct HingeTurns {
    /// This includes the tilt, for a turret whose one node does both.
    pub yaw: Rotation,
    pub pitch: Option<Rotation>,
}

/// Where shots leave from, and which way.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Muzzle {
    /// In the world.
    pub position: Vec3,
    /// Of length 1.
    pub heading: Vec3,
}

impl Muzzle {
    /// A place that shots leave from. `heading` should be of length 1.
    pub fn at(position: Vec3, heading: Vec3) -> Self {
        Self { position, heading }
    }

    /// None if the muzzle has no direction in this space, or is not finite.
    pub(crate) fn new(position: Vec3, direction: Vec3, space: Space) -> Option<Self> {
        let heading = unit(space.flatten(direction))?;
        is_finite(position).then_some(Self { position, heading })
    }
}

/// The hinge that moves a muzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MovedBy {
    Nothing,
    Yaw,
    Pitch,
}

/// A muzzle with its turret at rest, in the `TurretFrame`. With no turret, in the world.
#[derive(Debug, Clone, Copy)]
pub struct MountedMuzzle {
    pub node: NodeHandle,
    pub position: Vec3,
    pub direction: Vec3,
    pub moved_by: MovedBy,
}

impl MountedMuzzle {
    /// The muzzle of a weapon that no turret works.
    pub fn unmounted(&self, space: Space) -> Option<Muzzle> {
        Muzzle::new(self.position, self.direction, space)
    }
}

impl Rig {
    /// `turret` and `yaw` are the world frames of the turret's node and of its yaw hinge at rest.
    /// `forward` is in the turret node's axes. None if the mount has a scale of 0.
    pub fn new(
        turret: &Matrix,
        yaw: &Matrix,
        pitch: PitchJoint,
        forward: Vec3,
        space: Space,
    ) -> Option<Self> {
        let gimbal_in = |from_world: &Matrix| {
            let direction = |axis| vector_through(from_world, vector_through(turret, axis));
            let ahead = unit(space.flatten(direction(forward)))?;
            let up = match space {
                Space::ThreeD => direction(space.turn_axis(forward)),
                Space::TwoD => Vec3::z(),
            };
            Some(Gimbal { forward: ahead, up: unit(up - ahead * up.dot(&ahead))? })
        };
        let world_to_yaw = yaw.try_inverse()?;
        let mut rig =
            Self { gimbal: gimbal_in(&world_to_yaw)?, pitch: Pitch::Fixed, pivot: Vec3::zeros() };
        match (space, pitch) {
            (Space::TwoD, _) | (_, PitchJoint::Fixed) => {}
            (_, PitchJoint::Shared) => rig.pitch = Pitch::Shared,
            (_, PitchJoint::Hinged(frame)) => {
                let world_to_pitch = frame.try_inverse()?;
                let to_yaw_frame = world_to_yaw * frame;
                rig.pivot = origin(&to_yaw_frame);
                rig.pitch = Pitch::Hinged {
                    gimbal: gimbal_in(&world_to_pitch)?,
                    from_yaw_frame: world_to_pitch * yaw,
                    to_yaw_frame,
                };
            }
        }
        Some(rig)
    }

    pub fn can_pitch(&self) -> bool {
        !matches!(self.pitch, Pitch::Fixed)
    }

    /// The angles that come nearest to some turns of the hinges.
    pub fn angles_of(&self, turns: HingeTurns) -> Angles {
        let mut barrel = self.gimbal.forward;
        if let (Pitch::Hinged { gimbal, to_yaw_frame, .. }, Some(turn)) = (&self.pitch, turns.pitch)
        {
            barrel = vector_through(to_yaw_frame, turn * gimbal.forward);
        }
        let angles = self.gimbal.angles(turns.yaw * barrel, Angles::default());
        Angles { pitch: if self.can_pitch() { angles.pitch } else { 0.0 }, ..angles }
    }

    pub fn hinge_turns(&self, angles: Angles) -> HingeTurns {
        let yaw = self.gimbal.yaw(angles.yaw);
        match &self.pitch {
            Pitch::Fixed => HingeTurns { yaw, pitch: None },
            Pitch::Shared => HingeTurns { yaw: yaw * self.gimbal.pitch(angles.pitch), pitch: None },
            Pitch::Hinged { gimbal, from_yaw_frame, .. } => {
                let barrel = self.gimbal.direction(Angles { yaw: 0.0, ..angles });
                let pitch = gimbal.angles(vector_through(from_yaw_frame, barrel), angles).pitch;
                HingeTurns { yaw, pitch: Some(gimbal.pitch(pitch)) }
            }
        }
    }
}

/// A rig in the world, with its hinges at some angles.
#[derive(Debug, Clone, Copy)]
pub struct RigPose<'a> {
    pub rig: &'a Rig,
    pub frame: &'a TurretFrame,
    pub angles: Angles,
}

impl RigPose<'_> {
    pub fn at(&self, angles: Angles) -> Self {
        Self { angles, ..*self }
    }

    /// The point that the barrel swings about.
    pub fn pivot(&self) -> Vec3 {
        if self.rig.pivot == Vec3::zeros() {
            return origin(&self.frame.to_world);
        }
        point_through(&self.frame.to_world, self.rig.gimbal.yaw(self.angles.yaw) * self.rig.pivot)
    }

    /// The way that the turret points, of no particular length.
    pub fn direction(&self) -> Vec3 {
        vector_through(&self.frame.to_world, self.rig.gimbal.direction(self.angles))
    }

    /// The angles that point from the pivot at a place in the world.
    pub fn angles_towards(&self, point: Vec3) -> Angles {
        let local = point_through(&self.frame.from_world, point);
        let angles = self.rig.gimbal.angles_from(self.rig.pivot, local, self.angles);
        if !(angles.yaw + angles.pitch).is_finite() {
            self.angles
        } else if self.rig.can_pitch() {
            angles
        } else {
            Angles { pitch: 0.0, ..angles }
        }
    }

    /// Where a muzzle is in the world.
    pub fn muzzle(&self, muzzle: &MountedMuzzle, space: Space) -> Option<Muzzle> {
        let mut position = muzzle.position;
        let mut direction = muzzle.direction;
        let turns = self.rig.hinge_turns(self.angles);
        if let (MovedBy::Pitch, Some(turn), Pitch::Hinged { from_yaw_frame, to_yaw_frame, .. }) =
            (muzzle.moved_by, turns.pitch, &self.rig.pitch)
        {
            position = point_through(to_yaw_frame, turn * point_through(from_yaw_frame, position));
            direction =
                vector_through(to_yaw_frame, turn * vector_through(from_yaw_frame, direction));
        }
        if muzzle.moved_by != MovedBy::Nothing {
            position = turns.yaw * position;
            direction = turns.yaw * direction;
        }
        let to_world = &self.frame.to_world;
        Muzzle::new(point_through(to_world, position), vector_through(to_world, direction), space)
    }
}
