//! A question has one answer, whoever asks it.

use std::collections::BTreeSet;
use tests::{
    tools::{battle::play, check::Code, Survey},
    *,
};

type Id = Handle<Node>;

fn refusals(w: &World) -> Vec<Refusal> {
    w.pick(|_, event| match event {
        EventKind::OrderRefused { order, .. } => Some(order.reason),
        _ => None,
    })
}

#[test]
fn an_order_to_an_unarmed_launcher_is_refused_and_not_kept() {
    each_way(|w| {
        let gun = w.launcher(Id::NONE, Vec3::zeros(), |launcher| *launcher.rocket = None);
        w.script::<Launcher>(gun).fire();
        w.run(10.0);
        *w.script::<Launcher>(gun).rocket = w.ammo(|_| {});
        w.run(1.0);
        assert_eq!((refusals(w), w.launches().len()), (vec![Refusal::Unarmed], 0));
    });
}

#[test]
fn each_weapon_of_a_turret_has_its_own_shooter() {
    each_way(|w| {
        let building = w.wall(Vec3::zeros(), 9.0, 9.0);
        let enemy = w.enemy(w.at(20.0, 0.0));
        let turret =
            w.turret(Id::NONE, Vec3::zeros(), |turret, _| *turret.targeting.line_of_sight = false);
        let second = w.launcher(turret, Vec3::zeros(), |launcher| *launcher.shooter = building);
        w.run(4.9);
        let outcomes = w.outcomes().into_iter().filter(|(_, outcome)| outcome.launcher == second);
        assert_eq!(
            Vec::from_iter(outcomes.map(|(_, outcome)| outcome.ending)),
            [Ending::Hit(enemy); 5]
        );
    });
}

#[test]
fn an_order_within_the_seeker_obeys_the_games_filter() {
    each_way(|w| {
        let [spared, _] = [0.0, 5.0].map(|aside| w.enemy(w.at(20.0, aside)));
        w.plugin_mut().set_target_filter(move |choice| choice.target != spared);
        let gun = w.launcher(Id::NONE, Vec3::zeros(), |_| {});
        w.script::<Launcher>(gun).order(SalvoOrder::at(spared).within_seeker());
        w.run(0.5);
        assert_eq!((refusals(w), w.launches().len()), (vec![Refusal::SeekerCannotLock], 0));
    });
}

#[test]
fn a_lock_on_and_a_turret_both_take_the_weak_point_that_the_hull_does_not_hide() {
    each_way(|w| {
        let boss =
            w.body("Boss", w.at(30.0, 0.0), RigidBodyType::KinematicPositionBased, Form::Ball(4.0));
        let [_, in_sight] = [w.at(6.0, 0.0), w.at(6.0, 7.0)].map(|at| {
            let weak_point = w.pivot(boss, at);
            w.attach(weak_point, Target::default());
            weak_point
        });
        let turret = w.turret(Id::NONE, Vec3::zeros(), |turret, _| turret.hold_fire(true));
        let player = w.launcher(Id::NONE, Vec3::zeros(), |_| {});
        let mut lock_on = LockOn::default();
        *lock_on.automatic = true;
        w.attach(player, lock_on);
        w.run(2.0);
        assert_eq!(w.script::<Turret>(turret).target(), Some(in_sight));
        assert_eq!(Vec::from_iter(w.script::<LockOn>(player).locks()), [in_sight]);
    });
}

#[test]
fn the_checker_warns_of_late_arming_only_for_a_shot_that_is_a_dud() {
    each_way(|like| {
        for (steering_delay, is_dud) in [(2.0, false), (0.0, true)] {
            let w = &mut like.another();
            let rocket = w.ammo(|rocket| {
                *rocket.steering.delay = steering_delay;
                *rocket.warhead.arming_delay = 2.0;
            });
            w.turret(Id::NONE, Vec3::zeros(), |_, launcher| {
                *launcher.rocket = rocket;
                *launcher.formation.pattern = Pattern::Vertical;
            });
            w.enemy(w.at(40.0, 0.0));
            assert_eq!(w.findings().iter().any(|finding| finding.code == Code::LateArming), is_dud);
            w.run(8.0);
            assert_eq!(w.hits() == 0, is_dud);
        }
    });
}

