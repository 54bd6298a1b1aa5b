//! Gives a launcher a rocket prefab that no other fires.

use crate::starter::data_folder;
use fyrox::{
    asset::manager::ResourceManager,
    core::{pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_homing::Launcher;
use heck::ToSnakeCase;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Characters of a node's name that go into a file's.
const MAX_NAME: usize = 40;

/// The file of the rocket that a launcher fires.
pub fn file_of(
    graph: &Graph,
    node: Handle<Node>,
    slot: usize,
    resources: &ResourceManager,
) -> Result<PathBuf, String> {
    let launcher =
        graph.try_get_node(node).ok().and_then(|holder| holder.script(slot)?.cast::<Launcher>());
    let rocket = launcher
        .and_then(|launcher| launcher.rocket.as_ref())
        .ok_or("Give the Launcher a Rocket first.")?;
    let file = resources.resource_path(rocket.as_ref()).filter(|path| path.exists());
    Ok(file.ok_or("The file of its Rocket is missing. Choose another.")?)
}

/// Copies a prefab to a new file that is named after its owner.
pub fn copy(file: &Path, owner: &str, resources: &ResourceManager) -> Result<PathBuf, String> {
    let owner: String = owner.chars().take(MAX_NAME).collect();
    let folder = data_folder(resources);
    let name = format!("{owner} rocket").to_snake_case();
    let candidates = (1..).map(|number| match number {
        1 => folder.join(format!("{name}.rgs")),
        _ => folder.join(format!("{name}_{number}.rgs")),
    });
    let copy =
        candidates.into_iter().find(|path| !path.exists()).expect("the numbers do not run out");
    let meta = format!("(resource_id: \"{}\")", Uuid::new_v4());
    fs::write(copy.with_extension("rgs.meta"), meta)
        .and_then(|()| fs::copy(file, &copy))
        .map_err(|error| format!("{} cannot be written: {error}", copy.display()))?;
    resources.update_or_load_registry();
    Ok(copy)
}
