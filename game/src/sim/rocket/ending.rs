//! The end of a flight: its outcome, its blast, its effect and the rockets that it releases.

use super::{
    collision::Contact,
    pilot::Stop,
    spec::RocketSpec,
    state::{RocketState, Stage},
};
use crate::{
    api::{
        events::EventKind,
        messages::{Cause, Ending, Outcome},
        rocket_id::RocketId,
    },
    settings::{plain::Prefab, warhead::Release},
    sim::{
        action::Action,
        battlefield::{
            actor::{Relation, TargetKind},
            Battlefield,
        },
        geometry::{is_finite, unit, Pose, Vec3},
        hit::{
            attack::{Area, Attack, HitExtras},
            blast::{explode, Blast},
        },
        node_map::NodeHandle,
        rocket::{
            cluster::{release, Opening},
            server_link::ServerEnding,
            warhead::attack_of,
        },
    },
};

/// How, when and where a rocket ends. Points are flat in 2D.
#[derive(Debug, Clone, Copy)]
pub struct Finish {
    pub ending: Ending,
    /// Seconds into the step.
    pub delay: f32,
    point: Vec3,
    normal: Vec3,
    /// What it touched, or what set off its fuse.
    collider: NodeHandle,
    is_on_surface: bool,
    /// The collider that takes the full damage, and the point on it.
    struck: Option<(NodeHandle, Vec3)>,
}

impl Finish {
    /// Where the rocket is, without its having touched anything.
    pub fn in_the_air(
        rocket: &RocketSpec,
        state: &RocketState,
        ending: Ending,
        delay: f32,
    ) -> Self {
        Self {
            ending,
            delay,
            point: state.flight.position,
            normal: state.rest().map_or(-state.heading(rocket), |rest| rest.normal),
            collider: NodeHandle::NONE,
            is_on_surface: false,
            struck: None,
        }
    }

    /// What a server would say of it.
    pub fn as_told(&self) -> ServerEnding {
        let Self { ending, point: position, normal, collider, .. } = *self;
        ServerEnding { ending, position, normal, collider }
    }

    /// Where a flight has stopped.
    pub fn of_stop(
        rocket: &RocketSpec,
        state: &RocketState,
        battlefield: &Battlefield,
        stop: Stop<Contact>,
        delay: f32,
    ) -> Self {
        let in_the_air = |ending| Self::in_the_air(rocket, state, ending, delay);
        let contact = match stop {
            Stop::Expired if rocket.abilities.timed_fuse.is_some() => {
                return in_the_air(Ending::Exploded(Cause::TimedFuse))
            }
            Stop::Expired => return in_the_air(Ending::Expired),
            Stop::Overshot => return in_the_air(Ending::Exploded(Cause::Overshot)),
            Stop::Arrived => return in_the_air(Ending::Exploded(Cause::Arrived)),
            Stop::Touched(contact) => contact,
        };

        let hit = contact.hit;
        let owner = battlefield.actors.get(hit.owner);
        let mut finish = in_the_air(match contact.relation {
            _ if !state.is_armed(rocket) => Ending::Exploded(Cause::Unarmed),
            _ if owner.is_some_and(|owner| owner.kind() == TargetKind::Decoy) => {
                Ending::Exploded(Cause::Decoy)
            }
            Relation::Enemy => Ending::Hit(hit.owner),
            Relation::Friend => Ending::Exploded(Cause::Friend),
            Relation::Scenery => Ending::Exploded(Cause::Environment),
        });
        finish.collider = hit.collider;
        finish.is_on_surface = true;
        if !contact.is_near_miss {
            finish.point = hit.point;
            finish.normal = hit.normal;
        }
        // A fuse with no blast would otherwise do nothing.
        if !contact.is_near_miss || rocket.warhead.blast_radius == 0.0 {
            finish.struck = Some((hit.collider, hit.point));
        }
        finish
    }

    /// Where a mine lies, when an enemy has come near.
    pub fn of_trigger(
        rocket: &RocketSpec,
        state: &RocketState,
        enemy: NodeHandle,
        struck: (NodeHandle, Vec3),
    ) -> Self {
        let finish = Self::in_the_air(rocket, state, Ending::Hit(enemy), 0.0);
        Self { collider: struck.0, struck: Some(struck), ..finish }
    }

