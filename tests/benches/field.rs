//! Prints how the starter rockets do in levels with ground, and why the rest missed.
//!
//! `-- --shots N` sets the shots for each cell. `FIELD_MISSES=1` lists the seed of each miss.

use tests::{field::*, *};

fn main() {
    let mut arguments = std::env::args().skip_while(|it| it != "--shots").skip(1);
    let shots = arguments.next().map_or(120, |it| it.parse().expect("--shots takes a number"));
    let (mut guided, mut unguided, mut worst) = (Tally::default(), Tally::default(), 100f32);
    for level in Level::ALL {
        let w = &mut World::new(level.space(), Way::Body).with_assets();
        let movers = Mover::ALL.map(|mover| format!("{mover:?}")).join(" | ");
        println!("\n| {level:?} | {movers} | Misses |\n|{}", " --- |".repeat(Mover::ALL.len() + 2));
        for rocket in GUIDED.into_iter().chain([UNGUIDED]) {
            let (mut row, mut cells) = (Tally::default(), Vec::new());
            for mover in Mover::ALL {
                if rocket == UNGUIDED && !mover.is_steady(level) {
                    cells.push(String::new());
                    continue;
                }
                let tally = shoot(w, level, rocket, mover, 0..shots);
                cells.push(format!("{}/{}", tally.hits, tally.shots()));
                row.add(&tally);
                if rocket != UNGUIDED {
                    worst = worst.min(tally.percent());
                }
            }
            let misses: Vec<_> =
                row.misses.iter().map(|(cause, count)| format!("{count} {cause}")).collect();
            println!("| `{rocket}` | {} | {} |", cells.join(" | "), misses.join(", "));
            if rocket == UNGUIDED { &mut unguided } else { &mut guided }.add(&row);
        }
    }

    println!();
    for (name, tally) in [("Guided", guided), ("Unguided", unguided)] {
        let Tally { hits, out_of_sight, withheld, .. } = tally;
        println!("{name}: {hits} of {}, {:.1}%.", tally.shots(), tally.percent());
        println!("  Not counted: {out_of_sight} missed a target that went out of sight, and {withheld} were never fired.");
    }
    println!("The worst guided cell: {worst:.1}%");
}
