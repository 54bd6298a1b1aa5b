//! Draws a prefab's meshes and rectangles at many poses, with one draw call for each surface.

use super::copies::{Copies, CopyMesh, DataTexture, DrawContext, Texel};
use crate::sim::{
    geometry::{origin, point_through, vector_through, Matrix, Rotation, Space, Vec3},
    node_map::NodeHandle,
};
use fyrox::{
    asset::Resource,
    core::math::TriangleDefinition,
    graph::SceneGraph,
    material::MaterialResource,
    resource::model::ModelResource,
    scene::{
        dim2::rectangle::Rectangle,
        mesh::{
            buffer::{VertexAttributeUsage, VertexReadTrait},
            surface::Surface,
            Mesh, RenderPath,
        },
        node::Node,
    },
};

/// Nodes of a prefab that move as one, and the places where they are to be drawn.
#[derive(Debug, Clone)]
pub struct InstancedModel {
    prefab: ModelResource,
    /// Each with its transform in the model's frame.
    nodes: Vec<(NodeHandle, Matrix)>,
    space: Space,
    /// Two for each copy: its position and scale, and its rotation.
    poses: Vec<Texel>,
    /// Made on the first frame, so a server with no window never reads the art.
    drawn: Option<ModelMeshes>,
}

#[derive(Debug, Clone)]
struct ModelMeshes {
    poses: DataTexture,
    /// Each with how far behind the model it is in 2D.
    parts: Vec<(Copies, f32)>,
}

/// A surface or a rectangle. Each vertex has four texels, in the order of the shader's attributes.
struct ModelPart {
    vertices: Vec<[Texel; 4]>,
    has_normals: bool,
    triangles: Vec<TriangleDefinition>,
    material: MaterialResource,
    render_path: RenderPath,
}

/// Whether a model can show this node.
pub fn can_draw(node: &Node) -> bool {
    node.is_mesh() || node.is_rectangle()
}

impl InstancedModel {
    pub fn new(prefab: ModelResource, nodes: Vec<(NodeHandle, Matrix)>, space: Space) -> Self {
        Self { prefab, nodes, space, poses: Vec::new(), drawn: None }
    }

    /// Adds a copy to the next frame.
    #[inline]
    pub fn push(&mut self, position: Vec3, rotation: Rotation, scale: f32) {
        self.poses.push(position.push(scale).into());
        self.poses.push(rotation.coords.into());
    }

    /// Shows the copies that have been pushed since the last frame.
    pub fn draw(&mut self, context: &mut DrawContext) {
        if self.drawn.is_none() && !self.poses.is_empty() {
            self.drawn = self.read(context);
        }
        if let Some(ModelMeshes { poses, parts }) = &mut self.drawn {
            let count = (self.poses.len() / 2).min(DataTexture::max_items(1, 2));
            let layer = match self.poses.first() {
                Some([_, _, z, _]) if self.space == Space::TwoD => *z,
                _ => 0.0,
            };
            poses.write(&[[count as f32, layer, 0.0, 0.0]], &self.poses);
            for (part, depth) in parts.iter_mut() {
                part.show(context, count, layer + *depth);
            }
        }
        self.poses.clear();
    }

    pub fn remove(&self, context: &mut DrawContext) {
        for (part, _) in self.drawn.iter().flat_map(|drawn| &drawn.parts) {
            part.remove(context.graph);
        }
    }

