//! What the plugin keeps: the game's settings, the events, and a way to each scene's battle.

use super::{
    battle::{SavedStance, SceneBattle},
    scene_host::SceneHost,
    tick_progress::TickStamp,
    upkeep::{running_battle, SharedBattle},
};
use crate::{
    api::{
        events::{EventLog, EventReader},
        launch::LaunchRecord,
    },
    effects::{marks::DEFAULT_MAX_MARKS, voices::DEFAULT_MAX_VOICES},
    recording::recorder::FlightRecorder,
    sim::{
        battlefield::{
            incoming::RocketCaps,
            rules::{HitRule, TargetCallback, TargetRules},
        },
        rocket::guidance::GuidanceLaws,
    },
    workarounds::{hot_reload::Lull, one_collider_panic},
};
use fyrox::{
    core::{log::Log, parking_lot::Mutex, pool::Handle},
    scene::{graph::Graph, Scene},
    script::ScriptMessageSender,
};
use std::{
    collections::{BTreeSet, VecDeque},
    fmt,
    path::PathBuf,
    sync::{Arc, Weak},
};

const MAX_WARNINGS: usize = 10_000;
const RECORDED_SECONDS: f32 = 60.0;

/// The game's closures, which must be dropped before its library is reloaded.
#[derive(Default, Clone)]
pub struct TargetCallbacks {
    pub filter: Option<TargetCallback<bool>>,
    pub score: Option<TargetCallback<f32>>,
    pub hit: Option<HitRule>,
}

impl TargetCallbacks {
    pub fn is_any_set(&self) -> bool {
        self.filter.is_some() || self.score.is_some() || self.hit.is_some()
    }
}

/// What the game has set for all scenes.
#[derive(Default)]
pub struct GameSettings {
    pub laws: GuidanceLaws,
    /// Only its stances are used.
    pub rules: TargetRules,
    pub callbacks: Arc<Mutex<TargetCallbacks>>,
    pub records_launches: bool,
    pub seed: u64,
    pub caps: RocketCaps,
    pub max_marks: Option<usize>,
    pub max_voices: Option<usize>,
    pub audio_bus: Option<String>,
    pub recording_file: Option<PathBuf>,
}

/// What the plugin keeps for one scene.
#[derive(Default)]
pub struct SceneEntry {
    pub scene: Handle<Scene>,
    pub battle: Weak<Mutex<SceneBattle>>,
    /// None until the game or a saved game has set one.
    pub time_scale: Option<f32>,
    /// The last tick in which a script of the library's has run.
    pub signed_in: Option<TickStamp>,
    /// The problems that have been logged.
    pub warnings: BTreeSet<String>,
    pub launches: VecDeque<LaunchRecord>,
    pub recorder: Option<(FlightRecorder, EventReader)>,
}

#[derive(Default)]
pub struct PluginState {
    pub settings: GameSettings,
    pub events: EventLog,
    pub scenes: Vec<SceneEntry>,
    pub updates: u32,
    pub lull: Arc<Lull>,
}

impl GameSettings {
    /// Gives a battle the game's settings. The stances of a saved game hold unless the game has set others.
    pub fn apply_to(&self, battle: &mut SceneBattle) {
        battle.marks.most = self.max_marks.unwrap_or(DEFAULT_MAX_MARKS);
        battle.sounds.max_voices = self.max_voices.unwrap_or(DEFAULT_MAX_VOICES);
        battle.sounds.bus.clone_from(&self.audio_bus);
        let mut rules = self.rules.clone();
        for SavedStance { team, other, stance } in battle.memory.stances.drain(..) {
            if rules.chosen_stance(team, other).is_none() {
                rules.set_stance(team, other, stance);
            }
        }
        battle.memory.stances.extend(rules.stances().map(|(team, other, stance)| SavedStance {
            team,
            other,
            stance,
        }));
        TargetCallbacks { filter: rules.filter, score: rules.score, hit: rules.hit } =
            self.callbacks.lock().clone();

        let battlefield = &mut battle.battlefield;
        battlefield.actors.rules = rules;
        battlefield.incoming.caps = self.caps;
        if battlefield.laws.len() != self.laws.len() {
            battlefield.laws.clone_from(&self.laws);
        }
        if self.records_launches {
            battle.outbox.launches.get_or_insert_default();
        }
    }
}

