//! Choosing, aiming and holding fire.

use tests::*;

type Id = Handle<Node>;
const ROOT: Id = Handle::NONE;

fn turret(w: &mut World, tune: impl FnOnce(&mut Turret, &mut Launcher)) -> Id {
    w.turret(ROOT, Vec3::zeros(), tune)
}

/// A turret with both hinges and a barrel. Returns it and its muzzle.
fn hinged(w: &mut World, parent: Id, barrel: f32) -> (Id, Id) {
    let turret = w.turret(parent, Vec3::zeros(), |_, _| {});
    let yaw = w.pivot(turret, Vec3::zeros());
    let pitch = w.pivot(yaw, Vec3::zeros());
    let muzzle = w.pivot(pitch, w.at(barrel, 0.0));
    let script = w.script::<Turret>(turret);
    (*script.yaw_hinge, *script.pitch_hinge) = (yaw, pitch);
    *w.script::<Launcher>(turret).muzzles = vec![muzzle];
    (turret, muzzle)
}

fn aim_error(w: &World, muzzle: Id, target: Id) -> f32 {
    degrees_between(w.pointing(muzzle), w.drawn(target) - w.drawn(muzzle))
}

fn status(w: &mut World, turret: Id) -> TurretStatus {
    w.script::<Turret>(turret).status()
}

#[test]
fn turret_swings_at_its_rate_fires_when_lined_up_and_returns_to_rest() {
    each_way(|w| {
        let enemy = w.mortal(w.toward(93.0) * 30.0, 100.0);
        w.enemy(w.at(51.0, 0.0));
        let turret = turret(w, |it, _| *it.traverse.yaw_rate = 90.0);
        w.run(0.5);
        assert_near(degrees_between(w.pointing(turret), w.at(1.0, 0.0)), 45.0, 0.01);
        assert_eq!(status(w, turret), TurretStatus::Turning);
        w.run(2.0);
        assert_near(w.launches()[0].0, 1.0, 0.02);
        assert_eq!(
            (w.locks(), w.kills(), status(w, turret)),
            (vec![enemy], vec![enemy], TurretStatus::NoTarget)
        );
        w.run(3.0);
        assert!(degrees_between(w.pointing(turret), w.at(1.0, 0.0)) < 0.01);
    });
}

#[test]
fn its_rocket_starts_locked_on_its_target_and_not_on_the_nearest() {
    each_way(|w| {
        w.enemy(w.at(-5.0, 0.0));
        let ahead = w.enemy(w.at(30.0, 0.0));
        turret(w, |it, _| (*it.traverse.yaw_min, *it.traverse.yaw_max) = (-45.0, 45.0));
        w.step();
        assert_eq!(w.locks(), [ahead]);
    });
}

#[test]
fn turret_prefers_as_set() {
    each_way(|w| {
        let preferences = [
            Preference::Nearest,
            Preference::Weakest,
            Preference::Strongest,
            Preference::Priority,
            Preference::LeastTurn,
        ];
        for (index, preference) in preferences.into_iter().enumerate() {
            let w = &mut w.another();
            let enemies = [
                (90.0, 10.0, 500.0),
                (120.0, 20.0, 200.0),
                (150.0, 20.0, 900.0),
                (-90.0, 20.0, 500.0),
                (5.0, 40.0, 500.0),
            ]
            .map(|(bearing, distance, health)| w.mortal(w.toward(bearing) * distance, health));
            *w.script::<Target>(enemies[3]).priority = 2.0;
            let turret = turret(w, |it, _| *it.targeting.preference = preference);
            w.step();
            assert_eq!(w.script::<Turret>(turret).target(), Some(enemies[index]), "{preference:?}");
        }
    });
}

#[test]
fn turret_takes_the_visible_enemy_and_never_the_hidden_one() {
    each_way(|w| {
        w.wall(w.at(5.0, 0.0), 1.0, 4.0);
        w.enemy(w.at(10.0, 0.0));
        let visible = w.enemy(w.at(0.0, 20.0));
        let turret = turret(w, |_, _| {});
        w.run(3.3);
        assert_eq!(w.endings(), [Ending::Hit(visible); 3]);
        w.remove(visible);
        w.run(5.0);
        assert_eq!((w.launches().len(), status(w, turret)), (3, TurretStatus::NoLineOfSight));
    });
}

