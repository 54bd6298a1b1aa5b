//! Tells a reloaded prefab from the one that a cache has read.
//!
//! A reload keeps the resource and swaps its data, and the engine numbers neither. The data's address
//! will not do, because a second reload may be given the first one's. So each loaded prefab is
//! stamped with a number, in a profiling counter that only a running scene uses and no file holds.

use fyrox::resource::model::{Model, ModelResource};
use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

/// Changes when a prefab is reloaded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PrefabRevision(Duration);

impl PrefabRevision {
    /// None unless the prefab is loaded.
    #[inline]
    pub fn of(prefab: &ModelResource) -> Option<Self> {
        prefab.data_ref().as_loaded_ref().map(Self::of_model)
    }

    #[inline]
    pub fn of_model(model: &Model) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let stamp = &model.get_scene().graph.physics.performance_statistics.total_ray_cast_time;
        if stamp.get().as_secs() == 0 {
            stamp.set(Duration::from_secs(NEXT.fetch_add(1, Ordering::Relaxed)));
        }
        Self(stamp.get())
    }
}
