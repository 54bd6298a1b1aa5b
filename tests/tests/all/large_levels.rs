//! What is done to keep large levels and large salvos quick changes no result.

use fyrox::{
    core::algebra::Vector2,
    scene::{collider::Collider, dim2, tilemap::TileMap},
};
use tests::{level::*, *};

type Id = Handle<Node>;

/// Adds enough scenery, far from the action, for the library to stop reading all of it in every tick.
fn enlarge(w: &mut World) {
    for number in 0..600 {
        w.wall(w.at(-500.0, 3.0 * number as f32), 1.0, 1.0);
    }
    w.friend(w.at(-90.0, 0.0));
}

fn set_sensor(node: &mut Node, is_sensor: bool) {
    if let Some(collider) = node.cast_mut::<Collider>() {
        collider.set_is_sensor(is_sensor);
    } else {
        node.cast_mut::<dim2::collider::Collider>().unwrap().set_is_sensor(is_sensor);
    }
}

#[test]
fn a_wall_of_a_large_level_changes_for_rockets_when_it_does_for_the_engine() {
    each_way(|w| {
        enlarge(w);
        let holder = w.pivot(Id::NONE, Vec3::zeros());
        let wall = w.wall(w.at(5.0, 0.0), 1.0, 4.0);
        w.graph_mut().link_nodes(wall, holder);
        let collider = w.graph()[wall].children()[0];
        let (from, to) = (w.at(0.0, 0.3), w.at(9.0, 0.3));
        let dice = &mut Dice::new(1);
        for change in 0..4 {
            for is_open in [true, false] {
                w.run(dice.between(0.1, 0.3));
                let aside = w.at(0.0, if is_open { 8.0 } else { 0.0 });
                let graph = w.graph_mut();
                match change {
                    0 => graph[holder].set_position(aside),
                    1 => _ = graph[holder].set_enabled(!is_open),
                    2 => graph[collider].set_position(aside),
                    _ => set_sensor(&mut graph[collider], is_open),
                }
                w.step();
                assert_eq!(w.burst_along(from, to).is_none(), is_open, "change {change}");
            }
        }
    });
}

#[test]
fn a_wall_that_the_battle_has_just_come_to_changes_at_once() {
    each_way(|w| {
        enlarge(w);
        let wall = w.wall(w.at(405.0, 0.0), 1.0, 4.0);
        assert!(w.burst_along(w.at(0.0, 0.3), w.at(9.0, 0.3)).is_none());
        let (from, to) = (w.at(400.0, 0.3), w.at(409.0, 0.3));
        assert!(w.burst_along(from, to).is_some());
        let aside = w.at(405.0, 8.0);
        w.graph_mut()[wall].set_position(aside);
        w.step();
        assert!(w.burst_along(from, to).is_none());
    });
}

/// Sets a weapon off at an enemy that is to be put at a place.
type Ambush = fn(&mut World, Id, Vec3) -> Id;

#[test]
fn a_beam_that_has_been_idle_is_stopped_by_a_wall_that_has_only_just_moved_into_its_way() {
    let appears: Ambush = |w, _, place| w.enemy(place);
    let is_triggered: Ambush = |w, gun, place| {
        w.script::<Beam>(gun).set_trigger(true);
        w.enemy(place)
    };
    let is_triggered_beyond_range: Ambush = |w, gun, place| {
        *w.script::<Turret>(gun).range = 10.0;
        w.script::<Beam>(gun).set_trigger(true);
        w.enemy(place)
    };
    let cases = [(true, appears), (false, is_triggered), (true, is_triggered_beyond_range)];
    for (case, (has_turret, ambush)) in cases.into_iter().enumerate() {
        for is_walled in [false, true] {
            each_space(|w| {
                enlarge(w);
                let ahead = w.at(1.0, 0.0);
                let gun = w.pivot(Id::NONE, Vec3::zeros());
                w.attach(gun, Beam::default());
                if has_turret {
                    w.attach(gun, Turret::default());
                }
                let aside = w.space.flatten(Vec3::y() * 6.0);
                let ball = Form::Ball(2.0);
                let wall = w.body("Wall", ahead * 10.0 + aside, RigidBodyType::Static, ball);
                w.run(0.5 + 0.1 * case as f32);
                if is_walled {
                    w.graph_mut()[wall].set_position(ahead * 10.0);
                }
                w.step();
                let enemy = ambush(w, gun, ahead * 20.0);
                w.run(0.3);
                assert_eq!(w.damage_to(enemy) == 0.0, is_walled, "case {case}");
            });
        }
    }
}

