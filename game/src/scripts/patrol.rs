//! The Patrol script. Its rules are in `sim/patrol.rs`.

use super::prelude::*;
use crate::{
    scene::{
        mover::Mover,
        slowing::speed_of,
        space::{space_of, SpaceHints},
    },
    settings::{axes::Axis, route::RouteEnd},
    sim::{
        battlefield::{routes::PatrolPlace, Battlefield},
        geometry::Space,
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
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.5, tag = "m/s")]
        pub speed: f32 = 4.0,
        /// At the route's last point: Turn Back, Loop to the first, Stop, or Remove this node.
        pub at_end: RouteEnd = RouteEnd::TurnBack,
        /// How fast it turns to face the way it goes, in degrees per second. 0 does not turn it.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 10.0, tag = "°/s")]
        pub turn_rate: f32 = 270.0,
        /// The way its model points. Auto is +Z in 3D and +X in 2D.
        pub forward: Axis = Axis::Auto,
        /// How far from the route it keeps, along each of the world's axes.
        #[reflect(min_value = -1e8, max_value = 1e8, step = 0.5, tag = "m")]
        pub offset: Vector3<f32> = Vector3::zeros(),
    }
    state {
        state: PatrolState,
        /// The route that it took, if Route is empty.
        nearest_route: NodeHandle,
        pub(crate) mover: Mover,
        /// The node of the Waves script that sent it, if any.
        pub(crate) waves: NodeHandle,
        #[visit(skip)]
        pub(crate) space: Option<Space>,
    }
}

impl Patrol {
    /// How much of its route is left. None until it has started.
    pub fn distance_to_end(&self) -> Option<f32> {
        self.state.distance_to_end
    }

    /// Puts it some way along its route, where the nearest place may be on another stretch.
    pub(crate) fn start_at(&mut self, along: f32) {
        self.state = PatrolState::starting_at(along);
    }

    pub(crate) fn route_node(&self) -> NodeHandle {
        if self.route.is_some() {
            *self.route
        } else {
            self.nearest_route
        }
    }

    /// Takes the nearest route if it has none, or if it has been put down by another.
    fn choose_route(
        &mut self,
        battlefield: &Battlefield,
        space: Space,
        walker: &Walker,
        stride: f32,
    ) -> Option<()> {
        let motion = Motion::still(walker.position);
        let (nearest, place) = battlefield.routes.nearest(space, &motion, 0.0)?;
        let present = battlefield
            .routes
            .get(self.nearest_route)
            .and_then(|route| route.nearest(space, &motion, 0.0));
        if present.is_none_or(|present| present.cost > 2.0 * (place.cost + stride)) {
            self.nearest_route = nearest;
        }
        Some(())
    }
}

/// A patrol's node at the start of a step.
#[allow(missing_docs)]
pub struct Walker {
    pub node: NodeHandle,
    pub position: Vec3,
    /// Something else has moved it since its last step.
    pub was_moved: bool,
}

/// Runs a script, which may be a copy, for one step. None if it has no route to walk.
pub fn walk(
    script: &mut Patrol,
    graph: &Graph,
    battlefield: &Battlefield,
    walker: &Walker,
    dt: f32,
) -> Option<PatrolStep> {
    let find_space = || space_of(graph, walker.node, SpaceHints::default(), &battlefield.colliders);
    let space = *script.space.get_or_insert_with(find_space);
    let is_dead = battlefield.actors.get(walker.node).is_some_and(|actor| !actor.is_alive());
    let dt = if is_dead { 0.0 } else { dt };

    let walker = &Walker { position: walker.position - *script.offset, ..*walker };
    let mut was_moved = walker.was_moved;
    if script.route.is_none()
        && (was_moved || battlefield.routes.get(script.nearest_route).is_none())
    {
        script.choose_route(battlefield, space, walker, *script.speed * dt)?;
        was_moved = true;
    }
    let route = battlefield.routes.get(script.route_node())?;
    let speed = *script.speed * speed_of(graph, battlefield, walker.node);
    let settings = PatrolSettings { route, space, speed, at_end: *script.at_end };
    Some(patrol::step(&settings, &mut script.state, walker.position, was_moved, dt))
}

/// Where a script, which may be a copy, is on its route.
pub fn patrol_place(script: &Patrol) -> Option<PatrolPlace> {
    script.state.place(script.route_node(), *script.speed, *script.at_end)
}
