//! From a launch request to a rocket that flies.

use super::{
    collision::RocketCollisions,
    flight::Flight,
    ground::{launch_heading, Turning},
    launch::LaunchRequest,
    spec::RocketSpec,
    state::{RocketState, Stage},
};
use crate::{
    api::{
        events::{EventKind, Launch},
        rocket_id::RocketId,
    },
    sim::{
        action::Action,
        battlefield::{actor::Relation, colliders::Layer, Battlefield},
        geometry::{facing, is_finite, rounding_at, shortest_turn, unit, Pose, Space, Vec3},
        launch_target::LaunchTarget,
        node_map::NodeHandle,
    },
};

/// The state of a rocket that has been fired, and has yet to take off. None if the request is not
/// finite, or has no direction.
pub fn launched(rocket: &RocketSpec, request: &LaunchRequest) -> Option<RocketState> {
    let mut departure = request.departure;
    departure.space = rocket.space.or(departure.space);
    if let Some(normal) = departure.surface.take() {
        // A ball that starts within a hundredth of a step of a surface touches it.
        let gap = 1.2 * rocket.radius + 2e-4 * rocket.motor.speed;
        departure.position += normal * (gap + 16.0 * rounding_at(departure.position));
    }
    let space = departure.space.unwrap_or_default();
    let heading = unit(space.flatten(departure.heading))?;
    if !is_finite(departure.position + departure.added_velocity) {
        return None;
    }

    let mut state = RocketState {
        stage: Stage::Launched,
        team: request.team.unwrap_or(rocket.side.team),
        origin: request.origin,
        departure: Some(Box::new(departure)),
        ..RocketState::default()
    };
    if departure.spared.is_some() {
        let abilities = state.abilities.get_or_insert_default();
        abilities.pierced.push(departure.spared);
        abilities.is_first_spared = true;
    }
    let rotation = facing(rocket.forward(space), heading, space);
    start_flight(rocket, &mut state, space, Pose { position: departure.position, rotation });
    match request.target {
        LaunchTarget::Any => {}
        LaunchTarget::LeastChased => state.lock.spreads = true,
        LaunchTarget::Chosen(part) | LaunchTarget::Ordered(part) => {
            state.lock.take(part.node);
            state.lock.target.offset = part.offset;
            state.lock.is_ordered = matches!(request.target, LaunchTarget::Ordered(_));
        }
        LaunchTarget::Point(point) => state.chase_point(rocket, point, Vec3::zeros()),
        LaunchTarget::MovingPoint { point, velocity } => state.chase_point(rocket, point, velocity),
        LaunchTarget::Guided(guide) => state.follow(guide),
    }
    Some(state)
}

/// Where the node of a rocket that has been fired starts, in a space.
pub fn launch_pose(rocket: &RocketSpec, state: &RocketState, space: Space) -> Pose {
    let departure = state.departure.as_deref().copied().unwrap_or_default();
    let forward = rocket.forward(space);
    let heading = unit(space.flatten(departure.heading)).unwrap_or(forward);
    Pose { position: departure.position, rotation: facing(forward, heading, space) }
}

/// Starts the flight from the pose of the rocket's node. `seed` is for a rocket that was given none.
pub fn take_off(
    rocket: &RocketSpec,
    state: &mut RocketState,
    battlefield: &Battlefield,
    space: Space,
    mut pose: Pose,
    seed: impl FnOnce() -> u64,
    actions: &mut Vec<Action>,
) {
    state.flight.space = space;
    if state.origin.shooter.is_none() && state.origin.depth == 0 {
        state.origin.shooter = caster_at(rocket, state, battlefield, pose.position);
    }
    state.origin.team = state.team;
    if rocket.steering.can_turn() && rocket.steering.avoid_ground && battlefield.has_scenery {
        raise_off_the_ground(rocket, state, battlefield, &mut pose);
    }
    start_flight(rocket, state, space, pose);
    state.stage = Stage::Flying;

    let departure = state.departure.get_or_insert_default();
    departure.position = pose.position;
    // With no barrel, the tip may still poke through a wall.
    departure.pivot.get_or_insert(pose.position);
    state.pilot.seed = *departure.seed.get_or_insert_with(seed);

    let id = RocketId::from(state.id);
    let parent = RocketId::from(departure.parent);
    let launch = Launch {
        rocket: id.node(),
        rocket_id: id,
        launcher: state.origin.launcher,
        turret: state.origin.turret,
        carrier: parent.node(),
        carrier_id: departure.parent.is_some().then_some(parent),
        team: state.team,
        position: pose.position,
    };
    actions.push(Action::Event { delay: departure.delay, kind: EventKind::Launched(launch) });
}

fn start_flight(rocket: &RocketSpec, state: &mut RocketState, space: Space, pose: Pose) {
    let tip = pose.position + pose.rotation * rocket.forward(space) * rocket.nose;
    state.flight = Flight::new(space, tip, pose.rotation, rocket.motor.first_speed());
    state.layer = pose.position.z;
    if let Some(departure) = &state.departure {
        let inherited = departure.velocity * rocket.motor.inherit_velocity;
        state.flight.drift = space.flatten(inherited + departure.added_velocity);
    }
}

/// Turns a rocket that would meet the ground before it could steer.
fn raise_off_the_ground(
    rocket: &RocketSpec,
    state: &RocketState,
    battlefield: &Battlefield,
    pose: &mut Pose,
) {
    let space = state.flight.space;
    let mut axis = state.departure.as_ref().and_then(|departure| departure.axis);
    if let (Some(target), true) =
        (battlefield.actors.get(state.lock.target.node), state.origin.turret.is_some())
    {
        let aim_point = target.motion.position + state.lock.target.offset;
        axis = unit(space.flatten(aim_point - pose.position)).or(axis);
    }
    let Some(axis) = axis else {
        return;
    };

    let motor = &rocket.motor;
    let turning = Turning {
        space,
        position: space.flatten(pose.position),
        heading: space.flatten(pose.rotation * rocket.forward(space)),
        speed: motor.speed,
        turn_radius: rocket.steering.turn_radius(motor.speed),
        radius: rocket.radius,
    };
    let straight =
        rocket.nose + motor.distance_after(rocket.steering.delay.max(motor.ignition_delay));
    let collisions = RocketCollisions::new(rocket, state, battlefield);
    let raised = launch_heading(&turning, axis, straight, &collisions);
    pose.rotation = shortest_turn(turning.heading, raised, space) * pose.rotation;
}

/// The character or vehicle that a rocket with no shooter was put inside, unless that is an enemy.
fn caster_at(
    rocket: &RocketSpec,
    state: &RocketState,
    battlefield: &Battlefield,
    point: Vec3,
) -> NodeHandle {
    let space = state.flight.space;
    let casters =
        battlefield.colliders.around(&Layer::SOLID, space, point, 0.0).filter_map(|collider| {
            let actor = battlefield.actors.target(collider.owner);
            let can_cast = match actor {
                Some(actor) => actor.relation(state.side(rocket)) != Relation::Enemy,
                None => collider.is_movable,
            };
            let is_caster = can_cast
                && !collider.surface.is_shield()
                && !collider.is_under(state.id)
                && collider.contains(space, point);
            is_caster.then(|| (collider.rank, actor.map_or(collider.body, |actor| actor.node)))
        });
    casters.min().map(|(_, node)| node).unwrap_or_default()
}