#[test]
fn each_of_many_distant_fights_sees_its_own_walls_change_at_once() {
    each_space(|w| {
        enlarge(w);
        let dice = &mut Dice::new(2);
        let mut fights = Vec::new();
        for number in 0..24 {
            let place = w.at(300.0 * (number % 5) as f32, 300.0 * (number / 5) as f32 + 300.0);
            let turret = w.turret(Id::NONE, place, |it, _| it.hold_fire(true));
            w.enemy(place + w.at(20.0, 0.0));
            fights.push((place, turret, w.wall(place + w.at(10.0, 12.0), 1.0, 8.0)));
        }
        w.run(0.5);
        for (place, turret, wall) in fights {
            w.run(dice.between(0.0, 0.1));
            assert!(w.script::<Turret>(turret).target().is_some());
            let in_the_way = place + w.at(10.0, 0.0);
            w.graph_mut()[wall].set_position(in_the_way);
            w.run(0.3);
            assert_eq!(w.script::<Turret>(turret).status(), TurretStatus::NoLineOfSight);
        }
    });
}

#[test]
fn a_line_that_the_game_casts_meets_a_wall_far_from_the_battle_where_it_is_now() {
    each_space(|w| {
        enlarge(w);
        w.turret(Id::NONE, Vec3::zeros(), |_, _| {});
        let wall = w.wall(w.at(400.0, 0.0), 1.0, 4.0);
        let (from, to) = (w.at(395.0, 0.0), w.at(405.0, 0.0));
        w.run(0.5);
        for is_open in [true, false, true, false] {
            let place = w.at(400.0, if is_open { 8.0 } else { 0.0 });
            w.graph_mut()[wall].set_position(place);
            w.step();
            let scene = &mut w.headless.engine.scenes[w.scene];
            targets(scene, &TargetQuery::within(from, 1.0));
            assert_eq!(cast_line(scene, from, to, &Attack::new(0.0)).is_none(), is_open);
            w.run(0.2);
        }
    });
}

#[test]
fn what_changes_far_from_the_battle_is_found_within_a_second() {
    each_space(|w| {
        enlarge(w);
        let turret = w.turret(Id::NONE, Vec3::zeros(), |it, _| it.hold_fire(true));
        let wall = w.wall(w.at(-400.0, 0.0), 1.0, 8.0);
        let stranger = w.pivot(Id::NONE, w.at(20.0, 0.0));
        w.run(0.5);
        w.graph_mut()[stranger].set_tag("Enemy".into());
        w.run(1.0);
        assert_eq!(w.script::<Turret>(turret).target(), Some(stranger));

        let in_the_way = w.at(10.0, 0.0);
        w.graph_mut()[wall].set_position(in_the_way);
        w.run(1.0);
        assert_eq!(w.script::<Turret>(turret).status(), TurretStatus::NoLineOfSight);
    });
}

#[test]
fn rockets_end_on_a_large_mesh_where_the_engines_ray_does() {
    for way in Way::ALL {
        let w = &mut World::new(Space::ThreeD, way);
        w.scenery(mesh(vec![hills(100, |x, z| 2.0 * (0.3 * x).sin() + (0.4 * z).cos())]));
        let dice = &mut Dice::new(2);
        let mut hits = 0;
        for _ in 0..40 {
            let from = Vec3::new(dice.between(-40.0, 40.0), 6.0, dice.between(-40.0, 40.0));
            let to = from + dice.point(15.0) - Vec3::y() * 8.0;
            // The first rocket flies in the very tick in which the mesh is read.
            let found = w.burst_along(from, to);
            let wanted = engine_ray(w.graph(), w.space, from, to);
            assert_eq!(found.is_some(), wanted.is_some());
            assert_near(found.unwrap_or(0.0), wanted.unwrap_or(0.0), 0.05);
            hits += usize::from(found.is_some());
        }
        assert!(hits > 15, "{hits}");
    }
}

