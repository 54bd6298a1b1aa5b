//! A game's folder on disk, for tests of files.

use crate::*;
use fyrox::{
    core::{uuid::Uuid, visitor::Visitor},
    scene::Scene,
};
use std::{
    fs,
    path::{Path, PathBuf},
};

pub struct Project {
    folder: tempfile::TempDir,
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

impl Project {
    /// Its path has a space and letters beyond ASCII.
    pub fn empty() -> Self {
        let folder = tempfile::Builder::new().prefix("mein Spiel für 火箭 ").tempdir().unwrap();
        fs::create_dir(folder.path().join("data")).unwrap();
        Self { folder }
    }

    /// With a copy of a folder of the checkout, such as "data/homing".
    pub fn with(folder: &str) -> Self {
        let project = Self::empty();
        copy_folder(&project_root().join(folder), &project.path(folder));
        project
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    /// Saves a scene, keeping its id if it has one.
    pub fn save(&self, name: &str, scene: &mut Scene) -> PathBuf {
        let (meta, mut visitor) = (format!("{name}.meta"), Visitor::new());
        if !self.path(&meta).exists() {
            self.write(&meta, format!("(resource_id: \"{}\")", Uuid::new_v4()));
        }
        scene.save("Scene", &mut visitor).unwrap();
        self.write(name, visitor.save_ascii_to_string())
    }

    /// An empty world in a new engine, of the same kind as `like`, that reads these assets.
    pub fn world(&self, like: &World) -> World {
        World::with(like.space, like.way, Some(self.root().to_owned()), HomingPlugin::default())
    }

    /// A saved scene in a new engine.
    pub fn open(&self, name: &str, like: &World) -> World {
        let mut world = self.world(like);
        world.switch_to(world.headless.load(&self.path(name)).unwrap());
        world
    }
}
