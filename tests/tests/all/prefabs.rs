//! The shipped prefabs, and inheritance from prefabs.

use fyrox::scene::Scene;
use fyrox_homing_editor::install_starter_prefabs;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};
use tests::*;

/// How far off the 2D or 3D starter prefabs expect their enemies.
fn typical_range(w: &World) -> f32 {
    if w.space == Space::TwoD {
        10.0
    } else {
        28.0
    }
}

fn scene(w: &mut World) -> &mut Scene {
    &mut w.headless.engine.scenes[w.scene]
}

#[test]
fn every_starter_rocket_kills_the_starter_enemy_from_the_starter_turret() {
    each_space(|like| {
        for kind in [
            "",
            "_dumb_fire",
            "_heat_seeker",
            "_swarm",
            "_batched",
            "_top_attack",
            "_cluster",
            "_interceptor",
            "_dodgeable",
        ] {
            let w = &mut like.with_assets();
            let turret = w.place(&w.starter("turret"), Vec3::zeros());
            *w.script::<Launcher>(turret).rocket = Some(w.starter(&format!("rocket{kind}")));
            let enemy = w.place(&w.starter("enemy"), w.toward(70.0) * typical_range(w));
            w.run(8.0);
            assert_eq!((w.kills(), w.warnings()), (vec![enemy], vec![]), "rocket{kind}");
            w.run(12.0);
            assert!(
                w.graph().traverse_handle_iter(turret).count() + 4 >= w.node_count() as usize,
                "rocket{kind} left nodes"
            );
        }
    });
}

#[test]
fn the_starter_pod_launcher_point_defence_and_flares_work() {
    each_space(|like| {
        let (w, range) = (&mut like.with_assets(), typical_range(like));
        w.place(&w.starter("turret_swarm_pod"), Vec3::zeros());
        let enemy = w.place(&w.starter("enemy"), w.at(range, 0.0));
        w.run(3.0);
        assert_eq!(w.kills(), [enemy]);

        // Flares work by chance, and the first rocket that they miss kills the enemy.
        let is_fooled = |seed: &u64| {
            let w = &mut like.with_assets();
            w.plugin_mut().set_seed(*seed);
            let launcher = w.place(&w.starter("launcher"), Vec3::zeros());
            let enemy = w.place(&w.starter("enemy"), w.at(range, 0.0));
            let dispenser = w.place(&w.starter("flare_dispenser"), Vec3::zeros());
            w.graph_mut().link_nodes(dispenser, enemy);
            w.script::<Launcher>(launcher).set_trigger(true);
            w.run(3.0);
            w.endings().contains(&Ending::Exploded(Cause::Decoy))
        };
        let fooled = (0..20).filter(is_fooled).count();
        assert!(fooled >= 14, "{fooled}");

        let w = &mut like.with_assets();
        w.place(&w.starter("turret_point_defence"), w.at(0.9 * range, 3.0));
        w.friend(w.at(range, 0.0));
        let rocket = w.place(&w.starter("rocket_dodgeable"), Vec3::zeros());
        *w.script::<Rocket>(rocket).side.team = 1;
        w.run(3.0);
        assert!(w.endings().contains(&Ending::Exploded(Cause::ShotDown)), "{:?}", w.endings());
    });
}

#[test]
fn an_instance_follows_its_prefab_in_each_field_that_it_does_not_override() {
    each_way(|like| {
        let project = Project::empty();
        let publish = |speed, turn_rate| {
            let (mut prefab, _) = like
                .rocket_scene(|it| (*it.motor.speed, *it.steering.turn_rate) = (speed, turn_rate));
            project.save("data/rocket.rgs", &mut prefab);
        };
        publish(30.0, 100.0);
        let w = &mut project.world(like);
        let [a, b] = [(); 2].map(|()| w.place(&w.request("data/rocket.rgs"), Vec3::zeros()));
        *w.script::<Rocket>(a).motor.speed = 45.0;
        project.save("data/level.rgs", scene(w));
        publish(35.0, 120.0);
        let w = &mut project.open("data/level.rgs", like);
        let values = [a, b].map(|it| {
            (*w.script::<Rocket>(it).motor.speed, *w.script::<Rocket>(it).steering.turn_rate)
        });
        assert_eq!(values, [(45.0, 120.0), (35.0, 120.0)]);
    });
}

