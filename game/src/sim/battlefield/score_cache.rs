//! What turrets have worked out about enemies in this step, so that it is worked out once for them all.

use crate::{
    settings::side::{KindsSpec, SideSpec},
    sim::{geometry::Space, node_map::NodeHandle},
};
use fyrox::{core::parking_lot::Mutex, fxhash::FxHashMap};

/// What is asked about an enemy, with all that the answer depends on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Measure {
    DistanceToEnd(Space),
    Crowd { space: Space, radius: f32, side: SideSpec, kinds: KindsSpec },
}

type Answers = FxHashMap<NodeHandle, Option<f32>>;

/// Turrets search one at a time. The lock is there because rockets share the battlefield between threads.
#[derive(Debug, Default)]
pub struct ScoreCache(Mutex<Vec<(Measure, Answers)>>);

impl ScoreCache {
    pub fn get_or_work_out(
        &self,
        measure: Measure,
        enemy: NodeHandle,
        work_out: impl FnOnce() -> Option<f32>,
    ) -> Option<f32> {
        let mut measures = self.0.lock();
        let index = measures.iter().position(|(known, _)| *known == measure).unwrap_or_else(|| {
            measures.push((measure, Answers::default()));
            measures.len() - 1
        });
        *measures[index].1.entry(enemy).or_insert_with(work_out)
    }

    pub(super) fn clear(&mut self) {
        self.0.get_mut().clear();
    }
}

impl Clone for ScoreCache {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.0.lock().clone()))
    }
}
