//! What a game's code calls and hears. `lib.rs` groups these names for readers.

pub mod combat;
pub mod commands;
pub mod events;
pub mod launch;
pub mod messages;
pub mod orders;
pub mod plugin;
pub mod queries;
pub mod rocket_id;
pub mod rockets;
pub mod snapshot;
