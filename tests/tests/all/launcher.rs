//! Salvos, magazines, and leaving a carrier.

use tests::*;

const ROOT: Handle<Node> = Handle::NONE;

fn launch_times(w: &World) -> Vec<f32> {
    w.launches().iter().map(|(time, _)| *time).collect()
}

#[track_caller]
fn assert_times(found: &[f32], wanted: &[f32]) {
    assert!(
        found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 2e-3),
        "{found:?}"
    );
}

#[test]
fn a_handle_in_a_rocket_of_one_node_points_at_each_copy() {
    each_space(|like| {
        let w = &mut World::new(like.space, Way::Bodiless);
        let (mut scene, root) = w.rocket_scene(|_| {});
        let mut carried = Launcher::default();
        *carried.barrel = root;
        scene.graph[root].add_script(carried);
        let launcher =
            w.launcher(Handle::NONE, Vec3::zeros(), |it| *it.rocket = Some(parts::prefab(scene)));
        w.script::<Launcher>(launcher).set_trigger(true);
        w.run(1.5);
        let rockets: Vec<_> = w.launches().iter().map(|(_, it)| it.rocket).collect();
        assert_eq!(rockets.len(), 2);
        assert!(rockets.iter().all(|rocket| *w.script::<Launcher>(*rocket).barrel == *rocket));
    });
}

#[test]
fn salvos_magazines_and_reloads_keep_time_at_any_tick_rate() {
    each_way(|w| {
        for rate in [7.0, 30.0, 60.0, 144.0, 240.0] {
            let w = &mut w.another();
            w.dt = 1.0 / rate;
            w.launcher(ROOT, Vec3::zeros(), |it| {
                (*it.firing.interval, *it.firing.salvo, *it.firing.salvo_gap) = (0.37, 2, 0.013);
                (*it.firing.magazine, *it.firing.reload_time) = (Some(4), Some(1.0));
                it.set_trigger(true);
            });
            w.run(2.0);
            assert_times(&launch_times(w), &[0.0, 0.013, 0.37, 0.383, 1.383, 1.396, 1.753, 1.766]);
        }
    });
}

#[test]
fn commands_fire_one_salvo_and_reload() {
    each_way(|w| {
        w.enemy(w.at(20.0, 0.0));
        let chosen = w.enemy(w.at(40.0, 20.0));
        let gun = w.launcher(ROOT, Vec3::zeros(), |it| {
            (*it.firing.salvo, *it.firing.magazine, *it.firing.reload_time) = (3, Some(3), None);
        });
        w.step();
        w.send(gun, LauncherCommand::FireAt(chosen));
        w.run(3.0);
        assert_eq!(w.endings(), [Ending::Hit(chosen); 3]);
        w.send(gun, LauncherCommand::Fire);
        w.run(1.0);
        assert_eq!((w.launches().len(), w.script::<Launcher>(gun).rounds_left()), (3, Some(0)));
        w.send(gun, LauncherCommand::Reload);
        w.send(gun, LauncherCommand::Trigger(true));
        w.run(3.0);
        assert_eq!(w.launches().len(), 6);
    });
}

#[test]
fn muzzles_take_turns_flash_and_recoil() {
    each_way(|w| {
        let flash = parts::prefab(
            parts::scene_rooted_at(parts::pivot(parts::named("Flash", Vec3::zeros()))).0,
        );
        let gun = w.launcher(ROOT, Vec3::zeros(), |it| {
            (*it.flash, *it.firing.interval) = (Some(flash), 0.5)
        });
        let barrel = w.pivot(gun, Vec3::zeros());
        let muzzles = [1.0, -1.0].map(|aside| w.pivot(barrel, w.at(2.0, aside)));
        let launcher = w.script::<Launcher>(gun);
        (*launcher.muzzles, *launcher.barrel, *launcher.recoil) = (muzzles.to_vec(), barrel, 0.5);
        launcher.set_trigger(true);
        w.run(2.0 * w.dt);
        assert!(w.drawn(barrel).dot(&w.at(-1.0, 0.0)) > 0.4);
        assert_eq!(w.drawn(w.find("Flash")), w.at(2.0, 1.0));
        w.run(1.4);
        let starts: Vec<_> = w.launches().iter().map(|(_, it)| it.position).collect();
        assert_eq!(starts, [1.0, -1.0, 1.0].map(|aside| w.at(2.0, aside)));
        assert_eq!(w.drawn(barrel), Vec3::zeros());
    });
}

#[test]
fn overrides_change_speed_turn_rate_and_damage() {
    each_way(|w| {
        let enemy = w.enemy(w.at(0.0, 8.0));
        w.launcher(ROOT, Vec3::zeros(), |it| {
            (*it.overrides.speed, *it.overrides.turn_rate, *it.overrides.damage) =
                (Some(10.0), Some(36000.0), Some(5.0));
            it.fire();
        });
        w.run(1.0);
        assert_near(w.ended(Ending::Hit(enemy)), 0.74, 0.02);
        assert_eq!(w.damage()[0].amount, 5.0);
    });
}

