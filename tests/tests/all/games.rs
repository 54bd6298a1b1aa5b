//! The example games, played with scripted input.

use fyrox::core::{algebra::Vector2, math::ray::Ray};
use fyrox_homing_demo::*;
use std::any::Any;
use tests::*;

type Id = Handle<Node>;

pub fn player_io(w: &mut World) -> &mut PlayerIo {
    let mut plugins = w.headless.engine.plugins_mut().iter_mut();
    &mut plugins
        .find_map(|it| (&mut **it as &mut dyn Any).downcast_mut::<DemoPlugin>())
        .unwrap()
        .player_io
}

fn retargets(w: &World) -> usize {
    w.locks().len() - w.launches().len().min(w.locks().len())
}

fn explosions(w: &World, cause: Cause) -> usize {
    w.endings().iter().filter(|it| **it == Ending::Exploded(cause)).count()
}

#[test]
fn the_arena_shows_hits_retargeting_and_explosions_within_a_minute() {
    let w = &mut World::open("data/demo/arena.rgs");
    let mut most_nodes = [0; 2];
    for most in &mut most_nodes {
        w.run_watching(30.0, |w| *most = w.graph().node_count().max(*most));
    }
    assert!(
        w.hits() > 50 && retargets(w) > 10 && explosions(w, Cause::Environment) > 2,
        "{:?}",
        w.endings()
    );
    assert!(most_nodes[1] < most_nodes[0] * 5 / 4, "{most_nodes:?}");
    assert_eq!(w.warnings(), [""; 0]);
}

/// Puts the pointer on a point of a 3D scene.
fn point_at(w: &mut World, point: Vec3) {
    let eye = w.drawn(w.find("Camera"));
    player_io(w).controls.pointer = Some(Ray::new(eye, point - eye));
}

fn click(w: &mut World) {
    player_io(w).controls.clicked = true;
    w.step();
}

/// The arena with no enemies, and with the player in one of its turrets.
fn arena_manning(name: &str) -> (World, Id) {
    let mut w = World::open("data/demo/arena.rgs");
    clear_the_sky(&mut w);
    w.run(0.1);
    assert!(player_io(&mut w).hud.help.starts_with("Click a turret"));
    let turret = w.find(name);
    let middle = w.drawn(turret) + Vec3::y();
    point_at(&mut w, middle);
    player_io(&mut w).controls.is_button_held = true;
    click(&mut w);
    w.run(0.5);
    player_io(&mut w).controls.is_button_held = false;
    w.step();
    assert!(w.script::<Turret>(turret).is_manned(), "{name}");
    assert!(w.launches().is_empty(), "the click that took {name} fired it");
    (w, turret)
}

fn marker_of_size(w: &mut World, size: f32) -> Option<Vec3> {
    player_io(w).overlay.markers.iter().find(|it| it.size == size).map(|it| it.position)
}

#[test]
fn an_arena_turret_is_taken_by_a_click_lands_its_shot_on_the_sight_and_is_given_back() {
    for name in ["Mortar", "Gun Turret", "West Turret", "Middle Turret", "Swarm Pod"] {
        let (mut w, turret) = arena_manning(name);
        let (w, spot) = (&mut w, Vec3::new(-3.0, 0.0, 0.0));
        point_at(w, spot);
        w.run(2.0);
        let (sight, ring) = (marker_of_size(w, 18.0).unwrap(), w.find("Reach Ring"));
        assert!(player_io(w).hud.help.starts_with(&format!("{name}, reach ")));
        assert!(w.graph()[ring].visibility());
        click(w);
        w.run(7.0);
        assert!(!w.launches().is_empty(), "{name}");
        assert!(w.launches().iter().all(|(_, it)| it.turret == turret));
        if name != "Swarm Pod" {
            let landed = w.pick(|_, kind| match kind {
                EventKind::Bounced(contact) => Some(contact.position),
                EventKind::Ended(outcome) => Some(outcome.position),
                _ => None,
            })[0];
            assert!((landed - sight).norm() < 2.5, "{name}: {landed:?} and {sight:?}");
            assert!((sight - spot).norm() < 2.5, "{name}: {sight:?}");
        }

        player_io(w).controls.cancelled = true;
        w.step();
        assert!(!w.script::<Turret>(turret).is_manned() && !w.graph()[ring].visibility());
        assert!(player_io(w).hud.help.starts_with("Click a turret"));
        assert_eq!(w.warnings(), [""; 0]);
    }
}

