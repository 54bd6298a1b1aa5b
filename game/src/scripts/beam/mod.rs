//! The Beam script. It is a weapon as a game's own is, and reaches the battle only through the public
//! API. Its timers are in `sim/heat.rs`.

pub mod fields;
mod path;
mod weapon;
