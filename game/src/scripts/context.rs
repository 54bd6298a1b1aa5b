//! A running script's way to its scene and to the plugin's state.
//!
//! A script's hook calls [`start`], [`update`], [`step`], [`message`] or [`deinit`] with what it
//! wants to do. That code is given a [`SceneContext`], and does not run if the plugin is missing.
#![allow(missing_docs)]

use super::{
    problems::{self, WeaponProblem},
    script::HomingScript,
};
use crate::{
    effects::{particles::Particles, smoke::SmokeTrails},
    events::{Event, EventKind},
    launch::LaunchRecord,
    messages::{Damage, Outcome},
    scene::{
        physics::ColliderNode,
        pose::{is_active, name_of},
        spawn::{Pose, PrefabFault},
        state::{GuidanceLaws, SceneState, SharedState},
    },
    settings::side::Side,
    sim::{
        battlefield::{
            actors::{ActorInfo, ShooterSide},
            incoming::RocketKind,
            Battlefield,
        },
        geometry::{Space, Vec3},
        node_map::{is_batched, NodeHandle},
    },
    workarounds::{script_inheritance, unheard_messages},
    HomingPlugin,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node, Scene},
    script::{
        PluginsRefMut, ScriptContext, ScriptDeinitContext, ScriptMessageContext,
        ScriptMessageSender,
    },
};
use std::{any::Any, fmt::Display, sync::Once};

/// What the context needs from particular scripts. Those scripts use the context, so the plugin
/// passes these in, and no two files depend on each other.
#[derive(Debug, Clone, Copy)]
pub struct ScriptHooks {
    pub describe: fn(&Node, Option<&dyn Any>) -> ActorInfo,
    pub upkeep_node: fn(&SceneState) -> Node,
}

pub struct SceneContext<'a> {
    /// The node whose script is running.
    pub node: NodeHandle,
    /// The length of the tick, after the time scale.
    pub dt: f32,
    /// The length of the tick for the engine.
    pub real_dt: f32,
    pub sender: &'a ScriptMessageSender,
    pub resources: &'a ResourceManager,
    graph: &'a mut Graph,
    scene: Handle<Scene>,
    state: &'a mut SceneState,
    shared: &'a mut SharedState,
    hooks: &'a ScriptHooks,
}

/// The engine gives scripts shared state only through a plugin's type, hence this one reference
/// from the scripts back to the plugin.
#[inline]
fn plugin<'a>(plugins: &'a mut PluginsRefMut) -> Option<&'a mut HomingPlugin> {
    let plugin = plugins.of_type_mut::<HomingPlugin>();
    if plugin.is_none() {
        static LOGGED: Once = Once::new();
        LOGGED.call_once(|| {
            Log::err(
                "fyrox-homing's scripts do nothing, because its plugin is missing. Add \
                 `executor.add_plugin(fyrox_homing::HomingPlugin::default());` to the executor.",
            )
        });
    }
    plugin
}

/// Makes a context from any of the engine's, or returns from the hook if the plugin is missing.
macro_rules! enter {
    ($ctx:ident, $node:expr, $dt:expr) => {{
        let Some(plugin) = plugin(&mut $ctx.plugins) else {
            return Ok(());
        };
        let graph = &mut $ctx.scene.graph;
        let (state, shared) = plugin.state.enter($ctx.scene_handle, graph, $ctx.elapsed_time);
        let real_dt = if $dt.is_finite() { $dt.max(0.0) } else { 0.0 };
        SceneContext {
            node: $node,
            dt: real_dt * state.time.scale,
            real_dt,
            sender: $ctx.message_sender,
            resources: $ctx.resource_manager,
            graph,
            scene: $ctx.scene_handle,
            state,
            shared,
            hooks: &plugin.hooks,
        }
    }};
}

/// For `on_start`. The battlefield is not to be read yet, because other scripts may still have to
/// inherit their values.
pub fn start<T: HomingScript>(
    script: &mut T,
    ctx: &mut ScriptContext,
    act: impl FnOnce(&mut T, &mut SceneContext),
) -> GameResult {
    script_inheritance::restore(&ctx.scene.graph, ctx.handle, ctx.script_index, script);
    let mut context = enter!(ctx, ctx.handle, ctx.dt);
    if !std::mem::replace(&mut context.state.has_subscribed, true) {
        unheard_messages::silence(ctx.message_dispatcher);
    }
    context.repair(script);
    act(script, &mut context);
    Ok(())
}

/// For the `on_update` of a script that does not read the battlefield.
#[inline]
pub fn update<T: HomingScript>(
    script: &mut T,
    ctx: &mut ScriptContext,
    act: impl FnOnce(&mut T, &mut SceneContext),
) -> GameResult {
    let mut context = enter!(ctx, ctx.handle, ctx.dt);
    context.repair(script);
    act(script, &mut context);
    context.ensure_upkeep();
    Ok(())
}

/// For the `on_update` of a script that reads the battlefield. `act` does not run in a pause.
#[inline]
pub fn step<T: HomingScript>(
    script: &mut T,
    ctx: &mut ScriptContext,
    act: impl FnOnce(&mut T, &mut SceneContext),
) -> GameResult {
    update(script, ctx, |script, context| {
        context.refresh_battlefield(script);
        if !context.is_paused() {
            act(script, context);
        }
    })
}

