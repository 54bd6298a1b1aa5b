//! From a launch request to a node in the scene, and from that node to a flight.

use super::{
    binding::{is_plain, place_exactly, NodeBinding},
    fields::{split, Rocket, RocketExtras},
    prefab::{LaunchSettings, RocketPrefabInfo},
};
use crate::{
    events::{EventKind, Launch},
    scene::{
        physics::{make_self_propelled, physics_space, Body},
        pose::{subtree, world_matrix},
        space::{space_of, SpaceHints},
        spawn,
    },
    scripts::{avoidance::Avoidance, cluster::Cluster, prelude::*, target::Target},
    settings::side::Kind,
    sim::{
        battlefield::actors::Relation,
        geometry::{facing, origin, rotation_of, shortest_turn, unit, vector_through, Space},
        rocket::state::RocketSettings,
        rocket::{
            launch::{LaunchOrigin, LaunchRequest},
            step::{self, StartPose},
        },
    },
};
use fyrox::scene::rigidbody::RigidBodyType;

/// Spawns a rocket, which flies later in this tick. None at the cap on rockets.
pub fn launch(
    context: &mut SceneContext,
    prefab: &RocketPrefabInfo,
    request: &LaunchRequest,
    settings: &LaunchSettings,
) -> Option<NodeHandle> {
    if !context.has_room_for_rockets() {
        context.warn_of_rocket_cap();
        return None;
    }
    let (space, pose) = prefab.info.start(request)?;
    let node = context.spawn(&prefab.prefab, Some(prefab.info.node), pose)?;

    let (graph, field) = context.graph_and_field_mut();
    let rocket = fit_instance(graph, node, prefab, space)?;
    prefab.info.configure(rocket, request, space, settings);
    let (rocket, state) = split(rocket, node, RocketExtras::default());
    step::report_launch(&rocket, state, request.position, field);
    Some(node)
}

/// Puts a new instance exactly on its pose, and returns its script.
#[inline]
pub(super) fn fit_instance<'a>(
    graph: &'a mut Graph,
    node: NodeHandle,
    prefab: &RocketPrefabInfo,
    space: Space,
) -> Option<&'a mut Rocket> {
    if !is_plain(graph[node].local_transform()) {
        point_nose_along_pose(graph, node, prefab.info.rocket.shape.forward.vector(space), space);
    }
    graph[node].try_get_script_mut()
}

/// The character or vehicle that a rocket with no shooter was put inside, unless that is an enemy.
fn caster_at(
    context: &SceneContext,
    rocket: &RocketSettings,
    space: Space,
    point: Vec3,
) -> NodeHandle {
    let (graph, field) = (context.graph(), context.field());
    let caster = field.colliders.around(space, point, 0.0).find_map(|collider| {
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

/// Corrects a new instance whose pre-rotation, offsets or flip have taken it off the pose it was given.
#[cold]
fn point_nose_along_pose(graph: &mut Graph, node: NodeHandle, forward: Vec3, space: Space) {
    let transform = graph[node].local_transform_mut();
    let (position, wanted) = (**transform.position(), **transform.rotation());
    // What the transform does to the nose apart from its rotation and pre-rotation.
    let rotation = **transform.pre_rotation() * wanted;
    let nose = rotation.inverse() * vector_through(&transform.matrix(), forward);
    let correction = shortest_turn(unit(space.flatten(nose)).unwrap_or(forward), forward, space);
    place_exactly(transform, position, wanted * correction);
    graph.update_hierarchical_data_for_descendants(node);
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

        let fired_in = self.state.origin.space;
        let hints = SpaceHints { dimension: *self.shape.dimension, ammunition: None };
        let space =
            fired_in.unwrap_or_else(|| space_of(graph, node, hints, &context.field().colliders));
        let forward = self.shape.forward.vector(space);
        let nose = vector_through(&matrix, forward);
        // A launch from code may not have known the space, and so which way the nose is.
        let asked = self.state.origin.heading.take().and_then(|it| unit(space.flatten(it)));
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
            ..NodeBinding::default()
        };
        self.take_over_nodes(context.graph_mut(), node);

        self.state.origin.seed.get_or_insert_with(|| context.node_seed::<Self>());
        self.state.flight.space = space;
        let nose = self.nose();
        let (rocket, state) = split(self, node, RocketExtras::default());
        if state.origin.shooter.is_none() && state.origin.depth == 0 {
            state.origin.shooter = caster_at(context, &rocket, space, position);
        }
        step::take_off(
            &rocket,
            state,
            context.field(),
            StartPose { space, position, rotation, nose },
        );

        let LaunchOrigin { launcher, turret, carrier, delay, .. } = state.origin;
        let launch =
            Launch { rocket: node, launcher, turret, carrier, team: rocket.side.team, position };
        context.emit(delay, EventKind::Launched(launch));
        context.note_rocket_space(space);
        if !self.state.origin.is_replica {
            context.record_launch(|graph| self.record(graph, node, position));
        }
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
