//! The state of one run of the checker. The other files of this folder add its rules.

use super::finding::{Code, Finding};
use crate::{
    edit::{Edit, ScriptSlot},
    fields,
};
use fyrox::{asset::manager::ResourceManager, scene::graph::Graph};
use fyrox_homing::internal::{
    name_of, resolved_in_slot, slots_of, subtree, Battlefield, HomingScript, NodeHandle,
};
use std::fmt::Display;

pub struct Audit<'a> {
    pub graph: &'a Graph,
    pub root: NodeHandle,
    pub battlefield: &'a Battlefield,
    pub resources: &'a ResourceManager,
    pub findings: Vec<Finding>,
}

impl<'a> Audit<'a> {
    /// Checks each node on or under `root`.
    pub fn run(
        graph: &'a Graph,
        root: NodeHandle,
        battlefield: &'a Battlefield,
        resources: &'a ResourceManager,
    ) -> Self {
        let mut audit = Self { graph, root, battlefield, resources, findings: Vec::new() };
        for (node, _) in subtree(graph, root) {
            audit.node(node);
            audit.prefab_links(node);
            audit.weapons(node);

            audit.batched(node);
            audit.routes(node);
        }
        audit
    }

    /// Reports a problem with the script in a slot, and offers to change that script.
    pub fn report_with_fix<T: HomingScript>(
        &mut self,
        code: Code,
        ScriptSlot { node, slot }: ScriptSlot,
        problem: impl Display,
        (label, mend): (impl ToString, impl FnOnce(&mut T)),
    ) {
        let script = resolved_in_slot::<T>(self.graph, node, slot);
        let finding = self.report(code, (T::NAME, node), problem);
        if let Some(mut script) = script {
            mend(&mut script);
            finding.offer(label, Edit::put(node, slot, script));
        }
    }

    /// Whether a node already has a finding of one of some kinds, which is then the true cause.
    pub fn has_reported(&self, node: NodeHandle, codes: &[Code]) -> bool {
        self.findings.iter().any(|finding| finding.node == node && codes.contains(&finding.code))
    }

    /// Where a node's first script of a kind is.
    pub fn place_of<T: HomingScript>(&self, node: NodeHandle) -> ScriptSlot {
        ScriptSlot { node, slot: slots_of::<T>(&self.graph[node]).next().unwrap_or_default() }
    }

    /// Whether the scene has a script of the game's own, which may move, enable or fire anything.
    pub fn has_game_scripts(&self) -> bool {
        let mut scripts = subtree(self.graph, self.root).flat_map(|(_, node)| node.scripts());
        scripts.any(|script| fields::script_name(script).is_none())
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
        self.findings.push(Finding { code, node, node_name, message, fix: None, other_fix: None });
        self.findings.last_mut().expect("one was just added")
    }
}
