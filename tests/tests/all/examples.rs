//! The examples in the manual do what they say.

#[path = "../../../game/examples/custom_law.rs"]
mod custom_law;
#[path = "../../../game/examples/hand_target.rs"]
mod hand_target;
#[path = "../../../game/examples/keep_score.rs"]
mod keep_score;
#[path = "../../../game/examples/own_health.rs"]
mod own_health;
#[path = "../../../game/examples/player_fire.rs"]
mod player_fire;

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
        let enemy = w.enemy(w.at(40.0, 0.0));
        w.attach(enemy, own_health::Hull { points: 250.0 });
        w.turret(Handle::NONE, Vec3::zeros(), |_, it| *it.firing.interval = 0.1);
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
        let (far, prefab, from) = (w.enemy(w.at(15.0, 15.0)), w.starter("rocket"), w.at(0.0, 3.0));
        hand_target::launch_at(&mut w.headless.engine.scenes[w.scene], &prefab, from, far);
        w.run(4.0);
        w.ended(Ending::Hit(far));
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
    });
}

#[test]
fn a_law_of_the_games_own_steers_and_an_unknown_one_is_reported() {
    each_way(|like| {
        for (plugin, is_known) in [(custom_law::plugin(), true), (HomingPlugin::default(), false)] {
            let w = &mut World::with(like.space, like.has_body, None, plugin);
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
