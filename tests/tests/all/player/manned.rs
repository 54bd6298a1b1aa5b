//! A turret that a player mans.

#[path = "../../../../game/examples/manned_turret.rs"]
mod example;

use super::*;

fn gun(
    w: &mut World,
    rocket: fn(&mut Rocket),
    tune: impl FnOnce(&mut Turret, &mut Launcher),
) -> Id {
    let ammo = w.ammo(rocket);
    w.turret(Id::NONE, Vec3::zeros(), |turret, launcher| {
        *launcher.rocket = ammo;
        turret.take_control();
        tune(turret, launcher);
    })
}

fn sight(w: &World, turret: Id) -> Gunsight {
    w.headless.plugin().gunsight(w.scene, w.graph(), turret).unwrap()
}

fn tap(w: &mut World, turret: Id) {
    w.send(turret, TurretCommand::Trigger(true));
    w.send(turret, TurretCommand::Trigger(false));
}

#[test]
fn it_fires_only_on_the_trigger_wherever_it_points_and_is_itself_again_once_released() {
    each_way(|w| {
        let enemy = w.enemy(w.at(20.0, 0.0));
        let turret = gun(w, bullet, |it, _| *it.traverse.yaw_rate = 60.0);
        w.run(1.0);
        assert_eq!(w.script::<Turret>(turret).status(), TurretStatus::Manned);
        w.send(turret, TurretCommand::AimAlong(w.toward(90.0)));
        w.run(0.5);
        assert_eq!(
            (w.launches().len(), w.script::<Turret>(turret).status()),
            (0, TurretStatus::Turning)
        );
        tap(w, turret);
        w.run(0.5);
        let [(_, launch)] = w.launches()[..] else { panic!("one tap is one shot") };
        assert_near(degrees_between(w.velocity(launch.rocket), w.toward(0.0)), 31.0, 1.5);
        for mut loaded in w.saved_and_loaded() {
            loaded.run(1.0);
            assert!(degrees_between(loaded.pointing(turret), loaded.toward(90.0)) < 0.1);
            assert!(loaded.launches().is_empty());
        }
        w.send(turret, TurretCommand::Release);
        w.run(2.5);
        assert_eq!(w.endings(), [Ending::Hit(enemy)]);
    });
}

#[test]
fn a_stick_turns_it_at_shares_of_its_rates_and_no_aim_leaves_its_arc() {
    each_space(|w| {
        let turret = gun(w, bullet, |it, _| {
            (*it.traverse.yaw_rate, *it.traverse.yaw_min, *it.traverse.yaw_max) =
                (60.0, -45.0, 45.0);
        });
        let right = if w.space == Space::TwoD { -Vec3::y() } else { Vec3::z().cross(&Vec3::y()) };
        let turned = |w: &World| 90.0 - degrees_between(sight(w, turret).muzzle.heading, right);
        for (stick, seconds, wanted) in
            [(0.5, 1.0, 30.0), (0.0, 4.0, 30.0), (9.0, 3.0, 45.0), (-1.0, 0.25, 30.0)]
        {
            w.script::<Turret>(turret).swing(stick, 0.0);
            w.run(seconds);
            assert_near(turned(w), wanted, 0.1);
        }
        w.script::<Turret>(turret).aim_at(right * 10.0);
        w.run(1.0);
        assert_near(turned(w), 45.0, 0.1);
        assert_eq!(w.script::<Turret>(turret).status(), TurretStatus::OutOfArc);
    });
}

#[test]
fn a_mortar_lands_on_a_point_beyond_its_range_or_as_far_as_it_can_and_its_gunsight_says_where() {
    each_way(|like| {
        for trajectory in [Trajectory::Direct, Trajectory::High] {
            for (distance, wanted) in [(30.0, 30.0), (1e5, 41.3)] {
                let w = &mut like.another();
                floor(w);
                let turret = gun(w, shell, |it, launcher| {
                    (*it.range, *it.traverse.pitch_max) = (10.0, 89.0);
                    *launcher.formation.trajectory = trajectory;
                });
                let point = w.at(distance, 0.0) - Vec3::y();
                w.script::<Turret>(turret).aim_at(point);
                w.run(1.0);
                let sight = sight(w, turret);
                assert_near(sight.reach, 40.8, 0.3);
                tap(w, turret);
                w.run(5.0);
                assert_near(last_ending(w).dot(&w.at(1.0, 0.0)), wanted, 0.5);
                assert!((last_ending(w) - sight.impact).norm() < 0.05);
                assert_near(w.outcomes()[0].0 - w.launches()[0].0, sight.seconds, 0.02);
            }
        }
    });
}