#[test]
fn a_muzzle_through_a_wall_hurts_nothing_beyond_it() {
    each_way(|w| {
        w.wall(w.at(1.0, 0.0), 0.1, 10.0);
        let enemy = w.enemy(w.at(10.0, 0.0));
        let (turret, _) = hinged(w, ROOT, 2.0);
        w.script::<Turret>(turret).attack(enemy);
        w.run(1.0);
        assert_eq!(w.launches(), []);
        w.script::<Launcher>(turret).fire();
        w.run(1.0);
        w.ended(Ending::Exploded(Cause::Environment));
        assert!((w.outcomes()[0].1.position - w.at(0.95, 0.0)).norm() < 0.01);
    });
}

#[test]
fn the_aim_point_lets_a_turret_see_over_a_lip() {
    each_way(|w| {
        let feet = w.at(20.0, 0.0);
        let enemy =
            w.add(ROOT, parts::body(parts::named("Enemy", feet), w.space, RigidBodyType::Static));
        w.collider(enemy, Vec3::y(), Form::Box(Vec3::new(1.0, 2.0, 1.0)), false);
        let mut target = Target::default();
        *target.aim_offset = Vec3::y();
        w.attach(enemy, target);
        w.body(
            "Lip",
            w.at(18.0, 0.0) + Vec3::y() * 0.25,
            RigidBodyType::Static,
            Form::Box(Vec3::new(1.0, 0.5, 1.0)),
        );
        w.turret(ROOT, Vec3::y(), |_, _| {});
        w.run(0.9);
        w.ended(Ending::Hit(enemy));
    });
}

#[test]
fn turret_keeps_its_aim_on_a_spinning_hull_however_that_is_turned() {
    each_way(|w| {
        for way in ["physics", "earlier script", "later script"] {
            let w = &mut w.another();
            let enemy = w.enemy(w.at(30.0, 10.0));
            let early = w.pivot(ROOT, Vec3::zeros());
            let (turret, muzzle) = hinged(w, ROOT, 1.0);
            let off_centre = w.at(3.0, 0.0);
            w.graph_mut()[turret].set_position(off_centre);
            let spin = w.yaw(45.0).scaled_axis();
            let hull = match way {
                "physics" => w.body(
                    "Hull",
                    Vec3::zeros(),
                    RigidBodyType::KinematicVelocityBased,
                    Form::Ball(0.1),
                ),
                "earlier script" => early,
                _ => w.pivot(ROOT, Vec3::zeros()),
            };
            parts::set_velocity(&mut w.graph_mut()[hull], Vec3::zeros(), spin);
            if way != "physics" {
                w.attach(
                    hull,
                    Drive::new(move |node, t| {
                        node.set_rotation(Rotation::from_scaled_axis(spin * t))
                    }),
                );
            }
            w.graph_mut().link_nodes(turret, hull);
            w.run(0.5);
            w.run_watching(3.0, |w| {
                assert!(aim_error(w, muzzle, enemy) < 0.1, "{way}: {}", aim_error(w, muzzle, enemy))
            });
        }
    });
}

#[test]
fn turret_aims_true_on_scaled_mirrored_tilted_and_upside_down_mounts() {
    each_way(|w| {
        let tilt = if w.space == Space::TwoD {
            Rotation::from_euler_angles(0.0, 0.0, 0.6)
        } else {
            Rotation::from_euler_angles(0.6, 0.3, -0.9)
        };
        let upside_down = Rotation::from_euler_angles(std::f32::consts::PI, 0.0, 0.0);
        let scales = [[1.0; 3], [2.0, 1.0, 1.0], [0.01; 3], [-1.0, 1.0, 1.0]].map(Vec3::from);
        let mounts = scales
            .into_iter()
            .flat_map(|scale| [Rotation::identity(), tilt, upside_down].map(|turn| (scale, turn)));
        for ((scale, rotation), scales_turret) in mounts.flat_map(|it| [(it, false), (it, true)]) {
            let w = &mut w.another();
            let enemy = w.enemy(w.toward(45.0) * 20.0 + Vec3::y() * 6.0);
            let mount = w.add(ROOT, parts::pivot(parts::posed("Mount", Vec3::zeros(), rotation)));
            let (turret, muzzle) = hinged(w, mount, 1.0);
            let scaled = if scales_turret { turret } else { mount };
            w.graph_mut()[scaled].set_scale(scale);
            let mut sizes = Vec::new();
            w.run_watching(2.5, |w| {
                let rockets = w.graph().pair_iter().filter(|(_, it)| it.name() == "Rocket");
                sizes.extend(rockets.map(|(_, it)| it.look_vector().norm()));
            });
            assert!(aim_error(w, muzzle, enemy) < 0.05 && w.hits() > 0, "{scale} {rotation}");
            assert!(sizes.iter().all(|size| (size - 1.0).abs() < 1e-3));
            assert_eq!(**w.graph()[scaled].local_transform().scale(), scale);
        }
    });
}

