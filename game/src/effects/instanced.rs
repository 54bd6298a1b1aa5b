//! Draws a prefab's meshes and rectangles at many poses, in few draw calls.

use super::{
    canvas::{Frame, ModelDraw},
    copies::Copies,
    data_texture::{DataTexture, Texel, MAX_TEXELS},
    lod::LodRange,
    shaders::ShaderVariants,
    tint::TintedMaterials,
};
use crate::sim::{
    geometry::{origin, Matrix, Rotation, Vec3},
    node_map::NodeHandle,
};
use fyrox::{
    asset::Resource,
    core::{color::Color, math::TriangleDefinition},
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
use std::sync::Arc;

/// A node of a prefab that is drawn.
#[derive(Debug, Clone, Copy)]
pub struct ModelNode {
    pub node: NodeHandle,
    /// In the model's frame.
    pub matrix: Matrix,
    pub tint: Option<Color>,
}

/// The materials that the models of a scene have made.
#[derive(Debug, Default, Clone)]
pub struct ModelMaterials {
    variants: ShaderVariants,
    tinted: TintedMaterials,
}

/// Nodes of a prefab that move as one, and the places where they are to be drawn.
#[derive(Debug, Clone)]
pub struct InstancedModel {
    prefab: ModelResource,
    nodes: Vec<ModelNode>,
    /// Two for each copy: its position and scale, and its rotation.
    poses: Vec<Texel>,
    numbers: DataTexture,
    /// Made on the first frame, so a server with no window never reads the art. Each has the place of its node.
    parts: Option<Vec<ModelDraw>>,
}

/// A surface or a rectangle. Each vertex has four texels, in the order of the shader's attributes.
struct ModelPart {
    vertices: Vec<[Texel; 4]>,
    /// The vertices are moved into the world before the material's shader sees them, as the engine does it.
    is_rectangle: bool,
    triangles: Vec<TriangleDefinition>,
    material: MaterialResource,
    render_path: RenderPath,
}

/// Whether a model can show this node.
pub fn can_draw(node: &Node) -> bool {
    node.is_mesh() || node.is_rectangle()
}

impl InstancedModel {
    pub fn new(prefab: ModelResource, nodes: Vec<ModelNode>) -> Self {
        Self { prefab, nodes, poses: Vec::new(), numbers: DataTexture::default(), parts: None }
    }

    /// Adds a copy to the next frame.
    #[inline]
    pub fn push(&mut self, position: Vec3, rotation: Rotation, scale: f32) {
        self.poses.push(position.push(scale).into());
        self.poses.push(rotation.coords.into());
    }

    /// Adds the copies that have been pushed since the last frame.
    pub fn draw(&mut self, materials: &mut ModelMaterials, frame: &mut Frame) {
        if self.parts.is_none() {
            self.parts = self.read(materials);
        }
        self.poses.truncate(MAX_TEXELS);
        let poses = self.numbers.write([&self.poses[..]].into_iter());
        let places = || self.poses.iter().step_by(2).map(|&[x, y, z, _]| Vec3::new(x, y, z));
        let mut all_places: Option<Arc<[Vec3]>> = None;
        for part in self.parts.iter().flatten() {
            part.material.data_ref().bind("homingPoses", poses.clone());
            let with_places = |(range, _): &(LodRange, _)| {
                (*range, all_places.get_or_insert_with(|| places().collect()).clone())
            };
            frame.models.push(ModelDraw {
                count: self.poses.len() / 2,
                place: places().next().unwrap_or_default() + part.place,
                lod: part.lod.as_ref().map(with_places),
                ..part.clone()
            });
        }
        self.poses.clear();
    }

    /// None while any of the art is loading.
    fn read(&self, materials: &mut ModelMaterials) -> Option<Vec<ModelDraw>> {
        let data = self.prefab.data_ref();
        let graph = &data.as_loaded_ref()?.get_scene().graph;
        let mut draws = Vec::new();
        for &ModelNode { node: handle, matrix, tint } in &self.nodes {
            let node = graph.try_get_node(handle).ok()?;
            let mut parts = Vec::from_iter(node.cast().map(rectangle_part));
            if let Some(mesh) = node.cast::<Mesh>() {
                for surface in mesh.surfaces().iter().filter(|surface| !is_broken(surface)) {
                    parts.push(surface_part(surface, mesh.render_path())?);
                }
            }

            for part in parts.into_iter().filter(|part| !part.material.is_failed_to_load()) {
                let original = match tint {
                    Some(tint) => materials.tinted.get(&part.material, tint)?,
                    None => part.material,
                };
                let mut material =
                    materials.variants.instanced(original.data_ref().as_loaded_ref()?)?;
                let copies = Copies::new(part.vertices.len(), &part.triangles);
                let counts = [part.vertices.len(), copies.per_call, part.is_rectangle.into(), 0];
                let columns: [Texel; 4] = matrix.into();
                let lists = [
                    &[counts.map(|count| count as f32)][..],
                    &columns,
                    part.vertices.as_flattened(),
                ];
                material.bind("homingVertices", DataTexture::default().write(lists.into_iter()));
                draws.push(ModelDraw {
                    copies,
                    count: 0,
                    material: Resource::new_embedded(material),
                    render_path: part.render_path,
                    render_mask: *node.render_mask,
                    casts_shadows: node.cast_shadows(),
                    place: origin(&matrix),
                    lod: LodRange::of(graph, handle).map(|range| (range, Arc::default())),
                });
            }
        }
        Some(draws)
    }
}

fn is_broken(surface: &Surface) -> bool {
    surface.data_ref().is_failed_to_load()
}

fn surface_part(surface: &Surface, render_path: RenderPath) -> Option<ModelPart> {
    use VertexAttributeUsage::{Normal, Position, Tangent, TexCoord0};
    let data = surface.data_ref().data_ref();
    let data = data.as_loaded_ref()?;
    let vertices = data.vertex_buffer.iter().map(|vertex| {
        let position = vertex.read_3_f32(Position).unwrap_or_default();
        let uv = vertex.read_2_f32(TexCoord0).unwrap_or_default();
        let normal = vertex.read_3_f32(Normal).unwrap_or(Vec3::y());
        let tangent = vertex.read_4_f32(Tangent).unwrap_or(Vec3::x().push(1.0));
        [position.push(1.0).into(), [uv.x, uv.y, 0.0, 0.0], normal.push(0.0).into(), tangent.into()]
    });
    Some(ModelPart {
        vertices: vertices.collect(),
        is_rectangle: false,
        triangles: data.geometry_buffer.triangles_ref().to_vec(),
        material: surface.material().clone(),
        render_path,
    })
}

fn rectangle_part(rectangle: &Rectangle) -> ModelPart {
    let picture = rectangle.uv_rect();
    let vertex = |[x, y]: [f32; 2]| {
        // The picture starts at the corner with the highest X and Y, unless it is flipped.
        let share = |at: f32, is_flipped| if is_flipped { 0.5 + at } else { 0.5 - at };
        let u = picture.position.x + picture.size.x * share(x, rectangle.is_flip_x());
        let v = picture.position.y + picture.size.y * share(y, rectangle.is_flip_y());
        [[x, y, 0.0, 1.0], [u, v, 0.0, 0.0], rectangle.color().as_frgba().into(), [0.0; 4]]
    };
    ModelPart {
        vertices: [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]].map(vertex).to_vec(),
        is_rectangle: true,
        triangles: [[0, 1, 2], [0, 2, 3]].map(TriangleDefinition).to_vec(),
        material: (**rectangle.material()).clone(),
        render_path: RenderPath::Forward,
    }
}
