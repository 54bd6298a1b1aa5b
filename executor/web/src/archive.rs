//! The data folder, read from one download. The engine's own way asks the server for each file,
//! and for an `.options` file beside it, which is hundreds of requests with no way to show progress.

use fyrox::{
    asset::{
        io::{normalize_path, ResourceIo, ResourceIoFuture},
        metadata::ResourceMetadata,
        registry::{RegistryContainer, RegistryContainerExt, ResourceRegistry},
    },
    core::{futures::executor::block_on, io::FileError},
};
use std::{
    collections::HashMap,
    ffi::OsStr,
    future::ready,
    io::{ErrorKind, Read},
    path::{Path, PathBuf},
};

pub struct Archive {
    files: HashMap<PathBuf, Vec<u8>>,
}

impl Archive {
    pub fn read(tar: &[u8]) -> Result<Self, FileError> {
        let mut files = HashMap::new();
        for entry in tar::Archive::new(tar).entries()? {
            let (mut entry, mut bytes) = (entry?, Vec::new());
            entry.read_to_end(&mut bytes)?;
            files.insert(entry.path()?.into_owned(), bytes);
        }

        let mut archive = Self { files };
        let registry = archive.registry()?.serialize_to_string()?;
        archive.files.insert(ResourceRegistry::DEFAULT_PATH.into(), registry.into_bytes());
        Ok(archive)
    }

    /// Each asset's id, from its `.meta` file. The engine works this out only on a desktop.
    fn registry(&self) -> Result<RegistryContainer, FileError> {
        let is_meta =
            |path: &&PathBuf| path.extension() == Some(ResourceMetadata::EXTENSION.as_ref());
        let id_and_path = |meta: &PathBuf| {
            #[expect(
                clippy::disallowed_methods,
                reason = "the file is in memory, so nothing waits"
            )]
            let metadata = block_on(ResourceMetadata::load_from_file_async(meta, self))?;
            Ok((metadata.resource_id, meta.with_extension("")))
        };
        self.files.keys().filter(is_meta).map(id_and_path).collect()
    }
}

fn read_only() -> Result<(), FileError> {
    Err(FileError::Io(ErrorKind::ReadOnlyFilesystem.into()))
}

type Written<'a> = ResourceIoFuture<'a, Result<(), FileError>>;

impl ResourceIo for Archive {
    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Vec<u8>, FileError>> {
        let bytes = self.files.get(path).cloned();
        Box::pin(ready(bytes.ok_or_else(|| FileError::Io(ErrorKind::NotFound.into()))))
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        normalize_path(path)
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.exists(path)
    }

    fn is_dir<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(false))
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        false
    }

    fn can_write(&self) -> bool {
        false
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> Written<'a> {
        Box::pin(ready(read_only()))
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        read_only()
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        read_only()
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Written<'a> {
        Box::pin(ready(read_only()))
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Written<'a> {
        Box::pin(ready(read_only()))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Written<'a> {
        Box::pin(ready(read_only()))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        read_only()
    }
}
