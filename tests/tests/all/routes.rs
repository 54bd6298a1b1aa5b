//! Routes, patrols, and the preferences that a tower defence needs.

use tests::*;

type Id = Handle<Node>;

fn route(w: &mut World, points: &[(f32, f32)]) -> Id {
    let points: Vec<_> = points.iter().map(|(ahead, aside)| w.at(*ahead, *aside)).collect();
    w.route(&points)
}

fn patrol(w: &mut World, node: Id, tune: impl FnOnce(&mut Patrol)) {
    let mut script = Patrol::default();
    tune(&mut script);
    w.attach(node, script);
}

fn choice(w: &mut World, preference: Preference) -> Option<Id> {
    let rocket = w.ammo(|it| *it.warhead.blast_radius = 3.0);
    let turret = w.turret(Id::NONE, Vec3::zeros(), |turret, it| {
        (*turret.targeting.preference, *it.rocket) = (preference, rocket);
        turret.hold_fire(true);
    });
    w.run(0.3);
    w.script::<Turret>(turret).target()
}

#[test]
fn a_patrol_walks_to_its_route_and_along_it_and_then_does_as_at_end_says() {
    use RouteEnd::*;
    each_space(|like| {
        let kinds = [RigidBodyType::KinematicPositionBased, RigidBodyType::KinematicVelocityBased];
        let ends = [
            (TurnBack, Some((8.0, 1.0))),
            (Loop, Some((4.0, 3.0))),
            (Stop, Some((8.0, 6.0))),
            (Remove, None),
        ];
        for (kind, (at_end, wanted)) in kinds.into_iter().flat_map(|kind| ends.map(|it| (kind, it)))
        {
            println!("{kind:?} and {at_end:?}");
            let w = &mut like.another();
            route(w, &[(0.0, 0.0), (8.0, 0.0), (8.0, 6.0)]);
            route(w, &[(0.0, 30.0), (8.0, 30.0)]);
            let walker = w.body("Walker", w.at(2.0, -3.0), kind, Form::Ball(0.5));
            patrol(w, walker, |it| (*it.speed, *it.at_end) = (5.0, at_end));
            w.run(2.6);
            assert_near((w.drawn(walker) - w.at(8.0, 4.0)).norm(), 0.0, 0.2);
            assert_near(degrees_between(w.pointing(walker), w.at(0.0, 1.0)), 0.0, 1.0);

            w.run(1.4);
            let found = w.graph().is_valid_handle(walker).then(|| w.drawn(walker));
            assert_eq!(found.is_some(), wanted.is_some());
            if let Some((found, (ahead, aside))) = found.zip(wanted) {
                assert_near((found - w.at(ahead, aside)).norm(), 0.0, 0.2);
            }
            let arrivals: Vec<_> = w
                .events
                .iter()
                .filter(|(_, it)| matches!(it, EventKind::ReachedEnd { .. }))
                .collect();
            assert_eq!(arrivals.len(), 1);
            assert_near(arrivals[0].0, 3.0, 0.05);
        }
    });
}

#[test]
fn a_patrol_with_no_route_stands_still_and_says_so_once() {
    with_own_log(|| {
        let w = &mut World::new(Space::ThreeD, Way::Body);
        let enemy = w.enemy(Vec3::x());
        patrol(w, enemy, |_| {});
        w.run(1.0);
        w.assert_one_warning(&["Patrol \"Enemy\"", "Route script"]);
        assert_eq!(w.drawn(enemy), Vec3::x());
    });
}

#[test]
fn first_and_last_go_by_the_route_and_not_by_distance() {
    each_space(|w| {
        route(w, &[(30.0, -20.0), (30.0, 20.0), (10.0, 20.0), (10.0, -30.0)]);
        let [last, _, nearest, first] = [(31.0, -15.0), (20.0, 20.5), (10.0, 1.0), (9.0, -25.0)]
            .map(|(ahead, aside)| w.enemy(w.at(ahead, aside)));
        let found =
            [Preference::First, Preference::Last, Preference::Nearest].map(|it| choice(w, it));
        assert_eq!(found, [first, last, nearest].map(Some));
    });
}

