//! How long each converging salvo needs to arrive, which is as long as its slowest rocket does.

use crate::sim::node_map::NodeHandle;
use fyrox::fxhash::FxHashMap;

/// A salvo's id, and the target of some of its rockets.
pub type SalvoAtTarget = (u64, NodeHandle);

/// A report counts from the next step, so the order in which rockets are stepped changes nothing.
#[derive(Debug, Default, Clone)]
pub struct SalvoPacing {
    known: FxHashMap<SalvoAtTarget, f32>,
    reported: FxHashMap<SalvoAtTarget, f32>,
}

impl SalvoPacing {
    /// From the start of this step. 0 until a rocket of the salvo has reported.
    pub fn seconds_needed(&self, salvo: SalvoAtTarget) -> f32 {
        self.known.get(&salvo).copied().unwrap_or_default()
    }

    /// `seconds` are from the end of this step.
    pub fn report(&mut self, salvo: SalvoAtTarget, seconds: f32) {
        let longest = self.reported.entry(salvo).or_default();
        *longest = longest.max(seconds);
    }

    pub(super) fn end_step(&mut self) {
        std::mem::swap(&mut self.known, &mut self.reported);
        self.reported.clear();
    }
}
