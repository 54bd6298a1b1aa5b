//! What the library's scripts have in common.

use super::problems;
use crate::{
    settings::bounds::{title_case, BadValue, Settings},
    sim::node_map::NodeHandle,
    workarounds::script_inheritance::{self, slots_of},
};
use fyrox::{
    core::type_traits::TypeUuidProvider,
    graph::SceneGraph,
    scene::graph::Graph,
    script::{Script, ScriptTrait},
};

/// One of the scripts that a designer can attach.
pub trait HomingScript: ScriptTrait + Clone + Settings + Default + TypeUuidProvider {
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

/// A message for each value that is out of bounds in a prefab's scripts of one kind.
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

/// As [`resolved`], and adds a message to `problems` for each value that was out of bounds.
pub fn resolved_with_problems<T: HomingScript>(
    graph: &Graph,
    node: NodeHandle,
    problems: &mut Vec<String>,
) -> Option<T> {
    let holder = graph.try_get_node(node).ok()?;
    let report = |fault| problems.push(problems::message(T::NAME, holder.name(), fault));
    resolve(graph, node, slots_of::<T>(holder).next()?, report)
}

/// The labels of a script's fields that name a node that is gone.
#[inline]
pub fn dead_handles(script: &impl Settings, graph: &Graph) -> Vec<String> {
    let mut labels = Vec::new();
    script.handles(&mut |field, nodes| {
        if nodes.iter().any(|node| !graph.is_valid_handle(*node)) {
            labels.push(title_case(field));
        }
    });
    labels
}

/// Whether a script is one of the library's, whose ids differ only in their last byte.
#[inline]
pub fn is_ours(script: &Script) -> bool {
    script.id().as_u128() >> 8 == 0x7d3e_0f6a_41c2_4b8e_a5d9_2f60_c1b7_e400 >> 8
}
