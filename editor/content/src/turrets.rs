//! The turret and launcher prefabs.

use crate::{
    draft::*,
    models,
    rockets::{Trim, CLEVER, FIERY, PLAIN},
    sprites,
    studio::Studio,
};
use fyrox_homing::{tools::Space, *};

#[derive(Clone, Copy)]
pub enum Barrel {
    Tubes,
    Pod,
    Gun,
}

/// Adds a barrel with its muzzles, and returns a launcher that is wired to them.
fn arm(
    studio: &mut Studio,
    draft: &mut Draft,
    parent: Id,
    space: Space,
    barrel: Barrel,
    (color, paint): Trim,
) -> Launcher {
    let (name, model, sprite, sides, reach) = match barrel {
        Barrel::Tubes => {
            ("tubes", models::twin_tubes(paint), sprites::twin_tubes(paint), &[0.7, -0.7][..], 1.2)
        }
        Barrel::Pod => ("pod", models::pod(paint), sprites::pod(paint), &[0.6, 0.0, -0.6][..], 1.1),
        Barrel::Gun => ("gun", models::gun(paint), sprites::gun(paint), &[0.0][..], 1.9),
    };
    let node = draft.add_to(parent, pivot("Barrel", ORIGIN));
    let file = format!("{name}_{color}");
    let look = match space {
        Space::ThreeD => studio.mesh(at("Barrel Model", ORIGIN), &file, model),
        Space::TwoD => studio.picture(
            at("Barrel Sprite", [0.0, 0.0, -0.2]),
            &format!("{file}_2d"),
            sprite,
            1.6,
        ),
    };
    draft.add_to(node, look);
    let muzzles = (1..).zip(sides).map(|(number, side)| {
        let position =
            if space == Space::TwoD { [0.7, 0.43 * side, 0.0] } else { [*side, 0.0, reach] };
        draft.add_to(node, pivot(&format!("Muzzle {number}"), position))
    });
    tuned(|it: &mut Launcher| {
        (*it.muzzles, *it.barrel, *it.recoil) = (muzzles.collect(), node, 0.45 * unit(space));
        *it.rocket = studio.prefab(&in_space("rocket", space));
        *it.flash = studio.prefab(&in_space("muzzle_flash", space));
    })
}

/// A turret with its hinges and launcher wired. `tune` gives the range as for 3D.
pub fn turret(
    studio: &mut Studio,
    space: Space,
    barrel: Barrel,
    trim: Trim,
    tune: impl FnOnce(&mut Turret, &mut Launcher),
) -> Draft {
    let (mut draft, mut turret) = (Draft::rooted_at(pivot("Turret", ORIGIN)), Turret::default());
    let mount = match space {
        Space::ThreeD => {
            draft.add(studio.mesh(at("Base", ORIGIN), "turret_base", models::turret_base()));
            *turret.yaw_hinge = draft.add(pivot("Yaw", [0.0, 0.9, 0.0]));
            let head = studio.mesh(
                at("Head", ORIGIN),
                &format!("turret_head_{}", trim.0),
                models::turret_head(trim.1),
            );
            draft.add_to(*turret.yaw_hinge, head);
            *turret.pitch_hinge = draft.add_to(*turret.yaw_hinge, pivot("Pitch", [0.0, 0.85, 0.0]));
            *turret.traverse.pitch_min = -30.0;
            *turret.pitch_hinge
        }
        Space::TwoD => {
            draft.add(studio.picture(
                at("Base", ORIGIN),
                "turret_base_2d",
                sprites::turret_base(),
                1.3,
            ));
            *turret.yaw_hinge = draft.add(pivot("Yaw", ORIGIN));
            *turret.yaw_hinge
        }
    };
    let mut launcher = arm(studio, &mut draft, mount, space, barrel, trim);
    *turret.range = 40.0;
    tune(&mut turret, &mut launcher);
    *turret.range *= unit(space);
    draft.with(turret).with(launcher)
}

pub fn make(studio: &mut Studio, space: Space) {
    let plain = turret(studio, space, Barrel::Tubes, PLAIN, |_, _| {});
    studio.publish(&in_space("turret", space), plain);

    let swarm = studio.prefab(&in_space("rocket_swarm", space));
    let pod = turret(studio, space, Barrel::Pod, CLEVER, |turret, it| {
        (*it.rocket, *it.firing.interval, *it.firing.salvo, *it.firing.salvo_gap) =
            (swarm, 2.0, 6, 0.07);
        (*it.formation.pattern, *it.formation.sharing) = (Pattern::Fan, Sharing::Spread);
        *turret.targeting.aim_tolerance = 15.0;
    });
    studio.publish(&in_space("turret_swarm_pod", space), pod);

    let interceptor = studio.prefab(&in_space("rocket_interceptor", space));
    let point_defence = turret(studio, space, Barrel::Gun, FIERY, |turret, it| {
        (*it.rocket, *it.firing.interval, *turret.range) = (interceptor, 0.35, 22.0);
        (*turret.traverse.yaw_rate, *turret.traverse.pitch_rate) = (540.0, 540.0);
        let kinds = &mut turret.kinds;
        (*kinds.rockets, *kinds.ground, *kinds.air, *kinds.custom) = (true, false, false, false);
        *turret.targeting.search_interval = 0.1;
    });
    studio.publish(&in_space("turret_point_defence", space), point_defence);

    let mut draft = Draft::rooted_at(pivot("Launcher", ORIGIN));
    let root = draft.root;
    let launcher = arm(studio, &mut draft, root, space, Barrel::Tubes, PLAIN);
    studio.publish(&in_space("launcher", space), draft.with(launcher));
}
