//! The tower defence, played with scripted input.

use crate::games::player_io;
use fyrox::core::math::ray::Ray;
use fyrox_homing_demo::*;
use tests::*;

/// Good places for turrets, the best first.
const SPOTS: [[f32; 2]; 12] = [
    [-4.0, 8.0],
    [12.0, 3.0],
    [-4.0, 2.0],
    [-8.0, 5.0],
    [8.0, 5.0],
    [0.0, 5.0],
    [-4.0, -3.0],
    [-8.0, 10.0],
    [0.0, 10.0],
    [16.0, 1.0],
    [8.0, 10.0],
    [-8.0, 0.0],
];

fn rules(w: &mut World) -> TowerDefence {
    w.script::<TowerDefence>(w.find("Rules")).clone()
}

/// Tries to build the turret on a button at a place, and says whether that worked.
fn build(w: &mut World, button: usize, [x, z]: [f32; 2]) -> bool {
    let turrets =
        |w: &World| w.graph().linear_iter().filter(|it| it.has_script::<Turret>()).count();
    let (before, pointer) = (turrets(w), Some(Ray::new(Vec3::new(x, 30.0, z), -Vec3::y())));
    player_io(w).controls =
        Controls { pressed: Some(button), pointer, clicked: true, ..Controls::default() };
    w.step();
    player_io(w).controls.cancelled = true;
    w.step();
    turrets(w) > before
}

#[test]
fn tower_defence_is_lost_by_doing_nothing() {
    let w = &mut World::open("data/demo/tower_defence.rgs");
    while rules(w).verdict == GameState::Playing && w.time < 300.0 {
        w.run(1.0);
    }
    assert_eq!((rules(w).verdict, rules(w).lives), (GameState::Lost, 0));
    assert!(player_io(w).hud.banner.contains("fallen"));
}

#[test]
fn tower_defence_is_won_by_building() {
    let w = &mut World::open("data/demo/tower_defence.rgs");
    let mut built = 0;
    while rules(w).verdict == GameState::Playing && w.time < 300.0 {
        built += usize::from(
            SPOTS
                .get(built)
                .is_some_and(|spot| build(w, [0, 1, 1, 2, 2, 3, 4, 4, 3, 4, 2, 0][built], *spot)),
        );
        w.run(0.5);
    }
    assert_eq!((rules(w).verdict, w.warnings()), (GameState::Won, vec![]), "with {built} built");
    assert!(built >= 3);
}

#[test]
fn each_weapon_is_the_best_answer_to_one_wave() {
    let kills = |wave: u32, button: usize| {
        let w = &mut World::open("data/demo/tower_defence.rgs");
        ["First Tower", "Second Tower"].into_iter().for_each(|it| w.remove(w.find(it)));
        let waves = w.find("Waves");
        w.script::<Waves>(waves).cleared = wave;
        w.script::<TowerDefence>(w.find("Rules")).lives = 1000;
        assert!(SPOTS[..2].iter().all(|spot| build(w, button, *spot)));
        while w.script::<Waves>(waves).cleared == wave {
            w.run(0.5);
        }
        w.kills().len()
    };
    let table = [0, 1, 2, 3, 4].map(|wave| [0, 1, 2, 3, 4].map(|button| kills(wave, button)));
    for (wave, row) in table.iter().enumerate() {
        let others = row.iter().enumerate().filter(|(button, _)| *button != wave);
        assert!(
            others.map(|it| it.1).all(|kills| 5 * kills <= 4 * row[wave]) && row[wave] > 0,
            "{table:?}"
        );
    }
}

#[test]
fn a_refused_build_says_why_and_an_allowed_one_shows_its_range_and_costs_money() {
    let w = &mut World::open("data/demo/tower_defence.rgs");
    let point_at = |w: &mut World, [x, z]: [f32; 2]| {
        let pointer = Some(Ray::new(Vec3::new(x, 9.0, z), -Vec3::y()));
        player_io(w).controls = Controls { pressed: Some(1), pointer, ..Controls::default() };
        w.step();
        let ring = &w.graph()[w.find("Allowed Ring")];
        let range = ring.visibility().then(|| ring.local_transform().scale().x);
        let warning = player_io(w).overlay.warning.clone();
        player_io(w).controls.cancelled = true;
        w.step();
        (warning, range)
    };
    for (spot, reason) in [
        ([4.0, 3.0], "Too close to the road"),
        ([27.0, 6.0], "Rock 1 is in the way"),
        ([13.0, 8.0], "Too close to another turret"),
        ([0.0, 90.0], "Too far from the road"),
    ] {
        assert_eq!((point_at(w, spot), build(w, 0, spot)), ((reason.to_owned(), None), false));
    }
    assert_eq!(point_at(w, SPOTS[0]), (String::new(), Some(24.0)));
    assert!(build(w, 0, SPOTS[0]) && build(w, 0, SPOTS[1]) && !build(w, 0, SPOTS[2]));
    assert_eq!(point_at(w, SPOTS[2]).0, "That costs $100, and you have $0");
}

#[test]
fn enemies_show_their_health() {
    let w = &mut World::open("data/demo/tower_defence.rgs");
    let mut shares = Vec::new();
    w.run_watching(12.0, |w| shares.extend(player_io(w).overlay.bars.iter().map(|it| it.share)));
    assert!(shares.contains(&1.0) && shares.contains(&0.5));
}

#[test]
fn a_game_saved_in_mid_wave_is_played_to_the_same_end() {
    let w = &mut World::open("data/demo/tower_defence.rgs");
    assert!(build(w, 0, SPOTS[0]) && build(w, 1, SPOTS[1]));
    while w.kills().len() < 3 {
        w.step();
    }
    let loaded = w.saved_and_loaded();
    let score = |w: &mut World| {
        w.run(40.0);
        (rules(w).money, rules(w).lives, rules(w).waves_paid)
    };
    let wanted = score(w);
    assert!(wanted.2 > 0 && player_io(w).hud.can_save);
    assert_eq!(loaded.map(|mut loaded| score(&mut loaded)), [wanted; 2]);
}
