//! Each starter weapon works as placed, and the tools and saved games agree with the game.

use tests::{
    tools::{
        battle::play,
        check::check,
        coverage::{Cell, Cover, Coverage, CoverageRequest},
        preview::{forecasts, Fate},
        Survey,
    },
    *,
};

const WEAPONS: [&str; 5] =
    ["turret_mortar", "turret_beam", "turret_gun", "turret_converge", "turret_sentry"];

/// Runs a test on each weapon, in front of a starter patrol. The test is given the turret and the enemy.
fn each_weapon(test: impl Fn(&mut World, Handle<Node>, Handle<Node>)) {
    each_space(|like| {
        for weapon in WEAPONS {
            println!("{weapon}");
            let w = &mut like.with_assets();
            let ahead = if w.space == Space::TwoD { 6.5 } else { 18.0 };
            let [turret, _] = [(weapon, 0.0), ("enemy_patrol", ahead)].map(|(name, ahead)| {
                let node = w.place(&w.starter(name), Vec3::zeros());
                let position = w.at(ahead, 0.0);
                w.graph_mut()[node].set_position(position);
                node
            });
            // A slow walker is still on its first leg when a high shell comes down.
            let enemy = w.find("Enemy");
            *w.script::<Patrol>(enemy).speed *= 0.4;
            w.graph_mut().update_hierarchical_data();
            test(w, turret, enemy);
        }
    });
}

#[test]
fn each_passes_the_check_and_first_hurts_a_patrol_when_the_preview_says() {
    each_weapon(|w, turret, enemy| {
        let (graph, survey) = (w.graph(), Survey::of(w.graph()));
        let findings = check(graph, graph.get_root(), &survey, w.headless.resources());
        assert!(findings.is_empty(), "{findings:#?}");
        assert_eq!(forecasts(graph, &survey, turret, None)[0].main_path().fate, Fate::Hit);
        let flights = play(graph, &survey, &[turret], 6.0);
        let hit_at = |it: &tools::battle::FlightRecord| {
            it.pierced_target_at()
                .or(it.end.filter(|it| it.ending == Ending::Hit(enemy)).map(|it| it.time))
        };
        let previewed = flights.iter().filter_map(hit_at).fold(f32::MAX, f32::min);

        w.run(6.0);
        let (first, _) = w
            .events
            .iter()
            .find(|(_, it)| matches!(it, EventKind::Damaged(it) if it.is_direct))
            .unwrap();
        assert_near(*first, previewed, 3.0 * w.dt);
        assert_eq!(w.warnings(), [""; 0]);
    });
}

#[test]
fn each_covers_the_ground_in_its_arc() {
    each_weapon(|w, turret, _| {
        let (graph, survey) = (w.graph(), Survey::of(w.graph()));
        let request = CoverageRequest {
            turret: Some(turret),
            height: 1.0,
            walker_speed: 3.0,
            enemy: Handle::NONE,
        };
        let coverage = Coverage::new(graph, &survey, request).finished();
        // A 2D map also holds places that are above a mortar's reach.
        let cells =
            coverage.cells.iter().filter(|it| it.ground.y <= 0.0 && it.cover != Cover::OutOfArc);
        let (hit, missed): (Vec<&Cell>, _) = cells.partition(|it| it.cover == Cover::Hit);
        let too_close = *graph[turret].try_get_script::<Turret>().unwrap().min_range + 1.0;
        assert!(
            hit.len() > 500 && missed.iter().all(|it| it.ground.norm() < too_close.max(2.0)),
            "{} and {missed:?}",
            hit.len()
        );
    });
}

#[test]
fn each_goes_on_from_a_saved_game_to_the_same_damage() {
    for moment in [0.4, 0.75, 1.3] {
        each_weapon(|w, _, enemy| {
            w.run(moment);
            let resumed = &mut w.with_assets();
            resumed.switch_to(resumed.headless.load_bytes(&w.save()).unwrap());
            w.events.clear();
            w.run(5.0);
            resumed.run(5.0);
            assert!(w.damage_to(enemy) > 50.0);
            assert_eq!(w.damage().len(), resumed.damage().len());
            assert_near(resumed.damage_to(enemy), w.damage_to(enemy), 0.5);
        });
    }
}

#[test]
fn the_gun_fires_from_each_barrel_in_turn() {
    each_space(|like| {
        let w = &mut like.with_assets();
        w.place(&w.starter("turret_gun"), Vec3::zeros());
        w.enemy(w.at(8.0, 0.0));
        w.run(1.0);
        let sides: Vec<_> =
            w.launches().iter().map(|(_, it)| it.position.dot(&w.at(0.0, 1.0))).collect();
        assert!(sides.len() >= 7 && sides.windows(2).all(|it| it[0] * it[1] < 0.0), "{sides:?}");
        assert!(w.damage().len() + 3 >= sides.len(), "{}", w.damage().len());
    });
}
