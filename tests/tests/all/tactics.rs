//! Overkill, warnings, flares, point defence, avoidance, patterns and clusters.

use fyrox::{
    graph::NodeMapping,
    resource::model::{Model, ModelResource},
};
use tests::*;

type Id = Handle<Node>;
const ROOT: Id = Handle::NONE;

#[test]
fn twenty_turrets_kill_twenty_enemies_with_at_most_22_rockets() {
    each_way(|w| {
        let [careful, wasteful] = [true, false].map(|avoids| {
            let (w, mut dice) = (&mut w.another(), Dice::new(5));
            for index in 0..20 {
                w.mortal(w.toward(18.0 * index as f32) * dice.between(25.0, 35.0), 100.0);
                w.turret(ROOT, w.space.flatten(dice.point(8.0)), |it, _| {
                    *it.targeting.avoid_overkill = avoids
                });
            }
            w.run(15.0);
            assert_eq!(w.kills().len(), 20);
            w.launches().len()
        });
        assert!(careful <= 22 && wasteful > 40, "{careful} and {wasteful}");
    });
}

#[test]
fn a_claim_is_freed_when_its_rocket_is_lost() {
    each_way(|w| {
        let enemy = w.mortal(w.at(45.0, 0.0), 100.0);
        let turret = w.turret(ROOT, Vec3::zeros(), |_, gun| *gun.firing.interval = 0.1);
        w.run(0.5);
        assert_eq!(
            (w.launches().len(), w.script::<Turret>(turret).status()),
            (1, TurretStatus::AllCovered)
        );
        w.remove(w.launches()[0].1.rocket);
        w.run(2.0);
        assert_eq!((w.launches().len(), w.kills()), (2, vec![enemy]));
    });
}

#[test]
fn a_game_can_report_its_own_health() {
    each_way(|w| {
        let enemy = w.enemy(w.at(45.0, 0.0));
        w.script::<Target>(enemy).report_health(250.0);
        // Armour says that the game takes nothing more off a hit.
        w.attach(enemy, Armour::default());
        w.turret(ROOT, Vec3::zeros(), |_, gun| {
            (*gun.firing.salvo, *gun.firing.salvo_gap) = (8, 0.0)
        });
        w.run(1.2);
        assert_eq!(w.launches().len(), 3);
        w.script::<Target>(enemy).report_health(0.0);
        w.run(3.0);
        assert_eq!(w.launches().len(), 3);
    });
}

#[test]
fn rockets_in_flight_redistribute() {
    each_way(|w| {
        w.mortal(w.at(100.0, 0.0), 100.0);
        for index in 0..4 {
            w.rocket(w.at(-3.0 * index as f32, 0.0), w.at(1.0, 0.0), |_| {});
        }
        w.run(0.3);
        for aside in [-30.0, 30.0, 60.0] {
            w.mortal(w.at(110.0, aside), 100.0);
        }
        w.run(2.0);
        assert_eq!((w.locks().len(), w.kills().len()), (7, 0));
        w.run(3.0);
        assert_eq!(w.kills().len(), 4);
    });
}

#[test]
fn a_salvo_concentrates_or_spreads() {
    each_way(|w| {
        for (sharing, targets, has_turret) in [
            (Sharing::Concentrate, 1, true),
            (Sharing::Spread, 3, true),
            (Sharing::Spread, 3, false),
        ] {
            let w = &mut w.another();
            for aside in [0.0, 15.0, -20.0] {
                w.enemy(w.at(35.0, aside));
            }
            let tune =
                |gun: &mut Launcher| (*gun.firing.salvo, *gun.formation.sharing) = (6, sharing);
            let gun = if has_turret {
                w.turret(ROOT, Vec3::zeros(), |_, gun| tune(gun))
            } else {
                w.launcher(ROOT, Vec3::zeros(), tune)
            };
            if !has_turret {
                w.script::<Launcher>(gun).fire();
            }
            w.run(0.9);
            let locks = w.locks();
            assert_eq!(locks.len(), 6);
            assert!(locks
                .iter()
                .all(|it| locks.iter().filter(|other| *other == it).count() == 6 / targets));
        }
    });
}

