//! What only batched rockets and effects do. The other files run their tests on them too.

use fyrox::scene::{
    light::{point::PointLightBuilder, BaseLightBuilder},
    sound::SoundBuilder,
};
use fyrox_homing::internal::{BatchedRocket, BILLBOARD_SHADER, TRAIL_SHADER};
use tests::{
    tools::{
        check::{check, Code},
        Survey,
    },
    *,
};

fn each_batched(test: impl Fn(&mut World)) {
    each_space(|like| test(&mut World::new(like.space, Way::Batched).with_assets()));
}

/// Turrets that keep some hundreds of rockets up, at enemies that move and die.
fn swarm(w: &mut World, rocket: &str, salvo: u32) {
    let rocket = Some(w.starter(rocket));
    for aside in [-6.0, 0.0, 6.0] {
        w.turret(Handle::NONE, w.at(0.0, aside), |turret, it| {
            *turret.targeting.avoid_overkill = false;
            (*it.rocket, *it.formation.spread) = (rocket.clone(), 40.0);
            (*it.firing.interval, *it.firing.salvo, *it.firing.salvo_gap) = (0.1, salvo, 0.0);
        });
        for ahead in [14.0, 19.0, 24.0] {
            let enemy = w.mortal(w.at(ahead, aside), 150.0 * salvo as f32);
            w.set_velocity(enemy, w.at(0.0, 1.0));
        }
    }
    w.wall(w.at(8.0, 3.0), 1.0, 2.0);
}

/// The number of copies in each lot that a frame draws.
fn meshes(w: &mut World) -> Vec<usize> {
    let frame = w.frame();
    let counts = frame.models.iter().map(|it| it.count).chain(frame.soft.iter().map(|it| it.count));
    counts.filter(|count| *count > 0).collect()
}

#[test]
fn a_seeded_battle_has_the_same_events_on_one_thread_and_on_many() {
    each_batched(|like| {
        let space = like.space;
        let [one, many] = [1, 5].map(|threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let w = &mut World::new(space, Way::Batched).with_assets();
                swarm(w, "rocket_batched", 50);
                let mut most = 0;
                w.run_watching(4.0, |w| most = most.max(RocketId::all(w.graph()).count()));
                assert!(most > 1000 && w.kills().len() > 2, "{most}, {:?}", w.kills());
                std::mem::take(&mut w.events)
            })
        });
        assert!(one == many);
    });
}

#[test]
fn the_batched_starter_flies_as_the_swarm_starter_does() {
    each_batched(|like| {
        let [on_nodes, batched] = ["rocket_swarm", "rocket_batched"].map(|rocket| {
            let w = &mut like.with_assets();
            swarm(w, rocket, 1);
            w.run(2.0);
            let mut outcomes = w.outcomes();
            outcomes.sort_by(|a, b| a.0.total_cmp(&b.0));
            outcomes
        });
        assert!(on_nodes.len() == batched.len() && batched.len() > 5, "{}", batched.len());
        for ((then, node), (now, batched)) in on_nodes.iter().zip(&batched) {
            assert_eq!(node.ending, batched.ending);
            assert_near(*now, *then, 1e-3);
            assert_near((node.position - batched.position).norm(), 0.0, 0.02);
        }
    });
}

