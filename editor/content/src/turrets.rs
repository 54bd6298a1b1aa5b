//! The turret and launcher prefabs.

use crate::{
    asset_writer::AssetWriter,
    canvas::Canvas,
    models,
    mounts::{self, Mount},
    palette::Paint,
    procedural_mesh::ProceduralMesh,
    rockets::{AccentColor, AMBER_ACCENT, TEAL_ACCENT, VIOLET_ACCENT},
    scene_builder::*,
    sprites,
};
use fyrox_homing::*;
use fyrox_homing_tools::Space;

#[derive(Clone, Copy)]
pub enum Barrel {
    Tubes,
    Pod,
    Gun,
    Mortar,
    Emitter,
    TwinGuns,
    Rack,
    FrostNozzle,
    CoilOrb,
    MineChute,
    LightGun,
}

/// A base that carries its barrel directly, in place of the common base and head.
struct Stand {
    file: &'static str,
    model: ProceduralMesh,
    sprite: Canvas,
    /// Of the barrel, in 3D.
    height: f32,
}

impl Barrel {
    fn stand(self) -> Option<Stand> {
        let (file, model, sprite, height) = match self {
            Self::FrostNozzle => {
                ("frost_stand", models::frost_stand(), sprites::frost_stand(), 1.9)
            }
            Self::CoilOrb => ("coil_stand", models::coil_stand(), sprites::coil_stand(), 3.1),
            Self::MineChute => {
                ("striped_stand", models::striped_stand(), sprites::striped_stand(), 1.6)
            }
            Self::LightGun => {
                ("beacon_stand", models::beacon_stand(), sprites::beacon_stand(), 1.5)
            }
            _ => return None,
        };
        Some(Stand { file, model, sprite, height })
    }
}

fn mount_of(barrel: Barrel, trim: Paint) -> Mount {
    match barrel {
        Barrel::Pod => mounts::crawler(trim),
        Barrel::Gun => mounts::tripod(trim),
        Barrel::TwinGuns => mounts::pillbox(trim),
        Barrel::Mortar => mounts::pit(trim),
        Barrel::Emitter => mounts::pylon(trim),
        Barrel::Rack => mounts::outriggers(trim),
        _ => mounts::pedestal(trim),
    }
}

/// Adds a barrel with its muzzles, and returns a launcher that is wired to them.
fn add_barrel(
    assets: &mut AssetWriter,
    builder: &mut SceneBuilder,
    parent: NodeHandle,
    space: Space,
    barrel: Barrel,
    (color, paint): AccentColor,
) -> Launcher {
    let (name, model, sprite, sides, reach) = match barrel {
        Barrel::Tubes => {
            ("tubes", models::twin_tubes(paint), sprites::twin_tubes(paint), &[0.7, -0.7][..], 1.2)
        }
        Barrel::Pod => ("pod", models::pod(paint), sprites::pod(paint), &[0.6, 0.0, -0.6][..], 1.1),
        Barrel::Gun => ("gun", models::gun(paint), sprites::gun(paint), &[0.0][..], 1.9),
        Barrel::Mortar => {
            ("mortar", models::mortar(paint), sprites::mortar(paint), &[0.0][..], 1.5)
        }
        Barrel::Emitter => ("emitter", models::emitter(), sprites::emitter(), &[0.0][..], 2.1),
        Barrel::TwinGuns => (
            "twin_guns",
            models::twin_guns(paint),
            sprites::twin_guns(paint),
            &[0.65, -0.65][..],
            2.2,
        ),
        Barrel::Rack => (
            "rack",
            models::rack(paint),
            sprites::rack(paint),
            &models::RACK_TUBES.map(|[x, _]| x)[..],
            0.9,
        ),
        Barrel::FrostNozzle => {
            ("nozzle", models::frost_nozzle(), sprites::frost_nozzle(), &[0.0][..], 1.5)
        }
        Barrel::CoilOrb => ("orb", models::coil_orb(), sprites::coil_orb(), &[0.0][..], 0.6),
        Barrel::MineChute => {
            ("chute", models::mine_chute(), sprites::mine_chute(), &[0.0][..], 1.5)
        }
        Barrel::LightGun => {
            ("light_gun", models::light_gun(paint), sprites::light_gun(paint), &[0.0][..], 1.0)
        }
    };
    let node = builder.add_to(parent, pivot("Barrel", ORIGIN));
    let file = format!("{name}_{color}");
    let visual = match space {
        Space::ThreeD => assets.mesh_node(at("Barrel Model", ORIGIN), &file, model),
        Space::TwoD => assets.sprite_node(
            at("Barrel Sprite", [0.0, 0.0, layer::BARREL]),
            &format!("{file}_2d"),
            sprite,
            1.6,
        ),
    };
    builder.add_to(node, visual);
    let muzzles = (1..).zip(sides).map(|(number, side)| {
        let height =
            if matches!(barrel, Barrel::Rack) { models::RACK_TUBES[number - 1][1] } else { 0.0 };
        let position =
            if space == Space::TwoD { [0.7, 0.43 * side, 0.0] } else { [*side, height, reach] };
        builder.add_to(node, pivot(&format!("Muzzle {number}"), position))
    });
    tuned(|it: &mut Launcher| {
        (*it.muzzles, *it.barrel, *it.recoil) =
            (muzzles.collect(), node, 0.45 * length_scale(space));
        *it.rocket = assets.prefab(&in_space("rocket", space));
        *it.flash = assets.prefab(&in_space("muzzle_flash", space));
    })
}

