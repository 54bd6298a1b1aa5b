//! Homing rockets and turrets for the Fyrox engine, in 3D and 2D.
//!
//! Add [`HomingPlugin`] to the executor, and the scripts are ready to attach:
//!
//! ```no_run
//! # let mut executor = fyrox::engine::executor::Executor::new(None);
//! executor.add_plugin(fyrox_homing::HomingPlugin::default());
//! ```
//!
//! `use fyrox_homing::prelude::*` brings in every name. The modules group the same names by job:
//!
//! | To | See | Start with |
//! | --- | --- | --- |
//! | Attach things to nodes | [`scripts`] | [`Turret`], [`Launcher`], [`Rocket`], [`Target`], [`Health`] |
//! | Tune them | [`settings`] | [`Motor`], [`Steering`], [`Warhead`], [`Firing`] |
//! | Upgrade them | [`settings`] | [`Modifier`], [`Turret::add_modifier`], [`Upgrades`] |
//! | Give orders | [`orders`] | The script's own methods, such as [`Turret::attack`] |
//! | Hand a turret to a player | [`orders`] | [`Turret::take_control`], [`HomingPlugin::gunsight`] |
//! | Hear what happens | [`events`] | [`HomingPlugin::events`], or in a script [`Damage`] and [`Died`] |
//! | Launch and command rockets from code | [`rockets`] | [`launch()`], [`for_each_rocket`] |
//! | Find enemies, and attack with no rocket | [`combat`] | [`targets`], [`deal_damage`], [`explode`] |
//! | Add a weapon of your own | [`weapons`] | [`Weapon`] |
//!
//! Every setting is an `InheritableVariable`: read it with `*rocket.motor.speed`, and write it with
//! `*rocket.motor.speed = 40.0`. Units are world units, seconds and degrees.

mod api;
mod batch;
mod effects;
mod host;
mod recording;
mod saved;
mod scene;
pub mod scripts;
pub mod settings;
mod sim;
mod workarounds;

pub use api::plugin::HomingPlugin;
#[doc(no_inline)]
pub use {
    combat::*, events::*, orders::*, rockets::*, scripts::exports::*, settings::exports::*,
    weapons::*,
};

/// Finding enemies and attacking them from a game's own code, by the rules that the library's weapons
/// follow.
pub mod combat {
    pub use crate::{
        api::combat::{cast_line, deal_damage, explode, speed_factor, targets},
        sim::{
            battlefield::{
                actor::Relation,
                rules::{Stance, TargetChoice},
            },
            hit::{
                attack::Attack,
                line::{LineHit, Victim},
                query::{FoundTarget, TargetQuery},
            },
        },
    };
}

/// What happens in a battle. To count or show things anywhere, read [`HomingPlugin::events`]. A script
/// that cares only about its own node subscribes to a message.
pub mod events {
    pub use crate::api::{
        events::{BeamEvent, BeamStrike, Event, EventKind, EventReader, Launch, RocketContact},
        messages::{Cause, Damage, Died, Ending, Outcome, Payload, RocketEvent, Threat},
    };
}

/// Orders for turrets, weapons and lock-ons, and what those answer. Call a script's method where you have
/// the graph. Each command does the same as a message, for where you have only a sender.
pub mod orders {
    pub use crate::{
        api::{
            commands::{BeamCommand, LauncherCommand, TurretCommand},
            orders::{LockOnCommand, OrderRefused, Refusal, SalvoOrder},
        },
        scripts::turret::gunsight::{Gunsight, LeadMarker},
        sim::{lock_on::Candidate, turret::state::TurretStatus},
    };
}

/// Launching, reading and commanding rockets from code, whether or not they have nodes.
pub mod rockets {
    pub use crate::{
        api::{
            commands::RocketCommand,
            launch::{LaunchError, LaunchRecord, RocketLaunch},
            queries::InboundRocket,
            rocket_id::RocketId,
            rockets::{clear_rockets, for_each_rocket, launch, FlyingRocket},
            snapshot::RocketSnapshot,
        },
        sim::rocket::{
            foresight::PredictedPath,
            guidance::{Engagement, GuidanceLaw},
        },
    };
}

/// A game's own weapons, which a turret works as it does a Launcher or a Beam.
pub mod weapons {
    pub use crate::sim::{
        action::BeamLook,
        modifiers::ModifierStack,
        rig::Muzzle,
        weapon::{
            context::WeaponContext,
            stats::WeaponStats,
            weapon_trait::{Mounting, Weapon, WeaponProblems},
        },
    };
}

/// Every public name.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        combat::*, events::*, orders::*, provide_weapon, rockets::*, scripts::exports::*,
        settings::exports::*, weapons::*, HomingPlugin,
    };
}

#[doc(hidden)]
pub mod internal;
