//! Arming, fuses and blasts.

use tests::*;

#[test]
fn an_unarmed_rocket_breaks_up_harmlessly() {
    each_way(|w| {
        w.enemy(w.at(10.0, 0.0));
        w.fire(|it| (*it.warhead.arming_delay, *it.warhead.blast_radius) = (0.5, 5.0));
        w.run(1.0);
        w.ended(Ending::Exploded(Cause::Unarmed));
        assert_eq!(w.damage(), []);
    });
}

#[test]
fn the_fuse_is_tested_along_the_whole_step_but_not_through_walls() {
    each_way(|w| {
        w.enemy(w.at(12.0, -2.0));
        w.wall(w.at(12.0, -0.8), 12.0, 0.5);
        let enemy = w.enemy(w.at(42.0, 2.0));
        w.fire(|it| {
            (*it.motor.speed, *it.steering.turn_rate) = (2000.0, 0.0);
            (*it.warhead.proximity_fuse, *it.warhead.blast_radius) = (2.0, 4.0);
        });
        w.run(0.1);
        w.ended(Ending::Hit(enemy));
        // At its closest the rocket is 1.5 from the surface.
        assert_near(w.damage()[0].amount, 62.5, 0.1);
    });
}

#[test]
fn a_victim_with_many_colliders_is_damaged_once() {
    each_way(|w| {
        let enemy = w.enemy(w.at(10.0, 0.0));
        for index in 1..7 {
            w.collider(enemy, w.at(0.3 * index as f32, 0.2), Form::Ball(0.5), false);
        }
        w.fire(|it| (*it.warhead.damage, *it.warhead.blast_radius) = (20.0, 5.0));
        w.run(1.0);
        assert_eq!(
            w.damage().iter().map(|it| (it.victim, it.amount)).collect::<Vec<_>>(),
            [(enemy, 20.0)]
        );
    });
}

#[test]
fn falloff_is_measured_to_the_surface_of_a_victim_larger_than_the_blast() {
    each_way(|w| {
        w.wall(w.at(10.5, 0.0), 1.0, 1.0);
        let giant = w.body("Giant", w.at(10.0, 31.0), RigidBodyType::Static, Form::Ball(30.0));
        w.attach(giant, Target::default());
        w.fire(|it| (*it.steering.turn_rate, *it.warhead.blast_radius) = (0.0, 4.0));
        w.run(1.0);
        assert_near(w.damage()[0].amount, 75.0, 0.1);
    });
}

#[test]
fn a_wall_shelters_only_the_far_side() {
    each_way(|w| {
        for cover in [true, false] {
            let w = &mut w.another();
            w.wall(w.at(20.1, 0.0), 0.2, 20.0);
            let [near, far] = [w.at(18.0, 2.2), w.at(23.0, 0.0)].map(|at| w.enemy(at));
            w.fire(|it| {
                (*it.steering.turn_rate, *it.warhead.blast_radius, *it.warhead.cover) =
                    (0.0, 5.0, cover)
            });
            w.run(1.0);
            let victims: Vec<_> = w.damage().iter().map(|it| it.victim).collect();
            assert_eq!(victims, if cover { vec![near] } else { vec![near, far] });
        }
    });
}

#[test]
fn a_blast_pushes_dynamic_bodies_away() {
    each_way(|w| {
        w.wall(w.at(10.5, 0.0), 1.0, 1.0);
        let barrel = w.body("Barrel", w.at(10.0, 3.0), RigidBodyType::Dynamic, Form::Ball(0.5));
        w.fire(|it| (*it.warhead.impulse, *it.warhead.blast_radius) = (20.0, 5.0));
        w.run(1.0);
        let moved = w.drawn(barrel) - w.at(10.0, 3.0);
        assert!(moved.norm() > 1.0 && degrees_between(moved, w.at(0.0, 1.0)) < 1.0, "{moved}");
    });
}
