//! The 2D pictures. They face left, which a rectangle shows as its +X.

use crate::{canvas::Canvas, palette::*};
use fyrox::core::color::Color;
use std::f32::consts::TAU;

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

pub fn boss() -> Canvas {
    let hull = blank()
        .mirrored(
            &[[0.0, 0.3], [-0.2, 0.66], [-0.95, 0.62], [-0.25, 0.98], [0.55, 0.92], [0.95, 0.3]],
            WINE,
        )
        .mirrored(&[[-0.6, 0.0], [-0.85, 0.2], [-0.25, 0.6], [0.4, 0.66], [0.8, 0.25]], RED)
        .disc(MIDDLE, 0.46, INK);
    let ports = (0..8).fold(hull, |it, port| it.disc(polar(0.35, port as f32 / 8.0), 0.06, EMBER));
    ports.disc(MIDDLE, 0.21, VIOLET).disc(MIDDLE, 0.11, SPARK)
}

pub fn orb(paint: Paint) -> Canvas {
    blank().disc(MIDDLE, 0.95, paint).disc(MIDDLE, 0.5, WHITE)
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

/// A point at a distance from the middle, and at a share of a full turn.
fn polar(distance: f32, turn: f32) -> [f32; 2] {
    let (sin, cos) = (TAU * turn).sin_cos();
    [distance * cos, distance * sin]
}

/// The corners of a star whose points reach `outer`.
fn star(points: u32, inner: f32, outer: f32) -> Vec<[f32; 2]> {
    let distances = [outer, inner].into_iter().cycle();
    let turns = (0..2 * points).map(|corner| corner as f32 / (2 * points) as f32);
    distances.zip(turns).map(|(distance, turn)| polar(distance, turn)).collect()
}

/// Shards that point outwards from `inner` to the edge.
fn ice_shards(count: u32, inner: f32) -> Canvas {
    (0..count).map(|index| index as f32 / count as f32).fold(blank(), |canvas, turn| {
        let [foot, tip] = [inner, 0.98].map(|distance| polar(distance, turn));
        let [left, right] = [-0.04, 0.04].map(|aside| polar(0.68, turn + aside));
        canvas.polygon(&[foot, left, tip], NEON).polygon(&[foot, right, tip], WHITE)
    })
}

pub fn frost_stand() -> Canvas {
    ice_shards(6, 0.1).polygon(&star(3, 0.5, 0.5), TEAL)
}

pub fn frost_nozzle() -> Canvas {
    blank()
        .mirrored(&[[-0.5, 0.09], [0.0, 0.13]], TEAL)
        .mirrored(&[[-0.88, 0.27], [-0.5, 0.1]], WHITE)
        .mirrored(&[[-0.95, 0.24], [-0.86, 0.27]], NEON)
        .disc(MIDDLE, 0.27, WHITE)
        .polygon(&star(6, 0.07, 0.24), TEAL)
}

pub fn icicle() -> Canvas {
    let shard = blank().mirrored(&[[-0.98, 0.0], [0.3, 0.3], [0.95, 0.0]], NEON);
    shard.polygon(&[[-0.98, 0.0], [0.3, 0.3], [0.95, 0.0]], WHITE)
}

pub fn ice_crust() -> Canvas {
    ice_shards(8, 0.42)
}

pub fn coil_stand() -> Canvas {
    let feet = blank().polygon(&star(4, 0.6, 1.0), VIOLET).disc(MIDDLE, 0.66, INK);
    feet.ring(MIDDLE, [0.55, 0.63], AMBER.color()).ring(MIDDLE, [0.41, 0.48], AMBER.color())
}

pub fn coil_orb() -> Canvas {
    let prongs = [-1.0, 1.0].into_iter().fold(blank(), |canvas, side| {
        let prong = [[0.0, 0.15], [-0.1, 0.36], [-0.55, 0.4], [-0.95, 0.12], [-0.5, 0.25]];
        canvas.polygon(&prong.map(|[x, y]| [x, side * y]), WHITE)
    });
    let bolt = [[0.22, 0.05], [0.0, -0.12], [0.0, -0.02], [-0.22, -0.05], [0.0, 0.12], [0.0, 0.02]];
    prongs.disc(MIDDLE, 0.28, SPARK).polygon(&bolt, INK)
}

pub fn striped_stand() -> Canvas {
    let cells = (0..25).map(|cell| (cell % 5, cell / 5));
    let platform = cells.fold(blank(), |canvas, (x, y)| {
        let [left, middle] = [0.36 * x as f32 - 0.9, 0.36 * (y - 2) as f32];
        canvas.polygon(
            &bar(middle, left, left + 0.36, 0.18),
            if (x + y) % 2 == 0 { AMBER } else { INK },
        )
    });
    platform.mirrored(&[[-0.6, 0.6], [0.6, 0.6]], STEEL)
}

fn spiked_ball(canvas: Canvas, [x, y]: [f32; 2], radius: f32) -> Canvas {
    let spikes = star(8, 0.5 * radius, radius).into_iter().map(|[dx, dy]| [x + dx, y + dy]);
    let spiked = canvas.polygon(&Vec::from_iter(spikes), AMBER);
    spiked.disc([x, y], 0.6 * radius, INK).disc([x, y], 0.26 * radius, EMBER)
}

pub fn mine() -> Canvas {
    spiked_ball(blank(), MIDDLE, 0.98)
}

pub fn mine_chute() -> Canvas {
    let chute = blank().mirrored(&[[-0.92, 0.38], [-0.6, 0.32], [0.52, 0.32]], WHITE);
    let chute = chute.mirrored(&[[-0.92, 0.29], [-0.6, 0.24], [0.43, 0.24]], SOOT);
    [-0.35, 0.15].into_iter().fold(chute, |canvas, x| spiked_ball(canvas, [x, 0.0], 0.25))
}

pub fn beacon_stand() -> Canvas {
    let frame = blank().polygon(&star(3, 0.4, 0.9), WHITE).disc(MIDDLE, 0.52, LEAF);
    let frame = frame.ring(MIDDLE, [0.4, 0.47], LIME.color());
    (0..3).fold(frame, |canvas, index| canvas.disc(polar(0.76, index as f32 / 3.0), 0.21, LIME))
}

pub fn light_gun(trim: Paint) -> Canvas {
    let barrel = blank().mirrored(&[[-0.8, 0.045], [0.0, 0.06]], WHITE);
    barrel.disc(MIDDLE, 0.22, WHITE).disc(MIDDLE, 0.12, trim)
}

/// Its tip touches the edge of the picture.
pub fn fuel_rocket() -> Canvas {
    blank()
        .mirrored(&[[-0.1, 0.1], [0.3, 0.42], [0.42, 0.42], [0.3, 0.1]], STONE)
        .mirrored(&[[-0.75, 0.27], [-0.15, 0.3], [0.1, 0.12]], RED)
        .mirrored(&[[-0.52, 0.29], [-0.34, 0.3]], FLAME)
        .mirrored(&[[-1.0, 0.0], [-0.75, 0.27]], SPARK)
}

pub fn grenade() -> Canvas {
    let fuse = blank().mirrored(&[[0.5, 0.2], [0.95, 0.2]], EMBER);
    let case = fuse.disc([-0.15, 0.0], 0.75, GRASS).ring([-0.15, 0.0], [0.63, 0.75], LEAF.color());
    case.mirrored(&[[-0.28, 0.74], [-0.02, 0.74]], AMBER)
}

pub fn armoured_drone() -> Canvas {
    let hull = blank().mirrored(&[[-0.7, 0.5], [0.6, 0.6], [0.9, 0.25]], WINE);
    let hull = [-0.72, 0.72].into_iter().fold(hull, |canvas, y| {
        canvas.polygon(&bar(y, -0.6, 0.7, 0.2), STONE).polygon(&bar(y, -0.3, 0.4, 0.06), RED)
    });
    let plated = [0.45, 0.05, -0.35].into_iter().fold(hull, |canvas, x| {
        let plate =
            |back: f32| [[x - 0.45, 0.2], [x - 0.2, 0.5], [x + back, 0.5], [x + back - 0.1, 0.0]];
        canvas.mirrored(&plate(0.25), INK).mirrored(&plate(0.17), STEEL)
    });
    let shield =
        plated.mirrored(&[[-0.98, 0.25], [-0.75, 0.62], [-0.58, 0.55], [-0.62, 0.0]], WHITE);
    shield.mirrored(&[[-0.86, 0.22], [-0.74, 0.26]], EMBER)
}
