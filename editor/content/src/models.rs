//! The 3D models. They face +Z.

use crate::{
    palette::*,
    procedural_mesh::{along_y, along_z, ProceduralMesh},
};
use fyrox::core::algebra::Matrix4;
use fyrox_homing_tools::Vec3;
use std::f32::consts::TAU;

const ORIGIN: [f32; 3] = [0.0; 3];

pub fn clay() -> ProceduralMesh {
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
pub fn ground([width, depth]: [i32; 2], tile: f32, paints: [Paint; 2]) -> ProceduralMesh {
    let size = [width as f32 * tile, 3.0, depth as f32 * tile];
    let earth = clay().block([0.0, -1.55, 0.0], size, BARK);
    (0..width * depth).map(|it| (it % width, it / width)).fold(earth, |it, (x, z)| {
        let corners = [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)].map(|(x, z)| {
            Vec3::new(x as f32 * tile - 0.5 * size[0], 0.0, z as f32 * tile - 0.5 * size[2])
        });
        it.face(&corners, paints[(x + z) as usize % 2])
    })
}

pub fn tree() -> ProceduralMesh {
    let crown = [(1.5, 0.8, LEAF), (0.65, 2.4, LEAF), (1.15, 2.3, LEAF), (0.0, 4.4, LEAF)];
    let trunk = clay().lathe(along_y(ORIGIN), 5, &[(0.3, 0.0, BARK), (0.25, 1.0, BARK)]);
    trunk.lathe(along_y(ORIGIN), 6, &crown)
}

pub fn autumn_tree() -> ProceduralMesh {
    let trunk = clay().lathe(along_y(ORIGIN), 5, &[(0.32, 0.0, BARK), (0.2, 1.8, BARK)]);
    trunk.ball([0.0, 2.8, 0.0], 1.5, RUST).ball([0.9, 2.1, 0.4], 0.95, AMBER)
}

pub fn snowy_tree() -> ProceduralMesh {
    let crown = [
        (1.4, 0.7, LEAF),
        (0.95, 1.6, LEAF),
        (0.6, 2.3, WHITE),
        (1.05, 2.25, LEAF),
        (0.7, 3.1, LEAF),
        (0.0, 4.9, WHITE),
    ];
    clay().lathe(along_y(ORIGIN), 5, &[(0.3, 0.0, BARK), (0.25, 1.0, BARK)]).lathe(
        along_y(ORIGIN),
        6,
        &crown,
    )
}

pub fn cactus() -> ProceduralMesh {
    let stem = |radius: f32, height: f32| {
        [(radius, 0.0, LEAF), (radius, height, LEAF), (0.0, height + radius, MOSS)]
    };
    let trunk = clay().lathe(along_y(ORIGIN), 6, &stem(0.42, 3.2));
    [(0.9, 1.2), (-0.9, 1.8)].into_iter().fold(trunk, |it, (x, y)| {
        it.block([0.6 * x, y + 0.2, 0.0], [1.0, 0.4, 0.4], LEAF).lathe(
            along_y([x, y, 0.0]),
            6,
            &stem(0.28, 1.1),
        )
    })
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
    plain_ring(paint).lathe(along_y(ORIGIN), 8, &[(0.08, 0.0, paint), (0.05, 0.9, paint)])
}

/// `count` places around the Y axis, each turned so that its +Z points outwards.
fn around(count: u32) -> impl Iterator<Item = Matrix4<f32>> {
    (0..count)
        .map(move |index| Matrix4::new_rotation(Vec3::y() * (TAU * index as f32 / count as f32)))
}

/// Places a lathe at `foot`, with its axis leaning from +Y towards +Z.
fn leaning(foot: [f32; 3], degrees: f32) -> Matrix4<f32> {
    along_y(foot) * Matrix4::new_rotation(Vec3::x() * degrees.to_radians())
}

fn crystal(mesh: ProceduralMesh, place: Matrix4<f32>, length: f32, tip: Paint) -> ProceduralMesh {
    let outline = [(0.1, 0.0, WHITE), (0.2, 0.55, WHITE), (0.0, 1.0, tip)];
    mesh.lathe(place, 4, &outline.map(|(r, h, paint)| (r * length, h * length, paint)))
}

/// A mound of snow with ice standing out of it.
pub fn frost_stand() -> ProceduralMesh {
    let mound = [(1.5, 0.0, WHITE), (1.1, 0.45, WHITE), (0.55, 0.6, TEAL), (0.4, 1.6, TEAL)];
    let mound = clay().lathe(along_y(ORIGIN), 6, &mound);
    around(6).zip([1.7, 1.2].into_iter().cycle()).fold(mound, |mesh, (turn, length)| {
        crystal(mesh, turn * leaning([0.0, 0.1, 0.95], 35.0), length, NEON)
    })
}

