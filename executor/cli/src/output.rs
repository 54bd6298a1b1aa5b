//! Printing to the terminal.

use crate::error::BadInput;
use fyrox::core::log::Log;
use std::{
    fmt::Display,
    io::{self, Write},
};

/// Prints a line. Unlike `println!`, this does not panic when the reader has closed its pipe.
pub fn print_line(line: impl Display) {
    let _ = writeln!(io::stdout().lock(), "{line}");
}

/// Prints an error on standard error.
pub fn print_error(error: &BadInput) {
    eprintln!("error: {error}");
}

/// Keeps the engine's log off standard output, where it would mix with the reports.
pub fn silence_engine_log() {
    // The engine logs four lines for every rigid-body rocket.
    Log::set_log_info(false);
    Log::enable_writing_to_stdout(false);
}