#[test]
fn a_cap_limits_the_rockets_chasing_one_target() {
    each_way(|w| {
        let player = w.enemy(w.at(40.0, 0.0));
        *w.script::<Target>(player).max_chasers = Some(2);
        for aside in [-5.0, 0.0, 5.0] {
            w.turret(ROOT, w.at(0.0, aside), |_, gun| *gun.firing.interval = 0.1);
        }
        w.run_watching(6.0, |w| assert!(w.launches().len() - w.endings().len() <= 2));
        assert!(w.hits() >= 6);
    });
}

#[test]
fn a_target_is_warned_and_can_ask_for_time_to_impact() {
    each_way(|w| {
        let enemy = w.enemy(w.at(45.0, 0.0));
        let hud = w.pivot(enemy, Vec3::zeros());
        w.attach(hud, Inbox::default());
        let turret = w.turret(ROOT, Vec3::zeros(), |it, _| *it.targeting.lock_time = 0.5);
        w.run(1.0);
        w.remove(turret);
        let due = w.time as f32 + w.headless.plugin().time_to_impact(w.scene, enemy).unwrap();
        w.run(2.0);
        assert_near(w.ended(Ending::Hit(enemy)), due, 0.08);
        let threats = &w.script::<Inbox>(hud).threats;
        assert!(
            matches!(threats[..], [Threat::Locking, Threat::Inbound { .. }, Threat::Over]),
            "{threats:?}"
        );
        assert_eq!(w.headless.plugin().time_to_impact(w.scene, enemy), None);
    });
}

fn flare(strength: f32) -> Node {
    let mut decoy = Decoy::default();
    *decoy.strength = strength;
    parts::pivot(parts::named("Flare", Vec3::zeros()).with_script(decoy))
}

#[test]
fn the_odds_of_a_decoy_are_strength_less_resistance_at_any_tick_rate() {
    each_way(|w| {
        let fooled = |rate: f32, resistance: f32| {
            let w = &mut w.another();
            w.dt = 1.0 / rate;
            w.enemy(w.at(200.0, 0.0));
            let (decoy, beside) = (w.add(ROOT, flare(0.6)), w.at(200.0, 10.0));
            w.graph_mut()[decoy].set_position(beside);
            for index in 0..200 {
                w.rocket(w.at(0.0, index as f32), w.at(1.0, 0.0), |it| {
                    *it.seeker.decoy_resistance = resistance
                });
            }
            w.run(0.8);
            w.locks().iter().filter(|it| **it == decoy).count()
        };
        assert_near(fooled(30.0, 0.0) as f32, 120.0, 20.0);
        assert_eq!(fooled(30.0, 0.0), fooled(144.0, 0.0));
        assert_near(fooled(30.0, 0.5) as f32, 60.0, 20.0);
        assert_eq!(fooled(30.0, 1.0), 0);
    });
}

#[test]
fn a_dispenser_answers_an_inbound_rocket() {
    each_way(|w| {
        let jet = w.enemy(w.at(80.0, 0.0));
        w.set_velocity(jet, w.at(0.0, 10.0));
        let mut dispenser = Dispenser::default();
        *dispenser.decoy = Some(parts::prefab(parts::scene_rooted_at(flare(1.0)).0));
        w.attach(jet, dispenser);
        let baseline = w.node_count();
        w.fire(|_| {});
        w.run(1.0);
        assert!(w.graph().find_by_name_from_root("Flare").is_none());
        w.run(5.0);
        w.ended(Ending::Exploded(Cause::Decoy));
        assert_eq!((w.damage(), w.node_count()), (vec![], baseline));
    });
}

