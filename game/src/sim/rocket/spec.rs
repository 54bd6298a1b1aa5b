//! All that is known of a rocket before it flies: plain values that many rockets share.

use crate::{
    settings::{
        abilities::Abilities,
        armour::ArmourSpec,
        modifier::Stat,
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
        battlefield::{actor::TargetInfo, incoming::RocketKind, search::Harm},
        geometry::{Space, Vec3},
        hit::attack::{Attack, HitExtras},
        modifiers::ModifierStack,
        node_map::NodeHandle,
        prefab_field::{Holder, PrefabField},
    },
    workarounds::prefab_revision::PrefabRevision,
};
use fyrox::core::visitor::prelude::*;
use std::sync::Arc;

/// A guided rocket needs its motor for this share of the way to its target.
pub const POWERED_SHARE: f32 = 0.75;

/// The values of the scripts on a rocket's node, within their bounds, and its measurements.
#[derive(Debug, Default, Clone, PartialEq)]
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
    /// From an Armour script.
    pub armour: Option<Box<ArmourSpec>>,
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
    /// The rest is from [`completed`](Self::completed).
    pub extras: Option<Arc<HitExtras>>,
    pub harm: Option<Harm>,
    pub can_cruise: bool,
    pub modifiers: ModifierStack,
    /// The spec without its modifiers, if it has any.
    pub base: Option<Arc<RocketSpec>>,
}

// Rockets are stepped on several threads at once.
const _: fn(&RocketSpec) -> &dyn Sync = |spec| spec;

#[derive(Debug, Default, Clone, PartialEq)]
pub struct RocketHealth {
    pub max: f32,
    pub death_effect: Option<Prefab>,
}

/// Where a spec was read.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct RocketSource {
    pub prefab: Option<Prefab>,
    pub revision: PrefabRevision,
    /// The prefab's node that has the Rocket script. Only this node and what is under it fly.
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
    /// They come after the three values above.
    pub modifiers: ModifierStack,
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
            modifiers: ModifierStack::default(),
            avoids_overkill: true,
        }
    }
}

impl RocketSpec {
    /// The loadout that makes this spec again from its prefab.
    pub fn loadout(&self) -> Loadout {
        let base = self.unmodified();
        Loadout {
            enemy_tag: Some(self.side.enemy_tag),
            kinds: Some(self.kinds),
            damage: Some(base.warhead.damage),
            speed: Some(base.motor.speed),
            turn_rate: Some(base.steering.turn_rate),
            modifiers: self.modifiers.clone(),
            avoids_overkill: self.seeker.avoid_overkill,
        }
    }

    /// The values that the rocket's scripts have.
    #[inline]
    pub fn unmodified(&self) -> &Self {
        self.base.as_deref().unwrap_or(self)
    }

    /// Whether a modifier makes it split, though its prefab has no Cluster.
    #[inline]
    pub fn releases_copies(&self) -> bool {
        self.abilities.cluster.is_some() && self.unmodified().abilities.cluster.is_none()
    }

    /// How many times as large as its prefab it is.
    #[inline]
    pub fn size(&self) -> f32 {
        self.modifiers.apply(Stat::Size, 1.0)
    }

    /// Its warhead, with no shooter yet.
    #[inline]
    pub fn attack(&self) -> Attack {
        Attack {
            damage_type: self.damage_type,
            friendly_fire: self.warhead.friendly_fire,
            cover: self.warhead.cover,
            impulse: self.warhead.impulse,
            self_damage: self.warhead.self_damage,
            self_push: self.warhead.self_push,
            extras: self.extras.clone(),
            ..Attack::new(self.warhead.damage).hit_mask(self.shape.hit_mask.0)
        }
    }

    /// The most damage that its warhead or its area has. None if it releases rockets of another kind.
    #[inline]
    pub fn most_damage(&self) -> Option<f32> {
        let area = self.abilities.lasting_area.as_ref().map_or(0.0, |area| area.damage_per_second);
        let releases_others = self.unmodified().abilities.cluster.is_some();
        (!releases_others).then_some(self.warhead.damage.max(area))
    }

    /// Whether it can get past something that is in the straight line to its target.
    #[inline]
    pub fn goes_round(&self) -> bool {
        self.abilities.avoidance.is_some() || self.deviation.loft > 0.0
    }

    /// By how far it may miss and still do harm.
    #[inline]
    pub fn near_miss(&self) -> f32 {
        let trigger = self.abilities.mine.as_ref().map_or(0.0, |mine| mine.trigger_radius);
        let bursts_nearby = self.is_shell() || self.abilities.timed_fuse.is_some();
        let blast = if bursts_nearby { self.warhead.blast_radius } else { 0.0 };
        self.warhead.proximity_fuse.max(trigger).max(blast)
    }

    /// How far from its muzzle a guided rocket can do harm. One that burns out on its last stretch still
    /// coasts in, and one that does not fall coasts on. No limit is known for any other.
    #[inline]
    pub fn fuel_reach(&self) -> f32 {
        if !self.steering.can_turn() || self.can_release {
            return f32::INFINITY;
        }
        let motor = &self.motor;
        let coasted =
            if motor.gravity > 0.0 { motor.powered_seconds() / POWERED_SHARE } else { f32::MAX };
        motor.distance_after(coasted.min(motor.lifetime)) + self.nose + self.near_miss()
    }

    /// The model's nose, in the model's own frame.
    #[inline(always)]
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
