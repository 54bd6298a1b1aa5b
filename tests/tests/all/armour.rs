//! Armour, regeneration, critical hits, falloff and a game's own rule for a hit.

use tests::*;

type Id = Handle<Node>;

fn armour(flat: f32, resistances: &[(&str, f32)]) -> Armour {
    tuned(|armour: &mut Armour| {
        *armour.flat = flat;
        armour
            .resistances
            .extend(resistances.iter().map(|(name, share)| Resistance::new(*name, *share)));
    })
}

#[test]
fn armour_multiplies_by_type_in_any_case_and_then_takes_off_its_flat_amount() {
    each_way(|like| {
        for (damage_type, wanted) in
            [("fire", 40.0), (" FIRE ", 40.0), ("Éclair", 190.0), ("", 90.0)]
        {
            let w = &mut like.another();
            let enemy = w.enemy(w.at(10.0, 0.0));
            w.attach(enemy, armour(10.0, &[("Fire", 0.5), ("éclair", 2.0)]));
            w.attach(enemy, Inbox::default());
            w.fire(|it| *it.warhead.damage_type = damage_type.into());
            w.run(1.0);
            let heard = Vec::from_iter(w.script::<Inbox>(enemy).damage.iter().map(|it| it.amount));
            assert_eq!(heard, [wanted], "{damage_type}");
        }
    });
}

#[test]
fn a_held_beam_loses_the_flat_amount_each_second_at_any_tick_rate() {
    each_space(|like| {
        for rate in [30.0, 240.0] {
            let w = &mut like.another();
            w.dt = 1.0 / rate;
            let enemy = w.enemy(w.at(10.0, 0.0));
            w.attach(enemy, armour(10.0, &[]));
            w.beam_turret(Vec3::zeros(), |_, _| {});
            w.run(2.0);
            assert_near(w.damage_to(enemy), 100.0, 0.5);
        }
    });
}

#[test]
fn nothing_goes_for_what_it_can_neither_hurt_nor_affect() {
    each_way(|w| {
        let proof = w.enemy(w.at(10.0, 8.0));
        w.attach(proof, armour(100.0, &[]));
        let open = w.mortal(w.at(30.0, -8.0), 200.0);
        let turret = w.turret(Id::NONE, Vec3::zeros(), |_, _| {});
        w.fire(|_| {});
        w.run(4.0);
        assert_eq!(w.endings(), [Ending::Hit(open); 2]);
        assert_eq!(w.script::<Turret>(turret).status(), TurretStatus::CannotHurt);

        let status =
            tuned(|it: &mut StatusEffect| (*it.slow, *it.damage_type) = (0.5, "cold".into()));
        *w.script::<Launcher>(turret).rocket = w.ammo_with(|_| {}, |node| node.add_script(status));
        w.run(1.5);
        assert!(w.endings().contains(&Ending::Hit(proof)));
        w.script::<Armour>(proof).resistances.push(Resistance::new("Cold", 0.0));
        w.run(1.0);
        assert_eq!(w.script::<Turret>(turret).status(), TurretStatus::CannotHurt);
    });
}

#[test]
fn a_games_own_rule_has_the_last_word_on_a_hit_and_overkill_allows_for_it() {
    each_way(|w| {
        let enemy = w.mortal(w.at(45.0, 0.0), 100.0);
        w.attach(enemy, armour(20.0, &[]));
        w.plugin_mut().set_hit_rule(|hit| 0.25 * hit.amount);
        w.turret(Id::NONE, Vec3::zeros(), |_, it| {
            (*it.firing.salvo, *it.firing.salvo_gap) = (9, 0.0)
        });
        w.run(1.7);
        assert_eq!((w.launches().len(), w.damage()[0].amount, w.kills()), (5, 20.0, vec![enemy]));
    });
}

