//! The tower defence scene and its towers.

use crate::{
    asset_writer::AssetWriter,
    landscape::{field, road, spawner},
    models,
    palette::*,
    rockets::{self, AMBER_ACCENT, TEAL_ACCENT, VIOLET_ACCENT},
    scene_builder::*,
    turrets::{turret, Barrel},
};
use fyrox_homing::*;
use fyrox_homing_demo::{Offer, Spawner, TowerDefence, Waves};
use fyrox_homing_tools::{Space, Vec3};

const SPACE: Space = Space::ThreeD;
const ROAD: [[f32; 2]; 8] = [
    [52.0, 14.0],
    [20.0, 14.0],
    [20.0, -8.0],
    [4.0, -8.0],
    [4.0, 15.0],
    [-13.0, 15.0],
    [-13.0, -6.0],
    [-27.0, -6.0],
];

/// A prefab, how many, their health and their speed.
type Squad = (&'static str, u32, f32, f32);
const WAVES: [&[Squad]; 5] = [
    &[("tank", 8, 100.0, 5.0)],
    &[("tank", 10, 150.0, 6.0), ("jet", 4, 80.0, 8.0)],
    &[("jet", 12, 120.0, 9.0), ("brute", 3, 700.0, 4.0)],
    &[("tank", 18, 260.0, 7.0), ("jet", 10, 160.0, 10.0)],
    &[("brute", 9, 1100.0, 4.5), ("tank", 16, 300.0, 7.5), ("jet", 14, 200.0, 10.0)],
];

fn towers(assets: &mut AssetWriter) {
    let rocket = turret(assets, SPACE, Barrel::Tubes, TEAL_ACCENT, |turret, it| {
        // Rockets that share a target show retargeting when it dies.
        (*turret.range, *turret.targeting.avoid_overkill) = (22.0, false);
        (*it.firing.interval, *it.overrides.damage, *it.overrides.speed) =
            (1.5, Some(70.0), Some(15.0));
    });
    assets.save_scene("prefabs/tower_rocket", rocket);

    let swarm = assets.prefab("rocket_swarm_3d");
    let pod = turret(assets, SPACE, Barrel::Pod, VIOLET_ACCENT, |turret, it| {
        (*turret.range, *turret.targeting.aim_tolerance) = (26.0, 20.0);
        (*it.rocket, *it.firing.interval, *it.firing.salvo, *it.firing.salvo_gap) =
            (swarm, 2.2, 6, 0.08);
        (*it.overrides.damage, *it.formation.pattern) = (Some(32.0), Pattern::Fan);
    });
    assets.save_scene("prefabs/tower_pod", pod);

    let mut shell = rockets::bodiless(assets, SPACE, AMBER_ACCENT, |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate, *it.warhead.damage) =
            (55.0, 0.6, 0.0, 8.0);
    });
    let trail = shell.script::<Trail>(shell.root);
    (*trail.color, *trail.duration) = (SPARK.with_alpha(220), 0.08);
    let (shell, spark) = (assets.save_scene("prefabs/shell", shell), assets.prefab("spark_3d"));
    let gun = turret(assets, SPACE, Barrel::Gun, AMBER_ACCENT, |turret, it| {
        (*turret.range, *turret.traverse.yaw_rate, *turret.traverse.pitch_rate) =
            (15.0, 360.0, 360.0);
        (*it.rocket, *it.flash, *it.firing.interval, *it.recoil) = (shell, spark, 0.16, 0.25);
    });
    assets.save_scene("prefabs/tower_gun", gun);
}

pub fn make(assets: &mut AssetWriter) {
    towers(assets);
    let mut builder = field(assets, [0.0, 45.0, -41.0], 48.0);
    let root = builder.root;
    let route = road(assets, &mut builder, &ROAD);
    let lane = builder.route(
        "Air Lane",
        &[[52.0, 6.0, 6.0], [12.0, 6.0, 2.0], [-6.0, 6.0, 8.0], [-28.0, 5.0, -6.0]],
    );

    let obstacles = builder.add(pivot("Obstacles", ORIGIN));
    builder.add_to(
        obstacles,
        assets.mesh_node(at("Base", [-29.0, 0.0, -6.0]), "keep", models::keep()),
    );
    let rocks = [
        [27.0, 0.0, 6.0],
        [12.0, 0.0, 19.0],
        [-5.0, 0.0, -10.0],
        [-22.0, 0.0, 10.0],
        [11.0, 0.0, -14.0],
    ];
    for (number, spot) in (1..).zip(rocks) {
        builder.place(
            obstacles,
            &assets.prefab("prefabs/rock"),
            &format!("Rock {number}"),
            spot,
            9.0 * spot[0],
        );
    }
    for (name, prefab, spot) in [
        ("First Tower", "prefabs/tower_rocket", [13.0, 0.0, 8.0]),
        ("Second Tower", "prefabs/tower_rocket", [11.0, 0.0, -2.0]),
        ("Last Tower", "prefabs/tower_gun", [-19.0, 0.0, -1.0]),
    ] {
        builder.place(root, &assets.prefab(prefab), name, spot, 90.0);
    }

    let shop = builder.add(pivot("Shop", ORIGIN));
    for (name, prefab, price) in
        [("Rocket launcher", "rocket", 100), ("Salvo pod", "pod", 160), ("Gun", "gun", 70)]
    {
        builder.add_script_node(
            shop,
            name,
            Offer { prefab: assets.prefab(&format!("prefabs/tower_{prefab}")), price },
        );
    }
    let waves = builder.add_script_node(root, "Waves", Waves::default());
    for (number, squads) in (1..).zip(WAVES) {
        let wave = builder.add_to(waves, pivot(&format!("Wave {number}"), ORIGIN));
        builder.scene.graph[wave].set_enabled(number == 1);
        for (order, &(kind, count, health, speed)) in squads.iter().enumerate() {
            let (way, scatter) = if kind == "jet" {
                (lane, Vec3::new(0.0, 1.0, 3.0))
            } else {
                (route, Vec3::zeros())
            };
            let gap = if kind == "brute" { 9.0 } else { 6.0 };
            let squad = spawner(assets, &format!("prefabs/{kind}"), way, speed, gap / speed);
            let (count, health, delay) = (Some(count), Some(health), 1.0 + 4.0 * order as f32);
            builder.add_script_node(
                wave,
                &format!("Squad {}", order + 1),
                Spawner { count, health, delay, scatter, ..squad },
            );
        }
    }

    let [allowed_ring, refused_ring] =
        [("Allowed Ring", "ring_allowed", NEON), ("Refused Ring", "ring_refused", EMBER)].map(
            |(name, file, paint)| {
                let base = at(name, ORIGIN).with_visibility(false).with_cast_shadows(false);
                builder.add(assets.mesh_node(base, file, models::range_ring(paint)))
            },
        );
    let bounds = Vec3::new(36.0, 0.0, 23.0);
    let rules = TowerDefence {
        money: 180,
        bounty: 14,
        lives: 10,
        waves,
        shop,
        road: route,
        obstacles,
        bounds,
        allowed_ring,
        refused_ring,
        ..TowerDefence::default()
    };
    builder.add_script_node(root, "Rules", rules);
    assets.save_scene("tower_defence", builder);
}
