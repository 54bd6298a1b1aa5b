//! Shots that pierce enemies or bounce off scenery.

use tests::*;

fn pierce(count: u32) -> impl FnOnce(&mut Node) {
    let mut script = Pierce::default();
    *script.count = count;
    |node| node.add_script(script)
}

fn bounce(tune: impl FnOnce(&mut Bounce)) -> impl FnOnce(&mut Node) {
    let mut script = Bounce::default();
    tune(&mut script);
    |node| node.add_script(script)
}

fn straight(speed: f32) -> impl FnOnce(&mut Rocket) {
    move |it| (*it.motor.speed, *it.steering.turn_rate) = (speed, 0.0)
}

#[test]
fn a_shot_hurts_each_enemy_that_it_pierces_once_however_fast_it_is() {
    each_way(|like| {
        for speed in [4.0, 30.0, 3000.0] {
            let w = &mut like.another();
            let enemies = [3.0, 5.0, 7.0, 9.0].map(|ahead| w.enemy(w.at(ahead, 0.0)));
            w.collider(enemies[0], w.at(0.7, 0.0), Form::Ball(0.5), false);
            w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), straight(speed), pierce(2));
            w.run(2.5);
            w.ended(Ending::Hit(enemies[2]));
            assert_eq!(
                w.damage().iter().map(|it| (it.victim, it.amount)).collect::<Vec<_>>(),
                enemies[..3].iter().map(|it| (*it, 100.0)).collect::<Vec<_>>()
            );
        }
    });
}

#[test]
fn the_last_blast_spares_those_already_pierced_and_nothing_pierces_a_wall() {
    each_way(|w| {
        let (pierced, beside) = (w.enemy(w.at(8.0, 0.0)), w.enemy(w.at(8.0, 2.0)));
        w.wall(w.at(10.0, 0.0), 0.1, 9.0);
        let with_blast =
            |it: &mut Rocket| (*it.steering.turn_rate, *it.warhead.blast_radius) = (0.0, 5.0);
        w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), with_blast, pierce(5));
        w.run(1.0);
        w.ended(Ending::Exploded(Cause::Environment));
        assert!(w.damage_to(pierced) == 100.0 && (10.0..90.0).contains(&w.damage_to(beside)));
    });
}

#[test]
fn a_guided_rocket_goes_on_to_an_enemy_that_it_has_not_pierced() {
    each_way(|w| {
        let enemies = [(10.0, 0.0), (35.0, 12.0), (60.0, -20.0)]
            .map(|(ahead, aside)| w.enemy(w.at(ahead, aside)));
        w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), |_| {}, pierce(2));
        w.run(5.0);
        w.ended(Ending::Hit(enemies[2]));
        assert_eq!((enemies.map(|it| w.damage_to(it)), w.locks()), ([100.0; 3], enemies.to_vec()));
    });
}

#[test]
fn a_shot_bounces_at_the_mirror_angle_and_only_so_many_times() {
    each_way(|like| {
        for (speed, count) in [(20.0, 2), (2000.0, 2), (20.0, 1)] {
            let w = &mut like.another();
            // The ball of the shot turns at 5 ahead and 5 behind.
            for ahead in [5.6, -5.6] {
                w.wall(w.at(ahead, 0.0), 1.0, 100.0);
            }
            let enemy = w.enemy(w.at(0.0, 20.0));
            w.rocket_with(
                Vec3::zeros(),
                w.at(1.0, 1.0),
                straight(speed),
                bounce(|it| *it.count = count),
            );
            w.run(2.0);
            let wanted =
                if count == 2 { Ending::Hit(enemy) } else { Ending::Exploded(Cause::Environment) };
            let path = if count == 2 { 20.0 * 2f32.sqrt() - 0.6 } else { 15.0 * 2f32.sqrt() };
            assert_near(w.ended(wanted), path / speed, 0.1 / speed + 1e-3);
        }
    });
}

#[test]
fn a_steep_hit_does_not_ricochet_and_scenery_with_health_is_hurt() {
    each_way(|like| {
        for (degrees, has_health, bounces) in
            [(70.0, false, true), (50.0, false, false), (70.0, true, false)]
        {
            let w = &mut like.another();
            let wall = w.wall(w.at(3.0, 0.0), 1.0, 100.0);
            if has_health {
                w.attach(wall, Health::default());
            }
            w.rocket_with(
                Vec3::zeros(),
                w.toward(degrees),
                straight(30.0),
                bounce(|it| *it.max_angle = 30.0),
            );
            w.run(1.0);
            assert_eq!(
                (w.endings().is_empty(), w.damage().len()),
                (bounces, usize::from(has_health))
            );
        }
    });
}

#[test]
fn a_falling_shell_loses_height_with_each_bounce() {
    each_way(|w| {
        w.body(
            "Floor",
            Vec3::y() * -0.6,
            RigidBodyType::Static,
            Form::Box(Vec3::new(200.0, 1.0, 200.0)),
        );
        let dropped = |it: &mut Rocket| {
            (*it.motor.speed, *it.steering.turn_rate, *it.motor.burn_time) = (3.0, 0.0, Some(0.0))
        };
        let shell = w.rocket_with(
            Vec3::y() * 8.0,
            w.at(1.0, 0.0),
            dropped,
            bounce(|it| *it.elasticity = 0.5),
        );
        w.run(1.4);
        let peak = w.trace(shell, 5.0).iter().map(|[at, _]| at.y).fold(0.0, f32::max);
        assert_near(peak, 2.0, 0.05);
        w.ended(Ending::Exploded(Cause::Environment));
    });
}
