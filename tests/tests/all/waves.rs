//! Waves and spawners.

use tests::*;

/// Each event of the waves as a word, with its time.
fn story(w: &World) -> Vec<(String, f32)> {
    w.pick(|time, event| {
        let word = match event {
            EventKind::WaveStarted { wave, .. } => format!("start {wave}"),
            EventKind::Spawned { wave, .. } => format!("spawn {wave}"),
            EventKind::Leaked { .. } => "leak".to_owned(),
            EventKind::Killed(_) => "kill".to_owned(),
            EventKind::WaveCleared { wave, .. } => format!("clear {wave}"),
            EventKind::WavesEnded { leaked, .. } => format!("end {leaked}"),
            _ => return None,
        };
        Some((word, time))
    })
}

#[track_caller]
fn assert_story(found: &[(String, f32)], wanted: &[(&str, f32)], tolerance: f32) {
    let is_alike =
        found.iter().zip(wanted).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() <= tolerance);
    assert!(is_alike && found.len() == wanted.len(), "{found:?}");
}

#[test]
fn waves_keep_their_counts_gaps_and_delays_at_any_tick_rate_and_report_leaks_and_the_end() {
    each_space(|like| {
        for (rate, scale) in [(30.0, 1.0), (144.0, 1.0), (60.0, 4.0)] {
            let w = &mut like.another();
            w.dt = 1.0 / rate;
            w.set_time_scale(scale);
            let waves = w.waves(&[2, 1], |it| *it.delay = 1.0);
            *w.script::<Waves>(waves).pause = 2.0;
            let nodes = w.node_count();
            w.run(10.0 / scale);
            let found: Vec<_> =
                story(w).into_iter().map(|(word, time)| (word, time * scale)).collect();
            let wanted = [
                ("start 0", 0.0),
                ("spawn 0", 1.0),
                ("spawn 0", 1.5),
                ("leak", 3.0),
                ("leak", 3.5),
                ("clear 0", 3.5),
                ("start 1", 5.5),
                ("spawn 1", 6.5),
                ("leak", 8.5),
                ("clear 1", 8.5),
                ("end 3", 8.5),
            ];
            assert_story(&found, &wanted, 0.2);
            let script = w.script::<Waves>(waves);
            assert_eq!((script.cleared(), script.leaked(), script.has_ended()), (2, 3, true));
            assert_eq!((w.node_count(), w.warnings()), (nodes, vec![]));
        }
    });
}

#[test]
fn a_turret_with_any_kind_of_rocket_beats_them_even_if_the_dead_stay() {
    each_way(|w| {
        let (mut scene, root) =
            parts::scene_rooted_at(parts::pivot(parts::named("Enemy", Vec3::zeros())));
        scene.graph[root].add_script(Target::default());
        scene.graph[root].add_script(tuned(|it: &mut Health| *it.remove_on_death = false));
        let enemy = Some(parts::prefab(scene));
        let waves = w.waves(&[2, 2], |it| {
            (*it.enemy, *it.speed, *it.health, *it.gap) =
                (enemy.clone(), Some(3.0), Some(150.0), 2.0);
        });
        w.turret(Handle::NONE, Vec3::zeros(), |_, it| *it.firing.interval = 0.2);
        w.run(16.0);
        assert_eq!((w.kills().len(), w.hits(), w.script::<Waves>(waves).has_ended()), (4, 8, true));
        assert_eq!(story(w).last().unwrap().0, "end 0");
    });
}

