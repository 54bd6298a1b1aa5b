//! How the files of earlier releases map onto today's types, and nothing else.
//!
//! Settings have kept their names, so only the state of a saved game needs converting. Formats 1 to 3
//! spread a script's state among its settings, where today it has a region of its own.

mod battle;
pub mod retired_scripts;
mod rocket;
mod scripts;

use fyrox::core::visitor::prelude::*;

/// Reads a value into `place`, and leaves that as it is if the file has none.
fn read_into(place: &mut impl Visit, name: &str, visitor: &mut Visitor) {
    let _ = place.visit(name, visitor);
}

/// A value, or its default if the file has none.
fn read<T: Visit + Default>(name: &str, visitor: &mut Visitor) -> T {
    let mut value = T::default();
    read_into(&mut value, name, visitor);
    value
}

/// Calls `act` inside a region, if the file has it.
fn within(name: &str, visitor: &mut Visitor, act: impl FnOnce(&mut Visitor)) {
    if let Ok(mut region) = visitor.enter_region(name) {
        act(&mut region);
    }
}

/// Calls `act` inside the region of a script that is being read, unless that has the region `today`.
fn within_old_script(today: &str, visitor: &mut Visitor, act: impl FnOnce(&mut Visitor)) {
    if visitor.is_reading() {
        within("Data", visitor, |script| {
            if !script.has_region(today) {
                act(script);
            }
        });
    }
}
