//! Warnings of unguided fire, invulnerability, rocket jumps and recoil.

#[path = "../../../../game/examples/dodge.rs"]
mod example;

use super::*;

fn inbound(w: &World, target: Id) -> Vec<InboundRocket> {
    w.headless.plugin().inbound(w.scene, w.graph(), target)
}

#[test]
fn an_unguided_rocket_warns_the_enemy_that_it_will_hit_and_no_other() {
    each_way(|w| {
        let [near, ahead, behind] =
            [w.at(5.0, 4.0), w.at(45.0, 0.0), w.at(60.0, 0.0)].map(|at| w.enemy(at));
        w.fire(bullet);
        w.run(0.5);
        assert_eq!([near, behind].map(|it| inbound(w, it).len()), [0, 0]);
        assert_near(inbound(w, ahead)[0].time_to_impact, 1.0, 0.05);
        let warned = w.pick(|_, kind| match kind {
            EventKind::Threatened { target, .. } => Some(*target),
            _ => None,
        });
        assert_eq!(warned, [ahead]);
    });
}

/// Whatever is hurt was warned at the right time, and whatever stays well clear was not warned.
#[test]
fn in_random_fields_inbound_foretells_each_hit_and_blast() {
    each_way(|like| {
        let mut hurt = 0;
        for seed in 0..40 {
            let (w, dice) = (&mut like.another(), &mut Dice::new(seed));
            floor(w);
            w.wall(w.at(dice.between(15.0, 60.0), dice.between(-3.0, 3.0)), 1.0, 3.0);
            let enemies = [0; 6].map(|_| {
                let enemy = w.enemy(w.at(dice.between(10.0, 45.0), dice.between(-0.4, 3.0)));
                w.set_velocity(enemy, w.at(dice.between(-3.0, 3.0), dice.between(0.0, 1.0)));
                enemy
            });
            w.run(0.2);
            let (is_shell, radius) = (dice.pick(&[false, true]), dice.pick(&[0.0, 4.0]));
            let heading =
                w.toward(dice.between(0.0, 4.0)) + Vec3::y() * if is_shell { 0.6 } else { 0.0 };
            let tune = |it: &mut Rocket| {
                if is_shell {
                    shell(it)
                } else {
                    bullet(it)
                }
                (*it.warhead.blast_radius, *it.motor.lifetime) = (radius, 4.0);
            };
            let bounces = dice.pick(&[0, 0, 1]);
            let rocket = w.rocket_with(Vec3::zeros(), heading, tune, |node| {
                if bounces > 0 {
                    node.add_script(tuned(|it: &mut Bounce| *it.count = bounces));
                }
            });
            w.run(0.1);
            let (start, warnings) = (w.time as f32, enemies.map(|enemy| inbound(w, enemy)));
            let mut gaps = [f32::MAX; 6];
            w.run_watching(4.0, |w| {
                let tip = RocketId::from(rocket).snapshot(w.graph()).map(|it| it.position);
                for (gap, enemy) in gaps.iter_mut().zip(enemies) {
                    *gap = gap.min(tip.map_or(f32::MAX, |tip| (tip - w.drawn(enemy)).norm()));
                }
            });
            for ((enemy, warning), gap) in enemies.into_iter().zip(warnings).zip(gaps) {
                if w.damage_to(enemy) > 0.0 {
                    hurt += 1;
                    assert_eq!(warning.len(), 1, "seed {seed}");
                    assert_near(start + warning[0].time_to_impact, w.outcomes()[0].0, 0.03);
                    assert!((warning[0].impact - last_ending(w)).norm() < 0.3, "seed {seed}");
                } else if gap > radius + 2.0 {
                    assert_eq!(warning, [], "seed {seed}");
                }
            }
        }
        assert!(hurt >= 15, "{hurt}");
    });
}

#[test]
fn a_place_is_told_of_what_will_land_near_it_in_time() {
    each_way(|w| {
        floor(w);
        let lob = w.rocket(Vec3::zeros(), w.at(1.0, 0.0) + Vec3::y(), |it| {
            shell(it);
            *it.warhead.blast_radius = 3.0;
        });
        w.enemy(w.at(-60.0, 0.0));
        let homing = w.rocket(w.at(-1.0, 0.0), w.at(-1.0, 0.0), |_| {});
        w.run(0.5);
        let near = |ahead: f32, seconds| {
            let found = w.headless.plugin().inbound_near(
                w.scene,
                w.graph(),
                w.at(ahead, 0.0) - Vec3::y(),
                2.0,
                seconds,
            );
            Vec::from_iter(found.iter().map(|it| it.rocket.as_target()))
        };
        let found =
            [(46.0, 1.0), (46.0, 3.0), (48.0, 3.0), (20.0, 9.0), (-60.0, 1.0), (-60.0, 2.0)];
        // The later rounds are answered from a tree.
        for _ in 0..5 {
            assert_eq!(
                found.map(|(ahead, seconds)| near(ahead, seconds)),
                [vec![], vec![lob], vec![], vec![], vec![], vec![homing]]
            );
        }
    });
}

