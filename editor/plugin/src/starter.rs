//! Installs the starter prefabs into a game, and loads them from there.

use fyrox::{
    asset::manager::ResourceManager,
    core::{futures::executor::block_on, uuid::Uuid},
    resource::model::{Model, ModelResource},
};
use fyrox_homing_starter::FILES as STARTER;
use fyrox_homing_tools::Space;
use include_dir::{Dir, File};
use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

/// What [`install_starter_prefabs`] did.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Installed {
    /// The assets that were written, each with a `.meta` file.
    pub written: Vec<PathBuf>,
    /// How many were there already, perhaps changed, moved or renamed.
    pub kept: usize,
}

/// Each asset with its .meta file.
fn assets(folder: &'static Dir) -> Vec<[&'static File<'static>; 2]> {
    let metas = folder.files().filter(|file| is_meta(file.path()));
    let own =
        metas.filter_map(|meta| Some([STARTER.get_file(meta.path().with_extension(""))?, meta]));
    own.chain(folder.dirs().flat_map(assets)).collect()
}

fn is_meta(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "meta")
}

fn id_in(meta: &[u8]) -> Option<Uuid> {
    Uuid::try_parse_ascii(meta.split(|byte| *byte == b'"').nth(1)?).ok()
}

fn collect_ids(folder: &Path, ids: &mut HashSet<Uuid>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_type().is_ok_and(|file_type| file_type.is_dir()) {
            collect_ids(&path, ids);
        } else if is_meta(&path) && path.with_extension("").exists() {
            ids.extend(fs::read(path).ok().and_then(|meta| id_in(&meta)));
        }
    }
}

/// Writes the starter prefabs, with their art and `.meta` files, into `homing/` under a game's
/// data folder. An asset that the game already has is left as it is, wherever it has been moved.
pub fn install_starter_prefabs(data_folder: impl AsRef<Path>) -> io::Result<Installed> {
    let mut present = HashSet::new();
    let mut installed = Installed::default();
    collect_ids(data_folder.as_ref(), &mut present);
    let place = |file: &File| data_folder.as_ref().join("homing").join(file.path());
    let write = |file: &File| {
        let path = place(file);
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, file.contents()));
        written.map_err(|error| {
            io::Error::new(error.kind(), format!("{} cannot be written: {error}", path.display()))
        })
    };
    for [asset, meta] in assets(&STARTER) {
        if id_in(meta.contents()).is_some_and(|id| present.contains(&id)) {
            installed.kept += 1;
        } else if !place(asset).exists() {
            // The editor gives an asset a new id if the asset appears before its .meta file.
            write(meta)?;
            write(asset)?;
            installed.written.push(place(asset));
        } else {
            if !place(meta).exists() {
                write(meta)?;
            }
            installed.kept += 1;
        }
    }
    Ok(installed)
}

/// The starters that are placed in a level, by the names that [`prefab`] takes.
pub(crate) fn placeable() -> Vec<&'static str> {
    let names = STARTER.files().filter_map(|file| file.path().to_str()?.strip_suffix("_3d.rgs"));
    let rank = |name: &str| {
        [
            "floor",
            "wall",
            "camera",
            "waves",
            "route",
            "turret",
            "launcher",
            "flare_dispenser",
            "enemy",
        ]
        .iter()
        .position(|prefix| name.starts_with(prefix))
    };
    let mut names: Vec<_> =
        names.filter(|name| rank(name).is_some() && !name.ends_with("explosion")).collect();
    names.sort_by_key(|name| (rank(name), *name));
    names
}

pub(crate) fn data_folder(resources: &ResourceManager) -> PathBuf {
    let registry = resources.state().resource_registry.clone();
    let folder = registry.lock().directory().unwrap_or(Path::new("data")).to_owned();
    folder
}

/// Installs into the open project, and lets the editor know.
pub(crate) fn install(resources: &ResourceManager) -> io::Result<Installed> {
    let installed = install_starter_prefabs(data_folder(resources))?;
    resources.update_or_load_registry();
    Ok(installed)
}

/// A loaded starter prefab, such as "turret". The prefabs are installed if it is missing.
pub(crate) fn prefab(
    resources: &ResourceManager,
    name: &str,
    space: Space,
) -> Result<ModelResource, String> {
    let file = format!("{name}_{}.rgs", if space == Space::TwoD { "2d" } else { "3d" });
    let id = STARTER.get_file(format!("{file}.meta")).and_then(|meta| id_in(meta.contents()));
    let registry = resources.state().resource_registry.clone();
    let find = || registry.lock().uuid_to_path_buf(id?);
    if find().is_none() {
        install(resources).map_err(|error| error.to_string())?;
    }
    let loaded = find().and_then(|path| block_on(resources.request::<Model>(path)).ok());
    loaded.ok_or_else(|| {
        format!("{file} cannot be loaded. Delete it, and install the starter prefabs again.")
    })
}
