//! The swarm games.

use super::*;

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
