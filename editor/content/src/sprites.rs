//! The 2D pictures. They face left, which a rectangle shows as its +X.

use crate::{canvas::Canvas, palette::*};
use fyrox::core::color::Color;

const MIDDLE: [f32; 2] = [0.0; 2];

fn blank() -> Canvas {
    Canvas::default()
}

fn bar(y: f32, from: f32, to: f32, half_width: f32) -> [[f32; 2]; 4] {
    [[from, y - half_width], [to, y - half_width], [to, y + half_width], [from, y + half_width]]
}

/// The rocket's tip touches the edge of the picture.
pub fn rocket(trim: Paint) -> Canvas {
    blank()
        .mirrored(&[[0.2, 0.06], [0.36, 0.1]], FLAME)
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
        it.polygon(&bar(y, -0.7, 0.55, 0.15), WHITE).polygon(&bar(y, -0.95, -0.6, 0.19), trim)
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

pub fn mortar(trim: Paint) -> Canvas {
    let tube = blank().mirrored(&[[-0.6, 0.3], [0.2, 0.33], [0.45, 0.15]], trim);
    tube.mirrored(&[[-0.88, 0.39], [-0.58, 0.39]], SAND).disc(MIDDLE, 0.16, WHITE)
}

pub fn shell() -> Canvas {
    let fins = blank().mirrored(&[[0.2, 0.1], [0.9, 0.42]], SAND);
    fins.mirrored(&[[-0.95, 0.0], [-0.55, 0.4], [-0.05, 0.42], [0.5, 0.1]], STONE)
}

pub fn emitter() -> Canvas {
    let rod = blank().mirrored(&[[-0.75, 0.07], [0.0, 0.07]], STONE).disc(MIDDLE, 0.34, WHITE);
    let coils = [(-0.42, 0.3), (-0.58, 0.22)]
        .into_iter()
        .fold(rod, |it, (x, half)| it.mirrored(&[[x - 0.04, half], [x + 0.04, half]], NEON));
    coils.mirrored(&[[-0.98, 0.0], [-0.82, 0.13], [-0.68, 0.0]], NEON).disc(MIDDLE, 0.16, NEON)
}

pub fn twin_guns(trim: Paint) -> Canvas {
    let barrels = [-0.35_f32, 0.35].into_iter().fold(blank(), |it, y| {
        it.polygon(&bar(y, -0.98, 0.0, 0.05), WHITE).polygon(&bar(y, -0.35, 0.45, 0.14), trim)
    });
    barrels.disc(MIDDLE, 0.3, STONE).disc(MIDDLE, 0.14, NEON)
}

pub fn rack(trim: Paint) -> Canvas {
    let base = blank().mirrored(&[[-0.1, 0.7], [0.35, 0.55]], trim);
    [-0.62_f32, -0.32, 0.0, 0.32, 0.62].into_iter().fold(base, |it, y| {
        let mouth = 0.4 * y.abs() - 0.85;
        it.polygon(&bar(y, mouth, 0.1, 0.1), WHITE).polygon(&bar(y, mouth, mouth + 0.2, 0.12), trim)
    })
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
