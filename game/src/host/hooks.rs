//! The engine's hooks for every script of the library. A script signs in, so that its scene has a battle,
//! and passes on its messages. Only the Upkeep script starts any work.

use super::{
    scene_host::SceneHost,
    tick_progress::Tick,
    upkeep::{connected_battle, is_upkeep_node, remove_upkeep_node, with_host, Upkeep},
};
use crate::{
    api::{
        commands::{BeamCommand, LauncherCommand, RocketCommand, TurretCommand},
        messages::Damage,
        orders::LockOnCommand,
        plugin::HomingPlugin,
    },
    saved,
    scene::{physics::ColliderNode, pose::name_of, spawn},
    scripts::{
        exports::*,
        problems,
        registry::{for_each_script, ForEachScript},
        script::{dead_handles, HomingScript},
    },
    settings::abilities::{self, with_abilities},
    workarounds::{duplicate_registration::register_script, script_inheritance, unheard_messages},
};
use fyrox::{
    core::{log::Log, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{
        constructor::ScriptConstructorContainer, PluginsRefMut, ScriptContext, ScriptDeinitContext,
        ScriptMessageContext, ScriptMessagePayload, ScriptTrait,
    },
};
use std::{fmt::Display, sync::Once};

pub fn register_scripts(constructors: &ScriptConstructorContainer) {
    struct Register<'a>(&'a ScriptConstructorContainer);
    impl ForEachScript for Register<'_> {
        fn visit<T: HomingScript>(&mut self) {
            register_script::<T>(self.0, &format!("Homing {}", T::NAME));
        }
    }
    for_each_script(&mut Register(constructors));
    register_script::<Upkeep>(constructors, "Homing Upkeep (added in play)");
    saved::retired_scripts::register(constructors);
}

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

/// Makes sure that the scene has a battle, and that it runs in this tick. None if the plugin is missing.
#[inline]
fn sign_in(ctx: &mut ScriptContext) -> Option<()> {
    let state = &mut plugin(&mut ctx.plugins)?.state;
    let stamp = Some(state.stamp(ctx.elapsed_time));
    if state.get(ctx.scene_handle).is_none_or(|entry| entry.signed_in != stamp) {
        state.attach(ctx.scene_handle, &mut ctx.scene.graph);
        state.entry(ctx.scene_handle).signed_in = stamp;
    }
    Some(())
}

#[cold]
fn warn<T: HomingScript>(ctx: &mut ScriptContext, problem: impl Display) {
    if let Some(plugin) = plugin(&mut ctx.plugins) {
        let message = problems::message(T::NAME, name_of(&ctx.scene.graph, ctx.handle), problem);
        plugin.state.entry(ctx.scene_handle).warn(message);
    }
}

#[inline]
fn repair<T: HomingScript>(script: &mut T, ctx: &mut ScriptContext) {
    script.repair("", &mut |fault| warn::<T>(ctx, fault));
}

#[inline]
fn warn_of_dead_handles<T: HomingScript>(script: &mut T, ctx: &mut ScriptContext) {
    for field in dead_handles(script, &ctx.scene.graph) {
        warn::<T>(ctx, problems::dead_handle(&field));
    }
}

fn start<T: HomingScript>(script: &mut T, ctx: &mut ScriptContext) {
    script_inheritance::restore(&ctx.scene.graph, ctx.handle, ctx.script_index, script);
    repair(script, ctx);
    if sign_in(ctx).is_some() {
        // The script may have replaced another, which leaves its node looking the same.
        with_host(&mut ctx.scene.graph, |host| host.battle.index.note_changed(ctx.handle));
    }
}

fn expect_collider<T: HomingScript>(_: &mut T, ctx: &mut ScriptContext) {
    if ctx.scene.graph.try_get_node(ctx.handle).is_ok_and(|node| ColliderNode::of(node).is_none()) {
        warn::<T>(ctx, problems::NOT_ON_A_COLLIDER);
    }
}

/// Implements the hooks of scripts. `start` and `update` are further things to do then, and `hears` is a
/// type of message with the function that takes it. A script that the tick steps is repaired there.
macro_rules! hooks {
    ($script:ty $(, start: $start:expr)? $(, update: $update:expr)? $(, hears: $message:ty => $hear:expr)? $(, deinit: $deinit:expr)?) => {
        impl ScriptTrait for $script {
            fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
                $(ctx.message_dispatcher.subscribe_to::<$message>(ctx.handle);)?
                start(self, ctx);
                $($start(self, ctx);)?
                Ok(())
            }

            fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
                if sign_in(ctx).is_some() {
                    $($update(self, ctx);)?
                }
                Ok(())
            }

            $(fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
                let hear: fn(&mut Self, $message, &mut ScriptMessageContext) = $hear;
                if let Some(message) = message.downcast_ref::<$message>() {
                    hear(self, *message, ctx);
                }
                Ok(())
            })?

            $(fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
                $deinit(self, ctx);
                Ok(())
            })?
        }
    };
}

