//! How a rocket finds targets and keeps them.

use super::declare::prelude::*;

choice! {
    /// What a rocket does when its target dies, cloaks or leaves its view.
    pub enum OnLost = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b0c" {
        /// Looks for another until its lifetime ends.
        FindAnother,
        /// Flies to where the target was, and bursts there.
        LastPosition,
        /// Stops seeking.
        FlyStraight,
        /// Bursts at once.
        Detonate,
    }
}

choice! {
    /// What a rocket does on reaching a point that it was told to chase.
    pub enum Arrival = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b06" {
        /// Bursts there.
        Detonate,
        /// Waits there until the point moves.
        Stop,
        /// Flies through and comes round again.
        FlyThrough,
    }
}

settings! {
    /// How a rocket finds targets and keeps them.
    pub struct Seeker => SeekerSpec {
        /// Seconds before it first looks for a target. A turret's rocket already has one.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05, tag = "s")]
        pub lock_delay: f32 = 0.0,
        /// How far from its nose it sees, in degrees. 180 is all round. With less, a target can
        /// break the lock by getting out of view.
        #[reflect(min_value = 0.0, max_value = 180.0, step = 5.0, tag = "°")]
        pub cone: f32 = 180.0,
        /// How far it sees. Unset, it sees any distance.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 5.0, tag = "m")]
        pub range: Option<f32> = None,
        /// On losing its target: Find Another, fly to its Last Position, Fly Straight, or Detonate.
        pub on_lost: OnLost = OnLost::FindAnother,
        /// On reaching a point that the game told it to chase: Detonate, Stop there, or Fly Through.
        pub on_arrival: Arrival = Arrival::Detonate,
        /// Prefers a target that its team's other rockets will not already kill.
        pub avoid_overkill: bool = true,
        /// Reduces the chance that a decoy fools the rocket. 1 is never fooled.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        pub decoy_resistance: f32 = 0.0,
    }
}
