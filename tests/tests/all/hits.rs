//! What sets a rocket off, and who is told.

use fyrox::{
    asset::Resource,
    core::algebra::{Matrix4, Vector2},
    scene::{
        collider::{BitMask, ColliderShape, GeometrySource, InteractionGroups},
        mesh::{
            surface::{SurfaceBuilder, SurfaceData},
            MeshBuilder,
        },
        terrain::TerrainBuilder,
    },
};
use tests::*;

fn unguided(rocket: &mut Rocket) {
    *rocket.steering.turn_rate = 0.0;
}

fn mesh(w: &mut World, parent: Handle<Node>, data: SurfaceData) -> GeometrySource {
    let surface = SurfaceBuilder::new(Resource::new_embedded(data)).build();
    let mesh = MeshBuilder::new(parts::named("Mesh", Vec3::zeros())).with_surfaces(vec![surface]);
    GeometrySource(w.add(parent, mesh.build_node()))
}

fn reshape(w: &mut World, body: Handle<Node>, shape: ColliderShape) {
    let collider = w.graph()[body].children()[0];
    w.graph_mut()[collider].as_collider_mut().set_shape(shape);
}

#[test]
fn each_ending_has_its_own_effect_and_the_launcher_is_told() {
    each_way(|w| {
        let effect = |name| {
            Some(parts::prefab(
                parts::scene_rooted_at(parts::pivot(parts::named(name, Vec3::zeros()))).0,
            ))
        };
        let ammo = w.ammo(|it| {
            (*it.steering.turn_rate, *it.motor.lifetime) = (0.0, 1.0);
            (*it.effects.hit, *it.effects.explosion, *it.effects.expiry) =
                (effect("Hit"), effect("Bang"), effect("Fizz"));
        });
        let enemy = w.enemy(w.toward(-30.0) * 10.0);
        w.wall(w.at(20.0, 0.0), 1.0, 4.0);
        let gun = w.launcher(Handle::NONE, Vec3::zeros(), |it| {
            (*it.rocket, *it.formation.pattern) = (ammo, Pattern::Fan);
            (*it.firing.salvo, *it.firing.salvo_gap) = (3, 0.0);
            it.fire();
        });
        w.attach(gun, Inbox::default());
        let baseline = w.node_count();
        w.run(2.0);
        let told: Vec<_> = w.script::<Inbox>(gun).outcomes.iter().map(|it| it.ending).collect();
        assert_eq!(
            told,
            [Ending::Hit(enemy), Ending::Exploded(Cause::Environment), Ending::Expired]
        );
        for (name, at) in [
            ("Hit", w.toward(-30.0) * 9.5),
            ("Bang", w.at(19.5, 0.0)),
            ("Fizz", w.toward(30.0) * 30.0),
        ] {
            assert!((w.drawn(w.find(name)) - at).norm() < 0.01, "{name}");
        }
        w.run(5.0);
        assert_eq!(w.node_count(), baseline);
    });
}

#[test]
fn the_struck_enemy_hears_of_damage_point_normal_shooter_and_team() {
    each_way(|w| {
        let enemy = w.mortal(w.at(20.0, 0.0), 30.0);
        w.attach(enemy, Inbox::default());
        *w.script::<Health>(enemy).remove_on_death = false;
        let gun = w.launcher(Handle::NONE, Vec3::zeros(), |it| {
            (*it.side.team, *it.overrides.damage) = (7, Some(40.0));
            it.fire();
        });
        w.run(1.0);
        let Inbox { damage, deaths, .. } = w.script::<Inbox>(enemy).clone();
        let [hit] = damage[..] else { panic!("{damage:?}") };
        assert_eq!((hit.amount, hit.shooter, hit.team, hit.is_direct), (40.0, gun, 7, true));
        assert!(
            (hit.point - w.at(19.5, 0.0)).norm() < 1e-3
                && (hit.normal - w.at(-1.0, 0.0)).norm() < 1e-3
        );
        assert_eq!(deaths.len(), 1);
    });
}

