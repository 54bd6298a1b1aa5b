//! Prints how long the tuner takes on each starter turret, and how many of its goals it meets.

use std::time::Instant;
use tests::{
    tools::{
        tune::{Bench, Conditions, Knob, Progress, TuningGoal},
        Survey,
    },
    *,
};

const TURRETS: [&str; 7] = [
    "turret",
    "turret_sentry",
    "turret_swarm_pod",
    "turret_converge",
    "turret_mortar",
    "turret_gun",
    "turret_beam",
];

fn main() {
    println!(
        "| Space | Turret | Goals met | Median s | Worst s |\n| --- | --- | --- | --- | --- |"
    );
    for space in [Space::ThreeD, Space::TwoD] {
        for name in TURRETS {
            let mut w = World::new(space, Way::Body).with_assets();
            let turret = w.place(&w.starter(name), Vec3::zeros());
            let bench = Bench::read(w.graph(), &Survey::of(w.graph()), turret).unwrap();
            let conditions =
                Conditions { health: 300.0, reaction: 0.4, ..bench.usual_conditions() };
            let dodges = [3.0, 4.0, 6.0, 8.0]
                .map(|speed| (TuningGoal::Dodgeable { speed }, [Knob::TurnRate, Knob::Speed]));
            let kills = [4.0, 10.0]
                .map(|seconds| (TuningGoal::Kills { seconds }, [Knob::Damage, Knob::Interval]));
            let (mut times, mut met) = (Vec::new(), 0);
            for (goal, knobs) in dodges.into_iter().chain(kills) {
                let started = Instant::now();
                met += u32::from(bench.tune(conditions, goal, &knobs, &Progress::default()).is_met);
                times.push(started.elapsed().as_secs_f64());
            }
            times.sort_by(f64::total_cmp);
            let (count, median, worst) =
                (times.len(), times[times.len() / 2], times[times.len() - 1]);
            println!("| {space:?} | {name} | {met} of {count} | {median:.2} | {worst:.2} |");
        }
    }
}
