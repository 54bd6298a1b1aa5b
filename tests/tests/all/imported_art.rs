//! Imported meshes and odd transforms.

use fyrox::scene::{base::BaseBuilder, collider::ColliderShape, dim2};
use tests::{level::*, *};

type Id = Handle<Node>;

#[test]
fn a_triangle_with_no_area_is_no_wall() {
    let (a, b) = (Vec3::new(-4.0, -3.0, 2.0), Vec3::new(5.0, 6.0, 8.0));
    each_way(|like| {
        for corners in [[a, a, b], [a, b, b], [a, a, a], [a, a.lerp(&b, 0.37), b]] {
            let w = &mut like.another();
            let body = w.wall(w.at(-30.0, 0.0), 1.0, 1.0);
            let far = w.at(30.0, 0.0);
            let [a, b, c] = corners.map(|it| it + far);
            let (from, to) = if w.space == Space::TwoD {
                w.add(
                    body,
                    collider_2d(dim2::collider::ColliderShape::triangle(a.xy(), b.xy(), c.xy())),
                );
                (Vec3::new(-3.0, 4.0, 0.0), Vec3::new(1.0, 4.0, 0.0))
            } else {
                w.add(body, collider_3d(ColliderShape::triangle(a, b, c)));
                w.scenery(mesh(vec![triangles(&corners), cuboid(-far, Vec3::repeat(1.0))]));
                (Vec3::new(2.0, -1.0, 0.0), Vec3::new(2.0, -1.0, 9.0))
            };
            assert_eq!(w.burst_along(from, to), None);
        }
    });
}

#[test]
fn a_trigger_or_disabled_collider_does_not_widen_a_rocket() {
    each_space(|like| {
        for is_sensor in [true, false] {
            let w = &mut like.another();
            w.wall(w.at(10.0, 2.5), 1.0, 1.0);
            let enemy = w.enemy(w.at(20.0, 0.0));
            let rocket = w.fire(|_| {});
            let extra = w.collider(rocket, Vec3::zeros(), Form::Ball(3.0), is_sensor);
            w.graph_mut()[extra].set_enabled(is_sensor);
            w.run(2.0);
            w.ended(Ending::Hit(enemy));
        }
    });
}

#[test]
fn a_mirrored_or_tipped_platform_stops_rockets_where_the_engines_ray_stops() {
    let tipped = Rotation::from_scaled_axis(Vec3::x() * 90f32.to_radians());
    let mirrors = [[-1.0, 1.0, 1.0], [1.0, -1.0, 1.0], [1.0, 1.0, -1.0]];
    let poses = mirrors.map(|it| (Vec3::from(it), Rotation::identity()));
    each_way(|like| {
        for (scale, rotation) in poses.into_iter().chain([(Vec3::repeat(1.0), tipped)]) {
            let w = &mut like.another();
            let base = parts::posed("Platform", w.at(5.0, 0.0), rotation);
            let body = w.add(Id::NONE, parts::body(base, w.space, RigidBodyType::Static));
            w.graph_mut()[body].local_transform_mut().set_scale(scale);
            w.collider(body, w.at(0.0, 3.0), w.slab(1.0, 2.0), false);
            w.step();
            let mut stopped = 0;
            for aside in [-9.0, -3.0, 0.0, 3.0, 9.0] {
                let (from, to) = (w.at(0.0, aside), w.at(9.0, aside));
                let wanted = engine_ray(w.graph(), w.space, from, to);
                assert_near(w.burst_along(from, to).unwrap_or(-1.0), wanted.unwrap_or(-1.0), 0.02);
                stopped += usize::from(wanted.is_some());
            }
            assert_eq!(stopped, 1, "{scale:?}");
        }
    });
}

#[test]
fn a_static_body_at_a_half_turn_is_where_it_is_drawn() {
    each_way(|w| {
        let base = parts::posed("Platform", w.at(5.0, 0.0), w.yaw(180.0));
        let body = w.add(Id::NONE, parts::body(base, w.space, RigidBodyType::Static));
        w.graph_mut()[body].local_transform_mut().set_scale(Vec3::new(2.0, 1.0, 1.0));
        w.collider(body, w.at(0.0, 3.0), w.slab(1.0, 2.0), false);
        assert_near(w.burst_along(w.at(0.0, -3.0), w.at(9.0, -3.0)).unwrap(), 4.5, 0.02);
    });
}

#[test]
fn a_gun_inside_a_polyhedron_fires_out_of_it() {
    for (way, is_concave) in
        [(Way::Body, false), (Way::Batched, false), (Way::Bodiless, false), (Way::Bodiless, true)]
    {
        let w = &mut World::new(Space::ThreeD, way);
        let mut blocks = vec![cuboid(Vec3::zeros(), Vec3::repeat(2.0))];
        blocks.extend(is_concave.then(|| cuboid(Vec3::x() * 4.0, Vec3::repeat(1.0))));
        let bunker = w.wall(Vec3::zeros(), 0.1, 0.1);
        let source = w.add(bunker, mesh(blocks));
        w.add(bunker, polyhedron_collider(source));
        let enemy = w.enemy(w.at(20.0, 0.0));
        let gun = w.turret(Id::NONE, Vec3::y() * 0.3, |turret, it| {
            (*turret.targeting.line_of_sight, *it.firing.interval) = (false, 60.0);
        });
        let muzzle = w.pivot(gun, w.at(2.0, 0.0));
        *w.script::<Launcher>(gun).muzzles = vec![muzzle];
        w.run(3.0);
        w.ended(Ending::Hit(enemy));
    }
}

