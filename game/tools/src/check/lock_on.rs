//! What can be wrong with a lock-on.

use super::{audit::Audit, finding::Code};
use crate::edit::Edit;
use fyrox_homing::{
    internal::{
        scripts::{
            lock_on::{dead_handles, find_launcher, HandleField},
            problems,
            script::{resolved_in_slot, HomingScript},
        },
        sim::node_map::NodeHandle,
        workarounds::script_inheritance::slots_of,
    },
    LockOn,
};

impl Audit<'_> {
    pub(super) fn lock_ons(&mut self, node: NodeHandle) {
        let (graph, holder) = (self.graph, (LockOn::NAME, node));
        for slot in slots_of::<LockOn>(&graph[node]) {
            let Some(lock_on) = resolved_in_slot::<LockOn>(graph, node, slot) else {
                continue;
            };
            for field in dead_handles(&lock_on, graph) {
                let mut mended = lock_on.clone();
                match field {
                    HandleField::Launcher => *mended.launcher = NodeHandle::NONE,
                    HandleField::Camera => *mended.camera = NodeHandle::NONE,
                }
                self.report(Code::DeadHandle, holder, problems::dead_handle(field.into()))
                    .offer("Clear it", Edit::put(node, slot, mended));
            }
            if find_launcher(&lock_on, graph, node).is_none() {
                self.report(Code::NoLauncher, holder, problems::LOCK_ON_WITHOUT_LAUNCHER);
            }
        }
    }
}
