//! What a HUD asks of the plugin.

use super::{plugin::HomingPlugin, rocket_id::RocketId};
use crate::{
    host::battle::SceneBattle,
    scene::observer::Observer,
    scripts::{launcher::flight_path::PathScene, rocket::fields::Rocket, weapon::turret_above},
    sim::launcher::flight_path::PredictedPath,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene},
};

/// A rocket that is on its way to a node.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct InboundRocket {
    /// The rocket.
    pub rocket: RocketId,
    /// Where it is.
    pub position: Vector3<f32>,
    /// How it is moving.
    pub velocity: Vector3<f32>,
    /// Seconds until it should arrive.
    pub time_to_impact: f32,
    /// Its team.
    pub team: u32,
}

impl HomingPlugin {
    /// The rockets that are chasing `target` and can still reach it, the first to arrive first.
    /// `graph` is the graph of `scene`.
    pub fn inbound(
        &self,
        scene: Handle<Scene>,
        graph: &Graph,
        target: Handle<Node>,
    ) -> Vec<InboundRocket> {
        let read = |battle: &mut SceneBattle| {
            let chasers =
                battle.battlefield.incoming.rockets_chasing(target).filter_map(|(id, report)| {
                    let on_node =
                        || Some(&graph.try_get_node(id).ok()?.try_get_script::<Rocket>()?.live);
                    let rocket =
                        battle.batch.rockets.get(id).map(|rocket| &rocket.live).or_else(on_node)?;
                    rocket.exists().then(|| InboundRocket {
                        rocket: id.into(),
                        position: rocket.pose_before(0.0).position,
                        velocity: rocket.velocity(),
                        time_to_impact: report.time_to_impact,
                        team: report.team,
                    })
                });
            chasers.collect()
        };
        let mut rockets: Vec<_> = self.read_battle(scene, read).unwrap_or_default();
        rockets.sort_by(|a, b| a.time_to_impact.total_cmp(&b.time_to_impact));
        rockets
    }

    /// Where the next rocket of the [`Launcher`](crate::Launcher) on a node would fly in its first
    /// `seconds`, up to 60, if it were fired at `target` now. With `Handle::NONE` the rocket finds
    /// its own target. `graph` is the graph of `scene`.
    ///
    /// Targets are taken to keep their velocities, and all else to stand still. Each call copies
    /// the scene's targets and colliders, so ask for the player's launcher and not for every turret.
    ///
    /// None if the node has no launcher, or that has not yet run with a rocket to fire.
    pub fn predicted_path(
        &self,
        scene: Handle<Scene>,
        graph: &Graph,
        launcher: Handle<Node>,
        target: Handle<Node>,
        seconds: f32,
    ) -> Option<PredictedPath> {
        self.read_battle(scene, |battle| {
            let rack = battle.racks.get(turret_above(graph, launcher).unwrap_or(launcher))?;
            let weapon = rack.weapons.iter().find(|weapon| weapon.station.node == launcher)?;
            let battlefield = &battle.battlefield;
            let observer = Observer { graph, clock: battlefield.clock, driven: &battle.driven };
            let scene = PathScene { observer, battlefield, mount_velocity: rack.mount_velocity };
            scene.predict(launcher, weapon.station.seed, target, seconds)
        })?
    }
}
