//! No order to a launcher is lost, no round is wasted, and no stale prefab is fired.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    resource::model::ModelResource,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use std::time::{Duration, Instant};
use tests::*;

type Id = Handle<Node>;

#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5c1d7a2-93b4-4c06-b8f1-5a2d6e0c4b21")]
struct Refusals {
    #[visit(skip)]
    #[reflect(hidden)]
    heard: Vec<(Id, Refusal)>,
}

impl ScriptTrait for Refusals {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<OrderRefused>(ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        self.heard.extend(message.downcast_ref::<OrderRefused>().map(|it| (it.target, it.reason)));
        Ok(())
    }
}

/// Runs a test on a launcher alone, and on one whose turret has nothing in range.
fn each_gun(max_rockets: usize, tune: impl Fn(&mut Launcher), test: impl Fn(&mut World, Id)) {
    each_way(|like| {
        for has_turret in [false, true] {
            let plugin = HomingPlugin::default()
                .with_max_rockets(max_rockets)
                .with_max_batched_rockets(max_rockets);
            let w = &mut World::with(like.space, like.way, None, plugin);
            let gun = w.launcher(Id::NONE, Vec3::zeros(), &tune);
            if has_turret {
                let mut turret = Turret::default();
                *turret.range = 1.0;
                w.attach(gun, turret);
            }
            w.attach(gun, Refusals::default());
            w.step();
            test(w, gun);
        }
    });
}

fn three_enemies(w: &mut World) -> [Id; 3] {
    [-10.0, 0.0, 10.0].map(|aside| w.enemy(w.at(40.0, aside)))
}

fn refusals(w: &mut World, gun: Id) -> Vec<(Id, Refusal)> {
    std::mem::take(&mut w.script::<Refusals>(gun).heard)
}

fn rounds(w: &mut World, gun: Id) -> u32 {
    w.script::<Launcher>(gun).rounds_left().unwrap()
}

#[test]
fn three_orders_in_one_tick_are_all_fired_by_a_launcher_with_no_wait() {
    each_gun(
        100,
        |it| *it.firing.interval = 0.001,
        |w, gun| {
            let enemies = three_enemies(w);
            enemies.iter().for_each(|it| w.send(gun, LauncherCommand::FireAt(*it)));
            w.run(0.2);
            assert_eq!((w.locks(), refusals(w, gun)), (enemies.to_vec(), vec![]));
        },
    );
}

#[test]
fn an_order_that_comes_too_soon_is_refused_unless_it_is_queued() {
    each_gun(
        100,
        |_| {},
        |w, gun| {
            let [a, b, c] = three_enemies(w);
            [a, b, c].iter().for_each(|it| w.send(gun, LauncherCommand::FireAt(*it)));
            w.run(0.5);
            assert_eq!(refusals(w, gun), [(b, Refusal::NotReady), (c, Refusal::NotReady)]);

            let doomed = w.enemy(w.at(-40.0, 0.0));
            for target in [c, doomed, b] {
                w.send(gun, LauncherCommand::Order(SalvoOrder::at(target).queued()));
            }
            w.run(0.1);
            assert_eq!(w.script::<Launcher>(gun).orders_waiting(), 3);
            w.remove(doomed);
            w.run(3.0);
            assert_eq!(
                (w.locks(), refusals(w, gun)),
                (vec![a, c, b], vec![(doomed, Refusal::TargetGone)])
            );
            assert_near(w.launches()[2].0 - w.launches()[0].0, 2.0, 0.002);
        },
    );
}

#[test]
fn the_queue_has_a_limit_and_can_be_cancelled() {
    each_gun(
        100,
        |_| {},
        |w, gun| {
            (0..257).for_each(|_| w.script::<Launcher>(gun).order(SalvoOrder::default().queued()));
            w.run(0.5);
            w.send(gun, LauncherCommand::CancelOrders);
            w.run(2.0);
            assert_eq!(
                (w.launches().len(), refusals(w, gun)),
                (1, vec![(Id::NONE, Refusal::TooManyOrders)])
            );
        },
    );
}

#[test]
fn a_volley_goes_on_after_a_reload_or_is_refused_when_none_will_come() {
    each_gun(
        100,
        |it| (*it.firing.magazine, *it.firing.reload_time) = (Some(2), Some(1.5)),
        |w, gun| {
            let [a, b, c] = three_enemies(w);
            w.script::<Launcher>(gun).fire_at_each([a, b, c]);
            w.run(3.0);
            assert_eq!((w.locks(), refusals(w, gun)), (vec![a, b, c], vec![]));

            *w.script::<Launcher>(gun).firing.reload_time = None;
            w.script::<Launcher>(gun).fire_at_each([b, c]);
            w.run(0.5);
            assert_eq!((w.launches().len(), refusals(w, gun)), (4, vec![(c, Refusal::Empty)]));
        },
    );
}

#[test]
fn the_game_chooses_whether_an_order_keeps_to_the_seeker() {
    each_gun(
        100,
        |it| *it.firing.interval = 0.1,
        |w, gun| {
            *w.script::<Launcher>(gun).rocket =
                w.ammo(|it| (*it.seeker.cone, *it.seeker.range) = (30.0, Some(50.0)));
            let [seen, aside, far] =
                [(30.0, 5.0), (0.0, 30.0), (80.0, -20.0)].map(|(x, y)| w.enemy(w.at(x, y)));
            let friend = w.friend(w.at(30.0, -10.0));
            for target in [aside, far, friend, seen] {
                w.send(gun, LauncherCommand::Order(SalvoOrder::at(target).within_seeker()));
            }
            w.run(0.5);
            assert_eq!(
                refusals(w, gun),
                [aside, far, friend].map(|it| (it, Refusal::SeekerCannotLock))
            );
            w.send(gun, LauncherCommand::FireAt(aside));
            w.run(4.0);
            assert_eq!(w.endings(), [Ending::Hit(seen), Ending::Hit(aside)]);
        },
    );
}