#[test]
fn spread_is_bounded_and_seeded() {
    each_way(|w| {
        let [first, again, other] = [1, 1, 2].map(|seed| {
            let w = &mut w.another();
            w.headless.plugin_mut().set_seed(seed);
            w.launcher(ROOT, Vec3::zeros(), |it| {
                (*it.firing.salvo, *it.firing.salvo_gap, *it.formation.spread) = (40, 0.0, 10.0);
                it.fire();
            });
            w.step();
            w.launches().iter().map(|(_, it)| w.pointing(it.rocket)).collect::<Vec<_>>()
        });
        let widest =
            first.iter().map(|it| degrees_between(*it, w.at(1.0, 0.0))).fold(0.0, f32::max);
        assert!((8.0..=10.001).contains(&widest));
        assert!(first == again && first != other);
    });
}

#[test]
fn a_fast_carrier_is_neither_hit_nor_pushed_by_its_own_rocket() {
    each_way(|w| {
        let carrier = w.body("Carrier", Vec3::zeros(), RigidBodyType::Dynamic, w.slab(6.0, 2.0));
        w.set_velocity(carrier, w.at(60.0, 0.0));
        let ammo = w.ammo(|it| (*it.motor.speed, *it.motor.inherit_velocity) = (20.0, 1.0));
        let gun = w.launcher(carrier, Vec3::zeros(), |it| *it.rocket = ammo);
        w.run(0.5);
        w.script::<Launcher>(gun).fire();
        w.step();
        let rocket = w.launches()[0].1.rocket;
        // It has already shed one tick's worth of what it inherited.
        assert_near(w.velocity(rocket).norm(), 79.0, 0.1);
        w.run(3.0);
        assert_eq!(w.endings(), []);
        assert!((w.drawn(carrier) - w.at(210.0, 0.0)).norm() < 0.01);
    });
}

#[test]
fn inherited_sideways_speed_does_not_spoil_the_first_pass() {
    each_way(|w| {
        let carrier = w.body("Carrier", Vec3::zeros(), RigidBodyType::Dynamic, Form::Ball(1.0));
        w.set_velocity(carrier, w.at(0.0, 20.0));
        let enemy = w.enemy(w.at(80.0, 0.0));
        let ammo = w.ammo(|it| (*it.motor.speed, *it.motor.inherit_velocity) = (40.0, 1.0));
        w.launcher(carrier, Vec3::zeros(), |it| {
            *it.rocket = ammo;
            it.fire();
        });
        w.run(4.0);
        assert!(w.ended(Ending::Hit(enemy)) < 2.2);
    });
}

#[test]
fn rockets_turn_back_through_their_own_long_hull() {
    each_way(|w| {
        let hull =
            w.body("Hull", Vec3::zeros(), RigidBodyType::KinematicVelocityBased, w.slab(14.0, 4.0));
        for ahead in [-13.0, 13.0] {
            w.collider(hull, w.at(ahead, 0.0), w.slab(14.0, 4.0), false);
        }
        let enemy = w.enemy(w.at(0.0, -40.0));
        let ammo = w.ammo(|it| (*it.warhead.arming_delay, *it.steering.turn_rate) = (0.1, 240.0));
        let gun = w.launcher(hull, w.at(0.0, 2.5), |it| {
            (*it.rocket, *it.firing.salvo, *it.formation.spread) = (ammo, 20, 5.0);
            it.fire();
        });
        let to_port = w.yaw(90.0);
        w.graph_mut()[gun].set_rotation(to_port);
        w.run(6.0);
        assert_eq!(w.endings(), [Ending::Hit(enemy); 20]);
    });
}

#[test]
fn a_rocket_starts_at_the_muzzle_of_a_fast_carrier_however_that_is_moved() {
    each_way(|w| {
        for (by_physics, gun_first) in [(true, false), (false, false), (false, true)] {
            let w = &mut w.another();
            let gun = gun_first.then(|| w.launcher(ROOT, w.at(1.0, 0.0), |_| {}));
            let (carrier, velocity) = (
                w.body(
                    "Carrier",
                    Vec3::zeros(),
                    RigidBodyType::KinematicVelocityBased,
                    Form::Ball(1.0),
                ),
                w.at(0.0, 120.0),
            );
            let mover = w.pivot(ROOT, Vec3::zeros());
            let gun = gun.unwrap_or_else(|| w.launcher(ROOT, w.at(1.0, 0.0), |_| {}));
            w.graph_mut().link_nodes(gun, if by_physics { carrier } else { mover });
            w.set_velocity(carrier, velocity);
            w.attach(mover, Drive::along(move |t| velocity * t));
            w.remove(if by_physics { mover } else { carrier });
            w.run(0.5);
            w.script::<Launcher>(gun).fire();
            w.step();
            assert!((w.drawn(w.launches()[0].1.rocket) - w.drawn(gun)).norm() < 0.05);
        }
    });
}

