//! The space shooter, its perks and its boss.

use super::*;

/// Presses Fire and lets go, and returns what was launched.
fn tap_fire(w: &mut World) -> Vec<(f32, Launch)> {
    w.events.clear();
    for is_firing in [true, false] {
        player_io(w).controls = Controls { is_firing, ..Controls::default() };
        w.run(0.05);
    }
    w.launches()
}

/// The shooter with its opening salvo over, no perks, no boss, and lives to spare.
fn shooter_without_perks() -> World {
    let mut w = World::open("data/demo/shooter.rgs");
    w.script::<Shooter>(w.find("Ship")).lives = 1000;
    w.remove(w.find("Bosses"));
    w.run(10.5);
    assert!(perks_shown(&mut w).is_empty(), "{}", player_io(&mut w).hud.status);
    w
}

/// Flies into the next power-ups.
fn collect_rings(w: &mut World, count: u32) {
    let ship = w.find("Ship");
    let wanted = w.script::<Shooter>(ship).collected + count;
    let deadline = w.time + 8.0 * f64::from(count);
    while w.script::<Shooter>(ship).collected < wanted {
        assert!(w.time < deadline, "a ring was missed");
        let rings = w.graph().linear_iter().filter(|node| node.tag() == "PowerUp");
        let offsets = rings.map(|ring| ring.global_position() - w.drawn(ship));
        let next = offsets.filter(|offset| offset.x < 0.0).max_by(|a, b| a.x.total_cmp(&b.x));
        let rise = next.map_or(0.0, |offset| offset.y);
        player_io(w).controls.steer = Vector2::new(0.0, rise.clamp(-1.0, 1.0));
        w.step();
    }
    player_io(w).controls.steer = Vector2::zeros();
    w.step();
}

/// The perks that the HUD lists, without their times.
fn perks_shown(w: &mut World) -> Vec<String> {
    let line = player_io(w).hud.status.lines().nth(1).unwrap();
    let perks = line.split("    ").filter_map(|perk| perk.strip_suffix(" s")?.rsplit_once(' '));
    perks.map(|(name, _)| name.to_owned()).collect()
}

#[test]
fn perks_make_fire_launch_exactly_five_missiles_that_fan_out_and_then_seek() {
    let w = &mut shooter_without_perks();
    let shots = tap_fire(w);
    assert_eq!(shots.len(), 1);
    assert!(w.script::<Rocket>(shots[0].1.rocket).velocity().x < 0.0, "the screen's right is -X");

    collect_rings(w, 4);
    assert_eq!(perks_shown(w), ["Pierce", "Homing", "Split", "Salvo"]);
    let enemy = w.request("data/homing/enemy_2d.rgs");
    clear_the_sky(w);
    for height in [-6.0, -3.0, 0.0, 3.0, 6.0] {
        w.place(&enemy, Vec3::y() * height);
    }
    let score = w.script::<Shooter>(w.find("Ship")).score;
    let missiles = tap_fire(w);
    assert_eq!((missiles.len(), w.locks().len()), (5, 0));
    assert!(missiles.iter().all(|(time, _)| *time == missiles[0].0));
    let [top, bottom] = [0, 4].map(|it| w.script::<Rocket>(missiles[it].1.rocket).velocity());
    assert_near(degrees_between(top, bottom), 110.0, 1.0);
    w.run(3.0);
    let gained = w.script::<Shooter>(w.find("Ship")).score - score;
    assert!(w.damage().len() >= 3 && gained >= 300, "{:?}", w.endings());
    assert_eq!(w.warnings(), [""; 0]);
}

#[test]
fn one_shot_with_three_perks_homes_pierces_and_splits() {
    let w = &mut shooter_without_perks();
    collect_rings(w, 3);
    w.space = Space::TwoD;
    clear_the_sky(w);
    // None is in the line of fire.
    let ship = w.drawn(w.find("Ship"));
    let enemies = [8.0, 12.0, 16.0].map(|ahead| w.enemy(ship + Vec3::new(-ahead, 3.0, 0.0)));
    let shot = tap_fire(w)[0].1.rocket;
    w.run(3.0);
    let victims = w.damage().into_iter().filter(|hit| hit.rocket == shot).map(|hit| hit.victim);
    assert_eq!(Vec::from_iter(victims), enemies);
    assert_eq!(w.launches().iter().filter(|(_, launch)| launch.carrier == shot).count(), 6);
}

#[test]
fn rapid_fire_doubles_the_shots_until_it_runs_out() {
    let w = &mut shooter_without_perks();
    let shots_in_four_seconds = |w: &mut World| {
        w.events.clear();
        player_io(w).controls.is_firing = true;
        w.run(4.0);
        player_io(w).controls.is_firing = false;
        w.launches().len() as f32
    };
    w.script::<Shooter>(w.find("Ship")).collected = 4;
    assert!(player_io(w).hud.status.ends_with("Next ring: Pierce"));
    collect_rings(w, 1);
    assert!(player_io(w).hud.status.ends_with("Rapid fire 25 s\nNext ring: Bounce"));
    clear_the_sky(w);
    let rapid = shots_in_four_seconds(w);
    w.run(21.1);
    assert!(player_io(w).hud.status.contains("No perks"));
    assert_near(rapid, 2.0 * shots_in_four_seconds(w), 2.0);
}

#[test]
fn the_shooter_opens_with_homing_missiles_with_no_input() {
    let w = &mut World::open("data/demo/shooter.rgs");
    w.run(0.2);
    assert_eq!(w.launches().len(), 5);
    assert_eq!(perks_shown(w), ["Homing", "Salvo"]);
    w.run(2.8);
    assert!(w.launches().len() == 5 && w.hits() >= 4, "{:?}", w.endings());
}

