//! The arena, and taking over its turrets.

use super::*;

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
