//! The batch's tick. Flying rockets are stepped on every core, and all that they ask for is then
//! done in their order in the array. So the number of threads changes nothing.

use super::{
    profile::Profile,
    rocket::BatchedRocket,
    store::{self, Batch},
    threads,
};
use crate::{
    events::EventKind,
    messages::{Cause, Damage, Died, Ending, RocketCommand},
    scene::{
        pose::sighting,
        space::{space_of, SpaceHints},
        spawn::Pose,
    },
    scripts::{
        context::PrefabField,
        effect::play_effect,
        health::fields::Health,
        prelude::*,
        rocket::{aftermath, fields::Rocket, prefab::LaunchSettings, take_off::start_flight},
    },
    sim::{
        battlefield::Battlefield,
        geometry::{facing, unit, Space},
        health,
        rocket::{
            detonation::{end_as_told, end_in_the_air, Detonation},
            glance::Glance,
            orders,
            step::{self, RocketTick, StartPose},
        },
    },
};
use std::sync::Arc;

/// The rockets that a thread takes at a time. One share is not worth waking another thread for.
const SHARE: usize = 256;

/// What is still to be done once the batch is back in its node, as an effect may add to the batch.
#[derive(Default)]
struct Pending {
    glances: Vec<(Arc<Profile>, Glance)>,
    ended: Vec<(NodeHandle, Box<Detonation>)>,
}

/// Steps the rockets. False if the scene has no batch. Otherwise [`end_tick`] is to follow, once
/// every other script has had its update.
pub fn begin_tick(context: &mut SceneContext) -> bool {
    let has_batch = with_batch(context, |batch, context, pending| {
        let tick = context.field().clock.tick;
        if !context.is_paused() && batch.flown.replace(tick) != Some(tick) {
            let (dt, (state, graph)) = (context.dt, context.scene_state_mut());
            batch.visuals.age(graph, state.batch, dt);
            batch.profiles.drop_unused();
            batch.take_off(context);
            batch.obey(context, pending);
            batch.step_flying(context, pending);
            batch.record_flying(context.field_mut());
        }
    });
    if has_batch {
        step_new(context);
    } else {
        context.scene_state_mut().0.batch = NodeHandle::NONE;
    }
    has_batch
}

/// Steps the rockets that have been launched since [`begin_tick`].
pub fn end_tick(context: &mut SceneContext) {
    step_new(context);
    with_batch(context, |batch, context, _| batch.place_targets(context.field_mut()));
}

/// A first step counts at once, so new rockets go one by one. A cluster may add more meanwhile.
fn step_new(context: &mut SceneContext) {
    let mut has_stepped = true;
    while std::mem::take(&mut has_stepped) {
        with_batch(context, |batch, context, pending| {
            batch.take_off(context);
            batch.obey(context, pending);
            if context.is_paused() {
                return;
            }
            let mut new = std::mem::take(&mut batch.new);
            for id in new.drain(..) {
                if let Some(rocket) = batch.rockets.get_mut(id).filter(|it| !it.state.has_ended) {
                    let tick = step_alone(context, id, rocket);
                    step::report(&rocket.settings(id), &rocket.state, &tick, context.field_mut());
                    announce(context, id, rocket, tick, pending);
                    has_stepped = true;
                }
            }
            batch.new = new;
        });
    }
}

/// Hurts a batched rocket that is a target. With no Health script, any damage shoots it down.
pub fn take_damage(context: &mut SceneContext, blow: &Damage) {
    let mut death = None;
    with_batch(context, |batch, context, pending| {
        let id = blow.victim;
        let Some(rocket) = batch.rockets.get_mut(id).filter(|it| it.state.is_flying) else {
            return;
        };
        let is_killed = match &rocket.profile.health {
            Some(script) => {
                health::take_damage(*script.max, &mut rocket.own.health_lost, blow.amount)
            }
            None => blow.amount > 0.0,
        };
        if is_killed {
            let died = Died { victim: id, position: rocket.position(), blow: *blow };
            if rocket.profile.health.is_some() {
                context.emit(blow.delay, EventKind::Killed(died));
                death = Some((rocket.profile.clone(), died.position));
            }
            let (settings, state) = rocket.split(id);
            let ending = Ending::Exploded(Cause::ShotDown);
            let end = end_in_the_air(&settings, state, context.field(), ending, blow.delay);
            context.field_mut().incoming.retire(id);
            context.field_mut().remove_actor(id);
            pending.ended.push((id, Box::new(end)));
        } else if let Some((actor, info)) =
            context.field_mut().actors.get_mut(id).zip(rocket.actor_info())
        {
            actor.info = info;
        }
    });

    if let Some((profile, position)) = death {
        let field = PrefabField::of::<Health>(profile.holder(), "Death Effect");
        let effect = profile.health.as_ref().and_then(|it| (*it.death_effect).clone());
        play_effect(context, field, &effect, Pose::upright(position));
    }
}

