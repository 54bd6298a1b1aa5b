//! The end of a flight: its outcome, who is hurt and pushed, and the rockets that are released.

use super::{
    cluster::MAX_CLUSTER_DEPTH,
    collision::{Contact, RocketCollisions},
    cover::BlastCover,
    flight::FlightEnd,
    launch::{Departure, LaunchOrigin, LaunchRequest, LaunchTarget, SalvoPlace},
    state::{on_layer, RocketSettings, RocketState},
};
use crate::{
    messages::{Cause, Damage, Ending, Outcome, Payload},
    rocket_id::RocketId,
    settings::warhead::Release,
    sim::{
        battlefield::{
            actors::{Relation, TargetKind},
            colliders::{Layer, SweepHit},
            Battlefield,
        },
        geometry::{is_finite, shortest_turn, unit, Rotation, Vec3},
        node_map::NodeHandle,
        random::derive_seed,
    },
};
use fyrox::fxhash::FxHashMap;

/// How far off a struck surface a blast starts, so that the surface is no cover for its own side.
const STAND_OFF: f32 = 0.02;

/// Everything that the caller of a step has to do when a rocket ends.
#[derive(Debug, Clone)]
pub struct Detonation {
    /// Seconds into the tick.
    pub delay: f32,
    pub outcome: Outcome,
    /// Nearest victim first.
    pub damage: Vec<Damage>,
    pub impulses: Vec<Impulse>,
    /// The rockets that a cluster releases.
    pub released: Vec<LaunchRequest>,
    /// For the effect, whose +Y points out of the surface that was struck.
    pub effect_rotation: Rotation,
}

#[derive(Debug, Clone, Copy)]
pub struct Impulse {
    pub body: NodeHandle,
    pub impulse: Vec3,
}

/// How, when and where a rocket ends. Points are flat in 2D.
struct Impact {
    ending: Ending,
    delay: f32,
    point: Vec3,
    normal: Vec3,
    contact: Option<Contact>,
}

/// The nearest point of something that the warhead reaches.
#[derive(Clone, Copy)]
struct Reached {
    collider: NodeHandle,
    point: Vec3,
    /// None for what was struck.
    distance: Option<f32>,
}

/// What a warhead reaches, each thing once, by its nearest point.
#[derive(Default)]
struct ReachedNodes(FxHashMap<NodeHandle, Reached>);

impl ReachedNodes {
    fn add(&mut self, node: NodeHandle, reached: Reached) {
        let known = self.0.entry(node).or_insert(reached);
        if reached.distance < known.distance {
            *known = reached;
        }
    }

    fn nearest_first(self) -> Vec<(NodeHandle, Reached)> {
        let mut nodes: Vec<_> = self.0.into_iter().collect();
        nodes.sort_by(|(a_node, a), (b_node, b)| {
            let by_distance = a.distance.unwrap_or(-1.0).total_cmp(&b.distance.unwrap_or(-1.0));
            by_distance.then(a_node.cmp(b_node))
        });
        nodes
    }
}

/// Ends a rocket where it is, without its having touched anything.
#[cold]
pub fn end_in_the_air(
    rocket: &RocketSettings,
    state: &mut RocketState,
    field: &Battlefield,
    ending: Ending,
    delay: f32,
) -> Detonation {
    detonate(rocket, state, field, &impact_in_the_air(rocket, state, ending, delay))
}

/// Ends a rocket as a server says that it ended, and hurts nothing.
#[cold]
pub fn end_as_told(
    rocket: &RocketSettings,
    state: &mut RocketState,
    field: &Battlefield,
    told: &Outcome,
) -> Detonation {
    let space = state.flight.space;
    state.origin.is_replica = true;
    if is_finite(told.position) {
        state.flight.position = space.flatten(told.position);
    }
    let mut detonation = end_in_the_air(rocket, state, field, told.ending, 0.0);
    let has_touched = told.collider.is_some()
        || matches!(
            told.ending,
            Ending::Hit(_) | Ending::Exploded(Cause::Environment | Cause::Friend)
        );
    if let Some(normal) = unit(space.flatten(told.normal)).filter(|_| has_touched) {
        (detonation.outcome.normal, detonation.outcome.collider) = (normal, told.collider);
        detonation.effect_rotation = shortest_turn(Vec3::y(), normal, space);
    }
    detonation
}

/// Ends a rocket whose flight has stopped.
#[cold]
pub fn end_flight(
    rocket: &RocketSettings,
    state: &mut RocketState,
    field: &Battlefield,
    end: FlightEnd<Contact>,
    delay: f32,
) -> Detonation {
    let (ending, contact) = match end {
        FlightEnd::Expired => (Ending::Expired, None),
        FlightEnd::Overshot => (Ending::Exploded(Cause::Overshot), None),
        FlightEnd::Arrived => (Ending::Exploded(Cause::Arrived), None),
        FlightEnd::Touched(contact) => (ending_on(rocket, state, field, &contact), Some(contact)),
    };
    let mut impact = Impact { contact, ..impact_in_the_air(rocket, state, ending, delay) };
    if let Some(Contact { hit, is_near_miss: false, .. }) = contact {
        (impact.point, impact.normal) = (hit.point, hit.normal);
    }
    detonate(rocket, state, field, &impact)
}

