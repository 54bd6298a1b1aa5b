//! The 3D models. They face +Z.

use crate::{
    palette::*,
    procedural_mesh::{along_y, along_z, ProceduralMesh},
};
use fyrox::core::algebra::Matrix4;
use fyrox_homing_tools::Vec3;

const ORIGIN: [f32; 3] = [0.0; 3];

fn clay() -> ProceduralMesh {
    ProceduralMesh::default()
}

/// The rocket's tip is 0.6 ahead of its origin.
pub fn rocket(trim: Paint) -> ProceduralMesh {
    let hull = [(0.1, -0.55, INK), (0.16, -0.4, STEEL), (0.16, 0.2, WHITE), (0.0, 0.6, trim)];
    let body = clay().lathe(along_z(ORIGIN), 6, &hull);
    body.sheet(&[[0.4, 0.0, -0.55], [0.0, 0.0, 0.05], [-0.4, 0.0, -0.55]], trim)
        .sheet(&[[0.0, 0.4, -0.55], [0.0, 0.0, 0.05], [0.0, -0.4, -0.55]], trim)
}

/// A rocket with few enough faces to draw by the thousand.
pub fn dart(paint: Paint) -> ProceduralMesh {
    let outline = [(0.0, -0.6, FLAME), (0.16, -0.1, FLAME), (0.0, 0.35, paint)];
    clay().lathe(along_z(ORIGIN), 4, &outline)
}

pub fn puff(paint: Paint) -> ProceduralMesh {
    clay().ball(ORIGIN, 1.0, paint)
}

pub fn turret_base() -> ProceduralMesh {
    let outline = [(1.45, 0.0, INK), (1.35, 0.3, INK), (0.95, 0.45, STEEL), (0.75, 0.9, STEEL)];
    clay().lathe(along_y(ORIGIN), 8, &outline)
}

pub fn turret_head(trim: Paint) -> ProceduralMesh {
    let collar = clay().lathe(along_y(ORIGIN), 8, &[(0.9, 0.0, trim), (0.9, 0.2, trim)]);
    collar.wedge([0.0, 0.7, -0.1], [0.75, 1.0, 1.3], 0.65, WHITE).ball([0.0, 0.9, 0.4], 0.18, NEON)
}

pub fn twin_tubes(trim: Paint) -> ProceduralMesh {
    let tube = [(0.24, -0.9, INK), (0.33, -0.7, STEEL), (0.33, 0.7, WHITE), (0.38, 0.72, trim)];
    let mouth = [(0.38, 0.72, trim), (0.38, 1.2, trim), (0.24, 1.2, trim), (0.24, 1.19, INK)];
    [-0.7, 0.7].into_iter().fold(clay().block(ORIGIN, [1.2, 0.3, 0.3], INK), |it, x| {
        it.lathe(along_z([x, 0.0, 0.0]), 8, &tube).lathe(along_z([x, 0.0, 0.0]), 8, &mouth)
    })
}

pub fn pod(trim: Paint) -> ProceduralMesh {
    let case = clay().block([0.0, 0.25, 0.0], [1.9, 1.1, 1.5], WHITE);
    let case = case.block([0.0, 0.25, 0.7], [2.05, 1.25, 0.5], trim);
    let cells = [-0.6, 0.0, 0.6].into_iter().flat_map(|x| [[x, 0.0, 0.95], [x, 0.5, 0.95]]);
    cells.fold(case, |it, at| it.lathe(along_z(at), 6, &[(0.21, 0.0, INK), (0.21, 0.03, INK)]))
}

pub fn gun(trim: Paint) -> ProceduralMesh {
    let barrel = [(0.24, 0.4, STEEL), (0.15, 0.9, STEEL), (0.15, 1.7, INK), (0.22, 2.0, trim)];
    clay().block(ORIGIN, [1.15, 0.7, 1.2], trim).lathe(along_z(ORIGIN), 6, &barrel)
}

