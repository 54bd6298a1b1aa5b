//! Who attacks, and with what.

use crate::{
    settings::{
        bounds::Settings,
        hit::{Critical, CriticalSpec, Falloff, FalloffSpec, StatusEffect, StatusEffectSpec},
        modifier::Stat,
        name::Name,
        plain::Prefab,
        side::SideSpec,
    },
    sim::{
        battlefield::shot_filter::ShotFilter,
        geometry::{Space, Vec3},
        modifiers::ModifierStack,
        node_map::NodeHandle,
    },
};
use fyrox::core::visitor::prelude::*;
use std::sync::Arc;

/// Who attacks, and with what: a sword's blow, a bullet or a barrel's blast.
///
/// ```
/// # use fyrox::core::{algebra::Vector3, pool::Handle};
/// # let (player, hand) = (Handle::NONE, Vector3::zeros());
/// let slash = fyrox_homing::Attack::new(25.0).damage_type("steel").shooter(player).origin(hand);
/// ```
#[derive(Debug, Clone, Visit)]
#[visit(optional)]
#[must_use]
pub struct Attack {
    pub(crate) damage: f32,
    /// Set if `damage` is for each second, of which the attack lasts this many.
    pub(crate) seconds: Option<f32>,
    pub(crate) damage_type: Name,
    pub(crate) payload: u64,
    pub(crate) filter: ShotFilter,
    pub(crate) launcher: NodeHandle,
    pub(crate) rocket: NodeHandle,
    pub(crate) friendly_fire: bool,
    pub(crate) cover: bool,
    pub(crate) impulse: f32,
    /// The shares of a blast's damage and push that reach its shooter.
    pub(crate) self_damage: f32,
    pub(crate) self_push: f32,
    pub(crate) origin: Option<Vec3>,
    pub(crate) space: Option<Space>,
    pub(crate) delay: f32,
    pub(crate) extras: Option<Arc<HitExtras>>,
    /// For the roll of a critical hit.
    pub(crate) seed: Option<u64>,
    /// How far a rocket has flown. Any other attack is measured from its origin.
    pub(crate) distance: Option<f32>,
    /// Multiplies the damage after any modifiers.
    pub(crate) share: f32,
    pub(crate) is_replica: bool,
}

/// The scripts beside a rocket or a weapon that change what its hits do.
#[derive(Debug, Default, Clone, PartialEq, Visit)]
#[visit(optional)]
pub struct HitExtras {
    pub status: Option<StatusEffectSpec>,
    pub critical: Option<CriticalSpec>,
    pub falloff: Option<FalloffSpec>,
}

impl HitExtras {
    /// None if there are none, which spares an attack the cost of sharing them.
    #[inline]
    pub fn shared(self) -> Option<Arc<Self>> {
        (self != Self::default()).then(|| Arc::new(self))
    }
}

impl Default for Attack {
    fn default() -> Self {
        Self::new(0.0)
    }
}

impl Attack {
    /// The team of an attack that has neither a team nor a shooter with one. It hurts every team.
    pub const NO_TEAM: u32 = u32::MAX;

    /// An attack that deals this much damage, before hit boxes and armour.
    #[inline]
    pub fn new(damage: f32) -> Self {
        let filter = ShotFilter {
            own_node: NodeHandle::NONE,
            shooter: NodeHandle::NONE,
            target: NodeHandle::NONE,
            side: SideSpec::of_team(Self::NO_TEAM),
            hit_mask: u32::MAX,
            meets_rockets: true,
        };
        Self {
            damage,
            seconds: None,
            damage_type: Name::default(),
            payload: 0,
            filter,
            launcher: NodeHandle::NONE,
            rocket: NodeHandle::NONE,
            friendly_fire: false,
            cover: true,
            impulse: 0.0,
            self_damage: 0.0,
            self_push: 0.0,
            origin: None,
            space: None,
            delay: 0.0,
            extras: None,
            seed: None,
            distance: None,
            share: 1.0,
            is_replica: false,
        }
    }

    /// Some seconds of a steady stream, such as a held beam or a flame. Flat armour, an added Damage and
    /// the stacks of a status then count for each second, however the stream is cut up.
    pub fn per_second(damage: f32, seconds: f32) -> Self {
        Self { seconds: Some(seconds), ..Self::new(damage) }
    }

