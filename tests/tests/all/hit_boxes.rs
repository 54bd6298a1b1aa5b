//! Hit boxes and shields.

use tests::*;

type Id = Handle<Node>;

fn hit_box(w: &mut World, body: Id, at: Vec3, multiplier: f32) -> Id {
    let (collider, mut script) = (w.collider(body, at, Form::Ball(0.4), true), HitBox::default());
    *script.multiplier = multiplier;
    w.attach(collider, script);
    collider
}

/// A target whose capsule holds a chest, and a head to one side.
fn giant(w: &mut World) -> [Id; 3] {
    let body =
        w.body("Giant", w.at(20.0, 0.0), RigidBodyType::KinematicPositionBased, Form::Ball(2.0));
    w.attach(body, Target::default());
    [body, hit_box(w, body, Vec3::zeros(), 0.5), hit_box(w, body, w.at(0.0, 1.2), 3.0)]
}

fn shell(w: &mut World, from: Vec3, heading: Vec3, blast_radius: f32) {
    w.rocket(from, heading, |it| {
        (*it.steering.turn_rate, *it.warhead.blast_radius) = (0.0, blast_radius)
    });
}

#[test]
fn hit_boxes_inside_a_capsule_take_the_hits() {
    each_way(|like| {
        for blast_radius in [0.0, 4.0] {
            let w = &mut like.another();
            let [giant, chest, head] = giant(w);
            for aside in [0.0, 1.2, -1.2] {
                shell(w, w.at(0.0, aside), w.at(1.0, 0.0), blast_radius);
            }
            w.run(2.0);
            assert_eq!(w.endings(), [Ending::Hit(giant); 2]);
            let mut damage = Vec::from_iter(w.damage().iter().map(|it| (it.collider, it.amount)));
            damage.sort_by_key(|it| it.0);
            assert_eq!(damage, [(chest, 50.0), (head, 300.0)]);
        }
    });
}

#[test]
fn a_turret_aims_at_a_hit_box_and_falls_back_on_the_capsule() {
    each_way(|w| {
        let [_, chest, head] = giant(w);
        w.turret(Id::NONE, Vec3::zeros(), |_, it| *it.firing.interval = 2.0);
        w.run(1.9);
        w.graph_mut()[chest].set_enabled(false);
        w.run(2.0);
        w.remove(head);
        w.run(2.0);
        assert_eq!(Vec::from_iter(w.damage().iter().map(|it| it.amount)), [50.0, 300.0, 100.0]);
    });
}

#[test]
fn a_script_that_is_not_on_a_collider_is_reported() {
    with_own_log(|| {
        each_space(|w| {
            let node = w.enemy(Vec3::zeros());
            w.attach(node, HitBox::default());
            w.run(0.1);
            w.assert_one_warning(&["Hit Box", "Enemy", "not a collider"]);
        })
    });
}

fn shield(w: &mut World, body: Id, form: Form, is_sensor: bool, team: Option<u32>) -> Id {
    let (collider, mut script) =
        (w.collider(body, Vec3::zeros(), form, is_sensor), Shield::default());
    *script.open_to_team = team;
    w.attach(collider, script);
    collider
}

#[test]
fn a_shield_lets_shots_out_and_stops_shots_and_blasts_coming_in() {
    each_way(|like| {
        for (form, is_sensor) in [(Form::Ball(4.0), true), (Form::Box(Vec3::repeat(8.0)), false)] {
            let w = &mut like.another();
            let (bearer, outsider) = (w.friend(Vec3::zeros()), w.enemy(w.at(25.0, 2.0)));
            let dome = shield(w, bearer, form, is_sensor, None);
            // This turret is inside, but is no part of the bearer.
            w.turret(Id::NONE, w.at(0.0, 2.0), |_, it| *it.firing.interval = 10.0);
            let rocket =
                w.ammo(|it| (*it.warhead.blast_radius, *it.warhead.proximity_fuse) = (9.0, 6.0));
            w.turret(Id::NONE, w.at(20.0, -15.0), |turret, it| {
                (*turret.side.team, *it.rocket, *it.firing.interval) = (1, rocket, 10.0);
                // By itself it would not fire at a shield that cannot break.
                turret.attack(bearer);
            });
            w.run(4.0);

            let stopped = w.outcomes().into_iter().find(|(_, it)| it.team == 1).unwrap().1;
            assert_eq!(
                (stopped.ending, stopped.collider),
                (Ending::Exploded(Cause::Environment), dome)
            );
            assert_eq!(Vec::from_iter(w.damage().iter().map(|it| it.victim)), [outsider]);
        }
    });
}

#[test]
fn a_flat_shield_is_open_to_its_team() {
    each_way(|w| {
        let post = w.body("Post", w.at(10.0, 0.0), RigidBodyType::Static, Form::Ball(0.01));
        shield(w, post, w.slab(0.2, 20.0), true, Some(0));
        let (friend, enemy) = (w.friend(w.at(0.0, -3.0)), w.enemy(w.at(20.0, 3.0)));
        w.rocket(w.at(0.0, 3.0), w.at(1.0, 0.0), |_| {});
        w.rocket(w.at(20.0, -3.0), w.at(-1.0, 0.0), |it| {
            *it.side.team = 1;
            it.chase(friend);
        });
        w.run(2.0);
        assert_eq!(w.endings(), [Ending::Exploded(Cause::Environment), Ending::Hit(enemy)]);
    });
}

#[test]
fn a_shield_with_health_wears_out() {
    each_way(|w| {
        let bearer = w.enemy(w.at(20.0, 0.0));
        let (dome, mut health) =
            (shield(w, bearer, Form::Ball(3.0), true, None), Health::default());
        *health.max = 200.0;
        w.attach(dome, health);
        w.turret(Id::NONE, Vec3::zeros(), |_, _| {});
        w.run(3.5);
        assert_eq!(
            Vec::from_iter(w.damage().iter().map(|it| it.victim))[..3],
            [dome, dome, bearer]
        );
        assert_eq!(w.kills(), [dome]);
    });
}
