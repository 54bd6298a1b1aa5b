//! Turrets aim each weapon from its own muzzle, and fire only shots that can land.

use tests::*;

type Id = Handle<Node>;
const ROOT: Id = Handle::NONE;

/// A turret at the origin whose unguided rockets leave from twin barrels. It fires `shots` in all.
fn gun(w: &mut World, shots: u32, tune: impl FnOnce(&mut Motor)) -> Id {
    let rocket = w.ammo(|it| {
        (*it.steering.turn_rate, *it.shape.nose_offset) = (0.0, 0.6);
        tune(&mut it.motor);
    });
    let turret = w.turret(ROOT, Vec3::zeros(), |_, it| {
        (*it.rocket, *it.firing.interval) = (rocket, 0.31);
        (*it.firing.magazine, *it.firing.reload_time) = (Some(shots), None);
    });
    let muzzles = [0.7, -0.7].map(|aside| w.pivot(turret, w.at(1.2, aside)));
    *w.script::<Launcher>(turret).muzzles = muzzles.to_vec();
    turret
}

fn small_enemy(w: &mut World, at: Vec3) -> Id {
    let enemy = w.body("Enemy", at, RigidBodyType::KinematicVelocityBased, Form::Ball(0.3));
    w.attach(enemy, Target::default());
    enemy
}

fn status(w: &mut World, turret: Id) -> TurretStatus {
    w.script::<Turret>(turret).status()
}

#[test]
fn twin_barrels_both_hit_a_small_target() {
    each_way(|like| {
        for (distance, bearing) in [(3.0, 170.0), (10.0, 0.0), (25.0, -70.0), (40.0, 130.0)] {
            let w = &mut like.another();
            let enemy = small_enemy(w, w.toward(bearing) * distance + Vec3::y() * 2.0);
            gun(w, 4, |it| *it.speed = 60.0);
            w.run(4.0);
            assert_eq!(w.endings(), [Ending::Hit(enemy); 4], "at {distance}");
        }
    });
}

#[test]
fn the_starter_turret_hits_a_small_target_with_the_unguided_starter() {
    each_space(|like| {
        let scale = if like.space == Space::TwoD { 0.35 } else { 1.0 };
        for distance in [10.0, 25.0, 39.0] {
            let w = &mut like.with_assets();
            let enemy = w.body(
                "Enemy",
                w.toward(50.0) * distance * scale,
                RigidBodyType::Static,
                Form::Ball(0.3 * scale),
            );
            w.attach(enemy, Target::default());
            let turret = w.place(&w.starter("turret"), Vec3::zeros());
            *w.script::<Launcher>(turret).rocket = Some(w.starter("rocket_dumb_fire"));
            w.run(4.2);
            assert!(
                w.hits() >= 3 && w.endings().iter().all(|it| *it == Ending::Hit(enemy)),
                "{:?}",
                w.endings()
            );
        }
    });
}

#[test]
fn shells_land_anywhere_in_reach_and_are_not_fired_beyond_it() {
    each_way(|like| {
        for (ahead, up, is_in_reach) in [
            (40.0, 0.0, true),
            (49.0, 0.0, true),
            (85.0, 0.0, true),
            (40.0, 20.0, true),
            (60.0, -25.0, true),
            (99.0, 0.0, false),
        ] {
            let w = &mut like.another();
            let enemy = small_enemy(w, w.at(ahead, 0.0) + Vec3::y() * up);
            let turret = gun(w, 3, |it| *it.burn_time = Some(0.0));
            *w.script::<Turret>(turret).range = 120.0;
            w.run(7.0);
            if is_in_reach {
                assert_eq!(w.endings(), [Ending::Hit(enemy); 3], "{ahead}, {up}");
            } else {
                assert_eq!((w.launches().len(), status(w, turret)), (0, TurretStatus::OutOfReach));
            }
        }
    });
}

#[test]
fn a_shell_is_not_fired_into_a_roof_over_its_arc() {
    each_way(|w| {
        small_enemy(w, w.at(48.0, 0.0));
        let roof = w.body(
            "Roof",
            w.at(24.0, 0.0) + Vec3::y() * 3.0,
            RigidBodyType::Static,
            Form::Box(Vec3::new(20.0, 2.0, 20.0)),
        );
        let turret = gun(w, 1, |it| *it.burn_time = Some(0.0));
        w.run(2.0);
        assert_eq!((w.launches().len(), status(w, turret)), (0, TurretStatus::NoLineOfSight));
        w.remove(roof);
        w.run(3.0);
        assert_eq!(w.hits(), 1);
    });
}

