//! Moving, adding and removing the points of a route.
#![allow(missing_docs)]

use fyrox::{
    core::{math::ray::Ray, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_homing::{
    internal::{ancestors, point_through, world_matrix, world_position},
    Route,
};
use fyrox_homing_tools::{parts, Space, Vec3};
use fyroxed_base::{
    command::CommandGroup,
    scene::commands::graph::{AddModelCommand, DeleteSubGraphCommand, MoveNodeCommand},
};

/// A route with more points than this has no handles.
const MAX_POINTS: usize = 100;

/// The selected route, with its points as they are being dragged.
#[derive(Debug, Clone, PartialEq)]
pub struct RouteEdit {
    pub node: Handle<Node>,
    /// In the world.
    pub points: Vec<Vec3>,
    /// The point that is being dragged.
    pub held: Option<usize>,
}

fn point_nodes(graph: &Graph, route: Handle<Node>) -> Vec<Handle<Node>> {
    graph[route]
        .children()
        .iter()
        .copied()
        .filter(|child| graph[*child].script_count() == 0)
        .collect()
}

impl RouteEdit {
    /// The route that a node is, is a point of, or has as a child.
    pub fn of(graph: &Graph, root: Handle<Node>, selected: Handle<Node>) -> Option<Self> {
        let children = graph
            .try_get_node(selected)
            .ok()?
            .children()
            .iter()
            .copied()
            .filter(|_| selected != root);
        let mut near = ancestors(graph, selected).take(2).map(|(node, _)| node).chain(children);
        let node = near.find(|node| graph[*node].has_script::<Route>())?;
        let points: Vec<_> = point_nodes(graph, node)
            .into_iter()
            .map(|point| world_position(graph, point))
            .collect();
        (points.len() <= MAX_POINTS).then_some(Self { node, points, held: None })
    }

    /// Where a new point would be that is put in before the point at `place`, or after the last.
    pub fn gap(&self, place: usize) -> Option<Vec3> {
        let before = *self.points.get(place.checked_sub(1)?)?;
        match self.points.get(place) {
            Some(after) => Some(before.lerp(after, 0.5)),
            None => Some(before + 0.2 * (before - self.points.get(place.checked_sub(2)?)?)),
        }
    }

    /// The held point keeps its height, or in 2D its layer.
    pub fn follow(&mut self, pointer: &Ray, space: Space) -> Option<()> {
        let point = self.points.get_mut(self.held?)?;
        let axis = if space == Space::TwoD { 2 } else { 1 };
        let along = (point[axis] - pointer.origin[axis]) / pointer.dir[axis];
        (along.is_finite() && (along > 0.0 || space == Space::TwoD))
            .then(|| *point = pointer.get_point(along).map(|it| (100.0 * it).round() / 100.0))
    }

    /// Gives the route these points, as one step. Nodes come and go only at its end, so that their names stay in order.
    pub fn command(&self, graph: &mut Graph) -> Result<CommandGroup, String> {
        graph.try_get_node(self.node).map_err(|_| "The route is gone.")?;
        let nodes = point_nodes(graph, self.node);
        let to_route =
            world_matrix(graph, self.node).try_inverse().ok_or("The route has a scale of 0.")?;
        let mut group = CommandGroup::default().with_custom_name("Edit Route");
        for (place, point) in self.points.iter().enumerate() {
            let local = point_through(&to_route, *point);
            match nodes.get(place) {
                Some(node) if world_position(graph, *node) == *point => {}
                Some(node) => group.push(MoveNodeCommand::new(
                    *node,
                    **graph[*node].local_transform().position(),
                    local,
                )),
                None => {
                    // The editor's own command for a new node would put it at the origin.
                    let point = parts::pivot(parts::named(&format!("Point {}", place + 1), local));
                    let point = parts::add(graph, self.node, point);
                    group.push(AddModelCommand::new(graph.take_reserve_sub_graph(point)));
                }
            }
        }
        if let Some(&spare) = nodes.get(self.points.len()) {
            if self.points.len() < 2 {
                return Err("A route needs two points.".into());
            }
            if graph[spare].resource().is_some() {
                return Err("The engine would put the point back, because it comes from a prefab. Open that prefab to remove it.".into());
            }
            group.push(crate::commands::select(self.node));
            group.push(DeleteSubGraphCommand::new(spare));
        }
        Ok(group)
    }
}