pub fn mortar(trim: Paint) -> ProceduralMesh {
    let tube = [
        (0.3, -0.7, INK),
        (0.68, -0.35, INK),
        (0.62, 1.0, trim),
        (0.78, 1.05, SAND),
        (0.78, 1.5, SAND),
        (0.55, 1.5, SAND),
        (0.55, 1.49, INK),
    ];
    clay().block(ORIGIN, [1.8, 0.35, 0.35], STEEL).lathe(along_z(ORIGIN), 10, &tube)
}

pub fn shell() -> ProceduralMesh {
    let outline = [(0.2, -0.55, SAND), (0.08, -0.3, SAND), (0.3, 0.0, INK), (0.0, 0.45, INK)];
    clay().lathe(along_z(ORIGIN), 6, &outline)
}

pub fn emitter() -> ProceduralMesh {
    let rod = [(0.5, -0.8, WHITE), (0.55, 0.3, WHITE), (0.16, 0.5, INK), (0.16, 1.7, INK)];
    let tip = [(0.0, 1.6, NEON), (0.3, 1.85, NEON), (0.0, 2.2, NEON)];
    let body = clay().lathe(along_z(ORIGIN), 8, &rod).lathe(along_z(ORIGIN), 4, &tip);
    [(0.65, 0.6), (1.0, 0.5), (1.35, 0.4)].into_iter().fold(body, |it, (z, radius)| {
        it.lathe(along_z([0.0, 0.0, z]), 8, &[(radius, 0.0, NEON), (radius, 0.1, NEON)])
    })
}

pub fn twin_guns(trim: Paint) -> ProceduralMesh {
    let barrel = [
        (0.2, 0.4, STEEL),
        (0.2, 1.1, STEEL),
        (0.1, 1.15, INK),
        (0.1, 2.0, INK),
        (0.17, 2.2, trim),
    ];
    [-0.65, 0.65].into_iter().fold(clay().block(ORIGIN, [1.2, 0.3, 0.3], INK), |it, x| {
        it.block([x, 0.0, -0.1], [0.5, 0.65, 1.3], trim).lathe(along_z([x, 0.0, 0.0]), 6, &barrel)
    })
}

/// Five tubes in an arch.
pub fn rack(trim: Paint) -> ProceduralMesh {
    let tube = [
        (0.27, -0.8, INK),
        (0.27, 0.5, WHITE),
        (0.32, 0.52, trim),
        (0.32, 0.9, trim),
        (0.2, 0.89, INK),
    ];
    RACK_TUBES
        .into_iter()
        .fold(clay().block([0.0, 0.1, -0.1], [2.0, 0.5, 0.8], trim), |it, [x, y]| {
            it.lathe(along_z([x, y, 0.0]), 6, &tube)
        })
}

pub const RACK_TUBES: [[f32; 2]; 5] =
    [[-1.15, 0.1], [-0.7, 0.6], [0.0, 0.8], [0.7, 0.6], [1.15, 0.1]];

pub fn drone() -> ProceduralMesh {
    let hull = [(0.3, -0.7, INK), (0.95, -0.15, WINE), (0.95, 0.15, RED), (0.45, 0.6, RED)];
    let body = clay().lathe(along_y(ORIGIN), 6, &hull).ball([0.0, 0.15, 0.75], 0.28, SPARK);
    let engine = [(0.0, -0.9, EMBER), (0.25, -0.45, EMBER), (0.28, 0.3, INK), (0.1, 0.55, WINE)];
    body.lathe(along_z([1.05, 0.0, 0.0]), 6, &engine).lathe(along_z([-1.05, 0.0, 0.0]), 6, &engine)
}

pub fn jet() -> ProceduralMesh {
    let hull = [(0.0, -2.0, EMBER), (0.3, -1.2, EMBER), (0.45, 0.3, RED), (0.0, 1.7, WINE)];
    let body = clay().lathe(along_z(ORIGIN), 5, &hull).ball([0.0, 0.3, 0.45], 0.28, SPARK);
    body.sheet(&[[1.8, 0.0, -1.1], [0.0, 0.0, 0.9], [-1.8, 0.0, -1.1]], RED)
        .sheet(&[[0.0, 1.0, -1.3], [0.0, 0.2, -0.3], [0.0, 0.0, -1.2]], WINE)
}

