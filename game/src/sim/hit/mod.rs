//! The one answer to "what does this hit do?", for rockets, beams and a game's own attacks.
//!
//! Nothing here changes a victim. The answer is a `Damage`, which a host deals and a tool only reads.

pub mod area;
pub mod attack;
pub mod blast;
mod cover;
mod damage;
pub mod forecast;
pub mod line;
pub mod query;
