//! What a game adds to its executor. It loads no scene, reads no input and names no asset.

use super::{
    events::{Event, EventReader},
    launch::LaunchRecord,
};
use crate::{
    api::messages::Damage,
    host::{
        battle::SceneBattle,
        hooks::{register_scripts, run_round},
        plugin_state::{PluginState, TargetCallbacks},
        scene_host::SceneHost,
        upkeep::running_battle,
    },
    recording::file::RECORDING_VARIABLE,
    settings::inspector,
    sim::{
        battlefield::{
            rules::{default_stance, Stance, TargetChoice},
            Battlefield,
        },
        rocket::guidance::GuidanceLaw,
    },
    workarounds::{
        hot_reload::{self, ReloadGuard},
        renderer_cache::RendererCacheClearing,
    },
};
use fyrox::{
    core::{parking_lot::Mutex, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::{node::Node, Scene, SceneContainer},
    script::{ScriptContext, ScriptMessageSender},
};
use std::{path::PathBuf, sync::Arc};

/// The largest time scale.
const MAX_TIME_SCALE: f32 = 100.0;

/// Registers the scripts and keeps what they share. Reach it from a script with
/// `ctx.plugins.of_type_ref::<HomingPlugin>()`.
///
/// ```no_run
/// # let mut executor = fyrox::engine::executor::Executor::new(None);
/// executor.add_plugin(fyrox_homing::HomingPlugin::default().with_max_rockets(2_000));
/// ```
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct HomingPlugin {
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) state: PluginState,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) run_round: fn(&mut ScriptContext),
    /// For messages that may wait past a hot reload, and so must be made by the executor's code.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) deliver: fn(&mut PluginState, Handle<Scene>, &mut SceneHost, &ScriptMessageSender),
    /// Waits for a script's hook, which alone can reach the other plugins.
    #[visit(skip)]
    #[reflect(hidden)]
    reload_guard: Mutex<Option<ReloadGuard>>,
    #[visit(skip)]
    #[reflect(hidden)]
    renderer_cache: RendererCacheClearing,
}

impl Default for HomingPlugin {
    fn default() -> Self {
        Self {
            state: PluginState::default(),
            run_round,
            deliver: PluginState::deliver,
            reload_guard: Mutex::default(),
            renderer_cache: RendererCacheClearing::default(),
        }
    }
}

impl HomingPlugin {
    /// Adds a law for rockets whose Guidance is Custom and whose Custom Law is `name`.
    pub fn with_guidance(mut self, name: impl Into<String>, law: GuidanceLaw) -> Self {
        self.state.settings.laws.insert(name.into(), law);
        self
    }

    /// Sets the most rockets on nodes that launchers keep in flight in one scene. The default is
    /// 12,000.
    pub fn with_max_rockets(mut self, count: usize) -> Self {
        self.state.settings.caps.on_nodes = count;
        self
    }

    /// Sets the most batched rockets that launchers keep in flight in one scene. The default is
    /// 250,000.
    pub fn with_max_batched_rockets(mut self, count: usize) -> Self {
        self.state.settings.caps.batched = count;
        self
    }

    /// Sets the most scorch marks that one scene keeps. The default is 128.
    pub fn with_max_scorch_marks(mut self, count: usize) -> Self {
        self.state.settings.max_marks = Some(count);
        self
    }

    /// Sets the most copies of one sound that effects, rockets and weapons play at once. The default is 4.
    pub fn with_max_voices(mut self, count: usize) -> Self {
        self.state.settings.max_voices = Some(count);
        self
    }

    /// Sends the sounds of effects, rockets and weapons to a bus of the scene's. A sound that names a bus other
    /// than Primary keeps that.
    pub fn with_audio_bus(mut self, name: impl Into<String>) -> Self {
        self.state.settings.audio_bus = Some(name.into());
        self
    }

    /// Keeps the last minute of play in a file, for the editor's Play page to explain. It takes at most 32 MB of
    /// memory for each scene. A game that is started with `FYROX_HOMING_RECORDING` set to a file does the same.
    pub fn with_flight_recorder(mut self, file: impl Into<PathBuf>) -> Self {
        self.state.settings.recording_file = Some(file.into());
        self
    }

    /// Sets how many of the latest events are kept for readers. The default is 65,536.
    pub fn with_event_capacity(mut self, count: usize) -> Self {
        self.state.events.capacity = count;
        self
    }

    /// Sets whether the plugin clears the renderer's batch cache every 120 frames. The default is
    /// true, because in Fyrox 1.0.1 that cache grows without end while sprites or particles move.
    /// Turn it off if the game looks after the cache itself.
    pub fn with_renderer_cache_clearing(mut self, is_on: bool) -> Self {
        self.renderer_cache.is_on = is_on;
        self
    }

