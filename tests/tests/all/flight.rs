//! How a rocket moves.

use tests::*;

fn sharpest_turn(rows: &[[Vec3; 2]]) -> f32 {
    rows.windows(2).map(|pair| degrees_between(pair[0][1], pair[1][1])).fold(0.0, f32::max)
}

#[test]
fn rocket_goes_around_a_target_inside_its_turn_circle() {
    each_way(|w| {
        let enemy = w.enemy(w.at(0.0, 10.0));
        let rocket = w.fire(|it| *it.steering.turn_rate = 90.0);
        let rows = w.trace(rocket, 10.0);
        assert!(w.ended(Ending::Hit(enemy)) < 4.5);
        assert!(sharpest_turn(&rows) <= 1.501);
    });
}

#[test]
fn overshoot_can_brake_detonate_or_fly_on() {
    each_way(|w| {
        for overshoot in [Overshoot::Brake, Overshoot::Detonate, Overshoot::FlyOn] {
            let w = &mut w.another();
            let enemy = w.enemy(w.at(6.0, 10.0));
            let rocket =
                w.fire(|it| (*it.steering.turn_rate, *it.steering.overshoot) = (90.0, overshoot));
            let rows = w.trace(rocket, 11.0);
            match overshoot {
                Overshoot::Brake => assert!(w.ended(Ending::Hit(enemy)) < 2.0),
                Overshoot::Detonate => assert!(w.ended(Ending::Exploded(Cause::Overshot)) < 0.6),
                _ => {
                    w.ended(Ending::Expired);
                    assert!(sharpest_turn(&rows[60..]) < 1e-3);
                }
            }
        }
    });
}

#[test]
fn crossing_target_is_hit_on_the_first_pass() {
    each_way(|w| {
        let enemy = w.enemy(w.at(60.0, 0.0));
        w.set_velocity(enemy, w.at(0.0, 15.0));
        w.fire(|it| *it.motor.speed = 40.0);
        w.run(2.5);
        assert!(w.ended(Ending::Hit(enemy)) < 1.7);
    });
}

#[test]
fn rocket_turns_round_to_a_target_dead_astern() {
    each_way(|w| {
        let enemy = w.enemy(w.at(-100.0, 0.0));
        let rocket = w.fire(|_| {});
        let rows = w.trace(rocket, 6.0);
        w.ended(Ending::Hit(enemy));
        assert!(sharpest_turn(&rows) <= 3.001);
        let [position, heading] = rows[72];
        assert!(degrees_between(heading, w.at(-100.0, 0.0) - position) < 1.0);
        assert!(w.space == Space::ThreeD || rows.iter().flatten().all(|it| it.z.abs() < 1e-6));
    });
}

#[test]
fn rocket_hits_straight_above_below_and_on_itself_without_a_roll_jump() {
    each_way(|w| {
        for height in [50.0, -50.0, 0.0] {
            let w = &mut w.another();
            let enemy = w.enemy(Vec3::y() * height);
            let rocket = w.fire(|_| {});
            let mut ups = Vec::new();
            w.run_watching(4.0, |w| {
                w.assert_finite();
                ups.extend(w.graph().try_get_node(rocket).map(|it| it.up_vector()));
            });
            w.ended(Ending::Hit(enemy));
            assert!(ups.windows(2).all(|pair| degrees_between(pair[0], pair[1]) <= 3.001));
        }
    });
}

#[test]
fn rocket_takes_the_short_way_across_the_rear() {
    each_way(|w| {
        w.enemy(w.toward(-179.0) * 5000.0);
        let rocket = w.rocket(Vec3::zeros(), w.toward(179.0), |it| *it.steering.turn_rate = 60.0);
        let rows = w.trace(rocket, 0.5);
        let turned: f32 = rows.windows(2).map(|pair| degrees_between(pair[0][1], pair[1][1])).sum();
        assert_near(degrees_between(w.toward(179.0), rows[0][1]) + turned, 2.0, 0.05);
        assert!(degrees_between(rows[2][1], w.toward(-179.0)) < 0.02);
    });
}

#[test]
fn turn_rate_does_not_depend_on_the_tick_rate() {
    each_way(|w| {
        for rate in [10.0, 30.0, 60.0, 120.0, 240.0] {
            let w = &mut w.another();
            w.dt = 1.0 / rate;
            w.enemy(w.toward(170.0) * 1000.0);
            let rocket = w.fire(|it| *it.steering.turn_rate = 90.0);
            let rows = w.trace(rocket, 1.0 + w.dt);
            assert_near(degrees_between(rows[0][1], rows[rate as usize][1]), 90.0, 0.5);
        }
    });
}

