//! A turret's rules. `step` runs them in order: choose a target, swing, decide whether to fire.

pub mod aim;
mod clearance;
pub mod gunner;
mod gunner_aim;
pub mod parts;
mod scoring;
pub mod selection;
pub mod sight;
pub mod state;
pub mod step;
mod traverse;
pub mod verdict;