fn ending_on(
    rocket: &RocketSettings,
    state: &RocketState,
    field: &Battlefield,
    contact: &Contact,
) -> Ending {
    if !is_armed(rocket, state) {
        return Ending::Exploded(Cause::Unarmed);
    }
    if field.actors.get(contact.hit.owner).is_some_and(|it| it.kind() == TargetKind::Decoy) {
        return Ending::Exploded(Cause::Decoy);
    }
    match contact.relation {
        Relation::Enemy => Ending::Hit(contact.hit.owner),
        Relation::Friend => Ending::Exploded(Cause::Friend),
        Relation::Scenery => Ending::Exploded(Cause::Environment),
    }
}

pub(super) fn is_armed(rocket: &RocketSettings, state: &RocketState) -> bool {
    state.flight.age >= *rocket.warhead.arming_delay
}

fn impact_in_the_air(
    rocket: &RocketSettings,
    state: &RocketState,
    ending: Ending,
    delay: f32,
) -> Impact {
    let normal = -state.flight.heading(rocket.forward);
    Impact { ending, delay, point: state.flight.position, normal, contact: None }
}

fn detonate(
    rocket: &RocketSettings,
    state: &mut RocketState,
    field: &Battlefield,
    impact: &Impact,
) -> Detonation {
    state.has_ended = true;
    let space = state.flight.space;
    let outcome = Outcome {
        ending: impact.ending,
        rocket: RocketId::from(rocket.node).node(),
        rocket_id: rocket.node.into(),
        launcher: state.origin.launcher,
        shooter: state.origin.shooter,
        team: rocket.side.team,
        position: on_layer(impact.point, space, rocket.layer),
        normal: impact.normal,
        collider: impact.contact.map_or(NodeHandle::NONE, |contact| contact.hit.collider),
    };
    let effect_rotation = match impact.contact.and(unit(impact.normal)) {
        Some(normal) => shortest_turn(Vec3::y(), normal, space),
        None => Rotation::identity(),
    };

    let is_harmless =
        matches!(impact.ending, Ending::Expired | Ending::Exploded(Cause::ShotDown | Cause::Split));
    let explodes = !is_harmless && is_armed(rocket, state);
    let mut detonation = Detonation {
        delay: impact.delay,
        outcome,
        damage: Vec::new(),
        impulses: Vec::new(),
        released: released_rockets(rocket, state, impact, explodes),
        effect_rotation,
    };
    if explodes && !state.origin.is_replica {
        add_damage(&RocketCollisions::new(rocket, state, field), state, impact, &mut detonation);
    }
    detonation
}

/// The damage to an enemy that a rocket goes through. A replica does none.
pub(super) fn piercing_damage(
    rocket: &RocketSettings,
    state: &RocketState,
    field: &Battlefield,
    hit: &SweepHit,
    delay: f32,
) -> Option<Damage> {
    let struck = Reached { collider: hit.collider, point: hit.point, distance: None };
    let blow = Damage {
        normal: hit.normal,
        delay,
        ..direct_damage(rocket, state, field, hit.owner, &struck)
    };
    (!state.origin.is_replica).then_some(blow)
}

/// The damage to a victim if it were struck at that point.
fn direct_damage(
    rocket: &RocketSettings,
    state: &RocketState,
    field: &Battlefield,
    victim: NodeHandle,
    reached: &Reached,
) -> Damage {
    let surface = field.colliders.get(reached.collider).map(|it| it.surface).unwrap_or_default();
    Damage {
        collider: reached.collider,
        launcher: state.origin.launcher,
        direction: unit(state.flight.velocity(rocket.forward)).unwrap_or_default(),
        payload: Payload::new(&rocket.warhead.damage_type, state.origin.payload),
        victim,
        point: on_layer(reached.point, state.flight.space, rocket.layer),
        shooter: state.origin.shooter,
        team: rocket.side.team,
        rocket: RocketId::from(rocket.node).node(),
        rocket_id: rocket.node.into(),
        ..Damage::new(*rocket.warhead.damage * surface.damage_multiplier())
    }
}

