//! The tools' changes to a scene, each as one step that can be undone.

use crate::starter;
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        futures::executor::block_on,
        pool::Handle,
        reflect::{Reflect, ResolvePath},
    },
    graph::SceneGraph,
    resource::model::Model,
    scene::{
        base::{Base, ScriptRecord},
        graph::Graph,
        node::Node,
    },
    script::Script,
};
use fyrox_homing::Launcher;
use fyrox_homing_tools::{parts, Edit};
use fyroxed_base::{
    command::{CommandContext, CommandGroup, CommandTrait},
    scene::{
        commands::{graph::AddModelCommand, ChangeSelectionCommand, GameSceneContext},
        Selection,
    },
    world::selection::GraphSelection,
};

/// Swaps a script with the one in a slot. A slot just past the end of the list is added.
#[derive(Debug)]
struct SwapScript {
    node: Handle<Node>,
    slot: usize,
    script: Option<Script>,
    has_added: bool,
}

impl SwapScript {
    /// The engine's own methods never shorten the list, so they cannot undo an addition.
    fn change_script_list(
        &mut self,
        context: &mut dyn CommandContext,
        change: fn(&mut Self, &mut Vec<ScriptRecord>),
    ) {
        if let Ok(node) =
            context.get_mut::<GameSceneContext>().scene.graph.try_get_node_mut(self.node)
        {
            let base: &mut Base = node;
            base.field_mut("scripts", &mut |field| {
                if let Some(field) = field {
                    field.downcast_mut(&mut |list| {
                        if let Some(list) = list {
                            change(self, list);
                        }
                    });
                }
            });
        }
    }

    fn swap(&mut self, list: &mut [ScriptRecord]) {
        if let Some(record) = list.get_mut(self.slot) {
            std::mem::swap(&mut **record, &mut self.script);
        }
    }
}

impl CommandTrait for SwapScript {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Change Script".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.change_script_list(context, |this, list| {
            this.has_added = this.slot == list.len();
            if this.has_added {
                list.push(ScriptRecord::default());
            }
            this.swap(list);
        });
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.change_script_list(context, |this, list| {
            this.swap(list);
            if this.has_added {
                list.truncate(this.slot);
            }
        });
    }
}

/// The script in a slot, as it will be after some swaps.
fn script_after<'a>(
    swaps: &'a [SwapScript],
    graph: &'a Graph,
    node: Handle<Node>,
    slot: usize,
) -> Option<&'a Script> {
    match swaps.iter().rfind(|swap| (swap.node, swap.slot) == (node, slot)) {
        Some(swap) => swap.script.as_ref(),
        None => graph.try_get_node(node).ok()?.script(slot),
    }
}

fn launcher_after(
    swaps: &[SwapScript],
    graph: &Graph,
    node: Handle<Node>,
    slot: usize,
) -> Result<Launcher, String> {
    let launcher = script_after(swaps, graph, node, slot).and_then(Script::cast::<Launcher>);
    Ok(launcher.ok_or("The launcher is gone.")?.clone())
}

pub fn apply(
    name: &str,
    edits: Vec<Edit>,
    graph: &mut Graph,
    resources: &ResourceManager,
) -> Result<CommandGroup, String> {
    let mut swaps = Vec::new();
    let mut group = CommandGroup::default().with_custom_name(name);
    for edit in edits {
        let (node, slot, script) = match edit {
            Edit::Put { node, slot, script } => (node, slot, script),
            Edit::Arm { node, slot, space } => {
                let mut launcher = launcher_after(&swaps, graph, node, slot)?;
                *launcher.rocket = Some(starter::prefab(resources, "rocket", space)?);
                if launcher.flash.is_none() {
                    *launcher.flash = Some(starter::prefab(resources, "muzzle_flash", space)?);
                }
                (node, slot, Script::new(launcher))
            }
            Edit::Load { node, slot, field, file } => {
                let mut script =
                    script_after(&swaps, graph, node, slot).ok_or("The script is gone.")?.clone();
                let loaded = block_on(resources.request::<Model>(&file));
                let loaded = loaded
                    .map_err(|error| format!("{} cannot be loaded: {error}", file.display()))?;
                script.resolve_path_mut(&field, &mut |found| {
                    found
                        .into_iter()
                        .for_each(|prefab| _ = prefab.set(Box::new(Some(loaded.clone()))));
                });
                (node, slot, script)
            }
            Edit::AddMuzzle { node, slot, barrel, position, rotation } => {
                let mut launcher = launcher_after(&swaps, graph, node, slot)?;
                let muzzle =
                    graph.add_node(parts::pivot(parts::posed("Muzzle", position, rotation)));
                graph.link_nodes(muzzle, barrel);
                group.push(AddModelCommand::new(graph.take_reserve_sub_graph(muzzle)));
                *launcher.muzzles = vec![muzzle];
                (node, slot, Script::new(launcher))
            }
        };
        swaps.push(SwapScript { node, slot, script: Some(script), has_added: false });
    }
    for swap in swaps {
        group.push(swap);
    }
    Ok(group)
}

pub fn select(node: Handle<Node>) -> ChangeSelectionCommand {
    ChangeSelectionCommand::new(Selection::new(GraphSelection::single_or_empty(node)))
}
