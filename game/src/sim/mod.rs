//! Every rule, written once. Nothing here knows a scene, a clock or a log.
//!
//! A rocket, a weapon and a turret each have a `step`, which reads a [`Battlefield`], changes
//! only its own state, and returns requests for its caller to carry out. The scripts call the steps
//! in a running game, and the editor's preview and coverage map call the same ones.
//!
//! | To find | Read |
//! | --- | --- |
//! | A rocket's tick | `rocket/step.rs` |
//! | How a rocket gets and loses its lock | `rocket/seeker.rs` |
//! | When a launcher shoots | `launcher/step.rs` |
//! | When a beam burns, and what it hurts | `beam.rs` |
//! | When a turret decides to fire | `turret/step.rs` |
//! | What a turret needs from a weapon | `weapon.rs` |
//!
//! [`Battlefield`]: battlefield::Battlefield
#![allow(missing_docs)]

pub mod battlefield;
pub mod beam;
pub mod decoy;
pub mod geometry;
pub mod gimbal;
pub mod health;
pub mod launcher;
pub mod lock_on;
pub mod motion;
pub mod node_map;
pub mod oscillation;
pub mod patrol;
pub mod random;
pub mod rare;
pub mod rig;
pub mod rocket;
pub mod stepping;
pub mod tracked_target;
pub mod tracking;
pub mod turret;
pub mod weapon;

#[cfg(test)]
mod properties;
