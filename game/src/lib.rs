//! Homing rockets and turrets for the Fyrox engine, in 3D and 2D.
//!
//! Add [`HomingPlugin`] to the executor, and the scripts are ready to attach:
//!
//! ```no_run
//! # let mut executor = fyrox::engine::executor::Executor::new(None);
//! executor.add_plugin(fyrox_homing::HomingPlugin::default());
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Shoot | [`Turret`], [`Launcher`], [`Rocket`], [`Beam`], [`LaserSight`] |
//! | Shoot from code | [`launch()`], [`RocketLaunch`], [`RocketId`] |
//! | Be shot at | [`Target`], [`Health`], [`HitBox`], [`Shield`], [`Decoy`], [`Dispenser`] |
//! | Let a player lock on | [`LockOn`], [`LockOnCommand`] |
//! | Add to a rocket | [`Avoidance`], [`Cluster`], [`Pierce`], [`Bounce`], [`Converge`], [`Batched`] |
//! | Show it | [`Burst`], [`Flame`], [`Trail`], [`Puff`] |
//! | Move enemies | [`Route`], [`Patrol`] |
//! | Give orders | [`TurretCommand`], [`LauncherCommand`], [`BeamCommand`], [`RocketCommand`] |
//! | Hear in a script | [`Damage`], [`Died`], [`Outcome`], [`Threat`], [`RocketEvent`] |
//! | Hear everything | [`HomingPlugin::events`] |
//!
//! Every setting is an `InheritableVariable`: read it with `*rocket.motor.speed`, and write it with
//! `*rocket.motor.speed = 40.0`. Units are world units, seconds and degrees.

mod effects;
mod events;
mod inspector;
mod launch;
mod messages;
mod orders;
mod plugin;
mod queries;
mod rocket_id;
mod scene;
mod scripts;
mod settings;
mod sim;
mod snapshot;
mod workarounds;

pub use events::{Event, EventKind, EventReader, Launch};
pub use launch::{LaunchError, LaunchRecord, RocketLaunch};
pub use messages::{
    BeamCommand, Cause, Damage, Died, Ending, LauncherCommand, Outcome, Payload, RocketCommand,
    RocketEvent, Threat, TurretCommand,
};
pub use orders::{LockOnCommand, OrderRefused, Refusal, SalvoOrder};
pub use plugin::HomingPlugin;
pub use queries::InboundRocket;
pub use rocket_id::RocketId;
pub use scripts::lock_on::LockOn;
pub use scripts::{
    avoidance::Avoidance, batched::Batched, beam::fields::Beam, bounce::Bounce, burst::Burst,
    cluster::Cluster, converge::Converge, decoy::Decoy, dispenser::Dispenser, flame::Flame,
    health::fields::Health, hit_box::HitBox, laser_sight::LaserSight, launcher::fields::Launcher,
    patrol::Patrol, pierce::Pierce, puff::Puff, rocket::fields::Rocket, rocket::from_code::launch,
    route::Route, shield::Shield, target::Target, trail::Trail, turret::fields::Turret,
};
pub use settings::{
    axes::{Axis, Dimension},
    firing::{Firing, Formation, Overrides, Pattern, Sharing, Trajectory},
    motor::Motor,
    route::RouteEnd,
    seeker::{Arrival, OnLost, Seeker},
    shape::Shape,
    side::{Kind, Kinds, Side},
    steering::{Deviation, Guidance, Overshoot, Steering, TurnMode},
    targeting::{Preference, Targeting, Traverse},
    warhead::{Effects, Release, Warhead},
};
pub use sim::{
    battlefield::rules::{Stance, TargetChoice},
    rocket::guidance::{Engagement, GuidanceLaw},
    turret::state::TurretStatus,
};
pub use sim::{launcher::flight_path::PredictedPath, lock_on::Candidate};
pub use snapshot::RocketSnapshot;

/// What `fyrox-homing-tools` needs beyond the public API. That crate pins this one's exact version,
/// and a game should not depend on anything here.
#[doc(hidden)]
pub mod internal {
    pub mod effects {
        pub use crate::effects::*;
    }
    pub mod inspector {
        pub use crate::inspector::*;
    }
    pub mod scene {
        pub use crate::scene::*;
    }
    pub mod scripts {
        pub use crate::scripts::*;
    }
    pub mod settings {
        pub use crate::settings::*;
    }
    pub mod sim {
        pub use crate::sim::*;
    }
    pub mod workarounds {
        pub use crate::workarounds::*;
    }
}
