//! Asks the processor for the nodes that a pass is about to read.

use crate::sim::{node_map::NodeHandle, prefetch::fetch};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// How many nodes apart the stages are.
const STRIDE: usize = 2;

/// `coming` gives the node that is so many places on in the pass. Following a pointer would itself be a
/// wait, so a node, its list of scripts and the scripts are asked for in stages.
#[inline]
pub fn prefetch_scripts(graph: &Graph, coming: impl Fn(usize) -> Option<NodeHandle>) {
    let ahead = |stage: usize| graph.try_get_node(coming(stage * STRIDE)?).ok();
    if let Some(node) = ahead(3) {
        fetch_base(node);
    }
    // The engine reads a record to hand out its script, so this stage is a wait that overlaps others.
    std::hint::black_box(ahead(2).map(|node| node.script(0).is_some()));
    for script in ahead(1).into_iter().flat_map(|node| node.scripts()) {
        fetch(&**script);
    }
}

/// The same for colliders and their bodies.
#[inline]
pub fn prefetch_bodies(graph: &Graph, coming: impl Fn(usize) -> Option<NodeHandle>) {
    let ahead = |stage: usize| graph.try_get_node(coming(stage * STRIDE)?).ok();
    let body = ahead(1).and_then(|collider| graph.try_get_node(collider.parent()).ok());
    for node in ahead(2).into_iter().chain(body) {
        fetch_base(node);
    }
}

/// The engine's `Base` has a node's transforms, flags, parent and scripts.
#[inline(always)]
pub fn fetch_base(node: &Node) {
    let base: &fyrox::scene::base::Base = node;
    fetch(base);
}
