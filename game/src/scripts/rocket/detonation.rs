//! The end of a flight: damage, blast, effect, cluster and report.

use super::{Ammo, Contact, Order, Rocket, Source};
use crate::{
    events::EventKind,
    messages::{Cause, Damage, Ending, Outcome, Threat},
    scripts::{
        cluster::{Cluster, Release, DEEPEST_CLUSTER},
        prelude::*,
    },
    settings::Settings,
    sim::{
        flight::Stop,
        geometry::{about, turn_between, unit},
        Rotation,
    },
    world::{
        actors::{Class, Relation},
        physics,
        pose::is_under,
        solids::Probe,
        spawn,
    },
};

/// How far off a struck surface a blast starts, so that the surface does not screen its own side.
const STAND_OFF: f32 = 0.02;

/// Where and when a rocket ends. Points are flat in 2D.
struct Burst {
    ending: Ending,
    delay: f32,
    point: Vec3,
    normal: Vec3,
    contact: Option<Contact>,
}

/// The nearest point of something that a blast reaches.
struct Reached {
    node: NodeHandle,
    point: Vec3,
    distance: f32,
}

fn keep_nearest(list: &mut Vec<Reached>, found: Reached) {
    match list.iter_mut().find(|it| it.node == found.node) {
        Some(known) if found.distance < known.distance => *known = found,
        Some(_) => {}
        None => list.push(found),
    }
}

impl Rocket {
    /// How a flight that stopped this way has ended. `age` is at the stop.
    pub(crate) fn ending(&self, stop: &Stop<Contact>, age: f32, is_decoy: bool) -> Ending {
        Ending::Exploded(match stop {
            Stop::Expired => return Ending::Expired,
            Stop::Overshot => Cause::Overshot,
            Stop::Arrived => Cause::Arrived,
            Stop::Touched(_) if age < *self.warhead.arming_delay => Cause::Unarmed,
            Stop::Touched(_) if is_decoy => Cause::Decoy,
            Stop::Touched(contact) => match contact.relation {
                Relation::Enemy => return Ending::Hit(contact.touch.owner),
                Relation::Friend => Cause::Friend,
                Relation::Scenery => Cause::Environment,
            },
        })
    }

    pub(super) fn explode(&mut self, stage: &mut Stage, delay: f32, cause: Cause) {
        self.finish(stage, &self.in_the_air(Ending::Exploded(cause), delay));
    }

    #[cold]
    pub(super) fn stop(&mut self, stage: &mut Stage, delay: f32, stop: Stop<Contact>) {
        let contact = match stop {
            Stop::Touched(contact) => Some(contact),
            _ => None,
        };
        let struck = contact.and_then(|contact| stage.world.index.actors.get(contact.touch.owner));
        let is_decoy = struck.is_some_and(|actor| actor.profile().class == Class::Decoy);
        let mut burst = self.in_the_air(self.ending(&stop, self.flight.age, is_decoy), delay);
        burst.contact = contact;
        if let Some(Contact { touch, is_near_miss: false, .. }) = contact {
            (burst.point, burst.normal) = (touch.point, touch.normal);
        }
        self.finish(stage, &burst);
    }

    fn in_the_air(&self, ending: Ending, delay: f32) -> Burst {
        let normal = -self.flight.heading(self.forward());
        Burst { ending, delay, point: self.flight.position, normal, contact: None }
    }

    fn finish(&mut self, stage: &mut Stage, burst: &Burst) {
        let outcome = Outcome {
            ending: burst.ending,
            rocket: stage.node,
            launcher: self.source.launcher,
            shooter: self.source.shooter,
            team: *self.side.team,
            position: self.layered(burst.point),
            normal: burst.normal,
            collider: burst.contact.map_or(Handle::NONE, |contact| contact.touch.solid),
        };
        stage.emit(burst.delay, EventKind::Ended(outcome));
        if outcome.launcher.is_some() {
            stage.sender.send_to_target(outcome.launcher, outcome);
        }
        let is_dud = matches!(
            burst.ending,
            Ending::Expired | Ending::Exploded(Cause::Unarmed | Cause::ShotDown | Cause::Split)
        ) || self.flight.age < *self.warhead.arming_delay;
        if !is_dud {
            self.do_damage(stage, burst);
        }
        self.show(stage, burst);
        let roster = &mut stage.world.index.roster;
        roster.retire(stage.node);
        self.open_cluster(stage, burst, is_dud);

        let (roster, graph) = (&mut stage.world.index.roster, &mut stage.scene.graph);
        spawn::remove(graph, stage.node);
        if roster.is_idle() {
            stage.world.groups.remove_empty(graph);
            for target in roster.stand_down() {
                stage.announce(burst.delay, target, Threat::Over);
            }
        }
    }

    fn show(&self, stage: &mut Stage, burst: &Burst) {
        let (field, effect) = match burst.ending {
            Ending::Hit(_) => ("Effects > Hit", &self.effects.hit),
            Ending::Exploded(_) => ("Effects > Explosion", &self.effects.explosion),
            Ending::Expired => ("Effects > Expiry", &self.effects.expiry),
        };
        // An effect's +Y points out of the surface.
        let rotation = match (self.flight.space, burst.contact.and(unit(burst.normal))) {
            (space, Some(normal)) => {
                let (axis, angle) = turn_between(Vec3::y(), normal, space);
                about(axis, angle)
            }
            (_, None) => Rotation::identity(),
        };
        stage.play::<Self>((stage.node, field), effect, (self.layered(burst.point), rotation));
    }

