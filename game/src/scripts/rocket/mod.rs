mod airspace;
mod detonation;
mod launch;
mod seeker;

pub(crate) use airspace::{Airspace, Contact};
pub(crate) use launch::{resolved, Ammo, Order, Source};
pub use seeker::{OnLost, Seeker};

use super::{
    avoidance::Avoidance,
    ballast,
    cluster::{Cluster, DEEPEST_CLUSTER},
    health::Health,
    prelude::*,
    side::{Kinds, Side},
    target::Target,
};
use crate::{
    messages::{Cause, Damage, Died, RocketCommand},
    sim::{
        avoidance::Caution,
        deviation::Deviation,
        flight::{Airframe, Flight, Goal, Stop},
        geometry::{is_finite, Axis, Dimension, Space},
        guidance::GuidanceLaw,
        motor::Motor,
        steering::{Guidance, Steering, TurnMode},
        warhead::Warhead,
        Rotation,
    },
    world::{
        actors::{Allegiance, Name},
        physics::set_velocity,
        pose::{origin, point_through, rotation_of, world_matrix, Matrix},
    },
};
use fyrox::scene::collider::BitMask;

/// The sweep radius of a rocket with no collider.
const DEFAULT_RADIUS: f32 = 0.1;

settings! {
    /// How a rocket's model sits on its path, and what it can touch.
    pub struct Shape {
        /// The way its model points. Auto is +Z in 3D and +X in 2D.
        pub forward: Axis = Axis::Auto,
        /// How far the tip is ahead of this node. The tip follows the path and the model swings
        /// behind it.
        #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.05)]
        pub nose_offset: f32 = 0.0,
        /// How near the tip must come to touch something. None takes half the thickness of its
        /// collider, or 0.1 if it has none.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.05)]
        pub radius: Option<f32> = None,
        /// It touches only colliders that are members of one of these collision groups.
        pub hit_mask: BitMask = BitMask(u32::MAX),
        /// 3D or 2D. Auto goes by its rigid body, else by its launcher or its scene.
        pub dimension: Dimension = Dimension::Auto,
    }
}

settings! {
    /// Prefabs shown where a rocket ends. Each is removed after its root's Lifetime, or 5 seconds.
    pub struct Effects {
        /// For detonating on an enemy.
        pub hit: Option<ModelResource> = None,
        /// For detonating on anything else, or in the air.
        pub explosion: Option<ModelResource> = None,
        /// For running out of time.
        pub expiry: Option<ModelResource> = None,
    }
}

settings! {
    /// Flies along its nose, steers at a target and detonates. Put it on a rigid body, or on any
    /// other node for a much cheaper rocket that behaves the same.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40a")]
    pub struct Rocket {}
    groups {
        /// How fast and how long it flies.
        pub motor: Motor,
        /// How it turns.
        pub steering: Steering,
        /// When it goes off and what it hurts.
        pub warhead: Warhead,
        /// How it finds targets and keeps them.
        pub seeker: Seeker,
        /// Wobble and arc, which fade in time for the hit.
        pub deviation: Deviation,
        /// What is shown where it ends.
        pub effects: Effects,
        /// How its model sits on its path, and what it can touch.
        pub shape: Shape,
        /// Who its enemies are. A launcher replaces this with its own.
        pub side: Side,
        /// The kinds of target that it seeks. A turret replaces this with its own.
        pub kinds: Kinds,
    }
    state {
        flight: Flight,
        lock: seeker::Lock,
        source: Source,
        fitting: Fitting,
        is_flying: bool,
        is_told_to_detonate: bool,
        #[visit(skip)]
        enemy_tag: Name,
    }
}

/// What was measured at launch, and what was last written to the node.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
struct Fitting {
    radius: f32,
    /// World units for each of the model's own along its nose.
    length_scale: f32,
    /// The drawing layer, in 2D.
    z: f32,
    has_body: bool,
    has_avoidance: bool,
    has_cluster: bool,
    written: Vec3,
    /// How far physics may carry the node from there in one step.
    leeway: f32,
}

impl Rocket {
    /// Chases a node, which need not be a target, until that is gone.
    pub fn chase(&mut self, node: Handle<Node>) {
        self.lock.order_node(node);
        self.flight.new_approach();
    }

    /// Chases a point. Call it on every tick for a point that moves.
    pub fn chase_point(&mut self, point: Vector3<f32>) {
        self.lock.order_point(point);
    }

    /// Explodes on its next tick.
    pub fn detonate(&mut self) {
        self.is_told_to_detonate = true;
    }

