//! The effect prefabs. A hit is round, bright and orange. The scenery throws up a tall, dull plume.

use crate::{
    asset_writer::AssetWriter,
    models,
    scene_builder::*,
    sounds::{self, SoundSpec},
    sprites,
};
use fyrox::{
    core::color::Color,
    resource::model::ModelResource,
    scene::sound::{SoundBuilder, Status},
};
use fyrox_homing::{Axis, Batched, Burst, Scorch};
use fyrox_homing_tools::{parts, Space};

/// How far the lasting fire reaches, as for 3D.
pub const FIRE_RADIUS: f32 = 3.0;

type Rgba = [u8; 4];

const WHITE_HOT: Rgba = [255, 244, 200, 255];
const YELLOW: Rgba = [255, 196, 60, 255];
const ORANGE: Rgba = [250, 96, 16, 230];
const EMBERS: Rgba = [170, 36, 10, 170];
const ICE: Rgba = [120, 220, 255, 255];
const SNOW: [Rgba; 2] = [[235, 250, 255, 220], [150, 220, 255, 70]];
const ARC: Rgba = [190, 150, 255, 255];
const SOOT: [Rgba; 2] = [[34, 30, 32, 215], [84, 82, 88, 110]];
const DUST: [Rgba; 2] = [[168, 144, 116, 245], [214, 204, 186, 110]];
const HAZE: [Rgba; 2] = [[226, 226, 230, 150], [226, 226, 230, 30]];

/// Lengths are as for 3D.
fn burst(count: u32, duration: f32, sizes: [f32; 2], colors: [Rgba; 2], speed: f32) -> Burst {
    tuned(|it: &mut Burst| {
        (*it.count, *it.duration, *it.speed) = (count, duration, speed);
        [*it.start_size, *it.end_size] = sizes;
        [*it.start_color, *it.end_color] = colors.map(|[r, g, b, a]| Color::from_rgba(r, g, b, a));
    })
}

fn with(mut burst: Burst, tune: impl FnOnce(&mut Burst)) -> Burst {
    tune(&mut burst);
    burst
}

fn flash(size: f32, color: Rgba) -> Burst {
    with(burst(1, 0.13, [0.6 * size, size], [color; 2], 0.0), |it| *it.roughness = 0.0)
}

fn fireball(size: f32) -> Burst {
    let fire = burst(12, 0.65, [0.4 * size, size], [YELLOW, EMBERS], 2.2 * size);
    with(fire, |it| (*it.drag, *it.gravity, *it.glow) = (5.0, -size, 0.8))
}

fn sparks(count: u32, speed: f32, color: Rgba) -> Burst {
    with(burst(count, 0.035 * speed, [0.22, 0.1], [WHITE_HOT, color], speed), |it| {
        (*it.drag, *it.gravity, *it.streak, *it.roughness) = (2.0, 9.0, 0.06, 0.0);
    })
}

fn smoke(count: u32, duration: f32, size: f32, colors: [Rgba; 2]) -> Burst {
    with(burst(count, duration, [0.35 * size, size], colors, size), |it| {
        (*it.glow, *it.drag, *it.gravity) = (0.0, 2.5, -0.9);
    })
}

fn aimed(burst: Burst, cone: f32, speed: f32) -> Burst {
    with(burst, |it| (*it.cone, *it.speed) = (cone, speed))
}

/// A plume of dust and clods, with only a wink of fire at its foot.
fn earth_burst(size: f32) -> Vec<Burst> {
    let clods = burst(12, 1.0, [0.3, 0.25], [[70, 50, 36, 255]; 2], 6.0 * size.sqrt() + 2.0);
    vec![
        aimed(smoke(7, 1.7, size, DUST), 88.0, 1.9 * size),
        aimed(with(smoke(9, 2.0, size, DUST), |it| *it.gravity = 0.5), 13.0, 4.2 * size),
        with(clods, |it| (*it.glow, *it.drag, *it.gravity, *it.cone) = (0.0, 0.5, 20.0, 45.0)),
        flash(0.7 * size, YELLOW),
    ]
}

fn fiery_burst(size: f32) -> Vec<Burst> {
    vec![
        with(smoke(6, 1.2 + 0.3 * size, 1.1 * size, SOOT), |it| *it.delay = 0.15),
        fireball(size),
        sparks((6.0 * size) as u32, 11.0 + 2.5 * size, ORANGE),
        flash(1.8 * size, WHITE_HOT),
    ]
}