#[test]
fn point_defence_shoots_down_the_rocket_that_will_land_first() {
    each_way(|w| {
        w.friend(w.at(-3.0, 0.0));
        w.enemy(w.at(10.0, -10.0));
        let [slow, fast] =
            [(40.0, 8.0, true), (70.0, 40.0, false)].map(|(distance, speed, has_health)| {
                let from = w.toward(distance - 50.0) * distance;
                let tune = |it: &mut Rocket| (*it.side.team, *it.motor.speed) = (1, speed);
                w.rocket_with(from, -from, tune, |node| {
                    node.add_script(Target::default());
                    has_health.then(|| node.add_script(Health::default()));
                })
            });
        let ammo = w.ammo(|it| (*it.motor.speed, *it.steering.turn_rate) = (90.0, 720.0));
        w.turret(ROOT, Vec3::zeros(), |it, gun| {
            (*it.kinds.ground, *it.kinds.air, *it.kinds.rockets, *it.range) =
                (false, false, true, 100.0);
            *gun.rocket = ammo;
        });
        w.run(6.0);
        let shot_down = Ending::Exploded(Cause::ShotDown);
        assert_eq!(w.endings(), [Ending::Hit(fast), shot_down, Ending::Hit(slow), shot_down]);
    });
}

#[test]
fn turrets_can_be_limited_to_kinds() {
    let limits: [fn(&mut Kinds); 3] = [
        |_| {},
        |it| *it.ground = false,
        |it| (*it.ground, *it.air, *it.custom_names) = (false, false, "crate, boss".into()),
    ];
    each_way(|w| {
        for (limit, wanted) in limits.into_iter().zip([1, 2, 4]) {
            let w = &mut w.another();
            let kinds = [
                (Kind::Rocket, ""),
                (Kind::Ground, ""),
                (Kind::Air, ""),
                (Kind::Custom, "mine"),
                (Kind::Custom, "boss"),
            ];
            let enemies: Vec<_> = (1..)
                .zip(kinds)
                .map(|(step, (kind, name))| {
                    let enemy = w.enemy(w.at(5.0 * step as f32, 0.0));
                    let target = w.script::<Target>(enemy);
                    (*target.kind, *target.custom_kind) = (kind, name.into());
                    enemy
                })
                .collect();
            w.turret(ROOT, Vec3::zeros(), |it, _| limit(&mut it.kinds));
            w.step();
            assert_eq!(w.locks(), [enemies[wanted]]);
        }
    });
}

/// A pillar, a wall or a ridge on a floor, between the origin and a target.
fn obstacle_course(w: &mut World, dice: &mut Dice, kind: usize) {
    let distance = dice.between(70.0, 120.0);
    let middle = w.at(distance * dice.between(0.4, 0.65), dice.between(-1.0, 1.0));
    w.enemy(w.at(distance, 0.0));
    let size = match kind {
        0 => w.at(1.0, 1.0) * dice.between(3.0, 10.0) + w.at(1.0, 0.0).cross(&w.at(0.0, 200.0)),
        1 => {
            w.at(1.0, dice.between(15.0, 40.0))
                + w.at(1.0, 0.0).cross(&w.at(0.0, dice.between(15.0, 40.0)))
        }
        _ => {
            let across = w.at(1.0, 0.0).cross(&Vec3::y()).abs() * 600.0;
            let floor = Form::Box(w.at(600.0, 0.0) + across + Vec3::y());
            w.body("Floor", Vec3::y() * -2.5, RigidBodyType::Static, floor);
            w.at(dice.between(2.0, 15.0), 0.0) + across + Vec3::y() * dice.between(10.0, 30.0)
        }
    };
    w.body("Obstacle", middle, RigidBodyType::Static, Form::Box(size));
}

#[test]
fn avoidance_gets_round_a_pillar_a_wall_or_a_ridge() {
    each_way(|w| {
        for kind in 0..3 {
            let [with, without] = [true, false].map(|avoids| {
                let mut dice = Dice::new(kind as u64 + 100 * u64::from(w.has_body()));
                let trials = (0..20).map(|_| {
                    let w = &mut w.another();
                    obstacle_course(w, &mut dice, kind);
                    let tune = |it: &mut Rocket| {
                        (*it.motor.speed, *it.steering.turn_rate) =
                            (dice.between(20.0, 45.0), dice.between(120.0, 240.0))
                    };
                    let rocket = w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), tune, |node| {
                        avoids.then(|| node.add_script(Avoidance::default()));
                    });
                    w.trace(rocket, 10.0);
                    w.hits()
                });
                trials.sum::<usize>()
            });
            assert!(with >= 19 && without <= 1, "obstacle {kind}: {with} and {without} of 20");
        }
    });
}

