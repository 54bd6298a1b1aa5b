//! Whether a turret's shells can land all over its range.

use super::{audit::Audit, finding::Code};
use crate::{
    edit::Edit,
    turret_model::{TurretModel, WeaponModel},
};
use fyrox_homing::Trajectory;

impl Audit<'_> {
    /// `slot` is that of the Turret script.
    pub(super) fn shells(&mut self, model: &TurretModel, slot: usize, weapon: &WeaponModel) {
        let Some((launcher, rocket)) = weapon.launcher().zip(weapon.rocket()) else {
            return;
        };
        let trajectory = *launcher.formation.trajectory;
        let holder = ("Launcher", weapon.place.node);
        if trajectory == Trajectory::Direct {
            return;
        }
        if !rocket.is_shell() {
            let problem =
                "Formation > Trajectory does nothing, because its rocket is no shell. Give that \
                rocket a Turn Rate of 0, a Burn Time of 0 and some Gravity, or choose Direct.";
            self.report(Code::ShortShell, holder, problem);
            return;
        }

        let lands = |distance: f32, is_high: bool| weapon.station().reaches(distance, is_high);
        let range = model.turret.modified_range();
        let nearest = model.turret.min_range.max(rocket.nose + 0.02 * *model.turret.range);
        if !lands(range, false) {
            let reach = (0..100)
                .map(|percent| range * percent as f32 / 100.0)
                .rfind(|distance| lands(*distance, false));
            let reach = (reach.unwrap_or_default() * 10.0).floor() / 10.0;
            let problem = format!(
                "its shells carry {reach} m over level ground but its range is {range} m, so far targets \
                 are left alone. Raise the shell's Speed or Lifetime, lower its Gravity, or lower Range."
            );
            let mut mended = model.turret.clone();
            let fitting = model.base_range_for(reach);
            *mended.range = fitting;
            self.report(Code::ShortShell, ("Turret", model.node), problem)
                .offer(format!("Set Range to {fitting}"), Edit::put(model.node, slot, mended));
        } else if trajectory != Trajectory::Low && !lands(nearest, true) {
            let motor = &rocket.motor;
            let problem = format!(
                "its shells expire before they come down from the high arc. Raise the shell's Lifetime \
                 from {} s to {} s.",
                motor.lifetime,
                (motor.longest_flight() + 1.0).ceil()
            );
            self.report(Code::ShortShell, holder, problem);
        }
    }
}