    /// As a server says.
    pub fn from_server(rocket: &RocketSpec, state: &RocketState, server: &ServerEnding) -> Self {
        let space = state.flight.space;
        let mut finish = Self::in_the_air(rocket, state, server.ending, 0.0);
        if is_finite(server.position) {
            finish.point = space.flatten(server.position);
        }
        let has_touched = server.collider.is_some()
            || matches!(
                server.ending,
                Ending::Hit(_) | Ending::Exploded(Cause::Environment | Cause::Friend)
            );
        if let (Some(normal), true) = (unit(space.flatten(server.normal)), has_touched) {
            finish.normal = normal;
            finish.collider = server.collider;
            finish.struck = Some((server.collider, finish.point));
            finish.is_on_surface = true;
        }
        finish
    }
}

/// Ends a rocket with no blast and no effect.
#[cold]
pub fn vanish(rocket: &RocketSpec, state: &mut RocketState, delay: f32, actions: &mut Vec<Action>) {
    announce(
        rocket,
        state,
        &Finish::in_the_air(rocket, state, Ending::Expired, delay),
        0.0,
        actions,
    );
}

/// Ends a rocket, with all that follows from that.
#[cold]
pub fn end(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    finish: &Finish,
    actions: &mut Vec<Action>,
) {
    let is_harmless =
        matches!(finish.ending, Ending::Expired | Ending::Exploded(Cause::ShotDown | Cause::Split));
    let explodes = !is_harmless && state.is_armed(rocket);
    let radius = if explodes { rocket.warhead.blast_radius } else { 0.0 };
    let point = state.on_layer(finish.point);
    announce(rocket, state, finish, radius, actions);

    if explodes && (!state.origin.is_replica || rocket.abilities.status.is_some()) {
        let direction = state.velocity(rocket);
        let Finish { normal, struck, .. } = *finish;
        let blast = Blast { point, normal, direction, radius, struck, spared: state.pierced() };
        explode(battlefield, &attack_of(rocket, state, finish.delay), &blast, actions);
    }

    if explodes {
        leave_area(rocket, state, finish, actions);
    }
    let (label, effect) = match finish.ending {
        Ending::Hit(_) => ("Effects > Hit", &rocket.effects.hit),
        Ending::Exploded(_) => ("Effects > Explosion", &rocket.effects.explosion),
        Ending::Expired => ("Effects > Expiry", &rocket.effects.expiry),
    };
    if let Some(prefab) = effect.as_ref().map(Prefab::resource) {
        let pose = if finish.is_on_surface {
            Pose::on_surface(point, finish.normal, state.flight.space)
        } else {
            Pose::upright(point)
        };
        actions.push(Action::Effect { prefab, pose, field: rocket.prefab_field("Rocket", label) });
    }

    let victim = if let Ending::Hit(victim) = finish.ending { victim } else { NodeHandle::NONE };
    let opens = match rocket.abilities.cluster.as_ref().map(|cluster| cluster.release) {
        Some(Release::OnDetonation) => explodes,
        Some(Release::OnEachHit) => explodes && victim.is_some(),
        _ => finish.ending == Ending::Exploded(Cause::Split),
    };
    if opens {
        let surface = (finish.is_on_surface && victim.is_none()).then_some(finish.normal);
        let opening = Opening { point: finish.point, surface, victim, delay: finish.delay };
        release(rocket, state, &opening, actions);
    }
}

fn leave_area(
    rocket: &RocketSpec,
    state: &RocketState,
    finish: &Finish,
    actions: &mut Vec<Action>,
) {
    let Some(area) = &rocket.abilities.lasting_area else {
        return;
    };
    let status = rocket.abilities.status.clone();
    let attack = Attack {
        damage: area.damage_per_second,
        extras: HitExtras { status, ..HitExtras::default() }.shared(),
        ..attack_of(rocket, state, 0.0)
    };
    // On the surface itself, that would be cover for both its sides.
    let centre = state.on_layer(finish.point + finish.normal * (0.02 * area.radius));
    actions.push(Action::LeaveArea(Box::new(Area {
        attack,
        centre,
        radius: area.radius,
        seconds_left: area.duration,
        effect: area.effect.clone(),
        until_pulse: 0.0,
    })));
}

fn announce(
    rocket: &RocketSpec,
    state: &mut RocketState,
    finish: &Finish,
    blast_radius: f32,
    actions: &mut Vec<Action>,
) {
    state.stage = Stage::Ended;
    let id = RocketId::from(state.id);
    let outcome = Outcome {
        ending: finish.ending,
        rocket: id.node(),
        rocket_id: id,
        launcher: state.origin.launcher,
        shooter: state.origin.shooter,
        team: state.team,
        position: state.on_layer(finish.point),
        normal: finish.normal,
        collider: finish.collider,
        blast_radius,
        damage_type: rocket.damage_type.as_str(),
    };
    actions.push(Action::Event { delay: finish.delay, kind: EventKind::Ended(outcome) });
}
