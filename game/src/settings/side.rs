//! Whom a shooter is against.

use super::{
    declare::prelude::*,
    name::{Name, DEFAULT_ENEMY_TAG},
};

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

/// The values of a [`Side`], as plain data.
#[derive(Debug, Default, Clone, Copy, PartialEq, Visit)]
#[visit(optional)]
#[allow(missing_docs)]
pub struct SideSpec {
    pub team: u32,
    pub enemy_tag: Name,
}

impl SideSpec {
    /// A team that goes by the usual Enemy Tag.
    pub fn of_team(team: u32) -> Self {
        Self { team, enemy_tag: Name::new(DEFAULT_ENEMY_TAG) }
    }
}

impl From<&Side> for SideSpec {
    fn from(side: &Side) -> Self {
        Self { team: *side.team, enemy_tag: Name::new(&side.enemy_tag) }
    }
}

/// The values of a [`Kinds`], as plain data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Visit)]
#[visit(optional)]
#[allow(missing_docs)]
pub struct KindsSpec {
    pub ground: bool,
    pub air: bool,
    pub rockets: bool,
    pub custom: bool,
    pub custom_names: Name,
}

impl KindsSpec {
    /// Writes the values as overrides, so that a saved game has them.
    pub fn write_to(&self, kinds: &mut Kinds) {
        *kinds.ground = self.ground;
        *kinds.air = self.air;
        *kinds.rockets = self.rockets;
        *kinds.custom = self.custom;
        self.custom_names.as_str().clone_into(&mut kinds.custom_names);
    }
}

impl Default for KindsSpec {
    fn default() -> Self {
        Self::from(&Kinds::default())
    }
}

impl From<&Kinds> for KindsSpec {
    #[inline]
    fn from(kinds: &Kinds) -> Self {
        Self {
            ground: *kinds.ground,
            air: *kinds.air,
            rockets: *kinds.rockets,
            custom: *kinds.custom,
            custom_names: Name::new(&kinds.custom_names),
        }
    }
}
