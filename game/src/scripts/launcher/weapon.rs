//! The Launcher script as a weapon.

use super::fields::{Ammunition, Launcher};
use crate::{
    api::orders::Refusal,
    provide_weapon,
    scene::spawn::PrefabFault,
    scripts::{prelude::*, rocket::prefab::RocketPrefab},
    settings::{
        bounds::Settings,
        firing::{FiringSpec, FormationSpec, Sharing, Trajectory},
        modifier::{Modifier, Stat},
    },
    sim::{
        action::{Action, LaunchOrder},
        launcher::{
            ballistics::arming_distance,
            step::{self, LauncherSettings, Shot},
        },
        modifiers::ModifierStack,
        rocket::spec::{Loadout, RocketSpec},
        weapon::{
            context::WeaponContext,
            station::FireOrder,
            stats::{ShotPath, WeaponStats},
            weapon_trait::{Mounting, Weapon, WeaponProblems},
        },
    },
    workarounds::prefab_revision::PrefabRevision,
};
use std::sync::Arc;

provide_weapon!(Launcher);

/// The rocket that a prepared launcher fires, with the launcher's overrides applied.
#[inline]
pub fn loaded_rocket(launcher: &Launcher) -> Option<&RocketSpec> {
    launcher.ammunition.spec()
}

/// The prefab that a prepared launcher fires.
pub fn loaded_prefab(launcher: &Launcher) -> Option<&RocketPrefab> {
    match &launcher.ammunition {
        Ammunition::Ready { prefab, .. } => Some(prefab),
        Ammunition::None | Ammunition::Loading => None,
    }
}

impl Ammunition {
    #[inline]
    fn spec(&self) -> Option<&RocketSpec> {
        match self {
            Self::Ready { spec, .. } => Some(spec),
            Self::None | Self::Loading => None,
        }
    }
}

impl Launcher {
    #[inline]
    pub(super) fn settings<'a>(&self, rocket: &'a RocketSpec) -> LauncherSettings<'a> {
        let (firing, formation) = self.modified(&mut |_| {});
        LauncherSettings { firing, formation, rocket }
    }

    #[inline]
    fn modified(&self, report: &mut dyn FnMut(String)) -> (FiringSpec, FormationSpec) {
        let mut firing = FiringSpec::from(&self.firing);
        let mut formation = FormationSpec::from(&self.formation);
        firing.interval = self.stack.apply_and_report(Stat::Interval, firing.interval, report);
        firing.salvo = self.stack.count(Stat::Salvo, firing.salvo, report);
        formation.spread = self.stack.apply_and_report(Stat::Spread, formation.spread, report);
        (firing, formation)
    }

    fn own_overrides(&self) -> Loadout {
        let overrides = &self.overrides;
        Loadout {
            damage: *overrides.damage,
            speed: *overrides.speed,
            turn_rate: *overrides.turn_rate,
            modifiers: self.stack.for_shot(),
            ..Loadout::default()
        }
    }

    /// What the launcher and its turret change in the prefab's rocket.
    pub(super) fn loadout(&self, order: &FireOrder) -> Loadout {
        Loadout {
            enemy_tag: Some(order.side.enemy_tag),
            kinds: order.turret.map(|turret| turret.kinds),
            avoids_overkill: order.turret.is_none_or(|turret| turret.avoids_overkill),
            ..self.own_overrides()
        }
    }

    /// Reads the Rocket prefab, unless neither it nor the overrides have changed.
    #[inline]
    fn load_rocket(&mut self, problems: &mut WeaponProblems) -> Result<(), PrefabFault> {
        let wanted = self.own_overrides();
        // No two prefabs share a revision, so this also notices that another has been assigned.
        let revision = self.rocket.as_ref().and_then(PrefabRevision::of);
        let prefab = match &self.ammunition {
            Ammunition::Ready { prefab, overrides, .. } if prefab.is_current(revision) => {
                if *overrides == wanted {
                    return Ok(());
                }
                prefab.clone()
            }
            _ => Box::new(RocketPrefab::read(&self.rocket, problems.resources)?),
        };
        // A bad value may keep the turret from ever firing a rocket that would report it.
        problems.in_prefabs.extend(prefab.problems.iter().cloned());
        let spec = Arc::new(prefab.spec_with(&wanted, &mut problems.in_prefabs));
        self.ammunition = Ammunition::Ready { prefab, overrides: wanted, spec };
        Ok(())
    }

    fn launch(&mut self, shots: &[Shot], context: &mut WeaponContext) -> Option<()> {
        let prefab = self.rocket.as_ref()?;
        if loaded_rocket(self)?.space.is_some_and(|space| space != context.order.space) {
            let problem = problems::MIXED_ROCKET.to_owned();
            context.actions.push(Action::Warn {
                script: context.station.name,
                holder: context.node().into(),
                problem,
            });
        }
        let loadout = self.loadout(context.order);
        for shot in shots {
            let order = LaunchOrder {
                prefab: prefab.clone(),
                loadout: loadout.clone(),
                request: shot.request,
            };
            context.actions.push(Action::Launch(Box::new(order)));
            context.kick(-shot.request.departure.heading * *self.recoil_impulse);
        }
        // One flash a tick is enough for each muzzle.
        for shot in shots.iter().take(context.station.muzzles.len()) {
            context.play_flash("Flash", &self.flash, shot.muzzle);
            self.kick.start(-shot.muzzle.heading * *self.recoil);
        }
        Some(())
    }
}