#[test]
fn a_proximity_fuse_finds_the_nearest_point_of_a_large_mesh() {
    let ends = [20, 100].map(|side| {
        let w = &mut World::new(Space::ThreeD, Way::Batched);
        let (_, collider) = w.scenery(mesh(vec![hills(side, |x, z| -0.2 * (x * x + z * z) - 1.0)]));
        let hill = w.graph()[collider].parent();
        w.attach(hill, Target::default());
        w.rocket(Vec3::new(0.3, 0.0, -9.0), Vec3::z(), |it| {
            *it.steering.turn_rate = 0.0;
            *it.warhead.proximity_fuse = 2.0;
        });
        w.run(1.0);
        w.outcomes()[0].1.position
    });
    assert!((ends[0] - ends[1]).norm() < 1e-3 && ends[0].z.abs() < 1.0, "{ends:?}");
}

#[test]
fn a_large_tile_map_is_read_again_whenever_the_engine_reads_it() {
    use fyrox::{
        core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
        plugin::error::GameResult,
        script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
    };

    /// Digs when it gets a message, which is after the library's tick.
    #[derive(Debug, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "e5c1d7a2-93b4-4c06-b8f1-5a2d6e0c4b71")]
    struct Digger {
        map: Id,
    }
    #[derive(Debug, ScriptMessagePayload)]
    struct Dig;
    impl ScriptTrait for Digger {
        fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
            ctx.message_dispatcher.subscribe_to::<Dig>(ctx.handle);
            Ok(())
        }

        fn on_message(
            &mut self,
            _: &mut dyn ScriptMessagePayload,
            ctx: &mut ScriptMessageContext,
        ) -> GameResult {
            let graph = &mut ctx.scene.graph;
            graph[self.map].cast_mut::<TileMap>().unwrap().remove_tile(Vector2::new(-6, 0));
            let collider = graph[ctx.handle].cast_mut::<dim2::collider::Collider>().unwrap();
            collider.set_shape(collider.shape().clone());
            Ok(())
        }
    }

    let w = &mut World::new(Space::TwoD, Way::Bodiless);
    w.friend(w.at(-90.0, 0.0));
    let ground = (0..5000).map(|tile| [tile % 100, -10 - tile / 100]);
    let (map, collider) = w.scenery(tile_map(ground.chain([[-6, 0]])));
    w.attach(collider, Digger { map });
    let (from, to) = (w.at(0.0, 0.3), w.at(9.0, 0.3));
    w.run(0.1);
    assert!(w.burst_along(from, to).is_some());

    w.send(collider, Dig);
    w.step();
    assert!(w.burst_along(from, to).is_none());

    w.graph_mut()[map].cast_mut::<TileMap>().unwrap().insert_tile(Vector2::new(-6, 0), SOLID_TILE);
    w.rebuild_collider(collider);
    assert!(w.burst_along(from, to).is_some());
}

#[test]
fn a_heap_of_rigid_body_rockets_all_hit_and_get_their_colliders_back_as_they_part() {
    each_space(|like| {
        for spread in [0.0, 80.0] {
            let w = &mut like.another();
            let enemy = w.enemy(w.at(60.0, 0.0));
            let ammo = w.ammo(|it| *it.steering.turn_rate = 0.0);
            let gun = w.launcher(Id::NONE, Vec3::zeros(), |it| {
                *it.rocket = ammo;
                *it.firing.salvo = 100;
                *it.firing.salvo_gap = 0.0;
                *it.formation.spread = spread;
            });
            w.script::<Launcher>(gun).fire_at(enemy);
            let solid = |w: &World| {
                let graph = w.graph();
                let rockets = w.nodes_with::<Rocket>().into_iter();
                rockets.filter(|it| graph[graph[*it].children()[0]].is_globally_enabled()).count()
            };
            w.run(2.0 * w.dt);
            assert!((1..60).contains(&solid(w)), "{}", solid(w));
            w.run(1.5);
            if spread > 0.0 {
                assert!(solid(w) > 70, "{}", solid(w));
            } else {
                w.run(2.0);
                assert_eq!(w.hits(), 100);
            }
        }
    });
}

