//! Runs the battle of a scene: reads the scene, steps everything in one fixed order, and applies the
//! result. Start at `tick.rs`, which has that order.
//!
//! The engine updates scripts in the order of their nodes' slots, which any other node can change. So the
//! library's scripts do nothing in their own updates. One script for each scene, in `upkeep.rs`, runs
//! the tick once all the others have had their turn.

mod actions;
mod aftermath;
mod batch_sounds;
pub mod battle;
mod battle_area;
mod damage;
pub mod discovery;
mod effects;
mod explain;
pub mod hooks;
mod movers;
mod node_rockets;
pub mod outbox;
mod pause;
pub mod plugin_state;
mod rockets;
pub mod scene_host;
mod shift;
mod shows;
mod sounds;
mod spawning;
pub mod stage;
mod tick;
mod tick_progress;
pub mod upkeep;
mod weapons;
