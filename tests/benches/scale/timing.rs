//! Lists of tick times.

use std::time::Instant;
use tests::*;

const WARM_UP_TICKS: usize = 20;
const TIMED_TICKS: usize = 90;

/// Milliseconds.
pub type Ticks = Vec<f64>;

/// What sets a scene off. Its time counts towards the next tick.
pub type Trigger = Box<dyn FnOnce(&mut World)>;

pub fn quantile(ticks: &[f64], share: f64) -> f64 {
    let mut sorted = ticks.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() as f64 * share).ceil() as usize).clamp(1, sorted.len()) - 1]
}

pub fn time_step(world: &mut World) -> f64 {
    let started = Instant::now();
    world.headless.step(world.dt);
    1e3 * started.elapsed().as_secs_f64()
}

/// The ticks of a scene. The same tick of each run does the same work, so the least of three leaves out
/// the noise. `build` may give something to do once the scene is warm.
pub fn least_of_three(build: impl Fn(&mut World) -> Option<Trigger>) -> Ticks {
    let runs = [0; 3].map(|_| {
        let world = &mut World::new(Space::ThreeD, Way::Bodiless);
        let trigger = build(world);
        (0..WARM_UP_TICKS).for_each(|_| world.step());
        let started = Instant::now();
        trigger.into_iter().for_each(|trigger| trigger(world));
        let triggering = 1e3 * started.elapsed().as_secs_f64();
        let mut ticks: Ticks = (0..TIMED_TICKS).map(|_| time_step(world)).collect();
        ticks[0] += triggering;
        ticks
    });
    (0..TIMED_TICKS).map(|tick| runs[0][tick].min(runs[1][tick]).min(runs[2][tick])).collect()
}
