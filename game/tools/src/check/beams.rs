//! What can be wrong with a beam.

use super::{audit::Audit, finding::Code};
use crate::{
    edit::Edit,
    turret_model::{TurretModel, WeaponModel},
};
use fyrox_homing::{
    internal::scripts::{
        beam::fields::{dead_handles, HandleField},
        problems,
        script::HomingScript,
        weapon::WeaponSlot,
    },
    internal::sim::node_map::NodeHandle,
    Beam,
};

impl Audit<'_> {
    pub(super) fn beam(&mut self, weapon: &WeaponModel) {
        let (Some(beam), WeaponSlot { node, slot }) = (weapon.beam(), weapon.place) else {
            return;
        };
        for field in dead_handles(beam, self.graph) {
            let mut mended = beam.clone();
            match field {
                HandleField::Muzzle => *mended.muzzle = NodeHandle::NONE,
                HandleField::Hum => *mended.hum = NodeHandle::NONE,
                HandleField::Shooter => *mended.shooter = NodeHandle::NONE,
            }
            self.report(Code::DeadHandle, (Beam::NAME, node), problems::dead_handle(field.into()))
                .offer("Clear it", Edit::put(node, slot, mended));
        }
    }

    pub(super) fn beam_reach(&mut self, model: &TurretModel, weapon: &WeaponModel) {
        let (range, WeaponSlot { node, slot }) = (*model.turret.range, weapon.place);
        if let Some(beam) = weapon.beam().filter(|it| *it.length < range) {
            let problem = format!(
                "its Length is {} m but its turret's Range is {range} m, so far targets are left alone. \
                 Raise Length or lower Range.",
                *beam.length
            );
            let mut mended = beam.clone();
            *mended.length = range;
            self.report(Code::ShortReach, (Beam::NAME, node), problem)
                .offer(format!("Set Length to {range}"), Edit::put(node, slot, mended));
        }
    }
}
