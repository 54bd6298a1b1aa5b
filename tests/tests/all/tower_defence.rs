//! The tower defence, played with scripted input.

use crate::games::player_io;
use fyrox::core::math::ray::Ray;
use fyrox_homing_demo::*;
use tests::*;

const FROST: usize = 6;
const SUPPORT: usize = 7;
const BRUTE_WAVE: u32 = 4;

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

fn open_with_money(money: u32) -> World {
    let mut w = World::open("data/demo/tower_defence.rgs");
    w.script::<TowerDefence>(w.find("Rules")).money = money;
    w
}

/// Clicks a place from the camera's side, and returns the turret that is then selected.
fn select(w: &mut World, [x, z]: [f32; 2]) -> Handle<Node> {
    let eye = w.drawn(w.find("Camera"));
    let pointer = Some(Ray::new(eye, Vec3::new(x, 2.0, z) - eye));
    player_io(w).controls = Controls { pointer, clicked: true, ..Controls::default() };
    w.step();
    rules(w).selected
}

/// Gives an order, and returns how much the money changed.
fn order(w: &mut World, order: TurretOrder) -> i64 {
    let before = rules(w).money;
    player_io(w).controls.order = Some(order);
    w.step();
    let change = i64::from(rules(w).money) - i64::from(before);
    w.step();
    change
}

/// The names of a turret's children that are visible.
fn visible_parts(w: &World, turret: Handle<Node>) -> Vec<String> {
    let parts = w.graph()[turret].children().iter().map(|part| &w.graph()[*part]);
    parts.filter(|part| part.visibility()).map(|part| part.name_owned()).collect()
}

/// A game at the start of a wave, with no turrets, and with money and lives to spare.
fn open_at_wave(wave: u32) -> World {
    let mut w = open_with_money(10_000);
    ["First Tower", "Second Tower"].into_iter().for_each(|name| w.remove(w.find(name)));
    w.script::<Waves>(w.find("Waves")).skip_to(wave);
    let rules = w.script::<TowerDefence>(w.find("Rules"));
    rules.lives = 1000;
    rules.waves_paid = wave;
    w
}

fn finish_wave(w: &mut World, wave: u32) {
    while w.script::<Waves>(w.find("Waves")).cleared() == wave {
        w.run(0.5);
    }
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
                .is_some_and(|spot| build(w, [0, 1, 1, 2, 2, 3, 4, 4, 5, 3, 5, 4][built], *spot)),
        );
        w.run(0.5);
    }
    assert_eq!((rules(w).verdict, w.warnings()), (GameState::Won, vec![]), "with {built} built");
    assert!(built >= 3);
}

#[test]
fn each_of_the_first_six_weapons_is_the_best_answer_to_one_wave() {
    let kills = |wave: u32, button: usize| {
        let w = &mut open_at_wave(wave);
        assert!(SPOTS[..2].iter().all(|spot| build(w, button, *spot)));
        finish_wave(w, wave);
        w.kills().len()
    };
    let table = [0, 1, 2, 3, 4, 5]
        .map(|wave| [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|button| kills(wave, button)));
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
        ([27.0, 6.0], "A rock is in the way"),
        ([-32.0, -8.0], "Your base is in the way"),
        ([40.0, 15.0], "Too close to the road"),
        ([13.0, 8.0], "Too close to another turret"),
        ([0.0, 90.0], "That is outside your land"),
    ] {
        assert_eq!((point_at(w, spot), build(w, 0, spot)), ((reason.to_owned(), None), false));
    }
    assert_eq!(point_at(w, SPOTS[0]), (String::new(), Some(24.0)));
    assert!(build(w, 0, SPOTS[0]) && build(w, 0, SPOTS[1]) && !build(w, 0, SPOTS[2]));
    assert_eq!(point_at(w, SPOTS[2]).0, "That costs $120, and you have $60");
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

#[test]
fn every_turret_has_its_own_price_and_two_upgrades_that_are_paid_for_and_seen() {
    let mut prices = Vec::new();
    for button in 0..9 {
        let w = &mut open_at_wave(BRUTE_WAVE);
        assert!(build(w, button, SPOTS[0]));
        let price = 10_000 - i64::from(rules(w).money);
        assert!(player_io(w).hud.buttons[button].0.ends_with(&format!("${price}")));
        assert!(!prices.contains(&price), "{price} and {prices:?}");
        prices.push(price);

        let turret = select(w, SPOTS[0]);
        let mut spent = price;
        for level in 1..=2 {
            let before = visible_parts(w, turret);
            let cost = w.script::<Upgrades>(turret).next_level().unwrap().cost;
            assert!(player_io(w).hud.orders[0].0.ends_with(&format!("${cost}")));
            assert_eq!(order(w, TurretOrder::Upgrade), -i64::from(cost));
            assert_eq!(*w.script::<Upgrades>(turret).level, level);
            let after = visible_parts(w, turret);
            assert!(after.iter().any(|part| !before.contains(part)), "{before:?} and {after:?}");
            assert_eq!(after.iter().filter(|part| part.starts_with("Collar")).count(), 1);
            spent += i64::from(cost);
        }
        assert_eq!(order(w, TurretOrder::Upgrade), 0);
        let refund = spent * 7 / 10;
        assert_eq!(player_io(w).hud.orders, [(format!("Sell for ${refund}"), TurretOrder::Sell)]);
        assert_eq!(order(w, TurretOrder::Sell), refund);
        assert!(!w.graph().is_valid_handle(turret) && player_io(w).hud.orders.is_empty());
        assert_eq!(order(w, TurretOrder::Sell), 0);
        assert!(build(w, button, SPOTS[0]), "its place is free again");
        assert_eq!(w.warnings(), [""; 0]);
    }
}

