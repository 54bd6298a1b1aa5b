//! The flight recorder, and what is read from its recordings.

use fyrox_homing::internal::recording::{FlightRecorder, Recording, MAX_RECORDING_BYTES};
use tests::{
    tools::replay::{MarkKind, Replay, ReplayView},
    *,
};

/// Plays a game that records, closes it, and opens its file.
fn recorded(like: &World, play: impl FnOnce(&mut World)) -> Replay {
    let project = Project::empty();
    let file = project.path("game.recording");
    play(&mut World::with(
        like.space,
        like.way,
        None,
        HomingPlugin::default().with_flight_recorder(&file),
    ));
    Replay { recording: Recording::load(&file).unwrap() }
}

/// Clicks the first dot of a kind.
fn click(replay: &Replay, time: f32, kind: MarkKind) -> ReplayView {
    let marks = replay.view(time, Default::default()).marks;
    replay.view(time, marks.iter().find(|mark| mark.kind == kind).unwrap().id)
}

fn named(w: &mut World, node: Handle<Node>, name: &str) -> Handle<Node> {
    w.graph_mut()[node].set_name(name);
    node
}

#[test]
fn a_turret_says_what_it_did_and_why_it_passed_over_each_enemy() {
    each_way(|like| {
        let replay = recorded(like, |w| {
            let turret = w.turret(Handle::NONE, Vec3::zeros(), |turret, _| {
                (*turret.range, *turret.traverse.yaw_min, *turret.traverse.yaw_max) =
                    (20.0, -90.0, 90.0);
            });
            w.wall(w.at(4.0, 0.0), 1.0, 2.0);
            for (name, ahead, aside) in [
                ("Hider", 8.0, 0.0),
                ("Sneak", -9.0, 0.0),
                ("Near", 8.0, 7.0),
                ("Next", 9.0, -9.0),
                ("Far", 10.0, 24.0),
            ] {
                let enemy = w.enemy(w.at(ahead, aside));
                named(w, enemy, name);
            }
            w.run(2.0);
            w.script::<Turret>(turret).hold_fire(true);
            w.run(1.0);
        });
        let view = click(&replay, 1.5, MarkKind::Turret);
        let wanted = [
            "Near",
            "1. Hider was hidden behind Wall.",
            "2. Sneak was outside the arc that it can turn through.",
            "3. Next could have been attacked, but was not its choice.",
            "4. Far was beyond its Range.",
        ];
        assert!(
            view.story.len() == 5
                && view.story.iter().zip(wanted).all(|(line, words)| line.contains(words)),
            "{:#?}",
            view.story
        );
        let (wall, _) = view.labels.iter().find(|(_, label)| label == "Wall").unwrap();
        assert_near((wall - like.at(3.5, 0.0)).norm(), 0.0, 0.01);
        assert!(view
            .lines
            .iter()
            .any(|line| line.ink == tools::gizmos::ARC_LIMIT && line.points.len() > 10));
        assert_eq!(
            click(&replay, 2.8, MarkKind::Turret).story[0],
            "Gun was told by the game to hold fire."
        );
    });
}

#[test]
fn a_rocket_says_what_it_chased_where_it_lost_it_and_why_it_ended() {
    each_way(|like| {
        let replay = recorded(like, |w| {
            let (first, second) = (w.mortal(w.at(30.0, 0.0), 10.0), w.enemy(w.at(60.0, 0.0)));
            named(w, first, "First");
            named(w, second, "Second");
            w.wall(w.at(45.0, 0.0), 1.0, 6.0);
            w.fire(|it| *it.motor.speed = 20.0);
            w.run(0.5);
            w.send(first, Damage::new(50.0));
            w.run(3.0);
        });
        let view = click(&replay, 0.3, MarkKind::Rocket);
        let story = view.story.join(" ");
        let mut rest = story.as_str();
        for words in [
            "fired by the game",
            "went for First",
            "lost First, which had died",
            "went for Second",
            "struck Wall",
        ] {
            rest = rest.split_once(words).unwrap_or_else(|| panic!("no {words:?} in {story}")).1;
        }
        let lost = view.story.iter().position(|line| line.contains("lost")).unwrap();
        assert_near((view.labels[lost].0 - like.at(10.0, 0.0)).norm(), 0.0, 3.0);
        let deaths = replay
            .view(3.0, Default::default())
            .marks
            .into_iter()
            .filter(|it| it.kind == MarkKind::Death);
        assert_eq!(
            deaths.map(|it| it.position.map(f32::round)).collect::<Vec<_>>(),
            [like.at(30.0, 0.0)]
        );
    });
}

