//! The Launcher script as a weapon.

use super::fields::{dead_handles, muzzle_axis, muzzle_nodes, Launcher, LauncherCache};
use crate::{
    scene::{
        hinges::MuzzleReader,
        prefab_revision::PrefabRevision,
        space::SpaceHints,
        spawn::{Pose, PrefabFault},
    },
    scripts::{
        context::PrefabField,
        effect::play_effect,
        prelude::*,
        problems::WeaponProblem,
        rocket::{
            launch::launch,
            prefab::{apply_overrides, LaunchSettings, RocketInfo, RocketPrefabInfo},
        },
        weapon::{WeaponScript, WeaponSlot},
    },
    settings::{
        axes::Axis,
        bounds::Settings,
        firing::{Firing, Formation, Sharing, Trajectory},
    },
    sim::{
        battlefield::Battlefield,
        geometry::{facing, Space},
        launcher::{
            ballistics::{self, arming_distance},
            step::{self, muzzle_for, LauncherSettings},
        },
        rig::{MountedMuzzle, Muzzle},
        weapon::{AimProblem, FireOrder, FiringSolution, Shot, Weapon, WeaponSummary},
    },
};
use fyrox::asset::manager::ResourceManager;

/// The rocket that a prepared launcher fires, with the launcher's overrides applied.
#[inline]
pub fn loaded_rocket(launcher: &Launcher) -> Option<&RocketInfo> {
    launcher.cache.rocket.as_deref().map(|prefab| &prefab.info)
}

fn settings<'a>(
    cache: &'a LauncherCache,
    firing: &'a Firing,
    formation: &'a Formation,
) -> LauncherSettings<'a> {
    let rocket = cache.rocket.as_deref().map(|prefab| &prefab.info.rocket);
    LauncherSettings {
        node: cache.node,
        damage: rocket.map_or(0.0, |it| *it.warhead.damage),
        seeker: rocket.map(|it| (&it.seeker, &it.kinds)),
        firing,
        formation,
        muzzles: &cache.muzzles,
        rocket_kind: cache.rocket.as_ref().map(|it| it.info.kind).unwrap_or_default(),
    }
}

impl Launcher {
    pub(super) fn settings(&self) -> LauncherSettings<'_> {
        settings(&self.cache, &self.firing, &self.formation)
    }

    /// Reads the Rocket prefab, unless neither it nor the overrides have changed. Returns a message
    /// for each bad value that it read.
    #[inline]
    fn load_rocket(
        &mut self,
        resources: Option<&ResourceManager>,
    ) -> Result<Vec<String>, PrefabFault> {
        let overrides = [*self.overrides.damage, *self.overrides.speed, *self.overrides.turn_rate];
        // No two prefabs share a revision, so this also notices that another has been assigned.
        let revision = self.rocket.as_ref().and_then(PrefabRevision::of);
        let is_current = revision == self.cache.revision && self.cache.overrides == overrides;
        if is_current && self.cache.rocket.is_some() {
            return Ok(Vec::new());
        }
        self.cache.revision = revision;
        self.cache.rocket = None;
        let mut prefab = RocketPrefabInfo::read(&self.rocket, resources)?;
        apply_overrides(&self.overrides, &mut prefab.info.rocket);
        let bad_values = std::mem::take(&mut prefab.info.bad_values);
        (self.cache.rocket, self.cache.overrides) = (Some(Box::new(prefab)), overrides);
        Ok(bad_values)
    }

    fn warn_of_faults(&self, context: &mut SceneContext, space: Space) {
        let node = self.cache.node;
        for field in dead_handles(self, context.graph()) {
            context.warn(Self::NAME, node, problems::dead_handle(field.into()));
        }
        if loaded_rocket(self).and_then(|rocket| rocket.space).is_some_and(|own| own != space) {
            context.warn(Self::NAME, node, problems::MIXED_ROCKET);
        }
    }
}

impl Weapon for Launcher {
    #[inline]
    fn summary(&self) -> WeaponSummary {
        let rocket = loaded_rocket(self);
        WeaponSummary {
            until_ready: self.state.control.time_until_ready(&self.firing),
            is_mid_salvo: self.state.control.is_mid_salvo(),
            spreads: *self.formation.sharing == Sharing::Spread,
            damage: rocket.map_or(0.0, |it| *it.rocket.warhead.damage),
            blast_radius: rocket.map_or(0.0, |it| *it.rocket.warhead.blast_radius),
            shot_radius: rocket.map_or(0.0, |it| it.radius),
            min_range: rocket.map_or(0.0, |it| {
                arming_distance(&it.rocket.motor, &it.rocket.warhead, &self.formation, it.nose)
            }),
            is_guided: rocket.is_none_or(|it| it.rocket.steering.can_turn()),
            trajectory: match *self.formation.trajectory {
                Trajectory::Direct => Trajectory::Direct,
                lob if rocket.is_some_and(RocketInfo::is_shell) => lob,
                _ => Trajectory::Direct,
            },
            rocket_kind: rocket.map(|it| it.kind),
        }
    }

