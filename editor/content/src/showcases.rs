//! The 3D scenes that play by themselves.

use crate::{
    asset_writer::AssetWriter,
    landscape::{field, oval, road, wall, MEADOW, TUNDRA},
    models,
    palette::SPARK,
    rockets::{self, RED_ACCENT, VIOLET_ACCENT},
    scene_builder::*,
    turrets::{turret, Barrel},
    waves::Group,
};
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_homing::*;
use fyrox_homing_demo::{Gunner, Scoreboard};
use fyrox_homing_tools::{
    parts::{self, Form},
    Space, Vec3,
};

const SPACE: Space = Space::ThreeD;
/// In degrees, for a player who mans one of the arena's turrets.
const AIM_ASSIST: f32 = 3.0;

fn place_turret(
    assets: &AssetWriter,
    builder: &mut SceneBuilder,
    name: &str,
    [x, z]: [f32; 2],
    rocket: &str,
) -> NodeHandle {
    let node = builder.place(builder.root, &assets.prefab("turret_3d"), name, [x, 0.0, z], 0.0);
    if rocket != "rocket_3d" {
        *builder.script::<Launcher>(node).rocket = assets.prefab(rocket);
    }
    node
}

pub fn arena(assets: &mut AssetWriter) {
    let mut builder = field(assets, &MEADOW, [0.0, 28.0, -46.0], 29.0);
    let root = builder.root;
    wall(assets, &mut builder, "West Wall", [13.0, 9.0], [9.0, 4.0, 1.4]);
    wall(assets, &mut builder, "East Wall", [-11.0, 9.0], [7.0, 4.0, 1.4]);
    wall(assets, &mut builder, "Pillar", [1.0, 5.0], [2.4, 7.0, 2.4]);
    for (name, spot) in [("West Rock", [27.0, 0.0, -6.0]), ("East Rock", [-29.0, 0.0, 21.0])] {
        builder.place(root, &assets.prefab("prefabs/rock"), name, spot, 4.0 * spot[0]);
    }
    for (name, spot, rocket) in [
        ("West Turret", [17.0, -9.0], "rocket_3d"),
        ("Middle Turret", [5.0, -13.0], "rocket_top_attack_3d"),
        ("East Turret", [-16.0, -11.0], "rocket_3d"),
    ] {
        let node = place_turret(assets, &mut builder, name, spot, rocket);
        // Rockets that share a target show retargeting when it dies.
        *builder.script::<Turret>(node).targeting.avoid_overkill = false;
        *builder.script::<Turret>(node).range = 29.0;
        *builder.script::<Launcher>(node).firing.interval = 1.1;
        *builder.script::<Turret>(node).targeting.aim_assist = AIM_ASSIST;
    }
    let pod = builder.place(
        root,
        &assets.prefab("turret_swarm_pod_3d"),
        "Swarm Pod",
        [-6.0, 0.0, -12.0],
        0.0,
    );
    *builder.script::<Turret>(pod).targeting.avoid_overkill = false;
    *builder.script::<Turret>(pod).range = 29.0;
    *builder.script::<Turret>(pod).targeting.aim_assist = AIM_ASSIST;
    // Their shots are unguided, so a player who mans them has to lead.
    for (name, prefab, spot) in [
        ("Gun Turret", "turret_gun_3d", [11.0, 0.0, -17.0]),
        ("Mortar", "turret_mortar_3d", [-11.0, 0.0, -17.0]),
    ] {
        let node = builder.place(root, &assets.prefab(prefab), name, spot, 0.0);
        let turret = builder.script::<Turret>(node);
        (*turret.range, *turret.targeting.aim_assist) = (29.0, AIM_ASSIST);
    }

    let route =
        road(assets, &mut builder, &[[60.0, 14.0], [-22.0, 14.0], [-22.0, 0.0], [-55.0, 0.0]]);
    let tanks = Group { health: Some(300.0), ..Group::new("prefabs/tank", route, 8.0, 1.9) };
    builder.add_script_node(root, "Tanks", tanks.spawner(assets));
    let route = builder.route(
        "Air Lane",
        &[[-52.0, 8.0, 12.0], [-10.0, 10.0, 8.0], [12.0, 9.0, 0.0], [50.0, 8.0, 4.0]],
    );
    let scatter = Vec3::new(0.0, 1.5, 6.0);
    let jets = Group { scatter, ..Group::new("prefabs/jet", route, 13.0, 1.1) };
    builder.add_script_node(root, "Jets", jets.spawner(assets));
    builder.add_script_node(root, "Scoreboard", Scoreboard::default());
    let ring = at("Reach Ring", ORIGIN).with_visibility(false).with_cast_shadows(false);
    let ring = builder.add(assets.mesh_node(ring, "ring_selected", models::plain_ring(SPARK)));
    builder.add_script_node(root, "Gunner", tuned(|it: &mut Gunner| it.reach_ring = ring));
    assets.save_scene("arena", builder);
}