#[test]
fn patterns_fan_ring_and_climb() {
    each_way(|w| {
        let headings = |pattern| {
            let w = &mut w.another();
            w.launcher(ROOT, Vec3::zeros(), |it| {
                (*it.firing.salvo, *it.firing.salvo_gap, *it.formation.pattern) = (4, 0.0, pattern);
                it.fire();
            });
            w.step();
            w.launches().iter().map(|(_, it)| w.pointing(it.rocket)).collect::<Vec<_>>()
        };
        let fan = headings(Pattern::Fan).into_iter().zip([-30.0, -10.0, 10.0, 30.0]);
        assert!(fan
            .into_iter()
            .all(|(heading, angle)| degrees_between(heading, w.toward(angle)) < 0.01));
        let (ring, centre) =
            (headings(Pattern::Ring), if w.space == Space::TwoD { 0.0 } else { 0.866 });
        assert!(
            (ring.iter().sum::<Vec3>() / 4.0 - w.at(centre, 0.0)).norm() < 1e-3
                && ring[0] != ring[1]
        );
        assert!(headings(Pattern::Vertical)
            .iter()
            .all(|it| degrees_between(*it, Vec3::y()) < 0.01));
    });
}

fn cluster(rocket: Option<ModelResource>, count: u32, release: Release) -> Cluster {
    let mut cluster = Cluster::default();
    (*cluster.rocket, *cluster.count, *cluster.release) = (rocket, count, release);
    cluster
}

#[test]
fn a_cluster_releases_rockets_of_its_own_team() {
    each_way(|w| {
        let friend = w.enemy(w.at(45.0, 12.0));
        *w.script::<Target>(friend).team = 4;
        let enemies = [0.0, -6.0, -12.0].map(|aside| w.mortal(w.at(60.0, aside), 100.0));
        let script = cluster(w.ammo(|it| *it.steering.turn_rate = 400.0), 3, Release::NearTarget);
        let carrier = w.rocket_with(
            Vec3::zeros(),
            w.at(1.0, 0.0),
            |it| *it.side.team = 4,
            |node| node.add_script(script),
        );
        w.run(4.0);
        assert_eq!(w.endings()[0], Ending::Exploded(Cause::Split));
        assert!(w.launches()[1..].iter().all(|(_, it)| it.team == 4 && it.carrier == carrier));
        assert!(enemies.iter().all(|it| w.kills().contains(it)) && w.hits() == 3);
    });
}

#[test]
fn a_cluster_can_open_on_impact() {
    each_way(|w| {
        w.wall(w.at(20.0, 0.0), 1.0, 50.0);
        let script = cluster(w.ammo(|_| {}), 4, Release::OnDetonation);
        w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), |_| {}, |node| node.add_script(script));
        w.run(2.0);
        w.ended(Ending::Exploded(Cause::Environment));
        assert_eq!(w.launches().len(), 5);
    });
}

#[test]
fn a_cluster_that_releases_itself_stops() {
    each_way(|w| {
        let (mut scene, root) = w.rocket_scene(|it| *it.motor.lifetime = 1.0);
        let prefab = parts::prefab(fyrox::scene::Scene::new());
        scene.graph[root].add_script(cluster(Some(prefab.clone()), 2, Release::AfterDelay));
        *prefab.data_ref() = Model::new(NodeMapping::UseHandles, scene);
        w.launch(&prefab, &RocketLaunch::new(Vec3::zeros(), w.at(1.0, 0.0)));
        w.run(4.0);
        assert_eq!((w.launches().len(), w.endings().len()), (1 + 2 + 4 + 8, 15));
    });
}
