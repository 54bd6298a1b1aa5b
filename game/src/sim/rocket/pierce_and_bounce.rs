//! Contacts that a rocket survives: it pierces an enemy, or bounces off scenery.

use super::{
    collision::Contact, seeker::leave_pierced_target, spec::RocketSpec, state::RocketState,
    warhead::attack_of,
};
use crate::{
    api::events::{EventKind, RocketContact},
    settings::{plain::Prefab, warhead::Release},
    sim::{
        action::Action,
        battlefield::{
            actor::{Relation, TargetKind},
            Battlefield,
        },
        geometry::{rounding_at, unit, Pose},
        hit::line::HitSite,
        prefab_field::PrefabField,
        rocket::cluster::{release, Opening},
    },
};

/// A bounce leaves the rocket this many seconds of flight off the surface, so that its next sweep
/// starts clear.
const STAND_OFF_SECONDS: f32 = 2e-4;

/// False if the rocket does not go through this. `delay` is in seconds into the step.
pub fn pierce(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    contact: &Contact,
    delay: f32,
    actions: &mut Vec<Action>,
) -> bool {
    let Some(pierce) = &rocket.abilities.pierce else {
        return false;
    };
    let hit = contact.hit;
    let is_decoy =
        battlefield.actors.get(hit.owner).is_some_and(|owner| owner.kind() == TargetKind::Decoy);
    let is_shield = battlefield
        .colliders
        .get(hit.collider)
        .is_some_and(|collider| collider.surface.is_shield());
    let spared = state.abilities.as_ref().is_some_and(|abilities| abilities.is_first_spared);
    let can_pierce = state.pierced().len() < pierce.count as usize + usize::from(spared)
        && contact.relation == Relation::Enemy
        && !(contact.is_near_miss || is_decoy || is_shield)
        && state.is_armed(rocket);
    if !can_pierce {
        return false;
    }

    let struck = describe(state, contact);
    actions.push(Action::Event { delay, kind: EventKind::Pierced(struck) });
    let site = HitSite {
        victim: hit.owner,
        collider: hit.collider,
        point: struck.position,
        normal: hit.normal,
        direction: unit(state.velocity(rocket)).unwrap_or_default(),
        blast_share: None,
    };
    attack_of(rocket, state, delay).strike(battlefield, &site, actions);
    if rocket
        .abilities
        .cluster
        .as_ref()
        .is_some_and(|cluster| cluster.release == Release::OnEachHit)
    {
        let opening = Opening { point: hit.point, surface: None, victim: hit.owner, delay };
        release(rocket, state, &opening, actions);
    }
    show(state, &struck, &pierce.effect, rocket.prefab_field("Pierce", "Effect"), actions);

    state.abilities.get_or_insert_default().pierced.push(hit.owner);
    if hit.owner == state.lock.target.node {
        leave_pierced_target(rocket, state);
    }
    true
}

/// False if the rocket does not bounce off this. `delay` is in seconds into the step.
pub fn bounce(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    contact: &Contact,
    delay: f32,
    actions: &mut Vec<Action>,
) -> bool {
    let bounces = state.abilities.as_ref().map_or(0, |abilities| abilities.bounces);
    let Some(bounce) = rocket.abilities.bounce.as_ref().filter(|bounce| bounces < bounce.count)
    else {
        return false;
    };
    let hit = contact.hit;
    let space = state.flight.space;
    let surface = battlefield.colliders.get(hit.collider);
    let carried =
        space.flatten(surface.map(|surface| surface.velocity_at(hit.point)).unwrap_or_default());
    let closing = state.velocity(rocket) - carried;
    let Some((way, normal)) = unit(closing).zip(unit(hit.normal)) else {
        return false;
    };
    // Scenery that has health is there to be shot.
    let can_be_hurt = battlefield.actors.get(hit.owner).is_some_and(|owner| owner.is_alive());
    let steepness = (-way.dot(&normal)).min(1.0).asin().to_degrees();
    if contact.relation != Relation::Scenery
        || can_be_hurt
        || !(0.0..=bounce.max_angle).contains(&steepness)
    {
        return false;
    }

    let struck = describe(state, contact);
    actions.push(Action::Event { delay, kind: EventKind::Bounced(struck) });
    show(state, &struck, &bounce.effect, rocket.prefab_field("Bounce", "Effect"), actions);

    state.abilities.get_or_insert_default().bounces += 1;
    state.flight.rebound(rocket.forward(space), normal, carried, bounce.elasticity);
    let stand_off = STAND_OFF_SECONDS * closing.norm() + 0.01 * rocket.radius;
    state.flight.position += normal * (stand_off + 16.0 * rounding_at(hit.point));
    state.pilot.new_approach();
    true
}

fn describe(state: &RocketState, contact: &Contact) -> RocketContact {
    RocketContact {
        rocket_id: state.id.into(),
        victim: contact.hit.owner,
        collider: contact.hit.collider,
        position: state.on_layer(contact.hit.point),
        normal: contact.hit.normal,
    }
}

fn show(
    state: &RocketState,
    struck: &RocketContact,
    effect: &Option<Prefab>,
    field: PrefabField,
    actions: &mut Vec<Action>,
) {
    if let Some(prefab) = effect.as_ref().map(Prefab::resource) {
        let pose = Pose::on_surface(struck.position, struck.normal, state.flight.space);
        actions.push(Action::Effect { prefab, pose, field });
    }
}