    /// Sets the seed for spread, weave and decoy rolls in scenes that start from now on. The same
    /// scene and seed play out the same way.
    pub fn set_seed(&mut self, seed: u64) {
        self.state.settings.seed = seed;
    }

    /// Sets how two teams treat each other in all scenes, from the next tick. By default a team is
    /// allied with itself and hostile to all others. A saved scene keeps its stances, and they hold after
    /// loading unless the game has set others.
    pub fn set_stance(&mut self, a: u32, b: u32, stance: Stance) {
        self.state.settings.rules.set_stance(a, b, stance);
        for entry in &self.state.scenes {
            entry.read(|battle| self.state.settings.apply_to(battle));
        }
    }

    /// How two teams treat each other.
    pub fn stance(&self, a: u32, b: u32) -> Stance {
        let mut loaded = self.state.scenes.iter().filter_map(|entry| {
            entry.read(|battle| battle.battlefield.actors.rules.chosen_stance(a, b))?
        });
        self.state
            .settings
            .rules
            .chosen_stance(a, b)
            .or_else(|| loaded.next_back())
            .unwrap_or(default_stance(a, b))
    }

    /// Lets turrets, seekers and lock-ons take and keep only the enemies that `filter` accepts. A
    /// target that the game orders is exempt. This replaces any earlier filter.
    /// A hot reload drops it, so set it in `on_start`.
    pub fn set_target_filter(
        &mut self,
        filter: impl Fn(&TargetChoice) -> bool + Send + Sync + 'static,
    ) {
        self.state.settings.callbacks.lock().filter = Some(Arc::new(filter));
    }

    /// Makes turrets and seekers take the enemy with the highest score. Their own preference
    /// settles a tie, so return 0 for the choosers that you leave alone. A hot reload drops it, as it does a filter.
    pub fn set_target_score(
        &mut self,
        score: impl Fn(&TargetChoice) -> f32 + Send + Sync + 'static,
    ) {
        self.state.settings.callbacks.lock().score = Some(Arc::new(score));
    }

    /// Gives the game the last word on each hit. `rule` gets the damage after hit boxes and armour, and
    /// returns the amount to deal. Avoid Overkill also asks it about hits that have not happened, so it
    /// should change nothing. A hot reload drops it, as it does a filter.
    ///
    /// ```
    /// # let mut plugin = fyrox_homing::HomingPlugin::default();
    /// // On Easy, the enemy's team deals half.
    /// plugin.set_hit_rule(|hit| if hit.team == 1 { 0.5 * hit.amount } else { hit.amount });
    /// ```
    pub fn set_hit_rule(&mut self, rule: impl Fn(&Damage) -> f32 + Send + Sync + 'static) {
        self.state.settings.callbacks.lock().hit = Some(Arc::new(rule));
    }

    /// Sets how fast the library's scripts run in a scene, from the next tick. 0 pauses them. The
    /// scale is kept from 0 to 100, and one that is not a number is ignored. Above 1, a tick has several
    /// steps. A saved scene keeps its last scale that was not 0.
    pub fn set_time_scale(&mut self, scene: Handle<Scene>, scale: f32) {
        if scale.is_nan() {
            return;
        }
        let entry = self.state.entry(scene);
        entry.time_scale = Some(scale.clamp(0.0, MAX_TIME_SCALE));
        if scale > 0.0 {
            entry.read(|battle| battle.memory.time_scale = entry.time_scale);
        }
    }

    /// A scene's time scale, which is 1 until it is set.
    pub fn time_scale(&self, scene: Handle<Scene>) -> f32 {
        self.state.get(scene).and_then(|entry| entry.time_scale).unwrap_or(1.0)
    }

    /// Makes the plugin keep launches for [`take_launches`](Self::take_launches).
    pub fn with_launch_recording(mut self) -> Self {
        self.state.settings.records_launches = true;
        self
    }

    /// The launches in a scene since the last call, oldest first, replicas apart. Empty without
    /// [`with_launch_recording`](Self::with_launch_recording). As many are kept as events are.
    pub fn take_launches(&mut self, scene: Handle<Scene>) -> Vec<LaunchRecord> {
        let entry = self.state.scenes.iter_mut().find(|entry| entry.scene == scene);
        entry.map_or_else(Vec::new, |entry| entry.launches.drain(..).collect())
    }

    /// A reader that sees only the events that are still to come.
    pub fn reader_from_now(&self) -> EventReader {
        self.state.events.reader_at_end()
    }