/// A tank of coolant behind a flared nozzle.
pub fn frost_nozzle() -> ProceduralMesh {
    let nozzle = [
        (0.3, 0.3, TEAL),
        (0.25, 0.9, TEAL),
        (0.6, 1.5, WHITE),
        (0.45, 1.5, WHITE),
        (0.2, 1.2, NEON),
    ];
    let body = clay().ball(ORIGIN, 0.72, WHITE).lathe(along_z(ORIGIN), 6, &nozzle);
    [(0.3, 1.0), (-0.05, 1.3), (-0.4, 1.0)].into_iter().fold(body, |mesh, (z, length)| {
        crystal(mesh, leaning([0.0, 0.4, z], 80.0 * z - 15.0), length, NEON)
    })
}

pub fn icicle() -> ProceduralMesh {
    clay().lathe(along_z(ORIGIN), 4, &[(0.0, -0.7, WHITE), (0.26, -0.2, WHITE), (0.0, 0.5, NEON)])
}

/// Ice that stands out all round a body of radius 1.
pub fn ice_crust() -> ProceduralMesh {
    let lower = around(7).map(|turn| (turn * leaning([0.0, -0.6, 0.8], 55.0), 1.3));
    let upper = around(3).map(|turn| (turn * leaning([0.0, 0.2, 0.35], 25.0), 1.3));
    lower.chain(upper).fold(clay(), |mesh, (place, length)| crystal(mesh, place, length, NEON))
}

/// A tall column of insulators.
pub fn coil_stand() -> ProceduralMesh {
    let column = [(1.35, 0.0, INK), (1.1, 0.4, INK), (0.4, 0.6, VIOLET), (0.25, 2.7, INK)];
    let column = clay().lathe(along_y(ORIGIN), 4, &column);
    [(0.95, 1.0), (1.5, 0.85), (2.05, 0.7)].into_iter().fold(column, |mesh, (height, radius)| {
        let disc = [(0.3, -0.14, AMBER), (radius, 0.0, AMBER), (0.3, 0.2, VIOLET)];
        mesh.lathe(along_y([0.0, height, 0.0]), 10, &disc)
    })
}

/// A glowing orb between two prongs.
pub fn coil_orb() -> ProceduralMesh {
    let prong = [(0.16, -0.4, VIOLET), (0.16, 0.6, VIOLET), (0.0, 1.3, WHITE)];
    let orb = clay().ball(ORIGIN, 0.6, SPARK).block(ORIGIN, [1.5, 0.2, 0.2], INK);
    [-0.75, 0.75].into_iter().fold(orb, |mesh, x| mesh.lathe(along_z([x, 0.0, 0.0]), 5, &prong))
}

/// A square platform with warning stripes.
pub fn striped_stand() -> ProceduralMesh {
    let cells = (0..25).map(|cell| (cell % 5, cell / 5));
    let platform = cells.fold(clay(), |mesh, (x, z)| {
        let middle = [0.56 * (x - 2) as f32, 0.2, 0.56 * (z - 2) as f32];
        mesh.block(middle, [0.56, 0.4, 0.56], if (x + z) % 2 == 0 { AMBER } else { INK })
    });
    platform.lathe(along_y(ORIGIN), 8, &[(1.05, 0.4, STEEL), (0.6, 1.2, STEEL)])
}

fn spiked_ball(mesh: ProceduralMesh, middle: [f32; 3], radius: f32) -> ProceduralMesh {
    let spike = [(0.3, 0.7, AMBER), (0.0, 1.65, EMBER)];
    let spike = spike.map(|(r, h, paint)| (r * radius, h * radius, paint));
    let sides = around(6).map(|turn| turn * leaning(ORIGIN, 90.0));
    let places = sides.chain([0.0, 180.0].map(|degrees| leaning(ORIGIN, degrees)));
    places.fold(mesh.ball(middle, radius, INK), |mesh, place| {
        mesh.lathe(along_z(middle) * place, 4, &spike)
    })
}

pub fn mine() -> ProceduralMesh {
    spiked_ball(clay(), ORIGIN, 0.45)
}

/// An open chute with mines waiting in it.
pub fn mine_chute() -> ProceduralMesh {
    let floor = clay().block([0.0, -0.35, 0.1], [1.3, 0.2, 2.8], STEEL);
    let chute = [-0.7, 0.7]
        .into_iter()
        .fold(floor, |mesh, x| mesh.block([x, -0.15, 0.1], [0.2, 0.6, 2.8], AMBER));
    let chute = chute.block([0.0, 0.05, -1.35], [1.6, 1.0, 0.3], AMBER);
    [-0.65, 0.45].into_iter().fold(chute, |mesh, z| spiked_ball(mesh, [0.0, 0.2, z], 0.42))
}

