//! The engine does not pass a node's new position on to its body if that is within a millimetre of
//! the one that it was given a tick before. The body stays wherever physics has carried it since.

use crate::sim::geometry::Vec3;

const DEAD_ZONE: f32 = 1e-3;

/// Whether the engine may ignore a move to `position` that comes one tick after a move to `last`.
#[inline]
pub fn may_be_ignored(last: Vec3, position: Vec3) -> bool {
    (position - last).amax() <= DEAD_ZONE
}