/// Tongues of flame that rise from one spot.
fn flames(count: u32, size: f32) -> Burst {
    let fire = burst(count, 0.7, [size, 0.45 * size], [YELLOW, [230, 50, 10, 200]], 2.6 * size);
    with(fire, |it| (*it.cone, *it.drag, *it.gravity, *it.glow) = (50.0, 2.5, -3.0, 0.7))
}

/// Fits a burst whose lengths are as for 3D to a space.
fn fitted(mut burst: Burst, space: Space) -> Burst {
    *burst.dimension = space.into();
    if space == Space::TwoD {
        for length in [&mut burst.start_size, &mut burst.end_size, &mut burst.speed] {
            **length *= 0.36;
        }
        // A 2D game may be seen from above, where nothing falls or rises.
        *burst.gravity = 0.0;
    }
    burst
}

/// The effects that are played over and over, on a victim or an area.
fn lasting_effects(assets: &mut AssetWriter, space: Space) {
    let ice = match space {
        Space::ThreeD => assets.mesh_node(
            at("Ice", ORIGIN).with_cast_shadows(false),
            "ice_crust",
            models::ice_crust(),
        ),
        Space::TwoD => assets.sprite_node(
            at("Ice", [0.0, 0.0, layer::DISPENSER]),
            "ice_crust_2d",
            sprites::ice_crust(),
            2.0,
        ),
    };
    let mut chilled = effect(assets, space, vec![smoke(3, 1.0, 1.8, SNOW)], None);
    chilled.scene.graph[chilled.root].set_lifetime(Some(0.5));
    chilled.add(ice);
    assets.save_scene(&in_space("status_chilled", space), chilled);

    // The flames start above the victim's middle, where its model does not hide them.
    let mut burning = effect(assets, space, Vec::new(), None);
    let top = burning.add(pivot("Flames", [0.0, 0.6 * length_scale(space), 0.0]));
    for burst in [smoke(1, 1.2, 1.5, SOOT), flames(6, 1.5)] {
        burning.scene.graph[top].add_script(fitted(burst, space));
    }
    assets.save_scene(&in_space("status_burning", space), burning);

    let mut fire = effect(assets, space, vec![smoke(2, 1.6, 2.4, SOOT), flames(5, 2.0)], None);
    for index in 0..7 {
        let (sin, cos) = (std::f32::consts::TAU * index as f32 / 7.0).sin_cos();
        let [x, y] = [cos, sin].map(|share| 0.7 * FIRE_RADIUS * length_scale(space) * share);
        let spot = if space == Space::TwoD { [x, y, 0.0] } else { [x, 0.0, y] };
        let node = fire.add(pivot(&format!("Flames {}", index + 1), spot));
        let burst = with(flames(3, 1.6), |it| *it.delay = 0.035 * (3 * index % 7) as f32);
        fire.scene.graph[node].add_script(fitted(burst, space));
    }
    assets.save_scene(&in_space("lasting_fire", space), fire);
}

fn effect(
    assets: &mut AssetWriter,
    space: Space,
    bursts: Vec<Burst>,
    sound: Option<&SoundSpec>,
) -> SceneBuilder {
    // Particles outlive their node, which has only to start them and to play the sound.
    let lifetime = sound.map_or(0.0, |it| it.seconds) + 0.05;
    let mut builder =
        SceneBuilder::rooted_at(parts::pivot(at("Effect", ORIGIN).with_lifetime(lifetime)));
    for burst in bursts {
        builder = builder.with(fitted(burst, space));
    }
    if let Some(spec) = sound {
        let sound = SoundBuilder::new(at("Sound", ORIGIN)).with_buffer(Some(assets.sound(spec)));
        builder
            .add(sound.with_status(Status::Playing).with_gain(0.35).with_radius(30.0).build_node());
    }
    builder
}

/// The space shooter's bomb, which fills the screen.
pub fn bomb_blast(assets: &mut AssetWriter) -> Option<ModelResource> {
    let glare = burst(1, 0.7, [12.0, 150.0], [[200, 240, 255, 150], [60, 140, 255, 20]], 0.0);
    let rays = burst(220, 1.1, [0.7, 0.3], [SNOW[0], ICE], 110.0);
    let bursts = vec![
        with(glare, |it| *it.roughness = 0.0),
        with(rays, |it| (*it.drag, *it.streak, *it.roughness) = (1.0, 0.07, 0.0)),
    ];
    let builder = effect(assets, Space::TwoD, bursts, Some(&sounds::BLAST));
    assets.save_scene("prefabs/bomb_blast", builder)
}

pub fn boss_explosion(assets: &mut AssetWriter) -> Option<ModelResource> {
    let builder = effect(assets, Space::TwoD, fiery_burst(12.0), Some(&sounds::BLAST));
    assets.save_scene("prefabs/boss_explosion", builder)
}

