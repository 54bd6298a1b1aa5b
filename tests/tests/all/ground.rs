//! Guided rockets over floors and slopes, and under ceilings.

use tests::{field::*, *};

type Id = Handle<Node>;

/// A slab whose top, or with a negative `side` whose underside, is at `height`.
fn slab(w: &mut World, height: f32, side: f32) -> Id {
    let size = Form::Box(Vec3::new(800.0, 2.0, 800.0));
    w.body("Ground", Vec3::y() * (height - side), RigidBodyType::Static, size)
}

/// A point `ahead` along the default forward, at a height.
fn point(w: &World, ahead: f32, height: f32) -> Vec3 {
    w.at(ahead, 0.0) + Vec3::y() * height
}

#[test]
fn the_starters_hit_every_kind_of_mover_in_every_level() {
    for level in Level::ALL {
        let w = &mut World::new(level.space(), Way::Body).with_assets();
        let (mut guided, mut unguided) = (Tally::default(), Tally::default());
        for mover in Mover::ALL {
            for rocket in GUIDED {
                guided.add(&shoot(w, level, rocket, mover, 200..202));
            }
            if mover.is_steady(level) {
                unguided.add(&shoot(w, level, UNGUIDED, mover, 200..206));
            }
        }
        assert!(guided.shots() > 120 && guided.percent() >= 98.0, "{level:?}: {guided:?}");
        assert!(unguided.shots() >= 10 && unguided.misses.is_empty(), "{level:?}: {unguided:?}");
    }
}

#[test]
fn a_target_that_hops_is_not_led_under_the_floor() {
    each_way(|like| {
        let mut dice = Dice::new(1);
        for _ in 0..30 {
            let w = &mut like.another();
            slab(w, 0.0, 1.0);
            let (start, period) = (point(w, dice.between(6.0, 32.0), 0.6), dice.between(0.6, 1.1));
            let way = if w.space == Space::TwoD {
                w.at(1.0, 0.0)
            } else {
                w.toward(dice.between(-90.0, 90.0))
            };
            let enemy =
                w.body("Enemy", start, RigidBodyType::KinematicPositionBased, Form::Ball(0.6));
            w.attach(enemy, Target::default());
            w.attach(
                enemy,
                Drive::along(move |time| {
                    let airborne = (time % period).min(0.6);
                    start + way * (4.0 * time) + Vec3::y() * (10.0 * airborne * (0.6 - airborne))
                }),
            );
            w.run(dice.between(0.0, 1.0));
            w.turret(Id::NONE, Vec3::y() * 1.75, |_, it| *it.firing.interval = 60.0);
            w.run(5.0);
            w.ended(Ending::Hit(enemy));
        }
    });
}

#[test]
fn a_rocket_goes_round_clear_of_a_floor_or_a_ceiling_unless_told_not_to() {
    each_way(|like| {
        for side in [1.0, -1.0] {
            let [with, without] = [true, false].map(|avoids| {
                let hits = (0..24).map(|step| {
                    let w = &mut like.another();
                    slab(w, 0.0, side);
                    let bearing = 15.0 * step as f32;
                    let level = match w.space {
                        Space::ThreeD => w.toward(bearing) * 5.0,
                        Space::TwoD => w.at(-9.0 + 0.78 * step as f32, 0.0),
                    };
                    // A target under the rocket itself would be touched at once.
                    let height = if level.norm() < 1.5 { 2.5 } else { 0.5 };
                    w.enemy(level + Vec3::y() * (height * side));
                    let rocket = w.rocket(Vec3::y() * side, w.at(1.0, 0.0), |it| {
                        *it.steering.avoid_ground = avoids
                    });
                    w.trace(rocket, 10.5);
                    w.hits()
                });
                hits.sum::<usize>()
            });
            assert!(with == 24 && without < 20, "side {side}: {with} and {without} of 24");
        }
    });
}

