//! What a HUD and dodging enemies ask on every tick, in a large level.

use crate::timing::{quantile, Ticks};
use std::time::Instant;
use tests::*;

type Id = Handle<Node>;

const TIMED_TICKS: usize = 120;

pub fn table() {
    let w = &mut World::new(Space::ThreeD, Way::Batched);
    let dice = &mut Dice::new(1);
    let mut place = |reach: f32| dice.point(reach).component_mul(&Vec3::new(1.0, 0.1, 1.0));
    (0..5000).for_each(|_| _ = w.wall(place(300.0), 1.0, 1.0));
    let enemies = [0; 500].map(|_| {
        let enemy = w.enemy(place(300.0));
        w.set_velocity(enemy, place(5.0));
        enemy
    });
    let turrets = [0; 10].map(|_| w.turret(Id::NONE, place(50.0), |it, _| it.take_control()));
    let bullet = w.ammo(|it| *it.steering.turn_rate = 0.0).unwrap();
    for _ in 0..2000 {
        w.launch(&bullet, &RocketLaunch::new(place(300.0), place(1.0)));
    }

    type Query<'a> = (&'a str, &'a dyn Fn(&World) -> usize);
    let queries: [Query; 4] = [
        ("`predicted_path` for 10 launchers, 5 s each", &|w| {
            let path =
                |gun| w.headless.plugin().predicted_path(w.scene, w.graph(), gun, enemies[0], 5.0);
            turrets.into_iter().filter_map(path).count()
        }),
        ("`gunsight` for one turret", &|w| {
            w.headless.plugin().gunsight(w.scene, w.graph(), turrets[0]).iter().count()
        }),
        ("`inbound` for one target", &|w| {
            w.headless.plugin().inbound(w.scene, w.graph(), enemies[0]).len()
        }),
        ("`inbound_near` for 500 enemies, 1 s ahead", &|w| {
            let near = |enemy| {
                w.headless.plugin().inbound_near(w.scene, w.graph(), w.drawn(enemy), 2.0, 1.0)
            };
            enemies.into_iter().map(|enemy| near(enemy).len()).sum()
        }),
    ];
    println!("| In one tick | Median ms |\n| --- | --- |");
    for (name, query) in queries {
        let time = |_| {
            w.step();
            let start = Instant::now();
            std::hint::black_box(query(w));
            1e3 * start.elapsed().as_secs_f64()
        };
        let ticks: Ticks = (0..TIMED_TICKS).map(time).collect();
        println!("| {name} | {:.2} |", quantile(&ticks, 0.5));
    }
}
