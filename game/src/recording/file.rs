//! A recording's file: a first line that says what it is, and then JSON.

// In a browser the thread and the file are refused with errors, which are handled, and the clock
// is read only on that thread.
#![allow(clippy::disallowed_types)]

use super::format::Recording;
use fyrox::core::log::Log;
use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
    thread::{Builder, JoinHandle},
    time::Instant,
};

/// A game that is started with this variable set records to the file that it names.
pub const RECORDING_VARIABLE: &str = "FYROX_HOMING_RECORDING";
const SIGNATURE: &str = "fyrox-homing recording ";
const VERSION: &str = "1";
const MAX_FILE_BYTES: u64 = 256 << 20;
/// Game seconds between two writes at least. The editor stops a game by killing it, so the file cannot wait for the end.
const MIN_INTERVAL: f32 = 2.0;
/// Writing may take up this share of another core.
const WRITING_SHARE: f32 = 0.02;

impl Recording {
    /// A game that is killed meanwhile leaves the former file whole.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let unfinished = path.with_extension("unfinished");
        let mut file = BufWriter::new(File::create(&unfinished)?);
        writeln!(file, "{SIGNATURE}{VERSION}")?;
        serde_json::to_writer(&mut file, self)?;
        file.into_inner()?;
        fs::rename(unfinished, path)
    }

    /// The error names the file, the cause and the remedy.
    pub fn load(path: &Path) -> Result<Self, String> {
        let bad = |problem: &str| format!("{}: {problem}", path.display());
        let unreadable =
            |error| bad(&format!("it cannot be read ({error}). Run the game with recording on."));
        let mut file = File::open(path).map_err(unreadable)?;
        let mut bytes = Vec::new();
        Read::by_ref(&mut file)
            .take(SIGNATURE.len() as u64)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        if bytes != SIGNATURE.as_bytes() {
            return Err(bad("it is not a recording. Choose the file that the game recorded to."));
        }
        if file.metadata().map_err(unreadable)?.len() > MAX_FILE_BYTES {
            return Err(bad("it is over 256 MB, which no recording is. Record the game again."));
        }
        let damaged = |cause: &dyn ToString| {
            bad(&format!(
                "it is cut short or damaged ({}). Record the game again.",
                cause.to_string()
            ))
        };
        let text = io::read_to_string(file).map_err(|error| damaged(&error))?;
        let (version, json) = text.split_once('\n').ok_or_else(|| damaged(&"it has one line"))?;
        if version.trim() != VERSION {
            return Err(bad("another version of fyrox-homing made it. Build the game and the editor with the same one, and record again."));
        }
        let recording: Self = serde_json::from_str(json).map_err(|error| damaged(&error))?;
        if recording.moments.is_empty()
            || !recording.moments.iter().map(|moment| moment.time).is_sorted()
        {
            return Err(damaged(&"its moments are missing or out of order"));
        }
        Ok(recording)
    }
}

/// Keeps a file up to date with a recording, from another thread.
#[derive(Debug)]
pub struct RecordingWriter {
    path: PathBuf,
    /// Gives the seconds that the write took, or None if it failed.
    writing: Option<JoinHandle<Option<f32>>>,
    written_at: f32,
    interval: f32,
}

fn save_or_warn(recording: &Recording, path: &Path) -> Option<()> {
    let warn = |error| {
        Log::warn(format!(
            "The recording {} cannot be written ({error}). Give a file in a folder that exists.",
            path.display()
        ))
    };
    recording.save(path).map_err(warn).ok()
}

impl RecordingWriter {
    pub fn new(path: PathBuf) -> Self {
        Self { path, writing: None, written_at: 0.0, interval: MIN_INTERVAL }
    }

    fn wait(&mut self) {
        if let Some(writing) = self.writing.take() {
            let seconds = writing.join().ok().flatten().unwrap_or(f32::INFINITY);
            self.interval = (seconds / WRITING_SHARE).max(MIN_INTERVAL);
        }
    }

    /// Starts a write if one is due at `time`.
    pub fn keep_up(&mut self, recording: &Recording, time: f32) {
        if self.writing.as_ref().is_some_and(|writing| !writing.is_finished()) {
            return;
        }
        self.wait();
        if time >= self.written_at + self.interval {
            self.written_at = time;
            let (recording, path) = (recording.clone(), self.path.clone());
            let write = move || {
                let started = Instant::now();
                save_or_warn(&recording, &path).map(|()| started.elapsed().as_secs_f32())
            };
            // A browser has neither threads nor files.
            self.writing = Builder::new().spawn(write).ok();
        }
    }

    pub fn finish(&mut self, recording: &Recording) {
        self.wait();
        if self.interval.is_finite() && !recording.moments.is_empty() {
            save_or_warn(recording, &self.path);
        }
    }
}
