//! What a turret or rocket does, and how to say it.

use super::{
    bench::{Bench, Conditions},
    dodge::Dodge,
};
use crate::battle::TICK;
use fyrox_homing::internal::ROUNDING_MARGIN;
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

/// The fastest and the slowest player that are tried.
pub(super) const MAX_RUNNING_SPEED: f32 = 40.0;
const MIN_RUNNING_SPEED: f32 = 0.05;
/// A move must beat the best so far by this share for its own limit to be looked for.
const WORTHWHILE: f32 = 0.98;
/// Moves that are tried side by side. Those after one that beats the best are tried again.
const MOVES_AT_ONCE: usize = 12;
/// Seconds of fire over which the damage is averaged, and the longest that a kill may take.
const SUSTAINED_SECONDS: f32 = 30.0;
pub(super) const MAX_SECONDS_TO_KILL: f32 = 60.0;

/// Lets another thread watch a long job, and stop it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU32,
    total: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        (self.done.load(Ordering::Relaxed) as f32
            / self.total.load(Ordering::Relaxed).max(1) as f32)
            .min(1.0)
    }

    /// The job then ends soon, with a result that means nothing.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Expects this many passes over all of a dodger's moves.
    pub(super) fn expect_passes(&self, passes: u32) {
        self.total.fetch_max(passes * Dodge::all(1.0).count() as u32, Ordering::Relaxed);
    }
}

/// The easiest way to dodge.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Escape {
    pub speed: f32,
    pub dodge: Dodge,
    /// The most seconds after the launch at which a player a tenth faster can start, and still escape.
    pub latest_reaction: f32,
}

#[derive(Debug, Clone, PartialEq)]
pub struct WeaponMetrics {
    pub conditions: Conditions,
    /// From the first launch to the first damage, or why a still target is not hurt.
    pub time_to_hit: Result<f32, &'static str>,
    /// None for a rocket, which has no rate of fire.
    pub damage_per_second: Option<f32>,
    /// From first seeing the target. A rocket is fired once a second.
    pub time_to_kill: Option<f32>,
    /// None if nobody escapes.
    pub escape: Option<Escape>,
}

