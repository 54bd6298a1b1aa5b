//! Draws many copies of one shape in few draw calls, in a way that WebGL 2 allows.
//!
//! The engine has no instancing. So a surface holds nothing but the triangles of many copies, and the vertex
//! shader works out the rest from `gl_VertexID` and from textures of numbers. It is drawn as often as it takes,
//! so its size never changes.

use fyrox::{
    asset::Resource,
    core::math::TriangleDefinition,
    graphics::ElementRange,
    scene::mesh::{
        buffer::{
            BytesStorage, TriangleBuffer, VertexAttributeDataType, VertexAttributeDescriptor,
            VertexAttributeUsage, VertexBuffer,
        },
        surface::{SurfaceData, SurfaceResource},
    },
};

/// About how many vertices one draw call has.
const VERTICES: usize = 1 << 17;

#[derive(Debug, Clone)]
pub struct Copies {
    pub surface: SurfaceResource,
    /// The copies in the surface, and the triangles of each.
    pub per_call: usize,
    triangles: usize,
}

impl Copies {
    pub fn new(vertex_count: usize, triangles: &[TriangleDefinition]) -> Self {
        let per_call = VERTICES.div_ceil(vertex_count.max(1));
        // Each vertex needs some attribute, and this is the smallest that every driver takes.
        let unused = VertexAttributeDescriptor {
            usage: VertexAttributeUsage::Custom0,
            data_type: VertexAttributeDataType::F32,
            size: 1,
            divisor: 0,
            shader_location: 0,
            normalized: false,
        };
        let count = per_call * vertex_count;
        let vertices =
            VertexBuffer::new_with_layout(&[unused], count, BytesStorage::new(vec![0f32; count]));
        let firsts = (0..per_call).map(|copy| (copy * vertex_count) as u32);
        let all = firsts.flat_map(|first| {
            triangles
                .iter()
                .map(move |triangle| TriangleDefinition(triangle.0.map(|index| first + index)))
        });
        let data =
            SurfaceData::new(vertices.expect("the count fits"), TriangleBuffer::new(all.collect()));
        Self { surface: Resource::new_embedded(data), per_call, triangles: triangles.len() }
    }

    pub fn of_quads() -> Self {
        Self::new(4, &[[0, 1, 2], [1, 3, 2]].map(TriangleDefinition))
    }

    /// The triangles of each call that it takes to draw some copies. With none there is still one call, which
    /// has the renderer compile the shader before the first shot, and keep it.
    pub fn calls(&self, count: usize) -> impl Iterator<Item = ElementRange> + '_ {
        (0..count.max(1)).step_by(self.per_call).map(move |first| ElementRange::Specific {
            offset: 0,
            count: (count - first).min(self.per_call) * self.triangles,
        })
    }
}