/// A dome between three masts with beacons.
pub fn beacon_stand() -> ProceduralMesh {
    let dome = [(1.4, 0.0, LEAF), (1.3, 0.35, LEAF), (1.1, 0.5, LIME), (0.4, 1.2, WHITE)];
    let mast = [(0.22, 0.0, WHITE), (0.09, 2.3, WHITE), (0.36, 2.65, LIME), (0.0, 3.3, LIME)];
    around(3).fold(clay().lathe(along_y(ORIGIN), 9, &dome), |mesh, turn| {
        mesh.lathe(turn * leaning([0.0, 0.0, -1.15], -8.0), 4, &mast)
    })
}

pub fn light_gun(trim: Paint) -> ProceduralMesh {
    let barrel = [(0.1, 0.2, INK), (0.1, 0.9, INK), (0.14, 1.0, LIME)];
    clay().ball(ORIGIN, 0.42, trim).lathe(along_z(ORIGIN), 6, &barrel)
}

/// A dashed circle of radius 1 on the ground.
pub fn dashed_ring(paint: Paint) -> ProceduralMesh {
    around(36).fold(clay(), |mesh, turn| {
        let corners = [[-0.05, 0.985], [-0.05, 1.01], [0.05, 1.01], [0.05, 0.985]];
        mesh.face(&corners.map(|[x, z]| turn.transform_vector(&Vec3::new(x, 0.13, z))), paint)
    })
}

/// A rocket with a fat tank of fuel. Its tip is 0.6 ahead of its origin.
pub fn fuel_rocket() -> ProceduralMesh {
    let hull = [
        (0.12, -0.6, INK),
        (0.14, -0.3, INK),
        (0.34, -0.15, RED),
        (0.34, 0.05, FLAME),
        (0.34, 0.3, RED),
        (0.0, 0.6, SPARK),
    ];
    let body = clay().lathe(along_z(ORIGIN), 7, &hull);
    body.sheet(&[[0.5, 0.0, -0.7], [0.0, 0.0, -0.15], [-0.5, 0.0, -0.7]], INK)
        .sheet(&[[0.0, 0.5, -0.7], [0.0, 0.0, -0.15], [0.0, -0.5, -0.7]], INK)
}

pub fn grenade() -> ProceduralMesh {
    let case = [
        (0.12, -0.55, EMBER),
        (0.12, -0.35, EMBER),
        (0.33, -0.22, LEAF),
        (0.38, -0.06, LEAF),
        (0.38, 0.08, AMBER),
        (0.3, 0.3, LEAF),
        (0.1, 0.42, LEAF),
    ];
    clay().lathe(along_z(ORIGIN), 7, &case)
}

/// The drone's colours, under overlapping steel plates.
pub fn armoured_drone() -> ProceduralMesh {
    let shell = [
        (0.5, -0.8, INK),
        (1.0, -0.4, WINE),
        (1.0, -0.15, RED),
        (1.3, -0.2, INK),
        (0.85, 0.45, STEEL),
        (0.95, 0.45, INK),
        (0.4, 0.9, STONE),
        (0.25, 1.0, RED),
    ];
    let body = clay().lathe(along_y(ORIGIN), 6, &shell);
    let body = body.wedge([0.0, -0.1, 1.15], [1.5, 1.1, 0.4], 0.7, STONE);
    let body = body.block([0.0, 0.15, 1.3], [0.8, 0.14, 0.14], EMBER);
    [-1.25, 1.25].into_iter().fold(body, |mesh, x| {
        mesh.wedge([x, -0.2, 0.0], [0.5, 1.0, 2.0], 0.7, STONE).block(
            [x, 0.33, 0.0],
            [0.3, 0.08, 1.0],
            RED,
        )
    })
}

/// What a tower wears for an upgrade: a rim around its foot, with pylons.
pub fn rank_collar(paint: Paint, pylons: u32, height: f32) -> ProceduralMesh {
    let rim = [(2.0, 0.0, paint), (1.85, 0.3, paint), (1.5, 0.3, paint), (1.5, 0.0, paint)];
    let pylon = [
        (0.3, 0.0, INK),
        (0.22, 0.55 * height, INK),
        (0.32, 0.7 * height, paint),
        (0.0, height, paint),
    ];
    around(pylons).fold(clay().band(along_y(ORIGIN), 12, &rim), |mesh, turn| {
        mesh.lathe(turn * along_y([1.3, 0.0, 1.3]), 4, &pylon)
    })
}

/// A circle of radius 1 on the ground.
pub fn plain_ring(paint: Paint) -> ProceduralMesh {
    clay().band(along_y([0.0, 0.15, 0.0]), 64, &[(1.0, 0.0, paint), (0.98, 0.0, paint)])
}
