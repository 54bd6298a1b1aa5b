//! Rockets, turrets and the editor's tools see the level as it is now.

use fyrox::{
    core::algebra::Vector2,
    scene::{
        collider::{BitMask, Collider, InteractionGroups},
        dim2,
        mesh::Mesh,
        terrain::Terrain,
        tilemap::{TileCollider, TileMap},
    },
};
use tests::{
    level::*,
    tools::{
        preview::{forecasts, Fate},
        Survey,
    },
    *,
};

type Id = Handle<Node>;
/// Opens or closes the way ahead, by editing a collider's source.
type Dig = fn(&mut Node, bool);

fn slab(is_open: bool) -> fyrox::scene::mesh::surface::SurfaceData {
    cuboid(Vec3::new(if is_open { 9.0 } else { 0.0 }, 0.0, 5.5), Vec3::new(4.0, 4.0, 1.0))
}

fn ridge(at: Vector2<f32>, is_open: bool) -> f32 {
    if at.y > 13.0 && !is_open {
        4.0
    } else {
        -2.0
    }
}

/// Scenery that blocks the way ahead, each with a way to edit it.
fn diggings(space: Space) -> Vec<(&'static str, Node, Dig)> {
    if space == Space::TwoD {
        let wall = || tile_map((-3..3).map(|row| [-6, row]).chain([[40, 40]]));
        return vec![
            ("tiles", wall(), |node, is_open| {
                let map = node.cast_mut::<TileMap>().unwrap();
                for cell in (-2..2).map(|row| Vector2::new(-6, row)) {
                    _ = if is_open {
                        map.remove_tile(cell)
                    } else {
                        map.insert_tile(cell, SOLID_TILE)
                    };
                }
            }),
            ("a tile's outline", wall(), |node, is_open| {
                let mut set = node.cast::<TileMap>().unwrap().tile_set().unwrap().data_ref();
                let outline = set.get_tile_data_mut(SOLID_TILE).unwrap().colliders.values_mut();
                outline.for_each(|it| {
                    *it = if is_open { TileCollider::None } else { TileCollider::Rectangle }
                });
            }),
        ];
    }
    vec![
        ("a swapped mesh", mesh(vec![slab(false)]), |node, is_open| {
            node.cast_mut::<Mesh>().unwrap().set_surfaces(vec![surface(slab(is_open))]);
        }),
        ("a mesh replaced in place", mesh(vec![slab(false)]), |node, is_open| {
            *node.cast::<Mesh>().unwrap().surfaces()[0].data().data_ref() = slab(is_open);
        }),
        ("edited vertices", mesh(vec![slab(false)]), |node, is_open| {
            let shift = Vec3::x() * if is_open { 9.0 } else { -9.0 };
            let data = node.cast::<Mesh>().unwrap().surfaces()[0].data();
            data.data_ref()
                .transform_geometry(&fyrox::core::algebra::Matrix4::new_translation(&shift))
                .unwrap();
        }),
        ("a moved mesh", mesh(vec![slab(false)]), |node, is_open| {
            node.local_transform_mut().set_position(Vec3::x() * if is_open { 9.0 } else { 0.0 });
        }),
        ("terrain", terrain(20.0, |at| ridge(at, false)), |node, is_open| {
            let terrain = node.cast_mut::<Terrain>().unwrap();
            terrain.for_each_height_map_pixel(|height, at| *height = ridge(at, is_open));
        }),
    ]
}

/// A big level at rest, far from the action, with a target that keeps the library reading it.
fn fill_level(w: &mut World) {
    for number in 0..200 {
        w.wall(w.at(-50.0, 3.0 * number as f32), 1.0, 1.0);
    }
    w.friend(w.at(-90.0, 0.0));
}

#[test]
fn rockets_end_where_the_engines_ray_does_as_ground_is_dug_and_filled() {
    each_way(|like| {
        for (name, source, dig) in diggings(like.space) {
            let w = &mut like.another();
            fill_level(w);
            let (source, collider) = w.scenery(source);
            let (from, to) = (w.at(0.0, 0.3), w.at(9.0, 0.3));
            w.run(0.1);
            for is_open in [true, false, true] {
                dig(&mut w.graph_mut()[source], is_open);
                w.rebuild_collider(collider);
                let found = w.burst_along(from, to);
                let wanted = engine_ray(w.graph(), w.space, from, to);
                assert_eq!(wanted.is_none(), is_open, "{name}");
                assert_eq!(found.is_none(), is_open, "{name}");
                assert_near(found.unwrap_or(0.0), wanted.unwrap_or(0.0), 0.02);
            }
        }
    });
}

#[test]
fn the_preview_follows_ground_that_is_dug_and_filled() {
    each_way(|like| {
        for (name, source, dig) in diggings(like.space) {
            let w = &mut like.another();
            let (source, _) = w.scenery(source);
            w.enemy(w.at(9.0, 0.0));
            let turret = w.turret(Id::NONE, Vec3::zeros(), |_, _| {});
            let mut survey = Survey::of(w.graph());
            for is_open in [true, false, true] {
                dig(&mut w.graph_mut()[source], is_open);
                assert!(survey.has_stale_shapes(w.graph()), "{name}");
                survey.update(w.graph());
                assert!(!survey.has_stale_shapes(w.graph()), "{name}");
                let paths = forecasts(w.graph(), &survey, turret, None).remove(0).paths;
                assert_eq!(paths.iter().any(|it| it.fate == Fate::Hit), is_open, "{name}");
            }
        }
    });
}

