//! Seeded single shots from the starter turret, in levels with ground, at targets that move as
//! characters and vehicles do.

use crate::*;
use fyrox::{
    core::algebra::Vector2,
    scene::{
        collider::{ColliderShape, GeometrySource},
        terrain::TerrainBuilder,
        Scene,
    },
};
use std::{collections::BTreeMap, f32::consts::TAU};

type Id = Handle<Node>;

/// The guided starters that are meant to hit.
pub const GUIDED: [&str; 7] = [
    "rocket",
    "rocket_heat_seeker",
    "rocket_swarm",
    "rocket_batched",
    "rocket_top_attack",
    "rocket_cluster",
    "rocket_interceptor",
];
pub const UNGUIDED: &str = "rocket_dumb_fire";

/// Lengths are given as for 3D. The 2D starters are this much smaller.
const SCALE_2D: f32 = 0.35;
const TARGET_RADIUS: f32 = 0.6;
/// The turret watches its target for this long before it may fire.
const WARM_UP: f32 = 1.0;
const MAX_SECONDS: f32 = 12.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Level {
    Floor,
    Terrain,
    /// In 2D: a floor, a ledge that half of the targets are on, and a roof over the turret.
    Platforms,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Floor, Self::Terrain, Self::Platforms];

    pub fn space(self) -> Space {
        if self == Self::Platforms {
            Space::TwoD
        } else {
            Space::ThreeD
        }
    }

    fn scale(self) -> f32 {
        if self == Self::Platforms {
            SCALE_2D
        } else {
            1.0
        }
    }

    fn height_at(self, point: Vec3) -> f32 {
        match self {
            Self::Terrain => {
                1.2 * (point.x / 7.0).sin() * (point.z / 9.0).cos()
                    + 0.5 * ((point.x + point.z) / 5.0).sin()
            }
            Self::Floor | Self::Platforms => 0.0,
        }
    }

    fn build(self, w: &mut World) {
        let mut slab = |name, middle: [f32; 2], size: [f32; 2]| {
            let (middle, size) =
                (Vec3::new(middle[0], middle[1], 0.0), Vec3::new(size[0], size[1], size[0]));
            w.body(
                name,
                middle * self.scale(),
                RigidBodyType::Static,
                Form::Box(size * self.scale()),
            )
        };
        let ground = slab("Ground", [0.0, -1.0], [600.0, 2.0]);
        match self {
            Self::Floor => {}
            Self::Platforms => {
                slab("Ledge", [-54.0, 0.75], [100.0, 1.5]);
                slab("Roof", [0.0, 14.0], [16.0, 1.0]);
            }
            Self::Terrain => {
                w.graph_mut()[ground].set_position(Vec3::zeros());
                let mut terrain = TerrainBuilder::new(parts::named("Terrain", Vec3::zeros()))
                    .with_chunk_size(Vector2::repeat(96.0))
                    .with_width_chunks(-1..1)
                    .with_length_chunks(-1..1)
                    .with_height_map_size(Vector2::repeat(67))
                    .build_node();
                terrain.as_terrain_mut().for_each_height_map_pixel(|height, at| {
                    *height = self.height_at(Vec3::new(at.x, 0.0, at.y));
                });
                let shape = ColliderShape::heightfield(GeometrySource(w.add(ground, terrain)));
                let collider = w.graph()[ground].children()[0];
                w.graph_mut()[collider].as_collider_mut().set_shape(shape);
            }
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mover {
    Stand,
    Drive,
    StopAndGo,
    Jump,
    Strafe,
    Circle,
    FlyLow,
    /// Drives, but is moved only five times a second.
    Networked,
}

impl Mover {
    pub const ALL: [Self; 8] = [
        Self::Stand,
        Self::Drive,
        Self::StopAndGo,
        Self::Jump,
        Self::Strafe,
        Self::Circle,
        Self::FlyLow,
        Self::Networked,
    ];

    /// Whether an unguided shot can be expected to hit. Driving over hills is not steady.
    pub fn is_steady(self, level: Level) -> bool {
        matches!(self, Self::Stand | Self::FlyLow)
            || matches!(self, Self::Drive | Self::Networked) && level != Level::Terrain
    }

    /// Where the target's middle is at each time. It is 6 to 32 away when the turret may first fire.
    fn path(self, level: Level, dice: &mut Dice) -> impl Fn(f32) -> Vec3 + Send + Sync + 'static {
        let is_flat = level.space() == Space::TwoD;
        let mut level_direction = || {
            let angle = if is_flat { dice.pick(&[0.0, 0.5 * TAU]) } else { dice.between(0.0, TAU) };
            level.space().flatten(Vec3::new(angle.cos(), 0.0, angle.sin()))
        };
        let (bearing, way) = (level_direction(), level_direction());
        // In 2D a target that comes on would run through the turret, so it starts further off.
        let nearest = if is_flat && self != Self::Stand { 18.0 } else { 6.0 };
        let start = bearing * dice.between(nearest, 32.0);
        let (speed, period, phase) =
            (dice.between(3.0, 8.0), dice.between(0.6, 1.1), dice.between(0.0, 1.0));
        let side = if is_flat { Vec3::y() } else { way.cross(&Vec3::y()) };

        move |time: f32| {
            let time = time - WARM_UP;
            let cycles = time / period + phase;
            let mut lift = 0.0;
            let moved = match self {
                Self::Stand => Vec3::zeros(),
                Self::Drive | Self::FlyLow => way * (speed * time),
                Self::Networked => way * (speed * 0.2 * (time / 0.2 + phase).floor()),
                Self::StopAndGo => {
                    way * (speed
                        * period
                        * ((0.5 * cycles).floor() + cycles.rem_euclid(2.0).min(1.0)))
                }
                Self::Strafe => {
                    way * (speed * period * ((cycles.rem_euclid(2.0) - 1.0).abs() - 0.5))
                }
                Self::Jump => {
                    // Jumps of 0.6 s under a gravity of 20.
                    let airborne = (cycles.rem_euclid(1.0) * period).min(0.6);
                    lift = 10.0 * airborne * (0.6 - airborne);
                    way * (4.0 * time)
                }
                Self::Circle => {
                    let (sin, cos) = (speed / 4.0 * time + TAU * phase).sin_cos();
                    (way * sin + side * (1.0 - cos)) * 4.0
                }
            };
            let place = start + moved;
            let ground = match (level, self) {
                (Level::Platforms, _) if start.x < 0.0 => 1.5,
                (Level::Terrain, Self::FlyLow) => 1.7,
                _ => level.height_at(place),
            };
            lift += if self == Self::FlyLow { 1.0 } else { 0.0 };
            (place + Vec3::y() * (ground + TARGET_RADIUS + lift)) * level.scale()
        }
    }
}

/// How a batch of shots went. Each rocket of a cluster counts as a shot.
#[derive(Debug, Default, Clone)]
pub struct Tally {
    pub hits: u32,
    /// By cause.
    pub misses: BTreeMap<String, u32>,
    /// Rockets that missed a target which had gone out of the turret's sight. They are not counted.
    pub out_of_sight: u32,
    /// Engagements in which the turret never fired.
    pub withheld: u32,
}

impl Tally {
    pub fn shots(&self) -> u32 {
        self.hits + self.misses.values().sum::<u32>()
    }

    pub fn percent(&self) -> f32 {
        100.0 * self.hits as f32 / self.shots() as f32
    }

    pub fn add(&mut self, other: &Self) {
        self.hits += other.hits;
        self.out_of_sight += other.out_of_sight;
        self.withheld += other.withheld;
        for (cause, count) in &other.misses {
            *self.misses.entry(cause.clone()).or_default() += count;
        }
    }
}

/// Fires one shot for each seed. `w` has the project's assets, and is of the level's space.
pub fn shoot(
    w: &mut World,
    level: Level,
    rocket: &str,
    mover: Mover,
    seeds: std::ops::Range<u64>,
) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let before = tally.shots() - tally.hits;
        shoot_once(w, level, rocket, mover, seed, &mut tally);
        if tally.shots() - tally.hits > before && std::env::var_os("FIELD_MISSES").is_some() {
            println!("{level:?} {rocket} {mover:?} seed {seed}: {:?}", w.endings());
        }
    }
    tally
}