#[test]
fn a_player_who_follows_the_arenas_lead_marker_hits_an_enemy_in_the_air() {
    let (mut w, turret) = arena_manning("Gun Turret");
    let w = &mut w;
    let enemy = w.enemy(Vec3::new(20.0, 9.0, -2.0));
    w.set_velocity(enemy, Vec3::x() * -8.0);
    point_at(w, w.drawn(enemy));
    let start = w.time;
    w.run_watching(3.0, |w| {
        if let Some(lead) = marker_of_size(w, 30.0) {
            point_at(w, lead);
        }
        player_io(w).controls.is_button_held = w.time > start + 1.5;
    });
    assert!(marker_of_size(w, 30.0).unwrap().x < w.drawn(enemy).x - 1.0);
    let hits = w.damage().into_iter().filter(|it| it.victim == enemy && it.shooter == turret);
    assert!(hits.count() >= 3, "{:?}", w.endings());
}

#[test]
fn tactics_shows_flares_point_defence_and_avoidance() {
    let w = &mut World::open("data/demo/tactics.rgs");
    w.run(20.0);
    let blind = w.find("Pathfinder Turret");
    let round_the_wall = w
        .outcomes()
        .iter()
        .filter(|(_, it)| it.launcher == blind && matches!(it.ending, Ending::Hit(_)))
        .count();
    assert!(
        explosions(w, Cause::Decoy) > 2 && explosions(w, Cause::ShotDown) > 5 && round_the_wall > 5,
        "{:?}",
        w.endings()
    );
    assert_eq!(w.warnings(), [""; 0]);
}

#[test]
fn the_swarms_keep_up_the_chosen_count_and_kill_their_drones() {
    for scene in ["data/demo/swarm.rgs", "data/demo/swarm_2d.rgs"] {
        let w = &mut World::open(scene);
        let flying = |w: &World| w.headless.plugin().rockets_in_flight(w.scene);
        w.run(8.0);
        assert!((850..1150).contains(&flying(w)), "{} are flying in {scene}", flying(w));
        assert!(w.hits() > 1000 && w.kills().len() > 10, "{} and {}", w.hits(), w.kills().len());
        assert!(w.graph().node_count() < 700 && player_io(w).hud.status.starts_with("Rockets "));

        player_io(w).controls.pressed = Some(1);
        w.run(2.5);
        assert!((8500..11_500).contains(&flying(w)), "{} are flying in {scene}", flying(w));
        assert_eq!((player_io(w).hud.buttons[1].1, w.warnings()), (true, vec![]));
    }
}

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