/// The shooter with only its boss, which has been firing for some seconds.
fn boss_fight() -> (World, Id) {
    let mut w = World::open("data/demo/shooter.rgs");
    for name in ["Asteroids", "Power Ups", "Vanguard", "Waves"] {
        w.remove(w.find(name));
    }
    w.run(9.0);
    let ship = w.find("Ship");
    (w, ship)
}

fn bullets(w: &World) -> Vec<Vec3> {
    RocketId::all(w.graph()).filter_map(|it| Some(it.snapshot(w.graph())?.position)).collect()
}

#[test]
fn the_boss_comes_early_and_fires_batched_spirals_that_end_at_the_screens_edge() {
    let (mut w, ship) = boss_fight();
    let w = &mut w;
    assert!(w.drawn(w.find("Boss")).x > -12.0 && bullets(w).len() > 50);
    assert_eq!(player_io(w).overlay.bars.len(), 1);
    w.script::<Shooter>(ship).lives = 1000;
    w.events.clear();
    w.run(15.0);
    assert!(w.launches().iter().all(|(_, it)| it.rocket_id.is_batched() && it.team == 1));
    assert!(bullets(w).iter().all(|at| at.x.abs() < 17.01 && at.y.abs() < 10.01));
    // Arms that did not turn would leave at only a few places.
    let exits = w.outcomes().into_iter().filter(|(_, it)| it.ending == Ending::Expired);
    let exits = Vec::from_iter(exits.map(|(_, it)| it.position));
    assert!(exits.iter().all(|at| at.x.abs() > 16.9 || at.y.abs() > 9.9));
    for x in -15..5 {
        assert!(exits.iter().any(|at| at.y > 9.9 && (at.x - x as f32).abs() < 1.5), "{x}");
    }
    assert_eq!(w.warnings(), [""; 0]);
}

#[test]
fn a_bomb_clears_the_bullets_and_shields_the_ship_until_none_is_left() {
    let (mut w, ship) = boss_fight();
    let w = &mut w;
    w.script::<Shooter>(ship).lives = 1000;
    for left in [2, 1, 0] {
        assert!(bullets(w).len() > 20);
        player_io(w).controls.bombed = true;
        w.step();
        assert!(bullets(w).is_empty() && *w.script::<Target>(ship).invulnerable);
        assert!(player_io(w).hud.status.contains(&format!("Bombs {left}")));
        w.run(2.5);
        assert!(!*w.script::<Target>(ship).invulnerable);
    }
    player_io(w).controls.bombed = true;
    w.step();
    assert!(bullets(w).len() > 20);
}

#[test]
fn the_bosss_bullets_take_one_life_at_a_time_and_ramming_does_not_kill_it() {
    let (mut w, ship) = boss_fight();
    let w = &mut w;
    w.script::<Shooter>(ship).lives = 1000;
    w.events.clear();
    w.run(25.0);
    let hits = w.damage().iter().filter(|it| it.victim == ship).count() as u32;
    let lost = 1000 - w.script::<Shooter>(ship).lives;
    assert!((1..=hits).contains(&lost), "{lost} lives for {hits} hits");

    let (boss, lives) = (w.find("Boss"), w.script::<Shooter>(ship).lives);
    w.run_watching(3.9, |w| {
        let at = w.drawn(boss);
        w.graph_mut()[ship].set_position(at);
    });
    assert!((1..=2).contains(&(lives - w.script::<Shooter>(ship).lives)));
    assert!(w.kills().is_empty());
}

#[test]
fn a_player_who_follows_the_boss_and_bombs_when_in_danger_destroys_it() {
    let w = &mut World::open("data/demo/shooter.rgs");
    let ship = w.find("Ship");
    while player_io(w).hud.banner.is_empty() && w.time < 60.0 {
        let (here, boss) = (w.drawn(ship), w.script::<Shooter>(ship).boss);
        let rise = if w.graph().is_valid_handle(boss) { w.drawn(boss).y - here.y } else { 0.0 };
        let homing = w.headless.plugin();
        let dangers = homing.inbound_near(w.scene, w.graph(), here, 0.5, 0.3);
        let is_in_danger = dangers.iter().any(|it| it.team == 1);
        let bombed = is_in_danger && w.script::<Shooter>(ship).safe <= 0.0;
        let steer = Vector2::new(0.0, rise.clamp(-1.0, 1.0));
        player_io(w).controls = Controls { steer, bombed, is_firing: true, ..Controls::default() };
        w.step();
    }
    assert_eq!(player_io(w).hud.banner, "Boss destroyed");
    assert!(w.script::<Shooter>(ship).score > 5000);
}

#[test]
fn the_shooter_ends_when_the_lives_are_gone() {
    let w = &mut World::open("data/demo/shooter.rgs");
    while player_io(w).hud.banner.is_empty() && w.time < 240.0 {
        w.run(1.0);
    }
    assert_eq!(w.script::<Shooter>(w.find("Ship")).lives, 0);
    (player_io(w).controls.is_firing, w.events) = (true, Vec::new());
    w.run(1.0);
    assert!(w.launches().iter().all(|(_, it)| it.team == 1));
}

#[test]
fn a_lost_shooter_stays_as_it_ended() {
    let w = &mut World::open("data/demo/shooter.rgs");
    w.step();
    let ship = w.nodes_with::<Shooter>()[0];
    w.script::<Shooter>(ship).lives = 0;
    w.step();
    let line = |w: &mut World| player_io(w).hud.status.lines().next().unwrap().to_owned();
    let ended = line(w);
    w.run(90.0);
    assert_eq!(line(w), ended);
}
