//! The tuner's promises, tried in the real engine.

use tests::{
    tools::{
        tune::{Bench, Conditions, Dodge, Knob, Opening, Progress, Tuning, TuningGoal},
        Edit, Survey,
    },
    *,
};

type Id = Handle<Node>;

/// A starter turret on open ground, which faces `w.at(1.0, 0.0)`.
fn range(like: &World, name: &str, rocket: Option<&str>) -> (World, Id) {
    let mut w = like.with_assets();
    let turret = w.place(&w.starter(name), Vec3::zeros());
    if let Some(rocket) = rocket {
        *w.script::<Launcher>(turret).rocket = Some(w.starter(rocket));
    }
    if w.space == Space::ThreeD {
        w.body(
            "Ground",
            -Vec3::y(),
            RigidBodyType::Static,
            Form::Box(Vec3::new(900.0, 2.0, 900.0)),
        );
    }
    w.graph_mut().update_hierarchical_data();
    (w, turret)
}

fn bench(w: &World, node: Id) -> Bench {
    Bench::read(w.graph(), &Survey::of(w.graph()), node).unwrap()
}

fn tune(
    w: &World,
    node: Id,
    conditions: Conditions,
    goal: TuningGoal,
    knobs: &[Knob],
) -> (Tuning, Vec<Edit>) {
    let bench = bench(w, node);
    let tuning = bench.tune(conditions, goal, knobs, &Progress::default());
    let edits = bench.edits(w.graph(), &tuning.changes);
    (tuning, edits)
}

fn stand(w: &World, turret: Id, distance: f32) -> Vec3 {
    let pivot = tools::turret_of(w.graph(), &Survey::of(w.graph()), turret).unwrap().1;
    w.at(distance, 0.0) + if w.space == Space::TwoD { w.space.flatten(pivot) } else { Vec3::y() }
}

/// Plays one shot at a player with a body of their own, who sees the rocket as it is drawn.
fn escapes(w: &mut World, turret: Id, conditions: Conditions, dodge: Dodge, speed: f32) -> bool {
    *w.script::<Launcher>(turret).firing.interval = 600.0;
    let player = w.enemy(stand(w, turret, conditions.distance));
    while w.launches().is_empty() {
        w.step();
    }
    let rocket = w.launches()[0].1.rocket;
    w.run(conditions.reaction);
    let mut bearing = match dodge.opening {
        Opening::Stand => None,
        Opening::Run(degrees) => Some(degrees),
    };
    let mut was_near = false;
    while w.outcomes().is_empty() {
        let (seen, here) = (w.snapshot(rocket), **w.graph()[player].local_transform().position());
        let gap = here - seen.position;
        let is_near = gap.norm() < dodge.sidestep_within && gap.dot(&w.velocity(rocket)) > 0.0;
        if is_near && !was_near {
            let coming = gap.dot(&w.toward(90.0)).atan2(gap.dot(&w.toward(0.0))).to_degrees();
            let goes_left = bearing.is_some_and(|it| (it - coming).to_radians().sin() > 0.0);
            bearing =
                Some(coming + if goes_left { -dodge.sidestep_angle } else { dodge.sidestep_angle });
        }
        was_near = is_near;
        w.set_velocity(player, bearing.map_or(Vec3::zeros(), |it| w.toward(it) * speed));
        w.step();
    }
    w.step();
    w.damage_to(player) == 0.0
}

#[test]
fn a_player_a_tenth_faster_than_the_goal_escapes_and_one_a_tenth_slower_is_hit() {
    each_space(|like| {
        let (scale, pace) = if like.space == Space::TwoD { (0.35, 0.65) } else { (1.0, 1.0) };
        for (rocket, speed, reaction) in
            [("rocket", 6.0, 0.4), ("rocket_dodgeable", 4.0, 0.25), ("rocket_batched", 9.0, 0.2)]
        {
            let (speed, conditions) = (
                speed * pace,
                Conditions { distance: 30.0 * scale, reaction, ..Conditions::default() },
            );
            let (w, turret) = range(like, "turret", Some(rocket));
            let (tuning, _) =
                tune(&w, turret, conditions, TuningGoal::Dodgeable { speed }, &[Knob::TurnRate]);
            println!("{rocket}: {} {:?}", tuning.verdict(), tuning.after.lines());
            assert!(tuning.is_met && tuning.after.escape.unwrap().speed <= speed);
            let plays = |dodge, speed| {
                let (mut w, turret) = range(like, "turret", Some(rocket));
                bench(&w, turret)
                    .edits(w.graph(), &tuning.changes)
                    .into_iter()
                    .for_each(|it| w.put(it));
                escapes(&mut w, turret, conditions, dodge, speed)
            };
            let advised = tuning.after.escape.unwrap().dodge;
            assert!(plays(advised, 1.1 * speed));

            // The slower player also tries moves that the tuner never did.
            let mut dice = Dice::new(16);
            let own = (0..12).map(|it| Dodge {
                opening: if it % 4 == 0 {
                    Opening::Stand
                } else {
                    Opening::Run(dice.between(0.0, 140.0))
                },
                sidestep_within: if it % 4 == 1 { 0.0 } else { dice.between(2.0, 25.0) * scale },
                sidestep_angle: dice.between(50.0, 140.0),
            });
            for dodge in own.chain([advised]) {
                assert!(!plays(dodge, 0.9 * speed), "{dodge:?}");
            }
        }
    });
}

