//! Saved games, and scenes that come and go.

use fyrox::resource::model::ModelResource;
use tests::*;

/// Turrets with spread, weave and magazines, against moving enemies with flares.
pub fn battle(w: &mut World, rocket: Option<ModelResource>, flare: Option<ModelResource>) {
    for aside in [-6.0, 6.0] {
        w.turret(Handle::NONE, w.at(0.0, aside), |turret, it| {
            (*it.rocket, *it.formation.spread, *turret.targeting.lock_time) =
                (rocket.clone(), 25.0, 0.2);
            (*it.firing.salvo, *it.firing.magazine, *it.firing.reload_time) =
                (2, Some(5), Some(1.5));
        });
        for ahead in [30.0, 42.0] {
            let enemy = w.mortal(w.at(ahead, 2.0 * aside), 150.0);
            w.set_velocity(enemy, w.at(0.0, -0.5 * aside));
            let mut dispenser = Dispenser::default();
            (*dispenser.decoy, *dispenser.bursts) = (flare.clone(), Some(1));
            w.attach(enemy, dispenser);
        }
    }
    w.wall(w.at(20.0, 0.0), 1.0, 2.0);
}

#[test]
fn a_battle_saved_at_any_moment_goes_on_to_the_same_outcomes() {
    each_way(|like| {
        let (project, mut decoy) = (Project::empty(), Decoy::default());
        *decoy.strength = 0.1;
        let flare = parts::pivot(parts::named("Flare", Vec3::zeros()).with_script(decoy));
        project.save("data/flare.rgs", &mut parts::scene_rooted_at(flare).0);
        project.save("data/rocket.rgs", &mut like.rocket_scene(|it| *it.deviation.weave = 15.0).0);
        for moment in [0.1, 0.45, 0.8, 1.3, 1.7, 2.6] {
            let w = &mut project.world(like);
            battle(w, Some(w.request("data/rocket.rgs")), Some(w.request("data/flare.rgs")));
            w.run(moment);
            project.write("saved.rgs", w.save());
            let resumed = &mut project.open("saved.rgs", like);
            (resumed.time, w.events) = (w.time, Vec::new());
            w.run(9.0);
            resumed.run(9.0);
            assert!(w.hits() > 2 && !w.kills().is_empty(), "{:?}", w.endings());
            assert_eq!(
                (w.endings(), w.kills()),
                (resumed.endings(), resumed.kills()),
                "saved at {moment}"
            );
            for ((then, first), (now, second)) in w.outcomes().into_iter().zip(resumed.outcomes()) {
                assert_near(now, then, w.dt);
                assert_near((first.position - second.position).norm(), 0.0, 0.1);
            }
        }
    });
}

#[test]
fn an_effect_stays_where_it_was_in_a_saved_game() {
    each_space(|like| {
        let w = &mut like.with_assets();
        w.wall(w.at(10.0, 0.0), 1.0, 5.0);
        w.place(&w.starter("rocket"), w.at(8.0, 0.0));
        w.run(0.25);
        let resumed = &mut like.with_assets();
        resumed.switch_to(resumed.headless.load_bytes(&w.save()).unwrap());
        assert_near((resumed.drawn(resumed.find("Effect")) - w.at(9.5, 0.0)).norm(), 0.0, 0.05);
    });
}

#[test]
fn scenes_are_kept_apart_paused_and_forgotten() {
    each_way(|w| {
        let duel = |w: &mut World, aside| {
            let enemy = w.enemy(w.at(30.0, aside));
            w.fire(|_| {});
            enemy
        };
        let (first, first_enemy) = (w.scene, duel(w, 5.0));
        w.scene = w.headless.start(fyrox::scene::Scene::new());
        w.pivot(Handle::NONE, Vec3::zeros());
        let (second, second_enemy) = (w.scene, duel(w, -5.0));
        w.run(0.3);
        *w.headless.engine.scenes[first].enabled = false;
        w.run(3.0);
        w.ended(Ending::Hit(second_enemy));
        assert_eq!([first, second].map(|it| w.headless.plugin().rockets_in_flight(it)), [1, 0]);

        (w.scene, w.events, *w.headless.engine.scenes[first].enabled) = (first, Vec::new(), true);
        w.run(1.0);
        assert_near(w.ended(Ending::Hit(first_enemy)), 4.0, 0.05);

        w.fire(|_| {});
        w.run(0.1);
        w.headless.engine.scenes.remove(second);
        w.switch_to(fyrox::scene::Scene::new());
        w.events.clear();
        w.fire(|it| *it.motor.lifetime = 2.0);
        w.run(2.1);
        w.ended(Ending::Expired);
        assert_eq!(
            (w.headless.plugin().scene_count(), w.headless.plugin().rockets_in_flight(first)),
            (1, 0)
        );
    });
}

