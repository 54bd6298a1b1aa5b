//! The host of rockets and effects that have no nodes: one array of them for each scene, stepped on
//! every core and drawn together.

pub mod look;
pub mod rocket;
mod share;
mod step;
pub mod store;
mod threads;
pub mod visuals;
