//! Asks the processor for the nodes and scripts that are about to be stepped. In a swarm they have left the
//! cache since the last tick, and waiting for them costs more than flying does.

use super::battle::SceneBattle;
use crate::{scripts::rocket::fields::Rocket, sim::node_map::NodeHandle};
use fyrox::{graph::SceneGraph, scene::graph::Graph};

/// This many nodes are still in the cache from the last tick, so asking for them would only cost.
pub const NODES_IN_CACHE: usize = 2048;
const CACHE_LINE: usize = 64;
/// The part of a node that holds its transform and its list of scripts is no longer than this.
const NODE_BYTES: usize = 576;
/// How many nodes apart the stages are.
const STRIDE: usize = 2;

#[inline]
fn fetch<T: ?Sized>(value: &T, most_bytes: usize) {
    let start = std::ptr::from_ref(value).addr();
    let end = start + size_of_val(value).min(most_bytes);
    for line in (start & !(CACHE_LINE - 1)..end).step_by(CACHE_LINE) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch is only a hint, which reads nothing and cannot fault.
        unsafe {
            use std::arch::x86_64::{_mm_prefetch, _MM_HINT_T0};
            _mm_prefetch(std::ptr::without_provenance(line), _MM_HINT_T0);
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = line;
    }
}

/// `coming` starts with the node that is stepped now. Following a pointer would itself be a wait, so a
/// node, its list of scripts, the scripts and their text are asked for in stages.
#[inline]
pub fn prefetch(graph: &Graph, coming: &[NodeHandle]) {
    let ahead = |stage: usize| graph.try_get_node(*coming.get(stage * STRIDE)?).ok();
    if let Some(node) = ahead(4) {
        fetch(&**node, NODE_BYTES);
    }
    // The engine reads a record to hand out its script, so this stage is a wait that overlaps others.
    std::hint::black_box(ahead(3).map(|node| node.script(0).is_some()));
    for script in ahead(2).into_iter().flat_map(|node| node.scripts()) {
        fetch(&**script, usize::MAX);
    }
    if let Some(rocket) = ahead(1).and_then(|node| node.script(0)?.cast::<Rocket>()) {
        fetch(rocket.side.enemy_tag.as_str(), CACHE_LINE);
    }
}

/// The same for the smoke and the flames of the nodes that are about to be shown.
#[inline]
pub fn prefetch_trails(battle: &SceneBattle, coming: &[NodeHandle]) {
    if let Some(node) = coming.get(3 * STRIDE) {
        battle.smoke.ribbons_of(*node).for_each(|ribbon| fetch(ribbon, usize::MAX));
        battle.particles.streaks_of(*node).for_each(|streak| fetch(streak, usize::MAX));
    }
    if let Some(node) = coming.get(STRIDE) {
        battle.smoke.latest_points_of(*node).for_each(|point| fetch(point, usize::MAX));
    }
}
