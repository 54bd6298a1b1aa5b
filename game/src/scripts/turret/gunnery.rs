//! A turret's tick: choose, swing, fire.

use super::{
    lookout::Solution,
    rig::{Rest, Rig, Stance},
    Lookout, Turret, TurretStatus,
};
use crate::{
    scripts::{
        launcher::{Aim, Brief, Launcher},
        prelude::*,
        watch::Mark,
    },
    settings::Settings,
    sim::{aim::Angles, firing::Demand, pattern::Sharing, random::roll},
    world::{
        physics::carried_velocity,
        pose::{world_matrix, Matrix},
        tracking::Mount,
    },
};

/// Seconds between looks at which launchers it has and what carries it.
const REVIEW_INTERVAL: f32 = 0.5;

fn launcher(graph: &Graph, (node, slot): (NodeHandle, usize)) -> Option<&Launcher> {
    graph.try_get_node(node).ok().filter(|it| it.is_globally_enabled())?.script(slot)?.cast()
}

pub fn launcher_mut(graph: &mut Graph, (node, slot): (NodeHandle, usize)) -> Option<&mut Launcher> {
    graph
        .try_get_node_mut(node)
        .ok()
        .filter(|it| it.is_globally_enabled())?
        .script_mut(slot)?
        .cast_mut()
}

/// The state of a turret's launchers at the start of a tick.
#[derive(Default)]
struct Battery {
    /// The first that has a rocket. The turret leads its aim for that one.
    first_armed: Option<(NodeHandle, usize)>,
    is_due: bool,
    has_rounds: bool,
    spreads: bool,
    is_spreading: bool,
}

/// Where the turret stands in this tick.
struct Footing {
    stance: Stance,
    mount: Mount,
    battery: Battery,
}

impl Turret {
    pub(super) fn work(&mut self, stage: &mut Stage) -> TurretStatus {
        self.cache.until_review -= stage.dt;
        let is_review = self.cache.until_review <= 0.0;
        if is_review {
            self.cache.launchers.clear();
            Self::find_launchers(&stage.scene.graph, stage.node, &mut self.cache.launchers);
        }
        let battery = self.muster(stage);
        if is_review {
            self.review(stage, &battery);
        }
        let Some(footing) = self.stand(stage, battery) else {
            let problem = "it cannot aim, because it or a parent has a scale of 0 or a transform \
                           that is not a number. Reset that transform.";
            stage.warn::<Self>(stage.node, problem);
            return TurretStatus::OutOfArc;
        };
        let mark = self.pick(stage, &footing);
        let solution =
            mark.and_then(|mark| Some(self.lookout(stage, &footing)?.solve(&mark.motion)));
        self.swing(stage, solution.as_ref());
        let clearance = match mark.zip(solution) {
            Some((mark, solution)) => self.clear_to_fire(stage, &footing, &mark, &solution),
            None => Err(self.idle_reason),
        };
        let has_fired = self.fire(stage, &footing, clearance.is_ok());
        match clearance {
            _ if has_fired => TurretStatus::Firing,
            _ if footing.battery.first_armed.is_none() => TurretStatus::Unarmed,
            Err(reason) => reason,
            Ok(()) if footing.battery.has_rounds => TurretStatus::Reloading,
            Ok(()) => TurretStatus::OutOfAmmo,
        }
    }

    fn muster(&self, stage: &mut Stage) -> Battery {
        let mut battery = Battery::default();
        for place in self.cache.launchers.iter().copied() {
            let Some(launcher) = launcher_mut(&mut stage.scene.graph, place) else {
                continue;
            };
            launcher.hand_over();
            // Its own update may come after this one, too late to repair a bad value.
            let mut bad_values = Vec::new();
            launcher.repair("", &mut |bad| bad_values.push(bad));
            match launcher.load(Some(stage.resources)) {
                Ok(_) => {
                    let spreads = *launcher.formation.sharing == Sharing::Spread;
                    battery.first_armed = battery.first_armed.or(Some(place));
                    battery.is_due |= launcher.is_due(stage.dt);
                    battery.has_rounds |= launcher.is_due(f32::MAX);
                    battery.spreads |= spreads;
                    battery.is_spreading |= spreads && launcher.is_mid_salvo();
                }
                Err(fault) => stage.warn_of_prefab::<Launcher>(place.0, "Rocket", fault),
            }
            bad_values.into_iter().for_each(|bad| stage.warn::<Launcher>(place.0, bad));
        }
        battery
    }

    fn review(&mut self, stage: &mut Stage, battery: &Battery) {
        let node = stage.node;
        self.cache.until_review = REVIEW_INTERVAL * (0.5 + roll(stage.seed_for(node), 0));
        self.side.enlist(&mut stage.world.index);
        for (_, fault) in self.hinge_faults(&stage.scene.graph, node) {
            stage.warn::<Self>(node, fault);
        }
        if self.cache.launchers.is_empty() && !self.is_holding_fire {
            stage.warn::<Self>(node, problems::NO_LAUNCHER);
        }
        let (graph, index) = (&stage.scene.graph, &stage.world.index);
        let first = battery.first_armed.and_then(|place| launcher(graph, place));
        let of_ammo = first.and_then(|it| it.dimension.chosen().or(it.ammo()?.space));
        self.cache.space = self.space(graph, index, node, of_ammo);
        self.cache.shooter = first.map_or(node, |it| it.shooter(graph, index, node));
    }

