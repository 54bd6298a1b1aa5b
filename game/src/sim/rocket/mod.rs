//! A rocket's rules. Start at `live.rs`, which is all that a host calls, and at `step.rs`.

pub mod autopilot;
mod avoidance;
pub mod cluster;
pub mod collision;
pub mod converge;
mod course;
mod deviation;
mod ending;
pub mod flight;
pub mod flight_inputs;
pub mod ground;
pub mod guidance;
mod intercept;
pub mod launch;
pub mod live;
pub mod motor;
mod orders;
mod pierce_and_bounce;
pub mod pilot;
pub mod prediction;
mod seeker;
pub mod spec;
pub mod state;
mod steering;
mod step;
mod take_off;
