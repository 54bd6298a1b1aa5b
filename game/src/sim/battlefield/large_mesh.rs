//! A mesh of very many triangles. Sorting them all into a tree would stall a tick, and building that on
//! another thread would let shots through meanwhile. So they are only dealt into the cells of a grid, and
//! each cell is sorted when something first comes near it.

use crate::sim::geometry::has_area;
use parry3d::{
    bounding_volume::{Aabb, BoundingSphere},
    mass_properties::MassProperties,
    math::Vector,
    partitioning::{Bvh, BvhBuildStrategy},
    query::{PointProjection, PointQuery, Ray, RayCast, RayIntersection},
    shape::{FeatureId, Shape, ShapeType, Triangle, TypedShape},
};
use std::{cell::Cell, sync::OnceLock};

/// A cell with more triangles than this is divided again, into cells of about the second number.
const MAX_SORTED: usize = 2048;
const USUAL_SORTED: usize = 256;
/// One triangle in this many is looked at to size a grid.
const SAMPLE_STEP: usize = 17;

#[derive(Clone)]
pub struct LargeMesh {
    corners: Vec<Vector>,
    root: MeshCell,
}

#[derive(Clone)]
struct MeshCell {
    bounds: Aabb,
    triangles: Vec<[u32; 3]>,
    contents: OnceLock<Contents>,
}

#[derive(Clone)]
struct Contents {
    /// Its leaves are the cells, or if there are none the triangles.
    tree: Bvh,
    cells: Vec<MeshCell>,
}

fn triangle_at(corners: &[Vector], indices: [u32; 3]) -> Triangle {
    let [a, b, c] = indices.map(|index| corners[index as usize]);
    Triangle { a, b, c }
}

fn bounds_of(points: impl Iterator<Item = Vector>) -> Aabb {
    let widen = |bounds: Aabb, point| Aabb::new(bounds.mins.min(point), bounds.maxs.max(point));
    points.fold(Aabb::new_invalid(), widen)
}

/// Deals triangles into the cells of a grid, by their first corners. No cell is empty.
fn divide(corners: &[Vector], triangles: &[[u32; 3]]) -> Vec<MeshCell> {
    // The grid need only fit roughly, since its outer cells take whatever lies beyond it.
    let sample = triangles.iter().step_by(SAMPLE_STEP);
    let bounds = bounds_of(sample.map(|triangle| corners[triangle[0] as usize]));
    let mut counts = Vector::ONE;
    while counts.element_product() < (triangles.len() / USUAL_SORTED) as f32 {
        let longest = (bounds.extents() / counts).max_position();
        counts[longest] *= 2.0;
    }
    let scale = counts / bounds.extents().max(Vector::splat(f32::MIN_POSITIVE.sqrt()));
    let [columns, rows, layers] = counts.to_array().map(|count| count as usize);

    let empty =
        MeshCell { bounds: Aabb::new_invalid(), triangles: Vec::new(), contents: OnceLock::new() };
    let mut cells = vec![empty; columns * rows * layers];
    for indices in triangles {
        let Triangle { a, b, c } = triangle_at(corners, *indices);
        let place = ((a - bounds.mins) * scale).min(counts - 1.0).max(Vector::ZERO);
        let [x, y, z] = place.to_array().map(|index| index as i32 as usize);
        let cell = &mut cells[x + columns * (y + rows * z)];
        cell.bounds.mins = cell.bounds.mins.min(a.min(b).min(c));
        cell.bounds.maxs = cell.bounds.maxs.max(a.max(b).max(c));
        if cell.triangles.is_empty() {
            cell.triangles.reserve(USUAL_SORTED);
        }
        cell.triangles.push(*indices);
    }
    cells.retain(|cell| !cell.triangles.is_empty());
    cells
}

impl Contents {
    fn of_cells(cells: Vec<MeshCell>) -> Self {
        let boxes = cells.iter().map(|cell| cell.bounds).enumerate();
        Self { tree: Bvh::from_iter(BvhBuildStrategy::Binned, boxes), cells }
    }

