//! The engine's side: reads a Fyrox scene into a battlefield, and puts prefabs into the scene.
#![allow(missing_docs)]

pub mod hinges;
pub mod index;
pub mod physics;
pub mod pose;
mod prefab_cache;
mod prefetch;
pub mod shapes;
pub mod space;
pub mod spawn;
pub mod state;