pub fn tactics(assets: &mut AssetWriter) {
    let pathfinder = rockets::with_body(assets, SPACE, VIOLET_ACCENT, |it| {
        (*it.motor.speed, *it.steering.turn_rate) = (16.0, 200.0)
    });
    assets.save_scene("prefabs/rocket_pathfinder", pathfinder.with(Avoidance::default()));
    let slow = assets.prefab("rocket_dodgeable_3d");
    let battery = turret(assets, SPACE, Barrel::Tubes, RED_ACCENT, |turret, launcher| {
        (*turret.side.team, *turret.range) = (1, 45.0);
        (*launcher.rocket, *launcher.firing.interval, *launcher.formation.spread) =
            (slow, 0.9, 3.0);
    });
    let battery = assets.save_scene("prefabs/enemy_battery", battery);

    let mut builder = field(assets, &TUNDRA, [0.0, 33.0, -48.0], 33.0);
    let root = builder.root;
    let seeker = place_turret(
        assets,
        &mut builder,
        "Heat Seeker Turret",
        [21.0, -13.0],
        "rocket_heat_seeker_3d",
    );
    *builder.script::<Turret>(seeker).kinds.ground = false;
    let route = builder.route("Patrol", &oval([20.0, 8.0, 7.0], [8.0, 8.0]));
    let jets =
        Group { circling: Some(2), ..Group::new("prefabs/jet_with_flares", route, 9.0, 2.0) };
    builder.add_script_node(root, "Jets", jets.spawner(assets));

    let base = at("Base", [0.0, 0.0, -14.0]).with_script(tuned(|it: &mut Target| *it.team = 0));
    let base = builder.add(parts::body(base, SPACE, RigidBodyType::Static));
    builder.add_to(
        base,
        parts::collider(at("Collider", [0.0, 2.2, 0.0]), SPACE, Form::Ball(2.4), false),
    );
    builder.add_to(base, assets.mesh_node(at("Model", ORIGIN), "keep", models::keep()));
    builder.place(
        root,
        &assets.prefab("turret_point_defence_3d"),
        "Point Defence",
        [-6.0, 0.0, -11.0],
        0.0,
    );
    builder.place(root, &battery, "Enemy Battery", [2.0, 0.0, 21.0], 180.0);

    wall(assets, &mut builder, "Wall", [-21.0, 0.0], [10.0, 7.0, 1.4]);
    let blind = place_turret(
        assets,
        &mut builder,
        "Pathfinder Turret",
        [-20.0, -14.0],
        "prefabs/rocket_pathfinder",
    );
    let blind = builder.script::<Turret>(blind);
    (*blind.targeting.line_of_sight, *blind.kinds.air) = (false, false);
    let route = builder.route("Yard", &oval([-24.0, 0.0, 17.0], [4.0, 3.0]));
    let tanks = Group {
        circling: Some(2),
        health: Some(200.0),
        ..Group::new("prefabs/tank", route, 3.0, 2.5)
    };
    builder.add_script_node(root, "Tanks", tanks.spawner(assets));
    let caption = "Left: flares fool heat seekers.    Middle: point defence.    Right: rockets fly around a wall.";
    builder.add_script_node(root, "Scoreboard", Scoreboard::new(caption));
    assets.save_scene("tactics", builder);
}
