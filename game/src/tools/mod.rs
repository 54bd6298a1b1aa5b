//! What `fyrox-homing-editor` and the executor need beyond the public API. They are released
//! together with this crate, and a game should not depend on anything here.
#![allow(missing_docs)]

pub mod check;
pub mod coverage;
mod edit;
mod emplacement;
pub mod gizmos;
pub mod inspect;
pub mod preview;
pub mod rigging;
mod survey;

pub use edit::{restore_inheritance, Edit};
pub use survey::Survey;

pub use crate::sim::{
    geometry::{facing, Space},
    Rotation, Vec3,
};
pub use crate::world::parts;
