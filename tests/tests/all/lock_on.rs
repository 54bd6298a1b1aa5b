//! A player's lock-on, what a HUD can read, and the game that shows them.

#[path = "../../../game/examples/lock_on.rs"]
mod example;

use fyrox::{
    core::{math::ray::Ray, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    event::{DeviceId, ElementState, Event, MouseButton, WindowEvent},
    plugin::error::GameResult,
    scene::camera::CameraBuilder,
    script::{ScriptContext, ScriptTrait},
    window::WindowId,
};
use fyrox_homing_demo::{Controls, DemoPlugin, GameState, Gunship, PlayerIo};
use std::any::Any;
use tests::{
    tools::{
        check::{check, Code},
        Survey,
    },
    *,
};

type Id = Handle<Node>;

fn player(w: &mut World, tune: impl FnOnce(&mut LockOn)) -> Id {
    let (node, mut lock_on) = (w.launcher(Id::NONE, Vec3::zeros(), |_| {}), LockOn::default());
    tune(&mut lock_on);
    w.attach(node, lock_on);
    w.step();
    node
}

fn enemies<const N: usize>(w: &mut World, degrees: [f32; N]) -> [Id; N] {
    degrees.map(|degrees| w.enemy(w.toward(degrees) * 40.0))
}

fn locks(w: &mut World, player: Id) -> Vec<Id> {
    w.script::<LockOn>(player).locks().collect()
}

fn candidates(w: &mut World, player: Id) -> Vec<Id> {
    w.script::<LockOn>(player).candidates().iter().map(|it| it.node).collect()
}

#[track_caller]
fn assert_each_hit_once(w: &World, targets: &[Id]) {
    let endings = w.endings();
    let are_all_hit = targets.iter().all(|it| endings.contains(&Ending::Hit(*it)));
    assert!(are_all_hit && endings.len() == targets.len(), "{endings:?}");
}

#[test]
fn targets_are_painted_in_turn_and_each_gets_one_rocket() {
    each_way(|w| {
        let [a, b, c, _] = enemies(w, [0.0, 6.0, -12.0, 18.0]);
        let player = player(w, |it| *it.max_locks = 3);
        w.run(1.0);
        assert_eq!((candidates(w, player).len(), locks(w, player)), (4, vec![]));

        w.script::<LockOn>(player).set_trigger(true);
        w.run(0.75);
        let selected = *w.script::<LockOn>(player).selected().unwrap();
        assert_eq!((locks(w, player), selected.node), (vec![a], b));
        assert_near(selected.progress, 0.5, 0.02);
        w.run(2.0);
        assert_eq!((locks(w, player), w.launches().len()), (vec![a, b, c], 0));

        w.send(player, LockOnCommand::Trigger(false));
        w.run(0.4);
        assert_eq!((w.locks(), locks(w, player)), (vec![a, b, c], vec![]));
        w.run(4.0);
        assert_each_hit_once(w, &[a, b, c]);
        assert_eq!(w.warnings(), [""; 0]);
    });
}

#[test]
fn only_enemies_in_the_cone_in_range_and_in_sight_are_candidates() {
    each_way(|w| {
        let [seen, hidden, _, cloaked] = enemies(w, [2.0, -15.0, 30.0, 8.0]);
        *w.script::<Target>(cloaked).targetable = false;
        w.enemy(w.toward(12.0) * 70.0);
        w.friend(w.toward(2.0) * 20.0);
        w.wall(w.toward(-15.0) * 20.0, 1.0, 4.0);
        let player = player(w, |it| *it.range = 60.0);
        w.step();
        assert_eq!(candidates(w, player), [seen]);
        *w.script::<LockOn>(player).line_of_sight = false;
        w.step();
        assert_eq!(candidates(w, player), [seen, hidden]);
        *w.script::<LockOn>(player).kinds.ground = false;
        w.step();
        assert_eq!(candidates(w, player), [Id::NONE; 0]);
    });
}

#[test]
fn a_camera_aims_the_cone_and_in_2d_sees_all_round() {
    each_way(|w| {
        let place = w.at(0.0, 200.0);
        let (_, aside) = (w.enemy(w.at(30.0, 0.0)), w.enemy(place + w.at(0.0, 30.0)));
        let behind = w.enemy(place - w.at(0.0, 40.0));
        let camera = CameraBuilder::new(parts::posed("Camera", place, w.yaw(90.0))).build_node();
        let camera = w.add(Id::NONE, camera);
        let player = player(w, |it| (*it.camera, *it.line_of_sight) = (camera, false));
        w.step();
        let wanted = if w.space == Space::TwoD { vec![aside, behind] } else { vec![aside] };
        assert_eq!(candidates(w, player), wanted);
    });
}

#[test]
fn a_lock_outlasts_a_glance_away_but_not_its_target() {
    each_way(|w| {
        let [a, b] = enemies(w, [0.0, 5.0]);
        let player = player(w, |it| (*it.automatic, *it.lock_time) = (true, 0.0));
        w.step();
        assert_eq!(locks(w, player), [a, b]);
        let away = w.yaw(90.0);
        w.graph_mut()[player].set_rotation(away);
        w.remove(b);
        w.run(0.9);
        assert_eq!(locks(w, player), [a]);
        assert!(!w.script::<LockOn>(player).candidates()[0].is_in_view);
        w.run(0.2);
        assert_eq!((locks(w, player), candidates(w, player)), (vec![], vec![]));
    });
}

#[test]
fn a_lock_builds_on_a_target_that_runs_behind_thin_posts() {
    each_space(|w| {
        let enemy = w.enemy(w.at(40.0, -10.0));
        w.set_velocity(enemy, w.at(0.0, 8.0));
        for index in -9..9 {
            w.wall(w.at(10.0, 0.8 * index as f32), 0.1, 0.3);
        }
        let player = player(w, |it| (*it.lock_time, *it.automatic) = (0.6, true));
        let mut hidden = 0;
        w.run_watching(1.5, |w| {
            hidden += usize::from(
                w.script::<LockOn>(player).candidates().iter().all(|it| !it.is_in_view),
            );
        });
        assert!(hidden >= 4, "{hidden}");
        assert_eq!(locks(w, player), [enemy]);
    });
}

#[test]
fn a_camera_behind_the_player_locks_nothing_between_the_two() {
    each_space(|w| {
        let [_, ahead] = [w.at(-3.0, 0.0), w.at(30.0, 2.0)].map(|at| w.enemy(at));
        let camera = w.pivot(Id::NONE, w.at(-8.0, 0.0));
        let player = player(w, |it| (*it.camera, *it.automatic) = (camera, true));
        w.run(2.0);
        assert_eq!(locks(w, player), [ahead]);
    });
}

#[test]
fn a_volley_that_waits_for_a_reload_says_so_and_is_not_fired_into_a_wall() {
    each_way(|w| {
        let [hidden, open] = enemies(w, [-15.0, 15.0]);
        let player = player(w, |it| (*it.lock_time, *it.automatic) = (0.0, true));
        let launcher = w.script::<Launcher>(player);
        *launcher.firing.interval = 2.0;
        launcher.fire_at_point(Vec3::y() * 500.0);
        w.run(0.2);
        w.script::<LockOn>(player).fire();
        w.run(0.2);
        assert_eq!(w.script::<LockOn>(player).waiting().len(), 2);
        w.wall(w.toward(-15.0) * 8.0, 1.0, 2.0);
        w.run(4.0);
        let refused = w.pick(|_, kind| match kind {
            EventKind::OrderRefused { order, .. } => Some((order.target, order.reason)),
            _ => None,
        });
        assert_eq!(refused, [(hidden, Refusal::NoLineOfSight)]);
        assert_eq!(
            (w.endings(), w.script::<LockOn>(player).waiting()),
            (vec![Ending::Hit(open)], &[][..])
        );
    });
}

#[test]
fn cycling_goes_round_the_candidates_both_ways() {
    each_way(|w| {
        let [left, middle, right] = enemies(w, [10.0, 0.0, -15.0]);
        let player = player(w, |it| (*it.automatic, *it.max_locks) = (true, 1));
        w.run(0.6);
        assert_eq!(locks(w, player), [middle]);
        let (next, previous) = (LockOnCommand::Next, LockOnCommand::Previous);
        for (command, wanted) in [(next, right), (next, left), (next, middle), (previous, left)] {
            w.send(player, command);
            w.run(0.6);
            assert_eq!(locks(w, player), [wanted]);
        }
        w.send(player, LockOnCommand::Fire);
        w.run(4.0);
        w.ended(Ending::Hit(left));
    });
}

#[test]
fn a_locked_target_is_warned_until_it_is_let_off_or_hit() {
    each_way(|w| {
        let [enemy] = enemies(w, [0.0]);
        w.attach(enemy, Inbox::default());
        let player = player(w, |_| {});
        for is_let_off in [true, false] {
            w.send(player, LockOnCommand::Trigger(true));
            w.run(1.0);
            if is_let_off {
                w.send(player, LockOnCommand::Clear);
            }
            w.send(player, LockOnCommand::Trigger(false));
            w.run(4.0);
        }
        use Threat::*;
        let threats = &w.script::<Inbox>(enemy).threats;
        assert!(
            matches!(threats[..], [Locking, Over, Locking, Inbound { .. }, Over]),
            "{threats:?}"
        );
    });
}

#[test]
fn a_lock_on_takes_its_team_from_the_turret_that_works_its_launcher() {
    each_way(|w| {
        let (_, team_0) = (w.enemy(w.at(30.0, 3.0)), w.friend(w.at(30.0, -3.0)));
        let turret =
            w.turret(Id::NONE, Vec3::zeros(), |it, _| (*it.side.team, *it.range) = (1, 5.0));
        let (sight, mut lock_on) = (w.pivot(turret, Vec3::zeros()), LockOn::default());
        lock_on.set_trigger(true);
        w.attach(sight, lock_on);
        w.run(1.5);
        w.script::<LockOn>(sight).set_trigger(false);
        w.run(3.0);
        w.ended(Ending::Hit(team_0));
    });
}

#[test]
fn locks_and_a_volley_go_on_in_a_saved_game() {
    each_way(|like| {
        let project = Project::empty();
        project.save("data/rocket.rgs", &mut like.rocket_scene(|_| {}).0);
        let mut w = project.world(like);
        let targets = enemies(&mut w, [0.0, 6.0, -12.0]);
        let player = player(&mut w, |it| it.set_trigger(true));
        *w.script::<Launcher>(player).rocket = Some(w.request("data/rocket.rgs"));
        let resume = |w: &mut World| {
            project.write("saved.rgs", w.save());
            project.open("saved.rgs", like)
        };
        w.run(0.8);
        let mut w = resume(&mut w);
        w.run(0.75);
        assert_eq!(locks(&mut w, player), targets);
        w.script::<LockOn>(player).set_trigger(false);
        w.run(0.05);
        assert_eq!(w.launches().len(), 1);
        let mut w = resume(&mut w);
        w.run(4.0);
        assert_each_hit_once(&w, &targets);
    });
}

#[test]
fn the_checker_and_the_game_name_a_faulty_lock_on_in_the_same_words() {
    each_space(|like| {
        for code in [Code::NoLauncher, Code::DeadHandle] {
            let w = &mut like.another();
            enemies(w, [0.0]);
            let (camera, player) = (w.pivot(Id::NONE, Vec3::zeros()), player(w, |_| {}));
            *w.script::<LockOn>(player).camera = camera;
            match code {
                Code::NoLauncher => *w.script::<LockOn>(player).launcher = camera,
                _ => w.remove(camera),
            }
            let graph = w.graph();
            let found = check(graph, graph.get_root(), &Survey::of(graph), w.headless.resources());
            w.run(0.2);
            assert_eq!(found.iter().map(|it| it.code).collect::<Vec<_>>(), [code]);
            assert_eq!(w.warnings(), [found[0].message.clone()]);
            assert!(found[0].message.starts_with("LockOn \"Gun\": "));
        }
    });
}

#[test]
fn inbound_rockets_are_listed_soonest_first_with_their_places() {
    each_way(|w| {
        let (enemy, bystander) = (w.enemy(w.at(60.0, 0.0)), w.enemy(w.at(-300.0, 0.0)));
        let rockets = [20.0, 0.0].map(|ahead| w.rocket(w.at(ahead, 0.0), w.at(1.0, 0.0), |_| {}));
        w.run(0.5);
        let inbound = w.headless.plugin().inbound(w.scene, w.graph(), enemy);
        assert_eq!(inbound.iter().map(|it| it.rocket).collect::<Vec<_>>(), rockets);
        assert_eq!(w.headless.plugin().inbound(w.scene, w.graph(), bystander), []);
        for it in &inbound {
            assert_near((it.position - w.drawn(it.rocket.as_target())).norm(), 0.0, 1.0);
            assert_near(degrees_between(it.velocity, w.at(1.0, 0.0)), 0.0, 0.1);
        }
        w.run(4.0);
        assert_eq!(w.hits(), 2);
        for ((time, _), it) in w.outcomes().iter().zip(&inbound) {
            assert_near(0.5 + it.time_to_impact, *time, 0.1);
        }
        assert_eq!(w.headless.plugin().inbound(w.scene, w.graph(), enemy), []);
    });
}

#[test]
fn the_predicted_path_is_the_one_that_is_flown() {
    each_way(|like| {
        for (is_ordered, has_wall) in [(true, false), (false, false), (true, true)] {
            let w = &mut like.another();
            let enemy = w.enemy(w.at(40.0, 15.0));
            w.set_velocity(enemy, w.at(0.0, 5.0));
            if has_wall {
                w.wall(w.at(25.0, 10.0), 1.0, 40.0);
            }
            let ammo = w.ammo(|it| *it.deviation.weave = 15.0);
            let gun = w.launcher(Id::NONE, Vec3::zeros(), |it| {
                (*it.rocket, *it.formation.spread) = (ammo, 20.0)
            });
            w.run(0.5);
            let target = if is_ordered { enemy } else { Id::NONE };
            let predict = |seconds| {
                w.headless.plugin().predicted_path(w.scene, w.graph(), gun, target, seconds)
            };
            let (path, start) = (predict(10.0).unwrap(), predict(0.25).unwrap());
            assert_eq!((start.ending, &start.points[..]), (None, &path.points[..16]));

            w.script::<Launcher>(gun).fire_at(target);
            w.step();
            let flown = w.trace(w.launches()[0].1.rocket, 10.0);
            assert_eq!(path.ending == Some(Ending::Hit(enemy)), !has_wall);
            assert_near(w.ended(path.ending.unwrap()), 0.5 + path.seconds, 0.03);
            for ([drawn, _], predicted) in flown.iter().zip(&path.points[1..]) {
                assert_near((drawn - predicted).norm(), 0.0, 0.6);
            }
            assert_near(
                (w.outcomes()[0].1.position - path.points.last().unwrap()).norm(),
                0.0,
                0.3,
            );
        }
    });
}

/// Holds the left button long enough for one lock, and clicks the right.
/// An engine with no window has no way in for events.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5c1d7a2-93b4-4c06-b8f1-5a2d6e0c4b20")]
struct Finger {
    ticks: u32,
}

impl ScriptTrait for Finger {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.ticks += 1;
        let (button, state) = match self.ticks {
            1 => (MouseButton::Left, ElementState::Pressed),
            5 => (MouseButton::Right, ElementState::Pressed),
            50 => (MouseButton::Left, ElementState::Released),
            _ => return Ok(()),
        };
        let event = WindowEvent::MouseInput { device_id: DeviceId::dummy(), state, button };
        let event = Event::WindowEvent { window_id: WindowId::dummy(), event };
        example::Painter {}.on_os_event(&event, ctx)
    }
}

