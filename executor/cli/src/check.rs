//! `executor check`: the editor's checker, for a build pipeline.

use crate::{
    assets::project_root,
    error::{BadInput, BAD_INPUT},
    headless::{read_scene_file, AddPlugins, Headless},
    output::{print_error, print_line},
};
use fyrox::scene::Scene;
use fyrox_homing::tools::{
    check::{self, Finding, Severity},
    restore_inheritance, Survey,
};
use serde_json::json;
use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

/// The exit status when a file has errors.
const HAS_ERRORS: u8 = 1;

/// A scene, and the scripts that the engine dropped from it.
fn load(engine: &Headless, file: &Path) -> Result<(Scene, Vec<Finding>), BadInput> {
    let bytes = read_scene_file(file)?;
    let scene = engine.load_bytes(&bytes).map_err(|problem| BadInput::new(file, problem))?;
    let known = &engine.engine.serialization_context.script_constructors;
    let dropped = check::unregistered_scripts(&bytes, known, &scene.graph);
    Ok((scene, dropped))
}

/// A scene, and what is wrong with it that no running script would report.
pub fn load_to_run(engine: &Headless, file: &Path) -> Result<(Scene, Vec<String>), BadInput> {
    let (scene, mut findings) = load(engine, file)?;
    findings.extend(check::broken_instances(&scene.graph, engine.resources()));
    Ok((scene, findings.into_iter().map(|finding| finding.message).collect()))
}

/// Everything that is wrong with a scene or prefab.
pub fn findings(engine: &Headless, file: &Path) -> Result<Vec<Finding>, BadInput> {
    let (Scene { mut graph, .. }, mut findings) = load(engine, file)?;
    restore_inheritance(&mut graph);
    findings.extend(check::check(
        &graph,
        graph.get_root(),
        &Survey::of(&graph),
        engine.resources(),
    ));
    Ok(findings)
}

/// A file itself, or the scenes in and under a folder.
pub fn scenes_in(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return vec![path.to_owned()];
    };
    let is_wanted = |it: &fs::DirEntry| {
        it.file_type().is_ok_and(|it| it.is_dir())
            || it.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("rgs"))
    };
    let mut paths: Vec<_> = entries.flatten().filter(is_wanted).map(|it| it.path()).collect();
    paths.sort();
    paths.iter().flat_map(|path| scenes_in(path)).collect()
}

fn count(findings: &[Finding], severity: Severity) -> usize {
    findings.iter().filter(|it| it.code.severity() == severity).count()
}

fn print(file: &Path, findings: &[Finding], is_json: bool) {
    let names = |it: &Finding| -> [&str; 2] { [it.code.severity().into(), it.code.into()] };
    if !is_json {
        for (finding, [severity, code]) in findings.iter().map(|it| (it, names(it))) {
            print_line(format_args!(
                "{}: {severity}: {} [{code}]",
                file.display(),
                finding.message
            ));
        }
        return;
    }
    let list = findings.iter().map(|it| {
        json!({"severity": names(it)[0], "code": names(it)[1], "node": it.node_name, "message": it.message})
    });
    print_line(json!({
        "file": file.display().to_string(),
        "errors": count(findings, Severity::Error),
        "advice": count(findings, Severity::Advice),
        "findings": list.collect::<Vec<_>>(),
    }));
}

/// Checks the files, prints the findings and returns the exit status.
pub(crate) fn run(paths: &[PathBuf], is_json: bool, add_plugins: AddPlugins) -> u8 {
    let (mut engines, mut all, mut checked, mut status) = (HashMap::new(), Vec::new(), 0, 0);
    for path in paths {
        let files = scenes_in(path);
        if files.is_empty() {
            print_error(&BadInput::new(
                path,
                "it holds no scenes. Give .rgs files, or a folder of them.",
            ));
            status = BAD_INPUT;
        }
        for file in files {
            let engine = engines.entry(project_root(Some(&file)));
            let engine =
                engine.or_insert_with_key(|root| Headless::for_game(root.clone(), add_plugins));
            match findings(engine, &file) {
                Ok(findings) => {
                    print(&file, &findings, is_json);
                    all.extend(findings);
                    checked += 1;
                }
                Err(error) => {
                    print_error(&error);
                    status = BAD_INPUT;
                }
            }
        }
    }
    let [errors, advice] =
        [Severity::Error, Severity::Advice].map(|severity| count(&all, severity));
    if !is_json {
        print_line(format_args!("Files checked: {checked}. Errors: {errors}. Advice: {advice}."));
    }
    status.max(if errors > 0 { HAS_ERRORS } else { 0 })
}
