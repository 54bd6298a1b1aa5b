//! Where a weapon is, and what it is told in each step.

use super::stats::WeaponStats;
use crate::{
    settings::{
        firing::Trajectory,
        side::{KindsSpec, SideSpec},
    },
    sim::{
        battlefield::{actor::Actor, Battlefield},
        geometry::{Space, Vec3},
        hit::{
            attack::{Attack, HitExtras},
            forecast::Forecast,
        },
        launcher::ballistics::AimProblem,
        modifiers::ModifierStack,
        motion::Motion,
        node_map::NodeHandle,
        rig::{MountedMuzzle, Muzzle, RigPose},
        turret::state::TurretState,
    },
};
use std::sync::Arc;

/// What a host has read of one weapon.
#[derive(Debug, Default, Clone)]
pub struct Station {
    /// The node that holds the script, and the script's index among that node's.
    pub node: NodeHandle,
    pub slot: usize,
    /// What messages call the script.
    pub name: &'static str,
    pub seed: u64,
    /// Shots pass through this node and all under it.
    pub shooter: NodeHandle,
    pub muzzles: Vec<MountedMuzzle>,
    /// As of the start of the step. A weapon that is disabled counts as unarmed.
    pub stats: WeaponStats,
    /// Its own, and those of its turret and of any auras.
    pub modifiers: ModifierStack,
    pub extras: Option<Arc<HitExtras>>,
    pub is_stunned: bool,
}

impl Station {
    /// The muzzle of this index, counting round and round.
    pub fn muzzle(&self, index: usize) -> Option<&MountedMuzzle> {
        self.muzzles.get(index.checked_rem(self.muzzles.len())?)
    }

    pub fn next_muzzle(&self) -> Option<&MountedMuzzle> {
        self.muzzle(self.stats.next_muzzle)
    }

    pub fn is_armed(&self) -> bool {
        self.stats.is_armed
    }

    /// Whether its shots do nothing that the library knows of.
    pub fn is_harmless(&self) -> bool {
        let WeaponStats { attack, most_damage, .. } = &self.stats;
        attack.damage == 0.0
            && attack.impulse == 0.0
            && *most_damage == Some(0.0)
            && attack.status_spec().is_none()
    }

    pub fn is_guided(&self) -> bool {
        self.stats.is_guided()
    }

    pub fn is_mid_salvo(&self) -> bool {
        self.stats.is_mid_salvo
    }

    pub fn trajectory(&self) -> Trajectory {
        self.stats.trajectory
    }

    /// Gives an attack the weapon's modifiers, and the scripts beside it.
    #[inline]
    pub fn equip(&self, attack: &mut Attack) {
        attack.modify(&self.modifiers);
        if attack.extras.is_none() {
            attack.extras.clone_from(&self.extras);
        }
    }

    /// What one firing from a place would do to a target.
    #[inline]
    pub fn forecast(
        &self,
        battlefield: &Battlefield,
        target: &Actor,
        side: SideSpec,
        space: Space,
        from: Vec3,
    ) -> Forecast {
        let stats = &self.stats;
        if let Some(forecast) = stats.attack.plain_forecast(battlefield, target) {
            return forecast;
        }
        let mut attack = stats.attack.clone().shooter(self.shooter);
        attack.filter.side = side;
        attack.launcher = self.node;
        attack.space = Some(space);
        let mut forecast = attack.forecast(battlefield, target, from, stats.goes_round);
        forecast.is_futile = forecast.is_futile
            && stats.most_damage.is_some_and(|most| {
                attack.damage = attack.damage.max(most);
                attack.forecast(battlefield, target, from, stats.goes_round).is_futile
            });
        forecast
    }

    /// Whether a shot can land on a still target that is this far off over level ground.
    pub fn reaches(&self, distance: f32, is_high: bool) -> bool {
        let target = Motion::still(Vec3::x() * distance);
        let problem = AimProblem {
            muzzle: Vec3::zeros(),
            target,
            mount_velocity: Vec3::zeros(),
            lead: 1.0,
            is_high,
        };
        self.stats.solve(&problem).is_some()
    }
}

/// What a weapon is told in each step, by its turret or, with no turret, by its host.
#[derive(Clone, Copy)]
pub struct FireOrder<'a> {
    pub side: SideSpec,
    pub space: Space,
    pub mount_velocity: Vec3,
    /// The point that the muzzles stick out from.
    pub pivot: Vec3,
    pub turret: Option<TurretOrder<'a>>,
}

#[derive(Clone, Copy)]
pub struct TurretOrder<'a> {
    pub node: NodeHandle,
    pub pose: RigPose<'a>,
    /// How many shots the weapon is clear to fire. 0 holds fire.
    pub shots_wanted: u32,
    /// The turret has a target, and takes turns to aim its weapons.
    pub takes_turns: bool,
    pub kinds: KindsSpec,
    pub avoids_overkill: bool,
    pub state: &'a TurretState,
}

impl FireOrder<'_> {
    /// Where a muzzle is in the world.
    pub fn place(&self, muzzle: &MountedMuzzle) -> Option<Muzzle> {
        match &self.turret {
            Some(turret) => turret.pose.muzzle(muzzle, self.space),
            None => muzzle.unmounted(self.space),
        }
    }
}