#[test]
fn the_preview_keeps_a_cluster_that_releases_itself_to_a_cap() {
    each_way(|w| {
        let (mut scene, root) = w.rocket_scene(|_| {});
        let rocket = parts::prefab(w.rocket_scene(|_| {}).0);
        let mut cluster = Cluster::default();
        *cluster.count = 32;
        *cluster.release = Release::AfterDelay;
        *cluster.rocket = Some(rocket.clone());
        scene.graph[root].add_script(cluster);
        *rocket.data_ref() =
            fyrox::resource::model::Model::new(fyrox::graph::NodeMapping::UseHandles, scene);
        let turret = w.turret(Id::NONE, Vec3::zeros(), |_, launcher| {
            *launcher.rocket = Some(rocket);
            *launcher.firing.interval = 99.0;
        });
        w.enemy(w.at(45.0, 0.0));
        let flights = play(w.graph(), &Survey::of(w.graph()), &[turret], 3.0).len();
        assert!((500..2000).contains(&flights), "{flights}");
    });
}

#[test]
fn every_kind_of_rocket_answers_alike_before_its_first_tick_and_after_its_end() {
    each_way(|w| {
        let prefab = w.ammo(|rocket| *rocket.motor.lifetime = 0.1).unwrap();
        let how = RocketLaunch::new(w.at(1.0, 2.0), w.at(1.0, 0.0)).team(3);
        let [removed, flown] = [(); 2].map(|()| w.launch(&prefab, &how));
        let snapshot = flown.snapshot(w.graph()).unwrap();
        assert_eq!((snapshot.team, snapshot.age, snapshot.position), (3, 0.0, w.at(1.0, 2.0)));
        assert!(removed.command(w.graph_mut(), RocketCommand::Remove));
        assert_eq!(removed.snapshot(w.graph()), None);
        assert_eq!(Vec::from_iter(RocketId::all(w.graph())), [flown]);

        while w.endings().is_empty() {
            w.step();
        }
        assert_eq!((w.launches().len(), w.outcomes()[0].1.rocket_id), (1, flown));
        assert_eq!(flown.snapshot(w.graph()), None);
        assert!(!flown.command(w.graph_mut(), RocketCommand::Detonate));
    });
}

#[test]
fn a_rocket_that_is_told_on_every_tick_to_chase_overshoots_as_when_told_once() {
    each_way(|like| {
        let [once, always] = [false, true].map(|repeats| {
            let w = &mut like.another();
            let enemy = w.enemy(w.at(12.0, 8.0));
            let rocket = w.fire(|rocket| {
                *rocket.steering.turn_rate = 30.0;
                *rocket.steering.overshoot = Overshoot::Detonate;
            });
            w.order(rocket, RocketCommand::Chase(enemy));
            w.run_watching(3.0, |w| {
                if repeats {
                    RocketId::from(rocket).command(w.graph_mut(), RocketCommand::Chase(enemy));
                }
            });
            w.ended(Ending::Exploded(Cause::Overshot))
        });
        assert_eq!(once, always);
    });
}

#[test]
fn max_chasers_holds_back_an_ordered_salvo_and_not_a_beam() {
    each_way(|w| {
        let enemy = w.enemy(w.at(45.0, 0.0));
        *w.script::<Target>(enemy).max_chasers = Some(1);
        w.fire(|_| {});
        w.run(0.1);
        let gun = w.launcher(Id::NONE, w.at(0.0, 3.0), |_| {});
        w.script::<Launcher>(gun).fire_at(enemy);
        let beam = w.pivot(Id::NONE, w.at(0.0, -3.0));
        w.attach(beam, Turret::default());
        w.attach(beam, Beam::default());
        w.run(1.0);
        assert_eq!((refusals(w), w.launches().len()), (vec![Refusal::TooManyChasers], 1));
        assert!(w.damage_to(enemy) > 50.0);
    });
}

#[test]
fn damage_that_the_game_sends_is_an_event_like_any_other() {
    each_space(|w| {
        let enemy = w.mortal(w.at(9.0, 0.0), 10.0);
        w.attach(enemy, Inbox::default());
        w.step();
        w.send(enemy, Damage::new(4.0));
        w.run(0.1);
        assert_eq!((w.damage_to(enemy), w.script::<Health>(enemy).current()), (4.0, 6.0));
        assert_eq!(w.script::<Inbox>(enemy).damage.len(), 1);
    });
}

