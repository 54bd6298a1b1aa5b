//! The Rocket script's hooks: read the scene, run `sim/rocket/step.rs`, apply the result.

use super::{
    aftermath,
    binding::{Move, TipPose},
    fields::{custom_law, forward, missing_law, split, Rocket, RocketExtras, ServerWord},
    listeners,
    prefab::{LaunchSettings, RocketPrefabInfo},
};
use crate::{
    messages::{Cause, Damage, Died, Ending, RocketCommand, RocketEvent},
    scene::{physics::set_velocity, pose::sighting, spawn},
    scripts::{
        avoidance::Avoidance, bounce::Bounce, cluster::Cluster, context::PrefabField,
        converge::Converge, health::fields::Health, pierce::Pierce, prelude::*, target::Target,
    },
    settings::steering::{Guidance, TurnMode},
    sim::rocket::{
        cluster::ClusterSettings,
        detonation::{end_as_told, end_in_the_air, Detonation},
        orders,
        step::{self, RocketTick},
    },
};
use fyrox::script::ScriptDeinitContext;

impl Rocket {
    #[inline]
    fn tick(&mut self, context: &mut SceneContext) {
        context.prefetch();
        context.refresh_battlefield(self);
        let node = context.node;
        let is_first_tick = !self.state.is_flying;
        // Only a rocket that is its scene's root is still here after it has ended.
        if self.state.has_ended || is_first_tick && !self.take_off(context) {
            return;
        }
        let (forward, nose) = (forward(self), self.nose());
        let (dt, real_dt) = (context.dt, context.real_dt);
        let mut was_moved = is_first_tick
            || self.binding.accept_teleport(
                context.graph(),
                node,
                forward * nose,
                &mut self.state.flight,
            );
        if let Some(word) = self.told.take() {
            was_moved = true;
            if self.obey_server(context, &word) {
                return;
            }
        }
        if self.binding.shared_team.is_some_and(|it| it != *self.side.team) {
            self.share_team(context);
        }
        if context.is_paused() {
            let flight = &self.state.flight;
            let from = TipPose::of(flight);
            let step = Move {
                from,
                flight,
                forward,
                nose,
                dt,
                real_dt,
                is_whole_tick: true,
                spins: false,
            };
            return self.binding.hold(context.graph_mut(), node, &step, !was_moved);
        }
        if self.state.lock.is_searching {
            self.enemy_tag = context.watch_enemies_of(&self.side).enemy_tag;
        }
        let extras = self.read_extras(context);
        let plain_node = self.state.lock.target.plain_node(context.field());
        let plain_node = plain_node.and_then(|node| sighting(context.graph(), node));
        let from = TipPose::of(&self.state.flight);

        let (rocket, state) = split(self, node, extras);
        let tick = step::step(&rocket, state, context.field(), plain_node.as_ref(), dt);
        step::report(&rocket, state, &tick, context.field_mut());

        if tick.has_ignited {
            listeners::tell(context, RocketEvent::Ignited);
        }
        if let Some(lock) = tick.new_lock {
            listeners::tell(context, RocketEvent::Locked(lock.target));
        }
        aftermath::announce_tick(context, node.into(), node.into(), &tick);
        for glance in &tick.glances {
            let holder = &context.graph()[node];
            let (pierce, bounce) =
                (holder.try_get_script().cloned(), holder.try_get_script().cloned());
            aftermath::apply_glance(context, node.into(), (&pierce, &bounce), glance);
        }
        if let Some(detonation) = &tick.detonation {
            return self.apply_detonation(context, detonation);
        }
        let spins = *self.steering.turn_mode == TurnMode::AngularVelocity;
        let (flight, is_whole_tick) = (&self.state.flight, tick.start == 0.0);
        let step = Move { from, flight, forward, nose, dt, real_dt, is_whole_tick, spins };
        self.binding.write_pose(context.graph_mut(), node, &step);
        if is_first_tick {
            // The engine can miss a new node's move, and would make its body at the old place.
            context.graph_mut().update_hierarchical_data_for_descendants(node);
        }
    }

    /// True if the rocket has ended.
    #[cold]
    fn obey_server(&mut self, context: &mut SceneContext, word: &ServerWord) -> bool {
        let (rocket, state) = split(self, context.node, RocketExtras::default());
        match word {
            ServerWord::IsAt(snapshot) => {
                if orders::correct(state, rocket.forward, snapshot) {
                    *self.side.team = snapshot.team;
                }
            }
            ServerWord::HasEnded(outcome) => {
                let detonation = end_as_told(&rocket, state, context.field(), outcome);
                step::report(&rocket, state, &RocketTick::default(), context.field_mut());
                self.apply_detonation(context, &detonation);
            }
        }
        self.state.has_ended
    }

    /// Passes a change of team on to the rocket's Target script.
    fn share_team(&mut self, context: &mut SceneContext) {
        let node = context.node;
        self.binding.shared_team = Some(*self.side.team);
        if let Some(target) = context.graph_mut()[node].try_get_script_mut::<Target>() {
            *target.team = *self.side.team;
        }
    }