#[test]
fn a_binary_save_far_from_the_origin_fights_on_as_if_never_saved() {
    each_space(|like| {
        let w = &mut like.with_assets();
        w.place(&w.starter("turret_sentry"), w.at(42.0, 0.0));
        w.place(&w.starter("turret_beam"), w.at(42.0, 3.0));
        let enemy = w.mortal(w.at(49.0, 2.0), 9000.0);
        w.run(0.4);
        let loaded = w.saved_and_loaded();
        w.events.clear();
        w.run(3.0);
        for mut loaded in loaded {
            loaded.run(3.0);
            assert!(w.hits() > 0);
            assert_near(loaded.damage_to(enemy), w.damage_to(enemy), 0.01);
        }
    });
}

#[test]
fn the_dead_stay_dead_and_a_dead_patrol_leaves_no_nodes() {
    each_space(|like| {
        let project = Project::with("data/homing");
        let mut squad = like.another();
        let soldiers = [0.0, 5.0].map(|aside| squad.mortal(like.at(20.0, aside), 50.0));
        squad.graph_mut()[soldiers[0]].set_name("Fallen");
        project.save("data/squad.rgs", &mut squad.headless.engine.scenes[squad.scene]);

        let w = &mut project.world(like);
        w.place(&w.request("data/squad.rgs"), Vec3::zeros());
        let nodes = w.node_count();
        let patrol = w.place(&w.starter("enemy_patrol"), w.at(-30.0, 0.0));
        w.step();
        let mut parts = w.graph().traverse_iter(patrol);
        let walker = parts.find(|(_, part)| part.has_script::<Health>()).unwrap().0;
        drop(parts);
        w.send(walker, Damage::new(1e6));
        w.send(w.find("Fallen"), Damage::new(1e6));
        w.run(5.0);
        assert_eq!((w.kills().len(), w.node_count()), (2, nodes - 2));

        for bytes in [w.save(), w.save_binary()] {
            project.write("saved.rgs", bytes);
            let loaded = &mut project.open("saved.rgs", like);
            loaded.step();
            assert_eq!(loaded.node_count(), nodes - 2);
            assert!(loaded.graph().find_by_name_from_root("Fallen").is_none());
        }
    });
}

#[test]
fn things_placed_from_code_load_where_they_were() {
    each_space(|like| {
        let w = &mut like.with_assets();
        let places = [("turret", w.at(7.0, 3.0)), ("enemy", w.at(200.0, -9.0))];
        let nodes = places.map(|(name, at)| w.place(&w.starter(name), at));
        w.step();
        for loaded in w.saved_and_loaded() {
            assert_eq!(nodes.map(|node| loaded.drawn(node)), places.map(|(_, at)| at));
        }
    });
}

#[test]
fn a_prefab_that_was_built_in_play_is_saved_with_its_launcher_and_its_rockets() {
    each_way(|w| {
        let enemy = w.enemy(w.at(30.0, 0.0));
        let ammo = |w: &World, damage| w.ammo(|rocket| *rocket.warhead.damage = damage);
        let (fired, launched) = (ammo(w, 7.0), ammo(w, 100.0).unwrap());
        w.turret(Handle::NONE, Vec3::zeros(), |_, launcher| *launcher.rocket = fired);
        w.launch(&launched, &RocketLaunch::new(w.at(0.0, 2.0), w.at(1.0, 0.0)));
        w.run(0.5);
        for mut loaded in w.saved_and_loaded() {
            loaded.run(2.0);
            assert_eq!((loaded.damage_to(enemy), loaded.warnings()), (114.0, vec![]));
        }
    });
}

#[test]
fn stances_and_the_time_scale_are_saved_unless_the_game_says_otherwise() {
    each_space(|w| {
        w.enemy(w.at(30.0, 0.0));
        w.turret(Handle::NONE, Vec3::zeros(), |_, _| {});
        w.plugin_mut().set_stance(0, 1, Stance::Allied);
        w.set_time_scale(0.5);
        w.step();
        let [mut kept, mut overruled] = w.saved_and_loaded();
        overruled.plugin_mut().set_stance(0, 1, Stance::Hostile);
        overruled.set_time_scale(1.0);
        for (w, scale, launches) in [(&mut kept, 0.5, 0), (&mut overruled, 1.0, 1)] {
            w.run(0.9);
            assert_eq!(
                (w.headless.plugin().time_scale(w.scene), w.launches().len()),
                (scale, launches)
            );
        }
    });
}

#[test]
fn loading_a_prefab_that_was_built_in_play_logs_no_warning() {
    with_own_log(|| {
        each_way(|w| {
            w.launcher(Handle::NONE, Vec3::zeros(), |_| {});
            let saved = w.save();
            let mut log = LogLines::from_now();
            let _loaded = w.headless.load_bytes(&saved).unwrap();
            assert_eq!(log.containing(&["node Rocket", "no message sender"]), [""; 0]);
        });
    });
}