impl Weapon for Launcher {
    #[inline]
    fn prepare(&mut self, modifiers: &ModifierStack, problems: &mut WeaponProblems) {
        self.repair("", &mut |bad_value| problems.report(bad_value));
        self.stack.clone_from(modifiers);
        if !modifiers.is_empty() {
            self.modified(&mut |problem| problems.report(problem));
        }
        match self.load_rocket(problems) {
            Ok(()) => {}
            Err(PrefabFault::Loading) => self.ammunition = Ammunition::Loading,
            Err(fault) => {
                self.ammunition = Ammunition::None;
                problems.report(format_args!("Rocket {fault}"));
            }
        }
    }

    #[inline]
    fn stats(&self) -> WeaponStats {
        let Some(rocket) = loaded_rocket(self) else {
            return WeaponStats::unarmed();
        };
        let LauncherSettings { firing, formation, .. } = self.settings(rocket);
        let control = &self.state.control;
        let motor = rocket.motor.clone();
        WeaponStats {
            is_armed: true,
            until_ready: self.state.time_until_ready(&firing),
            is_triggered: self.state.is_triggered(),
            attack: rocket.attack(),
            most_damage: rocket.most_damage(),
            fuel_reach: rocket.fuel_reach(),
            near_miss: rocket.near_miss(),
            scatter: formation.widest_angle(),
            head_start: rocket.abilities.mine.as_ref().map_or(0.0, |mine| mine.arming_time),
            goes_round: rocket.goes_round()
                || rocket.is_shell() && formation.trajectory != Trajectory::Direct,
            blast_radius: rocket.warhead.blast_radius,
            cone: 0.0,
            path: if rocket.steering.can_turn() {
                ShotPath::Guided(motor)
            } else {
                ShotPath::Unguided { motor, nose: rocket.nose }
            },
            next_muzzle: control.shots_fired() as usize,
            shot_radius: rocket.radius,
            arming_distance: arming_distance(
                &rocket.motor,
                &rocket.warhead,
                &formation,
                rocket.nose,
            ),
            trajectory: if rocket.is_shell() { formation.trajectory } else { Trajectory::Direct },
            is_mid_salvo: control.is_mid_salvo(),
            spreads: formation.sharing == Sharing::Spread,
            rocket_kind: Some(rocket.source.kind),
        }
    }

    fn mounting(&self) -> Mounting<'_> {
        Mounting {
            muzzles: &self.muzzles,
            forward: *self.forward,
            shooter: *self.shooter,
            dimension: *self.dimension,
            side: Some(&self.side),
            modifiers: &self.modifiers,
            ammunition: loaded_rocket(self).and_then(|rocket| rocket.space),
            recoiling: self.kick.home().map(|home| (*self.barrel, home)),
        }
    }

    #[inline]
    fn tick(&mut self, context: &mut WeaponContext) -> bool {
        let mut shots = Vec::new();
        match &self.ammunition {
            Ammunition::Ready { spec, .. } => {
                shots = step::step(&self.settings(spec), &mut self.state, context)
            }
            Ammunition::None => self.state.control.orders.refuse(|_, _| Some(Refusal::Unarmed)),
            Ammunition::Loading => {}
        }
        if !shots.is_empty() {
            self.launch(&shots, context);
        }
        Modifier::expire(&mut self.modifiers, context.dt);
        self.state.announce(&FiringSpec::from(&self.firing), context);
        !shots.is_empty()
    }
}
