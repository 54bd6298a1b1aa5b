//! Default guidance against the earliest possible hit.

use tests::{engagements::*, *};

fn hits_everything_close_to_the_bound(space: Space) {
    let score = score(&seeded(7, 180, space), "", 60);
    assert!(score.reachable >= 175, "{score:?}");
    assert_eq!(score.hits, score.reachable, "{score:?}");
    assert!(score.mean_ratio <= 1.05, "{score:?}");
    assert!(score.sharpest_turn <= 1.001, "{score:?}");
}

#[test]
fn hits_everything_close_to_the_bound_in_3d() {
    hits_everything_close_to_the_bound(Space::ThreeD);
}

#[test]
fn hits_everything_close_to_the_bound_in_2d() {
    hits_everything_close_to_the_bound(Space::TwoD);
}

#[test]
fn every_kind_of_rocket_scores_the_same() {
    let engagements = [seeded(9, 30, Space::ThreeD), seeded(10, 30, Space::TwoD)].concat();
    let with_body = score(&engagements, "", 60);
    for keys in ["body = false", "batched = true"] {
        let score = score(&engagements, keys, 60);
        assert_eq!(score.hits, engagements.len(), "{keys}: {score:?}");
        assert_near(score.mean_ratio, with_body.mean_ratio, 0.002);
    }
}

#[test]
fn outcomes_agree_at_every_tick_rate() {
    let engagements = [seeded(11, 15, Space::ThreeD), seeded(12, 15, Space::TwoD)].concat();
    let usual = score(&engagements, "", 60);
    for rate in [30, 144, 240] {
        let score = score(&engagements, "", rate);
        assert_eq!(score.hits, engagements.len(), "at {rate}: {score:?}");
        assert_near(score.mean_ratio, usual.mean_ratio, 0.02);
        assert!(score.sharpest_turn <= 1.002, "at {rate}: {score:?}");
    }
}

#[test]
fn every_law_hits_a_still_or_crossing_target() {
    let mut engagements = [seeded(13, 24, Space::ThreeD), seeded(14, 24, Space::TwoD)].concat();
    engagements.retain(|it| it.manoeuvre != Manoeuvre::Weaving);
    for law in ["pursuit", "proportional"] {
        let score = score(&engagements, &format!("guidance = {law:?}"), 60);
        assert!(score.hits + 1 >= score.reachable, "{law}: {score:?}");
    }
}

#[test]
fn lead_is_right_however_the_target_is_moved() {
    type Mover = fn(&mut World, Vec3, Vec3) -> Handle<Node>;
    let movers: [Mover; 4] = [
        |w, at, velocity| {
            let body = w.body("Dynamic", at, RigidBodyType::Dynamic, Form::Ball(0.5));
            w.set_velocity(body, velocity);
            body
        },
        |w, at, velocity| {
            let body =
                w.body("Kinematic", at, RigidBodyType::KinematicVelocityBased, Form::Ball(0.5));
            w.set_velocity(body, velocity);
            body
        },
        |w, at, velocity| {
            let body =
                w.body("Scripted", at, RigidBodyType::KinematicPositionBased, Form::Ball(0.5));
            w.attach(body, Drive::along(move |t| at + velocity * t));
            body
        },
        |w, at, velocity| {
            let parent = w.pivot(Handle::NONE, at);
            w.attach(parent, Drive::along(move |t| at + velocity * t));
            w.pivot(parent, Vec3::zeros())
        },
    ];
    each_way(|w| {
        // The second target is twice as fast as the rocket. Both meet it 45 m ahead after 1.5 s.
        for (speed, mover, rocket_first) in [15.0, 60.0]
            .into_iter()
            .flat_map(|s| movers.map(|m| [(s, m, true), (s, m, false)]))
            .flatten()
        {
            let w = &mut w.another();
            let velocity = w.at(-0.6, 0.8) * speed;
            rocket_first.then(|| w.fire(|_| {}));
            let enemy = mover(w, w.at(45.0, 0.0) - velocity * 1.5, velocity);
            w.graph_mut()[enemy].set_tag("Enemy".into());
            (!rocket_first).then(|| w.fire(|_| {}));
            w.run(1.6);
            let time = w.ended(Ending::Hit(enemy));
            assert!((1.0..1.52).contains(&time), "{time} at {speed}");
        }
    });
}

#[test]
fn less_lead_takes_longer() {
    each_way(|w| {
        let times = [1.0, 0.5, 0.0].map(|lead| {
            let w = &mut w.another();
            let enemy = w.enemy(w.at(60.0, 0.0));
            w.set_velocity(enemy, w.at(0.0, 18.0));
            w.fire(|it| *it.steering.lead = lead);
            w.run(6.0);
            w.ended(Ending::Hit(enemy))
        });
        assert!(times[0] + 0.05 < times[1] && times[1] + 0.05 < times[2], "{times:?}");
    });
}

#[test]
fn a_teleport_is_not_taken_for_speed() {
    each_way(|w| {
        let (before, after) = (w.at(30.0, 40.0), w.at(30.0, 20.0));
        let bystander = w.pivot(Handle::NONE, before);
        w.attach(bystander, Target::default());
        w.attach(bystander, Drive::along(move |t| if t < 0.975 { before } else { after }));
        // Carried on at that speed, it would sweep through the rocket on the next tick.
        w.fire(|it| (*it.steering.turn_rate, *it.motor.lifetime) = (0.0, 2.0));
        w.run(2.1);
        w.ended(Ending::Expired);
    });
}
