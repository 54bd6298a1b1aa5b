//! What the library draws and plays by itself. Start at `canvas.rs`.
#![allow(missing_docs)]

pub mod appearance;
pub mod batch_trails;
pub mod billboards;
pub mod bursts;
pub mod canvas;
pub mod copies;
pub mod data_texture;
pub mod instanced;
mod layers;
pub mod lettering;
pub mod lod;
pub mod marks;
pub mod node_trails;
pub mod particles;
mod redraw;
mod script_map;
mod see_through;
pub mod shaders;
pub mod streaks;
pub mod tint;
pub mod trails;
pub mod voices;
