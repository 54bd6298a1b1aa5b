//! What a HUD, or an enemy that dodges, asks of the plugin.

use super::{plugin::HomingPlugin, rocket_id::RocketId};
use crate::{
    host::battle::SceneBattle,
    scene::observer::Observer,
    scripts::{
        launcher::flight_path::PathScene,
        turret::gunsight::{Gunsight, LeadMarker},
        weapon::turret_above,
    },
    settings::side::SideSpec,
    sim::{
        battlefield::actor::Relation,
        motion::Motion,
        node_map::NodeHandle,
        rocket::{
            foresight::PredictedPath,
            hazards::{Danger, Hazards, Place},
            prediction::can_steer,
        },
    },
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node, Scene},
};

/// How many seconds ahead `inbound` looks for shots that are not chasing anything.
const INBOUND_SECONDS: f32 = 10.0;

/// A rocket that is on its way to a node or a place.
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
    /// Where it will burst, or else pass nearest.
    pub impact: Vector3<f32>,
    /// How far its blast reaches.
    pub blast_radius: f32,
    /// Its team.
    pub team: u32,
}

/// In each of these, `graph` is the graph of `scene`.
impl HomingPlugin {
    /// The rockets that are chasing `target` and can still reach it, and the enemy shots and shells that will
    /// hit it, graze it or catch it in their blast if it keeps its velocity. The first to arrive is first.
    pub fn inbound(
        &self,
        scene: Handle<Scene>,
        graph: &Graph,
        target: Handle<Node>,
    ) -> Vec<InboundRocket> {
        let read = |battle: &mut SceneBattle| {
            let battlefield = &battle.battlefield;
            let actor = battlefield.actors.get(target);
            let place = actor.map(|actor| Place {
                motion: Motion::steady(actor.motion.position, actor.motion.velocity),
                radius: 2.0 * actor.radius,
                target: Some((target, actor.outer_radius(&battlefield.colliders))),
                seconds: INBOUND_SECONDS,
            });
            let mut dangers =
                place.map(|place| battle.dangers_to(graph, &place)).unwrap_or_default();
            dangers.retain(|(id, _)| !battle.is_homing(graph, *id));

            let chasers = battle.battlefield.incoming.rockets_chasing(target);
            dangers.extend(chasers.filter_map(|(id, report)| {
                let rocket = battle.rocket(graph, id)?;
                let seconds = report.time_to_impact;
                let actor = battle.battlefield.actors.get(target);
                let travel = actor.map(|actor| actor.motion.travel(seconds)).unwrap_or_default();
                let point =
                    rocket.state.on_layer(rocket.state.lock.last_seen.unwrap_or_default() + travel);
                (actor.is_none() || battle.is_homing(graph, id))
                    .then_some((id, Danger { seconds, point }))
            }));
            battle.describe(graph, dangers)
        };
        self.read_battle(scene, read).unwrap_or_default()
    }

    /// The rockets of any team that within some seconds will pass within `radius` of a point, or burst near
    /// enough for their blast to reach that far. The first to arrive is first. All the calls of one tick
    /// share their work, so each enemy can ask.
    pub fn inbound_near(
        &self,
        scene: Handle<Scene>,
        graph: &Graph,
        point: Vector3<f32>,
        radius: f32,
        seconds: f32,
    ) -> Vec<InboundRocket> {
        let place = Place { motion: Motion::still(point), radius, target: None, seconds };
        let read = |battle: &mut SceneBattle| {
            let dangers = battle.dangers_to(graph, &place);
            battle.describe(graph, dangers)
        };
        self.read_battle(scene, read).unwrap_or_default()
    }

    /// Where the next rocket of the [`Launcher`](crate::Launcher) on a node would fly in its first
    /// `seconds`, up to 60, if it were fired at `target` now. With `Handle::NONE` it goes for its turret's
    /// target or point, or else finds its own. Targets are taken to keep their velocities.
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
        self.read_rack(scene, graph, turret_above(graph, launcher).unwrap_or(launcher), |scene| {
            let weapon = scene.weapons.iter().find(|weapon| weapon.station.node == launcher)?;
            scene.predict(&weapon.station, target, seconds, true)
        })
    }

    /// Where the first weapon of the [`Turret`](crate::Turret) on a node points, where its shot would land,
    /// and how far it can shoot. None until the turret has run with an armed weapon.
    pub fn gunsight(
        &self,
        scene: Handle<Scene>,
        graph: &Graph,
        turret: Handle<Node>,
    ) -> Option<Gunsight> {
        self.read_rack(scene, graph, turret, |scene| scene.gunsight(turret))
    }

    /// Where to aim that weapon in order to hit an enemy. None if no shot could.
    pub fn lead_marker(
        &self,
        scene: Handle<Scene>,
        graph: &Graph,
        turret: Handle<Node>,
        enemy: Handle<Node>,
    ) -> Option<LeadMarker> {
        self.read_rack(scene, graph, turret, |scene| scene.lead_marker(turret, enemy))
    }

    /// `mount` is a turret's node, or that of a weapon that has no turret.
    fn read_rack<R>(
        &self,
        scene: Handle<Scene>,
        graph: &Graph,
        mount: NodeHandle,
        read: impl FnOnce(&PathScene) -> Option<R>,
    ) -> Option<R> {
        self.read_battle(scene, |battle| {
            let rack = battle.racks.get(mount)?;
            let battlefield = &battle.battlefield;
            let observer = Observer { graph, clock: battlefield.clock, driven: &battle.driven };
            let mount_velocity = rack.mount_velocity;
            read(&PathScene { observer, battlefield, mount_velocity, weapons: &rack.weapons })
        })?
    }
}

impl SceneBattle {
    fn is_homing(&self, graph: &Graph, id: NodeHandle) -> bool {
        self.rocket(graph, id).is_some_and(|rocket| {
            can_steer(&rocket.spec, &rocket.state) && rocket.state.lock.target.node.is_some()
        })
    }

    /// For a target, only its enemies' rockets count.
    fn dangers_to(&mut self, graph: &Graph, place: &Place) -> Vec<(NodeHandle, Danger)> {
        let known = self.hazards.take();
        let battlefield = &self.battlefield;
        let mut hazards = known.unwrap_or_else(|| Hazards::new(self.rockets(graph), battlefield));
        let target = place.target.and_then(|(target, _)| battlefield.actors.get(target));
        let counts = |team| {
            target.is_none_or(|target| target.relation(SideSpec::of_team(team)) != Relation::Friend)
        };
        let dangers = hazards.near(place, battlefield, counts, |id| self.rocket(graph, id));
        self.hazards = Some(hazards);
        dangers
    }

    fn describe(&self, graph: &Graph, dangers: Vec<(NodeHandle, Danger)>) -> Vec<InboundRocket> {
        let described = dangers.into_iter().filter_map(|(id, Danger { seconds, point })| {
            let rocket = self.rocket(graph, id).filter(|rocket| rocket.exists())?;
            Some(InboundRocket {
                rocket: id.into(),
                position: rocket.pose_before(0.0).position,
                velocity: rocket.velocity(),
                time_to_impact: seconds,
                impact: point,
                blast_radius: rocket.spec.warhead.blast_radius,
                team: rocket.state.team,
            })
        });
        let mut rockets = Vec::from_iter(described);
        rockets.sort_by(|a, b| a.time_to_impact.total_cmp(&b.time_to_impact));
        rockets
    }
}
