//! Opens the window and plays.

use fyrox::{
    core::log::{Log, MessageKind},
    dpi::LogicalSize,
    engine::{executor::Executor, GraphicsContextParams},
    event_loop::EventLoop,
    window::WindowAttributes,
};
use fyrox_homing::HomingPlugin;
use fyrox_homing_cli::{
    assets::{project_root, root_holding},
    check,
    error::{BadInput, BAD_INPUT},
    headless::Headless,
    output::{print_error, print_line, silence_engine_log},
    unknown_scripts::UnknownScripts,
};
use fyrox_homing_demo::{DemoPlugin, DemoScripts, GAMES};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::mpsc::channel,
};

/// The exit status when there is nowhere to show a window.
const NO_DISPLAY: u8 = 3;
/// Each printed line is remembered, so the log stops here to keep memory bounded.
const MAX_LOG_LINES: usize = 10_000;

pub fn run(scene: Option<&Path>) -> ExitCode {
    silence_engine_log();
    let Some(root) = find_root(scene) else {
        eprintln!("error: the data folder is missing. Put it back beside the executable, or start from the folder that holds it.");
        return ExitCode::from(BAD_INPUT);
    };
    let scene = match enter_project(&root, scene) {
        Ok(scene) => scene,
        Err(error) => {
            print_error(&error);
            return ExitCode::from(BAD_INPUT);
        }
    };
    let event_loop = match EventLoop::new() {
        Ok(event_loop) => event_loop,
        Err(_) => {
            eprintln!(
                "error: there is no display to open a window on. Start it from a desktop, or use \
                 `executor simulate {}`, which needs none.",
                GAMES[0].path
            );
            return ExitCode::from(NO_DISPLAY);
        }
    };
    relay_log();
    let window_attributes = WindowAttributes::default()
        .with_title("fyrox-homing")
        .with_inner_size(LogicalSize::new(1280, 720));
    let graphics = GraphicsContextParams { window_attributes, vsync: true, ..Default::default() };
    let mut executor = Executor::from_params(Some(event_loop), graphics);
    // In a game nothing reads the watcher's events, so they would pile up.
    executor.set_resource_hot_reloading_enabled(false);
    executor.add_plugin(HomingPlugin::default());
    executor.add_plugin(DemoScripts);
    executor.add_plugin(DemoPlugin::starting_in(scene));
    executor.run();
    ExitCode::SUCCESS
}

/// The folder whose `data/` the game reads.
fn find_root(scene: Option<&Path>) -> Option<PathBuf> {
    if scene.is_some_and(Path::is_file) {
        return project_root(scene);
    }
    let first_scene = scene.unwrap_or(GAMES[0].path.as_ref());
    root_holding(first_scene).or_else(|| project_root(scene))
}

/// Makes sure that the first scene loads, and moves to `root`, from which the engine reads assets.
/// Returns the absolute path of `scene`.
fn enter_project(root: &Path, scene: Option<&Path>) -> Result<Option<PathBuf>, BadInput> {
    let given = scene.map(|scene| {
        let path = if scene.exists() { scene.to_owned() } else { root.join(scene) };
        std::path::absolute(&path).unwrap_or(path)
    });
    let first = given.clone().unwrap_or_else(|| root.join(GAMES[0].path));

    let engine =
        Headless::for_game(Some(root.to_owned()), &|engine| engine.add_plugin(DemoScripts));
    let (_, findings) = check::load_to_run(&engine, &first, UnknownScripts::WarnPlayer)?;
    for finding in findings {
        eprintln!("warning: {}: {}", first.display(), finding.message);
    }

    std::env::set_current_dir(root)
        .map_err(|error| BadInput::new(root, format!("it cannot be entered: {error}.")))?;
    Ok(given)
}

/// Prints the log, each line once. The engine says the same thing for every use of a missing file.
fn relay_log() {
    let (sender, messages) = channel();
    Log::add_listener(sender);
    std::thread::spawn(move || {
        let mut seen = std::collections::HashSet::new();
        for message in messages.iter().filter(|it| it.kind != MessageKind::Information) {
            // A read-only install cannot keep the registry, which is rebuilt at every start anyway.
            let is_harmless = message.content.starts_with("Unable to write the resource registry");
            if !is_harmless && seen.len() < MAX_LOG_LINES && seen.insert(message.content.clone()) {
                let kind = if message.kind == MessageKind::Error { "error" } else { "warning" };
                print_line(format_args!("{kind}: {}", message.content.trim_end()));
            }
        }
    });
}