#[test]
fn a_mesh_collider_does_not_follow_an_animated_mesh_as_the_engines_does_not() {
    let w = &mut World::new(Space::ThreeD, Way::Bodiless);
    w.friend(w.at(-90.0, 0.0));
    let (source, _) = w.scenery(mesh(vec![slab(false)]));
    w.attach(source, Drive::along(|time| Vec3::x() * 9.0 * time));
    w.run(1.0);
    let (from, to) = (Vec3::zeros(), w.at(9.0, 0.0));
    assert_near(engine_ray(w.graph(), w.space, from, to).unwrap(), 5.0, 0.02);
    assert_near(w.burst_along(from, to).unwrap(), 5.0, 0.02);
}

#[test]
fn a_mesh_collider_outlives_its_mesh_as_the_engines_does() {
    let w = &mut World::new(Space::ThreeD, Way::Bodiless);
    w.friend(w.at(-90.0, 0.0));
    let (source, _) = w.scenery(mesh(vec![slab(false)]));
    w.run(0.1);
    w.remove(source);
    w.run(0.1);
    let (from, to) = (Vec3::zeros(), w.at(9.0, 0.0));
    assert_near(engine_ray(w.graph(), w.space, from, to).unwrap(), 5.0, 0.02);
    assert_near(w.burst_along(from, to).unwrap(), 5.0, 0.02);
}

#[test]
fn any_change_to_resting_scenery_counts_from_the_next_tick() {
    macro_rules! edit {
        ($w:ident, $collider:ident, |$it:ident| $code:expr) => {{
            let node = &mut $w.graph_mut()[$collider];
            if let Some($it) = node.cast_mut::<Collider>() {
                $code;
            } else if let Some($it) = node.cast_mut::<dim2::collider::Collider>() {
                $code;
            }
        }};
    }
    type Change = fn(&mut World, [Id; 3]);
    let changes: [(&str, Change); 7] = [
        ("removed", |w, [_, body, _]| w.remove(body)),
        ("parent moved", |w, [group, ..]| {
            _ = w.graph_mut()[group].local_transform_mut().set_position(Vec3::y() * 20.0)
        }),
        ("parent disabled", |w, [group, ..]| _ = w.graph_mut()[group].set_enabled(false)),
        ("taken off its body", |w, [group, _, collider]| w.graph_mut().link_nodes(collider, group)),
        ("sensor", |w, [.., collider]| edit!(w, collider, |it| it.set_is_sensor(true))),
        ("shrunk", |w, [.., collider]| edit!(w, collider, |it| it.set_shape(Default::default()))),
        ("groups", |w, [.., collider]| {
            edit!(w, collider, |it| it
                .set_collision_groups(InteractionGroups::new(BitMask(0), BitMask(0))))
        }),
    ];
    each_way(|like| {
        for (name, change) in changes {
            let w = &mut like.another();
            fill_level(w);
            let (group, body) =
                (w.pivot(Id::NONE, Vec3::zeros()), w.wall(w.at(5.0, 0.0), 1.0, 6.0));
            w.graph_mut().link_nodes(body, group);
            let (from, to) = (w.at(0.0, 2.0), w.at(9.0, 2.0));
            w.run(0.1);
            assert!(w.burst_along(from, to).is_some(), "{name}");
            change(w, [group, body, w.graph()[body].children()[0]]);
            w.step();
            assert_eq!(w.burst_along(from, to), None, "{name}");
        }
    });
}

#[test]
fn a_new_tag_script_or_parent_makes_a_wall_an_enemy_at_once() {
    let changes: [fn(&mut World, Id, Id); 3] = [
        |w, group, _| _ = w.graph_mut()[group].set_tag("Enemy".into()),
        |w, group, _| w.attach(group, Target::default()),
        |w, _, wall| {
            let enemy = w.find("Enemy");
            let place = w.at(5.0, -64.0);
            w.graph_mut().link_nodes(wall, enemy);
            w.graph_mut()[wall].local_transform_mut().set_position(place);
        },
    ];
    each_way(|like| {
        for change in changes {
            let w = &mut like.another();
            (0..2000).for_each(|_| _ = w.pivot(Id::NONE, Vec3::zeros()));
            w.enemy(w.at(0.0, 64.0));
            fill_level(w);
            let (group, wall) =
                (w.pivot(Id::NONE, Vec3::zeros()), w.wall(w.at(5.0, 0.0), 1.0, 6.0));
            w.graph_mut().link_nodes(wall, group);
            w.run(0.1);
            change(w, group, wall);
            w.burst_along(Vec3::zeros(), w.at(9.0, 0.0));
            assert_eq!(w.hits(), 1, "{:?}", w.endings());
        }
    });
}

#[test]
fn an_enemy_that_loses_its_tag_is_a_wall_at_once() {
    each_way(|w| {
        fill_level(w);
        let wall = w.wall(w.at(5.0, 0.0), 1.0, 6.0);
        w.graph_mut()[wall].set_tag("Enemy".into());
        w.run(0.1);
        w.graph_mut()[wall].set_tag(String::new());
        assert!(w.burst_along(Vec3::zeros(), w.at(9.0, 0.0)).is_some());
        assert_eq!(w.hits(), 0);
    });
}
