//! The targets and colliders of a scene that is not running.

use super::{Space, Vec3};
use crate::{
    scripts::stage::describe,
    world::{
        index::Index,
        pose::{lineage, origin, world_matrix},
        solids::Probe,
        tracking::Clock,
        NodeHandle,
    },
    Launcher, Rocket, Turret,
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};

#[derive(Default)]
pub struct Survey {
    pub(crate) index: Index,
}

impl Survey {
    pub fn of(graph: &Graph) -> Self {
        let mut survey = Self::default();
        survey.update(graph);
        survey
    }

    /// Reads the scene again, keeping the shapes that have not changed.
    pub fn update(&mut self, graph: &Graph) {
        for (_, node) in graph.pair_iter().filter(|(_, node)| node.script_count() > 0) {
            let turrets = node.try_get_scripts::<Turret>().map(|it| &it.side);
            let launchers = node.try_get_scripts::<Launcher>().map(|it| &it.side);
            let rockets = node.try_get_scripts::<Rocket>().map(|it| &it.side);
            for side in turrets.chain(launchers).chain(rockets) {
                side.enlist(&mut self.index);
            }
        }
        self.index.rescan();
        self.index.refresh(graph, Clock::default(), &|_, node| describe(node, None));
    }

    /// Where a line first meets 3D scenery.
    pub fn scenery_along(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let probe = Probe::line(Space::ThreeD, from, to, 0.0);
        Some(self.index.solids.first_touch(&probe, |solid| solid.owner.is_none())?.point)
    }

    /// The turret that a node is part of, with its place and its space.
    pub fn turret_of(&self, graph: &Graph, node: NodeHandle) -> Option<(NodeHandle, Vec3, Space)> {
        let (turret, _) = lineage(graph, node).find(|(_, it)| it.has_script::<Turret>())?;
        let space = super::emplacement::Emplacement::of(graph, &self.index, turret)?.space;
        Some((turret, origin(&world_matrix(graph, turret)), space))
    }
}
