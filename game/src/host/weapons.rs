//! Steps turrets, lone weapons and lock-ons.

use super::{
    battle::{Rack, Role},
    scene_host::{placeholder_script, SceneHost},
};
use crate::{
    scene::{
        hinges::MuzzleReader,
        pose::{ancestors, world_position},
        space::space_of,
    },
    scripts::{
        launcher::fields::Launcher,
        lock_on::{find_launcher, LockOn},
        problems,
        script::HomingScript,
        turret::{fields::Turret, layout},
        weapon::{
            as_weapon, hit_extras, space_hints, weapons_on, weapons_under, HeldWeapon, WeaponMount,
        },
    },
    settings::{axes::Axis, modifier::Modifier},
    sim::{
        geometry::Matrix,
        launcher::order_queue::Order,
        lock_on::{self, LockOnState},
        node_map::NodeHandle,
        tracking::{Sighting, Tracker},
        turret::{
            state::TurretStatus,
            step::{self, Mounted},
        },
        weapon::{
            station::FireOrder,
            weapon_trait::{fire, WeaponProblems},
        },
    },
};

/// Steps between looks at what carries a turret or a weapon, and at its space.
const REVIEW_STEPS: u64 = 32;

impl SceneHost<'_> {
    /// Takes the weapons of a turret or a node out of their nodes, prepared, while `act` runs. That is
    /// also told whether it is time for a review.
    #[inline]
    fn with_rack(
        &mut self,
        role: Role,
        node: NodeHandle,
        act: impl FnOnce(&mut Self, &mut Rack, bool),
    ) {
        let known = self.battle.racks.get_mut(node).map(std::mem::take);
        // Turrets that start together should not all review in the same step.
        let serial = self.battle.roll(role).serial_of(node).unwrap_or_default();
        let is_review =
            known.is_none() || (self.clock().tick + serial).is_multiple_of(REVIEW_STEPS);
        let mut rack = known.unwrap_or_default();
        if is_review {
            let stations = if role == Role::Turret {
                weapons_under(self.graph, node)
            } else {
                weapons_on(self.graph, node).collect()
            };
            rack.weapons = HeldWeapon::hold_all(stations, self.battle.seed_of(role, node), |_| {
                placeholder_script()
            });
        }

        self.share_modifiers(role, node, &mut rack.weapons);
        for weapon in rack.weapons.iter_mut() {
            self.take_out(weapon, node);
        }
        act(self, &mut rack, is_review);
        for weapon in rack.weapons.iter_mut().filter(|weapon| weapon.is_enabled) {
            self.put_back(weapon);
        }
        *self.battle.racks.entry(node, Rack::default) = rack;
    }

    /// Gives weapons the modifiers of their turret or node, and of the auras and statuses there.
    #[inline]
    fn share_modifiers(&mut self, role: Role, node: NodeHandle, weapons: &mut [HeldWeapon]) {
        if role == Role::Turret {
            self.lend(node, |turret: &mut Turret, host| {
                let upgrades = host.graph[node].try_get_script();
                let battlefield = &host.battle.battlefield;
                layout::take_modifiers(
                    turret,
                    upgrades,
                    host.graph,
                    battlefield,
                    node,
                    weapons.iter_mut(),
                );
            });
            return;
        }
        let holder = &self.graph[node];
        for weapon in weapons {
            let script = holder.script(weapon.station.slot).and_then(as_weapon);
            let team = || script.map_or(0, |script| script.mounting().side_spec().team);
            weapon.take_modifiers_alone(
                holder.try_get_script(),
                self.graph,
                &self.battle.battlefield,
                team,
            );
        }
    }

    #[inline]
    fn take_out(&mut self, weapon: &mut HeldWeapon, mount: NodeHandle) {
        let node = weapon.station.node;
        let is_there = node == mount
            || self.is_running(node)
                && ancestors(self.graph, node).any(|(above, _)| above == mount);
        let place = if is_there { self.graph[node].script_mut(weapon.station.slot) } else { None };
        let place = place.filter(|script| as_weapon(script).is_some());
        weapon.is_enabled =
            place.map(|script| std::mem::swap(script, &mut weapon.script)).is_some();

        if weapon.is_enabled && weapon.script.cast::<Launcher>().is_none() {
            weapon.station.extras = hit_extras(&self.graph[node]);
        }
        let mut problems =
            WeaponProblems { resources: self.resources, ..WeaponProblems::default() };
        weapon.prepare(&mut problems);
        for problem in problems.own {
            self.warn(weapon.station.name, node, problem);
        }
        self.battle.outbox.warnings.extend(problems.in_prefabs);
    }

    #[inline]
    fn put_back(&mut self, weapon: &mut HeldWeapon) {
        if let Some(launcher) = weapon.script.cast_mut::<Launcher>() {
            launcher.kick.animate(self.graph, *launcher.barrel, self.battle.battlefield.clock.dt);
        }
        if let Some(script) = self.graph[weapon.station.node].script_mut(weapon.station.slot) {
            std::mem::swap(script, &mut weapon.script);
        }
    }

    fn warn_of_weapon(&mut self, weapon: &HeldWeapon, problem: Option<&str>) {
        if let Some(problem) = problem {
            self.warn(weapon.station.name, weapon.station.node, problem);
        }
    }

    pub(super) fn step_turret(&mut self, node: NodeHandle) {
        self.with_rack(Role::Turret, node, |host, rack, is_review| {
            host.lend(node, |turret: &mut Turret, host| {
                host.repair(turret, node);
                if is_review {
                    host.review_turret(turret, node, &rack.weapons);
                }
                host.aim_and_fire(turret, node, rack, is_review);
                Modifier::expire(&mut turret.modifiers, host.clock().dt);
            });
        });
    }

    fn review_turret(&mut self, turret: &mut Turret, node: NodeHandle, weapons: &[HeldWeapon]) {
        if let Some(problem) = layout::hinge_problem(turret, self.graph, node) {
            self.warn(Turret::NAME, node, problem);
        }
        if weapons.is_empty() && !turret.state.is_holding_fire {
            self.warn(Turret::NAME, node, problems::NO_LAUNCHER);
        }
        for problem in layout::modifier_problems(turret, weapons) {
            self.warn(Turret::NAME, node, problem);
        }
        let first_armed = weapons.iter().find(|weapon| weapon.station.is_armed());
        layout::read_surroundings(turret, self.graph, &self.battle.battlefield, node, first_armed);
    }

    #[inline]
    fn aim_and_fire(
        &mut self,
        turret: &mut Turret,
        node: NodeHandle,
        rack: &mut Rack,
        is_review: bool,
    ) {
        let Some(mount) = layout::read_mount(turret, &self.observer(), node) else {
            let problem = "it cannot aim, because it or a parent has a scale of 0 or a transform that is not a \
                           number. Reset that transform.";
            turret.state.status = TurretStatus::OutOfArc;
            self.warn(Turret::NAME, node, problem);
            return;
        };
        rack.mount_velocity = mount.velocity;
        let read_weapon = |host: &mut Self, weapon: &mut HeldWeapon| {
            let problem = weapon.read(&host.battle.battlefield, &mount.for_weapons(host.graph));
            host.warn_of_weapon(weapon, problem);
        };
        for weapon in &mut rack.weapons {
            if is_review
                || mount.has_new_rig
                || weapon.is_enabled && weapon.station.muzzles.is_empty()
            {
                read_weapon(self, weapon);
            }
        }

        layout::follow_outside_turns(turret, self.graph);
        let before = turret.state.angles;
        if let Some((settings, state)) = layout::split(turret, &mount) {
            self.battle.index.watch_tag(settings.side.enemy_tag);
            self.acting(|host, actions| {
                step::step(&settings, state, &mut rack.weapons, host, actions, |host, weapon, _| {
                    read_weapon(host, weapon)
                })
            });
        }
        layout::turn_hinges(turret, self.graph, before);
    }

    pub(super) fn step_lone_weapons(&mut self, node: NodeHandle) {
        let clock = self.clock();
        let seen = self.observer().sighting(node, world_position(self.graph, node), 0.0);
        self.with_rack(Role::LoneWeapon, node, |host, rack, is_review| {
            // A weapon has no size of its own, so its moves are judged by that of its shots.
            let size = rack
                .weapons
                .iter()
                .map(|weapon| 10.0 * weapon.station.stats.shot_radius)
                .fold(0.0, f32::max);
            let motion = host
                .battle
                .memory
                .mounts
                .entry(node, Tracker::default)
                .follow(&Sighting { size, ..seen }, clock);
            rack.mount_velocity = motion.velocity;
            rack.spaces.resize(rack.weapons.len(), Default::default());

            for (weapon, space) in rack.weapons.iter_mut().zip(&mut rack.spaces) {
                let stats = &weapon.station.stats;
                if is_review || stats.is_triggered && stats.is_due(clock.dt) {
                    let battlefield = &host.battle.battlefield;
                    *space = space_of(
                        host.graph,
                        node,
                        space_hints(&weapon.mounting()),
                        &battlefield.colliders,
                    );
                    let from_world = Matrix::new_translation(&(motion.position - seen.position));
                    let reader = MuzzleReader { graph: host.graph, hinges: None, from_world };
                    let problem = weapon.read(
                        battlefield,
                        &WeaponMount { node, forward: Axis::Auto, space: *space, reader },
                    );
                    let problem = if weapon.station.stats.is_triggered { problem } else { None };
                    host.warn_of_weapon(weapon, problem);
                }
                let side = weapon.mounting().side_spec();
                host.battle.index.watch_tag(side.enemy_tag);
                let order = FireOrder {
                    side,
                    space: *space,
                    mount_velocity: motion.velocity,
                    pivot: motion.position,
                    turret: None,
                };
                if let Some((weapon, station)) = weapon.split() {
                    host.acting(|host, actions| fire(weapon, station, &order, host, actions));
                }
            }
        });
    }

    pub(super) fn step_lock_ons(&mut self, node: NodeHandle) {
        self.lend_each(node, |script: &mut LockOn, host| {
            if let Err(problem) = host.step_lock_on(script, node) {
                script.state = LockOnState::default();
                host.warn(LockOn::NAME, node, problem);
            }
        });
    }

    fn step_lock_on(&mut self, script: &mut LockOn, node: NodeHandle) -> Result<(), &'static str> {
        let battlefield = &mut self.battle.battlefield;
        let holder =
            find_launcher(script, self.graph, node).ok_or(problems::LOCK_ON_WITHOUT_LAUNCHER)?;
        let settings = script.read_settings(self.graph, battlefield, node, holder).ok_or(
            "it has no direction to look in, so it locks nothing. Give it, its Camera and their parents a \
             scale that is not 0, and check Forward.",
        )?;
        let volley = lock_on::step(&settings, &mut script.state, battlefield, battlefield.clock.dt);
        if let Some(launcher) = self.graph[holder].try_get_script_mut::<Launcher>() {
            launcher
                .state
                .control
                .orders
                .push(Order::volley(volley).needing_sight(settings.sight_mask));
            script.state.waiting.clear();
            script.state.waiting.extend(launcher.ordered_targets());
            // A target whose rocket has yet to leave must not hear that the danger is over.
            for target in script.state.threatened().chain(launcher.ordered_targets()) {
                battlefield.incoming.aim_at(target);
            }
        }
        Ok(())
    }
}
