//! Tells a reloaded prefab from the one that a cache has read.
//!
//! A reload keeps the resource and swaps its data, and the engine numbers neither. The data's address
//! will not do, because a second reload may be given the first one's. So each loaded prefab is
//! stamped with a number, in a profiling counter that only a running scene uses and no file holds.

use crate::sim::{node_map::NodeHandle, random::derive_seed};
use fyrox::{
    graph::SceneGraph,
    resource::model::{Model, ModelResource},
};
use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

/// Prefabs nested deeper than this are taken to be a cycle.
const MAX_PREFAB_DEPTH: u32 = 16;

/// Changes when a prefab is reloaded, or one that a given node of it inherits from.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct PrefabRevision(u64);

impl PrefabRevision {
    /// None unless the prefab is loaded.
    #[inline]
    pub fn of(prefab: &ModelResource, node: NodeHandle) -> Option<Self> {
        Some(Self::of_model(prefab.data_ref().as_loaded_ref()?, node))
    }

    #[inline]
    pub fn of_model(model: &Model, node: NodeHandle) -> Self {
        Self(revision(model, node, MAX_PREFAB_DEPTH))
    }
}

fn revision(model: &Model, node: NodeHandle, depth: u32) -> u64 {
    let node = model.get_scene().graph.try_get_node(node).ok().filter(|_| depth > 0);
    let inherited = node.and_then(|node| {
        let base = node.resource()?;
        let data = base.data_ref();
        Some(revision(data.as_loaded_ref()?, node.original_handle_in_resource(), depth - 1))
    });
    inherited.map_or_else(|| stamp(model), |inherited| derive_seed(stamp(model), inherited))
}

fn stamp(model: &Model) -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    let counter = &model.get_scene().graph.physics.performance_statistics.total_ray_cast_time;
    if counter.get().as_secs() == 0 {
        counter.set(Duration::from_secs(NEXT.fetch_add(1, Ordering::Relaxed)));
    }
    counter.get().as_secs()
}