/// The time at which a still enemy with some health dies.
fn real_time_to_kill(w: &mut World, turret: Id, conditions: Conditions) -> f32 {
    w.mortal(stand(w, turret, conditions.distance), conditions.health);
    let mut ticks = 0;
    while w.kills().is_empty() && ticks < 3600 {
        w.step();
        ticks += 1;
    }
    ticks as f32 * w.dt
}

#[test]
fn each_starter_kills_when_the_tuner_says_before_and_after_it_is_tuned() {
    each_space(|like| {
        for name in ["turret", "turret_gun", "turret_beam", "turret_mortar", "turret_converge"] {
            let (w, turret) = &mut range(like, name, None);
            let conditions = Conditions { health: 300.0, ..bench(w, *turret).usual_conditions() };
            let said = bench(w, *turret).measure(conditions, &Progress::default());
            println!("{name}: {:?}", said.lines());
            assert_near(real_time_to_kill(w, *turret, conditions), said.time_to_kill.unwrap(), 0.1);

            let (w, turret) = &mut range(like, name, None);
            let seconds = said.time_to_kill.unwrap() + 2.5;
            let (tuning, edits) = tune(
                w,
                *turret,
                conditions,
                TuningGoal::Kills { seconds },
                &[Knob::Damage, Knob::Interval],
            );
            println!("{}", tuning.verdict());
            edits.into_iter().for_each(|it| w.put(it));
            let real = real_time_to_kill(w, *turret, conditions);
            assert!(tuning.is_met && real <= seconds + 0.1, "{real} for {seconds}");
            // A beam that overheats, or a large salvo, kills either before its pause or after it.
            assert_eq!(real < 0.75 * seconds, tuning.verdict().contains("well within"));
            assert!(
                real > seconds - 1.0 || ["turret_beam", "turret_converge"].contains(&name),
                "{real} for {seconds}"
            );
        }
    });
}

#[test]
fn a_goal_that_cannot_be_met_says_so_and_what_is_nearest() {
    each_space(|like| {
        let (w, turret) = range(like, "turret", None);
        let conditions = bench(&w, turret).usual_conditions();
        let (tuning, _) =
            tune(&w, turret, conditions, TuningGoal::Kills { seconds: 0.1 }, &[Knob::Speed]);
        assert!(
            tuning.verdict().starts_with("The goal cannot be met. The nearest is Speed"),
            "{}",
            tuning.verdict()
        );

        let (w, beam) = range(like, "turret_beam", None);
        let (tuning, edits) = tune(
            &w,
            beam,
            bench(&w, beam).usual_conditions(),
            TuningGoal::Dodgeable { speed: 6.0 },
            &[Knob::TurnRate],
        );
        assert!(
            !tuning.is_met && edits.is_empty() && tuning.verdict().contains("cannot be met"),
            "{}",
            tuning.verdict()
        );
    });
}

#[test]
fn the_nearest_settings_for_a_mortar_still_hit_and_are_nearer() {
    each_space(|like| {
        let (w, mortar) = range(like, "turret_mortar", None);
        let conditions = bench(&w, mortar).usual_conditions();
        let before = bench(&w, mortar).measure(conditions, &Progress::default());
        let nearest = |goal| tune(&w, mortar, conditions, goal, &[Knob::TurnRate, Knob::Speed]).0;

        let kill = nearest(TuningGoal::Kills { seconds: 0.1 });
        assert!(kill.after.time_to_kill.unwrap() < before.time_to_kill.unwrap());

        let dodge = nearest(TuningGoal::Dodgeable { speed: 30.0 });
        assert!(!dodge.is_met && !dodge.verdict().contains("Allow both"), "{}", dodge.verdict());
        let gain = dodge.after.escape.unwrap().speed / before.escape.unwrap().speed;
        assert!(gain > 1.3, "{gain}");
    });
}

#[test]
fn in_2d_a_shell_bursts_on_the_ground_of_a_side_view() {
    let (w, turret) = range(&World::new(Space::TwoD, Way::Body), "turret_mortar", None);
    let bench = bench(&w, turret);
    let metrics = bench.measure(bench.usual_conditions(), &Default::default());
    let blast = *w
        .starter("rocket_shell")
        .data_ref()
        .get_scene()
        .graph
        .linear_iter()
        .find_map(|it| it.try_get_script::<Rocket>())
        .unwrap()
        .warhead
        .blast_radius;
    let run = metrics.escape.unwrap().speed * metrics.time_to_hit.unwrap();
    assert!(run > blast + 0.4, "a player escapes a blast of {blast} by running {run}");
}
