//! Draws many copies of one shape in one draw call, in a way that WebGL 2 allows.
//!
//! The engine has no instancing. So a mesh holds nothing but the triangles of all the copies, and
//! its vertex shader works out the rest from `gl_VertexID` and from textures of numbers.

use super::shaders::Shaders;
use crate::sim::{geometry::Vec3, node_map::NodeHandle};
use fyrox::{
    asset::{untyped::UntypedResource, Resource},
    core::{
        array_as_u8_slice, math::TriangleDefinition,
        variable::mark_inheritable_properties_non_modified,
    },
    graph::SceneGraph,
    material::MaterialResource,
    resource::texture::{
        Texture, TextureKind, TextureMagnificationFilter, TextureMinificationFilter,
        TexturePixelKind, TextureResource,
    },
    scene::{
        base::BaseBuilder,
        collider::BitMask,
        graph::Graph,
        mesh::{
            buffer::{
                BytesStorage, TriangleBuffer, VertexAttributeDataType, VertexAttributeDescriptor,
                VertexAttributeUsage, VertexBuffer,
            },
            surface::{SurfaceBuilder, SurfaceData},
            vertex::SimpleVertex,
            MeshBuilder, RenderPath,
        },
    },
};
use std::any::TypeId;

/// Four numbers, which a shader reads with `homingFetch`.
pub type Texel = [f32; 4];

/// `fetch.glsl` has this number too.
const TEXTURE_WIDTH: usize = 2048;
const MAX_TEXTURE_ROWS: usize = 4096;
/// Copies beyond this many vertices in one mesh are not drawn.
const MAX_VERTICES: usize = 1 << 24;
const MIN_CAPACITY: usize = 64;
/// Half the size of a mesh's bounding box. Occlusion culling must never hide the mesh.
const EVERYWHERE: f32 = 1e5;

pub const COPIES_NAME: &str = "Homing Copies";

/// Where the meshes of one frame go.
pub struct DrawContext<'a> {
    pub graph: &'a mut Graph,
    pub parent: NodeHandle,
    pub shaders: &'a mut Shaders,
}

/// Numbers for a shader.
#[derive(Debug, Clone)]
pub struct DataTexture {
    pub resource: TextureResource,
    rows: usize,
}

impl Default for DataTexture {
    fn default() -> Self {
        Self { resource: Resource::new_embedded(blank_texture(1)), rows: 1 }
    }
}

fn blank_texture(rows: usize) -> Texture {
    let kind = TextureKind::Rectangle { width: TEXTURE_WIDTH as u32, height: rows as u32 };
    let bytes = vec![0; rows * TEXTURE_WIDTH * size_of::<Texel>()];
    let mut texture =
        Texture::from_bytes(kind, TexturePixelKind::RGBA32F, bytes).expect("the size fits");
    // WebGL 2 cannot filter floats.
    texture.set_minification_filter(TextureMinificationFilter::Nearest);
    texture.set_magnification_filter(TextureMagnificationFilter::Nearest);
    texture.set_anisotropy_level(1.0);
    texture
}

/// Room for `needed`, with some to spare. The present room is kept unless it is far too much.
fn fitting(present: usize, needed: usize) -> usize {
    if needed <= present && present <= 4 * needed {
        return present;
    }
    needed + needed / 4
}

impl DataTexture {
    /// The most items of `stride` texels that fit after a header.
    pub fn max_items(header: usize, stride: usize) -> usize {
        (MAX_TEXTURE_ROWS * TEXTURE_WIDTH - header) / stride
    }

    /// Replaces the numbers. Those that do not fit are left out.
    pub fn write(&mut self, header: &[Texel], body: &[Texel]) {
        let body = &body[..body.len().min(Self::max_items(header.len(), 1))];
        let needed = (header.len() + body.len()).div_ceil(TEXTURE_WIDTH);
        let rows = fitting(self.rows, needed).min(MAX_TEXTURE_ROWS);
        let mut texture = self.resource.data_ref();
        if std::mem::replace(&mut self.rows, rows) != rows {
            *texture = blank_texture(rows);
        }

        let [header, body] = [header, body].map(|texels| array_as_u8_slice(texels.as_flattened()));
        let mut data = texture.modify();
        let (front, rest) = data.data_mut().split_at_mut(header.len());
        front.copy_from_slice(header);
        rest[..body.len()].copy_from_slice(body);
    }
}

