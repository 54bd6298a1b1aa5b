//! The engine does not pass a node's new position on to its body if that is within a millimetre of
//! the one that it was given a tick before. The body stays wherever physics has carried it since,
//! and one that is moved slowly never moves at all.

use crate::sim::{geometry::Vec3, node_map::NodeHandle};
use fyrox::scene::graph::Graph;

const DEAD_ZONE: f32 = 1e-3;

/// Call before putting a body at `position` in the world. If the engine would ignore that move, the
/// body is first sent somewhere else.
#[inline]
pub fn prepare_move(graph: &mut Graph, body: NodeHandle, position: Vec3) {
    if (position - graph[body].global_position()).amax() <= DEAD_ZONE {
        let away = Vec3::repeat(1.0 + 1e-3 * position.amax());
        graph[body].local_transform_mut().offset(away);
        graph.update_hierarchical_data_for_descendants(body);
    }
}
