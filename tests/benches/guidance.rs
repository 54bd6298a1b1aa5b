//! Prints how each guidance law does against the earliest possible hit.

use tests::{engagements::*, Space};

fn main() {
    let engagements = [seeded(1, 300, Space::ThreeD), seeded(2, 300, Space::TwoD)].concat();
    println!("| Guidance | Still | Crossing | Weaving | All |\n| --- | --- | --- | --- | --- |");
    for (law, keys) in [
        ("lead", ""),
        ("lead, batched", "batched = true"),
        ("proportional", "guidance = 'proportional'"),
        ("pursuit", "guidance = 'pursuit'"),
    ] {
        let scores = [Manoeuvre::Still, Manoeuvre::Crossing, Manoeuvre::Weaving]
            .map(|kind| score(engagements.iter().filter(|it| it.manoeuvre == kind), keys, 60));
        let (hits, reachable) =
            scores.iter().fold((0, 0), |sum, it| (sum.0 + it.hits, sum.1 + it.reachable));
        let mean_ratio =
            scores.iter().map(|it| it.mean_ratio * it.hits as f32).sum::<f32>() / hits as f32;
        let all = Score { hits, reachable, mean_ratio, ..Score::default() };
        let cell = |it: &Score| format!("{}/{}, {:.3}", it.hits, it.reachable, it.mean_ratio);
        println!(
            "| {law} | {} |",
            scores.iter().chain([&all]).map(cell).collect::<Vec<_>>().join(" | ")
        );
    }
}