#[test]
fn nothing_tunnels_through_a_thin_wall() {
    each_way(|w| {
        w.wall(w.at(50.0, 0.0), 0.05, 200.0);
        for index in 0..50 {
            let speed = if index % 2 == 0 { 300.0 } else { 20_000.0 };
            w.rocket(w.at(0.1 * index as f32, index as f32), w.at(1.0, 0.0), |it| {
                *it.motor.speed = speed
            });
        }
        w.run(0.5);
        assert_eq!(w.endings(), [Ending::Exploded(Cause::Environment); 50]);
        w.outcomes()
            .iter()
            .for_each(|(_, it)| assert_near(it.position.dot(&w.at(1.0, 0.0)), 49.975, 0.005));
    });
}

#[test]
fn a_fast_enemy_cannot_pass_through_a_rocket() {
    each_way(|w| {
        let enemy = w.enemy(w.at(15.0, -152.0));
        w.set_velocity(enemy, w.at(0.0, 300.0));
        w.fire(unguided);
        w.run(1.0);
        w.ended(Ending::Hit(enemy));
    });
}

#[test]
fn of_two_things_touched_in_one_tick_the_first_counts() {
    each_way(|w| {
        let shielded = w.enemy(w.at(11.0, 0.0));
        w.wall(w.at(10.0, 0.0), 0.1, 4.0);
        let exposed = w.enemy(w.at(9.0, 50.0));
        w.wall(w.at(10.0, 50.0), 0.1, 4.0);
        for aside in [0.0, 50.0] {
            w.rocket(w.at(0.0, aside), w.at(1.0, 0.0), |it| *it.motor.speed = 1000.0);
        }
        w.run(0.1);
        assert_eq!(w.endings(), [Ending::Exploded(Cause::Environment), Ending::Hit(exposed)]);
        assert!(w.damage().iter().all(|it| it.victim != shielded));
    });
}

#[test]
fn sensors_block_neither_rockets_nor_sight() {
    each_way(|w| {
        for ahead in [15.0, 0.0] {
            let w = &mut w.another();
            let zone = w.add(
                Handle::NONE,
                parts::body(parts::named("Zone", w.at(ahead, 0.0)), w.space, RigidBodyType::Static),
            );
            w.collider(zone, Vec3::zeros(), w.slab(10.0, 10.0), true);
            let enemy = w.mortal(w.at(30.0, 0.0), 1.0);
            w.turret(Handle::NONE, Vec3::zeros(), |_, _| {});
            w.run(2.0);
            w.ended(Ending::Hit(enemy));
        }
    });
}

#[test]
fn rockets_of_one_volley_pass_through_each_other() {
    each_way(|w| {
        let enemy = w.enemy(w.at(60.0, 0.0));
        for index in 0..8 {
            w.rocket(w.at(0.0, 0.3 * index as f32), w.at(1.0, 0.0), |_| {});
        }
        w.run(2.1);
        assert_eq!(w.endings(), [Ending::Hit(enemy); 8]);
    });
}

#[test]
fn rockets_that_leave_one_collider_in_the_world_do_not_crash_its_physics() {
    each_way(|w| {
        w.enemy(w.at(5.0, 0.0));
        for wait in 0..12 {
            for aside in [-0.2, 0.2] {
                w.rocket(w.at(0.0, aside), w.at(1.0, 0.0), |_| {});
            }
            w.run(0.2 + wait as f32 * 4.0 * w.dt + w.dt * (wait % 2) as f32);
        }
        assert_eq!(w.hits(), 24);
    });
}

#[test]
fn a_lone_targets_physics_survives_long_ticks_between_rockets() {
    each_way(|w| {
        let mut dice = Dice::new(1);
        w.enemy(w.at(6.0, 0.0));
        w.turret(Handle::NONE, Vec3::zeros(), |_, it| *it.firing.salvo = 2);
        while w.time < 120.0 {
            w.dt = dice.pick(&[0.016, 0.016, 0.016, 0.016, 0.1, 0.7]);
            w.step();
        }
        assert!(w.hits() > 100);
    });
}

#[test]
fn every_kind_of_body_meets_every_other() {
    use RigidBodyType::*;
    each_space(|w| {
        let rockets = [
            (Dynamic, false),
            (KinematicVelocityBased, false),
            (KinematicPositionBased, false),
            (Dynamic, true),
        ];
        for ((kind, is_sensor), other) in rockets
            .into_iter()
            .flat_map(|it| [Static, KinematicPositionBased, Dynamic].map(|other| (it, other)))
        {
            let w = &mut w.another();
            let struck = w.body("Struck", w.at(10.0, 0.0), other, Form::Ball(1.0));
            if other != Static {
                w.attach(struck, Target::default());
            }
            let base = parts::named("Rocket", Vec3::zeros()).with_script(Rocket::default());
            let rocket = w.add(Handle::NONE, parts::body(base, w.space, kind));
            w.collider(rocket, Vec3::zeros(), Form::Ball(0.3), is_sensor);
            w.run(1.0);
            let ending = if other == Static {
                Ending::Exploded(Cause::Environment)
            } else {
                Ending::Hit(struck)
            };
            assert_near(w.ended(ending), 8.7 / 30.0, 1e-3);
            assert_eq!(w.drawn(struck), w.at(10.0, 0.0));
        }
    });
}

