//! What happens when targets, turrets, rockets and whole levels are removed.

use tests::{internal::keep_pose_in_saves, *};

type Id = Handle<Node>;
const ROOT: Id = Handle::NONE;

fn remove_everything(w: &mut World) {
    let graph = w.graph_mut();
    for node in graph[graph.get_root()].children().to_vec() {
        graph.remove_node(node);
    }
}

fn threats(w: &World, node: Id) -> Vec<Threat> {
    let threat = |(_, kind): &(f32, EventKind)| match kind {
        EventKind::Threatened { target, threat, .. } if *target == node => Some(*threat),
        _ => None,
    };
    w.events.iter().filter_map(threat).collect()
}

#[test]
fn play_goes_on_after_a_blast_leaves_one_collider() {
    each_way(|like| {
        for wait in 0..16 {
            let w = &mut like.another();
            w.friend(w.at(60.0, 5.0));
            for wave in 1..=3 {
                for aside in [-1.0, 1.0] {
                    w.mortal(w.at(12.0, aside), 10.0);
                }
                w.fire(|it| *it.warhead.blast_radius = 6.0);
                w.run(0.5 + wait as f32 * w.dt);
                assert_eq!(w.kills().len(), 2 * wave);
            }
        }
    });
}

#[test]
fn play_goes_on_after_the_games_own_damage_leaves_one_collider() {
    each_space(|like| {
        for wait in 0..8 {
            let w = &mut like.another();
            w.friend(w.at(60.0, 5.0));
            for wave in 1..=3 {
                let enemies = [-1.0, 1.0].map(|aside| w.mortal(w.at(12.0, aside), 10.0));
                w.run(0.1);
                enemies.iter().for_each(|enemy| w.send(*enemy, Damage::new(50.0)));
                w.run((2 + wait) as f32 * w.dt);
                assert_eq!(w.kills().len(), 2 * wave);
            }
        }
    });
}

#[test]
fn a_warning_ends_when_the_last_homing_script_has_gone() {
    each_way(|like| {
        for has_fired in [false, true] {
            let w = &mut like.another();
            let player = w.body("Player", w.at(40.0, 0.0), RigidBodyType::Dynamic, Form::Ball(0.5));
            w.graph_mut()[player].set_tag("Enemy".into());
            w.attach(player, Inbox::default());
            let baseline = w.node_count();
            let turret = w.turret(ROOT, Vec3::zeros(), |it, _| *it.targeting.lock_time = 0.5);
            w.run(if has_fired { 0.8 } else { 0.3 });
            w.remove(turret);
            w.launches().iter().for_each(|(_, it)| w.remove(it.rocket));
            w.run(0.1);

            let heard = w.script::<Inbox>(player).threats.clone();
            assert_eq!(heard.len(), 2 + usize::from(has_fired), "{heard:?}");
            assert_eq!((heard[0], heard[heard.len() - 1]), (Threat::Locking, Threat::Over));
            let plugin = w.headless.plugin();
            assert_eq!(
                (plugin.rockets_in_flight(w.scene), plugin.time_to_impact(w.scene, player)),
                (0, None)
            );
            assert_eq!(w.node_count(), baseline);
        }
    });
}

#[test]
fn a_warning_ends_even_if_the_whole_level_is_cleared() {
    each_way(|w| {
        let enemy = w.enemy(w.at(40.0, 0.0));
        w.turret(ROOT, Vec3::zeros(), |_, _| {});
        w.run(0.3);
        remove_everything(w);
        w.run(0.1);
        w.ended(Ending::Expired);
        assert_eq!(threats(w, enemy).last(), Some(&Threat::Over));
        assert_eq!((w.headless.plugin().rockets_in_flight(w.scene), w.node_count()), (0, 1));
    });
}

