//! The tools' changes to a scene, each as one step that can be undone.

use crate::starter;
use fyrox::{
    asset::manager::ResourceManager,
    core::{pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{
        base::{Base, ScriptRecord},
        graph::Graph,
        node::Node,
        Scene,
    },
    script::Script,
};
use fyrox_homing::Launcher;
use fyrox_homing_tools::{Edit, Space, Vec3};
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

pub fn apply(
    name: &str,
    edits: Vec<Edit>,
    graph: &Graph,
    resources: &ResourceManager,
) -> Result<CommandGroup, String> {
    let mut swaps: Vec<SwapScript> = Vec::new();
    for edit in edits {
        let (node, slot, script) = match edit {
            Edit::Put { node, slot, script } => (node, slot, Some(script)),
            Edit::Arm { node, slot, space } => {
                let earlier = swaps.iter().rfind(|it| (it.node, it.slot) == (node, slot));
                let present = || graph.try_get_node(node).ok()?.script(slot).cloned();
                let mut script = earlier.map_or_else(present, |it| it.script.clone());
                let launcher = script.as_mut().and_then(|it| it.cast_mut::<Launcher>());
                *launcher.ok_or("The launcher is gone.")?.rocket =
                    Some(starter::prefab(resources, "rocket", space)?);
                (node, slot, script)
            }
        };
        swaps.push(SwapScript { node, slot, script, has_added: false });
    }
    let mut group = CommandGroup::default().with_custom_name(name);
    swaps.into_iter().for_each(|swap| group.push(swap));
    Ok(group)
}

pub fn select(node: Handle<Node>) -> ChangeSelectionCommand {
    ChangeSelectionCommand::new(Selection::new(GraphSelection::single_or_empty(node)))
}

/// Places a starter prefab under `root` and selects it.
pub fn create(
    (name, space): (&str, Space),
    scene: &mut Scene,
    root: Handle<Node>,
    position: Vec3,
    resources: &ResourceManager,
) -> Result<CommandGroup, String> {
    let node = starter::prefab(resources, name, space)?.instantiate(scene);
    scene.graph.link_nodes(node, root);
    // The pose that `instantiate_at` gives is not marked as an override, and so is not saved.
    let to_root = scene.graph[root].global_transform().try_inverse();
    scene.graph[node]
        .set_position(to_root.map_or(position, |it| it.transform_point(&position.into()).coords));
    let mut group = CommandGroup::default()
        .with_custom_name(format!("Create Homing {}", scene.graph[node].name()));
    group.push(AddModelCommand::new(scene.graph.take_reserve_sub_graph(node)));
    group.push(select(node));
    Ok(group)
}
