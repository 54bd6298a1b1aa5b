//! Shells on low and high arcs. Up is +Y in both spaces.

use tests::*;

type Id = Handle<Node>;

/// On level ground these shells carry 45 units.
fn mortar(
    w: &mut World,
    trajectory: Trajectory,
    tune: impl FnOnce(&mut Turret, &mut Launcher),
) -> Id {
    let shell = w.ammo(|it| {
        (*it.motor.speed, *it.motor.gravity, *it.motor.lifetime) = (30.0, 20.0, 12.0);
        (*it.motor.burn_time, *it.steering.turn_rate) = (Some(0.0), 0.0);
    });
    w.turret(Id::NONE, Vec3::zeros(), |turret, it| {
        (*turret.range, *turret.targeting.line_of_sight) = (300.0, false);
        (*it.rocket, *it.formation.trajectory, *it.firing.interval) = (shell, trajectory, 60.0);
        tune(turret, it);
    })
}

fn place(w: &World, ahead: f32, up: f32) -> Vec3 {
    w.at(ahead, 0.0) + Vec3::y() * up
}

fn time_of_flight(w: &World, enemy: Id) -> f32 {
    w.ended(Ending::Hit(enemy)) - w.launches()[0].0
}

#[test]
fn a_shell_lands_on_a_still_target_anywhere_in_reach_on_either_arc() {
    each_way(|like| {
        let mut dice = Dice::new(7);
        for _ in 0..30 {
            // A shell reaches all that is under the parabola y = 22.5 - x² / 90.
            let up = dice.between(-120.0, 20.0);
            let ahead = (90.0 * (22.5 - up)).sqrt() * dice.pick(&[0.08, 0.3, 0.6, 0.9, 0.995]);
            let [low, high] = [Trajectory::Low, Trajectory::High].map(|trajectory| {
                println!("{trajectory:?} to {ahead}, {up}");
                let w = &mut like.another();
                let enemy = w.enemy(place(w, ahead, up));
                mortar(w, trajectory, |_, _| {});
                w.run(7.5);
                time_of_flight(w, enemy)
            });
            assert!(high > low, "{high} and {low}");
        }
    });
}

#[test]
fn a_mortar_holds_fire_just_beyond_its_reach() {
    each_space(|w| {
        w.enemy(place(w, 46.5, 0.0));
        let turret = mortar(w, Trajectory::High, |_, _| {});
        w.run(2.0);
        assert_eq!(
            (w.launches().len(), w.script::<Turret>(turret).status()),
            (0, TurretStatus::OutOfReach)
        );
    });
}

#[test]
fn a_high_shell_leads_its_target() {
    each_way(|w| {
        let enemy = w.enemy(place(w, 40.0, 0.0));
        w.set_velocity(enemy, w.at(-4.0, 0.0) + Vec3::x() * -1.0);
        mortar(w, Trajectory::High, |_, _| {});
        w.run(5.0);
        assert!(time_of_flight(w, enemy) > 2.5);
    });
}

#[test]
fn the_arc_is_checked_and_not_the_straight_line() {
    use Trajectory::*;
    use TurretStatus::*;
    each_way(|like| {
        // The low arc to 30 units peaks at 2.9 after 0.53 s, and the high one at 19.6.
        for (trajectory, walls, needs_sight, wanted) in [
            (Low, &[0.0][..], false, Ok(1.07)),
            (Low, &[0.0], true, Err(NoLineOfSight)),
            (Low, &[3.0], false, Err(NoLineOfSight)),
            (High, &[0.0, 3.0], false, Ok(2.8)),
            (High, &[19.5], false, Err(NoLineOfSight)),
            (LowUnlessBlocked, &[0.0, 19.5], false, Ok(1.07)),
            (LowUnlessBlocked, &[3.0], false, Ok(2.8)),
            (LowUnlessBlocked, &[3.0, 19.5], false, Err(NoLineOfSight)),
        ] {
            println!("{trajectory:?} past {walls:?}");
            let w = &mut like.another();
            let enemy = w.enemy(place(w, 30.0, 0.0));
            walls.iter().for_each(|up| _ = w.wall(place(w, 15.0, *up), 1.0, 2.0));
            let turret = mortar(w, trajectory, |it, _| *it.targeting.line_of_sight = needs_sight);
            w.run(4.0);
            match wanted {
                Ok(seconds) => assert_near(time_of_flight(w, enemy), seconds, 0.05),
                Err(status) => assert_eq!(
                    (w.launches().len(), w.script::<Turret>(turret).status()),
                    (0, status)
                ),
            }
        }
    });
}

#[test]
fn a_mortar_fires_over_a_friend() {
    each_space(|w| {
        let enemy = w.enemy(place(w, 30.0, 0.0));
        w.friend(place(w, 10.0, 0.0));
        mortar(w, Trajectory::High, |_, _| {});
        w.run(4.0);
        w.ended(Ending::Hit(enemy));
    });
}

#[test]
fn a_shell_that_is_still_climbing_counts_against_overkill() {
    each_way(|w| {
        let enemy = w.mortal(place(w, 8.0, 0.0), 190.0);
        mortar(w, Trajectory::High, |_, it| *it.firing.interval = 0.2);
        w.run(5.0);
        assert_eq!((w.launches().len(), w.kills()), (2, vec![enemy]));
    });
}

#[test]
fn among_hundreds_a_mortar_takes_the_densest_crowd_that_is_not_under_a_roof() {
    each_space(|w| {
        let dice = &mut Dice::new(2);
        for index in 0..200 {
            w.enemy(w.at(-20.0 - 0.3 * index as f32, 0.0));
        }
        let mut crowd = |w: &mut World, ahead: f32, count| {
            Vec::from_iter((0..count).map(|_| w.enemy(w.at(ahead + dice.between(-1.0, 1.0), 0.0))))
        };
        crowd(w, 30.0, 90);
        let open = crowd(w, 60.0, 50);
        w.body(
            "Roof",
            w.at(30.0, 0.0) + Vec3::y() * 3.0,
            RigidBodyType::Static,
            Form::Box(Vec3::new(12.0, 1.0, 12.0)),
        );
        let shell = w.ammo(|it| {
            (*it.steering.turn_rate, *it.motor.burn_time, *it.warhead.blast_radius) =
                (0.0, Some(0.0), 3.0);
        });
        let turret = w.turret(Handle::NONE, Vec3::zeros(), |turret, it| {
            (*it.rocket, *it.formation.trajectory) = (shell, Trajectory::High);
            (*turret.range, *turret.traverse.pitch_max) = (85.0, 89.0);
            (*turret.targeting.line_of_sight, *turret.targeting.preference) =
                (false, Preference::Densest);
        });
        w.run(0.1);
        let target = w.script::<Turret>(turret).target().unwrap();
        assert!(open.contains(&target), "{}", w.drawn(target));
    });
}
