//! What `fyrox-homing-editor` and the executor need beyond the public API. They are released
//! together with this crate, and a game should not depend on anything here.
#![allow(missing_docs)]

pub mod inspect;

pub use crate::world::parts;
pub use crate::sim::{
    geometry::{facing, Space},
    Rotation, Vec3,
};
