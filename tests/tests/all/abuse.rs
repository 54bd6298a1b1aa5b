//! Nothing that a game or a file does to a battle makes it panic, hang or turn to NaN.

use fyrox::script::Script;
use tests::{fields::*, *};

const NUMBERS: [f32; 8] =
    [0.0, -1.0, -1e30, 1e-30, 1e30, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];

/// Every script, in use. The rocket has each ability, and the rear turret each script that is nowhere else.
fn battle(w: &World, mut spoil: impl FnMut(&mut Script)) -> World {
    let mut w = World::with(
        w.space,
        w.way,
        None,
        HomingPlugin::default().with_max_rockets(60).with_max_batched_rockets(60),
    );
    let mut unused = scripts_of(&w);
    let abilities = unused
        .clone()
        .into_iter()
        .filter(|(name, _)| internal::ABILITY_NAMES.contains(&name.as_str()));
    let mut prefab = |mut scene: fyrox::scene::Scene| {
        cross_off(&mut unused, &scene.graph);
        scene.graph.linear_iter_mut().flat_map(|it| it.scripts_mut()).for_each(&mut spoil);
        Some(parts::prefab(scene))
    };
    let single = |node| parts::scene_rooted_at(parts::pivot(node)).0;
    let puff = prefab(single(
        parts::named("Puff", Vec3::zeros())
            .with_script(Puff::default())
            .with_script(Scorch::default())
            .with_script(Burst::default()),
    ));
    let (mut dispenser, mut cluster) = (Dispenser::default(), Cluster::default());
    *dispenser.decoy =
        prefab(single(parts::named("Flare", Vec3::zeros()).with_script(Decoy::default())));
    let (mut released, root) = w.rocket_scene(|it| *it.steering.turn_rate = 900.0);
    released.graph[root].add_script(Converge::default());
    (*cluster.rocket, *cluster.count, *cluster.distance) = (prefab(released), 2, 4.0);
    let (mut bullet, root) = w.rocket_scene(|it| *it.steering.turn_rate = 0.0);
    bullet.graph[root].add_script(Pierce::default());
    bullet.graph[root].add_script(TimedFuse::default());
    let bullet = prefab(bullet);
    let (mut mine, root) = w.rocket_scene(|it| *it.steering.turn_rate = 0.0);
    mine.graph[root].add_script(Mine::default());
    let mine = prefab(mine);
    *cluster.delay = 0.1;
    let (mut scene, root) = w.rocket_scene(|it| {
        (*it.effects.hit, *it.effects.explosion) = (puff.clone(), puff.clone());
        (*it.warhead.blast_radius, *it.warhead.impulse, *it.deviation.weave) = (3.0, 5.0, 10.0);
        *it.motor.launch_speed = Some(25.0);
    });
    let node = &mut scene.graph[root];
    node.add_script(Trail::default());
    node.add_script(Flame::default());
    node.add_script(Target::default());
    node.add_script(cluster);
    let mut status = StatusEffect::default();
    (*status.slow, *status.damage_per_second, *status.effect) = (0.3, 5.0, puff.clone());
    *status.stacking = Stacking::Stack;
    node.add_script(status.clone());
    for (name, ability) in abilities {
        // These would end or hold the rocket early, and have rockets of their own above.
        let has_own_rocket = ["Pierce", "TimedFuse", "Mine"].contains(&name.as_str());
        if !has_own_rocket && node.scripts().all(|script| script.id() != ability.id()) {
            add_script(node, ability);
        }
    }
    let rocket = prefab(scene);
    for aside in [-3.0, 3.0] {
        let mount = w.pivot(Handle::NONE, w.at(0.0, aside));
        let turret = w.turret(mount, Vec3::zeros(), |_, it| {
            (*it.rocket, *it.flash, *it.firing.interval) = (rocket.clone(), puff.clone(), 0.2);
        });
        let barrel = w.pivot(turret, w.at(0.5, 0.0));
        let launcher = w.script::<Launcher>(turret);
        (*launcher.barrel, *launcher.muzzles) = (barrel, vec![barrel]);
        let mut lock_on = LockOn::default();
        *lock_on.automatic = true;
        w.attach(mount, lock_on);
        let enemy = w.mortal(w.at(11.0, 2.0 * aside), 300.0);
        w.set_velocity(enemy, w.at(0.0, -aside));
        w.attach(enemy, dispenser.clone());
        w.attach(enemy, Armour::default());
        w.attach(enemy, Regeneration::default());
        let hit_box = w.collider(enemy, Vec3::zeros(), Form::Ball(0.5), true);
        w.attach(hit_box, HitBox::default());
        let shield = w.collider(enemy, w.at(2.0, 0.0), Form::Ball(0.5), true);
        w.attach(shield, Shield::default());
    }
    let route = w.pivot(Handle::NONE, w.at(-15.0, 0.0));
    w.attach(route, Route::default());
    [-3.0, 3.0].into_iter().for_each(|aside| _ = w.pivot(route, w.at(0.0, aside)));
    let walker = w.enemy(w.at(-15.0, 0.0));
    w.attach(walker, Patrol::default());
    let waves = w.pivot(route, Vec3::zeros());
    w.attach(waves, Waves::default());
    let wave = w.pivot(waves, Vec3::zeros());
    w.attach(
        wave,
        tuned(|it: &mut Spawner| {
            *it.enemy = Some(parts::prefab(single(parts::named("Ghost", Vec3::zeros()))))
        }),
    );
    let rear = w.turret(Handle::NONE, w.at(-21.0, 0.0), |turret, it| {
        (*turret.targeting.preference, *it.rocket) = (Preference::First, bullet)
    });
    w.attach(rear, status);
    w.attach(rear, tuned(|it: &mut Boundary| *it.size *= 10.0));
    w.turret(Handle::NONE, w.at(-21.0, 3.0), |_, it| *it.rocket = mine);
    w.wall(w.at(7.0, 0.0), 0.5, 1.0);
    w.body("Crate", w.at(11.0, 0.0), RigidBodyType::Dynamic, Form::Ball(0.5));
    cross_off(&mut unused, w.graph());
    for (_, script) in unused.into_iter().filter(|(name, _)| name != "Batched") {
        add_script(&mut w.graph_mut()[rear], script);
    }
    w.graph_mut().linear_iter_mut().flat_map(|it| it.scripts_mut()).for_each(&mut spoil);
    w
}

