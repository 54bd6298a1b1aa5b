//! The time that each case takes for a rocket.

use crate::{
    bench::Bench,
    cases::Case,
    timing::{quantile, Ticks},
};

const ROUNDS: usize = 8;
const TICKS_PER_ROUND: usize = 25;

#[derive(Default)]
struct Timing {
    ticks: Ticks,
    /// Of the level with none of our scripts in it.
    level_ticks: Ticks,
    /// Summed over the ticks.
    flying: usize,
}

impl Timing {
    fn in_flight(&self) -> f64 {
        self.flying as f64 / self.ticks.len() as f64
    }

    fn microseconds_each(&self) -> f64 {
        1e3 * (quantile(&self.ticks, 0.5) - quantile(&self.level_ticks, 0.5)) / self.in_flight()
    }
}

/// The cases take turns, so that a busy spell on the machine slows them all alike.
fn measure(cases: &[Case], rockets: usize) -> Vec<Timing> {
    let start = |case: &Case| {
        (Bench::warm(*case, rockets, rockets), Bench::warm(*case, rockets, 0), Timing::default())
    };
    let mut runs: Vec<_> = cases.iter().map(start).collect();
    // Small ticks are noisy, and cheap.
    for _ in 0..ROUNDS * (2000 / rockets).max(1) {
        for (bench, level, timing) in &mut runs {
            // The first tick of a turn refills the cache.
            bench.tick();
            for _ in 0..TICKS_PER_ROUND {
                timing.ticks.push(bench.tick());
                timing.flying += bench.flying();
            }
            timing.level_ticks.extend((0..10).map(|_| level.tick()).skip(2));
        }
    }
    runs.into_iter().map(|(_, _, timing)| timing).collect()
}

pub fn print(cases: &[Case], sizes: &[usize], is_json: bool) {
    if !is_json {
        println!("| Case | Rockets | In flight | Median ms | p99 ms | Level alone | µs a rocket |");
        println!("|{}", " --- |".repeat(7));
    }
    for &rockets in sizes {
        let fits = |case: &&Case| {
            rockets <= 10_000 || case.is_batched() || matches!(case, Case::ByHand | Case::Flat)
        };
        let cases: Vec<_> = cases.iter().filter(fits).copied().collect();
        for (case, timing) in cases.iter().zip(measure(&cases, rockets)) {
            let name = case.name();
            let [median, p99] = [0.5, 0.99].map(|share| quantile(&timing.ticks, share));
            let level = quantile(&timing.level_ticks, 0.5);
            let flying = timing.in_flight();
            let each = timing.microseconds_each();
            if is_json {
                let line = serde_json::json!({
                    "case": name, "rockets": rockets, "median_ms": median, "p99_ms": p99,
                    "in_flight": flying, "empty_ms": level, "each_us": each,
                });
                println!("{line}");
            } else {
                println!("| `{name}` | {rockets} | {flying:.0} | {median:.2} | {p99:.2} | {level:.2} | {each:.3} |");
            }
        }
    }
}

/// Times the batched cases on one thread and on two, in turns. The serial share follows by Amdahl's law.
pub fn print_threads(cases: &[Case], sizes: &[usize]) {
    println!("| Case | Rockets | µs on one thread | On two | Speed-up | Serial share |");
    println!("|{}", " --- |".repeat(6));
    let pools = [1, 2].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build());
    let pools = pools.map(|pool| pool.expect("threads can be started"));
    for &rockets in sizes {
        for &case in cases.iter().filter(|case| case.is_batched()) {
            let mut times = [Ticks::new(), Ticks::new()];
            for _ in 0..3 {
                for (pool, times) in pools.iter().zip(&mut times) {
                    times.push(pool.install(|| measure(&[case], rockets)[0].microseconds_each()));
                }
            }
            let [one, two] = times.map(|times| quantile(&times, 0.5));
            let serial = 100.0 * (2.0 * two / one - 1.0);
            println!(
                "| `{}` | {rockets} | {one:.3} | {two:.3} | {:.2} | {serial:.0}% |",
                case.name(),
                one / two
            );
        }
    }
}