    fn of(corners: &[Vector], triangles: &[[u32; 3]]) -> Self {
        let cells =
            if triangles.len() > MAX_SORTED { divide(corners, triangles) } else { Vec::new() };
        if cells.len() > 1 {
            return Self::of_cells(cells);
        }
        let boxes = triangles.iter().map(|indices| triangle_at(corners, *indices).local_aabb());
        Self {
            tree: Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate()),
            cells: Vec::new(),
        }
    }
}

impl MeshCell {
    fn contents(&self, corners: &[Vector]) -> &Contents {
        self.contents.get_or_init(|| Contents::of(corners, &self.triangles))
    }

    fn triangle(&self, corners: &[Vector], leaf: u32) -> Option<Triangle> {
        let triangle = triangle_at(corners, self.triangles[leaf as usize]);
        has_area([triangle.a, triangle.b, triangle.c]).then_some(triangle)
    }

    fn for_triangles(&self, corners: &[Vector], bounds: &Aabb, visit: &mut impl FnMut(&Triangle)) {
        let Contents { tree, cells } = self.contents(corners);
        for leaf in tree.intersect_aabb(bounds) {
            match cells.get(leaf as usize) {
                Some(cell) => cell.for_triangles(corners, bounds, visit),
                None => self.triangle(corners, leaf).iter().for_each(&mut *visit),
            }
        }
    }

    fn nearest(&self, corners: &[Vector], point: Vector, reach: f32) -> Option<Vector> {
        let Contents { tree, cells } = self.contents(corners);
        let best = Cell::new(None);
        tree.find_best(
            reach.next_up(),
            |node, _| point.max(node.mins()).min(node.maxs()).distance(point),
            |leaf, limit| {
                let found = match cells.get(leaf as usize) {
                    Some(cell) => cell.nearest(corners, point, limit)?,
                    None => self.triangle(corners, leaf)?.project_local_point(point, true).point,
                };
                let distance = Some(found.distance(point)).filter(|distance| *distance < limit)?;
                best.set(Some(found));
                Some(distance)
            },
        );
        best.get()
    }
}

impl LargeMesh {
    /// A mesh with no more triangles than this is quicker as parry's own.
    pub const MIN_TRIANGLES: usize = 4 * MAX_SORTED;

    /// Every index must name a finite corner.
    pub fn new(corners: Vec<Vector>, triangles: &[[u32; 3]]) -> Self {
        let cells = divide(&corners, triangles);
        let bounds = bounds_of(cells.iter().flat_map(|cell| [cell.bounds.mins, cell.bounds.maxs]));
        let contents = Contents::of_cells(cells).into();
        Self { corners, root: MeshCell { bounds, triangles: Vec::new(), contents } }
    }

    /// Visits the triangles that may touch a box.
    pub fn for_triangles(&self, bounds: &Aabb, mut visit: impl FnMut(&Triangle)) {
        self.root.for_triangles(&self.corners, bounds, &mut visit);
    }

    pub fn nearest(&self, point: Vector, reach: f32) -> Option<Vector> {
        self.root.nearest(&self.corners, point, reach)
    }
}

impl PointQuery for LargeMesh {
    fn project_local_point(&self, point: Vector, _: bool) -> PointProjection {
        PointProjection::new(false, self.nearest(point, f32::MAX).unwrap_or(Vector::INFINITY))
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        (self.project_local_point(point, true), FeatureId::Unknown)
    }
}

impl RayCast for LargeMesh {
    fn cast_local_ray_and_get_normal(
        &self,
        ray: &Ray,
        length: f32,
        _: bool,
    ) -> Option<RayIntersection> {
        let mut first: Option<RayIntersection> = None;
        self.for_triangles(
            &bounds_of([ray.origin, ray.point_at(length)].into_iter()),
            |triangle| {
                let length = first.map_or(length, |hit| hit.time_of_impact);
                first = triangle.cast_local_ray_and_get_normal(ray, length, true).or(first);
            },
        );
        first
    }
}

impl Shape for LargeMesh {
    fn compute_local_aabb(&self) -> Aabb {
        self.root.bounds
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.root.bounds.bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, _: Vector, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    fn mass_properties(&self, _: f32) -> MassProperties {
        MassProperties::default()
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn ccd_thickness(&self) -> f32 {
        0.0
    }

    fn ccd_angular_thickness(&self) -> f32 {
        0.0
    }
}