/// A turret's nodes, and scripts that are wired to them but are not yet attached.
pub fn mount(
    assets: &mut AssetWriter,
    space: Space,
    barrel: Barrel,
    accent: AccentColor,
) -> (SceneBuilder, Turret, Launcher) {
    let (mut builder, mut turret) =
        (SceneBuilder::rooted_at(pivot("Turret", ORIGIN)), Turret::default());
    let mount = match (space, barrel.stand()) {
        (Space::ThreeD, Some(stand)) => {
            builder.add(assets.mesh_node(at("Base", ORIGIN), stand.file, stand.model));
            *turret.yaw_hinge = builder.add(pivot("Yaw", [0.0, stand.height, 0.0]));
            *turret.pitch_hinge = builder.add_to(*turret.yaw_hinge, pivot("Pitch", ORIGIN));
            *turret.traverse.pitch_min = -60.0;
            *turret.pitch_hinge
        }
        (Space::ThreeD, None) => {
            let Mount { file, base, head } = mount_of(barrel, accent.1);
            builder.add(assets.mesh_node(at("Base", ORIGIN), &format!("{file}_base"), base));
            *turret.yaw_hinge = builder.add(pivot("Yaw", [0.0, 0.9, 0.0]));
            let head =
                assets.mesh_node(at("Head", ORIGIN), &format!("{file}_head_{}", accent.0), head);
            builder.add_to(*turret.yaw_hinge, head);
            *turret.pitch_hinge =
                builder.add_to(*turret.yaw_hinge, pivot("Pitch", [0.0, 0.85, 0.0]));
            *turret.traverse.pitch_min = -30.0;
            *turret.pitch_hinge
        }
        (Space::TwoD, stand) => {
            let (file, sprite, size) = match stand {
                Some(stand) => (stand.file, stand.sprite, 1.5),
                None => ("turret_base", sprites::turret_base(), 1.3),
            };
            let base = at("Base", [0.0, 0.0, layer::BODY]);
            builder.add(assets.sprite_node(base, &in_space(file, space), sprite, size));
            *turret.yaw_hinge = builder.add(pivot("Yaw", ORIGIN));
            *turret.yaw_hinge
        }
    };
    let launcher = add_barrel(assets, &mut builder, mount, space, barrel, accent);
    (builder, turret, launcher)
}

/// A turret with its hinges and launcher wired. `tune` gives the ranges as for 3D.
pub fn turret(
    assets: &mut AssetWriter,
    space: Space,
    barrel: Barrel,
    accent: AccentColor,
    tune: impl FnOnce(&mut Turret, &mut Launcher),
) -> SceneBuilder {
    let (builder, mut turret, mut launcher) = mount(assets, space, barrel, accent);
    *turret.range = 40.0;
    tune(&mut turret, &mut launcher);
    *turret.range *= length_scale(space);
    *turret.min_range *= length_scale(space);
    builder.with(turret).with(launcher)
}

pub fn make(assets: &mut AssetWriter, space: Space) {
    let plain = turret(assets, space, Barrel::Tubes, TEAL_ACCENT, |_, _| {});
    assets.save_scene(&in_space("turret", space), plain);

    let swarm = assets.prefab(&in_space("rocket_swarm", space));
    let pod = turret(assets, space, Barrel::Pod, VIOLET_ACCENT, |turret, it| {
        (*it.rocket, *it.firing.interval, *it.firing.salvo, *it.firing.salvo_gap) =
            (swarm, 2.0, 6, 0.07);
        (*it.formation.pattern, *it.formation.sharing) = (Pattern::Fan, Sharing::Spread);
        *turret.targeting.aim_tolerance = 15.0;
    });
    assets.save_scene(&in_space("turret_swarm_pod", space), pod);

    let interceptor = assets.prefab(&in_space("rocket_interceptor", space));
    let point_defence = turret(assets, space, Barrel::Gun, AMBER_ACCENT, |turret, it| {
        (*it.rocket, *it.firing.interval, *turret.range) = (interceptor, 0.35, 22.0);
        (*turret.traverse.yaw_rate, *turret.traverse.pitch_rate) = (540.0, 540.0);
        let kinds = &mut turret.kinds;
        (*kinds.rockets, *kinds.ground, *kinds.air, *kinds.custom) = (true, false, false, false);
        *turret.targeting.search_interval = 0.1;
    });
    assets.save_scene(&in_space("turret_point_defence", space), point_defence);

    let mut builder = SceneBuilder::rooted_at(pivot("Launcher", ORIGIN));
    let root = builder.root;
    let launcher = add_barrel(assets, &mut builder, root, space, Barrel::Tubes, TEAL_ACCENT);
    assets.save_scene(&in_space("launcher", space), builder.with(launcher));
}
