//! The Fyrox editor with the homing tools and the example games' scripts.

use fyrox_homing_demo::{DemoScripts, GAMES};
use fyroxed_base::{
    fyrox::{
        event_loop::EventLoop,
        scene::camera::{OrthographicProjection, Projection},
    },
    settings::scene::{SceneCameraSettings, SceneSettings},
    Editor, StartupData,
};
use std::{path::PathBuf, process::ExitCode};

/// The editor's camera would first look at each game from inside its scenery.
fn set_initial_cameras(editor: &mut Editor) {
    for game in GAMES {
        let camera_settings = if game.is_2d {
            SceneCameraSettings {
                position: [0.0, 0.0, -5.0].into(),
                projection: Projection::Orthographic(OrthographicProjection {
                    vertical_size: 12.0,
                    ..Default::default()
                }),
                ..Default::default()
            }
        } else {
            SceneCameraSettings {
                position: [0.0, 32.0, -30.0].into(),
                pitch: 0.85,
                ..Default::default()
            }
        };
        let framed = SceneSettings { camera_settings, ..Default::default() };
        editor.settings.scene_settings.entry(game.path.into()).or_insert(framed);
    }
}

fn main() -> ExitCode {
    let Ok(event_loop) = EventLoop::new() else {
        eprintln!("error: there is no display to open the editor on. Start it from a desktop.");
        return ExitCode::FAILURE;
    };
    let mut scenes: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    if scenes.is_empty() {
        scenes.push(GAMES[0].path.into());
    }
    let startup = StartupData { working_directory: PathBuf::new(), scenes, named_objects: false };
    let mut editor = Editor::new(Some(startup));
    set_initial_cameras(&mut editor);
    fyrox_homing_editor::add_to(&mut editor);
    editor.add_game_plugin(DemoScripts);
    editor.run(event_loop);
    ExitCode::SUCCESS
}
