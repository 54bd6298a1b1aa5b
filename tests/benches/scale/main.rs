//! Steps the whole engine with thousands of rockets, and prints the time a tick takes.
//!
//! `-- --json` prints one object per line. `-- --only CASE,CASE` and `-- --rockets N` run a part of
//! the table. `--growth`,`--queries`,  `--retarget`, `--memory`, `--soak` and `--draw` run the other
//! measurements in the manual.

mod arena;
mod by_hand;
mod cases;
mod drawing;
mod growth;
mod naive;
mod queries;
mod timing;

use cases::{Bench, Case, WARM_UP_TICKS};
use fyrox::graph::SceneGraph;
use std::time::Instant;
use timing::{quantile, Ticks};

const ROUNDS: usize = 8;
const TICKS_PER_ROUND: usize = 25;

#[derive(Default)]
struct Timing {
    ticks: Ticks,
    /// Of the same scene with no rockets.
    empty_ticks: Ticks,
    /// Summed over the ticks.
    flying: usize,
}

/// The cases take turns, so that a busy spell on the machine slows them all alike.
fn measure(cases: &[Case], rockets: usize) -> Vec<Timing> {
    let start = |case: &Case| {
        (Bench::warm(*case, rockets, rockets), Bench::warm(*case, rockets, 0), Timing::default())
    };
    let mut runs: Vec<_> = cases.iter().map(start).collect();
    for _ in 0..ROUNDS {
        for (bench, empty, timing) in &mut runs {
            // The first tick of a turn refills the cache.
            bench.tick();
            for _ in 0..TICKS_PER_ROUND {
                timing.ticks.push(bench.tick());
                timing.flying += bench.flying();
            }
            timing.empty_ticks.extend((0..6).map(|_| empty.tick()).skip(1));
        }
    }
    runs.into_iter().map(|(_, _, timing)| timing).collect()
}

fn table(is_json: bool, only: Option<&String>, size: Option<usize>) {
    if !is_json {
        println!(
            "| Case | Rockets | In flight | Median ms | p99 ms | With no rockets | µs a rocket |"
        );
        println!("|{}", " --- |".repeat(7));
    }
    for rockets in size.map_or(vec![1_000, 10_000, 100_000], |it| vec![it]) {
        let is_wanted = |case: &Case| {
            only.is_none_or(|names| names.split(',').any(|it| it == case.name()))
                && (rockets <= 10_000 || *case == Case::Batched)
        };
        let cases: Vec<_> = Case::ALL.into_iter().filter(is_wanted).collect();
        for (case, timing) in cases.iter().zip(measure(&cases, rockets)) {
            let (median, p99) = (quantile(&timing.ticks, 0.5), quantile(&timing.ticks, 0.99));
            let (name, empty) = (case.name(), quantile(&timing.empty_ticks, 0.5));
            let flying = timing.flying as f64 / timing.ticks.len() as f64;
            let each = 1e3 * (median - empty) / flying;
            if is_json {
                let line = serde_json::json!({
                    "case": name, "rockets": rockets, "median_ms": median, "p99_ms": p99,
                    "in_flight": flying, "empty_ms": empty, "each_us": each,
                });
                println!("{line}");
            } else {
                println!("| `{name}` | {rockets} | {flying:.0} | {median:.2} | {p99:.2} | {empty:.2} | {each:.2} |");
            }
        }
    }
}

/// Linux only.
fn resident_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    line.and_then(|it| it.trim().trim_end_matches("kB").trim().parse().ok()).unwrap_or(f64::NAN)
        / 1024.0
}

fn memory() {
    // Each is kept, or the next would reuse its memory.
    let mut kept = Vec::new();
    for (case, count) in [(Case::Batched, 100_000), (Case::Bodiless, 10_000), (Case::Body, 10_000)]
    {
        let mut bench = Bench::new(case, 10_000, count);
        let before = resident_megabytes();
        (0..WARM_UP_TICKS).for_each(|_| _ = bench.tick());
        let each = (resident_megabytes() - before) * 1024.0 / bench.flying() as f64;
        println!("{}: {each:.2} kB a rocket, with its trail and effects", case.name());
        kept.push(bench);
    }
}

fn retarget() {
    for case in [Case::Bodiless, Case::Batched] {
        let mut bench = Bench::warm(case, 10_000, 10_000);
        let lure = bench.lure_all();
        let before: Ticks = (0..40).map(|_| bench.tick()).skip(10).collect();
        bench.graph().remove_node(lure);
        let worst = (0..30).map(|_| bench.tick()).fold(0.0, f64::max);
        let (name, median) = (case.name(), quantile(&before, 0.5));
        println!("{name}: median {median:.2} ms before the target dies, worst {worst:.2} ms after");
    }
}

fn soak(case: Case) {
    let (mut bench, started) = (Bench::new(case, 10_000, 10_000), Instant::now());
    for minute in 1..=10 {
        (0..3600).for_each(|_| _ = bench.tick());
        let (nodes, megabytes, taken) =
            (bench.graph().node_count(), resident_megabytes(), started.elapsed());
        println!("minute {minute}: {nodes} nodes, {megabytes:.1} MB resident ({taken:.0?} so far)");
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let has = |flag: &str| arguments.iter().any(|it| it == flag);
    let value = |flag: &'static str| arguments.iter().skip_while(move |it| *it != flag).nth(1);
    let size = value("--rockets").map(|it| it.parse().expect("--rockets takes a number"));
    let case =
        Case::ALL.into_iter().find(|it| value("--only").is_some_and(|name| name == it.name()));
    match () {
        () if has("--growth") => growth::table(),
        () if has("--queries") => queries::table(),
        () if has("--draw") => drawing::run(case.unwrap_or(Case::Batched), size.unwrap_or(10_000)),
        () if has("--memory") => memory(),
        () if has("--retarget") => retarget(),
        () if has("--soak") => soak(case.unwrap_or(Case::Battle)),
        () => table(has("--json"), value("--only"), size),
    }
}
