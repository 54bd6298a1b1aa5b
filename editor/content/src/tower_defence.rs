//! The tower defence scene and its towers.

use crate::{
    arsenal,
    asset_writer::AssetWriter,
    landscape::{field, road, AUTUMN},
    models,
    palette::*,
    rockets::TEAL_ACCENT,
    scene_builder::*,
    specialists::{self, AURA_RADIUS, AURA_RING},
    starter::enemy_with_health,
    turrets::{turret, Barrel},
    waves::Group,
};
use fyrox::graph::SceneGraph;
use fyrox_homing::*;
use fyrox_homing_demo::{Offer, TowerDefence};
use fyrox_homing_tools::{Space, Vec3};

const SPACE: Space = Space::ThreeD;
const ROAD: [[f32; 2]; 8] = [
    [52.0, 14.0],
    [20.0, 14.0],
    [20.0, -8.0],
    [4.0, -8.0],
    [4.0, 15.0],
    [-13.0, 15.0],
    [-13.0, -6.0],
    [-27.0, -6.0],
];

/// Enemies of one kind, which come one after another.
#[derive(Clone, Copy)]
struct Squad {
    prefab: &'static str,
    count: u32,
    health: f32,
    speed: f32,
    /// Seconds between two of them, and before the first.
    interval: f32,
    delay: f32,
    /// 0 takes the road.
    altitude: f32,
}

const SCOUTS: Squad = Squad {
    prefab: "scout",
    count: 80,
    health: 10.0,
    speed: 10.0,
    interval: 0.22,
    delay: 3.0,
    altitude: 0.0,
};
const PACK: Squad = Squad {
    prefab: "tank",
    count: 12,
    health: 200.0,
    speed: 4.5,
    interval: 0.14,
    delay: 2.0,
    altitude: 0.0,
};
const BOMBERS: Squad = Squad {
    prefab: "bomber",
    count: 7,
    health: 140.0,
    speed: 6.0,
    interval: 2.2,
    delay: 2.0,
    altitude: 20.0,
};
const JETS: Squad = Squad {
    prefab: "jet_with_flares",
    count: 14,
    health: 60.0,
    speed: 13.0,
    interval: 1.0,
    delay: 2.0,
    altitude: 5.0,
};
const BRUTES: Squad = Squad {
    prefab: "brute",
    count: 5,
    health: 1200.0,
    speed: 4.0,
    interval: 5.0,
    delay: 2.0,
    altitude: 0.0,
};
const IRONCLADS: Squad = Squad {
    prefab: "ironclad",
    count: 10,
    health: 260.0,
    speed: 5.0,
    interval: 1.1,
    delay: 2.0,
    altitude: 0.0,
};

/// Each name is shown to the player.
const WAVES: [(&str, &[Squad]); 7] = [
    ("Scouts, weak and many. Guns go through them", &[SCOUTS]),
    (
        "Packs of tanks. A mortar hits them all",
        &[PACK, Squad { delay: 8.0, ..PACK }, Squad { delay: 14.0, ..PACK }],
    ),
    ("Jets with flares. Nothing fools a beam", &[JETS]),
    ("Bombers, too high for all but rockets", &[BOMBERS]),
    ("Brutes. It takes whole salvos to stop one", &[BRUTES]),
    ("Ironclads. Only chain lightning ignores armour", &[IRONCLADS]),
    (
        "Everything at once",
        &[
            BRUTES,
            BOMBERS,
            Squad { delay: 6.0, ..PACK },
            Squad { delay: 10.0, ..SCOUTS },
            Squad { delay: 16.0, ..JETS },
            Squad { delay: 20.0, count: 5, ..IRONCLADS },
        ],
    ),
];

/// An upgrade's name and cost, and what it multiplies.
type Level = (&'static str, u32, &'static [(Stat, f32)]);

struct Tower {
    /// Shown on its button.
    name: &'static str,
    file: &'static str,
    price: u32,
    levels: [Level; 2],
}

const LONGER_REACH: f32 = 1.3;

