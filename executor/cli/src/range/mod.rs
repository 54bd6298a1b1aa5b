//! Range files: small engagements described in TOML. docs/simulate-and-check.md has the format.

mod build;
mod builder;
mod mover;
mod read;
mod rockets;
mod schema;
mod scripts;
mod settings;
mod values;

pub use build::Range;
pub use read::{parse, read};
pub use values::MAX_SECONDS;
