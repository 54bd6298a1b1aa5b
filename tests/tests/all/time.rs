//! Time scales, pauses and seeds.

use tests::*;

type Id = Handle<Node>;

/// A turret whose spread and weave show its seeds, and an enemy that throws flares.
fn battle(w: &mut World) {
    let enemy = w.enemy(w.at(40.0, 10.0));
    let (flare, root) = parts::scene_rooted_at(parts::pivot(parts::named("Flare", Vec3::zeros())));
    let (mut flare, mut dispenser) = (flare, Dispenser::default());
    flare.graph[root].add_script(Decoy::default());
    *dispenser.decoy = Some(parts::prefab(flare));
    w.attach(enemy, dispenser);
    let rocket = w.ammo(|it| *it.deviation.weave = 20.0);
    w.turret(Id::NONE, Vec3::zeros(), |_, it| {
        (*it.rocket, *it.formation.spread, *it.firing.interval) = (rocket, 15.0, 0.4);
    });
    for _ in 0..2 {
        w.fire(|it| *it.deviation.weave = 20.0);
    }
}

fn ends(w: &World) -> Vec<Vec3> {
    w.outcomes().iter().map(|(_, it)| it.position).collect()
}

#[test]
fn unrelated_nodes_change_no_battle_and_the_plugins_seed_does() {
    each_way(|like| {
        let play = |props: usize, seed: u64| {
            let w = &mut like.another();
            w.plugin_mut().set_seed(seed);
            for _ in 0..props {
                w.pivot(Id::NONE, Vec3::zeros());
            }
            battle(w);
            w.run(4.0);
            ends(w)
        };
        let plain = play(0, 0);
        assert!(plain.len() > 4 && plain[0] != plain[1]);
        assert_eq!([play(1, 0), play(7, 0)], [plain.clone(), plain.clone()]);
        assert_ne!(play(0, 1), plain);
    });
}

fn set_physics(w: &mut World, space: Space, is_on: bool) {
    match space {
        Space::ThreeD => *w.graph_mut().physics.enabled = is_on,
        Space::TwoD => *w.graph_mut().physics2d.enabled = is_on,
    }
}

#[test]
fn a_pause_holds_everything_still_and_changes_nothing() {
    each_way(|like| {
        let unbroken = &mut like.another();
        battle(unbroken);
        unbroken.run(4.0);

        for by_physics in [true, false] {
            let w = &mut like.another();
            let set_paused = |w: &mut World, is_paused: bool| match by_physics {
                true => set_physics(w, w.space, !is_paused),
                false => w.set_time_scale(if is_paused { 0.0 } else { 1.0 }),
            };
            let places =
                |w: &World| Vec::from_iter(w.graph().linear_iter().map(|it| it.global_position()));
            battle(w);
            w.run(1.0);
            set_paused(w, true);
            let (before, launches) = (places(w), w.launches().len());
            w.run_watching(2.0, |w| assert_eq!(places(w), before));
            assert!(launches > 3 && w.launches().len() == launches);
            set_paused(w, false);
            w.run(3.0);
            assert_eq!(ends(w), ends(unbroken));
        }
    });
}

#[test]
fn the_other_spaces_physics_is_no_pause() {
    each_way(|w| {
        set_physics(w, if w.space == Space::TwoD { Space::ThreeD } else { Space::TwoD }, false);
        let enemy = w.enemy(w.at(10.0, 0.0));
        w.fire(|_| {});
        w.run(1.0);
        w.ended(Ending::Hit(enemy));
    });
}

#[test]
fn what_is_ordered_in_a_pause_waits_for_its_end() {
    each_way(|w| {
        let gun = w.launcher(Id::NONE, w.at(0.0, 5.0), |_| {});
        w.enemy(w.at(20.0, 0.0));
        w.step();
        w.set_time_scale(0.0);
        w.script::<Launcher>(gun).fire();
        let rocket = w.fire(|_| {});
        w.run(1.0);
        assert_eq!((w.launches().len(), w.drawn(rocket)), (1, Vec3::zeros()));
        w.set_time_scale(1.0);
        w.run(2.0);
        assert_eq!(w.hits(), 2);
    });
}

#[test]
fn a_time_scale_stretches_a_fight_with_a_moving_enemy() {
    each_way(|like| {
        let play = |scale: f32| {
            let w = &mut like.another();
            w.set_time_scale(scale);
            let enemy = w.enemy(w.at(30.0, 0.0));
            w.set_velocity(enemy, w.at(0.0, 6.0) * scale);
            w.turret(Id::NONE, Vec3::zeros(), |_, it| *it.firing.interval = 9.0);
            w.run(3.0 / scale);
            w.ended(Ending::Hit(enemy)) * scale
        };
        for scale in [0.1, 0.5, 3.0] {
            assert_near(play(scale), play(1.0), 0.12);
        }
    });
}

#[test]
fn a_time_scale_belongs_to_one_scene_and_is_kept_in_bounds() {
    let w = &mut World::new(Space::ThreeD, Way::Body);
    let scene = w.scene;
    for (given, kept) in [(-1.0, 0.0), (f32::INFINITY, 100.0), (0.0, 0.0), (f32::NAN, 0.0)] {
        w.set_time_scale(given);
        assert_eq!(w.plugin_mut().time_scale(scene), kept);
    }
    w.scene = w.headless.start(fyrox::scene::Scene::new());
    let enemy = w.enemy(w.at(10.0, 0.0));
    w.fire(|_| {});
    w.run(1.0);
    w.ended(Ending::Hit(enemy));
}
