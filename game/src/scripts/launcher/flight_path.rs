//! Sets up a launcher's next rocket without spawning it, for `sim/launcher/flight_path.rs` to fly.

use super::{
    fields::Launcher,
    weapon::{loaded_prefab, loaded_rocket},
    wielder::Wielder,
};
use crate::{
    scene::{hinges::MuzzleReader, observer::Observer, pose::world_position},
    scripts::{prelude::*, weapon::WeaponMount},
    sim::{
        action::BattleView,
        battlefield::Battlefield,
        geometry::Matrix,
        launcher::{
            flight_path::{predict, PredictedPath},
            step::next_shot,
        },
        rocket::{live::LiveRocket, spec::Loadout},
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
    /// The path of the rocket that the launcher on `holder`, whose seed is `seed`, would fire at
    /// `target` now. None if there is no launcher there, or it could not fire.
    pub fn predict(
        &self,
        holder: NodeHandle,
        seed: u64,
        target: NodeHandle,
        seconds: f32,
    ) -> Option<PredictedPath> {
        let Self { observer: Observer { graph, .. }, battlefield, mount_velocity } = *self;
        let launcher = graph.try_get_node(holder).ok()?.try_get_script::<Launcher>()?;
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
        let shot = next_shot(
            &launcher.settings(loaded_rocket(launcher)?),
            &launcher.state,
            &context,
            target,
        )?;

        let loadout = Loadout { kinds, ..launcher.loadout(&order) };
        let spec = loaded_prefab(launcher)?.spec_with(&loadout, &mut Vec::new());
        let mut rocket = LiveRocket::launch(Arc::new(spec), &shot.request)?;
        rocket.state.id = NodeHandle::new(graph.capacity(), 1);
        let sighting = rocket.untracked_target(battlefield).and_then(|node| self.locate(node));
        Some(predict(rocket, battlefield, sighting.as_ref(), seconds))
    }
}