#[test]
fn an_unguided_rocket_is_led_by_its_own_motor() {
    let motors: [fn(&mut Motor); 3] = [
        |it| (*it.launch_speed, *it.speed, *it.acceleration) = (Some(5.0), 60.0, 30.0),
        |it| (*it.launch_speed, *it.speed, *it.ignition_delay) = (Some(8.0), 70.0, 0.3),
        |it| (*it.launch_speed, *it.speed, *it.burn_time) = (Some(20.0), 90.0, Some(0.5)),
    ];
    each_way(|like| {
        for (index, motor) in motors.into_iter().enumerate() {
            let w = &mut like.another();
            let enemy = small_enemy(w, w.at(40.0, -22.0));
            w.set_velocity(enemy, w.at(0.0, 10.0));
            gun(w, 9, motor);
            w.run(6.0);
            assert_eq!(w.endings(), [Ending::Hit(enemy); 9], "motor {index}");
        }
    });
}

#[test]
fn two_weapons_on_one_turret_each_get_their_own_lead_and_their_turn() {
    each_way(|w| {
        let enemy = w.enemy(w.at(25.0, -25.0));
        w.set_velocity(enemy, w.at(0.0, 8.0));
        let turret = gun(w, 100, |it| *it.speed = 20.0);
        let fast = w.ammo(|it| (*it.steering.turn_rate, *it.motor.speed) = (0.0, 80.0));
        let second = w.launcher(turret, w.at(0.5, 0.0), |it| {
            (*it.rocket, *it.firing.interval) = (fast, 0.31)
        });
        w.run(5.0);
        w.script::<Turret>(turret).hold_fire(true);
        w.run(5.0);
        assert!(w.endings().iter().all(|it| *it == Ending::Hit(enemy)), "{:?}", w.endings());
        let fired = [turret, second]
            .map(|gun| w.launches().iter().filter(|(_, it)| it.launcher == gun).count());
        assert!(fired.iter().all(|count| *count >= 10), "{fired:?}");
    });
}

#[test]
fn a_gun_hits_a_target_that_circles_or_is_moved_in_steps() {
    each_way(|like| {
        for kind in ["circle", "slow circle", "steps"] {
            let w = &mut like.another();
            let (ahead, aside) = (w.at(1.0, 0.0), w.at(0.0, 1.0));
            let path = move |time: f32| {
                let (sin, cos) = (time * if kind == "circle" { 0.8 } else { 0.4 }).sin_cos();
                match kind {
                    "steps" => {
                        ahead * 30.0 + aside * (8.0 * 0.2 * (time / 0.2 + 0.01).floor() - 35.0)
                    }
                    _ => ahead * 30.0 + (ahead * cos + aside * sin) * 10.0,
                }
            };
            let enemy =
                w.body("Enemy", path(0.0), RigidBodyType::KinematicPositionBased, Form::Ball(0.5));
            w.attach(enemy, Target::default());
            w.attach(enemy, Drive::along(path));
            w.run(1.0);
            gun(w, 20, |it| *it.speed = 60.0);
            w.run(9.0);
            assert!(
                w.launches().len() == 20 && w.hits() >= 19,
                "{kind}: {} of {}",
                w.hits(),
                w.launches().len()
            );
        }
    });
}

#[test]
fn range_is_measured_to_a_big_targets_surface() {
    each_way(|like| {
        for (gap, is_attacked) in [(5.0, true), (21.0, false)] {
            let w = &mut like.another();
            let hull =
                w.body("Hull", w.at(30.0 + gap, 0.0), RigidBodyType::Static, w.slab(60.0, 6.0));
            w.attach(hull, Target::default());
            w.turret(ROOT, w.at(0.0, 1.0), |it, _| *it.range = 20.0);
            w.run(0.9);
            assert_eq!(w.endings(), [Ending::Hit(hull)][..usize::from(is_attacked)]);
        }
    });
}

#[test]
fn an_enemy_whose_head_shows_over_cover_is_hit_above_the_cover() {
    each_way(|like| {
        for (turn_rate, is_ordered, cover) in
            [(180.0, false, 1.4), (0.0, false, 1.4), (180.0, true, 1.4), (180.0, false, 2.1)]
        {
            let w = &mut like.another();
            let across = w.at(1.0, 0.0).cross(&Vec3::y()).abs();
            let upright = |w: &World, width, height| {
                Form::Box(w.at(1.0, 0.0) + across * width + Vec3::y() * height)
            };
            let enemy = w.body(
                "Enemy",
                w.at(20.0, 0.0) + Vec3::y(),
                RigidBodyType::Static,
                upright(w, 1.0, 2.0),
            );
            w.attach(enemy, Target::default());
            w.body(
                "Cover",
                w.at(18.5, 0.0) + Vec3::y() * (0.5 * cover),
                RigidBodyType::Static,
                upright(w, 10.0, cover),
            );
            let rocket = w.ammo(|it| *it.steering.turn_rate = turn_rate);
            let turret = w.turret(ROOT, Vec3::y(), |turret, it| {
                *it.rocket = rocket;
                if is_ordered {
                    turret.attack(enemy);
                }
            });
            w.run(1.9);
            if cover > 2.0 {
                assert_eq!(
                    (w.launches().len(), status(w, turret)),
                    (0, TurretStatus::NoLineOfSight)
                );
            } else {
                assert_eq!(w.endings(), [Ending::Hit(enemy); 2]);
                assert!(w.outcomes().iter().all(|(_, it)| it.position.y > cover));
            }
        }
    });
}

