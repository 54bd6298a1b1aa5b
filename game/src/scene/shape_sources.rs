//! Notices changes to the meshes, terrain and tiles that a collider's shape is made from.
//!
//! The engine rebuilds a shape when the game sets it again, but leaves no trace of that for a script
//! that ran earlier in the tick. So the sources themselves are compared.

use super::{
    physics::ShapeRef,
    pose::{ancestors, is_under},
};
use crate::{
    sim::{node_map::NodeHandle, random::derive_seed},
    workarounds::unreported_shape_change::is_shape_set_again,
};
use fyrox::{
    core::{algebra::Vector2, ImmutableString},
    fxhash::FxHasher64,
    graph::SceneGraph,
    resource::texture::TextureResource,
    scene::{
        collider::ColliderShape as Shape3d,
        dim2::collider::ColliderShape as Shape2d,
        graph::Graph,
        mesh::Mesh,
        terrain::Terrain,
        tilemap::{TileCollider, TileDefinitionHandle, TileMap},
    },
};
use std::hash::{Hash, Hasher};

/// Hashes of a shape's sources.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct SourceStamp {
    /// The vertices, heights or tiles.
    pub content: u64,
    /// The sources' scale, and the moves that they do not share with the collider.
    pub placement: u64,
    /// A source node has been removed.
    pub is_incomplete: bool,
}

/// The tiles of a map that has more than this many are read only when its collider's shape is set again,
/// which is also when the engine's physics reads them.
const SMALL_MAP: usize = 4096;

/// Reads the stamps of one collider.
#[derive(Default)]
pub struct SourceReader {
    /// The hash of which tile is where.
    layout: u64,
    /// Each kind of tile in that layout, once.
    tiles_in_use: Vec<TileDefinitionHandle>,
    /// The map is large, and its collider has not been given its shape again since the layout was hashed.
    trusts_layout: bool,
}

/// The nodes that a shape is made from.
pub fn source_nodes(shape: ShapeRef<'_>) -> impl Iterator<Item = NodeHandle> + '_ {
    let (several, one) = match shape {
        ShapeRef::ThreeD(Shape3d::Trimesh(trimesh)) => (&trimesh.sources[..], None),
        ShapeRef::ThreeD(Shape3d::Polyhedron(solid)) => (&[][..], Some(solid.geometry_source.0)),
        ShapeRef::ThreeD(Shape3d::Heightfield(field)) => (&[][..], Some(field.geometry_source.0)),
        ShapeRef::TwoD(Shape2d::TileMap(tile_shape)) => (&[][..], Some(tile_shape.tile_map.0)),
        _ => (&[][..], None),
    };
    several.iter().map(|source| source.0).chain(one)
}

pub fn is_tile_map(shape: ShapeRef) -> bool {
    matches!(shape, ShapeRef::TwoD(Shape2d::TileMap(_)))
}

/// Hashes a shape's meshes, and where they are drawn. None if it has a source that is no mesh.
#[inline]
pub fn hash_meshes(graph: &Graph, shape: ShapeRef, hasher: &mut FxHasher64) -> Option<()> {
    for source in source_nodes(shape) {
        let mesh = graph.try_get_of_type::<Mesh>(source).ok()?;
        hash_floats(&mesh.global_transform(), hasher);
        hash_mesh(mesh, hasher);
    }
    Some(())
}

impl SourceReader {
    /// Makes the next stamp read every tile.
    pub fn forget_tiles(&mut self) {
        self.trusts_layout = false;
    }

    pub fn watch_tiles(&mut self, graph: &Graph, collider: NodeHandle) {
        self.trusts_layout &= !graph.try_get_node(collider).is_ok_and(is_shape_set_again);
    }

    /// The default stamp for a shape that has no sources.
    pub fn stamp(&mut self, graph: &Graph, collider: NodeHandle, shape: ShapeRef) -> SourceStamp {
        let mut content = FxHasher64::default();
        let mut placement = FxHasher64::default();
        let mut is_incomplete = false;
        for source in source_nodes(shape) {
            let Ok(node) = graph.try_get_node(source) else {
                is_incomplete |= source.is_some();
                continue;
            };
            hash_placement(graph, source, collider, &mut placement);
            if let Some(mesh) = node.cast::<Mesh>() {
                hash_mesh(mesh, &mut content);
            } else if let Some(terrain) = node.cast::<Terrain>() {
                hash_terrain(terrain, &mut content);
            } else if let (Some(map), ShapeRef::TwoD(Shape2d::TileMap(tile_shape))) =
                (node.cast(), shape)
            {
                self.watch_tiles(graph, collider);
                self.hash_tiles(map, &tile_shape.layer_name, &mut content);
            }
        }
        SourceStamp { content: content.finish(), placement: placement.finish(), is_incomplete }
    }

    /// Tile maps count no modifications, so every tile is read.
    fn hash_tiles(
        &mut self,
        map: &TileMap,
        layer: &ImmutableString,
        hasher: &mut FxHasher64,
    ) -> Option<()> {
        let set = map.tile_set()?.data_ref();
        let placed = map.tiles()?.data_ref();
        let set = set.as_loaded_ref()?;
        let placed = placed.as_loaded_ref()?;
        let layer = set.collider_name_to_uuid(layer)?;

        if !self.trusts_layout {
            let (layout, count) = placed.iter().fold((0u64, 0), |(sum, count), (cell, tile)| {
                (sum.wrapping_add(hash_tile(cell, tile)), count + 1)
            });
            self.trusts_layout = count > SMALL_MAP;
            if std::mem::replace(&mut self.layout, layout) != layout {
                let kinds: fyrox::fxhash::FxHashSet<_> =
                    placed.iter().map(|(_, tile)| tile).collect();
                self.tiles_in_use = kinds.into_iter().collect();
            }
        }
        hasher.write_u64(self.layout);
        hash_floats(&map.tile_scale(), hasher);

        for tile in &self.tiles_in_use {
            let outline =
                set.get_tile_data((*tile).into()).and_then(|data| data.colliders.get(&layer));
            outline.map(std::mem::discriminant).hash(hasher);
            if let Some(TileCollider::Custom(resource)) = outline {
                if let Some(custom) = resource.data_ref().as_loaded_ref() {
                    for corner in custom.vertices.iter() {
                        hash_floats(corner, hasher);
                    }
                    for triangle in custom.triangles.iter() {
                        triangle.0.hash(hasher);
                    }
                }
            }
        }
        Some(())
    }
}

/// Packs the numbers first, because that is quicker than hashing them one by one.
#[inline]
fn hash_tile(cell: Vector2<i32>, tile: TileDefinitionHandle) -> u64 {
    let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
    let kind = [tile.page.x, tile.page.y, tile.tile.x, tile.tile.y];
    let kind =
        kind.iter().fold(0, |packed, coordinate| packed << 16 | u64::from(*coordinate as u16));
    // The hashes are summed, so each must be well mixed.
    derive_seed(derive_seed(place, 1), kind)
}

fn hash_floats<'a>(floats: impl IntoIterator<Item = &'a f32>, hasher: &mut FxHasher64) {
    for float in floats {
        hasher.write_u32(float.to_bits());
    }
}

