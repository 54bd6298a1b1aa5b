//! Finds which way a model's barrel points, and where it ends.

use fyrox::scene::{graph::Graph, mesh::Mesh};
use fyrox_homing::{
    internal::{
        origin, point_through, subtree, unit, vector_through, world_matrix, Matrix, NodeHandle,
        Space, Vec3,
    },
    Axis,
};

/// An end must reach this many times as far as another to count as the longer.
const CLEARLY_LONGER: f32 = 1.05;

pub struct Barrel {
    pub tip: Vec3,
    pub direction: Vec3,
}

/// The axis of a node that points most nearly along a direction in the world.
pub fn nearest_axis(node: &Matrix, direction: Vec3, space: Space) -> Axis {
    let usual = if space == Space::TwoD { Axis::PlusX } else { Axis::PlusZ };
    let axes = [Axis::PlusX, Axis::MinusX, Axis::PlusY, Axis::MinusY, Axis::PlusZ, Axis::MinusZ];
    let alignment = |axis: &Axis| {
        unit(vector_through(node, axis.vector(space))).map_or(-1.0, |along| along.dot(&direction))
    };
    let count = if space == Space::TwoD { 4 } else { 6 };
    let best = axes.into_iter().take(count).max_by(|a, b| alignment(a).total_cmp(&alignment(b)));
    best.filter(|axis| *axis != usual).unwrap_or(Axis::Auto)
}

/// The corners of the meshes and rectangles on and under a node, in the world.
fn corners(graph: &Graph, top: NodeHandle) -> Vec<Vec3> {
    let drawn = subtree(graph, top)
        .filter(|(_, part)| part.cast::<Mesh>().is_some() || part.is_rectangle());
    let corners = drawn.flat_map(|(handle, node)| {
        let matrix = world_matrix(graph, handle);
        let bounds = node.local_bounding_box();
        let corners = bounds.is_valid().then(|| bounds.corners());
        corners.into_iter().flatten().map(move |corner| point_through(&matrix, corner))
    });
    corners.collect()
}

/// The barrel is along whichever of the part's own axes its art reaches furthest. Between equals it is
/// the one that leads away from `hinge`, or else the nearest to `usual`. None for a part with no art.
pub fn find(
    graph: &Graph,
    part: NodeHandle,
    hinge: Vec3,
    usual: Vec3,
    space: Space,
) -> Option<Barrel> {
    let matrix = world_matrix(graph, part);
    let corners = corners(graph, part);
    let low = corners.iter().copied().reduce(|a, b| a.inf(&b))?;
    let high = corners.iter().copied().reduce(|a, b| a.sup(&b))?;
    let base = origin(&matrix);
    let middle = 0.5 * (low + high);

    let axes = [Vec3::x(), Vec3::y(), Vec3::z()].into_iter().flat_map(|axis| [axis, -axis]);
    let directions: Vec<_> =
        axes.filter_map(|axis| unit(space.flatten(vector_through(&matrix, axis)))).collect();
    let reach = |direction: &Vec3, from: Vec3| {
        corners.iter().map(|corner| (corner - from).dot(direction)).fold(0.0, f32::max)
    };
    let longest = directions.iter().map(|direction| reach(direction, base)).fold(0.0, f32::max);
    let long =
        directions.iter().filter(|direction| CLEARLY_LONGER * reach(direction, base) >= longest);
    let merit = |direction: &Vec3| {
        let upright = if space == Space::ThreeD { direction.y.abs() } else { 0.0 };
        (middle - hinge).dot(direction) / longest.max(1e-6) * (1.0 - upright)
            + 0.1 * direction.dot(&usual)
            - upright
    };
    let direction = *long.max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
    Some(Barrel { tip: middle + direction * reach(&direction, middle), direction })
}
