//! Launches a rocket from a [`RocketLaunch`].

use super::{
    launch::fit_instance,
    prefab::{LaunchSettings, RocketPrefabInfo},
};
use crate::{
    launch::{LaunchError, RocketLaunch},
    rocket_id::RocketId,
    scene::{
        physics::{Body, ColliderNode},
        pose::{ancestors, subtree},
        spawn::{PrefabFault, Spawner},
    },
    scripts::{batch::store, prelude::*, script::resolved, target::Target},
    settings::firing::Overrides,
    sim::{
        battlefield::incoming::RocketKind,
        geometry::is_finite,
        rocket::launch::{Departure, LaunchOrigin, LaunchRequest},
    },
};
use fyrox::scene::Scene;

/// Launches a rocket prefab. From a script's `on_update` it flies in this tick, and from anywhere
/// else in the next. The cap on rockets holds back launchers only.
///
/// ```no_run
/// # use fyrox::{plugin::error::GameResult, resource::model::ModelResource, script::ScriptContext};
/// # fn cast(ctx: &mut ScriptContext, prefab: &ModelResource) -> GameResult {
/// let caster = &ctx.scene.graph[ctx.handle];
/// let spell = fyrox_homing::RocketLaunch::new(caster.global_position(), caster.look_vector());
/// let rocket = fyrox_homing::launch(ctx.scene, prefab, &spell.shooter(ctx.handle).payload(7))?;
/// # Ok(()) }
/// ```
pub fn launch(
    scene: &mut Scene,
    prefab: &ModelResource,
    launch: &RocketLaunch,
) -> Result<RocketId, LaunchError> {
    let graph = &mut scene.graph;
    let prefab = RocketPrefabInfo::read(&Some(prefab.clone()), None).map_err(|it| match it {
        PrefabFault::Loading => LaunchError::Loading,
        fault => LaunchError::BadPrefab(fault.to_string()),
    })?;
    let request = request(graph, launch);
    let start = prefab.info.start(&request).filter(|_| is_finite(launch.velocity));
    let (space, pose) = start.ok_or(LaunchError::BadPose)?;

    let (mut side, mut kinds) = (prefab.info.rocket.side.clone(), prefab.info.rocket.kinds.clone());
    let shooter_team = || {
        ancestors(graph, launch.shooter)
            .find_map(|(it, _)| Some(*resolved::<Target>(graph, it)?.team))
    };
    *side.team = launch.team.or_else(shooter_team).unwrap_or(*side.team);
    if let Some(recorded) = &launch.recorded {
        (*side.enemy_tag).clone_from(&recorded.enemy_tag);
        (*kinds.custom_names).clone_from(&recorded.custom_kinds);
        [*kinds.ground, *kinds.air, *kinds.rockets, *kinds.custom] = recorded.kinds;
    }
    let mut overrides = Overrides::default();
    (*overrides.damage, *overrides.speed) = (launch.damage, launch.speed);
    *overrides.turn_rate = launch.turn_rate;
    let settings = LaunchSettings {
        side: &side,
        kinds: Some(&kinds),
        overrides: Some(&overrides),
        avoids_overkill: launch.recorded.as_ref().is_none_or(|it| it.avoids_overkill),
    };

    // With nothing to say which space the rocket is in, the scene decides as it takes off.
    let known_space = prefab.info.space.or(request.departure.space);
    if prefab.info.kind == RocketKind::Batched {
        let id = store::find_or_add(graph).1.add(&prefab, &request, known_space, &settings);
        return id.map(RocketId::from).ok_or(LaunchError::Loading);
    }

    let node = Spawner::new(graph).spawn(graph, &prefab.prefab, Some(prefab.info.node), pose);
    let node = node.ok_or(LaunchError::Loading)?;
    if let Some(rocket) = fit_instance(graph, node, &prefab, space) {
        prefab.info.configure(rocket, &request, space, &settings);
        let departure = rocket.state.departure.get_mut();
        departure.space = known_space;
        departure.heading = known_space.is_none().then_some(request.heading);
    }
    Ok(node.into())
}

fn request(graph: &Graph, launch: &RocketLaunch) -> LaunchRequest {
    let mut origin = LaunchOrigin {
        shooter: launch.shooter,
        payload: launch.payload,
        is_replica: launch.is_replica,
        ..LaunchOrigin::default()
    };
    let mut departure =
        Departure { seed: launch.seed, added_velocity: launch.velocity, ..Departure::default() };
    match &launch.recorded {
        Some(recorded) => {
            (departure.space, departure.pivot) = (Some(recorded.space), recorded.pivot);
            (departure.delay, origin.depth) = (recorded.delay.max(0.0), recorded.depth);
            departure.salvo = recorded.salvo;
        }
        None => origin.shooter = whole_shooter(graph, launch.shooter),
    }
    let &RocketLaunch { position, direction: heading, target, .. } = launch;
    LaunchRequest { origin, departure, position, heading, target }
}

/// A script that casts is often on a hand or a camera, whose body is the thing to pass through.
fn whole_shooter(graph: &Graph, node: NodeHandle) -> NodeHandle {
    let has_colliders = subtree(graph, node).skip(1).any(|(_, it)| ColliderNode::of(it).is_some());
    let body = ancestors(graph, node).find(|(_, it)| Body::of(it).is_some());
    body.filter(|_| !has_colliders).map_or(node, |(body, _)| body)
}
