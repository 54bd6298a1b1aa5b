//! A launch as plain data: what a game's code asks for, and what a server tells its clients.

use crate::{
    api::rocket_id::RocketId,
    settings::{modifier::Modifier, name::Name, side::KindsSpec},
    sim::{
        geometry::Space,
        launch_target::{Guide, LaunchTarget, TargetPart},
        modifiers::ModifierStack,
        rocket::{
            launch::{Departure, LaunchOrigin, LaunchRequest, SalvoPlace},
            live::LiveRocket,
            spec::Loadout,
            state::RocketState,
        },
    },
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle, Uuid},
    plugin::error::GameError,
    scene::node::Node,
};
use serde::{Deserialize, Serialize};

/// How to launch a rocket. Pass it to [`launch`](crate::launch()).
///
/// ```
/// # use fyrox::core::{algebra::Vector3, pool::Handle};
/// # let (hand, player, boss) = (Vector3::zeros(), Handle::NONE, Handle::NONE);
/// let spell = fyrox_homing::RocketLaunch::new(hand, Vector3::z()).shooter(player).target(boss).damage(80.0);
/// ```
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
    pub(crate) modifiers: ModifierStack,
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
    pub depth: u8,
    pub enemy_tag: String,
    /// Ground, air, rockets and custom.
    pub kinds: [bool; 4],
    pub custom_kinds: String,
    pub avoids_overkill: bool,
    pub salvo: Option<SalvoPlace>,
    pub spared: Handle<Node>,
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

    /// Flies straight at a node, as [`Rocket::follow_spot`](crate::Rocket::follow_spot) does.
    pub fn follow_spot(self, node: Handle<Node>) -> Self {
        Self { target: LaunchTarget::Guided(Guide { node, is_sight: false }), ..self }
    }

    /// Keeps to a node's line of sight, as [`Rocket::ride_sight`](crate::Rocket::ride_sight) does.
    pub fn ride_sight(self, node: Handle<Node>) -> Self {
        Self { target: LaunchTarget::Guided(Guide { node, is_sight: true }), ..self }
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

    /// Adds a modifier, which comes after any [`damage`](Self::damage), [`speed`](Self::speed) or
    /// [`turn_rate`](Self::turn_rate).
    pub fn modifier(mut self, modifier: &Modifier) -> Self {
        self.modifiers.push(modifier);
        self
    }

    /// Adds each of some modifiers, such as a player's perks.
    pub fn modifiers<'a>(mut self, modifiers: impl IntoIterator<Item = &'a Modifier>) -> Self {
        self.modifiers.extend(modifiers);
        self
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
        if let LaunchTarget::Guided(guide) = &mut self.target {
            guide.node = map(guide.node);
        }
        if let Some(recorded) = self.recorded.as_mut().filter(|recorded| recorded.spared.is_some())
        {
            recorded.spared = map(recorded.spared);
        }
        self
    }

    pub(crate) fn to_request(&self) -> (Loadout, LaunchRequest) {
        let &Self { position, direction, shooter, team, target, payload, seed, is_replica, .. } =
            self;
        let mut loadout = Loadout {
            damage: self.damage,
            speed: self.speed,
            turn_rate: self.turn_rate,
            modifiers: self.modifiers.for_shot(),
            ..Loadout::default()
        };
        let mut origin = LaunchOrigin { shooter, payload, is_replica, ..LaunchOrigin::default() };
        let mut departure = Departure {
            position,
            heading: direction,
            seed,
            added_velocity: self.velocity,
            ..Departure::default()
        };
        if let Some(recorded) = &self.recorded {
            let [ground, air, rockets, custom] = recorded.kinds;
            let custom_names = Name::new(&recorded.custom_kinds);
            loadout.kinds = Some(KindsSpec { ground, air, rockets, custom, custom_names });
            loadout.enemy_tag = Some(Name::new(&recorded.enemy_tag));
            loadout.avoids_overkill = recorded.avoids_overkill;
            origin.depth = recorded.depth;
            departure.space = Some(recorded.space);
            departure.pivot = recorded.pivot;
            departure.delay = recorded.delay.max(0.0);
            departure.salvo = recorded.salvo;
            departure.spared = recorded.spared;
        }
        (loadout, LaunchRequest { origin, departure, team, target })
    }
}

impl LaunchRecord {
    /// The record of a rocket that has just taken off.
    pub(crate) fn of(rocket: &LiveRocket) -> Self {
        let LiveRocket { spec, state } = rocket;
        let RocketState { origin, flight, .. } = state;
        let departure = state.departure.as_deref().copied().unwrap_or_default();
        let KindsSpec { ground, air, rockets, custom, custom_names } = spec.kinds;
        let recorded = Recorded {
            space: flight.space,
            delay: departure.delay,
            pivot: departure.pivot,
            depth: origin.depth,
            enemy_tag: spec.side.enemy_tag.as_str().to_owned(),
            kinds: [ground, air, rockets, custom],
            custom_kinds: custom_names.as_str().to_owned(),
            avoids_overkill: spec.seeker.avoid_overkill,
            salvo: departure.salvo,
            spared: departure.spared,
        };
        let Loadout { damage, speed, turn_rate, modifiers, .. } = spec.loadout();
        let launch = RocketLaunch {
            position: departure.position,
            direction: state.heading(spec),
            shooter: origin.shooter,
            team: Some(state.team),
            target: state.lock.as_launch_target(),
            velocity: flight.drift,
            damage,
            speed,
            turn_rate,
            modifiers,
            payload: origin.payload,
            seed: departure.seed,
            is_replica: false,
            recorded: Some(recorded),
        };
        let prefab = spec.source.prefab.as_ref().map(|prefab| prefab.resource().resource_uuid());
        Self { rocket: state.id.into(), prefab, launch }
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
