//! Sets up a launcher's next rocket without spawning it, for `sim/rocket/foresight.rs` to fly.

use super::{
    fields::Launcher,
    weapon::{loaded_prefab, loaded_rocket},
    wielder::Wielder,
};
use crate::{
    scene::{hinges::MuzzleReader, observer::Observer, pose::world_position},
    scripts::{
        prelude::*,
        turret::fields::Turret,
        weapon::{HeldWeapon, WeaponMount},
    },
    sim::{
        action::BattleView,
        battlefield::Battlefield,
        geometry::Matrix,
        launcher::step::next_shot,
        rocket::{
            foresight::{Foresight, PredictedPath},
            live::LiveRocket,
            spec::Loadout,
        },
        tracking::Sighting,
        weapon::{
            context::WeaponContext,
            station::{FireOrder, Station},
            weapon_trait::Weapon,
        },
    },
};
use std::sync::Arc;

/// A scene that a path is predicted in.
pub struct PathScene<'a> {
    pub observer: Observer<'a>,
    pub battlefield: &'a Battlefield,
    pub mount_velocity: Vec3,
    /// Those of the turret or node that is asked about.
    pub weapons: &'a [HeldWeapon],
}

impl BattleView for PathScene<'_> {
    fn battlefield(&self) -> &Battlefield {
        self.battlefield
    }

    fn locate(&self, node: NodeHandle) -> Option<Sighting> {
        self.observer.locate(node)
    }
}

impl PathScene<'_> {
    /// The path of the rocket that a launcher would fire at `target` now, and unless it `scatters` along the
    /// muzzle's very line. None if the weapon is no launcher, or could not fire.
    pub fn predict(
        &self,
        weapon: &Station,
        target: NodeHandle,
        seconds: f32,
        scatters: bool,
    ) -> Option<PredictedPath> {
        let Self { observer: Observer { graph, .. }, battlefield, mount_velocity, .. } = *self;
        let Station { node: holder, seed, slot, .. } = *weapon;
        let launcher = graph.try_get_node(holder).ok()?.script(slot)?.cast::<Launcher>()?;
        let Wielder { node, side, kinds, forward, space, .. } =
            Wielder::of(launcher, graph, battlefield, holder);
        let reader = MuzzleReader { graph, hinges: None, from_world: Matrix::identity() };
        let mut station =
            Station { node: holder, seed, stats: launcher.stats(), ..Station::default() };
        WeaponMount { node, forward, space, reader }.read(
            battlefield,
            &launcher.mounting(),
            &mut station,
        );

        let order = FireOrder {
            side,
            space,
            mount_velocity,
            pivot: world_position(graph, holder),
            turret: None,
        };
        let context = WeaponContext {
            dt: 0.0,
            host: self,
            station: &station,
            order: &order,
            actions: &mut Vec::new(),
        };
        let mut settings = launcher.settings(loaded_rocket(launcher)?);
        if !scatters {
            settings.formation.spread = 0.0;
            settings.formation.angle = 0.0;
        }
        let mut shot = next_shot(&settings, &launcher.state, &context, target)?;
        if let (Some(turret), true) = (graph[node].try_get_script::<Turret>(), target.is_none()) {
            let part = turret.state.aimed_part();
            let enemy = turret.state.launch_target(part);
            let aim =
                turret.state.point_for(&station.stats).or(part.node.is_some().then_some(enemy));
            shot.request.target = aim.unwrap_or(shot.request.target);
            shot.request.origin.turret = node;
        }

        let loadout = Loadout { kinds, ..launcher.loadout(&order) };
        let spec = loaded_prefab(launcher)?.spec_with(&loadout, &mut Vec::new());
        let mut rocket = LiveRocket::launch(Arc::new(spec), &shot.request)?;
        rocket.state.id = NodeHandle::new(graph.capacity(), 1);
        let sighting = rocket.untracked_target(battlefield).and_then(|node| self.locate(node));
        Some(Foresight::new(battlefield).fly(rocket, sighting.as_ref(), seconds))
    }
}
