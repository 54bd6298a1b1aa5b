//! The Beam script. Its rules are in `sim/beam.rs`.

pub mod fields;
mod tick;
mod weapon;
