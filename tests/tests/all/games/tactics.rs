//! The exhibits of Tactics.

use super::*;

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
