//! From a prefab to a rocket in flight.

use super::{Fitting, Rocket, DEFAULT_RADIUS};
use crate::{
    events::{EventKind, Launch},
    scripts::{
        avoidance::Avoidance,
        cluster::Cluster,
        prelude::*,
        side::{Kind, Kinds, Side},
        target::Target,
        HomingScript,
    },
    sim::{
        flight::{Flight, Stop},
        geometry::{facing, is_finite, unit, Space},
    },
    world::{
        inherit::{self, slots_of},
        physics::{make_self_propelled, physics_space, Body},
        pose::{origin, rotation_of, scale_of, subtree, vector_through, world_matrix},
        roster::Claim,
        shapes::sweep_radius,
        spawn::{self, usable, PrefabFault},
    },
};
use fyrox::asset::manager::ResourceManager;

/// Where a rocket came from.
#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct Source {
    pub launcher: NodeHandle,
    pub turret: NodeHandle,
    pub carrier: NodeHandle,
    /// The rocket passes through this node and all under it.
    pub shooter: NodeHandle,
    /// How many clusters have opened to release it.
    pub depth: u32,
    /// Seconds into its first tick at which it leaves.
    pub delay: f32,
    pub space: Option<Space>,
    pub seed: Option<u64>,
    /// The launcher's velocity.
    pub velocity: Vec3,
    /// The point that the muzzle sticks out from.
    pub pivot: Option<Vec3>,
}

/// What is known of a rocket prefab before one is fired.
#[derive(Debug, Clone)]
pub struct Ammo {
    pub prefab: ModelResource,
    /// The node in the prefab that has the Rocket script. Only it and what is under it fly.
    pub part: NodeHandle,
    pub rocket: Rocket,
    pub avoidance: Option<Avoidance>,
    pub cluster: Option<Cluster>,
    /// None if nothing in the prefab decides.
    pub space: Option<Space>,
    pub radius: f32,
    /// How far the tip is ahead of the node, in world units.
    pub nose: f32,
}

/// One rocket to fire.
pub struct Order<'a> {
    pub source: Source,
    pub position: Vec3,
    pub heading: Vec3,
    pub side: &'a Side,
    pub kinds: Option<&'a Kinds>,
    pub target: NodeHandle,
    /// The game chose the target.
    pub is_ordered: bool,
    pub point: Option<Vec3>,
    pub spreads: bool,
}

/// A copy of a node's first script of a kind, with the values that the game would use.
pub fn resolved<T: HomingScript>(graph: &Graph, node: NodeHandle) -> Option<T> {
    let holder = graph.try_get_node(node).ok()?;
    let slot = slots_of::<T>(holder).next()?;
    let mut script = holder.script(slot)?.cast::<T>()?.clone();
    inherit::restore(graph, node, slot, &mut script);
    script.repair("", &mut |_| {});
    Some(script)
}

impl Ammo {
    pub fn read(
        prefab: &Option<ModelResource>,
        resources: Option<&ResourceManager>,
    ) -> Result<Self, PrefabFault> {
        let prefab = usable(prefab, resources)?;
        let data = prefab.data_ref();
        let graph = &data.as_loaded_ref().ok_or(PrefabFault::Loading)?.get_scene().graph;
        let found = subtree(graph, graph.get_root())
            .find_map(|(part, _)| Some((part, resolved::<Rocket>(graph, part)?)));
        let (part, rocket) = found.ok_or(PrefabFault::NotARocket)?;
        let space = rocket.own_space(graph, part);
        let forward = rocket.shape.forward.vector(space.unwrap_or_default());
        Ok(Self {
            prefab: prefab.clone(),
            part,
            avoidance: resolved(graph, part),
            cluster: resolved(graph, part),
            space,
            radius: rocket.radius_on(graph, part),
            nose: *rocket.shape.nose_offset
                * scale_of(&world_matrix(graph, part)).dot(&forward).abs(),
            rocket,
        })
    }

    /// Spawns a rocket, which flies later in this tick. `adjust` can change its settings first.
    pub fn fire(
        &self,
        stage: &mut Stage,
        order: &Order,
        adjust: impl FnOnce(&mut Rocket),
    ) -> Option<()> {
        if !stage.has_room_for_a_rocket() {
            return None;
        }
        let space = self.space.or(order.source.space).unwrap_or_default();
        let heading = unit(space.flatten(order.heading)).filter(|_| is_finite(order.position))?;
        let pose =
            (order.position, facing(self.rocket.shape.forward.vector(space), heading, space));
        let node = stage.world.groups.spawn(stage.scene, &self.prefab, Some(self.part), pose)?;

        let rocket = stage.scene.graph[node].try_get_script_mut::<Rocket>()?;
        rocket.source = Source { space: Some(space), ..order.source };
        rocket.fitting.radius = self.radius;
        rocket.side.copy_from(order.side);
        if let Some(kinds) = order.kinds {
            rocket.kinds.copy_from(kinds);
        }
        adjust(rocket);
        rocket.lock.spreads = order.spreads;
        if let Some(point) = order.point {
            rocket.lock.order_point(point);
        } else if order.target.is_some() {
            rocket.lock.take(order.target);
            rocket.lock.is_ordered = order.is_ordered;
        }
        // The claim is made now, so that the next shot of this tick counts it.
        let index = &mut stage.world.index;
        let distance =
            index.actors.get(order.target).map(|it| (it.motion.position - order.position).norm());
        let eta = distance.unwrap_or_default() / rocket.motor.speed.max(1e-3);
        let damage = rocket.warhead.damage.max(0.0);
        index
            .roster
            .report(node, Claim { target: order.target, team: *order.side.team, damage, eta });
        Some(())
    }
}

