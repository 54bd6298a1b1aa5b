//! The mesh that shows a map's cells.

use fyrox::{
    asset::Resource,
    core::math::TriangleDefinition,
    material::{shader::Shader, Material},
    scene::{
        dim2::rectangle::RectangleVertex,
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData},
            Mesh,
        },
    },
};

/// Makes a mesh show these unlit triangles.
pub fn fill_mesh(
    mesh: &mut Mesh,
    vertices: &[RectangleVertex],
    triangles: Vec<TriangleDefinition>,
) -> Option<()> {
    if mesh.surfaces().is_empty() {
        let shader = Shader::from_string(include_str!("cells.shader")).ok()?;
        let material = Material::from_shader(Resource::new_embedded(shader));
        let buffer = VertexBuffer::new::<RectangleVertex>(0, Vec::new()).ok()?;
        let data = Resource::new_embedded(SurfaceData::new(buffer, TriangleBuffer::default()));
        mesh.add_surface(
            SurfaceBuilder::new(data).with_material(Resource::new_embedded(material)).build(),
        );
    }
    let resource = mesh.surfaces().first()?.data();
    let mut data = resource.data_ref();
    data.geometry_buffer.set_triangles(triangles);
    let mut buffer = data.vertex_buffer.modify();
    buffer.clear();
    buffer.push_vertices(vertices).ok()
}
