//! A game's own code launches rockets, and learns what hit what.

use fyrox::{resource::model::ModelResource, scene::Scene};
use tests::*;

type Id = Handle<Node>;

fn caster(w: &mut World, kind: RigidBodyType) -> Id {
    let caster = w.body("Caster", Vec3::zeros(), kind, Form::Ball(1.0));
    parts::set_velocity(&mut w.graph_mut()[caster], Vec3::zeros(), Vec3::zeros());
    caster
}

fn ahead(w: &World) -> RocketLaunch {
    RocketLaunch::new(Vec3::zeros(), w.at(1.0, 0.0))
}

#[test]
fn a_spell_leaves_its_caster() {
    each_way(|like| {
        for kind in [RigidBodyType::Dynamic, RigidBodyType::KinematicPositionBased] {
            for way in ["as the body", "as its hand", "with no shooter", "spawned by hand"] {
                let w = &mut like.another();
                let (caster, enemy) = (caster(w, kind), w.enemy(w.at(15.0, 5.0)));
                let (hand, prefab) = (w.pivot(caster, Vec3::zeros()), w.ammo(|_| {}).unwrap());
                match way {
                    "as the body" => w.launch(&prefab, &ahead(w).shooter(caster)).node(),
                    "as its hand" => w.launch(&prefab, &ahead(w).shooter(hand)).node(),
                    "with no shooter" => w.launch(&prefab, &ahead(w)).node(),
                    _ => w.place(&prefab, Vec3::zeros()),
                };
                w.run(2.0);
                assert_eq!(w.endings(), [Ending::Hit(enemy)], "{way}");
                assert_eq!(w.damage()[0].shooter, caster, "{way}");
            }
        }
    });
}

#[test]
fn a_launch_takes_its_shooters_team_unless_given_one() {
    each_way(|like| {
        for team in [None, Some(0)] {
            let w = &mut like.another();
            let (shooter, prefab) = (w.enemy(Vec3::zeros()), w.ammo(|_| {}).unwrap());
            let (of_0, of_1) = (w.friend(w.at(15.0, 5.0)), w.enemy(w.at(15.0, -5.0)));
            let launch = ahead(w).shooter(shooter);
            w.launch(&prefab, &team.map_or(launch.clone(), |it| launch.team(it)));
            w.run(2.0);
            w.ended(Ending::Hit(if team.is_some() { of_1 } else { of_0 }));
        }
    });
}

fn wrapped_in_a_pivot(w: &World) -> ModelResource {
    let (mut scene, rocket) = (Scene::new(), w.ammo(|_| {}).unwrap());
    fyrox::resource::model::ModelResourceExtension::instantiate(&rocket, &mut scene);
    parts::prefab(scene)
}

#[test]
fn a_wrapped_prefab_obeys_every_part_of_a_launch() {
    each_way(|w| {
        w.enemy(w.at(5.0, -5.0));
        let (far, prefab) = (w.enemy(w.at(0.0, 30.0)), wrapped_in_a_pivot(w));
        let launch = RocketLaunch::new(Vec3::zeros(), w.at(0.0, 1.0)).target(far).team(4);
        let id = w.launch(&prefab, &launch.damage(7.0).speed(59.0).payload(u64::MAX));
        w.run(2.0);
        assert_near(w.ended(Ending::Hit(far)), 29.4 / 59.0, 0.02);
        let damage = w.damage()[0];
        assert_eq!((damage.amount, damage.team, damage.payload.value), (7.0, 4, u64::MAX));
        assert!(id == damage.rocket_id && id == w.launches()[0].1.rocket);
    });
}

#[test]
fn a_payload_that_is_set_in_flight_reaches_the_victim() {
    each_way_with_nodes(|w| {
        w.enemy(w.at(30.0, 0.0));
        let prefab = w.ammo(|_| {}).unwrap();
        let launched = w.launch(&prefab, &ahead(w).payload(1)).node();
        let placed = w.fire(|_| {});
        w.script::<Rocket>(placed).set_payload(2);
        w.run(0.2);
        w.script::<Rocket>(launched).set_payload(3);
        w.run(3.0);
        let mut values: Vec<_> = w.damage().iter().map(|damage| damage.payload.value).collect();
        values.sort();
        assert_eq!(values, [2, 3]);
    });
}