/// The shape of one copy, and how it is rendered.
#[derive(Debug, Clone)]
pub struct CopyMesh {
    pub vertex_count: usize,
    pub triangles: Vec<TriangleDefinition>,
    pub material: MaterialResource,
    pub render_path: RenderPath,
    pub casts_shadows: bool,
    pub render_mask: BitMask,
}

#[derive(Debug, Clone)]
pub struct Copies {
    shape: CopyMesh,
    node: NodeHandle,
    capacity: usize,
}

impl Copies {
    pub fn new(shape: CopyMesh) -> Self {
        Self { shape, node: NodeHandle::NONE, capacity: 0 }
    }

    /// Makes the mesh hold at least `count` copies. The shader must hide the others. The renderer
    /// orders see-through things by their nodes, so in 2D `depth` is the Z of the copies.
    pub fn show(&mut self, context: &mut DrawContext, count: usize, depth: f32) {
        let graph = &mut *context.graph;
        let limit = MAX_VERTICES / self.shape.vertex_count.max(1);
        let capacity = fitting(self.capacity, count.max(MIN_CAPACITY)).min(limit);
        if count > 0 && (capacity != self.capacity || !graph.is_valid_handle(self.node)) {
            self.remove(graph);
            self.capacity = capacity;
            self.node = self.add_mesh(graph, context.parent);
        }

        let Ok(node) = graph.try_get_node_mut(self.node) else {
            return;
        };
        let is_visible = count > 0;
        let position = Vec3::z() * depth;
        if node.visibility() != is_visible || **node.local_transform().position() != position {
            node.set_visibility(is_visible);
            node.set_position(position);
            graph.update_hierarchical_data_for_descendants(self.node);
        }
    }

    pub fn remove(&self, graph: &mut Graph) {
        if graph.is_valid_handle(self.node) {
            graph.remove_node(self.node);
        }
    }

    fn add_mesh(&self, graph: &mut Graph, parent: NodeHandle) -> NodeHandle {
        let corners = [-EVERYWHERE, EVERYWHERE]
            .map(|coordinate| SimpleVertex::new(coordinate, coordinate, coordinate));
        let corners = VertexBuffer::new(2, corners.to_vec()).expect("the count fits");
        let data = Resource::new_embedded(SurfaceData::new(corners, TriangleBuffer::default()));
        let surface = SurfaceBuilder::new(data.clone()).with_material(self.shape.material.clone());
        let base = BaseBuilder::new()
            .with_name(COPIES_NAME)
            .with_cast_shadows(self.shape.casts_shadows)
            .with_frustum_culling(false);
        let mut mesh = MeshBuilder::new(base)
            .with_surfaces(vec![surface.build()])
            .with_render_path(self.shape.render_path)
            .build_node();
        *mesh.render_mask = self.shape.render_mask;

        // A mesh works out its bounds once, so the real triangles can take the corners' place.
        mesh.local_bounding_box();
        *data.data_ref() = self.surface_data();
        // The engine saves only modified values, which keeps the triangles out of saved games.
        mark_inheritable_properties_non_modified(&mut mesh, &[TypeId::of::<UntypedResource>()]);

        let node = graph.add_node(mesh);
        graph.link_nodes(node, parent);
        graph.update_hierarchical_data_for_descendants(node);
        node
    }

    fn surface_data(&self) -> SurfaceData {
        // Each vertex needs some attribute, and this is the smallest that every driver takes.
        let unused = VertexAttributeDescriptor {
            usage: VertexAttributeUsage::Custom0,
            data_type: VertexAttributeDataType::F32,
            size: 1,
            divisor: 0,
            shader_location: 0,
            normalized: false,
        };
        let count = self.capacity * self.shape.vertex_count;
        let vertices =
            VertexBuffer::new_with_layout(&[unused], count, BytesStorage::new(vec![0f32; count]));

        let firsts = (0..self.capacity).map(|copy| (copy * self.shape.vertex_count) as u32);
        let triangles = firsts.flat_map(|first| {
            self.shape
                .triangles
                .iter()
                .map(move |triangle| TriangleDefinition(triangle.0.map(|index| first + index)))
        });
        SurfaceData::new(
            vertices.expect("the count fits"),
            TriangleBuffer::new(triangles.collect()),
        )
    }
}