#[test]
fn a_game_keeps_its_last_minute_and_plays_as_it_would_unrecorded() {
    let play = |w: &mut World| {
        let waves = w.waves(&[3], |_| {});
        *w.script::<Waves>(waves).repeat = Some(1.0);
        w.turret(Handle::NONE, Vec3::zeros(), |_, _| {});
        w.run(70.0);
        format!("{:?}", w.events)
    };
    let like = &mut World::new(Space::ThreeD, Way::Bodiless);
    let mut events = String::new();
    let replay = recorded(like, |w| events = play(w));
    assert!(events == play(like));
    assert_near(replay.span()[0], 10.0, 0.2);
    assert_near(replay.span()[1], 70.0, 0.2);
}

#[test]
fn a_huge_battle_stays_within_the_cap_on_memory() {
    let w = &mut World::new(Space::TwoD, Way::Batched);
    for index in 0..600 {
        let node = w.pivot(Handle::NONE, w.at(index as f32, 0.0));
        w.attach(node, Target::default());
    }
    w.step();
    let mut recorder = FlightRecorder::new(f32::INFINITY, None);
    w.battle(|battle| (0..4000).for_each(|_| recorder.record(w.graph(), battle, [].iter(), true)));
    let moments = &recorder.recording.moments;
    let bytes: usize = moments.iter().map(|moment| moment.size()).sum();
    assert!(
        moments.len() < 4000 && (MAX_RECORDING_BYTES / 2..=MAX_RECORDING_BYTES).contains(&bytes)
    );
}

#[test]
fn a_damaged_or_foreign_recording_is_refused_by_name() {
    let project = Project::empty();
    let replay = recorded(&World::new(Space::ThreeD, Way::Body), |w| {
        w.waves(&[3], |_| {});
        w.turret(Handle::NONE, Vec3::zeros(), |_, _| {});
        w.run(2.0);
    });
    replay.recording.save(&project.path("good")).unwrap();
    let good = project.read("good");
    let refusal = |text: &str| Recording::load(&project.write("odd.recording", text)).err();
    for (text, cause) in [
        ("", "not a recording"),
        ("FTAX:scene", "not a recording"),
        (&good[..good.len() / 2], "cut short or damaged"),
        (&good.replacen("recording 1", "recording 2", 1), "another version"),
    ] {
        assert!(
            refusal(text).is_some_and(|it| it.contains("odd.recording") && it.contains(cause)),
            "{cause}"
        );
    }
    assert_eq!(refusal(&good.replace('\n', "\r\n")), None);

    let mut dice = Dice::new(3);
    for _ in 0..200 {
        let mut bytes = good.clone().into_bytes();
        let digits: Vec<_> = (0..bytes.len()).filter(|at| bytes[*at].is_ascii_digit()).collect();
        (0..5).for_each(|_| bytes[dice.pick(&digits)] = dice.pick(b"0123456789"));
        match Recording::load(&project.write("odd.recording", bytes)) {
            Ok(recording) => {
                assert!(!click(&Replay { recording }, 1.0, MarkKind::Turret).story.is_empty())
            }
            Err(refusal) => assert!(refusal.contains("odd.recording")),
        }
    }
}