#[test]
fn drawn_heading_never_flips_round_a_whole_circle() {
    each_way(|w| {
        let rockets: Vec<_> = (0..100)
            .map(|index| {
                let rate = 170.0 + 0.1 * index as f32;
                let heading = [w.at(-1.0, 0.0), w.at(0.0, -1.0), w.at(1.0, 0.0)][index % 3];
                (
                    w.rocket(w.at(0.0, 3.0 * index as f32), heading, |it| {
                        (*it.steering.turn_rate, *it.steering.guidance) = (rate, Guidance::Pursuit)
                    }),
                    rate,
                )
            })
            .collect();
        w.step();
        for _ in 0..140 {
            let before: Vec<_> = rockets.iter().map(|(rocket, _)| w.pointing(*rocket)).collect();
            for ((rocket, _), heading) in rockets.iter().zip(&before) {
                let abeam = w.yaw(120.0) * heading * 1e4;
                w.order(*rocket, RocketCommand::ChasePoint(abeam));
            }
            w.step();
            for ((rocket, rate), heading) in rockets.iter().zip(before) {
                let turned = degrees_between(heading, w.pointing(*rocket));
                assert!(
                    turned <= rate / 60.0 + 0.002 && (turned > 2.8 || w.time < 0.05),
                    "{turned}"
                );
            }
        }
    });
}

#[test]
fn angular_velocity_mode_spins_the_body_and_eases_in() {
    each_space(|w| {
        let enemy = w.enemy(w.at(0.0, 60.0));
        let rocket = w.fire(|it| *it.steering.turn_mode = TurnMode::AngularVelocity);
        w.run(0.1);
        let node = &w.graph()[rocket];
        let spin = match w.space {
            Space::ThreeD => node.as_rigid_body().ang_vel().y,
            _ => node.as_rigid_body2d().ang_vel(),
        };
        assert_near(spin.to_degrees(), 180.0, 1.0);
        let rows = w.trace(rocket, 5.0);
        let turns = rows.windows(2).map(|pair| degrees_between(pair[0][1], pair[1][1]));
        assert!(turns.filter(|turn| (0.1..2.5).contains(turn)).count() > 8);
        w.ended(Ending::Hit(enemy));
    });
}

#[test]
fn instant_turn_snaps() {
    each_way(|w| {
        let enemy = w.enemy(w.at(-15.0, 0.0));
        w.fire(|it| *it.steering.turn_mode = TurnMode::Instant);
        w.run(1.0);
        assert_near(w.ended(Ending::Hit(enemy)), 14.4 / 30.0, 0.005);
    });
}

#[test]
fn any_forward_axis_flies_nose_first() {
    each_way(|w| {
        for axis in [Axis::PlusX, Axis::MinusX, Axis::PlusY, Axis::MinusY, Axis::MinusZ] {
            let w = &mut w.another();
            let enemy = w.enemy(w.at(30.0, 30.0));
            let rocket = w.fire(|it| (*it.shape.forward, *it.steering.delay) = (axis, 0.02));
            let rows = w.trace(rocket, 5.0);
            // A node that is placed flies the way that it faces, and a launch turns the nose ahead.
            let start = if w.way == Way::Batched { w.at(1.0, 0.0) } else { axis.vector(w.space) };
            assert!(degrees_between(rows[0][1], start) < 0.01);
            assert!(rows.windows(2).all(|it| degrees_between(it[1][0] - it[0][0], it[0][1]) < 1.6));
            w.ended(Ending::Hit(enemy));
        }
    });
}

#[test]
fn the_tip_follows_the_path_whatever_the_nose_offset() {
    each_way(|w| {
        let tips = [0.0, 2.0].map(|offset| {
            let w = &mut w.another();
            w.enemy(w.at(-20.0, 30.0));
            let rocket =
                w.rocket(w.at(-offset, 0.0), w.at(1.0, 0.0), |it| *it.shape.nose_offset = offset);
            w.trace(rocket, 5.0)
                .iter()
                .map(|[at, heading]| at + heading * offset)
                .collect::<Vec<_>>()
        });
        assert_eq!(tips[0].len(), tips[1].len());
        assert!(tips[0].iter().zip(&tips[1]).all(|(a, b)| (a - b).norm() < 1e-3));
    });
}

#[test]
fn a_flat_rocket_keeps_its_drawing_layer_and_ignores_its_targets() {
    for way in Way::ALL {
        let w = &mut World::new(Space::TwoD, way);
        let enemy = w.enemy(Vec3::new(10.0, 20.0, -7.0));
        let rocket = w.rocket(Vec3::z() * 3.0, Vec3::x(), |_| {});
        assert!(w.trace(rocket, 3.0).iter().all(|[at, _]| at.z == 3.0));
        w.ended(Ending::Hit(enemy));
        assert_eq!(w.outcomes()[0].1.position.z, 3.0);
    }
}

