//! The game decides who is an enemy.

use tests::*;

type Id = Handle<Node>;

fn set_team(w: &mut World, rocket: Id, team: u32) {
    if w.way == Way::Batched {
        w.order(rocket, RocketCommand::JoinTeam(team));
    } else {
        *w.script::<Rocket>(rocket).side.team = team;
    }
}

#[test]
fn stances_decide_who_is_attacked_and_hurt() {
    each_way(|like| {
        for (stance, ending, is_hurt) in [
            (Stance::Allied, Some(Cause::Friend), false),
            (Stance::Neutral, Some(Cause::Environment), true),
            (Stance::Hostile, None, true),
        ] {
            let w = &mut like.another();
            w.plugin_mut().set_stance(1, 0, stance);
            assert_eq!(
                (w.plugin_mut().stance(0, 1), w.plugin_mut().stance(0, 2)),
                (stance, Stance::Hostile)
            );
            let other = w.enemy(w.at(10.0, 0.0));
            w.fire(|_| {});
            w.run(1.0);
            w.ended(ending.map_or(Ending::Hit(other), Ending::Exploded));
            assert_eq!(
                (w.damage().len(), w.locks().len()),
                (is_hurt.into(), ending.is_none().into())
            );
        }
    });
}

#[test]
fn a_truce_in_play_stops_turrets_and_turns_rockets() {
    each_way(|w| {
        let (near, far) = (w.enemy(w.at(40.0, 0.0)), w.enemy(w.at(40.0, 200.0)));
        *w.script::<Target>(far).team = 2;
        w.turret(Id::NONE, Vec3::zeros(), |_, it| *it.firing.interval = 1.0);
        w.run(0.5);
        w.plugin_mut().set_stance(0, 1, Stance::Allied);
        w.run(2.0);
        assert_eq!((w.launches().len(), w.locks(), w.damage().len()), (1, vec![near, far], 0));
        w.plugin_mut().set_stance(0, 1, Stance::Hostile);
        w.run(0.5);
        assert_eq!(w.launches().len(), 2);
    });
}

#[test]
fn a_filter_and_a_score_guide_a_seeker_but_not_an_order() {
    each_way(|w| {
        let [near, middle, far] = [30.0, 45.0, 60.0].map(|it| w.enemy(w.at(it, it - 45.0)));
        w.plugin_mut().set_target_filter(move |it| it.target != far);
        w.plugin_mut().set_target_score(|it| it.distance);
        let rocket = w.fire(|_| {});
        w.run(0.2);
        w.plugin_mut().set_target_filter(move |it| {
            it.target == near && it.chooser == RocketId::from(rocket).node()
        });
        w.run(0.2);
        w.order(rocket, RocketCommand::Chase(far));
        w.run(4.0);
        assert_eq!(w.locks(), [middle, near, far]);
        w.ended(Ending::Hit(far));
    });
}

#[test]
fn a_rocket_that_changes_team_can_hit_its_former_shooter() {
    each_way(|like| {
        for is_parry in [true, false] {
            let w = &mut like.another();
            let (tank, player) = (w.friend(Vec3::zeros()), w.enemy(w.at(40.0, 0.0)));
            let (mut scene, root) = w.rocket_scene(|_| {});
            scene.graph[root].add_script(Target::default());
            let gun = w.launcher(tank, Vec3::zeros(), |it| *it.rocket = Some(parts::prefab(scene)));
            w.script::<Launcher>(gun).fire_at(player);
            w.run(0.5);
            let rocket = w.launches()[0].1.rocket;
            if is_parry {
                w.command(rocket, RocketCommand::Parry { by: player, team: 1 });
            } else {
                set_team(w, rocket, 1);
            }
            w.run(0.1);
            assert_eq!(w.snapshot(rocket).team, 1);
            assert!(w.way == Way::Batched || *w.script::<Target>(rocket).team == 1);
            w.run(5.0);
            let time = w.ended(Ending::Hit(tank));
            let shooter = if is_parry { player } else { Id::NONE };
            assert_eq!((w.damage()[0].team, w.damage()[0].shooter), (1, shooter));
            assert_eq!(time < 1.05, is_parry);
        }
    });
}

#[test]
fn a_rocket_that_changes_team_inside_its_shooter_still_leaves() {
    each_way(|w| {
        let tank =
            w.body("Tank", Vec3::zeros(), RigidBodyType::KinematicPositionBased, Form::Ball(3.0));
        let (enemy, gun) =
            (w.enemy(w.at(20.0, 0.0)), w.launcher(tank, Vec3::zeros(), |it| it.fire()));
        w.step();
        set_team(w, w.launches()[0].1.rocket, 5);
        w.run(2.0);
        w.ended(Ending::Hit(enemy));
        assert_eq!(w.damage()[0].launcher, gun);
    });
}

#[test]
fn a_lock_on_keeps_to_stances_and_the_filter() {
    each_space(|w| {
        let [wanted, filtered, neutral] = [0.0, 3.0, -3.0].map(|it| w.enemy(w.at(30.0, it)));
        *w.script::<Target>(neutral).team = 2;
        w.plugin_mut().set_stance(0, 2, Stance::Neutral);
        w.plugin_mut().set_target_filter(move |it| it.target != filtered);
        let (gun, mut lock_on) = (w.launcher(Id::NONE, Vec3::zeros(), |_| {}), LockOn::default());
        lock_on.set_trigger(true);
        w.attach(gun, lock_on);
        w.run(3.0);
        assert_eq!(Vec::from_iter(w.script::<LockOn>(gun).locks()), [wanted]);
    });
}
