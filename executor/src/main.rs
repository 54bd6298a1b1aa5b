//! The packaged game. The editor's Play button looks for this program by the name `executor`.

mod play;

use clap::Parser;
use fyrox_homing_cli::Command;
use fyrox_homing_demo::DemoScripts;
use std::{path::PathBuf, process::ExitCode};

/// Plays the fyrox-homing example games. With a command, works on scenes with no window.
// The engine's own parser swallows errors and `--help`, so the arguments are parsed here.
#[derive(Parser)]
#[command(name = "executor", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    /// Play this scene instead of showing the menu
    #[arg(short, long, value_name = "SCENE.rgs")]
    override_scene: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

fn main() -> ExitCode {
    let command_line = CommandLine::parse();
    match command_line.command {
        Some(command) => command.run(|engine| engine.add_plugin(DemoScripts)),
        None => play::run(command_line.override_scene.as_deref()),
    }
}