const SHOP: [Tower; 9] = [
    Tower {
        name: "Gun",
        file: "prefabs/tower_gun",
        price: 70,
        levels: [
            ("Double damage", 60, &[(Stat::Damage, 2.0)]),
            ("Faster and further", 110, &[(Stat::Interval, 0.7), (Stat::Range, LONGER_REACH)]),
        ],
    },
    Tower {
        name: "Mortar",
        file: "prefabs/tower_mortar",
        price: 120,
        levels: [
            ("Faster loading", 80, &[(Stat::Interval, 0.6)]),
            (
                "Heavy shells",
                150,
                &[(Stat::Damage, 1.4), (Stat::BlastRadius, 1.3), (Stat::Size, 1.5)],
            ),
        ],
    },
    Tower {
        name: "Beam",
        file: "prefabs/tower_beam",
        price: 110,
        levels: [
            ("Faster pulses", 80, &[(Stat::Interval, 0.6)]),
            (
                "Hotter and further",
                140,
                &[(Stat::Damage, 1.5), (Stat::Range, LONGER_REACH), (Stat::Size, 1.5)],
            ),
        ],
    },
    Tower {
        name: "Rockets",
        file: "prefabs/tower_rocket",
        price: 100,
        levels: [
            ("Both tubes", 90, &[(Stat::Salvo, 2.0)]),
            ("Heavy rockets", 140, &[(Stat::Damage, 1.6), (Stat::Speed, 1.3), (Stat::Size, 1.4)]),
        ],
    },
    Tower {
        name: "Salvo",
        file: "prefabs/tower_salvo",
        price: 150,
        levels: [
            ("Faster loading", 100, &[(Stat::Interval, 0.6)]),
            ("Eight rockets", 180, &[(Stat::Salvo, 1.6)]),
        ],
    },
    Tower {
        name: "Chain",
        file: "prefabs/tower_chain",
        price: 130,
        levels: [
            ("Faster shocks", 90, &[(Stat::Interval, 0.5)]),
            ("Twice the jumps", 150, &[(Stat::Split, 2.0), (Stat::Damage, 1.3), (Stat::Size, 1.3)]),
        ],
    },
    Tower {
        name: "Frost",
        file: "prefabs/tower_frost",
        price: 60,
        levels: [
            ("Wider chill", 50, &[(Stat::BlastRadius, 1.8), (Stat::Size, 1.4)]),
            ("Faster and further", 90, &[(Stat::Interval, 0.6), (Stat::Range, LONGER_REACH)]),
        ],
    },
    Tower {
        name: "Support",
        file: "prefabs/tower_support",
        price: 90,
        levels: [
            ("Wider aura", 60, &[(Stat::Range, LONGER_REACH)]),
            ("Widest aura", 100, &[(Stat::Range, LONGER_REACH)]),
        ],
    },
    Tower {
        name: "Mines",
        file: "prefabs/tower_mines",
        price: 80,
        levels: [
            ("Faster laying", 70, &[(Stat::Interval, 0.6)]),
            ("Big mines", 120, &[(Stat::Damage, 1.6), (Stat::BlastRadius, 1.3), (Stat::Size, 1.4)]),
        ],
    },
];

/// Gives a tower its levels. Each shows a collar in place of the one before.
fn with_upgrades(
    assets: &mut AssetWriter,
    mut builder: SceneBuilder,
    levels: [Level; 2],
) -> SceneBuilder {
    let collars = [
        ("collar_silver", models::rank_collar(WHITE, 2, 1.5)),
        ("collar_gold", models::rank_collar(FLAME, 4, 2.3)),
    ];
    let aura_ring = builder.scene.graph.find_by_name_from_root(AURA_RING).map(|(node, _)| node);
    let mut worn = Vec::from_iter(aura_ring);
    let mut aura_radius = AURA_RADIUS;
    let mut upgrades = Upgrades::default();
    for (number, ((name, cost, factors), (file, collar))) in
        (2..).zip(levels.into_iter().zip(collars))
    {
        let modifiers =
            factors.iter().map(|&(stat, factor)| Modifier::multiply(name, stat, factor));
        let mut level = UpgradeLevel::new(name, cost, modifiers);
        level.show.push(builder.add(assets.mesh_node(
            at(&format!("Collar {number}"), ORIGIN),
            file,
            collar,
        )));
        if aura_ring.is_some() {
            aura_radius *= LONGER_REACH;
            let name = format!("{AURA_RING} {number}");
            level.show.push(specialists::add_aura_ring(
                assets,
                &mut builder,
                SPACE,
                &name,
                aura_radius,
            ));
        }
        for node in &level.show {
            builder.scene.graph[*node].set_visibility(false);
        }
        level.hide = std::mem::replace(&mut worn, level.show.clone());
        upgrades.levels.push(level);
    }
    builder.with(upgrades)
}

