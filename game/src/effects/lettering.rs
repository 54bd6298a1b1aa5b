//! Capital letters and lines in the world, of one size on the screen. The library has no user interface to write in,
//! and a game may clear the engine's debug lines or never draw them.

use super::billboards::{Billboard, Billboards};
use crate::sim::geometry::{Space, Vec3};
use fyrox::{
    core::color::Color,
    scene::{
        camera::{Camera, Projection},
        collider::BitMask,
        graph::Graph,
    },
};

/// From A to Z, each as strokes through the points of a grid that is laid out as a number pad.
const LETTERS: [&str; 26] = [
    "14863 46",
    "1785631 45",
    "9713",
    "178621",
    "9713 45",
    "971 45",
    "971365",
    "17 39 46",
    "79 82 13",
    "9314",
    "17 943",
    "713",
    "17593",
    "1739",
    "17931",
    "17964",
    "17931 53",
    "179643",
    "974631",
    "79 82",
    "7139",
    "729",
    "71539",
    "73 91",
    "759 52",
    "7913",
];
/// As shares of the screen's height.
const LETTER_HEIGHT: f32 = 0.02;
const STROKE_RADIUS: f32 = 0.0026;

pub struct Lettering<'a> {
    camera: &'a Camera,
}

impl<'a> Lettering<'a> {
    /// None if no camera draws to the screen.
    pub fn for_camera_of(graph: &'a Graph) -> Option<Self> {
        let mut cameras = graph.linear_iter().filter_map(|node| node.cast::<Camera>());
        cameras
            .find(|camera| camera.is_globally_enabled() && camera.render_target().is_none())
            .map(|camera| Self { camera })
    }

    /// How much of the world the screen's height covers at a point.
    fn screen_height_at(&self, point: Vec3) -> f32 {
        match self.camera.projection() {
            Projection::Perspective(lens) => {
                2.0 * (0.5 * lens.fov).tan() * (point - self.camera.global_position()).norm()
            }
            Projection::Orthographic(lens) => 2.0 * lens.vertical_size,
        }
    }

    /// Dark edges go first, so that the lines show on any ground.
    fn draw(&self, space: Space, lines: &[[Vec3; 2]], color: Color, billboards: &mut Billboards) {
        for (width, color) in [(2.4, Color::BLACK), (1.0, color)] {
            for [from, to] in lines {
                let middle = from.lerp(to, 0.5);
                billboards.push(&Billboard {
                    space,
                    render_mask: BitMask::all(),
                    middle,
                    radius: width * STROKE_RADIUS * self.screen_height_at(middle),
                    stretch: 0.5 * (to - from),
                    color: color.as_frgba(),
                    glow: 0.0,
                    roughness: 0.0,
                    seed: 0.0,
                    taper: 0.0,
                    is_mark: false,
                });
            }
        }
    }

    pub fn line(&self, space: Space, line: [Vec3; 2], color: Color, billboards: &mut Billboards) {
        self.draw(space, &[line], color, billboards);
    }

    /// Anything but a letter is left as a space.
    pub fn write_above(
        &self,
        space: Space,
        point: Vec3,
        text: &str,
        color: Color,
        billboards: &mut Billboards,
    ) {
        let height = LETTER_HEIGHT * self.screen_height_at(point);
        let right = -self.camera.side_vector().normalize() * height;
        let up = self.camera.up_vector().normalize() * height;
        let start = point + 3.0 * up - right * (0.5 * text.len() as f32);
        let mut lines = Vec::new();
        for (place, letter) in text.bytes().enumerate() {
            let strokes = LETTERS
                .get(usize::from(letter.to_ascii_lowercase().wrapping_sub(b'a')))
                .unwrap_or(&"");
            let at = |key: u8| {
                let (row, column) = (f32::from((key - b'1') / 3), f32::from((key - b'1') % 3));
                start + right * (place as f32 + 0.3 * column) + up * (0.5 * row)
            };
            let pairs = strokes.split(' ').flat_map(|stroke| stroke.as_bytes().windows(2));
            lines.extend(pairs.map(|pair| [at(pair[0]), at(pair[1])]));
        }
        self.draw(space, &lines, color, billboards);
    }
}
