//! Each mistake gets its finding, and each fix clears it.

use fyrox::{
    graph::NodeMapping,
    resource::model::Model,
    scene::{
        collider::{Collider, ColliderShape, ConvexPolyhedronShape},
        Scene,
    },
};
use strum::IntoEnumIterator;
use tests::{
    tools::{check::Code, Edit},
    *,
};

fn other(space: Space) -> Space {
    if space == Space::TwoD {
        Space::ThreeD
    } else {
        Space::TwoD
    }
}

type Mistake = fn(&mut World, Handle<Node>);

fn arm(w: &mut World, gun: Handle<Node>, scene: Scene) {
    *w.script::<Launcher>(gun).rocket = Some(parts::prefab(scene));
}

fn lob(w: &mut World, gun: Handle<Node>, speed: f32, lifetime: f32) {
    let (shell, _) = w.rocket_scene(|it| {
        (*it.motor.speed, *it.motor.lifetime) = (speed, lifetime);
        (*it.motor.burn_time, *it.steering.turn_rate) = (Some(0.0), 0.0);
    });
    arm(w, gun, shell);
    *w.script::<Launcher>(gun).formation.trajectory = Trajectory::High;
}

const MISTAKES: &[(Code, &str, Mistake)] = &[
    (Code::NoLauncher, "Bare", |w, _| {
        let mut turret = Turret::default();
        *turret.dimension = w.space.into();
        w.add(Handle::NONE, parts::pivot(parts::named("Bare", Vec3::zeros()).with_script(turret)));
    }),
    (Code::NoPrefab, "Gun", |w, gun| *w.script::<Launcher>(gun).rocket = None),
    (Code::NoPrefab, "Enemy", |w, _| w.attach(w.find("Enemy"), Dispenser::default())),
    (Code::NoPrefab, "Gun", |w, gun| {
        let (mut scene, root) = w.rocket_scene(|_| {});
        scene.graph[root].add_script(Cluster::default());
        arm(w, gun, scene);
    }),
    (Code::NeedsNode, "Gun", |w, gun| {
        let (mut scene, root) = World::new(w.space, Way::Batched).rocket_scene(|_| {});
        scene.graph[root].add_script(Inbox::default());
        arm(w, gun, scene);
    }),
    (Code::WrongPrefab, "Gun", |w, gun| arm(w, gun, Scene::new())),
    (Code::BrokenPrefab, "Gun", |w, gun| {
        *w.script::<Launcher>(gun).flash = Some(w.request("data/gone.rgs"))
    }),
    (Code::BrokenPrefab, "Gun", |w, gun| {
        arm(w, gun, w.rocket_scene(|it| *it.effects.hit = Some(w.request("data/gone.rgs"))).0)
    }),
    (Code::DeadHandle, "Gun", |w, gun| *w.script::<Turret>(gun).yaw_hinge = Handle::new(90, 3)),
    (Code::DeadHandle, "Gun", |w, gun| {
        *w.script::<Launcher>(gun).muzzles = vec![Handle::NONE, Handle::new(90, 3)]
    }),
    (Code::BadHinge, "Gun", |w, gun| {
        *w.script::<Turret>(gun).pitch_hinge = w.pivot(Handle::NONE, Vec3::zeros())
    }),
    (Code::MixedPhysics, "Gun", |w, gun| {
        *w.script::<Turret>(gun).dimension = w.space.into();
        arm(w, gun, World::new(other(w.space), Way::Body).rocket_scene(|_| {}).0);
    }),
    (Code::MixedPhysics, "Gun", |w, gun| {
        arm(w, gun, World::new(other(w.space), Way::Body).rocket_scene(|_| {}).0)
    }),
    (Code::MixedPhysics, "Odd", |w, _| {
        w.add(
            w.find("Enemy"),
            parts::collider(
                parts::named("Odd", Vec3::zeros()),
                other(w.space),
                Form::Ball(1.0),
                false,
            ),
        );
    }),
    (Code::ShortReach, "Gun", |w, gun| {
        arm(w, gun, w.rocket_scene(|it| *it.motor.lifetime = 0.8).0)
    }),
    (Code::ShortReach, "Gun", |w, gun| *w.script::<Launcher>(gun).overrides.speed = Some(2.0)),
    (Code::LateArming, "Gun", |w, gun| {
        arm(w, gun, w.rocket_scene(|it| *it.warhead.arming_delay = 2.0).0)
    }),
    (Code::ReversedLimits, "Gun", |w, gun| *w.script::<Turret>(gun).traverse.yaw_min = 190.0),
    (Code::BuriedMuzzle, "Gun", |w, _| _ = w.wall(Vec3::zeros(), 2.0, 2.0)),
    (Code::PolyhedronRocket, "Gun", |w, gun| {
        let (mut scene, root) = w.rocket_scene(|_| {});
        let body = parts::add(
            &mut scene.graph,
            root,
            parts::body(parts::named("Hull", Vec3::zeros()), Space::ThreeD, RigidBodyType::Dynamic),
        );
        let collider = parts::add_collider(&mut scene.graph, body, Space::ThreeD, Form::Ball(1.0));
        *scene.graph[root].try_get_script_mut::<Rocket>().unwrap().shape.dimension = w.space.into();
        scene.graph[collider]
            .cast_mut::<Collider>()
            .unwrap()
            .set_shape(ColliderShape::Polyhedron(ConvexPolyhedronShape::default()));
        arm(w, gun, scene);
    }),
    (Code::OutOfBounds, "Gun", |w, gun| *w.script::<Launcher>(gun).firing.interval = f32::NAN),
    (Code::OutOfBounds, "Gun", |w, gun| {
        arm(w, gun, w.rocket_scene(|it| *it.steering.turn_rate = -5.0).0)
    }),
    (Code::NoCollider, "Enemy", |w, _| w.remove(w.find("Collider"))),
    (Code::NoEnemy, "Gun", |w, _| *w.script::<Target>(w.find("Enemy")).team = 0),
    (Code::WrongTeam, "Tank", |w, _| {
        let tank = w.body("Tank", w.at(0.0, 9.0), RigidBodyType::Static, Form::Ball(1.0));
        w.attach(tank, Target::default());
        w.turret(tank, Vec3::zeros(), |_, _| {});
    }),
    (Code::NoRoute, "Gun", |w, gun| {
        *w.script::<Turret>(gun).targeting.preference = Preference::First
    }),
    (Code::NoRoute, "Enemy", |w, _| w.attach(w.find("Enemy"), Patrol::default())),
    (Code::NoRoute, "Gun", |w, gun| w.attach(gun, Route::default())),
    (Code::ShortShell, "Gun", |w, gun| {
        *w.script::<Launcher>(gun).formation.trajectory = Trajectory::High
    }),
    (Code::ShortShell, "Gun", |w, gun| lob(w, gun, 15.0, 10.0)),
    (Code::ShortShell, "Gun", |w, gun| lob(w, gun, 30.0, 4.0)),
    (Code::ShortReach, "Gun", |w, gun| {
        w.attach(gun, Beam::default());
        *w.script::<Beam>(gun).length = 30.0;
    }),
    (Code::DeadHandle, "Gun", |w, gun| {
        w.attach(gun, Beam::default());
        *w.script::<Beam>(gun).muzzle = Handle::new(90, 3);
    }),
    (Code::StrayPart, "Gun", |w, gun| w.attach(gun, LaserSight::default())),
    (Code::StrayPart, "Gun", |w, gun| w.attach(gun, Pierce::default())),
    (Code::StrayPart, "Gun", |w, gun| w.attach(gun, Avoidance::default())),
    (Code::StrayPart, "Gun", |w, gun| w.attach(gun, StatusEffect::default())),
    (Code::StrayPart, "Gun", |w, gun| w.attach(gun, Armour::default())),
    (Code::StrayPart, "Gun", |w, gun| w.attach(gun, Regeneration::default())),
    (Code::StrayPart, "Enemy", |w, _| w.attach(w.find("Enemy"), Upgrades::default())),
    (Code::NoEnemy, "Gun", |w, _| {
        w.attach(w.find("Enemy"), tuned(|it: &mut Armour| *it.flat = 100.0))
    }),
    (Code::UnknownDamageType, "Enemy", |w, _| {
        let armour = tuned(|it: &mut Armour| it.resistances.push(Resistance::new("fire", 0.5)));
        w.attach(w.find("Enemy"), armour);
    }),
    (Code::ScriptsDiffer, "Rocket", |w, _| {
        let rocket = w.place(&w.ammo(|_| {}).unwrap(), w.at(0.0, 9.0));
        w.attach(rocket, Trail::default());
    }),
    (Code::ClusterCycle, "Gun", |w, gun| {
        let (prefab, mut cluster) = (w.ammo(|_| {}), Cluster::default());
        *cluster.rocket = prefab.clone();
        let (mut scene, root) = w.rocket_scene(|_| {});
        scene.graph[root].add_script(cluster);
        *prefab.as_ref().unwrap().data_ref() = Model::new(NodeMapping::UseHandles, scene);
        *w.script::<Launcher>(gun).rocket = prefab;
    }),
];

