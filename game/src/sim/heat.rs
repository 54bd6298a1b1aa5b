//! The timers of a beam or a launcher: warm-up, pulses and overheating.
//!
//! A held beam is one whose pulses are as long as the tick. A launcher's pulses are its salvos.

use fyrox::core::visitor::prelude::*;

/// Seconds for which a beam stays warm, so that a short swing to the next target needs no warm-up.
const STAYS_WARM: f32 = 0.25;
/// Timers this close to the end of a tick belong to the next one, whatever the rounding.
const SLACK: f32 = 2e-5;
const MAX_PULSES_PER_TICK: u32 = 1000;

/// The settings that the timers go by.
#[derive(Debug, Clone, Copy)]
pub struct HeatTiming {
    pub pulse_interval: Option<f32>,
    pub warm_up: f32,
    pub overheat_time: Option<f32>,
    pub cool_down: f32,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct HeatState {
    /// The game is holding the trigger.
    pub is_trigger_held: bool,
    /// What is left of the last pulse's interval, and of any cool-down.
    pub until_ready: f32,
    /// Seconds of warm-up so far.
    pub warmth: f32,
    /// Seconds of fire that have yet to cool.
    pub heat: f32,
    pub is_overheated: bool,
    /// Seconds for which the beam has been ready and not wanted.
    pub time_idle: f32,
}

impl HeatState {
    /// From 0 to 1.
    pub fn heat_share(&self, timing: &HeatTiming) -> f32 {
        let share = match timing.overheat_time {
            None => 0.0,
            Some(_) if self.is_overheated => self.until_ready / timing.cool_down.max(SLACK),
            Some(limit) => self.heat / limit,
        };
        share.clamp(0.0, 1.0)
    }

    /// Keeps a weapon that is about to rest from losing its warm-up.
    pub fn stay_warm(&mut self) {
        self.time_idle = 0.0;
    }

    /// Runs the timers, and calls `pulse` with the start and the length of each pulse, of which
    /// at most `wanted` are fired.
    pub fn advance(
        &mut self,
        timing: &HeatTiming,
        wanted: u32,
        dt: f32,
        mut pulse: impl FnMut(f32, f32),
    ) {
        if let Some(interval) = timing.pulse_interval {
            // The interval may have been shortened since the last pulse.
            let cooling = if self.is_overheated { timing.cool_down } else { 0.0 };
            self.until_ready = self.until_ready.min(interval + cooling);
        }
        let mut now = 0.0;
        let end = dt - SLACK.min(0.5 * dt);
        for fired in 0..MAX_PULSES_PER_TICK {
            let wait = self.until_ready.min(dt - now);
            self.until_ready -= wait;
            now += wait;
            if now >= end {
                return;
            }
            if std::mem::take(&mut self.is_overheated) {
                self.heat = 0.0;
                self.warmth = 0.0;
            }
            if fired >= wanted {
                self.rest(timing, dt - now);
                return;
            }

            let warming = (timing.warm_up - self.warmth).max(0.0).min(dt - now);
            self.warmth += warming;
            self.time_idle = 0.0;
            now += warming;
            if now >= end {
                return;
            }

            let until_too_hot =
                timing.overheat_time.map_or(f32::MAX, |limit| (limit - self.heat).max(0.0));
            let seconds = timing.pulse_interval.unwrap_or((dt - now).min(until_too_hot));
            pulse(now, seconds);
            self.until_ready = seconds;
            if timing.overheat_time.is_some() {
                self.heat += seconds;
                self.is_overheated = seconds >= until_too_hot - SLACK;
                self.until_ready += if self.is_overheated { timing.cool_down } else { 0.0 };
            }
        }
    }

    fn rest(&mut self, timing: &HeatTiming, seconds: f32) {
        let cooling =
            timing.overheat_time.unwrap_or(self.heat) * seconds / timing.cool_down.max(SLACK);
        self.heat = (self.heat - cooling).max(0.0);
        self.time_idle += seconds;
        if self.time_idle > STAYS_WARM {
            self.warmth = 0.0;
        }
    }
}