#[test]
fn a_near_miss_is_a_miss() {
    each_way(|w| {
        w.enemy(w.at(10.0, 0.65));
        w.wall(w.at(20.0, -1.15), 2.0, 2.0);
        w.fire(unguided);
        w.run(10.1);
        w.ended(Ending::Expired);
    });
}

#[test]
fn rockets_burst_on_the_surface_of_a_mesh_or_a_terrain() {
    for (way, is_terrain) in Way::ALL.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let w = &mut World::new(Space::ThreeD, way);
        let level = w.wall(Vec3::zeros(), 1.0, 1.0);
        let shape = if is_terrain {
            let terrain = TerrainBuilder::new(parts::named("Terrain", Vec3::zeros()))
                .with_chunk_size(Vector2::repeat(32.0))
                .with_width_chunks(-1..1)
                .with_length_chunks(-1..1)
                .with_height_map_size(Vector2::repeat(19));
            let mut terrain = terrain.build_node();
            terrain
                .as_terrain_mut()
                .for_each_height_map_pixel(|height, at| *height = 0.2 * at.x + 0.1 * at.y);
            ColliderShape::heightfield(GeometrySource(w.add(level, terrain)))
        } else {
            ColliderShape::trimesh(vec![mesh(
                w,
                level,
                SurfaceData::make_sphere(24, 24, 20.0, &Matrix4::identity()),
            )])
        };
        reshape(w, level, shape);
        w.run(0.1);
        let mut dice = Dice::new(3);
        let mut by_the_engine = Vec::new();
        for _ in 0..100 {
            let start = dice.point(10.0) + Vec3::y() * 50.0;
            let rocket = w.rocket(start, -Vec3::y(), |it| {
                (*it.motor.speed, *it.shape.radius) = (200.0, Some(0.0))
            });
            by_the_engine.push((rocket, first_ray_hit(w, start)));
        }
        w.run(0.5);
        assert_eq!(w.endings(), [Ending::Exploded(Cause::Environment); 100]);
        for (_, outcome) in w.outcomes() {
            let (_, surface) =
                by_the_engine.iter().find(|(rocket, _)| *rocket == outcome.rocket).unwrap();
            assert!(
                (outcome.position - surface).norm() < 0.01,
                "{} and {surface}",
                outcome.position
            );
        }
    }
}

fn first_ray_hit(w: &World, from: Vec3) -> Vec3 {
    let options = fyrox::scene::graph::physics::RayCastOptions {
        ray_origin: from.into(),
        ray_direction: -Vec3::y(),
        max_len: 100.0,
        groups: Default::default(),
        sort_results: true,
    };
    let mut hits = Vec::new();
    w.graph().physics.cast_ray(options, &mut hits);
    hits[0].position.coords
}

#[test]
fn any_collider_on_a_rocket_gives_its_sweep_radius() {
    let shapes: [fn(GeometrySource) -> ColliderShape; 6] = [
        |_| ColliderShape::ball(0.4),
        |_| ColliderShape::cuboid(0.4, 0.2, 2.0),
        |_| ColliderShape::capsule_z(1.0, 0.4),
        |_| ColliderShape::cylinder(0.1, 0.4),
        |mesh| ColliderShape::trimesh(vec![mesh]),
        |geometry_source| {
            ColliderShape::Polyhedron(fyrox::scene::collider::ConvexPolyhedronShape {
                geometry_source,
            })
        },
    ];
    for shape in shapes {
        let w = &mut World::new(Space::ThreeD, Way::Body);
        w.wall(w.at(10.0, 0.0), 1.0, 10.0);
        let rocket = w.fire(|_| {});
        let model = mesh(
            w,
            rocket,
            SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&Vec3::new(0.8, 0.8, 3.0))),
        );
        reshape(w, rocket, shape(model));
        w.run(1.0);
        assert_near(w.ended(Ending::Exploded(Cause::Environment)), 9.1 / 30.0, 1e-3);
    }
}

