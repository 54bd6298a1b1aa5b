//! Bursts, flames and laser sights.

use fyrox_homing::internal::{Particles, StreakEnd};
use tests::*;

fn particles<R: Default>(w: &World, read: impl FnOnce(&Particles) -> R) -> R {
    w.battle(|battle| read(&battle.particles))
}

/// How many billboards a frame would draw.
fn drawn(w: &mut World) -> usize {
    w.prepare_frame();
    particles(w, Particles::drawn)
}

#[test]
fn a_burst_plays_once_where_the_rocket_ended_outlives_its_node_and_leaves_nothing() {
    each_way(|w| {
        let mut burst = Burst::default();
        (*burst.count, *burst.duration, *burst.delay) = (7, 1.0, 0.2);
        let mut base = parts::named("Effect", Vec3::zeros()).with_lifetime(0.05).with_script(burst);
        if w.way == Way::Batched {
            base = base.with_script(Batched::default());
        }
        let effect = Some(parts::prefab(parts::scene_rooted_at(parts::pivot(base)).0));
        w.wall(w.at(6.5, 0.0), 1.0, 4.0);
        w.step();
        let nodes = w.node_count();
        w.fire(|it| *it.effects.explosion = effect);

        w.run(0.3);
        let bursts: Vec<_> = particles(w, |all| all.bursts().copied().collect());
        assert_eq!((bursts.len(), bursts[0].space, drawn(w)), (1, w.space, 0));
        assert_near((bursts[0].position - w.at(6.0, 0.0)).norm(), 0.0, 0.01);
        assert_near(degrees_between(bursts[0].direction, w.at(-1.0, 0.0)), 0.0, 0.1);
        w.run(0.4);
        assert_eq!(drawn(w), 7);
        w.run(1.0);
        assert!(particles(w, Particles::is_empty));
        assert!(w.way == Way::Batched || w.node_count() == nodes);
    });
}

#[test]
fn a_flame_shows_only_while_the_motor_burns() {
    each_way(|w| {
        let staged =
            |it: &mut Rocket| (*it.motor.ignition_delay, *it.motor.burn_time) = (0.5, Some(1.0));
        w.rocket_with(Vec3::zeros(), w.at(1.0, 0.0), staged, |it| it.add_script(Flame::default()));
        let counts = [0.4, 0.6, 0.8].map(|seconds| {
            w.run(seconds);
            drawn(w)
        });
        assert_eq!(counts, [0, 1, 0]);
    });
}

#[test]
fn a_laser_sight_shows_and_sounds_once_while_its_turret_locks() {
    each_space(|like| {
        let w = &mut like.with_assets();
        w.place(&w.starter("turret_sentry"), Vec3::zeros());
        w.run(0.2);
        assert_eq!(particles(w, |all| all.streaks().count()), 0);

        let enemy = w.enemy(w.at(9.0, 1.0));
        let mut warnings = std::collections::BTreeSet::new();
        w.run_watching(1.4, |w| {
            let sounds = w.graph().pair_iter().filter(|(_, it)| it.is_sound());
            warnings.extend(sounds.map(|it| it.0));
        });
        let StreakEnd::World(end) = particles(w, |all| Some(all.streaks().next()?.end)).unwrap()
        else {
            panic!("the sight ends in the world");
        };
        assert_near((end - w.drawn(enemy)).norm(), 0.5, 0.01);
        assert_eq!((warnings.len(), w.launches().len()), (1, 0));

        w.run(0.6);
        let is_sight = |end: StreakEnd| matches!(end, StreakEnd::World(_));
        assert_eq!(
            (
                w.launches().len(),
                particles(w, |all| all.streaks().filter(|it| is_sight(it.end)).count())
            ),
            (1, 0)
        );
    });
}

#[test]
fn a_saved_game_keeps_no_mesh_of_particles_and_replays_no_burst() {
    each_space(|like| {
        let w = &mut like.with_assets();
        w.place(&w.starter("hit_explosion"), Vec3::zeros());
        w.run(0.2);
        assert!(drawn(w) > 20);
        let resumed = &mut like.with_assets();
        resumed.switch_to(resumed.headless.load_bytes(&w.save()).unwrap());
        resumed.step();
        assert!(
            particles(resumed, Particles::is_empty)
                && resumed.graph().find_by_name_from_root("Homing Copies").is_none()
        );
    });
}