fn cross_off(unused: &mut Vec<(String, Script)>, graph: &fyrox::scene::graph::Graph) {
    for used in graph.linear_iter().flat_map(|node| node.scripts()) {
        unused.retain(|(_, script)| script.id() != used.id());
    }
}

fn assert_sound(w: &World) {
    w.assert_finite();
    let text = format!("{:?}", w.events);
    assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
}

#[test]
fn the_battle_that_is_abused_is_a_real_one() {
    each_way(|w| {
        let w = &mut battle(w, |_| {});
        w.run(1.5);
        assert!(w.hits() > 0 && w.launches().iter().any(|(_, it)| it.carrier.is_some()));
        assert_eq!(w.warnings(), [""; 0]);
    });
}

fn spoil_every_number(space: Space) {
    let mut tried = 0;
    for (name, mut script) in scripts() {
        let (id, mut settings) = (script.id(), Vec::new());
        each_setting(&mut script, &mut |label, about, setting| {
            if set_number(setting, 0.0) {
                settings.push((
                    label.to_owned(),
                    about.min_value.zip(about.max_value),
                    get::<f32>(setting).is_some(),
                ));
            }
        });
        for ((label, bounds, is_float), number) in
            settings.iter().flat_map(|it| NUMBERS.map(|number| (it, number)))
        {
            let (min, max) = bounds.unwrap_or_else(|| panic!("{name}: {label} has no bounds"));
            println!("{name}: {label} = {number}");
            tried += 1;
            let w = &mut battle(&World::new(space, Way::ALL[tried % 3]), |script| {
                if script.id() == id {
                    each_setting(script, &mut |other, _, setting| {
                        _ = other == label && set_number(setting, number)
                    });
                }
            });
            w.run(0.8);
            assert_sound(w);
            let warnings = w.warnings();
            let nodes: Vec<_> = warnings
                .iter()
                .filter(|it| it.contains(&format!("{label} is")))
                .map(|it| it.split(':').next())
                .collect();
            assert!(nodes.windows(2).all(|pair| pair[0] != pair[1]), "{warnings:#?}");
            if *is_float {
                assert_eq!(
                    nodes.is_empty(),
                    (min..=max).contains(&f64::from(number)),
                    "{warnings:#?}"
                );
            }
        }
    }
    assert!(tried > 600, "only {tried} were tried");
}

#[test]
fn every_number_can_be_anything_in_3d() {
    spoil_every_number(Space::ThreeD);
}

#[test]
fn every_number_can_be_anything_in_2d() {
    spoil_every_number(Space::TwoD);
}

#[test]
fn nodes_can_be_removed_disabled_moved_and_retuned_mid_battle() {
    each_way(|like| {
        for seed in 0..40 {
            println!("seed {seed}");
            let (mut w, mut dice) = (battle(like, |_| {}), Dice::new(seed));
            w.run(0.3);
            w.run_watching(1.5, |w| {
                let graph = w.graph_mut();
                let nodes: Vec<_> = graph.pair_iter().map(|it| it.0).collect();
                let (node, other) = (dice.pick(&nodes), dice.pick(&nodes));
                match dice.between(0.0, 14.0) as u32 {
                    _ if node == graph.get_root() => {}
                    0 => graph.remove_node(node),
                    1 | 2 => _ = graph[node].set_enabled(dice.pick(&[true, false])),
                    3 | 4 if graph.traverse_handle_iter(node).all(|it| it != other) => {
                        graph.link_nodes(node, other)
                    }
                    5..=8 => graph[node].scripts_mut().for_each(|script| {
                        each_setting(script, &mut |_, _, setting| {
                            _ = dice.between(0.0, 1.0) < 0.1
                                && set_number(setting, dice.pick(&NUMBERS));
                        })
                    }),
                    _ => {}
                }
                w.assert_finite();
            });
            assert_sound(&w);
            let mut ended: Vec<_> = w.outcomes().iter().map(|(_, it)| it.rocket).collect();
            ended.sort();
            assert!(ended.windows(2).all(|pair| pair[0] != pair[1]), "a rocket ended twice");
        }
    });
}
