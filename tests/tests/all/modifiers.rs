//! Modifiers, upgrade levels and auras.

use tests::*;

type Id = Handle<Node>;

fn amounts(w: &World) -> Vec<f32> {
    w.damage().iter().map(|damage| damage.amount).collect()
}

fn level(modifiers: Vec<Modifier>) -> UpgradeLevel {
    UpgradeLevel::new("", 0, modifiers)
}

#[test]
fn overrides_come_first_then_every_add_then_every_multiply_and_each_comes_off_cleanly() {
    each_way(|w| {
        w.enemy(w.at(6.0, 0.0));
        let turret = w.turret(Id::NONE, Vec3::zeros(), |turret, launcher| {
            *launcher.overrides.damage = Some(10.0);
            turret.add_modifier(Modifier::multiply("rage", Stat::Damage, 5.0));
            turret.add_modifier(Modifier::multiply("rage", Stat::Damage, 2.0));
            turret.add_modifier(Modifier::multiply("brief", Stat::Damage, 3.0).lasting(0.5));
            launcher.add_modifier(Modifier::add("sharp", Stat::Damage, 5.0));
            launcher.add_modifier(Modifier::damage_type("sharp", "steel"));
        });
        w.run(1.5);
        assert!(w.script::<Launcher>(turret).remove_modifiers("sharp"));
        w.run(1.0);
        assert!(w.script::<Turret>(turret).remove_modifiers("rage"));
        assert!(!w.script::<Turret>(turret).remove_modifiers("brief"));
        w.run(1.0);
        assert_eq!(amounts(w), [90.0, 30.0, 20.0, 10.0]);
        let types = w.damage().into_iter().map(|damage| damage.payload.damage_type);
        assert_eq!(Vec::from_iter(types), ["steel", "steel", "", ""]);
        assert_eq!(w.warnings(), [""; 0]);
    });
}

#[test]
fn modifiers_reach_a_turrets_range_and_turn_and_a_weapons_interval_salvo_and_spread() {
    each_way(|w| {
        w.enemy(w.at(0.0, 70.0));
        let turret = w.turret(Id::NONE, Vec3::zeros(), |turret, launcher| {
            (*turret.traverse.yaw_rate, *launcher.firing.salvo_gap) = (45.0, 0.0);
            *launcher.overrides.turn_rate = Some(0.0);
        });
        w.run(0.5);
        assert_eq!(w.script::<Turret>(turret).status(), TurretStatus::NoTarget);
        *w.script::<Turret>(turret).modifiers = vec![
            Modifier::add("", Stat::Range, 25.0),
            Modifier::multiply("", Stat::TraverseRate, 4.0),
            Modifier::multiply("", Stat::Interval, 0.25),
            Modifier::add("", Stat::Salvo, 2.0),
            Modifier::add("", Stat::Spread, 10.0),
        ];
        w.run(1.4);
        assert_eq!(w.script::<Turret>(turret).modified_range(), 75.0);
        let launches = w.launches();
        assert!((0.95..1.3).contains(&launches[0].0), "{}", launches[0].0);
        assert_eq!(launches[2].0, launches[0].0);
        assert_near(launches[3].0 - launches[0].0, 0.25, 1e-3);
        let strays =
            launches.iter().map(|(_, it)| degrees_between(w.velocity(it.rocket), w.at(0.0, 1.0)));
        assert!((3.0..=10.5).contains(&strays.fold(0.0, f32::max)));
    });
}

