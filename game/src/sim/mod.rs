//! Every rule, written once. Nothing here knows a scene, an engine or a log.
//!
//! A rocket, a weapon and a turret each have a step, which reads a [`Battlefield`], changes only its
//! own state, and returns [`Action`]s for its host to carry out. A running scene is one host, and the
//! editor's scratch battle another.
//!
//! | To find | Read |
//! | --- | --- |
//! | All that can be done to a rocket | `rocket/live.rs` |
//! | How a rocket gets and loses its lock | `rocket/seeker.rs` |
//! | When a launcher shoots | `launcher/step.rs` |
//! | When a turret decides to fire | `turret/step.rs` |
//! | What a turret needs from a weapon | `weapon/` |
//! | Whom one may take | `battlefield/hunter.rs` |
//! | What blocks sight | `battlefield/viewer.rs` |
//! | What a hit does | `hit/` |
//! | Statuses and lasting areas | `aftermath.rs` |
//! | How modifiers stack | `modifiers.rs` |
//!
//! [`Battlefield`]: battlefield::Battlefield
//! [`Action`]: action::Action
#![allow(missing_docs)]

pub mod action;
pub mod aftermath;
pub mod battlefield;
pub mod clock;
pub mod decoy;
pub mod geometry;
pub mod gimbal;
pub mod health;
pub mod heat;
pub mod hit;
pub mod launch_target;
pub mod launcher;
pub mod lock_on;
pub mod modifiers;
pub mod motion;
pub mod node_map;
pub mod oscillation;
pub mod patrol;
pub mod prefab_field;
pub mod prefetch;
pub mod random;
pub mod rig;
pub mod rocket;
pub mod roll;
pub mod stepping;
pub mod tracked_target;
pub mod tracking;
pub mod turret;
pub mod weapon;

#[cfg(test)]
mod properties;
