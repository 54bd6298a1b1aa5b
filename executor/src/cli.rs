//! The command line. The engine's own parser swallows errors and `--help`, so it is not used.

use crate::{
    check, play,
    range::MOST_SECONDS,
    report::plot,
    simulate::{Job, Options},
    BadInput,
};
use clap::{Args, Parser, Subcommand};
use fyrox::core::log::Log;
use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

/// The exit status for a file or an argument that cannot be used.
pub const BAD_INPUT: u8 = 2;

/// Plays the fyrox-homing example games. With a command, works on scenes with no window.
#[derive(Parser)]
#[command(name = "executor", version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// Play this scene instead of showing the menu
    #[arg(short, long, value_name = "SCENE.rgs")]
    override_scene: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run scenes or range files as fast as possible, and report what happened
    Simulate(Simulate),
    /// Look for mistakes in scenes and prefabs. Exits 1 on errors and 2 on an unreadable file
    Check {
        /// Scenes and prefabs (.rgs), or folders of them
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print one JSON object per file
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args)]
struct Simulate {
    /// Scenes (.rgs) or range files (.toml)
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How long to run, at most 3600 [default: the range file's own, or 30 for a scene]
    #[arg(long, value_name = "N", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// The seed for spread, weave and decoys [default: the range file's own, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object per file
    #[arg(long)]
    json: bool,
    /// Add each rocket's and muzzle's pose on every tick to the JSON
    #[arg(long)]
    trace: bool,
    /// Draw the paths, walls and outcomes
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|it| (0.0..=MOST_SECONDS).contains(it));
    seconds.ok_or_else(|| format!("seconds must be a finite number from 0 to {MOST_SECONDS}"))
}

/// Prints a line. A reader that has closed its pipe has heard enough, and is no error.
pub(crate) fn say(line: impl Display) {
    let _ = writeln!(io::stdout().lock(), "{line}");
}

pub(crate) fn complain(fault: &BadInput) -> ExitCode {
    eprintln!("error: {fault}");
    ExitCode::from(BAD_INPUT)
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    // The engine logs four lines for every rigid-body rocket.
    Log::set_log_info(false);
    Log::enable_writing_to_stdout(false);
    match cli.command {
        None => play::run(cli.override_scene.as_deref()),
        Some(Command::Check { files, json }) => check::run(&files, json),
        Some(Command::Simulate(arguments)) => {
            simulate(&arguments).unwrap_or_else(|it| complain(&it))
        }
    }
}

fn simulate(arguments: &Simulate) -> Result<ExitCode, BadInput> {
    let Simulate { files, seconds, seed, json, trace, plot } = arguments;
    // Nothing runs unless everything can. A job holds an engine, so a long list is read twice.
    let faults: Vec<_> =
        files.iter().filter(|_| files.len() > 1).filter_map(|it| Job::read(it).err()).collect();
    if let Some(status) = faults.iter().map(complain).reduce(|first, _| first) {
        return Ok(status);
    }
    let is_svg = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
    if let Some(path) = plot.as_ref().filter(|path| !is_svg(path)) {
        return Err(BadInput::new(path, "the name given to --plot must end in .svg."));
    }

    let options = Options { seconds: *seconds, seed: *seed, traces: *trace || plot.is_some() };
    let mut runs = Vec::new();
    for file in files {
        let mut run = Job::read(file)?.run(options);
        run.report.warnings.iter().for_each(|it| eprintln!("warning: {}: {it}", file.display()));
        let unasked = run.report.trace.take_if(|_| !trace);
        match json {
            true => say(serde_json::to_string(&run.report).expect("a report has only text keys")),
            false => say(run.report.to_string().trim_end()),
        }
        run.report.trace = run.report.trace.or(unasked);
        runs.extend(plot.is_some().then_some(run));
    }
    if let Some(path) = plot {
        let written = std::fs::write(path, plot::svg(&runs));
        written.map_err(|error| {
            BadInput::new(path, format!("the plot cannot be written: {error}."))
        })?;
    }
    Ok(ExitCode::SUCCESS)
}
