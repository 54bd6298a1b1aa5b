//! Slows, stuns and burns.

use tests::*;

type Id = Handle<Node>;

fn status(tune: impl FnOnce(&mut StatusEffect)) -> StatusEffect {
    tuned(tune)
}

fn afflict(w: &mut World, victim: Id, status: &StatusEffect) {
    deal_damage(w.scene_mut(), victim, &Attack::new(0.0).status(status)).expect("it is struck");
}

fn status_events(w: &World) -> Vec<(bool, &'static str)> {
    w.pick(|_, kind| match kind {
        EventKind::StatusStarted { status, .. } => Some((true, *status)),
        EventKind::StatusEnded { status, .. } => Some((false, *status)),
        _ => None,
    })
}

#[test]
fn a_patrol_obeys_a_rockets_slow_or_stun_and_a_games_own_mover_reads_one_number() {
    each_way(|like| {
        for (slow, stun, factor) in [(0.75, false, 0.25), (0.0, true, 0.0)] {
            let w = &mut like.another();
            let route = w.route(&[w.at(10.0, 0.0), w.at(90.0, 0.0)]);
            let walker = w.walker(route, 1000.0, 4.0);
            let legs = w.pivot(walker, Vec3::zeros());
            let frost = status(|it| (*it.slow, *it.stun, *it.name) = (slow, stun, "frozen".into()));
            w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), |_| {}, |node| node.add_script(frost));
            w.run(1.0);
            assert_eq!(speed_factor(w.graph(), legs), factor);
            w.run(4.0);
            assert_eq!(speed_factor(w.graph(), legs), 1.0);
            let walked = 80.0 - w.script::<Patrol>(walker).distance_to_end().unwrap();
            assert_near(walked, 4.0 * (3.0 + 2.0 * factor), 0.1);
            assert_eq!(status_events(w), [(true, "frozen"), (false, "frozen")]);
        }
    });
}

#[test]
fn a_slowed_turret_turns_and_fires_more_slowly_and_a_stunned_one_does_neither() {
    each_way(|w| {
        w.enemy(w.at(0.0, 20.0));
        let turret = w.turret(Id::NONE, Vec3::zeros(), |_, it| *it.firing.interval = 0.25);
        w.attach(turret, tuned(|it: &mut Target| *it.team = 0));
        w.attach(turret, tuned(|it: &mut Beam| it.set_trigger(true)));
        afflict(w, turret, &status(|it| (*it.stun, *it.duration) = (true, 1.0)));
        afflict(w, turret, &status(|it| (*it.slow, *it.duration) = (0.5, 9.0)));
        w.script::<Launcher>(turret).fire();
        w.run(0.9);
        assert_eq!(w.script::<Turret>(turret).status(), TurretStatus::Stunned);
        assert!(degrees_between(w.pointing(turret), w.at(1.0, 0.0)) < 0.01);
        assert!(w
            .events
            .iter()
            .all(|(_, it)| !matches!(it, EventKind::Beam { .. } | EventKind::Launched(_))));
        w.run(2.1);
        let times = Vec::from_iter(w.launches().iter().map(|(time, _)| *time));
        assert_near(times[0], 1.97, 0.05);
        assert_near(times[1] - times[0], 0.5, 1e-3);
    });
}

#[test]
fn a_burn_deals_its_whole_damage_through_a_shield_and_its_kill_is_the_shooters() {
    each_way(|like| {
        for (health, scale) in [(1000.0, 1.0), (1000.0, 2.5), (40.0, 1.0)] {
            let w = &mut like.another();
            w.set_time_scale(scale);
            let enemy = w.mortal(w.at(10.0, 0.0), health);
            let fire = status(|it| (*it.damage_per_second, *it.duration) = (20.0, 2.6));
            let tune = |it: &mut Rocket| {
                (*it.warhead.damage, *it.warhead.damage_type) = (0.0, "fire".into())
            };
            let rocket = w.ammo_with(tune, |node| node.add_script(fire));
            let turret = w.turret(Id::NONE, Vec3::zeros(), |_, it| {
                (*it.rocket, *it.firing.interval) = (rocket, 99.0)
            });
            w.run(0.5);
            w.dome(enemy, 2.0, None);
            w.run(4.0);
            assert_near(w.damage_to(enemy), health.min(52.0), 0.01);
            let blows = w.pick(
                |_, kind| if let EventKind::Killed(it) = kind { Some(it.blow) } else { None },
            );
            assert_eq!(blows.len(), usize::from(health < 52.0));
            assert!(blows
                .iter()
                .all(|it| (it.shooter, it.payload.damage_type) == (turret, "fire")));
        }
    });
}