#[test]
fn a_gunsight_shows_the_first_enemy_that_a_piercing_bullet_strikes() {
    each_way(|w| {
        let enemy = w.enemy(w.at(20.0, 0.0));
        let turret = gun(w, bullet, |it, _| it.add_modifier(Modifier::add("", Stat::Pierce, 1.0)));
        w.run(0.1);
        assert_eq!(sight(w, turret).victim, Some(enemy));
        assert!((sight(w, turret).impact - w.at(19.5, 0.0)).norm() < 0.01);
    });
}

#[test]
fn a_beam_is_manned_as_a_launcher_is() {
    each_space(|w| {
        let [_, far] = [w.at(10.0, 0.0), w.at(0.0, 30.0)].map(|at| w.enemy(at));
        let turret = w.beam_turret(Vec3::zeros(), |turret, beam| {
            (*turret.range, *beam.length) = (15.0, 35.0);
            turret.take_control();
        });
        w.send(turret, TurretCommand::AimAt(w.at(0.0, 100.0)));
        w.run(1.0);
        let sight = sight(w, turret);
        assert_eq!((sight.victim, w.damage()), (Some(far), vec![]));
        assert!((sight.impact - w.at(0.0, 29.5)).norm() < 0.01 && (sight.reach - 35.0).abs() < 0.1);
        w.script::<Turret>(turret).set_trigger(true);
        w.run(1.0);
        assert_near(w.damage_to(far), 60.0, 1.5);
    });
}

#[test]
fn a_player_who_keeps_the_crosshair_on_the_examples_lead_marker_hits() {
    each_way(|like| {
        for rocket in [bullet, shell] {
            let w = &mut like.another();
            let enemy = w.enemy(w.at(20.0, -6.0));
            w.set_velocity(enemy, w.at(1.0, 4.0));
            let turret = gun(w, rocket, |_, it| *it.firing.interval = 0.5);
            w.attach(
                turret,
                example::Seat { crosshair: Some(w.at(20.0, 0.0)), ..Default::default() },
            );
            w.run_watching(4.0, |w| {
                let is_firing = (1.0..2.2).contains(&w.time);
                let seat = w.script::<example::Seat>(turret);
                (seat.crosshair, seat.is_firing) = (seat.lead.or(seat.crosshair), is_firing);
            });
            assert_eq!(w.endings(), [Ending::Hit(enemy); 3]);
            assert!(w.script::<example::Seat>(turret).impact.is_some());
            w.script::<example::Seat>(turret).crosshair = None;
            w.step();
            assert!(!w.script::<Turret>(turret).is_manned());
        }
    });
}

#[test]
fn aim_assist_leads_an_enemy_near_the_aim_fades_out_beyond_and_is_off_by_default() {
    each_way(|like| {
        for (assist, off, hits) in [(0.0, 0.0, 0), (4.0, 3.0, 1), (4.0, 9.0, 0)] {
            let w = &mut like.another();
            let enemy = w.enemy(w.at(30.0, -5.0));
            w.set_velocity(enemy, w.at(0.0, 5.0));
            let turret = gun(w, bullet, |it, _| *it.targeting.aim_assist = assist);
            w.send(turret, TurretCommand::AimAlong(w.toward(-off)));
            w.run(1.0);
            if hits == 0 {
                w.run(0.2);
                assert!(degrees_between(w.pointing(turret), w.toward(-off)) < 0.1);
            }
            tap(w, turret);
            w.run(2.0);
            assert_eq!(w.hits(), hits);
        }
    });
}

#[test]
fn a_stick_can_leave_an_enemy_that_aim_assist_has_taken() {
    each_space(|w| {
        let enemy = w.enemy(w.at(30.0, 0.0));
        let turret = gun(w, bullet, |it, _| {
            (*it.targeting.aim_assist, *it.traverse.yaw_rate) = (5.0, 100.0)
        });
        w.script::<Turret>(turret).swing(0.04, 0.0);
        w.run(1.0);
        assert_eq!(w.script::<Turret>(turret).target(), Some(enemy));
        assert!(degrees_between(w.pointing(turret), w.toward(0.0)) < 0.1);
        w.run(2.0);
        assert_near(degrees_between(w.pointing(turret), w.toward(0.0)), 12.0, 0.2);
    });
}
