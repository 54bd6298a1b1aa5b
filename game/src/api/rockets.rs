//! Launches, reads and commands rockets of any kind from a game's code.

use super::{
    commands::RocketCommand,
    launch::{LaunchError, RocketLaunch},
    rocket_id::RocketId,
    snapshot::RocketSnapshot,
};
use crate::{
    host::{
        battle::Role,
        scene_host::SceneHost,
        upkeep::{read_battle, with_host},
    },
    scene::{
        physics::{Body, ColliderNode},
        pose::{ancestors, subtree},
        spawn,
    },
    scripts::{rocket::fields::Rocket, script::resolved, target::Target},
    sim::{action::LaunchOrder, node_map::NodeHandle, rocket::orders::Clearing},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node, Scene},
};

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
    let (loadout, mut request) = launch.to_request();
    let shooter_team = || {
        ancestors(graph, launch.shooter)
            .find_map(|(node, _)| Some(*resolved::<Target>(graph, node)?.team))
    };
    request.team = request.team.or_else(shooter_team);
    if launch.recorded.is_none() {
        request.origin.shooter = whole_shooter(graph, launch.shooter);
    }
    let order = LaunchOrder { prefab: prefab.clone(), loadout, request };
    with_host(graph, |host| host.launch(&order, false)).map(RocketId::from)
}

/// A script that attacks is often on a hand or a camera, whose body is the thing to pass through.
pub(super) fn whole_shooter(graph: &Graph, node: NodeHandle) -> NodeHandle {
    let has_colliders =
        subtree(graph, node).skip(1).any(|(_, part)| ColliderNode::of(part).is_some());
    let body = ancestors(graph, node).find(|(_, above)| Body::of(above).is_some());
    match body {
        Some((body, _)) if !has_colliders => body,
        _ => node,
    }
}

/// Reads and commands every rocket of a scene that has been launched and has not ended, in one pass.
///
/// ```no_run
/// # use fyrox::{core::algebra::Vector3, script::ScriptContext};
/// # use fyrox_homing::prelude::*;
/// # fn jam(ctx: &mut ScriptContext, here: Vector3<f32>) {
/// for_each_rocket(ctx.scene, |rocket| {
///     if rocket.team() != 0 && (rocket.position() - here).norm() < 10.0 {
///         rocket.command(RocketCommand::Detonate);
///     }
/// });
/// # }
/// ```
pub fn for_each_rocket(scene: &mut Scene, mut visit: impl FnMut(&mut FlyingRocket)) {
    let graph = &mut scene.graph;
    let ids = with_host(graph, |host| {
        host.discover(false);
        let mut ids = Vec::new();
        host.for_each_enrolled(Role::Rocket, |_, node| ids.push(node));
        ids.extend(host.battle.batch.rockets.iter().map(|(id, _)| id));
        ids
    });
    // `visit` may ask the plugin about this battle, so it runs on copies while the battle is unlocked.
    let mut rockets = Vec::new();
    for chunk in ids.chunks(256) {
        with_host(graph, |host| {
            rockets.extend(chunk.iter().filter_map(|id| FlyingRocket::read(host, *id)));
        });
        for mut rocket in rockets.drain(..) {
            visit(&mut rocket);
            for command in rocket.commands {
                rocket.id.command(graph, command);
            }
        }
    }
}

/// Removes one team's rockets within a radius, with no effect, as a shooter's bomb does. Returns where
/// they were. Any that are launched there later in this tick never appear.
///
/// ```no_run
/// # use fyrox::{core::algebra::Vector3, script::ScriptContext};
/// # fn bomb(ctx: &mut ScriptContext, here: Vector3<f32>) -> usize {
/// let score = 10 * fyrox_homing::clear_rockets(ctx.scene, here, 12.0, 1).len();
/// # score }
/// ```
pub fn clear_rockets(
    scene: &mut Scene,
    centre: Vector3<f32>,
    radius: f32,
    team: u32,
) -> Vec<Vector3<f32>> {
    let clearing = Clearing { centre, radius, team };
    let taken = with_host(&mut scene.graph, |host| {
        host.discover(false);
        host.battle.memory.clearings.push(clearing);
        let rockets = host.battle.rockets(host.graph).filter(|(_, it)| clearing.takes(&it.state));
        Vec::from_iter(rockets.map(|(id, it)| (RocketId::from(id), it.pose_before(0.0).position)))
    });
    for (id, _) in &taken {
        id.command(&mut scene.graph, RocketCommand::Remove);
    }
    taken.into_iter().map(|(_, position)| position).collect()
}