    /// Who is credited with it. The attack passes through this node and all under it, and takes the
    /// team of its Target script.
    pub fn shooter(mut self, shooter: NodeHandle) -> Self {
        self.filter.shooter = shooter;
        self
    }

    /// Its team, in place of the shooter's.
    pub fn team(mut self, team: u32) -> Self {
        self.filter.side.team = team;
        self
    }

    /// Where it comes from. A shield on the way from there takes the damage, and a wall stops it.
    pub fn origin(self, origin: Vec3) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// A name of your own, such as "fire", for Armour. It comes back as [`Payload::damage_type`](crate::Payload::damage_type).
    pub fn damage_type(mut self, name: &str) -> Self {
        self.damage_type = Name::new(name.trim());
        self
    }

    /// A number of your own, which comes back as [`Payload::value`](crate::Payload::value).
    pub fn payload(mut self, value: u64) -> Self {
        self.payload = value;
        self
    }

    /// Whether it hurts its own team. By default it does not.
    pub fn friendly_fire(self, friendly_fire: bool) -> Self {
        Self { friendly_fire, ..self }
    }

    /// Whether walls shelter its victims. By default they do.
    pub fn cover(self, cover: bool) -> Self {
        Self { cover, ..self }
    }

    /// The push that a blast gives to dynamic bodies at its centre.
    pub fn impulse(self, impulse: f32) -> Self {
        Self { impulse, ..self }
    }

    /// The shares of a blast's damage and of its push that reach its shooter, as for a rocket jump. By default
    /// none do.
    pub fn self_share(self, damage: f32, push: f32) -> Self {
        Self { self_damage: damage.max(0.0), self_push: push.max(0.0), ..self }
    }

    /// Makes it touch only the colliders that are members of one of these collision groups.
    pub fn hit_mask(mut self, groups: u32) -> Self {
        self.filter.hit_mask = groups;
        self
    }

    /// Makes it happen this many seconds into the tick, for a weapon that fires between ticks.
    pub fn delay(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// Multiplies its damage after any modifiers, as each jump of a chain does.
    pub fn share(self, share: f32) -> Self {
        Self { share, ..self }
    }

    /// Makes it slow, stun or burn its victims.
    pub fn status(mut self, status: &StatusEffect) -> Self {
        self.extras_mut().status = Some((&repaired(status)).into());
        self
    }

    /// Gives it a chance of a critical hit.
    pub fn critical(mut self, critical: &Critical) -> Self {
        self.extras_mut().critical = Some((&repaired(critical)).into());
        self
    }

    /// Makes its damage fall with the distance from its origin.
    pub fn falloff(mut self, falloff: &Falloff) -> Self {
        self.extras_mut().falloff = Some((&repaired(falloff)).into());
        self
    }

    /// Chooses its roll for a critical hit. Without this, the scene's dice give each attack another.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Makes it a client's copy of a server's attack. It slows and stuns, and hurts and pushes nothing.
    pub fn replica(self) -> Self {
        Self { is_replica: true, ..self }
    }

    fn extras_mut(&mut self) -> &mut HitExtras {
        Arc::make_mut(self.extras.get_or_insert_default())
    }

    #[inline]
    pub(crate) fn status_spec(&self) -> Option<&StatusEffectSpec> {
        self.extras.as_ref()?.status.as_ref()
    }

    /// The type by which armour treats its status.
    pub(crate) fn status_type(&self) -> Option<&str> {
        let own = self.status_spec()?.damage_type.trim();
        Some(if own.is_empty() { self.damage_type.as_str() } else { own })
    }

    #[inline]
    pub(crate) fn modify(&mut self, modifiers: &ModifierStack) {
        // Healing is no damage.
        if self.damage >= 0.0 {
            self.damage = modifiers.apply(Stat::Damage, self.damage);
        }
        self.damage_type = modifiers.damage_type().unwrap_or(self.damage_type);
    }
}

fn repaired<T: Settings + Clone>(script: &T) -> T {
    let mut script = script.clone();
    script.repair("", &mut |_| {});
    script
}

/// What a rocket with a LastingArea script leaves.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Area {
    /// Its damage is for each second.
    pub attack: Attack,
    pub centre: Vec3,
    pub radius: f32,
    pub seconds_left: f32,
    pub effect: Option<Prefab>,
    pub until_pulse: f32,
}
