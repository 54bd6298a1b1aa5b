//! The scripts that change what a hit does. Each goes beside a Rocket, a Beam or a game's own weapon.

use super::declare::prelude::*;
use fyrox::resource::model::ModelResource;

choice! {
    /// What a status does to a victim that has it already.
    pub enum Stacking = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b11" {
        /// Its time starts again.
        Refresh,
        /// Its Duration is added to the time that is left.
        Extend,
        /// It slows and burns once more over, and its time starts again.
        Stack,
    }
}

settings! {
    /// Makes the Rocket, Beam or Aura on the same node slow, stun or burn what it hits. Of two different
    /// slows the stronger counts, and different burns add up.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e41f")]
    pub struct StatusEffect => StatusEffectSpec {
        /// A name of your own, such as "frozen", which the game hears in events.
        pub name: String = String::new(),
        /// How long it lasts.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5, tag = "s")]
        pub duration: f32 = 2.0,
        /// The share of its speed that the victim loses. A turret turns and fires that much more slowly.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        pub slow: f32 = 0.0,
        /// Stops the victim from moving, turning and firing.
        pub stun: bool = false,
        /// Damage over time, which is credited to the shooter.
        #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 5.0)]
        pub damage_per_second: f32 = 0.0,
        /// The type that Armour goes by. Left empty, it is that of the hit.
        pub damage_type: String = String::new(),
        /// On a victim that has it already: Refresh its time, Extend that, or Stack its strength. A held
        /// beam, an aura or an area counts as one hit each second.
        pub stacking: Stacking = Stacking::Refresh,
        /// For Extend and Stack: the most hits that count at once.
        #[reflect(min_value = 1.0, max_value = 1000.0, step = 1.0)]
        pub max_stacks: u32 = 5,
        /// A prefab to show on the victim. It follows the victim, and plays again whenever it ends.
        pub effect: Option<ModelResource> = None,
    }
}

settings! {
    /// Gives the Rocket or Beam on the same node a chance of a harder hit, by the scene's seeded dice.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e420")]
    pub struct Critical => CriticalSpec {
        /// The share of hits that are critical.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        pub chance: f32 = 0.1,
        /// Multiplies the damage of those, before Armour.
        #[reflect(min_value = 1.0, max_value = 1000.0, step = 0.5)]
        pub multiplier: f32 = 2.0,
    }
}

settings! {
    /// Makes the damage of the Rocket or Beam on the same node fall with the distance that it has gone.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e421")]
    pub struct Falloff => FalloffSpec {
        /// It deals full damage up to this distance.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m")]
        pub start: f32 = 10.0,
        /// Its damage falls evenly until this distance.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m")]
        pub end: f32 = 40.0,
        /// The share of its damage that it has from there on.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        pub far_share: f32 = 0.25,
    }
}
