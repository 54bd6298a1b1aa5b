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
//! | Shoot | [`Turret`], [`Launcher`], [`Rocket`] |
//! | Be shot at | [`Target`], [`Health`], [`Decoy`], [`Dispenser`] |
//! | Add to a rocket | [`Avoidance`], [`Cluster`], [`Trail`] |
//! | Give orders | [`TurretCommand`], [`LauncherCommand`], [`RocketCommand`] |
//! | Hear in a script | [`Damage`], [`Died`], [`Outcome`], [`Threat`] |
//! | Hear everything | [`HomingPlugin::events`] |
//!
//! Every setting is an `InheritableVariable`: read it with `*rocket.motor.speed`, and write it with
//! `*rocket.motor.speed = 40.0`. Units are world units, seconds and degrees.

mod events;
mod inspector;
mod messages;
mod plugin;
mod scripts;
mod settings;
mod sim;
#[doc(hidden)]
pub mod tools;
mod world;

pub use events::{Event, EventKind, EventReader, Launch};
pub use messages::{
    Cause, Damage, Died, Ending, LauncherCommand, Outcome, RocketCommand, Threat, TurretCommand,
};
pub use plugin::HomingPlugin;
pub use scripts::{
    avoidance::Avoidance,
    cluster::{Cluster, Release},
    decoy::Decoy,
    dispenser::Dispenser,
    health::Health,
    launcher::{Launcher, Overrides},
    puff::Puff,
    rocket::{Effects, OnLost, Rocket, Seeker, Shape},
    side::{Kind, Kinds, Side},
    target::Target,
    trail::Trail,
    turret::{Preference, Targeting, Turret, TurretStatus},
};
pub use sim::{
    aim::Traverse,
    deviation::Deviation,
    firing::Firing,
    flight::Arrival,
    geometry::{Axis, Dimension},
    guidance::{Engagement, GuidanceLaw},
    motor::Motor,
    pattern::{Formation, Pattern, Sharing},
    steering::{Guidance, Overshoot, Steering, TurnMode},
    warhead::Warhead,
};
