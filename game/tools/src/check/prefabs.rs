//! What can be wrong with the prefabs that a scene places or names.

use super::{
    audit::Audit,
    finding::{Code, Finding, Severity},
};
use crate::{fields, survey::Survey, turret_model::WeaponModel};
use fyrox::{
    core::reflect::Reflect,
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{node::Node, Scene},
    script::Script,
};
use fyrox_homing::{
    internal::{
        have_same_scripts, prefab_name, problems, resolved, subtree, usable, NodeHandle, Prefab,
        PrefabFault, RocketPrefab, SideSpec,
    },
    Cluster, Decoy, Dispenser, Relation, Target,
};

/// The prefabs that a script's fields and groups of fields name, each with its field's label.
pub(super) fn named_prefabs(script: &Script) -> Vec<(String, ModelResource)> {
    fn walk(
        value: &dyn Reflect,
        label: &str,
        depth: u32,
        found: &mut Vec<(String, ModelResource)>,
    ) {
        value.fields_ref(&mut |fields| {
            for field in fields {
                let label = format!("{label}{}", field.display_name);
                let value = field.value.field_value_as_reflect();
                value.downcast_ref::<Option<ModelResource>>(&mut |prefab| match prefab {
                    Some(prefab) => {
                        found.extend(prefab.clone().map(|prefab| (label.clone(), prefab)))
                    }
                    None if depth > 0 => walk(value, &format!("{label} > "), depth - 1, found),
                    None => {}
                });
            }
        });
    }
    let mut found = Vec::new();
    walk(script, "", 1, &mut found);
    found
}

/// What messages call a script. "Node" for one that is not the library's.
pub(super) fn script_name(script: &Script) -> &'static str {
    fields::script_name(script).unwrap_or("Node")
}

pub(super) fn any_node(prefab: &ModelResource, test: impl Fn(&Node) -> bool) -> bool {
    prefab
        .data_ref()
        .as_loaded_ref()
        .is_some_and(|model| model.get_scene().graph.linear_iter().any(test))
}

/// A prefab that names itself would deadlock if it were read while its own lock is held.
pub(super) fn copy_of(prefab: &ModelResource) -> Option<Scene> {
    Some(prefab.data_ref().as_loaded_ref()?.get_scene().clone_one_to_one().0)
}

