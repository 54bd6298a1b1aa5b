//! Tells a game's own scripts on a rocket what the rocket does.

use super::fields::Rocket;
use crate::{messages::RocketEvent, scene::pose::subtree, scripts::prelude::*};
use fyrox::script::Script;

/// The ids of the library's scripts differ only in their last byte.
fn is_ours(script: &Script) -> bool {
    script.id().as_u128() >> 8 == Rocket::type_uuid().as_u128() >> 8
}

/// Sends an event to the game's scripts on and under the running node. False if there are none.
pub fn tell(context: &SceneContext, event: RocketEvent) -> bool {
    let (graph, mut has_told) = (context.graph(), false);
    let mut tell_node = |(handle, node): (NodeHandle, &Node)| {
        if !node.scripts().all(is_ours) {
            context.sender.send_to_target(handle, event);
            has_told = true;
        }
    };
    // Walking a subtree allocates, and a rocket is often one node.
    let node = &graph[context.node];
    if node.children().is_empty() {
        tell_node((context.node, node));
    } else {
        subtree(graph, context.node).for_each(tell_node);
    }
    has_told
}
