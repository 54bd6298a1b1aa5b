//! What the editor shows is what the game does.

use tests::{
    tools::{
        gizmos,
        preview::{forecasts, Dummy, Fate, Forecast},
        Survey,
    },
    *,
};

fn forecast(w: &World, turret: Handle<Node>, dummy: Option<Dummy>) -> Forecast {
    forecasts(w.graph(), &Survey::of(w.graph()), turret, dummy).remove(0)
}

/// Plays a turret that fires one salvo, and compares every rocket's real end with the forecast's.
#[track_caller]
fn assert_agrees(w: &mut World, forecast: &Forecast) {
    w.run(14.0);
    let (launches, outcomes) = (w.launches(), w.outcomes());
    assert_eq!(launches.len(), forecast.paths.len(), "{}", forecast.summary);
    for ((launched, launch), path) in launches.iter().zip(&forecast.paths) {
        let (ended, outcome) = outcomes.iter().find(|(_, it)| it.rocket == launch.rocket).unwrap();
        let fired = if launch.carrier.is_some() { launches[0].0 } else { *launched };
        assert_near((outcome.position - path.end()).norm(), 0.0, 0.1);
        assert_near(ended - fired, path.seconds, 2.0 * w.dt);
        let is_hit = matches!(outcome.ending, Ending::Hit(_));
        assert_eq!(is_hit, path.fate == Fate::Hit, "{}", forecast.summary);
    }
}

#[test]
fn preview_and_real_flight_end_together_for_every_starter_rocket() {
    each_space(|like| {
        let (mut dice, mut fates) = (Dice::new(4), Vec::new());
        let scale = if like.space == Space::TwoD { 0.35 } else { 1.0 };
        for kind in
            ["", "_dumb_fire", "_heat_seeker", "_swarm", "_top_attack", "_cluster", "_dodgeable"]
                .repeat(4)
        {
            println!("rocket{kind}");
            let w = &mut like.with_assets();
            let turret = w.place(&w.starter("turret"), w.at(3.0, 1.0) * scale);
            let rocket = Some(w.starter(&format!("rocket{kind}")));
            let launcher = w.script::<Launcher>(turret);
            (*launcher.rocket, *launcher.firing.interval) = (rocket, 60.0);
            let targeting = &mut w.script::<Turret>(turret).targeting;
            (*targeting.aim_tolerance, *targeting.line_of_sight) =
                (dice.pick(&[3.0, 40.0, 180.0]), false);
            let place = w.toward(dice.between(-180.0, 180.0)) * dice.between(15.0, 35.0) * scale;
            w.place(&w.starter("enemy"), place);
            if dice.pick(&[true, false]) {
                w.wall(0.6 * place, 3.0 * scale, 5.0 * scale);
            }
            let forecast = forecast(w, turret, None);
            assert_agrees(w, &forecast);
            fates.push(forecast.paths[0].fate);
        }
        assert!(
            fates.contains(&Fate::Hit)
                && fates.contains(&Fate::Split)
                && fates.iter().any(|it| matches!(it, Fate::Blocked(_)))
        );
    });
}

#[test]
fn a_moving_dummy_is_met_where_a_real_enemy_would_be() {
    each_way(|like| {
        for (aside, has_avoidance) in [(-14.0, false), (6.0, false), (3.0, true)] {
            let w = &mut like.another();
            let (mut scene, root) =
                w.rocket_scene(|it| (*it.steering.turn_rate, *it.deviation.weave) = (120.0, 10.0));
            if has_avoidance {
                scene.graph[root].add_script(Avoidance::default());
                w.wall(w.at(20.0, 0.0), 1.0, 8.0);
            }
            let turret = w.turret(Handle::NONE, Vec3::zeros(), |turret, it| {
                (*turret.targeting.aim_tolerance, *turret.targeting.line_of_sight) = (180.0, false);
                (*it.rocket, *it.firing.interval, *it.formation.spread) =
                    (Some(parts::prefab(scene)), 60.0, 20.0);
            });
            let dummy = Dummy { position: w.at(45.0, 5.0), velocity: w.at(-2.0, aside) };
            *w.script::<Turret>(turret).dimension = w.space.into();
            let forecast = forecast(w, turret, Some(dummy));
            let enemy = w.enemy(dummy.position);
            w.set_velocity(enemy, dummy.velocity);
            assert_eq!(forecast.paths[0].fate, Fate::Hit);
            assert_agrees(w, &forecast);
        }
    });
}

#[test]
fn the_preview_shows_only_the_rockets_that_the_game_fires() {
    each_way(|like| {
        for (limit, fired) in [("overkill", 2), ("magazine", 3), ("disabled launcher", 5)] {
            let w = &mut like.another();
            w.mortal(w.at(30.0, 4.0), if limit == "overkill" { 150.0 } else { 5000.0 });
            let turret = w.turret(Handle::NONE, Vec3::zeros(), |_, it| {
                (*it.firing.salvo, *it.firing.interval) = (5, 60.0);
                (*it.firing.magazine, *it.firing.reload_time) =
                    ((limit == "magazine").then_some(3), None);
            });
            let spare = w.launcher(turret, Vec3::zeros(), |_| {});
            w.graph_mut()[spare].set_enabled(false);
            let forecast = forecast(w, turret, None);
            assert!(
                forecast.summary.contains(&format!("({fired} of {fired})")),
                "{}",
                forecast.summary
            );
            assert_agrees(w, &forecast);
        }
    });
}

