//! A scratch battle over the colliders of a scene that is not running.
//!
//! It holds copies of the scripts, and runs the steps of `sim` on them as a game would. It has no
//! physics and none of a game's own scripts, so patrols walk their routes and whatever else moves keeps
//! its starting velocity.

mod defenders;
mod rockets;
mod scratch;

pub use rockets::{FlightEnd, FlightRecord, FlyingNow};
pub(crate) use scratch::ScratchBattle;
pub use scratch::{play, Dummy, TICK};