#[test]
fn a_rocket_ends_once_however_its_node_goes() {
    let removals: [fn(&mut World, Id); 4] = [
        |w, rocket| w.remove(rocket),
        |w, rocket| _ = w.graph_mut()[rocket].set_lifetime(Some(0.0)),
        |w, rocket| w.graph_mut()[rocket].remove_all_scripts(),
        |w, rocket| {
            w.graph_mut()[rocket].set_enabled(false);
            w.run(0.5);
            w.remove(rocket);
        },
    ];
    each_way_with_nodes(|like| {
        for remove in removals {
            let w = &mut like.another();
            let gun = w.launcher(ROOT, Vec3::zeros(), Launcher::fire);
            w.attach(gun, Inbox::default());
            w.run(1.0);
            remove(w, w.launches()[0].1.rocket);
            w.run(12.0);
            w.ended(Ending::Expired);
            assert_near((w.outcomes()[0].1.position - w.at(30.0, 0.0)).norm(), 0.0, 1.1);
            assert_eq!(w.script::<Inbox>(gun).outcomes.len(), 1);
        }
    });
}

#[test]
fn the_engines_lifetime_on_a_rocket_prefab_makes_it_expire() {
    each_way(|w| {
        let (mut scene, root) = w.rocket_scene(|_| {});
        scene.graph[root].set_lifetime(Some(2.0));
        w.launcher(ROOT, Vec3::zeros(), |it| {
            *it.rocket = Some(parts::prefab(scene));
            it.fire();
        });
        w.run(12.0);
        assert_near(w.ended(Ending::Expired), 2.0, 1e-3);
    });
}

#[test]
fn a_rocket_that_is_its_scenes_root_ends_once() {
    each_way(|w| {
        w.switch_to(w.rocket_scene(|it| *it.motor.lifetime = 1.0).0);
        w.run(5.0);
        w.ended(Ending::Expired);
        assert_eq!(w.headless.plugin().rockets_in_flight(w.scene), 0);
    });
}

#[test]
fn smoke_from_a_cleared_level_does_not_come_back() {
    each_way(|like| {
        for wait in [0.0, 10.0] {
            let w = &mut like.another();
            let fire_from = |w: &mut World, aside| {
                let equip = |node: &mut Node| node.add_script(Trail::default());
                w.rocket_with(w.at(0.0, aside), w.at(1.0, 0.0), |_| {}, equip);
                w.run(0.5);
            };
            fire_from(w, -50.0);
            remove_everything(w);
            w.run(wait);
            fire_from(w, 50.0);
            let asides: Vec<_> = w.smoke().map(|it| it.dot(&w.at(0.0, 1.0))).collect();
            assert!(!asides.is_empty() && asides.iter().all(|aside| *aside > 0.0), "{asides:?}");
        }
    });
}

/// A world in a new engine that goes on from a saved game of `w`.
fn reloaded(w: &mut World, mut engine: World) -> World {
    engine.switch_to(engine.headless.load_bytes(&w.save()).unwrap());
    engine.time = w.time;
    engine
}

#[test]
fn a_starter_battle_with_flares_resumes_to_the_same_outcomes_from_any_tick() {
    each_space(|like| {
        let scale = if like.space == Space::TwoD { 0.35 } else { 1.0 };
        let (mut dice, mut decoyed) = (Dice::new(7), 0);
        for round in 0..13 {
            println!("round {round}");
            let w = &mut like.with_assets();
            for (name, aside) in [("turret", -6.0), ("turret_swarm_pod", 6.0)] {
                w.place(&w.starter(name), w.at(0.0, aside) * scale);
            }
            for aside in [-12.0, 0.0, 12.0] {
                let enemy = w.place(&w.starter("enemy"), Vec3::zeros());
                let (at, velocity) =
                    (w.at(32.0, aside) * scale, w.at(0.0, dice.between(-3.0, 3.0)) * scale);
                w.graph_mut()[enemy].set_position(at);
                w.set_velocity(enemy, velocity);
                *w.script::<Health>(enemy).max = 400.0;
                let dispenser = w.place(&w.starter("flare_dispenser"), Vec3::zeros());
                w.graph_mut().link_nodes(dispenser, enemy);
            }
            w.graph_mut().linear_iter_mut().for_each(keep_pose_in_saves);
            w.run(dice.between(0.1, 3.0));
            let resumed = &mut reloaded(w, like.with_assets());
            w.events.clear();
            w.run(5.0);
            resumed.run(5.0);

            // The engine gives new rockets other slots, and so lists one tick's endings in another order.
            let [then, now] = [&*w, &*resumed].map(|world| {
                let mut outcomes = world.outcomes();
                outcomes.sort_by(|a, b| a.0.total_cmp(&b.0));
                outcomes
            });
            assert_eq!((then.len(), w.kills()), (now.len(), resumed.kills()));
            for ((then, first), (now, second)) in then.into_iter().zip(now) {
                assert_eq!(first.ending, second.ending);
                assert_near(now, then, 1e-3);
                assert_near((first.position - second.position).norm(), 0.0, 0.02);
                decoyed += usize::from(first.ending == Ending::Exploded(Cause::Decoy));
            }
        }
        assert!(decoyed > 5, "{decoyed}");
    });
}

