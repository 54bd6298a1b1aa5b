//! No rocket passes through a wall, whatever its prefab, its tick or the scene's physics step.

use fyrox::scene::transform::Transform;
use tests::*;

type Id = Handle<Node>;

#[test]
fn a_rocket_bursts_where_the_engines_ray_first_meets_a_wall() {
    each_way(|like| {
        let (mut dice, mut bursts) = (Dice::new(1), 0);
        for round in 0..150 {
            println!("round {round}");
            let w = &mut like.another();
            w.dt = dice.pick(&[1.0 / 144.0, 1.0 / 60.0, 1.0 / 60.0, 0.05, 0.15]);
            let (speed, nose, barrel) =
                (dice.between(10.0, 150.0), dice.pick(&[0.0, 0.6]), dice.pick(&[0.0, 1.5]));
            // From inside the barrel to a few steps beyond the muzzle.
            let steps = dice.pick(&[1.0, 3.0]);
            let distance = dice.between(0.2, barrel + nose + 0.2 + steps * speed * w.dt);
            let thickness = dice.pick(&[0.02, 0.05, 1.0]);
            let wall =
                w.wall(w.at(distance + thickness, dice.between(-1.0, 1.0)), thickness, 400.0);
            let turn = w.yaw(dice.between(-5.0, 5.0));
            w.graph_mut()[wall].set_rotation(turn);

            let rocket = w.ammo(|it| {
                (*it.motor.speed, *it.shape.nose_offset, *it.shape.radius) =
                    (speed, nose, Some(0.0))
            });
            let gun = w.launcher(Id::NONE, Vec3::zeros(), |it| {
                // This interval starts each rocket at another moment within its tick.
                (*it.rocket, *it.firing.interval, *it.firing.magazine) =
                    (rocket, dice.between(0.011, 0.09), Some(5));
                *it.firing.reload_time = None;
            });
            let muzzle = w.pivot(gun, w.at(barrel, 0.0));
            *w.script::<Launcher>(gun).muzzles = vec![muzzle];
            w.run(3.0 * w.dt);
            let face = w.at(
                level::engine_ray(w.graph(), w.space, Vec3::zeros(), w.at(500.0, 0.0)).unwrap(),
                0.0,
            );
            w.script::<Launcher>(gun).set_trigger(true);
            w.run(1.5);

            assert_eq!(w.endings(), [Ending::Exploded(Cause::Environment); 5]);
            for (_, outcome) in w.outcomes() {
                assert_near((outcome.position - face).norm(), 0.0, 0.005);
                bursts += 1;
            }
        }
        assert_eq!(bursts, 750);
    });
}

#[test]
fn a_hitch_takes_no_rocket_through_a_wall() {
    each_way(|like| {
        for hitch_at in 0..12 {
            let w = &mut like.another();
            w.wall(w.at(6.0, 0.0), 1.0, 10.0);
            w.launcher(Id::NONE, Vec3::zeros(), |it| {
                (*it.firing.interval, *it.firing.magazine, *it.firing.reload_time) =
                    (0.037, Some(6), None);
                it.set_trigger(true);
            });
            for tick in 0..60 {
                w.dt = if tick == hitch_at { 0.15 } else { 1.0 / 60.0 };
                w.step();
            }
            assert_eq!(w.endings(), [Ending::Exploded(Cause::Environment); 6]);
        }
    });
}

#[test]
fn a_rocket_keeps_its_speed_whatever_the_scenes_physics_step() {
    each_way(|like| {
        for (tick_rate, physics_rate) in [(60.0, 20.0), (144.0, 60.0), (30.0, 240.0)] {
            for step in 0..10 {
                let w = &mut like.another();
                w.dt = 1.0 / tick_rate;
                w.graph_mut().physics.integration_parameters.dt = Some(1.0 / physics_rate);
                w.graph_mut().physics2d.integration_parameters.dt = Some(1.0 / physics_rate);
                let distance = 20.0 + 0.17 * step as f32;
                w.wall(w.at(distance, 0.0), 0.1, 10.0);
                w.fire(|_| {});
                w.run(1.5);
                assert_near(
                    w.ended(Ending::Exploded(Cause::Environment)),
                    (distance - 0.15) / 30.0,
                    2e-3,
                );
            }
        }
    });
}

#[test]
fn a_flipped_or_imported_rocket_leaves_along_its_barrel_and_points_where_it_flies() {
    let oddities: [fn(&World, &mut Transform); 5] = [
        |w, it| _ = it.set_scale(Vec3::repeat(1.0) - w.at(2.0, 0.0)),
        |w, it| _ = it.set_pre_rotation(w.yaw(90.0)),
        |w, it| _ = it.set_post_rotation(w.yaw(-60.0)),
        |w, it| _ = it.set_rotation_offset(w.at(0.5, 2.0)),
        |w, it| {
            _ = it
                .set_rotation_pivot(w.at(-1.0, 1.0))
                .set_pre_rotation(w.yaw(30.0))
                .set_scale(Vec3::repeat(-2.0))
        },
    ];
    each_way(|like| {
        for (index, oddity) in oddities.into_iter().enumerate() {
            println!("oddity {index}");
            let w = &mut like.another();
            let (mut scene, root) = w.rocket_scene(|it| *it.steering.delay = 0.3);
            oddity(w, scene.graph[root].local_transform_mut());
            let enemy = w.enemy(w.toward(80.0) * 40.0);
            let gun = w.launcher(Id::NONE, w.at(1.0, 1.0), |it| {
                *it.rocket = Some(parts::prefab(scene));
                it.fire();
            });
            let turn = w.yaw(40.0);
            w.graph_mut()[gun].set_rotation(turn);
            w.step();
            let (_, launch) = w.launches()[0];
            assert_near((launch.position - w.at(1.0, 1.0)).norm(), 0.0, 1e-3);

            let rows = w.trace(launch.rocket, 3.0);
            assert_near((rows[9][0] - w.at(1.0, 1.0) - w.toward(40.0) * 5.0).norm(), 0.0, 0.01);
            assert!(rows.windows(2).all(|it| degrees_between(it[0][1], it[1][0] - it[0][0]) < 2.0));
            w.ended(Ending::Hit(enemy));
        }
    });
}
