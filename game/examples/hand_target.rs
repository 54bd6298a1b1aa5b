//! Spawns a rocket and hands it a target.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{node::Node, Scene},
};
use fyrox_homing::Rocket;

/// Launches a rocket prefab from `position` at `target`, which can be any node.
pub fn launch_at(
    scene: &mut Scene,
    prefab: &ModelResource,
    position: Vector3<f32>,
    target: Handle<Node>,
) {
    // The engine panics on a prefab that has not loaded.
    if prefab.is_ok() {
        let node = prefab.instantiate_at(scene, position, Default::default());
        if let Some(rocket) = scene.graph[node].try_get_script_mut::<Rocket>() {
            rocket.chase(target);
        }
    }
}
