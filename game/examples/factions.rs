//! Decides who is an enemy, and which enemy comes first.

use fyrox::{core::pool::Handle, scene::node::Node};
use fyrox_homing::{HomingPlugin, Stance};
use std::{
    collections::HashSet,
    sync::{Arc, RwLock},
};

/// The teams of Side > Team and Target > Team.
pub const GUARDS: u32 = 0;
/// They start at peace with the guards.
pub const VILLAGERS: u32 = 2;

/// The nodes that are in disguise. The game keeps a clone, and changes it in play.
pub type Disguised = Arc<RwLock<HashSet<Handle<Node>>>>;

/// Leaves villagers and the disguised alone, and goes for the farthest of the rest.
pub fn set_rules(homing: &mut HomingPlugin, disguised: Disguised) {
    homing.set_stance(GUARDS, VILLAGERS, Stance::Neutral);
    homing.set_target_filter(move |it| disguised.read().is_ok_and(|all| !all.contains(&it.target)));
    homing.set_target_score(|it| it.distance + if it.is_current { 2.0 } else { 0.0 });
}

/// Turns the guards on the village.
pub fn declare_war(homing: &mut HomingPlugin) {
    homing.set_stance(GUARDS, VILLAGERS, Stance::Hostile);
}
