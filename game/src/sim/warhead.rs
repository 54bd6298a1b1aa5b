//! What a detonation does.

use crate::settings::prelude::*;

settings! {
    /// When a rocket goes off and what it hurts.
    pub struct Warhead {
        /// Damage dealt by a direct hit, and at the centre of the blast.
        #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 5.0)]
        pub damage: f32 = 100.0,
        /// How far the blast reaches. Damage falls evenly to 0 there, measured to each victim's
        /// surface. 0 hurts only what is struck.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.5)]
        pub blast_radius: f32 = 0.0,
        /// Whether walls shelter victims from the blast.
        pub cover: bool = true,
        /// The push given to dynamic bodies at the centre of the blast.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 5.0)]
        pub impulse: f32 = 0.0,
        /// Goes off this close to an enemy, without touching it. 0 needs contact.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.25)]
        pub proximity_fuse: f32 = 0.0,
        /// Seconds before it is live. Until then it breaks up harmlessly on whatever it touches.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05)]
        pub arming_delay: f32 = 0.0,
        /// Whether it hurts its own team. A friend in its way sets it off either way.
        pub friendly_fire: bool = false,
    }
}

impl Warhead {
    /// The share of the blast felt at `distance`.
    pub(crate) fn falloff(&self, distance: f32) -> f32 {
        if distance < *self.blast_radius {
            1.0 - distance.max(0.0) / *self.blast_radius
        } else {
            0.0
        }
    }
}