#[test]
fn each_upgrade_makes_its_turret_deal_more_damage() {
    const PACK_WAVE: u32 = 1;
    for button in 0..9 {
        let dealt = [0, 1, 2].map(|upgrades| {
            let w = &mut open_at_wave(PACK_WAVE);
            // With health to spare, no enemy's death puts a cap on the damage.
            for spawner in w.nodes_with::<Spawner>() {
                *w.script::<Spawner>(spawner).health = Some(1e5);
            }
            assert!(build(w, button, SPOTS[0]));
            select(w, SPOTS[0]);
            for _ in 0..upgrades {
                order(w, TurretOrder::Upgrade);
            }
            finish_wave(w, PACK_WAVE);
            assert_eq!(w.warnings(), [""; 0]);
            w.damage().iter().map(|hit| hit.amount).sum::<f32>()
        });
        assert!(dealt[0] < dealt[1] && dealt[1] < dealt[2], "{button}: {dealt:?}");
    }
}

#[test]
fn a_click_selects_a_turret_and_shows_its_range_and_an_upgrade_needs_the_money() {
    let w = &mut open_with_money(59);
    let gun = w.find("First Tower");
    assert_eq!(order(w, TurretOrder::Sell), 0);
    assert_eq!(select(w, [13.0, 8.0]), gun);
    assert_eq!((order(w, TurretOrder::Upgrade), *w.script::<Upgrades>(gun).level), (0, 0));
    assert!(player_io(w).hud.help.starts_with("Gun, level 1. You cannot afford"));

    let shown_range = |w: &World| {
        let ring = &w.graph()[w.find("Selected Ring")];
        ring.visibility().then(|| ring.local_transform().scale().x)
    };
    assert_eq!(shown_range(w), Some(15.0));
    w.script::<TowerDefence>(w.find("Rules")).money = 170;
    assert_eq!([(); 2].map(|()| order(w, TurretOrder::Upgrade)), [-60, -110]);
    assert_eq!(shown_range(w), Some(19.5));

    assert_eq!((select(w, SPOTS[0]), shown_range(w)), (Handle::NONE, None));
    select(w, [13.0, 8.0]);
    player_io(w).controls.pressed = Some(0);
    assert_eq!(order(w, TurretOrder::Sell), 0, "choosing a turret to build ends the selection");
}

#[test]
fn a_saved_game_keeps_upgrades_and_what_they_sell_for() {
    let w = &mut open_with_money(1000);
    assert!(build(w, FROST, SPOTS[1]) && build(w, SUPPORT, SPOTS[4]));
    let turrets = [[13.0, 8.0], SPOTS[1], SPOTS[4]].map(|spot| {
        let turret = select(w, spot);
        assert!(order(w, TurretOrder::Upgrade) < 0);
        turret
    });
    w.run(8.0);
    let loaded = w.saved_and_loaded();
    let play_on = |w: &mut World| {
        w.events.clear();
        w.run(25.0);
        let levels = turrets.map(|turret| *w.script::<Upgrades>(turret).level);
        let looks = turrets.map(|turret| visible_parts(w, turret));
        (levels, looks, w.launches().len(), rules(w).money, order(w, TurretOrder::Sell))
    };
    let wanted = play_on(w);
    assert_eq!((wanted.0, wanted.4), ([1; 3], 105));
    for mut loaded in loaded {
        assert_eq!(play_on(&mut loaded), wanted);
    }
}

#[test]
fn walkers_obey_the_frost_turret_and_a_stun() {
    let w = &mut open_at_wave(BRUTE_WAVE);
    assert!(build(w, FROST, SPOTS[1]));
    while w.damage().is_empty() {
        w.step();
    }
    let brute = w.damage()[0].victim;
    let stride = |w: &mut World| {
        let before = w.script::<Patrol>(brute).distance_to_end().unwrap();
        w.run(1.0);
        before - w.script::<Patrol>(brute).distance_to_end().unwrap()
    };
    assert_near(stride(w), 2.0, 0.05);
    w.remove(w.nodes_with::<Turret>()[0]);
    w.run(3.0);
    assert_near(stride(w), 4.0, 0.05);
    let stun = tuned(|it: &mut StatusEffect| *it.stun = true);
    deal_damage(w.scene_mut(), brute, &Attack::new(0.0).status(&stun)).unwrap();
    w.step();
    assert_eq!(stride(w), 0.0);
}

#[test]
fn each_choice_in_a_pause_counts_and_shows_at_once() {
    let w = &mut open_with_money(300);
    w.step();
    let (mut io, time) = (std::mem::take(player_io(w)), w.time);
    let mut choose = |w: &mut World, [x, z]: [f32; 2], clicked| {
        let pointer = Some(Ray::new(Vec3::new(x, 30.0, z), -Vec3::y()));
        io.controls = Controls { pressed: Some(0), pointer, clicked, ..Controls::default() };
        io.respond_in_pause(w.scene_mut());
        (io.overlay.warning.clone(), io.hud.status.clone())
    };
    let turrets = w.nodes_with::<Turret>().len();
    choose(w, SPOTS[0], true);
    let (_, status) = choose(w, SPOTS[3], true);
    assert_eq!(w.nodes_with::<Turret>().len(), turrets + 2);
    assert!(rules(w).money < 300 && status.starts_with(&format!("${} ", rules(w).money)));
    assert_eq!(
        (choose(w, SPOTS[0], false).0.as_str(), w.time),
        ("Too close to another turret", time)
    );
}
