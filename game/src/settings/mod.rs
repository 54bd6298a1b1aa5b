//! What designers tune: plain groups of fields, each with a default, a tooltip and bounds. The
//! rules that read them are in `sim`.

pub mod axes;
pub mod bounds;
pub mod declare;
pub mod firing;
pub mod motor;
pub mod route;
pub mod seeker;
pub mod shape;
pub mod side;
pub mod steering;
pub mod targeting;
pub mod warhead;