#[test]
fn a_flat_or_empty_polyhedron_is_harmless() {
    let w = &mut World::new(Space::ThreeD, Way::Bodiless);
    let body = w.wall(w.at(-30.0, 0.0), 1.0, 1.0);
    let flat = [Vec3::new(-3.0, -3.0, 35.0), Vec3::new(3.0, -3.0, 35.0), Vec3::new(0.0, 3.0, 35.0)];
    for corners in [&flat[..], &[], &[Vec3::zeros(); 3], &[Vec3::repeat(f32::NAN); 3]] {
        let source = w.add(body, mesh(vec![triangles(corners)]));
        w.add(body, polyhedron_collider(source));
    }
    let found = tools::Survey::of(w.graph()).scenery_along(Vec3::zeros(), w.at(9.0, 0.0));
    assert_near(found.unwrap().z, 5.0, 0.01);
}

#[test]
fn a_fan_blade_bursts_the_rocket_that_it_turns_into() {
    const SPIN: f32 = 6.0;
    each_way(|like| {
        for (case, is_scripted) in (0..20).zip([true, false].into_iter().cycle()) {
            let w = &mut like.another();
            let axis = w.yaw(1.0).axis().unwrap().into_inner();
            let start = -1.0 - 0.013 * case as f32;
            let turned = move |time: f32| Rotation::from_scaled_axis(axis * (start + SPIN * time));
            w.rocket(w.at(5.0, 0.0), w.at(0.0, -1.0), |it| {
                (*it.motor.speed, *it.steering.turn_rate, *it.shape.radius) =
                    (2.0, 0.0, Some(0.05));
            });

            let kind = if is_scripted {
                RigidBodyType::KinematicPositionBased
            } else {
                RigidBodyType::KinematicVelocityBased
            };
            let fan = w.add(
                Id::NONE,
                parts::body(parts::posed("Fan", Vec3::zeros(), turned(0.0)), w.space, kind),
            );
            w.collider(fan, Vec3::zeros(), Form::Box(w.at(14.0, 0.1) + axis), false);
            if is_scripted {
                w.attach(
                    fan,
                    Drive::new(move |node, time| {
                        _ = node.local_transform_mut().set_rotation(turned(time))
                    }),
                );
            } else {
                parts::set_velocity(&mut w.graph_mut()[fan], Vec3::zeros(), axis * SPIN);
            }
            w.run(0.35);
            let outcomes = w.outcomes();
            assert_eq!(outcomes.len(), 1, "case {case}");
            assert_near(outcomes[0].0, -start / (SPIN + 2.0 / 5.0), 1.5 * w.dt);
        }
    });
}

#[test]
fn a_gun_that_carries_another_of_its_prefab_fires_from_its_own_muzzle() {
    each_way(|like| {
        for (inner_is_changed, muzzle_is_last) in
            [(false, false), (false, true), (true, false), (true, true)]
        {
            let project = Project::empty();
            let (mut rocket, _) = like.rocket_scene(|_| {});
            project.save("data/rocket.rgs", &mut rocket);
            let w = &mut project.world(like);
            let (mut gun, root) =
                parts::scene_rooted_at(parts::pivot(BaseBuilder::new().with_name("Gun")));
            let mut names = [("Muzzle", 1.0), ("Rack", 0.0)];
            names.rotate_left(usize::from(muzzle_is_last));
            let nodes = names.map(|(name, ahead)| {
                parts::add(&mut gun.graph, root, parts::pivot(parts::named(name, w.at(ahead, 0.0))))
            });
            let mut launcher = Launcher::default();
            *launcher.muzzles = vec![nodes[usize::from(muzzle_is_last)]];
            *launcher.rocket = Some(w.request("data/rocket.rgs"));
            gun.graph[root].add_script(launcher);
            project.save("data/gun.rgs", &mut gun);

            let w = &mut project.world(like);
            let prefab = w.request("data/gun.rgs");
            let outer = w.place(&prefab, Vec3::zeros());
            let rack = w.find("Rack");
            let inner = w.place(&prefab, Vec3::zeros());
            w.graph_mut().link_nodes(inner, rack);
            w.graph_mut()[inner].local_transform_mut().set_position(like.at(0.0, 5.0));
            w.attach(outer, Health::default());
            if inner_is_changed {
                w.attach(inner, Health::default());
            }
            project.write("data/level.rgs", w.save());

            for w in [&mut project.open("data/level.rgs", like), w] {
                w.step();
                for (gun, aside) in [(outer, 0.0), (inner, 5.0)] {
                    let muzzle = w.script::<Launcher>(gun).muzzles[0];
                    assert_near((w.drawn(muzzle) - w.at(1.0, aside)).norm(), 0.0, 1e-3);
                }
            }
        }
    });
}