    fn do_damage(&self, stage: &mut Stage, burst: &Burst) {
        let (mut victims, mut bodies) = self.reached_by_blast(stage, burst);
        let has_blast = *self.warhead.blast_radius > 0.0;
        let direct = burst.contact.filter(|contact| !(contact.is_near_miss && has_blast));
        if let Some(Contact { touch, .. }) = direct {
            let at_centre = |node| Reached { node, point: touch.point, distance: -1.0 };
            keep_nearest(&mut victims, at_centre(touch.owner));
            let solid = stage.world.index.solids.get(touch.solid).filter(|it| it.is_dynamic);
            if let Some(solid) = solid {
                keep_nearest(&mut bodies, at_centre(solid.body));
            }
        }
        victims.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let share =
            |it: &Reached| if it.distance < 0.0 { 1.0 } else { self.warhead.falloff(it.distance) };
        let facing = |it: &Reached| unit(burst.point - it.point).unwrap_or(burst.normal);

        for victim in &victims {
            let actor = stage.world.index.actors.get(victim.node).filter(|actor| {
                let is_spared = actor.relation(self.allegiance()) == Relation::Friend;
                actor.profile().class != Class::Decoy && (*self.warhead.friendly_fire || !is_spared)
            });
            let Some(health_node) = actor.map(|actor| actor.health_node) else {
                continue;
            };
            let damage = Damage {
                amount: *self.warhead.damage * share(victim),
                victim: victim.node,
                point: self.layered(victim.point),
                normal: facing(victim),
                shooter: self.source.shooter,
                team: *self.side.team,
                rocket: stage.node,
                is_direct: victim.distance < 0.0,
                delay: burst.delay,
            };
            stage.emit(burst.delay, EventKind::Damaged(damage));
            for node in [victim.node, health_node].into_iter().filter(|node| node.is_some()) {
                stage.sender.send_to_target(node, damage);
            }
        }
        for body in bodies.iter().filter(|_| *self.warhead.impulse > 0.0) {
            if let Ok(node) = stage.scene.graph.try_get_node_mut(body.node) {
                physics::push(node, -facing(body) * (*self.warhead.impulse * share(body)));
            }
        }
    }

    /// The actors and the dynamic bodies within the blast, each once.
    fn reached_by_blast(&self, stage: &Stage, burst: &Burst) -> (Vec<Reached>, Vec<Reached>) {
        let (mut victims, mut bodies) = (Vec::new(), Vec::new());
        let (radius, space) = (*self.warhead.blast_radius, self.flight.space);
        let (airspace, index) = (self.airspace(stage), &stage.world.index);
        let source = burst.point + burst.normal * STAND_OFF;
        let probe = Probe::line(space, burst.point, burst.point, radius);
        for solid in index.solids.along(&probe, radius).filter(|_| radius > 0.0) {
            let actor = index.actors.get(solid.owner);
            let is_own = is_under(&stage.scene.graph, solid.node, self.source.shooter);
            let is_exposed = (actor.is_some() || solid.is_dynamic)
                && solid.owner != stage.node
                && solid.groups & self.shape.hit_mask.0 != 0
                && (!is_own || *self.warhead.friendly_fire)
                && stage.scene.graph.is_valid_handle(solid.node);
            let nearest =
                is_exposed.then(|| solid.nearest(space, burst.point, radius, burst.delay));
            let Some(point) = nearest.flatten().filter(|it| (it - burst.point).norm() < radius)
            else {
                continue;
            };
            let whole = if actor.is_some() { solid.owner } else { solid.body };
            // Its nearest point may be down on the floor, while its middle is in plain view.
            let is_screened = |point| airspace.is_screened(source, point, whole);
            if *self.warhead.cover && is_screened(point) && is_screened(solid.motion.position) {
                continue;
            }
            let reached = |node| Reached { node, point, distance: (point - burst.point).norm() };
            if actor.is_some() {
                keep_nearest(&mut victims, reached(solid.owner));
            }
            if solid.is_dynamic {
                keep_nearest(&mut bodies, reached(solid.body));
            }
        }
        (victims, bodies)
    }

    fn open_cluster(&self, stage: &mut Stage, burst: &Burst, is_dud: bool) {
        let cluster = stage.scene.graph[stage.node].try_get_script::<Cluster>();
        let Some(mut cluster) = cluster.filter(|_| self.source.depth < DEEPEST_CLUSTER).cloned()
        else {
            return;
        };
        cluster.repair("", &mut |_| {});
        let ammo = match Ammo::read(&cluster.rocket, Some(stage.resources)) {
            Ok(ammo) => ammo,
            Err(fault) => return stage.warn_of_prefab::<Cluster>(stage.node, "Rocket", fault),
        };
        let (space, count) = (self.flight.space, *cluster.count);
        let (position, axis) = match (burst.ending, burst.contact) {
            (Ending::Exploded(Cause::Split), _) => (burst.point, -burst.normal),
            _ if is_dud || *cluster.release != Release::OnDetonation => return,
            (_, None) => (burst.point, -burst.normal),
            (_, Some(_)) => (burst.point + burst.normal * (ammo.radius + STAND_OFF), burst.normal),
        };
        for index in 0..count {
            let heading = cluster.heading(axis, index, space);
            let source = Source {
                carrier: stage.node,
                depth: self.source.depth + 1,
                delay: burst.delay,
                space: Some(space),
                seed: Some(Cluster::seed(self.flight.seed, index)),
                velocity: self.velocity(),
                pivot: None,
                ..self.source
            };
            let order = Order {
                source,
                position: self.layered(position),
                heading,
                side: &self.side,
                kinds: Some(&self.kinds),
                target: Handle::NONE,
                is_ordered: false,
                point: None,
                spreads: false,
            };
            ammo.fire(stage, &order, |_| {});
        }
    }
}
