//! What happens at the edge of a Boundary.

use super::declare::prelude::*;

choice! {
    /// What a [`Boundary`](crate::Boundary) does with a rocket that leaves it.
    pub enum AtEdge = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b15" {
        /// The rocket expires, with no effect.
        Remove,
        /// The rocket comes back at the same speed, as from a mirror.
        Bounce,
    }
}