#[test]
fn a_rocket_keeps_its_team_after_its_launcher_has_gone() {
    each_way(|w| {
        let friend = w.enemy(w.at(10.0, 5.0));
        *w.script::<Target>(friend).team = 3;
        let enemy = w.enemy(w.at(50.0, -20.0));
        let ammo = w.ammo(|it| *it.seeker.lock_delay = 0.3);
        let gun = w.launcher(ROOT, Vec3::zeros(), |it| {
            (*it.rocket, *it.side.team) = (ammo, 3);
            it.fire();
        });
        w.run(0.2);
        w.remove(gun);
        w.run(3.0);
        w.ended(Ending::Hit(enemy));
        assert_eq!((w.outcomes()[0].1.team, w.damage()[0].team), (3, 3));
    });
}

#[test]
fn nothing_shows_at_the_origin_even_from_a_wrapped_prefab() {
    each_way(|w| {
        let (mut scene, root) =
            w.rocket_scene(|it| (*it.motor.lifetime, *it.warhead.blast_radius) = (0.05, 5.0));
        scene.graph[root].add_script(Trail::default());
        scene.graph.change_root_node(parts::pivot(parts::named("Wrapper", Vec3::zeros())));
        let bystander = w.friend(Vec3::zeros());
        let baseline = w.node_count() + 1;
        let gun = w.launcher(ROOT, w.at(100.0, 0.0), |it| {
            (*it.rocket, *it.firing.interval) = (Some(parts::prefab(scene)), 0.01);
            it.set_trigger(true);
        });
        w.run_watching(1.0, |w| {
            let rockets =
                w.graph().pair_iter().filter(|(_, it)| ["Rocket", "Wrapper"].contains(&it.name()));
            let points = rockets.map(|(_, it)| it.global_position()).chain(w.smoke());
            assert!(points.into_iter().all(|point| point.norm() > 50.0));
        });
        w.script::<Launcher>(gun).set_trigger(false);
        w.run(2.0);
        assert_eq!(
            (w.launches().len(), w.drawn(bystander), w.node_count()),
            (100, Vec3::zeros(), baseline)
        );
    });
}

#[test]
fn a_lag_spike_is_not_followed_by_a_burst() {
    each_way(|w| {
        w.launcher(ROOT, Vec3::zeros(), |it| {
            *it.firing.interval = 0.1;
            it.set_trigger(true);
        });
        w.run(0.25);
        w.dt = 0.5;
        w.step();
        w.dt = 1.0 / 60.0;
        w.run(0.25);
        assert_times(&launch_times(w), &[0.0, 0.1, 0.2, 0.75, 0.85, 0.95]);
    });
}

#[test]
fn the_cap_on_live_rockets_holds_and_is_logged_once() {
    with_own_log(|| {
        each_way(|w| {
            let w = &mut World::with(
                w.space,
                w.way,
                None,
                HomingPlugin::default().with_max_rockets(50).with_max_batched_rockets(50),
            );
            w.launcher(ROOT, Vec3::zeros(), |it| {
                *it.firing.interval = 0.001;
                it.set_trigger(true);
            });
            w.run(1.0);
            assert_eq!(
                (w.launches().len(), w.headless.plugin().rockets_in_flight(w.scene)),
                (50, 50)
            );
            w.assert_one_warning(&[
                if w.way == Way::Batched { "50 batched rockets" } else { "50 rockets" },
                "Interval",
            ]);
        });
    });
}

fn churn(space: Space, way: Way) {
    let w = &mut World::new(space, way);
    let ammo = w.ammo(|it| *it.motor.lifetime = 0.025);
    let gun = w.launcher(ROOT, Vec3::zeros(), |it| {
        (*it.rocket, *it.firing.interval, *it.firing.salvo, *it.firing.salvo_gap) =
            (ammo, 1.0 / 60.0, 20, 0.0);
        *it.formation.pattern = Pattern::Ring;
        it.set_trigger(true);
    });
    let (baseline, mut launched) = (w.node_count(), 0);
    w.run_watching(10_000.0 / 60.0, |w| {
        launched += w.launches().len();
        w.events.clear();
    });
    w.script::<Launcher>(gun).set_trigger(false);
    w.run(1.0);
    assert_eq!((launched, w.node_count()), (200_000, baseline));
    assert!(w.graph().capacity() < 200);
}

#[test]
fn churn_leaves_no_nodes_in_3d() {
    churn(Space::ThreeD, Way::Body);
}

#[test]
fn churn_leaves_no_nodes_in_2d() {
    churn(Space::TwoD, Way::Bodiless);
}

#[test]
fn churn_in_a_batch_leaves_no_nodes() {
    churn(Space::ThreeD, Way::Batched);
}

#[test]
fn an_order_lasts_one_salvo_even_when_the_next_starts_in_the_same_tick() {
    each_way(|w| {
        let (near, far) = (w.enemy(w.at(60.0, 0.0)), w.enemy(w.at(90.0, 30.0)));
        w.launcher(Handle::NONE, Vec3::zeros(), |it| {
            (*it.firing.salvo, *it.firing.salvo_gap, *it.firing.interval) = (4, 0.3, 0.5);
            it.fire_at(far);
            it.set_trigger(true);
        });
        w.run(2.0);
        assert_eq!(w.locks()[..6], [far, far, far, far, near, near]);
    });
}