#[test]
fn deviation_shows_and_still_hits() {
    let flourishes: [fn(&mut Deviation); 3] =
        [|it| *it.weave = 40.0, |it| *it.corkscrew = 40.0, |it| *it.loft = 60.0];
    each_way(|w| {
        for (flourish, distance) in
            flourishes.into_iter().flat_map(|it| [(it, 25.0), (it, 60.0), (it, 140.0)])
        {
            let w = &mut w.another();
            let enemy = w.enemy(w.at(distance, 0.0));
            let rocket = w.fire(|it| flourish(&mut it.deviation));
            let rows = w.trace(rocket, 10.0);
            let strayed =
                rows.iter().map(|[at, _]| at.cross(&w.at(1.0, 0.0)).norm()).fold(0.0, f32::max);
            assert!(strayed > 1.0 || distance < 30.0, "{strayed}");
            assert!(w.ended(Ending::Hit(enemy)) < 2.0 * distance / 30.0);
        }
    });
}

#[test]
fn motor_ejects_ignites_burns_out_and_falls() {
    each_way(|w| {
        let rocket = w.fire(|Rocket { motor, .. }| {
            (*motor.launch_speed, *motor.ignition_delay, *motor.acceleration) =
                (Some(5.0), 0.5, 50.0);
            (*motor.burn_time, *motor.gravity) = (Some(6.0), 10.0);
        });
        let mut velocity_after = |seconds| {
            w.run(seconds);
            w.velocity(rocket)
        };
        let [ejected, thrusting, cruising, falling] =
            [0.5, 0.25, 5.75, 2.0].map(&mut velocity_after);
        let ahead = w.at(1.0, 0.0);
        assert!((ejected - ahead * 5.0 + Vec3::y() * 5.0).norm() < 0.01);
        assert_near(thrusting.dot(&ahead), 17.5, 0.01);
        assert!((cruising - ahead * 30.0).norm() < 0.05);
        assert_near(falling.y, -20.0, 0.1);
        assert!(degrees_between(w.pointing(rocket), falling) < 1.0);
    });
}

#[test]
fn a_lag_spike_neither_tunnels_nor_breaks_the_turn_rate() {
    each_way(|w| {
        w.enemy(w.at(-500.0, 100.0));
        let turning = w.fire(|it| *it.steering.turn_rate = 90.0);
        w.wall(w.at(10.0, 200.0), 0.05, 10.0);
        w.rocket(w.at(0.0, 200.0), w.at(1.0, 0.0), |it| *it.steering.turn_rate = 0.0);
        w.run(0.1);
        let before = w.velocity(turning);
        w.dt = 0.5;
        w.step();
        assert_near(degrees_between(before, w.velocity(turning)), 45.0, 0.1);
        w.ended(Ending::Exploded(Cause::Environment));
    });
}

#[test]
fn a_rocket_goes_on_from_where_the_game_moves_it() {
    each_way_with_nodes(|w| {
        let rocket = w.fire(|_| {});
        w.run(0.5);
        let portal = w.at(0.0, 100.0);
        w.graph_mut()[rocket].set_position(portal);
        w.run(1.0 + w.dt);
        assert!((w.drawn(rocket) - w.at(30.0, 100.0)).norm() < 0.01);
    });
}

#[test]
fn a_rocket_under_a_moving_parent_flies_in_world_space() {
    each_way_with_nodes(|w| {
        let parent =
            w.add(Handle::NONE, parts::pivot(parts::posed("Ship", w.at(5.0, 5.0), w.yaw(90.0))));
        let (start, velocity) = (w.at(5.0, 5.0), w.at(20.0, 0.0));
        w.attach(parent, Drive::along(move |t| start + velocity * t));
        let rocket = w.fire(|_| {});
        w.graph_mut().link_nodes(rocket, parent);
        w.run(1.0 + w.dt);
        assert!((w.drawn(rocket) - w.at(5.0, 35.0)).norm() < 0.01);
    });
}

/// On a slow machine, the executor plays all of its lag as one tick on every fifth frame.
#[test]
fn long_ticks_do_not_change_how_long_a_flight_takes() {
    each_space(|like| {
        for rocket in ["rocket", "rocket_dumb_fire", "rocket_batched"] {
            let flight_times = |share_of_long_ticks: f32| {
                let (w, mut dice) = (&mut like.with_assets(), Dice::new(1));
                w.enemy(w.at(9.0, 0.0));
                let rocket = w.starter(rocket);
                w.launcher(Handle::NONE, Vec3::zeros(), |it| {
                    *it.rocket = Some(rocket);
                    it.set_trigger(true);
                });
                while w.time < 40.0 {
                    let is_long = dice.between(0.0, 1.0) < share_of_long_ticks;
                    w.dt = if is_long { dice.between(0.05, 0.6) } else { 1.0 / 60.0 };
                    w.step();
                }
                let flights = w.launches().into_iter().zip(w.outcomes());
                flights.map(|(launch, outcome)| outcome.0 - launch.0).collect::<Vec<_>>()
            };
            let (usual, uneven) = (flight_times(0.0)[0], flight_times(0.04));
            assert!(uneven.len() > 25, "{rocket}");
            uneven.into_iter().for_each(|seconds| assert_near(seconds, usual, 0.01));
        }
    });
}
