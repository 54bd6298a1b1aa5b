//! The timers and magazine that decide when shots leave a launcher.

use super::order_queue::{OrderQueue, OrderedTarget};
use crate::{
    api::orders::Refusal,
    settings::firing::FiringSpec,
    sim::{heat::HeatTiming, node_map::NodeHandle},
};
use fyrox::core::visitor::prelude::*;

/// What is asked of a launcher in one tick.
#[derive(Debug, Default, Clone, Copy)]
pub struct Trigger {
    /// Salvos may start and go on.
    pub held: bool,
    /// The most shots worth firing on a held trigger.
    pub limit: Option<u32>,
    /// How many more rockets the cap on rockets allows. None is any number.
    pub room: Option<usize>,
    /// Seconds into the tick before which no salvo starts, because the launcher is cold or too hot.
    pub first_salvo_at: f32,
    /// Not even a salvo that has started goes on.
    pub is_stunned: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ScheduledShot {
    /// Seconds into the tick.
    pub at: f32,
    /// The shot's place in its salvo.
    pub index: u32,
    /// How many shots came before this one.
    pub serial: u64,
    /// How many shots the salvo has.
    pub count: u32,
    pub target: OrderedTarget,
}

/// What the timers fire.
pub trait Gun {
    /// Whether one more rocket may be sent after a node, which may be none.
    fn may_chase(&self, target: NodeHandle) -> bool;

    fn fire(&mut self, shot: ScheduledShot);
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct FireControl {
    until_salvo: f32,
    until_shot: f32,
    left_in_salvo: u32,
    /// This salvo runs to its end whatever the trigger does.
    committed: bool,

    spent: u32,
    fired: u64,
    last_dt: f32,
    /// The size of the present salvo, if an order has made that differ from Firing > Salvo.
    volley_size: Option<u32>,
    /// A part-used magazine is being refilled, until `until_shot` runs out.
    is_topping_up: bool,
    pub orders: OrderQueue,
    /// The game has been told that a reload has started, and not yet that it is over.
    is_reload_announced: bool,
    /// The magazine has been filled since the game was last told.
    has_reloaded: bool,
    /// The cap on rockets has held back a shot since this was last cleared.
    #[visit(skip)]
    pub was_held_by_cap: bool,
}

/// Timers this close to the end of a tick belong to the next one, whatever the rounding.
const SLACK: f32 = 2e-5;

const MAX_SHOTS_PER_TICK: u32 = 1000;

impl FireControl {
    pub fn refill(&mut self) {
        if self.spent > 0 {
            self.until_shot = 0.0;
            self.finish_reload();
        }
    }

    fn finish_reload(&mut self) {
        self.spent = 0;
        self.is_topping_up = false;
        self.has_reloaded = true;
    }

    /// Whether a reload has ended since the last call, and whether another has started since then.
    pub fn take_reload_news(&mut self, firing: &FiringSpec) -> (bool, bool) {
        let has_reloaded = std::mem::take(&mut self.has_reloaded);
        let is_reloading = self.is_reloading(firing);
        let was_reloading = std::mem::replace(&mut self.is_reload_announced, is_reloading);
        // Rounds from a pickup also end a reload.
        let has_ended = has_reloaded || was_reloading && !is_reloading;
        (has_ended, is_reloading && (has_ended || !was_reloading))
    }

    /// Returns how many of the rounds fitted into the magazine.
    pub fn add_rounds(&mut self, firing: &FiringSpec, rounds: u32) -> u32 {
        let size = firing.magazine.unwrap_or(0);
        let missing = self.spent.min(size);
        let taken = rounds.min(missing);
        if taken > 0 {
            self.spent = missing - taken;
            // An empty magazine is back in use at once, and a full one has no more need to reload.
            if missing == size || self.is_topping_up && self.spent == 0 {
                self.until_shot = 0.0;
                self.is_topping_up = false;
            }
        }
        taken
    }

    /// False if the magazine is full, or is being refilled already.
    pub fn start_reload(&mut self, firing: &FiringSpec) -> bool {
        if firing.magazine.is_none() || self.spent == 0 || self.is_reloading(firing) {
            return false;
        }
        self.end_salvo();
        match firing.reload_time {
            Some(seconds) => {
                self.until_shot = seconds;
                self.is_topping_up = true;
            }
            None => self.refill(),
        }
        true
    }

    fn is_reloading(&self, firing: &FiringSpec) -> bool {
        self.is_topping_up || firing.reload_time.is_some() && self.rounds_left(firing) == Some(0)
    }

    /// From 0 to 1, while the magazine is being refilled.
    pub fn reload_progress(&self, firing: &FiringSpec) -> Option<f32> {
        let seconds = firing.reload_time.unwrap_or(0.0).max(SLACK);
        self.is_reloading(firing).then(|| (1.0 - self.until_shot / seconds).clamp(0.0, 1.0))
    }

    fn end_salvo(&mut self) {
        self.left_in_salvo = 0;
        self.volley_size = None;
        self.orders.end_salvo();
    }

    pub fn rounds_left(&self, firing: &FiringSpec) -> Option<u32> {
        firing.magazine.map(|size| size.saturating_sub(self.spent))
    }

    pub fn is_ready(&self, firing: &FiringSpec) -> bool {
        self.until_salvo.max(self.until_shot) <= SLACK && self.rounds_left(firing) != Some(0)
    }

    pub fn is_mid_salvo(&self) -> bool {
        self.left_in_salvo > 0
    }

    /// Whether a salvo has been asked for, or is going on, whatever the trigger does.
    pub fn is_committed(&self) -> bool {
        self.orders.waiting() > 0 || self.committed && self.is_mid_salvo()
    }

