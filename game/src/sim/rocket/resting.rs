//! Mines and grenades, which come to rest and wait.

use super::{
    collision::{Contact, RocketCollisions},
    ending::Finish,
    pilot::Stop,
    seeker::hunter,
};
use crate::{
    settings::abilities::MineSpec,
    sim::{
        battlefield::{actor::Relation, colliders::SweepHit, Battlefield},
        geometry::{rounding_at, Vec3},
        node_map::NodeHandle,
        rocket::{
            flight::Flight,
            flight_inputs::FlightGoal,
            spec::RocketSpec,
            state::{Rest, RocketState},
            warhead::attack_of,
        },
    },
};

/// False if a contact sets the rocket off instead.
pub fn land(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    contact: &Contact,
) -> bool {
    let stays = rocket.abilities.mine.is_some()
        || rocket.abilities.timed_fuse.as_ref().is_some_and(|fuse| match contact.relation {
            Relation::Enemy => !fuse.on_enemy && !contact.is_near_miss,
            Relation::Friend | Relation::Scenery => !fuse.on_scenery,
        });
    let Some(support) = battlefield.colliders.get(contact.hit.collider).filter(|_| stays) else {
        return false;
    };
    let SweepHit { point, normal, .. } = contact.hit;
    // It lies just clear, so that the surface is no cover from its blast.
    let gap = (1.1 * rocket.radius).max(0.005 * rocket.warhead.blast_radius);
    state.flight.position = point + normal * (gap + 16.0 * rounding_at(point));
    let offset = state.flight.position - state.flight.space.flatten(support.position);
    let offset = support.rotation.inverse_transform_vector(&offset);
    come_to_rest(state, Rest { collider: support.node, offset, normal, since: state.flight.age });
    true
}

/// Stops a mine where it is.
pub fn stop_in_the_air(rocket: &RocketSpec, state: &mut RocketState) {
    let normal = -state.heading(rocket);
    come_to_rest(state, Rest { normal, since: state.flight.age, ..Rest::default() });
}

fn come_to_rest(state: &mut RocketState, rest: Rest) {
    state.switch_target(NodeHandle::NONE);
    state.flight.speed = 0.0;
    state.flight.drift = Vec3::zeros();
    state.abilities.get_or_insert_default().rest = Some(rest);
}

/// Seconds until a mine that does not fall gets to where it was thrown. None for any other rocket.
#[inline]
pub fn seconds_to_stop(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    goal: Option<&FlightGoal>,
) -> Option<f32> {
    let mine = rocket.abilities.mine.as_ref().filter(|_| !rocket.motor.falls())?;
    let Flight { position, space, age, .. } = state.flight;
    let route = battlefield.route_ahead(state.lock.target.node, space);

    let seconds_to =
        |distance: f32| if rocket.motor.speed > 0.0 { distance / rocket.motor.speed } else { 0.0 };
    let flight_seconds = || {
        let Some(FlightGoal { motion, .. }) = goal else {
            return seconds_to(mine.throw_distance);
        };
        // The turret has aimed at where the target will be once the mine is live.
        (0..4).fold(0.0, |seconds, _| {
            let ahead = seconds + mine.arming_time;
            let travel = route.map_or_else(|| motion.travel(ahead), |route| route.travel(ahead));
            seconds_to((motion.position + travel - position).norm())
        })
    };
    let stop_at = state
        .abilities
        .get_or_insert_default()
        .stop_at
        .get_or_insert_with(|| age + flight_seconds());
    Some((*stop_at - age).max(0.0))
}

/// The step of a rocket at rest. An error is how it ends.
#[cold]
pub fn wait(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    rest: Rest,
    dt: f32,
) -> Result<(), Finish> {
    let space = state.flight.space;
    if let Some(support) = battlefield.colliders.get(rest.collider) {
        state.flight.position = space.flatten(support.position + support.rotation * rest.offset);
    } else if rest.collider.is_some() && rocket.motor.falls() {
        state.abilities.get_or_insert_default().rest = None;
    }
    if let Some(mine) = &rocket.abilities.mine {
        let is_live = state.flight.age - rest.since >= mine.arming_time && state.is_armed(rocket);
        if let Some(finish) = is_live.then(|| trigger(rocket, state, battlefield, mine)).flatten() {
            return Err(finish);
        }
    }
    let life_left = (rocket.motor.lifetime - state.flight.age).max(0.0);
    state.flight.age += dt.min(life_left);
    if life_left <= dt {
        return Err(Finish::of_stop(rocket, state, battlefield, Stop::Expired, life_left));
    }
    Ok(())
}

/// The end that the nearest enemy in reach gives a mine.
fn trigger(
    rocket: &RocketSpec,
    state: &RocketState,
    battlefield: &Battlefield,
    mine: &MineSpec,
) -> Option<Finish> {
    let Battlefield { actors, colliders, .. } = battlefield;
    let Flight { position, space, .. } = state.flight;
    let hunter = hunter(rocket, state);
    let collisions = RocketCollisions::new(rocket, state, battlefield);
    let reached =
        actors.near(space, position, mine.trigger_radius, &rocket.kinds).filter(|enemy| {
            let is_futile = || {
                attack_of(rocket, state, 0.0)
                    .forecast(battlefield, enemy, position, false)
                    .is_futile
            };
            hunter.may_take(actors, enemy)
                && !enemy.target().is_invulnerable
                && !(rocket.harm.is_some() && is_futile())
        });
    let parts =
        reached.flat_map(|enemy| enemy.colliders.iter().filter_map(|part| colliders.get(*part)));
    let points = parts.filter_map(|part| {
        let point = part.nearest(space, position, mine.trigger_radius, 0.0)?;
        let is_exposed = collisions.is_exposed(position, point, part.owner)
            || collisions.is_exposed(position, part.motion.position, part.owner);
        is_exposed.then(|| ((point - position).norm(), part, point))
    });
    let (_, part, point) =
        points.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.rank.cmp(&b.1.rank)))?;
    Some(Finish::of_trigger(rocket, state, part.owner, (part.node, point)))
}
