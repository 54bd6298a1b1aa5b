//! A turret that holds fire to save shots never makes the defence worse.

mod defences;

use tests::*;

type Id = Handle<Node>;

fn high_mortar(w: &mut World, at: Vec3) -> Id {
    let shell = w.ammo(|it| {
        (*it.steering.turn_rate, *it.motor.burn_time, *it.motor.speed) = (0.0, Some(0.0), 24.0);
        *it.warhead.damage = 120.0;
    });
    w.turret(Id::NONE, at, |turret, launcher| {
        (*launcher.rocket, *launcher.formation.trajectory) = (shell, Trajectory::High);
        (*launcher.firing.interval, *turret.targeting.line_of_sight) = (2.0, false);
    })
}

fn zigzag(w: &mut World) -> Id {
    let corner = |index| w.at(40.0 - 3.5 * index as f32, if index % 2 == 0 { 5.0 } else { -5.0 });
    w.route(&Vec::from_iter((0..7).map(corner)))
}

/// How long a lone enemy takes to die with Avoid Overkill on, over the time with it off.
fn slowdown(like: &World, build: impl Fn(&mut World)) -> f32 {
    let [on, off] = [true, false].map(|avoids| {
        let w = &mut like.another();
        build(w);
        for turret in w.nodes_with::<Turret>() {
            *w.script::<Turret>(turret).targeting.avoid_overkill = avoids;
        }
        w.run(16.0);
        w.last_kill()
    });
    on / off
}

#[test]
fn shells_lead_along_a_route() {
    each_way(|w| {
        let route = zigzag(w);
        let walker = w.walker(route, 1e6, 4.0);
        high_mortar(w, Vec3::zeros());
        w.run(15.5);
        assert!(w.endings().len() >= 5 && w.endings().iter().all(|it| *it == Ending::Hit(walker)));
    });
}

#[test]
fn a_high_mortar_lets_nobody_past_a_gun_that_holds_the_road() {
    each_way(|like| {
        for has_mortar in [false, true] {
            let w = &mut like.another();
            let route = zigzag(w);
            w.turret(Id::NONE, w.at(12.0, 0.0), |turret, gun| {
                (*turret.range, *turret.targeting.preference) = (16.0, Preference::First);
                (*gun.overrides.damage, *gun.overrides.speed) = (Some(10.0), Some(80.0));
                (*gun.overrides.turn_rate, *gun.firing.interval) = (Some(0.0), 0.1);
            });
            if has_mortar {
                high_mortar(w, w.at(-5.0, 9.0));
            }
            for _ in 0..12 {
                w.walker(route, 100.0, 5.0);
                w.run(1.2);
            }
            w.run(13.0);
            assert_eq!((w.kills().len(), w.leaks()), (12, 0));
        }
    });
}

#[test]
fn a_shield_hit_box_armour_or_healing_does_not_make_a_kill_slower() {
    each_way(|like| {
        for protection in ["shield", "hit box", "armour", "healing"] {
            let slowdown = slowdown(like, |w| {
                let enemy = w.mortal(w.at(40.0, 0.0), 100.0);
                match protection {
                    "shield" => _ = w.dome(enemy, 2.0, Some(1000.0)),
                    "hit box" => {
                        let plate = w.collider(enemy, Vec3::zeros(), Form::Ball(0.6), true);
                        w.attach(plate, tuned(|it: &mut HitBox| *it.multiplier = 0.2));
                    }
                    "armour" => w.attach(enemy, tuned(|it: &mut Armour| *it.flat = 80.0)),
                    _ => {
                        *w.script::<Health>(enemy).max = 600.0;
                        w.attach(
                            enemy,
                            tuned(|it: &mut Regeneration| {
                                (*it.per_second, *it.delay) = (150.0, 0.0)
                            }),
                        );
                    }
                }
                for aside in [-5.0, 0.0, 5.0] {
                    w.turret(Id::NONE, w.at(0.0, aside), |_, _| {});
                }
            });
            assert!(slowdown < 1.02, "{protection}: {slowdown}");
        }
    });
}

