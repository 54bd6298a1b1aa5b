//! Plays the open level on another thread, as `simulate` does, and keeps what came of it.
#![allow(missing_docs)]

use fyrox::{
    core::{log::Log, parking_lot::Mutex},
    engine::{Engine, SerializationContext},
    script::constructor::ScriptConstructor,
};
use fyrox_homing::internal::recording::{Id, Recording};
use fyrox_homing_cli::{
    report::Report,
    simulate::{Job, Options, Run},
};
use fyrox_homing_tools::replay::Replay;
use std::{
    ops::ControlFlow,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Instant,
};

/// Adds a game's plugins to the engine of a run.
pub type AddPlugins = Arc<dyn Fn(&mut Engine) + Send + Sync>;

/// Dropping it stops the run.
struct Running {
    /// The share that is done. The run goes on only while this side holds it too.
    progress: Arc<Mutex<f32>>,
    thread: JoinHandle<Result<Run, String>>,
    started: Instant,
}

#[derive(Default)]
pub struct PlayTest {
    running: Option<Running>,
    pub report: Option<Report>,
    /// The report of the run before the last edit.
    before: Option<Report>,
    /// The scene has been edited since the last run began, or between that run and the one before.
    is_stale: bool,
    follows_edit: bool,
    /// How many times as fast as real time the last run was.
    pace: f64,
    pub problem: String,
    pub replay: Option<Replay>,
    pub time: f32,
    pub is_playing: bool,
    pub picked: Id,
}

/// Lets a run's engine make the scripts that the editor can, for a game that has not given its plugins.
fn borrow_scripts(from: &Arc<SerializationContext>, engine: &mut Engine) {
    let known: Vec<_> = from
        .script_constructors
        .map()
        .iter()
        .map(|(id, it)| (*id, it.name.clone(), it.source_path, it.assembly_name))
        .collect();
    for (id, name, source_path, assembly_name) in known {
        let from = from.clone();
        let constructor = Box::new(move || {
            from.script_constructors.try_create(&id).expect("the editor still knows the script")
        });
        engine
            .serialization_context
            .script_constructors
            .map()
            .entry(id)
            .or_insert(ScriptConstructor { constructor, name, source_path, assembly_name });
    }
}

/// The engine logs four lines for each rigid-body rocket, which would bury the editor's log.
struct QuietLog(bool);

impl QuietLog {
    fn begin() -> Option<Self> {
        let was_on = Log::is_logging_info();
        Log::set_log_info(false);
        was_on.then_some(Self(was_on))
    }
}

impl Drop for QuietLog {
    fn drop(&mut self) {
        Log::set_log_info(self.0);
    }
}

impl PlayTest {
    /// `scene` is what the level's file would hold.
    pub fn start(
        &mut self,
        scene: Vec<u8>,
        scripts: Arc<SerializationContext>,
        add_plugins: Option<AddPlugins>,
    ) {
        let progress = Arc::new(Mutex::new(0.0));
        let watched = Arc::downgrade(&progress);
        let run = move || {
            let _quiet = QuietLog::begin();
            let prepare = |engine: &mut Engine| {
                add_plugins.iter().for_each(|add| add(engine));
                borrow_scripts(&scripts, engine);
            };
            let job = Job::of_bytes(
                "The level",
                &scene,
                std::env::current_dir().ok().as_deref(),
                &prepare,
            )
            .map_err(|cause| format!("The level cannot be run: {cause}"))?;
            Ok(job.run_watched(Options { records: true, ..Options::default() }, |share| {
                match watched.upgrade() {
                    Some(progress) => {
                        *progress.lock() = share;
                        ControlFlow::Continue(())
                    }
                    None => ControlFlow::Break(()),
                }
            }))
        };
        self.running =
            Some(Running { progress, thread: thread::spawn(run), started: Instant::now() });
        self.follows_edit |= std::mem::take(&mut self.is_stale);
        self.problem.clear();
    }

    pub fn cancel(&mut self) {
        self.is_stale |= self.running.take().is_some() && self.follows_edit;
    }

    pub fn mark_edited(&mut self) {
        self.is_stale = true;
    }

    /// The share that is done of a run that is going on.
    pub fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|running| *running.progress.lock())
    }

    /// Shows a recording, at its end.
    pub fn show(&mut self, recording: Recording) {
        let replay = self.replay.insert(Replay { recording });
        (self.time, self.is_playing, self.picked) = (replay.span()[1], false, Id::default());
        self.problem.clear();
    }

    /// `seconds` have gone by since the last frame.
    pub fn update(&mut self, seconds: f32) {
        if let Some(Running { thread, started, .. }) =
            self.running.take_if(|running| running.thread.is_finished())
        {
            let stopped = "One of the game's scripts panicked. If it needs the game's plugin, give that with \
                           fyrox_homing_editor::play_with in the editor's main.rs.";
            match thread.join().unwrap_or_else(|_| Err(stopped.to_owned())) {
                Ok(run) => {
                    self.pace = run.report.seconds / started.elapsed().as_secs_f64();
                    let former = self.report.replace(run.report);
                    if std::mem::take(&mut self.follows_edit) {
                        self.before = former;
                    }
                    self.show(run.recording);
                }
                Err(problem) => self.problem = problem,
            }
        }
        if let (Some(replay), true) = (&self.replay, self.is_playing) {
            self.time = (self.time + seconds).min(replay.span()[1]);
            self.is_playing = self.time < replay.span()[1];
        }
    }

    /// The last run's report, in words.
    pub fn summary(&self) -> String {
        let Some(report) = &self.report else {
            return String::new();
        };
        let verdict = |report: &Report| {
            report.verdict().unwrap_or_else(|| {
                format!(
                    "{} killed. Add Waves to see whether a defence holds.",
                    report.summary.kills
                )
            })
        };
        let mut lines = Vec::from_iter(
            self.is_stale.then(|| "The scene has changed since this run.".to_owned()),
        );
        lines.push(format!(
            "{} It lasted {:.0} s, and ran at {:.0} times real time.",
            verdict(report),
            report.seconds,
            self.pace
        ));
        lines.extend(report.warnings.iter().cloned());
        lines.extend(report.lines());
        if let Some(before) = &self.before {
            let changes = report.figures().changes_from(&before.figures());
            lines.push(format!("\nBefore the edit: {}", verdict(before)));
            lines.extend(changes.is_empty().then(|| "No figure has changed.".to_owned()));
            lines.extend(changes.iter().map(ToString::to_string));
        }
        lines.join("\n")
    }
}
