//! The Launcher script. Its rules are in `sim/launcher`.

pub mod fields;
pub mod flight_path;
pub mod recoil;
pub mod weapon;
pub mod wielder;
