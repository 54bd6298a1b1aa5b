//! A save, a copy or a pause changes nothing. Each test plays random battles twice, the second time with
//! one act at a random tick, and compares them.
//!
//! Rounding can decide a near miss, and all that follows it. So a battle that differs is played again
//! without the act and with everything nudged by a thousandth of a unit. If that alone makes it differ as
//! soon, the battle is put down to rounding. Only a stated share may be, and the hits and kills of all
//! battles together must still agree.
//!
//! `INVARIANCE_SEEDS=0..500` plays other battles than the quick set.

mod battle;
mod glider;
mod lengths;
mod play;
mod record;

use play::{Pause, Play};
use record::{Difference, Record};
use std::{collections::BTreeSet, ops::Range};
use tests::*;

const NUDGED_PLAYINGS: u64 = 100;
/// How much later than the act's a nudged battle may first differ.
const HORIZON_SLACK: f32 = 0.1;

/// What must stay the same.
struct Rule {
    compare: fn(&Record, &Record) -> Option<Difference>,
    /// The share of battles that may be put down to rounding.
    allowance: f32,
    /// How far from the origin the nudged battles are built, since rounding grows with that.
    distance: f32,
    battles: u64,
}

const SAME_EVENTS: Rule =
    Rule { compare: record::in_events, allowance: 0.04, distance: 0.0, battles: 24 };
const SAME_BLOWS: Rule =
    Rule { compare: record::in_blows, allowance: 0.1, distance: 0.0, battles: 24 };

