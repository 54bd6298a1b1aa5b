//! "Make the selected model a turret", on models as people build and export them.

use fyrox::scene::mesh::{
    surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
    MeshBuilder,
};
use std::f32::consts::FRAC_PI_2;
use tests::{
    tools::{rigging::rig, Edit},
    *,
};

type Id = Handle<Node>;

#[test]
fn a_model_is_rigged_by_its_names_or_else_by_its_nesting() {
    for names in
        [["Base", "TurretHead", "Main_Gun", "muzzle.L", "muzzle.R"], ["A", "B", "C", "D", "E"]]
    {
        let w = &mut World::new(Space::ThreeD, Way::Body);
        let model = w.pivot(Handle::NONE, Vec3::zeros());
        let mut add =
            |parent, part: usize| w.add(parent, parts::pivot(parts::named(names[part], Vec3::y())));
        let base = add(model, 0);
        let yaw = add(base, 1);
        let pitch = add(yaw, 2);
        let muzzles = [add(pitch, 3), add(pitch, 4)];
        let [Edit::Put { slot: 0, script: turret, .. }, Edit::Put { slot: 1, script: launcher, .. }, Edit::Arm { slot: 1, .. }] =
            &rig(w.graph(), model).unwrap().edits[..]
        else {
            panic!("a turret, a launcher and a rocket were expected");
        };
        let (turret, launcher) =
            (turret.cast::<Turret>().unwrap(), launcher.cast::<Launcher>().unwrap());
        assert_eq!(
            (*turret.yaw_hinge, *turret.pitch_hinge, &launcher.muzzles[..]),
            (yaw, pitch, &muzzles[..])
        );
    }
}

fn part(
    w: &mut World,
    (parent, name): (Id, &str),
    (at, turn): (Vec3, Vec3),
    shape: SurfaceData,
) -> Id {
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(shape)).build();
    let base = parts::posed(name, at, Rotation::from_scaled_axis(turn * FRAC_PI_2));
    w.add(parent, MeshBuilder::new(base).with_surfaces(vec![surface]).build_node())
}

/// A box that runs from `from` to `to` in its own node's space.
fn tube(from: Vec3, to: Vec3) -> SurfaceData {
    let size = (to - from).abs().sup(&Vec3::repeat(0.2));
    SurfaceData::make_cube(
        fyrox::core::algebra::Matrix4::new_nonuniform_scaling(&size)
            .append_translation(&(0.5 * (from + to))),
    )
}

/// Rigs a model whose barrel ends at `tip` in that node's own space, and checks its first shot.
fn assert_fires_from_the_tip(w: &mut World, model: Id, barrel: Id, [breech, tip]: [Vec3; 2]) {
    w.graph_mut().update_hierarchical_data();
    for edit in rig(w.graph(), model).unwrap().edits {
        match edit {
            Edit::Arm { .. } => {
                *w.script::<Launcher>(model).rocket = w.ammo(|it| *it.steering.turn_rate = 0.0)
            }
            Edit::AddMuzzle { barrel, position, rotation, .. } => {
                let muzzle =
                    w.add(barrel, parts::pivot(parts::posed("Muzzle", position, rotation)));
                *w.script::<Launcher>(model).muzzles = vec![muzzle];
            }
            edit => w.put(edit),
        }
    }
    *w.script::<Launcher>(model).recoil = 0.0;
    let enemy = w.enemy(Vec3::new(-14.0, 6.0, 9.0));
    assert!(w.findings().is_empty(), "{}", w.findings()[0].message);
    (0..600).find(|_| {
        w.step();
        !w.launches().is_empty()
    });
    w.step();
    let [breech, tip] = [breech, tip]
        .map(|it| w.graph()[barrel].global_transform().transform_point(&it.into()).coords);
    let launch = w.launches().last().unwrap().1;
    assert_near((launch.position - tip).norm(), 0.0, 0.05);
    assert_near(degrees_between(w.velocity(launch.rocket), tip - breech), 0.0, 1.0);
    w.run(2.0);
    assert_eq!(w.endings()[0], Ending::Hit(enemy));
}

#[test]
fn the_editors_own_cube_sphere_and_turned_cylinder_fire_along_the_cylinder() {
    let (zero, identity) = (Vec3::zeros(), fyrox::core::algebra::Matrix4::identity());
    for turn in [Vec3::x(), -Vec3::x(), Vec3::z(), -Vec3::z()] {
        println!("{turn:?}");
        let w = &mut World::new(Space::ThreeD, Way::Body);
        let cube = part(w, (Id::NONE, "Cube"), (zero, zero), SurfaceData::make_cube(identity));
        let sphere = part(
            w,
            (cube, "Sphere"),
            (Vec3::y(), zero),
            SurfaceData::make_sphere(16, 16, 0.5, &identity),
        );
        let cylinder = part(
            w,
            (sphere, "Cylinder"),
            (zero, turn),
            SurfaceData::make_cylinder(16, 0.25, 1.0, true, &identity),
        );
        assert_fires_from_the_tip(w, cube, cylinder, [zero, Vec3::y()]);
    }
}

/// Exporters turn the top node to make Z point up, scale it from centimetres, and face any way.
#[test]
fn an_exported_model_fires_along_its_barrel_whichever_way_it_was_modelled() {
    let zero = Vec3::zeros();
    for (turn, up) in [(zero, Vec3::y()), (-Vec3::x(), Vec3::z())] {
        for (along, scale) in [
            (Vec3::x(), 1.0),
            (-Vec3::x(), 0.01),
            (up.cross(&Vec3::x()), 0.01),
            (Vec3::x().cross(&up), 1.0),
        ] {
            println!("{up:?} {along:?} {scale}");
            let w = &mut World::new(Space::ThreeD, Way::Body);
            let (model, metre) = (w.pivot(Id::NONE, zero), 1.0 / scale);
            let base = part(w, (model, "Base"), (zero, turn), tube(zero, up * metre));
            w.graph_mut()[base].set_scale(Vec3::repeat(scale));
            let head = part(w, (base, "Head"), (up * metre, zero), tube(zero, 0.4 * up * metre));
            let ends = [-0.3, 1.6].map(|it| along * it * metre);
            let gun = part(w, (head, "Gun"), (0.4 * up * metre, zero), tube(ends[0], ends[1]));
            assert_fires_from_the_tip(w, model, gun, ends);
        }
    }
}

#[test]
fn twin_barrels_share_one_hinge_and_each_keeps_its_muzzle() {
    for barrels in [["Barrel0", "Barrel1"], ["gun.L", "gun.R"]] {
        let w = &mut World::new(Space::ThreeD, Way::Body);
        let model = w.pivot(Id::NONE, Vec3::zeros());
        let mut add =
            |parent, name: &str| w.add(parent, parts::pivot(parts::named(name, Vec3::y())));
        let stand = add(model, "Stand");
        let body = add(stand, "Body");
        let cradle = add(body, "Cradle");
        let muzzles = barrels.map(|it| add(cradle, it)).map(|it| add(it, "Point"));
        rig(w.graph(), model).unwrap().edits.into_iter().take(2).for_each(|it| w.put(it));
        let turret = w.script::<Turret>(model);
        assert_eq!((*turret.yaw_hinge, *turret.pitch_hinge), (body, cradle));
        assert!(muzzles.iter().all(|it| w.script::<Launcher>(model).muzzles.contains(it)));
    }
}