#[test]
fn the_example_paints_skips_and_fires_from_the_mouse() {
    each_way(|w| {
        let [_, second] = enemies(w, [0.0, -10.0]);
        let player = player(w, |_| {});
        let hand = Finger::default();
        w.attach(player, hand);
        w.run(5.0);
        w.ended(Ending::Hit(second));
    });
}

fn player_io(w: &mut World) -> &mut PlayerIo {
    let mut plugins = w.headless.engine.plugins_mut().iter_mut();
    let demo = plugins.find_map(|it| (&mut **it as &mut dyn Any).downcast_mut::<DemoPlugin>());
    &mut demo.unwrap().player_io
}

fn verdict(w: &mut World) -> GameState {
    w.script::<Gunship>(w.find("Gunship")).verdict
}

#[test]
fn the_lock_on_game_is_won_by_painting_and_dodging() {
    let w = &mut World::open("data/demo/lock_on.rgs");
    let (ship, bunkers) = (w.find("Gunship"), w.find("Bunkers"));
    let (mut most_locks, mut most_markers, mut was_warned, mut way) = (0, 0, false, 1.0);
    while verdict(w) == GameState::Playing && w.time < 90.0 {
        let x = w.drawn(ship).x;
        if x.abs() > 17.0 {
            way = x.signum();
        }
        let aim = w.graph()[bunkers].children().first().map(|it| w.drawn(*it));
        player_io(w).controls = Controls {
            steer: [way, 0.0].into(),
            is_firing: w.time % 2.0 < 1.8,
            pointer: aim.map(|aim| Ray::new(aim + Vec3::y() * 30.0, -Vec3::y())),
            ..Controls::default()
        };
        w.step();
        most_locks = most_locks.max(locks(w, ship).len());
        most_markers = most_markers.max(player_io(w).overlay.markers.len());
        was_warned |= player_io(w).overlay.warning.contains("MISSILE");
    }
    assert_eq!((verdict(w), w.warnings()), (GameState::Won, vec![]));
    assert!(most_locks >= 3 && most_markers > 10 && was_warned, "{most_locks} {most_markers}");
    let replies = w.outcomes().into_iter().filter(|(_, it)| it.team == 1);
    assert!(replies.filter(|(_, it)| it.ending != Ending::Hit(ship)).count() > 3);
    assert!(player_io(w).hud.banner.contains("bunkers are down"));
    assert!(deal_damage(w.scene_mut(), ship, &Attack::new(1e6).team(1))
        .is_none_or(|it| it.amount == 0.0));
}

#[test]
fn the_lock_on_game_is_lost_by_sitting_in_the_open() {
    let w = &mut World::open("data/demo/lock_on.rgs");
    w.run(8.0);
    assert_eq!(w.hits(), 0, "the ship starts in cover");
    let PlayerIo { hud, overlay, .. } = player_io(w);
    assert!(hud.status.contains("Destroy the bunkers") && hud.help.contains("wall"), "{hud:?}");
    assert_eq!(overlay.bars.len(), 6);
    player_io(w).controls.steer.x = 1.0;
    w.run(0.7);
    player_io(w).controls.steer.x = 0.0;
    w.run(25.0);
    assert_eq!(verdict(w), GameState::Lost);
    assert!(player_io(w).hud.banner.contains("Shot down"));
}
