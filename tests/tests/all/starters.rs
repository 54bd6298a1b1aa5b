//! The starter prefabs work as they are placed.

use tests::{
    tools::{
        check::{check, Code},
        Survey,
    },
    *,
};

#[test]
fn no_2d_starter_has_art_or_smoke_where_a_default_camera_draws_nothing() {
    let w = &mut World::new(Space::TwoD, Way::Body).with_assets();
    for file in std::fs::read_dir(project_root().join("data/homing")).unwrap() {
        if let Some(name) = file.unwrap().file_name().to_str().unwrap().strip_suffix("_2d.rgs") {
            w.place(&w.starter(name), Vec3::zeros());
        }
    }
    w.graph_mut().update_hierarchical_data();
    let mut sprites = 0;
    for (_, node) in w.graph().pair_iter() {
        let smoke = node.try_get_script::<Trail>().map_or(0.0, |it| it.offset.z);
        let depths = [node.global_position().z, node.global_position().z + smoke];
        assert!(depths.iter().all(|z| (0.0..=0.021).contains(z)), "{}: {depths:?}", node.name());
        sprites += usize::from(node.is_rectangle());
    }
    assert!(sprites > 30, "{sprites}");
}

#[test]
fn check_names_two_turrets_that_will_shoot_each_other() {
    each_space(|like| {
        for (team, wanted) in [(1, 2), (0, 0)] {
            let w = &mut like.with_assets();
            for (name, ahead) in [("North", 0.0), ("South", 8.0)] {
                let (turret, mut target) =
                    (w.place(&w.starter("turret"), w.at(ahead, 0.0)), Target::default());
                *target.team = team;
                w.attach(turret, target);
                w.graph_mut()[turret].set_name(name);
            }
            let graph = w.graph();
            let mut found =
                check(graph, graph.get_root(), &Survey::of(graph), w.headless.resources());
            found.retain(|it| it.code == Code::WrongTeam);
            assert_eq!(found.len(), wanted, "{found:#?}");
            assert!(found
                .iter()
                .all(|it| it.message.contains("\"North\"") && it.message.contains("\"South\"")));
            w.run(3.0);
            assert_eq!(w.launches().is_empty(), wanted == 0);
        }
    });
}
