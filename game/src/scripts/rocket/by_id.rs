//! Finds, reads and commands a rocket of any kind by its id.

use super::fields::Rocket;
use crate::{
    messages::RocketCommand,
    rocket_id::RocketId,
    scene::{pose::world_matrix, spawn},
    scripts::{batch::store, prelude::*},
    sim::geometry::origin,
    snapshot::RocketSnapshot,
};

impl RocketId {
    /// Every rocket that has been launched in a scene and has not ended.
    pub fn all(graph: &Graph) -> impl Iterator<Item = Self> + '_ {
        let nodes = graph.pair_iter().filter(|(_, it)| it.has_script::<Rocket>()).map(|it| it.0);
        let batched =
            store::find(graph).into_iter().flat_map(|it| it.rockets.iter().map(|it| it.0));
        nodes.chain(batched).map(Self::from)
    }

    /// Where the rocket is, and what it is chasing. None until its first tick, and once it has ended.
    pub fn snapshot(self, graph: &Graph) -> Option<RocketSnapshot> {
        if self.is_batched() {
            return store::find(graph)?.rockets.get(self.as_target())?.snapshot();
        }
        graph.try_get_node(self.node()).ok()?.try_get_script::<Rocket>()?.snapshot()
    }

    /// Gives the rocket an order. False if it has ended.
    pub fn command(self, graph: &mut Graph, command: RocketCommand) -> bool {
        if self.is_batched() {
            let batch = store::find_mut(graph);
            return batch.is_some_and(|batch| batch.command(self.as_target(), command));
        }

        let node = graph.try_get_node_mut(self.node()).ok();
        let Some(rocket) = node.and_then(|it| it.try_get_script_mut::<Rocket>()) else {
            return false;
        };
        rocket.obey(command);
        if command == RocketCommand::Remove {
            spawn::remove(graph, self.node());
        }
        true
    }

    pub(crate) fn position_and_velocity(self, graph: &Graph) -> Option<(Vec3, Vec3)> {
        if self.is_batched() {
            let rocket = store::find(graph)?.rockets.get(self.as_target())?;
            return Some((rocket.position(), rocket.velocity()));
        }
        let script = graph.try_get_node(self.node()).ok()?.try_get_script::<Rocket>();
        let velocity = script.map(Rocket::velocity).unwrap_or_default();
        Some((origin(&world_matrix(graph, self.node())), velocity))
    }
}
