//! Points, laser spots and lines of sight.

#[path = "../../../../game/examples/laser_guided.rs"]
mod example;

use super::*;

#[test]
fn a_turret_stays_on_a_panning_crosshair_and_leads_only_a_point_with_a_velocity() {
    each_space(|like| {
        for has_velocity in [false, true] {
            let w = &mut like.another();
            let ammo = w.ammo(bullet);
            let turret = w.turret(Id::NONE, Vec3::zeros(), |it, launcher| {
                it.hold_fire(true);
                *launcher.rocket = ammo;
            });
            let mut widest = 0f32;
            w.run_watching(2.0, |w| {
                let degrees = 30.0 * w.time as f32;
                widest = widest.max(degrees_between(w.pointing(turret), w.toward(degrees)));
                let (point, velocity) = (w.toward(degrees) * 40.0, w.toward(degrees + 90.0) * 15.0);
                let it = w.script::<Turret>(turret);
                if has_velocity {
                    it.aim_at_moving(point, velocity)
                } else {
                    it.aim_at(point)
                }
            });
            assert_near(widest, if has_velocity { 30.0 } else { 0.0 }, 2.0);
        }
    });
}

#[test]
fn a_rocket_points_at_a_moving_spot_and_arrives_whether_that_is_a_point_or_a_node() {
    each_way(|like| {
        for is_node in [false, true] {
            let w = &mut like.another();
            let (rocket, spot) = (w.fire(|_| {}), w.pivot(Id::NONE, w.at(150.0, 0.0)));
            w.order(rocket, RocketCommand::FollowSpot(spot));
            let mut widest = 0f32;
            w.run_watching(8.0, |w| {
                let time = w.time as f32;
                let point = w.toward((30.0 * time).min(15.0)) * 150.0 + w.at(0.0, 6.0 * time);
                w.graph_mut()[spot].set_position(point);
                if let Some(now) = RocketId::from(rocket).snapshot(w.graph()) {
                    if (point - now.position).norm() > 10.0 {
                        widest = widest.max(degrees_between(now.direction, point - now.position));
                    }
                    if !is_node {
                        w.order(rocket, RocketCommand::ChasePoint(point));
                    }
                }
            });
            assert!(widest < 3.0, "{widest}");
            assert!(w.ended(Ending::Exploded(Cause::Arrived)) < 6.0);
        }
    });
}

#[test]
fn a_rocket_leads_a_point_that_has_a_velocity_and_needs_telling_only_once() {
    each_way(|w| {
        let rocket = w.fire(|_| {});
        let (point, velocity) = (w.at(40.0, 0.0), w.at(0.0, 18.0));
        w.order(rocket, RocketCommand::ChaseMovingPoint { point, velocity });
        w.run(3.0);
        let time = w.ended(Ending::Exploded(Cause::Arrived));
        assert_near(time, 40.0 / 24.0, 0.05);
        assert!((last_ending(w) - point - velocity * time).norm() < 0.2);
    });
}

#[test]
fn a_rocket_rides_a_turning_line_of_sight_through_a_save_and_is_let_go_with_its_node() {
    each_way(|w| {
        let eye = w.friend(w.at(0.0, 3.0));
        let gun = w.launcher(Id::NONE, Vec3::zeros(), |_| {});
        let bait = w.enemy(w.at(10.0, -20.0));
        w.script::<Launcher>(gun).order(SalvoOrder::riding_sight(eye));
        w.run(1.0);
        let rocket = w.launches()[0].1.rocket;
        assert_near(w.snapshot(rocket).position.dot(&w.at(0.0, 1.0)), 3.0, 0.3);
        let turn = w.yaw(10.0);
        w.graph_mut()[eye].local_transform_mut().set_rotation(turn);
        w.run(0.1);
        assert_eq!(w.headless.plugin().inbound(w.scene, w.graph(), eye), []);
        for mut loaded in w.saved_and_loaded() {
            loaded.run(1.5);
            let from_eye = loaded.snapshot(rocket).position - loaded.at(0.0, 3.0);
            assert!(degrees_between(from_eye, loaded.toward(10.0)) < 0.2);
            loaded.remove(eye);
            loaded.run(6.0);
            loaded.ended(Ending::Hit(bait));
        }
    });
}

#[test]
fn the_examples_rocket_hits_whatever_its_laser_is_moved_to() {
    for way in [Way::Body, Way::Bodiless, Way::Batched] {
        let w = &mut World::new(Space::ThreeD, way);
        floor(w);
        let [_, second] = [0.0, 12.0].map(|degrees| w.enemy(w.toward(degrees) * 80.0));
        let (gun, spot) =
            (w.launcher(Id::NONE, Vec3::zeros(), |_| {}), w.pivot(Id::NONE, Vec3::zeros()));
        w.attach(gun, example::Designator { spot, fire: true });
        w.run(1.0);
        let turn = w.yaw(12.0);
        w.graph_mut()[gun].local_transform_mut().set_rotation(turn);
        w.run(3.0);
        assert_eq!(w.endings(), [Ending::Hit(second)]);
    }
}

#[test]
fn a_launcher_with_no_turret_lands_any_rocket_on_a_point_even_if_the_world_moves_first() {
    each_way(|like| {
        for rocket in [bullet, shell, |_: &mut Rocket| {}] {
            let w = &mut like.another();
            w.enemy(w.at(15.0, -9.0));
            let ammo = w.ammo(rocket);
            let gun = w.launcher(Id::NONE, Vec3::zeros(), |it| *it.rocket = ammo);
            let (point, offset) = (w.at(25.0, 5.0), w.at(100.0, 50.0));
            w.script::<Launcher>(gun).fire_at_point(point);
            w.script::<Launcher>(gun).order(SalvoOrder::at_point(point).queued());
            w.run(0.2);
            w.shift(offset);
            w.run(4.0);
            assert_eq!(w.endings(), [Ending::Exploded(Cause::Arrived); 2]);
            assert!(w
                .outcomes()
                .iter()
                .all(|(_, it)| (it.position - point - offset).norm() < 0.15));
        }
    });
}

#[test]
fn the_predicted_path_of_a_turret_that_is_aimed_at_a_point_ends_where_its_shot_does() {
    each_way(|w| {
        w.enemy(w.at(20.0, -15.0));
        let point = w.at(30.0, 10.0);
        let turret = w.turret(Id::NONE, Vec3::zeros(), |it, _| {
            it.hold_fire(true);
            it.aim_at(point);
        });
        w.run(1.0);
        let path =
            w.headless.plugin().predicted_path(w.scene, w.graph(), turret, Id::NONE, 5.0).unwrap();
        w.script::<Turret>(turret).hold_fire(false);
        w.run(1.5);
        assert!((last_ending(w) - path.points.last().unwrap()).norm() < 0.01);
        assert!((last_ending(w) - point).norm() < 0.15);
    });
}
