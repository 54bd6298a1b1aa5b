//! Generates the models, sprites and sounds, and first drafts of the prefabs and scenes.
//!
//! The files in `data/` are the source of truth, so this writes only into a new folder. Copy from
//! there what you want to replace. Each file's id follows from its name, so references hold.

mod arsenal;
mod asset_writer;
mod boss;
mod canvas;
mod effects;
mod landscape;
mod lock_on;
mod models;
mod mounts;
mod palette;
mod procedural_mesh;
mod rockets;
mod scene_builder;
mod scenes_2d;
mod showcases;
mod sounds;
mod specialists;
mod sprites;
mod starter;
mod swarm;
mod tower_defence;
mod turrets;
mod visuals;
mod waves;

use fyrox_homing_tools::Space;
use std::{path::PathBuf, process::ExitCode};

fn main() -> ExitCode {
    let folder = std::env::args_os().nth(1).map(PathBuf::from);
    let Some(folder) = folder.filter(|it| !it.to_string_lossy().starts_with('-') && !it.exists())
    else {
        eprintln!("usage: cargo run -p content -- NEW_FOLDER\nThe folder must not exist yet.");
        return ExitCode::from(2);
    };
    fyrox::core::log::Log::set_log_info(false);
    generate(folder);
    ExitCode::SUCCESS
}

/// Writes the `homing` and `demo` folders into `folder`.
fn generate(folder: PathBuf) {
    let assets = &mut asset_writer::AssetWriter::new(folder);
    for space in [Space::ThreeD, Space::TwoD] {
        starter::make(assets, space);
        specialists::make(assets, space);
        waves::make(assets, space);
    }
    assets.subfolder = "demo";
    landscape::make_props(assets);
    showcases::arena(assets);
    showcases::tactics(assets);
    swarm::make_3d(assets);
    swarm::make_2d(assets);
    tower_defence::make(assets);
    scenes_2d::shooter(assets);
    scenes_2d::chase(assets);
    lock_on::make(assets);
}

#[cfg(test)]
mod tests {
    use fyrox::core::log::Log;
    use fyrox_homing_cli::{
        check, headless::Headless, output::silence_engine_log, unknown_scripts::UnknownScripts,
    };
    use fyrox_homing_demo::{DemoScripts, GAMES};
    use fyrox_homing_tools::check::Severity;

    #[test]
    fn everything_generated_passes_the_checker() {
        silence_engine_log();
        let project = tempfile::tempdir().unwrap();
        let data = project.path().join("data");
        super::generate(data.clone());

        let scenes = check::scenes_in(&data);
        assert!(GAMES.iter().all(|game| scenes.contains(&project.path().join(game.path))));
        assert!(scenes.contains(&data.join("homing/turret_2d.rgs")));

        let (sender, log) = std::sync::mpsc::channel();
        Log::add_listener(sender);
        let root = Some(project.path().to_owned());
        let engine = Headless::for_game(root, &|engine| engine.add_plugin(DemoScripts));
        for scene in scenes {
            let mut findings = check::findings(&engine, &scene, UnknownScripts::Report).unwrap();
            findings.retain(|finding| finding.code.severity() == Severity::Error);
            assert!(findings.is_empty(), "{scene:?}: {findings:#?}");
        }

        // The checker does not look at art, but the engine logs each file that it cannot load.
        let mut lines = log.try_iter().map(|message| message.content);
        assert_eq!(lines.find(|line| line.contains("resource loading error")), None);
    }
}