#[test]
fn the_examples_enemy_steps_out_of_a_shells_blast_and_stays_put_for_a_miss() {
    each_way(|like| {
        for (ahead, moves) in [(41.0, true), (60.0, false)] {
            let w = &mut like.another();
            floor(w);
            let enemy = w.pivot(Id::NONE, w.at(ahead, 0.0));
            w.attach(enemy, Target::default());
            w.attach(enemy, example::Dodger { foe: 0, escape: w.at(6.0, 0.0) });
            w.rocket(Vec3::zeros(), w.at(1.0, 0.0) + Vec3::y(), |it| {
                shell(it);
                *it.warhead.blast_radius = 3.0;
            });
            w.run(4.0);
            assert_eq!((w.endings().len(), w.damage()), (1, vec![]));
            assert_eq!(w.drawn(enemy) != w.at(ahead, 0.0), moves);
        }
    });
}

#[test]
fn shots_beams_and_blasts_pass_through_an_invulnerable_target_which_is_still_aimed_at() {
    each_way(|w| {
        let [ghost, behind] = [10.0, 12.0].map(|ahead| w.mortal(w.at(ahead, 0.0), 1e6));
        *w.script::<Target>(ghost).invulnerable = true;
        let ammo = w.ammo(|it| {
            bullet(it);
            *it.warhead.blast_radius = 5.0;
        });
        let turret = w.turret(Id::NONE, Vec3::zeros(), |_, it| *it.rocket = ammo);
        w.attach(turret, Beam::default());
        w.run(2.0);
        assert_eq!(deal_damage(w.scene_mut(), ghost, &Attack::new(5.0)), None);
        assert_eq!(w.script::<Turret>(turret).target(), Some(ghost));
        assert_eq!((w.damage_to(ghost), w.endings()), (0.0, vec![Ending::Hit(behind); 2]));
        *w.script::<Target>(ghost).invulnerable = false;
        w.run(1.0);
        assert_eq!(w.endings()[2], Ending::Hit(ghost));
    });
}

/// A dynamic ball of team 0 in a world with no gravity, with a launcher.
fn jumper(w: &mut World, tune: impl FnOnce(&mut Launcher)) -> (Id, Id) {
    w.graph_mut().physics.gravity.set_value_and_mark_modified(Vec3::zeros());
    w.graph_mut().physics2d.gravity.set_value_and_mark_modified(Default::default());
    let body = w.body("Player", Vec3::zeros(), RigidBodyType::Dynamic, Form::Ball(0.5));
    w.attach(body, tuned(|it: &mut Target| *it.team = 0));
    let gun = w.launcher(body, Vec3::zeros(), tune);
    w.run(0.1);
    w.script::<Launcher>(gun).fire();
    (body, gun)
}

#[test]
fn a_blast_pushes_and_hurts_its_shooter_by_chosen_shares_and_spares_its_friends() {
    each_way(|like| {
        let flights = [(0.0, 0.0), (0.25, 0.5), (0.0, 1.0)].map(|shares| {
            let w = &mut like.another();
            w.wall(w.at(3.0, 0.0), 1.0, 20.0);
            let friend = w.friend(w.at(1.5, 1.5));
            let ammo = w.ammo(|it| {
                bullet(it);
                (*it.warhead.blast_radius, *it.warhead.impulse) = (4.0, 20.0);
                (*it.warhead.self_damage, *it.warhead.self_push) = shares;
            });
            let (player, _) = jumper(w, |it| *it.rocket = ammo);
            w.run(1.0);
            assert_eq!(w.damage_to(friend), 0.0);
            assert_near(w.damage_to(player), 50.0 * shares.0, 0.5);
            -w.drawn(player).dot(&w.at(1.0, 0.0))
        });
        assert!(flights[0] == 0.0 && flights[1] > 0.5, "{flights:?}");
        assert_near(flights[2] / flights[1], 2.0, 0.02);
    });
}

#[test]
fn each_shot_kicks_the_body_that_carries_its_launcher() {
    each_way(|like| {
        let slides = [(0.0, 1), (2.0, 1), (2.0, 3)].map(|(impulse, salvo)| {
            let w = &mut like.another();
            let (player, _) = jumper(w, |it| {
                (*it.recoil_impulse, *it.firing.salvo, *it.firing.salvo_gap) =
                    (impulse, salvo, 0.0);
            });
            w.run(1.0);
            -w.drawn(player).dot(&w.at(1.0, 0.0))
        });
        assert!(slides[0] == 0.0 && slides[1] > 0.5, "{slides:?}");
        assert_near(slides[2] / slides[1], 3.0, 0.02);
    });
}
