//! What the plugin keeps for each scene, and for all of them.

use super::{
    index::{Describe, Refresh, SceneIndex},
    prefetch::Prefetcher,
    seeds::Seeds,
    spawn::Spawner,
    time::SceneTime,
};
use crate::{
    effects::{particles::Particles, smoke::SmokeTrails},
    events::EventLog,
    launch::LaunchRecord,
    sim::{
        battlefield::{
            incoming::{RocketCaps, SavedWarning},
            rules::TargetRules,
            Battlefield,
        },
        node_map::{NodeHandle, NodeMap},
        rocket::guidance::GuidanceLaw,
        tracking::{Clock, Tracker},
    },
    workarounds::one_collider_panic,
};
use fyrox::{
    core::{log::Log, parking_lot::Mutex, pool::Handle, visitor::prelude::*},
    scene::{
        graph::{event::GraphEvent, Graph},
        Scene,
    },
};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap, VecDeque},
    fmt,
    sync::{
        mpsc::{channel, Receiver, TryRecvError},
        Arc,
    },
};

const MAX_WARNINGS: usize = 10_000;

/// The game's own guidance laws, by name.
pub type GuidanceLaws = BTreeMap<String, GuidanceLaw>;

/// What all scenes share.
#[derive(Default)]
pub struct SharedState {
    pub events: EventLog,
    pub laws: GuidanceLaws,
    pub rules: TargetRules,
    pub time_scales: HashMap<Handle<Scene>, f32>,
    pub records_launches: bool,
    pub seed: u64,
    pub caps: RocketCaps,
    /// Counts the plugin's updates, which tells ticks apart once the engine's 32-bit clock has
    /// stopped, after some days.
    pub updates: u32,
}

impl SharedState {
    pub fn time_scale(&self, scene: Handle<Scene>) -> f32 {
        self.time_scales.get(&scene).copied().unwrap_or(1.0)
    }
}

/// What the library has learnt of a scene that no script's own state holds. The Upkeep script
/// shares this, and so it goes into a saved game.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct SceneMemory {
    pub clock: Clock,
    pub trackers: NodeMap<Tracker>,
    pub warnings: Vec<SavedWarning>,
}

/// Tells one tick from the next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TickStamp {
    /// The engine's clock.
    pub elapsed: f32,
    pub updates: u32,
}

pub struct SceneState {
    pub field: Battlefield,
    pub index: SceneIndex,
    pub memory: Arc<Mutex<SceneMemory>>,
    pub spawner: Spawner,
    pub smoke: SmokeTrails,
    pub particles: Particles,
    pub seeds: Seeds,
    pub time: SceneTime,
    pub launches: VecDeque<LaunchRecord>,
    /// The node of the scene's Upkeep script, while there is one.
    pub upkeep: NodeHandle,
    /// The node of the scene's Batch script, once there is one.
    pub batch: NodeHandle,
    /// The problems that have been logged.
    pub warnings: BTreeSet<String>,
    pub has_subscribed: bool,
    /// For each kind of rocket, whether its cap has held back a shot.
    pub has_been_full: [bool; 2],
    prefetcher: Prefetcher,
    graph_events: Receiver<GraphEvent>,
    /// The tick for which the battlefield was last refreshed.
    refreshed: Option<TickStamp>,
    /// The last tick in which any script ran.
    entered: Option<TickStamp>,
}

impl SceneState {
    fn new(graph: &mut Graph) -> Self {
        one_collider_panic::prevent(graph);
        let (sender, graph_events) = channel();
        graph.event_broadcaster.subscribe(sender);
        Self {
            field: Battlefield::default(),
            index: SceneIndex::default(),
            memory: Arc::default(),
            spawner: Spawner::new(graph),
            smoke: SmokeTrails::default(),
            particles: Particles::default(),
            seeds: Seeds::default(),
            time: SceneTime::default(),
            launches: VecDeque::new(),
            upkeep: NodeHandle::NONE,
            batch: NodeHandle::NONE,
            warnings: BTreeSet::new(),
            has_subscribed: false,
            has_been_full: [false; 2],
            prefetcher: Prefetcher::default(),
            graph_events,
            refreshed: None,
            entered: None,
        }
    }

