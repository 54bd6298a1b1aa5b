//! Walking along a route.

use super::{
    battlefield::routes::RoutePath,
    geometry::{Space, Vec3},
    motion::Motion,
};
use crate::{
    settings::route::RouteEnd,
    sim::{battlefield::routes::PatrolPlace, node_map::NodeHandle},
};
use fyrox::core::visitor::prelude::*;

/// A view of a Patrol script's settings.
pub struct PatrolSettings<'a> {
    pub route: &'a RoutePath,
    pub space: Space,
    pub speed: f32,
    pub at_end: RouteEnd,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct PatrolState {
    /// How far from the route's first point the place is that the walker is at, or is making for.
    along: Option<f32>,
    is_returning: bool,
    is_on_route: bool,
    pub distance_to_end: Option<f32>,
}

impl PatrolState {
    pub fn starting_at(along: f32) -> Self {
        Self { along: Some(along), ..Self::default() }
    }

    /// None unless the walker is on its route.
    pub fn place(&self, route: NodeHandle, speed: f32, at_end: RouteEnd) -> Option<PatrolPlace> {
        let speed = if self.is_returning { -speed } else { speed };
        self.is_on_route.then_some(PatrolPlace { route, along: self.along?, speed, at_end })
    }
}

pub struct PatrolStep {
    /// Flat in 2D.
    pub movement: Vec3,
    /// The walker got to the route's last point in this tick.
    pub has_reached_end: bool,
}

/// A walker that is off its route, at the start or after a push, first walks straight to it. One that
/// `was_moved` by something else to another stretch of the route goes on from there.
pub fn step(
    patrol: &PatrolSettings,
    state: &mut PatrolState,
    position: Vec3,
    was_moved: bool,
    dt: f32,
) -> PatrolStep {
    let &PatrolSettings { route, space, speed, at_end } = patrol;
    let position = space.flatten(position);
    let length = route.length(space);
    let nearest = || route.nearest(space, &Motion::still(position), 0.0);
    if let (Some(along), true) = (state.along, was_moved) {
        let way_back = (route.point_at(space, along) - position).norm();
        if nearest().is_some_and(|place| way_back > 2.0 * (place.cost + speed * dt)) {
            *state = PatrolState { is_returning: state.is_returning, ..PatrolState::default() };
        }
    }

    let before = state.along.or_else(|| Some(nearest()?.along)).unwrap_or_default().min(length);

    let way_back = route.point_at(space, before) - position;
    let stride = (speed * dt - way_back.norm()).max(0.0);
    let mut along = if state.is_returning { before - stride } else { before + stride };
    // The length changes by rounding when the route is moved, so it cannot tell who was at the end already.
    let has_reached_end = along >= length && state.distance_to_end != Some(0.0);
    if along >= length && at_end == RouteEnd::TurnBack {
        along = 2.0 * length - along;
        state.is_returning = true;
    } else if along <= 0.0 && state.is_returning {
        along = -along;
        state.is_returning = false;
    }
    along = along.min(length).max(0.0);

    let mut movement = route.point_at(space, along) - position;
    if along >= length && stride > 0.0 && at_end == RouteEnd::Loop {
        // The rest of the stride is the start of the way to the first point.
        let rest = before + stride - length;
        movement += (route.point_at(space, 0.0) - position - movement).cap_magnitude(rest);
        along = 0.0;
    }
    state.along = Some(along);
    if speed * dt > 0.0 {
        state.is_on_route = stride > 0.0 && along > 0.0;
    }
    state.distance_to_end = Some(length - along);
    PatrolStep { movement: movement.cap_magnitude(speed * dt), has_reached_end }
}
