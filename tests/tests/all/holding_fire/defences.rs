//! Seeded random defences of the starter turrets. `DEFENCE_SEEDS=0..500` plays more, and prints each.

use tests::*;

const TURRETS: [&str; 6] =
    ["turret", "turret_gun", "turret_mortar", "turret_beam", "turret_swarm_pod", "turret_converge"];

#[derive(Clone, Copy)]
struct Plan {
    seed: u64,
    avoids_overkill: bool,
    has_extra_turret: bool,
    is_alone: bool,
}

#[derive(Debug, Default, Clone, Copy)]
struct Report {
    leaks: usize,
    shots: usize,
    /// From the first enemy's start to the last kill.
    seconds: f32,
}

fn protect(w: &mut World, enemy: Handle<Node>, kind: u32, health: f32) {
    match kind {
        0 => w.attach(enemy, tuned(|it: &mut Armour| (*it.flat, *it.other_types) = (2.0, 0.6))),
        1 => _ = w.dome(enemy, 0.9, Some(health)),
        2 => w.attach(
            enemy,
            tuned(|it: &mut Regeneration| (*it.per_second, *it.delay) = (15.0, 0.0)),
        ),
        3 => {
            let plate = w.collider(enemy, Vec3::zeros(), Form::Ball(0.6), true);
            w.attach(plate, tuned(|it: &mut HitBox| *it.multiplier = 0.5));
        }
        _ => {}
    }
}

/// Every playing of one seed has the same road, turrets and enemies.
fn play(w: &mut World, plan: Plan) -> Report {
    let dice = &mut Dice::new(plan.seed);
    w.switch_to(fyrox::scene::Scene::new());
    w.events.clear();
    // The 2D starters have shorter ranges.
    let scale = if w.space == Space::TwoD { 0.35 } else { 1.0 };
    let corners =
        (0..6).map(|index| w.at(45.0 - 14.0 * index as f32, dice.between(-8.0, 8.0)) * scale);
    let route = w.route(&Vec::from_iter(corners));
    let count = dice.pick(&[1, 2, 3]);
    for index in 0..=count {
        let at =
            w.at(dice.between(-10.0, 20.0), dice.pick(&[-1.0, 1.0]) * dice.between(11.0, 16.0));
        let name = dice.pick(&TURRETS);
        let preference = dice.pick(&[Preference::Nearest, Preference::First, Preference::Weakest]);
        if index < count || plan.has_extra_turret {
            let turret = w.place(&w.starter(name), at * scale);
            let targeting = &mut w.script::<Turret>(turret).targeting;
            (*targeting.avoid_overkill, *targeting.preference) = (plan.avoids_overkill, preference);
        }
    }
    let health = dice.between(40.0, 300.0);
    let speed = dice.between(4.0, 9.0) * scale;
    let gap = dice.between(0.4, 1.5);
    let protection = dice.pick(&[0, 1, 2, 3, 4, 5, 6]);
    let enemies = if plan.is_alone { 1 } else { 10 };
    let start = w.time as f32;
    for _ in 0..enemies {
        let walker = w.walker(route, health, speed);
        protect(w, walker, protection, health);
        w.run(gap);
    }
    while !w.nodes_with::<Patrol>().is_empty() {
        w.run(0.5);
    }
    let seconds = if w.kills().is_empty() { 0.0 } else { w.last_kill() - start };
    Report { leaks: w.leaks(), shots: w.launches().len(), seconds }
}

#[test]
fn neither_avoiding_overkill_nor_one_more_turret_makes_a_defence_worse() {
    let seeds = std::env::var("DEFENCE_SEEDS").unwrap_or("0..24".into());
    let (first, end) = seeds.split_once("..").expect("DEFENCE_SEEDS is like 0..500");
    let mut worlds =
        [Space::ThreeD, Space::TwoD].map(|space| World::new(space, Way::Body).with_assets());
    let mut leaks = [0; 3];
    let mut shots = [0; 2];
    let mut slow_kills = Vec::new();
    for seed in first.parse::<u64>().unwrap()..end.parse().unwrap() {
        let w = &mut worlds[seed as usize % 2];
        let on = Plan { seed, avoids_overkill: true, has_extra_turret: false, is_alone: false };
        let off = Plan { avoids_overkill: false, ..on };
        let waves = [off, on, Plan { has_extra_turret: true, ..on }].map(|plan| play(w, plan));
        let alone = [off, on].map(|plan| play(w, Plan { is_alone: true, ..plan }));
        println!("seed {seed}: leaks {:?}, alone {alone:?}", waves.map(|wave| wave.leaks));
        for (total, wave) in leaks.iter_mut().zip(waves) {
            *total += wave.leaks;
        }
        for (index, total) in shots.iter_mut().enumerate() {
            *total += waves[index].shots + alone[index].shots;
        }
        let [off, on] = alone;
        if off.leaks == 0 && (on.leaks > 0 || on.seconds > 1.3 * off.seconds) {
            slow_kills.push(seed);
        }
    }
    println!("leaks off, on, and on with one more turret: {leaks:?}. Shots off and on: {shots:?}");
    assert_eq!(slow_kills, [0; 0]);
    assert!(leaks[2] <= leaks[1] && leaks[1] <= leaks[0] && leaks[0] > 0, "{leaks:?}");
    assert!(shots[1] < shots[0], "{shots:?}");
}
