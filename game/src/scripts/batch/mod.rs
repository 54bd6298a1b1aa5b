//! The rockets and effects of a scene that have no nodes.
//!
//! One node holds them all, in the script that `store.rs` declares, so that a saved game has them.
//! The Upkeep script runs `tick.rs` on them.
#![allow(missing_docs)]

mod look;
mod profile;
pub mod rocket;
pub mod store;
mod threads;
pub mod tick;
mod visuals;
