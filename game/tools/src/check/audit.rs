//! The state of one run of the checker. The other files of this folder add its rules.

use super::finding::{Code, Finding};
use fyrox::{asset::manager::ResourceManager, scene::graph::Graph};
use fyrox_homing::internal::{
    scene::pose::{name_of, subtree},
    sim::{battlefield::Battlefield, node_map::NodeHandle},
};
use std::fmt::Display;

pub struct Audit<'a> {
    pub graph: &'a Graph,
    pub root: NodeHandle,
    pub field: &'a Battlefield,
    pub resources: &'a ResourceManager,
    pub findings: Vec<Finding>,
}

impl<'a> Audit<'a> {
    /// Checks each node on or under `root`.
    pub fn run(
        graph: &'a Graph,
        root: NodeHandle,
        field: &'a Battlefield,
        resources: &'a ResourceManager,
    ) -> Self {
        let mut audit = Self { graph, root, field, resources, findings: Vec::new() };
        for (node, _) in subtree(graph, root) {
            audit.node(node);
            audit.prefab_links(node);
            audit.weapons(node);
            audit.lock_ons(node);
            audit.batched(node);
            audit.routes(node);
        }
        audit
    }

    /// `what` is the script, or "Node".
    pub fn report(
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
