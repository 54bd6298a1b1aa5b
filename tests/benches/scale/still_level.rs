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
    println!("| Level | Median ms | With a turret | More by | The turret's worst tick, ms |");
    println!("|{}", " --- |".repeat(5));
    for (name, space, build) in LEVELS.into_iter().filter(|row| row.0.contains(wanted)) {
        let mut worlds = [0; 2].map(|_| {
            let mut world = World::new(space, Way::Bodiless);
            build(&mut world, &mut Dice::new(1));
            let enemy = world.pivot(Id::NONE, world.at(20.0, 0.0));
            world.graph_mut()[enemy].set_tag("Enemy".into());
            // Bodies fall asleep after two seconds.
            world.run(2.5);
            world
        });
        // Two like worlds lie differently in memory, which alone makes one of them up to a tenth slower.
        let [other, bare] = take_turns(&mut worlds).map(|ticks| quantile(&ticks, 0.5));
        worlds[1].turret(Id::NONE, Vec3::zeros(), |_, _| {});
        let ticks = take_turns(&mut worlds);
        let worst = quantile(&ticks[1], 1.0);
        let [other_now, after] = ticks.map(|ticks| quantile(&ticks, 0.5));
        let before = bare * other_now / other;
        let more = 100.0 * (after / before - 1.0);
        println!("| {name} | {before:.3} | {after:.3} | {more:.0}% | {worst:.1} |");
    }
}
