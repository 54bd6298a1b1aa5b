//! The packaged game, and the `simulate` and `check` commands.

pub mod assets;
pub mod check;
pub mod cli;
pub mod headless;
mod play;
pub mod range;
pub mod report;
pub mod simulate;

use std::path::{Path, PathBuf};

/// Something wrong with a file that the user named.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", file.display())]
pub struct BadInput {
    /// The file.
    pub file: PathBuf,
    /// The cause and the remedy.
    pub problem: String,
}

impl BadInput {
    /// Blames `file` for `problem`.
    pub fn new(file: &Path, problem: impl ToString) -> Self {
        Self { file: file.to_owned(), problem: problem.to_string() }
    }
}
