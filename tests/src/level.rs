//! Scenery made of meshes, terrain and tiles, and the engine's own ray to judge it by.

use crate::*;
use fyrox::{
    asset::Resource,
    core::{
        algebra::{Matrix4, Vector2},
        math::TriangleDefinition,
        uuid::Uuid,
    },
    scene::{
        base::BaseBuilder,
        collider::{self, ColliderShape, GeometrySource},
        dim2,
        graph::{physics, Graph},
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{Surface, SurfaceBuilder, SurfaceData},
            vertex::StaticVertex,
            MeshBuilder,
        },
        terrain::{Terrain, TerrainBuilder},
        tilemap::{tileset::*, TileCollider, TileDefinitionHandle, TileMapBuilder},
    },
};

type Id = Handle<Node>;

/// The one tile of `tile_map`'s set, which is a solid square.
pub const SOLID_TILE: TileDefinitionHandle = TileDefinitionHandle::new(0, 0, 0, 0);
const TILE_LAYER: &str = "Solid";

/// How far along a line the engine's ray first meets a collider.
pub fn engine_ray(graph: &Graph, space: Space, from: Vec3, to: Vec3) -> Option<f32> {
    engine_ray_hits(graph, space, from, to).first().map(|(_, distance)| *distance)
}

/// The colliders that the engine's ray meets along a line, nearest first, each with its distance.
pub fn engine_ray_hits(graph: &Graph, space: Space, from: Vec3, to: Vec3) -> Vec<(Id, f32)> {
    let (max_len, groups, sort_results) = ((to - from).norm(), Default::default(), true);
    if space == Space::TwoD {
        let (ray_origin, ray_direction) = (from.xy().into(), (to - from).xy());
        let ray = dim2::physics::RayCastOptions {
            ray_origin,
            ray_direction,
            max_len,
            groups,
            sort_results,
        };
        let mut hits = Vec::new();
        graph.physics2d.cast_ray(ray, &mut hits);
        return hits.iter().map(|hit| (hit.collider.to_base(), hit.toi)).collect();
    }
    let (ray_origin, ray_direction) = (from.into(), to - from);
    let ray = physics::RayCastOptions { ray_origin, ray_direction, max_len, groups, sort_results };
    let mut hits = Vec::new();
    graph.physics.cast_ray(ray, &mut hits);
    hits.iter().map(|hit| (hit.collider.to_base(), hit.toi)).collect()
}

pub fn triangles(corners: &[Vec3]) -> SurfaceData {
    let vertices = corners.iter().map(|it| StaticVertex::from_pos_uv(*it, Vector2::zeros()));
    let faces = (0..corners.len() as u32 / 3)
        .map(|it| TriangleDefinition([0, 1, 2].map(|corner| 3 * it + corner)));
    SurfaceData::new(
        VertexBuffer::new(corners.len(), vertices.collect()).unwrap(),
        TriangleBuffer::new(faces.collect()),
    )
}

/// A square of ground around the origin, with two triangles for each unit of its area.
pub fn hills(side: u32, height: impl Fn(f32, f32) -> f32) -> SurfaceData {
    let corners = side + 1;
    let vertex = |index: u32| {
        let [x, z] = [index % corners, index / corners].map(|it| it as f32 - 0.5 * side as f32);
        StaticVertex::from_pos_uv(Vec3::new(x, height(x, z), z), Vector2::zeros())
    };
    let vertices: Vec<_> = (0..corners * corners).map(vertex).collect();
    let firsts = (0..side * side).map(|cell| cell + cell / side);
    let faces = firsts
        .flat_map(|it| [[it, it + corners, it + 1], [it + 1, it + corners, it + corners + 1]]);
    SurfaceData::new(
        VertexBuffer::new(vertices.len(), vertices).unwrap(),
        TriangleBuffer::new(faces.map(TriangleDefinition).collect()),
    )
}

pub fn cuboid(middle: Vec3, size: Vec3) -> SurfaceData {
    SurfaceData::make_cube(Matrix4::new_translation(&middle).prepend_nonuniform_scaling(&size))
}

pub fn surface(data: SurfaceData) -> Surface {
    SurfaceBuilder::new(Resource::new_embedded(data)).build()
}

pub fn mesh(shapes: Vec<SurfaceData>) -> Node {
    MeshBuilder::new(BaseBuilder::new())
        .with_surfaces(shapes.into_iter().map(surface).collect())
        .build_node()
}

