//! Says why the turrets of a running battle do what they do.

use super::battle::{Role, SceneBattle};
use crate::{
    effects::lettering::Lettering,
    scene::observer::Observer,
    scripts::turret::{fields::Turret, layout},
    sim::{
        clock::Clock,
        geometry::unit,
        node_map::NodeHandle,
        turret::{
            state::{TurretSettings, TurretState, TurretStatus},
            verdict::{verdicts, Verdict},
        },
    },
};
use fyrox::{core::color::Color, graph::SceneGraph, scene::graph::Graph};

impl SceneBattle {
    /// Lends a copy of a turret as it stands.
    fn with_turret<R>(
        &self,
        graph: &Graph,
        node: NodeHandle,
        read: impl FnOnce(&TurretSettings, &TurretState) -> R,
    ) -> Option<R> {
        let mut turret = graph.try_get_node(node).ok()?.try_get_script::<Turret>()?.clone();
        let now = Observer {
            graph,
            clock: Clock { dt: 0.0, ..self.battlefield.clock },
            driven: &self.driven,
        };
        let mount = layout::read_mount(&mut turret, &now, node)?;
        let (settings, state) = layout::split(&mut turret, &mount)?;
        Some(read(&settings, state))
    }

    /// Why a turret passes over each of the targets that are nearest to it.
    pub fn verdicts(&self, graph: &Graph, node: NodeHandle) -> Vec<Verdict> {
        let weapons = self.racks.get(node).into_iter().flat_map(|rack| &rack.weapons);
        let armed = weapons.filter(|weapon| weapon.is_enabled && weapon.station.is_armed());
        let armed: Vec<_> = armed.map(|weapon| &weapon.station).collect();
        self.with_turret(graph, node, |settings, state| {
            verdicts(settings, state, &armed, &self.battlefield)
        })
        .unwrap_or_default()
    }

    /// Draws the status and the aim of each turret that has Show Status ticked.
    pub(super) fn draw_statuses(&mut self, graph: &Graph) {
        let is_ticked = |node: &NodeHandle| {
            let holder =
                graph.try_get_node(*node).ok().filter(|holder| holder.is_globally_enabled());
            holder
                .and_then(|holder| holder.try_get_script::<Turret>())
                .is_some_and(|turret| *turret.show_status)
        };
        let ticked: Vec<_> = self.roll(Role::Turret).nodes().filter(is_ticked).collect();
        let Some(lettering) =
            (!ticked.is_empty()).then(|| Lettering::for_camera_of(graph)).flatten()
        else {
            return;
        };
        for node in ticked {
            let shown = self.with_turret(graph, node, |settings, state| {
                let pose = settings.pose(state.angles);
                let target = self
                    .battlefield
                    .actors
                    .get(state.target.node)
                    .map(|actor| actor.motion.position);
                let length =
                    target.map_or(0.25 * settings.range, |target| (target - pose.pivot()).norm());
                (
                    settings.space,
                    pose.pivot(),
                    unit(pose.direction()).unwrap_or_default() * length,
                    state.status,
                )
            });
            let Some((space, pivot, aim, status)) = shown else {
                continue;
            };
            let color = match status {
                TurretStatus::Firing
                | TurretStatus::Reloading
                | TurretStatus::Turning
                | TurretStatus::Locking => Color::opaque(120, 255, 140),
                TurretStatus::NoTarget | TurretStatus::Manned | TurretStatus::AllCovered => {
                    Color::WHITE
                }
                _ => Color::opaque(255, 170, 60),
            };
            let billboards = self.particles.billboards_mut();
            lettering.line(space, [pivot, pivot + aim], color, billboards);
            lettering.write_above(space, pivot, status.into(), color, billboards);
        }
    }
}