#[test]
fn where_a_route_crosses_itself_an_enemy_is_on_the_leg_that_it_is_walking() {
    each_space(|like| {
        for is_on_last_leg in [true, false] {
            let w = &mut like.another();
            route(w, &[(10.0, 10.0), (30.0, 10.0), (30.0, 20.0), (20.0, 20.0), (20.0, -10.0)]);
            let (crossing, other) = (w.enemy(w.at(20.0, 10.0)), w.enemy(w.at(25.0, 20.0)));
            w.set_velocity(crossing, if is_on_last_leg { w.at(0.0, -0.5) } else { w.at(0.5, 0.0) });
            assert_eq!(
                choice(w, Preference::First),
                Some(if is_on_last_leg { crossing } else { other })
            );
        }
    });
}

#[test]
fn the_games_own_progress_and_a_patrols_own_count() {
    each_space(|w| {
        let enemies = [10.0, 20.0, 30.0].map(|ahead| w.enemy(w.at(ahead, 0.3 * ahead - 5.0)));
        for (enemy, progress) in enemies.into_iter().zip([0.02, 0.03, 0.01]) {
            w.script::<Target>(enemy).report_progress(progress);
        }
        assert_eq!(
            [Preference::First, Preference::Last].map(|it| choice(w, it)),
            [Some(enemies[1]), Some(enemies[2])]
        );

        // Two routes share their first leg, and the walker of the longer one has further to go.
        enemies.into_iter().for_each(|it| w.remove(it));
        let routes =
            [route(w, &[(10.0, -9.0), (10.0, 40.0)]), route(w, &[(10.0, -9.0), (10.0, 12.0)])];
        let walkers = [w.enemy(w.at(10.0, 0.0)), w.enemy(w.at(10.0, -8.0))];
        walkers
            .into_iter()
            .zip(routes)
            .for_each(|(walker, route)| patrol(w, walker, |it| *it.route = route));
        assert_eq!(choice(w, Preference::First), Some(walkers[1]));
    });
}

#[test]
fn densest_takes_the_middle_of_the_largest_crowd() {
    each_space(|w| {
        let places = [(8.0, 9.0), (8.0, 11.0), (30.0, -3.0), (30.0, 0.0), (30.0, 3.0)];
        let enemies = places.map(|(ahead, aside)| w.enemy(w.at(ahead, aside)));
        [(9.0, 12.5), (10.0, 11.0)]
            .into_iter()
            .for_each(|(ahead, aside)| _ = w.friend(w.at(ahead, aside)));
        assert_eq!(choice(w, Preference::Densest), Some(enemies[3]));
    });
}

