//! Glowing lines that hang on a node: beams, laser sights and flames.

use super::billboards::{Billboard, Billboards};
use crate::sim::geometry::{point_through, Matrix, Space, Vec3};
use fyrox::core::color::Color;

#[derive(Debug, Clone, Copy)]
pub enum StreakEnd {
    /// In the node's own axes. The streak narrows and flickers towards this.
    FlameTip(Vec3),
    World(Vec3),
}

#[derive(Debug, Clone, Copy)]
pub struct Streak {
    pub space: Space,
    /// In the node's own axes.
    pub start: Vec3,
    pub end: StreakEnd,
    pub width: f32,
    pub color: Color,
}

impl Streak {
    /// `node` is the node's world matrix, `strength` is from 0 to 1, and `phase` drives the flicker.
    #[inline]
    pub fn draw(&self, node: &Matrix, strength: f32, phase: f32, billboards: &mut Billboards) {
        let start = point_through(node, self.start);
        let (end, taper) = match self.end {
            StreakEnd::FlameTip(tip) => {
                let flicker = 0.88 + 0.12 * (47.0 * phase).sin() * (29.0 * phase).cos();
                (start.lerp(&point_through(node, tip), flicker), 1.0)
            }
            StreakEnd::World(point) => (point, 0.0),
        };
        let mut color = self.color.as_frgba();
        color.w *= strength;
        billboards.push(&Billboard {
            space: self.space,
            middle: start.lerp(&end, 0.5),
            radius: 0.5 * self.width,
            stretch: 0.5 * (end - start),
            color,
            glow: 1.0,
            roughness: 0.0,
            seed: 0.0,
            taper,
        });
    }
}
