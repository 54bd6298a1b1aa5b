//! Loading makes again every node that a prefab instance lacks, so an enemy that was killed inside a
//! squad's prefab is alive in the saved game. So the parts that can leave an instance are listed, and
//! after loading the engine's replacements for those that have left are removed.

use super::unsaved_instance_pose::{is_pose_saved, keep_pose_in_saves};
use crate::{
    scene::pose::{ancestors, is_under, subtree},
    sim::node_map::NodeHandle,
};
use fyrox::{core::visitor::prelude::*, fxhash::FxHashMap, graph::SceneGraph, scene::graph::Graph};

#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
struct InstancePart {
    instance: NodeHandle,
    /// The part's handle in the prefab.
    original: NodeHandle,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct PrefabParts {
    by_node: FxHashMap<NodeHandle, InstancePart>,
    /// The parts of removed instances are dropped when the list has grown to this length.
    #[visit(skip)]
    prune_at: usize,
}

/// The root of the prefab instance that a node is a part of. None for that root itself.
pub fn instance_above(graph: &Graph, node: NodeHandle) -> Option<NodeHandle> {
    let prefab = graph.try_get_node(node).ok()?.resource()?;
    let mut family =
        ancestors(graph, node).take_while(|(_, node)| node.resource().as_ref() == Some(&prefab));
    let (root, _) = family.find(|(_, node)| node.is_resource_instance_root())?;
    (root != node).then_some(root)
}

impl PrefabParts {
    /// Lists a node, and those between it and the root of its instance.
    pub fn watch(&mut self, graph: &mut Graph, mut node: NodeHandle) {
        let Some(instance) = instance_above(graph, node) else {
            return;
        };
        if self.by_node.len() >= self.prune_at {
            self.by_node.retain(|_, part| graph.is_valid_handle(part.instance));
            self.prune_at = 2 * self.by_node.len() + 64;
        }
        while node != instance {
            // A pose that is marked as modified tells the part, and any copy of it, from a replacement.
            keep_pose_in_saves(&mut graph[node]);
            let original = graph[node].original_handle_in_resource();
            self.by_node.insert(node, InstancePart { instance, original });
            node = graph[node].parent();
        }
    }

    /// Call after loading.
    pub fn remove_replacements(&self, graph: &mut Graph) {
        let mut replacements = Vec::new();
        for (&node, part) in &self.by_node {
            if is_under(graph, node, part.instance) {
                continue;
            }
            let twins = subtree(graph, part.instance).filter(|(handle, twin)| {
                twin.original_handle_in_resource() == part.original
                    && !is_pose_saved(twin)
                    && instance_above(graph, *handle) == Some(part.instance)
            });
            replacements.extend(twins.map(|(twin, _)| twin));
        }
        replacements.sort();
        for node in replacements {
            if graph.is_valid_handle(node) {
                graph.remove_node(node);
            }
        }
    }
}