    /// The events that `reader` has not seen, oldest first, from all scenes.
    pub fn events(&self, reader: &mut EventReader) -> impl Iterator<Item = &Event> + '_ {
        self.state.events.read(reader)
    }

    /// Seconds until the first rocket that is chasing `target` should reach it.
    pub fn time_to_impact(&self, scene: Handle<Scene>, target: Handle<Node>) -> Option<f32> {
        self.read_battle(scene, |battle| battle.battlefield.incoming.time_to_impact(target))?
    }

    /// How many rockets are flying in a scene.
    pub fn rockets_in_flight(&self, scene: Handle<Scene>) -> usize {
        self.read_battle(scene, |battle| battle.battlefield.incoming.rockets_in_flight())
            .unwrap_or(0)
    }

    /// The problems with a scene's content that have been logged so far.
    pub fn warnings(&self, scene: Handle<Scene>) -> impl Iterator<Item = &str> {
        self.state.get(scene).into_iter().flat_map(|entry| &entry.warnings).map(String::as_str)
    }

    /// Gives a battlefield the game's guidance laws and its rule for a hit. For the editor's preview.
    #[doc(hidden)]
    pub fn lend_rules(&self, battlefield: &mut Battlefield) {
        let settings = &self.state.settings;
        battlefield.laws.extend(settings.laws.clone());
        battlefield.actors.rules.hit = settings.callbacks.lock().hit.clone();
    }

    /// Does the work of the plugin's `update`. For an engine that is stepped by hand, which never calls that.
    #[doc(hidden)]
    pub fn prepare_tick(&mut self, scenes: &mut SceneContainer) {
        self.state.updates = self.state.updates.wrapping_add(1);
        // The engine tells no script that its whole scene has gone.
        self.state.scenes.retain(|entry| scenes.is_valid_handle(entry.scene));
        self.for_each_battle(scenes, |scene, battle| {
            battle.is_fresh = false;
            if !*scene.enabled {
                SceneHost::enter(&mut scene.graph, battle, None).hold_disabled_scene();
            }
        });
    }

    /// Brings the meshes of smoke, particles, batched rockets and batched effects up to date. For tests and
    /// benchmarks, which have no renderer to ask for that.
    #[doc(hidden)]
    pub fn prepare_frame(&mut self, scenes: &mut SceneContainer) {
        self.for_each_battle(scenes, |scene, battle| {
            SceneHost::enter(&mut scene.graph, battle, None);
            battle.draw(&mut scene.graph);
        });
    }

    /// How many scenes it keeps state for. For tests.
    #[doc(hidden)]
    pub fn scene_count(&self) -> usize {
        self.state.scenes.len()
    }

    pub(crate) fn read_battle<R>(
        &self,
        scene: Handle<Scene>,
        read: impl FnOnce(&mut SceneBattle) -> R,
    ) -> Option<R> {
        self.state.get(scene)?.read(read)
    }

    fn for_each_battle(
        &self,
        scenes: &mut SceneContainer,
        mut act: impl FnMut(&mut Scene, &mut SceneBattle),
    ) {
        for entry in &self.state.scenes {
            if let Ok(scene) = scenes.try_get_mut(entry.scene) {
                entry.read(|battle| {
                    scene.graph.is_valid_handle(battle.node).then(|| act(scene, battle))
                });
            }
        }
    }

    pub(crate) fn take_reload_guard(&mut self) -> Option<ReloadGuard> {
        self.reload_guard.get_mut().take()
    }
}

impl Plugin for HomingPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        register_scripts(&context.serialization_context.script_constructors);
        let callbacks = self.state.settings.callbacks.clone();
        *self.reload_guard.lock() = Some(ReloadGuard {
            context: context.serialization_context.clone(),
            lull: self.state.lull.clone(),
            drop_closures: Arc::new(move || *callbacks.lock() = TargetCallbacks::default()),
            register_scripts,
            wrap: hot_reload::wrap,
        });
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        inspector::register(&editors);
    }

    fn init(&mut self, _: Option<&str>, _: PluginContext) -> GameResult {
        if let Some(file) = std::env::var_os(RECORDING_VARIABLE).filter(|file| !file.is_empty()) {
            self.state.settings.recording_file = Some(file.into());
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.prepare_tick(context.scenes);
        // A game may set a closure in a scene that has none of the library's scripts to install the guard.
        let has_closures = self.state.settings.callbacks.lock().is_any_set();
        if has_closures && self.reload_guard.get_mut().is_some() {
            for scene in context.scenes.iter_mut().filter(|scene| *scene.enabled) {
                running_battle(&mut scene.graph);
            }
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        self.prepare_frame(context.scenes);
        self.renderer_cache.before_rendering(context.graphics_context);
        Ok(())
    }
}
