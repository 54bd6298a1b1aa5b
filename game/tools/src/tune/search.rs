//! The search for settings that meet a goal.
//!
//! The fields that may change all move together, each by the same share of its own span. So the search
//! is for one number, and the weapon keeps its character.

use super::{
    bench::{Bench, Conditions},
    dodge::Dodge,
    knobs::{Change, Knob},
    outcome::{bisect, Progress, WeaponMetrics, MAX_RUNNING_SPEED, MAX_SECONDS_TO_KILL},
};
use crate::battle::TICK;
use rayon::prelude::*;
use strum::IntoEnumIterator;

/// The slowest player who escapes may be this share slower than the goal, and no faster.
const TOLERANCE: f32 = 0.07;
/// The share of the goal's speed that the search aims for.
const AIM: f32 = 0.975;
/// A kill takes a whole number of hits, so it may come this share sooner than was asked.
const EARLY_KILL: f32 = 0.25;
/// A dodge must work on a weapon that is this much deadlier than the best so far to be looked into.
const WORTHWHILE: f32 = 0.005;
/// A player of this share of the goal's speed should be hit whatever they try.
const SLOWER: f32 = 0.9;
/// A deadliness within this of its limit means that the fields have run out of effect.
const SATURATED: f32 = 0.05;
/// The share of the best speed within reach that is settled for then.
const NEARLY: f32 = 0.97;
/// The first step in deadliness away from a result that misses its goal, and the most such steps.
const NUDGE: f32 = 0.012;
const MAX_NUDGES: u32 = 5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TuningGoal {
    /// A player of this speed can just dodge it, and anyone slower is hit.
    Dodgeable { speed: f32 },
    /// It kills just within this time.
    Kills { seconds: f32 },
}