/// A rocket of any kind, as [`for_each_rocket`] gives it.
#[derive(Debug)]
pub struct FlyingRocket {
    id: RocketId,
    snapshot: RocketSnapshot,
    payload: u64,
    commands: Vec<RocketCommand>,
}

impl FlyingRocket {
    fn read(host: &SceneHost, handle: NodeHandle) -> Option<Self> {
        let live = host.battle.rocket(host.graph, handle)?;
        let (id, snapshot) = (RocketId::from(handle), live.snapshot()?);
        Some(Self { id, snapshot, payload: live.state.origin.payload, commands: Vec::new() })
    }

    /// Its id, which outlasts the pass.
    pub fn id(&self) -> RocketId {
        self.id
    }

    /// Where its tip is.
    pub fn position(&self) -> Vector3<f32> {
        self.snapshot.position
    }

    /// How it is moving.
    pub fn velocity(&self) -> Vector3<f32> {
        self.snapshot.direction * self.snapshot.speed + self.snapshot.drift
    }

    /// Its team.
    pub fn team(&self) -> u32 {
        self.snapshot.team
    }

    /// The turret or vehicle that fired it.
    pub fn shooter(&self) -> Handle<Node> {
        self.snapshot.shooter
    }

    /// The node that it is chasing, if any.
    pub fn target(&self) -> Option<Handle<Node>> {
        Some(self.snapshot.target).filter(|node| node.is_some())
    }

    /// The number that the game gave it, or 0.
    pub fn payload(&self) -> u64 {
        self.payload
    }

    /// Where it is in its flight.
    pub fn snapshot(&self) -> RocketSnapshot {
        self.snapshot
    }

    /// Gives it an order, once the visit to it is over.
    pub fn command(&mut self, command: RocketCommand) {
        self.commands.push(command);
    }
}

impl RocketId {
    /// Every rocket in a scene that has not ended. [`for_each_rocket`] is quicker for reading them all.
    pub fn all(graph: &Graph) -> impl Iterator<Item = Self> + '_ {
        let exists = |node: &Node| {
            node.try_get_script::<Rocket>().is_some_and(|rocket| rocket.live.exists())
        };
        let nodes =
            graph.pair_iter().filter(move |(_, node)| exists(node)).map(|(handle, _)| handle);
        let batched = read_battle(graph, |battle| {
            let rockets = battle.batch.rockets.iter().filter(|(_, rocket)| rocket.live.exists());
            rockets.map(|(id, _)| id).collect::<Vec<_>>()
        });
        nodes.chain(batched.into_iter().flatten()).map(Self::from)
    }

    /// Where the rocket is, and what it is chasing. None once it has ended, and until its first tick if it
    /// was placed in the scene and not launched.
    pub fn snapshot(self, graph: &Graph) -> Option<RocketSnapshot> {
        if self.is_batched() {
            return read_battle(graph, |battle| {
                battle.batch.rockets.get(self.as_target())?.live.snapshot()
            })?;
        }
        graph.try_get_node(self.node()).ok()?.try_get_script::<Rocket>()?.snapshot()
    }

    /// Gives the rocket an order. False if it has ended.
    pub fn command(self, graph: &mut Graph, command: RocketCommand) -> bool {
        if self.is_batched() {
            return with_host(graph, |host| {
                host.battle
                    .batch
                    .rockets
                    .get_mut(self.as_target())
                    .is_some_and(|rocket| rocket.live.command(command))
            });
        }
        let rocket = graph
            .try_get_node_mut(self.node())
            .ok()
            .and_then(|node| node.try_get_script_mut::<Rocket>());
        let is_obeyed = rocket.is_some_and(|rocket| rocket.obey(command));
        if is_obeyed && command == RocketCommand::Remove {
            spawn::remove(graph, self.node());
        }
        is_obeyed
    }
}
