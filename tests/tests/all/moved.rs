//! Things that a game moves, speeds up, pools or builds in other units.

use fyrox::scene::{
    base::BaseBuilder,
    ragdoll::RagdollBuilder,
    sound::{Sound, Status},
};
use tests::*;

type Id = Handle<Node>;

fn patrol_along(w: &mut World, node: Id, points: &[Vec3], at_end: RouteEnd) {
    let route = w.pivot(Id::NONE, Vec3::zeros());
    w.attach(route, Route::default());
    for point in points {
        w.pivot(route, *point);
    }
    let mut patrol = Patrol::default();
    *patrol.route = route;
    *patrol.at_end = at_end;
    w.attach(node, patrol);
}

#[test]
fn removing_a_far_wall_does_not_change_which_hit_box_is_aimed_at() {
    each_way(|like| {
        let [kept, removed] = [false, true].map(|removes| {
            let w = &mut like.another();
            let wall = w.wall(w.at(-40.0, 0.0), 1.0, 3.0);
            let enemy = w.enemy(w.at(20.0, 0.0));
            for (aside, multiplier) in [(2.0, 0.25), (-2.0, 1.0)] {
                let mut hit_box = HitBox::default();
                *hit_box.multiplier = multiplier;
                let part = w.collider(enemy, w.at(0.0, aside), Form::Ball(0.5), true);
                w.attach(part, hit_box);
            }
            w.turret(Id::NONE, Vec3::zeros(), |_, _| {});
            w.run(0.3);
            if removes {
                w.remove(wall);
            }
            w.run(3.0);
            w.damage_to(enemy)
        });
        assert!(kept > 0.0 && kept == removed, "{kept}, {removed}");
    });
}

#[test]
fn a_rocket_bursts_on_a_wall_that_it_would_have_reached_while_an_asset_was_loading() {
    each_way(|w| {
        w.wall(w.at(10.0, 0.0), 1.0, 5.0);
        w.fire(|_| {});
        w.run(0.25);
        let loading = w.add_scene_while_loading();
        w.run(0.5);
        assert_eq!(w.endings(), []);
        drop(loading);
        w.run(0.3);
        w.ended(Ending::Exploded(Cause::Environment));
    });
}

#[test]
fn a_pause_stops_a_beams_hum_and_keeps_all_that_shows() {
    each_space(|like| {
        let w = &mut like.with_assets();
        let turret = w.place(&w.starter("turret_beam"), Vec3::zeros());
        w.mortal(w.at(7.0, 0.0), 1e6);
        w.run(1.5);
        let beam =
            w.graph().traverse_iter(turret).find_map(|(_, node)| node.try_get_script::<Beam>());
        let hum = *beam.unwrap().hum;
        let hum = |w: &World| w.graph()[hum].cast::<Sound>().unwrap().status();
        let on_show = |w: &mut World| {
            w.prepare_frame();
            (w.node_count(), w.battle(|battle| battle.particles.streaks().count()))
        };
        let before = on_show(w);
        assert!(hum(w) == Status::Playing && before.1 > 0);
        w.set_time_scale(0.0);
        w.run(10.0);
        assert_eq!((hum(w), on_show(w)), (Status::Paused, before));
        w.set_time_scale(1.0);
        w.step();
        assert_eq!(hum(w), Status::Playing);
    });
}

#[test]
fn a_fast_piercing_shot_wounds_five_in_a_zigzag_at_any_speed() {
    each_way(|like| {
        for scale in [0.25, 1.0, 2.0, 4.0] {
            let w = &mut like.another();
            for index in 0..5 {
                w.enemy(w.at(10.0 + 2.4 * index as f32, 2.4 * (index % 2) as f32));
            }
            w.set_time_scale(scale);
            let mut pierce = Pierce::default();
            *pierce.count = 4;
            let tune = |rocket: &mut Rocket| {
                *rocket.motor.speed = 300.0;
                *rocket.steering.turn_mode = TurnMode::Instant;
            };
            w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), tune, |node| node.add_script(pierce));
            w.run(0.5 / scale);
            assert_eq!(w.damage().len(), 5, "at {scale}");
        }
    });
}