impl TuningGoal {
    /// The fields that suit the goal, for a designer who has not chosen.
    pub fn usual_knobs(self) -> &'static [Knob] {
        match self {
            Self::Dodgeable { .. } => &[Knob::TurnRate],
            Self::Kills { .. } => &[Knob::Damage],
        }
    }

    fn depends_on(self, knob: Knob) -> bool {
        match self {
            Self::Dodgeable { .. } => matches!(knob, Knob::TurnRate | Knob::Speed),
            Self::Kills { .. } => knob != Knob::TurnRate,
        }
    }

    fn is_met_by(self, metrics: &WeaponMetrics) -> bool {
        match self {
            Self::Dodgeable { speed } => metrics
                .escape
                .is_some_and(|escape| (1.0 - TOLERANCE..=1.0).contains(&(escape.speed / speed))),
            Self::Kills { seconds } => {
                metrics.time_to_kill.is_some_and(|time| time <= seconds + TICK)
            }
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Tuning {
    pub goal: TuningGoal,
    /// Those that meet the goal, or else come nearest to it.
    pub changes: Vec<Change>,
    pub after: WeaponMetrics,
    pub is_met: bool,
    /// The weapon has a field that could help, and that was not allowed.
    has_more_fields: bool,
}

impl Tuning {
    /// Whether the goal is met, and by what changes.
    pub fn verdict(&self) -> String {
        let changes = self.changes.iter().map(Change::to_string).collect::<Vec<_>>().join(", and ");
        let advice = match (self.goal, self.has_more_fields) {
            (TuningGoal::Dodgeable { .. }, true) => {
                "Allow both Speed and Turn Rate, or change the distance or the time to react."
            }
            (TuningGoal::Dodgeable { .. }, false) => "Change the distance or the time to react.",
            (TuningGoal::Kills { .. }, true) => "Allow more fields, or come closer.",
            (TuningGoal::Kills { .. }, false) => "Come closer.",
        };
        let is_early = |seconds: f32| {
            self.after.time_to_kill.is_some_and(|time| time < (1.0 - EARLY_KILL) * seconds)
        };
        match self.goal {
            TuningGoal::Kills { seconds } if self.changes.is_empty() && is_early(seconds) => {
                "It kills well within the time already, and anything weaker takes too long."
                    .to_owned()
            }
            _ if self.changes.is_empty() && self.is_met => "It meets the goal already.".to_owned(),
            _ if self.changes.is_empty() => format!(
                "The goal cannot be met: the allowed fields do nothing for it here. {advice}"
            ),
            TuningGoal::Kills { seconds } if is_early(seconds) => {
                format!("The nearest is {changes}. That kills well within the time, but anything weaker takes too long.")
            }
            _ if self.is_met => format!("To meet the goal, change {changes}."),
            _ => format!("The goal cannot be met. The nearest is {changes}. {advice}"),
        }
    }
}

/// `search` finds the deadliness that a player of some speed just dodges, and `tuned` measures one.
fn nearest_dodgeable(
    goal: f32,
    deadliest: f32,
    search: impl Fn(f32) -> f32,
    tuned: impl Fn(f32) -> Tuning,
) -> Tuning {
    let speed_of =
        |tuning: &Tuning| tuning.after.escape.map_or(MAX_RUNNING_SPEED, |escape| escape.speed);
    let mut deadliness = search(goal);
    let mut best = tuned(deadliness);
    // Past some point a field adds nothing, as when the player outruns the rocket. That point is the nearest.
    if deadliness > deadliest - SATURATED {
        let nearest = tuned(search(NEARLY * speed_of(&best)));
        let unchanged = tuned(0.0);
        let gains_nothing = unchanged
            .after
            .escape
            .is_some_and(|escape| escape.speed >= NEARLY * speed_of(&nearest));
        return if gains_nothing { unchanged } else { nearest };
    }
    // The dodging speed jumps where a rocket gains a second pass, so the values around may be nearer.
    let mut latest = speed_of(&best);
    let mut step = 0.0;
    for _ in 0..MAX_NUDGES {
        if best.is_met || best.changes.is_empty() {
            break;
        }
        let way = (goal - latest).signum();
        step =
            way * if step * way < 0.0 { 0.5 * f32::abs(step) } else { f32::abs(step).max(NUDGE) };
        deadliness += step;
        let other = tuned(deadliness);
        latest = speed_of(&other);
        if other.is_met || (latest - goal).abs() < (speed_of(&best) - goal).abs() {
            best = other;
        }
    }
    best
}

impl Bench {
    pub fn tune(
        &self,
        conditions: Conditions,
        goal: TuningGoal,
        knobs: &[Knob],
        progress: &Progress,
    ) -> Tuning {
        let useful: Vec<_> = Knob::iter().filter(|knob| goal.depends_on(*knob)).collect();
        let knobs: Vec<_> = knobs.iter().copied().filter(|knob| useful.contains(knob)).collect();
        let has_more_fields = self.changes(&useful, 0.0).len() > self.changes(&knobs, 0.0).len();
        let measured = |mut changes: Vec<Change>| {
            changes.retain(|change| change.after != change.before);
            let after = self.with(&changes).measure(conditions, progress);
            Tuning { goal, is_met: goal.is_met_by(&after), changes, after, has_more_fields }
        };
        match goal {
            TuningGoal::Dodgeable { speed } => {
                progress.expect_passes(3);
                let span @ [least, most] =
                    [-1.0, 1.0].map(|end| self.furthest_that_hits(conditions, &knobs, end));
                let search =
                    |speed| self.edge_of_dodging(conditions, speed, &knobs, span, progress);
                let tuned =
                    |deadliness: f32| measured(self.changes(&knobs, deadliness.clamp(least, most)));
                nearest_dodgeable(AIM * speed.min(MAX_RUNNING_SPEED), most, search, tuned)
            }
            TuningGoal::Kills { seconds } => {
                let limit = seconds.min(MAX_SECONDS_TO_KILL);
                let mut changes = self.weakest_that_kills(conditions, limit, &knobs);
                // A kill takes a whole number of hits. The Interval then uses up the time that is left.
                if knobs.len() > 1 && knobs.contains(&Knob::Interval) {
                    let slower = self.with(&changes).weakest_that_kills(
                        conditions,
                        limit,
                        &[Knob::Interval],
                    );
                    for (change, slower) in changes
                        .iter_mut()
                        .filter(|change| change.knob == Knob::Interval)
                        .zip(slower)
                    {
                        change.after = slower.after;
                    }
                }
                measured(changes)
            }
        }
    }

    /// The deadliness nearest to `end` at which a still target is hit. A weapon that misses it kills
    /// nothing and is dodged by anyone, which is not what was asked.
    fn furthest_that_hits(&self, conditions: Conditions, knobs: &[Knob], end: f32) -> f32 {
        let hits = |deadliness| {
            self.with(&self.changes(knobs, deadliness)).time_to_hit(conditions.distance).is_ok()
        };
        if hits(end) {
            return end;
        }
        bisect(if hits(0.0) { 0.0 } else { 1.0 }, end, 7, hits)
    }

    fn weakest_that_kills(
        &self,
        conditions: Conditions,
        seconds: f32,
        knobs: &[Knob],
    ) -> Vec<Change> {
        let time = |deadliness| {
            self.with(&self.changes(knobs, deadliness)).time_to_kill(conditions, seconds)
        };
        let most = self.furthest_that_hits(conditions, knobs, 1.0);
        let weakest = bisect(most, -1.0, 14, |deadliness| time(deadliness).is_some());
        // A field that makes no difference, such as the Interval where one hit kills, stays as it is.
        self.changes(
            knobs,
            if time(weakest) == time(0.0) && weakest < SATURATED - 1.0 { 0.0 } else { weakest },
        )
    }

    /// The deadliness that a player at `speed` just dodges. It is raised a little if that stops a slower
    /// player from getting away by a fluke.
    fn edge_of_dodging(
        &self,
        conditions: Conditions,
        speed: f32,
        knobs: &[Knob],
        [least, most]: [f32; 2],
        progress: &Progress,
    ) -> f32 {
        let low = self.deadliest_dodgeable(conditions, speed, knobs, [least, most], progress);
        let hits_the_slower = |deadliness: &f32| {
            let bench = self.with(&self.changes(knobs, *deadliness));
            let moves: Vec<_> = Dodge::all(bench.shot_speed()).collect();
            let escapes = moves.into_par_iter().map_with(bench, |bench, dodge| {
                bench.escapes(conditions, dodge, SLOWER * speed / AIM)
            });
            !escapes.any(|has_escaped| has_escaped)
        };
        if hits_the_slower(&low) {
            return low;
        }
        let faster = (0.995 / AIM) * speed;
        let high = self.deadliest_dodgeable(conditions, faster, knobs, [low, most], progress);
        let mut higher = (1..=4).map(|step| low + (high - low) * step as f32 / 4.0);
        higher.find(hits_the_slower).unwrap_or(low)
    }

    fn deadliest_dodgeable(
        &self,
        conditions: Conditions,
        speed: f32,
        knobs: &[Knob],
        [least, most]: [f32; 2],
        progress: &Progress,
    ) -> f32 {
        let escapes = |untuned: &Self, index: usize, deadliness: f32| {
            let bench = untuned.with(&untuned.changes(knobs, deadliness));
            let dodge = Dodge::all(bench.shot_speed()).nth(index);
            deadliness <= most
                && dodge.is_some_and(|dodge| bench.is_dodged(conditions, dodge, speed))
        };
        self.best_of_moves(
            least,
            progress,
            |untuned, index, best| escapes(untuned, index, best + WORTHWHILE),
            |index, best| {
                bisect(best + WORTHWHILE, most, 9, |deadliness| escapes(self, index, deadliness))
            },
        )
    }
}
