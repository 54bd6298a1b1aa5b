//! What can be wrong with turrets and launchers.

use super::{Audit, Code};
use crate::{
    scripts::{
        problems,
        rocket::{resolved, Ammo},
        turret::Hinge,
    },
    sim::aim::Angles,
    tools::{
        emplacement::{Emplacement, Gun},
        Edit, Space,
    },
    world::{
        actors::Relation,
        inherit::slots_of,
        physics::space_around,
        pose::{is_active, lineage, name_of},
        solids::Probe,
        NodeHandle,
    },
    Launcher, Turret,
};
use fyrox::graph::SceneGraph;

impl Audit<'_> {
    pub(super) fn weapons(&mut self, node: NodeHandle) {
        let graph = self.graph;
        for gun in
            slots_of::<Launcher>(&graph[node]).filter_map(|slot| Gun::of(graph, (node, slot)))
        {
            self.launcher(&gun);
        }
        let Some((turret, slot)) =
            resolved::<Turret>(graph, node).zip(slots_of::<Turret>(&graph[node]).next())
        else {
            return;
        };
        self.hinges(node, slot, &turret);
        let Some(site) = Emplacement::of(graph, self.index, node) else {
            let problem =
                "it cannot aim. Give it and its parents a scale that is not 0, and check Forward.";
            self.report(Code::BadHinge, ("Turret", node), problem);
            return;
        };
        if site.guns.is_empty() {
            let edit = Edit::put(node, graph[node].script_count(), Launcher::default());
            self.report(Code::NoLauncher, ("Turret", node), problems::NO_LAUNCHER)
                .offer("Add a Launcher", edit);
        }
        for (gun, ammo) in site.armed() {
            self.reach(&site, slot, ammo);
            self.muzzles(&site, gun, ammo);
        }
        let lookout = site.lookout(graph, self.index, Angles::default());
        let mut enemies = self.index.actors.targets().filter(|it| lookout.is_enemy(it)).peekable();
        if enemies.peek().is_some() && enemies.all(|it| it.space.is_some_and(|it| it != site.space))
        {
            let problem =
                "it and its enemies mix 2D with 3D physics, so it sees none of them. Use \
                prefabs of one kind, or set Dimension.";
            self.report(Code::MixedPhysics, ("Turret", node), problem);
        }
    }

    fn launcher(&mut self, gun: &Gun) {
        let (graph, &Gun { node, slot, ref launcher }) = (self.graph, gun);
        let turret =
            lineage(graph, node).find_map(|(it, _)| Some((it, resolved::<Turret>(graph, it)?)));
        let chosen = turret
            .as_ref()
            .and_then(|(_, it)| it.dimension.chosen())
            .or(launcher.dimension.chosen());
        let space = chosen.or_else(|| space_around(graph, turret.map_or(node, |it| it.0)));
        let usual = space.or(self.index.solids.usual_space()).unwrap_or(Space::ThreeD);
        let arm = Edit::Arm { node, slot, space: usual };
        if let Some(finding) = self.rocket_field(("Launcher", node), &launcher.rocket) {
            finding.offer("Use the starter rocket", arm.clone());
        }
        if launcher.ammo().and_then(|ammo| ammo.space).zip(space).is_some_and(|(a, b)| a != b) {
            self.report(Code::MixedPhysics, ("Launcher", node), problems::MIXED_ROCKET)
                .offer("Use the starter rocket", arm);
        }
        let mut fields: Vec<_> = launcher.dead_handles(graph).collect();
        fields.dedup();
        for field in fields {
            let mut mended = launcher.clone();
            match field {
                "Muzzles" => mended.muzzles.retain(|muzzle| graph.is_valid_handle(*muzzle)),
                "Barrel" => *mended.barrel = NodeHandle::NONE,
                _ => *mended.shooter = NodeHandle::NONE,
            }
            let problem = problems::dead_handle(field);
            self.report(Code::DeadHandle, ("Launcher", node), problem)
                .offer("Clear it", Edit::put(node, slot, mended));
        }
    }

    fn hinges(&mut self, node: NodeHandle, slot: usize, turret: &Turret) {
        let graph = self.graph;
        for (hinge, fault) in turret.hinge_faults(graph, node) {
            let mut mended = turret.clone();
            let hinge = match hinge {
                Hinge::Yaw => &mut mended.yaw_hinge,
                Hinge::Pitch => &mut mended.pitch_hinge,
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

    fn reach(&mut self, site: &Emplacement, slot: usize, ammo: &Ammo) {
        let (motor, range, holder) =
            (&ammo.rocket.motor, *site.turret.range, ("Turret", site.node));
        // A shell needs no fuel, and a cluster's rockets go on from where it opens.
        let seconds =
            if ammo.rocket.steering.can_turn() { motor.powered_seconds() } else { *motor.lifetime };
        let reach = motor.distance_after(seconds);
        if reach < range && ammo.cluster.is_none() {
            let field = if seconds < *motor.lifetime { "Burn Time" } else { "Lifetime" };
            let needed = ((seconds + (range - reach) / motor.speed.max(1e-3)) * 10.0).ceil() / 10.0;
            let problem = format!(
                "its rockets burn out after {reach:.1} m but its range is {range} m, so far shots fall \
                 short. Raise the rocket's {field} to {needed} s or lower Range."
            );
            let mut mended = site.turret.clone();
            *mended.range = (reach * 10.0).floor() / 10.0;
            let label = format!("Set Range to {}", *mended.range);
            self.report(Code::ShortReach, holder, problem)
                .offer(label, Edit::put(site.node, slot, mended));
        }
        let unarmed = motor.distance_after(*ammo.rocket.warhead.arming_delay);
        if unarmed >= range && unarmed > 0.0 {
            let problem = format!(
                "its rockets arm after {unarmed:.1} m but its range is {range} m, so every hit is a \
                 dud. Lower the rocket's Arming Delay or raise Range."
            );
            self.report(Code::LateArming, holder, problem);
        }
    }

    fn muzzles(&mut self, site: &Emplacement, gun: &Gun, ammo: &Ammo) {
        let airspace = site.airspace(self.graph, self.index, ammo, NodeHandle::NONE);
        let tomb =
            site.muzzles(self.graph, gun, Angles::default()).into_iter().find_map(|muzzle| {
                let probe = Probe::line(site.space, muzzle.position, muzzle.position, 0.0);
                let mut solids = airspace.index.solids.along(&probe, 0.0);
                solids.find(|it| {
                    it.contains(site.space, muzzle.position)
                        && airspace.relation(it).is_some_and(|it| it != Relation::Enemy)
                })
            });
        if let Some(solid) = tomb.filter(|_| is_active(self.graph, gun.node)) {
            let problem = format!(
                "a muzzle is inside the collider of \"{}\", so its rockets explode at once. Move it \
                 clear, or name that node in Shooter.",
                name_of(self.graph, solid.body)
            );
            self.report(Code::BuriedMuzzle, ("Launcher", gun.node), problem);
        }
    }
}
