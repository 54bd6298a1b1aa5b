//! The battle's time. A tick of the engine is one step, or several if the time scale is above 1.

use fyrox::core::visitor::prelude::*;

#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct Clock {
    /// Counts the steps.
    pub tick: u64,
    /// The game seconds of this step. 0 is a look at the scene in which no time passes.
    pub dt: f32,
    pub last_dt: f32,
    /// How many steps this tick of the engine has beyond its first, and how many the last one had.
    pub extra_steps: u32,
    pub last_extra_steps: u32,
    /// This step's place in its tick, from 0.
    #[visit(skip)]
    pub substep: u32,
    /// The length of the tick for the engine.
    #[visit(skip)]
    pub real_dt: f32,
    /// Physics may have run on since the last step, as it does in a pause or while assets load.
    #[visit(skip)]
    pub follows_gap: bool,
}

impl Clock {
    /// Moves on to a step of `dt`.
    pub fn advance(&mut self, dt: f32) {
        self.tick += 1;
        self.last_dt = std::mem::replace(&mut self.dt, dt);
    }

    /// The game seconds of the whole tick.
    pub fn tick_seconds(&self) -> f32 {
        self.dt * (1 + self.extra_steps) as f32
    }

    /// The game seconds from the start of the tick to the start of this step.
    pub fn seconds_into_tick(&self) -> f32 {
        self.dt * self.substep as f32
    }

    pub fn is_last_step_of_tick(&self) -> bool {
        self.substep >= self.extra_steps
    }
}