    /// The node that it is chasing, if any.
    pub fn target(&self) -> Option<Handle<Node>> {
        Some(self.lock.watch.node).filter(|node| node.is_some())
    }

    /// Its velocity, which is zero until its first tick.
    pub fn velocity(&self) -> Vector3<f32> {
        self.flight.velocity(self.forward())
    }

    #[inline]
    pub(crate) fn forward(&self) -> Vec3 {
        self.shape.forward.vector(self.flight.space)
    }

    #[inline]
    fn allegiance(&self) -> Allegiance {
        Allegiance { team: *self.side.team, enemy_tag: self.enemy_tag }
    }

    #[inline]
    fn radius(&self) -> f32 {
        self.shape.radius.unwrap_or(self.fitting.radius)
    }

    /// From the node to the tip.
    #[inline]
    fn nose(&self, rotation: Rotation) -> Vec3 {
        match *self.shape.nose_offset {
            0.0 => Vec3::zeros(),
            length => rotation * self.forward() * (length * self.fitting.length_scale),
        }
    }

    /// A point of the flight, on this rocket's drawing layer.
    #[inline]
    fn layered(&self, point: Vec3) -> Vec3 {
        match self.flight.space {
            Space::ThreeD => point,
            Space::TwoD => Vec3::new(point.x, point.y, self.fitting.z),
        }
    }

    #[inline]
    pub(crate) fn airframe(
        &self,
        space: Space,
        radius: f32,
        caution: Option<Caution>,
        custom_law: Option<GuidanceLaw>,
    ) -> Airframe<'_> {
        let Self { motor, steering, deviation, .. } = self;
        let forward = self.shape.forward.vector(space);
        Airframe { motor, steering, deviation, caution, custom_law, forward, radius }
    }

    #[inline]
    fn custom_law(&self, stage: &mut Stage) -> Option<GuidanceLaw> {
        if *self.steering.guidance != Guidance::Custom {
            return None;
        }
        let name = &*self.steering.custom_law;
        let law = stage.shared.laws.get(name).copied();
        if law.is_none() && self.flight.age == 0.0 {
            let problem = format_args!(
                "Steering > Custom Law is \"{name}\", which the game has not added, so Lead is used \
                 instead. Add it with HomingPlugin::with_guidance, or choose another Guidance."
            );
            stage.warn::<Self>(stage.node, problem);
        }
        law
    }

    fn should_split(&self, node: &Node, goal: Option<&Goal>) -> bool {
        let distance = goal.map(|goal| (goal.motion.position - self.flight.position).norm());
        self.source.depth < DEEPEST_CLUSTER
            && node.try_get_script::<Cluster>().is_some_and(|cluster| {
                cluster.opens_in_flight(self.flight.age, distance)
                    && cluster.rocket.as_ref().is_some_and(|prefab| prefab.is_ok())
            })
    }

    /// Goes on from wherever the game has put the node, if it has moved it.
    #[inline]
    fn accept_teleport(&mut self, graph: &Graph, node: NodeHandle) {
        let moved = **graph[node].local_transform().position() - self.fitting.written;
        if moved.norm_squared() > self.fitting.leeway.powi(2) {
            let position = origin(&world_matrix(graph, node));
            if is_finite(position) {
                let tip = position + self.nose(self.flight.rotation);
                (self.flight.position, self.fitting.z) =
                    (self.flight.space.flatten(tip), position.z);
            }
        }
    }

    /// Shows the pose from the start of the tick, as the engine does for every body, and gives a
    /// body the velocity that carries it to the next.
    #[inline]
    fn write_pose(&mut self, stage: &mut Stage, tip: Vec3, mut rotation: Rotation) {
        let mut position = self.layered(tip - self.nose(rotation));
        let step = self.layered(self.flight.position - self.nose(self.flight.rotation)) - position;
        let spin = match *self.steering.turn_mode {
            TurnMode::AngularVelocity => (self.flight.rotation * rotation.inverse()).scaled_axis(),
            _ => Vec3::zeros(),
        };
        let graph = &mut stage.scene.graph;
        let parent = graph[stage.node].parent();
        if graph.try_get_node(parent).is_ok_and(|it| it.global_transform() != Matrix::identity()) {
            let parent = world_matrix(graph, parent);
            let local = parent.try_inverse().map(|inverse| point_through(&inverse, position));
            let Some(local) = local.filter(|it| is_finite(*it)) else {
                return;
            };
            (position, rotation) = (local, rotation_of(&parent).inverse() * rotation);
            self.fitting.leeway = if self.fitting.has_body { f32::MAX } else { 1e-3 };
        } else {
            self.fitting.leeway =
                if self.fitting.has_body { 2.0 * step.norm() + 0.05 } else { 1e-3 };
        }
        let node = &mut graph[stage.node];
        // The matrix is cached, and cheaper to work out now than when the engine comes for it.
        node.local_transform_mut().set_position(position).set_rotation(rotation).matrix();
        self.fitting.written = position;
        if self.fitting.has_body && stage.dt > 0.0 {
            // A first tick can be partly flown, and the body should not show that as a low speed.
            let flown = stage.dt - self.source.delay;
            set_velocity(node, step / flown.max(1e-6), spin / stage.dt);
        }
    }

    #[inline]
    fn fly(&mut self, stage: &mut Stage) {
        let is_first_tick = !self.is_flying;
        if !is_first_tick {
            self.accept_teleport(&stage.scene.graph, stage.node);
        } else if !self.take_off(stage) {
            return;
        }
        let start = self.source.delay.min(stage.dt);
        if self.is_told_to_detonate {
            return self.explode(stage, start, Cause::Commanded);
        }
        let goal = match self.seek(stage) {
            Ok(goal) => goal,
            Err(cause) => return self.explode(stage, start, cause),
        };
        let custom_law = self.custom_law(stage);
        let node = &stage.scene.graph[stage.node];
        if self.fitting.has_cluster && self.should_split(node, goal.as_ref()) {
            return self.explode(stage, start, Cause::Split);
        }
        let avoidance = self.fitting.has_avoidance.then(|| node.try_get_script::<Avoidance>());
        let caution = avoidance.flatten().map(Avoidance::caution);

        let mut flight = self.flight.clone();
        let frame = self.airframe(flight.space, self.radius(), caution, custom_law);
        let airspace = self.airspace(stage);
        let stop = flight.advance(&frame, goal.as_ref(), [start, stage.dt], &airspace);
        if !is_finite(flight.position) || !flight.rotation.norm_squared().is_finite() {
            let problem = "its flight left the range of numbers. Use less extreme settings.";
            stage.warn::<Self>(stage.node, problem);
            return self.stop(stage, start, Stop::Expired);
        }
        let before = std::mem::replace(&mut self.flight, flight);
        if let Some((delay, stop)) = stop {
            return self.stop(stage, delay, stop);
        }
        self.write_pose(stage, before.position, before.rotation);
        self.source.delay = 0.0;
        if self.fitting.has_body {
            ballast::hold(stage, before.space);
        }
        stage.world.index.roster.report(stage.node, self.claim(goal.as_ref()));
        if is_first_tick {
            // The engine can miss a new node's move, and would make its body at the old place.
            stage.scene.graph.update_hierarchical_data_for_descendants(stage.node);
        }
    }
}