    fn stand(&mut self, stage: &Stage, battery: Battery) -> Option<Footing> {
        let (graph, space) = (&stage.scene.graph, self.cache.space);
        let hinges = self.hinges(graph, stage.node);
        if hinges != self.rests.map(|rest| rest.node) {
            // A hinge that it has been turning is not at rest now.
            let known = |hinge| self.rests.iter().copied().find(|rest| rest.node == hinge);
            self.rests = hinges.map(|hinge| known(hinge).unwrap_or_else(|| Rest::of(graph, hinge)));
            self.cache.rig = None;
        }
        let yaw_node = &graph[hinges[0]];
        let key = (*self.forward, space, **yaw_node.local_transform().scale());
        if self.cache.rig.is_none() || self.cache.rig_key != key {
            self.cache.rig =
                Rig::new(graph, stage.node, self.rests, self.forward.vector(space), space);
            self.cache.rig_key = key;
        }
        let parent = yaw_node.parent();
        let latest = world_matrix(graph, parent);
        let drawn =
            graph.try_get_node(parent).map_or(Matrix::identity(), |it| it.global_transform());
        // The hinge's place is tracked without its rotation, which is the turret's own doing.
        let latest_here = latest.prepend_translation(yaw_node.local_transform().position());
        let mut drawn_here = drawn;
        drawn_here.fixed_view_mut::<3, 1>(0, 3).copy_from(&yaw_node.global_position());
        let body = carried_velocity(graph, hinges[0]);
        let mount =
            self.cache.mount.follow(&latest_here, &drawn_here, body, stage.world.index.clock);
        let stance = self.cache.rig.as_ref()?.stance(graph, &mount.settle(latest))?;
        Some(Footing { stance, mount, battery })
    }

    fn lookout<'a>(&'a self, stage: &'a Stage, footing: &Footing) -> Option<Lookout<'a>> {
        let (graph, rig) = (&stage.scene.graph, self.cache.rig.as_ref()?);
        Some(Lookout {
            graph,
            index: &stage.world.index,
            turret: self,
            rig,
            stance: footing.stance,
            angles: self.angles,
            pivot: rig.pivot(&footing.stance, self.angles),
            space: self.cache.space,
            allegiance: self.side.allegiance(),
            shooter: self.cache.shooter,
            ammo: footing.battery.first_armed.and_then(|place| launcher(graph, place)?.ammo()),
            mount_velocity: footing.mount.velocity,
        })
    }

    /// Keeps its target or finds a better one.
    fn pick(&mut self, stage: &mut Stage, footing: &Footing) -> Option<Mark> {
        let interval = *self.targeting.search_interval;
        self.until_search -= stage.dt;
        stage.world.budget.turret_demand += (stage.dt / interval).min(1.0);
        let mut mark = self.watch.follow(&stage.scene.graph, &stage.world.index);
        if self.is_ordered && mark.is_some() {
            return mark;
        }
        if self.watch.is_set() {
            let lookout = self.lookout(stage, footing)?;
            let target =
                lookout.index.actors.get(self.watch.node).filter(|it| lookout.is_enemy(it));
            match target.filter(|_| mark.is_some()).map(|it| lookout.rockets_needed(it)) {
                None => {
                    self.take(Handle::NONE);
                    mark = None;
                }
                // One look round is enough when it becomes covered. Later ones keep to the interval.
                Some(0)
                    if self.idle_reason != TurretStatus::AllCovered
                        && !footing.battery.is_spreading =>
                {
                    self.until_search = self.until_search.min(0.0);
                }
                Some(_) => {}
            }
        }
        let is_overdue = self.until_search < -2.0 * interval;
        if self.until_search > 0.0 || !stage.world.budget.grant_turret_search(is_overdue) {
            return mark;
        }

        self.until_search = interval;
        let mut ranking = std::mem::take(&mut self.cache.ranking);
        let mut choices = std::mem::take(&mut self.choices);
        let (present, several) = (self.watch.node, footing.battery.spreads);
        let lookout = self.lookout(stage, footing)?;
        let reason = lookout.choose(present, several, &mut ranking, &mut choices);
        // With nothing else to do, it stays on a covered target in case those rockets fail.
        let stays = reason == TurretStatus::AllCovered
            && mark.is_some_and(|mark| lookout.solve(&mark.motion).obstacle.is_none());
        let best = choices.first().copied();
        (self.cache.ranking, self.choices) = (ranking, choices);
        self.take(best.unwrap_or(if stays { present } else { Handle::NONE }));
        self.idle_reason = if best.is_some() { TurretStatus::NoTarget } else { reason };
        self.until_search = interval;
        match self.watch.node == present {
            true => mark,
            false => self.watch.follow(&stage.scene.graph, &stage.world.index),
        }
    }

