//! Scene in, findings out.

mod audit;
mod batched;
mod damage_types;

mod enemies;
mod file;
mod finding;
mod idle_turrets;
mod launchers;

mod level;
mod nodes;
mod prefabs;
mod routes;
mod shells;
mod teams;
mod weapons;

pub use file::unregistered_scripts;
pub use finding::{Code, Finding, Severity};

use crate::survey::Survey;
use audit::Audit;
use fyrox::{asset::manager::ResourceManager, graph::SceneGraph, scene::graph::Graph};
use fyrox_homing::internal::{Battlefield, NodeHandle};

/// What is wrong on and under `root`, and in the prefabs that are fired from there. Errors come
/// first.
pub fn check(
    graph: &Graph,
    root: NodeHandle,
    survey: &Survey,
    resources: &ResourceManager,
) -> Vec<Finding> {
    let mut audit = Audit::run(graph, root, &survey.battlefield, resources);
    audit.enemies();
    audit.level();
    audit.teams();
    audit.ammunition();
    audit.damage_types();
    audit.findings.sort_by_key(|finding| finding.code.severity());
    audit.findings
}

/// The placed prefabs whose files are missing or damaged, which the engine loads without a word.
pub fn broken_instances(graph: &Graph, resources: &ResourceManager) -> Vec<Finding> {
    let root = graph.get_root();
    let battlefield = &Battlefield::default();
    let mut audit = Audit { graph, root, battlefield, resources, findings: Vec::new() };
    for (node, _) in graph.pair_iter() {
        audit.broken_instance(node);
    }
    audit.findings
}