hooks!(Turret, update: warn_of_dead_handles, hears: TurretCommand => |turret, command, _| turret.obey(command));
hooks!(Launcher, update: warn_of_dead_handles, hears: LauncherCommand => |launcher, command, _| launcher.obey(command));
hooks!(Beam, update: warn_of_dead_handles, hears: BeamCommand => |beam, command, _| beam.obey(command));
hooks!(LockOn, update: warn_of_dead_handles, hears: LockOnCommand => |lock_on, command, _| lock_on.obey(command));
hooks!(Rocket, hears: RocketCommand => command_rocket, deinit: expire_rocket);
hooks!(Target, update: repair, hears: Damage => |_, damage, ctx| hear_damage(damage, ctx));
hooks!(Health, update: watch_health, hears: Damage => |_, damage, ctx| hear_damage(damage, ctx));
hooks!(HitBox, start: expect_collider, update: repair);
hooks!(Shield, start: expect_collider, update: repair);
hooks!(Batched);
hooks!(Armour, update: repair);
hooks!(Aura);
hooks!(Boundary);
hooks!(Regeneration);
hooks!(Upgrades, update: show_level);
hooks!(Burst);
hooks!(Decoy);
hooks!(Dispenser);
hooks!(Flame);
hooks!(LaserSight);
hooks!(Patrol);
hooks!(Puff);
hooks!(Route);
hooks!(Scorch);
hooks!(Spawner);
hooks!(Waves);
hooks!(SurfaceEffect);
hooks!(Tint);
hooks!(Trail);

macro_rules! ability_hooks {
    ($($field:ident: $script:ident => $spec:ident,)*) => {
        $(hooks!(abilities::$script, update: repair);)*
    };
}
with_abilities!(ability_hooks);

fn show_level(upgrades: &mut Upgrades, ctx: &mut ScriptContext) {
    repair(upgrades, ctx);
    upgrades.show(&mut ctx.scene.graph);
}

#[inline]
fn watch_health(health: &mut Health, ctx: &mut ScriptContext) {
    repair(health, ctx);
    if health.current() > 0.0 {
        health.is_alive = true;
    }
    if health.is_dying || health.is_alive && health.current() <= 0.0 {
        with_host(&mut ctx.scene.graph, |host| host.battle.progress.ailing.push(ctx.handle));
    }
}

fn hear_damage(damage: Damage, ctx: &mut ScriptMessageContext) {
    // Every script on the node is given the message, and only the first that listens takes it.
    let node = &ctx.scene.graph[ctx.handle];
    let mut earlier = (0..ctx.script_index).filter_map(|slot| node.script(slot));
    if earlier.any(|script| script.cast::<Health>().is_some() || script.cast::<Target>().is_some())
        || plugin(&mut ctx.plugins).is_none()
    {
        return;
    }
    with_host(&mut ctx.scene.graph, |host| {
        if !host.battle.outbox.take_echo(ctx.handle, &damage) {
            host.hear_damage(ctx.handle, damage);
            ctx.message_sender.send_to_target(host.battle.node, TakeDamage);
        }
    });
}

fn command_rocket(rocket: &mut Rocket, command: RocketCommand, ctx: &mut ScriptMessageContext) {
    rocket.obey(command);
    if command == RocketCommand::Remove {
        spawn::remove(&mut ctx.scene.graph, ctx.handle);
    }
}

/// A rocket whose node is removed by anything else expires, with no effect.
fn expire_rocket(rocket: &mut Rocket, ctx: &mut ScriptDeinitContext) {
    // The engine also calls this for a copy of a node that is dropped while the original flies.
    let flies_on = || {
        ctx.scene.graph.try_get_node(ctx.node_handle).is_ok_and(|node| node.has_script::<Rocket>())
    };
    if rocket.live.is_flying() && rocket.live.state.id == ctx.node_handle && !flies_on() {
        settle(ctx, |host| {
            host.acting(|_, actions| rocket.with_live(|live| live.vanish(actions)));
            rocket.live.report(&mut host.battle.battlefield);
        });
    }
}

