//! What a target takes off each hit.

use super::{declare::prelude::*, name::NameHash};

/// How much of one damage type gets through an [`Armour`](crate::Armour).
#[derive(Debug, Clone, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b14")]
#[visit(optional)]
#[non_exhaustive]
pub struct Resistance {
    /// As a weapon has it, in any letter case. Empty is damage that has no type.
    pub damage_type: String,
    /// 0.5 halves that damage, and 2 doubles it. 0 also keeps off statuses of that type.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.25)]
    pub multiplier: f32,
}

impl Resistance {
    /// Multiplies the damage of one type.
    pub fn new(damage_type: impl Into<String>, multiplier: f32) -> Self {
        Self { damage_type: damage_type.into(), multiplier }
    }
}

impl Default for Resistance {
    fn default() -> Self {
        Self::new("", 1.0)
    }
}

settings! {
    /// Takes some damage off each hit on the Target, Health or Shield on the same node.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e41d")]
    #[doc(alias = "Armor")]
    pub struct Armour {
        /// Taken off each hit, after the multipliers. A held beam, a burn or an area loses this much
        /// each second.
        #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 1.0)]
        pub flat: f32 = 0.0,
        /// A multiplier for each damage type.
        pub resistances: Vec<Resistance> = Vec::new(),
        /// The multiplier for any type that is not listed.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.25)]
        pub other_types: f32 = 1.0,
    }
}

/// The values of an [`Armour`], as plain data.
#[derive(Debug, Clone, PartialEq)]
pub struct ArmourSpec {
    flat: f32,
    multipliers: Vec<(NameHash, f32)>,
    other_types: f32,
}

impl From<&Armour> for ArmourSpec {
    fn from(armour: &Armour) -> Self {
        // No bounds are kept inside a list, and a script may not have been repaired since it was written.
        let usable = |value: f32, default| if value.is_finite() { value.max(0.0) } else { default };
        let multipliers = armour.resistances.iter().map(|resistance| {
            (NameHash::of_any_case(&resistance.damage_type), usable(resistance.multiplier, 1.0))
        });
        Self {
            flat: usable(*armour.flat, 0.0),
            multipliers: multipliers.collect(),
            other_types: usable(*armour.other_types, 1.0),
        }
    }
}

impl ArmourSpec {
    /// The multiplier for a damage type. One that is listed twice has both.
    pub fn multiplier(&self, damage_type: &str) -> f32 {
        let wanted = NameHash::of_any_case(damage_type);
        let listed = self.multipliers.iter().filter(|(listed, _)| *listed == wanted);
        listed.map(|(_, multiplier)| *multiplier).reduce(|a, b| a * b).unwrap_or(self.other_types)
    }

    /// What is left of a hit. Healing passes whole.
    pub fn reduce(&self, damage: f32, damage_type: &str) -> f32 {
        if damage <= 0.0 {
            return damage;
        }
        (damage * self.multiplier(damage_type) - self.flat).max(0.0)
    }
}