#[test]
fn a_rocket_that_is_ended_as_another_did_ends_there_and_hurts_nothing() {
    each_way_with_nodes(|w| {
        let enemy = w.enemy(w.at(10.0, 0.0));
        w.fire(|_| {});
        w.run(1.0);
        let outcome = w.outcomes()[0].1;
        let rocket = w.fire(|it| *it.warhead.blast_radius = 50.0);
        w.step();
        w.script::<Rocket>(rocket).end_as(outcome);
        w.step();
        let told = w.outcomes()[1].1;
        assert_eq!((told.ending, told.position), (Ending::Hit(enemy), outcome.position));
        w.run(1.0);
        assert_eq!(w.damage().len(), 1);
    });
}

#[test]
fn a_launch_has_a_starting_velocity_and_can_go_for_a_point() {
    each_way(|w| {
        let prefab = w.ammo(|it| *it.motor.speed = 10.0).unwrap();
        let id = w.launch(&prefab, &ahead(w).turn_rate(0.0).velocity(w.at(0.0, 4.0)));
        w.launch(&prefab, &ahead(w).point(w.at(8.0, -3.0)));
        w.run(2.0);
        assert_near((w.velocity(id.as_target()) - w.at(10.0, 4.0)).norm(), 0.0, 1e-3);
        w.ended(Ending::Exploded(Cause::Arrived));
        assert_near((w.outcomes()[0].1.position - w.at(8.0, -3.0)).norm(), 0.0, 0.15);
    });
}

#[test]
fn a_rocket_that_names_no_space_takes_the_scenes_and_keeps_its_direction() {
    each_space(|like| {
        let w = &mut World::new(like.space, Way::Bodiless);
        let enemy = w.enemy(w.at(10.0, 10.0));
        let prefab = w.ammo(|it| *it.shape.dimension = Dimension::Auto).unwrap();
        w.launch(&prefab, &RocketLaunch::new(Vec3::zeros(), w.at(1.0, 1.0)).turn_rate(0.0));
        w.run(2.0);
        w.ended(Ending::Hit(enemy));
    });
}

#[test]
fn a_seed_fixes_the_weave() {
    each_way(|like| {
        let path = |seed| {
            let w = &mut like.another();
            w.enemy(w.at(60.0, 0.0));
            let prefab = w.ammo(|it| *it.deviation.weave = 30.0).unwrap();
            let id = w.launch(&prefab, &ahead(w).seed(seed));
            w.trace(id.as_target(), 1.0)
        };
        assert!(path(1) == path(1) && path(1) != path(2));
    });
}

#[test]
fn a_launch_that_cannot_work_says_why_and_spawns_nothing() {
    each_way(|w| {
        let (rocket, empty, good) =
            (w.ammo(|_| {}).unwrap(), parts::prefab(Scene::new()), ahead(w));
        let before = w.node_count();
        let scene = &mut w.headless.engine.scenes[w.scene];
        let nan = Vec3::repeat(f32::NAN);
        let text = launch(scene, &empty, &good).unwrap_err().to_string();
        assert!(text.contains("has no Rocket script. Add one"), "{text}");
        let zero = Vec3::zeros();
        for bad in
            [RocketLaunch::new(zero, zero), RocketLaunch::new(nan, Vec3::x()), good.velocity(nan)]
        {
            assert_eq!(launch(scene, &rocket, &bad), Err(LaunchError::BadPose));
        }
        assert_eq!(w.node_count(), before);
    });
}

#[test]
fn damage_says_what_hit_what() {
    each_way(|w| {
        let (struck, beside) = (w.enemy(w.at(20.0, 0.0)), w.enemy(w.at(19.5, 3.0)));
        let rocket = w.ammo(|it| {
            (*it.warhead.damage_type, *it.warhead.blast_radius) = (" frost ".into(), 5.0);
        });
        let gun = w.launcher(Id::NONE, Vec3::zeros(), |it| *it.rocket = rocket);
        w.script::<Launcher>(gun).fire_at(struck);
        w.run(2.0);

        assert_eq!(w.damage().len(), 2);
        for (damage, (victim, way)) in w.damage().iter().zip([(struck, 0.0), (beside, 90.0)]) {
            let collider = w.graph()[victim].children()[0];
            assert_eq!((damage.victim, damage.collider, damage.launcher), (victim, collider, gun));
            assert_eq!((damage.payload.damage_type, damage.payload.value), ("frost", 0));
            assert_near(degrees_between(damage.direction, w.toward(way)), 0.0, 1.0);
            assert_near(damage.direction.norm(), 1.0, 1e-4);
        }
    });
}

