//! What the library draws by itself.
#![allow(missing_docs)]

pub mod smoke;