    fn next_muzzle(&self) -> Option<&MountedMuzzle> {
        muzzle_for(&self.cache.muzzles, self.state.control.shots_fired())
    }

    fn solve(&self, problem: &AimProblem) -> Option<FiringSolution> {
        let RocketInfo { rocket, nose, .. } = loaded_rocket(self)?;
        if rocket.steering.can_turn() {
            Some(ballistics::solve_guided(&rocket.motor, problem))
        } else {
            ballistics::solve_unguided(&rocket.motor, *nose, problem)
        }
    }

    fn position_after(
        &self,
        problem: &AimProblem,
        solution: &FiringSolution,
        seconds: f32,
    ) -> Vec3 {
        loaded_rocket(self).map_or(problem.muzzle, |it| {
            ballistics::unguided_position(&it.rocket.motor, it.nose, problem, solution, seconds)
        })
    }
}

impl WeaponScript for Launcher {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn start(&mut self, place: WeaponSlot, node_seed: u64) {
        self.cache.node = place.node;
        self.state.adopt_saved_order();
        self.state.seed.get_or_insert(node_seed.wrapping_add(place.slot as u64));
    }

    fn hand_over(&mut self) {
        // The launcher's own update may come before the turret's in the next tick.
        self.cache.ticks_handed_over = 2;
    }

    #[inline]
    fn prepare(&mut self, resources: Option<&ResourceManager>) -> Vec<WeaponProblem> {
        let mut problems = Vec::new();
        self.repair("", &mut |bad_value| problems.push(WeaponProblem::Own(bad_value.to_string())));
        match self.load_rocket(resources) {
            // A bad value may keep the turret from ever firing a rocket that would report it.
            Ok(bad_values) => problems.extend(bad_values.into_iter().map(WeaponProblem::InPrefab)),
            Err(PrefabFault::Loading) => {}
            Err(fault) => problems.push(WeaponProblem::Own(format!("Rocket {fault}"))),
        }
        problems
    }

    fn is_armed(&self) -> bool {
        self.cache.rocket.is_some()
    }

    fn is_triggered(&self) -> bool {
        self.state.is_triggered()
    }

    fn space_hints(&self) -> SpaceHints {
        SpaceHints {
            dimension: *self.dimension,
            ammunition: loaded_rocket(self).and_then(|it| it.space),
        }
    }

    fn chosen_shooter(&self) -> NodeHandle {
        *self.shooter
    }

    fn read_muzzles(
        &mut self,
        reader: &MuzzleReader,
        forward: Axis,
        space: Space,
    ) -> Option<&'static str> {
        let forward = muzzle_axis(self, forward).vector(space);
        let mut muzzles = std::mem::take(&mut self.cache.muzzles);
        muzzles.clear();
        for node in muzzle_nodes(self, reader.graph, self.cache.node) {
            muzzles.push(reader.read(node, forward, |node| self.barrel_recoil.home_of(node)));
        }
        let is_faulty =
            muzzles.iter().any(|it| Muzzle::new(it.position, it.direction, space).is_none());
        self.cache.muzzles = muzzles;
        is_faulty.then_some(problems::MUZZLE_WITHOUT_DIRECTION)
    }

    fn muzzles(&self) -> &[MountedMuzzle] {
        &self.cache.muzzles
    }

    #[inline]
    fn step(&mut self, order: &FireOrder, field: &Battlefield, dt: f32) -> Vec<Shot> {
        self.cache.mount_velocity = order.mount_velocity;
        let launcher = settings(&self.cache, &self.firing, &self.formation);
        step::step(&launcher, &mut self.state, order, field, dt)
    }

    fn ammunition<'a>(
        &'a self,
        order: &FireOrder<'a>,
    ) -> Option<(&'a RocketPrefabInfo, LaunchSettings<'a>)> {
        let turret = order.turret.as_ref();
        let settings = LaunchSettings {
            side: order.side,
            kinds: turret.map(|turret| turret.kinds),
            overrides: Some(&self.overrides),
            avoids_overkill: turret.is_none_or(|turret| turret.avoids_overkill),
        };
        Some((self.cache.rocket.as_deref()?, settings))
    }

    fn apply(&mut self, context: &mut SceneContext, order: &FireOrder, shots: &[Shot]) {
        self.warn_of_faults(context, order.space);
        let Some((prefab, settings)) = self.ammunition(order) else {
            return;
        };
        let launched = shots
            .iter()
            .filter_map(Shot::launch)
            .take_while(|request| launch(context, prefab, request, &settings).is_some())
            .count();

        // One flash a tick is enough for each muzzle.
        for Shot { muzzle, .. } in shots.iter().take(launched.min(self.cache.muzzles.len())) {
            let rotation = facing(Axis::Auto.vector(order.space), muzzle.heading, order.space);
            let field = PrefabField::of::<Self>(self.cache.node, "Flash");
            play_effect(context, field, &self.flash, Pose { position: muzzle.position, rotation });
            self.barrel_recoil.start(context.graph(), *self.barrel, -muzzle.heading * *self.recoil);
        }
    }
}