fn towers(assets: &mut AssetWriter) {
    let gun = arsenal::gun(assets, SPACE, |turret, it| {
        *it.overrides.damage = Some(5.0);
        (*turret.range, *turret.kinds.air, *turret.targeting.preference) =
            (15.0, false, Preference::First);
    });
    let mortar = arsenal::mortar(assets, SPACE, |turret, it| {
        (*turret.range, *it.formation.trajectory) = (24.0, Trajectory::LowUnlessBlocked);
        (*it.overrides.speed, *it.overrides.damage, *it.firing.interval) =
            (Some(25.0), Some(190.0), 4.5);
    });
    let beam = arsenal::beam(assets, SPACE, |turret, it| {
        (*turret.range, *turret.targeting.preference) = (16.0, Preference::First);
        (*it.damage_per_second, *it.warm_up, *it.pulse_interval) = (75.0, 0.3, Some(0.8));
    });
    let rocket = turret(assets, SPACE, Barrel::Tubes, TEAL_ACCENT, |turret, it| {
        // Rockets that share a target show retargeting when it dies.
        (*turret.range, *turret.targeting.avoid_overkill) = (30.0, false);
        (*it.firing.interval, *it.overrides.damage, *it.overrides.speed) =
            (1.7, Some(70.0), Some(18.0));
    });
    let salvo = arsenal::converge(assets, SPACE, |turret, it| {
        (*turret.range, *turret.kinds.air, *turret.targeting.preference) =
            (22.0, false, Preference::Strongest);
        (*it.firing.interval, *it.overrides.damage) = (5.0, Some(110.0));
    });
    let chain = specialists::chain(assets, SPACE, |turret, it| {
        (*turret.range, *turret.kinds.air, *turret.targeting.preference) =
            (15.0, false, Preference::First);
        (*it.damage_per_second, *it.pulse_interval, *it.chain) = (40.0, Some(2.5), 2);
    });
    let frost = specialists::frost(assets, SPACE, |turret, it| {
        (*turret.range, *turret.targeting.preference) = (15.0, Preference::First);
        *it.overrides.damage = Some(3.0);
    });
    // Its range is its aura's, so the ring that is shown while building it holds for both.
    let support = specialists::support(assets, SPACE, |turret, it| {
        *turret.range = AURA_RADIUS;
        *it.overrides.damage = Some(5.0);
    });
    let mines = specialists::mine_layer(assets, SPACE, |turret, it| {
        (*turret.range, *turret.targeting.preference) = (17.0, Preference::First);
        (*it.firing.interval, *it.overrides.damage) = (3.2, Some(90.0));
    });
    let builders = [gun, mortar, beam, rocket, salvo, chain, frost, support, mines];
    for (tower, builder) in SHOP.into_iter().zip(builders) {
        let builder = with_upgrades(assets, builder, tower.levels);
        assets.save_scene(tower.file, builder);
    }
}

fn enemies(assets: &mut AssetWriter) {
    let model =
        scaled(assets.mesh_node(at("Model", [0.0, 0.9, 0.0]), "drone", models::drone()), [0.65; 3]);
    let mut scout = enemy_with_health(assets, SPACE, "Scout", model, 0.8);
    *scout.script::<Health>(scout.root).death_effect = assets.prefab("hit_explosion_3d");
    assets.save_scene("prefabs/scout", scout);

    let model =
        scaled(assets.mesh_node(at("Model", ORIGIN), "jet", models::jet()), [1.5, 1.0, 1.0]);
    let mut bomber = enemy_with_health(assets, SPACE, "Bomber", model, 1.3);
    *bomber.script::<Target>(bomber.root).kind = Kind::Air;
    assets.save_scene("prefabs/bomber", bomber);

    let mut ironclad = specialists::armoured_enemy(assets, SPACE);
    let armour = ironclad.script::<Armour>(ironclad.root);
    (*armour.flat, *armour.other_types) = (0.0, 0.3);
    armour.resistances.push(Resistance::new("shock", 1.0));
    assets.save_scene("prefabs/ironclad", ironclad);
}

