//! Putting prefabs into a scene, and taking them out again.

use super::{
    pose::world_matrix,
    prefab_cache::{LoadedPrefab, PrefabCache},
};
use crate::{
    sim::{
        geometry::{point_through, rotation_of, scale_of, Matrix, Pose, Vec3},
        node_map::NodeHandle,
    },
    workarounds::crowded_root::add_under,
};
use fyrox::{
    asset::manager::ResourceManager,
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{base::BaseBuilder, graph::Graph, pivot::PivotBuilder, transform::Transform},
};

/// Adding or removing a node searches its parent's children, so no parent is given more than this.
const MAX_CHILDREN: usize = 256;
const GROUP_NAME: &str = "Homing Group";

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

/// Spawns prefabs into one scene.
#[derive(Debug, Default)]
pub struct PrefabSpawner {
    /// The pivots that hold what is spawned in a crowded scene.
    pivots: Vec<NodeHandle>,
    cache: PrefabCache,
}

impl PrefabSpawner {
    /// Takes over the groups of a saved game.
    pub fn adopt_groups(&mut self, graph: &Graph) {
        let groups =
            graph.pair_iter().filter(|(_, node)| node.name() == GROUP_NAME && node.is_pivot());
        self.pivots = groups.map(|(group, _)| group).collect();
    }

    /// Puts the groups back at their parent's origin, and leaves what they hold where it is.
    pub fn recentre_groups(&self, graph: &mut Graph) {
        for group in &self.pivots {
            let Ok(node) = graph.try_get_node_mut(*group) else {
                continue;
            };
            let offset = **node.local_transform().position();
            node.set_position(Vec3::zeros());
            for child in node.children().to_vec() {
                graph[child].local_transform_mut().offset(offset);
            }
        }
    }

    fn parent_with_room(&mut self, graph: &mut Graph) -> NodeHandle {
        let has_room = |node: &NodeHandle| {
            graph.try_get_node(*node).is_ok_and(|parent| {
                parent.children().len() < MAX_CHILDREN && parent.is_globally_enabled()
            })
        };
        let mut places = std::iter::once(graph.get_root()).chain(self.pivots.iter().rev().copied());
        places.find(has_room).unwrap_or_else(|| {
            let group = PivotBuilder::new(BaseBuilder::new().with_name(GROUP_NAME)).build(graph);
            graph.update_hierarchical_data_for_descendants(group);
            self.pivots.push(group.to_base());
            group.to_base()
        })
    }

    pub fn remove_empty_groups(&mut self, graph: &mut Graph) {
        self.pivots.retain(|group| match graph.try_get_node(*group) {
            Ok(node) if node.children().is_empty() => {
                graph.remove_node(*group);
                false
            }
            found => found.is_ok(),
        });
    }

    /// Copies `part` of a loaded prefab, or all of it, to a place in the world. The copy keeps
    /// the size that it has in the prefab.
    pub fn spawn(
        &mut self,
        graph: &mut Graph,
        prefab: &ModelResource,
        part: Option<NodeHandle>,
        Pose { position, rotation }: Pose,
    ) -> Option<NodeHandle> {
        let is_embedded = prefab.kind().is_embedded();
        let data = prefab.data_ref();
        let model = data.as_loaded_ref()?;
        let source = &model.get_scene().graph;
        let part = part.unwrap_or(source.get_root());
        let above = world_matrix(source, source.try_get_node(part).ok()?.parent());
        let parent = self.parent_with_room(graph);
        let to_parent = world_matrix(graph, parent).try_inverse().unwrap_or_else(Matrix::identity);
        let loaded = LoadedPrefab { resource: prefab, model, is_embedded };
        let place = |transform: &mut Transform| {
            let scale = transform.scale().component_mul(&scale_of(&above));
            transform
                .set_position(point_through(&to_parent, position))
                .set_rotation(rotation_of(&to_parent) * rotation)
                .set_scale(scale);
        };
        Some(add_under(graph, parent, |graph| self.cache.instantiate(graph, &loaded, part, place)))
    }
}

/// Removes a node, and the prefab root that did nothing but wrap it. The scene's root stays.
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
    let top = if is_wrapped { node.parent() } else { handle };
    if top != graph.get_root() {
        graph.remove_node(top);
    }
}
