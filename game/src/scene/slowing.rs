//! Which nodes a slow or a stun reaches.

use crate::{
    scene::pose::ancestors,
    sim::{battlefield::Battlefield, node_map::NodeHandle},
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};

/// The share of its speed that a node has: that of the slowest target that it is on or under. A node
/// with no such target goes by its children, as a mover above its Target does.
#[inline]
pub fn speed_of(graph: &Graph, battlefield: &Battlefield, node: NodeHandle) -> f32 {
    if battlefield.speeds.is_empty() || !graph.is_valid_handle(node) {
        return 1.0;
    }
    let speed = |node: NodeHandle| battlefield.speeds.get(node).copied().unwrap_or(1.0);
    let family = || ancestors(graph, node).map(|(above, _)| above);
    if family().any(|above| battlefield.actors.get(above).is_some()) {
        family().map(speed).fold(1.0, f32::min)
    } else {
        graph[node].children().iter().copied().map(speed).fold(1.0, f32::min)
    }
}
