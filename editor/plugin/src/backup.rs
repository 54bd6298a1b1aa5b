//! Keeps a copy of a scene that would lose scripts on saving.

use fyrox::core::log::Log;
use fyrox_homing_tools::check::unregistered_scripts;
use fyroxed_base::Editor;
use std::path::Path;

/// Saving would lose the scripts that the engine dropped on loading, so the file is copied first.
pub fn back_up_if_scripts_would_be_lost(path: &Path, editor: &Editor) {
    let file = std::fs::read(path).unwrap_or_default();
    let known = &editor.engine.serialization_context.script_constructors;
    if !unregistered_scripts(&file, known, &Default::default()).is_empty() {
        let copies = (1..).map(|number| path.with_extension(format!("rgs.{number}.bak")));
        let copy =
            copies.into_iter().find(|path| !path.exists()).expect("the numbers do not run out");
        Log::warn(match std::fs::write(&copy, file) {
            Ok(()) => format!(
                "{} had scripts that are not registered. They are kept in {}.",
                path.display(),
                copy.display()
            ),
            Err(error) => format!(
                "{} loses scripts that are not registered, and cannot be copied: {error}.",
                path.display()
            ),
        });
    }
}
