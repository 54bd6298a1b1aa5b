//! Colliders as parry shapes. Those of the plane become 3D shapes that z = 0 cuts the same way, so
//! one sweep serves both spaces and avoids the faults in the engine's casts.

use super::{
    collider_pose::{collider_pose, world_to_shape, ColliderPose, RotationCache},
    physics::{ColliderNode, ShapeRef},
    pose::{ancestors, subtree, world_matrix},
};
use crate::sim::{
    battlefield::large_mesh::LargeMesh,
    geometry::{has_area, point_through, rotation_of, Matrix, Vec3},
    node_map::NodeHandle,
};
use fyrox::{
    core::algebra::Vector2,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        collider::ColliderShape as Shape3d,
        dim2::collider::{ColliderShape as Shape2d, TileMapShape},
        graph::Graph,
        mesh::{
            buffer::{VertexAttribute, VertexAttributeUsage},
            Mesh,
        },
        terrain::Terrain,
        tilemap::TileMap,
    },
};
use parry3d::{
    math::{Pose, Vector},
    shape::{HeightField, HeightFieldCellStatus, Shape, SharedShape},
    transformation::try_convex_hull,
    utils::Array2,
};

/// Half the depth given to a rectangle: enough that its sides are always nearer than its faces.
const FLAT_DEPTH: f32 = 1e6;

/// The shape of a collider at `pose`, unless it has no geometry or is not finite.
pub(super) fn build(
    graph: &Graph,
    collider: NodeHandle,
    pose: &ColliderPose,
) -> Option<SharedShape> {
    let shape = ColliderNode::of(graph.try_get_node(collider).ok()?)?.shape;
    let to_local = || world_to_shape(graph, collider, pose);
    let flat = |point: Vector2<f32>| Vector::new(point.x, point.y, 0.0);
    let shape = match shape {
        ShapeRef::ThreeD(shape) => match shape {
            Shape3d::Ball(ball) => SharedShape::ball(ball.radius.abs()),
            Shape3d::Cylinder(cylinder) => SharedShape::cylinder(
                cylinder.half_height.abs().max(0.0),
                cylinder.radius.abs().max(0.0),
            ),
            Shape3d::Cone(cone) => SharedShape::cone(cone.half_height.abs(), cone.radius.abs()),
            Shape3d::Cuboid(cuboid) => {
                let half = cuboid.half_extents.abs();
                SharedShape::cuboid(half.x, half.y, half.z)
            }
            Shape3d::Capsule(capsule) => {
                SharedShape::capsule(capsule.begin.into(), capsule.end.into(), capsule.radius.abs())
            }
            Shape3d::Segment(segment) => {
                SharedShape::segment(segment.begin.into(), segment.end.into())
            }
            Shape3d::Triangle(corners) => {
                triangle([corners.a, corners.b, corners.c].map(Vector::from))
            }
            Shape3d::Trimesh(trimesh) => {
                meshes(graph, trimesh.sources.iter().map(|source| source.0), &to_local())
                    .into_shape()?
            }
            Shape3d::Polyhedron(solid) => {
                polyhedron(meshes(graph, [solid.geometry_source.0], &to_local()).into_trimesh()?)
            }
            Shape3d::Heightfield(field) => {
                height_field(graph.try_get_node(field.geometry_source.0).ok()?.cast()?)?
            }
        },
        ShapeRef::TwoD(shape) => match shape {
            Shape2d::Ball(ball) => SharedShape::ball(ball.radius.abs()),
            Shape2d::Cuboid(cuboid) => SharedShape::cuboid(
                cuboid.half_extents.x.abs(),
                cuboid.half_extents.y.abs(),
                FLAT_DEPTH,
            ),
            Shape2d::Capsule(capsule) => {
                SharedShape::capsule(flat(capsule.begin), flat(capsule.end), capsule.radius.abs())
            }
            Shape2d::Segment(segment) => {
                SharedShape::segment(flat(segment.begin), flat(segment.end))
            }
            Shape2d::Triangle(corners) => triangle([corners.a, corners.b, corners.c].map(flat)),
            Shape2d::TileMap(tile_shape) => tiles(graph, tile_shape, &to_local())?,
            // The engine makes no collider from a 2D mesh or height field, so shots ignore them too.
            Shape2d::Trimesh(_) | Shape2d::Heightfield(_) => return None,
        },
    };
    let bounds = shape.compute_local_aabb();
    (bounds.mins.is_finite() && bounds.maxs.is_finite()).then_some(shape)
}

/// Half the thickness of the solid colliders under a rocket, across its `forward` axis. Sensors
/// count only on a rocket that has nothing solid.
pub fn sweep_radius(graph: &Graph, rocket: NodeHandle, forward: Vec3) -> Option<f32> {
    widest(graph, rocket, forward, false).or_else(|| widest(graph, rocket, forward, true))
}