    fn swing(&mut self, stage: &mut Stage, solution: Option<&Solution>) {
        self.idle = if solution.is_some() { 0.0 } else { self.idle + stage.dt };
        let is_resting = self.traverse.rest_delay.is_some_and(|delay| self.idle >= delay);
        let wanted = solution.map(|it| it.angles).or(is_resting.then(Angles::default));
        let (Some(wanted), Some(rig)) = (wanted, &self.cache.rig) else {
            return;
        };
        let mut angles = self.traverse.swing(self.angles, wanted, stage.dt);
        angles.pitch = if rig.can_pitch() { angles.pitch } else { 0.0 };
        if std::mem::replace(&mut self.angles, angles) == angles && solution.is_none() {
            return;
        }
        for (hinge, rotation) in rig.rotations(angles) {
            let node = stage.scene.graph.try_get_node_mut(hinge).ok();
            if let Some(node) = node.filter(|it| **it.local_transform().rotation() != rotation) {
                node.local_transform_mut().set_rotation(rotation);
            }
        }
    }

    fn clear_to_fire(
        &mut self,
        stage: &mut Stage,
        footing: &Footing,
        mark: &Mark,
        solution: &Solution,
    ) -> Result<(), TurretStatus> {
        if let Some(obstacle) = solution.obstacle {
            if !self.is_ordered {
                self.until_search = self.until_search.min(0.0);
            }
            return Err(obstacle);
        }
        if mark.is_target && !self.is_holding_fire {
            stage.world.index.roster.aim_at(self.watch.node);
        }
        let is_full =
            footing.battery.is_due && !self.is_holding_fire && !stage.has_room_for_a_rocket();
        let lookout = self.lookout(stage, footing).ok_or(TurretStatus::OutOfArc)?;
        if !lookout.is_lined_up(self.angles, mark, solution) {
            return Err(TurretStatus::Turning);
        }
        let is_locked = self.locked + 1e-4 >= *self.targeting.lock_time;
        let verdict = if self.is_holding_fire {
            Some(TurretStatus::HoldingFire)
        } else if !is_locked {
            Some(TurretStatus::Locking)
        } else if is_full {
            Some(TurretStatus::Reloading)
        } else if self.rockets_wanted(&lookout, footing.battery.spreads) == 0 {
            Some(TurretStatus::AllCovered)
        } else {
            // Sight is dear, so it is checked only when a shot hangs on it.
            footing
                .battery
                .is_due
                .then(|| lookout.obstruction(mark, self.watch.node, solution))
                .flatten()
        };
        self.locked += stage.dt;
        verdict.map_or(Ok(()), Err)
    }

    fn rockets_wanted(&self, lookout: &Lookout, spreads: bool) -> u32 {
        let needed =
            |node: &NodeHandle| Some(lookout.rockets_needed(lookout.index.actors.get(*node)?));
        match (self.is_ordered, spreads && !self.choices.is_empty()) {
            (true, _) => {
                let target = lookout.index.actors.get(self.watch.node);
                target.map_or(u32::MAX, |target| lookout.index.roster.room(target))
            }
            (false, true) => self.choices.iter().filter_map(needed).fold(0, u32::saturating_add),
            (false, false) => needed(&self.watch.node).unwrap_or(0),
        }
    }

    /// Runs every launcher for the tick. True if any fired.
    fn fire(&self, stage: &mut Stage, footing: &Footing, is_clear: bool) -> bool {
        let mut has_fired = false;
        for place in self.cache.launchers.iter().copied() {
            let armed = launcher(&stage.scene.graph, place).filter(|it| it.ammo().is_some());
            let (Some(armed), Some(mut lookout)) = (armed, self.lookout(stage, footing)) else {
                continue;
            };
            lookout.ammo = armed.ammo();
            let spreads = *armed.formation.sharing == Sharing::Spread;
            let limit = (is_clear && armed.is_due(stage.dt))
                .then(|| self.rockets_wanted(&lookout, spreads));
            let pivot = lookout.pivot;
            let Some(held) = launcher_mut(&mut stage.scene.graph, place) else {
                continue;
            };
            let shots = held.schedule(Demand { held: is_clear, limit }, stage.dt);
            if shots.is_empty() {
                continue;
            }
            let aim = Aim {
                turret: stage.node,
                pivot,
                kinds: &self.kinds,
                avoids_overkill: *self.targeting.avoid_overkill,
                target: self.watch.node,
                is_ordered: self.is_ordered,
                point: self.watch.point,
                choices: &self.choices,
            };
            let brief = Brief {
                launcher: place.0,
                shooter: self.cache.shooter,
                space: self.cache.space,
                forward: *self.forward,
                mount: footing.mount,
                side: &self.side,
                aim: Some(aim),
            };
            // It needs the scene that it is in, so it steps out of its node while it shoots.
            let mut borrowed = std::mem::take(held);
            borrowed.shoot(stage, &brief, &shots);
            if let Some(held) = launcher_mut(&mut stage.scene.graph, place) {
                *held = borrowed;
            }
            has_fired = true;
        }
        has_fired
    }
}
