//! Settings that keep a turret from ever turning or firing.

use super::{audit::Audit, finding::Code};
use crate::turret_model::TurretModel;
use fyrox_homing::{
    internal::{is_active, is_under, name_of, UNAIMED_TOLERANCE},
    Turret,
};

impl Audit<'_> {
    pub(super) fn idle_turret(&mut self, model: &TurretModel) {
        let graph = self.graph;
        let node = model.node;
        let turret = &model.turret;
        let place = self.place_of::<Turret>(node);
        let usual = Turret::default();
        let range = *turret.range;
        let min_range = *turret.min_range;
        if min_range >= range && min_range > 0.0 {
            let problem = format!("Min Range ({min_range} m) is not below Range ({range} m), so nothing is ever in range. Lower Min Range.");
            self.report_with_fix(
                Code::NeverFires,
                place,
                problem,
                ("Set Min Range to 0", |turret: &mut Turret| *turret.min_range = 0.0),
            );
        }

        let traverse = &turret.traverse;
        let aims = *turret.targeting.aim_tolerance < UNAIMED_TOLERANCE;
        if aims && *traverse.yaw_rate == 0.0 && *traverse.yaw_min != *traverse.yaw_max {
            let problem = "Traverse > Yaw Rate is 0, so it never lines up. Raise that, or raise Targeting > Aim Tolerance to fire without turning.";
            let rate = *usual.traverse.yaw_rate;
            self.report_with_fix(
                Code::NeverFires,
                place,
                problem,
                (format!("Set Yaw Rate to {rate}"), |turret: &mut Turret| {
                    *turret.traverse.yaw_rate = rate
                }),
            );
        }
        let can_pitch = model.rest_pose().rig.can_pitch();
        if aims
            && can_pitch
            && *traverse.pitch_rate == 0.0
            && *traverse.pitch_min != *traverse.pitch_max
        {
            let problem = "Traverse > Pitch Rate is 0, so it lines up only on what is level with it. Raise that.";
            let rate = *usual.traverse.pitch_rate;
            self.report_with_fix(
                Code::NeverFires,
                place,
                problem,
                (format!("Set Pitch Rate to {rate}"), |turret: &mut Turret| {
                    *turret.traverse.pitch_rate = rate
                }),
            );
        }

        let hinge = *turret.yaw_hinge;
        if !name_of(graph, hinge).is_empty()
            && !is_under(graph, hinge, node)
            && !is_under(graph, node, hinge)
        {
            let problem = format!("Yaw Hinge is \"{}\", which is no part of it, so that turns in its place. Choose a node under the turret.", name_of(graph, hinge));
            self.report(Code::NeverFires, ("Turret", node), problem);
        }

        if self.has_game_scripts() {
            return;
        }
        if !is_active(graph, node) {
            self.report(Code::NeverFires, ("Turret", node), "Enabled is not ticked on it or on a parent, and no script here can change that. Tick it.");
        } else if !model.weapons.is_empty()
            && model.weapons.iter().all(|weapon| !weapon.held.is_enabled)
        {
            let weapon = &model.weapons[0];
            let holder = (weapon.station().name, weapon.place.node);
            self.report(
                Code::NeverFires,
                holder,
                "Enabled is not ticked on it or on a parent, so its turret is unarmed. Tick it.",
            );
        }
    }
}
