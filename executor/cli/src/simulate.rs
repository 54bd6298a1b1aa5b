//! The `simulate` command: runs scenes and range files with no window.

use crate::{
    assets::project_root,
    error::BadInput,
    headless::{AddPlugins, Headless},
    range,
    report::{Recorder, Report},
    unknown_scripts::UnknownScripts,
};
use fyrox::scene::Scene;
use fyrox_homing_tools::{inspect, Space, Vec3};
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    collections::BTreeMap,
    path::Path,
    time::{Duration, Instant},
};

/// What the command line can change about a run.
#[derive(Debug, Default, Clone, Copy)]
pub struct Options {
    /// Replaces the file's length.
    pub seconds: Option<f64>,
    /// Replaces the file's seed.
    pub seed: Option<u64>,
    /// Records poses too.
    pub traces: bool,
}

/// A finished run, with what a plot needs.
pub struct Run {
    /// What happened.
    pub report: Report,
    /// 2D or 3D.
    pub space: Space,
    /// The corners of each wall. Empty without traces.
    pub scenery: Vec<[Vec3; 8]>,
    /// Where each target went. Empty without traces.
    pub target_paths: BTreeMap<String, Vec<Vec3>>,
}

/// A file that has been read and is ready to run.
pub struct Job {
    file: String,
    engine: Headless,
    scene: Scene,
    space: Option<Space>,
    seconds: f64,
    tick_rate: f64,
    seed: u64,
    problems: Vec<String>,
    notes: Vec<String>,
}

fn new_engine(root: Option<&Path>, add_plugins: AddPlugins) -> Headless {
    let mut engine = Headless::for_game(root.map(Path::to_owned), add_plugins);
    // The report needs every event, even if 100,000 rockets launch, lock and end in one tick.
    let plugin = engine.plugin_mut();
    *plugin = std::mem::take(plugin).with_event_capacity(1 << 21);
    engine
}

impl Job {
    /// Reads a `.toml` range file or a `.rgs` scene.
    pub fn read(
        file: &Path,
        unknown_scripts: UnknownScripts,
        add_plugins: AddPlugins,
    ) -> Result<Self, BadInput> {
        let root = project_root(Some(file));
        let engine = new_engine(root.as_deref(), add_plugins);
        let name = file.display().to_string();
        let extension =
            file.extension().map(|extension| extension.to_string_lossy().to_lowercase());
        match extension.as_deref() {
            Some("toml") => {
                Ok(Self::of_range(name, range::read(file, root.as_deref(), &engine)?, engine))
            }
            Some("rgs") => {
                let (scene, findings) = crate::check::load_to_run(&engine, file, unknown_scripts)?;
                let mut problems = Vec::new();
                let mut notes = Vec::new();
                for finding in findings {
                    if unknown_scripts.is_note(&finding) {
                        notes.push(finding.message);
                    } else {
                        problems.push(finding.message);
                    }
                }
                Ok(Self {
                    file: name,
                    engine,
                    scene,
                    space: None,
                    seconds: 30.0,
                    tick_rate: 60.0,
                    seed: 1,
                    problems,
                    notes,
                })
            }
            _ => Err(BadInput::new(file, "it must be a scene (.rgs) or a range file (.toml).")),
        }
    }

    /// Reads the text of a range file.
    pub fn parse(text: &str, root: Option<&Path>) -> Result<Self, String> {
        let engine = new_engine(root, &|_| {});
        let range = range::parse(text, root.map(Path::to_owned).as_slice(), &engine)?;
        Ok(Self::of_range(String::new(), range, engine))
    }

    fn of_range(file: String, range: range::Range, engine: Headless) -> Self {
        let range::Range { scene, space, seconds, tick_rate, seed } = range;
        Self {
            file,
            engine,
            scene,
            space: Some(space),
            seconds,
            tick_rate,
            seed,
            problems: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Runs the simulation to its end.
    pub fn run(self, options: Options) -> Run {
        let Self { file, mut engine, mut scene, tick_rate, mut problems, notes, .. } = self;
        let seconds = options.seconds.unwrap_or(self.seconds);
        engine.plugin_mut().set_seed(options.seed.unwrap_or(self.seed));
        let overview = options.traces.then(|| inspect::overview(&scene.graph));
        let mut recorder = Recorder::new(&mut scene.graph, options.traces);
        let handle = engine.start(scene);

        let ticks = (seconds * tick_rate - 1e-6).ceil().max(0.0) as u64;
        let started = Instant::now();
        let mut bar = None;
        for tick in 0..ticks {
            engine.step((1.0 / tick_rate) as f32);
            recorder.record(
                tick as f64 / tick_rate,
                &engine.engine.scenes[handle].graph,
                engine.plugin(),
            );
            if started.elapsed() > Duration::from_secs(1) {
                bar.get_or_insert_with(|| progress_bar(&file, ticks)).set_position(tick);
            }
        }
        if let Some(bar) = bar {
            bar.finish_and_clear();
        }

        let (mut report, target_paths) = recorder.finish();
        problems.extend(engine.plugin().warnings(handle).map(str::to_owned));
        report.file = file;
        report.seconds = seconds;
        report.warnings = problems;
        report.notes = notes;
        let space =
            self.space.or(overview.as_ref().map(|overview| overview.space)).unwrap_or_default();
        Run {
            report,
            space,
            scenery: overview.map(|overview| overview.scenery).unwrap_or_default(),
            target_paths,
        }
    }
}

/// The bar is drawn on standard error, and only if that is a terminal.
fn progress_bar(file: &str, ticks: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}");
    ProgressBar::new(ticks)
        .with_style(style.expect("the template is valid"))
        .with_message(file.to_owned())
}
