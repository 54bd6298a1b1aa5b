//! Draws the smoke of every Trail script, on a node or in the batch.

use super::{
    appearance::Appearance,
    canvas::Frame,
    data_texture::Texel,
    layers::{Layer, Lots},
    shaders,
};
use crate::sim::geometry::{Matrix, Space, Vec3};
use fyrox::core::{algebra::Vector4, color::Color};

/// Follows the last point of a trail.
pub const GAP: Texel = [0.0, 0.0, 0.0, 1e30];
/// With no more points than this, those that are far apart are joined by a curve of several pieces.
const MAX_CURVED_POINTS: usize = 1 << 14;
const PIECES_PER_CURVE: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SmokeStyle {
    pub color: Color,
    pub start_width: f32,
    pub end_width: f32,
    pub duration: f32,
    /// Where on its emitter the smoke is laid.
    pub offset: Vec3,
}

/// Trails that look alike.
#[derive(Debug, Clone, Copy)]
pub struct TrailKind {
    pub style: SmokeStyle,
    pub appearance: Appearance,
    pub space: Space,
    /// On the clock of the points' times.
    pub now: f32,
    /// The points are too far apart for straight pieces.
    pub is_coarse: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct LotStyle {
    color: Color,
    /// The two widths, the duration and the time.
    numbers: Vector4<f32>,
    is_coarse: bool,
}

#[derive(Debug, Default)]
pub struct TrailPainter {
    lots: Lots<LotStyle>,
}

impl TrailPainter {
    /// The list to add some trails to, one of which is at `place`. A trail is its points, newest first and each
    /// with the time when it was laid, and then a [`GAP`].
    #[inline]
    pub fn points(&mut self, kind: &TrailKind, place: Vec3) -> &mut Vec<Texel> {
        let SmokeStyle { color, start_width, end_width, duration, .. } = kind.style;
        let style = LotStyle {
            color: kind.appearance.color(color),
            numbers: Vector4::new(start_width, end_width, duration, kind.now),
            is_coarse: kind.is_coarse,
        };
        self.lots.texels(Layer::new(kind.appearance.render_mask, kind.space, place.z), style, place)
    }

    /// Adds the trails that have been given since the last frame.
    pub fn draw(&mut self, frame: &mut Frame) {
        self.lots.draw(frame, &shaders::TRAILS, 1, |style, points| {
            let is_curved = style.is_coarse && points <= MAX_CURVED_POINTS;
            let pieces = if is_curved { PIECES_PER_CURVE } else { 1 };
            let mut numbers = Matrix::zeros();
            numbers.set_column(0, &style.color.as_frgba());
            numbers.set_column(1, &style.numbers);
            numbers.m33 = pieces as f32;
            (pieces * points.saturating_sub(1), numbers)
        });
    }
}
