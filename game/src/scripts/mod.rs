//! What designers attach to nodes. Each tick a script reads the scene, runs its step in `sim`, and
//! applies the result.

pub mod avoidance;
pub mod batch;
pub mod batched;
pub mod cluster;
pub mod context;
pub mod decoy;
pub mod describe;
pub mod dispenser;
pub mod effect;
pub mod health;
pub mod hit_box;
pub mod launcher;
pub mod lock_on;
mod prelude;
pub mod problems;
pub mod puff;
pub mod registry;
pub mod rocket;
pub mod script;
pub mod shield;
pub mod target;
pub mod trail;
pub mod turret;
pub mod upkeep;
pub mod weapon;
pub mod weapon_list;
