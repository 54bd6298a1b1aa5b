//! The open scene, as the editor holds it.

use crate::dummy::point_under;
use fyrox::{
    core::{math::ray::Ray, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node, Scene, SceneContainer},
};
use fyrox_homing_tools::{Space, Survey, Vec3};
use fyroxed_base::{scene::GameScene, Editor};

#[derive(Clone, Copy, PartialEq)]
pub struct OpenScene {
    pub id: Uuid,
    pub scene: Handle<Scene>,
    pub root: Handle<Node>,
    pub camera: Handle<Camera>,
}

impl OpenScene {
    pub fn of(editor: &Editor) -> Option<Self> {
        let entry = editor.scenes.current_scene_entry_ref();
        let game_scene = entry.controller.downcast_ref::<GameScene>()?;
        Some(Self {
            id: entry.id,
            scene: game_scene.scene,
            root: game_scene.scene_content_root,
            camera: game_scene.camera_controller.camera,
        })
    }

    /// None once the scene has been closed.
    pub fn graph(self, editor: &mut Editor) -> Option<&mut Graph> {
        editor.engine.scenes.try_get_mut(self.scene).ok().map(|scene| &mut scene.graph)
    }

    pub fn camera_in(self, scenes: &SceneContainer) -> Option<&Camera> {
        scenes.try_get(self.scene).ok()?.graph.try_get(self.camera).ok()
    }

    /// Where the middle of the viewport meets the ground.
    pub fn placement_point(self, graph: &Graph, survey: &Survey, space: Space) -> Vec3 {
        let camera = &graph[self.camera];
        let eye = camera.global_position();
        let look = camera.look_vector();
        let under = |from, along| point_under(&Ray::new(from, along), survey, space, Vec3::zeros());
        let ahead = eye + look * 10.0;
        space.flatten(
            under(eye, look * 200.0).or_else(|| under(ahead, Vec3::y() * -200.0)).unwrap_or(ahead),
        )
    }
}

/// A prefab that was saved from the editor has an empty root above its content, and a variant has one more. A click
/// selects the outermost, and the tools take that to mean what it holds.
pub fn inside_prefab_root(graph: &Graph, selected: Handle<Node>) -> Handle<Node> {
    if !graph.try_get_node(selected).is_ok_and(|node| node.is_resource_instance_root()) {
        return selected;
    }
    let mut inner = selected;
    while let [only] = graph[inner].children() {
        if !graph[inner].is_pivot() || graph[inner].scripts().next().is_some() {
            break;
        }
        inner = *only;
    }
    inner
}
