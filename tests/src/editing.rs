//! What the editor does to a scene, with no editor.

use crate::*;
use tools::{
    check::{check, Finding},
    Edit, Survey,
};

impl World {
    pub fn findings(&self) -> Vec<Finding> {
        check(
            self.graph(),
            self.graph().get_root(),
            &Survey::of(self.graph()),
            self.headless.resources(),
        )
    }

    /// Makes an edit that puts a script in a slot.
    pub fn put(&mut self, edit: Edit) {
        let Edit::Put { node, slot, script } = edit else {
            panic!("only the editor can make {edit:?}");
        };
        let holder = &mut self.graph_mut()[node];
        if slot == holder.script_count() {
            holder.add_script(Trail::default());
        }
        *holder.script_mut(slot).unwrap() = script;
    }
}
