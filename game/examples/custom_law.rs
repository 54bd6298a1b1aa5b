//! Supplies a guidance law. Set a rocket's Guidance to Custom and its Custom Law to "pounce".

use fyrox::core::algebra::Vector3;
use fyrox_homing::{Engagement, HomingPlugin};

/// Stays above the target until it is near, and then dives.
fn pounce(engagement: &Engagement) -> Vector3<f32> {
    let spare = (engagement.offset.norm() - 2.0 * engagement.turn_radius).max(0.0);
    engagement.offset + Vector3::y() * (0.5 * spare)
}

/// The plugin to give to the executor.
pub fn plugin() -> HomingPlugin {
    HomingPlugin::default().with_guidance("pounce", pounce)
}