#[test]
fn a_pause_or_a_save_changes_nothing() {
    each_space(|like| {
        let start = || {
            let mut w = like.with_assets();
            let enemy = Some(w.starter("enemy"));
            w.waves(&[3, 2], |it| (*it.enemy, *it.scatter) = (enemy.clone(), Vec3::repeat(1.0)));
            w.run(2.2);
            w.events.clear();
            w
        };
        let rest = |w: &mut World| {
            let from = w.time as f32;
            w.run(5.0);
            story(w).into_iter().map(|(word, time)| (word, time - from)).collect::<Vec<_>>()
        };
        let plain = rest(&mut start());
        let wanted: Vec<_> = plain.iter().map(|(word, time)| (word.as_str(), *time)).collect();
        assert_eq!(wanted.last().unwrap().0, "end 5");
        for mut loaded in start().saved_and_loaded() {
            assert_story(&rest(&mut loaded), &wanted, 0.04);
        }
        let paused = &mut start();
        paused.set_time_scale(0.0);
        paused.run(3.0);
        paused.set_time_scale(1.0);
        assert_story(&rest(paused), &wanted, 0.04);
    });
}

#[test]
fn a_lone_spawner_keeps_so_many_circling_each_beside_the_route() {
    each_space(|w| {
        w.route(&[w.at(0.0, 0.0), w.at(40.0, 0.0)]);
        let (node, enemy, scatter) =
            (w.pivot(Handle::NONE, Vec3::zeros()), w.enemy_prefab(10.0), w.at(0.0, 3.0));
        let spawner = tuned(|it: &mut Spawner| {
            (*it.enemy, *it.count, *it.max_alive, *it.gap) = (enemy, None, Some(6), 0.0);
            (*it.at_end, *it.scatter) = (RouteEnd::Loop, scatter);
        });
        w.attach(node, spawner);
        let asides = |w: &mut World| {
            let alive = w.script::<Spawner>(node).alive().to_vec();
            alive.iter().map(|it| w.drawn(*it).dot(&w.at(0.0, 1.0))).collect::<Vec<_>>()
        };
        w.run(0.2);
        let first = asides(w);
        w.run(25.0);
        assert!(
            first.len() == 6
                && first.iter().any(|it| it.abs() > 1.0)
                && first.iter().all(|it| it.abs() <= 3.0)
        );
        asides(w).into_iter().zip(first).for_each(|(now, then)| assert_near(now, then, 0.01));
        let victim = w.script::<Spawner>(node).alive()[0];
        w.remove(victim);
        w.run(0.2);
        assert_eq!((asides(w).len(), story(w).len()), (6, 7));
    });
}

#[test]
fn repeated_waves_come_faster() {
    each_space(|w| {
        let waves = w.waves(&[1], |_| {});
        *w.script::<Waves>(waves).repeat = Some(2.0);
        w.run(3.2);
        let leaks: Vec<_> = story(w).into_iter().filter(|(word, _)| word == "leak").collect();
        assert_story(&leaks, &[("leak", 2.0), ("leak", 3.0)], 0.1);
    });
}

#[test]
fn a_wave_that_cannot_be_sent_says_why_and_is_not_taken_for_beaten() {
    with_own_log(|| {
        type Mistake = fn(&mut World);
        let mistakes: [(Mistake, &str); 2] = [
            (|w| *w.script::<Spawner>(w.find("Wave 1")).enemy = None, "Enemy is empty"),
            (|w| w.remove(w.nodes_with::<Route>()[0]), "no route"),
        ];
        for (mistake, words) in mistakes {
            let w = &mut World::new(Space::ThreeD, Way::Body);
            w.waves(&[2], |_| {});
            mistake(w);
            w.run(4.0);
            assert_story(&story(w), &[("start 0", 0.0)], 0.1);
            w.assert_one_warning(&["Wave 1", words]);
        }
    });
}

#[test]
fn the_starter_waves_last_about_a_minute() {
    each_space(|like| {
        let w = &mut like.with_assets();
        w.place(&w.starter("waves"), w.at(5.0, 5.0));
        w.run(80.0);
        let (last, time) = story(w).pop().unwrap();
        assert!(last == "end 36" && (50.0..75.0).contains(&time), "{last} at {time}");
        assert_eq!(w.warnings(), [""; 0]);
    });
}
