//! Putting prefabs into a scene, and taking them out again.

use super::{
    mould::Moulds,
    pose::{point_through, rotation_of, scale_of, world_matrix, Matrix},
    NodeHandle,
};
use crate::sim::{Rotation, Vec3};
use fyrox::{
    asset::manager::ResourceManager,
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{base::BaseBuilder, graph::Graph, pivot::PivotBuilder, Scene},
};

/// Adding or removing a node searches its parent's children, so no parent is given more than this.
const MOST_CHILDREN: usize = 256;
const GROUP_NAME: &str = "Homing Group";
/// For an effect whose root has no lifetime. Sounds never finish without an audio device, so
/// nothing else can be relied on to remove it.
const EFFECT_SECONDS: f32 = 5.0;

/// Why a prefab cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PrefabFault {
    #[error("is empty. Drag a prefab onto it.")]
    Unassigned,
    #[error("is still loading.")]
    Loading,
    #[error("names {0}, which could not be loaded. Restore the file with its .meta file, or assign another prefab.")]
    Broken(String),
    #[error("has no Rocket script. Add one to the prefab's root, or assign a rocket prefab.")]
    NotARocket,
}

pub fn usable<'a>(
    prefab: &'a Option<ModelResource>,
    resources: Option<&ResourceManager>,
) -> Result<&'a ModelResource, PrefabFault> {
    match prefab {
        None => Err(PrefabFault::Unassigned),
        Some(prefab) if prefab.is_ok() => Ok(prefab),
        Some(prefab) if prefab.is_loading() => Err(PrefabFault::Loading),
        Some(prefab) => Err(PrefabFault::Broken(prefab_name(prefab, resources))),
    }
}

pub fn prefab_name(prefab: &ModelResource, resources: Option<&ResourceManager>) -> String {
    match resources.and_then(|resources| resources.resource_path(prefab)) {
        Some(path) => format!("\"{}\"", path.display()),
        None => format!("a file with the id {}", prefab.resource_uuid()),
    }
}

/// The pivots that hold what is spawned in a crowded scene.
#[derive(Debug, Default)]
pub struct Groups {
    pivots: Vec<NodeHandle>,
    moulds: Moulds,
}

impl Groups {
    /// Takes over the groups of a saved game.
    pub fn adopt(graph: &Graph) -> Self {
        let children = graph[graph.get_root()].children().iter().copied();
        let pivots = children.filter(|child| graph[*child].name() == GROUP_NAME).collect();
        Self { pivots, moulds: Moulds::default() }
    }

    fn with_room(&mut self, graph: &mut Graph) -> NodeHandle {
        let has_room = |node: &NodeHandle| {
            graph.try_get_node(*node).is_ok_and(|it| it.children().len() < MOST_CHILDREN)
        };
        let mut places = std::iter::once(graph.get_root()).chain(self.pivots.iter().rev().copied());
        places.find(has_room).unwrap_or_else(|| {
            let group = PivotBuilder::new(BaseBuilder::new().with_name(GROUP_NAME)).build(graph);
            self.pivots.push(group.to_base());
            group.to_base()
        })
    }

    pub fn remove_empty(&mut self, graph: &mut Graph) {
        self.pivots.retain(|group| match graph.try_get_node(*group) {
            Ok(node) if node.children().is_empty() => {
                graph.remove_node(*group);
                false
            }
            found => found.is_ok(),
        });
    }

    /// Copies `part` of a loaded prefab, or all of it, to a place in the world. It keeps the size
    /// that it has in the prefab.
    pub fn spawn(
        &mut self,
        scene: &mut Scene,
        prefab: &ModelResource,
        part: Option<NodeHandle>,
        (position, rotation): (Vec3, Rotation),
    ) -> Option<NodeHandle> {
        let data = prefab.data_ref();
        let model = data.as_loaded_ref()?;
        let source = &model.get_scene().graph;
        let part = part.unwrap_or(source.get_root());
        let above = world_matrix(source, source.try_get_node(part).ok()?.parent());
        let graph = &mut scene.graph;
        let parent = self.with_room(graph);
        let to_parent = world_matrix(graph, parent).try_inverse().unwrap_or_else(Matrix::identity);
        let copy = self.moulds.cast(graph, (prefab, model), part, |transform| {
            let scale = transform.scale().component_mul(&scale_of(&above));
            transform
                .set_position(point_through(&to_parent, position))
                .set_rotation(rotation_of(&to_parent) * rotation)
                .set_scale(scale);
        });
        if parent != graph.get_root() {
            graph.link_nodes(copy, parent);
        }
        Some(copy)
    }

    /// Spawns a whole prefab that removes itself.
    pub fn spawn_effect(
        &mut self,
        scene: &mut Scene,
        prefab: &ModelResource,
        pose: (Vec3, Rotation),
    ) -> Option<NodeHandle> {
        let effect = self.spawn(scene, prefab, None, pose)?;
        let node = &mut scene.graph[effect];
        let lifetime = node.lifetime().unwrap_or(EFFECT_SECONDS);
        node.set_lifetime(Some(lifetime));
        Some(effect)
    }
}

/// Removes a node, and the prefab root that did nothing but wrap it.
pub fn remove(graph: &mut Graph, handle: NodeHandle) {
    let Ok(node) = graph.try_get_node(handle) else {
        return;
    };
    let is_wrapped = graph.try_get_node(node.parent()).is_ok_and(|parent| {
        parent.is_resource_instance_root()
            && parent.is_pivot()
            && parent.children().len() == 1
            && !parent.has_scripts_assigned()
            && parent.resource() == node.resource()
    });
    let doomed = if is_wrapped { node.parent() } else { handle };
    if doomed != graph.get_root() {
        graph.remove_node(doomed);
    }
}
