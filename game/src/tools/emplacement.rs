//! A turret that is not running, made ready to answer what a running one would do.

use super::{Space, Vec3};
use crate::{
    scripts::{
        launcher::Muzzle,
        rocket::{resolved, Airspace, Ammo},
        turret::{Lookout, Rest, Rig, Stance},
    },
    settings::Settings,
    sim::aim::Angles,
    world::{
        index::Index,
        inherit,
        pose::{world_matrix, world_matrix_with},
        NodeHandle,
    },
    Launcher, Turret,
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};

pub struct Emplacement {
    pub node: NodeHandle,
    pub turret: Turret,
    pub guns: Vec<Gun>,
    pub space: Space,
    pub shooter: NodeHandle,
    pub rig: Rig,
    pub stance: Stance,
}

/// A copy of a launcher, with the values that the game would use and its rocket read.
pub struct Gun {
    pub node: NodeHandle,
    pub slot: usize,
    pub launcher: Launcher,
}

impl Gun {
    pub fn of(graph: &Graph, (node, slot): (NodeHandle, usize)) -> Option<Self> {
        let mut launcher = graph.try_get_node(node).ok()?.script(slot)?.cast::<Launcher>()?.clone();
        inherit::restore(graph, node, slot, &mut launcher);
        launcher.repair("", &mut |_| {});
        // One that cannot load has no ammo, which the checker reports.
        let _ = launcher.load(None);
        Some(Self { node, slot, launcher })
    }

    /// The space that its settings or its rocket choose.
    pub fn own_space(&self) -> Option<Space> {
        self.launcher.dimension.chosen().or(self.launcher.ammo()?.space)
    }
}

impl Emplacement {
    /// None if the node has no turret, or one that cannot aim.
    pub fn of(graph: &Graph, index: &Index, node: NodeHandle) -> Option<Self> {
        let turret = resolved::<Turret>(graph, node)?;
        let mut places = Vec::new();
        Turret::find_launchers(graph, node, &mut places);
        let guns: Vec<_> = places.into_iter().filter_map(|place| Gun::of(graph, place)).collect();
        let armed = guns.iter().find(|gun| gun.launcher.ammo().is_some());
        let space = turret.space(graph, index, node, armed.and_then(Gun::own_space));
        let shooter = armed.map_or(node, |gun| gun.launcher.shooter(graph, index, node));
        let rests = turret.hinges(graph, node).map(|hinge| Rest::of(graph, hinge));
        let rig = Rig::new(graph, node, rests, turret.forward.vector(space), space)?;
        let stance = rig.stance(graph, &world_matrix(graph, graph[rests[0].node].parent()))?;
        Some(Self { node, turret, guns, space, shooter, rig, stance })
    }

    pub fn armed(&self) -> impl Iterator<Item = (&Gun, &Ammo)> {
        self.guns.iter().filter_map(|gun| Some((gun, gun.launcher.ammo()?)))
    }

    pub fn pivot(&self) -> Vec3 {
        self.rig.pivot(&self.stance, Angles::default())
    }

    pub fn lookout<'a>(
        &'a self,
        graph: &'a Graph,
        index: &'a Index,
        angles: Angles,
    ) -> Lookout<'a> {
        Lookout {
            graph,
            index,
            turret: &self.turret,
            rig: &self.rig,
            stance: self.stance,
            angles,
            pivot: self.rig.pivot(&self.stance, angles),
            space: self.space,
            allegiance: self.turret.side.allegiance(),
            shooter: self.shooter,
            ammo: self.armed().next().map(|(_, ammo)| ammo),
            mount_velocity: Vec3::zeros(),
        }
    }

    pub fn airspace<'a>(
        &self,
        graph: &'a Graph,
        index: &'a Index,
        ammo: &'a Ammo,
        target: NodeHandle,
    ) -> Airspace<'a> {
        Airspace {
            graph,
            index,
            rocket: &ammo.rocket,
            node: NodeHandle::NONE,
            shooter: self.shooter,
            target,
            allegiance: self.turret.side.allegiance(),
            space: self.space,
            radius: ammo.radius,
        }
    }

    /// A gun's muzzles, with the hinges at these angles.
    pub fn muzzles(&self, graph: &Graph, gun: &Gun, angles: Angles) -> Vec<Muzzle> {
        let turned = self.rig.rotations(angles);
        let nodes = gun.launcher.muzzle_nodes(graph, gun.node).into_iter();
        let matrices = nodes.map(|node| world_matrix_with(graph, node, &turned));
        matrices
            .filter_map(|it| gun.launcher.muzzle(&it, *self.turret.forward, self.space))
            .collect()
    }
}
