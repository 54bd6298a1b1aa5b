//! Copies of a turret and its weapons, read from a scene that is not running by the code that a
//! running turret uses.

use crate::survey::Survey;
use fyrox::{
    scene::graph::Graph,
    script::{Script, ScriptTrait},
};
use fyrox_homing::{
    internal::{
        scene::seeds::first_seed,
        scene::{
            hinges::MuzzleReader,
            pose::{ancestors, world_matrix},
            space::space_of,
        },
        scripts::{
            script::resolved,
            turret::layout::{self, TurretMount},
            weapon::{WeaponScript, WeaponSlot},
            weapon_list::{as_weapon, as_weapon_mut, resolved_weapon},
        },
        sim::{
            battlefield::Battlefield,
            geometry::{origin, Matrix, Space, Vec3},
            gimbal::Angles,
            node_map::NodeHandle,
            rig::{Rig, RigPose},
            tracking::Clock,
        },
    },
    Axis, Beam, Launcher, Turret,
};

/// A copy of a weapon, with its ammunition loaded.
#[derive(Clone)]
pub struct WeaponModel {
    pub place: WeaponSlot,
    /// False if the weapon's node, or one between that and its turret, is disabled.
    pub is_enabled: bool,
    script: Script,
}

impl WeaponModel {
    pub fn read(graph: &Graph, place: WeaponSlot) -> Option<Self> {
        let mut model = Self { place, is_enabled: true, script: resolved_weapon(graph, place)? };
        let id = model.script.id();
        let weapon = model.weapon_mut();
        weapon.start(place, first_seed(graph, place.node, id));
        // A weapon that cannot load is left unarmed, which the checker reports.
        weapon.prepare(None);
        Some(model)
    }

    /// The weapons that are on a node itself.
    pub fn on_node(graph: &Graph, node: NodeHandle) -> impl Iterator<Item = Self> + '_ {
        (0..graph[node].script_count())
            .filter_map(move |slot| Self::read(graph, WeaponSlot { node, slot }))
    }

    pub fn weapon(&self) -> &dyn WeaponScript {
        as_weapon(&self.script).expect("only a weapon is ever copied")
    }

    pub fn weapon_mut(&mut self) -> &mut dyn WeaponScript {
        as_weapon_mut(&mut self.script).expect("only a weapon is ever copied")
    }

    pub fn launcher(&self) -> Option<&Launcher> {
        self.script.cast()
    }

    pub fn beam(&self) -> Option<&Beam> {
        self.script.cast()
    }

    /// Changes the copy of the script, if it is a `T`, and loads its ammunition again.
    pub fn change<T: ScriptTrait>(&mut self, change: impl FnOnce(&mut T)) {
        if let Some(script) = self.script.cast_mut() {
            change(script);
            self.weapon_mut().prepare(None);
        }
    }

    pub fn can_fire(&self) -> bool {
        self.is_enabled && self.weapon().is_armed()
    }

    /// The space that the weapon fires in if no turret works it.
    pub fn space_alone(&self, graph: &Graph, field: &Battlefield) -> Space {
        space_of(graph, self.place.node, self.weapon().space_hints(), &field.colliders)
    }

    /// Reads the muzzles of a weapon that no turret works, into the world's frame.
    pub fn read_muzzles_alone(&mut self, graph: &Graph, space: Space) {
        let reader = MuzzleReader { graph, hinges: None, from_world: Matrix::identity() };
        self.weapon_mut().read_muzzles(&reader, Axis::Auto, space);
    }
}

/// A copy of a turret and its weapons, whether or not the turret can aim.
pub struct TurretParts {
    pub turret: Turret,
    pub weapons: Vec<WeaponModel>,
}

impl TurretParts {
    pub fn read(graph: &Graph, field: &Battlefield, node: NodeHandle) -> Option<Self> {
        let mut turret = resolved::<Turret>(graph, node)?;
        let mut places = Vec::new();
        layout::find_weapons(graph, node, &mut places);
        let mut weapons: Vec<_> =
            places.into_iter().filter_map(|it| WeaponModel::read(graph, it)).collect();
        for weapon in &mut weapons {
            let mut below_turret =
                ancestors(graph, weapon.place.node).take_while(|(it, _)| *it != node);
            weapon.is_enabled = below_turret.all(|(_, it)| it.is_enabled());
        }
        let first_armed = weapons.iter().find(|it| it.can_fire()).map(WeaponModel::weapon);
        layout::read_surroundings(&mut turret, graph, field, node, first_armed);
        Some(Self { turret, weapons })
    }

    pub fn space(&self) -> Space {
        layout::space(&self.turret)
    }
}

/// A turret that is ready to be stepped.
#[derive(Clone)]
pub struct TurretModel {
    pub node: NodeHandle,
    pub turret: Turret,
    pub weapons: Vec<WeaponModel>,
    pub mount: TurretMount,
    pub space: Space,
    pub shooter: NodeHandle,
    rig: Rig,
}

impl TurretModel {
    /// None if the node has no turret, or one that cannot aim.
    pub fn read(graph: &Graph, field: &Battlefield, node: NodeHandle) -> Option<Self> {
        let TurretParts { mut turret, mut weapons } = TurretParts::read(graph, field, node)?;
        let mount = layout::read_mount(&mut turret, graph, node, Clock::default())?;
        let (settings, _) = layout::split(&mut turret, &mount)?;
        let (space, shooter, rig) = (settings.space, settings.shooter, settings.rig.clone());
        for model in &mut weapons {
            model.weapon_mut().read_muzzles(&mount.muzzle_reader(graph), *turret.forward, space);
        }
        Some(Self { node, turret, weapons, mount, space, shooter, rig })
    }

    pub fn rest_pose(&self) -> RigPose<'_> {
        RigPose { rig: &self.rig, frame: &self.mount.frame, angles: Angles::default() }
    }
}

/// The turret that a node is on or under.
pub fn turret_above(graph: &Graph, node: NodeHandle) -> Option<NodeHandle> {
    ancestors(graph, node).find(|(_, it)| it.has_script::<Turret>()).map(|(turret, _)| turret)
}

/// The turret that a node is part of, with the turret's place and its space.
pub fn turret_of(
    graph: &Graph,
    survey: &Survey,
    node: NodeHandle,
) -> Option<(NodeHandle, Vec3, Space)> {
    let turret = turret_above(graph, node)?;
    let space = TurretModel::read(graph, &survey.field, turret)?.space;
    Some((turret, origin(&world_matrix(graph, turret)), space))
}
