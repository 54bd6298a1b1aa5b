//! Counting the lines that a test writes to the engine's log.
//!
//! The log is global and does not say which thread wrote a line, while tests run in parallel. So a
//! test that counts lines runs in a process of its own.

use fyrox::core::log::{Log, LogMessage};
use std::{
    any::type_name_of_val,
    env,
    process::Command,
    sync::mpsc::{channel, Receiver},
};

/// Set for the process that runs one test alone.
const IS_ALONE: &str = "HOMING_TEST_ALONE";

/// Runs the calling test again in a new process, where `body` has the log to itself. Call this
/// directly from the test function, with a closure.
pub fn with_own_log(body: impl FnOnce()) {
    if env::var_os(IS_ALONE).is_some() {
        return body();
    }

    // A closure's type is named "<crate>::<module>::<test>::{{closure}}".
    let (_, closure) = type_name_of_val(&body).split_once("::").unwrap();
    let test = closure.trim_end_matches("::{{closure}}");
    let output = Command::new(env::current_exe().unwrap())
        .args([test, "--exact"])
        .env(IS_ALONE, "1")
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && printed.contains(" 1 passed"), "{test}: {printed}");
}

/// The lines logged since this was made.
pub struct LogLines {
    /// None when other tests share the log.
    receiver: Option<Receiver<LogMessage>>,
    lines: Vec<String>,
}

impl LogLines {
    pub fn from_now() -> Self {
        let receiver = env::var_os(IS_ALONE).map(|_| {
            let (sender, receiver) = channel();
            Log::add_listener(sender);
            receiver
        });
        Self { receiver, lines: Vec::new() }
    }

    /// The lines that have every one of `words`.
    #[track_caller]
    pub fn containing(&mut self, words: &[&str]) -> Vec<&String> {
        let receiver = self.receiver.as_ref().expect("wrap the test in `with_own_log`");
        self.lines.extend(receiver.try_iter().map(|message| message.content));
        self.lines.iter().filter(|line| words.iter().all(|word| line.contains(word))).collect()
    }
}
