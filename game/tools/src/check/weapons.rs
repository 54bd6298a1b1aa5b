//! What can be wrong with turrets and launchers.

use super::{audit::Audit, finding::Code};
use crate::{
    edit::Edit,
    turret_model::{turret_above, TurretModel, TurretParts, WeaponModel},
};
use fyrox::graph::SceneGraph;
use fyrox_homing::{
    internal::{
        scene::{
            physics::physics_space,
            pose::{is_active, name_of, subtree},
            spawn::prefab_name,
        },
        scripts::{
            launcher::{
                fields::{dead_handles, HandleField},
                weapon::loaded_rocket,
            },
            problems,
            rocket::{
                fields::{split, RocketExtras},
                prefab::RocketInfo,
            },
            script::resolved,
            turret::layout::{self, hinge_faults, HingeField},
            weapon::WeaponSlot,
        },
        sim::{
            battlefield::{
                actors::{Relation, ShooterSide},
                colliders::Layer,
            },
            geometry::Space,
            node_map::NodeHandle,
            rocket::collision::RocketCollisions,
            turret::selection::TargetSelector,
        },
        workarounds::script_inheritance::slots_of,
    },
    Dimension, Launcher, Turret,
};
use std::path::PathBuf;

impl Audit<'_> {
    pub(super) fn weapons(&mut self, node: NodeHandle) {
        let graph = self.graph;
        for weapon in WeaponModel::on_node(graph, node) {
            self.launcher(&weapon);
            self.beam(&weapon);
            self.launcher_settings(&weapon);
        }
        let Some((turret, slot)) =
            resolved::<Turret>(graph, node).zip(slots_of::<Turret>(&graph[node]).next())
        else {
            return;
        };
        self.hinges(node, slot, &turret);
        let Some(model) = TurretModel::read(graph, self.field, node) else {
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
            let is_usable = !self.has_reported(weapon.place.node, &[Code::MixedPhysics]);
            if let Some(rocket) = weapon.launcher().and_then(loaded_rocket).filter(|_| is_usable) {
                self.reach(&model, slot, weapon, rocket);
                self.muzzles(&model, weapon, rocket);
            }
        }

        self.space_of_enemies(model);
    }

    fn space_of_enemies(&mut self, mut model: TurretModel) {
        // A rocket of the wrong kind is the cause then, and has been named.
        if model.weapons.iter().any(|it| self.has_reported(it.place.node, &[Code::MixedPhysics])) {
            return;
        }
        let Some((turret, _)) = layout::split(&mut model.turret, &model.mount) else {
            return;
        };
        let selector = TargetSelector::new(&turret, self.field);
        let mut enemies = self.field.actors.targets().filter(|it| selector.is_enemy(it)).peekable();
        if enemies.peek().is_some()
            && enemies.all(|it| it.space.is_some_and(|it| it != turret.space))
        {
            let problem =
                "it and its enemies mix 2D with 3D physics, so it sees none of them. Use \
                prefabs of one kind, or set Dimension.";
            self.report(Code::MixedPhysics, ("Turret", turret.node), problem);
        }
    }

    fn launcher(&mut self, weapon: &WeaponModel) {
        let (graph, WeaponSlot { node, slot }) = (self.graph, weapon.place);
        let Some(launcher) = weapon.launcher() else {
            return;
        };
        let turret =
            turret_above(graph, node).and_then(|it| TurretParts::read(graph, self.field, it));
        let space = turret.map_or_else(|| weapon.space_alone(graph, self.field), |it| it.space());
        let arm = Edit::Arm { node, slot, space };
        if let Some(finding) = self.rocket_field(("Launcher", node), &launcher.rocket) {
            finding.offer("Use the starter rocket", arm);
        }
        if let Some(own) = loaded_rocket(launcher).and_then(|it| it.space) {
            self.rocket_of_other_space(weapon, own, space);
        }

        for field in dead_handles(launcher, graph) {
            let mut mended = launcher.clone();
            match field {
                HandleField::Muzzles => {
                    mended.muzzles.retain(|muzzle| graph.is_valid_handle(*muzzle))
                }
                HandleField::Barrel => *mended.barrel = NodeHandle::NONE,
                HandleField::Shooter => *mended.shooter = NodeHandle::NONE,
            }
            self.report(Code::DeadHandle, ("Launcher", node), problems::dead_handle(field.into()))
                .offer("Clear it", Edit::put(node, slot, mended));
        }
    }

    /// `own` is the rocket's space, and `space` the one that its launcher would fire in.
    fn rocket_of_other_space(&mut self, weapon: &WeaponModel, own: Space, mut space: Space) {
        let (graph, WeaponSlot { node, slot }) = (self.graph, weapon.place);
        // In a scene with no colliders a 2D rocket turns a turret 2D, whatever that is made of.
        let top = turret_above(graph, node).unwrap_or(node);
        let is_chosen =
            resolved::<Turret>(graph, top).is_some_and(|it| *it.dimension != Dimension::Auto);
        let has_2d = subtree(graph, self.root)
            .any(|(_, it)| physics_space(it) == Some(Space::TwoD) || it.is_rectangle());
        if !is_chosen && !has_2d && subtree(graph, top).any(|(_, it)| it.is_mesh()) {
            space = Space::ThreeD;
        }
        let Some(prefab) =
            weapon.launcher().and_then(|it| (*it.rocket).clone()).filter(|_| own != space)
        else {
            return;
        };

        let [own, wanted] = [own, space].map(|it| if it == Space::TwoD { "2D" } else { "3D" });
        let problem = format!(
            "its Rocket, {}, is {own}, but it fires in {wanted}, so its rockets can touch nothing. Assign a {wanted} prefab, or set Dimension.",
            prefab_name(&prefab, Some(self.resources))
        );
        let [own, wanted] = [own, wanted].map(|it| format!("_{}.rgs", it.to_lowercase()));
        let file =
            self.resources.resource_path(&prefab).map(|it| it.to_string_lossy().into_owned());
        let twin =
            file.and_then(|it| Some(PathBuf::from(it.strip_suffix(&own)?.to_owned() + &wanted)));
        let registry = self.resources.state().resource_registry.clone();
        let finding = self.report(Code::MixedPhysics, ("Launcher", node), problem);
        match twin.filter(|it| registry.lock().path_to_uuid(it).is_some()) {
            Some(file) => finding.offer(
                format!("Use {}", file.file_name().unwrap_or_default().display()),
                Edit::Load { node, slot, file },
            ),
            None => finding.offer("Use the starter rocket", Edit::Arm { node, slot, space }),
        }
    }

    fn hinges(&mut self, node: NodeHandle, slot: usize, turret: &Turret) {
        let graph = self.graph;
        for (hinge, fault) in hinge_faults(turret, graph, node) {
            let mut mended = turret.clone();
            let hinge = match hinge {
                HingeField::Yaw => &mut mended.yaw_hinge,
                HingeField::Pitch => &mut mended.pitch_hinge,
            };
            if graph.is_valid_handle(**hinge) {
                self.report(Code::BadHinge, ("Turret", node), fault);
            } else {
                **hinge = NodeHandle::NONE;
                self.report(Code::DeadHandle, ("Turret", node), fault)
                    .offer("Clear it", Edit::put(node, slot, mended));
            }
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

    fn reach(&mut self, model: &TurretModel, slot: usize, weapon: &WeaponModel, info: &RocketInfo) {
        let (motor, range, holder) =
            (&info.rocket.motor, *model.turret.range, ("Turret", model.node));
        // A shell needs no fuel, and a cluster's rockets go on from where it opens.
        let seconds =
            if info.rocket.steering.can_turn() { motor.powered_seconds() } else { *motor.lifetime };
        let reach = motor.distance_after(seconds);
        let falls_short = reach < range && info.cluster.is_none();
        let speed = weapon.launcher().and_then(|it| *it.overrides.speed);
        if let Some(speed) = speed.filter(|it| falls_short && *it < 1.0) {
            let problem = format!(
                "Overrides > Speed is {speed}, so its rockets go nowhere. Raise or untick it."
            );
            self.report_with_fix(
                Code::ShortReach,
                weapon.place,
                problem,
                ("Untick it", |it: &mut Launcher| *it.overrides.speed = None),
            );
        } else if falls_short {
            let field = if seconds < *motor.lifetime { "Burn Time" } else { "Lifetime" };
            let needed = ((seconds + (range - reach) / motor.speed.max(1e-3)) * 10.0).ceil() / 10.0;
            let problem = format!(
                "its rockets burn out after {reach:.1} m but its range is {range} m, so far shots fall \
                 short. Raise the rocket's {field} to {needed} s or lower Range."
            );
            let mut mended = model.turret.clone();
            *mended.range = (reach * 10.0).floor() / 10.0;
            let label = format!("Set Range to {}", *mended.range);
            self.report(Code::ShortReach, holder, problem)
                .offer(label, Edit::put(model.node, slot, mended));
        }
        let unarmed = motor.distance_after(*info.rocket.warhead.arming_delay);
        if unarmed >= range && unarmed > 0.0 {
            let problem = format!(
                "its rockets arm after {unarmed:.1} m but its range is {range} m, so every hit is a \
                 dud. Lower the rocket's Arming Delay or raise Range."
            );
            self.report(Code::LateArming, holder, problem);
        }
    }

    fn muzzles(&mut self, model: &TurretModel, weapon: &WeaponModel, info: &RocketInfo) {
        let (field, space, mut script) = (self.field, model.space, info.rocket.clone());
        let (mut rocket, _) = split(&mut script, NodeHandle::NONE, RocketExtras::default());
        rocket.side = ShooterSide::of(&model.turret.side);
        let collisions = RocketCollisions {
            field,
            rocket: &rocket,
            shooter: model.shooter,
            target: NodeHandle::NONE,
            space,
            pierced: &[],
        };

        let mut muzzles =
            weapon.weapon().muzzles().iter().filter_map(|it| model.rest_pose().muzzle(it, space));
        let enclosing = muzzles.find_map(|muzzle| {
            field.colliders.around(&Layer::SOLID, space, muzzle.position, 0.0).find(|collider| {
                collider.contains(space, muzzle.position)
                    && collisions.relation(collider).is_some_and(|it| it != Relation::Enemy)
            })
        });
        let node = weapon.place.node;
        if let Some(collider) = enclosing.filter(|_| is_active(self.graph, node)) {
            let problem = format!(
                "a muzzle is inside the collider of \"{}\", so its rockets explode at once. Move it \
                 clear, or name that node in Shooter.",
                name_of(self.graph, collider.body)
            );
            self.report(Code::BuriedMuzzle, ("Launcher", node), problem);
        }
    }
}
