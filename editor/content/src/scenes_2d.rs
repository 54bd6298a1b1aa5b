//! The 2D games. A 2D camera shows +X on the left.

use crate::{
    asset_writer::AssetWriter,
    boss, effects,
    palette::*,
    rockets::{self, TEAL_ACCENT},
    scene_builder::*,
    sprites,
    waves::Group,
};
use fyrox::{
    core::{algebra::Vector2, color::Color},
    scene::{
        camera::{CameraBuilder, OrthographicProjection, Projection},
        rigidbody::RigidBodyType,
    },
};
use fyrox_homing::*;
use fyrox_homing_demo::{Chase, Perk, Shooter, Spin};
use fyrox_homing_tools::{
    parts::{self, Form},
    Rotation, Space, Vec3,
};
use std::f32::consts::PI;

const SPACE: Space = Space::TwoD;

/// Stars, and a camera that shows 32 by 18 units.
pub fn sky(assets: &mut AssetWriter) -> SceneBuilder {
    let mut builder = SceneBuilder::level();
    builder.set_lighting(Color::opaque(2, 3, 10), Color::WHITE);
    let projection = OrthographicProjection { z_near: 0.0, z_far: 20.0, vertical_size: 9.0 };
    let camera = CameraBuilder::new(at("Camera", [0.0, 0.0, -5.0]));
    builder.add(camera.with_projection(Projection::Orthographic(projection)).build_node());
    let (stars, mut rng) = (builder.add(pivot("Stars", ORIGIN)), oorandom::Rand32::new(5));
    for number in 1..=90 {
        let (x, y, size) = (rng.rand_float(), rng.rand_float(), rng.rand_float());
        let base = at(&format!("Star {number}"), [40.0 * x - 20.0, 24.0 * y - 12.0, 6.0]);
        let paint = [WHITE, WHITE, NEON, SPARK][number % 4];
        builder.add_to(stars, assets.dot_sprite(base, paint, 150, 0.025 + 0.05 * size * size));
    }
    builder
}

fn shooter_prefabs(assets: &mut AssetWriter) {
    // It flies straight until a perk gives it a Turn Rate.
    let mut missile = rockets::with_body(assets, SPACE, TEAL_ACCENT, |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.seeker.lock_delay) = (65.0, 1.4, 0.2);
        (*it.steering.turn_mode, *it.steering.turn_rate) = (TurnMode::AngularVelocity, 0.0);
        (*it.warhead.damage, *it.seeker.range) = (50.0, Some(24.0));
    });
    let trail = missile.script::<Trail>(missile.root);
    (*trail.duration, *trail.end_width) = (0.7, 0.25);
    assets.save_scene("prefabs/missile", missile);

    let mut asteroid = SceneBuilder::rigid_body(
        "Asteroid",
        SPACE,
        RigidBodyType::KinematicPositionBased,
        ORIGIN,
        Form::Ball(0.9),
    );
    let spinning = at("Sprite", [0.0, 0.0, 0.2]).with_script(Spin { rate: Vec3::z() * 25.0 });
    asteroid.add(assets.sprite_node(spinning, "asteroid", sprites::asteroid(), 2.0));
    assets.save_scene("prefabs/asteroid", asteroid);

    let mut power_up =
        SceneBuilder::rooted_at(parts::pivot(at("Power Up", ORIGIN).with_tag("PowerUp".into())));
    let spinning =
        at("Sprite", [0.0, 0.0, layer::BODY]).with_script(Spin { rate: Vec3::z() * -120.0 });
    power_up.add(assets.sprite_node(spinning, "power_up", sprites::power_up(), 1.3));
    assets.save_scene("prefabs/power_up", power_up);
}

/// A stat, its Add and its Multiply.
type Change = (Stat, f32, f32);

/// The perks that power-ups give, in turn.
const PERKS: [(&str, &[Change]); 6] = [
    ("Pierce", &[(Stat::Pierce, 2.0, 1.0)]),
    (
        "Homing",
        &[
            (Stat::TurnRate, 300.0, 1.0),
            (Stat::Speed, 0.0, 0.6),
            (Stat::Lifetime, 0.0, 2.0),
            (Stat::Damage, 0.0, 2.0),
        ],
    ),
    ("Split", &[(Stat::Split, 2.0, 1.0)]),
    ("Salvo", &[(Stat::Salvo, 4.0, 1.0), (Stat::Interval, 0.0, 3.0)]),
    ("Rapid fire", &[(Stat::Interval, 0.0, 0.5)]),
    ("Bounce", &[(Stat::Bounce, 2.0, 1.0)]),
];
const PERK_SECONDS: f32 = 25.0;
const OPENING_PERKS: [&str; 2] = ["Homing", "Salvo"];
const OPENING_SECONDS: f32 = 10.0;

fn perk_modifiers(name: &str, seconds: f32) -> Vec<Modifier> {
    let (_, changes) = PERKS.into_iter().find(|(perk, _)| *perk == name).expect("it is listed");
    let modifiers = changes.iter().map(|&(stat, add, multiply)| {
        let mut modifier = Modifier::add(name, stat, add).lasting(seconds);
        modifier.multiply = multiply;
        modifier
    });
    modifiers.collect()
}

