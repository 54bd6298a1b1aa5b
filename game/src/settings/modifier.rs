//! Named changes to the numbers of a turret, a weapon or a shot, and the upgrade levels that hold them.

use super::choice::choice;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::node::Node,
};
use std::ops::DerefMut;

/// A modifier with less time left than this has expired, whatever the rounding.
const SLACK: f32 = 1e-4;

choice! {
    /// What a [`Modifier`] changes.
    #[derive(Hash, serde::Serialize, serde::Deserialize)]
    pub enum Stat = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b10" {
        /// A shot's Damage: a rocket's, a pulse's, or a held beam's for each second.
        Damage,
        /// A shot's Damage Type, which the modifier's own replaces.
        DamageType,
        /// A turret's Range, a beam's Length and an aura's Radius.
        Range,
        /// A turret's Yaw Rate and Pitch Rate.
        TraverseRate,
        /// Seconds between salvos or pulses. Halving it doubles a held beam's damage.
        Interval,
        /// Rockets in each salvo.
        Salvo,
        /// The most that each rocket strays, in degrees.
        Spread,
        /// A rocket's top speed.
        Speed,
        /// A rocket's Turn Rate. Adding to it makes an unguided shot home.
        TurnRate,
        /// A rocket's Lifetime.
        Lifetime,
        /// How far a shot's blast reaches.
        BlastRadius,
        /// How large a shot is drawn and how wide a rocket hits. It starts at 1.
        Size,
        /// How many enemies a shot goes through.
        Pierce,
        /// How many times a shot bounces off scenery.
        Bounce,
        /// How many rockets a Cluster releases. A rocket with none splits into copies of itself on each
        /// hit, and a beam chains to this many more enemies.
        Split,
    }
}

/// A named change to one number. A value becomes its base plus every Add, times every Multiply.
///
/// ```
/// # use fyrox_homing::prelude::*;
/// # let mut turret = Turret::default();
/// turret.add_modifier(Modifier::multiply("frenzy", Stat::Interval, 0.5).lasting(8.0));
/// turret.add_modifier(Modifier::add("drill", Stat::Pierce, 2.0));
/// turret.remove_modifiers("drill");
/// ```
#[derive(Debug, Clone, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b12")]
#[visit(optional)]
#[non_exhaustive]
pub struct Modifier {
    /// Of the modifiers with one name and stat, only the last counts. Those with no name all count.
    pub name: String,
    /// What it changes.
    pub stat: Stat,
    /// Added to the value, before any Multiply.
    #[reflect(min_value = -1e9, max_value = 1e9, step = 1.0)]
    pub add: f32,
    /// Multiplies the value.
    #[reflect(min_value = 0.0, max_value = 1e9, step = 0.1)]
    pub multiply: f32,
    /// For the stat Damage Type: the new type.
    pub damage_type: String,
    /// Seconds until it comes off a turret or a weapon. Unset, it stays. An upgrade's or an aura's
    /// always stays.
    #[reflect(min_value = 0.0, max_value = 1e6, step = 1.0, tag = "s")]
    pub duration: Option<f32>,
}

impl Default for Modifier {
    fn default() -> Self {
        Self {
            name: String::new(),
            stat: Stat::Damage,
            add: 0.0,
            multiply: 1.0,
            damage_type: String::new(),
            duration: None,
        }
    }
}

impl Modifier {
    /// Adds to a stat.
    pub fn add(name: impl Into<String>, stat: Stat, amount: f32) -> Self {
        Self { name: name.into(), stat, add: amount, ..Self::default() }
    }

    /// Multiplies a stat.
    pub fn multiply(name: impl Into<String>, stat: Stat, factor: f32) -> Self {
        Self { name: name.into(), stat, multiply: factor, ..Self::default() }
    }

    /// Gives shots another damage type.
    pub fn damage_type(name: impl Into<String>, damage_type: impl Into<String>) -> Self {
        let damage_type = damage_type.into();
        Self { name: name.into(), stat: Stat::DamageType, damage_type, ..Self::default() }
    }

    /// Makes it come off after some game seconds.
    #[must_use]
    pub fn lasting(self, seconds: f32) -> Self {
        Self { duration: Some(seconds), ..self }
    }

    /// Runs the time of those in a weapon's list that expire. A list with none stays inherited from its prefab.
    #[inline]
    pub fn expire(modifiers: &mut impl DerefMut<Target = Vec<Self>>, dt: f32) {
        if modifiers.iter().any(|modifier| modifier.duration.is_some()) {
            modifiers.retain_mut(|modifier| {
                modifier.duration = modifier.duration.map(|seconds| seconds - dt);
                modifier.duration.is_none_or(|seconds| seconds > SLACK)
            });
        }
    }
}

/// One step of an [`Upgrades`](crate::Upgrades) script.
#[derive(Debug, Default, Clone, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b13")]
#[visit(optional)]
#[non_exhaustive]
pub struct UpgradeLevel {
    /// For the game to show.
    pub name: String,
    /// For the game to charge.
    #[reflect(min_value = 0.0, max_value = 1e9, step = 10.0)]
    pub cost: u32,
    /// Added to those of the earlier levels.
    pub modifiers: Vec<Modifier>,
    /// Nodes that are visible from this level on, and not before.
    pub show: Vec<Handle<Node>>,
    /// Nodes that are hidden from this level on.
    pub hide: Vec<Handle<Node>>,
}

impl UpgradeLevel {
    /// A level that shows and hides no nodes.
    pub fn new(
        name: impl Into<String>,
        cost: u32,
        modifiers: impl IntoIterator<Item = Modifier>,
    ) -> Self {
        Self { name: name.into(), cost, modifiers: Vec::from_iter(modifiers), ..Self::default() }
    }
}
