//! No source file depends on itself through other files.

mod modules;

use modules::Crate;
use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fs,
    path::{Path, PathBuf},
};
use tests::{project_root, Project};

type Dependencies = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

/// Every `lib.rs` and `main.rs` in and under a folder.
fn crate_roots(folder: &Path) -> Vec<PathBuf> {
    let mut roots = Vec::new();
    for entry in fs::read_dir(folder).unwrap().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name == "lib.rs" || name == "main.rs" {
            roots.push(entry.path());
        } else if entry.path().is_dir() && name != "target" && !name.starts_with('.') {
            roots.extend(crate_roots(&entry.path()));
        }
    }
    roots
}

/// The shortest chain of files that leads from `start` back to `start`.
fn cycle_through(start: &Path, dependencies: &Dependencies) -> Option<Vec<PathBuf>> {
    let mut chains = VecDeque::from([vec![start.to_owned()]]);
    let mut seen = BTreeSet::new();
    while let Some(chain) = chains.pop_front() {
        for next in dependencies.get(chain.last()?).into_iter().flatten() {
            if next == start {
                return Some(chain);
            }
            if seen.insert(next) {
                chains.push_back([chain.as_slice(), std::slice::from_ref(next)].concat());
            }
        }
    }
    None
}

/// The cycles in one crate, each as "a.rs -> b.rs".
fn cycles(root_file: &Path) -> BTreeSet<String> {
    let mut dependencies = Dependencies::new();
    for reference in Crate::read(root_file).references() {
        // Fyrox gives scripts shared state only through a plugin's type.
        let is_plugin_lookup = reference.name == "HomingPlugin"
            && reference.from.ends_with("host/hooks.rs")
            && root_file.ends_with("game/src/lib.rs");
        if !is_plugin_lookup {
            dependencies.entry(reference.from).or_default().insert(reference.to);
        }
    }

    let mut found = BTreeSet::new();
    for cycle in dependencies.keys().filter_map(|file| cycle_through(file, &dependencies)) {
        let mut names: Vec<_> =
            cycle.iter().map(|file| file.to_string_lossy().replace('\\', "/")).collect();
        // A cycle is found once from each of its files, so give it one spelling.
        let first = (0..names.len()).min_by_key(|index| &names[*index]).unwrap();
        names.rotate_left(first);
        found.insert(names.join(" -> "));
    }
    found
}

#[test]
fn no_package_has_a_cycle_between_its_files() {
    let mut roots = crate_roots(&project_root());
    assert!(roots.len() >= 10, "{roots:#?}");
    roots.sort();

    let found: Vec<_> = roots.iter().map(|root| (root, cycles(root))).collect();
    let failures: Vec<_> = found.iter().filter(|(_, cycles)| !cycles.is_empty()).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_cycle_is_found_however_the_reference_is_written() {
    let cycles_with = |second: &str| {
        let project = Project::empty();
        project.write("first.rs", "use crate::second::B; shape! { pub struct A(B); }");
        project.write("second.rs", format!("pub struct B; {second}"));
        let root = "mod first; mod second; pub use first::A; mod prelude { pub use crate::A; }";
        Vec::from_iter(cycles(&project.write("lib.rs", root)))
    };
    for reference in [
        "use crate::first::A;",
        "use super::{first::{self as other}}; fn f(_: other::A) {}",
        "fn f() { let _ = vec![crate::first::A::new()]; }",
        "fn f() { use crate::A as Renamed; }",
        "use crate::*; fn f(a: A) {}",
        "use super::prelude::*; impl A {}",
    ] {
        assert_eq!(cycles_with(reference), ["first.rs -> second.rs"], "{reference}");
    }
    for harmless in [
        "use crate::*; fn f(b: B) {}",
        "/// See [`crate::A`].\nfn f() {}",
        "#[cfg(test)] mod tests { use crate::A; }",
    ] {
        assert_eq!(cycles_with(harmless), [""; 0], "{harmless}");
    }
}