#[test]
fn a_patrol_on_a_velocity_based_body_keeps_its_pace_when_physics_is_slowed_too() {
    each_space(|w| {
        let walker = w.enemy(Vec3::zeros());
        patrol_along(w, walker, &[Vec3::zeros(), w.at(50.0, 0.0)], RouteEnd::Stop);
        w.set_time_scale(0.25);
        let dt = Some(0.25 * w.dt);
        w.graph_mut().physics.integration_parameters.dt = dt;
        w.graph_mut().physics2d.integration_parameters.dt = dt;
        w.run(16.0);
        assert_near(w.drawn(walker).norm(), 16.0, 0.1);
    });
}

#[test]
fn rockets_and_their_trails_come_along_with_a_floating_origin() {
    each_way(|w| {
        for index in 0..300 {
            w.pivot(Id::NONE, w.at(-9.0, index as f32));
        }
        w.enemy(w.at(40.0, 9.0));
        let (mut scene, root) = w.rocket_scene(|_| {});
        scene.graph[root].add_script(Trail::default());
        let gun = w.launcher(Id::NONE, Vec3::zeros(), |launcher| {
            *launcher.rocket = Some(parts::prefab(scene));
            *launcher.firing.salvo = 4;
        });
        w.script::<Launcher>(gun).fire();
        w.run(0.6);
        let offset = w.at(2000.0, 0.0);
        w.shift(offset);
        w.step();
        assert!(w.smoke().count() > 4 && w.smoke().all(|point| (point - offset).norm() < 50.0));
        w.run(2.0);
        assert_eq!(w.hits(), 4);
    });
}

#[test]
fn a_gun_hits_a_fast_circler_and_a_jumper_as_often_in_any_unit() {
    let paths: [fn(f32) -> [f32; 2]; 2] = [
        |time| [20.0 + 6.0 * (2.5 * time).cos(), 6.0 * (2.5 * time).sin()],
        |time| [20.0, 3.0 * time - 9.0 + 12.0 * time.fract() * (1.0 - time.fract())],
    ];
    each_way(|like| {
        for path in paths {
            let hits = [1.0, 0.02, 32.0, 100.0].map(|unit| {
                let w = &mut like.another();
                let [ahead, aside] = [w.at(unit, 0.0), w.at(0.0, unit)];
                let place = move |time| ahead * path(time)[0] + aside * path(time)[1];
                let kind = RigidBodyType::KinematicPositionBased;
                let enemy = w.body("Enemy", place(0.0), kind, Form::Ball(0.5 * unit));
                w.attach(enemy, Target::default());
                w.attach(enemy, Drive::along(place));
                let bullet = w.ammo(|rocket| {
                    *rocket.motor.speed = 90.0 * unit;
                    *rocket.steering.turn_rate = 0.0;
                    *rocket.shape.radius = Some(0.1 * unit);
                });
                w.turret(Id::NONE, Vec3::zeros(), |turret, launcher| {
                    *turret.range = 50.0 * unit;
                    *launcher.rocket = bullet;
                    *launcher.firing.interval = 0.08;
                });
                w.run(6.0);
                assert_eq!(w.warnings(), [""; 0]);
                w.hits()
            });
            assert!(
                hits[0] > 20 && hits.iter().all(|count| count.abs_diff(hits[0]) <= 2),
                "{hits:?}"
            );
        }
    });
}

#[test]
fn a_patrol_that_walks_half_a_turn_from_forward_faces_its_way_and_its_beam_stays_on_target() {
    each_space(|like| {
        for kind in [RigidBodyType::KinematicVelocityBased, RigidBodyType::KinematicPositionBased] {
            let w = &mut like.another();
            let walker = w.body("Walker", Vec3::zeros(), kind, Form::Ball(0.5));
            patrol_along(w, walker, &[Vec3::zeros(), w.at(-50.0, 0.0)], RouteEnd::Stop);
            let mount = w.pivot(walker, Vec3::zeros());
            w.attach(mount, Turret::default());
            w.attach(mount, Beam::default());
            let enemy = w.enemy(w.at(-20.0, 15.0));
            w.run(2.0);
            w.events.clear();
            w.run_watching(3.0, |w| {
                assert!(degrees_between(w.pointing(walker), w.at(-1.0, 0.0)) < 1.0)
            });
            assert_near(w.damage_to(enemy), 180.0, 1.5);
        }
    });
}

