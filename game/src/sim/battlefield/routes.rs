//! The routes of a scene, and how far along one a target is.

use crate::{
    settings::route::RouteEnd,
    sim::{
        geometry::{closest_share, unit, Space, Vec3},
        motion::Motion,
        node_map::{NodeHandle, NodeMap},
    },
};

/// Where a route crosses itself, a leg that runs across a walker's way counts as this many of the
/// walker's yardsticks further off.
const CROSSING_COST: f32 = 1.5;

/// A game's own mover follows a route if it is within this many of its yardsticks, and this is the least
/// cosine of the angle between their ways.
const FOLLOWING_DISTANCE: f32 = 3.0;
const FOLLOWING_ALIGNMENT: f32 = 0.95;

/// Where a Patrol is on its route.
#[derive(Debug, Clone, Copy)]
pub struct PatrolPlace {
    pub route: NodeHandle,
    pub along: f32,
    /// Negative on its way back.
    pub speed: f32,
    pub at_end: RouteEnd,
}

/// What is ahead of something that follows a route.
#[derive(Clone, Copy)]
pub struct RouteAhead<'a> {
    route: &'a RoutePath,
    space: Space,
    along: f32,
    speed: f32,
    /// None for a game's own mover, which is taken to go straight on.
    at_end: Option<RouteEnd>,
    /// The library moves it, and no slow is about to wear off.
    pub is_certain: bool,
}

impl RouteAhead<'_> {
    /// How far it goes in some seconds.
    pub fn travel(&self, seconds: f32) -> Vec3 {
        let point_at = |along| self.route.point_at(self.space, along);
        let length = self.route.length(self.space);
        let along = self.along + self.speed * seconds;
        let beyond =
            |way: Vec3, along: f32| unit(way).unwrap_or_default() * (along - length).max(0.0);
        let point = match self.at_end {
            _ if length <= 0.0 => point_at(0.0),
            Some(RouteEnd::TurnBack) => {
                point_at(length - (along.rem_euclid(2.0 * length) - length).abs())
            }
            Some(RouteEnd::Loop) => {
                let way_back = point_at(0.0) - point_at(length);
                let along = along.rem_euclid(length + way_back.norm());
                point_at(along) + beyond(way_back, along)
            }
            Some(RouteEnd::Stop | RouteEnd::Remove) => point_at(along),
            None => point_at(along) + beyond(point_at(length) - point_at(0.999 * length), along),
        };
        point - point_at(self.along)
    }
}

/// Points in the world, joined by straight legs.
#[derive(Debug, Default, Clone)]
pub struct RoutePath {
    pub points: Vec<Vec3>,
}

/// The place on a route that is nearest to something.
#[derive(Debug, Clone, Copy)]
pub struct NearestPlace {
    /// From the first point.
    pub along: f32,
    /// How far off the route that is.
    pub cost: f32,
}

impl RoutePath {
    /// The start of each leg, and the way from there to its end.
    fn legs(&self, space: Space) -> impl Iterator<Item = (Vec3, Vec3)> + '_ {
        self.points
            .windows(2)
            .map(move |pair| (space.flatten(pair[0]), space.flatten(pair[1] - pair[0])))
    }

    pub fn length(&self, space: Space) -> f32 {
        self.legs(space).map(|(_, leg)| leg.norm()).sum()
    }

    /// The point that is `along` from the first, or the nearer end.
    pub fn point_at(&self, space: Space, mut along: f32) -> Vec3 {
        for (start, leg) in self.legs(space) {
            if along < leg.norm() {
                return start + unit(leg).unwrap_or_default() * along.max(0.0);
            }
            along -= leg.norm();
        }
        space.flatten(self.points.last().copied().unwrap_or_default())
    }

    /// None for a route with no legs.
    pub fn nearest(&self, space: Space, walker: &Motion, yardstick: f32) -> Option<NearestPlace> {
        let position = space.flatten(walker.position);
        let way = unit(space.flatten(walker.velocity));
        let (mut best, mut least_cost) = (None, f32::INFINITY);
        for (index, (start, leg)) in self.legs(space).enumerate() {
            let ahead = leg * closest_share(start - position, leg);
            let gap = start + ahead - position;
            // Most legs are ruled out here, with no square root taken.
            if gap.norm_squared() > least_cost * least_cost {
                continue;
            }
            let direction = unit(leg).unwrap_or_default();
            let crossing =
                way.map_or(0.0, |way| CROSSING_COST * yardstick * (1.0 - way.dot(&direction)));
            let cost = gap.norm() + crossing;
            if cost < least_cost {
                (best, least_cost) = (Some((index, ahead)), cost);
            }
        }
        let (index, ahead) = best?;
        let before: f32 = self.legs(space).take(index).map(|(_, leg)| leg.norm()).sum();
        Some(NearestPlace { along: before + ahead.norm(), cost: least_cost })
    }
}

#[derive(Debug, Default, Clone)]
pub struct Routes {
    pub by_node: NodeMap<RoutePath>,
}

impl Routes {
    /// The node's route, if that has a leg to walk.
    pub fn get(&self, node: NodeHandle) -> Option<&RoutePath> {
        self.by_node.get(node).filter(|route| route.points.len() >= 2)
    }

    /// The node of the nearest route, with the nearest place on it.
    pub fn nearest(
        &self,
        space: Space,
        walker: &Motion,
        yardstick: f32,
    ) -> Option<(NodeHandle, NearestPlace)> {
        let places = self
            .by_node
            .iter()
            .filter_map(|(node, route)| Some((node, route.nearest(space, walker, yardstick)?)));
        places.min_by(|a, b| a.1.cost.total_cmp(&b.1.cost).then(a.0.cmp(&b.0)))
    }

    pub fn ahead_of(
        &self,
        space: Space,
        patrol: PatrolPlace,
        is_certain: bool,
    ) -> Option<RouteAhead<'_>> {
        let PatrolPlace { route, along, speed, at_end } = patrol;
        Some(RouteAhead {
            route: self.get(route)?,
            space,
            along,
            speed,
            at_end: Some(at_end),
            is_certain,
        })
    }

    /// The route that a game's own mover is going along, if it is.
    pub fn followed_by(
        &self,
        space: Space,
        walker: &Motion,
        yardstick: f32,
    ) -> Option<RouteAhead<'_>> {
        let velocity = space.flatten(walker.velocity);
        let way = unit(velocity)?;
        let (node, NearestPlace { along, cost }) = self.nearest(space, walker, yardstick)?;
        let route = self.get(node)?;
        let speed = velocity.norm();
        let ahead = RouteAhead { route, space, along, speed, at_end: None, is_certain: false };
        let alignment = unit(ahead.travel(0.1 * yardstick / speed))?.dot(&way);
        (cost <= FOLLOWING_DISTANCE * yardstick && alignment >= FOLLOWING_ALIGNMENT)
            .then_some(ahead)
    }

    /// How much of the nearest route a walker has left.
    pub fn distance_to_end(&self, space: Space, walker: &Motion, yardstick: f32) -> Option<f32> {
        let (node, place) = self.nearest(space, walker, yardstick)?;
        Some(self.get(node)?.length(space) - place.along)
    }
}