#[test]
fn a_rocket_of_any_kind_is_found_read_and_commanded_by_its_id() {
    each_way(|w| {
        let (near, far) = (w.enemy(w.at(20.0, 0.0)), w.enemy(w.at(30.0, 15.0)));
        let gun = w.launcher(Handle::NONE, Vec3::zeros(), Launcher::fire);
        w.attach(gun, Inbox::default());
        w.run(0.2);

        let id = w.launches()[0].1.rocket_id;
        assert_eq!(RocketId::all(w.graph()).collect::<Vec<_>>(), [id]);
        assert_eq!(
            (id.is_batched(), id.node().is_none()),
            (w.way == Way::Batched, w.way == Way::Batched)
        );
        let snapshot = id.snapshot(w.graph()).unwrap();
        assert_eq!(snapshot.target, near);
        assert_near((snapshot.position - w.at(6.0, 0.0)).norm(), 0.0, 0.05);

        assert!(id.command(w.graph_mut(), RocketCommand::Chase(far)));
        w.run(2.0);
        w.ended(Ending::Hit(far));
        let heard = w.script::<Inbox>(gun).outcomes[0];
        assert_eq!((heard.rocket_id, heard.rocket, w.damage()[0].rocket_id), (id, id.node(), id));

        // The next rocket may take the first one's place, but not its name.
        w.script::<Launcher>(gun).fire();
        w.run(0.2);
        assert!(
            id.snapshot(w.graph()).is_none() && !id.command(w.graph_mut(), RocketCommand::Detonate)
        );
        assert_eq!(RocketId::all(w.graph()).count(), 1);
    });
}

#[test]
fn a_swarm_adds_no_nodes_and_one_mesh_for_each_part_of_its_prefabs() {
    each_batched(|like| {
        let [few, many] = [5, 100].map(|salvo| {
            let w = &mut like.with_assets();
            swarm(w, "rocket_batched", salvo);
            let nodes = w.graph().node_count();
            while w.battle(|battle| battle.batch.visuals.effects_playing()) == 0 {
                w.step();
                assert!(w.time < 5.0 && w.graph().node_count() <= nodes + 4);
            }
            meshes(w)
        });
        // The model, its trail and the spark.
        assert_eq!((few.len(), many.len()), (3, 3));
        assert!(many.iter().sum::<usize>() > 5 * few.iter().sum::<usize>(), "{few:?} {many:?}");
    });
}

#[test]
fn a_trail_lies_on_the_path_outlives_its_rocket_and_is_not_saved() {
    each_batched(|w| {
        w.wall(w.at(6.0, 0.0), 1.0, 5.0);
        w.launch(&w.starter("rocket_batched"), &RocketLaunch::new(Vec3::zeros(), w.at(1.0, 0.0)));
        while w.endings().is_empty() {
            w.step();
        }

        let ahead: Vec<_> = w.smoke().map(|it| it.dot(&w.at(1.0, 0.0))).collect();
        assert!(
            ahead.is_sorted_by(|a, b| a >= b) && ahead[0] > 5.3 && ahead[ahead.len() - 1] < 2.0,
            "{ahead:?}"
        );

        assert_eq!(meshes(w).len(), 2);
        let resumed = &mut w.with_assets();
        let save = w.save();
        assert!(save.len() < 60_000, "{}", save.len());
        resumed.switch_to(resumed.headless.load_bytes(&save).unwrap());
        for w in [w, resumed] {
            w.run(0.6);
            assert_eq!((meshes(w), w.warnings()), (vec![], vec![]));
        }
    });
}

#[test]
fn a_turning_rocket_is_drawn_on_its_path_after_a_long_tick() {
    each_batched(|w| {
        w.dt = 0.5;
        w.enemy(w.at(-200.0, 10.0));
        let rocket = w.fire(|it| *it.steering.turn_rate = 120.0);
        w.run(1.0);
        assert!((w.drawn(rocket) - w.snapshot(rocket).position).norm() < 1.01);
    });
}

#[test]
fn the_rockets_of_a_batch_that_the_game_removes_each_expire_once() {
    each_batched(|w| {
        w.enemy(w.at(100.0, 0.0));
        let first = [0.0, 2.0].map(|aside| w.rocket(w.at(0.0, aside), w.at(1.0, 0.0), |_| {}));
        w.run(0.5);
        w.remove(w.find("Homing Upkeep"));
        w.run(0.1);
        assert_eq!(w.endings(), [Ending::Expired; 2]);

        assert!(!first.contains(&w.fire(|_| {})));
        w.run(4.0);
        assert_eq!((w.hits(), w.headless.plugin().rockets_in_flight(w.scene)), (1, 0));
    });
}