pub fn shooter(assets: &mut AssetWriter) {
    shooter_prefabs(assets);
    let mut builder = sky(assets);
    let root = builder.root;
    builder.add(assets.dot_sprite(at("Planet", [-9.0, -12.5, 5.0]), VIOLET, 18, 8.0));
    let route = builder.route("Lane", &[[-18.0, 0.0, 0.0], [18.0, 0.0, 0.0]]);
    let stream = |prefab, speed, gap, height| Group {
        scatter: Vec3::y() * height,
        keeps_facing: true,
        ..Group::new(prefab, route, speed, gap)
    };
    let asteroids = Group { delay: 2.0, ..stream("prefabs/asteroid", 2.2, 4.0, 7.0) };
    builder.add_script_node(root, "Asteroids", asteroids.spawner(assets));
    builder.add_script_node(
        root,
        "Power Ups",
        stream("prefabs/power_up", 5.0, 7.0, 3.0).spawner(assets),
    );
    // These are on screen from the start, for the opening salvo to home on.
    let vanguard = Group {
        route: builder.route("Short Lane", &[[-8.0, 0.0, 0.0], [18.0, 0.0, 0.0]]),
        count: Some(5),
        scatter: Vec3::new(2.0, 6.5, 0.0),
        ..stream("enemy_2d", 3.0, 0.0, 0.0)
    };
    builder.add_script_node(root, "Vanguard", vanguard.spawner(assets));
    let perks = builder.add(pivot("Perks", ORIGIN));
    for (name, _) in PERKS {
        builder.add_script_node(
            perks,
            name,
            Perk { modifiers: perk_modifiers(name, PERK_SECONDS) },
        );
    }
    let zigzag: Vec<_> = (0..7)
        .map(|it| [6.0 * it as f32 - 18.0, if it % 2 == 0 { -2.5 } else { 2.5 }, 0.0])
        .collect();
    let zigzag = builder.route("Zigzag", &zigzag);
    let waves =
        builder.add_script_node(root, "Waves", tuned(|it: &mut Waves| *it.repeat = Some(1.2)));
    for (number, (count, gap, height, route)) in
        (1..).zip([(10, 0.8, 6.0, route), (16, 0.45, 3.0, zigzag), (26, 0.3, 6.5, route)])
    {
        let squad =
            Group { count: Some(count), route, delay: 1.0, ..stream("enemy_2d", 4.0, gap, height) };
        builder.add_script_node(waves, &format!("Wave {number}"), squad.spawner(assets));
    }

    boss::add(assets, &mut builder);
    // A little larger than the view, so that a shot is out of sight when it is removed.
    let edge = tuned(|it: &mut Boundary| *it.size = Vec3::new(34.0, 20.0, 0.0));
    builder.add_script_node(root, "Screen Edge", edge);

    let ship = builder.add(parts::pivot(parts::posed(
        "Ship",
        Vec3::x() * 12.0,
        Rotation::from_scaled_axis(Vec3::z() * PI),
    )));
    builder.add_to(
        ship,
        assets.sprite_node(at("Sprite", [0.0, 0.0, layer::BARREL]), "ship", sprites::ship(), 1.9),
    );
    let launcher = tuned(|it: &mut Launcher| {
        (*it.rocket, *it.flash) =
            (assets.prefab("prefabs/missile"), assets.prefab("muzzle_flash_2d"));
        (*it.firing.salvo_gap, *it.firing.interval) = (0.0, 0.22);
        (*it.formation.pattern, *it.formation.angle, *it.formation.sharing) =
            (Pattern::Fan, 55.0, Sharing::Spread);
        *it.modifiers = OPENING_PERKS.map(|name| perk_modifiers(name, OPENING_SECONDS)).concat();
    });
    let gun = builder.add_to(ship, parts::pivot(at("Gun", [0.9, 0.0, 0.0]).with_script(launcher)));
    let (bounds, crash) = (Vector2::new(15.0, 8.0), assets.prefab("enemy_explosion_2d"));
    let rules = Shooter {
        speed: 11.0,
        bounds,
        gun,
        perks,
        waves,
        lives: 5,
        crash,
        bombs: 3,
        bomb_blast: effects::bomb_blast(assets),
        bomb_spark: assets.prefab("spark_2d"),
        ..Shooter::default()
    };
    builder.scene.graph[ship].add_script(rules);
    // Only its cockpit can be hit, so that it fits between the bullets.
    let cockpit =
        tuned(|it: &mut Target| (*it.team, *it.kind, *it.hit_radius) = (0, Kind::Air, 0.25));
    builder.scene.graph[ship].add_script(cockpit);
    assets.save_scene("shooter", builder);
}

pub fn chase(assets: &mut AssetWriter) {
    const LENGTH: f32 = 2.4;
    let mut builder = sky(assets);
    let rocket = tuned(|it: &mut Rocket| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (10.0, 1e6, 240.0);
        (*it.shape.nose_offset, *it.seeker.on_arrival) = (0.5 * LENGTH, Arrival::Stop);
    });
    let path = tuned(|it: &mut Trail| {
        (*it.color, *it.duration, *it.offset) = (NEON.color(), 4.0, Vec3::x() * (0.5 * LENGTH));
        (*it.start_width, *it.end_width) = (0.1, 0.1);
    });
    let base = at("Missile", [10.0, -4.0, 0.0])
        .with_script(rocket)
        .with_script(path)
        .with_script(rockets::flame(SPACE, 0.55, 0.5, 0.9));
    let missile = builder.add(parts::body(base, SPACE, RigidBodyType::Dynamic));
    parts::add_collider(&mut builder.scene.graph, missile, SPACE, Form::Ball(0.05));
    builder.add_to(
        missile,
        assets.sprite_node(
            at("Sprite", [0.0, 0.0, -0.1]),
            "rocket_amber_2d",
            sprites::rocket(AMBER),
            LENGTH,
        ),
    );
    let marker = builder.add(assets.sprite_node(
        at("Marker", [-6.0, 3.0, 0.5]),
        "crosshair",
        sprites::crosshair(),
        0.9,
    ));
    builder.add_script_node(builder.root, "Rules", Chase::new(missile, marker));
    assets.save_scene("chase", builder);
}
