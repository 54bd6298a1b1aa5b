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
    w.remove(w.find("View"));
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

const SPECIALISTS: [&str; 4] =
    ["turret_frost", "turret_chain", "turret_mine_layer", "turret_support"];

/// The 2D starters are this much smaller.
fn scale(w: &World) -> f32 {
    if w.space == Space::TwoD {
        0.35
    } else {
        1.0
    }
}

/// Places a starter as the editor does. Distances are as for 3D.
fn put(w: &mut World, name: &str, [ahead, aside]: [f32; 2]) -> Handle<Node> {
    let node = w.place(&w.starter(name), Vec3::zeros());
    let position = w.at(ahead, aside) * scale(w);
    w.graph_mut()[node].set_position(position);
    w.graph_mut().update_hierarchical_data();
    node
}

/// A starter enemy that outlives the test.
fn put_sturdy(w: &mut World, name: &str, spot: [f32; 2]) -> Handle<Node> {
    let enemy = put(w, name, spot);
    *w.script::<Health>(enemy).max = 1e6;
    enemy
}

/// A starter turret or launcher that fires a starter rocket, and only once in a test.
fn put_loaded(w: &mut World, name: &str, rocket: &str) -> Handle<Node> {
    let (node, rocket) = (put(w, name, [0.0; 2]), w.starter(rocket));
    let launcher = w.script::<Launcher>(node);
    *launcher.rocket = Some(rocket);
    *launcher.firing.interval = 60.0;
    node
}

/// The nodes that show a chill, a burn, a lasting fire and a mine.
const ICE: &str = "Ice";
const BURN: &str = "Flames";
const FIRE: &str = "Flames 1";
const MINE: &str = "Mine";

fn named(w: &World, name: &str) -> Vec<Handle<Node>> {
    let nodes = w.graph().pair_iter().filter(|(_, node)| node.name() == name);
    nodes.map(|(handle, _)| handle).collect()
}

fn assert_no_findings(w: &World) {
    let findings = w.findings();
    assert!(findings.is_empty(), "{findings:#?}");
}

#[test]
fn each_specialist_passes_the_check_and_hurts_each_starter_enemy_in_a_level_with_no_floor() {
    each_space(|like| {
        for turret in SPECIALISTS {
            for enemy in ["enemy", "enemy_patrol", "enemy_armoured"] {
                println!("{turret} and {enemy}");
                let w = &mut like.with_assets();
                put(w, turret, [0.0; 2]);
                put(w, enemy, [16.0, 0.0]);
                assert_no_findings(w);
                let enemy = w.nodes_with::<Health>()[0];
                w.run(8.0);
                assert!(w.damage_to(enemy) >= 40.0, "{}", w.damage_to(enemy));
                assert_eq!(w.warnings(), [""; 0]);
            }
        }
    });
}

#[test]
fn the_frost_turret_halves_a_patrols_speed_and_shows_ice_on_it_until_it_thaws() {
    each_space(|like| {
        let w = &mut like.with_assets();
        let turret = put(w, "turret_frost", [0.0; 2]);
        put(w, "enemy_patrol", [14.0, 0.0]);
        let enemy = w.find("Enemy");
        w.run(1.5);
        let before = w.drawn(enemy);
        let mut ticks_with_ice = 0;
        w.run_watching(1.0, |w| {
            let is_on_it =
                |ice: &Handle<Node>| (w.drawn(*ice) - w.drawn(enemy)).norm() < 1.6 * scale(w);
            ticks_with_ice += named(w, ICE).into_iter().filter(is_on_it).count();
        });
        assert_near((w.drawn(enemy) - before).norm(), 2.0 * scale(w), 0.05);
        assert_eq!(ticks_with_ice, 60);
        w.remove(turret);
        w.run(4.0);
        assert_eq!((speed_factor(w.graph(), enemy), named(w, ICE)), (1.0, vec![]));
    });
}

#[test]
fn the_chain_turret_zigzags_through_four_enemies_and_is_weaker_at_each() {
    each_space(|like| {
        let w = &mut like.with_assets();
        let turret = put(w, "turret_chain", [0.0; 2]);
        let enemies =
            [0.0, 6.0, 12.0, 18.0, 24.0].map(|aside| put_sturdy(w, "enemy", [18.0, aside]));
        w.run(2.0);
        let dealt = enemies.map(|enemy| w.damage_to(enemy));
        assert!(dealt.is_sorted_by(|a, b| a > b) && dealt[4] == 0.0, "{dealt:?}");
        assert!(*w.script::<Beam>(turret).zigzag > *w.script::<Beam>(turret).width);
    });
}

#[test]
fn the_mine_layers_mines_lie_in_sight_until_an_enemy_comes() {
    each_space(|like| {
        let w = &mut like.with_assets();
        let turret = put(w, "turret_mine_layer", [0.0; 2]);
        let lure = put(w, "enemy", [16.0, 0.0]);
        w.run(1.0);
        w.remove(lure);
        w.remove(turret);
        w.run(5.0);
        let [mine] = named(w, MINE)[..] else {
            panic!("{:?}", w.endings());
        };
        let node = &w.graph()[mine];
        assert!(node.global_visibility() && (node.is_mesh() || node.is_rectangle()));
        assert_eq!(w.velocity(mine), Vec3::zeros());
        let enemy = put_sturdy(w, "enemy", [16.0, 2.0]);
        w.run(0.2);
        assert_eq!(w.damage_to(enemy), 90.0);
    });
}