fn widest(graph: &Graph, rocket: NodeHandle, forward: Vec3, of_sensors: bool) -> Option<f32> {
    let to_rocket = rotation_of(&world_matrix(graph, rocket)).inverse();
    let radii = subtree(graph, rocket).filter_map(|(handle, node)| {
        let collider =
            ColliderNode::of(node).filter(|collider| collider.is_sensor == of_sensors)?;
        // The rocket itself may be disabled until it is fired.
        let mut parts = ancestors(graph, handle).take_while(|(part, _)| *part != rocket);
        if parts.any(|(_, part)| !part.is_enabled()) {
            return None;
        }
        let body = world_matrix(graph, node.parent());
        let space = collider.shape.space();
        let pose = collider_pose(graph, node, &body, space, &mut RotationCache::default());
        let bounds = build(graph, handle, &pose)?.compute_local_aabb();
        let nose = (to_rocket * pose.rotation).inverse() * forward;
        let half = space.flatten(bounds.half_extents().into());
        Some((0..3).filter(|axis| *axis != nose.iamax()).map(|axis| half[axis]).fold(0.0, f32::max))
    });
    radii.reduce(f32::max)
}

/// A triangle, or the segment that is left of one with no area.
fn triangle([a, b, c]: [Vector; 3]) -> SharedShape {
    if has_area([a, b, c]) {
        return SharedShape::triangle(a, b, c);
    }
    let longer = |x: (Vector, Vector), y: (Vector, Vector)| {
        if x.0.distance(x.1) > y.0.distance(y.1) {
            x
        } else {
            y
        }
    };
    let (begin, end) = longer((a, b), longer((b, c), (c, a)));
    SharedShape::segment(begin, end)
}

/// Corners, and the triangles that join them.
struct Soup {
    corners: Vec<Vector>,
    triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// Leaves out the triangles that have a corner which is missing or not finite.
    fn sound(mut self) -> Self {
        let Self { corners, triangles } = &mut self;
        let highest = triangles.as_flattened().iter().fold(0, |highest, index| highest.max(*index));
        if (highest as usize) < corners.len()
            && corners.iter().all(|it| it.length_squared().is_finite())
        {
            return self;
        }
        let is_sound = |corner: &u32| {
            corners.get(*corner as usize).is_some_and(|point| point.length_squared().is_finite())
        };
        triangles.retain(|triangle| triangle.iter().all(is_sound));
        for corner in corners.iter_mut().filter(|corner| !corner.length_squared().is_finite()) {
            *corner = Vector::ZERO;
        }
        self
    }

    fn into_shape(self) -> Option<SharedShape> {
        let soup = self.sound();
        if soup.triangles.len() > LargeMesh::MIN_TRIANGLES {
            return Some(SharedShape::new(LargeMesh::new(soup.corners, &soup.triangles)));
        }
        soup.into_trimesh()
    }

    fn into_trimesh(self) -> Option<SharedShape> {
        let Self { corners, mut triangles } = self.sound();
        triangles.retain(|triangle| has_area(triangle.map(|corner| corners[corner as usize])));
        SharedShape::trimesh(corners, triangles).ok()
    }
}

/// The solid that the engine makes of a mesh, as convex parts. A flat mesh stays as it is.
fn polyhedron(surface: SharedShape) -> SharedShape {
    let solid = surface.as_trimesh().and_then(|mesh| {
        let corners: Vec<_> =
            mesh.triangles().flat_map(|triangle| [triangle.a, triangle.b, triangle.c]).collect();
        let (corners, faces) = try_convex_hull(&corners).ok()?;
        let hull = SharedShape::convex_mesh(corners, &faces)?;
        let volume = hull.mass_properties(1.0).mass();
        if volume.is_nan() || volume <= 1e-6 * mesh.local_aabb().extents().max_element().powi(3) {
            return None;
        }
        // Splitting a mesh is slow, and a convex one would come out the same.
        Some(if (mesh.mass_properties(1.0).mass() - volume).abs() < 1e-3 * volume {
            SharedShape::compound(vec![(Pose::IDENTITY, hull)])
        } else {
            SharedShape::convex_decomposition(mesh.vertices(), mesh.indices())
        })
    });
    solid.unwrap_or(surface)
}

