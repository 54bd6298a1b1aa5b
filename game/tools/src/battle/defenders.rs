//! The targets of a scratch battle: how they move, patrol, take damage and throw flares.

use super::range::ScratchHost;
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use fyrox_homing::{
    internal::{
        decoy, dispenser, is_active, is_under, origin, patrol_place, regenerate, resolved,
        resolved_in_slot, slots_of, subtree, take_damage, walk_patrol, world_matrix, Battlefield,
        Body, Collider, Motion, NodeHandle, NodeMap, Role, Sighting, Tracker, Vec3, Walker,
    },
    Damage, Decoy, Dispenser, Health, Patrol, Regeneration, RouteEnd, Shield,
};

struct DispenserModel {
    node: NodeHandle,
    script: Dispenser,
    seed: u64,
    decoy: Decoy,
    /// From its owner's aim point.
    offset: Vec3,
}

/// A node that walks a route, with all that is under it.
struct PatrolModel {
    node: NodeHandle,
    script: Patrol,
    start: Vec3,
    position: Vec3,
    /// Physics moves it, so a step sees it where that step begins.
    is_simulated: bool,
    /// Measures its motion as a game does, for one that is `size` thick.
    tracker: Tracker,
    size: f32,
    actors: Vec<(NodeHandle, Vec3)>,
    colliders: Vec<(NodeHandle, Vec3)>,
}

struct Flare {
    id: NodeHandle,
    script: Decoy,
    position: Vec3,
    is_burning: bool,
}

#[derive(Default)]
pub struct Defenders {
    /// The actors and the colliders that have a velocity, each as it started.
    moving_actors: Vec<(NodeHandle, Motion)>,
    moving_colliders: Vec<(NodeHandle, Motion)>,
    /// By actor.
    healths: NodeMap<Health>,
    /// Each with its actor, and whether that is a shield.
    regenerations: Vec<(NodeHandle, Regeneration, bool)>,
    dispensers: Vec<DispenserModel>,
    patrols: Vec<PatrolModel>,
    flares: Vec<Flare>,
}

impl Defenders {
    pub fn read(graph: &Graph, battlefield: &Battlefield) -> Self {
        let mut defenders = Self::default();
        for collider in
            battlefield.colliders.all().filter(|collider| collider.motion.velocity != Vec3::zeros())
        {
            defenders.moving_colliders.push((collider.node, collider.motion));
        }
        for actor in battlefield.actors.all() {
            if actor.motion.velocity != Vec3::zeros() {
                defenders.moving_actors.push((actor.node, actor.motion));
            }
            let holder = if actor.health_node.is_some() { actor.health_node } else { actor.node };
            if let Some(health) = resolved::<Health>(graph, holder) {
                defenders.healths.entry(actor.node, || health);
                let is_shield = graph[holder].has_script::<Shield>();
                let regeneration = resolved::<Regeneration>(graph, holder);
                defenders
                    .regenerations
                    .extend(regeneration.map(|script| (actor.node, script, is_shield)));
            }
        }
        let holders = graph.pair_iter().filter(|(_, node)| node.has_script::<Dispenser>());
        for (serial, (node, holder)) in
            (0..).zip(holders).filter(|(_, (node, _))| is_active(graph, *node))
        {
            let read = |slot| {
                DispenserModel::read(
                    graph,
                    battlefield,
                    node,
                    slot,
                    Role::Dispenser.seed(0, serial),
                )
            };
            defenders.dispensers.extend(slots_of::<Dispenser>(holder).filter_map(read));
        }
        let active = graph
            .pair_iter()
            .map(|(node, _)| node)
            .filter(|node| graph[*node].has_script::<Patrol>() && is_active(graph, *node));
        defenders
            .patrols
            .extend(active.filter_map(|node| PatrolModel::read(graph, battlefield, node)));
        defenders
    }

    /// Walks the patrols for a tick. Call it before `place`.
    pub fn walk(&mut self, graph: &Graph, battlefield: &mut Battlefield, dt: f32) {
        self.patrols.retain_mut(|patrol| patrol.walk(graph, battlefield, dt));
    }

    /// Puts everything where it is `time` seconds into the battle, for a tick of `dt`.
    pub fn place(&mut self, battlefield: &mut Battlefield, time: f32, dt: f32) {
        for (node, start) in &self.moving_actors {
            if let Some(actor) = battlefield.actors.get_mut(*node) {
                actor.motion = start.after(time);
            }
        }
        for (node, start) in &self.moving_colliders {
            battlefield.colliders.set_motion(*node, start.after(time), dt);
        }
        self.flares.retain(|flare| {
            if flare.is_burning {
                let info = decoy::actor_info(&flare.script);
                let velocity = info.decoy.and_then(|decoy| decoy.velocity).unwrap_or_default();
                battlefield.place_ball(
                    flare.id,
                    info,
                    None,
                    Motion::steady(flare.position, velocity),
                );
            } else {
                battlefield.remove_actor(flare.id);
            }
            flare.is_burning
        });
    }

    /// Runs the dispensers and their flares for a tick.
    pub fn step(&mut self, graph: &Graph, range: &mut ScratchHost, dt: f32) {
        for DispenserModel { node, script, seed, decoy, offset } in &mut self.dispensers {
            let battlefield = &range.battlefield;
            let burst = dispenser::step(script, graph, battlefield, *node, *seed);
            let Some((burst, owner)) = burst.zip(dispenser::owner(graph, battlefield, *node))
            else {
                continue;
            };
            let position = owner.motion.position + *offset;
            for throw in &burst.throws {
                let mut script = decoy.clone();
                decoy::throw(&mut script, burst.team, throw);
                self.flares.push(Flare {
                    id: range.new_handle(),
                    script,
                    position,
                    is_burning: true,
                });
            }
        }
        for flare in &mut self.flares {
            match decoy::burn(&mut flare.script, dt) {
                Some(step) => flare.position += step,
                None => flare.is_burning = false,
            }
        }
    }