/// Lends out the scene's batch, and then does what `act` has left pending. False if there is none.
fn with_batch(
    context: &mut SceneContext,
    act: impl FnOnce(&mut Batch, &mut SceneContext, &mut Pending),
) -> bool {
    let node = context.scene_state_mut().0.batch;
    let Some(mut batch) = store::at(context.graph_mut(), node).map(std::mem::take) else {
        return false;
    };
    // A batch that was saved while its node was disabled has had no start.
    if batch.needs_resuming {
        batch.resume(context);
    }
    let mut pending = Pending::default();
    act(&mut batch, context, &mut pending);
    let removed = pending.ended.into_iter().filter_map(|(id, detonation)| {
        let BatchedRocket { profile, own, .. } = batch.remove(id)?;
        Some((profile, own.team, detonation))
    });
    let removed: Vec<_> = removed.collect();
    if let Some(place) = store::at(context.graph_mut(), node) {
        *place = batch;
    }

    for (profile, glance) in &pending.glances {
        let info = &profile.prefab.info;
        aftermath::apply_glance(context, profile.holder(), (&info.pierce, &info.bounce), glance);
    }
    for (profile, team, detonation) in removed {
        let script = profile.script();
        aftermath::apply_detonation(context, profile.holder(), &script.effects, &detonation);
        if let Some(prefab) = profile.released.as_ref().filter(|_| !detonation.released.is_empty())
        {
            let mut side = script.side.clone();
            *side.team = team;
            let from = LaunchSettings { side: &side, ..LaunchSettings::of_carrier(script) };
            aftermath::release(context, prefab, &from, &detonation);
        }
    }
    true
}

impl Batch {
    fn take_off(&mut self, context: &mut SceneContext) {
        for &id in &self.new {
            let Some(rocket) = self.rockets.get_mut(id).filter(|it| !it.state.is_flying) else {
                continue;
            };
            let (departure, position) =
                (rocket.state.departure.get(), rocket.state.flight.position);
            let space = departure.space.unwrap_or_else(|| space_in_scene(rocket, context.field()));
            let profile = self.profiles.in_flight(context, &rocket.profile, space);
            rocket.profile = profile.clone();

            let seed = &mut rocket.state.departure.get_mut().seed;
            seed.get_or_insert_with(|| context.seed_at::<Rocket>(&profile.name, position));
            let forward = rocket.forward();
            let heading = departure.heading.and_then(|it| unit(space.flatten(it)));
            let rotation = facing(forward, heading.unwrap_or(forward), space);
            let start = StartPose { space, position, rotation, nose: profile.prefab.info.nose };
            let (settings, state) = rocket.split(id);
            start_flight(context, &settings, state, start, |_| {
                Some(profile.prefab.prefab.resource_uuid())
            });
            self.visuals.start_trail(rocket);
        }
    }

    /// Carries out the orders that need the battlefield.
    fn obey(&mut self, context: &mut SceneContext, pending: &mut Pending) {
        for (id, order) in std::mem::take(&mut self.orders) {
            let Some(rocket) = self.rockets.get_mut(id).filter(|it| !it.state.has_ended) else {
                continue;
            };
            let (settings, state) = rocket.split(id);
            match order {
                RocketCommand::Correct(snapshot) => {
                    if orders::correct(state, settings.forward, &snapshot) {
                        rocket.own.team = snapshot.team;
                    }
                    continue;
                }
                RocketCommand::End(outcome) => {
                    pending.ended.push((
                        id,
                        Box::new(end_as_told(&settings, state, context.field(), &outcome)),
                    ));
                }
                _ => {
                    let end =
                        end_in_the_air(&settings, state, context.field(), Ending::Expired, 0.0);
                    context.announce_outcome(0.0, end.outcome);
                    self.remove(id);
                }
            }
            context.field_mut().incoming.retire(id);
        }
    }