#[test]
fn a_long_barrel_settles_on_a_close_target_and_fires() {
    each_way(|w| {
        let enemy = w.enemy(w.at(3.2, 0.0) + Vec3::y() * 0.5);
        let (_, muzzle) = hinged(w, ROOT, 3.0);
        w.run(1.0);
        let settled = w.pointing(muzzle);
        w.run_watching(1.0, |w| assert!(degrees_between(w.pointing(muzzle), settled) < 0.01));
        assert_eq!(w.endings(), [Ending::Hit(enemy); 2]);
    });
}

#[test]
fn a_forced_target_wobbling_astern_leaves_it_at_one_stop() {
    each_way(|w| {
        let (astern, aside) = (w.at(-20.0, 0.0), w.at(0.0, 0.7));
        let marker = w.pivot(ROOT, astern);
        w.attach(marker, Drive::along(move |t| astern + aside * (10.0 * t).sin()));
        let turret = turret(w, |it, _| {
            (*it.traverse.yaw_min, *it.traverse.yaw_max) = (-90.0, 90.0);
            it.attack(marker);
        });
        w.run(1.0);
        let stop = w.pointing(turret);
        assert_near(degrees_between(stop, w.at(1.0, 0.0)), 90.0, 0.01);
        w.run_watching(3.0, |w| assert!(degrees_between(w.pointing(turret), stop) < 0.01));
        assert_eq!((w.launches().len(), status(w, turret)), (0, TurretStatus::OutOfArc));
    });
}

#[test]
fn it_swings_the_long_way_rather_than_through_its_stops() {
    each_way(|w| {
        let first = w.mortal(w.toward(140.0) * 10.0, 1.0);
        let second = w.mortal(w.toward(-140.0) * 20.0, 1.0);
        let turret =
            turret(w, |it, _| (*it.traverse.yaw_min, *it.traverse.yaw_max) = (-150.0, 150.0));
        w.run_watching(4.0, |w| {
            assert!(degrees_between(w.pointing(turret), w.at(1.0, 0.0)) <= 150.01)
        });
        assert_eq!(w.kills(), [first, second]);
    });
}

#[test]
fn pitch_limits_rule_out_what_is_too_high() {
    let w = &mut World::new(Space::ThreeD, Way::Body);
    w.enemy(Vec3::new(0.0, 10.0, 5.0));
    let turret = turret(w, |it, _| *it.traverse.pitch_max = 45.0);
    w.run(1.0);
    assert_eq!((w.launches().len(), status(w, turret)), (0, TurretStatus::OutOfArc));
    *w.script::<Turret>(turret).traverse.pitch_max = 90.0;
    w.run(1.5);
    assert_eq!(w.hits(), 1);
}

#[test]
fn turret_does_not_flicker_between_two_that_swap_nearest() {
    each_way(|w| {
        for sign in [1.0, -1.0] {
            let (enemy, way) = (w.enemy(Vec3::zeros()), w.toward(20.0 * sign));
            w.attach(enemy, Drive::along(move |t| way * (20.0 + 0.2 * sign * (15.7 * t).sin())));
        }
        turret(w, |it, _| *it.targeting.lock_time = 0.5);
        w.run(10.0);
        let locks = w.locks();
        assert!(locks.len() >= 9 && locks.iter().all(|it| *it == locks[0]), "{locks:?}");
        assert!(w.launches()[0].0 >= 0.5);
    });
}

#[test]
fn the_rest_of_a_salvo_waits_for_the_barrel() {
    each_way(|w| {
        let (first, second) = (w.enemy(w.at(20.0, 0.0)), w.enemy(w.toward(150.0) * 30.0));
        let rocket = w.ammo(|it| *it.steering.delay = 0.02);
        let turret = turret(w, |_, gun| (*gun.rocket, *gun.firing.salvo) = (rocket, 6));
        w.run(0.15);
        w.remove(first);
        w.events.clear();
        let mut shots = 0;
        w.run_watching(2.0, |w| {
            for (_, launch) in w.launches() {
                assert!(degrees_between(w.pointing(launch.rocket), w.pointing(turret)) < 0.01);
                assert!(aim_error(w, turret, second) <= 3.0);
                shots += 1;
            }
            w.events.clear();
        });
        assert!(shots >= 6);
    });
}

