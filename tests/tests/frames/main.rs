//! Draws effects with the real renderer, and compares the pixels. It needs a display.
//!
//! `cargo test --workspace --test frames -- [NAME]` runs the cases whose names hold NAME. With `FRAMES` set
//! to a folder, it saves each picture there.

mod cases;
mod studio;

use fyrox::event_loop::EventLoop;
use std::panic::{catch_unwind, AssertUnwindSafe};
use studio::Studio;

#[allow(deprecated)]
fn main() {
    let wanted = std::env::args().nth(1).unwrap_or_default();
    let mut failures = 0;
    let event_loop = EventLoop::new().expect("there is a display");
    let result = event_loop.run(|_, event_loop| {
        // The engine cannot open a second window, so the cases share one.
        let mut studio = Studio::open(event_loop);
        for (name, case) in cases::ALL.iter().filter(|(name, _)| name.contains(&wanted)) {
            studio.start_case(name);
            let has_passed = catch_unwind(AssertUnwindSafe(|| case(&mut studio))).is_ok();
            println!("{name}: {}", if has_passed { "ok" } else { "FAILED" });
            failures += i32::from(!has_passed);
        }
        // The engine closes its window before its graphics context, which the X server takes for an error.
        std::process::exit(failures);
    });
    result.expect("the event loop runs");
}
