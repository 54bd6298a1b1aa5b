//! All that is known of a rocket before it flies: plain values that many rockets share.

use crate::{
    settings::{
        abilities::Abilities,
        motor::MotorSpec,
        name::Name,
        plain::Prefab,
        seeker::SeekerSpec,
        shape::ShapeSpec,
        side::{KindsSpec, SideSpec},
        steering::{DeviationSpec, SteeringSpec},
        warhead::{EffectsSpec, WarheadSpec},
    },
    sim::{
        battlefield::{actors::TargetInfo, incoming::RocketKind},
        geometry::{Space, Vec3},
        node_map::NodeHandle,
        prefab_field::{Holder, PrefabField},
    },
    workarounds::prefab_revision::PrefabRevision,
};
use fyrox::core::visitor::prelude::*;
use std::sync::Arc;

/// The values of the scripts on a rocket's node, within their bounds, and its measurements.
#[derive(Debug, Default, Clone)]
pub struct RocketSpec {
    pub motor: MotorSpec,
    pub steering: SteeringSpec,
    pub warhead: WarheadSpec,
    pub seeker: SeekerSpec,
    pub deviation: DeviationSpec,
    pub effects: EffectsSpec,
    pub shape: ShapeSpec,
    /// Its team is only the one to start on. A rocket's state has the present one.
    pub side: SideSpec,
    pub kinds: KindsSpec,
    pub abilities: Abilities,
    /// From a Target script.
    pub target: Option<TargetInfo>,
    /// From a Health script.
    pub health: Option<RocketHealth>,
    /// None if the rocket flies in its launcher's space.
    pub space: Option<Space>,
    /// The radius of the ball that is swept along the path.
    pub radius: f32,
    /// How far the tip is ahead of the node, in world units.
    pub nose: f32,
    /// Its Cluster has a rocket prefab to release.
    pub can_release: bool,
    pub damage_type: Name,
    pub source: RocketSource,
}

// Rockets are stepped on several threads at once.
const _: fn(&RocketSpec) -> &dyn Sync = |spec| spec;

#[derive(Debug, Default, Clone, PartialEq)]
pub struct RocketHealth {
    pub max: f32,
    pub death_effect: Option<Prefab>,
}

/// Where a spec was read.
#[derive(Debug, Default, Clone)]
pub struct RocketSource {
    pub prefab: Option<Prefab>,
    pub revision: PrefabRevision,
    /// The node that has the Rocket script. Only this node and what is under it fly.
    pub node: NodeHandle,
    pub name: Arc<str>,
    pub kind: RocketKind,
    /// How many scripts that node has. 0 for a spec that has yet to be read.
    pub script_count: usize,
}

/// What a launcher, its turret, a cluster or the game's code changes in a prefab's rocket.
#[derive(Debug, Clone, PartialEq, Visit)]
#[visit(optional)]
pub struct Loadout {
    pub enemy_tag: Option<Name>,
    pub kinds: Option<KindsSpec>,
    pub damage: Option<f32>,
    pub speed: Option<f32>,
    pub turn_rate: Option<f32>,
    /// False turns the prefab's Seeker > Avoid Overkill off.
    pub avoids_overkill: bool,
}

impl Default for Loadout {
    fn default() -> Self {
        Self {
            enemy_tag: None,
            kinds: None,
            damage: None,
            speed: None,
            turn_rate: None,
            avoids_overkill: true,
        }
    }
}

impl RocketSpec {
    /// The loadout that makes this spec again from its prefab.
    pub fn loadout(&self) -> Loadout {
        Loadout {
            enemy_tag: Some(self.side.enemy_tag),
            kinds: Some(self.kinds),
            damage: Some(self.warhead.damage),
            speed: Some(self.motor.speed),
            turn_rate: Some(self.steering.turn_rate),
            avoids_overkill: self.seeker.avoid_overkill,
        }
    }

    /// The model's nose, in the model's own frame.
    #[inline]
    pub fn forward(&self, space: Space) -> Vec3 {
        self.shape.forward.vector(space)
    }

    /// Whether the rocket is unguided and falls, and so flies an arc.
    pub fn is_shell(&self) -> bool {
        !self.steering.can_turn() && self.motor.falls()
    }

    /// Seconds for which the rocket can still get to a target. A guided one needs its motor for that.
    pub fn useful_seconds(&self) -> f32 {
        if self.steering.can_turn() {
            self.motor.powered_seconds()
        } else {
            self.motor.lifetime
        }
    }

    /// How far it gets in a straight line in that time.
    pub fn reach(&self) -> f32 {
        self.motor.distance_after(self.useful_seconds())
    }

    /// The useful seconds that it would need to get as far as `distance`, which is beyond its reach.
    pub fn seconds_to_reach(&self, distance: f32) -> f32 {
        self.useful_seconds() + (distance - self.reach()) / self.motor.speed.max(1e-6)
    }

    /// The change of velocity at which a point that the rocket chases is taken to have jumped.
    #[inline]
    pub fn jump_speed(&self) -> f32 {
        2.0 * self.motor.speed
    }

    /// Names a prefab field of one of the rocket's scripts.
    pub fn prefab_field(&self, script: &'static str, label: &'static str) -> PrefabField {
        PrefabField { script, holder: Holder::Named(self.source.name.clone()), label }
    }
}
