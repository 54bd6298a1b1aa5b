//! The scene that a range file is being turned into.

use crate::headless::Headless;
use fyrox::{
    core::pool::Handle,
    resource::model::ModelResource,
    scene::{base::BaseBuilder, node::Node, Scene},
};
use fyrox_homing_tools::{parts, Space};
use std::{collections::HashMap, path::PathBuf};

/// The engine searches a parent's children for each node that it adds, so nodes go in small groups.
const NODES_PER_GROUP: usize = 256;

pub struct Builder<'a> {
    pub scene: &'a mut Scene,
    pub space: Space,
    pub tick_rate: f64,
    pub folders: &'a [PathBuf],
    pub engine: &'a Headless,
    pub prefabs: HashMap<String, ModelResource>,
    /// By name.
    pub routes: HashMap<String, Handle<Node>>,
    pub group: Handle<Node>,
}

impl Builder<'_> {
    pub fn add(&mut self, node: Node) -> Handle<Node> {
        if self.group.is_none() || self.scene.graph[self.group].children().len() >= NODES_PER_GROUP
        {
            self.group =
                parts::add(&mut self.scene.graph, Handle::NONE, parts::pivot(BaseBuilder::new()));
        }
        parts::add(&mut self.scene.graph, self.group, node)
    }
}
