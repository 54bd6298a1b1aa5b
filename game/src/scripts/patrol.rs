//! The Patrol script. Its rules are in `sim/patrol.rs`.

use super::prelude::*;
use crate::{
    events::EventKind,
    scene::{
        physics::{set_velocity, Body},
        pose::world_matrix,
        space::{space_of, SpaceHints},
        spawn,
    },
    settings::{axes::Axis, route::RouteEnd},
    sim::{
        battlefield::Battlefield,
        geometry::{
            about, is_finite, origin, rotation_of, turn_between, unit, vector_through, Space,
        },
        motion::Motion,
        patrol::{self, PatrolSettings, PatrolState, PatrolStep},
    },
};

settings! {
    /// Moves this node along a Route. Put it on a kinematic body, or on a node with no body.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e415")]
    pub struct Patrol {
        /// The node with the Route script. Left empty, it takes the route that is nearest when it
        /// starts. It first walks straight to that.
        pub route: Handle<Node> = Handle::NONE,
        /// Units per second.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.5)]
        pub speed: f32 = 4.0,
        /// At the route's last point: Turn Back, Loop to the first, Stop, or Remove this node.
        pub at_end: RouteEnd = RouteEnd::TurnBack,
        /// How fast it turns to face the way it goes, in degrees per second. 0 does not turn it.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 10.0)]
        pub turn_rate: f32 = 270.0,
        /// The way its model points. Auto is +Z in 3D and +X in 2D.
        pub forward: Axis = Axis::Auto,
    }
    state {
        state: PatrolState,
        /// The route that it took, if Route is empty.
        nearest_route: NodeHandle,
        #[visit(skip)]
        space: Option<Space>,
    }
}

impl Patrol {
    /// How much of its route is left. None until it has started.
    pub fn distance_to_end(&self) -> Option<f32> {
        self.state.distance_to_end
    }

    fn tick(&mut self, context: &mut SceneContext) {
        context.refresh_battlefield(self);
        let (graph, node, dt) = (context.graph(), context.node, context.dt);
        let position = origin(&world_matrix(graph, node));
        let is_dead = context.field().actors.get(node).is_some_and(|it| !it.is_alive());
        let step =
            walk(self, (graph, context.field()), (node, position), if is_dead { 0.0 } else { dt });
        if step.is_none() {
            context.warn(Self::NAME, node, problems::NO_ROUTE);
        }
        let movement = step.as_ref().map(|it| it.movement).filter(|it| is_finite(*it));
        self.move_node(context, movement.unwrap_or_default());

        if step.is_some_and(|it| it.has_reached_end) {
            context.emit(0.0, EventKind::ReachedEnd { patrol: node });
            if *self.at_end == RouteEnd::Remove {
                spawn::remove(context.graph_mut(), node);
            }
        }
    }

    fn move_node(&self, context: &mut SceneContext, movement: Vec3) {
        let (node, dt, real_dt) = (context.node, context.dt, context.real_dt);
        let (graph, space) = (context.graph_mut(), self.space.unwrap_or_default());
        let (own, parent) = (world_matrix(graph, node), world_matrix(graph, graph[node].parent()));
        let (Some(to_parent), node) = (parent.try_inverse(), &mut graph[node]) else {
            return;
        };
        if Body::of(node).is_some_and(|body| body.is_simulated()) {
            set_velocity(node, movement / real_dt.max(1e-6), Vec3::zeros());
        } else if movement != Vec3::zeros() {
            node.local_transform_mut().offset(vector_through(&to_parent, movement));
        }

        // It stays upright on a slope.
        let up = space.yaw_axis();
        let level = |direction: Vec3| unit(direction - up * direction.dot(&up));
        let facing = level(vector_through(&own, self.forward.vector(space)));
        if let Some((facing, ahead)) = facing.zip(level(movement)) {
            let (axis, angle) = turn_between(facing, ahead, space);
            let axis = rotation_of(&parent).inverse() * up * axis.dot(&up).signum();
            let turn = about(axis, angle.min(self.turn_rate.to_radians() * dt));
            let mut rotation = turn * **node.local_transform().rotation();
            rotation.renormalize_fast();
            node.local_transform_mut().set_rotation(rotation);
        }
    }
}

/// Runs a script, which may be a copy, for a node at a position. None if it has no route to walk.
pub fn walk(
    script: &mut Patrol,
    (graph, field): (&Graph, &Battlefield),
    (node, position): (NodeHandle, Vec3),
    dt: f32,
) -> Option<PatrolStep> {
    let space = *script
        .space
        .get_or_insert_with(|| space_of(graph, node, SpaceHints::default(), &field.colliders));
    if script.route.is_none() && field.routes.get(script.nearest_route).is_none() {
        script.nearest_route = field.routes.nearest(space, &Motion::still(position))?.0;
        script.state = PatrolState::default();
    }
    let route = field.routes.get(if script.route.is_some() {
        *script.route
    } else {
        script.nearest_route
    })?;
    let settings = PatrolSettings { route, space, speed: *script.speed, at_end: *script.at_end };
    Some(patrol::step(&settings, &mut script.state, position, dt))
}

impl HomingScript for Patrol {
    const NAME: &'static str = "Patrol";
}

impl Inherit for Patrol {
    fn visit_handles(&mut self, visit: &mut dyn FnMut(&mut NodeHandle)) {
        visit(self.route.get_value_mut_silent());
    }
}

impl ScriptTrait for Patrol {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::start(self, ctx, |_, _| {})
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::update(self, ctx, Self::tick)
    }
}