impl Rocket {
    /// The space that its settings or its physics nodes choose.
    pub(crate) fn own_space(&self, graph: &Graph, node: NodeHandle) -> Option<Space> {
        let physics = || subtree(graph, node).find_map(|(_, node)| physics_space(node));
        self.shape.dimension.chosen().or_else(physics)
    }

    /// Its sweep radius if it were on `node`.
    pub(crate) fn radius_on(&self, graph: &Graph, node: NodeHandle) -> f32 {
        let forward = self.shape.forward.vector(self.own_space(graph, node).unwrap_or_default());
        self.shape.radius.or_else(|| sweep_radius(graph, node, forward)).unwrap_or(DEFAULT_RADIUS)
    }

    /// A flight that starts with the tip at `tip`.
    pub(crate) fn first_flight(
        &self,
        space: Space,
        tip: Vec3,
        rotation: crate::sim::Rotation,
        source: &Source,
    ) -> Flight {
        let seed = source.seed.unwrap_or_default();
        let mut flight = Flight::new(space, tip, rotation, self.motor.first_speed(), seed);
        flight.drift = space.flatten(source.velocity) * *self.motor.inherit_velocity;
        flight
    }

    /// Starts the flight. False if it ended there and then.
    #[cold]
    pub(super) fn take_off(&mut self, stage: &mut Stage) -> bool {
        let (graph, node) = (&stage.scene.graph, stage.node);
        let matrix = world_matrix(graph, node);
        if !matrix.norm_squared().is_finite() {
            let problem = "its position, rotation or scale is not a number, so it was removed. Reset its transform.";
            stage.warn::<Self>(node, problem);
            stage.world.index.roster.retire(node);
            spawn::remove(&mut stage.scene.graph, node);
            return false;
        }
        let was_fired = self.source.space.is_some();
        let space = self.source.space.or_else(|| self.own_space(graph, node));
        let space = space.unwrap_or_else(|| stage.world.index.space_for(graph, node));
        let forward = self.shape.forward.vector(space);
        let nose = vector_through(&matrix, forward);
        let rotation = match (space, unit(space.flatten(nose))) {
            (Space::ThreeD, _) => rotation_of(&matrix),
            (Space::TwoD, heading) => facing(forward, heading.unwrap_or(forward), space),
        };
        let position = origin(&matrix);
        self.fitting = Fitting {
            radius: match was_fired {
                true => self.fitting.radius,
                false => self.radius_on(graph, node),
            },
            length_scale: nose.norm(),
            z: position.z,
            has_body: Body::of(&graph[node]).is_some(),
            has_avoidance: graph[node].has_script::<Avoidance>(),
            has_cluster: graph[node].has_script::<Cluster>(),
            ..Fitting::default()
        };
        self.source.seed = self.source.seed.or(Some(stage.seed_for(node)));
        self.flight.space = space;
        self.flight =
            self.first_flight(space, position + self.nose(rotation), rotation, &self.source);
        self.is_flying = true;
        self.take_over_nodes(&mut stage.scene.graph, node);

        let Source { launcher, turret, carrier, delay, pivot, .. } = self.source;
        let launch =
            Launch { rocket: node, launcher, turret, carrier, team: *self.side.team, position };
        stage.emit(delay, EventKind::Launched(launch));
        let tip = self.flight.position;
        let contact = pivot.and_then(|pivot| self.airspace(stage).contact_on_leaving(pivot, tip));
        if let Some(contact) = contact {
            self.stop(stage, delay, Stop::Touched(contact));
        }
        contact.is_none()
    }

    fn take_over_nodes(&self, graph: &mut Graph, node: NodeHandle) {
        let parts = subtree(graph, node).filter(|(_, part)| physics_space(part).is_some());
        for part in parts.map(|(part, _)| part).collect::<Vec<_>>() {
            make_self_propelled(&mut graph[part]);
        }
        if let Some(target) = graph[node].try_get_script_mut::<Target>() {
            (*target.team, *target.kind) = (*self.side.team, Kind::Rocket);
        }
    }
}
