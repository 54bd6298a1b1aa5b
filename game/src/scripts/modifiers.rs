//! Where a turret or a weapon gets its modifiers: its own list, an Upgrades script, auras and statuses.

use super::prelude::*;
use crate::{
    scene::{pose::world_position, slowing::speed_of},
    settings::modifier::{Modifier, Stat, UpgradeLevel},
    sim::{
        battlefield::{rules::Stance, Battlefield},
        modifiers::ModifierStack,
    },
};

/// Gives a script that has a Modifiers list its methods.
macro_rules! modifier_methods {
    ($script:ty) => {
        impl $script {
            /// Adds a modifier from the next tick, in place of any with the same name and stat.
            pub fn add_modifier(&mut self, modifier: $crate::settings::modifier::Modifier) {
                if !modifier.name.is_empty() {
                    self.modifiers
                        .retain(|other| other.name != modifier.name || other.stat != modifier.stat);
                }
                self.modifiers.push(modifier);
            }

            /// Takes off every modifier with this name. False if there was none.
            pub fn remove_modifiers(&mut self, name: &str) -> bool {
                self.modifiers.extract_if(.., |modifier| modifier.name == name).count() > 0
            }
        }
    };
}
pub(crate) use modifier_methods;

settings! {
    /// Upgrade levels for the Turret, weapon or Aura on the same node. The game calls `upgrade`.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e425")]
    pub struct Upgrades {
        /// How many of the Levels it has. Set it to place an upgraded turret, or to preview one.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
        pub level: u32 = 0,
        /// Each upgrade in turn, with its modifiers and the nodes that it shows.
        pub levels: Vec<UpgradeLevel> = Vec::new(),
    }
    state {
        /// The level whose nodes have been shown.
        #[visit(skip)]
        shown: Option<u32>,
    }
}

impl Upgrades {
    /// Goes up a level. False if it is at the last.
    pub fn upgrade(&mut self) -> bool {
        let has_next = self.next_level().is_some();
        *self.level += u32::from(has_next);
        has_next
    }

    /// What [`upgrade`](Self::upgrade) would give.
    pub fn next_level(&self) -> Option<&UpgradeLevel> {
        self.levels.get(*self.level as usize)
    }

    /// The levels that it has.
    pub fn reached(&self) -> &[UpgradeLevel] {
        &self.levels[..self.levels.len().min(*self.level as usize)]
    }

    pub(crate) fn modifiers(&self) -> impl Iterator<Item = &Modifier> {
        self.reached().iter().flat_map(|level| &level.modifiers)
    }

    /// Shows and hides nodes, if the level has changed.
    pub(crate) fn show(&mut self, graph: &mut Graph) {
        if self.shown.replace(*self.level) == Some(*self.level) {
            return;
        }
        let mut set = |nodes: &[NodeHandle], is_visible| {
            for node in nodes {
                if let Ok(node) = graph.try_get_node_mut(*node) {
                    node.set_visibility(is_visible);
                }
            }
        };
        // Every level is undone first, so that going down a level works too.
        for level in self.levels.iter().rev() {
            set(&level.hide, true);
            set(&level.show, false);
        }
        for level in self.reached() {
            set(&level.hide, false);
            set(&level.show, true);
        }
    }
}

/// Adds what auras and statuses do to the turret or lone weapon on a node. Returns whether it is stunned.
#[inline]
pub fn add_surroundings(
    modifiers: &mut ModifierStack,
    graph: &Graph,
    battlefield: &Battlefield,
    node: NodeHandle,
    team: impl FnOnce() -> u32,
) -> bool {
    if !battlefield.boosts.is_empty() {
        let position = world_position(graph, node);
        let team = team();
        for boost in &battlefield.boosts {
            let is_reached = boost.space.flatten(position - boost.position).norm() <= boost.radius;
            let is_friend = battlefield.actors.rules.stance(boost.team, team) == Stance::Allied;
            if is_reached && is_friend && boost.carrier != node {
                modifiers.merge(&boost.modifiers);
            }
        }
    }
    let speed = speed_of(graph, battlefield, node);
    if speed > 0.0 && speed < 1.0 {
        modifiers.push(&Modifier::multiply("", Stat::TraverseRate, speed));
        modifiers.push(&Modifier::multiply("", Stat::Interval, 1.0 / speed));
    }
    speed == 0.0
}
