//! Steps the whole engine with thousands of rockets, and prints the time a tick takes.
//!
//! `-- --json` prints one object per line. `-- --only CASE` runs one case, for profiling.
//! `--growth`, `--retarget`, `--memory` and `--soak` run the other measurements in the manual.

mod cases;
mod naive;

use cases::{Bench, Case};
use fyrox::graph::SceneGraph;
use std::time::Instant;

const ROUNDS: usize = 8;

fn quantile(sorted: &[f64], share: f64) -> f64 {
    sorted[((sorted.len() as f64 * share).ceil() as usize).clamp(1, sorted.len()) - 1]
}

struct Timing {
    median: f64,
    p99: f64,
    flying: f64,
}

/// The cases take turns, so that a busy spell on the machine slows them all alike.
fn measure(cases: &[Case], rockets: usize) -> Vec<Timing> {
    let mut runs: Vec<_> =
        cases.iter().map(|case| (Bench::new(*case, rockets), Vec::new(), 0)).collect();
    for round in 0..=ROUNDS {
        for (case, (bench, times, flying)) in cases.iter().zip(&mut runs) {
            let (warm_up, ticks) = case.ticks();
            // The first tick of a turn refills the cache.
            (0..if round == 0 { warm_up } else { 1 }).for_each(|_| _ = bench.tick());
            for _ in (0..ticks).filter(|_| round > 0) {
                times.push(bench.tick());
                *flying += bench.flying();
            }
        }
    }
    let timing = |(_, mut times, flying): (Bench, Vec<f64>, usize)| {
        times.sort_by(f64::total_cmp);
        let (median, p99) = (quantile(&times, 0.5), quantile(&times, 0.99));
        Timing { median, p99, flying: flying as f64 / times.len() as f64 }
    };
    runs.into_iter().map(timing).collect()
}

fn table(is_json: bool, only: Option<&String>) {
    if !is_json {
        println!("| Case | Rockets | In flight | Median ms | p99 ms |");
        println!("| --- | --- | --- | --- | --- |");
    }
    let (names, cases): (Vec<_>, Vec<_>) =
        Case::ALL.into_iter().filter(|(name, _)| only.is_none_or(|it| it == name)).unzip();
    for rockets in [1_000, 10_000] {
        for (name, Timing { median, p99, flying }) in names.iter().zip(measure(&cases, rockets)) {
            if is_json {
                let line = serde_json::json!({"case": name, "rockets": rockets, "median_ms": median, "p99_ms": p99});
                println!("{line}");
            } else {
                println!("| `{name}` | {rockets} | {flying:.0} | {median:.2} | {p99:.2} |");
            }
        }
    }
}

/// What a bodiless rocket costs beyond a node that a trivial script moves.
fn growth() {
    for rockets in [1_000, 10_000] {
        let timings = measure(&[Case::Bodiless, Case::Drifting], rockets);
        let [whole, floor] = [0, 1].map(|it| 1e3 * timings[it].median / rockets as f64);
        println!("{rockets} rockets: {whole:.2} µs each, of which {:.2} are ours", whole - floor);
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
    println!("The Rocket script: {} bytes", size_of::<fyrox_homing::Rocket>());
    // Each is kept, or the next would reuse its memory.
    let mut kept = vec![Bench::new(Case::Bodiless, 20)];
    for (name, case) in Case::ALL.into_iter().filter(|(_, case)| *case != Case::Battle) {
        let (before, mut bench) = (resident_megabytes(), Bench::new(case, 10_000));
        (0..10).for_each(|_| _ = bench.tick());
        println!("{name}: {:.1} kB a rocket", (resident_megabytes() - before) * 1024.0 / 10_000.0);
        kept.push(bench);
    }
}

fn retarget() {
    let mut bench = Bench::new(Case::Bodiless, 10_000);
    let lure = bench.lure_all();
    let mut before: Vec<_> = (0..40).map(|_| bench.tick()).skip(10).collect();
    before.sort_by(f64::total_cmp);
    bench.graph().remove_node(lure);
    let worst = (0..30).map(|_| bench.tick()).fold(0.0, f64::max);
    println!(
        "median {:.2} ms before the target dies, worst {worst:.2} ms after",
        quantile(&before, 0.5)
    );
}

fn soak() {
    let (mut bench, started) = (Bench::new(Case::Battle, 10_000), Instant::now());
    for minute in 1..=10 {
        (0..3600).for_each(|_| _ = bench.tick());
        let (nodes, megabytes, taken) =
            (bench.graph().node_count(), resident_megabytes(), started.elapsed());
        println!("minute {minute}: {nodes} nodes, {megabytes:.1} MB resident ({taken:.0?} so far)");
    }
}

fn main() {
    fyrox::core::log::Log::set_log_info(false);
    fyrox::core::log::Log::enable_writing_to_stdout(false);
    let arguments: Vec<_> = std::env::args().collect();
    let has = |flag: &str| arguments.iter().any(|it| it == flag);
    match () {
        () if has("--growth") => growth(),
        () if has("--memory") => memory(),
        () if has("--retarget") => retarget(),
        () if has("--soak") => soak(),
        () => table(has("--json"), arguments.iter().skip_while(|it| *it != "--only").nth(1)),
    }
}
