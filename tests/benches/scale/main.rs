//! Steps the whole engine with thousands of rockets, and prints the time a tick takes.
//!
//! `-- --json` prints one object per line. `-- --only CASE,CASE` and `-- --rockets N` run a part of
//! the table. `--threads`, `--growth`, `--searches`, `--still`, `--queries`, `--retarget`,
//! `--memory`, `--recorder`, `--soak` and `--draw` run the other
//! measurements in the manual.

mod arena;
mod bench;
mod by_hand;
mod cases;
mod drawing;
mod flat;
mod growth;
mod naive;
mod queries;
mod searches;
mod still_level;
mod table;
mod timing;

use bench::{Bench, WARM_UP_TICKS};
use cases::Case;
use fyrox::graph::SceneGraph;
use std::time::Instant;
use strum::VariantArray;
use timing::{quantile, Ticks};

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

/// Two like worlds take turns, so that a busy machine slows both.
fn recorder() {
    // The second of a pair finds the code in the cache, so each goes first as often.
    let turns = || [0, 1, 1, 0].into_iter().cycle().take(7200);
    let project = tests::Project::empty();
    let record = |world: &mut tests::World| {
        let plugin = world.plugin_mut();
        *plugin = std::mem::take(plugin).with_flight_recorder(project.path("game.recording"));
    };
    let print = |name: &str, [off, on]: [f64; 2]| {
        println!(
            "{name}: {:.3} ms a tick, and {:+.1}% with the recorder",
            off / 3600.0,
            100.0 * (on / off - 1.0)
        );
    };
    for game in ["tower_defence", "arena", "swarm"] {
        let mut worlds = [(); 2].map(|()| tests::World::open(&format!("data/demo/{game}.rgs")));
        record(&mut worlds[1]);
        let mut totals = [0.0; 2];
        for index in turns() {
            let started = Instant::now();
            worlds[index].headless.step(1.0 / 60.0);
            totals[index] += 1e3 * started.elapsed().as_secs_f64();
        }
        print(game, totals);
    }
    for (case, count) in [(Case::Battle, 1_000), (Case::BatchedSeeking, 2_000)] {
        let mut benches = [(); 2].map(|()| Bench::warm(case, count, count));
        record(&mut benches[1].world);
        let mut totals = [0.0; 2];
        turns().for_each(|index| totals[index] += benches[index].tick());
        print(case.name(), totals);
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
    let is_wanted = |case: &&Case| {
        value("--only").is_none_or(|names| names.split(',').any(|name| name == case.name()))
    };
    let cases: Vec<_> = Case::VARIANTS.iter().filter(is_wanted).copied().collect();
    let case = value("--only").and(cases.first().copied());
    let sizes = |usual: &[usize]| size.map_or(usual.to_vec(), |size| vec![size]);
    match () {
        () if has("--growth") => growth::table(value("--only").map_or("", String::as_str)),
        () if has("--searches") => searches::table(),
        () if has("--still") => still_level::table(value("--only").map_or("", String::as_str)),
        () if has("--queries") => queries::table(),
        () if has("--draw") => drawing::run(case.unwrap_or(Case::Batched), size.unwrap_or(10_000)),
        () if has("--recorder") => recorder(),
        () if has("--memory") => memory(),
        () if has("--retarget") => retarget(),
        () if has("--soak") => soak(case.unwrap_or(Case::Battle)),
        () if has("--threads") => table::print_threads(&cases, &sizes(&[10_000, 100_000])),
        () => table::print(&cases, &sizes(&[100, 1_000, 10_000, 100_000]), has("--json")),
    }
}
