//! What can be wrong with turrets and launchers.

use super::{audit::Audit, finding::Code, shells::offer_range};
use crate::{
    edit::{Edit, ScriptSlot},
    preview::Fate,
    tune::Bench,
    turret_model::{TurretModel, TurretParts, WeaponModel},
};
use fyrox_homing::{
    internal::{
        is_active, layout, name_of, physics_space, prefab_name, problems, resolved,
        resolved_in_slot, slots_of, subtree, turret_above, Ineligible, Layer, NodeHandle,
        RocketSpec, ShotFilter, Space,
    },
    Beam, Dimension, Launcher, Modifier, Relation, Stat, Turret, TurretStatus,
};
use std::path::PathBuf;

impl Audit<'_> {
    pub(super) fn weapons(&mut self, node: NodeHandle) {
        let graph = self.graph;
        for weapon in WeaponModel::on_node(graph, node) {
            self.launcher(&weapon);

            self.launcher_settings(&weapon);
        }
        let Some((turret, slot)) =
            resolved::<Turret>(graph, node).zip(slots_of::<Turret>(&graph[node]).next())
        else {
            return;
        };
        self.hinges(node, slot, &turret);
        let Some(model) = TurretModel::read(graph, self.battlefield, node) else {
            let problem =
                "it cannot aim. Give it and its parents a scale that is not 0, and check Forward.";
            self.report(Code::BadHinge, ("Turret", node), problem);
            return;
        };
        if model.weapons.is_empty() {
            let edit = Edit::put(node, graph[node].script_count(), Launcher::default());
            self.report(Code::NoLauncher, ("Turret", node), problems::NO_LAUNCHER)
                .offer("Add a Launcher", edit);
        }
        self.idle_turret(&model);
        for weapon in &model.weapons {
            self.beam_reach(&model, weapon);
            self.weapon_on_turret(&model, weapon);
            self.shells(&model, slot, weapon);
            if self.has_reported(weapon.place.node, &[Code::MixedPhysics]) {
                continue;
            }
            if let Some(rocket) = weapon.rocket() {
                self.reach(&model, slot, weapon, rocket);
                self.arming(&model, weapon, rocket);
                self.muzzles(&model, weapon, rocket);
            }
        }

        self.own_weapons_reach(&model, slot);
        self.space_of_enemies(&model);
    }

    fn space_of_enemies(&mut self, model: &TurretModel) {
        // A rocket of the wrong dimension explains the mismatch, and has been reported already.
        if model
            .weapons
            .iter()
            .any(|weapon| self.has_reported(weapon.place.node, &[Code::MixedPhysics]))
        {
            return;
        }
        let targets = self.battlefield.actors.targets();
        let verdicts = model.ask(self.battlefield, |selector| {
            targets.map(|target| selector.check(target)).collect::<Vec<_>>()
        });
        let mut verdicts = verdicts
            .into_iter()
            .flatten()
            .filter(|verdict| *verdict != Err(Ineligible::NoEnemy))
            .peekable();
        if verdicts.peek().is_some()
            && verdicts.all(|verdict| verdict == Err(Ineligible::OtherSpace))
        {
            let problem =
                "it and its enemies mix 2D with 3D physics, so it sees none of them. Use \
                prefabs of one kind, or set Dimension.";
            self.report(Code::MixedPhysics, ("Turret", model.node), problem);
        }
    }

    fn launcher(&mut self, weapon: &WeaponModel) {
        let graph = self.graph;
        let ScriptSlot { node, slot } = weapon.place;
        let Some(launcher) = weapon.launcher() else {
            return;
        };
        let turret = turret_above(graph, node)
            .and_then(|turret| TurretParts::read(graph, self.battlefield, turret));
        let space = turret
            .map_or_else(|| weapon.space_alone(graph, self.battlefield), |turret| turret.space());
        let arm = Edit::Arm { node, slot, space };
        if let Some(finding) = self.rocket_field(("Launcher", node), &launcher.rocket) {
            finding.offer("Use the starter rocket", arm);
        }
        if let Some(own) = weapon.rocket().and_then(|rocket| rocket.space) {
            self.rocket_of_other_space(weapon, own, space);
        }
    }

    fn beam_reach(&mut self, model: &TurretModel, weapon: &WeaponModel) {
        let range = model.turret.modified_range();
        if let (Some(beam), false) = (weapon.beam(), weapon.station().reaches(range, false)) {
            let problem = format!(
                "its Length is {} m but its turret's Range is {range} m, so far targets are left alone. \
                 Raise Length or lower Range.",
                *beam.length
            );
            let fix = (format!("Set Length to {range}"), |beam: &mut Beam| *beam.length = range);
            self.report_with_fix(Code::ShortReach, weapon.place, problem, fix);
        }
    }

    /// A game's short weapon is no mistake beside one that covers the rest of the range.
    fn own_weapons_reach(&mut self, model: &TurretModel, slot: usize) {
        let range = model.turret.modified_range();
        let reach_of = |weapon: &WeaponModel| {
            let is_own = weapon.launcher().is_none() && weapon.beam().is_none();
            weapon.short_reach(range).filter(|_| is_own)
        };
        let armed = model.weapons.iter().filter(|weapon| weapon.can_fire());
        let reaches: Option<Vec<f32>> = armed.map(reach_of).collect();
        if let Some(reach) = reaches.into_iter().flatten().reduce(f32::max) {
            let problem = format!(
                "its weapon reaches {reach:.1} m but its range is {range} m, so far targets are left alone. \
                 Lower Range, or give the weapon more reach."
            );
            let finding = self.report(Code::ShortReach, ("Turret", model.node), problem);
            offer_range(finding, model, slot, reach);
        }
    }

    /// `own` is the rocket's space, and `space` the one that its launcher would fire in.
    fn rocket_of_other_space(&mut self, weapon: &WeaponModel, own: Space, mut space: Space) {
        let graph = self.graph;
        let ScriptSlot { node, slot } = weapon.place;
        // In a scene with no colliders a 2D rocket turns a turret 2D, whatever that is made of.
        let top = turret_above(graph, node).unwrap_or(node);
        let is_chosen = resolved::<Turret>(graph, top)
            .is_some_and(|turret| *turret.dimension != Dimension::Auto);
        let has_2d = subtree(graph, self.root)
            .any(|(_, other)| physics_space(other) == Some(Space::TwoD) || other.is_rectangle());
        if !is_chosen && !has_2d && subtree(graph, top).any(|(_, part)| part.is_mesh()) {
            space = Space::ThreeD;
        }
        if own == space {
            return;
        }
        let Some(prefab) = weapon.launcher().and_then(|launcher| (*launcher.rocket).clone()) else {
            return;
        };

        let [own, wanted] =
            [own, space].map(|space| if space == Space::TwoD { "2D" } else { "3D" });
        let problem = format!(
            "its Rocket, {}, is {own}, but it fires in {wanted}, so its rockets can touch nothing. Assign a {wanted} prefab, or set Dimension.",
            prefab_name(&prefab, Some(self.resources))
        );
        let [own, wanted] = [own, wanted].map(|label| format!("_{}.rgs", label.to_lowercase()));
        let file =
            self.resources.resource_path(&prefab).map(|path| path.to_string_lossy().into_owned());
        let twin = file
            .and_then(|file| Some(PathBuf::from(file.strip_suffix(&own)?.to_owned() + &wanted)));
        let registry = self.resources.state().resource_registry.clone();
        let finding = self.report(Code::MixedPhysics, ("Launcher", node), problem);
        match twin.filter(|twin| registry.lock().path_to_uuid(twin).is_some()) {
            Some(file) => finding.offer(
                format!("Use {}", file.file_name().unwrap_or_default().display()),
                Edit::Load { node, slot, field: "rocket".into(), file },
            ),
            None => finding.offer("Use the starter rocket", Edit::Arm { node, slot, space }),
        }
    }

    fn hinges(&mut self, node: NodeHandle, slot: usize, turret: &Turret) {
        if let Some(problem) = layout::hinge_problem(turret, self.graph, node) {
            self.report(Code::BadHinge, ("Turret", node), problem);
        }
        for axis in ["Yaw", "Pitch"] {
            let mut mended = turret.clone();
            let limits = &mut mended.traverse;
            let (min, max) = match axis {
                "Yaw" => (&mut *limits.yaw_min, &mut *limits.yaw_max),
                _ => (&mut *limits.pitch_min, &mut *limits.pitch_max),
            };
            if min > max {
                let problem = format!(
                    "Traverse > {axis} Min ({min}) is above {axis} Max ({max}). Swap them."
                );
                std::mem::swap(min, max);
                self.report(Code::ReversedLimits, ("Turret", node), problem)
                    .offer("Swap them", Edit::put(node, slot, mended));
            }
        }
    }

    fn reach(
        &mut self,
        model: &TurretModel,
        slot: usize,
        weapon: &WeaponModel,
        rocket: &RocketSpec,
    ) {
        let range = model.turret.modified_range();
        let holder = ("Turret", model.node);
        let reach = rocket.reach();
        // A cluster's rockets go on from where it opens.
        let falls_short = reach < range && rocket.abilities.cluster.is_none();
        let speed = weapon.launcher().and_then(|launcher| *launcher.overrides.speed);
        if let Some(speed) = speed.filter(|speed| falls_short && *speed < 1.0) {
            let problem = format!(
                "Overrides > Speed is {speed}, so its rockets go nowhere. Raise or untick it."
            );
            self.report_with_fix(
                Code::ShortReach,
                weapon.place,
                problem,
                ("Untick it", |launcher: &mut Launcher| *launcher.overrides.speed = None),
            );
        } else if falls_short {
            let field = if rocket.useful_seconds() < rocket.motor.lifetime {
                "Burn Time"
            } else {
                "Lifetime"
            };
            let needed = (rocket.seconds_to_reach(range) * 10.0).ceil() / 10.0;
            let problem = format!(
                "its rockets burn out after {reach:.1} m but its range is {range} m, so far shots fall \
                 short. Raise the rocket's {field} to {needed} s or lower Range."
            );
            // A modifier leaves alone the other launchers that fire the same prefab.
            let ScriptSlot { node, slot: own_slot } = weapon.place;
            let longer = resolved_in_slot::<Launcher>(self.graph, node, own_slot)
                .filter(|_| field == "Lifetime")
                .map(|mut launcher| {
                    let factor = (100.0 * needed / rocket.motor.lifetime).ceil() / 100.0;
                    launcher.modifiers.push(Modifier::multiply("Reach", Stat::Lifetime, factor));
                    (
                        format!("Give its rockets a Lifetime of {needed} s"),
                        Edit::put(node, own_slot, launcher),
                    )
                });
            let finding = self.report(Code::ShortReach, holder, problem);
            offer_range(finding, model, slot, reach);
            finding.other_fix =
                longer.filter(|_| needed.is_finite() && rocket.motor.lifetime > 0.0);
        }
    }

    /// Flies the weapon's shot at the far end of the range, since a rocket that climbs or swings out has
    /// longer to arm than one that flies straight.
    fn arming(&mut self, model: &TurretModel, weapon: &WeaponModel, rocket: &RocketSpec) {
        if rocket.warhead.arming_delay == 0.0 {
            return;
        }
        let mut alone = model.clone();
        alone.weapons.retain(|other| other.place == weapon.place);
        *alone.turret.min_range = 0.0;
        let range = model.turret.modified_range();
        let holder = ("Turret", model.node);
        let fates = Bench::of_model(self.graph, self.battlefield, alone).single_shot(0.99 * range);
        if matches!(fates[..], [Fate::NotArmed | Fate::Withheld(TurretStatus::TooClose)]) {
            let unarmed = rocket.motor.distance_after(rocket.warhead.arming_delay);
            let problem = format!(
                "its rockets arm after {unarmed:.1} m but its range is {range} m, so every hit is a \
                 dud. Lower the rocket's Arming Delay or raise Range."
            );
            self.report(Code::LateArming, holder, problem);
        }
    }

    fn muzzles(&mut self, model: &TurretModel, weapon: &WeaponModel, rocket: &RocketSpec) {
        let battlefield = self.battlefield;
        let space = model.space;
        let filter = ShotFilter {
            own_node: NodeHandle::NONE,
            shooter: weapon.station().shooter,
            target: NodeHandle::NONE,
            side: (&model.turret.side).into(),
            hit_mask: rocket.shape.hit_mask.0,
            meets_rockets: false,
        };
        let mut muzzles = weapon
            .station()
            .muzzles
            .iter()
            .filter_map(|muzzle| model.rest_pose().muzzle(muzzle, space));
        let enclosing = muzzles.find_map(|muzzle| {
            battlefield.colliders.around(&Layer::SOLID, space, muzzle.position, 0.0).find(
                |collider| {
                    collider.contains(space, muzzle.position)
                        && filter
                            .relation(battlefield, collider)
                            .is_some_and(|relation| relation != Relation::Enemy)
                },
            )
        });
        let node = weapon.place.node;
        if !is_active(self.graph, node) {
            return;
        }
        if let Some(collider) = enclosing {
            let problem = format!(
                "a muzzle is inside the collider of \"{}\", so its rockets explode at once. Move it \
                 clear, or name that node in Shooter.",
                name_of(self.graph, collider.body)
            );
            self.report(Code::BuriedMuzzle, ("Launcher", node), problem);
        }
    }
}