#[test]
fn turrets_that_share_a_budget_all_find_the_one_enemy_that_a_wall_does_not_hide() {
    each_space(|w| {
        let dice = &mut Dice::new(3);
        w.wall(w.at(40.0, 0.0), 1.0, 100.0);
        for _ in 0..800 {
            w.enemy(w.at(dice.between(45.0, 70.0), dice.between(-20.0, 20.0)));
        }
        let turrets = [0; 40].map(|_| {
            w.turret(Id::NONE, w.at(0.0, dice.between(-10.0, 10.0)), |it, _| {
                *it.range = 200.0;
                it.hold_fire(true);
            })
        });
        w.run(1.0);
        let in_the_open = w.enemy(w.at(-150.0, 0.0));
        w.run(1.5);
        for turret in turrets {
            assert_eq!(w.script::<Turret>(turret).target(), Some(in_the_open));
        }
    });
}

#[test]
fn a_turret_takes_the_nearest_enemy_that_it_can_see_however_many_nearer_ones_are_hidden() {
    for hidden in [0, 15, 16, 17, 20, 25, 30, 40, 60, 80] {
        each_space(|w| {
            let dice = &mut Dice::new(hidden);
            w.wall(w.at(10.0, 0.0), 1.0, 100.0);
            for _ in 0..hidden {
                w.enemy(w.at(dice.between(14.0, 30.0), dice.between(-10.0, 10.0)));
            }
            let mut enemy_at = |distance: f32, bearing: f32| {
                w.enemy(w.at(-distance * bearing.cos(), distance * bearing.sin()))
            };
            for _ in 0..100 {
                enemy_at(dice.between(45.0, 90.0), dice.between(-0.4, 0.4));
            }
            let nearest = enemy_at(40.0, 0.0);
            let turret = w.turret(Id::NONE, Vec3::zeros(), |it, _| {
                *it.range = 200.0;
                it.hold_fire(true);
            });
            w.run(0.5);
            assert_eq!(w.script::<Turret>(turret).target(), Some(nearest), "{hidden} hidden");
        });
    }
}

#[test]
fn a_mortar_that_runs_out_of_work_goes_on_where_it_stopped() {
    each_space(|w| {
        let dice = &mut Dice::new(4);
        let shell = w.ammo(|it| {
            *it.steering.turn_rate = 0.0;
            *it.motor.burn_time = Some(0.0);
        });
        let mortar = w.turret(Id::NONE, Vec3::zeros(), |turret, launcher| {
            *launcher.rocket = shell;
            *launcher.formation.trajectory = Trajectory::High;
            *turret.range = 70.0;
            *turret.targeting.line_of_sight = false;
            turret.hold_fire(true);
        });
        let roof = Form::Box(Vec3::new(30.0, 1.0, 30.0));
        w.body("Roof", w.at(30.0, 0.0) + Vec3::y() * 3.0, RigidBodyType::Static, roof);
        for _ in 0..1500 {
            w.enemy(w.at(dice.between(20.0, 40.0), 0.0));
        }
        let farthest = w.enemy(w.at(60.0, 0.0));
        w.run(2.0);
        assert_eq!(w.script::<Turret>(mortar).target(), Some(farthest));
    });
}

#[test]
fn a_seeker_finds_an_enemy_of_any_team_and_follows_a_change_of_stance() {
    each_way(|like| {
        for team in 0..7 {
            let w = &mut like.another();
            let target = w.enemy(w.at(20.0, 5.0));
            *w.script::<Target>(target).team = team;
            w.plugin_mut().set_stance(0, 0, Stance::Hostile);
            w.plugin_mut().set_stance(0, 2, Stance::Neutral);
            w.fire(|_| {});
            w.run(1.5);
            assert_eq!(w.hits(), usize::from(team != 2), "team {team}");
        }
    });
}

#[test]
fn rockets_start_where_they_are_launched_under_a_crowded_root_that_has_been_moved() {
    each_way(|w| {
        enlarge(w);
        let root = w.graph().get_root();
        let offset = w.at(7.0, -3.0);
        w.graph_mut()[root].set_position(offset);
        w.step();
        let children = w.graph()[root].children().len();
        let prefab = w.ammo(|_| {}).unwrap();
        for number in 0..300 {
            let place = w.at(0.0, 2.0 * number as f32);
            let rocket = w.launch(&prefab, &RocketLaunch::new(place, w.at(1.0, 0.0)));
            if w.way != Way::Batched {
                assert_near((w.graph()[rocket.node()].global_position() - place).norm(), 0.0, 1e-3);
            }
        }
        assert_eq!(w.graph().get_root(), root);
        assert!(w.graph()[root].children().len() <= children + 3);
    });
}
