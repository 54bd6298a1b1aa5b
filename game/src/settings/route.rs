//! What a patrol does at the end of its route.

use super::declare::prelude::*;

choice! {
    /// What a patrol does at the last point of its route.
    pub enum RouteEnd = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b0f" {
        /// Walks back, and then out again.
        TurnBack,
        /// Goes straight on to the first point, and round again.
        Loop,
        /// Stays there.
        Stop,
        /// Is removed.
        Remove,
    }
}