#[test]
fn adding_a_script_to_a_placed_prefab_keeps_its_fields_and_handles() {
    each_space(|like| {
        for is_nested in [false, true] {
            let project = Project::with("data/homing");
            let w = &mut project.world(like);
            let mut prefab = w.starter("turret_swarm_pod");
            let range = *prefab
                .data_ref()
                .get_scene()
                .graph
                .linear_iter()
                .find_map(|it| it.try_get_script::<Turret>())
                .unwrap()
                .range;
            if is_nested {
                let inner = w.place(&prefab, Vec3::zeros());
                w.attach(inner, Health::default());
                project.save("data/outer.rgs", scene(w));
                *w = project.world(like);
                prefab = w.request("data/outer.rgs");
            }
            w.pivot(Handle::NONE, Vec3::zeros());
            w.place(&prefab, Vec3::zeros());
            let (turret, yaw) = (w.find("Turret"), w.find("Yaw"));
            w.attach(turret, Trail::default());
            *w.script::<Launcher>(turret).firing.interval = 7.0;
            project.save("data/level.rgs", scene(w));

            for is_in_editor in [false, true] {
                let w = &mut project.open("data/level.rgs", like);
                assert_ne!(
                    *w.script::<Turret>(turret).range,
                    range,
                    "the engine no longer has this fault"
                );
                match is_in_editor {
                    true => tools::restore_inheritance(w.graph_mut()),
                    false => w.step(),
                }
                assert_eq!(
                    (*w.script::<Turret>(turret).range, *w.script::<Turret>(turret).yaw_hinge),
                    (range, yaw)
                );
                let firing = &w.script::<Launcher>(turret).firing;
                assert_eq!((*firing.interval, *firing.salvo), (7.0, 6));
                w.mortal(w.toward(50.0) * typical_range(w), 100.0);
                w.run(4.0);
                assert_eq!((w.kills().len(), w.warnings()), (1, vec![]));
            }
        }
    });
}

#[test]
fn a_prefab_can_be_moved_with_its_meta_file_and_is_missed_without() {
    with_own_log(|| {
        each_space(|like| {
            let (project, name) = (
                Project::with("data/homing"),
                if like.space == Space::TwoD { "rocket_2d" } else { "rocket_3d" },
            );
            let run = || {
                let mut w = project.world(like);
                w.place(&w.starter("turret"), Vec3::zeros());
                w.place(&w.starter("enemy"), w.at(8.0, 0.0));
                w.run(2.0);
                w
            };
            for end in ["rgs", "rgs.meta"] {
                fs::rename(
                    project.path(&format!("data/homing/{name}.{end}")),
                    project.path(&format!("data/moved.{end}")),
                )
                .unwrap();
            }
            assert_eq!(run().kills().len(), 1);
            fs::remove_file(project.path("data/moved.rgs.meta")).unwrap();
            run().assert_one_warning(&["\"Turret\"", "Rocket", ".meta"]);
        });
    });
}

fn files(root: &Path, folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths =
        fs::read_dir(root.join(folder)).unwrap().map(|it| folder.join(it.unwrap().file_name()));
    let read = |path: PathBuf| match fs::read(root.join(&path)) {
        Ok(bytes) => BTreeMap::from([(path, bytes)]),
        Err(_) => files(root, &path),
    };
    paths.flat_map(read).collect()
}

#[test]
fn installing_writes_exactly_the_starter_prefabs() {
    let project = Project::empty();
    install_starter_prefabs(project.path("data")).unwrap();
    let [installed, ours] =
        [project.root(), &project_root()].map(|root| files(root, Path::new("data/homing")));
    assert!(installed == ours, "the installed files differ from data/homing");
}

#[test]
fn installing_again_leaves_changed_and_moved_files_alone() {
    let project = Project::with("data/homing");
    project.write("data/homing/turret_3d.rgs", "tuned");
    for end in ["rgs", "rgs.meta"] {
        fs::rename(
            project.path(&format!("data/homing/rocket_3d.{end}")),
            project.path(&format!("data/mine.{end}")),
        )
        .unwrap();
    }
    fs::remove_file(project.path("data/homing/enemy_2d.rgs")).unwrap();
    let installed = install_starter_prefabs(project.path("data")).unwrap();
    assert_eq!(installed.written, [project.path("data/homing/enemy_2d.rgs")]);
    assert_eq!(project.read("data/homing/turret_3d.rgs"), "tuned");
}

#[test]
fn every_asset_has_its_meta_file() {
    let all = files(&project_root(), Path::new("data"));
    let assets = all.keys().filter(|it| {
        it.extension().is_some_and(|it| {
            !["meta", "registry", "rs", "toml", "md"].contains(&it.to_str().unwrap())
        })
    });
    let orphans: Vec<_> = assets
        .filter(|it| !all.contains_key(Path::new(&format!("{}.meta", it.display()))))
        .collect();
    assert!(orphans.is_empty(), "{orphans:?}");
}
