//! Faults that loading hides, found in the file itself.

use super::finding::{Code, Finding};
use fyrox::{
    core::{uuid::Uuid, visitor::Visitor},
    graph::SceneGraph,
    scene::graph::Graph,
    script::constructor::ScriptConstructorContainer,
};

/// The text of a field in one line of a scene's text form.
fn field<'a>(line: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(line.split_once(start)?.1.split_once(end)?.0)
}

/// The scripts in a scene's file that `known` cannot make. `graph` was loaded from that file.
pub fn unregistered_scripts(
    file: &[u8],
    known: &ScriptConstructorContainer,
    graph: &Graph,
) -> Vec<Finding> {
    // A visitor cannot list its regions, but it writes each on a line of its own.
    let Ok(text) = Visitor::load_from_memory(file).map(|it| it.save_ascii_to_string()) else {
        return Vec::new();
    };
    let (mut node_name, mut findings) = (String::new(), Vec::new());
    for (line, first_inside) in text.lines().zip(text.lines().skip(2)) {
        if line.contains("IsResourceInstance<bool:") {
            node_name = field(line, "Name<str:\"", "\">").unwrap_or_default().replace("\\\"", "\"");
        }
        let id = field(line, "TypeUuid<uuid:", ">")
            .filter(|_| first_inside.trim_start().starts_with("ScriptData"));
        let Some(id) =
            id.and_then(|id| Uuid::parse_str(id).ok()).filter(|id| !known.map().contains_key(id))
        else {
            continue;
        };
        findings.push(Finding {
            code: Code::UnregisteredScript,
            node: graph.find_by_name_from_root(&node_name).map(|it| it.0).unwrap_or_default(),
            message: format!(
                "Node \"{node_name}\": its script {id} is not registered, so the engine drops it and \
                 any after it, and saving would lose them. Add the plugin that registers it, then \
                 open the file again."
            ),
            node_name: node_name.clone(),
            fix: None,
        });
    }
    findings
}