    /// Seconds until a held trigger would fire. None while the magazine waits for the game.
    #[inline]
    pub fn time_until_ready(&self, firing: &FiringSpec) -> Option<f32> {
        if firing.reload_time.is_none() && self.rounds_left(firing) == Some(0) {
            return None;
        }
        let until_salvo =
            if self.is_mid_salvo() { 0.0 } else { self.until_salvo.min(firing.interval) };
        Some(self.until_shot.max(until_salvo))
    }

    /// Whether a new salvo could start in a tick of `dt`.
    pub fn can_start_salvo(&self, firing: &FiringSpec, dt: f32) -> bool {
        let is_due = self.time_until_ready(firing).is_some_and(|wait| wait < dt - 2.0 * SLACK);
        is_due && !(self.is_mid_salvo() && self.until_salvo > 0.0)
    }

    /// How many shots have been fired.
    pub fn shots_fired(&self) -> u64 {
        self.fired
    }

    /// Runs one tick. Timers carry their remainders, so the rate does not depend on `dt`.
    pub fn advance(&mut self, firing: &FiringSpec, trigger: Trigger, dt: f32, gun: &mut impl Gun) {
        // After a long frame, the launcher does not catch up with a burst.
        let is_stall = self.last_dt > 0.0 && dt > 0.1 && dt > 3.0 * self.last_dt;
        self.last_dt = dt;
        // The interval may have been shortened since the last salvo.
        self.until_salvo = self.until_salvo.min(firing.interval);
        let mut allowed = if trigger.held { trigger.limit.unwrap_or(u32::MAX) } else { 0 };
        let mut room = trigger.room.unwrap_or(usize::MAX);
        let mut refusal = Refusal::NotReady;
        // The shots of a long frame leave at the end of that frame.
        let mut now = if is_stall { dt - 2.0 * SLACK } else { 0.0 };
        let end = dt - SLACK.min(0.5 * dt);
        for _ in 0..MAX_SHOTS_PER_TICK {
            now = now.max(self.until_shot);
            if now >= end || trigger.is_stunned {
                break;
            }
            if self.is_reloading(firing) {
                self.finish_reload();
            } else if self.rounds_left(firing) == Some(0) {
                break;
            }

            if self.is_mid_salvo() && !self.committed && allowed == 0 {
                if self.until_salvo >= dt {
                    break;
                }
                self.end_salvo();
            }
            if !self.is_mid_salvo() {
                now = now.max(self.until_salvo).max(trigger.first_salvo_at);
                if now >= end || self.orders.waiting() == 0 && allowed == 0 {
                    break;
                }
            }
            if room == 0 {
                self.was_held_by_cap = true;
                refusal = Refusal::TooManyRockets;
                break;
            }

            if !gun.may_chase(self.orders.next_target(self.is_mid_salvo())) {
                self.end_salvo();
                refusal = Refusal::TooManyChasers;
                break;
            }

            if !self.is_mid_salvo() {
                self.start_salvo(firing, now);
            }
            gun.fire(self.take_shot(firing, now));
            allowed = allowed.saturating_sub(1);
            room -= 1;
        }
        self.until_salvo = (self.until_salvo - dt).max(0.0);
        self.until_shot = (self.until_shot - dt).max(0.0);
        // No order has had its chance in a tick in which no time passed.
        if self.orders.waiting() > 0 && dt > 0.0 {
            self.refuse_unfired_orders(firing, refusal);
            self.orders.note_wait();
        }
    }

    fn start_salvo(&mut self, firing: &FiringSpec, now: f32) {
        let ordered = self.orders.start_next(firing.salvo);
        self.left_in_salvo = ordered.unwrap_or(firing.salvo);
        self.volley_size = ordered.filter(|size| *size != firing.salvo);
        self.until_salvo = now + firing.interval;
        self.committed = ordered.is_some();
    }

    fn take_shot(&mut self, firing: &FiringSpec, now: f32) -> ScheduledShot {
        let count = self.volley_size.unwrap_or(firing.salvo);
        let index = count.saturating_sub(self.left_in_salvo);
        let target = self.orders.take_target();
        let shot = ScheduledShot { at: now, index, serial: self.fired, count, target };

        self.fired += 1;
        self.left_in_salvo -= 1;
        self.spent += u32::from(firing.magazine.is_some());
        if self.rounds_left(firing) == Some(0) {
            self.until_shot = now + firing.reload_time.unwrap_or(0.0);
            self.end_salvo();
        } else if self.is_mid_salvo() {
            self.until_shot = now + firing.salvo_gap;
        } else {
            self.until_shot = now;
            self.end_salvo();
        }
        shot
    }

    /// A queued order waits for anything that time will mend. Any other has only its one tick.
    fn refuse_unfired_orders(&mut self, firing: &FiringSpec, reason: Refusal) {
        if self.time_until_ready(firing).is_none() {
            self.orders.refuse(|_, _| Some(Refusal::Empty));
        } else {
            self.orders.refuse(|order, _| (!order.is_queued()).then_some(reason));
        }
    }
}

impl FiringSpec {
    /// None for a launcher that neither spins up nor overheats.
    #[inline]
    pub(crate) fn heat_timing(&self) -> Option<HeatTiming> {
        let &Self { interval, warm_up, overheat_time, cool_down, .. } = self;
        let timing =
            HeatTiming { pulse_interval: Some(interval), warm_up, overheat_time, cool_down };
        (warm_up > 0.0 || overheat_time.is_some()).then_some(timing)
    }

    /// Seconds from the first rocket of a salvo to its last.
    pub fn salvo_seconds(&self) -> f32 {
        self.salvo_gap * self.salvo.saturating_sub(1) as f32
    }
}
