//! Faults that loading hides, found in the file itself.

use super::finding::{Code, Finding};
use fyrox::{
    graph::SceneGraph, scene::graph::Graph, script::constructor::ScriptConstructorContainer,
};
use fyrox_homing::internal::{scripts_in_file, ScriptInFile};

/// The scripts in a scene's file that `known` cannot make. `graph` was loaded from that file.
pub fn unregistered_scripts(
    file: &[u8],
    known: &ScriptConstructorContainer,
    graph: &Graph,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for ScriptInFile { id, node_name } in
        scripts_in_file(file).into_iter().filter(|script| !known.map().contains_key(&script.id))
    {
        findings.push(Finding {
            code: Code::UnregisteredScript,
            node: graph.find_by_name_from_root(&node_name).map(|(node, _)| node).unwrap_or_default(),
            message: format!(
                "Node \"{node_name}\": its script {id} is not registered, so the engine drops it and \
                 any after it, and saving would lose them. Add the plugin that registers it, then \
                 open the file again."
            ),
            node_name,
            fix: None, other_fix: None,
        });
    }
    findings
}