#[test]
fn modifiers_on_one_launch_reach_its_speed_lifetime_turn_blast_and_size() {
    each_way(|like| {
        let fly = |modifier: Modifier, aside: f32| {
            let mut w = like.another();
            let near = w.enemy(w.at(30.0, aside));
            w.enemy(w.at(33.0, aside));
            let bullet = w.ammo(|it| (*it.steering.turn_rate, *it.motor.lifetime) = (0.0, 2.0));
            let launch = RocketLaunch::new(Vec3::zeros(), w.at(1.0, 0.0)).modifier(&modifier);
            w.launch(&bullet.unwrap(), &launch);
            w.run(4.0);
            (w.outcomes()[0].0, w.endings() == [Ending::Hit(near)], w.damage().len())
        };
        let (seconds, ..) = fly(Modifier::multiply("", Stat::Speed, 2.0), 0.0);
        assert_near(seconds, 29.4 / 60.0, 0.02);
        assert_near(fly(Modifier::add("", Stat::Lifetime, 1.0), 9.0).0, 3.0, 0.02);
        assert!(fly(Modifier::add("", Stat::TurnRate, 180.0), 9.0).1);
        assert_eq!(fly(Modifier::add("", Stat::BlastRadius, 5.0), 0.0).2, 2);
        assert!(!fly(Modifier::multiply("", Stat::Size, 4.0), 1.0).1);
        assert!(fly(Modifier::multiply("", Stat::Size, 6.0), 1.0).1);
    });
}

#[test]
fn a_larger_rocket_is_drawn_larger_and_its_fields_keep_their_own_values() {
    each_way_with_nodes(|w| {
        let perks =
            [Modifier::multiply("", Stat::Size, 3.0), Modifier::multiply("", Stat::Speed, 2.0)];
        let launch = RocketLaunch::new(Vec3::zeros(), w.at(1.0, 0.0)).modifiers(&perks);
        let rocket = w.launch(&w.ammo(|_| {}).unwrap(), &launch).node();
        w.run(0.2);
        assert_eq!(**w.graph()[rocket].local_transform().scale(), Vec3::repeat(3.0));
        *w.script::<Rocket>(rocket).motor.speed -= 20.0;
        w.run(0.2);
        assert_near(w.velocity(rocket).norm(), 20.0, 1e-3);
    });
}

#[test]
fn a_clusters_rockets_inherit_its_modifiers() {
    each_way(|w| {
        w.enemy(w.at(40.0, 0.0));
        let cluster = tuned(|it: &mut Cluster| (*it.rocket, *it.count) = (w.ammo(|_| {}), 2));
        let carrier = w.ammo_with(|_| {}, |node| node.add_script(cluster));
        w.turret(Id::NONE, Vec3::zeros(), |turret, launcher| {
            (*launcher.rocket, *launcher.firing.interval) = (carrier, 10.0);
            turret.add_modifier(Modifier::multiply("", Stat::Damage, 0.25));
            turret.add_modifier(Modifier::add("", Stat::Split, 1.0));
        });
        w.run(4.0);
        assert_eq!(amounts(w), [25.0; 3]);
    });
}

#[test]
fn a_beam_takes_modifiers_whether_it_is_held_or_pulses() {
    each_space(|like| {
        for pulse in [None, Some(1.0)] {
            let w = &mut like.another();
            let enemies = [10.0, 15.0, 20.0].map(|ahead| w.enemy(w.at(ahead, 0.0)));
            w.beam_turret(Vec3::zeros(), |turret, beam| {
                *beam.pulse_interval = pulse;
                turret.add_modifier(Modifier::multiply("", Stat::Interval, 0.5));
                beam.add_modifier(Modifier::add("", Stat::Damage, 40.0));
                beam.add_modifier(Modifier::add("", Stat::Pierce, 1.0));
            });
            w.run(2.0);
            for (enemy, wanted) in enemies.into_iter().zip([400.0, 400.0, 0.0]) {
                assert_near(w.damage_to(enemy), wanted, 0.1);
            }
        }
    });
}