    /// Call once every rocket has been stepped, as a game does.
    pub fn take_damage(&mut self, battlefield: &mut Battlefield, damage: &Damage) {
        let Some(script) = self.healths.get_mut(damage.victim) else {
            return;
        };
        let is_killed = take_damage(script, damage.amount);
        if is_killed && *script.remove_on_death {
            remove_with_parts(battlefield, damage.victim);
        } else {
            show_health(battlefield, damage.victim, script);
        }
    }

    /// Call once the step's damage has been taken.
    pub fn regenerate(&mut self, battlefield: &mut Battlefield, dt: f32) {
        for (actor, script, is_shield) in &mut self.regenerations {
            if let Some(health) = self.healths.get_mut(*actor) {
                regenerate(script, health, *is_shield, dt);
                show_health(battlefield, *actor, health);
            }
        }
    }
}

fn show_health(battlefield: &mut Battlefield, node: NodeHandle, health: &Health) {
    if let Some(actor) = battlefield.actors.get_mut(node) {
        actor.info.health = Some(health.current());
        actor.info.regrowth.missing = *health.max - health.current();
        for collider in &actor.colliders {
            battlefield.colliders.review_layer(*collider, battlefield.clock.dt);
        }
    }
}

impl DispenserModel {
    /// None for a dispenser that protects nothing, or has no usable decoy.
    fn read(
        graph: &Graph,
        battlefield: &Battlefield,
        node: NodeHandle,
        slot: usize,
        seed: u64,
    ) -> Option<Self> {
        let script = resolved_in_slot::<Dispenser>(graph, node, slot)?;
        let decoy = {
            let data = script.decoy.as_ref().filter(|prefab| prefab.is_ok())?.data_ref();
            let prefab = &data.as_loaded_ref()?.get_scene().graph;
            let decoy = subtree(prefab, prefab.get_root())
                .find_map(|(part, _)| resolved::<Decoy>(prefab, part));
            decoy?
        };
        let offset = origin(&world_matrix(graph, node))
            - dispenser::owner(graph, battlefield, node)?.motion.position;
        Some(Self { node, script, seed, decoy, offset })
    }
}

impl PatrolModel {
    fn read(graph: &Graph, battlefield: &Battlefield, node: NodeHandle) -> Option<Self> {
        let start = origin(&world_matrix(graph, node));
        let actors = battlefield.actors.all().filter(|actor| is_under(graph, actor.node, node));
        let colliders = battlefield.colliders.all().filter(|collider| collider.is_under(node));
        Some(Self {
            node,
            script: resolved(graph, node)?,
            start,
            position: start,
            is_simulated: Body::of(&graph[node]).is_some_and(|body| body.is_simulated()),
            tracker: Tracker::default(),
            size: battlefield.actors.get(node).map_or(0.0, |actor| 2.0 * actor.radius),
            actors: actors.map(|actor| (actor.node, actor.motion.position)).collect(),
            colliders: colliders
                .map(|collider| (collider.node, collider.motion.position))
                .collect(),
        })
    }

    /// False once the patrol has left the battle.
    fn walk(&mut self, graph: &Graph, battlefield: &mut Battlefield, dt: f32) -> bool {
        let walker = Walker { node: self.node, position: self.position, was_moved: false };
        let Some(step) = walk_patrol(&mut self.script, graph, battlefield, &walker, dt) else {
            return false;
        };
        if step.has_reached_end && *self.script.at_end == RouteEnd::Remove {
            for (actor, _) in &self.actors {
                battlefield.remove_actor(*actor);
            }
            return false;
        }

        let before = self.position;
        self.position += step.movement;
        let seen = Sighting {
            position: if self.is_simulated { before } else { self.position },
            body_velocity: self.is_simulated.then_some(step.movement / dt),
            size: self.size,
            is_stepped: true,
            ..Sighting::default()
        };
        let mut clock = battlefield.clock;
        clock.advance(dt);
        let whole = self.tracker.follow(&seen, clock);
        let motion =
            |start: Vec3| Motion { position: start + whole.position - self.start, ..whole };
        for (node, start) in &self.actors {
            if let Some(actor) = battlefield.actors.get_mut(*node) {
                actor.motion = motion(*start);
                actor.info.distance_to_end = self.script.distance_to_end();
                if *node == self.node {
                    actor.info.patrol = patrol_place(&self.script);
                }
            }
        }
        for (node, start) in &self.colliders {
            battlefield.colliders.set_motion(*node, motion(*start), dt);
        }
        true
    }
}

/// Takes away an actor with all that is under its node, such as its shield.
fn remove_with_parts(battlefield: &mut Battlefield, node: NodeHandle) {
    let parts = battlefield.colliders.all().filter(|collider| collider.is_under(node));
    let is_owned_within = |part: &Collider| {
        let mut within = part.ancestors.iter().take_while(|ancestor| **ancestor != node);
        within.any(|ancestor| *ancestor == part.owner)
    };
    let parts = Vec::from_iter(parts.map(|part| (part.node, part.owner, is_owned_within(part))));
    for (collider, owner, is_owned_within) in parts {
        battlefield.colliders.remove(collider);
        if is_owned_within {
            battlefield.remove_actor(owner);
        }
    }
    battlefield.remove_actor(node);
}
