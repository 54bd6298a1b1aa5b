//! Any mix of pierce, bounce, split and homing does what each promises.

use std::collections::HashMap;
use tests::*;

#[test]
fn shards_spare_the_enemy_that_split_them() {
    each_way(|w| {
        let first = w.enemy(w.at(10.0, 0.0));
        let second = w.enemy(w.at(10.0, 25.0));
        let cluster = tuned(|it: &mut Cluster| {
            (*it.rocket, *it.count, *it.release) = (w.ammo(|_| {}), 4, Release::OnDetonation);
        });
        w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), |_| {}, |node| node.add_script(cluster));
        w.run(5.0);
        assert_eq!([first, second].map(|it| w.damage_to(it)), [100.0, 400.0]);
    });
}

/// A shot is fired into a closed room of enemies, with each of the sixteen mixes in turn.
#[test]
fn any_mix_of_perks_keeps_every_promise() {
    each_way(|like| {
        let mut totals = [0; 4];
        for seed in 0..48 {
            let (w, dice) = (&mut like.another(), &mut Dice::new(seed));
            let count =
                |bit: u64, dice: &mut Dice| (seed >> bit & 1) as usize * dice.pick(&[1, 2, 3]);
            let [pierce, bounce, split, homing] = [0, 1, 2, 3].map(|bit| count(bit, dice));
            println!(
                "seed {seed}: pierce {pierce}, bounce {bounce}, split {split}, homing {homing}"
            );
            for side in [-20.0, 20.0] {
                w.wall(w.at(side, 0.0), 1.0, 42.0);
                w.wall(w.at(0.0, side), 42.0, 1.0);
            }
            for _ in 0..30 {
                let at = w.toward(dice.between(0.0, 360.0)) * dice.between(3.0, 15.0);
                let enemy =
                    w.body("Enemy", at, RigidBodyType::KinematicVelocityBased, Form::Ball(1.0));
                w.attach(enemy, Target::default());
            }
            let perks = [
                Modifier::add("", Stat::Pierce, pierce as f32),
                Modifier::add("", Stat::Bounce, bounce as f32),
                Modifier::add("", Stat::Split, split as f32),
                Modifier::add("", Stat::TurnRate, 720.0 * homing as f32),
            ];
            let bullet = w.ammo(|it| (*it.steering.turn_rate, *it.motor.lifetime) = (0.0, 6.0));
            let launch = RocketLaunch::new(Vec3::zeros(), w.toward(dice.between(0.0, 360.0)));
            let shot = w.launch(&bullet.unwrap(), &launch.modifiers(&perks)).as_target();
            w.run(12.5);

            let mut spared = HashMap::new();
            let mut last_victim = None;
            for (_, event) in &w.events {
                match event {
                    EventKind::Damaged(it) if it.rocket == shot => last_victim = Some(it.victim),
                    EventKind::Launched(it) if it.rocket != shot => {
                        assert_eq!(it.carrier, shot, "a shard has split");
                        // A shard leaves from the surface of the enemy that split it.
                        let victims = w.damage().into_iter().filter(|hit| hit.rocket == shot);
                        let mut at_start =
                            victims.filter(|hit| (hit.point - it.position).norm() < 1e-3);
                        spared.insert(
                            it.rocket,
                            at_start.next().map(|hit| hit.victim).or(last_victim),
                        );
                    }
                    _ => {}
                }
            }
            assert_eq!(w.outcomes().len(), 1 + spared.len());
            for (_, outcome) in w.outcomes() {
                let hits = w.damage().into_iter().filter(|hit| hit.rocket == outcome.rocket);
                let mut victims = Vec::from_iter(hits.map(|hit| hit.victim));
                let bounces = w.pick(|_, kind| match kind {
                    EventKind::Bounced(it) if it.rocket_id == outcome.rocket_id => Some(()),
                    _ => None,
                });
                let (hits, bounces) = (victims.len(), bounces.len());
                match outcome.ending {
                    Ending::Hit(_) => assert_eq!(hits, pierce + 1),
                    Ending::Exploded(_) => assert_eq!((bounces, homing), (bounce, 0)),
                    Ending::Expired => assert_eq!(homing, 0),
                }
                assert!(hits <= pierce + 1 && bounces <= bounce);
                if outcome.rocket == shot {
                    assert_eq!(spared.len(), split * hits);
                }
                victims.extend(spared.get(&outcome.rocket).copied().flatten());
                let struck_or_spared = victims.len();
                victims.sort();
                victims.dedup();
                assert_eq!(victims.len(), struck_or_spared);
                for (total, seen) in
                    totals.iter_mut().zip([hits / 2, bounces, spared.len(), homing * hits])
                {
                    *total += seen;
                }
            }
        }
        assert!(totals.iter().all(|total| *total > 10), "{totals:?}");
    });
}
