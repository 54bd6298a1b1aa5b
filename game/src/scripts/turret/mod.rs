//! The Turret script. Its rules are in `sim/turret`.

pub mod fields;
pub mod gunsight;
pub mod layout;
