//! The Regeneration script.

use super::{health::Health, prelude::*};

settings! {
    /// Heals the Health on the same node. Beside a Shield, it also brings that back once it has broken,
    /// unless Remove On Death is ticked.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e41e")]
    pub struct Regeneration {
        /// Health for each second.
        #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 1.0)]
        pub per_second: f32 = 10.0,
        /// Seconds without damage before it starts.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5, tag = "s")]
        pub delay: f32 = 2.0,
    }
    state {
        /// The damage that the Health had taken at the end of the last step.
        last_lost: f32,
        until_healing: f32,
    }
}

/// Runs scripts, which may be copies, for one step. Call it once the step's damage has been taken.
pub fn regenerate(script: &mut Regeneration, health: &mut Health, is_shield: bool, dt: f32) {
    if health.lost > script.last_lost {
        script.until_healing = *script.delay;
    } else if health.current() > 0.0 || is_shield && !health.is_dying {
        let seconds = (dt - script.until_healing).max(0.0);
        script.until_healing = (script.until_healing - dt).max(0.0);
        health.lost = (health.lost - *script.per_second * seconds).max(0.0);
    }
    script.last_lost = health.lost;
}
