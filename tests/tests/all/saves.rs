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
