//! The 2D pictures. They face left, which a rectangle shows as its +X.

use crate::{canvas::Canvas, palette::*};
use fyrox::core::color::Color;

const MIDDLE: [f32; 2] = [0.0; 2];

fn blank() -> Canvas {
    Canvas::default()
}

/// The rocket's tip touches the edge of the picture.
pub fn rocket(trim: Paint) -> Canvas {
    blank()
        .mirrored(&[[0.2, 0.08], [0.45, 0.15], [1.0, 0.0]], FLAME)
        .mirrored(&[[0.2, 0.05], [0.38, 0.08], [0.68, 0.0]], SPARK)
        .mirrored(&[[-0.2, 0.1], [0.15, 0.36], [0.28, 0.36], [0.18, 0.1]], trim)
        .mirrored(&[[-0.6, 0.15], [0.12, 0.15], [0.24, 0.09]], WHITE)
        .mirrored(&[[-1.0, 0.0], [-0.78, 0.11], [-0.58, 0.15]], trim)
}

/// A white puff, for the node to tint.
pub fn puff() -> Canvas {
    blank().ring(MIDDLE, [0.0, 0.96], Color::WHITE)
}

pub fn turret_base() -> Canvas {
    let octagon = [[-0.95, 0.4], [-0.4, 0.95], [0.4, 0.95], [0.95, 0.4]];
    blank().mirrored(&octagon, STEEL).disc(MIDDLE, 0.75, INK)
}

pub fn twin_tubes(trim: Paint) -> Canvas {
    let tubes = [-0.38_f32, 0.38].into_iter().fold(blank(), |it, y| {
        let bar = |from, to, half: f32| {
            [[from, y - half], [to, y - half], [to, y + half], [from, y + half]]
        };
        it.polygon(&bar(-0.7, 0.55, 0.15), WHITE).polygon(&bar(-0.95, -0.6, 0.19), trim)
    });
    tubes.disc(MIDDLE, 0.36, trim).disc(MIDDLE, 0.16, NEON)
}

pub fn pod(trim: Paint) -> Canvas {
    let case = blank().mirrored(&[[-0.5, 0.55], [0.4, 0.55], [0.55, 0.35]], WHITE);
    case.mirrored(&[[-0.8, 0.6], [-0.45, 0.6]], trim).disc(MIDDLE, 0.16, NEON)
}

pub fn gun(trim: Paint) -> Canvas {
    let barrel = blank().mirrored(&[[-0.98, 0.1], [0.0, 0.13]], WHITE);
    barrel.mirrored(&[[-0.4, 0.25], [-0.2, 0.42], [0.45, 0.36]], trim).disc(MIDDLE, 0.16, NEON)
}

pub fn drone() -> Canvas {
    blank()
        .mirrored(&[[-0.55, 0.75], [0.1, 0.95], [0.85, 0.8], [0.35, 0.45], [0.7, 0.15]], WINE)
        .mirrored(&[[-0.95, 0.0], [-0.4, 0.5], [0.25, 0.55], [0.55, 0.0]], RED)
        .disc([-0.25, 0.0], 0.26, INK)
        .disc([-0.3, 0.0], 0.15, SPARK)
}

pub fn dispenser() -> Canvas {
    blank().mirrored(&[[-0.8, 0.8], [0.8, 0.8]], AMBER).disc(MIDDLE, 0.4, INK)
}

pub fn ship() -> Canvas {
    blank()
        .mirrored(&[[0.5, 0.16], [0.98, 0.0]], FLAME)
        .mirrored(&[[-0.35, 0.15], [0.35, 0.8], [0.65, 0.8], [0.45, 0.2]], TEAL)
        .mirrored(&[[-0.98, 0.0], [-0.35, 0.24], [0.45, 0.28], [0.58, 0.15]], WHITE)
        .mirrored(&[[-0.55, 0.0], [-0.25, 0.13], [0.05, 0.1]], INK)
}

pub fn asteroid() -> Canvas {
    let outline = [
        [-0.95, -0.1],
        [-0.6, -0.75],
        [0.1, -0.95],
        [0.8, -0.55],
        [0.95, 0.25],
        [0.4, 0.9],
        [-0.55, 0.8],
    ];
    let rock = blank()
        .polygon(&outline, SOOT)
        .polygon(&outline.map(|[x, y]| [0.85 * x - 0.1, 0.85 * y - 0.08]), STONE);
    rock.disc([-0.35, -0.25], 0.2, SOOT).disc([0.25, 0.25], 0.14, SOOT).disc(
        [0.25, -0.45],
        0.1,
        SOOT,
    )
}

pub fn power_up() -> Canvas {
    let arrow = [[-0.5, 0.0], [0.35, 0.4], [0.12, 0.0]];
    blank().ring(MIDDLE, [0.72, 0.96], LIME.color()).mirrored(&arrow, WHITE)
}

pub fn crosshair() -> Canvas {
    blank().ring(MIDDLE, [0.75, 0.95], AMBER.color()).disc(MIDDLE, 0.14, AMBER)
}
