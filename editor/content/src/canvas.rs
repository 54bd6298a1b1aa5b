//! Paints sprites from polygons and discs. The picture runs from -1 to 1 each way.

use crate::palette::Paint;
use fyrox::core::{algebra::Vector4, color::Color};

/// Samples along each side of a pixel.
const SAMPLES: usize = 4;

type Point = [f32; 2];
type ContainsPoint = Box<dyn Fn(Point) -> bool>;

#[derive(Default)]
pub struct Canvas {
    layers: Vec<(ContainsPoint, Color)>,
}

impl Canvas {
    pub fn polygon(mut self, corners: &[Point], paint: Paint) -> Self {
        let next = corners.iter().cycle().skip(1);
        let edges: Vec<_> = corners.iter().copied().zip(next.copied()).collect();
        let contains = move |[x, y]: Point| {
            let crossed = edges.iter().filter(|([ax, ay], [bx, by])| {
                (*ay > y) != (*by > y) && x < ax + (bx - ax) * (y - ay) / (by - ay)
            });
            crossed.count() % 2 == 1
        };
        self.layers.push((Box::new(contains), paint.color()));
        self
    }

    /// A polygon given by the half of it on one side of the X axis.
    pub fn mirrored(self, half: &[Point], paint: Paint) -> Self {
        let other = half.iter().rev().map(|[x, y]| [*x, -y]);
        self.polygon(&half.iter().copied().chain(other).collect::<Vec<_>>(), paint)
    }

    pub fn ring(mut self, [cx, cy]: Point, [inner, outer]: [f32; 2], color: Color) -> Self {
        let contains = move |[x, y]: Point| (inner..outer).contains(&(x - cx).hypot(y - cy));
        self.layers.push((Box::new(contains), color));
        self
    }

    pub fn disc(self, middle: Point, radius: f32, paint: Paint) -> Self {
        self.ring(middle, [0.0, radius], paint.color())
    }

    pub fn pixels(&self, size: usize) -> Vec<Color> {
        let place = |pixel: usize, sample: usize| {
            2.0 * ((pixel * SAMPLES + sample) as f32 + 0.5) / (size * SAMPLES) as f32 - 1.0
        };
        let shade = |pixel: usize| {
            let points = (0..SAMPLES * SAMPLES)
                .map(|it| [place(pixel % size, it % SAMPLES), place(pixel / size, it / SAMPLES)]);
            let tops =
                points.filter_map(|it| self.layers.iter().rfind(|(contains, _)| contains(it)));
            let sum: Vector4<f32> = tops.map(|(_, color)| color.as_frgba()).sum();
            match sum.w {
                // Filtering blends in the colour of clear pixels, and black would leave a fringe.
                0.0 => self.layers[0].1.with_new_alpha(0),
                count => (sum.xyz() / count).push(count / (SAMPLES * SAMPLES) as f32).into(),
            }
        };
        (0..size * size).map(shade).collect()
    }
}
