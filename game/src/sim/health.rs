//! Taking damage.

/// Health within this share of the maximum counts as none, so that three thirds make a whole.
pub const ROUNDING_MARGIN: f32 = 1e-6;

/// The health that is left of `max`.
pub fn remaining(max: f32, lost: f32) -> f32 {
    let left = max - lost;
    if left <= ROUNDING_MARGIN * max {
        0.0
    } else {
        left
    }
}

/// Adds a blow to what has been `lost`. A negative amount heals. True if this blow kills.
pub fn take_damage(max: f32, lost: &mut f32, amount: f32) -> bool {
    if amount.is_nan() || remaining(max, *lost) <= 0.0 {
        return false;
    }
    *lost = (*lost + amount).max(0.0).min(max);
    remaining(max, *lost) <= 0.0
}

/// How many blows of some damage it takes to kill.
pub fn blows_to_kill(health: f32, damage: f32) -> u32 {
    (health * (1.0 - ROUNDING_MARGIN) / damage).ceil() as u32
}
