//! The routes of a scene, and how far along one a target is.

use crate::sim::{
    geometry::{unit, Space, Vec3},
    motion::Motion,
    node_map::{NodeHandle, NodeMap},
};

/// Where a route crosses itself, a leg that runs across a walker's way counts as this many of the
/// walker's yardsticks further off.
const CROSSING_COST: f32 = 1.5;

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
        let mut before = 0.0;
        let places = self.legs(space).map(|(start, leg)| {
            let length = leg.norm();
            let direction = unit(leg).unwrap_or_default();
            let ahead = (position - start).dot(&direction).min(length).max(0.0);
            let crossing =
                way.map_or(0.0, |way| CROSSING_COST * yardstick * (1.0 - way.dot(&direction)));
            let cost = (start + direction * ahead - position).norm() + crossing;
            let place = NearestPlace { along: before + ahead, cost };
            before += length;
            place
        });
        places.min_by(|a, b| a.cost.total_cmp(&b.cost))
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

    /// How much of the nearest route a walker has left.
    pub fn distance_to_end(&self, space: Space, walker: &Motion, yardstick: f32) -> Option<f32> {
        let (node, place) = self.nearest(space, walker, yardstick)?;
        Some(self.get(node)?.length(space) - place.along)
    }
}
