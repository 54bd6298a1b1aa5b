//! Asks the processor for memory that will soon be read. In a swarm, each rocket's node and script
//! have left the cache by the next tick, and waiting for them costs more than flying does.

use super::NodeHandle;
use fyrox::{graph::SceneGraph, scene::graph::Graph};

const CACHE_LINE: usize = 64;

#[inline]
fn fetch<T: ?Sized>(value: &T) {
    for offset in (0..size_of_val(value).min(1024)).step_by(CACHE_LINE) {
        let _line = std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch is only a hint, which reads nothing and cannot fault.
        unsafe {
            std::arch::x86_64::_mm_prefetch(_line, std::arch::x86_64::_MM_HINT_T0);
        }
    }
}

/// Scripts run in the order of their nodes' slots, so these are the next to run after `node`.
#[inline]
pub fn those_after(graph: &Graph, node: NodeHandle) {
    let ahead = |slots| graph.try_get_node(graph.handle_from_index(node.index() + slots)).ok();
    if let Some(node) = ahead(4) {
        fetch(&**node);
    }
    if let Some(script) = ahead(2).and_then(|node| node.script(0)) {
        fetch(&**script);
    }
}