#[test]
fn a_games_own_health_that_takes_a_fifth_dies_as_soon_and_later_enemies_get_no_more_than_they_need()
{
    each_way(|w| {
        w.turret(Id::NONE, Vec3::zeros(), |_, it| *it.firing.interval = 0.25);
        let fight = |w: &mut World| {
            w.events.clear();
            let (enemy, start) = (w.enemy(w.at(40.0, 0.0)), w.time);
            while w.damage_to(enemy) < 500.0 {
                let left = 100.0 - 0.2 * w.damage_to(enemy);
                w.script::<Target>(enemy).report_health(left);
                w.step();
            }
            let result = ((w.time - start) as f32, w.launches().len());
            w.remove(enemy);
            w.run(11.0);
            result
        };
        // Five rockets, a quarter of a second apart, each fly for 1.3 seconds.
        assert_near(fight(w).0, 2.33, 0.05);
        let (seconds, rockets) = fight(w);
        assert!(seconds < 2.6 && rockets == 5, "{seconds} s, {rockets} rockets");
    });
}

#[test]
fn a_clump_that_one_blast_kills_gets_at_most_two_rockets() {
    each_way(|w| {
        for index in 0..6 {
            w.mortal(w.at(40.0, 0.0) + w.toward(60.0 * index as f32) * 1.2, 30.0);
        }
        let rocket = w.ammo(|it| *it.warhead.blast_radius = 6.0);
        w.turret(Id::NONE, Vec3::zeros(), |_, it| {
            (*it.rocket, *it.firing.interval) = (rocket, 0.1)
        });
        w.run(2.0);
        assert_eq!((w.launches().len(), w.kills().len()), (1, 6));
    });
}

#[test]
fn shots_pass_a_broken_shield_until_it_is_refilled() {
    each_way(|w| {
        let enemy = w.enemy(w.at(10.0, 0.0));
        let dome = w.dome(enemy, 2.0, Some(100.0));
        *w.script::<Health>(dome).remove_on_death = false;
        w.turret(Id::NONE, Vec3::zeros(), |_, _| {});
        w.run(2.5);
        w.script::<Health>(dome).refill();
        w.run(1.0);
        assert_eq!(
            Vec::from_iter(w.damage().iter().map(|it| it.victim)),
            [dome, enemy, enemy, dome]
        );
    });
}

#[test]
fn a_turret_passes_over_an_enemy_in_a_shield_that_cannot_break() {
    each_way(|w| {
        let safe = w.enemy(w.at(10.0, 8.0));
        w.dome(safe, 2.0, None);
        let open = w.enemy(w.at(25.0, -8.0));
        w.turret(Id::NONE, Vec3::zeros(), |_, _| {});
        w.run(8.5);
        assert_eq!(w.endings(), [Ending::Hit(open); 8]);
    });
}

#[test]
fn a_beam_that_warms_up_and_a_gun_share_one_slow_turret() {
    each_way(|like| {
        for (interval, speed) in [(0.12, 80.0), (1.0, 30.0)] {
            let w = &mut like.another();
            let enemy = w.enemy(w.at(20.0, 0.0));
            let around = (w.at(20.0, 0.0), w.at(0.0, 20.0));
            let circle =
                move |time: f32| around.0 * (0.4 * time).cos() + around.1 * (0.4 * time).sin();
            w.attach(enemy, Drive::along(circle));
            let turret = w.turret(Id::NONE, Vec3::zeros(), |turret, gun| {
                (*turret.traverse.yaw_rate, *gun.firing.interval) = (60.0, interval);
                (*gun.overrides.turn_rate, *gun.overrides.speed) = (Some(0.0), Some(speed));
            });
            w.attach(turret, tuned(|it: &mut Beam| *it.warm_up = 0.5));
            w.run(12.0);
            let beam_seconds = (w.damage_to(enemy) - 100.0 * w.hits() as f32) / 60.0;
            let gun_seconds = w.hits() as f32 * interval;
            assert!(beam_seconds > 4.0 && gun_seconds > 4.0, "{beam_seconds} and {gun_seconds}");
        }
    });
}

