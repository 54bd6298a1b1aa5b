//! A small scene that runs with no engine, for the editor to show effects and rockets as the game does. It has
//! no physics and makes no sound.

use super::{
    scene_host::SceneHost,
    tick_progress::{Tick, TickStamp},
    upkeep::with_host,
};
use crate::{
    scene::spawn,
    sim::{
        action::{Action, Host},
        geometry::Pose,
        node_map::NodeHandle,
        rocket::spec::RocketSpec,
    },
};
use fyrox::{
    core::parking_lot::{Mutex, MutexGuard},
    graph::SceneGraph,
    scene::graph::Graph,
};
use std::sync::Arc;

/// The engine's messages about its nodes pile up unread, so make a new one for each showing.
#[derive(Debug)]
pub struct Stage {
    graph: Arc<Mutex<Graph>>,
    seconds: f32,
}

impl Default for Stage {
    fn default() -> Self {
        Self { graph: Arc::new(Mutex::new(Graph::new())), seconds: 0.0 }
    }
}

impl Stage {
    /// Its nodes.
    pub fn graph(&self) -> MutexGuard<'_, Graph> {
        self.graph.lock()
    }

    /// How long it has run.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    fn with_host<R>(&self, act: impl FnOnce(&mut SceneHost) -> R) -> R {
        with_host(&mut self.graph(), act)
    }

    /// Plays an effect or shows a beam.
    pub fn carry_out(&self, action: Action) {
        self.with_host(|host| host.carry_out(&mut vec![action]));
    }

    /// Adds the nodes of a rocket's prefab.
    pub fn spawn(&self, rocket: &RocketSpec, pose: Pose) -> Option<NodeHandle> {
        let prefab = rocket.source.prefab.as_ref()?.resource();
        self.with_host(|host| {
            host.battle.spawner.spawn(host.graph, &prefab, Some(rocket.source.node), pose)
        })
    }

    /// Runs one tick.
    pub fn step(&mut self, dt: f32) {
        self.seconds += dt;
        let stamp = TickStamp { elapsed: self.seconds, updates: 0 };
        self.with_host(|host| {
            while host.run_tick(&Tick { stamp, real_dt: dt, time_scale: 1.0, has_scripts: true }) {}
            host.battle.outbox = Default::default();

            let graph = &mut *host.graph;
            let mortal: Vec<_> = graph
                .pair_iter()
                .filter_map(|(handle, node)| Some((handle, node.lifetime()?)))
                .collect();
            for (node, seconds) in mortal {
                if seconds <= dt {
                    spawn::remove(graph, node);
                } else if let Ok(node) = graph.try_get_node_mut(node) {
                    node.set_lifetime(Some(seconds - dt));
                }
            }
            graph.update_hierarchical_data();
        });
    }

    /// Whether any rocket, trail, particle or effect is left.
    pub fn is_busy(&self) -> bool {
        self.with_host(|host| host.battle.has_work())
    }

    /// The graph, ready to be drawn by a canvas.
    pub fn drawn(&self) -> Arc<Mutex<Graph>> {
        self.with_host(|host| host.battle.draw(host.graph));
        self.graph.clone()
    }
}
