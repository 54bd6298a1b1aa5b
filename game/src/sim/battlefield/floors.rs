//! Finds the ground under each target that is rising or falling, so that no shot is led to a point
//! under the floor.

use super::{
    actor::Actor,
    colliders::{Colliders, Layer, Sweep},
};
use crate::sim::{
    geometry::{Space, Vec3},
    motion::{Floor, Trend},
};

/// A surface is a floor, a slope or a ceiling if the height of its normal is at least this, which is
/// a gradient of 53 degrees. Anything steeper is a wall.
pub const MIN_GROUND_NORMAL: f32 = 0.6;
/// How many of its yardsticks under a target the ground is looked for.
const MAX_DROP: f32 = 100.0;

pub fn floor_under(actor: &Actor, colliders: &Colliders) -> Option<Floor> {
    let motion = &actor.motion;
    let yardstick = actor.yardstick();
    let is_level = motion.velocity.y.abs() <= 0.01 * yardstick
        && motion.acceleration.y.abs() <= 0.1 * yardstick;
    let stays_level = match motion.trend {
        Trend::Oscillating(swing) => swing.jerk.y.abs() <= 0.1 * yardstick * swing.frequency,
        _ => true,
    };
    if is_level && stays_level {
        return None;
    }

    let space = actor.space.or(colliders.majority_space()).unwrap_or(Space::ThreeD);
    let drop = Sweep::line(
        space,
        motion.position,
        motion.position - Vec3::y() * (MAX_DROP * yardstick),
        0.0,
    );
    let hit = colliders.first_hit(&[Layer::Scenery], &drop, |collider| {
        collider.owner.is_none() && !collider.surface.is_shield() && !collider.is_under(actor.node)
    })?;
    // The ray gives no normal from inside a collider.
    if hit.fraction == 0.0 || hit.normal.y < MIN_GROUND_NORMAL {
        return None;
    }
    let own = actor.colliders.iter().filter_map(|collider| colliders.get(*collider));
    let bottom = own.map(|collider| collider.bounds().0.y).fold(motion.position.y, f32::min);
    Some(Floor { normal: hit.normal, gap: (bottom - hit.point.y).max(0.0) * hit.normal.y })
}
