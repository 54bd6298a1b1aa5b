//! The base and the turning head under each kind of barrel, which give a 3D turret its outline. A base is 0.9
//! high, and a head carries its barrel 0.85 above that.

use crate::{
    models::clay,
    palette::*,
    procedural_mesh::{along_y, along_z, ProceduralMesh},
    scene_builder::ORIGIN,
};
use fyrox::core::algebra::Matrix4;
use fyrox_homing_tools::Vec3;
use std::f32::consts::TAU;

pub struct Mount {
    /// What its two files' names start with.
    pub file: &'static str,
    pub base: ProceduralMesh,
    pub head: ProceduralMesh,
}

/// Points on a level circle.
fn ring(count: u8, radius: f32, height: f32) -> impl Iterator<Item = [f32; 3]> {
    let turns = (0..count).map(move |index| (TAU * f32::from(index) / f32::from(count)).sin_cos());
    turns.map(move |(sin, cos)| [radius * sin, height, radius * cos])
}

fn strut(
    mesh: ProceduralMesh,
    from: [f32; 3],
    to: [f32; 3],
    radius: f32,
    paint: Paint,
) -> ProceduralMesh {
    let (start, end) = (Vec3::from(from), Vec3::from(to));
    let place = Matrix4::face_towards(&start.into(), &end.into(), &Vec3::new(0.3, 1.0, 0.1));
    mesh.lathe(place, 4, &[(radius, 0.0, paint), (radius, (end - start).norm(), paint)])
}

fn collar(radius: f32, trim: Paint) -> ProceduralMesh {
    clay().lathe(along_y(ORIGIN), 8, &[(radius, 0.0, trim), (radius, 0.2, trim)])
}

pub fn pedestal(trim: Paint) -> Mount {
    let outline = [(1.45, 0.0, INK), (1.35, 0.3, INK), (0.95, 0.45, STEEL), (0.75, 0.9, STEEL)];
    let head = collar(0.9, trim).wedge([0.0, 0.7, -0.1], [0.75, 1.0, 1.3], 0.65, WHITE);
    Mount {
        file: "turret",
        base: clay().lathe(along_y(ORIGIN), 8, &outline),
        head: head.ball([0.0, 0.9, 0.4], 0.18, NEON),
    }
}

pub fn crawler(trim: Paint) -> Mount {
    let hull = clay().wedge([0.0, 0.6, 0.0], [1.7, 0.6, 2.6], 0.8, STEEL);
    let base = [-1.05, 1.05]
        .into_iter()
        .fold(hull, |it, x| it.wedge([x, 0.35, 0.0], [0.55, 0.7, 3.0], 0.85, INK));
    Mount {
        file: "crawler",
        base,
        head: collar(0.6, trim).block([0.0, 0.4, 0.0], [0.5, 0.6, 0.6], INK),
    }
}

pub fn tripod(trim: Paint) -> Mount {
    let base = ring(3, 1.6, 0.1).fold(clay(), |it, foot| {
        strut(it, foot, [0.0, 0.9, 0.0], 0.15, STEEL).block(foot, [0.55, 0.2, 0.55], INK)
    });
    let post = collar(0.4, trim).block([0.0, 0.4, 0.0], [0.3, 0.6, 0.3], INK);
    let dish = [(0.1, -0.25, WHITE), (0.85, 0.15, WHITE), (0.1, -0.1, trim), (0.0, 0.5, INK)];
    let head = strut(post, [0.0, 0.2, -0.3], [0.0, 2.2, -1.1], 0.09, STEEL).lathe(
        along_z([0.0, 2.3, -0.9]),
        8,
        &dish,
    );
    Mount { file: "tripod", base, head }
}

pub fn pillbox(trim: Paint) -> Mount {
    let base = clay().wedge([0.0, 0.45, 0.0], [2.6, 0.9, 2.6], 0.8, STONE);
    let head = collar(0.8, INK).wedge([0.0, 0.75, 0.65], [2.5, 1.3, 0.2], 0.7, STEEL).block(
        [0.0, 0.55, -0.9],
        [1.3, 0.7, 0.7],
        trim,
    );
    Mount { file: "pillbox", base, head }
}

pub fn pit(trim: Paint) -> Mount {
    let floor = clay().lathe(
        along_y(ORIGIN),
        10,
        &[(1.5, 0.0, INK), (1.5, 0.1, INK), (0.8, 0.12, INK), (0.6, 0.9, STEEL)],
    );
    let bags = ring(11, 1.45, 0.25).chain(ring(10, 1.4, 0.7));
    let head = [-0.85, 0.85]
        .into_iter()
        .fold(collar(0.95, trim), |it, x| it.wedge([x, 0.6, 0.0], [0.2, 1.0, 1.0], 0.5, STEEL));
    Mount { file: "pit", base: bags.fold(floor, |it, at| it.ball(at, 0.45, SAND)), head }
}

pub fn pylon(trim: Paint) -> Mount {
    let base = clay().lathe(
        along_y(ORIGIN),
        3,
        &[(1.8, 0.0, WHITE), (1.5, 0.25, WHITE), (0.6, 0.35, NEON), (0.45, 0.9, WHITE)],
    );
    let head = [-0.8, 0.8].into_iter().fold(collar(0.85, trim), |it, x| {
        it.wedge([x, 1.55, -0.2], [0.22, 2.9, 1.0], 0.15, WHITE).ball([x, 3.0, -0.2], 0.16, NEON)
    });
    Mount { file: "pylon", base, head }
}

pub fn outriggers(trim: Paint) -> Mount {
    let cross = clay().block([0.0, 0.4, 0.0], [3.2, 0.25, 0.45], STEEL).block(
        [0.0, 0.4, 0.0],
        [0.45, 0.25, 3.2],
        STEEL,
    );
    let cross = cross.block([0.0, 0.6, 0.0], [1.0, 0.6, 1.0], INK);
    let base =
        ring(4, 1.5, 0.35).fold(cross, |it, foot| it.wedge(foot, [0.6, 0.7, 0.6], 0.5, trim));
    let head = collar(0.7, trim).wedge([0.0, 0.5, 0.0], [1.2, 0.7, 0.7], 0.6, STEEL);
    Mount {
        file: "outriggers",
        base,
        head: strut(head, [0.6, 0.2, -1.0], [0.6, 3.0, -1.2], 0.05, INK).ball(
            [0.6, 3.0, -1.2],
            0.14,
            EMBER,
        ),
    }
}
