//! Quick copies of prefabs that are one node, as a swarm's rockets and sparks are. The engine walks
//! each new instance twice by reflection, which costs more than all the rest of a launch.

use super::prefab_revision::PrefabRevision;
use crate::{sim::node_map::NodeHandle, workarounds::unsaved_instance_pose::keep_pose_in_saves};
use fyrox::{
    asset::untyped::UntypedResource,
    core::reflect::Reflect,
    graph::SceneGraph,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{graph::Graph, node::Node, transform::Transform},
};
use std::any::TypeId;

/// A game that makes prefabs as it runs must not fill memory with them.
const MAX_ENTRIES: usize = 32;

#[derive(Debug, Default)]
pub struct PrefabCache {
    /// Holds the templates that are cloned. This graph is part of no scene.
    store: Option<Box<Graph>>,
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    prefab: ModelResource,
    part: NodeHandle,
    revision: PrefabRevision,
    /// The part's instance in the store, if the part can be cloned.
    template: Option<NodeHandle>,
}

/// Whether a clone is all that an instance needs, there being no handle to point at the copy.
fn can_be_cloned(node: &Node) -> bool {
    let mut has_handle = false;
    for script in node.scripts() {
        let mut look = |field: &dyn Reflect| {
            field.as_handle(&mut |handle| {
                has_handle |= handle.is_some_and(|it| it.reflect_is_some())
            })
        };
        (script as &dyn Reflect).apply_recursively(&mut look, &[TypeId::of::<UntypedResource>()]);
    }
    let is_plain = node.is_pivot() || node.is_mesh() || node.is_rectangle() || node.is_sprite();
    is_plain && !has_handle && node.children().is_empty() && node.lod_group().is_none()
}

impl PrefabCache {
    /// Adds an instance of `part` under the root, with a transform that `place` has changed.
    pub fn instantiate(
        &mut self,
        graph: &mut Graph,
        (prefab, model): (&ModelResource, &Model),
        part: NodeHandle,
        place: impl Fn(&mut Transform),
    ) -> NodeHandle {
        let revision = PrefabRevision::of_model(model);
        let is_same_part = |entry: &&Entry| entry.prefab == *prefab && entry.part == part;
        let is_stale =
            self.entries.iter().find(is_same_part).is_some_and(|it| it.revision != revision);
        if is_stale || self.entries.len() > MAX_ENTRIES {
            *self = Self::default();
        }
        let known = self.entries.iter().find(is_same_part).map(|it| it.template);
        let template = known.unwrap_or_else(|| {
            let template = can_be_cloned(&model.get_scene().graph[part]).then(|| {
                let store = self.store.get_or_insert_with(|| Box::new(Graph::new()));
                instance(store, (prefab, model), part)
            });
            self.entries.push(Entry { prefab: prefab.clone(), part, revision, template });
            template
        });
        let copy = match self.store.as_ref().zip(template) {
            Some((store, template)) => graph.add_node(store.copy_single_node(template)),
            None => instance(graph, (prefab, model), part),
        };
        // Until a copy is in its graph, a move is reported to the prefab's, where the message stays for good.
        place(graph[copy].local_transform_mut());
        graph.update_hierarchical_data_for_descendants(copy);
        copy
    }
}

fn instance(
    graph: &mut Graph,
    (prefab, model): (&ModelResource, &Model),
    part: NodeHandle,
) -> NodeHandle {
    let (copy, _) =
        ModelResource::instantiate_from(prefab.clone(), model, part, graph, &mut |_, _| {});
    keep_pose_in_saves(&mut graph[copy]);
    copy
}
