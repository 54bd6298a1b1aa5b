//! The imports and lookups that every script of the games uses.

pub use crate::player_io::{Controls, Hud, PlayerIo};
pub use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{graph::Graph, node::Node, Scene},
    script::{ScriptContext, ScriptTrait},
};

use crate::plugin::DemoPlugin;
use fyrox_homing::{Event, EventReader, HomingPlugin};

/// None when nobody is playing, as under `simulate`.
pub fn player_io<'a>(ctx: &'a mut ScriptContext) -> Option<&'a mut PlayerIo> {
    ctx.plugins.of_type_mut::<DemoPlugin>().map(|plugin| &mut plugin.player_io)
}

/// The player's controls for this tick.
pub fn take_controls(ctx: &mut ScriptContext) -> Controls {
    player_io(ctx).map(PlayerIo::take_controls).unwrap_or_default()
}

/// The part of a game that takes the player's choices and shows them. It runs in a pause too, when the engine
/// runs no scripts.
pub trait Choices: ScriptTrait + Clone {
    /// `own` is the script's node, which may not hold the script at the time.
    fn respond(&mut self, scene: &mut Scene, own: Handle<Node>, player_io: &mut PlayerIo);

    fn respond_in_tick(&mut self, ctx: &mut ScriptContext) {
        let nobody = &mut PlayerIo::default();
        let plugin = ctx.plugins.of_type_mut::<DemoPlugin>();
        let player_io = plugin.map_or(nobody, |it| &mut it.player_io);
        player_io.responder = Some(Self::respond_in_pause);
        self.respond(ctx.scene, ctx.handle, player_io);
    }

    fn respond_in_pause(scene: &mut Scene, player_io: &mut PlayerIo) -> Option<()> {
        let (own, script) = scene
            .graph
            .pair_iter()
            .find_map(|(own, node)| Some((own, node.try_get_script::<Self>()?)))?;
        let mut script = script.clone();
        script.respond(scene, own, player_io);
        *script_of(&mut scene.graph, own)? = script;
        Some(())
    }
}

/// This scene's events that `reader` has not seen.
pub fn new_events(ctx: &ScriptContext, reader: &mut EventReader) -> Vec<Event> {
    let Some(plugin) = ctx.plugins.of_type_ref::<HomingPlugin>() else {
        return Vec::new();
    };
    plugin.events(reader).filter(|event| event.scene == ctx.scene_handle).copied().collect()
}

pub fn script_of<T: ScriptTrait>(graph: &mut Graph, node: Handle<Node>) -> Option<&mut T> {
    graph.try_get_node_mut(node).ok()?.try_get_script_mut()
}

pub fn children(graph: &Graph, node: Handle<Node>) -> Vec<Handle<Node>> {
    graph.try_get_node(node).map(|node| node.children().to_vec()).unwrap_or_default()
}

pub fn position(graph: &Graph, node: Handle<Node>) -> Vector3<f32> {
    graph.try_get_node(node).map(|node| node.global_position()).unwrap_or_default()
}
