//! The example games. They use the library only through its public API.
//!
//! [`DemoScripts`] registers the games' scripts, which is all that the editor and the command line
//! need. [`DemoPlugin`] adds the menu, the input and the HUD.
#![allow(missing_docs)]

mod action;
mod games;
mod input;
mod overlay;
mod player_io;
mod plugin;
mod scripts;
mod ui;

pub use games::{Game, GAMES};
pub use player_io::{Bar, Controls, Hud, Marker, Overlay, PlayerIo, TurretOrder};
pub use plugin::DemoPlugin;
pub use scripts::{
    chase::Chase,
    gunner::Gunner,
    gunship::Gunship,
    scoreboard::Scoreboard,
    shooter::{Perk, Shooter},
    spin::Spin,
    swarm::Swarm,
    tower_defence::{GameState, Offer, TowerDefence},
    DemoScripts,
};
