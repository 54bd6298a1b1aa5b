//! What a launcher takes from the turret that works it, for code that runs outside that turret's tick.

use super::fields::Launcher;
use crate::{
    scene::{pose::ancestors, space::space_of},
    scripts::{
        prelude::*,
        turret::{fields::Turret, layout},
        weapon::{find_shooter, WeaponScript},
    },
    settings::{
        axes::Axis,
        side::{Kinds, Side},
    },
    sim::{battlefield::Battlefield, geometry::Space},
};

/// The turret's values, or with no turret the launcher's own.
#[allow(missing_docs)]
pub struct Carrier<'a> {
    /// The turret's node, or the launcher's.
    pub node: NodeHandle,
    pub side: &'a Side,
    pub kinds: Option<&'a Kinds>,
    pub forward: Axis,
    pub space: Space,
    pub shooter: NodeHandle,
}

impl<'a> Carrier<'a> {
    /// For a launcher on `holder`.
    pub fn of(
        launcher: &'a Launcher,
        graph: &'a Graph,
        field: &Battlefield,
        holder: NodeHandle,
    ) -> Self {
        let above = ancestors(graph, holder)
            .find_map(|(node, it)| Some((node, it.try_get_script::<Turret>()?)));
        let (node, turret) = above.map_or((holder, None), |(node, it)| (node, Some(it)));
        let own_space = || space_of(graph, holder, launcher.space_hints(), &field.colliders);
        Self {
            node,
            side: turret.map_or(&launcher.side, |it| &it.side),
            kinds: turret.map(|it| &it.kinds),
            forward: turret.map_or(Axis::Auto, |it| *it.forward),
            space: turret.map_or_else(own_space, layout::space),
            shooter: find_shooter(graph, field, *launcher.shooter, node),
        }
    }
}
