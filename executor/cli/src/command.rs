//! The commands' arguments, and running one.

use crate::{
    check,
    compare::OldReports,
    error::{BadInput, BAD_INPUT},
    headless::AddPlugins,
    output::{print_error, print_line, silence_engine_log},
    plot,
    range::MAX_SECONDS,
    report::Change,
    simulate::{Job, Options, Run},
    tune::{self, TuneArgs},
    unknown_scripts::UnknownScripts,
};
use clap::{Args, Parser, Subcommand};
use fyrox::engine::Engine;
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
    process::ExitCode,
    time::{Duration, Instant},
};

/// `check`, `simulate` or `tune`, with its arguments.
#[derive(Debug, Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Run scenes or range files as fast as possible, and report what happened
    Simulate(SimulateArgs),
    /// Look for mistakes in scenes and prefabs. Exits 1 on errors and 2 on an unreadable file
    Check(CheckArgs),
    /// Say what a turret or rocket does, and find settings that meet a goal. Exits 1 if none do
    Tune(TuneArgs),
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// Scenes and prefabs (.rgs), or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object per file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scripts: ScriptArgs,
}

#[derive(Debug, Args)]
pub struct SimulateArgs {
    /// Scenes (.rgs) or range files (.toml)
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How long to run, at most 3600 [default: the range file's own. A scene runs until its waves end, or else for 30]
    #[arg(long, value_name = "N", value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// The seed for spread, weave and decoys [default: the range file's own, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Repeat it with this many seeds, at most 1000, and give the spread
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1000))]
    runs: Option<u64>,
    /// Show what has changed since a report that --json printed. Exits 1 if more enemies leak
    #[arg(long, value_name = "OLD.json")]
    compare: Option<PathBuf>,
    /// Print one JSON object per file
    #[arg(long)]
    json: bool,
    /// Add each rocket's and muzzle's pose on every tick to the JSON
    #[arg(long)]
    trace: bool,
    /// Draw the paths, walls and outcomes
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    scripts: ScriptArgs,
}

#[derive(Debug, Args)]
struct ScriptArgs {
    /// Report a script that this executor does not know as a note, and not as a problem
    #[arg(long)]
    ignore_unknown_scripts: bool,
}

impl ScriptArgs {
    fn unknown(&self) -> UnknownScripts {
        if self.ignore_unknown_scripts {
            UnknownScripts::Ignore
        } else {
            UnknownScripts::Report
        }
    }
}

fn parse_seconds(text: &str) -> Result<f64, String> {
    match text.parse() {
        Ok(seconds) if (0.0..=MAX_SECONDS).contains(&seconds) => Ok(seconds),
        _ => Err(format!("seconds must be a finite number from 0 to {MAX_SECONDS}")),
    }
}

/// If the program's first argument is `check`, `simulate` or `tune`, runs that command and exits with its
/// status. Otherwise returns, and the game starts as usual.
///
/// Call this before opening a window. See [`Command::run`] for `add_plugins`.
pub fn run_if_requested(add_plugins: impl Fn(&mut Engine)) {
    #[derive(Parser)]
    struct CommandLine {
        #[command(subcommand)]
        command: Command,
    }

    // Any other arguments are the game's own, so they must not reach this parser.
    let first_argument = std::env::args_os().nth(1).unwrap_or_default();
    if first_argument.to_str().is_some_and(Command::has_subcommand) {
        let status = CommandLine::parse().command.exit_status(&add_plugins);
        std::process::exit(status.into());
    }
}

impl Command {
    /// Runs the command, and returns the status that the program should exit with.
    ///
    /// `add_plugins` adds the game's plugins to each engine that the command makes. A default
    /// `HomingPlugin` is added unless `add_plugins` adds one. The plugins register their scripts,
    /// and scripts can reach them, but their `init` and `update` are not called.
    pub fn run(&self, add_plugins: impl Fn(&mut Engine)) -> ExitCode {
        self.exit_status(&add_plugins).into()
    }

    fn exit_status(&self, add_plugins: AddPlugins) -> u8 {
        silence_engine_log();
        match self {
            Self::Check(args) => {
                check::run(&args.files, args.json, args.scripts.unknown(), add_plugins)
            }
            Self::Tune(args) => {
                tune::run(args, add_plugins).inspect_err(print_error).unwrap_or(BAD_INPUT)
            }
            Self::Simulate(args) => match simulate(args, add_plugins) {
                Ok(status) => status,
                Err(errors) => {
                    errors.iter().for_each(print_error);
                    BAD_INPUT
                }
            },
        }
    }
}