#[test]
fn a_turret_chooses_among_other_turrets_as_it_does_alone_and_by_where_enemies_are_now() {
    each_space(|like| {
        for seed in 0..6 {
            println!("seed {seed}");
            let dice = &mut Dice::new(seed);
            let mut place = || (dice.between(10.0, 30.0), dice.between(-10.0, 10.0));
            let points = [0; 5].map(|_| place());
            let (earlier, places) = ([0; 24].map(|_| place()), [0; 24].map(|_| place()));
            let kinds = [0; 24].map(|_| dice.pick(&[Kind::Ground, Kind::Air]));
            let teams = [0; 24].map(|_| dice.pick(&[1, 2]));
            // Each is a preference, a blast radius, a team, and whether it takes aircraft.
            let turrets = [
                (Preference::First, 3.0, 0, true),
                (Preference::Last, 3.0, 0, true),
                (Preference::Densest, 3.0, 0, true),
                (Preference::Densest, 8.0, 0, true),
                (Preference::Densest, 8.0, 1, true),
                (Preference::Densest, 8.0, 0, false),
            ];
            let level = |w: &mut World, places: [(f32, f32); 24]| {
                route(w, &points);
                std::array::from_fn::<Id, 24, _>(|index| {
                    let enemy = w.pivot(Id::NONE, w.at(places[index].0, places[index].1));
                    let mut target = Target::default();
                    (*target.kind, *target.team) = (kinds[index], teams[index]);
                    w.attach(enemy, target);
                    enemy
                })
            };
            let choices =
                |w: &mut World, enemies: [Id; 24], turrets: &[(Preference, f32, u32, bool)]| {
                    let mut nodes = Vec::new();
                    for &(preference, radius, team, takes_air) in turrets {
                        let rocket = w.ammo(|it| *it.warhead.blast_radius = radius);
                        nodes.push(w.turret(Id::NONE, Vec3::zeros(), |turret, it| {
                            (*turret.targeting.preference, *it.rocket) = (preference, rocket);
                            (*turret.side.team, *turret.kinds.air) = (team, takes_air);
                            turret.hold_fire(true);
                        }));
                    }
                    w.run(0.1);
                    let choices = nodes.into_iter().map(|node| {
                        let target = w.script::<Turret>(node).target();
                        w.remove(node);
                        enemies.iter().position(|enemy| Some(*enemy) == target).unwrap()
                    });
                    choices.collect::<Vec<_>>()
                };

            let alone = turrets.map(|turret| {
                let w = &mut like.another();
                let enemies = level(w, places);
                choices(w, enemies, &[turret])[0]
            });
            let w = &mut like.another();
            let enemies = level(w, earlier);
            choices(w, enemies, &turrets);
            for (enemy, (ahead, aside)) in enemies.into_iter().zip(places) {
                let place = w.at(ahead, aside);
                w.graph_mut()[enemy].local_transform_mut().set_position(place);
            }
            w.run(2.0);
            assert_eq!(choices(w, enemies, &turrets), alone);
        }
    });
}

#[test]
fn many_turrets_find_the_first_on_a_long_route_as_soon_as_they_find_the_nearest() {
    each_space(|like| {
        let ticks = [Preference::First, Preference::Nearest].map(|preference| {
            let (w, dice) = (&mut like.another(), &mut Dice::new(1));
            let mut place = || (dice.between(10.0, 30.0), dice.between(-10.0, 10.0));
            route(w, &[0; 40].map(|_| place()));
            for (ahead, aside) in [0; 100].map(|_| place()) {
                w.enemy(w.at(ahead, aside));
            }
            let turrets = [0; 40].map(|_| {
                w.turret(Id::NONE, Vec3::zeros(), |turret, _| {
                    *turret.targeting.preference = preference;
                    turret.hold_fire(true);
                })
            });
            (0..120).position(|_| {
                w.step();
                turrets.iter().all(|it| w.script::<Turret>(*it).target().is_some())
            })
        });
        assert_eq!(ticks[0].unwrap(), ticks[1].unwrap());
    });
}

#[test]
fn an_idle_turret_sweeps_its_arc_until_an_enemy_comes() {
    each_space(|like| {
        for (limits, wanted) in [([-20.0, 50.0], [-20.0, 50.0]), ([-180.0, 180.0], [-180.0, 180.0])]
        {
            let w = &mut like.another();
            let turret = w.turret(Id::NONE, Vec3::zeros(), |it, _| {
                [*it.traverse.yaw_min, *it.traverse.yaw_max] = limits;
                (*it.traverse.idle_sweep, *it.traverse.rest_delay) = (Some(60.0), None);
            });
            let mut yaws = Vec::new();
            w.run_watching(7.0, |w| {
                let way = w.pointing(turret);
                yaws.push(way.dot(&w.at(0.0, 1.0)).atan2(way.dot(&w.at(1.0, 0.0))).to_degrees());
            });
            assert_near(yaws[30], 31.0, 1.5);
            assert_near(yaws.iter().copied().fold(0.0, f32::min), wanted[0], 1.1);
            assert_near(yaws.iter().copied().fold(0.0, f32::max), wanted[1], 1.1);

            let enemy = w.enemy(w.toward(10.0) * 10.0);
            w.run(1.3);
            w.ended(Ending::Hit(enemy));
        }
    });
}
