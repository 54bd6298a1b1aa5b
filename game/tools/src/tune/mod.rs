//! What a turret or rocket does, in a designer's terms, and the search for settings that meet a goal.
//!
//! Everything comes from flying the game's rules on a [`Bench`]. Nothing here needs the scene once the
//! bench has been read, so it can all run on other threads.

mod bench;
mod dodge;
mod knobs;
mod outcome;
mod search;

pub use bench::{armour_of, Bench, Conditions};
pub use dodge::{Dodge, Opening};
pub use knobs::{Change, Knob};
pub use outcome::{Escape, Progress, WeaponMetrics};
pub use search::{Tuning, TuningGoal};
