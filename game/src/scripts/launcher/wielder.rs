//! What a launcher takes from the turret that works it, for code that runs outside that turret's step.

use super::fields::Launcher;
use crate::{
    scene::space::space_of,
    scripts::{
        prelude::*,
        turret::{fields::Turret, layout},
        weapon::{find_shooter, space_hints, turret_above},
    },
    settings::{
        axes::Axis,
        side::{KindsSpec, SideSpec},
    },
    sim::{battlefield::Battlefield, geometry::Space, weapon::weapon_trait::Weapon},
};

/// The turret's values, or with no turret the launcher's own.
#[allow(missing_docs)]
pub struct Wielder {
    /// The turret's node, or the launcher's.
    pub node: NodeHandle,
    pub side: SideSpec,
    pub kinds: Option<KindsSpec>,
    pub forward: Axis,
    pub space: Space,
    pub shooter: NodeHandle,
}

impl Wielder {
    /// For a launcher on `holder`.
    pub fn of(
        launcher: &Launcher,
        graph: &Graph,
        battlefield: &Battlefield,
        holder: NodeHandle,
    ) -> Self {
        let node = turret_above(graph, holder).unwrap_or(holder);
        let turret = graph[node].try_get_script::<Turret>();
        let hints = space_hints(&launcher.mounting());
        Self {
            node,
            side: turret.map_or(&launcher.side, |turret| &turret.side).into(),
            kinds: turret.map(|turret| (&turret.kinds).into()),
            forward: turret.map_or(Axis::Auto, |turret| *turret.forward),
            space: match turret {
                Some(turret) => layout::space(turret)
                    .unwrap_or_else(|| layout::find_space(turret, graph, battlefield, node, hints)),
                None => space_of(graph, holder, hints, &battlefield.colliders),
            },
            shooter: find_shooter(graph, battlefield, *launcher.shooter, node),
        }
    }
}
