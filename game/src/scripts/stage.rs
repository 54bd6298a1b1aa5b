//! A running script's view of its scene and of the plugin's state.

use super::{decoy::Decoy, health::Health, rocket::Rocket, target::Target, HomingScript};
use crate::{
    events::{Event, EventKind},
    messages::*,
    sim::{random::derive_seed, Rotation, Vec3},
    world::{
        actors::Traits,
        inherit,
        pose::{name_of, subtree},
        roster::Danger,
        spawn::{usable, PrefabFault},
        state::{SceneState, Shared, State},
        tracking::Clock,
        NodeHandle,
    },
    HomingPlugin,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle},
    resource::model::ModelResource,
    scene::{node::Node, Scene},
    script::{PluginsRefMut, ScriptContext, ScriptMessageContext, ScriptMessageSender},
};
use std::{fmt::Display, sync::Once};

pub struct Stage<'a> {
    pub scene: &'a mut Scene,
    /// The node whose script is running.
    pub node: NodeHandle,
    pub dt: f32,
    pub world: &'a mut SceneState,
    pub shared: &'a mut Shared,
    pub sender: &'a ScriptMessageSender,
    pub resources: &'a ResourceManager,
    scene_handle: Handle<Scene>,
}

/// The engine gives scripts shared state only through a plugin's type, hence this one reference
/// from the scripts to the plugin.
#[inline]
fn state<'a>(plugins: &'a mut PluginsRefMut) -> Option<&'a mut State> {
    let plugin = plugins.of_type_mut::<HomingPlugin>();
    if plugin.is_none() {
        static TOLD: Once = Once::new();
        TOLD.call_once(|| {
            Log::err(
                "fyrox-homing's scripts do nothing, because its plugin is missing. Add \
                 `executor.add_plugin(fyrox_homing::HomingPlugin::default());` to the executor.",
            )
        });
    }
    plugin.map(|plugin| &mut plugin.state)
}

macro_rules! stage_of {
    ($ctx:ident) => {
        state(&mut $ctx.plugins).map(|state| {
            let (world, shared) =
                state.enter($ctx.scene_handle, &mut $ctx.scene.graph, $ctx.elapsed_time);
            Stage {
                scene: $ctx.scene,
                node: $ctx.handle,
                dt: if $ctx.dt.is_finite() { $ctx.dt.max(0.0) } else { 0.0 },
                world,
                shared,
                sender: $ctx.message_sender,
                resources: $ctx.resource_manager,
                scene_handle: $ctx.scene_handle,
            }
        })
    };
}

/// What every script does in `on_start`. The index is not to be read yet, as other scripts may
/// still have to inherit their values.
pub fn start<'a, T: HomingScript>(script: &mut T, ctx: &'a mut ScriptContext) -> Option<Stage<'a>> {
    inherit::restore(&ctx.scene.graph, ctx.handle, ctx.script_index, script);
    let mut stage = stage_of!(ctx)?;
    if !std::mem::replace(&mut stage.world.has_subscribed, true) {
        // The engine logs every message of a type that has no subscriber at all.
        let dispatcher = &mut *ctx.message_dispatcher;
        dispatcher.subscribe_to::<Damage>(Handle::NONE);
        dispatcher.subscribe_to::<Died>(Handle::NONE);
        dispatcher.subscribe_to::<Outcome>(Handle::NONE);
        dispatcher.subscribe_to::<Threat>(Handle::NONE);
    }
    stage.repair(script);
    Some(stage)
}

/// For a script that does not read the index.
#[inline]
pub fn update<'a, T: HomingScript>(
    script: &mut T,
    ctx: &'a mut ScriptContext,
) -> Option<Stage<'a>> {
    let mut stage = stage_of!(ctx)?;
    stage.repair(script);
    Some(stage)
}

/// For a script that reads the index. The first to ask in a tick brings it up to date.
#[inline]
pub fn survey<'a, T: HomingScript>(
    script: &mut T,
    ctx: &'a mut ScriptContext,
) -> Option<Stage<'a>> {
    let elapsed = ctx.elapsed_time;
    let mut stage = update(script, ctx)?;
    if let Some(clock) = stage.world.begin_tick(elapsed, stage.shared.updates, stage.dt) {
        stage.refresh(clock, (script as &dyn std::any::Any).downcast_ref());
    }
    Some(stage)
}

pub fn message<'a>(ctx: &'a mut ScriptMessageContext) -> Option<Stage<'a>> {
    stage_of!(ctx)
}

/// For the one script that has no settings.
pub fn bare<'a>(ctx: &'a mut ScriptContext) -> Option<Stage<'a>> {
    stage_of!(ctx)
}

