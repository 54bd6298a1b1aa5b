//! Scene in, findings out.

mod file;
mod nodes;
mod prefabs;
mod weapons;

pub use file::unregistered_scripts;

use super::{Edit, Survey};
use crate::world::{
    index::Index,
    pose::{name_of, subtree},
    NodeHandle,
};
use fyrox::{asset::manager::ResourceManager, scene::graph::Graph};
use std::fmt::Display;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum_macros::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Severity {
    Error,
    Advice,
}

/// The kind of a finding. Build pipelines read these names, so they never change.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, strum_macros::IntoStaticStr, strum_macros::EnumIter,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    NoLauncher,
    NoPrefab,
    WrongPrefab,
    BrokenPrefab,
    DeadHandle,
    BadHinge,
    MixedPhysics,
    ShortReach,
    LateArming,
    ReversedLimits,
    BuriedMuzzle,
    PolyhedronRocket,
    OutOfBounds,
    UnregisteredScript,
    NoCollider,
    NoEnemy,
    ScriptsDiffer,
    StrayPart,
    ClusterCycle,
}

impl Code {
    pub fn severity(self) -> Severity {
        match self {
            Self::NoCollider
            | Self::NoEnemy
            | Self::ScriptsDiffer
            | Self::StrayPart
            | Self::ClusterCycle => Severity::Advice,
            _ => Severity::Error,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub code: Code,
    pub node: NodeHandle,
    pub node_name: String,
    /// Names the node, the cause and the remedy.
    pub message: String,
    /// A button's label, and what it does.
    pub fix: Option<(String, Edit)>,
}

struct Audit<'a> {
    graph: &'a Graph,
    root: NodeHandle,
    index: &'a Index,
    resources: &'a ResourceManager,
    findings: Vec<Finding>,
}

impl Finding {
    fn offer(&mut self, label: impl ToString, edit: Edit) {
        self.fix = Some((label.to_string(), edit));
    }
}

impl<'a> Audit<'a> {
    fn run(
        graph: &'a Graph,
        root: NodeHandle,
        survey: &'a Survey,
        resources: &'a ResourceManager,
    ) -> Self {
        let mut audit = Self { graph, root, index: &survey.index, resources, findings: Vec::new() };
        for (node, _) in subtree(graph, root) {
            audit.node(node);
            audit.prefab_links(node);
            audit.weapons(node);
        }
        audit
    }

    /// `what` is the script, or "Node".
    fn report(
        &mut self,
        code: Code,
        (what, node): (&str, NodeHandle),
        problem: impl Display,
    ) -> &mut Finding {
        let node_name = name_of(self.graph, node).to_owned();
        let message = format!("{what} \"{node_name}\": {problem}");
        self.findings.push(Finding { code, node, node_name, message, fix: None });
        self.findings.last_mut().expect("one was just added")
    }
}

/// What is wrong on and under `root`, and in the prefabs that are fired from there. Errors come
/// first.
pub fn check(
    graph: &Graph,
    root: NodeHandle,
    survey: &Survey,
    resources: &ResourceManager,
) -> Vec<Finding> {
    let mut audit = Audit::run(graph, root, survey, resources);
    audit.enemies();
    audit.ammunition();
    audit.findings.sort_by_key(|finding| finding.code.severity());
    audit.findings
}

/// The placed prefabs whose files are missing or damaged, which the engine loads without a word.
pub fn broken_instances(graph: &Graph, resources: &ResourceManager) -> Vec<Finding> {
    use fyrox::graph::SceneGraph;
    let (root, index) = (graph.get_root(), &Index::default());
    let mut audit = Audit { graph, root, index, resources, findings: Vec::new() };
    graph.pair_iter().for_each(|(node, _)| audit.broken_instance(node));
    audit.findings
}