#[test]
fn a_gun_that_cannot_tilt_holds_fire_at_what_is_above_it_but_not_at_something_tall() {
    for way in Way::ALL {
        let w = &mut World::new(Space::ThreeD, way);
        w.enemy(w.at(15.0, 0.0) + Vec3::y() * 3.0);
        let turret = w.turret(Id::NONE, Vec3::zeros(), |_, it| *it.overrides.turn_rate = Some(0.0));
        *w.script::<Turret>(turret).yaw_hinge = turret;
        w.run(2.0);
        assert_eq!(
            (w.launches().len(), w.script::<Turret>(turret).status()),
            (0, TurretStatus::OutOfArc)
        );
        let form = Form::Box(Vec3::new(1.0, 8.0, 1.0));
        let tower = w.body("Tower", w.at(20.0, 5.0) + Vec3::y() * 3.0, RigidBodyType::Static, form);
        w.attach(tower, Target::default());
        w.run(1.5);
        w.ended(Ending::Hit(tower));
    }
}

#[test]
fn a_guided_rocket_is_not_fired_beyond_its_fuel() {
    each_way(|w| {
        w.enemy(w.at(45.0, 0.0));
        let rocket = w.ammo(|it| *it.motor.lifetime = 1.0);
        let turret = w.turret(Id::NONE, Vec3::zeros(), |_, it| *it.rocket = rocket);
        w.run(1.0);
        assert_eq!(
            (w.launches().len(), w.script::<Turret>(turret).status()),
            (0, TurretStatus::OutOfReach)
        );
        let near = w.enemy(w.at(30.0, 0.0));
        w.run(1.3);
        w.ended(Ending::Hit(near));
    });
}

#[test]
fn a_ships_sluggish_rocket_that_inherits_its_velocity_hits_as_an_unguided_one_does() {
    each_way(|like| {
        for turn_rate in [0.0, 12.0, 40.0] {
            let w = &mut like.another();
            let enemy = w.enemy(w.at(0.0, 35.0));
            let ship = w.body(
                "Ship",
                w.at(-18.0, 0.0),
                RigidBodyType::KinematicVelocityBased,
                Form::Ball(1.0),
            );
            w.set_velocity(ship, w.at(12.0, 0.0));
            let rocket = w
                .ammo(|it| (*it.motor.inherit_velocity, *it.steering.turn_rate) = (1.0, turn_rate));
            w.turret(ship, Vec3::zeros(), |_, it| {
                (*it.rocket, *it.firing.interval, *it.firing.magazine) = (rocket, 0.5, Some(5));
                *it.firing.reload_time = None;
            });
            w.run(4.5);
            assert_eq!(w.endings(), [Ending::Hit(enemy); 5], "at {turn_rate}");
        }
    });
}

#[test]
fn a_shorter_interval_counts_at_once() {
    each_way(|w| {
        w.enemy(w.at(10.0, 0.0));
        let turret = w.turret(Id::NONE, Vec3::zeros(), |_, it| *it.firing.interval = 5.0);
        w.attach(turret, tuned(|it: &mut Beam| *it.pulse_interval = Some(5.0)));
        w.run(1.0);
        w.events.clear();
        *w.script::<Launcher>(turret).firing.interval = 0.5;
        *w.script::<Beam>(turret).pulse_interval = Some(0.5);
        w.run(0.52);
        assert_eq!((w.launches().len(), w.damage().len()), (1, 1));
    });
}

#[test]
fn a_range_that_is_raised_past_a_shells_reach_is_logged_once() {
    with_own_log(|| {
        each_way(|w| {
            let mortar = high_mortar(w, Vec3::zeros());
            w.run(1.0);
            for range in [55.0, 70.0, 90.0] {
                *w.script::<Turret>(mortar).range = range;
                w.run(1.0);
                assert_eq!(w.warnings().is_empty(), range == 55.0);
            }
            w.assert_one_warning(&["Range has been raised past"]);
        });
    });
}
