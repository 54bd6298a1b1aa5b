//! What a batched prefab holds that cannot work with no node.

use super::{audit::Audit, finding::Code, prefabs::script_name};
use fyrox::{
    graph::SceneGraphNode,
    scene::{light::BaseLight, mesh::Mesh, node::Node},
};
use fyrox_homing::{
    internal::{
        can_draw, name_of, physics_space, subtree, HomingScript, NodeHandle, ABILITY_NAMES,
    },
    Armour, Batched, Burst, Flame, Health, Puff, Rocket, Scorch, SurfaceEffect, Target, Tint,
    Trail,
};

const ON_A_ROCKET: &[&str] = &[
    Batched::NAME,
    Rocket::NAME,
    Flame::NAME,
    Target::NAME,
    Health::NAME,
    Armour::NAME,
    Trail::NAME,
    Tint::NAME,
];
const ON_AN_EFFECT: &[&str] =
    &[Batched::NAME, Puff::NAME, Burst::NAME, Scorch::NAME, SurfaceEffect::NAME, Tint::NAME];

/// What is lost of a node itself, apart from its scripts.
fn lost_part(node: &Node) -> Option<&'static str> {
    let is_skinned =
        |mesh: &Mesh| mesh.surfaces().iter().any(|surface| !surface.bones().is_empty());
    if node.component_ref::<BaseLight>().is_some() {
        Some("this light never shines")
    } else if node.cast::<Mesh>().is_some_and(is_skinned) {
        Some("the bones of this mesh do not move it")
    } else if can_draw(node) || node.is_pivot() || node.is_sound() || physics_space(node).is_some()
    {
        None
    } else {
        Some("this kind of node does nothing, and only meshes and rectangles are drawn")
    }
}

impl Audit<'_> {
    pub(super) fn batched(&mut self, root: NodeHandle) {
        let graph = self.graph;
        if !graph[root].has_script::<Batched>() {
            return;
        }
        let is_rocket = subtree(graph, root).any(|(_, part)| part.has_script::<Rocket>());
        let working =
            if is_rocket { [ON_A_ROCKET, ABILITY_NAMES].concat() } else { ON_AN_EFFECT.to_vec() };

        for (handle, node) in subtree(graph, root) {
            let scripts = node.scripts().map(script_name).filter(|name| !working.contains(name));
            let scripts = scripts.map(|name| match name {
                "Node" => "the game's own script on it never runs".to_owned(),
                ours => format!("its {ours} script never runs"),
            });
            for lost in lost_part(node).map(str::to_owned).into_iter().chain(scripts) {
                let problem = format!(
                    "{lost}, because \"{}\" is batched and so has no nodes in play. Remove this, or \
                     remove the Batched script.",
                    name_of(graph, root)
                );
                self.report(Code::NeedsNode, ("Node", handle), problem);
            }
        }
    }
}
