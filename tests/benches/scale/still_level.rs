//! What one turret adds to the tick of a big level in which nothing moves.

use crate::timing::{quantile, time_step, Ticks};
use tests::{level::*, *};

type Id = Handle<Node>;
type Level = (&'static str, Space, fn(&mut World, &mut Dice));

const LEVELS: [Level; 7] = [
    ("50,000 pivots", Space::ThreeD, |w, dice| {
        (0..50_000).for_each(|_| _ = w.pivot(Id::NONE, dice.point(300.0)))
    }),
    ("20,000 static colliders", Space::ThreeD, |w, dice| {
        (0..20_000).for_each(|_| _ = w.wall(dice.point(300.0), 1.0, 1.0))
    }),
    ("5,000 mesh colliders", Space::ThreeD, |w, dice| {
        for _ in 0..5000 {
            w.scenery(mesh(vec![cuboid(dice.point(300.0), Vec3::repeat(1.0))]));
        }
    }),
    ("5,000 sleeping crates", Space::ThreeD, |w, dice| {
        w.graph_mut().physics.gravity.set_value_and_mark_modified(Vec3::zeros());
        for _ in 0..5000 {
            w.body(
                "Crate",
                dice.point(300.0),
                RigidBodyType::Dynamic,
                Form::Box(Vec3::repeat(1.0)),
            );
        }
    }),
    ("10,000 sensors", Space::ThreeD, |w, dice| {
        for _ in 0..10_000 {
            let base = parts::named("Trigger", dice.point(300.0));
            let body = w.add(Id::NONE, parts::body(base, w.space, RigidBodyType::Static));
            w.collider(body, Vec3::zeros(), Form::Ball(1.0), true);
        }
    }),
    ("100,000 tiles", Space::TwoD, |w, _| {
        w.scenery(tile_map((0..100_000).map(|tile| [tile % 1000 - 500, -5 - tile / 1000])));
    }),
    ("A mesh of 1,000,000 triangles", Space::ThreeD, |w, _| {
        w.scenery(mesh(vec![hills(708, |x, z| (0.1 * x).sin() + (0.1 * z).cos() - 5.0)]));
    }),
];

fn take_turns(worlds: &mut [World; 2]) -> [Ticks; 2] {
    let mut ticks = [Ticks::new(), Ticks::new()];
    for _ in 0..20 {
        for (world, ticks) in worlds.iter_mut().zip(&mut ticks) {
            ticks.extend((0..16).map(|_| time_step(world)));
        }
    }
    ticks
}

/// Prints the rows whose names hold `wanted`.
pub fn table(wanted: &str) {
    println!(
        "| Level | Median ms | With a turret | With an enemy in its range | With two more such, far apart \
         | The tick that first reads it, ms |"
    );
    println!("|{}", " --- |".repeat(6));
    for (name, space, build) in LEVELS.into_iter().filter(|row| row.0.contains(wanted)) {
        let mut worlds = [0; 2].map(|_| {
            let mut world = World::new(space, Way::Bodiless);
            build(&mut world, &mut Dice::new(1));
            // A game draws its meshes, which works out their bounds.
            world.graph_mut().update_hierarchical_data();
            // Crates fall asleep after two seconds.
            world.run(2.5);
            world
        });
        // Two like worlds lie differently in memory, which alone makes one of them up to a tenth slower.
        let [other, bare] = take_turns(&mut worlds).map(|ticks| quantile(&ticks, 0.5));
        let mut worst = 0.0;
        let mut cost_of = |add: fn(&mut World)| {
            add(&mut worlds[1]);
            let ticks = take_turns(&mut worlds);
            worst = quantile(&ticks[1], 1.0).max(worst);
            let [other_now, after] = ticks.map(|ticks| quantile(&ticks, 0.5));
            let before = bare * other_now / other;
            format!("{:+.3} ms, {:+.0}%", after - before, 100.0 * (after / before - 1.0))
        };
        let idle = cost_of(|w| add_turret(w, Vec3::zeros()));
        let engaged = cost_of(|w| add_enemy(w, Vec3::zeros()));
        let apart = cost_of(|w| {
            for corner in [-200.0, 200.0] {
                let place = w.space.flatten(Vec3::repeat(corner));
                add_turret(w, place);
                add_enemy(w, place);
            }
        });
        println!("| {name} | {bare:.3} | {idle} | {engaged} | {apart} | {worst:.1} |");
    }
}

/// It holds its fire, so that the level stays still.
fn add_turret(w: &mut World, place: Vec3) {
    w.turret(Id::NONE, place, |turret, _| turret.hold_fire(true));
}

/// It has no body, which would wake the engine's physics.
fn add_enemy(w: &mut World, turret: Vec3) {
    let enemy = w.pivot(Id::NONE, turret + Vec3::x() * 20.0);
    w.attach(enemy, Target::default());
}
