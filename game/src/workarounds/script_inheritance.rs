//! The engine matches an instance's scripts to its prefab's by their place in the node's list, and
//! silently gives up when the two lists differ: every inherited field then has its Rust default.
//! It also mixes up the inherited handles of an instance that carries another of the same prefab.
//! So each of the library's scripts inherits again when it starts.

use crate::{
    scene::pose::{ancestors, subtree},
    settings::bounds::Settings,
    sim::node_map::NodeHandle,
};
use fyrox::{
    asset::untyped::UntypedResource,
    core::variable::try_inherit_properties,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use std::any::TypeId;

/// Prefabs nested deeper than this are taken to be a cycle.
const MAX_PREFAB_DEPTH: u32 = 16;

/// Gives `script`, which belongs in `slot` of `node`, its prefab's value for each field that it
/// does not override.
pub fn restore<T: ScriptTrait + Clone + Settings>(
    graph: &Graph,
    node: NodeHandle,
    slot: usize,
    script: &mut T,
) {
    restore_within(graph, node, slot, script, MAX_PREFAB_DEPTH);
}

/// Says whether anything had to be inherited.
fn restore_within<T: ScriptTrait + Clone + Settings>(
    graph: &Graph,
    handle: NodeHandle,
    slot: usize,
    script: &mut T,
    depth: u32,
) -> Option<()> {
    if depth == 0 {
        return None;
    }
    let node = graph.try_get_node(handle).ok()?;
    let prefab = node.resource()?;
    let data = prefab.data_ref();
    let source_graph = &data.as_loaded_ref()?.get_scene().graph;
    let source = source_graph.try_get_node(node.original_handle_in_resource()).ok()?;
    let source_slot =
        slots_of::<T>(source).nth(slots_of::<T>(node).filter(|other| *other < slot).count())?;
    let is_of_prefab = |node: &Node| node.resource().as_ref() == Some(&prefab);
    let is_root =
        |(_, node): &(NodeHandle, &Node)| node.is_resource_instance_root() && is_of_prefab(node);
    let instance_root = |node| ancestors(graph, node).find(is_root).map(|(root, _)| root);
    let root = instance_root(handle);

    let mut has_handles = false;
    script.handles_mut(&mut |_| has_handles = true);
    let has_mixed_handles = has_handles
        && root.is_some_and(|root| {
            ancestors(graph, root)
                .skip(1)
                .chain(subtree(graph, root).skip(1))
                .any(|relative| is_root(&relative))
        });
    let engine_managed =
        source_slot == slot && have_same_scripts(node, source) && !has_mixed_handles;
    if engine_managed && source.resource().is_none() {
        return None;
    }

    let mut parent = source.script(source_slot)?.cast::<T>()?.clone();
    let source_handle = node.original_handle_in_resource();
    let restored = restore_within(source_graph, source_handle, source_slot, &mut parent, depth - 1);
    if engine_managed && restored.is_none() {
        return None;
    }
    parent.handles_mut(&mut |link| {
        // The instance may carry another of the same prefab, whose nodes are not its own.
        *link = subtree(graph, root.unwrap_or(handle))
            .filter(|(_, candidate)| {
                candidate.original_handle_in_resource() == *link && is_of_prefab(candidate)
            })
            .find(|(copy, _)| instance_root(*copy) == root)
            .map_or(NodeHandle::NONE, |(copy, _)| copy);
    });
    try_inherit_properties(script, &parent, &[TypeId::of::<UntypedResource>()]).ok()
}

pub fn slots_of<T: ScriptTrait>(node: &Node) -> impl Iterator<Item = usize> + '_ {
    (0..node.script_count())
        .filter(|slot| node.script(*slot).is_some_and(|script| script.cast::<T>().is_some()))
}

/// A running script is out of its slot, and counts as matching.
pub fn have_same_scripts(instance: &Node, source: &Node) -> bool {
    instance.script_count() == source.script_count()
        && (0..source.script_count()).all(|slot| {
            instance.script(slot).zip(source.script(slot)).is_none_or(|(a, b)| a.id() == b.id())
        })
}
