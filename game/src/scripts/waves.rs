//! The Waves and Spawner scripts. `host/spawning.rs` steps them.

use super::prelude::*;
use crate::{
    scene::pose::{ancestors, subtree},
    settings::route::RouteEnd,
};

settings! {
    /// Sends enemies in waves. Each child of this node is one wave, with one or more Spawner scripts on or under
    /// it. A wave is over when all that it has sent is dead or has left.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e42b")]
    pub struct Waves {
        /// Seconds from the end of one wave to the start of the next.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5, tag = "s")]
        pub pause: f32 = 0.0,
        /// Starts again after the last wave, with speeds this many times as high in each round.
        #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
        pub repeat: Option<f32> = None,
    }
    state {
        pub(crate) cleared: u32,
        pub(crate) leaked: u32,
        pub(crate) has_started: bool,
        pub(crate) has_ended: bool,
        /// Seconds of the pause that are left.
        pub(crate) rest: f32,
    }
}

impl Waves {
    /// How many waves are over, which is also the number of the present one, counted from 0.
    pub fn cleared(&self) -> u32 {
        self.cleared
    }

    /// How many of its enemies have reached the end of their routes alive.
    pub fn leaked(&self) -> u32 {
        self.leaked
    }

    /// Whether the last wave is over.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Starts a wave in the next tick, counted from 0. The enemies of the present wave stay.
    pub fn skip_to(&mut self, wave: u32) {
        (self.cleared, self.has_started, self.has_ended, self.rest) = (wave, false, false, 0.0);
    }

    /// The nodes of its waves, in order. `own` is the script's node.
    pub fn waves(graph: &Graph, own: Handle<Node>) -> Vec<Handle<Node>> {
        let children = graph.try_get_node(own).map_or(&[][..], |node| node.children());
        let is_wave = |child: &NodeHandle| {
            graph[*child].is_enabled() && spawners_under(graph, *child).next().is_some()
        };
        children.iter().copied().filter(is_wave).collect()
    }
}

settings! {
    /// Sends a group of enemies down a route. Under a Waves script it waits for its wave, and anywhere else it
    /// starts at once. It gives each enemy a Patrol script, unless the prefab has one.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e42c")]
    pub struct Spawner {
        /// The prefab to send.
        pub enemy: Option<ModelResource> = None,
        /// The node with the Route script. Left empty, it takes the route that is nearest to this node.
        pub route: Handle<Node> = Handle::NONE,
        /// How many to send. Unticked, it never stops.
        #[reflect(min_value = 0.0, max_value = 1e6, step = 1.0)]
        pub count: Option<u32> = Some(5),
        /// Seconds from one enemy to the next.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1, tag = "s")]
        pub gap: f32 = 1.5,
        /// Seconds before the first.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5, tag = "s")]
        pub delay: f32 = 0.0,
        /// In place of the speed of the prefab's Patrol script, or of 4 if it has none.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.5, tag = "m/s")]
        pub speed: Option<f32> = None,
        /// In place of the Max of the prefab's Health script.
        #[reflect(min_value = 0.001, max_value = 1e12, step = 10.0)]
        pub health: Option<f32> = None,
        /// It waits while this many of its enemies are alive. There are never more than 10,000.
        #[reflect(min_value = 1.0, max_value = 10000.0, step = 1.0)]
        pub max_alive: Option<u32> = None,
        /// Each enemy keeps up to this far to either side of the route, along each of the world's axes.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.5, tag = "m")]
        pub scatter: Vector3<f32> = Vector3::zeros(),
        /// What they do at the route's last point. With Remove, that is a leak. With Loop, each starts anywhere
        /// on the route.
        pub at_end: RouteEnd = RouteEnd::Remove,
        /// Whether they turn to face the way that they go.
        pub face_ahead: bool = true,
    }
    state {
        /// Seconds since it started, less the gaps that have gone by.
        pub(crate) clock: f32,
        pub(crate) sent: u32,
        pub(crate) alive: Vec<NodeHandle>,
    }
}

/// A gap of 0 with no count must not fill memory.
const MAX_ALIVE: u32 = 10_000;

impl Spawner {
    /// Its enemies that have neither died nor left.
    pub fn alive(&self) -> &[Handle<Node>] {
        &self.alive
    }

    pub(crate) fn has_sent_all(&self) -> bool {
        self.count.is_some_and(|count| self.sent >= count)
    }

    /// Whether an enemy is to be sent now. Time in which there is no room for it is not made up for later.
    pub(crate) fn is_due(&mut self) -> bool {
        let has_room = (self.alive.len() as u32) < self.max_alive.unwrap_or(MAX_ALIVE);
        if !has_room || self.has_sent_all() {
            self.clock = self.clock.min(*self.delay);
            return false;
        }
        self.clock >= *self.delay
    }
}

/// The nodes on and under a node that have a Spawner script.
pub fn spawners_under(graph: &Graph, node: NodeHandle) -> impl Iterator<Item = NodeHandle> + '_ {
    subtree(graph, node).filter(|(_, it)| it.has_script::<Spawner>()).map(|(handle, _)| handle)
}

/// The node of the Waves script that starts the spawners on a node.
pub fn waves_above(graph: &Graph, node: NodeHandle) -> Option<NodeHandle> {
    ancestors(graph, node)
        .skip(1)
        .find(|(_, it)| it.has_script::<Waves>())
        .map(|(handle, _)| handle)
}
