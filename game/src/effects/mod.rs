//! What the library draws by itself.
#![allow(missing_docs)]

pub mod copies;
pub mod instanced;
pub mod ribbons;
pub mod shaders;
pub mod smoke;