/// For `on_message`.
pub fn message(ctx: &mut ScriptMessageContext, act: impl FnOnce(&mut SceneContext)) -> GameResult {
    let mut context = enter!(ctx, ctx.handle, ctx.dt);
    act(&mut context);
    context.ensure_upkeep();
    Ok(())
}

/// For `on_deinit`. The script's node is usually gone by then.
pub fn deinit(ctx: &mut ScriptDeinitContext, act: impl FnOnce(&mut SceneContext)) -> GameResult {
    let mut context = enter!(ctx, ctx.node_handle, 0f32);
    act(&mut context);
    context.ensure_upkeep();
    Ok(())
}

/// For the scripts that the library adds by itself, which have no settings.
pub fn without_settings(
    ctx: &mut ScriptContext,
    act: impl FnOnce(&mut SceneContext),
) -> GameResult {
    act(&mut enter!(ctx, ctx.handle, ctx.dt));
    Ok(())
}

impl SceneContext<'_> {
    #[inline]
    pub fn graph(&self) -> &Graph {
        self.graph
    }

    #[inline]
    pub fn graph_mut(&mut self) -> &mut Graph {
        self.graph
    }

    #[inline]
    pub fn field(&self) -> &Battlefield {
        &self.state.field
    }

    /// For reporting the result of a step.
    #[inline]
    pub fn field_mut(&mut self) -> &mut Battlefield {
        &mut self.state.field
    }

    pub fn graph_and_field_mut(&mut self) -> (&mut Graph, &mut Battlefield) {
        (self.graph, &mut self.state.field)
    }

    pub fn smoke_mut(&mut self) -> (&mut SmokeTrails, &mut Graph) {
        (&mut self.state.smoke, self.graph)
    }

    #[inline]
    pub fn particles_mut(&mut self) -> &mut Particles {
        &mut self.state.particles
    }

    /// For the Upkeep script and the batch, which look after all of it.
    pub(super) fn scene_state_mut(&mut self) -> (&mut SceneState, &mut Graph) {
        (self.state, self.graph)
    }

    pub fn guidance_laws(&self) -> &GuidanceLaws {
        &self.shared.laws
    }

    /// The seed of a script on the running node that was not given one.
    pub fn node_seed<T: HomingScript>(&mut self) -> u64 {
        self.state.seeds.of(
            self.graph,
            (self.node, T::type_uuid()),
            self.shared.seed,
            self.state.field.clock.tick,
        )
    }

    /// The seed of a script that has no node, and was not given one.
    pub fn seed_at<T: HomingScript>(&mut self, name: &str, position: Vec3) -> u64 {
        let tick = self.state.field.clock.tick;
        self.state.seeds.next((name, T::type_uuid(), position), self.shared.seed, tick)
    }

    /// Whether the scene's time scale is 0, or its physics is off.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.state.time.scale == 0.0
    }

    /// Makes the scene pause whenever the physics of this space is off.
    pub fn note_rocket_space(&mut self, space: Space) {
        self.state.time.note_space(self.graph, space);
        self.dt = self.real_dt * self.state.time.scale;
    }

    /// Keeps a launch for the game, if the game has asked for that.
    #[inline]
    pub fn record_launch(&mut self, record: impl FnOnce(&Graph) -> LaunchRecord) {
        if self.shared.records_launches {
            self.state.launches.push_back(record(self.graph));
            if self.state.launches.len() > self.shared.events.capacity {
                self.state.launches.pop_front();
            }
        }
    }

    /// Starts a script that changes what a collider is to rockets.
    pub fn start_on_collider(&mut self, script: &str) {
        self.reread_node();
        if ColliderNode::of(&self.graph[self.node]).is_none() {
            self.warn(script, self.node, problems::NOT_ON_A_COLLIDER);
        }
    }

    /// Reads the scene into the battlefield, unless that has been done in this tick. This only
    /// fills a cache: whatever a game can notice is left to the Upkeep script.
    #[inline]
    pub fn refresh_battlefield(&mut self, running: &dyn Any) {
        if !self.state.is_stale() {
            return;
        }
        let (own, describe) = (self.node, self.hooks.describe);
        let describe = |handle, node: &Node| describe(node, (handle == own).then_some(running));
        self.state.field.actors.rules.clone_from(&self.shared.rules);
        self.state.field.incoming.caps = self.shared.caps;
        self.state.refresh(self.graph, &describe, self.real_dt);
        if !is_active(self.graph, self.state.upkeep) {
            self.state.upkeep = NodeHandle::NONE;
        }
    }

    /// Adds an Upkeep script to the scene if there is work for one, and there is none.
    #[inline]
    pub(super) fn ensure_upkeep(&mut self) {
        if self.state.upkeep.is_none() && self.state.needs_upkeep() {
            self.state.upkeep = self.graph.add_node((self.hooks.upkeep_node)(self.state));
        }
    }

    /// Warms the cache for the scripts that run next. For scripts of which there may be thousands.
    #[inline]
    pub fn prefetch(&mut self) {
        self.state.prefetch_after(self.graph, self.node);
    }

    /// Makes nodes with a side's Enemy Tag count as targets.
    pub fn watch_enemies_of(&mut self, side: &Side) -> ShooterSide {
        let side = ShooterSide::of(side);
        self.state.index.watch_tag(side.enemy_tag);
        side
    }

    /// Makes the battlefield read the running node again, whose scripts have changed.
    pub fn reread_node(&mut self) {
        self.state.index.note_added(self.node);
    }

    #[inline]
    fn repair<T: HomingScript>(&mut self, script: &mut T) {
        script.repair("", &mut |fault| self.warn(T::NAME, self.node, fault));
    }

    /// Logs a problem with the script called `script`, once.
    #[cold]
    pub fn warn<'h>(&mut self, script: &str, holder: impl Into<Holder<'h>>, problem: impl Display) {
        let name = match holder.into() {
            Holder::Node(node) => name_of(self.graph, node),
            Holder::Named(name) => name,
        };
        self.state.warn(problems::message(script, name, problem));
    }

    /// Logs what a weapon found wrong while preparing itself.
    #[inline]
    pub fn warn_of_weapon(&mut self, script: &str, node: NodeHandle, found: Vec<WeaponProblem>) {
        for problem in found {
            match problem {
                WeaponProblem::Own(problem) => self.warn(script, node, problem),
                WeaponProblem::InPrefab(message) => self.state.warn(message),
            }
        }
    }

    /// Logs a prefab field that cannot be used, unless the prefab is only still loading.
    pub fn warn_of_prefab(&mut self, field: PrefabField, fault: PrefabFault) {
        if fault != PrefabFault::Loading {
            self.warn(field.script, field.holder, format_args!("{} {fault}", field.label));
        }
    }

    /// Copies `part` of a loaded prefab, or all of it, to a place in the world.
    pub fn spawn(
        &mut self,
        prefab: &ModelResource,
        part: Option<NodeHandle>,
        pose: Pose,
    ) -> Option<NodeHandle> {
        self.state.spawner.spawn(self.graph, prefab, part, pose)
    }

    /// Logs, once, that a shot was held back by a cap on rockets.
    #[cold]
    pub fn warn_of_rocket_cap(&mut self) {
        let caps = self.shared.caps;
        for (kind, cap, what, setter) in [
            (RocketKind::OnNode, caps.on_nodes, "rockets", "with_max_rockets"),
            (RocketKind::Batched, caps.batched, "batched rockets", "with_max_batched_rockets"),
        ] {
            let is_full = self.field().incoming.room_for(kind) == 0;
            if is_full && !std::mem::replace(&mut self.state.has_been_full[kind as usize], true) {
                self.state.warn(format!(
                    "{cap} {what} are in flight, so no more are fired until some end. Check Firing \
                     > Interval and Motor > Lifetime, or raise HomingPlugin::{setter}."
                ));
            }
        }
    }

    /// Removes the running node if it has this name, which shows that the library made it. A designer
    /// may have attached the script to a node of their own by mistake, and that must not be lost.
    pub fn remove_own_node(&mut self, name: &str) {
        if self.graph[self.node].name() == name {
            self.graph.remove_node(self.node);
        }
    }

    /// Tells the game and the rocket's launcher how a rocket has ended.
    pub fn announce_outcome(&mut self, delay: f32, outcome: Outcome) {
        self.emit(delay, EventKind::Ended(outcome));
        if outcome.launcher.is_some() {
            self.sender.send_to_target(outcome.launcher, outcome);
        }
    }

    /// Tells the game, the victim, and the node that holds the victim's health.
    pub fn deal_damage(&mut self, damage: Damage) {
        self.emit(damage.delay, EventKind::Damaged(damage));
        let listener = if is_batched(damage.victim) { self.state.upkeep } else { damage.victim };
        self.sender.send_to_target(listener, damage);
        let victim = self.field().actors.get(damage.victim);
        if let Some(victim) = victim.filter(|it| it.health_node.is_some()) {
            self.sender.send_to_target(victim.health_node, damage);
        }
    }

    /// Adds to the plugin's events. `delay` is in seconds into the tick.
    pub fn emit(&mut self, delay: f32, kind: EventKind) {
        self.shared.events.push(Event { scene: self.scene, delay, kind });
    }
}

/// Names a prefab field in a message.
#[derive(Debug, Clone, Copy)]
pub struct PrefabField<'a> {
    script: &'static str,
    holder: Holder<'a>,
    label: &'static str,
}

/// What a script is on.
#[derive(Debug, Clone, Copy)]
pub enum Holder<'a> {
    Node(NodeHandle),
    /// The node of this name in a batched prefab.
    Named(&'a str),
}

impl From<NodeHandle> for Holder<'_> {
    fn from(node: NodeHandle) -> Self {
        Self::Node(node)
    }
}

impl<'a> PrefabField<'a> {
    pub fn of<T: HomingScript>(holder: impl Into<Holder<'a>>, label: &'static str) -> Self {
        Self { script: T::NAME, holder: holder.into(), label }
    }
}
