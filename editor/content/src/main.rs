//! Generates the models, sprites and sounds, and first drafts of the prefabs and scenes.
//!
//! The files in `data/` are the source of truth, so this writes only into a new folder. Copy from
//! there what you want to replace. Each file's id follows from its name, so references hold.

mod canvas;
mod draft;
mod flat_scenes;
mod landscape;
mod models;
mod palette;
mod rockets;
mod sculpt;
mod showcases;
mod sounds;
mod sprites;
mod starter;
mod studio;
mod tower_defence;
mod turrets;
mod visuals;

use fyrox_homing::tools::Space;
use std::{path::PathBuf, process::ExitCode};

fn main() -> ExitCode {
    let folder = std::env::args_os().nth(1).map(PathBuf::from);
    let Some(folder) = folder.filter(|it| !it.to_string_lossy().starts_with('-') && !it.exists())
    else {
        eprintln!("usage: cargo run -p content -- NEW_FOLDER\nThe folder must not exist yet.");
        return ExitCode::from(2);
    };
    fyrox::core::log::Log::set_log_info(false);
    let studio = &mut studio::Studio::new(folder);
    starter::make(studio, Space::ThreeD);
    starter::make(studio, Space::TwoD);
    studio.shelf = "demo";
    landscape::make_props(studio);
    showcases::arena(studio);
    showcases::tactics(studio);
    showcases::swarm(studio);
    tower_defence::make(studio);
    flat_scenes::shooter(studio);
    flat_scenes::chase(studio);
    ExitCode::SUCCESS
}