impl SceneEntry {
    /// Reads the scene's battle, if it has one.
    pub fn read<R>(&self, read: impl FnOnce(&mut SceneBattle) -> R) -> Option<R> {
        Some(read(&mut self.battle.upgrade()?.lock()))
    }

    /// Logs a message, unless this scene has had the same one.
    pub fn warn(&mut self, message: String) {
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&message) {
            Log::warn(&message);
            self.warnings.insert(message);
        }
    }
}

impl PluginState {
    #[inline]
    pub fn get(&self, scene: Handle<Scene>) -> Option<&SceneEntry> {
        self.scenes.iter().find(|entry| entry.scene == scene)
    }

    pub fn entry(&mut self, scene: Handle<Scene>) -> &mut SceneEntry {
        let index =
            self.scenes.iter().position(|entry| entry.scene == scene).unwrap_or_else(|| {
                self.scenes.push(SceneEntry { scene, ..SceneEntry::default() });
                self.scenes.len() - 1
            });
        &mut self.scenes[index]
    }

    #[inline]
    pub fn stamp(&self, elapsed: f32) -> TickStamp {
        TickStamp { elapsed, updates: self.updates }
    }

    /// The battle of a scene whose scripts are running. It is started if there is none.
    pub fn attach(&mut self, scene: Handle<Scene>, graph: &mut Graph) -> SharedBattle {
        let shared = running_battle(graph);
        let entry = self.entry(scene);
        if entry.battle.as_ptr() == Arc::as_ptr(&shared) {
            return shared;
        }
        one_collider_panic::prevent(graph);
        let mut battle = shared.lock();
        if let Some(former) =
            std::mem::replace(&mut entry.battle, Arc::downgrade(&shared)).upgrade()
        {
            SceneHost::enter(graph, &mut battle, None).succeed(&mut former.lock());
        }
        entry.time_scale = entry.time_scale.or(battle.memory.time_scale);
        battle.memory.time_scale =
            entry.time_scale.filter(|scale| *scale > 0.0).or(battle.memory.time_scale);
        self.settings.apply_to(&mut battle);
        drop(battle);
        shared
    }

    /// Gives the tick that has just been delivered to the scene's flight recorder, if the game records.
    pub fn record(&mut self, scene: Handle<Scene>, host: &SceneHost) {
        let Some((file, entry)) = self
            .settings
            .recording_file
            .as_ref()
            .zip(self.scenes.iter_mut().find(|it| it.scene == scene))
        else {
            return;
        };
        let start =
            || (FlightRecorder::new(RECORDED_SECONDS, Some(file.clone())), EventReader::default());
        let (recorder, reader) = entry.recorder.get_or_insert_with(start);
        recorder.record(
            host.graph,
            host.battle,
            self.events.read(reader).filter(|event| event.scene == scene),
            false,
        );
    }

    /// Passes on all that a battle has to tell.
    pub fn deliver(
        &mut self,
        scene: Handle<Scene>,
        host: &mut SceneHost,
        sender: &ScriptMessageSender,
    ) {
        let outbox = &mut host.battle.outbox;
        outbox.deliver(host.graph, scene, sender, &mut self.events);
        host.battle.progress.new_corpses.clear();

        let capacity = self.events.capacity;
        let entry = self.entry(scene);
        for message in outbox.warnings.drain(..) {
            entry.warn(message);
        }
        entry.launches.extend(outbox.launches.iter_mut().flat_map(|launches| launches.drain(..)));
        entry.launches.drain(..entry.launches.len().saturating_sub(capacity));
    }
}

impl SceneHost<'_> {
    /// Takes over from a battle whose node the game has removed. Its batched rockets expire, unless this
    /// battle is a copy that has them too.
    fn succeed(&mut self, former: &mut SceneBattle) {
        self.battle.outbox.notices.append(&mut former.outbox.notices);
        for warning in former.battlefield.incoming.warnings() {
            self.battle.battlefield.incoming.restore_warning(&warning);
        }
        let mut rockets = std::mem::take(&mut former.batch).rockets;
        self.acting(|host, actions| {
            for (id, rocket) in rockets.iter_mut() {
                if host.battle.batch.rockets.get(id).is_none() {
                    rocket.live.vanish(actions);
                }
            }
        });
    }
}

impl fmt::Debug for PluginState {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.scenes.iter().map(|entry| entry.scene)).finish()
    }
}