fn simulate(args: &SimulateArgs, add_plugins: AddPlugins) -> Result<u8, Vec<BadInput>> {
    // Nothing runs unless every file can. A job holds a whole engine, so with several files the
    // jobs are dropped here and read again one at a time.
    if args.files.len() > 1 {
        let errors: Vec<_> = args
            .files
            .iter()
            .filter_map(|file| Job::read(file, args.scripts.unknown(), add_plugins).err())
            .collect();
        if !errors.is_empty() {
            return Err(errors);
        }
    }
    run_files(args, add_plugins).map_err(|error| vec![error])
}

/// Runs a file with each seed. The first run is returned, with the spread of them all.
fn run_seeds(file: &Path, args: &SimulateArgs, add_plugins: AddPlugins) -> Result<Run, BadInput> {
    const STEPS: u64 = 1000;
    let runs = args.runs.unwrap_or(1);
    let (started, mut bar) = (Instant::now(), None);
    let mut run = |index: u64| {
        let job = Job::read(file, args.scripts.unknown(), add_plugins)?;
        let options = Options {
            seconds: args.seconds,
            seed: Some(args.seed.unwrap_or(job.seed()).wrapping_add(index)),
            traces: index == 0 && (args.trace || args.plot.is_some()),
            records: false,
        };
        Ok(job.run_watched(options, |share| {
            if started.elapsed() > Duration::from_secs(1) {
                let bar = bar.get_or_insert_with(|| progress_bar(file, runs * STEPS));
                bar.set_position(index * STEPS + (share * STEPS as f32) as u64);
            }
            ControlFlow::Continue(())
        }))
    };
    let mut first: Run = run(0)?;
    let mut spread = first.report.figures();
    for index in 1..runs {
        spread.add(&run(index)?.report.figures());
    }
    first.report.spread = args.runs.map(|_| spread);
    Ok(first)
}

/// The bar is drawn on standard error, and only if that is a terminal. It is cleared when it is dropped.
fn progress_bar(file: &Path, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}");
    ProgressBar::new(length)
        .with_style(style.expect("the template is valid"))
        .with_message(file.display().to_string())
}

fn run_files(args: &SimulateArgs, add_plugins: AddPlugins) -> Result<u8, BadInput> {
    if let Some(path) = args.plot.as_ref().filter(|path| !is_svg(path)) {
        return Err(BadInput::new(path, "the name given to --plot must end in .svg."));
    }

    let old = args.compare.as_deref().map(OldReports::read).transpose()?;
    let before =
        |file: &PathBuf| old.as_ref().map(|old| old.of(file, args.files.len() == 1)).transpose();
    let before = args.files.iter().map(before).collect::<Result<Vec<_>, _>>()?;
    let mut runs_to_plot = Vec::new();
    let mut leaks_more = false;
    for (file, before) in args.files.iter().zip(before) {
        let mut run = run_seeds(file, args, add_plugins)?;
        run.report.changes = before.map(|before| run.report.figures().changes_from(before));
        leaks_more |= run.report.changes.iter().flatten().any(Change::is_more_leaks);
        for note in &run.report.notes {
            eprintln!("note: {}: {note}", file.display());
        }
        for warning in &run.report.warnings {
            eprintln!("warning: {}: {warning}", file.display());
        }

        // A trace that was recorded only for the plot stays out of the printed report.
        let trace_for_plot = run.report.trace.take_if(|_| !args.trace);
        if args.json {
            print_line(serde_json::to_string(&run.report).expect("a report has only text keys"));
        } else {
            print_line(run.report.to_string().trim_end());
        }
        if args.plot.is_some() {
            run.report.trace = run.report.trace.or(trace_for_plot);
            runs_to_plot.push(run);
        }
    }

    if let Some(path) = &args.plot {
        std::fs::write(path, plot::svg(&runs_to_plot)).map_err(|error| {
            BadInput::new(path, format!("the plot cannot be written: {error}."))
        })?;
    }
    Ok(leaks_more.into())
}

fn is_svg(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
}