/// Acts on the battle after the tick, and passes on what follows at once.
fn settle(ctx: &mut ScriptDeinitContext, act: impl FnOnce(&mut SceneHost)) {
    if let Some(plugin) = plugin(&mut ctx.plugins) {
        let battle = plugin.state.attach(ctx.scene_handle, &mut ctx.scene.graph);
        let mut battle = battle.lock();
        let host =
            &mut SceneHost::enter(&mut ctx.scene.graph, &mut battle, Some(ctx.resource_manager));
        act(host);
        (plugin.deliver)(&mut plugin.state, ctx.scene_handle, host, ctx.message_sender);
    }
}

/// A script that hears of damage is out of its node, so the Upkeep script takes that damage just afterwards.
#[derive(Debug, ScriptMessagePayload)]
struct TakeDamage;

impl ScriptTrait for Upkeep {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        unheard_messages::silence(ctx.message_dispatcher);
        if let Some(guard) = plugin(&mut ctx.plugins).and_then(HomingPlugin::take_reload_guard) {
            guard.install(&mut ctx.plugins, || Box::new(HomingPlugin::default()));
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // The end of each round's script takes the whole node's subscriptions with it.
        ctx.message_dispatcher.subscribe_to::<TakeDamage>(ctx.handle);
        self.battle.lock().outbox.echoes.clear();
        ctx.scene.graph[ctx.handle].add_script(Round {});
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let (Some(TakeDamage), Some(plugin)) = (message.downcast_ref(), plugin(&mut ctx.plugins))
        {
            let mut battle = self.battle.lock();
            let host = &mut SceneHost::enter(
                &mut ctx.scene.graph,
                &mut battle,
                Some(ctx.resource_manager),
            );
            host.take_damage();
            plugin.state.deliver(ctx.scene_handle, host, ctx.message_sender);
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        let has_work = self.battle.lock().has_work();
        if has_work {
            settle(ctx, |_| {});
        }
        Ok(())
    }
}

/// Runs the tick, or as much of it as can run. The engine updates a script that has just been added
/// after all those that it had found before, so each round is a new script.
#[derive(Debug, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e4fe")]
struct Round {}

impl ScriptTrait for Round {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.scene.graph[ctx.handle].remove_script(ctx.script_index);
        // Under hot reload this script may be the game's copy, whose threads must never be started.
        if let Some(run_round) = plugin(&mut ctx.plugins).map(|plugin| plugin.run_round) {
            run_round(ctx);
        }
        Ok(())
    }

    /// The engine calls this after the tick's messages, which a game may have answered by breaking tiles.
    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if let Some(battle) = connected_battle(&ctx.scene.graph) {
            battle.lock().index.watch_tile_maps(&ctx.scene.graph);
        }
        Ok(())
    }
}

pub fn run_round(ctx: &mut ScriptContext) {
    let graph = &mut ctx.scene.graph;
    let Some(plugin) = plugin(&mut ctx.plugins) else {
        return;
    };
    if !is_upkeep_node(&graph[ctx.handle]) {
        return;
    }
    let state = &mut plugin.state;
    let battle = state.attach(ctx.scene_handle, graph);
    let mut battle = battle.lock();
    if battle.node != ctx.handle {
        if graph.is_valid_handle(ctx.handle) && ctx.handle != graph.get_root() {
            remove_upkeep_node(graph, ctx.handle);
        }
        return;
    }

    if !battle.progress.is_mid_tick() {
        state.settings.apply_to(&mut battle);
        battle.memory.seed.get_or_insert(state.settings.seed);
    }
    let stamp = state.stamp(ctx.elapsed_time);
    let is_held = state.lull.is_awaited();
    let entry = state.entry(ctx.scene_handle);
    let tick = Tick {
        stamp,
        real_dt: if ctx.dt.is_finite() { ctx.dt.max(0.0) } else { 0.0 },
        time_scale: if is_held { 0.0 } else { entry.time_scale.unwrap_or(1.0) },
        has_scripts: entry.signed_in == Some(stamp),
    };
    let host = &mut SceneHost::enter(graph, &mut battle, Some(ctx.resource_manager));
    let needs_round = host.run_tick(&tick);
    // The game may have put this node under something that the tick has removed.
    if needs_round && host.graph.is_valid_handle(ctx.handle) {
        host.graph[ctx.handle].add_script(Round {});
    } else {
        state.deliver(ctx.scene_handle, host, ctx.message_sender);
        state.record(ctx.scene_handle, host);
        state.lull.watch(host.graph, tick.real_dt);
    }
}
