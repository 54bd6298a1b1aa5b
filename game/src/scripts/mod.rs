//! What designers attach to nodes.
//!
//! | To | Use |
//! | --- | --- |
//! | Shoot | [`Turret`], [`Launcher`], [`Rocket`], [`Beam`], [`LaserSight`] |
//! | Upgrade a turret or its neighbours | [`Upgrades`], [`Aura`] |
//! | Be shot at | [`Target`], [`Health`], [`Armour`], [`Regeneration`], [`HitBox`], [`Shield`], [`Decoy`], [`Dispenser`] |
//! | Let a player lock on | [`LockOn`] |
//! | Add to a rocket | [`Avoidance`], [`Cluster`], [`Pierce`], [`Bounce`], [`Converge`], [`TimedFuse`], [`Mine`], [`LastingArea`], [`Batched`] |
//! | Add to a rocket or a beam | [`StatusEffect`], [`Critical`], [`Falloff`] |
//! | Keep rockets on the screen | [`Boundary`] |
//! | Show it | [`Burst`], [`Flame`], [`Trail`], [`Puff`], [`Scorch`], [`SurfaceEffect`], [`Tint`] |
//! | Send and move enemies | [`Waves`], [`Spawner`], [`Route`], [`Patrol`] |

// Each file has a script's fields, its methods, and the view of it that `sim` is given. A script runs
// nothing itself: `host` steps them all, in one order.

pub(crate) mod aura;
pub(crate) mod batched;
pub(crate) mod beam;
pub(crate) mod boundary;
pub(crate) mod burst;
pub(crate) mod decoy;
pub(crate) mod describe;
pub(crate) mod dispenser;
pub(crate) mod flame;
pub(crate) mod health;
pub(crate) mod hit_box;
pub(crate) mod laser_sight;
pub(crate) mod launcher;
pub(crate) mod lock_on;
pub(crate) mod modifiers;
pub(crate) mod patrol;
mod prelude;
pub(crate) mod problems;
pub(crate) mod puff;
pub(crate) mod regeneration;
pub(crate) mod registry;
pub(crate) mod rocket;
pub(crate) mod route;
pub(crate) mod script;
pub(crate) mod shield;
pub(crate) mod surface_effects;
pub(crate) mod target;
pub(crate) mod tint;
pub(crate) mod trail;
pub(crate) mod turret;
pub(crate) mod waves;
pub(crate) mod weapon;

pub use exports::*;

pub(crate) mod exports {
    pub use super::{
        aura::Aura,
        batched::Batched,
        beam::fields::Beam,
        boundary::Boundary,
        burst::Burst,
        decoy::Decoy,
        dispenser::Dispenser,
        flame::Flame,
        health::Health,
        hit_box::HitBox,
        laser_sight::LaserSight,
        launcher::fields::Launcher,
        lock_on::LockOn,
        modifiers::Upgrades,
        patrol::Patrol,
        puff::Puff,
        regeneration::Regeneration,
        rocket::fields::Rocket,
        route::Route,
        shield::Shield,
        surface_effects::{Scorch, SurfaceEffect},
        target::Target,
        tint::Tint,
        trail::Trail,
        turret::fields::Turret,
        waves::{Spawner, Waves},
    };

    pub use crate::settings::armour::Armour;

    macro_rules! export_abilities {
        ($($field:ident: $script:ident => $spec:ident,)*) => {
            pub use crate::settings::abilities::{$($script),*};
        };
    }
    crate::settings::abilities::with_abilities!(export_abilities);
}
