//! The Rocket script. Its rules are in `sim/rocket`.

mod binding;
pub mod fields;
pub mod from_code;
pub mod launch;
mod listeners;
pub mod prefab;
mod tick;