pub fn tank(paint: Paint) -> ProceduralMesh {
    let tracks = clay().block([0.85, -0.55, 0.0], [0.5, 0.6, 2.4], INK);
    let hull = tracks.block([-0.85, -0.55, 0.0], [0.5, 0.6, 2.4], INK);
    hull.wedge([0.0, -0.1, 0.0], [1.8, 0.8, 2.2], 0.75, paint)
        .lathe(along_y(ORIGIN), 6, &[(0.62, 0.3, INK), (0.45, 0.8, paint)])
        .ball([0.0, 0.55, 0.5], 0.2, SPARK)
}

pub fn dispenser() -> ProceduralMesh {
    clay().block(ORIGIN, [0.5, 0.25, 0.5], AMBER)
}

/// A box of size 1 that stands on its origin.
pub fn slab(paint: Paint) -> ProceduralMesh {
    clay().block([0.0, 0.5, 0.0], [1.0; 3], paint)
}

pub fn wall() -> ProceduralMesh {
    clay().block([0.0, 0.46, 0.0], [0.97, 0.92, 0.97], STONE).block(
        [0.0, 0.96, 0.0],
        [1.0, 0.08, 1.0],
        STEEL,
    )
}

/// Chequered ground with its top at 0.
pub fn ground([width, depth]: [i32; 2], tile: f32) -> ProceduralMesh {
    let size = [width as f32 * tile, 3.0, depth as f32 * tile];
    let earth = clay().block([0.0, -1.55, 0.0], size, BARK);
    (0..width * depth).map(|it| (it % width, it / width)).fold(earth, |it, (x, z)| {
        let corners = [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)].map(|(x, z)| {
            Vec3::new(x as f32 * tile - 0.5 * size[0], 0.0, z as f32 * tile - 0.5 * size[2])
        });
        it.face(&corners, if (x + z) % 2 == 0 { GRASS } else { MOSS })
    })
}

pub fn tree() -> ProceduralMesh {
    let crown = [(1.5, 0.8, LEAF), (0.65, 2.4, LEAF), (1.15, 2.3, LEAF), (0.0, 4.4, LEAF)];
    let trunk = clay().lathe(along_y(ORIGIN), 5, &[(0.3, 0.0, BARK), (0.25, 1.0, BARK)]);
    trunk.lathe(along_y(ORIGIN), 6, &crown)
}

pub fn rock() -> ProceduralMesh {
    let outline = [(1.8, 0.0, STONE), (1.9, 1.0, STONE), (1.3, 2.6, STONE), (0.6, 3.3, STONE)];
    let lean = along_y(ORIGIN) * Matrix4::new_rotation(Vec3::new(0.08, 0.05, 0.0));
    clay().lathe(lean, 5, &outline).ball([1.6, 0.3, -1.0], 0.8, STONE)
}

pub fn keep() -> ProceduralMesh {
    let tower = [(3.0, 0.0, STEEL), (2.7, 0.8, STEEL), (2.2, 0.8, INK), (2.0, 3.0, WHITE)];
    let roof = [(2.5, 3.0, TEAL), (2.5, 3.5, TEAL), (0.7, 4.3, TEAL)];
    let crystal = [(0.0, 4.3, NEON), (0.7, 5.3, NEON), (0.0, 6.6, NEON)];
    let base = clay().lathe(along_y(ORIGIN), 8, &tower).lathe(along_y(ORIGIN), 8, &roof);
    base.lathe(along_y(ORIGIN), 4, &crystal)
}

/// A circle of radius 1 on the ground, with a marker in the middle.
pub fn range_ring(paint: Paint) -> ProceduralMesh {
    let ring = clay().band(along_y([0.0, 0.15, 0.0]), 64, &[(1.0, 0.0, paint), (0.98, 0.0, paint)]);
    ring.lathe(along_y(ORIGIN), 8, &[(0.08, 0.0, paint), (0.05, 0.9, paint)])
}
