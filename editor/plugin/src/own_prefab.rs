//! Gives a script a rocket or an effect prefab that no other uses.

use crate::{action::PrefabSlot, starter::data_folder};
use fyrox::{
    asset::manager::ResourceManager,
    core::{pool::Handle, reflect::ResolvePath, uuid::Uuid, variable::InheritableVariable},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
};
use fyrox_homing_tools::fields::{shown_fields, ShownField};
use heck::ToSnakeCase;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Characters of a node's name that go into a file's.
const MAX_NAME: usize = 40;

/// The type of a script's field that holds a prefab.
pub type PrefabField = InheritableVariable<Option<ModelResource>>;

/// A field of a script, by its place among those that are shown, and the file of the prefab in it.
pub fn file_of(
    graph: &Graph,
    node: Handle<Node>,
    PrefabSlot { slot, field }: PrefabSlot,
    resources: &ResourceManager,
) -> Result<(ShownField, PathBuf), String> {
    let script = graph.try_get_node(node).ok().and_then(|holder| holder.script(slot));
    let script = script.ok_or("Select the node again.")?;
    let shown = shown_fields(script).into_iter().nth(field).ok_or("Select the node again.")?;
    let mut prefab = None;
    script.get_resolve_path::<Option<ModelResource>>(&shown.path, &mut |found| {
        prefab = found.ok().and_then(Clone::clone)
    });
    let label = &shown.label;
    let prefab = prefab.ok_or(format!("{label} is empty. Drag a prefab onto it first."))?;
    let file = resources.resource_path(prefab.as_ref()).filter(|path| path.exists());
    let file = file.ok_or(format!("The file of {label} is missing. Choose another."))?;
    Ok((shown, file))
}

/// Copies a prefab to a new file that is named after its owner and its field.
pub fn copy(
    file: &Path,
    owner: &str,
    field: &str,
    resources: &ResourceManager,
) -> Result<PathBuf, String> {
    let owner: String = owner.chars().take(MAX_NAME).collect();
    let folder = data_folder(resources);
    let name = format!("{owner} {field}").to_snake_case();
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
