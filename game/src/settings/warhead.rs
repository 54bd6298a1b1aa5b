//! When a rocket goes off, what it hurts and what is shown.

use super::declare::prelude::*;
use fyrox::resource::model::ModelResource;

settings! {
    /// When a rocket goes off and what it hurts.
    pub struct Warhead => WarheadSpec {
        /// Damage dealt by a direct hit, and at the centre of the blast.
        #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 5.0)]
        pub damage: f32 = 100.0,
        /// How far the blast reaches. Damage falls evenly to 0 there, measured to each victim's
        /// surface. 0 hurts only what is struck.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.5, tag = "m")]
        pub blast_radius: f32 = 0.0,
        /// Whether walls shelter victims from the blast.
        pub cover: bool = true,
        /// The push given to dynamic bodies at the centre of the blast.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 5.0)]
        pub impulse: f32 = 0.0,
        /// If it passes this close to an enemy, it goes off at its closest. With a blast, this
        /// reaches no further than 0.9 of the Blast Radius. 0 needs contact.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.25, tag = "m")]
        pub proximity_fuse: f32 = 0.0,
        /// Seconds before it is live. Until then it breaks up harmlessly on whatever it touches.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05, tag = "s")]
        pub arming_delay: f32 = 0.0,
        /// Whether it hurts its own team. A friend in its way sets it off either way.
        pub friendly_fire: bool = false,
        /// The share of the blast's damage that its shooter takes, with no Friendly Fire.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
        pub self_damage: f32 = 0.0,
        /// The share of the blast's push that its shooter gets, as for a rocket jump.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
        pub self_push: f32 = 0.0,
        /// A name of your own, such as "fire", for Armour and for the victim's scripts.
        pub damage_type: String = String::new(),
    }
}

settings! {
    /// Prefabs shown where a rocket ends. Each is removed after its root's Lifetime, or 5 seconds.
    pub struct Effects => EffectsSpec {
        /// For detonating on an enemy.
        pub hit: Option<ModelResource> = None,
        /// For detonating on anything else, or in the air.
        pub explosion: Option<ModelResource> = None,
        /// For running out of time.
        pub expiry: Option<ModelResource> = None,
    }
}

choice! {
    /// When a cluster opens.
    pub enum Release = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b0b" {
        /// Within Distance of its target.
        NearTarget,
        /// Delay seconds after launch.
        AfterDelay,
        /// When it detonates.
        OnDetonation,
        /// On each enemy that it goes through or detonates on.
        OnEachHit,
    }
}
