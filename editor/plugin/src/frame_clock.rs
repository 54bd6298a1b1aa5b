//! How long the editor's frames really take. The editor counts each as 1/60 s, so at a low frame rate
//! a tooltip would take many seconds to appear.

use fyrox::gui::UserInterface;
use fyroxed_base::FIXED_TIMESTEP;
use std::time::Instant;

pub struct FrameClock {
    last_frame: Instant,
    last_gap: f32,
    tooltip_delay: f32,
}

impl FrameClock {
    pub fn new(ui: &UserInterface) -> Self {
        Self { last_frame: Instant::now(), last_gap: 0.0, tooltip_delay: ui.tooltip_appear_delay() }
    }

    /// Returns the seconds that a frame takes, and keeps the tooltips' delay true to the wall clock.
    pub fn tick(&mut self, ui: &mut UserInterface) -> f32 {
        let gap = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        // Take the shorter of the last two gaps, because a single long one means that the editor slept.
        let seconds = gap.min(std::mem::replace(&mut self.last_gap, gap)).max(FIXED_TIMESTEP);
        ui.set_tooltip_appear_delay(self.tooltip_delay * FIXED_TIMESTEP / seconds);
        seconds
    }
}
