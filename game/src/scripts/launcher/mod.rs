//! The Launcher script. Its rules are in `sim/launcher`.

pub mod carrier;
pub mod fields;
pub mod flight_path;
mod recoil;
mod tick;
pub mod weapon;