fn shoot_once(
    w: &mut World,
    level: Level,
    rocket: &str,
    mover: Mover,
    seed: u64,
    tally: &mut Tally,
) {
    w.switch_to(Scene::new());
    w.events.clear();
    w.headless.plugin_mut().set_seed(seed);
    let dice = &mut Dice::new(seed + 1000 * mover as u64);
    level.build(w);

    let foot = if w.space == Space::TwoD { 1.0 } else { level.height_at(Vec3::zeros()) };
    let turret = w.place(&w.starter("turret"), Vec3::y() * foot);
    let rocket = Some(w.starter(rocket));
    let launcher = w.script::<Launcher>(turret);
    (*launcher.rocket, *launcher.firing.magazine, *launcher.firing.reload_time) =
        (rocket, Some(1), None);
    launcher.muzzles.rotate_left(seed as usize % 2);
    w.script::<Turret>(turret).hold_fire(true);

    let path = mover.path(level, dice);
    let ball = Form::Ball(TARGET_RADIUS * level.scale());
    let target = w.body("Target", path(0.0), RigidBodyType::KinematicPositionBased, ball);
    w.attach(target, Drive::along(path));
    w.attach(target, Target::default());
    w.run(WARM_UP);
    w.script::<Turret>(turret).hold_fire(false);

    let eye = w.drawn(w.find(if w.space == Space::TwoD { "Yaw" } else { "Pitch" }));
    let mut was_hidden = false;
    for tick in 0..(MAX_SECONDS / w.dt) as u32 {
        w.step();
        let has_fired = !w.events.is_empty() && !w.launches().is_empty();
        was_hidden |= has_fired && tick % 6 == 0 && is_hidden(w, eye, target);
        if has_fired && w.headless.plugin().rockets_in_flight(w.scene) == 0
            || !has_fired && tick > 180
        {
            break;
        }
    }

    tally.withheld += u32::from(w.launches().is_empty());
    for (_, outcome) in w.outcomes() {
        let cause = match outcome.ending {
            Ending::Exploded(Cause::Split) => continue,
            Ending::Hit(_) => {
                tally.hits += 1;
                continue;
            }
            _ if was_hidden => {
                tally.out_of_sight += 1;
                continue;
            }
            Ending::Exploded(Cause::Environment) => {
                w.graph()[w.graph()[outcome.collider].parent()].name().to_lowercase()
            }
            Ending::Exploded(cause) => <&str>::from(cause).to_owned(),
            Ending::Expired => "expired".to_owned(),
        };
        *tally.misses.entry(cause).or_default() += 1;
    }
}

/// Whether the engine's own ray from `eye` to the target's middle meets any scenery.
fn is_hidden(w: &World, eye: Vec3, target: Id) -> bool {
    level::engine_ray_hits(w.graph(), w.space, eye, w.drawn(target)).iter().any(|(collider, _)| {
        let body =
            w.graph().try_get_node(*collider).and_then(|it| w.graph().try_get_node(it.parent()));
        body.is_ok_and(|it| ["Ground", "Ledge", "Roof"].contains(&it.name()))
    })
}