#[test]
fn the_support_turret_speeds_the_fire_of_turrets_inside_its_ring_and_two_do_no_more() {
    each_space(|like| {
        for (asides, interval) in [(&[9.5][..], 0.7), (&[9.5, -9.5], 0.7), (&[10.5], 1.0)] {
            let w = &mut like.with_assets();
            let turret = put(w, "turret", [0.0; 2]);
            put_sturdy(w, "enemy", [30.0, 0.0]);
            let supports =
                Vec::from_iter(asides.iter().map(|aside| put(w, "turret_support", [0.0, *aside])));
            w.run(4.0);
            let own = w.launches().into_iter().filter(|(_, launch)| launch.turret == turret);
            let times = Vec::from_iter(own.map(|(time, _)| time));
            assert_near(times[2] - times[1], interval, 0.02);

            let ring = &w.graph()[w.graph().find_by_name(supports[0], "Aura Ring").unwrap().0];
            let drawn_radius = match ring.children().first() {
                Some(dot) => w.graph()[*dot].local_transform().position().norm(),
                None => ring.local_transform().scale().x,
            };
            assert_near(drawn_radius, *w.script::<Aura>(supports[0]).radius, 1e-3);
        }
    });
}

#[test]
fn the_incendiary_burns_its_victim_and_leaves_a_fire_that_burns_a_latecomer() {
    each_space(|like| {
        let w = &mut like.with_assets();
        put_loaded(w, "turret", "rocket_incendiary");
        let victim = put_sturdy(w, "enemy", [16.0, 0.0]);
        assert_no_findings(w);
        w.run(1.5);
        assert_eq!(w.hits(), 1);
        let far_away = w.at(100.0, 0.0);
        w.graph_mut()[victim].set_position(far_away);
        let latecomer = put_sturdy(w, "enemy", [16.0, 0.0]);
        w.events.clear();
        let mut seen = [false; 3];
        w.run_watching(2.0, |w| {
            let wanted = [(BURN, victim), (BURN, latecomer), (FIRE, latecomer)];
            for (is_seen, (effect, enemy)) in seen.iter_mut().zip(wanted) {
                let is_near = |node| (w.drawn(node) - w.drawn(enemy)).norm() < 5.0 * scale(w);
                *is_seen |= named(w, effect).into_iter().any(is_near);
            }
        });
        assert_eq!(seen, [true; 3]);
        assert_near(w.damage_to(victim), 24.0, 4.0);
        assert_near(w.damage_to(latecomer), 54.0, 8.0);
        w.run(6.0);
        w.events.clear();
        w.run(1.0);
        assert_eq!((w.damage(), named(w, FIRE), w.warnings()), (vec![], vec![], vec![]));
    });
}

#[test]
fn a_grenade_from_the_starter_launcher_bounces_and_goes_off_on_its_fuse() {
    each_space(|like| {
        let w = &mut like.with_assets();
        let floor = Form::Box(Vec3::new(200.0, 1.0, 200.0));
        w.body("Floor", -Vec3::y() * (0.5 + 1.5 * scale(w)), RigidBodyType::Static, floor);
        let launcher = put_loaded(w, "launcher", "rocket_grenade");
        w.script::<Launcher>(launcher).fire();
        w.run(2.3);
        let bounces = w.pick(|_, kind| matches!(kind, EventKind::Bounced(_)).then_some(()));
        assert!(bounces.len() >= 2 && w.outcomes().is_empty(), "{bounces:?}");
        let lying = w.snapshot(w.launches()[0].1.rocket).position;
        let enemy = w.enemy(lying + Vec3::y() * (0.5 + 2.0 * scale(w)));
        w.run(0.5);
        assert_near(w.ended(Ending::Exploded(Cause::TimedFuse)), 2.5, 0.05);
        assert!(w.damage_to(enemy) > 50.0, "{}", w.damage_to(enemy));
    });
}

#[test]
fn the_starter_turret_lobs_a_grenade_onto_an_enemy() {
    each_space(|like| {
        for ahead in [10.0, 25.0, 38.0] {
            let w = &mut like.with_assets();
            put_loaded(w, "turret", "rocket_grenade");
            let enemy = put_sturdy(w, "enemy", [ahead, 0.0]);
            assert_no_findings(w);
            w.run(4.0);
            assert_eq!((w.damage_to(enemy), w.warnings()), (110.0, vec![]), "at {ahead}");
        }
    });
}

#[test]
fn the_armoured_enemy_takes_some_but_at_most_half_of_the_guns_damage() {
    each_space(|like| {
        let [plain, armoured] = ["enemy", "enemy_armoured"].map(|name| {
            let w = &mut like.with_assets();
            put(w, "turret_gun", [0.0; 2]);
            let enemy = put_sturdy(w, name, [16.0, 0.0]);
            assert_no_findings(w);
            w.run(4.0);
            w.damage_to(enemy)
        });
        assert!(armoured > 0.25 * plain && armoured <= 0.5 * plain, "{armoured} and {plain}");
    });
}
