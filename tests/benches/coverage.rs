//! Prints what the editor's coverage map takes, and what it costs the editor's own thread in each frame, with 50
//! turrets among 60 walls.

use fyrox_homing_editor::driver::{CoverageScope, SceneAnalysis, ToolOptions};
use std::{
    thread::sleep,
    time::{Duration, Instant},
};
use tests::*;

fn main() {
    println!("| Space | Seconds | Median ms | Worst ms |\n| --- | --- | --- | --- |");
    for space in [Space::ThreeD, Space::TwoD] {
        let (mut w, mut dice) = (World::new(space, Way::Body).with_assets(), Dice::new(1));
        let size = if space == Space::TwoD { 35.0 } else { 100.0 };
        let mut spot = |w: &World| w.at(dice.between(-size, size), dice.between(-size, size));
        for _ in 0..50 {
            w.place(&w.starter("turret"), spot(&w));
        }
        for _ in 0..60 {
            w.wall(spot(&w), 0.02 * size, 0.12 * size);
        }
        if space == Space::ThreeD {
            w.body(
                "Ground",
                -Vec3::y(),
                RigidBodyType::Static,
                Form::Box(Vec3::new(400.0, 2.0, 400.0)),
            );
        }
        let (resources, root) = (w.headless.resources().clone(), w.graph().get_root());
        // The editor wraps a scene in a root of its own, where the map goes.
        w.graph_mut().change_root_node(parts::pivot(parts::named("Editor", Vec3::zeros())));
        let (mut analysis, mut options, mut times) =
            (SceneAnalysis::default(), ToolOptions::default(), Vec::new());
        analysis.update(w.graph_mut(), root, &options, &resources);
        options.coverage_scope = CoverageScope::All;
        let begun = Instant::now();
        while times.is_empty() || analysis.is_busy() {
            let started = Instant::now();
            analysis.update(w.graph_mut(), root, &options, &resources);
            times.push(1e3 * started.elapsed().as_secs_f64());
            sleep(Duration::from_millis(16));
        }
        times.sort_by(f64::total_cmp);
        println!(
            "| {space:?} | {:.2} | {:.2} | {:.2} |",
            begun.elapsed().as_secs_f64(),
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
}