    #[inline]
    fn read_extras(&mut self, context: &mut SceneContext) -> RocketExtras {
        let mut extras = RocketExtras::default();
        if self.binding.has_avoidance {
            extras.avoidance =
                context.graph()[context.node].try_get_script().map(Avoidance::settings);
        }
        if self.binding.has_cluster {
            extras.cluster = self.read_cluster(context);
        }
        if self.binding.has_abilities {
            let node = &context.graph()[context.node];
            extras.pierce = node.try_get_script().map_or(0, Pierce::settings);
            extras.bounce = node.try_get_script().map(Bounce::settings);
            extras.converge = node.try_get_script().map(Converge::settings);
        }
        if *self.steering.guidance == Guidance::Custom {
            extras.custom_law = custom_law(self, context.guidance_laws());
            if extras.custom_law.is_none() && self.state.flight.age == 0.0 {
                let problem = missing_law(self);
                context.warn(Self::NAME, context.node, problem);
            }
        }
        extras
    }

    fn read_cluster(&mut self, context: &mut SceneContext) -> Option<ClusterSettings> {
        if self.binding.cluster_radius.is_none() {
            self.binding.cluster_radius = Some(cluster_prefab(context)?.info.radius);
        }
        let cluster = context.graph()[context.node].try_get_script::<Cluster>()?;
        Some(cluster.settings(self.binding.cluster_radius?))
    }

    /// Ends the rocket outside a step, and tells the battlefield.
    fn end_now(&mut self, context: &mut SceneContext, ending: Ending, delay: f32) -> Detonation {
        let (rocket, state) = split(self, context.node, RocketExtras::default());
        let detonation = end_in_the_air(&rocket, state, context.field(), ending, delay);
        step::report(&rocket, state, &RocketTick::default(), context.field_mut());
        detonation
    }

    fn is_in_flight(&self) -> bool {
        self.state.is_flying && !self.state.has_ended
    }

    #[cold]
    fn apply_detonation(&self, context: &mut SceneContext, detonation: &Detonation) {
        let node = context.node;
        // Messages arrive in order, so the game's scripts hear this before their nodes go.
        let has_listeners = listeners::tell(context, RocketEvent::Ended(detonation.outcome));
        if has_listeners {
            context.sender.send_to_target(node, RocketCommand::Remove);
        }
        aftermath::apply_detonation(context, node.into(), &self.effects, detonation);
        if !detonation.released.is_empty() {
            if let Some(prefab) = cluster_prefab(context) {
                aftermath::release(context, &prefab, &LaunchSettings::of_carrier(self), detonation);
            }
        }

        // A scene's root cannot be removed, and must not coast on.
        set_velocity(&mut context.graph_mut()[node], Vec3::zeros(), Vec3::zeros());
        if !has_listeners {
            spawn::remove(context.graph_mut(), node);
        }
    }
}

/// The prefab that the running node's Cluster releases. Logs why not, if that cannot be used.
fn cluster_prefab(context: &mut SceneContext) -> Option<RocketPrefabInfo> {
    let node = context.node;
    let cluster = context.graph()[node].try_get_script::<Cluster>()?;
    let prefab = RocketPrefabInfo::read(&cluster.rocket, Some(context.resources));
    prefab
        .map_err(|fault| context.warn_of_prefab(PrefabField::of::<Cluster>(node, "Rocket"), fault))
        .ok()
}

impl ScriptTrait for Rocket {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<RocketCommand>(ctx.handle);
        let node = &ctx.scene.graph[ctx.handle];
        if node.has_script::<Health>() {
            ctx.message_dispatcher.subscribe_to::<Died>(ctx.handle);
        } else if node.has_script::<Target>() {
            ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        }
        context::start(self, ctx, |script, context| {
            script.enemy_tag = context.watch_enemies_of(&script.side).enemy_tag;
            if script.state.is_flying {
                context.note_rocket_space(script.state.flight.space);
            }
            // A rocket that was fired has been reported. One that was placed or loaded has not.
            if context.field().incoming.expected_of(context.node).is_none() {
                let (rocket, state) = split(script, context.node, RocketExtras::default());
                step::report(&rocket, state, &RocketTick::default(), context.field_mut());
            }
        })
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::update(self, ctx, Self::tick)
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(command) = message.downcast_ref::<RocketCommand>() {
            self.obey(*command);
            if *command == RocketCommand::Remove {
                spawn::remove(&mut ctx.scene.graph, ctx.handle);
            }
            return Ok(());
        }
        // With no Health script, any damage shoots a rocket down.
        let has_health = ctx.scene.graph[ctx.handle].has_script::<Health>();
        let wound = message.downcast_ref::<Damage>().filter(|it| !has_health && it.amount > 0.0);
        let blow = message.downcast_ref::<Died>().map(|died| &died.blow).or(wound);
        let Some(blow) = blow.filter(|_| self.is_in_flight()) else {
            return Ok(());
        };
        context::message(ctx, |context| {
            let detonation = self.end_now(context, Ending::Exploded(Cause::ShotDown), blow.delay);
            self.apply_detonation(context, &detonation);
        })
    }

    /// A rocket whose node is removed by anything else expires, with no effect.
    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        // The engine also calls this for a copy of a node that is dropped while the original flies.
        let flies_on = || {
            ctx.scene.graph.try_get_node(ctx.node_handle).is_ok_and(|it| it.has_script::<Self>())
        };
        if !self.is_in_flight() || flies_on() {
            return Ok(());
        }
        context::deinit(ctx, |context| {
            let detonation = self.end_now(context, Ending::Expired, 0.0);
            context.announce_outcome(0.0, detonation.outcome);
        })
    }
}
