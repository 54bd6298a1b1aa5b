//! The Health script. Its rules are in `sim/health.rs`, and `host/damage.rs` applies them.

use super::prelude::*;
use crate::sim::health;

settings! {
    /// Takes damage and dies. A game with its own health leaves this off and listens for Damage.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e402")]
    #[visit(pre_visit_method = "read_old_layout")]
    pub struct Health {
        /// The health that it starts with. Lowering this to the damage taken so far kills it.
        #[reflect(min_value = 0.001, max_value = 1000000000000.0, step = 10.0)]
        pub max: f32 = 100.0,
        /// A prefab to show where it dies.
        pub death_effect: Option<ModelResource> = None,
        /// Removes the node when it dies. Otherwise it stays, as scenery.
        pub remove_on_death: bool = true,
    }
    state {
        pub(crate) lost: f32,
        /// As of its last tick or blow. Lowering Max can kill it between those.
        pub(crate) is_alive: bool,
        /// It is removed on the next tick, once other scripts have heard of its death.
        pub(crate) is_dying: bool,
        /// Counts the times that it has been brought back to life.
        pub(crate) revivals: u32,
    }
}

impl Health {
    /// The health that is left.
    pub fn current(&self) -> f32 {
        health::remaining(*self.max, self.lost)
    }

    /// Restores full health, even to a node that has died and is still there.
    pub fn refill(&mut self) {
        self.revivals += u32::from(self.current() <= 0.0);
        self.lost = 0.0;
        self.is_dying = false;
    }
}

/// Hurts a script that may be a copy, with no scene to tell. True if the blow kills.
pub fn take_damage(script: &mut Health, amount: f32) -> bool {
    health::take_damage(*script.max, &mut script.lost, amount)
}