    /// Takes in the nodes that have been added. False once the graph has been dropped.
    fn read_graph_events(&mut self) -> bool {
        loop {
            match self.graph_events.try_recv() {
                Ok(GraphEvent::Added(node)) => self.index.note_added(node),
                Ok(GraphEvent::Removed(_)) => {}
                Err(reason) => return reason == TryRecvError::Empty,
            }
        }
    }

    fn begin_tick(&mut self, graph: &Graph, now: Option<TickStamp>, scale: f32) {
        let was_fresh = !self.is_stale();
        self.entered = now;
        self.time.begin_tick(graph, scale, self.field.colliders.majority_space());
        // The tick after a pause follows the one before it, so a pause changes no flight.
        if self.time.scale == 0.0 && was_fresh && self.refreshed.is_some() {
            self.refreshed = now;
        }
    }

    /// Whether the battlefield has yet to be refreshed for the tick that is running.
    #[inline]
    pub fn is_stale(&self) -> bool {
        self.refreshed != self.entered
    }

    /// Reads the scene into the battlefield for a tick that the engine counts as `real_dt`.
    #[cold]
    pub fn refresh(&mut self, graph: &Graph, describe: Describe, real_dt: f32) {
        self.read_graph_events();
        let dt = real_dt * self.time.scale;
        let last_real_dt = std::mem::replace(&mut self.time.last_real_dt, real_dt);
        let memory = &mut *self.memory.lock();
        let last = memory.clock;
        let follows_last = match (self.refreshed, self.entered) {
            (Some(then), Some(now)) => {
                now.elapsed - then.elapsed < 1.5 * last_real_dt.max(real_dt) + 1e-6 * now.elapsed
            }
            // The first tick after loading follows the last one that was saved.
            _ => true,
        };
        self.refreshed = self.entered;

        let clock =
            Clock { tick: last.tick + if follows_last { 1 } else { 2 }, dt, last_dt: last.dt };
        memory.clock = clock;
        let (field, trackers) = (&mut self.field, &mut memory.trackers);
        self.index.refresh(Refresh { graph, describe, clock, field, trackers });
    }

    #[inline]
    pub fn prefetch_after(&mut self, graph: &Graph, node: NodeHandle) {
        self.prefetcher.prefetch_after(graph, &self.field.incoming, node);
    }

    /// Whether there is anything for an Upkeep script to do, now or later.
    pub fn needs_upkeep(&self) -> bool {
        !self.field.incoming.is_idle()
            || !self.smoke.is_empty()
            || !self.particles.is_empty()
            || self.spawner.has_groups()
            || self.batch.is_some()
    }

    /// Logs a message, unless this scene has had the same one.
    pub fn warn(&mut self, message: String) {
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&message) {
            Log::warn(&message);
            self.warnings.insert(message);
        }
    }
}

#[derive(Default)]
pub struct PluginState {
    pub shared: SharedState,
    pub scenes: Vec<(Handle<Scene>, SceneState)>,
}

impl PluginState {
    pub fn get(&self, scene: Handle<Scene>) -> Option<&SceneState> {
        self.scenes.iter().find(|(handle, _)| *handle == scene).map(|(_, state)| state)
    }

    /// The engine tells no script that its whole scene has gone, so this has to look.
    pub fn forget_removed_scenes(&mut self) {
        self.scenes.retain_mut(|(_, state)| state.read_graph_events());
    }

    /// The state for a script that is running in `scene`.
    #[inline]
    pub fn enter(
        &mut self,
        scene: Handle<Scene>,
        graph: &mut Graph,
        elapsed: f32,
    ) -> (&mut SceneState, &mut SharedState) {
        let now = Some(TickStamp { elapsed, updates: self.shared.updates });
        let is_entered = |(handle, state): &(Handle<Scene>, SceneState)| {
            *handle == scene && state.entered == now
        };
        let index = self.scenes.iter().position(is_entered).unwrap_or_else(|| {
            self.forget_removed_scenes();
            let index =
                self.scenes.iter().position(|(handle, _)| *handle == scene).unwrap_or_else(|| {
                    self.scenes.push((scene, SceneState::new(graph)));
                    self.scenes.len() - 1
                });
            self.scenes[index].1.begin_tick(graph, now, self.shared.time_scale(scene));
            index
        });
        (&mut self.scenes[index].1, &mut self.shared)
    }
}

impl fmt::Debug for PluginState {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.scenes.iter().map(|(scene, _)| scene)).finish()
    }
}