impl Audit<'_> {
    pub(super) fn broken_instance(&mut self, node: NodeHandle) {
        if !self.graph[node].is_resource_instance_root() {
            return;
        }
        let prefab = self.graph[node].resource();
        if let Err(PrefabFault::Broken(name)) = usable(&prefab, Some(self.resources)) {
            let problem = format!(
                "its prefab, {name}, is missing or damaged, so it has lost what it inherits. Restore \
                 the file with its .meta file."
            );
            self.report(Code::BrokenPrefab, ("Node", node), problem);
        }
    }

    pub(super) fn prefab_links(&mut self, node: NodeHandle) {
        self.broken_instance(node);
        let holder = &self.graph[node];
        if let Some(prefab) = holder.resource() {
            let name = || prefab_name(&prefab, Some(self.resources));
            let differs = prefab.data_ref().as_loaded_ref().is_some_and(|model| {
                let source =
                    model.get_scene().graph.try_get_node(holder.original_handle_in_resource());
                source.is_ok_and(|source| {
                    source.script_count() > 0 && !have_same_scripts(holder, source)
                })
            });
            if differs {
                let problem = format!(
                    "its list of scripts differs from that of its prefab, {}. Homing scripts still \
                     inherit, but the engine resets any others to their defaults. Make the lists \
                     match, or put extra scripts on a new child node.",
                    name()
                );
                self.report(Code::ScriptsDiffer, ("Node", node), problem);
            }
        }
        for script in holder.scripts() {
            for (label, prefab) in named_prefabs(script) {
                if let Err(fault @ PrefabFault::Broken(_)) =
                    usable(&Some(prefab), Some(self.resources))
                {
                    self.report(
                        Code::BrokenPrefab,
                        (script_name(script), node),
                        format!("{label} {fault}"),
                    );
                }
            }
        }
        if let Some(cluster) = resolved::<Cluster>(self.graph, node) {
            self.rocket_field(("Cluster", node), &cluster.rocket);
        }
        match resolved::<Dispenser>(self.graph, node).map(|dispenser| (*dispenser.decoy).clone()) {
            Some(None) => {
                self.report(
                    Code::NoPrefab,
                    ("Dispenser", node),
                    format!("Decoy {}", PrefabFault::Unassigned),
                );
            }
            Some(Some(prefab))
                if prefab.is_ok() && !any_node(&prefab, |part| part.has_script::<Decoy>()) =>
            {
                self.report(Code::WrongPrefab, ("Dispenser", node), problems::NOT_A_DECOY);
            }
            _ => {}
        }
    }

    /// Reports a Rocket field that is empty or names no rocket.
    pub(super) fn rocket_field(
        &mut self,
        holder: (&str, NodeHandle),
        prefab: &Option<ModelResource>,
    ) -> Option<&mut Finding> {
        let (code, fault) = match RocketPrefab::read(prefab, None).err()? {
            fault @ PrefabFault::Unassigned => (Code::NoPrefab, fault),
            fault @ PrefabFault::NotARocket => (Code::WrongPrefab, fault),
            PrefabFault::Loading | PrefabFault::Broken(_) => return None,
        };
        Some(self.report(code, holder, format!("Rocket {fault}")))
    }

    /// Whether the scene holds an enemy, or a script names a prefab that does.
    pub(super) fn has_enemy(&self, side: SideSpec) -> bool {
        self.battlefield.actors.targets().any(|actor| actor.relation(side) == Relation::Enemy)
            || self.spawns_enemy(side)
    }

    /// Whether a game's own script names a prefab that holds an enemy.
    pub(super) fn spawns_enemy(&self, side: SideSpec) -> bool {
        let is_enemy = |node: &Node| match node.try_get_script::<Target>() {
            Some(target) => *target.team != side.team,
            None => !node.tag().is_empty() && node.tag() == side.enemy_tag.as_str(),
        };
        let scripts = subtree(self.graph, self.root).flat_map(|(_, node)| node.scripts());
        let mut spawned = scripts
            .filter(|script| ["Node", "Spawner"].contains(&script_name(script)))
            .flat_map(named_prefabs);
        spawned.any(|(_, prefab)| any_node(&prefab, is_enemy))
    }

    /// Checks each rocket prefab once, and blames the first launcher that leads to it.
    pub(super) fn ammunition(&mut self) {
        let graph = self.graph;
        let mut seen = Vec::new();
        for weapon in
            subtree(graph, self.root).flat_map(|(node, _)| WeaponModel::on_node(graph, node))
        {
            let mut next = weapon.launcher().and_then(|launcher| (*launcher.rocket).clone());
            let first = seen.len();
            while let Some((rocket, prefab)) = RocketPrefab::read(&next, None).ok().zip(next.take())
            {
                let name = prefab_name(&prefab, Some(self.resources));
                if seen[first..].contains(&prefab) {
                    let problem = format!(
                        "{name} releases itself, so it multiplies three times over and then stops. If \
                         that is not meant, give its Cluster another Rocket."
                    );
                    self.report(Code::ClusterCycle, ("Launcher", weapon.place.node), problem);
                }
                if seen.contains(&prefab) {
                    break;
                }
                let Some(scene) = copy_of(&prefab) else {
                    break;
                };
                let survey = Survey::of(&scene.graph);
                let inner = Audit::run(
                    &scene.graph,
                    scene.graph.get_root(),
                    &survey.battlefield,
                    self.resources,
                );
                for finding in inner
                    .findings
                    .iter()
                    .filter(|finding| finding.code.severity() == Severity::Error)
                {
                    self.report(
                        finding.code,
                        ("Launcher", weapon.place.node),
                        format!("in {name}, {}", finding.message),
                    );
                }
                next = rocket
                    .spec
                    .abilities
                    .cluster
                    .and_then(|cluster| cluster.rocket.as_ref().map(Prefab::resource));
                seen.push(prefab);
            }
        }
    }
}
