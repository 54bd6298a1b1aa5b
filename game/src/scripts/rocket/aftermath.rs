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
        bounce::Bounce,
        context::{Holder, PrefabField},
        effect::play_effect,
        pierce::Pierce,
        prelude::*,
    },
    settings::warhead::Effects,
    sim::rocket::{detonation::Detonation, glance::Glance, seeker::NewLock, step::RocketTick},
};

/// Logs and announces all of a tick but its glances and its detonation.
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

/// Hurts the enemy that a rocket has pierced, and shows the effect of that or of a bounce.
pub fn apply_glance(
    context: &mut SceneContext,
    holder: Holder,
    (pierce, bounce): (&Option<Pierce>, &Option<Bounce>),
    glance: &Glance,
) {
    if let Some(damage) = glance.damage {
        context.deal_damage(damage);
    }
    let pose = Pose { position: glance.position, rotation: glance.effect_rotation };
    match (pierce, bounce) {
        (Some(pierce), _) if glance.victim.is_some() => {
            play_effect(context, PrefabField::of::<Pierce>(holder, "Effect"), &pierce.effect, pose)
        }
        (_, Some(bounce)) => {
            play_effect(context, PrefabField::of::<Bounce>(holder, "Effect"), &bounce.effect, pose)
        }
        _ => {}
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
