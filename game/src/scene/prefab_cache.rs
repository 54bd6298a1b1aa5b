//! Quick copies of prefabs whose nodes name no other node, as most rockets and effects are. The engine walks
//! each new instance twice by reflection, which costs more than all the rest of a launch.

use super::{
    physics::{Body, ColliderNode},
    pose::subtree,
    shape_sources::source_nodes,
};
use crate::{
    sim::node_map::NodeHandle,
    workarounds::{prefab_revision::PrefabRevision, unsaved_instance_pose::keep_pose_in_saves},
};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{reflect::Reflect, variable::mark_inheritable_properties_modified},
    graph::SceneGraph,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{graph::Graph, mesh::Mesh, node::Node, transform::Transform},
};
use std::any::TypeId;

/// A game that makes prefabs as it runs must not fill memory with them.
const MAX_ENTRIES: usize = 32;

#[derive(Debug, Default)]
pub struct PrefabCache {
    /// Holds the templates that are cloned. This graph is part of no scene.
    store: Option<Box<Graph>>,
    entries: Vec<CachedPart>,
}

/// A prefab whose data is locked.
pub struct LoadedPrefab<'a> {
    pub resource: &'a ModelResource,
    pub model: &'a Model,
    /// It was built in play, and has no file.
    pub is_embedded: bool,
}

#[derive(Debug)]
struct CachedPart {
    prefab: ModelResource,
    part: NodeHandle,
    revision: PrefabRevision,
    /// The part's instance in the store, if the part can be cloned.
    template: Option<NodeHandle>,
    has_handles: bool,
}

/// Whether any of a node's scripts names a node.
fn has_handles(node: &Node) -> bool {
    let mut has_handle = false;
    for script in node.scripts() {
        let mut look = |field: &dyn Reflect| {
            field.as_handle(&mut |handle| {
                has_handle |= handle.is_some_and(|handle| handle.reflect_is_some())
            })
        };
        (script as &dyn Reflect).apply_recursively(&mut look, &[TypeId::of::<UntypedResource>()]);
    }
    has_handle
}

/// Whether a clone is all that an instance needs, there being no handle to point at the copy.
fn can_be_cloned(node: &Node) -> bool {
    let is_simple = node.is_pivot()
        || node.is_rectangle()
        || node.is_sprite()
        || node.is_sound()
        || node
            .cast::<Mesh>()
            .is_some_and(|mesh| mesh.surfaces().iter().all(|it| it.bones().is_empty()))
        || Body::of(node).is_some()
        || ColliderNode::of(node).is_some_and(|collider| source_nodes(collider.shape).count() == 0);
    is_simple && !has_handles(node) && node.lod_group().is_none()
}

fn clone_tree(store: &Graph, template: NodeHandle, graph: &mut Graph) -> NodeHandle {
    let copy = graph.add_node(store.copy_single_node(template));
    for child in store[template].children() {
        let child = clone_tree(store, *child, graph);
        graph.link_nodes(child, copy);
    }
    copy
}

impl PrefabCache {
    /// Adds an instance of `part` under the root, with a transform that `place` has changed.
    pub fn instantiate(
        &mut self,
        graph: &mut Graph,
        prefab: &LoadedPrefab,
        part: NodeHandle,
        place: impl Fn(&mut Transform),
    ) -> NodeHandle {
        let revision = PrefabRevision::of_model(prefab.model);
        let is_same_part =
            |entry: &&CachedPart| entry.prefab == *prefab.resource && entry.part == part;
        let is_stale =
            self.entries.iter().find(is_same_part).is_some_and(|entry| entry.revision != revision);
        if is_stale || self.entries.len() > MAX_ENTRIES {
            *self = Self::default();
        }
        let index =
            self.entries.iter().position(|entry| is_same_part(&entry)).unwrap_or_else(|| {
                let source = &prefab.model.get_scene().graph;
                let is_clonable = subtree(source, part).all(|(_, node)| can_be_cloned(node));
                let template = is_clonable.then(|| {
                    let store = self.store.get_or_insert_with(|| Box::new(Graph::new()));
                    instance(store, prefab, part)
                });
                let has_handles = subtree(source, part).any(|(_, node)| has_handles(node));
                self.entries.push(CachedPart {
                    prefab: prefab.resource.clone(),
                    part,
                    revision,
                    template,
                    has_handles,
                });
                self.entries.len() - 1
            });
        let entry = &self.entries[index];
        let copy = match self.store.as_ref().zip(entry.template) {
            Some((store, template)) => clone_tree(store, template, graph),
            None => instance(graph, prefab, part),
        };
        if entry.has_handles {
            keep_handles_in_saves(graph, copy);
        }
        // Until a copy is in its graph, a move is reported to the prefab's, where the message stays for good.
        place(graph[copy].local_transform_mut());
        graph.update_hierarchical_data_for_descendants(copy);
        copy
    }
}

fn instance(graph: &mut Graph, prefab: &LoadedPrefab, part: NodeHandle) -> NodeHandle {
    let (copy, _) = if prefab.is_embedded {
        // A saved game may not hold the prefab, so the copy inherits nothing from it.
        let source = &prefab.model.get_scene().graph;
        source.copy_node(part, graph, false, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {})
    } else {
        ModelResource::instantiate_from(
            prefab.resource.clone(),
            prefab.model,
            part,
            graph,
            &mut |_, _| {},
        )
    };
    keep_pose_in_saves(&mut graph[copy]);
    copy
}

/// Makes a saved game hold all the scripts' values of a new copy. On loading, the engine points
/// inherited handles at the copy only for a whole prefab, and leaves those of a part in the prefab.
fn keep_handles_in_saves(graph: &mut Graph, copy: NodeHandle) {
    let holders: Vec<_> = subtree(graph, copy)
        .filter(|(_, node)| has_handles(node))
        .map(|(handle, _)| handle)
        .collect();
    for holder in holders {
        for script in graph[holder].scripts_mut() {
            mark_inheritable_properties_modified(script, &[TypeId::of::<UntypedResource>()]);
        }
    }
}