#[test]
fn health_regenerates_after_its_delay_and_a_broken_shield_comes_back() {
    each_way(|w| {
        let enemy = w.mortal(w.at(10.0, 0.0), 500.0);
        let dome = w.dome(enemy, 2.0, Some(100.0));
        *w.script::<Health>(dome).remove_on_death = false;
        for node in [enemy, dome] {
            w.attach(
                node,
                tuned(|it: &mut Regeneration| (*it.per_second, *it.delay) = (20.0, 2.0)),
            );
        }
        let struck = |w: &mut World| {
            w.fire(|_| {});
            w.run(0.5);
            w.damage().last().unwrap().victim
        };
        assert_eq!([struck(w), struck(w)], [dome, enemy]);
        let hurt_at = w.outcomes()[1].0;
        w.run(3.0);
        let healed = 20.0 * (w.time as f32 - hurt_at - 2.0);
        assert_near(w.script::<Health>(enemy).current(), 400.0 + healed, 0.5);
        assert_eq!(struck(w), dome);
        w.run(9.0);
        assert_eq!([enemy, dome].map(|node| w.script::<Health>(node).current()), [500.0, 100.0]);
    });
}

#[test]
fn critical_hits_come_at_their_odds_and_alike_for_one_seed() {
    each_way(|like| {
        let play = |seed: u64, is_beam: bool| {
            let w = &mut like.another();
            w.plugin_mut().set_seed(seed);
            w.enemy(w.at(3.0, 0.0));
            let critical = tuned(|it: &mut Critical| (*it.chance, *it.multiplier) = (0.25, 3.0));
            if is_beam {
                let turret = w.beam_turret(Vec3::zeros(), |_, beam| {
                    (*beam.damage_per_second, *beam.pulse_interval) = (6400.0, Some(1.0 / 64.0));
                });
                w.attach(turret, critical);
            } else {
                let rocket = w.ammo_with(|_| {}, |node| node.add_script(critical));
                w.turret(Id::NONE, Vec3::zeros(), |_, it| {
                    (*it.rocket, *it.firing.interval) = (rocket, 1.0 / 64.0)
                });
            }
            w.run(5.0);
            let hits = w.damage();
            assert!(hits
                .iter()
                .all(|hit| hit.amount == if hit.is_critical { 300.0 } else { 100.0 }));
            Vec::from_iter(hits.iter().map(|hit| hit.is_critical))
        };
        for is_beam in [false, true] {
            let rolls = play(1, is_beam);
            assert_near(
                rolls.iter().filter(|it| **it).count() as f32 / rolls.len() as f32,
                0.25,
                0.07,
            );
            assert!(rolls == play(1, is_beam) && rolls != play(2, is_beam));
        }
    });
}

#[test]
fn damage_falls_with_distance_for_a_rocket_a_beam_and_a_games_own_attack() {
    each_way(|like| {
        for (distance, wanted) in [(5.0, 100.0), (25.0, 62.5), (45.0, 25.0)] {
            let w = &mut like.another();
            let enemy = w.enemy(w.at(distance + 0.5, 0.0));
            w.rocket_with(
                Vec3::zeros(),
                w.at(1.0, 0.0),
                |_| {},
                |node| node.add_script(Falloff::default()),
            );
            let turret = w.beam_turret(Vec3::zeros(), |_, beam| {
                (*beam.damage_per_second, *beam.pulse_interval) = (10.0, Some(10.0));
            });
            w.attach(turret, Falloff::default());
            let attack = Attack::new(100.0).origin(Vec3::zeros()).falloff(&Falloff::default());
            deal_damage(w.scene_mut(), enemy, &attack);
            w.run(2.0);
            assert_eq!(w.damage().len(), 3);
            for damage in w.damage() {
                assert_near(damage.amount, wanted, 0.5);
            }
        }
    });
}

#[test]
fn check_names_a_damage_type_that_no_weapon_deals_with_the_nearest_spelling() {
    each_space(|w| {
        let rocket = w.ammo(|it| *it.warhead.damage_type = "Fire".into());
        let turret = w.turret(Id::NONE, Vec3::zeros(), |_, it| *it.rocket = rocket);
        let mut level = UpgradeLevel::default();
        level.modifiers.push(Modifier::damage_type("", "plasma"));
        w.attach(turret, tuned(|it: &mut Upgrades| it.levels.push(level)));
        let enemy = w.enemy(w.at(10.0, 0.0));
        w.attach(enemy, armour(0.0, &[("FIRE", 0.5), ("Plasma", 0.5), ("fier", 0.5)]));
        let graph = w.graph();
        let survey = tools::Survey::of(graph);
        let found = tools::check::check(graph, graph.get_root(), &survey, w.headless.resources());
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| it.code)),
            [tools::check::Code::UnknownDamageType]
        );
        assert!(found[0].message.contains("\"fier\"") && found[0].message.contains("is \"fire\""));
    });
}
