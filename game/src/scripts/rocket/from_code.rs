//! Launches a rocket from a [`RocketLaunch`], and records one from a rocket.

use super::{
    fields::{forward, Rocket},
    launch::fit_instance,
    prefab::{LaunchSettings, RocketPrefabInfo},
};
use crate::{
    launch::{LaunchError, LaunchRecord, Recorded, RocketId, RocketLaunch},
    scene::{
        physics::{Body, ColliderNode},
        pose::{ancestors, subtree},
        spawn::{PrefabFault, Spawner},
    },
    scripts::{prelude::*, script::resolved, target::Target},
    settings::firing::Overrides,
    sim::{
        geometry::is_finite,
        rocket::launch::{LaunchOrigin, LaunchRequest},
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

    let node = Spawner::new(graph).spawn(graph, &prefab.prefab, Some(prefab.info.node), pose);
    let node = node.ok_or(LaunchError::Loading)?;
    if let Some(rocket) = fit_instance(graph, node, &prefab, space) {
        prefab.info.configure(rocket, &request, space, &settings);
        // With nothing to say which space the rocket is in, the scene decides as it takes off.
        rocket.state.origin.space = prefab.info.space.or(request.origin.space);
        rocket.state.origin.heading =
            rocket.state.origin.space.is_none().then_some(request.heading);
    }
    Ok(node.into())
}

fn request(graph: &Graph, launch: &RocketLaunch) -> LaunchRequest {
    let mut origin = LaunchOrigin {
        shooter: launch.shooter,
        seed: launch.seed,
        added_velocity: launch.velocity,
        payload: launch.payload,
        is_replica: launch.is_replica,
        ..LaunchOrigin::default()
    };
    match &launch.recorded {
        Some(recorded) => {
            (origin.space, origin.pivot) = (Some(recorded.space), recorded.pivot);
            (origin.delay, origin.depth) = (recorded.delay.max(0.0), recorded.depth);
        }
        None => origin.shooter = whole_shooter(graph, launch.shooter),
    }
    let &RocketLaunch { position, direction: heading, target, .. } = launch;
    LaunchRequest { origin, position, heading, target }
}

/// A script that casts is often on a hand or a camera, whose body is the thing to pass through.
fn whole_shooter(graph: &Graph, node: NodeHandle) -> NodeHandle {
    let has_colliders = subtree(graph, node).skip(1).any(|(_, it)| ColliderNode::of(it).is_some());
    let body = ancestors(graph, node).find(|(_, it)| Body::of(it).is_some());
    body.filter(|_| !has_colliders).map_or(node, |(body, _)| body)
}

impl Rocket {
    /// The launch of a rocket that has just taken off from `position`.
    pub(super) fn record(&self, graph: &Graph, node: NodeHandle, position: Vec3) -> LaunchRecord {
        let (origin, flight, kinds) = (&self.state.origin, &self.state.flight, &self.kinds);
        let recorded = Recorded {
            space: flight.space,
            delay: origin.delay,
            pivot: origin.pivot,
            depth: origin.depth,
            enemy_tag: (*self.side.enemy_tag).clone(),
            kinds: [*kinds.ground, *kinds.air, *kinds.rockets, *kinds.custom],
            custom_kinds: (*kinds.custom_names).clone(),
            avoids_overkill: *self.seeker.avoid_overkill,
        };
        let launch = RocketLaunch {
            position,
            direction: flight.heading(forward(self)),
            shooter: origin.shooter,
            team: Some(*self.side.team),
            target: self.state.lock.as_launch_target(),
            velocity: flight.drift,
            damage: Some(*self.warhead.damage),
            speed: Some(*self.motor.speed),
            turn_rate: Some(*self.steering.turn_rate),
            payload: origin.payload,
            seed: origin.seed,
            is_replica: false,
            recorded: Some(recorded),
        };
        let prefab = graph[node].resource().map(|it| it.resource_uuid());
        LaunchRecord { rocket: node.into(), prefab, launch }
    }
}
