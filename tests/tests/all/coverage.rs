//! The coverage map, and what it says of a route.

use tests::{
    tools::{
        coverage::{Cover, Coverage, CoverageRequest, MapView},
        Survey,
    },
    *,
};

fn map(w: &World, turret: Option<Handle<Node>>) -> Coverage {
    let request = CoverageRequest { turret, height: 0.0, walker_speed: 4.0, enemy: Handle::NONE };
    Coverage::new(w.graph(), &Survey::of(w.graph()), request).finished()
}

#[test]
fn the_coverage_map_shows_arcs_walls_and_fuel_and_a_second_turret_fills_the_gaps() {
    each_space(|w| {
        w.wall(w.at(10.0, 0.0), 1.0, 6.0);
        let rocket = w.ammo(|it| *it.motor.lifetime = 1.0);
        let turret = w.turret(Handle::NONE, Vec3::zeros(), |turret, it| {
            (*turret.range, *turret.traverse.yaw_min, *turret.traverse.yaw_max, *it.rocket) =
                (40.0, -90.0, 90.0, rocket);
        });
        w.turret(Handle::NONE, w.at(20.0, 15.0), |turret, _| *turret.range = 20.0);
        let covers = |only| {
            let map = map(w, only);
            [(15.0, 15.0), (20.0, 0.0), (-15.0, 0.0), (25.0, -25.0), (38.0, -38.0)].map(
                |(ahead, aside)| {
                    map.cells
                        .iter()
                        .find(|it| (it.ground - w.at(ahead, aside)).norm() < 1.2)
                        .map(|it| it.cover)
                },
            )
        };
        let (hit, out_of_arc, missed) =
            (Some(Cover::Hit), Some(Cover::OutOfArc), Some(Cover::Missed));
        assert_eq!(covers(Some(turret)), [hit, Some(Cover::Hidden), out_of_arc, missed, None]);
        assert_eq!(covers(None), [hit, hit, out_of_arc, missed, None]);
    });
}

#[test]
fn a_cell_has_the_damage_that_the_game_deals_there_and_counts_its_turrets() {
    each_way(|like| {
        for (ahead, turrets) in [(-10.0, 1), (10.0, 2)] {
            let w = &mut like.another();
            for (ahead, interval) in [(0.0, 1.0), (20.0, 0.5)] {
                w.turret(Handle::NONE, w.at(ahead, 0.0), |turret, it| {
                    (*turret.range, *it.firing.interval) = (20.0, interval);
                });
            }
            let (map, place) = (map(w, None), w.at(ahead, 5.0));
            let cell = map.cells.iter().find(|it| (it.ground - place).norm() < 0.8).unwrap();
            let enemy = w.enemy(place);
            w.run(5.0);
            let before = w.damage_to(enemy);
            w.run(20.0);
            assert_eq!(cell.turrets, turrets);
            assert_near(
                cell.damage_per_second,
                (w.damage_to(enemy) - before) / 20.0,
                0.03 * cell.damage_per_second,
            );
        }
    });
}

#[test]
fn a_cell_allows_for_upgrades_auras_and_an_enemys_armour() {
    each_way(|w| {
        let turret = w.turret(Handle::NONE, Vec3::zeros(), |turret, _| *turret.range = 10.0);
        let stronger = [(Stat::Range, 2.0), (Stat::Damage, 1.5)]
            .map(|(stat, factor)| Modifier::multiply("", stat, factor));
        let levels = vec![UpgradeLevel::new("Veteran", 0, stronger)];
        w.attach(turret, tuned(|it: &mut Upgrades| (*it.level, *it.levels) = (1, levels)));
        let banner = w.pivot(Handle::NONE, w.at(-3.0, 0.0));
        let haste = Modifier::multiply("haste", Stat::Interval, 0.5);
        w.attach(banner, tuned(|it: &mut Aura| it.modifiers.push(haste)));

        let tank = w.enemy(w.at(90.0, 0.0));
        w.attach(tank, tuned(|it: &mut Armour| *it.flat = 100.0));

        for (enemy, wanted) in [(Handle::NONE, 300.0), (tank, 100.0)] {
            let request = CoverageRequest { turret: None, height: 0.0, walker_speed: 4.0, enemy };
            let map = Coverage::new(w.graph(), &Survey::of(w.graph()), request).finished();
            let cell =
                map.cells.iter().find(|it| (it.ground - w.at(15.0, 0.0)).norm() < 0.8).unwrap();
            assert_near(cell.damage_per_second, wanted, 0.03 * wanted);
        }
    });
}

#[test]
fn a_walker_takes_the_damage_that_the_routes_report_gives() {
    each_way(|w| {
        // Half of the route is in range.
        w.turret(Handle::NONE, w.at(0.0, 6.0), |turret, _| *turret.range = 20.4);
        let route = w.pivot(Handle::NONE, Vec3::zeros());
        w.attach(route, Route::default());
        let start = w.at(-40.0, 0.0);
        w.pivot(route, start);
        w.pivot(route, -start);
        let report = map(w, None).routes.remove(0);
        assert_near(report.share_covered, 0.5, 0.021);
        assert_near(report.seconds, 20.0, 0.05);

        let walker = w.enemy(start);
        w.set_velocity(walker, w.at(4.0, 0.0));
        w.run(20.0);
        assert!(report.damage > 0.0);
        assert_eq!(report.damage, w.damage_to(walker));
    });
}

/// Lightness is what every kind of colour blindness leaves.
#[test]
fn each_colour_of_a_scale_is_clearly_lighter_than_the_one_below_it() {
    for view in [MapView::Damage, MapView::Turrets, MapView::BlindSpots] {
        let lightness = |it: &(fyrox::core::color::Color, String)| {
            it.0.srgb_to_linear_f32().xyz().dot(&Vec3::new(0.2126, 0.7152, 0.0722)).cbrt()
        };
        let steps: Vec<_> = view.legend(&[]).iter().map(lightness).collect();
        assert!(steps.windows(2).all(|it| it[0] > it[1] + 0.1), "{view:?}: {steps:?}");
    }
}
