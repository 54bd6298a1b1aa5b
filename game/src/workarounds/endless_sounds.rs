//! With no audio device a play-once sound never finishes, and so never removes its node. So every
//! effect is given a lifetime.

use fyrox::scene::node::Node;

/// For an effect whose root has no Lifetime.
pub const EFFECT_SECONDS: f32 = 5.0;

pub fn limit_lifetime(effect: &mut Node) {
    let lifetime = effect.lifetime().unwrap_or(EFFECT_SECONDS);
    effect.set_lifetime(Some(lifetime));
}