fn hash_placement(
    graph: &Graph,
    source: NodeHandle,
    collider: NodeHandle,
    hasher: &mut FxHasher64,
) {
    let mut is_shared = false;
    for (handle, node) in ancestors(graph, source) {
        is_shared = is_shared || is_under(graph, collider, handle);
        if is_shared {
            hash_floats(&**node.local_transform().scale(), hasher);
        } else {
            hash_floats(&node.local_transform().matrix(), hasher);
        }
    }
}

/// A buffer that is replaced whole starts its count again, but lies at another address. The first
/// and last bytes tell it from one that was given the same address.
fn hash_buffer(bytes: &[u8], modifications: u64, hasher: &mut FxHasher64) {
    (bytes.as_ptr(), bytes.len(), modifications).hash(hasher);
    (bytes.first_chunk::<16>(), bytes.last_chunk::<64>()).hash(hasher);
}

fn hash_mesh(mesh: &Mesh, hasher: &mut FxHasher64) {
    for surface in mesh.surfaces() {
        let resource = surface.data_ref();
        hasher.write_u64(resource.key());
        if let Some(data) = resource.data_ref().as_loaded_ref() {
            let vertices = &data.vertex_buffer;
            let triangles = &data.geometry_buffer;
            hash_buffer(vertices.raw_data(), vertices.modifications_count(), hasher);
            (triangles.triangles_ref().as_ptr(), triangles.len()).hash(hasher);
            hasher.write_u64(triangles.modifications_count());
        }
    }
}

fn hash_terrain(terrain: &Terrain, hasher: &mut FxHasher64) {
    let hash_texture = |resource: &TextureResource, hasher: &mut FxHasher64| {
        hasher.write_u64(resource.key());
        if let Some(texture) = resource.data_ref().as_loaded_ref() {
            hash_buffer(texture.data(), texture.modifications_count(), hasher);
        }
    };
    hash_floats(&terrain.chunk_size(), hasher);
    for chunk in terrain.chunks_ref() {
        chunk.grid_position().hash(hasher);
        hash_texture(chunk.heightmap(), hasher);
        if terrain.holes_enabled() {
            if let Some(mask) = chunk.hole_mask() {
                hash_texture(mask, hasher);
            }
        }
    }
}
