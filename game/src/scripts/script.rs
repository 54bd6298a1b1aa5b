//! What the library's scripts have in common.

use crate::{
    settings::bounds::{BadValue, Settings},
    sim::node_map::NodeHandle,
    workarounds::script_inheritance::{self, slots_of, Inherit},
};
use fyrox::{core::type_traits::TypeUuidProvider, graph::SceneGraph, scene::graph::Graph};

/// One of the scripts that a designer can attach.
pub trait HomingScript: Inherit + Settings + Default + TypeUuidProvider {
    /// What messages and the manual call the script.
    const NAME: &'static str;
}

/// A copy of the script in a slot, with the values that a running game would give it.
pub fn resolved_in_slot<T: HomingScript>(
    graph: &Graph,
    node: NodeHandle,
    slot: usize,
) -> Option<T> {
    resolve(graph, node, slot, |_| {})
}

/// As [`resolved_in_slot`], and tells `report` of each value that was out of bounds.
pub fn resolve<T: HomingScript>(
    graph: &Graph,
    node: NodeHandle,
    slot: usize,
    mut report: impl FnMut(BadValue),
) -> Option<T> {
    let mut script = graph.try_get_node(node).ok()?.script(slot)?.cast::<T>()?.clone();
    script_inheritance::restore(graph, node, slot, &mut script);
    script.repair("", &mut report);
    Some(script)
}

/// A copy of a node's first script of a kind, with the values that a running game would give it.
pub fn resolved<T: HomingScript>(graph: &Graph, node: NodeHandle) -> Option<T> {
    let slot = slots_of::<T>(graph.try_get_node(node).ok()?).next()?;
    resolved_in_slot(graph, node, slot)
}
