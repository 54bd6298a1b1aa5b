//! The weapon that hits at once.

use tests::*;

type Id = Handle<Node>;

fn alone(w: &mut World, at: Vec3, tune: impl FnOnce(&mut Beam)) -> Id {
    let mut beam = Beam::default();
    tune(&mut beam);
    w.add(Id::NONE, parts::pivot(parts::named("Beam", at).with_script(beam)))
}

fn on_turret(w: &mut World, at: Vec3, tune: impl FnOnce(&mut Beam)) -> Id {
    let node = alone(w, at, tune);
    w.attach(node, Turret::default());
    node
}

fn times_of_damage(w: &World) -> Vec<f32> {
    w.events.iter().filter(|(_, it)| matches!(it, EventKind::Damaged(_))).map(|it| it.0).collect()
}

#[test]
fn it_warms_up_burns_overheats_and_cools_alike_at_every_tick_rate() {
    each_space(|like| {
        for (rate, pulse) in
            [(30.0, None), (60.0, None), (144.0, None), (30.0, Some(0.25)), (144.0, Some(0.25))]
        {
            let w = &mut like.another();
            w.dt = 1.0 / rate;
            let enemy = w.enemy(w.at(20.0, 0.0));
            let beam = on_turret(w, Vec3::zeros(), |it| {
                (*it.damage_per_second, *it.pulse_interval, *it.warm_up) = (40.0, pulse, 0.5);
                (*it.overheat_time, *it.cool_down) = (Some(2.0), 1.0);
            });
            w.run(3.0);
            assert!(w.script::<Beam>(beam).is_overheated());
            assert_near(w.script::<Beam>(beam).heat(), 0.5, 0.05);
            assert_near(w.damage_to(enemy), 80.0, 0.01);

            w.run(3.5);
            let times = times_of_damage(w);
            assert_near(times[0], 0.5, 1.1 * w.dt);
            assert_near(*times.iter().find(|it| **it > 3.0).unwrap(), 4.0, 1.1 * w.dt);
            assert_near(w.damage_to(enemy), 160.0, 0.02);
            assert!(pulse.is_none() || times.len() == 16);
            assert_eq!((w.launches().len(), w.warnings()), (0, vec![]));
        }
    });
}

#[test]
fn it_stays_on_a_weaving_target_and_goes_on_to_the_next() {
    each_space(|w| {
        let (first, second) = (w.mortal(w.at(15.0, 0.0), 120.0), w.mortal(w.at(25.0, 8.0), 60.0));
        let (ahead, aside) = (w.at(15.0, 0.0), w.at(0.0, 4.0));
        w.attach(first, Drive::along(move |time| ahead + aside * (3.0 * time).sin()));
        on_turret(w, Vec3::zeros(), |_| {});
        w.run(2.2);
        assert_eq!(w.kills(), [first]);
        w.run(1.2);
        assert_eq!(w.kills(), [first, second]);
    });
}

#[test]
fn the_game_can_hold_its_trigger_and_the_first_solid_thing_stops_it() {
    each_space(|w| {
        let (friend, enemy) = (w.friend(w.at(5.0, 0.0)), w.enemy(w.at(20.0, 0.0)));
        let wall = w.wall(w.at(10.0, 0.0), 0.05, 3.0);
        let hit_box = w.collider(enemy, Vec3::zeros(), Form::Ball(0.6), true);
        let mut weak_point = HitBox::default();
        *weak_point.multiplier = 3.0;
        w.attach(hit_box, weak_point);
        let beam = alone(w, Vec3::zeros(), |it| *it.damage_type = "laser".into());
        w.run(0.2);
        w.send(beam, BeamCommand::Trigger(true));
        for obstacle in [friend, wall] {
            w.run(0.5);
            assert_eq!(w.damage(), []);
            w.remove(obstacle);
        }
        w.run(1.0);
        w.script::<Beam>(beam).set_trigger(false);
        w.run(1.0);

        assert_near(w.damage_to(enemy), 180.0, 3.1);
        let blow = w.damage()[0];
        assert_eq!(
            (blow.launcher, blow.collider, blow.payload.damage_type),
            (beam, hit_box, "laser")
        );
        assert_near((blow.point - w.at(19.4, 0.0)).norm(), 0.0, 0.01);
    });
}

#[test]
fn a_turret_does_not_burn_through_a_wall_or_beyond_the_beams_length() {
    each_space(|w| {
        w.enemy(w.at(20.0, 0.0));
        let wall = w.wall(w.at(10.0, 0.0), 1.0, 6.0);
        let turret = on_turret(w, Vec3::zeros(), |_| {});
        w.run(0.5);
        assert_eq!(w.script::<Turret>(turret).status(), TurretStatus::NoLineOfSight);
        w.remove(wall);
        *w.script::<Beam>(turret).length = 15.0;
        w.run(0.5);
        assert_eq!(
            (w.script::<Turret>(turret).status(), w.damage()),
            (TurretStatus::OutOfReach, vec![])
        );
    });
}

#[test]
fn it_wastes_no_pulse_on_what_another_pulse_or_a_rocket_will_kill() {
    each_way(|w| {
        let pulsing =
            |it: &mut Beam| (*it.damage_per_second, *it.pulse_interval) = (100.0, Some(1.0));
        w.mortal(w.at(20.0, 0.0), 100.0);
        for at in [Vec3::zeros(), w.at(-1.0, 0.0)] {
            on_turret(w, at, pulsing);
        }
        w.run(1.5);
        assert_eq!((w.damage().len(), w.kills().len()), (1, 1));

        let enemy = w.mortal(w.at(70.0, 0.0), 100.0);
        w.set_velocity(enemy, w.at(-25.0, 0.0));
        // With nothing else to attack, a beam would not wait for a rocket.
        w.enemy(w.at(0.0, 49.0));
        w.events.clear();
        let rocket = w.rocket(w.at(1.0, 0.0), w.at(1.0, 0.0), |_| {});
        w.order(rocket, RocketCommand::Chase(enemy));
        w.run(2.0);
        w.ended(Ending::Hit(enemy));
        assert_eq!(w.damage().iter().filter(|damage| damage.victim == enemy).count(), 1);
    });
}

#[test]
fn a_turret_works_a_beam_and_a_launcher_together_and_a_beam_shoots_down_rockets() {
    each_way(|w| {
        let enemy = w.enemy(w.at(20.0, 0.0));
        let turret = w.turret(Id::NONE, Vec3::zeros(), |it, _| *it.kinds.rockets = true);
        w.attach(turret, Beam::default());
        w.run(2.9);
        assert_eq!(w.hits(), 3);
        assert_near(w.damage_to(enemy), 300.0 + 2.9 * 60.0, 8.0);

        *w.script::<Launcher>(turret).firing.interval = 60.0;
        w.run(1.0);
        let as_target = |it: &mut Node| it.add_script(Target::default());
        let rocket = w.rocket_with(
            w.at(30.0, 20.0),
            w.at(-1.0, 0.0),
            |it| (*it.side.team, *it.motor.speed) = (1, 5.0),
            as_target,
        );
        w.run(1.0);
        let ending =
            w.outcomes().iter().find(|(_, it)| it.rocket == rocket).map(|(_, it)| it.ending);
        assert_eq!(ending, Some(Ending::Exploded(Cause::ShotDown)));
    });
}