#[test]
fn the_starter_patrol_turns_smoothly() {
    each_space(|like| {
        let w = &mut like.with_assets();
        let patrol = w.place(&w.starter("enemy_patrol"), Vec3::zeros());
        let walker = w
            .graph()
            .traverse_iter(patrol)
            .find(|(_, node)| node.has_script::<Patrol>())
            .unwrap()
            .0;
        let most = *w.script::<Patrol>(walker).turn_rate * w.dt + 0.5;
        let mut before = w.pointing(walker);
        w.run_watching(30.0, |w| {
            let turned = degrees_between(before, w.pointing(walker));
            assert!(turned <= most, "{turned} at {} s", w.time);
            before = w.pointing(walker);
        });
    });
}

#[test]
fn a_walker_that_a_pool_puts_back_walks_its_road_again_and_is_not_first() {
    each_space(|w| {
        let road = [(0.0, 0.0), (20.0, 0.0), (20.0, 6.0), (0.0, 6.0)]
            .map(|(ahead, aside)| w.at(ahead, aside));
        let [pooled, other] = [road[0], w.at(-16.0, 0.0)].map(|at| w.enemy(at));
        for walker in [pooled, other] {
            patrol_along(w, walker, &road, RouteEnd::Stop);
        }
        let turret = w.turret(Id::NONE, w.at(10.0, 20.0), |turret, _| {
            *turret.targeting.preference = Preference::First;
            turret.hold_fire(true);
        });
        w.run(9.0);
        assert_eq!(w.script::<Turret>(turret).target(), Some(pooled));
        w.graph_mut()[pooled].set_position(road[0]);
        w.run(2.0);
        assert_near((w.drawn(pooled) - w.at(8.0, 0.0)).norm(), 0.0, 0.3);
        assert_eq!(w.script::<Turret>(turret).target(), Some(other));
    });
}

/// The longest straight stretch of any trail on a node.
fn longest_stretch(w: &World) -> f32 {
    w.battle(|battle| {
        let lines = battle.node_trails.lines().map(Vec::from_iter);
        let lengths = lines.flat_map(|line| {
            Vec::from_iter(line.windows(2).map(|ends| (ends[1] - ends[0]).norm()))
        });
        lengths.fold(0.0, f32::max)
    })
}

#[test]
fn a_trail_breaks_when_its_node_jumps_or_another_takes_its_slot() {
    each_way_with_nodes(|w| {
        let fire = |w: &mut World, aside| {
            w.rocket_with(
                w.at(0.0, aside),
                w.at(1.0, 0.0),
                |_| {},
                |node| node.add_script(Trail::default()),
            )
        };
        let rocket = fire(w, 0.0);
        w.run(0.3);
        let jump = w.at(0.0, 40.0);
        w.graph_mut()[rocket].local_transform_mut().offset(jump);
        w.run(0.3);
        assert!((1.0..10.0).contains(&longest_stretch(w)));

        w.remove(rocket);
        let slots = [(); 2].map(|()| fire(w, 45.0).index());
        assert!(slots.contains(&rocket.index()) || w.has_body());
        w.run(0.3);
        assert!((1.0..10.0).contains(&longest_stretch(w)));
    });
}

#[test]
fn a_target_that_dies_and_respawns_before_the_next_tick_is_lost() {
    each_way(|w| {
        let enemy = w.mortal(w.at(40.0, 0.0), 10.0);
        *w.script::<Health>(enemy).remove_on_death = false;
        let turret =
            w.turret(Id::NONE, Vec3::zeros(), |_, launcher| *launcher.firing.interval = 99.0);
        let rocket = w.fire(|rocket| *rocket.seeker.on_lost = OnLost::FlyStraight);
        w.run(0.5);
        w.send(enemy, Damage::new(10.0));
        w.step();
        w.script::<Health>(enemy).refill();
        let spawn_point = w.at(40.0, 110.0);
        w.graph_mut()[enemy].set_position(spawn_point);
        w.step();
        assert_eq!(
            (w.snapshot(rocket).target, w.script::<Turret>(turret).target()),
            (Id::NONE, None)
        );
    });
}

