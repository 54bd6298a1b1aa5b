//! The Rocket script. Its rules are in `sim/rocket`.

pub mod aftermath;
mod binding;
mod by_id;
pub mod fields;
pub mod from_code;
pub mod launch;
mod listeners;
pub mod prefab;
pub mod take_off;
mod tick;
