//! What a simulation reports. The names of the JSON keys are a contract.

mod defence;
mod figures;
mod names;
mod recorder;
mod records;
mod text;

pub use defence::{TurretRecord, WaveRecord};
pub use figures::{Change, Spread};
pub use recorder::Recorder;
pub use records::*;
