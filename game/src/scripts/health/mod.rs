//! The Health script. Its rules are in `sim/health.rs`.

pub mod fields;
mod tick;