#[test]
fn searches_are_spread_over_ticks() {
    each_space(|w| {
        let mut dice = Dice::new(1);
        for _ in 0..500 {
            w.enemy(w.space.flatten(dice.point(100.0)));
        }
        let turrets: Vec<_> = (0..200)
            .map(|_| w.turret(ROOT, dice.point(80.0), |it, _| it.hold_fire(true)))
            .collect();
        let mut served = 0;
        w.run_watching(0.25, |w| {
            let now =
                turrets.iter().filter(|it| w.script::<Turret>(**it).target().is_some()).count();
            assert!(now - served <= 17, "{now} after {served}");
            served = now;
        });
        assert_eq!(served, 200);
    });
}

#[test]
fn an_unguided_gun_leads_a_crossing_target_from_a_moving_mount() {
    each_way(|w| {
        for (inherits, falls) in [(0.0, false), (1.0, false), (0.0, true)] {
            let w = &mut w.another();
            let enemy = w.enemy(w.at(30.0, -20.0));
            w.set_velocity(enemy, w.at(0.0, 15.0));
            let truck = w.body(
                "Truck",
                Vec3::zeros(),
                RigidBodyType::KinematicVelocityBased,
                Form::Ball(0.2),
            );
            w.set_velocity(truck, w.at(3.0, -5.0));
            let ammo = w.ammo(|it| {
                (*it.motor.speed, *it.steering.turn_rate, *it.motor.inherit_velocity) =
                    (80.0, 0.0, inherits);
                *it.motor.burn_time = falls.then_some(0.0);
            });
            w.turret(truck, Vec3::zeros(), |_, gun| {
                (*gun.rocket, *gun.firing.interval, *gun.firing.magazine) = (ammo, 0.25, Some(6));
            });
            w.run(2.5);
            assert_eq!(w.endings(), [Ending::Hit(enemy); 6]);
        }
    });
}

#[test]
fn turret_holds_fire_for_a_friend_or_its_own_hull() {
    each_way(|w| {
        w.enemy(w.at(30.0, 0.0));
        let hull =
            w.body("Hull", Vec3::zeros(), RigidBodyType::KinematicVelocityBased, Form::Ball(0.5));
        let mast = w.collider(hull, w.at(4.0, 0.0), Form::Ball(1.0), false);
        let friend = w.friend(w.at(15.0, 0.0));
        let turret = w.turret(hull, Vec3::zeros(), |_, _| {});
        for (blocker, reason) in
            [(mast, TurretStatus::HullInTheWay), (friend, TurretStatus::FriendInTheWay)]
        {
            w.run(1.0);
            assert_eq!((w.launches().len(), status(w, turret)), (0, reason));
            w.remove(blocker);
        }
        w.run(1.4);
        assert_eq!(w.hits(), 1);
    });
}

#[test]
fn turret_obeys_orders() {
    each_way(|w| {
        let (near, far) = (w.enemy(w.at(10.0, 0.0)), w.mortal(w.at(0.0, 20.0), 100.0));
        let turret = turret(w, |it, _| it.hold_fire(true));
        w.run(0.5);
        assert_eq!((w.launches().len(), status(w, turret)), (0, TurretStatus::HoldingFire));
        w.send(turret, TurretCommand::AimAt(w.at(-20.0, -20.0)));
        w.run(1.0);
        assert!(degrees_between(w.pointing(turret), w.at(-1.0, -1.0)) < 0.01);
        w.send(turret, TurretCommand::HoldFire(false));
        w.run(0.2);
        w.send(turret, TurretCommand::Attack(far));
        w.run(3.0);
        assert_eq!(
            w.endings()[..3],
            [Ending::Exploded(Cause::Arrived), Ending::Hit(far), Ending::Hit(near)]
        );
        w.send(turret, TurretCommand::AimAt(w.at(0.0, 500.0)));
        w.run(0.1);
        assert_eq!(status(w, turret), TurretStatus::OutOfRange);
        w.send(turret, TurretCommand::Release);
        w.run(0.1);
        assert_eq!(w.script::<Turret>(turret).target(), Some(near));
    });
}

#[test]
fn turret_fire_rate_does_not_depend_on_the_tick_rate() {
    each_way(|w| {
        for rate in [30.0, 60.0, 144.0, 240.0] {
            let w = &mut w.another();
            w.dt = 1.0 / rate;
            w.enemy(w.at(5.0, 0.0));
            turret(w, |_, gun| *gun.firing.interval = 0.023);
            w.run(3.0);
            assert_eq!(w.launches().len(), 131, "at {rate}");
        }
    });
}
