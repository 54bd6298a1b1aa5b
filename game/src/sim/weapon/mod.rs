//! What a turret knows of what it carries. A launcher, a beam and a game's own weapon all implement
//! `Weapon`.

pub mod context;
pub mod station;
pub mod stats;
pub mod weapon_trait;
