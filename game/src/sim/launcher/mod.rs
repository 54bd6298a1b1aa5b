//! A launcher's rules: when it shoots, where its rockets go, and how to aim them.

pub mod ballistics;
pub mod fire_control;

pub mod formation;
pub mod order_queue;
pub mod step;
