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
mod modified;
pub mod motor;

pub mod boundary;
mod correction;
pub mod foresight;
pub mod hazards;
pub mod orders;
mod pierce_and_bounce;
pub mod pilot;
mod points;
pub mod prediction;
mod replica;
mod resting;
mod seeker;
pub mod server_link;
pub mod spec;
pub mod state;
mod steering;
mod step;
mod take_off;
mod warhead;
