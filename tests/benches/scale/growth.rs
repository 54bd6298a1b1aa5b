//! Situations that could cost the product of two counts, each with a count at one and ten times.

use crate::timing::{quantile, Ticks};
use std::time::Instant;
use tests::*;

type Id = Handle<Node>;

const WARM_UP_TICKS: usize = 20;
const TIMED_TICKS: usize = 90;

/// What grows, its smaller count, and the scene. The scene may name a node to remove once it is warm.
type Situation = (&'static str, usize, fn(&mut World, usize) -> Option<Id>);

const SITUATIONS: [Situation; 13] = [
    ("Enemies under a roof, with 10 mortars", 100, |w, count| mortars(w, count, true)),
    ("Enemies in a crowd, with 10 mortars that prefer Densest", 300, |w, count| {
        mortars(w, count, false)
    }),
    ("Sleeping crates", 500, crates),
    ("Turrets, with 1,000 enemies behind a wall", 25, |w, count| walled(w, count, 1000)),
    ("Enemies behind a wall, with 250 turrets", 100, |w, count| walled(w, 250, count)),
    ("Both turrets and enemies behind a wall, four for each", 25, |w, count| {
        walled(w, count, 4 * count)
    }),
    ("Rockets in one salvo that have a Target script", 100, salvo_of_targets),
    ("Targets in a heap under one blast", 300, blast),
    ("Flare dispensers, with four rockets for each", 50, flares),
    ("Tagged nodes", 1000, tagged),
    ("Static colliders", 1000, scenery),
    ("Batched rockets that are targets, and point defence", 1000, point_defence),
    ("Rockets whose one target dies", 1000, retarget),
];

fn scatter(dice: &mut Dice, ahead: f32, reach: f32) -> Vec3 {
    dice.point(reach) + Vec3::z() * ahead
}

fn walled(w: &mut World, turrets: usize, enemies: usize) -> Option<Id> {
    let dice = &mut Dice::new(1);
    w.wall(Vec3::z() * 40.0, 1.0, 400.0);
    for _ in 0..turrets {
        w.turret(Id::NONE, scatter(dice, 0.0, 30.0), |it, _| *it.range = 200.0);
    }
    (0..enemies).for_each(|_| _ = w.enemy(scatter(dice, 80.0, 30.0)));
    None
}

fn mortars(w: &mut World, enemies: usize, has_roof: bool) -> Option<Id> {
    let dice = &mut Dice::new(1);
    let mut on_ground =
        |ahead, reach| scatter(dice, ahead, reach).component_mul(&Vec3::new(1.0, 0.0, 1.0));
    let shell = w.ammo(|it| {
        (*it.steering.turn_rate, *it.motor.burn_time, *it.warhead.blast_radius) =
            (0.0, Some(0.0), 5.0);
    });
    for _ in 0..10 {
        w.turret(Id::NONE, on_ground(0.0, 5.0), |turret, it| {
            (*it.rocket, *it.formation.trajectory) = (shell.clone(), Trajectory::High);
            (*turret.range, *turret.traverse.pitch_max) = (70.0, 89.0);
            (*turret.targeting.line_of_sight, *turret.targeting.preference) =
                (false, Preference::Densest);
        });
    }
    (0..enemies).for_each(|_| _ = w.enemy(on_ground(40.0, 15.0)));
    if has_roof {
        w.body(
            "Roof",
            Vec3::new(0.0, 4.0, 40.0),
            RigidBodyType::Static,
            Form::Box(Vec3::new(50.0, 1.0, 50.0)),
        );
    }
    None
}

fn crates(w: &mut World, count: usize) -> Option<Id> {
    let dice = &mut Dice::new(1);
    w.graph_mut().physics.gravity.set_value_and_mark_modified(Vec3::zeros());
    for _ in 0..count {
        w.body("Crate", dice.point(300.0), RigidBodyType::Dynamic, Form::Box(Vec3::repeat(1.0)));
    }
    w.turret(Id::NONE, Vec3::zeros(), |_, _| {});
    None
}

fn salvo(w: &mut World, at: Vec3, count: usize, equip: impl FnOnce(&mut Node)) -> Id {
    let (mut scene, root) = w.rocket_scene(|_| {});
    equip(&mut scene.graph[root]);
    w.launcher(Id::NONE, at, |it| {
        (*it.rocket, *it.firing.salvo) = (Some(parts::prefab(scene)), count as u32);
        (*it.firing.salvo_gap, *it.formation.spread) = (0.0, 1.0);
        it.fire();
    })
}

fn salvo_of_targets(w: &mut World, count: usize) -> Option<Id> {
    w.enemy(Vec3::z() * 200.0);
    salvo(w, Vec3::zeros(), count, |it| it.add_script(Target::default()));
    None
}

fn blast(w: &mut World, count: usize) -> Option<Id> {
    let dice = &mut Dice::new(1);
    for _ in 0..count {
        let target = w.pivot(Id::NONE, scatter(dice, 30.0, 1.0));
        w.attach(target, Target::default());
    }
    w.wall(Vec3::new(4.0, 0.0, 30.0), 1.0, 1.0);
    w.fire(|it| *it.warhead.blast_radius = 10.0);
    None
}

fn flares(w: &mut World, count: usize) -> Option<Id> {
    let (dice, mut dispenser, mut decoy) =
        (&mut Dice::new(1), Dispenser::default(), Decoy::default());
    *decoy.strength = 0.0;
    let flare = parts::pivot(parts::named("Flare", Vec3::zeros()).with_script(decoy));
    (*dispenser.decoy, *dispenser.reaction_time) =
        (Some(parts::prefab(parts::scene_rooted_at(flare).0)), 60.0);
    for _ in 0..count {
        let (at, way) = (dice.point(300.0), dice.direction(w.space));
        let enemy = w.enemy(at);
        *dispenser.cooldown = dice.between(1.0, 2.0);
        w.attach(enemy, dispenser.clone());
        for _ in 0..4 {
            let rocket = w.rocket(at - way * 100.0, way, |_| {});
            w.order(rocket, RocketCommand::Chase(enemy));
        }
    }
    None
}

fn tagged(w: &mut World, count: usize) -> Option<Id> {
    let dice = &mut Dice::new(1);
    w.turret(Id::NONE, Vec3::zeros(), |_, _| {});
    for _ in 0..count {
        w.add(
            Id::NONE,
            parts::pivot(parts::named("Enemy", dice.point(300.0)).with_tag("Enemy".into())),
        );
    }
    None
}

fn scenery(w: &mut World, count: usize) -> Option<Id> {
    let dice = &mut Dice::new(1);
    (0..count).for_each(|_| _ = w.wall(dice.point(300.0), 1.0, 1.0));
    salvo_of_targets(w, 10)
}

fn point_defence(w: &mut World, count: usize) -> Option<Id> {
    w.way = Way::Batched;
    let dice = &mut Dice::new(1);
    w.friend(Vec3::zeros());
    for _ in 0..count / 100 {
        let gun = salvo(w, scatter(dice, -150.0, 50.0), 100, |it| it.add_script(Target::default()));
        *w.script::<Launcher>(gun).side.team = 1;
    }
    for _ in 0..10 {
        w.turret(Id::NONE, dice.point(20.0), |it, _| {
            (*it.kinds.rockets, *it.range) = (true, 300.0)
        });
    }
    None
}

fn retarget(w: &mut World, count: usize) -> Option<Id> {
    let (dice, lure) = (&mut Dice::new(1), w.enemy(Vec3::z() * 2000.0));
    (0..count / 20).for_each(|_| _ = w.enemy(scatter(dice, 500.0, 200.0)));
    for _ in 0..count {
        let rocket = w.rocket(dice.point(200.0), Vec3::z(), |_| {});
        w.order(rocket, RocketCommand::Chase(lure));
    }
    Some(lure)
}

fn run((_, _, build): Situation, count: usize) -> Ticks {
    let w = &mut World::new(Space::ThreeD, Way::Bodiless);
    let doomed = build(w, count);
    (0..WARM_UP_TICKS).for_each(|_| w.step());
    doomed.into_iter().for_each(|node| w.remove(node));
    let tick = |_| {
        let started = Instant::now();
        w.headless.step(w.dt);
        1e3 * started.elapsed().as_secs_f64()
    };
    (0..TIMED_TICKS).map(tick).collect()
}

pub fn table() {
    println!(
        "| What grows | From | Mean ms | Ten times | Growth | Worst ms | Ten times | Growth |"
    );
    println!("|{}", " --- |".repeat(8));
    for situation in SITUATIONS {
        // The same tick of each run does the same work, so the least of three leaves out the noise.
        let least = |count| {
            let runs = [0; 3].map(|_| run(situation, count));
            let ticks: Ticks =
                (0..TIMED_TICKS).map(|it| runs[0][it].min(runs[1][it]).min(runs[2][it])).collect();
            (ticks.iter().sum::<f64>() / ticks.len() as f64, quantile(&ticks, 1.0))
        };
        let (name, count, _) = situation;
        let ((mean, worst), (big_mean, big_worst)) = (least(count), least(10 * count));
        println!(
            "| {name} | {count} | {mean:.2} | {big_mean:.2} | {:.1} | {worst:.2} | {big_worst:.2} | {:.1} |",
            big_mean / mean,
            big_worst / worst
        );
    }
}
