//! What designers attach to nodes. Each tick a script reads the scene, runs its step in `sim`, and
//! applies the result.

pub mod avoidance;
pub mod batch;
pub mod batched;
pub mod beam;
pub mod bounce;
pub mod burst;
pub mod cluster;
pub mod context;
pub mod converge;
pub mod decoy;
pub mod describe;
pub mod dispenser;
pub mod effect;
pub mod flame;
pub mod health;
pub mod hit_box;
pub mod laser_sight;
pub mod launcher;
pub mod lock_on;
pub mod patrol;
pub mod pierce;
mod prelude;
pub mod problems;
pub mod puff;
pub mod registry;
pub mod rocket;
pub mod route;
pub mod script;
pub mod shield;
pub mod target;
pub mod trail;
pub mod turret;
pub mod upkeep;
pub mod weapon;
pub mod weapon_list;
