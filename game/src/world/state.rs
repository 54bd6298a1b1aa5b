//! What the plugin keeps for each scene, and for all of them.

use super::{
    index::Index, prefetch::Prefetcher, ribbons::Ribbons, spawn::Groups, tracking::Clock,
    NodeHandle,
};
use crate::{events::EventLog, sim::guidance::GuidanceLaw};
use fyrox::{
    core::{log::Log, pool::Handle},
    scene::{
        graph::{event::GraphEvent, Graph},
        Scene,
    },
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::mpsc::{channel, Receiver, TryRecvError},
};

/// Targets that rockets may weigh in one tick before repeat searches wait for the next.
pub const SEEKER_WORK: i32 = 20_000;
/// Turret searches that are always allowed in one tick.
const LEAST_TURRET_SEARCHES: f32 = 16.0;
const MOST_WARNINGS: usize = 10_000;

pub struct Shared {
    pub events: EventLog,
    pub laws: BTreeMap<String, GuidanceLaw>,
    pub seed: u64,
    pub max_rockets: usize,
    /// Tells ticks apart once the engine's 32-bit clock has stopped, after some days.
    pub updates: u32,
}

impl Default for Shared {
    fn default() -> Self {
        let (events, laws) = Default::default();
        Self { events, laws, seed: 0, max_rockets: 12_000, updates: 0 }
    }
}

/// How much searching is left in this tick.
#[derive(Debug, Default)]
pub struct Budget {
    pub seeker_work: i32,
    turret_searches: f32,
    turret_allowance: f32,
    /// The searches a tick that turrets would make if they were evenly spread.
    pub turret_demand: f32,
}

impl Budget {
    fn renew(&mut self) {
        let turret_allowance = LEAST_TURRET_SEARCHES.max(1.2 * self.turret_demand);
        *self = Self { seeker_work: SEEKER_WORK, turret_allowance, ..Self::default() };
    }

    /// Those kept waiting get a share of their own, or the first in line could starve them.
    pub fn grant_turret_search(&mut self, is_overdue: bool) -> bool {
        let allowance = self.turret_allowance * if is_overdue { 2.0 } else { 1.0 };
        let is_granted = self.turret_searches < allowance;
        self.turret_searches += f32::from(u8::from(is_granted));
        is_granted
    }
}

pub struct SceneState {
    pub index: Index,
    pub groups: Groups,
    /// For each space, the ballast's body and the tick in which it was last seen to.
    pub ballast: [(NodeHandle, u64); 2],
    pub ribbons: Ribbons,
    pub budget: Budget,
    pub warnings: BTreeSet<String>,
    pub prefetcher: Prefetcher,
    pub has_subscribed: bool,
    pub has_been_full: bool,
    changes: Receiver<GraphEvent>,
    stamp: Option<(f32, u32)>,
}

impl SceneState {
    fn new(graph: &mut Graph) -> Self {
        let (sender, changes) = channel();
        graph.event_broadcaster.subscribe(sender);
        Self {
            index: Index::default(),
            groups: Groups::adopt(graph),
            ballast: Default::default(),
            ribbons: Ribbons::default(),
            budget: Budget::default(),
            warnings: BTreeSet::new(),
            prefetcher: Prefetcher::default(),
            has_subscribed: false,
            has_been_full: false,
            changes,
            stamp: None,
        }
    }

    /// Takes in the graph's news. False once the graph has been dropped.
    fn is_alive(&mut self) -> bool {
        loop {
            match self.changes.try_recv() {
                Ok(GraphEvent::Added(node)) => self.index.note_added(node),
                Ok(GraphEvent::Removed(_)) => {}
                Err(reason) => return reason == TryRecvError::Empty,
            }
        }
    }

    /// The clock for a new tick, or None if this one has already begun.
    #[inline]
    pub fn begin_tick(&mut self, elapsed: f32, updates: u32, dt: f32) -> Option<Clock> {
        let last = self.stamp.replace((elapsed, updates));
        if last == self.stamp {
            return None;
        }
        self.budget.renew();
        let Clock { tick, dt: last_dt, .. } = self.index.clock;
        let follows =
            last.is_some_and(|(then, _)| elapsed - then < 1.5 * last_dt.max(dt) + 1e-6 * elapsed);
        Some(Clock { tick: tick + if follows { 1 } else { 2 }, dt, last_dt })
    }

    /// Logs a message unless this scene has had the same one.
    pub fn warn(&mut self, message: String) {
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&message) {
            Log::warn(&message);
            self.warnings.insert(message);
        }
    }
}

#[derive(Default)]
pub struct State {
    pub shared: Shared,
    pub scenes: Vec<(Handle<Scene>, SceneState)>,
}

impl State {
    pub fn get(&self, scene: Handle<Scene>) -> Option<&SceneState> {
        self.scenes.iter().find(|(handle, _)| *handle == scene).map(|(_, state)| state)
    }

    /// The engine tells no script that its whole scene has gone, so this has to look.
    pub fn catch_up(&mut self) {
        self.scenes.retain_mut(|(_, state)| state.is_alive());
    }

    #[inline]
    pub fn enter(
        &mut self,
        scene: Handle<Scene>,
        graph: &mut Graph,
        elapsed: f32,
    ) -> (&mut SceneState, &mut Shared) {
        let stamp = Some((elapsed, self.shared.updates));
        if self.get(scene).is_none_or(|state| state.stamp != stamp) {
            self.catch_up();
        }
        let index =
            self.scenes.iter().position(|(handle, _)| *handle == scene).unwrap_or_else(|| {
                self.scenes.push((scene, SceneState::new(graph)));
                self.scenes.len() - 1
            });
        (&mut self.scenes[index].1, &mut self.shared)
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.scenes.iter().map(|(scene, _)| scene)).finish()
    }
}
