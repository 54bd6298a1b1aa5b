//! What the library's scripts have in common.

use super::problems;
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

/// A message for each value that is out of bounds in a prefab's scripts of one kind. The scripts of
/// a batched prefab never start, and so cannot log these themselves.
pub fn bad_values<T: HomingScript>(prefab: &Graph) -> Vec<String> {
    let mut messages = Vec::new();
    for (handle, node) in prefab.pair_iter() {
        for slot in slots_of::<T>(node) {
            let report = |fault| messages.push(problems::message(T::NAME, node.name(), fault));
            resolve::<T>(prefab, handle, slot, report);
        }
    }
    messages
}
