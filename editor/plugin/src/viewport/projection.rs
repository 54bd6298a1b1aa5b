//! From the world to the viewport's pixels.

use super::overlay::Pixel;
use fyrox::core::algebra::{Matrix4, Vector4};
use fyrox_homing_tools::{gizmos::Stroke, Vec3};

/// Pixels from the start of one dash to the next, and the share of that which is drawn.
const DASH_PERIOD: f32 = 14.0;
const DASH_SHARE: f32 = 0.62;

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Projection {
    pub matrix: Matrix4<f32>,
    pub size: Pixel,
}

/// How far inside each side of the view a point in clip space is.
fn margins(clip: Vector4<f32>) -> [f32; 5] {
    [clip.w - clip.x, clip.w + clip.x, clip.w - clip.y, clip.w + clip.y, clip.w - 1e-3]
}

impl Projection {
    fn to_pixel(self, clip: Vector4<f32>) -> Pixel {
        Pixel::new(clip.w + clip.x, clip.w - clip.y).component_mul(&self.size) / (2.0 * clip.w)
    }

    /// None if the point is out of view.
    pub fn point(self, point: Vec3) -> Option<Pixel> {
        let clip = self.matrix * point.push(1.0);
        margins(clip).iter().all(|margin| *margin >= 0.0).then(|| self.to_pixel(clip))
    }

    /// The part of a line that is in view.
    fn line(self, ends: [Vec3; 2]) -> Option<[Pixel; 2]> {
        let [from, to] = ends.map(|end| self.matrix * end.push(1.0));
        let mut enter = 0f32;
        let mut leave = 1f32;
        for (start, end) in margins(from).into_iter().zip(margins(to)) {
            match (start >= 0.0, end >= 0.0) {
                (true, true) => {}
                (false, true) => enter = enter.max(start / (start - end)),
                (true, false) => leave = leave.min(start / (start - end)),
                (false, false) => return None,
            }
        }
        let pixels = [enter, leave].map(|share| self.to_pixel(from.lerp(&to, share)));
        (enter < leave && (1e-3..=2.0 * self.size.norm()).contains(&(pixels[1] - pixels[0]).norm()))
            .then_some(pixels)
    }

    pub fn stroke(self, stroke: &Stroke) -> Vec<[Pixel; 2]> {
        let lines = stroke.points.windows(2).filter_map(|pair| self.line([pair[0], pair[1]]));
        if stroke.ink.is_dashed {
            dashed(lines)
        } else {
            lines.collect()
        }
    }
}

pub fn dashed(lines: impl IntoIterator<Item = [Pixel; 2]>) -> Vec<[Pixel; 2]> {
    let mut dashes = Vec::new();
    let mut travelled = 0.0;
    for [from, to] in lines {
        let length = (to - from).norm();
        let mut start = -(travelled % DASH_PERIOD);
        while start < length {
            let ends = [start.max(0.0), (start + DASH_SHARE * DASH_PERIOD).min(length)];
            if ends[0] < ends[1] {
                dashes.push(ends.map(|distance| from.lerp(&to, distance / length)));
            }
            start += DASH_PERIOD;
        }
        travelled += length;
    }
    dashes
}
