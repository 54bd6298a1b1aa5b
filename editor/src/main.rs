//! The Fyrox editor with the homing tools and the example games' scripts.

use fyrox_homing::demo::{DemoPlugin, GAMES};
use fyroxed_base::{fyrox::event_loop::EventLoop, Editor, StartupData};
use std::{path::PathBuf, process::ExitCode};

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
    fyrox_homing_editor::add_to(&mut editor);
    editor.add_game_plugin(DemoPlugin::default());
    editor.run(event_loop);
    ExitCode::SUCCESS
}
