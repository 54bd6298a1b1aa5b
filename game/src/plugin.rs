//! What a game adds to its executor. It loads no scene, reads no input and names no asset.

use crate::{
    effects::particles::Particles,
    events::{Event, EventReader},
    inspector,
    launch::LaunchRecord,
    scene::state::{GuidanceLaws, PluginState},
    scene::time::MAX_TIME_SCALE,
    scripts::{batch, context::ScriptHooks, describe::describe, registry, upkeep::upkeep_node},
    sim::battlefield::rules::{Stance, TargetChoice},
    sim::rocket::guidance::GuidanceLaw,
    workarounds::renderer_cache::RendererCacheClearing,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::{node::Node, Scene, SceneContainer},
};
use std::sync::Arc;

/// Registers the scripts and keeps what they share. Reach it from a script with
/// `ctx.plugins.of_type_ref::<HomingPlugin>()`.
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct HomingPlugin {
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) state: PluginState,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) hooks: ScriptHooks,
    #[visit(skip)]
    #[reflect(hidden)]
    renderer_cache: RendererCacheClearing,
}

impl Default for HomingPlugin {
    fn default() -> Self {
        Self {
            state: PluginState::default(),
            hooks: ScriptHooks { describe, upkeep_node },
            renderer_cache: RendererCacheClearing::default(),
        }
    }
}

impl HomingPlugin {
    /// Adds a law for rockets whose Guidance is Custom and whose Custom Law is `name`.
    pub fn with_guidance(mut self, name: impl Into<String>, law: GuidanceLaw) -> Self {
        self.state.shared.laws.insert(name.into(), law);
        self
    }

    /// Sets the most rockets on nodes that launchers keep in flight in one scene. The default is
    /// 12,000.
    pub fn with_max_rockets(mut self, count: usize) -> Self {
        self.state.shared.caps.on_nodes = count;
        self
    }

    /// Sets the most batched rockets that launchers keep in flight in one scene. The default is
    /// 250,000.
    pub fn with_max_batched_rockets(mut self, count: usize) -> Self {
        self.state.shared.caps.batched = count;
        self
    }

    /// Sets how many of the latest events are kept for readers. The default is 65,536.
    pub fn with_event_capacity(mut self, count: usize) -> Self {
        self.state.shared.events.capacity = count;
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
        self.state.shared.seed = seed;
    }

    /// Sets how two teams treat each other in all scenes, from the next tick. By default a team is
    /// allied with itself and hostile to all others. Saving a scene does not save this.
    pub fn set_stance(&mut self, a: u32, b: u32, stance: Stance) {
        self.state.shared.rules.set_stance(a, b, stance);
    }

    /// How two teams treat each other.
    pub fn stance(&self, a: u32, b: u32) -> Stance {
        self.state.shared.rules.stance(a, b)
    }

    /// Lets turrets, seekers and lock-ons take and keep only the enemies that `filter` accepts. A
    /// target that the game orders is exempt. This replaces any earlier filter.
    pub fn set_target_filter(
        &mut self,
        filter: impl Fn(&TargetChoice) -> bool + Send + Sync + 'static,
    ) {
        self.state.shared.rules.filter = Some(Arc::new(filter));
    }

    /// Makes turrets and seekers take the enemy with the highest score. Their own preference
    /// settles a tie, so return 0 for the choosers that you leave alone.
    pub fn set_target_score(
        &mut self,
        score: impl Fn(&TargetChoice) -> f32 + Send + Sync + 'static,
    ) {
        self.state.shared.rules.score = Some(Arc::new(score));
    }

    /// Sets how fast the library's scripts run in a scene, from the next tick. 0 pauses them. The
    /// scale is kept from 0 to 100, and one that is not a number is ignored.
    pub fn set_time_scale(&mut self, scene: Handle<Scene>, scale: f32) {
        if !scale.is_nan() {
            self.state.shared.time_scales.insert(scene, scale.clamp(0.0, MAX_TIME_SCALE));
        }
    }