#[test]
fn saved_rockets_fly_on_after_a_launch_that_comes_before_the_first_tick() {
    each_batched(|like| {
        for is_enabled in [true, false] {
            let (w, resumed) = (&mut like.with_assets(), &mut like.with_assets());
            w.enemy(w.at(10.0, 0.0));
            let how = RocketLaunch::new(Vec3::zeros(), w.at(1.0, 0.0));
            w.launch(&w.starter("rocket_batched"), &how);
            w.run(0.1);
            let batch = w.find("Homing Upkeep");
            w.graph_mut()[batch].set_enabled(is_enabled);
            resumed.switch_to(resumed.headless.load_bytes(&w.save()).unwrap());
            let prefab = resumed.starter("rocket_batched");
            resumed.launcher(Handle::NONE, Vec3::zeros(), |it| {
                *it.rocket = Some(prefab.clone());
                it.fire();
            });
            resumed.launch(&prefab, &how);
            meshes(resumed);
            resumed.run_watching(3.0, |w| _ = meshes(w));
            assert_eq!(resumed.hits(), 3);
        }
    });
}

#[test]
fn batched_rockets_have_a_cap_of_their_own() {
    let plugin = HomingPlugin::default().with_max_rockets(3).with_max_batched_rockets(7);
    let w = &mut World::with(Space::ThreeD, Way::Bodiless, None, plugin);
    for way in [Way::Bodiless, Way::Batched] {
        w.way = way;
        w.launcher(Handle::NONE, Vec3::zeros(), |it| {
            *it.firing.interval = 0.05;
            it.set_trigger(true);
        });
    }
    w.run(1.0);

    let batched = RocketId::all(w.graph()).filter(|it| it.is_batched()).count();
    assert_eq!((w.launches().len(), batched), (10, 7));
    assert!(w
        .warnings()
        .iter()
        .any(|it| it.starts_with("7 batched") && it.contains("with_max_batched_rockets")));
}

#[test]
fn a_batched_rocket_takes_at_most_400_bytes() {
    // Its id and its report of what it expects to hit, each with a place in a table.
    let beside = size_of::<RocketId>() + 8 + 32 + 8;
    assert!(size_of::<BatchedRocket>() + beside <= 400, "{}", size_of::<BatchedRocket>());
}

#[test]
fn check_names_each_part_of_a_batched_prefab_that_needs_a_node() {
    let w = World::new(Space::ThreeD, Way::Batched);
    let (mut scene, root) = w.rocket_scene(|_| {});
    let (graph, named) = (&mut scene.graph, |name| parts::named(name, Vec3::zeros()));
    graph[root].add_script(Trail::default());
    graph.add_node(SoundBuilder::new(named("Whoosh")).build_node());
    graph.add_node(PointLightBuilder::new(BaseLightBuilder::new(named("Glow"))).build_node());
    graph.add_node(parts::pivot(named("Spinner").with_script(Inbox::default())));

    let found = check(graph, root, &Survey::of(graph), w.headless.resources());
    assert_eq!(found.len(), 2, "{found:#?}");
    for (name, words) in [("Glow", "never shines"), ("Spinner", "own script")] {
        let finding = found.iter().find(|it| it.node_name == name).unwrap();
        assert!(finding.code == Code::NeedsNode && finding.message.contains(words), "{finding:?}");
    }
}

#[test]
fn our_shaders_have_no_flat_varying_which_some_browsers_emulate_slowly() {
    for shader in [&TRAIL_SHADER, &BILLBOARD_SHADER] {
        let pass = &shader.data_ref().definition.passes[0];
        assert!(
            pass.vertex_shader.0.contains("out vec3") && !pass.vertex_shader.0.contains("flat out")
        );
    }
}
