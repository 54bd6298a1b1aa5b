//! The flight recorder: what a battle was like ten times a second, and why, for the editor to look through.

pub mod file;
pub mod format;
pub mod recorder;
