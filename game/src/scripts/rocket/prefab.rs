//! What is known of a rocket prefab before one is fired.

use super::{fields::Rocket, spec_reader::check_cluster};
use crate::{
    scene::{
        pose::subtree,
        space::declared_space,
        spawn::{usable, PrefabFault},
    },
    scripts::{
        batched::is_batched,
        prelude::*,
        script::{resolved_with_problems, HomingScript},
    },
    settings::bounds::Settings,
    sim::{
        battlefield::incoming::RocketKind,
        rocket::spec::{Loadout, RocketSpec},
    },
    workarounds::prefab_revision::PrefabRevision,
};
use fyrox::asset::manager::ResourceManager;

/// A rocket as a prefab or a scene holds it.
#[derive(Debug, Clone)]
pub struct RocketPrefab {
    /// With the values that the game would use, and its measurements.
    pub script: Rocket,
    /// With no shooter's changes.
    pub spec: RocketSpec,
    /// A message for each thing that is wrong with it.
    pub problems: Vec<String>,
    /// False if its Cluster's prefab was still loading.
    is_complete: bool,
}

impl RocketPrefab {
    /// The first rocket on or under `root`. Its Cluster releases nothing.
    pub fn find(graph: &Graph, root: NodeHandle) -> Option<Self> {
        let (node, holder) = subtree(graph, root).find(|(_, node)| node.has_script::<Rocket>())?;
        let mut problems = Vec::new();
        let mut script = resolved_with_problems::<Rocket>(graph, node, &mut problems)?;
        script.limit_lifetime_to(holder);
        script.measure(graph, node, declared_space(graph, node, *script.shape.dimension));
        let mut spec = script.read_spec(graph, node, &mut problems);
        if is_batched(graph) {
            spec.source.kind = RocketKind::Batched;
        }
        Some(Self { script, spec, problems, is_complete: true })
    }

    /// `resources` lets a fault name the prefab's file.
    pub fn read(
        prefab: &Option<ModelResource>,
        resources: Option<&ResourceManager>,
    ) -> Result<Self, PrefabFault> {
        let prefab = usable(prefab, resources)?;
        let data = prefab.data_ref();
        let model = data.as_loaded_ref().ok_or(PrefabFault::Loading)?;
        let graph = &model.get_scene().graph;
        let mut rocket = Self::find(graph, graph.get_root()).ok_or(PrefabFault::NotARocket)?;
        rocket.spec.source.revision = PrefabRevision::of_model(model);
        rocket.spec.source.prefab = Some(prefab.into());
        drop(data);
        rocket.is_complete = check_cluster(&mut rocket.spec, resources, &mut rocket.problems);
        Ok(rocket)
    }

    /// Whether reading a prefab that has this revision would give the same again.
    #[inline]
    pub fn is_current(&self, revision: Option<PrefabRevision>) -> bool {
        self.is_complete && revision == Some(self.spec.source.revision)
    }

    /// The rocket as one shooter fires it. Adds a message to `problems` for each change that is out of bounds.
    pub fn spec_with(&self, loadout: &Loadout, problems: &mut Vec<String>) -> RocketSpec {
        let mut script = self.script.clone();
        script.take_loadout(loadout);
        script.repair("", &mut |fault| {
            problems.push(problems::message(Rocket::NAME, &self.spec.source.name, fault))
        });
        let mut spec = self.spec.clone();
        script.write_spec(&mut spec);
        spec.completed(&loadout.modifiers, &mut |problem| {
            problems.push(problems::message(Rocket::NAME, &self.spec.source.name, problem))
        })
    }
}
