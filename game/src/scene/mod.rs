//! The engine's side: reads a Fyrox scene into a battlefield, and puts prefabs into the scene.
#![allow(missing_docs)]

pub mod area;
mod collider_pose;
mod collider_record;
pub mod collider_records;
pub mod hinges;
mod idle_colliders;
pub mod index;
pub mod mover;
mod node_changes;
pub mod observer;
pub mod physics;
pub mod pose;
mod prefab_cache;
pub mod prefetch;

mod shape_sources;
pub mod shapes;
pub mod slowing;
pub mod space;
pub mod spawn;

pub mod time;