/// The value nearest to `bad` at which `is_good` holds, given that it holds at `good`.
pub(super) fn bisect(
    mut good: f32,
    mut bad: f32,
    steps: u32,
    mut is_good: impl FnMut(f32) -> bool,
) -> f32 {
    for _ in 0..steps {
        let middle = 0.5 * (good + bad);
        *(if is_good(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}

impl Bench {
    pub fn measure(&self, conditions: Conditions, progress: &Progress) -> WeaponMetrics {
        progress.expect_passes(1);
        let time_to_hit = self.time_to_hit(conditions.distance);
        WeaponMetrics {
            conditions,
            time_to_hit,
            damage_per_second: self
                .rocket
                .is_none()
                .then(|| self.damage_per_second(conditions.distance)),
            time_to_kill: self.time_to_kill(conditions, MAX_SECONDS_TO_KILL),
            escape: time_to_hit
                .ok()
                .and_then(|seconds| self.easiest_escape(conditions, seconds, progress)),
        }
    }

    pub(super) fn time_to_hit(&self, distance: f32) -> Result<f32, &'static str> {
        let battle = &mut self.battle();
        let launched_at = self.first_shot(battle, distance)?;
        while battle.dummy_damage == 0.0 && battle.time() < launched_at + SUSTAINED_SECONDS {
            battle.tick_frozen();
        }
        let ends = battle
            .flights()
            .iter()
            .filter_map(|flight| flight.pierced_target_at().or(Some(flight.end?.time)));
        // The flight that did the damage has ended in the last tick.
        let hit_at =
            ends.filter(|time| *time >= battle.time() - 1.5 * TICK).fold(battle.time(), f32::min);
        if battle.dummy_damage == 0.0 {
            return Err("its shots miss, or do no damage");
        }
        Ok(hit_at - launched_at)
    }

    /// Over a long fight with a still target, with reloads and overheating.
    pub(crate) fn damage_per_second(&self, distance: f32) -> f32 {
        let blows = self.damage_over(distance, 2.0 * SUSTAINED_SECONDS, f32::MAX);
        // Measuring from the start of one burst to the start of another leaves out no pause.
        let gaps = blows.windows(2).map(|pair| pair[1].0 - pair[0].0);
        let longest = gaps.fold(0.0, f32::max);
        let before_bursts: Vec<_> =
            blows.windows(2).filter(|pair| pair[1].0 - pair[0].0 > 0.7 * longest).collect();
        match before_bursts[..] {
            [first, .., last] if last[1].0 + 2.0 * longest > 2.0 * SUSTAINED_SECONDS - 1.0 => {
                (last[0].1 - first[0].1) / (last[1].0 - first[1].0)
            }
            _ => blows.last().map_or(0.0, |(_, damage)| damage / (2.0 * SUSTAINED_SECONDS)),
        }
    }

    pub(super) fn time_to_kill(&self, conditions: Conditions, limit: f32) -> Option<f32> {
        let enough = conditions.health * (1.0 - ROUNDING_MARGIN);
        let blows = self.damage_over(conditions.distance, limit, enough);
        blows.last().filter(|(_, damage)| *damage >= enough).map(|(time, _)| *time)
    }

    /// Goes through a dodger's moves by index, and gives each that `beats` the best result so far to
    /// `improve`. It looks on every core, with the same result as one move at a time. Scripts are not
    /// `Sync`, so each thread is given a copy of the bench.
    pub(super) fn best_of_moves<T: Copy + Sync>(
        &self,
        mut best: T,
        progress: &Progress,
        beats: impl Fn(&Self, usize, T) -> bool + Sync,
        improve: impl Fn(usize, T) -> T,
    ) -> T {
        let mut start = 0;
        let count = Dodge::all(1.0).count();
        while start < count && !progress.is_cancelled.load(Ordering::Relaxed) {
            let end = count.min(start + MOVES_AT_ONCE);
            let tries = (start..end)
                .into_par_iter()
                .map_with(self.clone(), |bench, index| beats(bench, index, best).then_some(index));
            let better = tries.find_map_first(|found| found);
            best = better.map_or(best, |index| improve(index, best));
            let reached = better.map_or(end, |index| index + 1);
            progress.done.fetch_add((reached - start) as u32, Ordering::Relaxed);
            start = reached;
        }
        best
    }

    fn easiest_escape(
        &self,
        conditions: Conditions,
        time_to_hit: f32,
        progress: &Progress,
    ) -> Option<Escape> {
        let moves: Vec<_> = Dodge::all(self.shot_speed()).collect();
        let to_beat = |best: Option<(f32, Dodge)>| {
            best.map_or(MAX_RUNNING_SPEED, |(speed, _)| WORTHWHILE * speed).ln()
        };
        let escapes = |bench: &Self, index: usize, log_speed: f32| {
            bench.is_dodged(conditions, moves[index], log_speed.exp())
        };
        let best = self.best_of_moves(
            None,
            progress,
            |bench, index, best| escapes(bench, index, to_beat(best)),
            |index, best| {
                let slowest = MIN_RUNNING_SPEED.ln();
                let speed =
                    bisect(to_beat(best), slowest, 9, |speed| escapes(self, index, speed)).exp();
                Some((speed, moves[index]))
            },
        );

        let (speed, dodge) = best?;
        let latest_reaction =
            bisect(conditions.reaction, time_to_hit.max(conditions.reaction), 6, |reaction| {
                self.escapes(Conditions { reaction, ..conditions }, dodge, 1.1 * speed)
            });
        Some(Escape { speed, dodge, latest_reaction })
    }
}

impl WeaponMetrics {
    /// A line for each figure, with its value here and in `after`.
    pub fn compared_with(&self, after: &Self) -> Vec<String> {
        type Figure = fn(&WeaponMetrics) -> Option<String>;
        let figures: [(&str, Figure); 5] = [
            ("Time to hit", |metrics| Some(format!("{:.2} s", metrics.time_to_hit.ok()?))),
            ("Damage a second", |metrics| Some(format!("{:.0}", metrics.damage_per_second?))),
            ("Time to kill", |metrics| Some(format!("{:.1} s", metrics.time_to_kill?))),
            ("Dodged at", |metrics| Some(format!("{:.1} m/s", metrics.escape?.speed))),
            ("Latest reaction", |metrics| {
                Some(format!("{:.2} s", metrics.escape?.latest_reaction))
            }),
        ];
        let line = |(name, figure): (&str, Figure)| {
            figure(self).or(figure(after))?;
            let [before, after] =
                [self, after].map(|metrics| figure(metrics).unwrap_or("never".to_owned()));
            Some(format!("{name}: {before} now, {after} after"))
        };
        figures.into_iter().filter_map(line).collect()
    }

    /// A sentence for each thing that was measured.
    pub fn lines(&self) -> Vec<String> {
        let Conditions { distance, health, reaction } = self.conditions;
        let seconds = match self.time_to_hit {
            Ok(seconds) => seconds,
            Err(reason) => {
                return vec![format!("It does not hurt a target at {distance} m: {reason}.")]
            }
        };
        let when = if seconds < 0.005 {
            "at once".to_owned()
        } else {
            format!("{seconds:.2} s after it fires")
        };
        let mut lines = vec![format!("It hits a still target at {distance} m {when}.")];
        if let Some(damage) = self.damage_per_second {
            lines.push(format!("It deals {damage:.0} damage a second in a long fight."));
        }
        let rate = if self.damage_per_second.is_none() { ", fired once a second" } else { "" };
        lines.push(match self.time_to_kill {
            Some(seconds) => format!("It kills {health} health in {seconds:.1} s{rate}."),
            None => {
                format!("It does not kill {health} health within {MAX_SECONDS_TO_KILL} s{rate}.")
            }
        });
        lines.push(match self.escape {
            Some(Escape { speed, dodge, latest_reaction }) => format!(
                "With {reaction} s to react, a player dodges it at {speed:.1} m/s or more, by {dodge}. One \
                 a tenth faster can react as late as {latest_reaction:.2} s after the launch."
            ),
            None => format!("With {reaction} s to react, nobody up to {MAX_RUNNING_SPEED} m/s dodges it."),
        });
        lines
    }
}
