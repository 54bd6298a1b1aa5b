//! Steps what enemies do by themselves: patrols, dispensers and their decoys.

use super::{battle::Role, scene_host::SceneHost};
use crate::{
    api::events::EventKind,
    scene::{
        mover::Facing,
        observer::Drive,
        physics::{set_velocity, Body},
        pose::{subtree, world_matrix, world_position},
        spawn::{self, usable},
    },
    scripts::{
        decoy::{self, Decoy},
        dispenser::{self, DecoyVolley, Dispenser},
        patrol::{walk, Patrol, Walker},
        problems,
        script::HomingScript,
    },
    settings::route::RouteEnd,
    sim::{
        geometry::{is_finite, vector_through, Pose, Vec3},
        node_map::NodeHandle,
        prefab_field::PrefabField,
    },
};

impl SceneHost<'_> {
    pub(super) fn step_patrol(&mut self, node: NodeHandle) {
        let has_left = self.lend(node, |patrol: &mut Patrol, host| {
            host.repair(patrol, node);
            let has_reached_end = host.walk(patrol, node);
            if has_reached_end {
                host.emit(0.0, EventKind::ReachedEnd { patrol: node });
            }
            let has_left = has_reached_end && *patrol.at_end == RouteEnd::Remove;
            if has_left {
                host.report_leak(patrol, node);
            }
            has_left
        });
        if has_left == Some(true) {
            self.remove_from_battle(node);
        }
    }

    /// True if the patrol has got to the end of its route.
    fn walk(&mut self, patrol: &mut Patrol, node: NodeHandle) -> bool {
        let clock = self.clock();
        // A patrol may be spawned in any step of a tick.
        let is_first = clock.substep == 0 || !patrol.mover.has_position();
        let was_moved = is_first && patrol.mover.begin_tick(self.graph, node, clock);
        let parent = world_matrix(self.graph, self.graph[node].parent());
        let walker = Walker { node, position: patrol.mover.world_position(&parent), was_moved };
        let step = walk(patrol, self.graph, &self.battle.battlefield, &walker, clock.dt);
        if step.is_none() {
            self.warn(Patrol::NAME, node, problems::NO_ROUTE);
        }

        let movement = step
            .as_ref()
            .map(|step| step.movement)
            .filter(|movement| is_finite(*movement))
            .unwrap_or_default();
        let space = patrol.space.unwrap_or_default();
        let facing = Facing {
            space,
            forward: patrol.forward.vector(space),
            max_turn: patrol.turn_rate.to_radians() * clock.dt,
        };
        let is_left_to_physics = patrol.mover.step(self.graph, node, &parent, movement, &facing);
        // A patrol that stands still is not listed as driven, because something else may carry it.
        if step.is_some() && *patrol.speed > 0.0 {
            *self.battle.driven.entry(node, || Drive::Placed) =
                if is_left_to_physics { Drive::Body(movement / clock.dt) } else { Drive::Placed };
        } else {
            self.battle.driven.remove(node);
        }
        step.is_some_and(|step| step.has_reached_end)
    }

    /// Leaves the tick's move of a patrol that is a body to physics.
    pub(super) fn send_patrol_on(&mut self, node: NodeHandle) {
        if Body::of(&self.graph[node]).is_none() {
            return;
        }
        self.lend(node, |patrol: &mut Patrol, host| {
            let clock = host.clock();
            if host.battle.progress.is_paused {
                patrol.mover.hold(host.graph, node, clock);
            }
            patrol.mover.end_tick(host.graph, node, clock.real_dt);
        });
    }

    pub(super) fn step_dispensers(&mut self, node: NodeHandle) {
        self.lend_each(node, |script: &mut Dispenser, host| {
            let seed = host.battle.seed_of(Role::Dispenser, node);
            if let Some(volley) =
                dispenser::step(script, host.graph, &host.battle.battlefield, node, seed)
            {
                host.throw(script, node, &volley);
            }
        });
    }

    fn throw(&mut self, dispenser: &Dispenser, node: NodeHandle, volley: &DecoyVolley) {
        let prefab = match usable(&dispenser.decoy, self.resources) {
            Ok(prefab) => prefab,
            Err(fault) => {
                self.warn_of_prefab(
                    PrefabField { script: Dispenser::NAME, holder: node.into(), label: "Decoy" },
                    fault,
                );
                return;
            }
        };
        let seen = self.observer().sighting(node, world_position(self.graph, node), 0.0);
        let position = seen.position + volley.owner_velocity * seen.seconds_ahead(self.clock());
        if !is_finite(position) {
            return;
        }
        for throw in &volley.throws {
            let Some(root) =
                self.battle.spawner.spawn(self.graph, prefab, None, Pose::upright(position))
            else {
                return;
            };
            let holder = subtree(self.graph, root)
                .find(|(_, part)| part.has_script::<Decoy>())
                .map(|(holder, _)| holder);
            let Some(script) =
                holder.and_then(|holder| self.graph[holder].try_get_script_mut::<Decoy>())
            else {
                spawn::remove(self.graph, root);
                self.warn(Dispenser::NAME, node, problems::NOT_A_DECOY);
                return;
            };
            decoy::throw(script, volley.team, throw);
            // A decoy removes only its own node.
            if holder != Some(root) {
                let lifetime = script.lifetime.max(0.0);
                self.graph[root].set_lifetime(Some(lifetime + 1.0));
                self.battle.memory.effects.push(root);
            }
        }
    }

    pub(super) fn step_decoy(&mut self, node: NodeHandle) {
        let is_burning = self.lend(node, |script: &mut Decoy, host| {
            host.repair(script, node);
            decoy::start(script, host.battle.seed_of(Role::Decoy, node));
            if let Some(body) = Body::of(&host.graph[node]).filter(Body::is_simulated) {
                let velocity = decoy::take_velocity(script);
                if velocity != Vec3::zeros() {
                    let rate = host.observer().physics_rate(body.space);
                    set_velocity(&mut host.graph[node], velocity / rate, Vec3::zeros());
                }
            }
            let step = decoy::burn(script, host.clock().dt)?;
            if step != Vec3::zeros() {
                let to_parent = world_matrix(host.graph, host.graph[node].parent()).try_inverse();
                host.graph[node]
                    .local_transform_mut()
                    .offset(to_parent.map_or(step, |matrix| vector_through(&matrix, step)));
            }
            Some(())
        });
        if is_burning == Some(None) {
            spawn::remove(self.graph, node);
        }
    }
}
