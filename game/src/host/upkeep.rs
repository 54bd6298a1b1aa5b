//! The script that holds a scene's battle, on a node that the library adds to the scene.
//!
//! Being in the scene, the battle is saved, copied and dropped with it, and a game's code can reach it
//! with nothing but the graph. The node is put back if the game removes it.

use super::{battle::SceneBattle, scene_host::SceneHost};
use crate::{
    effects::{canvas::CANVAS_NAME, voices::VOICE_NAME},
    scene::pose::is_active,
    sim::{node_map::NodeHandle, random::derive_seed},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{parking_lot::Mutex, reflect::prelude::*, type_traits::prelude::*},
    graph::SceneGraph,
    scene::{
        base::{Base, BaseBuilder, SceneNodeId},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
    },
};
use std::{
    fmt,
    sync::{mpsc::channel, Arc},
};

/// The mesh of a scene's smoke, in the saved games of formats 1 to 3.
pub const OLD_SMOKE_NAME: &str = "Homing Smoke";
pub const UPKEEP_NAME: &str = "Homing Upkeep";
/// The graph finds a node by its instance id with no search.
const UPKEEP_ID: SceneNodeId = SceneNodeId(uuid!("7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40e"));

pub type SharedBattle = Arc<Mutex<SceneBattle>>;

#[derive(Default, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40e")]
#[reflect(hide_all)]
pub struct Upkeep {
    pub battle: SharedBattle,
    /// False for a script that has been loaded or copied, whose battle has yet to meet its graph.
    is_connected: bool,
}

/// A copy of a scene fights its own battle.
impl Clone for Upkeep {
    fn clone(&self) -> Self {
        let battle = SceneBattle::from_saved(self.battle.lock().to_saved());
        Self { battle: Arc::new(Mutex::new(battle)), is_connected: false }
    }
}

impl fmt::Debug for Upkeep {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Upkeep")
    }
}

/// A designer may have attached the script to a node of their own by mistake, and that must not be lost.
pub fn is_upkeep_node(node: &Node) -> bool {
    (node.name() == UPKEEP_NAME || node.instance_id() == UPKEEP_ID) && node.has_script::<Upkeep>()
}

#[inline]
fn find_connected(graph: &Graph) -> Option<(NodeHandle, &Upkeep)> {
    let (handle, node) = graph.node_by_id(UPKEEP_ID).ok()?;
    Some((handle, node.try_get_script::<Upkeep>().filter(|upkeep| upkeep.is_connected)?))
}

#[cold]
fn search(graph: &Graph) -> Option<(NodeHandle, &Upkeep)> {
    let nodes = graph.pair_iter().filter(|(_, node)| is_upkeep_node(node));
    let scripts =
        nodes.filter_map(|(handle, node)| Some((handle, node.try_get_script::<Upkeep>()?)));
    scripts.min_by_key(|(_, upkeep)| !upkeep.is_connected)
}

/// Reads a scene's battle, if it has one.
#[inline]
pub fn read_battle<R>(graph: &Graph, read: impl FnOnce(&SceneBattle) -> R) -> Option<R> {
    let (_, upkeep) = find_connected(graph).or_else(|| search(graph))?;
    let mut battle = upkeep.battle.lock();
    battle.restore_batch();
    Some(read(&battle))
}

/// Reads a scene's battle if that is running, which takes no search of a scene that has none.
#[inline]
pub fn read_running_battle<R>(graph: &Graph, read: impl FnOnce(&SceneBattle) -> R) -> Option<R> {
    Some(read(&connected_battle(graph)?.lock()))
}

#[inline]
pub fn connected_battle(graph: &Graph) -> Option<&SharedBattle> {
    Some(&find_connected(graph)?.1.battle)
}

/// Acts on a scene's battle from outside its tick. The battle is started if there is none.
#[inline]
pub fn with_host<R>(graph: &mut Graph, act: impl FnOnce(&mut SceneHost) -> R) -> R {
    let battle = find_connected(graph).map(|(_, upkeep)| upkeep.battle.clone());
    let battle = battle.unwrap_or_else(|| connect(graph));
    let mut battle = battle.lock();
    act(&mut SceneHost::enter(graph, &mut battle, None))
}

/// The battle of a scene whose scripts are running, on a node whose script runs too.
pub fn running_battle(graph: &mut Graph) -> SharedBattle {
    let found = find_connected(graph).filter(|(node, _)| is_active(graph, *node));
    found.map(|(_, upkeep)| upkeep.battle.clone()).unwrap_or_else(|| connect(graph))
}

impl<'a> SceneHost<'a> {
    /// Catches up with what has happened since the battle was last looked at.
    #[inline]
    pub fn enter(
        graph: &'a mut Graph,
        battle: &'a mut SceneBattle,
        resources: Option<&'a ResourceManager>,
    ) -> Self {
        battle.restore_batch();
        let mut host = Self { graph, battle, resources };
        host.follow_shift();
        host
    }
}

/// Puts the scene's battle, or a new one, on a new node. Any other Upkeep node goes, with the meshes that
/// a saved game or a copy has left on it.
#[cold]
fn connect(graph: &mut Graph) -> SharedBattle {
    let found = search(graph).map(|(node, upkeep)| (node, upkeep.battle.clone()));
    let (old_node, shared) = found.unwrap_or_default();
    let mut battle = shared.lock();
    battle.node = old_node;
    if battle.graph_events.is_none() {
        battle.memory.prefab_parts.remove_replacements(graph);
        battle.spawner.adopt_groups(graph);
        let (sender, events) = channel();
        graph.event_broadcaster.subscribe(sender);
        battle.graph_events = Some(events);
    }
    SceneHost::enter(graph, &mut battle, None);
    while let Some((node, _)) = search(graph).filter(|(node, _)| *node != graph.get_root()) {
        remove_upkeep_node(graph, node);
    }

    let upkeep = Upkeep { battle: shared.clone(), is_connected: true };
    let base = BaseBuilder::new().with_name(UPKEEP_NAME).with_script(upkeep);
    let mut pivot = PivotBuilder::new(base).build_node();
    // The engine ignores `BaseBuilder::with_instance_id`.
    Base::field_mut(&mut pivot, "instance_id", &mut |id| {
        _ = id.expect("a node has an instance id").set(Box::new(UPKEEP_ID));
    });
    let node = graph.add_node(pivot);
    battle.node = node;
    if battle.batch.generation == 0 {
        // The game may have removed an earlier battle, whose rockets' ids must not be given again.
        battle.batch.generation =
            derive_seed(node.index().into(), node.generation().into()) as u32 >> 1;
    }
    SceneHost { graph, battle: &mut battle, resources: None }.anchor_upkeep();
    drop(battle);
    shared
}

/// Keeps any node that the game has put under it.
pub fn remove_upkeep_node(graph: &mut Graph, node: NodeHandle) {
    for child in graph[node].children().to_vec() {
        if ![CANVAS_NAME, VOICE_NAME, OLD_SMOKE_NAME].contains(&graph[child].name()) {
            graph.link_nodes_keep_global_transform(child, graph.get_root());
        }
    }
    graph.remove_node(node);
}
