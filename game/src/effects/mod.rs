//! What the library draws by itself.
#![allow(missing_docs)]

pub mod billboards;
pub mod bursts;
pub mod copies;
pub mod instanced;
pub mod particles;
pub mod ribbons;
mod script_map;
pub mod shaders;
pub mod smoke;
pub mod streaks;
