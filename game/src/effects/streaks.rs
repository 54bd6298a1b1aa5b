//! Glowing lines that hang on a node: beams, laser sights and flames.

use super::{
    appearance::Appearance,
    billboards::{Billboard, Billboards},
};
use crate::sim::{
    geometry::{point_through, tilt, unit, Matrix, Space, Vec3},
    random::{derive_seed, roll},
};
use fyrox::core::color::Color;
use std::f32::consts::{FRAC_PI_2, TAU};

/// A bolt bends about once in this many times its zigzag, and takes a new shape this often in a second.
const BEND_SPACING: f32 = 2.5;
const MAX_BENDS: f32 = 24.0;
const SHAPES_PER_SECOND: f32 = 20.0;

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
    /// How far it strays to each side, as lightning does.
    pub zigzag: f32,
    pub appearance: Appearance,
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
            StreakEnd::World(point) => {
                return self.draw_line([start, point], strength, phase, billboards)
            }
        };
        self.draw_piece([start, end], taper, strength, billboards);
    }

    /// Draws this streak's kind of line between two points in the world.
    pub fn draw_line(
        &self,
        [start, end]: [Vec3; 2],
        strength: f32,
        phase: f32,
        billboards: &mut Billboards,
    ) {
        let mut from = start;
        if let (Some(way), true) = (unit(end - start), self.zigzag > 0.0) {
            let pieces =
                ((end - start).norm() / (BEND_SPACING * self.zigzag)).clamp(2.0, MAX_BENDS) as u32;
            let shape = derive_seed((phase * SHAPES_PER_SECOND) as u64, pieces.into());
            for bend in 1..pieces {
                let dice = derive_seed(shape, bend.into());
                let along = (bend as f32 + 0.6 * (roll(dice, 0) - 0.5)) / pieces as f32;
                let aside = tilt(way, FRAC_PI_2, TAU * roll(dice, 1), self.space);
                let to =
                    start.lerp(&end, along) + aside * (self.zigzag * (0.3 + 0.7 * roll(dice, 2)));
                self.draw_piece([from, to], 0.0, strength, billboards);
                from = to;
            }
        }
        self.draw_piece([from, end], 0.0, strength, billboards);
    }

    #[inline]
    fn draw_piece(
        &self,
        [start, end]: [Vec3; 2],
        taper: f32,
        strength: f32,
        billboards: &mut Billboards,
    ) {
        let mut color = self.appearance.color(self.color).as_frgba();
        color.w *= strength;
        billboards.push(&Billboard {
            space: self.space,
            render_mask: self.appearance.render_mask,
            is_mark: false,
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
