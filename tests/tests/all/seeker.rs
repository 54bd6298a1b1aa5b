//! Finding, keeping and losing targets.

use tests::*;

#[test]
fn rocket_locks_on_the_nearest_enemy_on_its_first_tick() {
    each_way(|w| {
        w.friend(w.at(0.0, 5.0));
        w.enemy(w.at(40.0, 0.0));
        let near = w.enemy(w.at(-30.0, 0.0));
        let rocket = w.fire(|_| {});
        w.step();
        assert_eq!(w.snapshot(rocket).target, near);
    });
}

#[test]
fn lock_delay_holds_the_first_search_back() {
    each_way(|w| {
        let enemy = w.enemy(w.at(0.0, 50.0));
        w.fire(|it| *it.seeker.lock_delay = 0.5);
        w.run(0.5);
        assert!(w.locks().is_empty());
        w.step();
        assert_eq!(w.locks(), [enemy]);
    });
}

#[test]
fn a_tag_makes_an_enemy_with_its_collider_on_a_descendant() {
    each_way(|w| {
        for tag in ["Enemy", "Pirate"] {
            let w = &mut w.another();
            let root = w.pivot(Handle::NONE, w.at(20.0, 20.0));
            w.graph_mut()[root].set_tag(tag.into());
            let body = w.body("Hull", Vec3::zeros(), RigidBodyType::Static, Form::Ball(2.0));
            w.graph_mut().link_nodes(body, root);
            w.fire(|it| *it.side.enemy_tag = tag.into());
            w.run(3.0);
            w.ended(Ending::Hit(root));
            assert_near((w.outcomes()[0].1.position - w.at(20.0, 20.0)).norm(), 2.0, 0.01);
        }
    });
}

#[test]
fn rocket_turns_smoothly_when_its_target_is_removed_disabled_cloaked_or_killed() {
    let losses: [fn(&mut World, Handle<Node>); 4] = [
        |w, enemy| {
            w.remove(enemy);
            // A friend takes over the dead node's slot.
            w.friend(w.at(40.0, -5.0));
        },
        |w, enemy| _ = w.graph_mut()[enemy].set_enabled(false),
        |w, enemy| *w.script::<Target>(enemy).targetable = false,
        |w, enemy| w.send(enemy, Damage::new(100.0)),
    ];
    each_way(|w| {
        for lose in losses {
            let w = &mut w.another();
            let (first, second) = (w.mortal(w.at(40.0, 0.0), 100.0), w.enemy(w.at(10.0, 60.0)));
            let rocket = w.fire(|_| {});
            let mut rows = w.trace(rocket, 0.5);
            lose(w, first);
            rows.extend(w.trace(rocket, 5.0));
            assert_eq!(w.locks(), [first, second]);
            w.ended(Ending::Hit(second));
            assert!(rows.windows(2).all(|it| degrees_between(it[0][1], it[1][1]) <= 3.001));
        }
    });
}

#[test]
fn on_losing_its_target_it_does_as_set() {
    each_way(|w| {
        for (choice, ending, time) in [
            (OnLost::LastPosition, Ending::Exploded(Cause::Arrived), 40.0 / 30.0),
            (OnLost::FlyStraight, Ending::Expired, 10.0),
            (OnLost::Detonate, Ending::Exploded(Cause::TargetLost), 0.5),
        ] {
            let w = &mut w.another();
            let first = w.enemy(w.at(40.0, 0.0));
            w.enemy(w.at(10.0, 60.0));
            w.fire(|it| *it.seeker.on_lost = choice);
            w.run(0.5);
            w.remove(first);
            w.run(10.0);
            assert_near(w.ended(ending), time, 0.02);
        }
    });
}

#[test]
fn with_no_target_it_flies_on_and_keeps_looking() {
    each_way(|w| {
        w.fire(|_| {});
        w.run(2.0);
        let late = w.enemy(w.at(100.0, 30.0));
        w.run(4.0);
        w.ended(Ending::Hit(late));
    });
}

#[test]
fn retargeting_does_not_change_the_lifetime() {
    each_way(|w| {
        let enemies = [500.0, 600.0, 700.0, 800.0].map(|ahead| w.enemy(w.at(ahead, 100.0)));
        w.fire(|it| *it.motor.lifetime = 5.0);
        for enemy in &enemies[..3] {
            w.run(1.0);
            w.remove(*enemy);
        }
        w.run(3.0);
        assert_eq!(w.locks(), enemies);
        assert_near(w.ended(Ending::Expired), 5.0, w.dt);
    });
}

#[test]
fn seeker_sees_only_within_its_cone_and_range_and_can_be_shaken_off() {
    each_way(|w| {
        w.enemy(w.at(-10.0, 0.0));
        w.enemy(w.at(500.0, 0.0));
        let seen = w.enemy(w.at(60.0, 10.0));
        let rocket = w.fire(|it| (*it.seeker.cone, *it.seeker.range) = (30.0, Some(80.0)));
        w.run(0.5);
        assert_eq!(w.locks(), [seen]);
        let abeam = w.at(15.0, 40.0);
        w.graph_mut()[seen].set_position(abeam);
        w.run(0.1);
        assert_eq!(w.snapshot(rocket).target, Handle::<Node>::NONE);
    });
}

#[test]
fn a_game_can_hand_over_any_node() {
    each_way(|w| {
        w.enemy(w.at(10.0, 5.0));
        let (start, velocity) = (w.at(0.0, -40.0), w.at(10.0, 0.0));
        let marker = w.pivot(Handle::NONE, start);
        w.attach(marker, Drive::along(move |t| start + velocity * t));
        let rocket = w.fire(|_| {});
        w.command(rocket, RocketCommand::Chase(marker));
        w.run(3.0);
        let time = w.ended(Ending::Exploded(Cause::Arrived));
        assert!((w.outcomes()[0].1.position - start - velocity * time).norm() < 0.11);
    });
}

#[test]
fn a_game_can_hand_over_a_moving_point_and_call_it_off() {
    each_way(|w| {
        let [chaser, other] =
            [0.0, 50.0].map(|aside| w.rocket(w.at(0.0, aside), w.at(1.0, 0.0), |_| {}));
        w.command(other, RocketCommand::Detonate);
        w.run_watching(3.0, |w| {
            w.command(chaser, RocketCommand::ChasePoint(w.at(40.0, 10.0 * w.time as f32)))
        });
        assert_eq!(w.endings(), [Cause::Commanded, Cause::Arrived].map(Ending::Exploded));
        assert!(w.outcomes()[1].0 < 1.5);
    });
}

#[test]
fn a_rocket_that_stops_on_its_point_does_not_jitter() {
    each_way(|w| {
        let point = w.at(20.0, 20.0);
        let rocket = w.fire(|it| *it.seeker.on_arrival = Arrival::Stop);
        w.order(rocket, RocketCommand::ChasePoint(point));
        let rows = w.trace(rocket, 4.0);
        assert!((rows[180][0] - point).norm() <= 0.1);
        assert!(rows[180..].iter().all(|row| *row == rows[180]));
    });
}
