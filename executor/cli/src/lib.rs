//! The `check`, `simulate` and `tune` commands of `fyrox-homing`, for a game's own executor.
//!
//! Make this the first line of the executor's `main`. The commands then run with the game's
//! plugin and scripts, and need no window:
//!
//! ```no_run
//! # use fyrox_homing::HomingPlugin as Game;
//! fyrox_homing_cli::run_if_requested(|engine| engine.add_plugin(Game::default()));
//! ```
//!
//! An executor that has a `clap` parser of its own can take [`Command`] as a subcommand instead.

mod command;
mod compare;
mod plot;

// The hidden modules serve this project's own executor, tests and benchmarks.
#[doc(hidden)]
pub mod assets;
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod error;
#[doc(hidden)]
pub mod headless;
#[doc(hidden)]
pub mod output;
mod range;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod simulate;
mod tune;
#[doc(hidden)]
pub mod unknown_scripts;

pub use command::{run_if_requested, Command};