fn add_damage(
    collisions: &RocketCollisions,
    state: &RocketState,
    impact: &Impact,
    detonation: &mut Detonation,
) {
    let RocketCollisions { field, rocket, .. } = *collisions;
    let warhead = rocket.warhead;
    let (mut victims, mut bodies) = (ReachedNodes::default(), ReachedNodes::default());
    let has_blast = *warhead.blast_radius > 0.0;
    if has_blast {
        add_blast_victims(collisions, impact, &mut victims, &mut bodies);
    }
    if let Some(Contact { hit, .. }) = impact.contact.filter(|it| !(it.is_near_miss && has_blast)) {
        let struck = Reached { collider: hit.collider, point: hit.point, distance: None };
        if hit.owner.is_some() {
            victims.add(hit.owner, struck);
        }
        if let Some(collider) = field.colliders.get(hit.collider).filter(|it| it.is_dynamic) {
            bodies.add(collider.body, struck);
        }
    }

    let strength =
        |it: &Reached| it.distance.map_or(1.0, |distance| 1.0 - distance / *warhead.blast_radius);
    let normal = |it: &Reached| unit(impact.point - it.point).unwrap_or(impact.normal);
    for (victim, reached) in victims.nearest_first() {
        let Some(actor) = field.actors.get(victim) else {
            continue;
        };
        let is_spared = actor.relation(rocket.side) == Relation::Friend && !*warhead.friendly_fire;
        if is_spared || actor.kind() == TargetKind::Decoy || state.pierced().contains(&victim) {
            continue;
        }
        let direct = direct_damage(rocket, state, field, victim, &reached);
        let from_blast = reached.distance.and_then(|_| unit(reached.point - impact.point));
        detonation.damage.push(Damage {
            amount: direct.amount * strength(&reached),
            direction: from_blast.or(unit(direct.direction)).unwrap_or(-impact.normal),
            normal: normal(&reached),
            is_direct: reached.distance.is_none(),
            delay: impact.delay,
            ..direct
        });
    }

    if *warhead.impulse > 0.0 {
        for (body, reached) in bodies.nearest_first() {
            let impulse = -normal(&reached) * (*warhead.impulse * strength(&reached));
            detonation.impulses.push(Impulse { body, impulse });
        }
    }
}

/// Adds the actors and the dynamic bodies that are within the blast and not behind cover.
fn add_blast_victims(
    collisions: &RocketCollisions,
    impact: &Impact,
    victims: &mut ReachedNodes,
    bodies: &mut ReachedNodes,
) {
    let RocketCollisions { field, rocket, space, .. } = *collisions;
    let radius = *rocket.warhead.blast_radius;
    let centre = impact.point + impact.normal * STAND_OFF;
    let in_reach =
        field.colliders.around(&Layer::ALL, space, impact.point, radius).filter_map(|collider| {
            let is_spared = collider.is_under(collisions.shooter) && !*rocket.warhead.friendly_fire;
            let can_be_reached = (field.actors.get(collider.owner).is_some()
                || collider.is_dynamic)
                && collider.owner != rocket.node
                && collider.groups & rocket.hit_mask != 0;
            if is_spared || !can_be_reached {
                return None;
            }
            Some((collider, collider.nearest(space, impact.point, radius, impact.delay)?))
        });
    let in_reach: Vec<_> = in_reach.collect();
    let middles = in_reach.iter().map(|(it, _)| space.flatten(it.motion.position - centre).norm());
    let cover = BlastCover::around(collisions, centre, middles.fold(radius + STAND_OFF, f32::max));

    for (collider, point) in in_reach {
        let actor = field.actors.get(collider.owner);
        let distance = (point - impact.point).norm();
        let whole = if actor.is_some() { collider.owner } else { collider.body };
        // A victim's nearest point may be down on the floor while its middle is in plain view.
        let has_cover =
            || cover.hides(point, whole) && cover.hides(collider.motion.position, whole);
        if distance >= radius || *rocket.warhead.cover && has_cover() || cover.shields(point, whole)
        {
            continue;
        }
        let reached = Reached { collider: collider.node, point, distance: Some(distance) };
        if actor.is_some_and(|it| !it.has_hit_boxes || collider.surface.is_hit_box()) {
            victims.add(collider.owner, reached);
        }
        if collider.is_dynamic && !collider.surface.is_shield() {
            bodies.add(collider.body, reached);
        }
    }
}

fn released_rockets(
    rocket: &RocketSettings,
    state: &RocketState,
    impact: &Impact,
    explodes: bool,
) -> Vec<LaunchRequest> {
    let Some(cluster) = rocket.cluster.filter(|_| state.origin.depth < MAX_CLUSTER_DEPTH) else {
        return Vec::new();
    };
    let has_split = impact.ending == Ending::Exploded(Cause::Split);
    if state.origin.is_replica
        || !(has_split || explodes && cluster.release == Release::OnDetonation)
    {
        return Vec::new();
    }

    // Rockets go on the way that their carrier was going, or bounce off what it struck.
    let (position, axis) = match impact.contact {
        None => (impact.point, -impact.normal),
        Some(_) => {
            (impact.point + impact.normal * (cluster.rocket_radius + STAND_OFF), impact.normal)
        }
    };
    let space = state.flight.space;
    let request = |index: u32| LaunchRequest {
        origin: LaunchOrigin { depth: state.origin.depth + 1, team: None, ..state.origin },
        departure: Departure {
            carrier: rocket.node,
            delay: impact.delay,
            space: Some(space),
            seed: Some(derive_seed(state.flight.seed, 100 + u64::from(index))),
            velocity: state.flight.velocity(rocket.forward),
            axis: Some(axis),
            salvo: Some(SalvoPlace {
                id: state.flight.seed,
                index,
                count: cluster.count,
                until_last: 0.0,
            }),
            ..Departure::default()
        },
        position: on_layer(position, space, rocket.layer),
        heading: cluster.heading(axis, index, space),
        target: LaunchTarget::Any,
    };
    (0..cluster.count).map(request).collect()
}
