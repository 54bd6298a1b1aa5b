//! The lock-on game: a gunship against bunkers, with walls to hide behind.

use crate::{
    asset_writer::AssetWriter,
    landscape::{field, oval, wall, DESERT},
    palette::*,
    procedural_mesh::{along_z, ProceduralMesh},
    rockets::{self, RED_ACCENT, TEAL_ACCENT},
    scene_builder::*,
    turrets::{turret, Barrel},
    waves::Group,
};
use fyrox::{
    core::algebra::Vector2,
    resource::model::ModelResource,
    scene::rigidbody::{RigidBody, RigidBodyType},
};
use fyrox_homing::*;
use fyrox_homing_demo::Gunship;
use fyrox_homing_tools::{
    parts::{self, Form},
    Space, Vec3,
};

const SPACE: Space = Space::ThreeD;
const ALTITUDE: f32 = 2.2;

fn gunship_model() -> ProceduralMesh {
    let hull = [(0.0, -2.1, NEON), (0.4, -1.3, NEON), (0.62, 0.2, WHITE), (0.0, 2.0, WHITE)];
    let pod = [(0.0, -0.9, INK), (0.3, -0.7, INK), (0.3, 0.6, TEAL), (0.2, 0.8, TEAL)];
    ProceduralMesh::default()
        .lathe(along_z(ORIGIN), 6, &hull)
        .ball([0.0, 0.4, 0.5], 0.36, INK)
        .sheet(&[[2.1, 0.0, -1.2], [0.0, 0.0, 1.0], [-2.1, 0.0, -1.2]], TEAL)
        .sheet(&[[0.0, 1.2, -1.5], [0.0, 0.3, -0.3], [0.0, 0.0, -1.3]], TEAL)
        .lathe(along_z([1.2, 0.1, -0.2]), 6, &pod)
        .lathe(along_z([-1.2, 0.1, -0.2]), 6, &pod)
}

/// A turret that can be destroyed. Its rockets turn slowly and do not lead, so they can be dodged.
fn bunker(assets: &mut AssetWriter) -> Option<ModelResource> {
    let rocket = rockets::with_body(assets, SPACE, RED_ACCENT, |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (15.0, 5.0, 45.0);
        (*it.steering.lead, *it.steering.overshoot) = (0.0, Overshoot::FlyOn);
        *it.warhead.damage = 20.0;
    });
    let rocket = assets.save_scene("prefabs/rocket_bunker", rocket);
    let gun = turret(assets, SPACE, Barrel::Tubes, RED_ACCENT, |turret, it| {
        (*turret.side.team, *turret.range, *turret.targeting.lock_time) = (1, 45.0, 0.5);
        (*it.rocket, *it.firing.interval) = (rocket, 3.5);
    });
    let gun = assets.save_scene("prefabs/bunker_gun", gun);

    let (kind, middle) = (RigidBodyType::Static, [0.0, 1.3, 0.0]);
    let mut bunker = SceneBuilder::rigid_body("Bunker", SPACE, kind, middle, Form::Ball(1.3));
    bunker.place(bunker.root, &gun, "Gun", ORIGIN, 0.0);
    let explosion = assets.prefab("enemy_explosion_3d");
    let health = tuned(|it: &mut Health| (*it.max, *it.death_effect) = (200.0, explosion));
    assets.save_scene("prefabs/bunker", bunker.with(Target::default()).with(health))
}

