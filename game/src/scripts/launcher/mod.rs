//! The Launcher script. Its rules are in `sim/launcher`.

pub mod fields;
mod recoil;
mod tick;
pub mod weapon;
