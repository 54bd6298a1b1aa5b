//! A scratch battle over the colliders of a scene that is not running.
//!
//! It holds copies of the scripts, and runs the steps of `sim` on them in the order that a game does. It
//! has no physics and none of a game's own scripts but its weapons, so patrols walk their routes and
//! whatever else moves keeps its starting velocity.

mod defenders;
mod range;
mod record;
mod scratch;

pub use record::{FlightEnding, FlightRecord, RocketSample};
pub(crate) use scratch::ScratchBattle;
pub use scratch::{play, Dummy, TICK};