impl Inherit for Rocket {}

impl ScriptTrait for Rocket {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<RocketCommand>(ctx.handle);
        let node = &ctx.scene.graph[ctx.handle];
        if node.has_script::<Health>() {
            ctx.message_dispatcher.subscribe_to::<Died>(ctx.handle);
        } else if node.has_script::<Target>() {
            ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        }
        if let Some(stage) = stage::start(self, ctx) {
            let index = &mut stage.world.index;
            self.enemy_tag = self.side.enlist(index).enemy_tag;
            if index.roster.claim_of(stage.node).is_none() {
                index.roster.report(stage.node, self.saved_claim());
            }
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(mut stage) = stage::survey(self, ctx) {
            stage.look_ahead();
            self.fly(&mut stage);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        match message.downcast_ref::<RocketCommand>() {
            Some(RocketCommand::Chase(node)) => self.chase(*node),
            Some(RocketCommand::ChasePoint(point)) => self.chase_point(*point),
            Some(RocketCommand::Detonate) => self.detonate(),
            None => {}
        }
        let has_health = ctx.scene.graph[ctx.handle].has_script::<Health>();
        let wound = message.downcast_ref::<Damage>().filter(|it| !has_health && it.amount > 0.0);
        let blow = message.downcast_ref::<Died>().map(|died| &died.blow).or(wound);
        if let Some((blow, mut stage)) = blow.filter(|_| self.is_flying).zip(stage::message(ctx)) {
            self.explode(&mut stage, blow.delay, Cause::ShotDown);
        }
        Ok(())
    }
}
