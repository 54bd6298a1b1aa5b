//! Launches a rocket from code and hands it a target.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    resource::model::ModelResource,
    scene::{node::Node, Scene},
};
use fyrox_homing::{LaunchError, RocketId, RocketLaunch};

/// Casts a rocket prefab from inside `caster` at `target`, which can be any node. The damage that
/// it deals carries `spell_level` as its payload's value.
pub fn cast(
    scene: &mut Scene,
    prefab: &ModelResource,
    caster: Handle<Node>,
    target: Handle<Node>,
    spell_level: u64,
) -> Result<RocketId, LaunchError> {
    let from = scene.graph[caster].global_position();
    let up_and_over = (scene.graph[target].global_position() - from).normalize() + Vector3::y();
    let spell = RocketLaunch::new(from, up_and_over).shooter(caster).target(target);
    fyrox_homing::launch(scene, prefab, &spell.payload(spell_level))
}
