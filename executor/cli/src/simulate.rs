//! The `simulate` command: runs scenes and range files with no window.

use crate::{
    assets::project_root,
    error::BadInput,
    headless::{AddPlugins, Headless},
    range,
    report::{Recorder, Report},
    unknown_scripts::UnknownScripts,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene},
};
use fyrox_homing::{
    internal::{
        is_active, read_battle,
        recording::{FlightRecorder, Recording},
    },
    EventReader, Waves,
};
use fyrox_homing_tools::{inspect, Space, Vec3};
use std::{collections::BTreeMap, ops::ControlFlow, path::Path};

/// How long a scene runs for, and at most one whose waves have an end.
const SCENE_SECONDS: f64 = 30.0;
const MAX_WAVES_SECONDS: f64 = 900.0;

/// What the command line can change about a run.
#[derive(Debug, Default, Clone, Copy)]
pub struct Options {
    /// Replaces the file's length.
    pub seconds: Option<f64>,
    /// Replaces the file's seed.
    pub seed: Option<u64>,
    /// Records poses too.
    pub traces: bool,
    /// Makes a flight recording too.
    pub records: bool,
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
    /// Empty unless it was asked for.
    pub recording: Recording,
}

/// A file that has been read and is ready to run.
pub struct Job {
    file: String,
    engine: Headless,
    scene: Scene,
    space: Option<Space>,
    /// None for a scene.
    seconds: Option<f64>,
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
                Ok(Self { problems, notes, ..Self::of_scene(name, scene, engine) })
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

    /// Reads a scene that is not in a file, from the bytes that its file would have.
    pub fn of_bytes(
        name: &str,
        bytes: &[u8],
        root: Option<&Path>,
        add_plugins: AddPlugins,
    ) -> Result<Self, String> {
        let engine = new_engine(root, add_plugins);
        Ok(Self::of_scene(name.to_owned(), engine.load_bytes(bytes)?, engine))
    }

    fn of_scene(file: String, scene: Scene, engine: Headless) -> Self {
        Self {
            file,
            engine,
            scene,
            space: None,
            seconds: None,
            tick_rate: 60.0,
            seed: 1,
            problems: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The seed that it runs with unless it is given another.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    fn of_range(file: String, range: range::Range, engine: Headless) -> Self {
        let range::Range { scene, space, seconds, tick_rate, seed } = range;
        Self {
            file,
            engine,
            scene,
            space: Some(space),
            seconds: Some(seconds),
            tick_rate,
            seed,
            problems: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Runs the simulation to its end.
    pub fn run(self, options: Options) -> Run {
        self.run_watched(options, |_| ControlFlow::Continue(()))
    }

    /// `watch` is told on each tick what share of the run is done, and can stop it.
    pub fn run_watched(
        self,
        options: Options,
        mut watch: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Run {
        let Self { file, mut engine, mut scene, tick_rate, mut problems, notes, .. } = self;
        let ending = ending_waves(&scene.graph);
        let limit = options.seconds.or(self.seconds);
        let mut seconds =
            limit.unwrap_or(if ending.is_empty() { SCENE_SECONDS } else { MAX_WAVES_SECONDS });
        engine.plugin_mut().set_seed(options.seed.unwrap_or(self.seed));
        let overview = options.traces.then(|| inspect::overview(&scene.graph));
        let mut recorder = Recorder::new(&mut scene.graph, options.traces);
        let (mut flight_recorder, mut reader) =
            (FlightRecorder::new(f32::INFINITY, None), EventReader::default());
        let handle = engine.start(scene);

        let ticks = (seconds * tick_rate - 1e-6).ceil().max(0.0) as u64;
        for tick in 0..ticks {
            engine.step((1.0 / tick_rate) as f32);
            let graph = &engine.engine.scenes[handle].graph;
            recorder.record(tick as f64 / tick_rate, graph, engine.plugin());
            let mut share = (tick + 1) as f32 / ticks as f32;
            if limit.is_none() && !ending.is_empty() {
                share = share.max(share_of_waves(graph, &ending));
            }
            let is_last = watch(share).is_break() || share >= 1.0;
            if options.records {
                read_battle(graph, |battle| {
                    flight_recorder.record(
                        graph,
                        battle,
                        engine.plugin().events(&mut reader),
                        is_last,
                    )
                });
            }
            if is_last {
                if tick + 1 < ticks {
                    seconds = (100.0 * (tick + 1) as f64 / tick_rate).round() / 100.0;
                }
                break;
            }
        }

        let (mut report, target_paths) = recorder.finish(tick_rate);
        let graph = &engine.engine.scenes[handle].graph;
        report.unfinished = graph
            .linear_iter()
            .filter_map(|node| node.try_get_script())
            .any(|waves: &Waves| !waves.has_ended());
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
            recording: std::mem::take(&mut flight_recorder.recording),
        }
    }
}

/// The Waves scripts that have a last wave, each with its number of waves.
fn ending_waves(graph: &Graph) -> Vec<(Handle<Node>, usize)> {
    let has_end =
        |node: &Node| node.try_get_script::<Waves>().is_some_and(|waves| waves.repeat.is_none());
    let ending =
        graph.pair_iter().filter(|(node, holder)| has_end(holder) && is_active(graph, *node));
    ending
        .map(|(node, _)| (node, Waves::waves(graph, node).len()))
        .filter(|(_, count)| *count > 0)
        .collect()
}

/// Waves that the game has stopped count as over.
fn share_of_waves(graph: &Graph, ending: &[(Handle<Node>, usize)]) -> f32 {
    let share = |&(node, count): &(Handle<Node>, usize)| {
        let waves = graph
            .try_get_node(node)
            .ok()
            .filter(|_| is_active(graph, node))?
            .try_get_script::<Waves>()?;
        (!waves.has_ended()).then(|| (waves.cleared() as f32 / count as f32).min(0.99))
    };
    ending.iter().filter_map(share).fold(1.0, f32::min)
}
