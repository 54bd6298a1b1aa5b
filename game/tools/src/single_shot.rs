//! Flies one shot of a turret at a still dummy, to see whether it lands.

use crate::{
    battle::{Dummy, ScratchBattle},
    preview::{may_yet_fire, Fate},
    turret_model::TurretModel,
};
use fyrox_homing::{internal::Vec3, TurretStatus};

/// The dummy stands still, so a turret can swing and lock in a few steps of this many seconds.
const AIMING_STEP: f32 = 1.0;
const MAX_AIMING_STEPS: u32 = 30;
const MAX_FLIGHT_TICKS: u32 = 1200;

/// The fate of the shot and of any rockets that it releases, or why there is no shot. `battle` must be frozen.
pub fn single_shot(battle: &mut ScratchBattle, turret: TurretModel, position: Vec3) -> Vec<Fate> {
    battle.reset();
    battle.add_turret_and_dummy(turret, Dummy { position, velocity: Vec3::zeros() });
    let mut status = TurretStatus::Turning;
    for _ in 0..MAX_AIMING_STEPS {
        status = battle.aim_for(AIMING_STEP);
        if status == TurretStatus::Firing || !may_yet_fire(status) {
            break;
        }
    }
    if status != TurretStatus::Firing {
        return vec![Fate::Withheld(status)];
    }

    for _ in 0..MAX_FLIGHT_TICKS {
        battle.tick_rockets();
        let mut fates = battle.flights().iter().map(Fate::of);
        if fates.clone().any(|fate| fate == Fate::Hit)
            || fates.all(|fate| fate != Fate::StillFlying)
        {
            break;
        }
    }
    battle.flights().iter().map(Fate::of).collect()
}
