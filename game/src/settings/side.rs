//! Whom a shooter is against.

use super::declare::prelude::*;

/// The tag that marks an enemy unless a shooter names another.
pub const DEFAULT_ENEMY_TAG: &str = "Enemy";

settings! {
    /// Who counts as an enemy. A turret passes this to its launchers, and they to their rockets.
    pub struct Side {
        /// Any Target of another team is an enemy. Targets are on team 1 unless changed.
        #[reflect(min_value = 0.0, max_value = 65535.0, step = 1.0)]
        pub team: u32 = 0,
        /// A node with no Target script is an enemy if it has this Tag. Leave it empty to go by
        /// Target scripts alone.
        pub enemy_tag: String = DEFAULT_ENEMY_TAG.to_owned(),
    }
}

choice! {
    /// What sort of thing a target is.
    pub enum Kind = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b0a" {
        /// On the ground.
        Ground,
        /// In the air.
        Air,
        /// A rocket, for point defence.
        Rocket,
        /// A kind of the game's own, named in Custom Kind.
        Custom,
    }
}

settings! {
    /// The kinds of target to go for. Enemies that have only a tag count as both ground and air.
    pub struct Kinds {
        /// Targets whose Kind is Ground.
        pub ground: bool = true,
        /// Targets whose Kind is Air.
        pub air: bool = true,
        /// Enemy rockets that have a Target script. Turrets take them before anything else, the
        /// one that will land soonest first.
        pub rockets: bool = false,
        /// Targets whose Kind is Custom.
        pub custom: bool = true,
        /// Limits Custom to these names, separated by commas. Empty takes them all.
        pub custom_names: String = String::new(),
    }
}

impl Side {
    /// Copies the values as overrides. A clone would keep the other's inheritance flags, and so
    /// would not be saved.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        *self.team = *other.team;
        (*self.enemy_tag).clone_from(&other.enemy_tag);
    }
}

impl Kinds {
    /// Copies the values as overrides, as [`Side::copy_from`] does.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        *self.ground = *other.ground;
        *self.air = *other.air;
        *self.rockets = *other.rockets;
        *self.custom = *other.custom;
        (*self.custom_names).clone_from(&other.custom_names);
    }
}
