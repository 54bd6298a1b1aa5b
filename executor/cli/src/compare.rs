//! Reads the reports that `simulate --compare` is given.

use crate::{error::BadInput, report::Spread};
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
};

const MAX_BYTES: u64 = 1 << 30;

/// Earlier reports, each with the file that it was of.
pub struct OldReports {
    path: PathBuf,
    reports: Vec<(PathBuf, Spread)>,
}

impl OldReports {
    pub fn read(path: &Path) -> Result<Self, BadInput> {
        let bad = |cause: String| {
            BadInput::new(path, format!("{cause}. Make it with `simulate --json FILE > OLD.json`."))
        };
        let unreadable = |error| bad(format!("it cannot be read ({error})"));
        if fs::metadata(path).map_err(unreadable)?.len() > MAX_BYTES {
            return Err(bad("it is larger than 1 GB, the most that is allowed".into()));
        }
        let bytes = fs::read(path).map_err(unreadable)?;
        // PowerShell's `>` writes UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let mut reports = Vec::new();
        for report in serde_json::Deserializer::from_str(&text).into_iter::<Value>() {
            let report = report.map_err(|error| bad(format!("it is not JSON ({error})")))?;
            let file = report["file"].as_str().filter(|_| report["summary"].is_object());
            reports.push((
                plain(file.ok_or_else(|| bad("it is not a report".into()))?),
                Spread::of_report(&report),
            ));
        }
        if reports.is_empty() {
            return Err(bad("it is empty".into()));
        }
        Ok(Self { path: path.to_owned(), reports })
    }

    /// The report of a file. If there is one report and `is_alone`, it may be of another name.
    pub fn of(&self, file: &Path, is_alone: bool) -> Result<&Spread, BadInput> {
        let wanted = plain(&file.to_string_lossy());
        let found = self
            .reports
            .iter()
            .find(|(other, _)| *other == wanted || is_alone && self.reports.len() == 1);
        let problem = || {
            format!("it has no report of {}. Make it again with the same files.", file.display())
        };
        Ok(&found.ok_or_else(|| BadInput::new(&self.path, problem()))?.1)
    }
}

/// A report may have been made on another system.
fn plain(path: &str) -> PathBuf {
    path.replace('\\', "/").trim_start_matches("./").into()
}
