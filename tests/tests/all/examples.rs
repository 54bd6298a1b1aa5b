//! The examples in the manual do what they say.

#[path = "../../../game/examples/camera_shake.rs"]
mod camera_shake;
#[path = "../../../game/examples/custom_law.rs"]
mod custom_law;
#[path = "../../../game/examples/damage_types.rs"]
mod damage_types;
#[path = "../../../game/examples/factions.rs"]
mod factions;
#[path = "../../../game/examples/hand_target.rs"]
mod hand_target;
#[path = "../../../game/examples/keep_score.rs"]
mod keep_score;
#[path = "../../../game/examples/own_health.rs"]
mod own_health;
#[path = "../../../game/examples/parry.rs"]
mod parry;
#[path = "../../../game/examples/player_fire.rs"]
mod player_fire;
#[path = "../../../game/examples/rocket_script.rs"]
mod rocket_script;

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    event::{DeviceId, ElementState, Event, MouseButton, WindowEvent},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
    window::WindowId,
};
use tests::*;

#[test]
fn a_game_takes_damage_with_its_own_health() {
    each_way(|w| {
        w.turret(Handle::NONE, Vec3::zeros(), |_, it| *it.firing.interval = 0.1);
        // The first shows what this game does with a hit.
        let first = w.enemy(w.at(2.0, 0.0));
        w.attach(first, own_health::Hull { points: 150.0 });
        w.run(11.0);
        w.events.clear();
        let enemy = w.enemy(w.at(40.0, 0.0));
        w.attach(enemy, own_health::Hull { points: 250.0 });
        w.run(3.0);
        assert_eq!((w.launches().len(), w.hits(), w.graph().is_valid_handle(enemy)), (3, 3, false));
    });
}

/// Holds the mouse button for the second second. An engine with no window has no way in for events.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5c1d7a2-93b4-4c06-b8f1-5a2d6e0c4b04")]
struct Finger {
    ticks: u32,
}

impl ScriptTrait for Finger {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.ticks += 1;
        let state = match self.ticks {
            60 => ElementState::Pressed,
            120 => ElementState::Released,
            _ => return Ok(()),
        };
        let event = WindowEvent::MouseInput {
            device_id: DeviceId::dummy(),
            state,
            button: MouseButton::Left,
        };
        player_fire::Gunner {}
            .on_os_event(&Event::WindowEvent { window_id: WindowId::dummy(), event }, ctx)
    }
}

#[test]
fn a_player_fires_while_the_button_is_held() {
    each_way(|w| {
        let launcher = w.launcher(Handle::NONE, Vec3::zeros(), |it| *it.firing.interval = 0.3);
        w.attach(launcher, Finger::default());
        w.run(3.0);
        assert_eq!(w.launches().len(), 4);
        assert_near(w.launches()[0].0, 1.0, 0.02);
    });
}

#[test]
fn a_rocket_is_handed_a_target() {
    each_space(|like| {
        let w = &mut like.with_assets();
        w.enemy(w.at(5.0, 0.0));
        let (far, prefab) = (w.enemy(w.at(15.0, 15.0)), w.starter("rocket"));
        let caster = w.body("Caster", w.at(0.0, 3.0), RigidBodyType::Dynamic, Form::Ball(1.0));
        hand_target::cast(&mut w.headless.engine.scenes[w.scene], &prefab, caster, far, 3).unwrap();
        w.run(4.0);
        w.ended(Ending::Hit(far));
        assert_eq!(w.damage()[0].payload.value, 3);
    });
}

#[test]
fn score_is_kept_from_events() {
    each_way(|w| {
        w.mortal(w.at(10.0, 0.0), 200.0);
        let turret = w.turret(Handle::NONE, Vec3::zeros(), |_, _| {});
        w.attach(turret, keep_score::Score::default());
        w.run(3.0);
        assert_eq!(w.script::<keep_score::Score>(turret).points, 120);

        // A second level in the same scene starts from nothing.
        let board = w.pivot(Handle::NONE, Vec3::zeros());
        w.attach(board, keep_score::Score::default());
        w.mortal(w.at(10.0, 0.0), 200.0);
        w.run(3.0);
        assert_eq!(w.script::<keep_score::Score>(board).points, 120);
    });
}

#[test]
fn a_law_of_the_games_own_steers_and_an_unknown_one_is_reported() {
    each_way(|like| {
        for (plugin, is_known) in [(custom_law::plugin(), true), (HomingPlugin::default(), false)] {
            let w = &mut World::with(like.space, like.way, None, plugin);
            let enemy = w.enemy(w.at(80.0, 0.0));
            let rocket = w.fire(|it| {
                (*it.steering.guidance, *it.steering.custom_law) =
                    (Guidance::Custom, "pounce".into())
            });
            let highest = w.trace(rocket, 6.0).iter().map(|[at, _]| at.y).fold(0.0, f32::max);
            w.ended(Ending::Hit(enemy));
            assert_eq!((highest > 5.0, w.warnings().is_empty()), (is_known, is_known));
        }
    });
}