#[test]
fn a_ragdoll_under_the_root_is_a_part_of_its_character() {
    for way in Way::ALL {
        let w = &mut World::new(Space::ThreeD, way);
        let character = w.enemy(w.at(20.0, 3.0));
        let ragdoll = RagdollBuilder::new(BaseBuilder::new())
            .with_character_rigid_body(character.transmute());
        let ragdoll = w.add(Id::NONE, ragdoll.build_node());
        let arm =
            w.body("Arm", w.at(20.0, 0.0), RigidBodyType::KinematicPositionBased, Form::Ball(0.5));
        w.graph_mut().link_nodes(arm, ragdoll);
        w.fire(|rocket| *rocket.steering.turn_rate = 0.0);
        w.run(1.0);
        w.ended(Ending::Hit(character));
    }
}

#[test]
fn a_hinge_that_an_animation_writes_too_returns_at_its_yaw_rate() {
    each_space(|w| {
        let node = w.turret(Id::NONE, Vec3::zeros(), |turret, _| {
            *turret.traverse.yaw_rate = 90.0;
            *turret.traverse.rest_delay = Some(0.3);
            turret.hold_fire(true);
        });
        let hinge = w.pivot(node, Vec3::zeros());
        *w.script::<Turret>(node).yaw_hinge = hinge;
        let enemy = w.enemy(w.toward(100.0) * 20.0);
        let mut before = w.pointing(hinge);
        let mut animate = |w: &mut World| {
            assert!(degrees_between(before, w.pointing(hinge)) < 1.6, "at {} s", w.time);
            before = w.pointing(hinge);
            w.graph_mut()[hinge].local_transform_mut().set_rotation(Rotation::identity());
        };
        w.run_watching(2.0, &mut animate);
        assert_near(degrees_between(w.pointing(hinge), w.toward(100.0)), 0.0, 1.0);
        w.remove(enemy);
        w.run_watching(3.0, &mut animate);
        assert_near(degrees_between(w.pointing(hinge), w.toward(0.0)), 0.0, 0.1);
    });
}

#[test]
fn a_grenade_bounces_on_a_rising_lift_as_on_a_still_floor() {
    each_way(|like| {
        for rise in [0.0, 3.0] {
            let w = &mut like.another();
            let kind = RigidBodyType::KinematicVelocityBased;
            let lift =
                w.body("Lift", -Vec3::y() * 3.0, kind, Form::Box(Vec3::new(200.0, 1.0, 200.0)));
            w.set_velocity(lift, Vec3::y() * rise);
            let mut bounce = Bounce::default();
            *bounce.count = 3;
            *bounce.elasticity = 0.6;
            let tune = |rocket: &mut Rocket| {
                *rocket.motor.speed = 5.0;
                *rocket.motor.burn_time = Some(0.0);
                *rocket.steering.turn_rate = 0.0;
            };
            w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), tune, |node| node.add_script(bounce));
            w.run(5.0);
            let bounces =
                w.events.iter().filter(|(_, event)| matches!(event, EventKind::Bounced(_)));
            assert_eq!(bounces.count(), 3);
            assert!(w.ended(Ending::Exploded(Cause::Environment)) > 2.0, "rising at {rise}");
        }
    });
}

#[test]
fn a_huge_floor_of_two_triangles_stops_thin_rockets_and_lines() {
    for (way, width) in
        Way::ALL.into_iter().flat_map(|way| [500.0, 5000.0, 20000.0].map(|width| (way, width)))
    {
        let w = &mut World::new(Space::ThreeD, way);
        let corners =
            [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [1.0, -1.0]];
        let corners = corners.map(|[x, z]| Vec3::new(x, 0.0, z) * 0.5 * width);
        w.scenery(level::mesh(vec![level::triangles(&corners)]));
        w.step();
        let mut dice = Dice::new(1);
        for _ in 0..200 {
            let from =
                dice.point(0.2 * width).component_mul(&Vec3::new(1.0, 0.0, 1.0)) + Vec3::y() * 10.0;
            let heading = dice.direction(Space::ThreeD) - Vec3::y() * 1.3;
            let scene = &mut w.headless.engine.scenes[w.scene];
            assert!(cast_line(scene, from, from + heading * 50.0, &Attack::new(0.0)).is_some());
            w.rocket(from, heading, |rocket| *rocket.shape.radius = Some(0.0));
        }
        w.run(3.0);
        assert_eq!(w.endings(), [Ending::Exploded(Cause::Environment); 200], "{width} wide");
    }
}
