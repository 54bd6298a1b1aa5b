//! Quick copies of prefabs that are one node, as a swarm's rockets and sparks are. The engine walks
//! each new instance twice by reflection, which costs more than all the rest of a launch.

use super::NodeHandle;
use fyrox::{
    asset::untyped::UntypedResource,
    core::{reflect::Reflect, variable::mark_inheritable_properties_modified},
    graph::SceneGraph,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{graph::Graph, node::Node, transform::Transform},
};
use std::any::TypeId;

/// A game that makes prefabs as it runs must not fill memory with them.
const MOST_MOULDS: usize = 32;

#[derive(Debug, Default)]
pub struct Moulds {
    /// Holds the instances that are cloned. It is part of no scene.
    store: Option<Box<Graph>>,
    /// For each prefab and part of it, its instance in the store, if it can be cloned.
    known: Vec<(ModelResource, NodeHandle, Option<NodeHandle>)>,
}

/// Whether a clone is all that an instance needs, there being no handle to point at the copy.
fn stands_alone(node: &Node) -> bool {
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

/// The engine clears an instance's flags, and a saved game would put it back at the origin.
fn pin(node: &mut Node) {
    mark_inheritable_properties_modified(node.local_transform_mut(), &[]);
}

impl Moulds {
    /// Adds an instance of `part` under the root, with a transform that `place` has changed.
    pub fn cast(
        &mut self,
        graph: &mut Graph,
        (prefab, model): (&ModelResource, &Model),
        part: NodeHandle,
        place: impl Fn(&mut Transform),
    ) -> NodeHandle {
        if self.known.len() > MOST_MOULDS {
            *self = Self::default();
        }
        let known = self.known.iter().find(|it| it.0 == *prefab && it.1 == part).map(|it| it.2);
        let mould = known.unwrap_or_else(|| {
            let mould = stands_alone(&model.get_scene().graph[part]).then(|| {
                let store = self.store.get_or_insert_with(|| Box::new(Graph::new()));
                let (mould, _) = ModelResource::instantiate_from(
                    prefab.clone(),
                    model,
                    part,
                    store,
                    &mut |_, _| {},
                );
                pin(&mut store[mould]);
                mould
            });
            self.known.push((prefab.clone(), part, mould));
            mould
        });
        if let Some((store, mould)) = self.store.as_ref().zip(mould) {
            let copy = graph.add_node(store.copy_single_node(mould));
            place(graph[copy].local_transform_mut());
            graph.update_hierarchical_data_for_descendants(copy);
            return copy;
        }
        let (copy, _) = ModelResource::instantiate_from(
            prefab.clone(),
            model,
            part,
            graph,
            &mut |from, node| {
                if from == part {
                    place(node.local_transform_mut());
                }
            },
        );
        pin(&mut graph[copy]);
        copy
    }
}
