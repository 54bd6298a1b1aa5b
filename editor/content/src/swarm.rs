//! The swarm of batched rockets, in 3D and in 2D.

use crate::{
    asset_writer::AssetWriter,
    landscape::{field, oval, NIGHT},
    rockets::TEAL_ACCENT,
    scene_builder::*,
    scenes_2d::sky,
    turrets::{turret, Barrel},
    waves::Group,
};
use fyrox::resource::model::ModelResource;
use fyrox_homing::*;
use fyrox_homing_demo::{Scoreboard, Swarm};
use fyrox_homing_tools::{Space, Vec3};

const DRONES: u32 = 24;

fn hive(assets: &mut AssetWriter, space: Space) -> Option<ModelResource> {
    let [rocket, flash] =
        ["rocket_batched", "spark_batched"].map(|it| assets.prefab(&in_space(it, space)));
    let hive = turret(assets, space, Barrel::Pod, TEAL_ACCENT, |turret, it| {
        (*turret.range, *turret.targeting.aim_tolerance) = (75.0, 30.0);
        *turret.targeting.avoid_overkill = false;
        (*it.rocket, *it.flash, *it.recoil, *it.firing.salvo_gap) = (rocket, flash, 0.0, 0.0);
        // Slow, wide turns keep more rockets in view.
        *it.overrides.speed = Some(13.0 * length_scale(space));
        *it.overrides.turn_rate = Some(100.0);
        (*it.formation.spread, *it.formation.sharing) = (50.0, Sharing::Spread);
    });
    assets.save_scene(&in_space("prefabs/hive", space), hive)
}

fn populate(
    builder: &mut SceneBuilder,
    hive: &Option<ModelResource>,
    spots: Vec<[f32; 3]>,
    drones: Spawner,
) {
    let root = builder.root;
    let hives = builder.add(pivot("Hives", ORIGIN));
    for (number, spot) in (1..).zip(spots) {
        builder.place(hives, hive, &format!("Hive {number}"), spot, 0.0);
    }
    let drones = builder.add_script_node(root, "Drones", drones);
    builder.add_script_node(root, "Swarm", Swarm { hives, drones, count: 1000 });
    let caption =
        "These rockets have no nodes, and are drawn together. Tick time leaves out drawing.";
    builder.add_script_node(root, "Scoreboard", Scoreboard::new(caption));
}

pub fn make_3d(assets: &mut AssetWriter) {
    let hive = hive(assets, Space::ThreeD);
    let mut builder = field(assets, &NIGHT, [0.0, 36.0, -62.0], 25.0);
    let route = builder.route("Orbit", &oval([0.0, 17.0, 6.0], [17.0, 9.0]));
    let drones = Group {
        scatter: Vec3::repeat(4.0),
        circling: Some(DRONES),
        ..Group::new("enemy_3d", route, 5.0, 0.1)
    };
    populate(&mut builder, &hive, oval(ORIGIN, [33.0, 17.0]), drones.spawner(assets));
    assets.save_scene("swarm", builder);
}

pub fn make_2d(assets: &mut AssetWriter) {
    let upright =
        |size| oval(ORIGIN, size).into_iter().map(|[x, _, z]| [x, z, 0.0]).collect::<Vec<_>>();
    let hive = hive(assets, Space::TwoD);
    let mut builder = sky(assets);
    let route = builder.route("Orbit", &upright([4.0, 1.5]));
    let drones = Group {
        scatter: Vec3::new(1.0, 1.0, 0.0),
        keeps_facing: true,
        circling: Some(DRONES),
        ..Group::new("enemy_2d", route, 1.5, 0.1)
    };
    populate(&mut builder, &hive, upright([14.5, 7.5]), drones.spawner(assets));
    assets.save_scene("swarm_2d", builder);
}