#[test]
fn a_friend_stops_a_rocket_and_is_hurt_only_with_friendly_fire() {
    each_way(|w| {
        for friendly_fire in [false, true] {
            let w = &mut w.another();
            w.friend(w.at(10.0, 0.0));
            w.fire(|it| {
                (*it.warhead.friendly_fire, *it.warhead.blast_radius) = (friendly_fire, 3.0)
            });
            w.run(1.0);
            w.ended(Ending::Exploded(Cause::Friend));
            assert_eq!(w.damage().len(), usize::from(friendly_fire));
        }
    });
}

#[test]
fn masks_let_rockets_and_sight_through_other_groups() {
    each_way(|w| {
        let fence = w.wall(w.at(10.0, 0.0), 1.0, 10.0);
        let groups = InteractionGroups::new(BitMask(2), BitMask(u32::MAX));
        let (collider, space) = (w.graph()[fence].children()[0], w.space);
        let node = &mut w.graph_mut()[collider];
        match space {
            Space::ThreeD => node.as_collider_mut().set_collision_groups(groups),
            _ => node.as_collider2d_mut().set_collision_groups(groups),
        };
        let enemy = w.mortal(w.at(20.0, 0.0), 1.0);
        let ammo = w.ammo(|it| *it.shape.hit_mask = BitMask(1));
        w.turret(Handle::NONE, Vec3::zeros(), |turret, gun| {
            (*turret.targeting.sight_mask, *gun.rocket) = (BitMask(1), ammo)
        });
        w.run(1.0);
        w.ended(Ending::Hit(enemy));
    });
}

#[test]
fn scenery_that_moves_or_is_disabled_is_where_it_is_now_even_in_a_big_level() {
    each_way(|w| {
        let walls: Vec<_> =
            (0..300).map(|index| w.wall(w.at(30.0, 3.0 * index as f32), 1.0, 2.0)).collect();
        w.run(0.5);
        w.graph_mut()[walls[0]].set_enabled(false);
        let nearer = w.at(15.0, 3.0);
        w.graph_mut()[walls[1]].set_position(nearer);
        for aside in [0.0, 3.0] {
            w.rocket(w.at(0.0, aside), w.at(1.0, 0.0), |it| *it.motor.lifetime = 2.0);
        }
        w.run(2.1);
        assert_eq!(w.endings(), [Ending::Exploded(Cause::Environment), Ending::Expired]);
        assert!((w.outcomes()[0].1.position - w.at(14.5, 3.0)).norm() < 0.01);
    });
}

#[test]
fn health_may_sit_on_a_child_or_on_scenery() {
    each_way(|w| {
        let enemy = w.enemy(w.at(10.0, 0.0));
        let child = w.pivot(enemy, Vec3::zeros());
        w.attach(child, Health::default());
        let crate_ = w.wall(w.at(20.0, 50.0), 1.0, 1.0);
        w.attach(crate_, Health::default());
        for aside in [0.0, 50.0] {
            w.rocket(w.at(0.0, aside), w.at(1.0, 0.0), unguided);
        }
        w.run(1.0);
        assert_eq!(w.endings(), [Ending::Hit(enemy), Ending::Exploded(Cause::Environment)]);
        assert_eq!(w.kills(), [enemy, crate_]);
        w.run(1.0);
        assert_eq!(w.node_count(), 1);
    });
}

#[test]
fn smoke_outlives_its_rocket_and_then_leaves_nothing() {
    each_way_with_nodes(|w| {
        w.wall(w.at(30.6, 0.0), 1.0, 10.0);
        let baseline = w.node_count();
        let (rocket, mut trail) = (w.fire(|_| {}), Trail::default());
        *trail.duration = 2.0;
        w.attach(rocket, trail);
        let smoke = |w: &World| w.smoke().collect::<Vec<_>>();
        w.run(1.1);
        let at_the_hit = smoke(w);
        w.run(0.9);
        assert!(smoke(w).len() > 3 && smoke(w).iter().all(|point| at_the_hit.contains(point)));
        w.run(1.5);
        assert_eq!((smoke(w).len(), w.node_count()), (0, baseline));
    });
}
