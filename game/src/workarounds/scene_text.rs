//! Loading drops a script that no plugin has registered, and says nothing. A visitor cannot list its
//! regions either, so the only way to find such scripts is to read the text form of the scene's file.

use fyrox::core::{visitor::Visitor, Uuid};
use std::borrow::Cow;

/// A script as a scene's file holds it.
#[derive(Debug, Clone, PartialEq)]
pub struct ScriptInFile {
    pub id: Uuid,
    pub node_name: String,
}

/// The text of a field in one line of a scene's text form.
fn field<'a>(line: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(line.split_once(start)?.1.split_once(end)?.0)
}

/// Every script in a scene's file, which may be text or binary. Empty if the file cannot be read.
pub fn scripts_in_file(file: &[u8]) -> Vec<ScriptInFile> {
    let text = if file.starts_with(b"FTAX") {
        String::from_utf8_lossy(file)
    } else {
        Cow::Owned(
            Visitor::load_from_memory(file)
                .map(|visitor| visitor.save_ascii_to_string())
                .unwrap_or_default(),
        )
    };
    // A visitor writes each region on a line of its own. Node types have ids too, but no ScriptData.
    let mut node_name = String::new();
    let mut scripts = Vec::new();
    for (line, first_inside) in text.lines().zip(text.lines().skip(2)) {
        if line.contains("IsResourceInstance<bool:") {
            node_name = field(line, "Name<str:\"", "\">").unwrap_or_default().replace("\\\"", "\"");
        }
        let id = field(line, "TypeUuid<uuid:", ">").and_then(|id| Uuid::parse_str(id).ok());
        if let (Some(id), true) = (id, first_inside.trim_start().starts_with("ScriptData")) {
            scripts.push(ScriptInFile { id, node_name: node_name.clone() });
        }
    }
    scripts
}
