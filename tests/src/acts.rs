//! Ordinary things that a game does to a scene in the middle of a battle.

use crate::*;
use fyrox::{
    asset::untyped::ResourceKind,
    core::{uuid::Uuid, visitor::Visitor},
    graph::NodeMapping,
    resource::model::{Model, ModelResource},
    scene::{graph::Graph, Scene},
};

type Id = Handle<Node>;

/// An asset that has loaded once this is dropped.
pub struct Loading(ModelResource);

impl Drop for Loading {
    fn drop(&mut self) {
        self.0.as_ref().commit_ok(Model::new(NodeMapping::UseHandles, Scene::new()));
    }
}

impl World {
    fn visit_scene(&mut self) -> Visitor {
        let mut visitor = Visitor::new();
        self.headless.engine.scenes[self.scene].save("Scene", &mut visitor).unwrap();
        visitor
    }

    /// In the text form.
    pub fn save(&mut self) -> Vec<u8> {
        self.visit_scene().save_ascii_to_string().into_bytes()
    }

    pub fn save_binary(&mut self) -> Vec<u8> {
        self.visit_scene().save_binary_to_vec().unwrap()
    }

    /// The scene in two fresh engines that read the project's assets, one for each form of saved game.
    pub fn saved_and_loaded(&mut self) -> [Self; 2] {
        [self.save(), self.save_binary()].map(|bytes| {
            let mut loaded = self.with_assets();
            loaded.switch_to(loaded.headless.load_bytes(&bytes).unwrap());
            loaded.time = self.time;
            loaded
        })
    }

    /// Copies a node and all under it, to the same place. The engine's `copy_node` needs a second graph.
    pub fn copy(&mut self, node: Id) -> Id {
        let copy_into = |from: &Graph, node: Id, to: &mut Graph| {
            from.copy_node(node, to, false, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {}).0
        };
        let mut clipboard = Graph::new();
        let held = copy_into(self.graph(), node, &mut clipboard);
        let graph = self.graph_mut();
        let copy = copy_into(&clipboard, held, graph);
        graph.link_nodes(copy, graph[node].parent());
        graph.update_hierarchical_data_for_descendants(copy);
        copy
    }

    /// Moves every child of the root, as a floating origin does.
    pub fn shift(&mut self, offset: Vec3) {
        let graph = self.graph_mut();
        for child in graph[graph.get_root()].children().to_vec() {
            graph[child].local_transform_mut().offset(offset);
        }
    }

    /// Moves each node by up to a thousandth of a unit, as rounding might.
    pub fn nudge(&mut self, dice: &mut Dice) {
        let space = self.space;
        for node in self.graph_mut().linear_iter_mut().skip(1) {
            node.local_transform_mut().offset(space.flatten(dice.point(1e-3)));
        }
    }

    /// A prefab counts as loaded before its textures and sounds have.
    pub fn wait_for_assets(&self) {
        while self.headless.resources().state().count_pending_resources() > 0 {
            std::thread::yield_now();
        }
    }

    /// The engine holds back the scripts of every scene until the asset has loaded, but not physics.
    pub fn add_scene_while_loading(&mut self) -> Loading {
        self.wait_for_assets();
        let asset = ModelResource::new_pending(Uuid::new_v4(), ResourceKind::Embedded);
        let engine = &mut self.headless.engine;
        engine.resource_manager.add_resource(&mut asset.clone());
        let second = engine.scenes.add(Scene::new());
        engine.register_scripted_scene(second);
        Loading(asset)
    }
}
