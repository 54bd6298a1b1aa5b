//! The targets of a scratch battle: how they move, patrol, take damage and throw flares.

use super::rockets::Ids;
use fyrox::{core::type_traits::TypeUuidProvider, graph::SceneGraph, scene::graph::Graph};
use fyrox_homing::{
    internal::{
        scene::pose::{is_active, is_under, subtree, world_matrix},
        scene::seeds::first_seed,
        scripts::{
            decoy, dispenser,
            health::fields as health,
            patrol,
            script::{resolved, resolved_in_slot},
        },
        sim::{
            battlefield::Battlefield,
            geometry::{origin, Vec3},
            motion::Motion,
            node_map::{NodeHandle, NodeMap},
        },
        workarounds::script_inheritance::slots_of,
    },
    Damage, Decoy, Dispenser, Health, Patrol, RouteEnd,
};

struct DispenserModel {
    node: NodeHandle,
    script: Dispenser,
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
    dispensers: Vec<DispenserModel>,
    patrols: Vec<PatrolModel>,
    flares: Vec<Flare>,
}

impl Defenders {
    pub fn read(graph: &Graph, field: &Battlefield) -> Self {
        let mut defenders = Self::default();
        for collider in field.colliders.all().filter(|it| it.motion.velocity != Vec3::zeros()) {
            defenders.moving_colliders.push((collider.node, collider.motion));
        }
        for actor in field.actors.all() {
            if actor.motion.velocity != Vec3::zeros() {
                defenders.moving_actors.push((actor.node, actor.motion));
            }
            let holder = if actor.health_node.is_some() { actor.health_node } else { actor.node };
            if let Some(health) = resolved::<Health>(graph, holder) {
                defenders.healths.entry(actor.node, || health);
            }
        }
        for (node, holder) in graph
            .pair_iter()
            .filter(|(node, it)| it.has_script::<Dispenser>() && is_active(graph, *node))
        {
            let models = slots_of::<Dispenser>(holder)
                .filter_map(|slot| DispenserModel::read(graph, field, node, slot));
            for mut model in models {
                dispenser::start(
                    &mut model.script,
                    first_seed(graph, node, Dispenser::type_uuid()),
                );
                defenders.dispensers.push(model);
            }
        }
        let active = graph
            .pair_iter()
            .map(|(node, _)| node)
            .filter(|it| graph[*it].has_script::<Patrol>() && is_active(graph, *it));
        defenders.patrols.extend(active.filter_map(|node| PatrolModel::read(graph, field, node)));
        defenders
    }

    /// Walks the patrols for a tick. Call it before `place`.
    pub fn walk(&mut self, graph: &Graph, field: &mut Battlefield, dt: f32) {
        self.patrols.retain_mut(|patrol| patrol.walk(graph, field, dt));
    }

    /// Puts everything where it is `time` seconds into the battle, for a tick of `dt`.
    pub fn place(&mut self, field: &mut Battlefield, time: f32, dt: f32) {
        for (node, start) in &self.moving_actors {
            if let Some(actor) = field.actors.get_mut(*node) {
                actor.motion = start.after(time);
            }
        }
        for (node, start) in &self.moving_colliders {
            field.colliders.set_motion(*node, start.after(time), dt);
        }
        self.flares.retain(|flare| {
            if flare.is_burning {
                let info = decoy::actor_info(&flare.script);
                let velocity = info.decoy.and_then(|it| it.velocity).unwrap_or_default();
                field.place_ball(flare.id, info, None, Motion::steady(flare.position, velocity));
            } else {
                field.remove_actor(flare.id);
            }
            flare.is_burning
        });
    }

    /// Runs the dispensers and their flares for a tick.
    pub fn step(&mut self, graph: &Graph, field: &Battlefield, ids: &mut Ids, dt: f32) {
        for DispenserModel { node, script, decoy, offset } in &mut self.dispensers {
            let burst = dispenser::step(script, graph, field, *node);
            let Some((burst, owner)) = burst.zip(dispenser::owner(graph, field, *node)) else {
                continue;
            };
            for throw in &burst.throws {
                let mut script = decoy.clone();
                decoy::throw(&mut script, burst.team, throw);
                let position = owner.motion.position + *offset;
                self.flares.push(Flare { id: ids.next(), script, position, is_burning: true });
            }
        }
        for flare in &mut self.flares {
            match decoy::burn(&mut flare.script, dt) {
                Some(step) => flare.position += step,
                None => flare.is_burning = false,
            }
        }
    }

    /// Call once every rocket has been stepped, as a game delivers its messages.
    pub fn take_damage(&mut self, field: &mut Battlefield, damage: &Damage) {
        let Some(script) = self.healths.get_mut(damage.victim) else {
            return;
        };
        let is_killed = health::take_damage(script, damage.amount);
        if is_killed && *script.remove_on_death {
            field.remove_actor(damage.victim);
        } else if let Some(actor) = field.actors.get_mut(damage.victim) {
            actor.info.health = Some(script.current());
            for collider in &actor.colliders {
                field.colliders.review_layer(*collider, field.clock.dt);
            }
        }
    }
}

impl DispenserModel {
    /// None for a dispenser that protects nothing, or has no usable decoy.
    fn read(graph: &Graph, field: &Battlefield, node: NodeHandle, slot: usize) -> Option<Self> {
        let script = resolved_in_slot::<Dispenser>(graph, node, slot)?;
        let decoy = {
            let data = script.decoy.as_ref().filter(|it| it.is_ok())?.data_ref();
            let prefab = &data.as_loaded_ref()?.get_scene().graph;
            let decoy = subtree(prefab, prefab.get_root())
                .find_map(|(it, _)| resolved::<Decoy>(prefab, it));
            decoy?
        };
        let offset = origin(&world_matrix(graph, node))
            - dispenser::owner(graph, field, node)?.motion.position;
        Some(Self { node, script, decoy, offset })
    }
}

impl PatrolModel {
    fn read(graph: &Graph, field: &Battlefield, node: NodeHandle) -> Option<Self> {
        let start = origin(&world_matrix(graph, node));
        let actors = field.actors.all().filter(|it| is_under(graph, it.node, node));
        let colliders = field.colliders.all().filter(|it| it.is_under(node));
        Some(Self {
            node,
            script: resolved(graph, node)?,
            start,
            position: start,
            actors: actors.map(|it| (it.node, it.motion.position)).collect(),
            colliders: colliders.map(|it| (it.node, it.motion.position)).collect(),
        })
    }

    /// False once the patrol has left the battle.
    fn walk(&mut self, graph: &Graph, field: &mut Battlefield, dt: f32) -> bool {
        let is_dead = field.actors.get(self.node).is_some_and(|it| !it.is_alive());
        let seconds = if is_dead { 0.0 } else { dt };
        let Some(step) =
            patrol::walk(&mut self.script, (graph, field), (self.node, self.position), seconds)
        else {
            return false;
        };
        if step.has_reached_end && *self.script.at_end == RouteEnd::Remove {
            self.actors.iter().for_each(|(actor, _)| field.remove_actor(*actor));
            return false;
        }

        self.position += step.movement;
        let motion =
            |start: Vec3| Motion::steady(start + self.position - self.start, step.movement / dt);
        for (node, start) in &self.actors {
            if let Some(actor) = field.actors.get_mut(*node) {
                (actor.motion, actor.info.distance_to_end) =
                    (motion(*start), self.script.distance_to_end());
            }
        }
        for (node, start) in &self.colliders {
            field.colliders.set_motion(*node, motion(*start), dt);
        }
        true
    }
}