pub fn make(assets: &mut AssetWriter, space: Space) {
    let ahead = |burst, cone, speed| {
        with(aimed(burst, cone, speed), |it| *it.direction = Axis::Auto.vector(space))
    };
    let blaze = |size: f32| {
        ahead(burst(4, 0.13, [size, 0.6 * size], [WHITE_HOT, ORANGE], 0.0), 10.0, 16.0 * size)
    };
    let haze = |size| ahead(smoke(4, 0.9, size, HAZE), 30.0, 3.0 * size);
    let spark = || flash(1.9, YELLOW);

    for (file, bursts, sound) in [
        ("hit_explosion", fiery_burst(3.2), Some(&sounds::BLAST)),
        ("enemy_explosion", fiery_burst(4.8), Some(&sounds::BLAST)),
        ("environment_explosion", earth_burst(3.4), Some(&sounds::THUD)),
        ("shell_explosion", earth_burst(5.0), Some(&sounds::THUD)),
        ("expiry", vec![smoke(4, 1.0, 1.3, SOOT)], None),
        ("spark", vec![spark(), sparks(5, 9.0, ORANGE)], None),
        ("dust", vec![aimed(smoke(3, 0.6, 1.1, DUST), 30.0, 4.0)], None),
        ("ricochet", vec![aimed(sparks(4, 8.0, ORANGE), 60.0, 8.0)], Some(&sounds::RICOCHET)),
        ("beam_impact", vec![flash(1.8, ICE), aimed(sparks(4, 9.0, ICE), 80.0, 9.0)], None),
        ("muzzle_flash", vec![haze(1.2), blaze(1.1)], Some(&sounds::LAUNCH)),
        ("mortar_flash", vec![haze(2.2), blaze(1.6)], Some(&sounds::MORTAR)),
        ("gun_flash", vec![blaze(0.75)], Some(&sounds::GUNSHOT)),
        ("converge_flash", vec![haze(1.5), flash(1.6, YELLOW)], Some(&sounds::WHOOSH)),
        ("beam_flash", vec![flash(2.2, ICE)], Some(&sounds::ZAP)),
        ("lock_warning", vec![flash(1.2, [255, 50, 40, 255])], Some(&sounds::LOCK_WARNING)),
        ("frost_flash", vec![ahead(smoke(4, 0.6, 1.3, SNOW), 25.0, 5.0)], Some(&sounds::WHOOSH)),
        (
            "frost_burst",
            vec![
                aimed(smoke(7, 0.8, 2.2, SNOW), 180.0, 6.0),
                sparks(8, 11.0, ICE),
                flash(2.6, ICE),
            ],
            Some(&sounds::SHATTER),
        ),
        ("chain_flash", vec![flash(2.4, ARC), sparks(5, 8.0, ARC)], Some(&sounds::CRACKLE)),
        ("chain_impact", vec![flash(2.4, ARC), sparks(7, 11.0, ARC)], None),
        ("mine_flash", vec![haze(1.2)], Some(&sounds::THUD)),
        (
            "fire_burst",
            vec![aimed(fireball(3.0), 180.0, 11.0), flames(10, 2.6), flash(4.0, ORANGE)],
            Some(&sounds::BLAST),
        ),
        (
            "shrapnel_burst",
            vec![
                smoke(7, 1.4, 3.4, SOOT),
                fireball(2.4),
                sparks(36, 24.0, YELLOW),
                flash(6.0, WHITE_HOT),
            ],
            Some(&sounds::BLAST),
        ),
    ] {
        let mut builder = effect(assets, space, bursts, sound);
        let scorched = [("environment_explosion", 3.6), ("shell_explosion", 5.5), ("dust", 1.0)];
        // A 2D game is seen from the side as often as from above, and there a mark would hang in the air.
        if let Some((_, size)) =
            scorched.iter().find(|(name, _)| *name == file && space == Space::ThreeD)
        {
            builder = builder.with(tuned(|it: &mut Scorch| *it.size = *size));
        }
        assets.save_scene(&in_space(file, space), builder);
    }
    for (file, burst, sound) in [
        ("spark_batched", spark(), &sounds::GUNSHOT),
        ("dust_batched", aimed(smoke(1, 0.5, 1.4, DUST), 30.0, 3.0), &sounds::THUD),
    ] {
        let batched = effect(assets, space, vec![burst], Some(sound)).with(Batched::default());
        assets.save_scene(&in_space(file, space), batched);
    }
    lasting_effects(assets, space);
}