    fn step_flying(&mut self, context: &mut SceneContext, pending: &mut Pending) {
        let (field, dt, rows) = (context.field(), context.dt, self.rockets.rows_mut());
        self.eventful.resize_with(rows.len().div_ceil(SHARE).max(self.eventful.len()), Vec::new);
        let step_share = |(share, eventful): (&mut [(NodeHandle, BatchedRocket)], &mut Vec<_>)| {
            for (index, (id, rocket)) in
                share.iter_mut().enumerate().filter(|(_, it)| is_due(&it.1))
            {
                // Only the scene knows where a node that is no target is, and threads cannot share it.
                if rocket.state.lock.target.plain_node(field).is_some() {
                    eventful.push((index, None));
                    continue;
                }
                let (settings, state) = rocket.split(*id);
                let tick = step::step(&settings, state, field, None, dt);
                if !tick.is_uneventful() {
                    eventful.push((index, Some(tick)));
                }
            }
        };
        threads::for_each(rows.chunks_mut(SHARE).zip(&mut self.eventful), step_share);

        for (share, eventful) in rows.chunks_mut(SHARE).zip(&mut self.eventful) {
            for (index, tick) in eventful.drain(..) {
                let (id, rocket) = &mut share[index];
                let tick = tick.unwrap_or_else(|| step_alone(context, *id, rocket));
                if rocket.state.has_ended {
                    context.field_mut().incoming.retire(*id);
                }
                announce(context, *id, rocket, tick, pending);
            }
        }
    }

    /// Tells the battlefield and the trails where the rockets' step has left them.
    fn record_flying(&mut self, field: &mut Battlefield) {
        let flying = || self.rockets.iter().filter(|(_, it)| is_due(it));
        let mut report = || {
            for (id, rocket) in flying() {
                step::report(&rocket.settings(id), &rocket.state, &RocketTick::default(), field);
            }
        };
        let mut lay_trails = || flying().for_each(|(_, rocket)| self.visuals.lay_trail(rocket));
        if self.rockets.len() <= SHARE {
            report();
            lay_trails();
        } else {
            let jobs: [&mut (dyn FnMut() + Send); 2] = [&mut report, &mut lay_trails];
            threads::for_each(jobs.into_iter(), |job| job());
        }
    }
}

/// False for a rocket that has yet to take its first step, or that an order has just ended.
#[inline]
fn is_due(rocket: &BatchedRocket) -> bool {
    !rocket.state.departure.is_set() && !rocket.state.has_ended
}

fn step_alone(context: &SceneContext, id: NodeHandle, rocket: &mut BatchedRocket) -> RocketTick {
    let plain_node = rocket.state.lock.target.plain_node(context.field());
    let plain_node = plain_node.and_then(|node| sighting(context.graph(), node));
    let (settings, state) = rocket.split(id);
    step::step(&settings, state, context.field(), plain_node.as_ref(), context.dt)
}

fn announce(
    context: &mut SceneContext,
    id: NodeHandle,
    rocket: &BatchedRocket,
    tick: RocketTick,
    pending: &mut Pending,
) {
    aftermath::announce_tick(context, id.into(), rocket.profile.holder(), &tick);
    pending.glances.extend(tick.glances.iter().map(|it| (rocket.profile.clone(), *it)));
    pending.ended.extend(tick.detonation.map(|detonation| (id, detonation)));
}

/// The space of a rocket that was launched from code, and whose prefab does not say.
fn space_in_scene(rocket: &BatchedRocket, field: &Battlefield) -> Space {
    let prefab = &rocket.profile.prefab;
    let data = prefab.prefab.data_ref();
    let graph = data.as_loaded_ref().map(|it| &it.get_scene().graph);
    let space =
        graph.map(|it| space_of(it, prefab.info.node, SpaceHints::default(), &field.colliders));
    space.unwrap_or_default()
}
