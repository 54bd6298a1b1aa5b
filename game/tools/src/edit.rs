//! Changes to a node's scripts, as values that the editor can apply and undo.

use fyrox::{
    graph::SceneGraph,
    scene::graph::Graph,
    script::{Script, ScriptTrait},
};
use fyrox_homing::internal::{
    for_each_script, script_inheritance, slots_of, ForEachScript, HomingScript, NodeHandle,
    Rotation, Space, Vec3,
};
use std::path::PathBuf;

/// Where a script is: its node, and its index among that node's scripts.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct ScriptSlot {
    pub node: NodeHandle,
    pub slot: usize,
}

#[derive(Debug, Clone)]
pub enum Edit {
    /// Puts a script in a slot. The slot after the last adds one.
    Put { node: NodeHandle, slot: usize, script: Script },
    /// Gives the launcher in a slot the starter rocket, and the starter flash if it has none.
    Arm { node: NodeHandle, slot: usize, space: Space },
    /// Gives a prefab field of the script in a slot, by its path, the prefab in a file.
    Load { node: NodeHandle, slot: usize, field: String, file: PathBuf },
    /// Adds a node under `barrel`, with a local pose, as the one muzzle of the launcher in a slot.
    AddMuzzle {
        node: NodeHandle,
        slot: usize,
        barrel: NodeHandle,
        position: Vec3,
        rotation: Rotation,
    },
}

impl Edit {
    pub fn put(node: NodeHandle, slot: usize, script: impl ScriptTrait) -> Self {
        Self::Put { node, slot, script: Script::new(script) }
    }
}

/// Gives every script the inherited values that it will have in the game.
pub fn restore_inheritance(graph: &mut Graph) {
    struct InheritanceRestorer<'a> {
        graph: &'a mut Graph,
        node: NodeHandle,
    }

    impl ForEachScript for InheritanceRestorer<'_> {
        fn visit<T: HomingScript>(&mut self) {
            let Self { graph, node } = self;
            for slot in slots_of::<T>(&graph[*node]).collect::<Vec<_>>() {
                let Some(mut script) =
                    graph[*node].script(slot).and_then(|script| script.cast::<T>()).cloned()
                else {
                    continue;
                };
                script_inheritance::restore(graph, *node, slot, &mut script);
                if let Some(place) =
                    graph[*node].script_mut(slot).and_then(|script| script.cast_mut())
                {
                    *place = script;
                }
            }
        }
    }

    let instances =
        graph.pair_iter().filter(|(_, node)| node.script_count() > 0 && node.resource().is_some());
    for node in instances.map(|(node, _)| node).collect::<Vec<_>>() {
        for_each_script(&mut InheritanceRestorer { graph, node });
    }
}
