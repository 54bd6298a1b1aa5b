//! What a rocket on a node needs beyond any other: its spec follows its scripts, and its node follows its
//! flight.

use super::{
    battle::Role,
    outbox::{has_listeners, Notice},
    rockets::take_off,
    scene_host::SceneHost,
};
use crate::{
    api::messages::Damage,
    scene::{
        observer::Drive,
        physics::{make_self_propelled, physics_space, set_velocity, Body},
        pose::subtree,
        space::{space_of, SpaceHints},
        spawn,
    },
    scripts::{
        health::Health,
        rocket::{binding::NodeBinding, fields::Rocket, spec_reader::check_cluster},
        script::HomingScript,
        target::Target,
    },
    settings::side::Kind,
    sim::{
        action::{Action, BattleView, LaunchOrder},
        clock::Clock,
        geometry::{Pose, Vec3},
        node_map::{is_batched, NodeHandle},
        rocket::{live::LiveRocket, spec::RocketSpec, state::Stage},
    },
    workarounds::heaped_bodies::{disable_colliders, enable_colliders, FEW_ROCKETS},
};

impl SceneHost<'_> {
    /// Gives a rocket that has been launched its node. `binding` has its prefab's measurements.
    pub(super) fn spawn_rocket(
        &mut self,
        mut live: LiveRocket,
        binding: NodeBinding,
        order: &LaunchOrder,
    ) -> Option<NodeHandle> {
        let space = live.known_space().unwrap_or_default();
        let pose = live.launch_pose(space);
        let node = self.battle.spawner.spawn(
            self.graph,
            &order.prefab,
            Some(live.spec.source.node),
            pose,
        )?;
        live.state.id = node;
        if live.spec.size() != 1.0 {
            let transform = self.graph[node].local_transform_mut();
            transform.set_scale(**transform.scale() * live.spec.size());
        }
        self.battle.roll_mut(Role::Rocket).enrol(node);
        self.lend(node, |rocket: &mut Rocket, host| {
            rocket.take_loadout(&order.loadout);
            *rocket.side.team = live.state.team;
            rocket.prefab = live.spec.releases_copies().then(|| (&order.prefab).into());
            rocket.binding = binding;
            rocket.live = live;
            host.take_over_nodes(rocket, node);
            host.pose_launched(rocket, node, pose);
        })?;
        Some(node)
    }

    fn pose_launched(&mut self, rocket: &mut Rocket, node: NodeHandle, pose: Pose) {
        let space = rocket.live.known_space().unwrap_or_default();
        rocket.binding.fit_model(self.graph, node, rocket.live.spec.forward(space), space);
        rocket.binding.shown = pose;
        rocket.binding.place(self.graph, node, pose);
        rocket.binding.launch_rotation = Some(**self.graph[node].local_transform().rotation());
        if rocket.binding.model_turn.is_some() {
            self.graph.update_hierarchical_data_for_descendants(node);
        }
    }

    /// Stops physics and the engine's Lifetime from having any say in the flight.
    fn take_over_nodes(&mut self, rocket: &mut Rocket, handle: NodeHandle) {
        let node = &self.graph[handle];
        rocket.binding.has_body = Body::of(node).is_some();
        if rocket.binding.has_body || !node.children().is_empty() {
            let parts =
                subtree(self.graph, handle).filter(|(_, part)| physics_space(part).is_some());
            for part in parts.map(|(part, _)| part).collect::<Vec<_>>() {
                make_self_propelled(&mut self.graph[part]);
            }
        }
        let node = &mut self.graph[handle];
        if node.lifetime().is_some() {
            rocket.limit_lifetime_to(node);
            node.set_lifetime(None);
        }
        if let Some(target) = node.try_get_script_mut::<Target>() {
            *target.team = *rocket.side.team;
            *target.kind = Kind::Rocket;
            rocket.binding.shared_team = Some(*rocket.side.team);
        }
    }

    /// Takes in what the game has done to a rocket's scripts and to its node.
    #[inline]
    pub(super) fn refresh_rocket(&mut self, rocket: &mut Rocket, node: NodeHandle) {
        // A copy of a rocket's node is a rocket of its own.
        rocket.live.state.id = node;
        rocket.live.state.team = *rocket.side.team;
        if !rocket.has_current_spec(&self.graph[node]) {
            self.read_spec(rocket, node);
        }
        if rocket.live.is_flying()
            && rocket.binding.was_moved(&self.graph[node], self.clock().follows_gap)
        {
            rocket.binding.accept_teleport(self.graph, node, &mut rocket.live);
        }
    }

    #[cold]
    fn read_spec(&mut self, rocket: &mut Rocket, node: NodeHandle) {
        self.repair(rocket, node);
        rocket.live.state.team = *rocket.side.team;
        let problems = &mut self.battle.outbox.warnings;
        let mut spec = rocket.read_spec(self.graph, node, problems);
        let known = rocket.live.spec.source.prefab.as_ref().or(rocket.prefab.as_ref());
        spec.source.prefab = known.cloned().or(spec.source.prefab);
        if !check_cluster(&mut spec, self.resources, problems) {
            spec.source.script_count = 0;
        }
        self.battle.index.watch_tag(spec.side.enemy_tag);
        if rocket.live.is_flying() {
            self.battle.memory.spaces.note(rocket.live.state.flight.space);
        }
        rocket.live.spec = self.battle.specs.share(spec.completed(&rocket.modifiers, &mut |_| {}));
    }

    /// Starts the flight from the node's pose. None if the node has no usable pose.
    #[cold]
    fn start_flight(
        &mut self,
        rocket: &mut Rocket,
        node: NodeHandle,
        actions: &mut Vec<Action>,
    ) -> Option<()> {
        let is_placed = rocket.live.state.stage == Stage::Placed;
        let known_space = rocket.live.known_space();
        let hints = SpaceHints { dimension: *rocket.shape.dimension, ammunition: None };
        let space = known_space.unwrap_or_else(|| {
            space_of(self.graph, node, hints, &self.battle.battlefield.colliders)
        });
        if is_placed {
            rocket.measure(self.graph, node, Some(space));
            self.take_over_nodes(rocket, node);
            self.read_spec(rocket, node);
        }

        // The game may have moved or turned a launched rocket since. Physics may have spoilt the rotation of
        // a body that the game launched.
        let holder = &self.graph[node];
        let was_moved = rocket.binding.was_moved(holder, false);
        let is_from_code = rocket.live.state.origin.launcher.is_none();
        let was_turned = rocket
            .binding
            .launch_rotation
            .is_some_and(|rotation| rotation != **holder.local_transform().rotation())
            && !(rocket.binding.has_body && is_from_code);
        let mut pose = rocket.live.launch_pose(space);
        let forward = rocket.live.spec.forward(space);
        if is_placed || was_turned {
            pose = rocket.binding.read_pose(self.graph, node, forward, space)?;
        } else {
            if was_moved {
                pose.position =
                    rocket.binding.read_pose(self.graph, node, forward, space)?.position;
            }
            rocket.binding.fit_model(self.graph, node, forward, space);
        }

        let battle = &mut *self.battle;
        take_off(
            &mut rocket.live,
            space,
            pose,
            &battle.battlefield,
            &mut battle.memory,
            &mut battle.outbox,
            actions,
        );
        rocket.binding.written = None;
        rocket.binding.shown = rocket.live.pose_before(0.0);
        Some(())
    }

    /// Lets a rocket take off and obey its orders, and if it `flies` steps it. A rocket that has yet to take
    /// its first step is left alone unless it `is_new`.
    #[inline]
    pub(super) fn run_node_rocket(&mut self, node: NodeHandle, flies: bool, is_new: bool) {
        let mut is_left_over = false;
        let has_ended = self.lend(node, |rocket: &mut Rocket, host| {
            if rocket.live.has_ended() {
                is_left_over = true;
                return false;
            }
            if rocket.live.is_new() != is_new {
                return false;
            }
            host.refresh_rocket(rocket, node);
            host.acting(|host, actions| host.fly(rocket, node, flies, actions));
            host.share_team(rocket, node);
            rocket.live.has_ended()
        });
        if has_ended == Some(true) {
            self.remove_rocket(node);
        } else if is_left_over && self.clock().substep == 0 {
            self.remove_left_over(node);
        }
    }

    /// The message that removes an ended rocket is lost if the game has just removed any script from its node,
    /// since the engine then drops all the node's subscriptions.
    #[cold]
    fn remove_left_over(&mut self, node: NodeHandle) {
        let mut unsent = self.battle.outbox.notices.iter();
        if !unsent.any(|notice| matches!(notice, Notice::RemoveRocket(rocket) if *rocket == node)) {
            spawn::remove(self.graph, node);
        }
    }

    #[inline]
    fn fly(
        &mut self,
        rocket: &mut Rocket,
        node: NodeHandle,
        flies: bool,
        actions: &mut Vec<Action>,
    ) {
        let is_first = rocket.live.is_new();
        if rocket.live.exists()
            && !rocket.live.is_flying()
            && self.start_flight(rocket, node, actions).is_none()
        {
            let problem = "its position, rotation or scale is not a number, so it was removed. Reset its transform.";
            self.warn(Rocket::NAME, node, problem);
            rocket.live.vanish(actions);
        }

        let clock = self.clock();
        let Rocket { live, binding, .. } = rocket;
        let locate = |host: &Self, live: &LiveRocket| {
            live.untracked_target(host.battlefield()).and_then(|target| host.locate(target))
        };
        let was_corrected = live.state.orders.is_some()
            && live.obey(self.battlefield(), locate(self, live).as_ref(), actions);
        if was_corrected || flies && clock.substep == 0 {
            binding.shown = live.pose_before(0.0);
        }
        if flies || live.has_ended() {
            let sighting = locate(self, live);
            live.step_and_report(&mut self.battle.battlefield, sighting.as_ref(), actions);
        }
        if live.has_ended() {
            return;
        }

        if self.battle.progress.is_paused {
            binding.show(self.graph, node, live, Clock { dt: 0.0, ..clock });
        } else if flies && clock.is_last_step_of_tick() {
            binding.show(self.graph, node, live, clock);
        } else {
            // The node is not written until the tick's last step.
            binding.written = Some(**self.graph[node].local_transform().position());
            return;
        }
        if binding.has_body {
            self.thin_out_heap(binding, &live.spec, node);
        }
        if is_first || live.state.flight.age <= 1.001 * clock.tick_seconds() {
            // The engine can miss a new node's move, and would make its body at the old place.
            self.graph.update_hierarchical_data_for_descendants(node);
        }
    }

    fn thin_out_heap(&mut self, binding: &mut NodeBinding, spec: &RocketSpec, node: NodeHandle) {
        let has_colliders = binding.heaped_colliders == 0;
        let size = (2.0 * binding.radius * spec.size()).max(spec.nose);
        let has_room = self.battle.roll(Role::Rocket).len() <= FEW_ROCKETS
            || self.battle.heaps.has_room(binding.shown.position, size, has_colliders);
        if has_room && !has_colliders {
            enable_colliders(self.graph, node, std::mem::take(&mut binding.heaped_colliders));
        } else if !has_room && has_colliders {
            binding.heaped_colliders = disable_colliders(self.graph, node);
        }
    }

    /// Passes a change of team on to the rocket's Side and to its Target script.
    #[inline]
    fn share_team(&mut self, rocket: &mut Rocket, node: NodeHandle) {
        let team = rocket.live.state.team;
        if *rocket.side.team != team {
            *rocket.side.team = team;
        }
        if rocket.binding.shared_team.is_some_and(|shared| shared != team) {
            rocket.binding.shared_team = Some(team);
            if let Some(target) = self.graph[node].try_get_script_mut::<Target>() {
                *target.team = team;
            }
        }
    }

    /// A node shows where its rocket was at the start of the tick. One that is a target is put where the
    /// rocket is now, so that the battlefield reads its colliders there.
    pub(super) fn pose_target_rockets(&mut self) {
        let actors = self.battle.battlefield.actors.all();
        let rockets = actors
            .filter(|actor| actor.info.is_rocket && !is_batched(actor.node))
            .map(|actor| actor.node);
        for node in rockets.collect::<Vec<_>>() {
            self.lend(node, |rocket: &mut Rocket, host| {
                if rocket.live.is_flying() && host.is_running(node) {
                    host.refresh_rocket(rocket, node);
                    host.share_team(rocket, node);
                    rocket.binding.place(host.graph, node, rocket.live.pose_before(0.0));
                    // They are disabled again before the engine's physics sees them.
                    let heaped = std::mem::take(&mut rocket.binding.heaped_colliders);
                    if heaped != 0 {
                        enable_colliders(host.graph, node, heaped);
                    }
                    *host.battle.driven.entry(node, || Drive::Placed) =
                        Drive::Rocket(rocket.live.velocity());
                }
            });
        }
    }

    pub(super) fn hurt_node_rocket(&mut self, blow: &Damage) {
        let node = blow.victim;
        let has_ended = self.lend(node, |rocket: &mut Rocket, host| {
            if !rocket.live.is_flying() {
                return false;
            }
            // A Health script on the node holds the rocket's health, so that the game can read and refill it.
            let lost = host.graph[node].try_get_script::<Health>().map(|health| health.lost);
            *rocket.live.state.health_lost_mut() = lost.unwrap_or_default();
            host.acting(|host, actions| {
                rocket.live.hurt(blow, &mut host.battle.battlefield, actions)
            });
            if let Some(health) = host.graph[node].try_get_script_mut::<Health>() {
                health.lost = rocket.live.state.health_lost();
                health.is_alive = !rocket.live.has_ended();
            }
            rocket.live.has_ended()
        });
        if has_ended == Some(true) {
            self.battle.battlefield.remove_actor(node);
            self.remove_rocket(node);
        }
    }

    /// Removes the nodes of a rocket that has ended, once the game's scripts on them have heard of that.
    #[cold]
    fn remove_rocket(&mut self, node: NodeHandle) {
        // A scene's root cannot be removed, and must not coast on.
        set_velocity(&mut self.graph[node], Vec3::zeros(), Vec3::zeros());
        let is_heard = if self.graph[node].children().is_empty() {
            has_listeners(self.graph, node)
        } else {
            subtree(self.graph, node).any(|(part, _)| has_listeners(self.graph, part))
        };
        if is_heard {
            self.battle.outbox.notices.push(Notice::RemoveRocket(node));
        } else {
            spawn::remove(self.graph, node);
        }
    }
}