#[test]
fn things_can_be_removed_disabled_and_saved_at_any_tick() {
    each_way(|like| {
        let project = Project::empty();
        let (mut scene, root) =
            like.rocket_scene(|it| (*it.warhead.blast_radius, *it.motor.lifetime) = (4.0, 1.0));
        scene.graph[root].add_script(Trail::default());
        project.save("data/rocket.rgs", &mut scene);
        let (mut launched, mut killed) = (0, 0);
        for seed in 0..30 {
            println!("seed {seed}");
            let (mut w, mut dice) = (project.world(like), Dice::new(seed));
            let rocket = Some(w.request("data/rocket.rgs"));
            w.turret(ROOT, Vec3::zeros(), |_, it| {
                (*it.rocket, *it.firing.interval) = (rocket, 0.15)
            });
            let most_enemies = dice.pick(&[2, 3, 8]);

            for _ in 0..150 {
                let enemies =
                    w.graph().linear_iter().filter(|it| it.has_script::<Target>()).count();
                let nodes: Vec<_> = w
                    .graph()
                    .pair_iter()
                    .map(|it| it.0)
                    .filter(|it| *it != w.graph().get_root())
                    .collect();
                match dice.between(0.0, 60.0) as u32 {
                    _ if enemies < 2 && dice.pick(&[true, false, false]) || nodes.is_empty() => {
                        for _ in enemies..most_enemies {
                            w.mortal(w.at(8.0, 0.0) + w.space.flatten(dice.point(2.0)), 60.0);
                        }
                    }
                    0..=3 => w.remove(dice.pick(&nodes)),
                    4..=7 => {
                        _ = w.graph_mut()[dice.pick(&nodes)].set_enabled(dice.pick(&[true, false]))
                    }
                    8 => {
                        let events = std::mem::take(&mut w.events);
                        w = reloaded(&mut w, project.world(like));
                        w.events = events;
                    }
                    _ => {}
                }
                w.step();
            }
            remove_everything(&mut w);
            w.run(2.0);

            // A reloaded scene may give a new rocket the handle of one that has ended.
            let mut started: Vec<_> = w.launches().iter().map(|(_, it)| it.rocket).collect();
            let mut ended: Vec<_> = w.outcomes().iter().map(|(_, it)| it.rocket).collect();
            started.sort();
            ended.sort();
            assert_eq!(started, ended);
            for (_, event) in &w.events {
                if let EventKind::Threatened { target, .. } = event {
                    assert_eq!(threats(&w, *target).last(), Some(&Threat::Over));
                }
            }
            assert_eq!((w.headless.plugin().rockets_in_flight(w.scene), w.node_count()), (0, 1));
            (launched, killed) = (launched + started.len(), killed + w.kills().len());
        }
        assert!(launched > 50 && killed > 30, "{launched} launched and {killed} killed");
    });
}

#[test]
fn a_rocket_that_has_lost_a_script_in_flight_is_still_removed_when_it_ends() {
    each_way_with_nodes(|w| {
        w.wall(w.at(10.0, 0.0), 1.0, 5.0);
        let rocket = w.fire(|_| {});
        w.attach(rocket, RocketLog::default());
        w.attach(rocket, Inbox::default());
        w.run(0.1);
        w.graph_mut()[rocket].remove_script(2);
        w.run(1.0);
        w.ended(Ending::Exploded(Cause::Environment));
        assert!(!w.graph().is_valid_handle(rocket));
    });
}
