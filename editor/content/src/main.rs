//! Generates the models, sprites and sounds, and first drafts of the prefabs and scenes.
//!
//! The files in `data/` are the source of truth, so this writes only into a new folder. Copy from
//! there what you want to replace. Each file's id follows from its name, so references hold.

mod asset_writer;
mod canvas;
mod landscape;
mod models;
mod palette;
mod procedural_mesh;
mod rockets;
mod scene_builder;
mod scenes_2d;
mod showcases;
mod sounds;
mod sprites;
mod starter;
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
    let assets = &mut asset_writer::AssetWriter::new(folder);
    starter::make(assets, Space::ThreeD);
    starter::make(assets, Space::TwoD);
    assets.subfolder = "demo";
    landscape::make_props(assets);
    showcases::arena(assets);
    showcases::tactics(assets);
    showcases::swarm(assets);
    tower_defence::make(assets);
    scenes_2d::shooter(assets);
    scenes_2d::chase(assets);
    ExitCode::SUCCESS
}