fn seeds(rule: &Rule) -> Range<u64> {
    let Ok(range) = std::env::var("INVARIANCE_SEEDS") else {
        return 0..rule.battles;
    };
    let (first, end) = range.split_once("..").expect("INVARIANCE_SEEDS is such as 0..500");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Plays up to a tick that the seed chooses.
fn at_random_tick(play: &mut Play) {
    let tick = play.dice.between(1.0, 200.0).round();
    play.run_until(tick * play.w.dt);
}

/// `script` is told whether to do the act.
fn check(rule: Rule, script: impl Fn(&mut Play, bool)) {
    let project = battle::project();
    let mut failures = Vec::new();
    let mut excused = 0;
    let mut blows = [0, 0];
    for seed in seeds(&rule) {
        println!("seed {seed}");
        let finish = |mut play: Play, acts| {
            script(&mut play, acts);
            play.finish()
        };
        let plain = finish(Play::new(&project, seed), false);
        let acted = finish(Play::new(&project, seed), true);
        blows[0] += plain.blow_count();
        blows[1] += acted.blow_count();
        if let Some(warning) = acted.warnings.iter().find(|line| !plain.warnings.contains(line)) {
            failures.push(format!("seed {seed} logs {warning}"));
        }
        let Some(Difference { time, what }) = (rule.compare)(&plain, &acted) else {
            continue;
        };

        let is_rounding = (0..NUDGED_PLAYINGS).any(|attempt| {
            let mut play = Play::new(&project, seed);
            let mut dice = Dice::new(attempt);
            play.w.nudge(&mut dice);
            play.w.shift(dice.direction(play.w.space) * rule.distance);
            let nudged = finish(play, false);
            (rule.compare)(&plain, &nudged).is_some_and(|other| other.time <= time + HORIZON_SLACK)
        });
        if is_rounding {
            println!("rounding decides seed {seed} at {time} s");
            excused += 1;
        } else {
            let first =
                record::in_events(&plain, &acted).map(|first| first.what).unwrap_or_default();
            failures
                .push(format!("seed {seed} differs at {time} s:\n{what}\nFirst of all: {first}"));
        }
    }

    let battles = seeds(&rule).count();
    println!("{battles} battles, {excused} put down to rounding, hits and kills {blows:?}");
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
    assert!(excused as f32 <= (rule.allowance * battles as f32).ceil());
    assert!(blows[0] > 5 * battles && blows[0].abs_diff(blows[1]) * 30 <= blows[0]);
}

#[test]
fn the_battles_hold_every_script_and_every_starter() {
    let project = battle::project();
    let mut missing: BTreeSet<_> = fields::scripts().into_iter().map(|(name, _)| name).collect();
    missing.extend(battle::starters());
    for seed in 0..200 {
        let contents = Play::new(&project, seed).battle.contents;
        missing.retain(|name| !contents.contains(name));
        if missing.is_empty() {
            return;
        }
    }
    panic!("no battle has {missing:?}");
}

#[test]
fn a_save_and_a_load_change_no_event() {
    check(SAME_EVENTS, |play, acts| {
        at_random_tick(play);
        let is_binary = play.dice.pick(&[false, true]);
        if acts {
            play.save_and_load(is_binary);
        }
    });
}

#[test]
fn a_pause_changes_no_event() {
    check(SAME_EVENTS, |play, acts| {
        at_random_tick(play);
        let pause = play.dice.pick(&[Pause::TimeScale, Pause::Physics, Pause::Scene]);
        let ticks = play.dice.pick(&[1, 7, 200]);
        if acts {
            play.pause(pause, ticks);
        }
    });
}

#[test]
fn unrelated_nodes_and_scenes_change_no_event() {
    check(SAME_EVENTS, |play, acts| {
        at_random_tick(play);
        match play.dice.pick(&[0, 0, 1, 20]) {
            _ if !acts => {}
            0 => play.change_bystanders(),
            ticks => play.add_scene_while_loading(ticks),
        }
    });
}

#[test]
fn a_copy_of_a_turret_fights_as_the_original_would() {
    check(SAME_EVENTS, |play, acts| {
        at_random_tick(play);
        let turret = play.dice.pick(&play.battle.turrets);
        if acts {
            play.replace_with_copy(turret);
        }
        play.tick_without_introductions();
    });
}

/// Locks on an enemy cannot pass to its copy, so the enemy leaves the scene briefly in both playings.
#[test]
fn a_copy_of_an_enemy_fights_as_the_original_would() {
    check(SAME_BLOWS, |play, acts| {
        at_random_tick(play);
        let enemy = play.dice.pick(&play.battle.enemies);
        if play.w.graph().is_valid_handle(enemy) {
            play.take_out_briefly(enemy);
            if acts {
                play.replace_with_copy(enemy);
            }
        }
    });
}

#[test]
fn twice_and_four_times_the_speed_give_the_same_hits_and_kills() {
    check(SAME_BLOWS, |play, acts| {
        at_random_tick(play);
        let scale = play.dice.pick(&[2.0, 4.0]);
        if acts {
            play.w.set_time_scale(scale);
        }
    });
}

/// Shorter steps move each decision by a part of a tick, which is more than rounding. So each battle is
/// compared with one that has such steps at full speed, and the totals with those of usual steps.
#[test]
fn a_quarter_of_the_speed_gives_the_same_hits_and_kills() {
    let slow_down = |play: &mut Play, acts| {
        at_random_tick(play);
        match acts {
            true => play.w.set_time_scale(0.25),
            false => play.w.dt /= 4.0,
        }
    };
    check(SAME_BLOWS, slow_down);
    // Another tick rate can swing one salvo either way, so the totals need more battles.
    check(Rule { compare: |_, _| None, battles: 96, ..SAME_BLOWS }, |play, acts| {
        if acts {
            slow_down(play, acts);
        }
    });
}

#[test]
fn a_shift_of_the_world_gives_the_same_hits_and_kills() {
    check(Rule { distance: 4000.0, ..SAME_BLOWS }, |play, acts| {
        at_random_tick(play);
        let offset = play.dice.direction(play.w.space) * play.dice.between(1000.0, 4000.0);
        if acts {
            play.w.shift(offset);
        }
    });
}

#[test]
fn another_unit_of_length_gives_the_same_hits_and_kills() {
    check(SAME_BLOWS, |play, acts| {
        let factor = play.dice.pick(&[0.02, 100.0]);
        if acts {
            lengths::multiply(play.w.graph_mut(), factor);
        }
    });
}
