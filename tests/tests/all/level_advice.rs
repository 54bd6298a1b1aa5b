//! The checker's advice on a level that plays otherwise than it looks.

use crate::defence_report::place;
use fyrox::{
    asset::Resource,
    core::algebra::Matrix4,
    scene::mesh::{
        surface::{SurfaceBuilder, SurfaceData},
        MeshBuilder,
    },
};
use tests::{tools::check::Code, *};

fn bare_mesh(w: &mut World, at: Vec3, size: Vec3) {
    let surface =
        SurfaceBuilder::new(Resource::new_embedded(SurfaceData::make_cube(Matrix4::identity())));
    let mesh = w.add(
        Handle::NONE,
        MeshBuilder::new(parts::named("Odd", at)).with_surfaces(vec![surface.build()]).build_node(),
    );
    w.graph_mut()[mesh].local_transform_mut().set_scale(size);
}

fn odd_wall(w: &mut World, kind: RigidBodyType) -> Handle<Node> {
    w.body("Odd", w.at(-500.0, 0.0), kind, w.slab(1.0, 4.0))
}

/// Each with the node that is blamed, and whether it can be made in 2D.
type Mistake = (Code, &'static str, bool, fn(&mut World));

const MISTAKES: &[Mistake] = &[
    (Code::NoCollider, "Odd", false, |w| {
        w.remove(w.find("Floor"));
        bare_mesh(w, -Vec3::y() * 0.5, Vec3::new(50.0, 1.0, 50.0));
    }),
    (Code::NoCollider, "Odd", false, |w| {
        bare_mesh(w, Vec3::new(9.0, 1.5, 0.0), Vec3::new(1.0, 3.0, 5.0))
    }),
    (Code::FallingScenery, "Odd", true, |w| {
        let wall = odd_wall(w, RigidBodyType::Dynamic);
        let body = &mut w.graph_mut()[wall];
        body.cast_mut::<fyrox::scene::rigidbody::RigidBody>().map(|it| it.set_gravity_scale(1.0));
        body.cast_mut::<fyrox::scene::dim2::rigidbody::RigidBody>()
            .map(|it| it.set_gravity_scale(1.0));
    }),
    (Code::ScaledCollider, "Odd Collider", true, |w| {
        let wall = odd_wall(w, RigidBodyType::Static);
        let collider = w.graph()[wall].children()[0];
        w.graph_mut()[collider].set_name("Odd Collider");
        w.graph_mut()[wall].local_transform_mut().set_scale(Vec3::new(5.0, 1.0, 1.0));
    }),
    (Code::NoEnemy, "Tower", true, |w| _ = place(w, "wall", "Wall", w.at(8.0, 0.0))),
    (Code::NoCamera, "Tower", true, |w| w.remove(w.find("Camera"))),
    (Code::UnusedMuzzle, "Muzzle 3", true, |w| {
        _ = w.add(w.find("Barrel"), parts::pivot(parts::named("Muzzle 3", Vec3::x())))
    }),
    (Code::SameSpot, "Twin", true, |w| _ = place(w, "turret", "Twin", Vec3::zeros())),
    (Code::NoWaves, "Waves", true, |w| _ = w.waves(&[], |_| {})),
    (Code::NoPrefab, "Wave 1", true, |w| _ = w.waves(&[1], |it| *it.enemy = None)),
    (Code::NoRoute, "Wave 1", true, |w| {
        w.waves(&[1], |_| {});
        w.remove(w.nodes_with::<Route>()[0]);
    }),
];

pub fn codes() -> impl Iterator<Item = Code> {
    MISTAKES.iter().map(|mistake| mistake.0)
}

fn level(like: &World) -> World {
    let mut w = like.with_assets();
    for (starter, name, ahead) in [
        ("floor", "Floor", 0.0),
        ("camera", "Camera", 0.0),
        ("turret", "Tower", 0.0),
        ("enemy", "Enemy", 16.0),
    ] {
        let at = w.at(ahead, 0.0);
        place(&mut w, starter, name, at);
    }
    w.wait_for_assets();
    w
}

#[test]
fn each_mistake_in_a_level_is_found_alone() {
    each_space(|like| {
        for (code, name, _, mistake) in
            MISTAKES.iter().filter(|it| it.2 || like.space == Space::ThreeD)
        {
            let w = &mut level(like);
            assert!(w.findings().is_empty(), "{:#?}", w.findings());
            mistake(w);
            let found = w.findings();
            assert_eq!(
                found.iter().map(|it| (it.code, it.node_name.as_str())).collect::<Vec<_>>(),
                [(*code, *name)],
                "{found:#?}"
            );
        }
    });
}

#[test]
fn a_tree_a_crate_on_the_floor_and_a_scaled_starter_wall_are_no_mistakes() {
    let w = &mut level(&World::new(Space::ThreeD, Way::Body));
    bare_mesh(w, Vec3::new(9.0, 2.5, 0.0), Vec3::new(3.0, 5.0, 3.0));
    let falling =
        w.body("Crate", Vec3::new(-9.0, 3.0, 0.0), RigidBodyType::Dynamic, w.slab(1.0, 1.0));
    w.graph_mut()[falling].as_rigid_body_mut().set_gravity_scale(1.0);
    let wall = place(w, "wall", "Wall", Vec3::z() * -8.0);
    w.graph_mut()[wall].local_transform_mut().set_scale(Vec3::new(3.0, 1.0, 1.0));
    assert!(w.findings().is_empty(), "{:#?}", w.findings());
    w.remove(w.find("Tower"));
    w.rocket(Vec3::new(11.0, 2.0, 0.0), -Vec3::z(), |it| *it.steering.turn_rate = 0.0);
    w.run(1.0);
    w.ended(Ending::Exploded(Cause::Environment));
}

#[test]
fn a_rocket_that_falls_short_can_be_given_a_longer_life() {
    each_way(|w| {
        let enemy = w.enemy(w.at(45.0, 0.0));
        let short = w.ammo(|it| *it.motor.lifetime = 0.5);
        w.turret(Handle::NONE, Vec3::zeros(), |_, it| *it.rocket = short);
        let (_, edit) = w.findings().remove(0).other_fix.unwrap();
        w.put(edit);
        assert!(w.findings().is_empty(), "{:#?}", w.findings());
        w.run(4.0);
        assert!(w.damage_to(enemy) > 0.0);
    });
}