/// Removes every enemy, asteroid and power-up, and stops more from coming.
fn clear_the_sky(w: &mut World) {
    for node in
        [w.nodes_with::<Spawner>(), w.nodes_with::<Waves>(), w.nodes_with::<Patrol>()].concat()
    {
        w.remove(node);
    }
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

/// Moves the pointer up at 4 m/s, as a window that draws at 20 frames a second reports it.
fn sweep_pointer(w: &mut World, seconds: f32, x: f32) {
    w.run_watching(seconds, |w| {
        let y = 4.0 * (20.0 * w.time as f32).floor() / 20.0 - 6.0;
        player_io(w).controls.pointer = Some(Ray::new(Vec3::new(x, y, -5.0), Vec3::z()));
    });
}

#[test]
fn the_chase_measures_the_pointers_velocity_and_ignores_a_jump() {
    let w = &mut World::open("data/demo/chase.rgs");
    let rules = w.find("Rules");
    sweep_pointer(w, 1.0, -8.0);
    assert!((w.script::<Chase>(rules).pointer_velocity() - Vec3::y() * 4.0).norm() < 0.8);
    sweep_pointer(w, 0.1, 8.0);
    assert_near(w.script::<Chase>(rules).pointer_velocity().x, 0.0, 1e-3);
}

#[test]
fn the_chases_lead_and_proportional_laws_head_off_a_moving_pointer_and_pursuit_trails_it() {
    let [lead, proportional, pursuit] = [0, 1, 2].map(|law| {
        let w = &mut World::open("data/demo/chase.rgs");
        player_io(w).controls.pressed = Some(law);
        let missile = w.find("Missile");
        w.graph_mut()[missile].set_rotation_z(std::f32::consts::PI);
        sweep_pointer(w, 1.8, -12.0);
        w.drawn(missile).y
    });
    assert!(lead.min(proportional) > pursuit + 0.5, "{lead}, {proportional} and {pursuit}");
}

#[test]
fn the_chasing_missiles_tip_stays_on_its_path_under_every_law_and_rests_without_jitter() {
    let w = &mut World::open("data/demo/chase.rgs");
    let sprite = w.find("Sprite");
    // The picture's tip touches the edge of its rectangle.
    let tip = |w: &World| {
        w.graph()[sprite].global_transform().transform_point(&[0.5, 0.0, 0.0].into()).coords.xy()
    };
    for law in 0..4 {
        player_io(w).controls.pressed = Some(law);
        let mut tips = Vec::new();
        w.run_watching(3.0, |w| {
            let (sin, cos) = (2.5 * w.time as f32).sin_cos();
            player_io(w).controls.pointer =
                Some(Ray::new(Vec3::new(6.0 * cos, 6.0 * sin, -5.0), Vec3::z()));
            tips.push(tip(w));
        });
        w.step();
        let path: Vec<_> = w.smoke().map(|it| it.xy()).collect();
        for tip in &tips {
            let gap = |leg: &[Vector2<f32>]| {
                let along = leg[1] - leg[0];
                (leg[0]
                    + along
                        * ((tip - leg[0]).dot(&along) / along.norm_squared().max(1e-9))
                            .clamp(0.0, 1.0)
                    - tip)
                    .norm()
            };
            assert_near(path.windows(2).map(gap).fold(f32::MAX, f32::min), 0.0, 0.03);
        }
        assert!(tips.windows(2).all(|it| (it[1] - it[0]).norm() < 10.1 * w.dt), "the tip jumped");
        w.run(5.0);
        let rest = w.graph()[sprite].global_transform();
        w.run_watching(0.5, |w| {
            assert_near((w.graph()[sprite].global_transform() - rest).amax(), 0.0, 1e-4)
        });
        assert_near((tip(w) - w.drawn(w.find("Marker")).xy()).norm(), 0.0, 0.06);
    }
    for button in [5, 7] {
        player_io(w).controls.pressed = Some(button);
        w.step();
    }
    assert!(
        player_io(w).hud.status.contains("12 m/s") && player_io(w).hud.status.contains("300°/s")
    );
}

#[test]
fn in_tactics_point_defence_keeps_to_its_own_exhibit_and_kills_leave_out_rockets() {
    let w = &mut World::open("data/demo/tactics.rgs");
    w.run(60.0);
    let defence = w.find("Point Defence");
    let fired: Vec<_> = w
        .launches()
        .iter()
        .filter(|(_, it)| it.turret == defence)
        .map(|(_, it)| it.rocket_id)
        .collect();
    let is_fooled = |event: &EventKind| matches!(event, EventKind::Locked { rocket_id, is_decoy: true, .. } if fired.contains(rocket_id));
    assert!(fired.len() > 30 && !w.events.iter().any(|(_, event)| is_fooled(event)));
    let rockets: Vec<_> = w.launches().iter().map(|(_, it)| it.rocket).collect();
    let kills = w.kills().iter().filter(|victim| !rockets.contains(victim)).count();
    w.step();
    assert!(player_io(w).hud.status.contains(&format!("Kills {kills}\n")), "{kills}");
}

#[test]
fn lowering_the_swarms_count_removes_the_surplus() {
    let w = &mut World::open("data/demo/swarm_2d.rgs");
    player_io(w).controls.pressed = Some(1);
    w.run(2.0);
    assert!(RocketId::all(w.graph()).count() > 5000);
    player_io(w).controls.pressed = Some(0);
    w.run(0.05);
    assert!((800..1500).contains(&RocketId::all(w.graph()).count()));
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
