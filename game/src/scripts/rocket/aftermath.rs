//! Carries out what a rocket's step asks for, whether or not the rocket has a node.

use super::{
    fields::Rocket,
    launch::launch,
    prefab::{LaunchSettings, RocketPrefabInfo},
};
use crate::{
    events::EventKind,
    messages::Ending,
    rocket_id::RocketId,
    scene::{physics::apply_impulse, spawn::Pose},
    scripts::{
        context::{Holder, PrefabField},
        effect::play_effect,
        prelude::*,
    },
    settings::warhead::Effects,
    sim::rocket::{detonation::Detonation, seeker::NewLock, step::RocketTick},
};

/// Logs and announces all of a tick but its detonation.
pub fn announce_tick(context: &mut SceneContext, id: RocketId, holder: Holder, tick: &RocketTick) {
    if let Some(NewLock { target, is_decoy }) = tick.new_lock {
        context.emit(
            tick.start,
            EventKind::Locked { rocket: id.node(), rocket_id: id, target, is_decoy },
        );
    }
    if tick.has_overflowed {
        let problem = "its flight left the range of numbers. Use less extreme settings.";
        context.warn(Rocket::NAME, holder, problem);
    }
}

/// Announces the outcome, hurts and pushes the victims, and shows the effect.
pub fn apply_detonation(
    context: &mut SceneContext,
    holder: Holder,
    effects: &Effects,
    detonation: &Detonation,
) {
    context.announce_outcome(detonation.delay, detonation.outcome);
    for damage in &detonation.damage {
        context.deal_damage(*damage);
    }
    for push in &detonation.impulses {
        if let Ok(body) = context.graph_mut().try_get_node_mut(push.body) {
            apply_impulse(body, push.impulse);
        }
    }

    let (label, effect) = match detonation.outcome.ending {
        Ending::Hit(_) => ("Effects > Hit", &effects.hit),
        Ending::Exploded(_) => ("Effects > Explosion", &effects.explosion),
        Ending::Expired => ("Effects > Expiry", &effects.expiry),
    };
    let pose = Pose { position: detonation.outcome.position, rotation: detonation.effect_rotation };
    play_effect(context, PrefabField::of::<Rocket>(holder, label), effect, pose);
}

/// Launches the rockets that a cluster has released.
pub fn release(
    context: &mut SceneContext,
    prefab: &RocketPrefabInfo,
    from: &LaunchSettings,
    detonation: &Detonation,
) {
    for request in &detonation.released {
        launch(context, prefab, request, from);
    }
}
