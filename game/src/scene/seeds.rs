//! Seeds for scripts that were given none. A node's handle would not do, because adding one node
//! changes the handles of others.

use super::pose::{is_active, name_of};
use crate::sim::{geometry::Vec3, node_map::NodeHandle, random::derive_seed};
use fyrox::{
    core::Uuid,
    fxhash::{hash64, FxHashMap},
    graph::SceneGraph,
    scene::graph::Graph,
};

/// Keeps round coordinates off the edge of a cell, where rounding could cross it.
const CELL_OFFSET: f32 = 0.37;

/// Tells apart the scripts that start with the same name, at the same place and in the same tick.
#[derive(Debug, Default)]
pub struct Seeds {
    tick: u64,
    twins: FxHashMap<u64, u64>,
    given: FxHashMap<(NodeHandle, Uuid), u64>,
}

impl Seeds {
    /// The seed of a kind of script on a node that starts in `tick`. `seed` is the plugin's.
    pub fn of(
        &mut self,
        graph: &Graph,
        (node, script): (NodeHandle, Uuid),
        seed: u64,
        tick: u64,
    ) -> u64 {
        self.begin(tick);
        if let Some(given) = self.given.get(&(node, script)) {
            return *given;
        }
        // Unlike the local transform, this does not yet hold a body's first physics step.
        let position = graph.try_get_node(node).map(|it| it.global_position()).unwrap_or_default();
        let new = self.next((name_of(graph, node), script, position), seed, tick);
        self.given.insert((node, script), new);
        new
    }

    /// A new seed for a script that starts at `position`, on a node called `name` or on none.
    pub fn next(
        &mut self,
        (name, script, position): (&str, Uuid, Vec3),
        seed: u64,
        tick: u64,
    ) -> u64 {
        self.begin(tick);
        let cell: [i64; 3] = position.map(|it| (it + CELL_OFFSET).floor() as i64).into();
        let identity = derive_seed(seed, hash64(&(name, script, cell, tick)));
        let twins = self.twins.entry(identity).or_default();
        *twins += 1;
        derive_seed(identity, *twins)
    }

    fn begin(&mut self, tick: u64) {
        if std::mem::replace(&mut self.tick, tick) != tick {
            self.twins.clear();
            self.given.clear();
        }
    }
}

/// The seed that a script has when its scene starts, in a game whose plugin has the default seed.
pub fn first_seed(graph: &Graph, node: NodeHandle, script: Uuid) -> u64 {
    // The engine starts scripts in the order of their nodes, which is what tells twins apart.
    let mut seeds = Seeds::default();
    for (other, it) in graph.pair_iter().take_while(|(other, _)| *other != node) {
        if it.scripts().any(|it| it.id() == script)
            && it.name() == name_of(graph, node)
            && is_active(graph, other)
        {
            seeds.of(graph, (other, script), 0, 0);
        }
    }
    seeds.of(graph, (node, script), 0, 0)
}
