//! Soft shapes that face the camera, all in one draw call. The engine's own sprites and particles
//! take a call each in 3D, and leak in its renderer.

use super::copies::{Copies, CopyMesh, DataTexture, DrawContext, Texel};
use crate::sim::geometry::{is_finite, Space, Vec3};
use fyrox::{
    asset::Resource,
    core::{algebra::Vector4, math::TriangleDefinition},
    scene::{collider::BitMask, mesh::RenderPath},
};

pub const SHADER: &str = include_str!("billboards.shader");
/// Any more in one frame are not drawn.
const MAX_BILLBOARDS: usize = 1 << 18;
const TEXELS: usize = 4;

/// A disc, or a capsule if it is stretched.
#[derive(Debug, Clone, Copy)]
pub struct Billboard {
    pub space: Space,
    pub middle: Vec3,
    pub radius: f32,
    /// From the middle to one end.
    pub stretch: Vec3,
    /// In sRGB.
    pub color: Vector4<f32>,
    /// 0 hides what is behind, as smoke does, and 1 adds light to it.
    pub glow: f32,
    /// 0 is a smooth edge, and 1 a cloud's.
    pub roughness: f32,
    /// Picks the cloud's shape.
    pub seed: f32,
    /// 1 narrows the far end to a point.
    pub taper: f32,
}

#[derive(Debug, Default)]
pub struct Billboards {
    texels: Vec<Texel>,
    /// The Z of the 2D billboard that is nearest to the camera.
    front: Option<f32>,
    drawn: Option<(Copies, DataTexture)>,
}

impl Billboards {
    /// Later ones are drawn over earlier ones.
    #[inline]
    pub fn push(&mut self, billboard: &Billboard) {
        if self.texels.len() >= TEXELS * MAX_BILLBOARDS
            || !is_finite(billboard.middle + billboard.stretch)
        {
            return;
        }
        if billboard.space == Space::TwoD {
            self.front = Some(self.front.map_or(billboard.middle.z, |z| z.min(billboard.middle.z)));
        }
        let texels: [Texel; TEXELS] = [
            billboard.middle.push(billboard.radius).into(),
            billboard.stretch.push(billboard.taper).into(),
            billboard.color.into(),
            [billboard.glow, billboard.roughness, billboard.seed, 0.0],
        ];
        self.texels.extend(texels);
    }

    /// Shows those that have been pushed since the last call, and returns how many those are.
    pub fn draw(&mut self, context: &mut DrawContext) -> usize {
        let count = self.texels.len() / TEXELS;
        if count == 0 && self.drawn.is_none() {
            return 0;
        }
        let (copies, numbers) = self.drawn.get_or_insert_with(|| {
            let numbers = DataTexture::default();
            let mut material = context.shaders.own(SHADER);
            material.bind("billboards", numbers.resource.clone());
            let shape = CopyMesh {
                vertex_count: 4,
                triangles: [[0, 1, 2], [1, 3, 2]].map(TriangleDefinition).into(),
                material: Resource::new_embedded(material),
                render_path: RenderPath::Forward,
                casts_shadows: false,
                render_mask: BitMask::all(),
            };
            (Copies::new(shape), numbers)
        });
        numbers.write(&[[count as f32, 0.0, 0.0, 0.0]], &self.texels);
        // The mesh goes to the front layer, or it would be drawn before sprites that it covers.
        copies.show(context, count, self.front.take().unwrap_or_default());
        self.texels.clear();
        count
    }
}
