//! Starts a new rocket's flight.

use super::{
    binding::{is_plain, NodeBinding},
    fields::{split, Rocket, RocketExtras},
};
use crate::{
    events::{EventKind, Launch},
    launch::{LaunchRecord, Recorded, RocketLaunch},
    rocket_id::RocketId,
    scene::{
        physics::{make_self_propelled, physics_space, Body},
        pose::{subtree, world_matrix},
        space::{space_of, SpaceHints},
        spawn,
    },
    scripts::{
        avoidance::Avoidance, bounce::Bounce, cluster::Cluster, converge::Converge, pierce::Pierce,
        prelude::*, target::Target,
    },
    settings::side::Kind,
    sim::{
        battlefield::{actors::Relation, colliders::Layer},
        geometry::{facing, origin, rotation_of, shortest_turn, unit, vector_through, Space},
        rocket::{
            state::{RocketSettings, RocketState},
            step::{self, StartPose},
        },
    },
};
use fyrox::{core::Uuid, scene::rigidbody::RigidBodyType};

/// Starts a flight of any kind, and tells the game. `prefab` finds the id of the rocket's prefab.
pub fn start_flight(
    context: &mut SceneContext,
    rocket: &RocketSettings,
    state: &mut RocketState,
    start: StartPose,
    prefab: impl FnOnce(&Graph) -> Option<Uuid>,
) {
    let StartPose { space, position, .. } = start;
    if state.origin.shooter.is_none() && state.origin.depth == 0 {
        state.origin.shooter = caster_at(context, rocket, space, position);
    }
    step::take_off(rocket, state, context.field(), start);

    let (id, departure) = (RocketId::from(rocket.node), state.departure.get());
    let carrier = RocketId::from(departure.carrier);
    let launch = Launch {
        rocket: id.node(),
        rocket_id: id,
        launcher: state.origin.launcher,
        turret: state.origin.turret,
        carrier: carrier.node(),
        carrier_id: departure.carrier.is_some().then_some(carrier),
        team: rocket.side.team,
        position,
    };
    context.emit(departure.delay, EventKind::Launched(launch));
    context.note_rocket_space(space);
    if !state.origin.is_replica {
        context.record_launch(|graph| LaunchRecord {
            rocket: id,
            prefab: prefab(graph),
            launch: recorded_launch(rocket, state, position),
        });
    }
}

/// The launch of a rocket that has just taken off from `position`.
fn recorded_launch(rocket: &RocketSettings, state: &RocketState, position: Vec3) -> RocketLaunch {
    let (RocketState { origin, flight, .. }, kinds) = (state, rocket.kinds);
    let departure = state.departure.get();
    let recorded = Recorded {
        space: flight.space,
        delay: departure.delay,
        pivot: departure.pivot,
        depth: origin.depth,
        enemy_tag: (*rocket.enemies.enemy_tag).clone(),
        kinds: [*kinds.ground, *kinds.air, *kinds.rockets, *kinds.custom],
        custom_kinds: (*kinds.custom_names).clone(),
        avoids_overkill: *rocket.seeker.avoid_overkill,
        salvo: departure.salvo,
    };
    RocketLaunch {
        position,
        direction: flight.heading(rocket.forward),
        shooter: origin.shooter,
        team: Some(rocket.side.team),
        target: state.lock.as_launch_target(),
        velocity: flight.drift,
        damage: Some(*rocket.warhead.damage),
        speed: Some(*rocket.motor.speed),
        turn_rate: Some(*rocket.steering.turn_rate),
        payload: origin.payload,
        seed: departure.seed,
        is_replica: false,
        recorded: Some(recorded),
    }
}

/// The character or vehicle that a rocket with no shooter was put inside, unless that is an enemy.
fn caster_at(
    context: &SceneContext,
    rocket: &RocketSettings,
    space: Space,
    point: Vec3,
) -> NodeHandle {
    let (graph, field) = (context.graph(), context.field());
    let caster = field.colliders.around(&Layer::SOLID, space, point, 0.0).find_map(|collider| {
        let actor = field.actors.target(collider.owner);
        let body = graph.try_get_node(collider.body).ok().and_then(Body::of);
        let is_caster = match actor {
            Some(actor) => actor.relation(rocket.side) != Relation::Enemy,
            None => body.is_some_and(|it| it.kind != RigidBodyType::Static),
        };
        let is_inside = || !collider.is_under(rocket.node) && collider.contains(space, point);
        (is_caster && !collider.surface.is_shield() && is_inside())
            .then(|| actor.map_or(collider.body, |it| it.node))
    });
    caster.unwrap_or_default()
}

