//! Finding a project's `data/` folder, and reading it without changing it.

use crate::unknown_scripts::register_stand_ins;
use fyrox::{
    asset::io::{FsResourceIo, PathIter, ResourceIo, ResourceIoFuture},
    core::io::FileError,
    engine::SerializationContext,
};
use std::{
    env,
    ffi::OsStr,
    fs,
    future::ready,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

/// The folder whose `data/` holds `file`, else the working directory, else the executable's folder,
/// whichever first has a `data/`.
pub fn project_root(file: Option<&Path>) -> Option<PathBuf> {
    candidates(file).find(|folder| folder.join("data").is_dir())
}

/// The folder that holds this asset. A game may be started beside someone else's `data/`.
pub fn root_holding(asset: &Path) -> Option<PathBuf> {
    candidates(None).find(|folder| folder.join(asset).is_file())
}

/// Whether a path is named as a scene or a prefab is.
pub fn is_scene_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rgs"))
}

fn candidates(file: Option<&Path>) -> impl Iterator<Item = PathBuf> {
    let file = file.and_then(|file| fs::canonicalize(file).ok());
    let data_folder =
        file.iter().flat_map(|file| file.ancestors()).find(|folder| folder.ends_with("data"));
    let project_of_file = data_folder.and_then(Path::parent).map(Path::to_owned);

    let executable = env::current_exe().ok();
    let executable_folder = executable.as_deref().and_then(Path::parent);
    // A build by Cargo lies in <project>/target/<profile>.
    let target_folder =
        executable_folder.and_then(Path::parent).filter(|folder| folder.ends_with("target"));
    let cargo_project = target_folder.and_then(Path::parent).map(Path::to_owned);

    [project_of_file, env::current_dir().ok(), executable_folder.map(Path::to_owned), cargo_project]
        .into_iter()
        .flatten()
}

/// Reads assets under a root, wherever the process was started. The engine rewrites its registry
/// and makes .meta files at every start, and refuses to run if it cannot, so writes are dropped.
pub struct ReadOnlyAssets {
    /// With None, there are no files at all.
    pub root: Option<PathBuf>,
    /// Receives a stand-in for each unknown script in a prefab, just before the prefab is loaded.
    pub serialization_context: Arc<SerializationContext>,
}

type Done<'a> = ResourceIoFuture<'a, Result<(), FileError>>;

impl ReadOnlyAssets {
    fn locate(&self, path: &Path) -> PathBuf {
        self.root.as_ref().map(|root| root.join(path)).unwrap_or_default()
    }
}

impl ResourceIo for ReadOnlyAssets {
    fn can_write(&self) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Vec<u8>, FileError>> {
        Box::pin(async move {
            let bytes = fs::read(self.locate(path))?;
            if is_scene_file(path) {
                register_stand_ins(&bytes, &self.serialization_context);
            }
            Ok(bytes)
        })
    }

    fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> ResourceIoFuture<'a, Result<PathIter, FileError>> {
        let entries = fs::read_dir(self.locate(path)).into_iter().flatten().flatten();
        let paths: Vec<_> = entries.map(|entry| path.join(entry.file_name())).collect();
        Box::pin(ready(Ok(Box::new(paths.into_iter()) as PathIter)))
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        Ok(path.components().filter(|part| *part != Component::CurDir).collect())
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        FsResourceIo.is_valid_file_name(name)
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.locate(path).exists()
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.locate(path).is_file()))
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.locate(path).is_dir()))
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> Done<'a> {
        Box::pin(ready(Ok(())))
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        Ok(())
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Done<'a> {
        Box::pin(ready(Ok(())))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Done<'a> {
        Box::pin(ready(Ok(())))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Done<'a> {
        Box::pin(ready(Ok(())))
    }
}