    /// None while any of the art is loading.
    fn read(&self, context: &mut DrawContext) -> Option<ModelMeshes> {
        let data = self.prefab.data_ref();
        let graph = &data.as_loaded_ref()?.get_scene().graph;
        let mut drawn = ModelMeshes { poses: DataTexture::default(), parts: Vec::new() };
        for (node, matrix) in &self.nodes {
            let node = graph.try_get_node(*node).ok()?;
            let depth = if self.space == Space::TwoD { origin(matrix).z } else { 0.0 };
            let matrix = &matrix.append_translation(&(Vec3::z() * -depth));
            let mut parts =
                Vec::from_iter(node.cast().map(|rectangle| rectangle_part(rectangle, matrix)));
            if let Some(mesh) = node.cast::<Mesh>() {
                for surface in mesh.surfaces().iter().filter(|surface| !is_broken(surface)) {
                    parts.push(surface_part(surface, mesh.render_path(), matrix)?);
                }
            }

            for part in parts.into_iter().filter(|part| !part.material.is_failed_to_load()) {
                let mut vertices = DataTexture::default();
                let header = [part.vertices.len() as f32, f32::from(part.has_normals), 0.0, 0.0];
                vertices.write(&[header], part.vertices.as_flattened());
                let mut material =
                    context.shaders.instanced(part.material.data_ref().as_loaded_ref()?)?;
                material.bind("homingVertices", vertices.resource);
                material.bind("homingPoses", drawn.poses.resource.clone());
                let shape = CopyMesh {
                    vertex_count: part.vertices.len(),
                    triangles: part.triangles,
                    material: Resource::new_embedded(material),
                    render_path: part.render_path,
                    casts_shadows: node.cast_shadows(),
                    render_mask: *node.render_mask,
                };
                drawn.parts.push((Copies::new(shape), depth));
            }
        }
        Some(drawn)
    }
}

fn is_broken(surface: &Surface) -> bool {
    surface.data_ref().is_failed_to_load()
}

fn surface_part(surface: &Surface, render_path: RenderPath, matrix: &Matrix) -> Option<ModelPart> {
    use VertexAttributeUsage::{Normal, Position, Tangent, TexCoord0};
    let data = surface.data_ref().data_ref();
    let data = data.as_loaded_ref()?;
    let for_normals = matrix.try_inverse().map_or(*matrix, |inverse| inverse.transpose());
    let vertices = data.vertex_buffer.iter().map(|vertex| {
        let position = vertex.read_3_f32(Position).unwrap_or_default();
        let uv = vertex.read_2_f32(TexCoord0).unwrap_or_default();
        let normal = vertex.read_3_f32(Normal).unwrap_or(Vec3::y());
        let tangent = vertex.read_4_f32(Tangent).unwrap_or(Vec3::x().push(1.0));
        [
            point_through(matrix, position).push(1.0).into(),
            [uv.x, uv.y, 0.0, 0.0],
            vector_through(&for_normals, normal).push(0.0).into(),
            vector_through(matrix, tangent.xyz()).push(tangent.w).into(),
        ]
    });
    Some(ModelPart {
        vertices: vertices.collect(),
        has_normals: true,
        triangles: data.geometry_buffer.triangles_ref().to_vec(),
        material: surface.material().clone(),
        render_path,
    })
}

fn rectangle_part(rectangle: &Rectangle, matrix: &Matrix) -> ModelPart {
    let picture = rectangle.uv_rect();
    let vertex = |[x, y]: [f32; 2]| {
        // The picture starts at the corner with the highest X and Y, unless it is flipped.
        let share = |at: f32, is_flipped| if is_flipped { 0.5 + at } else { 0.5 - at };
        let u = picture.position.x + picture.size.x * share(x, rectangle.is_flip_x());
        let v = picture.position.y + picture.size.y * share(y, rectangle.is_flip_y());
        let position = point_through(matrix, Vec3::new(x, y, 0.0)).push(1.0);
        [position.into(), [u, v, 0.0, 0.0], rectangle.color().as_frgba().into(), [0.0; 4]]
    };
    ModelPart {
        vertices: [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]].map(vertex).to_vec(),
        has_normals: false,
        triangles: [[0, 1, 2], [0, 2, 3]].map(TriangleDefinition).to_vec(),
        material: (**rectangle.material()).clone(),
        render_path: RenderPath::Forward,
    }
}
