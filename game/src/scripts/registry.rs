//! The list of the library's scripts, with the names that messages and the manual give them.

use super::{
    batched::Batched, beam::fields::Beam, burst::Burst, decoy::Decoy, dispenser::Dispenser,
    flame::Flame, health::Health, hit_box::HitBox, laser_sight::LaserSight,
    launcher::fields::Launcher, lock_on::LockOn, patrol::Patrol, puff::Puff,
    rocket::fields::Rocket, route::Route, script::HomingScript, shield::Shield, target::Target,
    trail::Trail, turret::fields::Turret,
};
use crate::{
    scripts::{
        aura::Aura,
        boundary::Boundary,
        modifiers::Upgrades,
        regeneration::Regeneration,
        surface_effects::{Scorch, SurfaceEffect},
        tint::Tint,
        waves::{Spawner, Waves},
    },
    settings::{
        abilities::{self, with_abilities},
        armour::Armour,
    },
};

/// Something to do once for each kind of script.
pub trait ForEachScript {
    /// Does it for `T`.
    fn visit<T: HomingScript>(&mut self);
}

macro_rules! scripts {
    ($($script:ty = $name:expr,)*) => {
        $(impl HomingScript for $script {
            const NAME: &'static str = $name;
        })*

        /// Visits each script that a designer can attach, in the order of the field reference.
        pub fn for_each_script(action: &mut impl ForEachScript) {
            $(action.visit::<$script>();)*
        }
    };
}

macro_rules! scripts_with_abilities {
    ($($field:ident: $ability:ident => $spec:ident,)*) => {
        scripts! {
            Turret = "Turret",
            Launcher = "Launcher",
            Beam = "Beam",
            LaserSight = "Laser Sight",
            LockOn = "LockOn",
            Upgrades = "Upgrades",
            Aura = "Aura",
            Rocket = "Rocket",
            $(abilities::$ability = stringify!($ability),)*
            Boundary = "Boundary",
            Flame = "Flame",
            Trail = "Trail",
            Batched = "Batched",
            Target = "Target",
            Health = "Health",
            Armour = "Armour",
            Regeneration = "Regeneration",
            HitBox = "Hit Box",
            Shield = "Shield",
            Decoy = "Decoy",
            Dispenser = "Dispenser",
            Puff = "Puff",
            Burst = "Burst",
            Scorch = "Scorch",
            SurfaceEffect = "Surface Effect",
            Tint = "Tint",
            Route = "Route",
            Patrol = "Patrol",
            Waves = "Waves",
            Spawner = "Spawner",
        }
    };
}
with_abilities!(scripts_with_abilities);
