//! The timers and magazine that decide when shots leave a launcher.

use crate::settings::firing::Firing;
use fyrox::core::visitor::prelude::*;

/// What is asked of a launcher in one tick.
#[derive(Debug, Default, Clone, Copy)]
pub struct Trigger {
    /// Salvos may start and go on.
    pub held: bool,
    /// The most shots worth firing on a held trigger.
    pub limit: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ScheduledShot {
    /// Seconds into the tick.
    pub at: f32,
    /// The shot's place in its salvo.
    pub index: u32,
    /// How many shots came before this one.
    pub serial: u64,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct FireControl {
    until_salvo: f32,
    until_shot: f32,
    left_in_salvo: u32,
    /// This salvo runs to its end whatever the trigger does.
    committed: bool,
    pulled: bool,
    spent: u32,
    fired: u64,
    last_dt: f32,
}

/// Timers this close to the end of a tick belong to the next one, whatever the rounding.
const SLACK: f32 = 2e-5;

const MAX_SHOTS_PER_TICK: u32 = 1000;

impl FireControl {
    /// Asks for one whole salvo on the next tick, if one is ready by then.
    pub fn pull(&mut self) {
        self.pulled = true;
    }

    pub fn refill(&mut self) {
        if self.spent > 0 {
            (self.spent, self.until_shot) = (0, 0.0);
        }
    }

    pub fn rounds_left(&self, firing: &Firing) -> Option<u32> {
        firing.magazine.map(|size| size.saturating_sub(self.spent))
    }

    pub fn is_ready(&self, firing: &Firing) -> bool {
        self.until_salvo.max(self.until_shot) <= SLACK && self.rounds_left(firing) != Some(0)
    }

    pub fn is_mid_salvo(&self) -> bool {
        self.left_in_salvo > 0
    }

    /// Whether a salvo has been asked for, or is going on, whatever the trigger does.
    pub fn is_committed(&self) -> bool {
        self.pulled || self.committed && self.is_mid_salvo()
    }

    /// Seconds until a held trigger would fire. None while the magazine waits for the game.
    #[inline]
    pub fn time_until_ready(&self, firing: &Firing) -> Option<f32> {
        if firing.reload_time.is_none() && self.rounds_left(firing) == Some(0) {
            return None;
        }
        let until_salvo = if self.is_mid_salvo() { 0.0 } else { self.until_salvo };
        Some(self.until_shot.max(until_salvo))
    }

    /// How many shots have been fired.
    pub fn shots_fired(&self) -> u64 {
        self.fired
    }

    /// Runs one tick. Timers carry their remainders, so the rate does not depend on `dt`.
    pub fn advance(
        &mut self,
        firing: &Firing,
        trigger: Trigger,
        dt: f32,
        mut fire: impl FnMut(ScheduledShot),
    ) {
        // A stall must not be paid back as a burst.
        let is_stall = self.last_dt > 0.0 && dt > 0.1 && dt > 3.0 * self.last_dt;
        self.last_dt = dt;
        let mut pulled = std::mem::take(&mut self.pulled);
        let mut allowed = if trigger.held { trigger.limit.unwrap_or(u32::MAX) } else { 0 };
        // A stall is flown as if its shots came at its very end.
        let mut now = if is_stall { dt - 2.0 * SLACK } else { 0.0 };
        for _ in 0..MAX_SHOTS_PER_TICK {
            now = now.max(self.until_shot);
            if now >= dt - SLACK.min(0.5 * dt) {
                break;
            }
            if self.rounds_left(firing) == Some(0) {
                if firing.reload_time.is_none() {
                    break;
                }
                self.spent = 0;
            }
            if self.left_in_salvo == 0 {
                now = now.max(self.until_salvo);
                if now >= dt - SLACK.min(0.5 * dt) || !(pulled || allowed > 0) {
                    break;
                }
                self.left_in_salvo = *firing.salvo;
                self.until_salvo = now + *firing.interval;
                self.committed = std::mem::take(&mut pulled);
            } else if !self.committed && allowed == 0 {
                if self.until_salvo < dt {
                    self.left_in_salvo = 0;
                }
                break;
            }
            let index = firing.salvo.saturating_sub(self.left_in_salvo);
            fire(ScheduledShot { at: now, index, serial: self.fired });
            self.fired += 1;
            self.left_in_salvo -= 1;
            allowed = allowed.saturating_sub(1);
            self.until_shot = now + if self.left_in_salvo > 0 { *firing.salvo_gap } else { 0.0 };
            if firing.magazine.is_some() {
                self.spent += 1;
                if self.rounds_left(firing) == Some(0) {
                    self.left_in_salvo = 0;
                    self.until_shot = now + firing.reload_time.unwrap_or(0.0);
                }
            }
        }
        self.until_salvo = (self.until_salvo - dt).max(0.0);
        self.until_shot = (self.until_shot - dt).max(0.0);
    }
}
