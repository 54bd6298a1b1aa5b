//! The Rocket script, and how a rocket's spec is read. Its rules are in `sim/rocket`.

pub mod binding;
pub mod fields;
pub mod prefab;
pub mod spec_cache;
pub mod spec_reader;