impl Rocket {
    /// Starts the flight from the node's pose. False if the node has no usable pose.
    #[cold]
    pub(super) fn take_off(&mut self, context: &mut SceneContext) -> bool {
        let (graph, node) = (context.graph(), context.node);
        let matrix = world_matrix(graph, node);
        if !matrix.norm_squared().is_finite() {
            let problem = "its position, rotation or scale is not a number, so it was removed. Reset its transform.";
            context.warn(Self::NAME, node, problem);
            context.field_mut().incoming.retire(node);
            spawn::remove(context.graph_mut(), node);
            self.state.has_ended = true;
            return false;
        }

        let fired_in = self.state.departure.get().space;
        let hints = SpaceHints { dimension: *self.shape.dimension, ammunition: None };
        let space =
            fired_in.unwrap_or_else(|| space_of(graph, node, hints, &context.field().colliders));
        let forward = self.shape.forward.vector(space);
        let nose = vector_through(&matrix, forward);
        // A launch from code may not have known the space, and so which way the nose is.
        let asked =
            self.state.departure.get_mut().heading.take().and_then(|it| unit(space.flatten(it)));
        let heading = asked.or(unit(space.flatten(nose))).unwrap_or(forward);
        let rotation = match space {
            Space::ThreeD => {
                let rotation = rotation_of(&matrix);
                shortest_turn(rotation * forward, heading, space) * rotation
            }
            Space::TwoD => facing(forward, heading, space),
        };
        let transform = graph[node].local_transform();
        let model_turn = (!is_plain(transform)).then(|| {
            let parent = rotation_of(&world_matrix(graph, graph[node].parent()));
            rotation.inverse() * parent * **transform.pre_rotation() * **transform.rotation()
        });
        let position = origin(&matrix);
        self.binding = NodeBinding {
            radius: if fired_in.is_some() {
                self.binding.radius
            } else {
                self.radius_on(graph, node)
            },
            length_scale: nose.norm(),
            layer: position.z,
            model_turn,
            has_body: Body::of(&graph[node]).is_some(),
            has_avoidance: graph[node].has_script::<Avoidance>(),
            shared_team: graph[node].has_script::<Target>().then_some(*self.side.team),
            has_cluster: graph[node].has_script::<Cluster>(),
            has_abilities: graph[node].has_script::<Pierce>()
                || graph[node].has_script::<Bounce>()
                || graph[node].has_script::<Converge>(),
            ..NodeBinding::default()
        };
        self.take_over_nodes(context.graph_mut(), node);

        self.state.departure.get_mut().seed.get_or_insert_with(|| context.node_seed::<Self>());
        self.state.flight.space = space;
        let start = StartPose { space, position, rotation, nose: self.nose() };
        let (rocket, state) = split(self, node, RocketExtras::default());
        let prefab = |graph: &Graph| graph[node].resource().map(|it| it.resource_uuid());
        start_flight(context, &rocket, state, start, prefab);
        true
    }

    /// How far the tip is ahead of the node, in world units.
    #[inline]
    pub(super) fn nose(&self) -> f32 {
        *self.shape.nose_offset * self.binding.length_scale
    }

    fn take_over_nodes(&mut self, graph: &mut Graph, node: NodeHandle) {
        let parts = subtree(graph, node).filter(|(_, part)| physics_space(part).is_some());
        for part in parts.map(|(part, _)| part).collect::<Vec<_>>() {
            make_self_propelled(&mut graph[part]);
        }
        let node = &mut graph[node];
        if node.lifetime().is_some() {
            self.limit_lifetime_to(node);
            node.set_lifetime(None);
        }
        if let Some(target) = node.try_get_script_mut::<Target>() {
            (*target.team, *target.kind) = (*self.side.team, Kind::Rocket);
        }
    }
}