fn add_gunship(assets: &mut AssetWriter, builder: &mut SceneBuilder, bunkers: NodeHandle) {
    let rocket = rockets::with_body(assets, SPACE, TEAL_ACCENT, |it| {
        (*it.motor.speed, *it.motor.launch_speed, *it.motor.acceleration) =
            (34.0, Some(16.0), 30.0);
        (*it.steering.turn_rate, *it.deviation.loft) = (260.0, 25.0);
    });
    let rocket = assets.save_scene("prefabs/rocket_gunship", rocket);

    let mut body =
        parts::body(at("Gunship", [0.0, ALTITUDE, -17.0]), SPACE, RigidBodyType::Dynamic);
    let physics = body.cast_mut::<RigidBody>().expect("the space is 3D");
    physics.set_gravity_scale(0.0);
    physics.lock_rotations(true);
    physics.set_can_sleep(false);
    let ship = builder.add(body);
    builder.add_to(ship, parts::collider(at("Collider", ORIGIN), SPACE, Form::Ball(1.1), false));
    let hull =
        builder.add_to(ship, assets.mesh_node(at("Hull", ORIGIN), "gunship", gunship_model()));
    let muzzles = [("Left Muzzle", 1.2), ("Right Muzzle", -1.2)]
        .map(|(name, x)| builder.add_to(hull, pivot(name, [x, 0.1, 0.7])));

    let node = &mut builder.scene.graph[ship];
    let bounds = Vector2::new(22.0, 19.0);
    node.add_script(Gunship { speed: 15.0, bounds, hull, bunkers, ..Gunship::default() });
    node.add_script(tuned(|it: &mut LockOn| {
        (*it.camera, *it.cone, *it.range) = (hull, 22.0, 48.0);
        (*it.lock_time, *it.hold_time, *it.max_locks) = (0.4, 2.5, 4);
    }));
    node.add_script(tuned(|it: &mut Launcher| {
        (*it.rocket, *it.flash) = (rocket, assets.prefab("muzzle_flash_3d"));
        (*it.muzzles, *it.firing.interval, *it.firing.salvo_gap) = (muzzles.into(), 0.5, 0.09);
        (*it.firing.magazine, *it.firing.reload_time) = (Some(8), Some(2.5));
        *it.formation.pattern = Pattern::Fan;
    }));
    node.add_script(tuned(|it: &mut Target| (*it.team, *it.kind) = (0, Kind::Air)));
    node.add_script(tuned(|it: &mut Health| {
        (*it.remove_on_death, *it.death_effect) = (false, assets.prefab("enemy_explosion_3d"));
    }));
}

pub fn make(assets: &mut AssetWriter) {
    let bunker = bunker(assets);
    let mut builder = field(assets, &DESERT, [0.0, 40.0, -52.0], 38.0);
    let root = builder.root;
    wall(assets, &mut builder, "Home Wall", [0.0, -11.0], [9.0, 4.0, 1.4]);
    wall(assets, &mut builder, "West Wall", [19.0, -2.0], [7.0, 4.0, 1.4]);
    wall(assets, &mut builder, "East Wall", [-19.0, -2.0], [7.0, 4.0, 1.4]);
    wall(assets, &mut builder, "Pillar", [0.0, 7.0], [2.4, 6.0, 2.4]);
    for (name, spot) in [("West Rock", [31.0, 0.0, 4.0]), ("East Rock", [-32.0, 0.0, -3.0])] {
        builder.place(root, &assets.prefab("prefabs/rock"), name, spot, 4.0 * spot[0]);
    }

    let bunkers = builder.add(pivot("Bunkers", ORIGIN));
    let spots =
        [[27.0, 20.0], [16.0, 15.0], [7.0, 21.0], [-7.0, 21.0], [-16.0, 15.0], [-27.0, 20.0]];
    for (number, [x, z]) in (1..).zip(spots) {
        builder.place(bunkers, &bunker, &format!("Bunker {number}"), [x, 0.0, z], 180.0);
    }
    let route = builder.route("Patrol", &oval([0.0, 6.0, 14.0], [24.0, 5.0]));
    let jets = Group {
        circling: Some(2),
        scatter: Vec3::y(),
        ..Group::new("prefabs/jet", route, 7.0, 4.0)
    };
    builder.add_script_node(root, "Jets", jets.spawner(assets));

    add_gunship(assets, &mut builder, bunkers);
    assets.save_scene("lock_on", builder);
}
