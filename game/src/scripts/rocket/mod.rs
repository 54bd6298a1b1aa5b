//! The Rocket script. Its rules are in `sim/rocket`.

mod binding;
pub mod fields;
pub mod launch;
pub mod prefab;
mod tick;