#[test]
fn a_second_hit_refreshes_extends_or_stacks_up_to_its_limit() {
    each_space(|like| {
        use Stacking::*;
        for (stacking, speed, burnt) in
            [(Refresh, 0.5, 25.0), (Extend, 0.5, 65.0), (Stack, 0.125, 65.0)]
        {
            let w = &mut like.another();
            let enemy = w.enemy(w.at(10.0, 0.0));
            let tar = status(|it| {
                (*it.slow, *it.damage_per_second, *it.stacking, *it.max_stacks) =
                    (0.5, 10.0, stacking, 3);
            });
            afflict(w, enemy, &tar);
            w.run(0.5);
            for _ in 0..5 {
                afflict(w, enemy, &tar);
            }
            assert_eq!(speed_factor(w.graph(), enemy), speed);
            w.run(8.0);
            assert_near(w.damage_to(enemy), burnt, 0.01);
        }
    });
}

#[test]
fn a_held_beam_stacks_once_a_second_and_an_aura_slows_only_enemies_in_reach() {
    each_space(|w| {
        let far = w.enemy(w.at(30.0, 0.0));
        let turret = w.beam_turret(Vec3::zeros(), |turret, beam| {
            *beam.damage_per_second = 0.0;
            turret.attack(far);
        });
        w.attach(turret, status(|it| (*it.slow, *it.stacking) = (0.5, Stacking::Stack)));
        let totem = w.pivot(Id::NONE, w.at(0.0, 20.0));
        w.attach(totem, tuned(|it: &mut Aura| *it.damage_per_second = 8.0));
        w.attach(totem, status(|it| *it.slow = 0.25));
        let (near, friend) = (w.enemy(w.at(5.0, 20.0)), w.friend(w.at(-5.0, 20.0)));
        w.run(1.5);
        assert_eq!([far, near, friend].map(|it| speed_factor(w.graph(), it)), [0.25, 0.75, 1.0]);
        assert_eq!([far, near, friend].map(|it| w.damage_to(it)), [0.0, 12.0, 0.0]);
    });
}

#[test]
fn a_status_shows_its_effect_on_its_victim_and_waits_in_a_pause_and_goes_on_after_a_save() {
    each_space(|w| {
        let enemy = w.mortal(w.at(10.0, 0.0), 1000.0);
        w.set_velocity(enemy, w.at(0.0, 3.0));
        let ice = parts::prefab(
            parts::scene_rooted_at(parts::pivot(parts::named("Ice", Vec3::zeros()))).0,
        );
        afflict(
            w,
            enemy,
            &status(|it| (*it.slow, *it.damage_per_second, *it.effect) = (0.5, 10.0, Some(ice))),
        );
        w.run(1.0);
        assert!((w.drawn(w.find("Ice")) - w.drawn(enemy)).norm() < 0.1);
        w.set_time_scale(0.0);
        w.run(5.0);
        w.set_time_scale(1.0);
        for mut loaded in w.saved_and_loaded() {
            loaded.step();
            assert_eq!(speed_factor(loaded.graph(), enemy), 0.5);
            loaded.run(3.0);
            assert_near(w.damage_to(enemy) + loaded.damage_to(enemy), 20.0, 0.01);
            assert!(loaded.graph().find_by_name_from_root("Ice").is_none());
        }
    });
}

#[test]
fn an_enemy_that_a_pool_brings_back_has_none_of_its_old_statuses() {
    each_space(|w| {
        let enemy = w.mortal(w.at(10.0, 0.0), 100.0);
        *w.script::<Health>(enemy).remove_on_death = false;
        afflict(w, enemy, &status(|it| (*it.stun, *it.damage_per_second) = (true, 10.0)));
        w.step();
        deal_damage(w.scene_mut(), enemy, &Attack::new(100.0));
        w.script::<Health>(enemy).refill();
        w.run(1.0);
        assert_eq!(
            (speed_factor(w.graph(), enemy), w.script::<Health>(enemy).current()),
            (1.0, 100.0)
        );
    });
}