#[test]
fn modifiers_make_a_beam_bounce_off_a_wall_and_blast_where_it_strikes() {
    each_space(|like| {
        for (stat, amount) in [(Stat::Bounce, 1.0), (Stat::BlastRadius, 12.0), (Stat::Size, 1.0)] {
            let w = &mut like.another();
            w.wall(w.at(10.5, 0.0), 1.0, 40.0);
            let enemy = w.enemy(w.at(5.0, 15.0));
            let gun = w.pivot(Id::NONE, Vec3::zeros());
            let rotation = w.yaw(45.0);
            w.graph_mut()[gun].local_transform_mut().set_rotation(rotation);
            let mut beam = tuned(|it: &mut Beam| *it.pulse_interval = Some(1.0));
            *beam.dimension = w.space.into();
            beam.set_trigger(true);
            beam.add_modifier(Modifier::add("", stat, amount));
            w.attach(gun, beam);
            w.run(0.5);
            let dealt = w.damage_to(enemy);
            match stat {
                Stat::Bounce => assert_eq!(dealt, 60.0),
                Stat::BlastRadius => assert!(dealt > 0.0 && dealt < 60.0, "{dealt}"),
                _ => assert_eq!(dealt, 0.0),
            }
        }
    });
}

#[test]
fn an_upgrade_is_one_call_which_adds_modifiers_and_swaps_nodes_and_is_saved_and_copied() {
    each_way(|w| {
        w.enemy(w.at(6.0, 0.0));
        let turret = w.turret(Id::NONE, Vec3::zeros(), |_, _| {});
        let [old, new] = [0; 2].map(|_| w.pivot(turret, Vec3::zeros()));
        let mut first = level(vec![Modifier::add("", Stat::Damage, 50.0)]);
        (first.show, first.hide) = (vec![new], vec![old]);
        let second = level(vec![Modifier::multiply("", Stat::Damage, 2.0)]);
        w.attach(turret, tuned(|it: &mut Upgrades| *it.levels = vec![first, second]));
        let shown = |w: &World, turret: Id| {
            Vec::from_iter(
                w.graph()[turret].children().iter().map(|it| w.graph()[*it].visibility()),
            )
        };
        w.run(0.5);
        assert_eq!(shown(w, turret), [true, false]);
        for can_upgrade in [true, true, false] {
            assert_eq!(w.script::<Upgrades>(turret).upgrade(), can_upgrade);
            w.run(1.0);
            assert_eq!(shown(w, turret), [false, true]);
        }
        assert_eq!(amounts(w), [100.0, 150.0, 300.0, 300.0]);

        for mut loaded in w.saved_and_loaded() {
            loaded.run(1.0);
            assert_eq!(amounts(&loaded), [300.0]);
        }
        let copy = w.copy(turret);
        *w.script::<Upgrades>(copy).level = 0;
        w.step();
        assert_eq!([shown(w, turret), shown(w, copy)], [[false, true], [true, false]]);
    });
}

#[test]
fn an_aura_speeds_its_friends_in_reach_once_and_stops_when_it_is_gone() {
    each_way(|w| {
        w.enemy(w.at(20.0, 0.0));
        let turrets =
            [0.0, 4.0, -12.0, 8.0].map(|aside| w.turret(Id::NONE, w.at(0.0, aside), |_, _| {}));
        let [carrier, _, _, rival] = turrets;
        *w.script::<Turret>(rival).side.team = 2;
        let aura = tuned(|it: &mut Aura| {
            *it.modifiers = vec![Modifier::multiply("haste", Stat::Interval, 0.5)]
        });
        w.attach(carrier, aura.clone());
        let second = w.pivot(Id::NONE, w.at(0.0, 13.0));
        w.attach(second, aura);
        let shots = |w: &mut World| {
            w.run(1.0);
            w.events.clear();
            w.run(4.0);
            turrets.map(|turret| w.launches().iter().filter(|(_, it)| it.turret == turret).count())
        };
        assert_eq!(shots(w), [4, 8, 4, 4]);
        w.remove(carrier);
        w.remove(second);
        assert_eq!(shots(w), [0, 4, 4, 4]);
    });
}

