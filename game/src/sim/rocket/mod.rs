//! A rocket's rules. `step` runs them in order: seek, split, fly, detonate.

mod autopilot;
pub mod avoidance;
pub mod cluster;
pub mod collision;
pub mod converge;
mod course;
mod cover;
pub mod detonation;
mod deviation;
pub mod flight;
pub mod flight_inputs;
pub mod glance;
pub mod ground;
pub mod guidance;
mod intercept;
pub mod launch;
pub mod motor;
pub mod orders;
pub mod prediction;
pub mod seeker;
pub mod state;
mod steering;
pub mod step;