    /// A scene's time scale, which is 1 until it is set.
    pub fn time_scale(&self, scene: Handle<Scene>) -> f32 {
        self.state.shared.time_scale(scene)
    }

    /// Makes the plugin keep launches for [`take_launches`](Self::take_launches).
    pub fn with_launch_recording(mut self) -> Self {
        self.state.shared.records_launches = true;
        self
    }

    /// The launches in a scene since the last call, oldest first, replicas apart. Empty without
    /// [`with_launch_recording`](Self::with_launch_recording). As many are kept as events are.
    pub fn take_launches(&mut self, scene: Handle<Scene>) -> Vec<LaunchRecord> {
        let state = self.state.scenes.iter_mut().find(|(handle, _)| *handle == scene);
        state.map_or_else(Vec::new, |(_, state)| state.launches.drain(..).collect())
    }

    /// A reader that sees only the events that are still to come.
    pub fn reader_from_now(&self) -> EventReader {
        self.state.shared.events.reader_at_end()
    }

    /// The events that `reader` has not seen, oldest first, from all scenes.
    pub fn events(&self, reader: &mut EventReader) -> impl Iterator<Item = &Event> + '_ {
        self.state.shared.events.read(reader)
    }

    /// Seconds until the first rocket that is chasing `target` should reach it.
    pub fn time_to_impact(&self, scene: Handle<Scene>, target: Handle<Node>) -> Option<f32> {
        self.state.get(scene)?.field.incoming.time_to_impact(target)
    }

    /// How many rockets are flying in a scene.
    pub fn rockets_in_flight(&self, scene: Handle<Scene>) -> usize {
        self.state.get(scene).map_or(0, |state| state.field.incoming.rockets_in_flight())
    }

    /// The problems with a scene's content that have been logged so far.
    pub fn warnings(&self, scene: Handle<Scene>) -> impl Iterator<Item = &str> {
        self.state.get(scene).into_iter().flat_map(|state| &state.warnings).map(String::as_str)
    }

    /// The laws that `with_guidance` has added. For the editor's preview.
    #[doc(hidden)]
    pub fn guidance_laws(&self) -> &GuidanceLaws {
        &self.state.shared.laws
    }

    /// The points of all the smoke in a scene. For tests.
    #[doc(hidden)]
    pub fn smoke(&self, scene: Handle<Scene>) -> impl Iterator<Item = Vector3<f32>> + '_ {
        self.state.get(scene).into_iter().flat_map(|state| state.smoke.points())
    }

    /// A scene's bursts, beams and flames. For tests.
    #[doc(hidden)]
    pub fn particles(&self, scene: Handle<Scene>) -> Option<&Particles> {
        self.state.get(scene).map(|state| &state.particles)
    }

    /// Brings the meshes of smoke, particles, batched rockets and batched effects up to date. For tests and
    /// benchmarks, which have no renderer to ask for that.
    #[doc(hidden)]
    pub fn prepare_frame(&mut self, scenes: &mut SceneContainer) {
        for (scene, state) in &mut self.state.scenes {
            if let Ok(scene) = scenes.try_get_mut(*scene) {
                state.smoke.draw(&mut scene.graph);
                if scene.graph.is_valid_handle(state.upkeep) {
                    batch::store::draw(
                        &mut scene.graph,
                        state.batch,
                        state.particles.billboards_mut(),
                    );
                    state.particles.draw(&mut scene.graph, state.upkeep);
                }
            }
        }
    }

    /// How many scenes it keeps state for. For tests.
    #[doc(hidden)]
    pub fn scene_count(&self) -> usize {
        self.state.scenes.len()
    }
}

impl Plugin for HomingPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        registry::register(&context.serialization_context.script_constructors);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        inspector::register(&editors);
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.state.shared.time_scales.retain(|scene, _| context.scenes.is_valid_handle(*scene));
        self.state.shared.updates = self.state.shared.updates.wrapping_add(1);
        self.state.forget_removed_scenes();
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        self.prepare_frame(context.scenes);
        self.renderer_cache.before_rendering(context.graphics_context);
        Ok(())
    }
}