#[test]
fn overshoot_applies_to_a_law_of_the_games_own() {
    each_way(|like| {
        for overshoot in [Overshoot::GoAround, Overshoot::Brake] {
            for aside in [2.0, 4.0, -6.0] {
                let w = &mut World::with(like.space, like.way, None, custom_law::plugin());
                let enemy = w.enemy(w.at(1.0, aside));
                w.fire(|it| {
                    (*it.steering.guidance, *it.steering.overshoot) = (Guidance::Custom, overshoot);
                    *it.steering.custom_law = "pounce".into();
                });
                w.run(4.0);
                assert_eq!(w.endings(), [Ending::Hit(enemy)], "{overshoot:?} {aside}");
            }
        }
    });
}

#[test]
fn a_victim_reads_the_damage_type_and_the_part() {
    each_way(|w| {
        let troll = w.enemy(w.at(10.0, 0.0));
        let head = w.collider(troll, w.at(0.0, 1.0), Form::Ball(0.3), true);
        w.graph_mut()[head].set_name("Head");
        w.attach(head, HitBox::default());
        w.attach(troll, damage_types::Troll::default());
        for name in ["fire", "ice"] {
            let prefab = w.ammo(|it| *it.warhead.damage_type = name.into()).unwrap();
            w.launch(&prefab, &RocketLaunch::new(Vec3::zeros(), w.at(1.0, 0.0)).payload(4));
        }
        w.run(2.0);
        let troll = w.script::<damage_types::Troll>(troll);
        assert_eq!((troll.burning, troll.head_shots), (4, 2));
    });
}

#[test]
fn a_script_on_a_rocket_saves_its_node_from_the_explosion() {
    each_way_with_nodes(|w| {
        w.wall(w.at(10.5, 0.0), 1.0, 10.0);
        let rocket = w.fire(|it| (*it.motor.ignition_delay, *it.motor.gravity) = (0.1, 0.0));
        let ember = w.pivot(rocket, Vec3::zeros());
        w.attach(ember, rocket_script::Ember {});
        w.step();
        assert!(!w.graph()[ember].visibility());
        w.run(1.5);
        assert!(w.graph()[ember].visibility() && !w.graph().is_valid_handle(rocket));
        assert_near((w.drawn(ember) - w.at(10.0, 0.0)).norm(), 0.0, 0.01);
    });
}

#[test]
fn factions_a_filter_and_a_score_guide_a_turret() {
    each_way(|w| {
        let [near, far, spy, villager] =
            [10.0, 15.0, 20.0, 25.0].map(|it| w.mortal(w.at(it, 2.0 * it - 35.0), 100.0));
        *w.script::<Target>(villager).team = factions::VILLAGERS;
        let disguised = factions::Disguised::default();
        disguised.write().unwrap().insert(spy);
        factions::set_rules(w.plugin_mut(), disguised.clone());
        w.turret(Handle::NONE, w.at(0.0, -15.0), |_, _| {});
        w.run(5.0);
        disguised.write().unwrap().clear();
        w.run(4.0);
        assert_eq!(w.kills(), [far, near, spy]);
        factions::declare_war(w.plugin_mut());
        w.run(4.0);
        assert_eq!(w.kills()[3..], [villager]);
    });
}

#[test]
fn a_sword_slows_time_and_sends_a_rocket_back() {
    each_way(|w| {
        let (tank, player) = (w.friend(Vec3::zeros()), w.enemy(w.at(30.0, 0.0)));
        w.attach(player, parry::Sword { team: 1 });
        w.turret(tank, Vec3::zeros(), |_, it| *it.firing.interval = 20.0);
        let (scene, mut slowest) = (w.scene, 1f32);
        w.run_watching(6.0, |w| slowest = slowest.min(w.plugin_mut().time_scale(scene)));
        w.ended(Ending::Hit(tank));
        assert_eq!((slowest, w.plugin_mut().time_scale(scene)), (0.25, 1.0));
    });
}

#[test]
fn a_camera_shakes_more_for_a_nearer_burst_and_then_settles() {
    each_way(|w| {
        let cameras = [3.0, 15.0, 40.0].map(|aside| {
            let rig = w.pivot(Handle::NONE, w.at(10.0, aside));
            let camera = w.pivot(rig, Vec3::zeros());
            w.attach(camera, camera_shake::CameraShake::default());
            camera
        });
        let offset =
            |w: &World, index: usize| w.graph()[cameras[index]].local_transform().position().norm();
        w.wall(w.at(10.0, 0.0), 1.0, 2.0);
        w.fire(|_| {});
        let mut most = [0f32; 3];
        w.run_watching(2.0, |w| {
            (0..3).for_each(|index| most[index] = most[index].max(offset(w, index)))
        });
        assert!(most[0] > 2.0 * most[1] && most[1] > 0.01 && most[2] == 0.0, "{most:?}");
        assert_eq!(offset(w, 0), 0.0);
    });
}
