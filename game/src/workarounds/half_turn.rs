//! The engine turns a body's matrix into a rotation by iterating from no rotation, which comes out
//! up to 169 degrees wrong near a half turn. So a rocket keeps its rotation in its own state, writes
//! that to its node on every tick, and never reads it back.

use crate::sim::geometry::{Rotation, Vec3};
use fyrox::scene::node::Node;

/// Call on every tick, even for a rocket that has not turned.
#[inline]
pub fn overwrite_pose(node: &mut Node, position: Vec3, rotation: Rotation) {
    // The matrix is cached, and is cheaper to work out now than when the engine comes for it.
    node.local_transform_mut().set_position(position).set_rotation(rotation).matrix();
}
