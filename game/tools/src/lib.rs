//! Tools that work on a scene that is not running: the checker, the flight preview, the coverage
//! map, the tuner and gizmos. `fyrox-homing-editor` and `fyrox-homing-cli` are built on them.
//!
//! They are released together with those crates and may change with any release, so a game should
//! not depend on this one directly.
#![allow(missing_docs)]

mod auras;
mod barrel;
pub mod battle;
pub mod check;
pub mod coverage;
mod edit;
pub mod fields;
pub mod gizmos;
pub mod handles;
pub mod inspect;
pub mod parts;
pub mod preview;
pub mod replay;
pub mod rigging;
pub mod shot_replay;
pub mod showcase;
mod single_shot;
mod survey;
pub mod tune;
mod turret_model;

pub use edit::{restore_inheritance, Edit, ScriptSlot};
pub use fyrox_homing::internal::{facing, Rotation, Space, Vec3};
pub use survey::Survey;
pub use turret_model::turret_of;
