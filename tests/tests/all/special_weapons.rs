//! Chain lightning, grenades, mines, lasting areas, and a launcher that spins up and overheats.

use tests::*;

type Id = Handle<Node>;

fn unguided(rocket: &mut Rocket) {
    *rocket.steering.turn_rate = 0.0;
}

fn shell(rocket: &mut Rocket) {
    (*rocket.steering.turn_rate, *rocket.motor.burn_time, *rocket.motor.speed) =
        (0.0, Some(0.0), 12.0);
}

/// Its top is 1 below the origin.
fn floor(w: &mut World, kind: RigidBodyType) -> Id {
    w.body("Floor", Vec3::y() * -1.5, kind, Form::Box(Vec3::new(200.0, 1.0, 200.0)))
}

#[test]
fn a_beam_chains_to_the_nearest_enemies_in_view_and_is_weaker_at_each() {
    each_space(|w| {
        let spots = [[10.0, 0.0], [10.0, 4.0], [14.0, 6.0], [20.0, 6.0], [10.0, -3.0], [26.0, 6.0]];
        let enemies = spots.map(|[ahead, aside]| w.enemy(w.at(ahead, aside)));
        w.body("Wall", w.at(10.0, -1.5), RigidBodyType::Static, Form::Ball(0.9));
        let friend = w.friend(w.at(8.0, 5.0));
        w.beam_turret(Vec3::zeros(), |_, beam| {
            (*beam.damage_per_second, *beam.pulse_interval) = (10.0, Some(10.0));
            (*beam.chain, *beam.chain_share, *beam.chain_range) = (3, 0.5, 7.0);
        });
        w.run(0.1);
        assert_eq!(enemies.map(|it| w.damage_to(it)), [100.0, 50.0, 25.0, 12.5, 0.0, 0.0]);
        assert_eq!(w.damage_to(friend), 0.0);
        w.prepare_frame();
        assert_eq!(w.battle(|battle| battle.particles.drawn()), 4);

        let client = &mut w.another();
        let replica =
            client.beam_turret(Vec3::zeros(), |_, beam| *beam.pulse_interval = Some(10.0));
        for event in
            w.pick(
                |_, kind| {
                    if let EventKind::Beam { event, .. } = kind {
                        Some(*event)
                    } else {
                        None
                    }
                },
            )
        {
            client.script::<Beam>(replica).replicate(event);
        }
        client.step();
        client.prepare_frame();
        assert_eq!(client.battle(|battle| battle.particles.drawn()), 4);
    });
}

#[test]
fn a_grenade_bounces_lies_still_and_explodes_when_its_lifetime_ends() {
    each_way(|w| {
        floor(w, RigidBodyType::Static);
        let tune = |it: &mut Rocket| {
            shell(it);
            (*it.motor.lifetime, *it.warhead.blast_radius) = (3.0, 6.0);
        };
        let grenade = w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), tune, |node| {
            node.add_script(TimedFuse::default());
            node.add_script(tuned(|it: &mut Bounce| *it.elasticity = 0.4));
        });
        w.run(2.0);
        let lying = w.snapshot(grenade).position;
        assert_near(lying.y, -0.9, 0.05);
        let enemy = w.enemy(lying + w.at(3.5, 0.0) + Vec3::y() * 0.5);
        for mut loaded in w.saved_and_loaded() {
            loaded.run(2.0);
            assert_near(loaded.ended(Ending::Exploded(Cause::TimedFuse)), 3.0, 0.02);
            assert!((loaded.outcomes()[0].1.position - lying).norm() < 1e-3);
            assert_near(loaded.damage_to(enemy), 50.0, 1.5);
        }
    });
}

#[test]
fn a_sticky_grenade_rides_its_victim() {
    each_way(|w| {
        let enemy = w.enemy(w.at(10.0, 0.0));
        let tune = |it: &mut Rocket| (*it.motor.lifetime, *it.warhead.blast_radius) = (3.0, 4.0);
        let fuse = tuned(|it: &mut TimedFuse| *it.on_enemy = false);
        w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), tune, |node| node.add_script(fuse));
        w.run(1.0);
        w.set_velocity(enemy, w.at(0.0, 8.0));
        w.run(3.0);
        w.ended(Ending::Exploded(Cause::TimedFuse));
        assert!(w.damage_to(enemy) > 90.0);
    });
}

