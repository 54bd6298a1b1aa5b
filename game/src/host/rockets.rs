//! Launches, steps and hurts the rockets of a scene. `node_rockets.rs` adds what only a node needs.

use super::{
    battle::{Role, SceneMemory},
    outbox::Outbox,
    scene_host::SceneHost,
};
use crate::{
    api::{
        commands::RocketCommand,
        launch::{LaunchError, LaunchRecord},
        messages::Damage,
    },
    scene::{
        observer::Observer,
        space::{space_of, SpaceHints},
        spawn::PrefabFault,
    },
    scripts::{
        boundary::{bounds_of, Boundary},
        rocket::fields::Rocket,
    },
    settings::plain::Prefab,
    sim::{
        action::{Action, LaunchOrder},
        battlefield::{incoming::RocketKind, Battlefield},
        geometry::{Pose, Space},
        node_map::{is_batched, NodeHandle},
        rocket::live::LiveRocket,
    },
};
use fyrox::graph::SceneGraph;

impl SceneHost<'_> {
    /// Launches a weapon's or a cluster's rocket, unless the scene is at its cap.
    pub(super) fn launch_within_cap(&mut self, order: &LaunchOrder) {
        if let Err(error @ LaunchError::BadPrefab(_)) = self.launch(order, true) {
            self.warn("Weapon", order.request.origin.launcher, error);
        }
    }

    /// Adds a rocket, which takes off later in this tick. One of the battle's own counts at once, and is no
    /// rocket at all if the scene is at its cap.
    pub fn launch(
        &mut self,
        order: &LaunchOrder,
        is_in_step: bool,
    ) -> Result<NodeHandle, LaunchError> {
        let battle = &mut *self.battle;
        let found = battle.specs.get(&order.prefab, &order.loadout, self.resources);
        let found = found.map(|(spec, prefab)| (spec, prefab.script.binding.clone()));
        battle.outbox.warnings.append(&mut battle.specs.problems);
        let (spec, binding) = found.map_err(|fault| match fault {
            PrefabFault::Loading => LaunchError::Loading,
            fault => LaunchError::BadPrefab(fault.to_string()),
        })?;
        let kind = spec.source.kind;
        if is_in_step && battle.battlefield.incoming.room_for(kind) == 0 {
            self.warn_of_rocket_cap();
            return Ok(NodeHandle::NONE);
        }

        battle.index.watch_tag(spec.side.enemy_tag);
        let rocket = LiveRocket::launch(spec, &order.request).ok_or(LaunchError::BadPose)?;
        let id = match kind {
            RocketKind::Batched => battle.batch.add(rocket),
            RocketKind::OnNode => {
                self.spawn_rocket(rocket, binding, order).ok_or(LaunchError::Loading)?
            }
        };
        self.battle.memory.new_rockets.push(id);
        self.battle.hazards = None;
        if is_in_step {
            self.report_launch(id);
        }
        Ok(id)
    }

    fn report_launch(&mut self, id: NodeHandle) {
        let battle = &mut *self.battle;
        let rocket = if is_batched(id) {
            battle.batch.rockets.get(id).map(|rocket| &rocket.live)
        } else {
            self.graph
                .try_get_node(id)
                .ok()
                .and_then(|node| node.try_get_script::<Rocket>())
                .map(|rocket| &rocket.live)
        };
        if let Some(rocket) = rocket.filter(|rocket| rocket.is_new() && rocket.exists()) {
            rocket.report_launch(&mut battle.battlefield);
        }
    }

    /// Calls `act` for each rocket that has yet to take its first step and whose node, if it has one, is
    /// enabled. Those for which that is false are no longer new.
    fn retain_new_rockets(&mut self, mut act: impl FnMut(&mut Self, NodeHandle) -> bool) {
        let mut waiting = std::mem::take(&mut self.battle.memory.new_rockets);
        waiting.retain(|&id| {
            if is_batched(id) || self.is_running(id) {
                act(self, id)
            } else {
                self.graph.is_valid_handle(id)
            }
        });
        waiting.append(&mut self.battle.memory.new_rockets);
        self.battle.memory.new_rockets = waiting;
    }

    /// Starts the rockets that the game has launched or placed, so that weapons allow for them.
    pub(super) fn count_waiting_rockets(&mut self) {
        self.retain_new_rockets(|host, id| {
            host.run_rocket(id, false);
            host.report_launch(id);
            true
        });
    }

    /// Steps new rockets in turn, so that each sees which targets the earlier ones have taken. False if
    /// there were none.
    pub(super) fn step_new_rockets(&mut self) -> bool {
        let mut has_stepped = false;
        self.retain_new_rockets(|host, id| {
            if !host.battle.memory.clearings.is_empty() {
                host.clear_if_bombed(id);
            }
            host.run_rocket(id, true);
            has_stepped = true;
            false
        });
        has_stepped
    }

    #[cold]
    fn clear_if_bombed(&mut self, id: NodeHandle) {
        let battle = &mut *self.battle;
        let rocket = match self.graph.try_get_node_mut(id) {
            Ok(node) => node.try_get_script_mut::<Rocket>().map(|rocket| &mut rocket.live),
            Err(_) => battle.batch.rockets.get_mut(id).map(|rocket| &mut rocket.live),
        };
        if let Some(rocket) = rocket {
            if battle.memory.clearings.iter().any(|clearing| clearing.takes(&rocket.state)) {
                rocket.command(RocketCommand::Remove);
            }
        }
    }

    pub(super) fn read_boundaries(&mut self) {
        self.battle.battlefield.boundaries.clear();
        self.for_each(Role::Boundary, |host, node| {
            host.lend_each(node, |boundary: &mut Boundary, host| {
                host.battle.battlefield.boundaries.push(bounds_of(boundary, host.graph, node));
            });
        });
    }

    pub(super) fn step_flying_rockets(&mut self) {
        self.for_each(Role::Rocket, |host, node| host.run_node_rocket(node, true, false));
        if self.battle.batch.rockets.is_empty() {
            return;
        }
        let mut skipped = Vec::new();
        self.acting(|host, actions| {
            host.battle.batch.step_flying(&mut host.battle.battlefield, actions, &mut skipped)
        });
        for &id in &skipped {
            self.run_batched_rocket(id, true);
        }
        self.battle.batch.record_flying(&mut self.battle.battlefield, &skipped);
    }

    /// In a pause new rockets still take off, and rockets still obey a server.
    pub(super) fn hold_rockets(&mut self) {
        self.retain_new_rockets(|host, id| {
            host.run_rocket(id, false);
            true
        });
        self.for_each(Role::Rocket, |host, node| host.run_node_rocket(node, false, false));
        let ordered = self
            .battle
            .batch
            .rockets
            .iter()
            .filter(|(_, rocket)| rocket.live.state.orders.is_some());
        for id in ordered.map(|(id, _)| id).collect::<Vec<_>>() {
            self.run_batched_rocket(id, false);
        }
    }

    /// Tells a battlefield that has just been made of the rockets that were flying at the last step.
    pub(super) fn report_rockets(&mut self) {
        let mut new_rockets = Vec::new();
        let mut report = |rocket: &LiveRocket, id, battlefield: &mut _| {
            if rocket.is_new() {
                new_rockets.push(id);
            } else {
                rocket.report(battlefield);
            }
        };
        self.for_each(Role::Rocket, |host, node| {
            host.lend(node, |rocket: &mut Rocket, host| {
                host.refresh_rocket(rocket, node);
                report(&rocket.live, node, &mut host.battle.battlefield);
            });
        });
        let battle = &mut *self.battle;
        for (id, rocket) in battle.batch.rockets.iter() {
            report(&rocket.live, id, &mut battle.battlefield);
        }
        // The saved games of earlier releases have no list of new rockets.
        if battle.memory.new_rockets.len() < new_rockets.len() {
            battle.memory.new_rockets = new_rockets;
        }
    }

    /// Lets a new rocket take off and obey its orders, and if it `flies` steps it.
    fn run_rocket(&mut self, id: NodeHandle, flies: bool) {
        if is_batched(id) {
            self.run_batched_rocket(id, flies);
        } else {
            self.run_node_rocket(id, flies, true);
        }
    }

    fn run_batched_rocket(&mut self, id: NodeHandle, flies: bool) {
        self.acting(|host, actions| {
            let battle = &mut *host.battle;
            let rocket = battle.batch.rockets.get_mut(id)?;
            let live = &mut rocket.live;
            if live.exists() && !live.is_flying() {
                let space =
                    live.known_space().unwrap_or_else(|| space_in_scene(live, &battle.battlefield));
                let pose = live.launch_pose(space);
                take_off(
                    live,
                    space,
                    pose,
                    &battle.battlefield,
                    &mut battle.memory,
                    &mut battle.outbox,
                    actions,
                );
                battle.batch.visuals.start_trail(rocket);
                let sounds = &battle.batch.visuals.look_of(&rocket.live.spec, space).sounds;
                for sound in sounds.iter().filter(|sound| !sound.is_looping) {
                    battle.sounds.ask(sound, pose.position);
                }
            }

            let has_flown = rocket.live.is_flying();
            let clock = battle.battlefield.clock;
            let observer = Observer { graph: host.graph, clock, driven: &battle.driven };
            let locate = |live: &LiveRocket, battlefield: &Battlefield| {
                live.untracked_target(battlefield).and_then(|node| observer.locate(node))
            };
            if rocket.live.state.orders.is_some() {
                let before = rocket.live.pose_before(0.0);
                let sighting = locate(&rocket.live, &battle.battlefield);
                if rocket.live.obey(&battle.battlefield, sighting.as_ref(), actions) {
                    battle.batch.visuals.follow_jump(rocket, before);
                }
            }
            if flies || rocket.live.has_ended() {
                let sighting = locate(&rocket.live, &battle.battlefield);
                if rocket.live.is_new() || !rocket.live.is_flying() {
                    rocket.live.step_and_report(
                        &mut battle.battlefield,
                        sighting.as_ref(),
                        actions,
                    );
                } else {
                    // It reports with the rest of the batch. A second report would ask twice for its search.
                    rocket.live.step(&battle.battlefield, sighting.as_ref(), actions);
                }
            }
            if rocket.live.has_ended() {
                battle.battlefield.incoming.retire(id);
                battle.batch.remove(id, has_flown);
            }
            Some(())
        });
    }

    pub(super) fn hurt_rocket(&mut self, blow: &Damage) {
        let id = blow.victim;
        if !is_batched(id) {
            self.hurt_node_rocket(blow);
            return;
        }
        self.acting(|host, actions| {
            let battle = &mut *host.battle;
            let Some(rocket) = battle.batch.rockets.get_mut(id) else {
                return;
            };
            rocket.live.hurt(blow, &mut battle.battlefield, actions);
            if rocket.live.has_ended() {
                battle.batch.remove(id, true);
                battle.battlefield.remove_actor(id);
            }
        });
    }
}