#[test]
fn an_absurd_value_is_clamped_and_logged_once() {
    for (stat, words) in
        [(Stat::Interval, "Launcher"), (Stat::Speed, "Rocket"), (Stat::Range, "Turret")]
    {
        for amount in [-1e6, f32::NAN] {
            each_way(|w| {
                w.enemy(w.at(10.0, 0.0));
                w.turret(Id::NONE, Vec3::zeros(), |turret, launcher| {
                    *launcher.firing.magazine = Some(3);
                    turret.add_modifier(Modifier::add("", stat, amount));
                });
                w.run(1.0);
                w.assert_finite();
                let warnings = w.warnings();
                assert_eq!(warnings.len(), 1, "{warnings:?}");
                assert!(warnings[0].starts_with(words) && warnings[0].contains(stat.as_ref()));
            });
        }
    }
}

#[test]
fn modifiers_and_their_time_survive_a_save_in_mid_flight() {
    each_way(|w| {
        for ahead in [30.0, 34.0] {
            w.enemy(w.at(ahead, 0.0));
        }
        w.turret(Id::NONE, Vec3::zeros(), |turret, launcher| {
            *launcher.overrides.turn_rate = Some(0.0);
            turret.add_modifier(Modifier::multiply("", Stat::Damage, 2.0).lasting(1.5));
            turret.add_modifier(Modifier::add("", Stat::Pierce, 1.0).lasting(0.5));
        });
        w.run(0.6);
        for mut loaded in w.saved_and_loaded() {
            loaded.run(2.9);
            assert_eq!(amounts(&loaded), [200.0, 200.0, 200.0, 100.0]);
        }
    });
}

#[test]
fn a_shot_that_was_saved_in_flight_still_splits_into_copies_of_itself() {
    each_way(|w| {
        w.enemy(w.at(20.0, 0.0));
        let launch = RocketLaunch::new(Vec3::zeros(), w.at(1.0, 0.0));
        w.launch(&w.ammo(|_| {}).unwrap(), &launch.modifier(&Modifier::add("", Stat::Split, 3.0)));
        w.run(0.3);
        for mut loaded in w.saved_and_loaded() {
            loaded.run(1.0);
            assert_eq!(loaded.launches().len(), 3);
        }
    });
}

#[test]
fn a_replica_flies_with_the_servers_modifiers() {
    each_way(|like| {
        let recording = HomingPlugin::default().with_launch_recording();
        let mut worlds = [World::with(like.space, like.way, None, recording), like.another()];
        let prefabs = worlds.each_mut().map(|w| {
            for [ahead, aside] in [[20.0, 5.0], [30.0, -5.0], [35.0, 8.0]] {
                w.enemy(w.at(ahead, aside));
            }
            w.ammo(|it| *it.steering.turn_rate = 0.0).unwrap()
        });
        let [server, client] = &mut worlds;
        let perks = [(Stat::TurnRate, 360.0), (Stat::Speed, 10.0), (Stat::Split, 2.0)];
        let perks = perks.map(|(stat, amount)| Modifier::add("", stat, amount));
        let launch = RocketLaunch::new(Vec3::zeros(), server.at(1.0, 0.0)).modifiers(&perks);
        server.launch(&prefabs[0], &launch);
        for _ in 0..180 {
            server.step();
            let scene = server.scene;
            for record in server.plugin_mut().take_launches(scene) {
                let sent = serde_json::to_string(&record.launch).unwrap();
                let launch: RocketLaunch = serde_json::from_str(&sent).unwrap();
                client.launch(&prefabs[1], &launch.replica());
            }
            client.step();
        }
        assert_eq!((server.hits(), client.damage().len()), (3, 0));
        for ((_, real), (_, replica)) in server.outcomes().iter().zip(client.outcomes()) {
            assert!((real.position - replica.position).norm() < 0.05, "{real:?} {replica:?}");
        }
        assert_eq!(client.hits(), 3);
    });
}
