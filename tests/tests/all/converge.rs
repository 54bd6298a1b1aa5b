//! A salvo that arrives together, from different sides.

use tests::*;

/// The seconds between the first and the last hit, and the widest angle between two approaches.
fn salvo(w: &mut World, at: Vec3, velocity: Vec3, converges: bool) -> (f32, f32) {
    let enemy = w.enemy(at);
    w.set_velocity(enemy, velocity);
    let (mut scene, root) = w.rocket_scene(|it| *it.steering.turn_rate = 420.0);
    if converges {
        scene.graph[root].add_script(Converge::default());
    }
    w.turret(Handle::NONE, Vec3::zeros(), |turret, it| {
        (*turret.range, *it.rocket) = (100.0, Some(parts::prefab(scene)));
        (*it.firing.salvo, *it.firing.salvo_gap, *it.firing.interval) = (5, 0.15, 60.0);
    });
    w.run(7.0);
    assert_eq!(w.endings(), [Ending::Hit(enemy); 5]);

    let (times, blows) = (w.outcomes(), w.damage());
    let pairs =
        blows.iter().flat_map(|a| blows.iter().map(|b| degrees_between(a.direction, b.direction)));
    (times[4].0 - times[0].0, pairs.fold(0.0, f32::max))
}

#[test]
fn rockets_that_leave_one_by_one_arrive_together_from_different_sides() {
    each_way(|like| {
        for (distance, speed) in [(25.0, 0.0), (40.0, 0.0), (80.0, 0.0), (30.0, 5.0), (60.0, -8.0)]
        {
            let w = &mut like.another();
            let (gap, angle) = salvo(w, w.at(distance, 0.0), w.at(0.0, speed), true);
            println!("at {distance} and {speed}: {gap} s, {angle} degrees");
            assert!(gap < 0.1 && angle > 60.0);
        }
        let w = &mut like.another();
        let (gap, angle) = salvo(w, w.at(40.0, 0.0), Vec3::zeros(), false);
        assert!(gap > 0.55 && angle < 1.0);
    });
}

#[test]
fn a_close_target_is_still_hit_by_all() {
    each_way(|like| {
        for distance in [3.0, 7.0, 12.0] {
            let w = &mut like.another();
            salvo(w, w.at(distance, 0.0), Vec3::zeros(), true);
        }
    });
}

#[test]
fn a_salvo_stays_off_the_floor() {
    for way in Way::ALL {
        let w = &mut World::new(Space::ThreeD, way);
        w.body(
            "Floor",
            Vec3::y() * -1.1,
            RigidBodyType::Static,
            Form::Box(Vec3::new(300.0, 1.0, 300.0)),
        );
        let (gap, angle) = salvo(w, w.at(35.0, 0.0), w.at(0.0, 3.0), true);
        assert!(gap < 0.1 && angle > 60.0, "{gap} and {angle}");
    }
}