/// Starts a flight of either kind, and records it if the game has asked for that.
pub(super) fn take_off(
    rocket: &mut LiveRocket,
    space: Space,
    pose: Pose,
    battlefield: &Battlefield,
    memory: &mut SceneMemory,
    outbox: &mut Outbox,
    actions: &mut Vec<Action>,
) {
    let seed = || {
        memory.seeded_rockets += 1;
        Role::Rocket.seed(memory.seed.unwrap_or_default(), memory.seeded_rockets)
    };
    rocket.take_off(battlefield, space, pose, seed, actions);
    memory.spaces.note(space);
    if let (Some(launches), false) = (&mut outbox.launches, rocket.state.origin.is_replica) {
        launches.push(LaunchRecord::of(rocket));
    }
}

/// The space of a batched rocket that was launched from code, and whose prefab does not say.
fn space_in_scene(rocket: &LiveRocket, battlefield: &Battlefield) -> Space {
    let source = &rocket.spec.source;
    let prefab = source.prefab.as_ref().map(Prefab::resource);
    let data = prefab.as_ref().map(|prefab| prefab.data_ref());
    let graph =
        data.as_ref().and_then(|data| data.as_loaded_ref()).map(|model| &model.get_scene().graph);
    graph
        .map(|graph| space_of(graph, source.node, SpaceHints::default(), &battlefield.colliders))
        .unwrap_or_default()
}
