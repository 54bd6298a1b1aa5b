//! Unique names for nodes, which are kept after a node is removed.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Names {
    /// What each node that could appear in a report is called in its scene.
    in_scene: HashMap<Handle<Node>, String>,
    assigned: HashMap<Handle<Node>, String>,
    /// The names of the nodes that the scene started with. Made-up names keep clear of them.
    reserved: HashSet<String>,
    taken: HashSet<String>,
    counts: HashMap<String, usize>,
}

impl Names {
    pub fn new(graph: &Graph) -> Self {
        let mut names = Self::default();
        for (node, _) in graph.pair_iter() {
            names.record_name(graph, node);
        }
        names.reserved = names.in_scene.values().cloned().collect();
        names
    }

    pub fn record_name(&mut self, graph: &Graph, handle: Handle<Node>) {
        if let Ok(node) = graph.try_get_node(handle) {
            self.in_scene.insert(handle, node.name().to_owned());
        }
    }

    pub fn of(&mut self, node: Handle<Node>) -> String {
        if let Some(name) = self.assigned.get(&node) {
            return name.clone();
        }
        let unknown =
            if fyrox_homing::RocketId::from(node).is_batched() { "Rocket" } else { "node" };
        let name_in_scene = self.in_scene.get(&node).map_or(unknown, String::as_str).to_owned();
        if self.taken.insert(name_in_scene.clone()) {
            self.assigned.insert(node, name_in_scene.clone());
            return name_in_scene;
        }
        self.counts.entry(name_in_scene.clone()).or_insert(1);
        self.numbered(node, &name_in_scene)
    }

    /// Names a node `stem#1`, `stem#2` and so on.
    pub fn numbered(&mut self, node: Handle<Node>, stem: &str) -> String {
        let count = self.counts.entry(stem.to_owned()).or_default();
        loop {
            *count += 1;
            let name = format!("{stem}#{count}");
            if !self.reserved.contains(&name) && self.taken.insert(name.clone()) {
                self.assigned.insert(node, name.clone());
                return name;
            }
        }
    }
}
