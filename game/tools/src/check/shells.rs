//! Whether a turret's shells can land all over its range.

use super::{audit::Audit, finding::Code};
use crate::{
    edit::Edit,
    turret_model::{TurretModel, WeaponModel},
};
use fyrox_homing::{
    internal::{
        scripts::launcher::weapon::loaded_rocket,
        sim::{geometry::Vec3, motion::Motion, weapon::AimProblem},
    },
    Trajectory,
};

impl Audit<'_> {
    /// `slot` is that of the Turret script.
    pub(super) fn shells(&mut self, model: &TurretModel, slot: usize, weapon: &WeaponModel) {
        let Some((launcher, info)) =
            weapon.launcher().and_then(|it| Some((it, loaded_rocket(it)?)))
        else {
            return;
        };
        let (trajectory, holder) =
            (*launcher.formation.trajectory, ("Launcher", weapon.place.node));
        if trajectory == Trajectory::Direct {
            return;
        }
        if !info.is_shell() {
            let problem =
                "Formation > Trajectory does nothing, because its rocket is no shell. Give that \
                rocket a Turn Rate of 0, a Burn Time of 0 and some Gravity, or choose Direct.";
            self.report(Code::ShortShell, holder, problem);
            return;
        }

        let lands = |distance: f32, is_high: bool| {
            let target = Motion::still(Vec3::x() * distance);
            let problem = AimProblem {
                muzzle: Vec3::zeros(),
                target,
                mount_velocity: Vec3::zeros(),
                lead: 1.0,
                is_high,
            };
            weapon.weapon().solve(&problem).is_some()
        };
        let (range, nearest) = (*model.turret.range, model.turret.min_range.max(info.nose + 1.0));
        if !lands(range, false) {
            let reach = (0..100)
                .map(|percent| range * percent as f32 / 100.0)
                .rfind(|it| lands(*it, false));
            let reach = (reach.unwrap_or_default() * 10.0).floor() / 10.0;
            let problem = format!(
                "its shells carry {reach} m over level ground but its range is {range} m, so far targets \
                 are left alone. Raise the shell's Speed or Lifetime, lower its Gravity, or lower Range."
            );
            let mut mended = model.turret.clone();
            *mended.range = reach;
            self.report(Code::ShortShell, ("Turret", model.node), problem)
                .offer(format!("Set Range to {reach}"), Edit::put(model.node, slot, mended));
        } else if trajectory != Trajectory::Low && !lands(nearest, true) {
            let motor = &info.rocket.motor;
            let problem = format!(
                "its shells expire before they come down from the high arc. Raise the shell's Lifetime \
                 from {} s to {} s.",
                *motor.lifetime,
                (2.0 * *motor.speed / *motor.gravity + 2.0 * motor.burn_time.unwrap_or(0.0) + 1.0).ceil()
            );
            self.report(Code::ShortShell, holder, problem);
        }
    }
}