fn meshes(graph: &Graph, sources: impl IntoIterator<Item = NodeHandle>, to_local: &Matrix) -> Soup {
    let mut corners = Vec::new();
    let mut triangles = Vec::new();
    for source in sources {
        let Ok(mesh) = graph.try_get_of_type::<Mesh>(source) else {
            continue;
        };
        let matrix = to_local * world_matrix(graph, source);
        for surface in mesh.surfaces() {
            let resource = surface.data();
            let data = resource.data_ref();
            let Some(data) = data.as_loaded_ref() else {
                continue;
            };
            let vertices = &data.vertex_buffer;
            let is_position = |it: &&VertexAttribute| it.usage == VertexAttributeUsage::Position;
            let Some(attribute) = vertices.layout().iter().find(is_position) else {
                continue;
            };
            let first = corners.len() as u32;
            // The engine's own reader is too slow for a large mesh.
            corners.extend(vertices.raw_data().chunks_exact(vertices.vertex_size().into()).map(
                |vertex| {
                    let (floats, _) = vertex[attribute.offset.into()..].as_chunks();
                    let position =
                        floats.first_chunk().map_or([0.0; 3], |xyz| xyz.map(f32::from_ne_bytes));
                    let position = Vec3::from(position);
                    Vector::from(point_through(&matrix, position))
                },
            ));
            triangles.extend(
                data.geometry_buffer.iter().map(|triangle| triangle.0.map(|index| first + index)),
            );
        }
    }
    Soup { corners, triangles }
}

fn tiles(graph: &Graph, shape: &TileMapShape, to_local: &Matrix) -> Option<SharedShape> {
    let map = graph.try_get_of_type::<TileMap>(shape.tile_map.0).ok()?;
    let set = map.tile_set()?.data_ref();
    let placed = map.tiles()?.data_ref();
    let set = set.as_loaded_ref()?;
    let placed = placed.as_loaded_ref()?;
    let layer = set.collider_name_to_uuid(&shape.layer_name)?;
    // Tile columns count towards -X, which a 2D camera shows on the right.
    let grid = Vec3::new(-map.tile_scale().x, map.tile_scale().y, 1.0);
    let matrix =
        (to_local * world_matrix(graph, shape.tile_map.0)).prepend_nonuniform_scaling(&grid);
    let mut corners = Vec::new();
    let mut triangles = Vec::new();
    let mut outlines = FxHashMap::default();
    for (cell, tile) in placed.iter() {
        let look_up = || set.get_tile_data(tile.into()).and_then(|data| data.colliders.get(&layer));
        if let Some(outline) = outlines.entry(tile).or_insert_with(look_up) {
            outline.build_collider_shape(
                &matrix,
                cell.cast().push(0.0),
                &mut corners,
                &mut triangles,
            );
        }
    }
    let corners = corners.iter().map(|corner| Vector::new(corner.x, corner.y, 0.0)).collect();
    Soup { corners, triangles }.into_shape()
}

fn height_field(terrain: &Terrain) -> Option<SharedShape> {
    let chunks = terrain.chunks_ref();
    let first = chunks.iter().map(|chunk| chunk.grid_position()).reduce(|a, b| a.inf(&b))?;
    let last = chunks.iter().map(|chunk| chunk.grid_position()).reduce(|a, b| a.sup(&b))?;
    let span = (last - first).map(|chunks| chunks as usize + 1);
    // A chunk's map has a border of one texel, and shares its last row with the next chunk.
    let texels = terrain.height_map_size().map(|size| size as usize);
    let cells = texels.map(|size| size.saturating_sub(3));
    if cells.min() == 0 {
        return None;
    }
    let size = cells.component_mul(&span).add_scalar(1);
    let corner_of = |grid: Vector2<i32>| {
        (grid - first).map(|coordinate| coordinate as usize).component_mul(&cells)
    };
    let scale = **terrain.local_transform().scale();

    let mut heights = vec![0.0; size.x * size.y];
    for chunk in chunks {
        let corner = corner_of(chunk.grid_position());
        let map = chunk.heightmap_owned();
        for (x, z) in (0..=cells.x).flat_map(|x| (0..=cells.y).map(move |z| (x, z))) {
            let height = map.get((z + 1) * texels.x + x + 1)?;
            heights[(corner.x + x) * size.y + corner.y + z] = height * scale.y;
        }
    }
    let extent = terrain.chunk_size().component_mul(&span.cast()).component_mul(&scale.xz());
    let heights = Array2::new(size.y, size.x, heights);
    let mut field = HeightField::new(heights, Vector::new(extent.x, 1.0, extent.y));

    let chunks_with_holes = if terrain.holes_enabled() { chunks } else { &[] };
    for chunk in chunks_with_holes {
        let mask = chunk.hole_mask().map(|mask| mask.data_ref());
        let mask = mask.as_ref().and_then(|mask| mask.as_loaded_ref()?.data_of_type::<u8>());
        let corner = corner_of(chunk.grid_position());
        for (cell, _) in
            mask.unwrap_or_default().iter().enumerate().filter(|(_, opacity)| **opacity < 128)
        {
            let x = corner.x + cell % cells.x;
            let z = corner.y + cell / cells.x;
            if z + 1 < size.y {
                field.set_cell_status(z, x, HeightFieldCellStatus::CELL_REMOVED);
            }
        }
    }
    Some(SharedShape::new(field))
}
