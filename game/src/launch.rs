//! A launch as plain data: what a game's code asks for, and what a server tells its clients.

use crate::{
    rocket_id::RocketId,
    sim::{
        geometry::Space,
        rocket::launch::{LaunchTarget, SalvoPlace},
        tracked_target::TargetPart,
    },
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle, Uuid},
    plugin::error::GameError,
    scene::node::Node,
};
use serde::{Deserialize, Serialize};

/// How to launch a rocket. Pass it to [`launch`](crate::launch()).
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct RocketLaunch {
    pub(crate) position: Vector3<f32>,
    pub(crate) direction: Vector3<f32>,
    pub(crate) shooter: Handle<Node>,
    pub(crate) team: Option<u32>,
    pub(crate) target: LaunchTarget,
    pub(crate) velocity: Vector3<f32>,
    pub(crate) damage: Option<f32>,
    pub(crate) speed: Option<f32>,
    pub(crate) turn_rate: Option<f32>,
    pub(crate) payload: u64,
    pub(crate) seed: Option<u64>,
    pub(crate) is_replica: bool,
    pub(crate) recorded: Option<Recorded>,
}

/// What a launcher, a turret or a cluster passed on to a rocket whose launch was recorded.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Recorded {
    pub space: Space,
    pub delay: f32,
    pub pivot: Option<Vector3<f32>>,
    pub depth: u32,
    pub enemy_tag: String,
    /// Ground, air, rockets and custom.
    pub kinds: [bool; 4],
    pub custom_kinds: String,
    pub avoids_overkill: bool,
    pub salvo: Option<SalvoPlace>,
}

impl RocketLaunch {
    /// A rocket at `position` whose nose points along `direction`. It finds its own target.
    pub fn new(position: Vector3<f32>, direction: Vector3<f32>) -> Self {
        Self { position, direction, ..Self::default() }
    }

    /// Who fires it. The rocket passes through this node and all under it, or through the body
    /// that carries a node with no collider. It takes the shooter's Target team, if there is one.
    pub fn shooter(self, shooter: Handle<Node>) -> Self {
        Self { shooter, ..self }
    }

    /// Its team, in place of the shooter's or the prefab's.
    pub fn team(self, team: u32) -> Self {
        Self { team: Some(team), ..self }
    }

    /// Chases a node, as [`Rocket::chase`](crate::Rocket::chase) does.
    pub fn target(self, node: Handle<Node>) -> Self {
        let ordered = LaunchTarget::Ordered(TargetPart { node, ..TargetPart::default() });
        Self { target: if node.is_some() { ordered } else { LaunchTarget::Any }, ..self }
    }

    /// Chases a point.
    pub fn point(self, point: Vector3<f32>) -> Self {
        Self { target: LaunchTarget::Point(point), ..self }
    }

    /// A starting velocity, which is added to the motor's. A steering rocket sheds it in time.
    pub fn velocity(self, velocity: Vector3<f32>) -> Self {
        Self { velocity, ..self }
    }

    /// Replaces Warhead > Damage.
    pub fn damage(self, damage: f32) -> Self {
        Self { damage: Some(damage), ..self }
    }

    /// Replaces Motor > Speed.
    pub fn speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Replaces Steering > Turn Rate. 0 makes the rocket unguided.
    pub fn turn_rate(self, turn_rate: f32) -> Self {
        Self { turn_rate: Some(turn_rate), ..self }
    }

    /// A number of the game's own, which comes back as [`Payload::value`](crate::Payload::value).
    pub fn payload(self, payload: u64) -> Self {
        Self { payload, ..self }
    }

    /// Fixes the rocket's weave and its decoy rolls.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Makes a replica, for a client or a replay. It flies and shows its effects, but hurts and
    /// pushes nothing. It releases no cluster, because each of those rockets has its own record.
    pub fn replica(self) -> Self {
        Self { is_replica: true, ..self }
    }

    /// Translates the shooter and the target, for a scene whose nodes have other handles.
    pub fn map_nodes(mut self, mut map: impl FnMut(Handle<Node>) -> Handle<Node>) -> Self {
        if self.shooter.is_some() {
            self.shooter = map(self.shooter);
        }
        if let LaunchTarget::Chosen(part) | LaunchTarget::Ordered(part) = &mut self.target {
            part.node = map(part.node);
        }
        self
    }
}

/// A launch that has happened. See [`HomingPlugin::take_launches`](crate::HomingPlugin::take_launches).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LaunchRecord {
    /// The rocket, in the scene where it was recorded.
    pub rocket: RocketId,
    /// The id of its prefab, for `ResourceManager::find_uuid`. None for a rocket that has no prefab.
    pub prefab: Option<Uuid>,
    /// What launches that prefab along the same path.
    pub launch: RocketLaunch,
}

/// Why [`launch`](crate::launch()) launched nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LaunchError {
    /// Try again on a later tick.
    #[error("The rocket prefab is still loading. Request it earlier, or try again later.")]
    Loading,
    /// The prefab failed to load, or has no Rocket script. The text says which, and what to do.
    #[error("The prefab to launch {0}")]
    BadPrefab(String),
    /// A vector is not a number, or the direction has no length in the rocket's space.
    #[error("A launch needs a finite position and velocity, and a direction that is not zero. In 2D, the direction needs an X or a Y.")]
    BadPose,
}

/// Lets a script's hook pass the error on with `?`.
impl From<LaunchError> for GameError {
    fn from(error: LaunchError) -> Self {
        Self::user(error)
    }
}