pub fn make(assets: &mut AssetWriter) {
    towers(assets);
    enemies(assets);
    let mut builder = field(assets, &AUTUMN, [0.0, 45.0, -41.0], 48.0);
    let root = builder.root;
    let route = road(assets, &mut builder, &ROAD);
    let low = builder.route(
        "Air Lane",
        &[[52.0, 6.0], [12.0, 2.0], [-6.0, 8.0], [-28.0, -6.0]].map(|[x, z]| [x, JETS.altitude, z]),
    );
    let high = builder.route(
        "High Lane",
        &[[36.0, -6.0], [0.0, -6.0], [-22.0, -14.0]].map(|[x, z]| [x, BOMBERS.altitude, z]),
    );

    let obstacles = builder.add(pivot("Obstacles", ORIGIN));
    builder.add_to(
        obstacles,
        assets.mesh_node(at("Base", [-29.0, 0.0, -6.0]), "keep", models::keep()),
    );
    let rocks = [
        [27.0, 0.0, 6.0],
        [12.0, 0.0, 19.0],
        [-5.0, 0.0, -10.0],
        [-22.0, 0.0, 10.0],
        [11.0, 0.0, -14.0],
    ];
    for (number, spot) in (1..).zip(rocks) {
        builder.place(
            obstacles,
            &assets.prefab("prefabs/rock"),
            &format!("Rock {number}"),
            spot,
            9.0 * spot[0],
        );
    }
    for (name, prefab, spot) in [
        ("First Tower", "prefabs/tower_gun", [13.0, 0.0, 8.0]),
        ("Second Tower", "prefabs/tower_rocket", [11.0, 0.0, -2.0]),
    ] {
        builder.place(root, &assets.prefab(prefab), name, spot, 90.0);
    }

    let shop = builder.add(pivot("Shop", ORIGIN));
    for Tower { name, file, price, .. } in SHOP {
        builder.add_script_node(shop, name, Offer { prefab: assets.prefab(file), price });
    }

    let waves = builder.add_script_node(root, "Waves", Waves::default());
    for (name, squads) in WAVES {
        let wave = builder.add_to(waves, pivot(name, ORIGIN));
        for (number, squad) in (1..).zip(squads) {
            let &Squad { prefab, count, health, speed, interval, delay, altitude } = squad;
            let (way, scatter) = match altitude {
                0.0 if prefab == PACK.prefab => (route, Vec3::new(1.6, 0.0, 1.6)),
                0.0 => (route, Vec3::zeros()),
                _ if altitude == JETS.altitude => (low, Vec3::new(0.0, 1.0, 3.0)),
                _ => (high, Vec3::z() * 2.0),
            };
            let prefab = format!("prefabs/{prefab}");
            let squad = Group {
                count: Some(count),
                health: Some(health),
                delay,
                scatter,
                ..Group::new(&prefab, way, speed, interval)
            };
            builder.add_script_node(wave, &format!("Squad {number}"), squad.spawner(assets));
        }
    }

    let [allowed_ring, refused_ring] =
        [("Allowed Ring", "ring_allowed", NEON), ("Refused Ring", "ring_refused", EMBER)].map(
            |(name, file, paint)| {
                let base = at(name, ORIGIN).with_visibility(false).with_cast_shadows(false);
                builder.add(assets.mesh_node(base, file, models::range_ring(paint)))
            },
        );
    let base = at("Selected Ring", ORIGIN).with_visibility(false).with_cast_shadows(false);
    let selected_ring =
        builder.add(assets.mesh_node(base, "ring_selected", models::plain_ring(SPARK)));
    let bounds = Vec3::new(36.0, 0.0, 23.0);
    let rules = TowerDefence {
        money: 200,
        bounty: 2,
        wave_bonus: 150,
        refund_percent: 70,
        lives: 10,
        waves,
        shop,
        road: route,
        obstacles,
        bounds,
        allowed_ring,
        refused_ring,
        selected_ring,
        ..TowerDefence::default()
    };
    builder.add_script_node(root, "Rules", rules);
    assets.save_scene("tower_defence", builder);
}