#[test]
fn each_mistake_is_found_alone_and_its_fix_clears_it() {
    each_space(|like| {
        let mut fixed = 0;
        for (code, name, mistake) in MISTAKES {
            let w = &mut like.another();
            w.enemy(w.at(20.0, 0.0));
            let gun = w.turret(Handle::NONE, Vec3::zeros(), |_, _| {});
            assert!(w.findings().is_empty(), "{:#?}", w.findings());
            mistake(w, gun);
            let found = w.findings();
            assert_eq!(
                found.iter().map(|it| (it.code, it.node)).collect::<Vec<_>>(),
                [(*code, w.find(name))],
                "{found:#?}"
            );
            assert!(found[0].message.contains(&format!("\"{name}\"")));
            if let Some((_, edit @ Edit::Put { .. })) = found[0].fix.clone() {
                w.put(edit);
                assert!(w.findings().iter().all(|it| it.code != *code), "{code:?} is not fixed");
                fixed += 1;
            }
        }
        assert_eq!(fixed, 12);
    });
    let untested: Vec<_> = Code::iter()
        .filter(|code| {
            MISTAKES
                .iter()
                .map(|it| it.0)
                .chain(crate::newcomers::codes())
                .chain(crate::level_advice::codes())
                .all(|it| it != *code)
        })
        .collect();
    assert_eq!(
        untested,
        [Code::UnregisteredScript],
        "that one needs a file, and is among the command's tests"
    );
}