#[test]
fn a_pierce_and_a_bounce_say_what_was_struck_and_an_ending_its_blast_and_damage_type() {
    each_way(|w| {
        let enemy = w.enemy(w.at(5.0, 0.0));
        let wall = w.wall(w.at(10.0, 0.0), 1.0, 5.0);
        w.wall(w.at(-10.0, 0.0), 1.0, 5.0);
        let tune = |rocket: &mut Rocket| {
            *rocket.steering.turn_rate = 0.0;
            *rocket.warhead.blast_radius = 2.0;
            *rocket.warhead.damage_type = "fire".into();
        };
        w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), tune, |node| {
            let mut bounce = Bounce::default();
            *bounce.count = 1;
            node.add_script(bounce);
            node.add_script(Pierce::default());
        });
        w.run(2.0);
        let contacts = w.pick(|_, event| match event {
            EventKind::Pierced(contact) | EventKind::Bounced(contact) => Some(*contact),
            _ => None,
        });
        let struck =
            contacts.iter().map(|contact| (contact.victim, w.graph()[contact.collider].parent()));
        assert_eq!(Vec::from_iter(struck), [(enemy, enemy), (Id::NONE, wall)]);
        assert_near((contacts[1].position - w.at(9.5, 0.0)).norm(), 0.0, 0.02);
        let (_, outcome) = w.outcomes()[0];
        assert_eq!((outcome.blast_radius, outcome.damage_type), (2.0, "fire"));
    });
}

#[test]
fn a_beam_tells_of_its_start_its_strikes_and_its_stop_and_a_replica_shows_them_with_no_damage() {
    each_space(|server| {
        let client = &mut server.another();
        let [(wall, beam), _] = [&mut *server, &mut *client].map(|w| {
            let wall = w.wall(w.at(10.0, 0.0), 1.0, 5.0);
            w.attach(wall, Health::default());
            let beam = w.pivot(Id::NONE, Vec3::zeros());
            w.attach(beam, Beam::default());
            (wall, beam)
        });
        let beam_events = |w: &World| {
            w.pick(|_, event| match event {
                EventKind::Beam { beam: node, event, .. } if *node == beam => Some(*event),
                _ => None,
            })
        };
        for tick in 0..30 {
            server.script::<Beam>(beam).set_trigger((5..15).contains(&tick));
            let heard = beam_events(server).len();
            server.step();
            for event in &beam_events(server)[heard..] {
                let sent = serde_json::to_string(event).unwrap();
                client.script::<Beam>(beam).replicate(serde_json::from_str(&sent).unwrap());
            }
            client.step();
        }

        let events = beam_events(server);
        let [BeamEvent::Started, strikes @ .., BeamEvent::Stopped] = &events[..] else {
            panic!("{events:?}");
        };
        let is_on_wall = |event: &BeamEvent| matches!(event, BeamEvent::Struck(strike) if strike.victim == wall && (strike.position - server.at(9.5, 0.0)).norm() < 0.01);
        assert!(strikes.len() == 10 && strikes.iter().all(is_on_wall), "{strikes:?}");
        assert_near(server.damage_to(wall), 10.0, 0.01);
        assert_eq!((beam_events(client), client.damage()), (events, vec![]));
    });
}

#[test]
fn a_turret_tells_of_each_target_and_each_reload() {
    each_way(|w| {
        let enemy = w.mortal(w.at(10.0, 0.0), 100.0);
        let node = w.turret(Id::NONE, Vec3::zeros(), |_, launcher| {
            *launcher.firing.magazine = Some(1);
            *launcher.firing.reload_time = Some(2.0);
        });
        w.run(3.0);
        let heard = w.pick(|time, event| {
            let what = match *event {
                EventKind::TargetTaken { turret, target, .. } => ("taken", turret, target),
                EventKind::TargetLost { turret, target, .. } => ("lost", turret, target),
                EventKind::ReloadStarted { launcher, .. } => ("reloading", launcher, enemy),
                EventKind::Reloaded { launcher, .. } => ("reloaded", launcher, enemy),
                _ => return None,
            };
            assert_eq!((what.1, what.2), (node, enemy));
            Some((what.0, time.round() as u32))
        });
        assert_eq!(heard.len(), 4, "{heard:?}");
        assert_eq!(
            BTreeSet::from_iter(heard),
            [("taken", 0), ("reloading", 0), ("lost", 0), ("reloaded", 2)].into()
        );
    });
}
