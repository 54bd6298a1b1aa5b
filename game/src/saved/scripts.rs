//! The state of each script in formats 1 to 3. A script's `Visit` calls these before it reads its fields.

use super::{
    read, read_into,
    rocket::{read_fields, read_state, read_tracked_target},
    within, within_old_script,
};
use crate::{
    api::orders::SalvoOrder,
    scene::hinges::HingeRestPose,
    scripts::{
        dispenser::Dispenser, health::Health, launcher::fields::Launcher, rocket::fields::Rocket,
        turret::fields::Turret,
    },
    sim::{
        launch_target::TargetPart, launcher::order_queue::Order, node_map::NodeHandle,
        rocket::state::Stage,
    },
};
use fyrox::core::visitor::prelude::*;

impl Rocket {
    pub(crate) fn read_old_layout(&mut self, visitor: &mut Visitor) {
        within_old_script("Live", visitor, |visitor| {
            self.live.state = read_state(visitor);
            self.binding = read("Fitting", visitor);
            within("Fitting", visitor, |visitor| {
                read_into(&mut self.live.state.layer, "Z", visitor)
            });
            self.binding.written = None;
            self.binding.shown.position = self.live.state.on_layer(self.live.state.flight.position);
            self.binding.shown.rotation = self.live.state.flight.rotation;
            // A node that had yet to take off is where its launch put it.
            if self.live.state.stage == Stage::Launched {
                self.live.state.stage = Stage::Placed;
            }
        });
    }
}

impl Turret {
    pub(crate) fn read_old_layout(&mut self, visitor: &mut Visitor) {
        within_old_script("State", visitor, |visitor| {
            read_fields!(self.state, visitor, {
                is_ordered: "IsOrdered", is_holding_fire: "IsHoldingFire", angles: "Angles", status: "Status",
                idle_reason: "IdleReason", until_search: "UntilSearch", time_on_target: "Locked", time_idle: "Idle",
                next_weapon: "NextWeapon", searches: "Searches", is_sweeping_back: "IsSweepingBack",
            });
            self.state.target = read_tracked_target(visitor);
            self.state.announced_target = self.state.target.node;
            self.state.candidates =
                read::<Vec<OldPart>>("Choices", visitor).into_iter().map(|part| part.0).collect();
            [self.hinges.yaw, self.hinges.pitch] = read::<[HingeRestPose; 2]>("Rests", visitor);
            // The matrix beside this is left out, since the engine reads a binary one transposed.
            within("Mount", visitor, |visitor| {
                read_into(&mut self.mount_tracker, "Point", visitor)
            });
        });
    }
}

#[derive(Default)]
struct OldPart(TargetPart);

impl Visit for OldPart {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.0.offset = read(&format!("{name}Offset"), visitor);
        self.0.node.visit(name, visitor)
    }
}

impl Launcher {
    pub(crate) fn read_old_layout(&mut self, visitor: &mut Visitor) {
        within_old_script("State", visitor, |visitor| {
            read_fields!(self.state, visitor, { control: "Control", is_trigger_held: "IsTriggerHeld", seed: "Seed" });
            // Formats 1 and 2 have room for one order.
            let target: NodeHandle = read("OrderedTarget", visitor);
            let order = || Order::salvo(SalvoOrder::at(target));
            let control = &mut self.state.control;
            if control.is_mid_salvo() && target.is_some() {
                control.orders.resume(order());
            }
            within("Control", visitor, |visitor| {
                if read("Pulled", visitor) {
                    control.orders.push(order());
                }
            });
        });
    }
}

impl Dispenser {
    pub(crate) fn read_old_layout(&mut self, visitor: &mut Visitor) {
        within_old_script("State", visitor, |visitor| {
            read_fields!(self.state, visitor, { until_ready: "Wait", bursts_used: "Used", seed: "Seed", is_asked: "IsAsked" });
        });
    }
}

impl Health {
    pub(crate) fn read_old_layout(&mut self, visitor: &mut Visitor) {
        within_old_script("State", visitor, |visitor| {
            self.is_dying = read::<NodeHandle>("Corpse", visitor).is_some()
        });
    }
}
