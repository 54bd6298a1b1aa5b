//! What a HUD asks of the plugin.

use crate::{
    plugin::HomingPlugin, rocket_id::RocketId, scripts::launcher::flight_path::predicted_path,
    sim::launcher::flight_path::PredictedPath,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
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
    /// How it is moving. Zero until its first tick.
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
        let Some(state) = self.state.get(scene) else {
            return Vec::new();
        };
        let rockets =
            state.field.incoming.rockets_chasing(target).filter_map(|(rocket, report)| {
                let rocket = RocketId::from(rocket);
                let (position, velocity) = rocket.position_and_velocity(graph)?;
                Some(InboundRocket {
                    rocket,
                    position,
                    velocity,
                    time_to_impact: report.time_to_impact,
                    team: report.team,
                })
            });
        let mut rockets: Vec<_> = rockets.collect();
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
        let field = &self.state.get(scene)?.field;
        predicted_path(graph, field, self.guidance_laws(), launcher, target, seconds)
    }
}