#[test]
fn weaves_spirals_and_clusters_stay_off_the_floor() {
    each_way(|like| {
        let mut dice = Dice::new(2);
        for kind in ["weave", "corkscrew", "cluster", "fan"].repeat(8) {
            println!("{kind}");
            let w = &mut like.another();
            slab(w, 0.0, 1.0);
            let enemy = w.enemy(point(w, dice.between(25.0, 45.0), 0.5));
            let (mut scene, root) = w.rocket_scene(|it| match kind {
                "weave" => *it.deviation.weave = 40.0,
                "corkscrew" => *it.deviation.corkscrew = 30.0,
                _ => *it.steering.delay = 0.2,
            });
            if kind == "cluster" {
                let mut cluster = Cluster::default();
                *cluster.rocket =
                    w.ammo(|it| (*it.steering.delay, *it.steering.turn_rate) = (0.2, 260.0));
                scene.graph[root].add_script(cluster);
            }
            w.headless.plugin_mut().set_seed(dice.between(0.0, 1e6) as u64);
            w.launcher(Id::NONE, Vec3::y(), |it| {
                (*it.rocket, *it.firing.salvo) = (Some(parts::prefab(scene)), 4);
                *it.formation.pattern =
                    if kind == "fan" { Pattern::Fan } else { Pattern::Straight };
                *it.formation.spread = if kind == "fan" { 20.0 } else { 0.0 };
                it.fire();
            });
            w.run(11.0);
            let split = Ending::Exploded(Cause::Split);
            assert!(
                w.endings().iter().all(|it| [Ending::Hit(enemy), split].contains(it)),
                "{:?}",
                w.endings()
            );
            assert!(w.hits() >= 4);
        }
    });
}

#[test]
fn a_rocket_climbs_a_slope_but_bursts_on_a_wall_or_a_deck_before_its_target() {
    each_way(|like| {
        for (obstacle, is_hit) in [("hill", true), ("wall", false), ("deck", false)] {
            let w = &mut like.another();
            slab(w, 0.0, 1.0);
            let enemy =
                w.enemy(if obstacle == "deck" { point(w, 4.0, 30.0) } else { point(w, 70.0, 0.5) });
            let across = w.at(1.0, 0.0).cross(&Vec3::y());
            let (middle, size, tilt) = match obstacle {
                "hill" => (point(w, 25.0, 0.0), point(w, 30.0, 1.0), 20f32),
                "wall" => (point(w, 25.0, 0.0), point(w, 1.0, 12.0), 0.0),
                _ => (point(w, 0.0, 20.0), point(w, 80.0, 1.0), 0.0),
            };
            let body = w.body(
                "Obstacle",
                middle,
                RigidBodyType::Static,
                Form::Box(size + across.abs() * 80.0),
            );
            w.graph_mut()[body]
                .set_rotation(Rotation::from_scaled_axis(across * tilt.to_radians()));
            let heading = if obstacle == "deck" { Vec3::y() } else { w.at(1.0, 0.0) };
            w.rocket(Vec3::y() * 1.5, heading, |_| {});
            w.run(5.0);
            w.ended(if is_hit { Ending::Hit(enemy) } else { Ending::Exploded(Cause::Environment) });
        }
    });
}

#[test]
fn the_dodgeable_rocket_hits_a_player_who_stands_and_misses_one_who_dodges() {
    each_space(|like| {
        for dodges in [false, true] {
            let w = &mut like.with_assets();
            let scale = if w.space == Space::TwoD { 0.35 } else { 1.0 };
            slab(w, 0.0, 1.0);
            let start = point(w, 30.0, 0.6) * scale;
            let player = w.body(
                "Player",
                start,
                RigidBodyType::KinematicPositionBased,
                Form::Ball(0.6 * scale),
            );
            w.attach(player, Target::default());
            let dash = w.at(0.0, if dodges { 7.0 * scale } else { 0.0 });
            w.attach(player, Drive::along(move |time| start + dash * (time - 1.8).clamp(0.0, 0.6)));
            w.place(&w.starter("rocket_dodgeable"), Vec3::y() * 1.5 * scale);
            w.run(9.0);
            assert_eq!((w.endings().len(), w.hits()), (1, usize::from(!dodges)));
        }
    });
}
