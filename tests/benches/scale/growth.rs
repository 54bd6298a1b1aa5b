//! Situations that could cost the product of two counts, each with a count at one and ten times.

use crate::{
    searches::{mortars, Enemies},
    timing::{least_of_three, quantile, Trigger},
};
use tests::*;

type Id = Handle<Node>;

/// What grows, its smaller count, and the scene.
type Situation = (&'static str, usize, fn(&mut World, usize) -> Option<Trigger>);

const DENSEST: (Preference, Trajectory) = (Preference::Densest, Trajectory::High);

const SITUATIONS: [Situation; 21] = [
    ("Enemies under a roof, with 10 mortars", 100, |w, count| {
        mortars(w, count, Enemies::Hidden, DENSEST);
        None
    }),
    ("Enemies in a crowd, with 10 mortars that prefer Densest", 300, |w, count| {
        mortars(w, count, Enemies::Open, DENSEST);
        None
    }),
    ("Rigid-body starters in one salvo, with no spread", 100, |w, count| body_salvo(w, count, 0.0)),
    ("The same, spread by 10 degrees", 100, |w, count| body_salvo(w, count, 10.0)),
    ("Rockets that `launch` adds in one tick", 400, |w, count| launches(w, count, 0)),
    ("Both new rockets and friends around them", 400, |w, count| launches(w, count, count)),
    ("Both enemies and batched rockets, read by id", 200, read_by_id),
    ("Both turrets and enemies in the open, four for each", 25, |w, count| {
        turrets_and_enemies(w, count, 4 * count)
    }),
    ("The same, preferring First, by a route of 30 points", 25, |w, count| {
        preferring(w, count, Preference::First)
    }),
    ("The same, preferring Densest", 25, |w, count| preferring(w, count, Preference::Densest)),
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

fn walled(w: &mut World, turrets: usize, enemies: usize) -> Option<Trigger> {
    w.wall(Vec3::z() * 40.0, 1.0, 400.0);
    turrets_and_enemies(w, turrets, enemies)
}

fn turrets_and_enemies(w: &mut World, turrets: usize, enemies: usize) -> Option<Trigger> {
    let dice = &mut Dice::new(1);
    for _ in 0..turrets {
        w.turret(Id::NONE, scatter(dice, 0.0, 30.0), |it, _| *it.range = 200.0);
    }
    (0..enemies).for_each(|_| _ = w.enemy(scatter(dice, 80.0, 30.0)));
    None
}

/// The enemies are a game's own, so their progress has to be worked out from where they are.
fn preferring(w: &mut World, turrets: usize, preference: Preference) -> Option<Trigger> {
    let (dice, shell) = (&mut Dice::new(1), w.ammo(|it| *it.warhead.blast_radius = 10.0));
    for _ in 0..turrets {
        w.turret(Id::NONE, scatter(dice, 0.0, 30.0), |turret, launcher| {
            (*turret.range, *turret.targeting.preference) = (200.0, preference);
            *launcher.rocket = shell.clone();
        });
    }
    (0..4 * turrets).for_each(|_| _ = w.enemy(scatter(dice, 80.0, 30.0)));
    w.route(&[0; 30].map(|_| scatter(dice, 80.0, 30.0)));
    None
}

fn body_salvo(w: &mut World, count: usize, spread: f32) -> Option<Trigger> {
    *w = w.with_assets();
    w.enemy(Vec3::z() * 200.0);
    let rocket = w.starter("rocket");
    let gun = w.launcher(Id::NONE, Vec3::zeros(), |it| {
        *it.rocket = Some(rocket);
        *it.firing.salvo = count as u32;
        *it.firing.salvo_gap = 0.0;
        *it.formation.spread = spread;
    });
    Some(Box::new(move |w| w.script::<Launcher>(gun).fire()))
}

fn launches(w: &mut World, count: usize, friends: usize) -> Option<Trigger> {
    let mut dice = Dice::new(1);
    w.enemy(Vec3::z() * 500.0);
    (0..friends).for_each(|_| _ = w.friend(dice.point(100.0)));
    let rocket = w.ammo(|_| {})?;
    Some(Box::new(move |w| {
        for _ in 0..count {
            w.launch(&rocket, &RocketLaunch::new(dice.point(100.0), Vec3::z()));
        }
    }))
}

fn read_by_id(w: &mut World, count: usize) -> Option<Trigger> {
    w.way = Way::Batched;
    let dice = &mut Dice::new(1);
    (0..count).for_each(|_| _ = w.enemy(scatter(dice, 500.0, 200.0)));
    launches(w, 5 * count, 0)?(w);
    Some(Box::new(|w| {
        let read = RocketId::all(w.graph()).filter_map(|id| id.snapshot(w.graph()));
        std::hint::black_box(read.count());
    }))
}

fn crates(w: &mut World, count: usize) -> Option<Trigger> {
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

fn salvo_of_targets(w: &mut World, count: usize) -> Option<Trigger> {
    w.enemy(Vec3::z() * 200.0);
    salvo(w, Vec3::zeros(), count, |it| it.add_script(Target::default()));
    None
}

fn blast(w: &mut World, count: usize) -> Option<Trigger> {
    let dice = &mut Dice::new(1);
    for _ in 0..count {
        let target = w.pivot(Id::NONE, scatter(dice, 30.0, 1.0));
        w.attach(target, Target::default());
    }
    w.wall(Vec3::new(4.0, 0.0, 30.0), 1.0, 1.0);
    w.fire(|it| *it.warhead.blast_radius = 10.0);
    None
}

fn flares(w: &mut World, count: usize) -> Option<Trigger> {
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

fn tagged(w: &mut World, count: usize) -> Option<Trigger> {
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

fn scenery(w: &mut World, count: usize) -> Option<Trigger> {
    let dice = &mut Dice::new(1);
    (0..count).for_each(|_| _ = w.wall(dice.point(300.0), 1.0, 1.0));
    salvo_of_targets(w, 10)
}

fn point_defence(w: &mut World, count: usize) -> Option<Trigger> {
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

fn retarget(w: &mut World, count: usize) -> Option<Trigger> {
    let (dice, lure) = (&mut Dice::new(1), w.enemy(Vec3::z() * 2000.0));
    (0..count / 20).for_each(|_| _ = w.enemy(scatter(dice, 500.0, 200.0)));
    for _ in 0..count {
        let rocket = w.rocket(dice.point(200.0), Vec3::z(), |_| {});
        w.order(rocket, RocketCommand::Chase(lure));
    }
    Some(Box::new(move |w| w.remove(lure)))
}

/// Prints the rows whose names hold `wanted`.
pub fn table(wanted: &str) {
    println!(
        "| What grows | From | Mean ms | Ten times | Growth | Worst ms | Ten times | Growth |"
    );
    println!("|{}", " --- |".repeat(8));
    for (name, count, build) in SITUATIONS.into_iter().filter(|row| row.0.contains(wanted)) {
        let least = |count| {
            let ticks = least_of_three(|w| build(w, count));
            (ticks.iter().sum::<f64>() / ticks.len() as f64, quantile(&ticks, 1.0))
        };
        let ((mean, worst), (big_mean, big_worst)) = (least(count), least(10 * count));
        println!(
            "| {name} | {count} | {mean:.2} | {big_mean:.2} | {:.1} | {worst:.2} | {big_worst:.2} | {:.1} |",
            big_mean / mean,
            big_worst / worst
        );
    }
}
