//! The scorch marks of a scene. None is saved.

use super::{
    billboards::{Billboard, Billboards},
    canvas::Frame,
};
use crate::sim::geometry::{Space, Vec3};
use fyrox::{core::color::Color, scene::collider::BitMask};
use std::collections::VecDeque;

pub const DEFAULT_MAX_MARKS: usize = 128;
/// The share of its time in which a mark fades.
const FADING_SHARE: f32 = 0.5;

#[derive(Debug, Clone, Copy)]
pub struct LaidMark {
    pub space: Space,
    pub render_mask: BitMask,
    pub position: Vec3,
    pub normal: Vec3,
    pub size: f32,
    pub color: Color,
    pub duration: f32,
    pub age: f32,
}

#[derive(Debug)]
pub struct Marks {
    /// Each with its seed, oldest first.
    laid: VecDeque<(LaidMark, u8)>,
    pub most: usize,
    billboards: Billboards,
}

impl Default for Marks {
    fn default() -> Self {
        Self { laid: VecDeque::new(), most: DEFAULT_MAX_MARKS, billboards: Billboards::default() }
    }
}

impl Marks {
    pub fn all(&self) -> impl Iterator<Item = &LaidMark> {
        self.laid.iter().map(|(mark, _)| mark)
    }

    /// The oldest make way.
    pub fn lay(&mut self, mark: LaidMark) {
        let seed = self.laid.back().map_or(0, |(_, seed)| seed.wrapping_add(7));
        self.laid.push_back((mark, seed));
        self.laid.drain(..self.laid.len().saturating_sub(self.most));
    }

    pub fn age(&mut self, dt: f32) {
        self.laid.retain_mut(|(mark, _)| {
            mark.age += dt;
            mark.age < mark.duration
        });
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        for (mark, _) in &mut self.laid {
            mark.position += offset;
        }
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        for (mark, seed) in &self.laid {
            let mut color = mark.color.as_frgba();
            color.w *= ((1.0 - mark.age / mark.duration) / FADING_SHARE).min(1.0);
            self.billboards.push(&Billboard {
                space: mark.space,
                render_mask: mark.render_mask,
                middle: mark.position,
                radius: 0.5 * mark.size,
                stretch: mark.normal,
                color,
                glow: 0.0,
                roughness: 1.0,
                seed: f32::from(*seed),
                taper: 0.0,
                is_mark: true,
            });
        }
        self.billboards.draw(frame, 0);
    }
}