#[test]
fn no_round_is_spent_at_the_cap_on_rockets() {
    let tune = |it: &mut Launcher| {
        (*it.firing.interval, *it.firing.salvo, *it.firing.salvo_gap) = (0.05, 2, 0.0);
        (*it.firing.magazine, *it.firing.reload_time) = (Some(20), None);
    };
    each_gun(3, tune, |w, gun| {
        *w.script::<Launcher>(gun).rocket = w.ammo(|it| *it.motor.lifetime = 2.0);
        w.script::<Launcher>(gun).set_trigger(true);
        w.run(1.0);
        w.send(gun, LauncherCommand::Fire);
        w.run(0.5);
        assert_eq!((w.launches().len(), rounds(w, gun)), (3, 17));
        assert_eq!(refusals(w, gun), [(Id::NONE, Refusal::TooManyRockets)]);
        let words = if w.way == Way::Batched { "3 batched rockets" } else { "3 rockets" };
        assert!(w.warnings().len() == 1 && w.warnings()[0].contains(words));
        w.run(1.5);
        assert_eq!((w.launches().len(), rounds(w, gun)), (6, 14));
    });
}

#[test]
fn a_part_used_magazine_reloads_in_its_own_time() {
    let tune = |it: &mut Launcher| {
        (*it.firing.interval, *it.firing.magazine, *it.firing.reload_time) =
            (0.1, Some(5), Some(2.0))
    };
    each_gun(100, tune, |w, gun| {
        assert!(!w.script::<Launcher>(gun).start_reload());
        w.script::<Launcher>(gun).fire();
        w.run(0.5);
        let launcher = w.script::<Launcher>(gun);
        assert_eq!(launcher.reload_progress(), None);
        assert!(launcher.start_reload() && !launcher.start_reload());
        w.run(0.5);
        assert_near(w.script::<Launcher>(gun).reload_progress().unwrap(), 0.25, 0.01);
        w.script::<Launcher>(gun).fire();
        w.run(1.6);
        assert_eq!(
            (w.launches().len(), refusals(w, gun)),
            (1, vec![(Id::NONE, Refusal::NotReady)])
        );
        assert_eq!((rounds(w, gun), w.script::<Launcher>(gun).reload_progress()), (5, None));
    });
}

#[test]
fn a_pickup_adds_the_rounds_that_fit_and_ends_the_wait_of_an_empty_magazine() {
    let tune = |it: &mut Launcher| {
        (*it.firing.interval, *it.firing.magazine, *it.firing.reload_time) =
            (0.1, Some(3), Some(60.0))
    };
    each_gun(100, tune, |w, gun| {
        w.script::<Launcher>(gun).set_trigger(true);
        w.run(1.0);
        w.send(gun, LauncherCommand::AddRounds(2));
        w.run(1.0);
        assert_eq!((w.launches().len(), rounds(w, gun)), (5, 0));
        let launcher = w.script::<Launcher>(gun);
        assert_eq!([1, u32::MAX, 1].map(|it| launcher.add_rounds(it)), [1, 2, 0]);
    });
}

/// Saves a rocket that does `damage`, and waits until the engine has reloaded it.
fn change_rocket(w: &mut World, project: &Project, prefab: &ModelResource, damage: f32) {
    project.save("data/rocket.rgs", &mut w.rocket_scene(|it| *it.warhead.damage = damage).0);
    w.headless.resources().state().reload_resource(prefab.clone().into_untyped());
    let is_reloaded = || {
        let data = prefab.data_ref();
        let mut nodes = data.get_scene().graph.linear_iter();
        nodes.any(|it| it.try_get_script::<Rocket>().is_some_and(|it| *it.warhead.damage == damage))
    };
    let started = Instant::now();
    while !is_reloaded() {
        assert!(started.elapsed() < Duration::from_secs(30), "the prefab was not reloaded");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn the_next_shot_uses_a_reloaded_prefab() {
    each_way(|like| {
        let project = Project::empty();
        project.save("data/rocket.rgs", &mut like.rocket_scene(|_| {}).0);
        let w = &mut project.world(like);
        let prefab = w.request("data/rocket.rgs");
        w.enemy(w.at(10.0, 0.0));
        let gun = w.launcher(Id::NONE, Vec3::zeros(), |it| *it.rocket = Some(prefab.clone()));
        for changes in [&[][..], &[7.0], &[8.0, 9.0]] {
            changes.iter().for_each(|damage| change_rocket(w, &project, &prefab, *damage));
            w.script::<Launcher>(gun).fire();
            w.run(1.5);
        }
        let dealt: Vec<_> = w.damage().iter().map(|it| it.amount).collect();
        assert_eq!(dealt, [100.0, 7.0, 9.0]);
        // A turret aims and counts its damage by what the launcher has read.
        let read = internal::loaded_rocket(w.script::<Launcher>(gun));
        assert_eq!(read.unwrap().warhead.damage, 9.0);
    });
}
