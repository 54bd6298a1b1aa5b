//! From a launch request to a new rocket, on a node or in the batch.

use super::{
    binding::{is_plain, place_exactly},
    fields::{split, Rocket, RocketExtras},
    prefab::{LaunchSettings, RocketPrefabInfo},
};
use crate::{
    rocket_id::RocketId,
    scripts::{batch::store, prelude::*},
    sim::{
        battlefield::incoming::RocketKind,
        geometry::{shortest_turn, unit, vector_through, Space},
        rocket::{launch::LaunchRequest, step},
    },
};

/// Spawns a rocket, which flies later in this tick. None at the cap on rockets.
pub fn launch(
    context: &mut SceneContext,
    prefab: &RocketPrefabInfo,
    request: &LaunchRequest,
    settings: &LaunchSettings,
) -> Option<RocketId> {
    if context.field().incoming.room_for(prefab.info.kind) == 0 {
        context.warn_of_rocket_cap();
        return None;
    }
    let (space, pose) = prefab.info.start(request)?;
    if prefab.info.kind == RocketKind::Batched {
        let (batch, field) = store::of_scene(context);
        let id = batch.add(prefab, request, Some(space), settings)?;
        let rocket = batch.rockets.get(id)?;
        step::report_launch(&rocket.settings(id), &rocket.state, request.position, field);
        return Some(id.into());
    }

    let node = context.spawn(&prefab.prefab, Some(prefab.info.node), pose)?;

    let (graph, field) = context.graph_and_field_mut();
    let rocket = fit_instance(graph, node, prefab, space)?;
    prefab.info.configure(rocket, request, space, settings);
    let (rocket, state) = split(rocket, node, RocketExtras::default());
    step::report_launch(&rocket, state, request.position, field);
    Some(node.into())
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
