//! Tells a reloaded prefab from the one that a cache has read.
//!
//! A reload keeps the resource and swaps its data, and the engine numbers neither. The data's address
//! will not do, because a second reload may be given the first one's. So each loaded prefab is
//! stamped with a number, in a profiling counter that only a running scene uses and no file holds.

use fyrox::{
    core::Uuid,
    resource::model::{Model, ModelResource},
};
use std::time::Duration;

/// Changes when a prefab is reloaded. No two prefabs share one, and none has the default.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PrefabRevision(u64);

impl PrefabRevision {
    /// None unless the prefab is loaded.
    #[inline]
    pub fn of(prefab: &ModelResource) -> Option<Self> {
        prefab.data_ref().as_loaded_ref().map(Self::of_model)
    }

    #[inline]
    pub fn of_model(model: &Model) -> Self {
        let stamp = &model.get_scene().graph.physics.performance_statistics.total_ray_cast_time;
        if stamp.get().as_secs() == 0 {
            // Under hot reload the game's library has statics of its own, so a counter would repeat.
            let (_, random) = Uuid::new_v4().as_u64_pair();
            stamp.set(Duration::from_secs(random >> 1));
        }
        Self(stamp.get().as_secs())
    }
}