#[test]
fn a_cluster_passes_its_payload_on() {
    each_way(|w| {
        w.enemy(w.at(40.0, 0.0));
        let (mut scene, root) = w.rocket_scene(|_| {});
        let mut cluster = Cluster::default();
        (*cluster.rocket, *cluster.count) = (w.ammo(|_| {}), 3);
        scene.graph[root].add_script(cluster);
        w.launch(&parts::prefab(scene), &ahead(w).payload(9));
        w.run(5.0);
        assert_eq!(Vec::from_iter(w.damage().iter().map(|it| it.payload.value)), [9; 3]);
    });
}

#[test]
fn a_rockets_own_scripts_hear_of_ignition_lock_and_its_end() {
    each_way_with_nodes(|like| {
        for is_shot_down in [false, true] {
            let w = &mut like.another();
            let enemy = w.enemy(w.at(30.0, 0.0));
            let rocket = w.fire(|it| (*it.motor.ignition_delay, *it.motor.gravity) = (0.25, 0.0));
            let (part, log) = (w.pivot(rocket, Vec3::zeros()), RocketLog::default());
            w.attach(rocket, Target::default());
            w.attach(rocket, log.clone());
            w.attach(part, log.clone());
            w.run(0.2);
            assert_eq!(log.heard(), [RocketEvent::Locked(enemy); 2]);
            w.run(0.1);
            assert_eq!(log.heard(), [RocketEvent::Ignited; 2]);
            if is_shot_down {
                w.send(rocket, Damage::new(1.0));
            }
            while w.outcomes().is_empty() {
                w.step();
            }
            assert_eq!(log.heard(), [RocketEvent::Ended(w.outcomes()[0].1); 2]);
            assert!(!w.graph().is_valid_handle(rocket));
            w.run(0.1);
            assert_eq!(w.outcomes().len(), 1);
        }
    });
}

#[test]
fn a_rocket_that_gave_up_takes_a_new_point() {
    each_way(|like| {
        for is_point in [false, true] {
            let w = &mut like.another();
            let (near, far) = (w.at(2.0, 3.0), w.at(10.0, -60.0));
            let rocket = w.fire(|it| *it.steering.overshoot = Overshoot::FlyOn);
            let enemy = w.enemy(near);
            if is_point {
                w.remove(enemy);
            }
            // A point that is given on every tick is one order, which the rocket may give up on.
            w.run_watching(1.0, |w| {
                if is_point {
                    w.order(rocket, RocketCommand::ChasePoint(near));
                }
            });
            let heading = w.pointing(rocket);
            w.run(0.2);
            assert_near(degrees_between(heading, w.pointing(rocket)), 0.0, 0.1);
            w.order(rocket, RocketCommand::ChasePoint(far));
            w.run(6.0);
            w.ended(Ending::Exploded(Cause::Arrived));
        }
    });
}

#[test]
fn chasing_nothing_releases_a_point() {
    each_way(|w| {
        let (enemy, rocket, point) = (w.enemy(w.at(30.0, 10.0)), w.fire(|_| {}), w.at(15.0, 0.0));
        w.order(rocket, RocketCommand::ChasePoint(point));
        w.run(0.1);
        w.order(rocket, RocketCommand::Chase(Id::NONE));
        w.run(3.0);
        w.ended(Ending::Hit(enemy));
    });
}

#[test]
fn a_turret_turns_straight_to_a_new_point() {
    each_space(|like| {
        for (distance, repeats) in [(30.0, false), (30.0, true), (3.0, false), (3.0, true)] {
            let w = &mut like.another();
            let turret = w.turret(Id::NONE, Vec3::zeros(), |it, _| it.hold_fire(true));
            let mut widest = 0f32;
            for degrees in [0.0, 9.5] {
                let point = w.toward(degrees) * distance;
                w.script::<Turret>(turret).aim_at(point);
                w.run_watching(1.5, |w| {
                    if repeats {
                        w.script::<Turret>(turret).aim_at(point);
                    }
                    widest = widest.max(degrees_between(w.pointing(turret), w.toward(0.0)));
                });
            }
            assert_near(widest, 9.5, 0.05);
        }
    });
}

#[test]
fn lowering_max_health_below_the_damage_taken_kills_once() {
    each_space(|like| {
        for removes in [true, false] {
            let w = &mut like.another();
            let enemy = w.mortal(w.at(5.0, 0.0), 100.0);
            *w.script::<Health>(enemy).remove_on_death = removes;
            w.step();
            w.send(enemy, Damage::new(60.0));
            w.step();
            *w.script::<Health>(enemy).max = 50.0;
            w.run(0.2);
            assert_eq!((w.kills(), w.graph().is_valid_handle(enemy)), (vec![enemy], !removes));
        }
    });
}
