//! Soft shapes that face the camera, drawn together. The engine's own sprites and particles take a call each
//! in 3D, and leak in its renderer.

use super::{
    canvas::Frame,
    data_texture::Texel,
    layers::{Layer, Lots},
    shaders,
};
use crate::sim::geometry::{is_finite, Matrix, Space, Vec3};
use fyrox::{core::algebra::Vector4, scene::collider::BitMask};

/// Any more in one frame are not drawn.
const MAX_BILLBOARDS: usize = 1 << 18;
const TEXELS: usize = 4;

/// A disc, or a capsule if it is stretched.
#[derive(Debug, Clone, Copy)]
pub struct Billboard {
    pub space: Space,
    pub render_mask: BitMask,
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
    /// It is painted on a surface, whose normal `stretch` is.
    pub is_mark: bool,
}

#[derive(Debug, Default)]
pub struct Billboards {
    lots: Lots<()>,
    count: usize,
}

impl Billboards {
    /// Later ones are drawn over earlier ones.
    #[inline]
    pub fn push(&mut self, billboard: &Billboard) {
        let &Billboard { space, render_mask, middle, stretch, .. } = billboard;
        if self.count >= MAX_BILLBOARDS || !is_finite(middle + stretch) {
            return;
        }
        self.count += 1;
        let texels: [Texel; TEXELS] = [
            middle.push(billboard.radius).into(),
            stretch.push(billboard.taper).into(),
            billboard.color.into(),
            [
                billboard.glow,
                billboard.roughness,
                billboard.seed,
                f32::from(u8::from(billboard.is_mark)),
            ],
        ];
        self.lots.texels(Layer::new(render_mask, space, middle.z), (), middle).extend(texels);
    }

    /// Adds those that have been pushed since the last frame, and returns how many those are. Trails have rank 1.
    pub fn draw(&mut self, frame: &mut Frame, rank: u64) -> usize {
        self.lots.draw(frame, &shaders::BILLBOARDS, rank, |(), texels| {
            (texels / TEXELS, Matrix::zeros())
        });
        std::mem::take(&mut self.count)
    }
}