/// A square terrain whose middle is at its parent's origin.
pub fn terrain(size: f32, mut height: impl FnMut(Vector2<f32>) -> f32) -> Node {
    let mut node = TerrainBuilder::new(parts::named("Terrain", Vec3::new(-size, 0.0, -size) / 2.0))
        .with_chunk_size(Vector2::repeat(size))
        .with_width_chunks(0..1)
        .with_length_chunks(0..1)
        .with_height_map_size(Vector2::repeat(11))
        .with_block_size(Vector2::repeat(11))
        .with_mask_size(Vector2::repeat(8))
        .build_node();
    node.cast_mut::<Terrain>().unwrap().for_each_height_map_pixel(|it, at| *it = height(at));
    node
}

/// Columns count towards -X, so the tile in column 0 spans -1 to 0.
pub fn tile_map(cells: impl IntoIterator<Item = [i32; 2]>) -> Node {
    let (mut set, mut tile, uuid) = (TileSet::default(), TileDefinition::default(), Uuid::new_v4());
    set.colliders.push(TileSetColliderLayer {
        uuid,
        name: TILE_LAYER.into(),
        color: Default::default(),
    });
    tile.data.colliders.insert(uuid, TileCollider::Rectangle);
    let mut source = TileSetPageSource::new_free();
    if let TileSetPageSource::Freeform(tiles) = &mut source {
        tiles.insert(Vector2::zeros(), tile);
    }
    set.insert_page(Vector2::zeros(), TileSetPage { icon: SOLID_TILE, source });

    let mut tiles = fyrox::scene::tilemap::Tiles::default();
    cells.into_iter().for_each(|cell| _ = tiles.insert(cell.into(), SOLID_TILE));
    TileMapBuilder::new(BaseBuilder::new())
        .with_tile_set(Resource::new_embedded(set))
        .with_tiles(&tiles)
        .build_node()
}

pub fn collider_3d(shape: ColliderShape) -> Node {
    collider::ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build_node()
}

pub fn collider_2d(shape: dim2::collider::ColliderShape) -> Node {
    dim2::collider::ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build_node()
}

pub fn polyhedron_collider(mesh: Id) -> Node {
    let geometry_source = GeometrySource(mesh);
    collider_3d(ColliderShape::Polyhedron(collider::ConvexPolyhedronShape { geometry_source }))
}

/// The collider that suits a mesh, terrain or tile map.
pub fn collider_for(graph: &Graph, source: Id) -> Node {
    if graph[source].is_mesh() {
        return collider_3d(ColliderShape::trimesh(vec![GeometrySource(source)]));
    }
    if graph[source].cast::<Terrain>().is_some() {
        return collider_3d(ColliderShape::heightfield(GeometrySource(source)));
    }
    collider_2d(dim2::collider::ColliderShape::TileMap(dim2::collider::TileMapShape {
        tile_map: dim2::collider::GeometrySource(source),
        layer_name: TILE_LAYER.into(),
    }))
}

impl World {
    /// A static body at the origin, shaped by `source`. Returns the source and the collider.
    pub fn scenery(&mut self, source: Node) -> (Id, Id) {
        let base = parts::named("Scenery", Vec3::zeros());
        let body = self.add(Id::NONE, parts::body(base, self.space, RigidBodyType::Static));
        let source = self.add(body, source);
        (source, self.add(body, collider_for(self.graph(), source)))
    }

    /// Sets a collider's shape again, which makes the engine rebuild it.
    pub fn rebuild_collider(&mut self, collider: Id) {
        let node = &mut self.graph_mut()[collider];
        if let Some(it) = node.cast_mut::<collider::Collider>() {
            it.set_shape(it.shape().clone());
        } else if let Some(it) = node.cast_mut::<dim2::collider::Collider>() {
            it.set_shape(it.shape().clone());
        }
    }

    /// Fires a thin, unguided rocket along a line that takes it one tick. Returns how far it got
    /// before it burst, if it did.
    pub fn burst_along(&mut self, from: Vec3, to: Vec3) -> Option<f32> {
        let (speed, before) = ((to - from).norm() / self.dt, self.outcomes().len());
        let rocket = self.rocket(from, to - from, |it| {
            (*it.motor.speed, *it.steering.turn_rate) = (speed, 0.0);
            (*it.shape.radius, *it.shape.nose_offset) = (Some(0.001), 0.0);
        });
        self.run(2.0 * self.dt);
        if self.graph().is_valid_handle(rocket) {
            self.remove(rocket);
        }
        let distance = self.outcomes().get(before).map(|(_, it)| (it.position - from).norm());
        self.step();
        distance.filter(|it| *it < (to - from).norm())
    }
}
