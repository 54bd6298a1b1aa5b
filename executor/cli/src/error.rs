//! The error for input that cannot be used.

use std::path::{Path, PathBuf};

/// The exit status for a file or an argument that cannot be used.
pub const BAD_INPUT: u8 = 2;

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