#[test]
fn a_mine_arms_waits_and_goes_off_for_an_enemy_but_not_for_a_friend() {
    each_way(|like| {
        for falls in [true, false] {
            let w = &mut like.another();
            floor(w, RigidBodyType::Static);
            let mine = tuned(|it: &mut Mine| *it.throw_distance = 5.0);
            let tune = if falls { shell } else { unguided };
            let mine =
                w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), tune, |node| node.add_script(mine));
            w.friend(w.at(4.0, 0.0));
            let early = w.enemy(w.at(6.0, 0.0));
            w.run(0.9);
            w.remove(early);
            w.run(3.0);
            assert_near(w.snapshot(mine).position.dot(&w.at(1.0, 0.0)), 5.1, 0.2);
            let enemy = w.enemy(w.at(15.0, 0.0));
            w.set_velocity(enemy, w.at(-5.0, 0.0));
            w.run(3.0);
            assert_near(w.ended(Ending::Hit(enemy)), 5.4, 0.1);
            assert_eq!(w.damage_to(enemy), 100.0);
        }
    });
}

#[test]
fn a_turret_lays_a_mine_ahead_of_a_walker_round_a_corner() {
    each_way(|w| {
        let route = w.route(&[w.at(30.0, 10.0), w.at(25.0, 10.0), w.at(25.0, -30.0)]);
        let walker = w.walker(route, 100.0, 6.0);
        let mine = tuned(|it: &mut Mine| *it.trigger_radius = 0.5);
        let mine = w.ammo_with(unguided, |node| node.add_script(mine));
        w.turret(Id::NONE, Vec3::zeros(), |_, it| (*it.rocket, *it.firing.interval) = (mine, 99.0));
        w.run(4.0);
        w.ended(Ending::Hit(walker));
    });
}

#[test]
fn a_blast_leaves_an_area_that_hurts_and_afflicts_whoever_walks_in_until_it_ends() {
    each_way(|w| {
        w.wall(w.at(10.0, 0.0), 1.0, 20.0);
        let (inside, behind) = (w.enemy(w.at(8.5, 2.0)), w.enemy(w.at(11.5, 0.0)));
        let friend = w.friend(w.at(8.5, -2.0));
        let flames = parts::prefab(
            parts::scene_rooted_at(parts::pivot(parts::named("Fire", Vec3::zeros()))).0,
        );
        w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), unguided, |node| {
            node.add_script(tuned(|it: &mut LastingArea| {
                (*it.duration, *it.effect) = (3.1, Some(flames))
            }));
            node.add_script(tuned(|it: &mut StatusEffect| *it.slow = 0.5));
        });
        w.run(2.0);
        assert_eq!([inside, behind].map(|it| speed_factor(w.graph(), it)), [0.5, 1.0]);
        w.shift(w.at(500.0, 0.0));
        let late = w.enemy(w.at(507.5, 0.0));
        w.step();
        assert!((w.drawn(w.find("Fire")) - w.at(509.5, 0.0)).norm() < 0.2);
        w.run(3.0);
        assert_eq!([inside, behind, friend].map(|it| w.damage_to(it).round()), [62.0, 0.0, 0.0]);
        assert_near(w.damage_to(late), 27.0, 3.0);
        assert!(w.graph().find_by_name_from_root("Fire").is_none());
    });
}

#[test]
fn a_launcher_spins_up_and_overheats_as_a_pulsing_beam_does() {
    each_way(|like| {
        for is_worked in [true, false] {
            let w = &mut like.another();
            w.enemy(w.at(20.0, 0.0));
            let tune = |it: &mut Launcher| {
                let firing = &mut it.firing;
                (*firing.interval, *firing.warm_up) = (0.11, 0.5);
                (*firing.overheat_time, *firing.cool_down) = (Some(1.0), 1.5);
                it.set_trigger(!is_worked);
            };
            let launcher = match is_worked {
                true => w.turret(Id::NONE, Vec3::zeros(), |_, it| tune(it)),
                false => w.launcher(Id::NONE, Vec3::zeros(), tune),
            };
            w.beam_turret(Vec3::zeros(), |_, it| {
                (*it.pulse_interval, *it.warm_up) = (Some(0.11), 0.5);
                (*it.overheat_time, *it.cool_down) = (Some(1.0), 1.5);
            });
            w.run(2.0);
            let launcher = w.script::<Launcher>(launcher);
            assert!(launcher.is_overheated() && launcher.heat() > 0.5 && !launcher.is_ready());
            w.run(5.0);
            let pulses = w.pick(|time, kind| {
                matches!(kind, EventKind::Beam { event: BeamEvent::Struck(_), .. }).then_some(time)
            });
            assert_eq!((w.launches().len(), pulses.len()), (23, 23));
            for ((launched, _), pulse) in w.launches().into_iter().zip(pulses) {
                assert_near(launched, pulse, 2e-3);
            }
        }
    });
}