/// What a node's scripts say about it. A running script is out of its node, so `running` stands in.
pub fn describe(node: &Node, running: Option<&Target>) -> Traits {
    let mut traits = Traits::default();
    let mut target = running;
    for script in node.scripts() {
        if script.cast::<Rocket>().is_some() {
            traits.is_rocket = true;
        } else if let Some(found) = script.cast::<Target>() {
            target = target.or(Some(found));
        } else if let Some(health) = script.cast::<Health>() {
            (traits.health, traits.is_dying) = (Some(health.current()), health.is_dying());
        } else if let Some(decoy) = script.cast::<Decoy>() {
            (traits.profile, traits.lure) = (Some(decoy.profile()), Some(decoy.lure()));
        }
    }
    if let Some(target) = target {
        traits.profile = traits.profile.or(Some(target.profile()));
        traits.health = traits.health.or(target.reported_health());
    }
    traits
}

impl Stage<'_> {
    #[cold]
    fn refresh(&mut self, clock: Clock, running: Option<&Target>) {
        let (graph, own) = (&mut self.scene.graph, self.node);
        self.world.groups.remove_empty(graph);
        let index = &mut self.world.index;
        index.refresh(graph, clock, &|handle, node| {
            describe(node, running.filter(|_| handle == own))
        });
        let mut news = Vec::new();
        index.roster.tally(|target, danger, time_to_impact| {
            let threat = match danger {
                Danger::None => Threat::Over,
                Danger::Locking => Threat::Locking,
                Danger::Inbound => Threat::Inbound { time_to_impact },
            };
            news.push((target, threat));
        });
        news.into_iter().for_each(|(target, threat)| self.announce(0.0, target, threat));
    }

    /// Tells every script on or under a target. The engine's own downward routing panics if the
    /// target is removed before the message is delivered.
    pub fn announce(&mut self, delay: f32, target: NodeHandle, threat: Threat) {
        for (node, _) in subtree(&self.scene.graph, target).filter(|(_, it)| it.script_count() > 0)
        {
            self.sender.send_to_target(node, threat);
        }
        self.emit(delay, EventKind::Threatened { target, threat });
    }

    #[inline]
    pub(crate) fn repair<T: HomingScript>(&mut self, script: &mut T) {
        script.repair("", &mut |fault| self.warn::<T>(self.node, fault));
    }

    #[cold]
    pub(crate) fn warn<T: HomingScript>(&mut self, node: NodeHandle, problem: impl Display) {
        let name = name_of(&self.scene.graph, node);
        self.world.warn(format!("{} \"{name}\": {problem}", T::NAME));
    }

    /// Reports a prefab field that cannot be used. One that is still loading soon will be.
    pub(crate) fn warn_of_prefab<T: HomingScript>(
        &mut self,
        node: NodeHandle,
        field: &str,
        fault: PrefabFault,
    ) {
        if fault != PrefabFault::Loading {
            self.warn::<T>(node, format_args!("{field} {fault}"));
        }
    }

    /// Spawns an optional effect that `field` of a script on `node` names.
    pub(crate) fn play<T: HomingScript>(
        &mut self,
        (node, field): (NodeHandle, &str),
        effect: &Option<ModelResource>,
        pose: (Vec3, Rotation),
    ) {
        match usable(effect, Some(self.resources)) {
            Ok(prefab) => drop(self.world.groups.spawn_effect(self.scene, prefab, pose)),
            Err(PrefabFault::Unassigned) => {}
            Err(fault) => self.warn_of_prefab::<T>(node, field, fault),
        }
    }

    /// For scripts of which there may be thousands.
    #[inline]
    pub fn look_ahead(&mut self) {
        self.world.prefetcher.look_ahead(&self.scene.graph, &self.world.index.roster, self.node);
    }

    /// Whether the cap on rockets leaves room for another. Says so once if it does not.
    pub fn has_room_for_a_rocket(&mut self) -> bool {
        let cap = self.shared.max_rockets;
        let has_room = self.world.index.roster.flying() < cap;
        if !has_room && !std::mem::replace(&mut self.world.has_been_full, true) {
            self.world.warn(format!(
                "{cap} rockets are in flight, so no more are fired until some end. Check Firing > \
                 Interval and Motor > Lifetime, or raise HomingPlugin::with_max_rockets."
            ));
        }
        has_room
    }

    pub fn emit(&mut self, delay: f32, kind: EventKind) {
        self.shared.events.push(Event { scene: self.scene_handle, delay, kind });
    }

    /// A seed for a node that was not given one.
    pub fn seed_for(&self, node: NodeHandle) -> u64 {
        node_seed(self.shared.seed, node)
    }
}

pub fn node_seed(seed: u64, node: NodeHandle) -> u64 {
    derive_seed(seed, u64::from(node.generation()) << 32 | u64::from(node.index()))
}
