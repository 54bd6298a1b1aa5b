//! Whether a turret's shells can land all over its range.

use super::{
    audit::Audit,
    finding::{Code, Finding},
};
use crate::{
    edit::Edit,
    turret_model::{TurretModel, WeaponModel},
};
use fyrox_homing::Trajectory;

/// Offers to bring a turret's range within `reach`. `slot` is that of the Turret script.
pub(super) fn offer_range(finding: &mut Finding, model: &TurretModel, slot: usize, reach: f32) {
    let mut mended = model.turret.clone();
    *mended.range = (model.base_range_for(reach) * 10.0).floor() / 10.0;
    finding.offer(format!("Set Range to {}", *mended.range), Edit::put(model.node, slot, mended));
}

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

        let range = model.turret.modified_range();
        let nearest = model.turret.min_range.max(rocket.nose + 0.02 * *model.turret.range);
        if let Some(reach) = weapon.short_reach(range) {
            let problem = format!(
                "its shells carry {reach:.1} m over level ground but its range is {range} m, so far targets \
                 are left alone. Raise the shell's Speed or Lifetime, lower its Gravity, or lower Range."
            );
            let finding = self.report(Code::ShortShell, ("Turret", model.node), problem);
            offer_range(finding, model, slot, reach);
        } else if trajectory != Trajectory::Low && !weapon.station().reaches(nearest, true) {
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