#[test]
fn each_enemy_in_range_has_a_forecast_whether_or_not_the_turret_would_choose_it() {
    each_way(|w| {
        let enemies = [w.enemy(w.at(10.0, 0.0)), w.enemy(w.at(0.0, 25.0))];
        w.enemy(w.at(90.0, 0.0));
        let turret = w.turret(Handle::NONE, Vec3::zeros(), |_, _| {});
        let found = forecasts(w.graph(), &Survey::of(w.graph()), turret, None);
        let found: Vec<_> = found.iter().map(|it| (it.target, it.main_path().fate)).collect();
        assert_eq!(found, enemies.map(|enemy| (enemy, Fate::Hit)));
    });
}

#[test]
fn the_preview_says_why_a_shot_fails() {
    each_space(|w| {
        w.wall(w.at(10.0, 10.0), 4.0, 4.0);
        let rocket = w.ammo(|it| (*it.motor.lifetime, *it.warhead.arming_delay) = (1.0, 0.2));
        let turret = w.turret(Handle::NONE, Vec3::zeros(), |turret, it| {
            (*turret.traverse.yaw_min, *turret.traverse.yaw_max, *it.rocket) =
                (-90.0, 90.0, rocket);
        });
        let summary = |w: &World, ahead, aside| {
            forecast(
                w,
                turret,
                Some(Dummy { position: w.at(ahead, aside), velocity: Vec3::zeros() }),
            )
            .summary
        };
        for (ahead, aside, words) in [
            (15.6, 0.0, "hit in 0.50 s"),
            (-9.0, 0.0, "out of arc"),
            (60.0, 0.0, "out of range"),
            (40.0, 0.0, "out of fuel"),
            (3.0, 0.0, "before it is armed"),
            (18.0, 18.0, "a wall"),
        ] {
            assert!(
                summary(w, ahead, aside).contains(words),
                "{words}: {}",
                summary(w, ahead, aside)
            );
        }
        *w.script::<Turret>(turret).targeting.line_of_sight = false;
        assert!(summary(w, 18.0, 18.0).contains("runs into \"Wall\""));
    });
}

#[test]
fn gizmos_show_the_settings_whichever_slot_holds_the_script() {
    each_space(|w| {
        let rocket = w.ammo(|it| {
            (*it.warhead.blast_radius, *it.seeker.cone, *it.seeker.range) = (4.0, 30.0, Some(17.0));
        });
        let turret = w.pivot(Handle::NONE, Vec3::zeros());
        w.attach(turret, Trail::default());
        w.launcher(turret, Vec3::zeros(), |it| *it.rocket = rocket);
        w.attach(turret, Turret::default());
        let enemy = w.enemy(w.at(9.0, 0.0));
        *w.script::<Target>(enemy).aim_offset = w.at(0.0, 2.0);
        let script = w.script::<Turret>(turret);
        (*script.range, *script.traverse.yaw_min, *script.traverse.yaw_max) = (22.0, 10.0, 60.0);
        let points = |node, ink| {
            let lines = gizmos::lines(w.graph(), &Survey::of(w.graph()), node);
            lines
                .into_iter()
                .filter(|it| it.ink == ink)
                .flat_map(|it| it.points)
                .collect::<Vec<_>>()
        };
        let turn_diameter = 2.0 * 30.0 / std::f32::consts::PI;
        for (ink, size) in [
            (gizmos::RANGE, 22.0),
            (gizmos::BLAST, 4.0),
            (gizmos::SEEKER, 17.0),
            (gizmos::TURN, turn_diameter),
            (gizmos::MUZZLE, 1.5),
        ] {
            assert_near(
                points(turret, ink).iter().map(|it| it.norm()).fold(0.0, f32::max),
                size,
                0.01,
            );
        }
        let rim = points(turret, gizmos::YAW).into_iter().filter(|it| it.norm() > 1.0);
        assert_near(
            rim.map(|it| degrees_between(it, w.toward(35.0))).fold(0.0, f32::max),
            25.0,
            0.1,
        );
        assert_eq!(points(turret, gizmos::PITCH).is_empty(), w.space == Space::TwoD);
        let cross = points(enemy, gizmos::AIM);
        assert_near(
            (cross.iter().sum::<Vec3>() / cross.len() as f32 - w.at(9.0, 2.0)).norm(),
            0.0,
            0.01,
        );
    });
}

#[test]
fn the_starters_with_a_salvo_of_three_fire_one_and_the_preview_says_why() {
    each_space(|like| {
        let w = &mut like.with_assets();
        let turret = w.place(&w.starter("turret"), Vec3::zeros());
        w.place(&w.starter("enemy"), w.at(9.0, 0.0));
        *w.script::<Launcher>(turret).firing.salvo = 3;
        let forecast = forecast(w, turret, None);
        assert!(
            forecast.summary.ends_with("Avoid Overkill held back 2 of 3"),
            "{}",
            forecast.summary
        );
        assert_agrees(w, &forecast);
    });
}

#[test]
fn the_time_slider_shows_the_rocket_where_the_game_has_it() {
    each_way(|w| {
        w.enemy(w.at(20.0, 20.0));
        let turret = w.turret(Handle::NONE, Vec3::zeros(), |turret, it| {
            (*turret.targeting.aim_tolerance, *it.firing.interval) = (180.0, 60.0);
        });
        let forecast = forecast(w, turret, None);
        let path = forecast.main_path();
        w.run(0.6);
        let (launched, launch) = w.launches()[0];
        let shown = path.position_at(0.6 - launched).unwrap();
        assert_near((shown - w.snapshot(launch.rocket).position).norm(), 0.0, 0.55);
        assert_eq!(path.position_at(forecast.seconds() + 0.1), None);
    });
}
