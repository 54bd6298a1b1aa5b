//! Access to the engine, and what is known about one scene between ticks.

pub mod actors;
pub mod index;
pub mod inherit;
mod mould;
mod occupancy;
pub mod parts;
pub mod physics;
pub mod pose;
pub mod prefetch;
pub mod ribbons;
pub mod roster;
pub mod shapes;
pub mod solids;
pub mod spawn;
pub mod state;
pub mod sweep;
mod table;
pub mod tracking;
mod tree;

use fyrox::{core::pool::Handle, scene::node::Node};

pub type NodeHandle = Handle<Node>;