#[test]
fn a_weak_point_is_not_fired_at_through_its_own_hull() {
    each_way(|w| {
        let hull = w.body(
            "Hull",
            w.at(20.0, 0.0),
            RigidBodyType::KinematicPositionBased,
            w.slab(4.0, 6.0),
        );
        let mut armour = Target::default();
        *armour.targetable = false;
        w.attach(hull, armour);
        let weak_point = w.collider(hull, w.at(2.6, 0.0), Form::Ball(0.5), false);
        w.attach(weak_point, Target::default());
        let turret = w.turret(ROOT, Vec3::zeros(), |_, _| {});
        w.run(2.0);
        assert_eq!((w.launches().len(), status(w, turret)), (0, TurretStatus::NoLineOfSight));

        let turned = w.yaw(170.0);
        w.graph_mut()[hull].set_rotation(turned);
        w.run(1.1);
        w.ended(Ending::Hit(weak_point));
    });
}

#[test]
fn a_turret_passes_over_an_enemy_that_is_too_close() {
    each_way(|like| {
        for (arming_delay, min_range) in [(0.5, 0.0), (0.0, 10.0)] {
            let w = &mut like.another();
            w.enemy(w.at(0.0, 5.0));
            let far = w.mortal(w.at(25.0, 0.0), 100.0);
            let rocket = w.ammo(|it| *it.warhead.arming_delay = arming_delay);
            let turret = w.turret(ROOT, Vec3::zeros(), |turret, it| {
                (*turret.min_range, *it.rocket) = (min_range, rocket)
            });
            w.run(4.0);
            w.ended(Ending::Hit(far));
            assert_eq!(status(w, turret), TurretStatus::TooClose);
        }
    });
}

#[test]
fn only_a_rocket_that_will_arrive_makes_a_turret_hold_fire() {
    each_way(|like| {
        for failing in ["none", "too slow", "too short-lived", "off target", "walled off"] {
            let w = &mut like.another();
            let enemy = w.mortal(w.at(30.0, 0.0), 100.0);
            if failing == "too slow" {
                w.set_velocity(enemy, w.at(12.0, 0.0));
            }
            if failing == "walled off" {
                w.wall(w.at(20.0, 0.0), 1.0, 3.0);
            }
            w.rocket(
                Vec3::zeros(),
                w.toward(if failing == "off target" { 8.0 } else { 0.0 }),
                |it| {
                    *it.motor.speed = 8.0;
                    *it.motor.lifetime = if failing == "too short-lived" { 2.0 } else { 10.0 };
                    *it.steering.turn_rate = if failing == "off target" { 0.0 } else { 180.0 };
                },
            );
            w.step();
            let turret = w.turret(ROOT, w.at(30.0, -20.0), |turret, launcher| {
                *turret.targeting.aim_tolerance = 180.0;
                // Its own rocket would be no sooner.
                *launcher.overrides.speed = Some(if failing == "too slow" { 30.0 } else { 5.0 });
            });
            w.run(0.7);
            let has_fired = w.launches().iter().any(|(_, it)| it.turret == turret);
            assert_eq!(has_fired, failing != "none", "{failing}");
        }
    });
}

#[test]
fn a_proximity_fuse_goes_off_at_its_closest_and_a_hit_always_hurts() {
    each_way(|like| {
        // The surface is passed at `aside` less 0.5.
        for (fuse, aside, damage) in [
            (3.0, 0.0, Some(100.0)),
            (3.0, 2.0, Some(50.0)),
            (9.0, 3.1, Some(13.3)),
            (9.0, 3.6, None),
        ] {
            let w = &mut like.another();
            let enemy = w.enemy(w.at(20.0, aside));
            w.fire(|it| {
                *it.steering.turn_rate = 0.0;
                (*it.warhead.proximity_fuse, *it.warhead.blast_radius) = (fuse, 3.0);
            });
            w.run(2.0);
            assert_eq!(w.endings(), [Ending::Hit(enemy)][..usize::from(damage.is_some())]);
            assert_near(w.damage().iter().map(|it| it.amount).sum(), damage.unwrap_or(0.0), 0.1);
        }
    });
}

#[test]
fn lead_does_not_turn_a_seeker_off_its_own_lock() {
    each_way(|like| {
        for guidance in [Guidance::Lead, Guidance::Proportional] {
            let w = &mut like.another();
            let enemy = w.enemy(w.at(40.0, 0.0));
            w.set_velocity(enemy, w.at(0.0, 18.0));
            w.fire(|it| (*it.seeker.cone, *it.steering.guidance) = (20.0, guidance));
            w.run(4.0);
            assert_eq!(w.locks(), [enemy]);
            w.ended(Ending::Hit(enemy));
        }
    });
}
