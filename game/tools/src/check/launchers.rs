//! Launchers and beams that fire, but not as their designer expects.

use super::{audit::Audit, finding::Code, prefabs::any_node};
use crate::{
    barrel::nearest_axis,
    fields::choice_label,
    turret_model::{TurretModel, WeaponModel},
};
use fyrox_homing::{
    internal::{
        angle_between, blows_to_kill, is_under, name_of, resolved, subtree, turret_above, unit,
        world_matrix, Actor, FiringSpec, MovedBy, NodeHandle, RocketSpec, SideSpec, Space,
        UNAIMED_TOLERANCE,
    },
    *,
};

/// Degrees between a muzzle and its turret's Forward that cannot be meant.
const CROOKED: f32 = 60.0;

impl Audit<'_> {
    /// The mistakes that need no turret.
    pub(super) fn launcher_settings(&mut self, weapon: &WeaponModel) {
        let graph = self.graph;
        let place = weapon.place;
        if weapon.beam().is_some() && weapon.station().is_harmless() {
            self.report(
                Code::Harmless,
                ("Beam", place.node),
                "Damage Per Second is 0, so it hurts nothing. Raise it.",
            );
        }
        let Some(launcher) = weapon.launcher() else {
            return;
        };
        let holder = ("Launcher", place.node);
        let firing = &launcher.firing;
        let is_worked = turret_above(graph, place.node).is_some();

        if !self.has_game_scripts()
            && !is_worked
            && place.node != self.root
            && !subtree(graph, self.root).any(|(_, other)| other.has_script::<LockOn>())
        {
            let problem = "nothing fires it. Add a Turret on or above its node, or fire it from a script of your own.";
            self.report(Code::NeverFires, holder, problem);
        } else if !self.has_game_scripts()
            && is_worked
            && firing.magazine.is_some()
            && firing.reload_time.is_none()
        {
            let problem = "it has a Magazine but no Firing > Reload Time, so it stops for good when that is empty. Tick Reload Time.";
            self.report_with_fix(
                Code::NeverFires,
                place,
                problem,
                ("Reload in 3 s", |launcher: &mut Launcher| {
                    *launcher.firing.reload_time = Some(3.0)
                }),
            );
        }
        let is_carried = |actor: &Actor| {
            is_under(graph, actor.node, *launcher.shooter) && actor.node != *launcher.shooter
        };
        if *launcher.shooter == self.root && self.battlefield.actors.targets().any(is_carried) {
            let problem = "Shooter is the root of the scene, so its rockets pass through everything. Leave Shooter empty.";
            self.report_with_fix(
                Code::Harmless,
                place,
                problem,
                ("Clear it", |launcher: &mut Launcher| *launcher.shooter = NodeHandle::NONE),
            );
        }
        if launcher.flash.as_ref().is_some_and(|flash| {
            flash.is_ok() && any_node(flash, |part| part.has_script::<Rocket>())
        }) {
            let problem = "Flash is a rocket prefab, so every shot sets off a second rocket. Put that prefab in Rocket, and an effect in Flash.";
            self.report_with_fix(
                Code::StrayPart,
                place,
                problem,
                ("Clear Flash", |launcher: &mut Launcher| *launcher.flash = None),
            );
        }

        let length = FiringSpec::from(firing).salvo_seconds();
        if length > *firing.interval + 1e-3 && !self.has_game_scripts() {
            let problem = format!(
                "a salvo takes {length:.2} s to leave, so the Interval of {} s is not kept. Lower Firing > Salvo Gap, or raise Interval.",
                *firing.interval
            );
            let gap = *firing.interval / *firing.salvo as f32;
            self.report_with_fix(
                Code::IgnoredField,
                place,
                problem,
                (format!("Set Salvo Gap to {gap:.3}"), |launcher: &mut Launcher| {
                    *launcher.firing.salvo_gap = gap
                }),
            );
        }
        if let Some(rocket) = weapon.rocket() {
            self.rocket_as_fired(weapon, launcher, rocket);
        }
    }

    fn rocket_as_fired(&mut self, weapon: &WeaponModel, launcher: &Launcher, rocket: &RocketSpec) {
        let place = weapon.place;
        let holder = ("Launcher", place.node);
        let is_harmless = weapon.station().is_harmless();
        if *launcher.overrides.damage == Some(0.0) && is_harmless {
            let problem =
                "Overrides > Damage is 0, so its rockets hurt nothing. Raise or untick it.";
            self.report_with_fix(
                Code::Harmless,
                place,
                problem,
                ("Untick it", |launcher: &mut Launcher| *launcher.overrides.damage = None),
            );
        } else if is_harmless {
            self.report(Code::Harmless, holder, "its rocket's Warhead > Damage is 0, so it hurts nothing. Raise that, or tick Overrides > Damage.");
        }
        if rocket.shape.hit_mask.0 == 0 {
            self.report(Code::Harmless, holder, "its rocket's Shape > Hit Mask has no group ticked, so it passes through everything. Tick them all.");
        }

        let is_guided = weapon.station().is_guided();
        if !is_guided && *launcher.formation.pattern == Pattern::Vertical {
            let problem = "Formation > Pattern is Vertical, but its rocket's Turn Rate is 0, so it never comes round. Choose Straight.";
            self.report_with_fix(
                Code::Harmless,
                place,
                problem,
                ("Choose Straight", |launcher: &mut Launcher| {
                    *launcher.formation.pattern = Pattern::Straight
                }),
            );
        }
        if is_guided && rocket.steering.delay >= rocket.motor.powered_seconds() {
            let problem = format!("its rocket's Steering > Delay of {} s is as long as its flight, so it never steers. Lower that.", rocket.steering.delay);
            self.report(Code::Harmless, holder, problem);
        }
    }

    /// The mistakes in how a weapon sits on its turret.
    pub(super) fn weapon_on_turret(&mut self, model: &TurretModel, weapon: &WeaponModel) {
        let place = weapon.place;
        let team = *model.turret.side.team;
        let own_team = weapon
            .launcher()
            .map(|launcher| *launcher.side.team)
            .or(weapon.beam().map(|beam| *beam.side.team));
        if let Some(own) = own_team.filter(|own| *own != 0 && *own != team) {
            let problem = format!(
                "its Side > Team of {own} does nothing, because the Team of its turret \"{}\" is used, which is {team}. Change that one.",
                name_of(self.graph, model.node)
            );
            let mut turret = resolved::<Turret>(self.graph, model.node).unwrap_or_default();
            *turret.side.team = own;
            let edit = crate::edit::Edit::put(
                model.node,
                self.place_of::<Turret>(model.node).slot,
                turret,
            );
            self.report(Code::IgnoredField, (weapon.station().name, place.node), problem)
                .offer(format!("Put the turret on team {own}"), edit);
        }

        let Some((launcher, rocket)) = weapon.launcher().zip(weapon.rocket()) else {
            return;
        };
        if *launcher.firing.salvo == 1 && !self.has_game_scripts() {
            let unused = match *launcher.formation.pattern {
                Pattern::Fan => Some("Formation > Pattern is Fan"),
                _ => rocket
                    .abilities
                    .converge
                    .is_some()
                    .then_some("its rocket has a Converge script"),
            };
            if let Some(unused) = unused {
                let problem =
                    format!("{unused}, which does nothing while Firing > Salvo is 1. Raise Salvo.");
                self.report_with_fix(
                    Code::IgnoredField,
                    place,
                    problem,
                    ("Set Salvo to 3", |launcher: &mut Launcher| *launcher.firing.salvo = 3),
                );
            }
        }
        self.muzzle_direction(model, weapon, launcher);
        self.against_enemies(model, weapon, launcher, rocket);
    }

    fn muzzle_direction(&mut self, model: &TurretModel, weapon: &WeaponModel, launcher: &Launcher) {
        let graph = self.graph;
        let place = weapon.place;
        let pose = model.rest_pose();
        if *model.turret.targeting.aim_tolerance >= UNAIMED_TOLERANCE
            || *launcher.formation.pattern == Pattern::Vertical
            || self.has_reported(model.node, &[Code::NeverFires, Code::BadHinge, Code::DeadHandle])
        {
            return;
        }
        let Some(ahead) = unit(pose.direction()) else {
            return;
        };
        for mounted in &weapon.station().muzzles {
            let node = mounted.node;
            let name = name_of(graph, node);
            if mounted.moved_by == MovedBy::Nothing {
                let problem = format!(
                    "its rockets leave from \"{name}\", which is not under the Yaw Hinge and so does not turn. Set Muzzles to a node under the barrel."
                );
                self.report(Code::CrookedMuzzle, ("Launcher", place.node), problem);
                return;
            }
            let Some(muzzle) = pose.muzzle(mounted, model.space) else {
                continue;
            };
            // A guided rocket may well leave upwards.
            let is_raised = model.space == Space::ThreeD
                && muzzle.heading.y > 0.5
                && weapon.station().is_guided();
            let degrees = angle_between(muzzle.heading, ahead).to_degrees();
            if degrees > CROOKED && !is_raised {
                let usual = if model.space == Space::TwoD { Axis::PlusX } else { Axis::PlusZ };
                let axis = Some(nearest_axis(&world_matrix(graph, node), ahead, model.space))
                    .filter(|axis| *axis != Axis::Auto)
                    .unwrap_or(usual);
                let label = choice_label(axis.as_ref());
                let problem = format!(
                    "its muzzle \"{name}\" points {degrees:.0}° away from where the turret aims. Set this Launcher's Forward to {label}, or turn that node."
                );
                self.report_with_fix(
                    Code::CrookedMuzzle,
                    place,
                    problem,
                    (format!("Set Forward to {label}"), |launcher: &mut Launcher| {
                        *launcher.forward = axis
                    }),
                );
                return;
            }
        }
    }

    fn against_enemies(
        &mut self,
        model: &TurretModel,
        weapon: &WeaponModel,
        launcher: &Launcher,
        rocket: &RocketSpec,
    ) {
        let graph = self.graph;
        let side = SideSpec::from(&model.turret.side);
        let enemies: Vec<_> = self
            .battlefield
            .actors
            .targets()
            .filter(|actor| actor.relation(side) == Relation::Enemy)
            .collect();
        let salvo = *launcher.firing.salvo;
        let speed = rocket.motor.speed;
        let pivot = model.rest_pose().pivot();
        let needed = |enemy: &Actor| {
            let forecast =
                weapon.station().forecast(self.battlefield, enemy, side, model.space, pivot);
            enemy.info.health.map_or(u32::MAX, |health| blows_to_kill(health, forecast.sure_damage))
        };
        let toughest =
            enemies.iter().map(|enemy| (enemy, needed(enemy))).max_by_key(|(_, needed)| *needed);
        let may_hold = *model.turret.targeting.avoid_overkill
            && *launcher.formation.sharing == Sharing::Concentrate;
        if let Some((enemy, needed)) =
            toughest.filter(|(_, needed)| may_hold && *needed < salvo && !self.spawns_enemy(side))
        {
            let problem = format!(
                "Targeting > Avoid Overkill holds back {} of its Salvo of {salvo}, because {} will kill \"{}\". Untick that to fire them all.",
                salvo - needed,
                needed,
                name_of(graph, enemy.node)
            );
            let fix = ("Untick Avoid Overkill", |turret: &mut Turret| {
                *turret.targeting.avoid_overkill = false
            });
            self.report_with_fix(Code::HeldBack, self.place_of::<Turret>(model.node), problem, fix);
        }

        let mut patrols = enemies
            .iter()
            .filter_map(|enemy| Some((enemy.node, *resolved::<Patrol>(graph, enemy.node)?.speed)));
        if let Some((enemy, own)) = patrols.find(|(_, own)| *own >= speed) {
            let problem = format!(
                "its rockets fly at {speed} m/s, and \"{}\" patrols at {own} m/s, so they hit only head-on. Raise Overrides > Speed.",
                name_of(graph, enemy)
            );
            let fix = (format!("Set Speed to {}", 2.0 * own), |launcher: &mut Launcher| {
                *launcher.overrides.speed = Some(2.0 * own)
            });
            self.report_with_fix(Code::Harmless, weapon.place, problem, fix);
        }
    }
}
