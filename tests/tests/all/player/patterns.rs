//! Spirals, boundaries and bombs.

#[path = "../../../../game/examples/bomb.rs"]
mod example;

use super::*;

fn boundary(w: &mut World, at_edge: AtEdge) -> Id {
    let node = w.pivot(Id::NONE, Vec3::zeros());
    w.attach(
        node,
        tuned(|it: &mut Boundary| (*it.size, *it.at_edge) = (Vec3::repeat(20.0), at_edge)),
    );
    node
}

#[test]
fn a_formation_turns_from_salvo_to_salvo_and_goes_on_so_in_a_saved_game() {
    each_way(|like| {
        for (pattern, salvo) in [(Pattern::Straight, 1), (Pattern::Fan, 3), (Pattern::Ring, 4)] {
            let w = &mut like.another();
            let ammo = w.ammo(bullet);
            w.launcher(Id::NONE, Vec3::zeros(), |it| {
                (*it.rocket, *it.firing.salvo, *it.firing.salvo_gap, *it.firing.interval) =
                    (ammo, salvo, 0.0, 0.25);
                (*it.formation.pattern, *it.formation.angle, *it.formation.spin) =
                    (pattern, 90.0, 13.0);
                it.set_trigger(true);
            });
            w.run(0.6);
            let firsts = |w: &World| {
                Vec::from_iter(
                    w.launches()
                        .iter()
                        .step_by(salvo as usize)
                        .map(|(_, it)| w.velocity(it.rocket)),
                )
            };
            let [mut loaded, _] = w.saved_and_loaded();
            loaded.run(0.5);
            let headings = [firsts(w), firsts(&loaded)].concat();
            assert_eq!(headings.len(), 5);
            for (index, heading) in headings.iter().enumerate() {
                assert_near(degrees_between(headings[0], *heading), 13.0 * index as f32, 0.05);
            }
        }
    });
}

#[test]
fn a_boundary_removes_its_teams_rockets_at_its_edge_and_lets_others_come_in() {
    each_way(|w| {
        let edge = boundary(w, AtEdge::Remove);
        *w.script::<Boundary>(edge).only_team = Some(0);
        w.fire(bullet);
        w.rocket(w.at(-25.0, 2.0), w.at(1.0, 0.0), bullet);
        w.rocket(w.at(0.0, 4.0), w.at(1.0, 0.0), |it| *it.side.team = 1);
        w.run(2.0);
        assert_eq!(w.endings(), [Ending::Expired; 2]);
        for ((time, outcome), flown) in w.outcomes().into_iter().zip([10.0, 35.0]) {
            assert_near(time, flown / 30.0, 1e-3);
            assert_near(outcome.position.dot(&w.at(1.0, 0.0)), 10.0, 1e-3);
        }
    });
}

#[test]
fn random_shots_bounce_within_a_turned_boundary_at_their_speed_as_predicted() {
    each_way(|w| {
        let (edge, turn, dice) = (boundary(w, AtEdge::Bounce), w.yaw(25.0), &mut Dice::new(3));
        w.graph_mut()[edge].local_transform_mut().set_rotation(turn);
        let rockets = [0; 12].map(|_| w.rocket(Vec3::zeros(), dice.direction(w.space), bullet));
        let ammo = w.ammo(bullet);
        let gun = w.launcher(Id::NONE, Vec3::zeros(), |it| *it.rocket = ammo);
        w.step();
        let path =
            w.headless.plugin().predicted_path(w.scene, w.graph(), gun, Id::NONE, 3.0).unwrap();
        w.script::<Launcher>(gun).fire();
        w.run_watching(3.0, |w| {
            for now in rockets.map(|rocket| w.snapshot(rocket)) {
                assert!((turn.inverse() * now.position).amax() <= 10.001);
                assert_near(now.speed, 30.0, 1e-3);
            }
        });
        let fired = w.launches().last().unwrap().1.rocket;
        assert!((w.snapshot(fired).position - path.points[180]).norm() < 0.01);
        assert!(w.pick(|_, kind| matches!(kind, EventKind::Bounced(_)).then_some(())).len() > 50);
    });
}

#[test]
fn the_examples_bomb_clears_one_teams_shots_in_its_radius_and_those_of_this_tick() {
    each_way(|w| {
        let player = w.friend(Vec3::zeros());
        w.attach(player, example::Bomb::default());
        let slow = |team| {
            move |it: &mut Rocket| {
                (*it.steering.turn_rate, *it.motor.speed, *it.side.team) = (0.0, 1.0, team)
            }
        };
        let [_, far, own] = [(5.0, 1), (15.0, 1), (6.0, 0)]
            .map(|(ahead, team)| w.rocket(w.at(ahead, 2.0), w.at(1.0, 0.0), slow(team)));
        let ammo = w.ammo(slow(1));
        let gun = w.launcher(Id::NONE, w.at(3.0, 3.0), |it| {
            (*it.rocket, *it.side.team, *it.firing.interval) = (ammo.clone(), 1, 0.1);
        });
        w.run(0.2);
        w.launch(&ammo.unwrap(), &RocketLaunch::new(w.at(4.0, -3.0), w.at(1.0, 0.0)));
        w.script::<Launcher>(gun).fire();
        w.script::<example::Bomb>(player).is_pressed = true;
        w.run(0.2);
        let left = |w: &World| std::collections::BTreeSet::from_iter(RocketId::all(w.graph()));
        assert_eq!(left(w), [far, own].map(RocketId::from).into());
        assert_eq!(w.script::<example::Bomb>(player).score, 20);
        assert!(*w.script::<Target>(player).invulnerable);
        w.script::<Launcher>(gun).fire();
        w.run(0.2);
        assert_eq!(left(w).len(), 3);
    });
}
