//! Bad content gets one message that names the node, the field and the remedy.

use fyrox::{core::log::Log, scene::Scene};
use fyrox_homing_cli::headless::Headless;
use std::panic::{catch_unwind, AssertUnwindSafe};
use tests::*;

fn turret_at_an_enemy(w: &mut World, tune: impl FnOnce(&mut Turret, &mut Launcher)) {
    w.enemy(w.at(10.0, 0.0));
    w.turret(Handle::NONE, Vec3::zeros(), tune);
    w.run(2.5);
    w.assert_finite();
}

#[test]
fn a_launcher_with_no_usable_prefab_says_why_once() {
    with_own_log(|| {
        each_space(|like| {
            let no_rocket = parts::prefab(Scene::new());
            let missing = like.with_assets().request("data/no such rocket.rgs");
            for (prefab, words) in [
                (None, "Drag a prefab"),
                (Some(no_rocket), "no Rocket script"),
                (Some(missing), "could not be loaded"),
            ] {
                let w = &mut like.another();
                turret_at_an_enemy(w, |_, it| *it.rocket = prefab);
                w.assert_one_warning(&["\"Gun\"", "Rocket", words]);
                assert!(w.launches().is_empty());
            }
        });
    });
}

#[test]
fn a_dead_handle_is_named_and_the_turret_still_fires() {
    with_own_log(|| {
        each_way(|like| {
            let dead = Handle::new(900, 7);
            for field in ["Yaw Hinge", "Pitch Hinge", "Muzzles", "Barrel", "Shooter"] {
                let w = &mut like.another();
                turret_at_an_enemy(w, |turret, launcher| match field {
                    "Yaw Hinge" => *turret.yaw_hinge = dead,
                    "Pitch Hinge" => *turret.pitch_hinge = dead,
                    "Muzzles" => *launcher.muzzles = vec![dead],
                    "Barrel" => *launcher.barrel = dead,
                    _ => *launcher.shooter = dead,
                });
                w.assert_one_warning(&["\"Gun\"", field, "Assign it again"]);
                assert_eq!(w.hits(), 3);
            }
        });
    });
}

#[test]
fn a_bad_value_in_a_prefab_is_logged_once_for_all_its_rockets() {
    with_own_log(|| {
        each_way(|w| {
            let rocket = w.ammo(|it| *it.motor.speed = f32::NAN);
            turret_at_an_enemy(w, |_, it| *it.rocket = rocket);
            w.assert_one_warning(&["\"Rocket\"", "Motor > Speed is NaN", "Set it from 0"]);
            assert_eq!(w.hits(), 3);
        });
    });
}

#[test]
fn a_repeated_line_is_not_taken_for_one() {
    with_own_log(|| {
        let (w, words) = (&mut World::new(Space::ThreeD, Way::Body), ["\"Gun\"", "Drag a prefab"]);
        turret_at_an_enemy(w, |_, it| *it.rocket = None);
        w.assert_one_warning(&words);
        Log::warn(&w.warnings()[0]);
        assert!(catch_unwind(AssertUnwindSafe(|| w.assert_one_warning(&words))).is_err());
    });
}

#[test]
fn forgetting_the_plugin_gives_one_message() {
    let (sender, messages) = std::sync::mpsc::channel();
    Log::add_listener(sender);
    let mut headless = Headless::without_plugins(None);
    let mut scene = Scene::new();
    scene.graph.add_node(parts::pivot(
        parts::named("Turret", Vec3::zeros()).with_script(Turret::default()),
    ));
    scene.graph.add_node(parts::pivot(
        parts::named("Rocket", Vec3::zeros()).with_script(Rocket::default()),
    ));
    headless.start(scene);
    (0..10).for_each(|_| headless.step(0.02));
    assert_eq!(
        messages
            .try_iter()
            .filter(|it| it.content.contains("add_plugin(fyrox_homing::HomingPlugin"))
            .count(),
        1
    );
}

#[test]
fn adding_the_plugin_twice_is_harmless() {
    each_way(|w| {
        w.headless.engine.add_plugin(HomingPlugin::default());
        turret_at_an_enemy(w, |_, _| {});
        assert_eq!((w.hits(), w.warnings().len()), (3, 0));
    });
}
