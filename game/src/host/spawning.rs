//! Steps waves and spawners.

use super::{battle::Role, scene_host::SceneHost};
use crate::{
    api::events::EventKind,
    scene::{
        physics::Body,
        pose::{subtree, world_position},
        space::{space_of, SpaceHints},
        spawn::{usable, PrefabFault},
    },
    scripts::{
        health::Health,
        patrol::Patrol,
        problems,
        script::HomingScript,
        waves::{spawners_under, waves_above, Spawner, Waves},
    },
    settings::route::RouteEnd,
    sim::{
        geometry::{facing, unit, Pose, Space, Vec3},
        motion::Motion,
        node_map::NodeHandle,
        prefab_field::PrefabField,
        random::{derive_seed, roll},
    },
};
use fyrox::graph::SceneGraph;

/// The most enemies that one spawner sends in a step.
const MAX_PER_STEP: usize = 64;
/// Repeats make enemies at most this many times as fast.
const MAX_PACE: f32 = 100.0;

/// The wave that a spawner is a part of.
#[derive(Clone, Copy)]
struct Wave {
    waves: NodeHandle,
    number: u32,
    /// What speeds are multiplied by.
    pace: f32,
}

impl SceneHost<'_> {
    pub(super) fn step_spawning(&mut self, node: NodeHandle) {
        self.lend(node, |waves: &mut Waves, host| {
            host.repair(waves, node);
            host.step_waves(waves, node);
        });
        if waves_above(self.graph, node).is_none() {
            self.step_spawners(node, Wave { waves: NodeHandle::NONE, number: 0, pace: 1.0 });
        }
    }

    fn step_waves(&mut self, script: &mut Waves, waves: NodeHandle) {
        script.rest = (script.rest - self.clock().dt).max(0.0);
        if script.has_ended || script.rest > 0.0 {
            return;
        }
        let all = Waves::waves(self.graph, waves);
        if all.is_empty() {
            return self.warn(Waves::NAME, waves, problems::NO_WAVES);
        }
        let (number, count) = (script.cleared, all.len() as u32);
        if number < count || script.repeat.is_some() {
            let pace = script.repeat.unwrap_or(1.0).powi((number / count) as i32).min(MAX_PACE);
            let nodes = spawners_under(self.graph, all[(number % count) as usize]);
            let nodes: Vec<_> = nodes.filter(|node| self.is_running(*node)).collect();
            if !std::mem::replace(&mut script.has_started, true) {
                self.emit(0.0, EventKind::WaveStarted { waves, wave: number });
                for node in &nodes {
                    self.lend_each(*node, |spawner: &mut Spawner, _| {
                        (spawner.clock, spawner.sent) = (0.0, 0)
                    });
                }
            }
            let wave = Wave { waves, number, pace };
            if nodes.into_iter().filter(|node| !self.step_spawners(*node, wave)).count() > 0 {
                return;
            }
            (script.cleared, script.has_started, script.rest) =
                (number.saturating_add(1), false, *script.pause);
            self.emit(0.0, EventKind::WaveCleared { waves, wave: number });
        }
        if script.cleared >= count && script.repeat.is_none() {
            script.has_ended = true;
            self.emit(0.0, EventKind::WavesEnded { waves, leaked: script.leaked });
        }
    }

    /// True if the spawners on a node have sent all their enemies, and none of those is left.
    fn step_spawners(&mut self, node: NodeHandle, wave: Wave) -> bool {
        let mut is_done = true;
        let mut seed = derive_seed(self.battle.seed_of(Role::Spawner, node), wave.number.into());
        self.lend_each(node, |spawner: &mut Spawner, host| {
            host.repair(spawner, node);
            let actors = &host.battle.battlefield.actors;
            spawner.alive.retain(|enemy| {
                host.graph.is_valid_handle(*enemy)
                    && actors.get(*enemy).is_none_or(|actor| actor.is_alive())
            });
            spawner.clock += host.clock().dt;
            for _ in 0..MAX_PER_STEP {
                if !spawner.is_due() {
                    break;
                }
                if host.send(spawner, node, wave, derive_seed(seed, spawner.sent.into())).is_none()
                {
                    // The enemy stays due, so that a broken wave is never taken for one that was beaten.
                    spawner.clock = spawner.clock.min(*spawner.delay);
                    break;
                }
                spawner.sent = spawner.sent.wrapping_add(1);
                spawner.clock -= *spawner.gap;
            }
            is_done &= spawner.has_sent_all() && spawner.alive.is_empty();
            seed = derive_seed(seed, u64::MAX);
        });
        is_done
    }

    /// The route that a spawner names, or else the nearest.
    fn route_of(&mut self, spawner: &Spawner, node: NodeHandle) -> Option<NodeHandle> {
        let routes = &self.battle.battlefield.routes;
        let here = Motion::still(world_position(self.graph, node));
        let nearest = || Some(routes.nearest(Space::ThreeD, &here, 0.0)?.0);
        let route = if spawner.route.is_some() { Some(*spawner.route) } else { nearest() };
        let route = route.filter(|route| routes.get(*route).is_some());
        if route.is_none() {
            self.warn(Spawner::NAME, node, problems::SPAWNER_WITHOUT_ROUTE);
        }
        route
    }

    /// None if the enemy cannot be sent.
    fn send(
        &mut self,
        spawner: &mut Spawner,
        node: NodeHandle,
        wave: Wave,
        seed: u64,
    ) -> Option<()> {
        let prefab = match usable(&spawner.enemy, self.resources) {
            Ok(prefab) => prefab,
            Err(PrefabFault::Loading) => return None,
            Err(fault) => {
                self.warn_of_prefab(
                    PrefabField { script: Spawner::NAME, holder: node.into(), label: "Enemy" },
                    fault,
                );
                return None;
            }
        };
        let route = self.route_of(spawner, node)?;
        let path = self.battle.battlefield.routes.get(route)?;
        let length = path.length(Space::ThreeD);
        let along =
            if *spawner.at_end == RouteEnd::Loop { 0.99 * length * roll(seed, 3) } else { 0.0 };
        let [start, ahead] =
            [0.0, 1e-3 * length].map(|more| path.point_at(Space::ThreeD, along + more));
        let scatter =
            Vec3::from_fn(|axis, _| spawner.scatter[axis] * (2.0 * roll(seed, axis as u64) - 1.0));
        let root =
            self.battle.spawner.spawn(self.graph, prefab, None, Pose::upright(start + scatter))?;

        let parts = || subtree(self.graph, root);
        let walker = parts().find(|(_, part)| part.has_script::<Patrol>());
        let walker = walker.or_else(|| parts().find(|(_, part)| Body::of(part).is_some()));
        let walker = walker.map_or(root, |(walker, _)| walker);
        let mortal =
            parts().find(|(_, part)| part.has_script::<Health>()).map(|(mortal, _)| mortal);
        let space =
            space_of(self.graph, walker, SpaceHints::default(), &self.battle.battlefield.colliders);
        let offset = world_position(self.graph, walker) - start;
        if !self.graph[walker].has_script::<Patrol>() {
            self.graph[walker].add_script(Patrol::default());
        }
        self.lend(walker, |patrol: &mut Patrol, host| {
            (*patrol.route, *patrol.at_end, *patrol.offset) = (route, *spawner.at_end, offset);
            *patrol.speed = spawner.speed.unwrap_or(*patrol.speed) * wave.pace;
            patrol.waves = wave.waves;
            patrol.start_at(along);
            let up = space.yaw_axis();
            if !*spawner.face_ahead {
                *patrol.turn_rate = 0.0;
            } else if let Some(way) = unit(ahead - start - up * (ahead - start).dot(&up)) {
                host.graph[walker].set_rotation(facing(patrol.forward.vector(space), way, space));
            }
        });
        if let Some((mortal, max)) = mortal.zip(*spawner.health) {
            self.lend(mortal, |health: &mut Health, _| *health.max = max);
        }

        let enemy = mortal.unwrap_or(walker);
        spawner.alive.push(enemy);
        self.emit(
            0.0,
            EventKind::Spawned { enemy, spawner: node, waves: wave.waves, wave: wave.number },
        );
        Some(())
    }

    /// Reports a patrol that is being removed at the end of its route, if it is anybody's enemy.
    pub(super) fn report_leak(&mut self, patrol: &Patrol, node: NodeHandle) {
        let actors = &self.battle.battlefield.actors;
        let Some(actor) = subtree(self.graph, node).find_map(|(part, _)| actors.target(part))
        else {
            return;
        };
        self.emit(0.0, EventKind::Leaked { enemy: actor.node, position: actor.motion.position });
        if let Some(waves) = self
            .graph
            .try_get_node_mut(patrol.waves)
            .ok()
            .and_then(|it| it.try_get_script_mut::<Waves>())
        {
            waves.leaked = waves.leaked.saturating_add(1);
        }
    }
}
