//! Asks the processor for memory that will soon be read. In a swarm, each rocket's node and script
//! have left the cache by the next tick, and waiting for them costs more than flying does.
//! docs/performance.md has what this saves.

use crate::sim::{battlefield::incoming::IncomingFire, node_map::NodeHandle};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use std::ops::Range;

const CACHE_LINE: usize = 64;
/// How many slots of the node pool are fetched ahead.
const SLOTS_AHEAD: u32 = 5;
/// The part of a node that holds its transform and its list of scripts is no longer than this.
const NODE_BYTES: usize = 576;

fn span<T: ?Sized>(value: &T) -> Range<usize> {
    let start = std::ptr::from_ref(value).addr();
    start..start + size_of_val(value)
}

#[inline]
fn fetch(span: Range<usize>) {
    let mut line = span.start & !(CACHE_LINE - 1);
    while line < span.end {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch is only a hint, which reads nothing and cannot fault.
        unsafe {
            use std::arch::x86_64::{_mm_prefetch, _MM_HINT_T0};
            _mm_prefetch(std::ptr::without_provenance(line), _MM_HINT_T0);
        }
        line += CACHE_LINE;
    }
}

/// Where a node's first scripts were when they were last looked for. A stale address only wastes a hint.
#[derive(Debug, Default, Clone)]
struct ScriptAddresses {
    node: NodeHandle,
    record: usize,
    scripts: [Range<usize>; 2],
}

/// Following the pointers to a script would itself be a wait, so the addresses are remembered.
#[derive(Debug, Default)]
pub struct Prefetcher {
    slots: Vec<ScriptAddresses>,
    /// The last slot that was fetched.
    reached: u32,
}

impl Prefetcher {
    /// Scripts run in the order of their nodes' slots, so these will run soon after `node`'s.
    #[inline]
    pub fn prefetch_after(&mut self, graph: &Graph, incoming: &IncomingFire, node: NodeHandle) {
        let last = node.index() + SLOTS_AHEAD;
        let reached = std::mem::replace(&mut self.reached, last);
        let done = if reached <= last { reached.max(node.index()) } else { node.index() };
        (done + 1..=last).for_each(|slot| self.fetch_slot(graph, incoming, slot));
    }

    #[inline]
    fn fetch_slot(&mut self, graph: &Graph, incoming: &IncomingFire, slot: u32) {
        let handle = graph.handle_from_index(slot);
        let (Ok(next), slot) = (graph.try_get_node(handle), handle.index() as usize) else {
            return;
        };
        if self.slots.len() <= slot {
            self.slots.resize(slot + 1, ScriptAddresses::default());
        }
        let known = &mut self.slots[slot];
        if known.node != handle {
            let record = next.script(0).map_or(0, |it| span(it).start);
            let scripts = [0, 1].map(|slot| next.script(slot).map_or(0..0, |it| span(&**it)));
            *known = ScriptAddresses { node: handle, record, scripts };
        }
        if !known.scripts[0].is_empty() {
            let whole = span(&**next);
            fetch(whole.start..whole.end.min(whole.start + NODE_BYTES));
            fetch(known.record..known.record + CACHE_LINE);
            known.scripts.iter().cloned().for_each(fetch);
            fetch(incoming.entry_at(handle).map(span).unwrap_or_default());
        }
    }
}
